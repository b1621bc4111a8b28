//! A task in an arena: where its robots start, and the exam that tells success.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{Chooser, Task};
use crate::{
    arena::{Arena, Lamp, Mark, Obstacle, Space, Start, direction, heading_deg},
    files::{Document, FileError, Shipped, shipped},
    random::Random,
    robot::{Body, Brain, Wiring},
    sim::{Conditions, Entrant, Simulation},
};

const HAND_WRITTEN: Shipped = shipped!("controller" in "assets/controllers": "avoid", "line", "light", "wall");

const EXAM_STARTS: usize = 16;
const PASS_MARK: usize = 12;
/// How many starts a standard arena lists for the game to choose among.
const LISTED_STARTS: usize = 500;

#[derive(Clone)]
pub struct Course {
    pub task: Task,
    pub arena: Arc<Arena>,
    pub chooser: Chooser,
    /// The shipped arena's name, or `None` in the task's standard arena.
    pub shipped: Option<&'static str>,
    pub body: Arc<Body>,
}

/// Starts that no screen shows, each with its own noise.
#[derive(Clone)]
pub struct Exam([(Start, u64); EXAM_STARTS]);

impl Course {
    /// Each task in its standard arena of 2 by 2 m, and then in the shipped arenas that suit it.
    pub fn all(body: &Arc<Body>) -> Result<Vec<Self>, FileError> {
        use Task::*;
        let standard = [Avoid, Line, Light, Wall, Corner, Circle].map(|task| Ok(Self::standard(task, body)));
        let shipped = [
            (Avoid, "obstacles"),
            (Avoid, "roads"),
            (Line, "loop"),
            (Light, "lamp"),
            (Wall, "rooms"),
            (Corner, "lamp"),
            (Circle, "loop"),
            (Detour, "roads"),
        ];
        standard.into_iter().chain(shipped.map(|(task, name)| Self::in_shipped(task, name, body))).collect()
    }

    pub fn standard(task: Task, body: &Arc<Body>) -> Self {
        let arena = standard_arena(task);
        let chooser = Chooser::new(task, &arena);
        let mut course = Self { task, arena: Arc::new(arena), chooser, shipped: None, body: body.clone() };
        if matches!(task, Task::Line | Task::Corner | Task::Circle) {
            let mut random = Random::new(0);
            Arc::make_mut(&mut course.arena).starts =
                (0..LISTED_STARTS).map(|_| course.unseen_start(&mut random)).collect();
        }
        course
    }

    pub fn in_shipped(task: Task, name: &'static str, body: &Arc<Body>) -> Result<Self, FileError> {
        let arena = Arena::shipped(name, body.radius)?;
        let chooser = Chooser::new(task, &arena);
        Ok(Self { task, arena: Arc::new(arena), chooser, shipped: Some(name), body: body.clone() })
    }

    pub fn is_for_jeep(&self) -> bool {
        self.body.name == Body::USUAL
    }

    pub fn exam(&self, random: &mut Random) -> Exam {
        Exam(std::array::from_fn(|_| (self.unseen_start(random), random.bits())))
    }

    /// Whether each brain passes from 12 of its exam's 16 starts. The simulation is of this arena.
    pub fn examine(&self, simulation: &mut Simulation, candidates: &[(&Brain, &Exam)]) -> Vec<bool> {
        let mut failures = vec![0; candidates.len()];
        let allowed_failures = EXAM_STARTS - PASS_MARK;
        // Most candidates have failed after five starts, and need not run the rest.
        for starts in [0..allowed_failures + 1, allowed_failures + 1..EXAM_STARTS] {
            let still_in: Vec<usize> = (0..candidates.len()).filter(|at| failures[*at] <= allowed_failures).collect();
            let entrants = still_in.iter().flat_map(|at| {
                let (brain, exam) = candidates[*at];
                exam.0[starts.clone()].iter().map(move |&(start, seed)| Entrant {
                    body: &self.body,
                    brain,
                    start,
                    seed,
                })
            });
            simulation.judge(&entrants.collect::<Vec<_>>(), self.exam_conditions(), |trial, run| {
                failures[still_in[trial / starts.len()]] += usize::from(!self.chooser.passes(run));
            });
        }
        failures.into_iter().map(|failures| failures <= allowed_failures).collect()
    }

    pub fn exam_conditions(&self) -> Conditions {
        Conditions::lasting(if self.task == Task::Corner { 30.0 } else { 60.0 })
    }

    /// A controller written by hand for the jeep, which shows that the task can be done.
    pub fn hand_written(&self) -> Result<Option<Brain>, FileError> {
        let (Ok(source), true) = (HAND_WRITTEN.named(&self.task.name()), self.is_for_jeep()) else { return Ok(None) };
        let wiring = Wiring::parse_with(&source, |wiring, checks| wiring.check_for(&self.body, checks))?;
        Ok(Some(wiring.to_brain(&self.body)))
    }

    pub fn unseen_start(&self, random: &mut Random) -> Start {
        let (space, radius) = (Space::of(&self.arena), self.body.radius);
        let facing_right = |at| Start { at, heading: 0.0 };
        match (self.shipped, self.task) {
            (None, Task::Line) => on_line(&self.arena, random),
            (None, Task::Corner) => space.near(facing_right((1000.0, 600.0)), 30.0, 5.0, radius, random),
            (None, Task::Circle) => space.near(facing_right((1000.0, 1600.0)), 30.0, 5.0, radius, random),
            _ => space.unseen_start(radius, random),
        }
    }
}

fn standard_arena(task: Task) -> Arena {
    let mut arena = Arena::bare((2000.0, 2000.0));
    match task {
        Task::Avoid => {
            let circles = [(550, 550, 130), (1450, 500, 110), (1000, 1050, 120), (500, 1450, 110), (1500, 1500, 130)];
            let circle = |(x, y, radius): (u16, u16, u16)| Obstacle::Circle {
                at: (x.into(), y.into()),
                radius: radius.into(),
                colour: None,
            };
            arena.obstacles = circles.map(circle).to_vec();
        }
        Task::Line => {
            // 1300 by 1100 mm, with corners of radius 350.
            let corners = [(1300.0, 1200.0), (700.0, 1200.0), (700.0, 800.0), (1300.0, 800.0)];
            let points = corners.into_iter().zip(0_u16..).flat_map(|(centre, quarter)| {
                (0..=12).map(move |part| {
                    (Vec2::from(centre) + 350.0 * direction(7.5 * f32::from(12 * quarter + part))).into()
                })
            });
            arena.floor = vec![Mark::Line {
                points: points.collect(),
                width: 50.0,
                closed: true,
                smooth: false,
                colour: None,
                shade: None,
            }];
        }
        Task::Light | Task::Corner => arena.lights = vec![Lamp::at((1300.0, 1300.0))],
        Task::Wall | Task::Circle | Task::Detour => {}
    }
    arena
}

/// Anywhere on the floor's lines, facing either way along them to within 15 degrees.
fn on_line(arena: &Arena, random: &mut Random) -> Start {
    let pieces: Vec<_> = arena.floor.iter().flat_map(|mark| mark.outline().pieces().collect::<Vec<_>>()).collect();
    let mut left_mm = random.between(0.0, pieces.iter().map(|piece| piece.from.distance(piece.to)).sum());
    let turn = if random.chance(0.5) { 180.0 } else { 0.0 } + random.between(-15.0, 15.0);
    let mut start = Start { at: (arena.size() / 2.0).into(), heading: turn };
    for piece in pieces {
        if left_mm >= 0.0 {
            let at = piece.from.move_towards(piece.to, left_mm).into();
            start = Start { at, heading: heading_deg(piece.to - piece.from) + turn };
        }
        left_mm -= piece.from.distance(piece.to);
    }
    start
}
