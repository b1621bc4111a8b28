//! Scripted choosers: each scores a trail as a child who wants one thing might, and says
//! whether a run has really done that thing. They are stand-ins, not children.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use clap::ValueEnum;
use serde::Serialize;

use super::{
    band::Band,
    detour::Roads,
    measure::{self, Cells, blocked_share, distance, points, share, total},
};
use crate::{
    arena::{Arena, Outline},
    robot::{Body, SensorKind},
    sim::{Run, Step},
};

/// From the middle of the line.
const ON_LINE_MM: f32 = 100.0;
/// In a bare arena of 2 m, this is the outer ring of its 8 by 8 cells.
const BY_WALL_MM: f32 = 250.0;
const AT_LAMP_MM: f32 = 200.0;
const TIME_TO_FIND_LAMP_S: f32 = 15.0;
/// Where a jeep's centre is when it is right in the top left corner.
const CORNER_INSET_MM: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// Get about without getting stuck
    Avoid,
    /// Go round and round on the line
    Line,
    /// Go to the lamp and stay there
    Light,
    /// Go round by the walls
    Wall,
    /// End in the top left corner
    Corner,
    /// Drive a wide circle, clockwise
    Circle,
    /// Follow a line, and get round the obstacle on it
    Detour,
}

impl Task {
    pub fn is_sensed_by(self, body: &Body) -> bool {
        match self {
            Self::Line | Self::Detour => body.has(SensorKind::Floor),
            Self::Light => body.has(SensorKind::Light),
            Self::Avoid | Self::Wall | Self::Corner | Self::Circle => true,
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone)]
pub struct Chooser {
    wish: Wish,
    cells: Cells,
}

#[derive(Clone)]
enum Wish {
    Avoid,
    Line { line: Band, centre: Vec2 },
    Light { lamp: Vec2 },
    Wall { by_walls: Band },
    Corner { corner: Vec2 },
    Circle,
    Detour { roads: Roads },
}

impl Chooser {
    pub fn new(task: Task, arena: &Arena) -> Self {
        let size = arena.size();
        let wish = match task {
            Task::Avoid => Wish::Avoid,
            Task::Line => {
                let middles = arena.marks().map(|mark| Outline { radius: 0.0, ..mark });
                Wish::Line { line: Band::new(size, middles, ON_LINE_MM), centre: size / 2.0 }
            }
            Task::Light => Wish::Light { lamp: arena.lights.first().map_or(size / 2.0, |lamp| lamp.at.into()) },
            Task::Wall => Wish::Wall { by_walls: Band::new(size, arena.solids(), BY_WALL_MM) },
            Task::Corner => Wish::Corner { corner: Vec2::new(CORNER_INSET_MM, size.y - CORNER_INSET_MM) },
            Task::Circle => Wish::Circle,
            Task::Detour => Wish::Detour { roads: Roads::of(arena) },
        };
        Self { wish, cells: Cells::new(size) }
    }

    /// Higher is better.
    pub fn score(&self, run: &Run) -> f32 {
        let steps = &run.steps[..];
        match &self.wish {
            Wish::Avoid => self.cells.visited(points(steps)) as f32 * (1.0 - blocked_share(steps)),
            Wish::Line { line, centre } => measure::laps(steps, *centre, |at| line.holds(at)) * share_in(steps, line),
            Wish::Light { lamp } => -measure::mean(steps, |step| distance(step.at, *lamp)),
            Wish::Wall { by_walls } => self.cells_in(steps, by_walls) as f32 * (1.0 + share_in(steps, by_walls)) / 2.0,
            Wish::Corner { corner } => -distance(run.end().at, *corner),
            Wish::Circle => {
                let circle = Circling::of(steps);
                let size_mm = circle.radius_mm.min(450.0).min(1.3 * measure::spread_mm(steps));
                let faults = if circle.bumped { 0.5 } else { 1.0 } * if circle.is_forwards { 1.0 } else { 0.3 };
                circle.clockwise_turns.clamp(-0.2, 1.0) * size_mm * faults
            }
            Wish::Detour { roads } => {
                let progress = roads.progress(steps);
                progress.before * (1.0 + progress.beyond) - 0.2 * blocked_share(steps)
            }
        }
    }

    pub fn passes(&self, run: &Run) -> bool {
        let steps = &run.steps[..];
        match &self.wish {
            Wish::Avoid => self.cells.visited(points(steps)) >= 20 && blocked_share(steps) <= 0.15,
            Wish::Line { line, centre } => {
                share_in(steps, line) >= 0.95 && measure::laps(steps, *centre, |at| line.holds(at)) >= 2.0
            }
            Wish::Light { lamp } => {
                let later = steps.get((TIME_TO_FIND_LAMP_S / run.tick_s) as usize..).unwrap_or_default();
                share(later, |step| distance(step.at, *lamp) <= AT_LAMP_MM) >= 0.9
            }
            Wish::Wall { by_walls } => self.cells_in(steps, by_walls) >= 21 && share_in(steps, by_walls) >= 0.75,
            Wish::Corner { corner } => distance(run.end().at, *corner) < 400.0,
            Wish::Circle => {
                let circle = Circling::of(steps);
                circle.clockwise_turns >= 1.0 && circle.radius_mm >= 300.0 && circle.is_forwards && !circle.bumped
            }
            Wish::Detour { roads } => {
                let progress = roads.progress(steps);
                progress.before >= 0.8 && progress.beyond >= 0.8
            }
        }
    }

    /// Whether a point is on the line or by the wall, for the tasks that ask for that.
    pub fn is_in_place(&self, point: Vec2) -> bool {
        match &self.wish {
            Wish::Line { line: band, .. } | Wish::Wall { by_walls: band } => band.holds(point),
            _ => true,
        }
    }

    fn cells_in(&self, steps: &[Step], band: &Band) -> usize {
        self.cells.visited(points(steps).filter(|at| band.holds(*at)))
    }
}

fn share_in(steps: &[Step], band: &Band) -> f32 {
    share(steps, |step| band.holds(step.at))
}

struct Circling {
    clockwise_turns: f32,
    radius_mm: f32,
    is_forwards: bool,
    bumped: bool,
}

impl Circling {
    fn of(steps: &[Step]) -> Self {
        let clockwise_turns = -measure::net_turns(steps);
        Self {
            clockwise_turns,
            radius_mm: measure::path_mm(steps) / (clockwise_turns.abs() * TAU).max(1e-3),
            is_forwards: total(steps, measure::advance_mm) >= 0.0,
            bumped: steps.iter().any(|step| step.blocked),
        }
    }
}
