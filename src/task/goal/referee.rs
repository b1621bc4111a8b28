//! Judges runs by a goal, in one arena.

use bevy::math::Vec2;

use super::{Goal, Measure, Zone};
use crate::{
    arena::{Arena, Outline},
    sim::{Conditions, Run, Step},
    task::{
        band::Field,
        measure::{self, Cells},
    },
};

pub struct Referee {
    goal: Goal,
    /// In the order of the goal's zones: the distance to each one's shapes, and how far it reaches from them.
    zones: Vec<(Field, f32)>,
    cells: Cells,
    centre: Vec2,
}

impl Referee {
    pub fn new(goal: &Goal, arena: &Arena) -> Self {
        let bake = |zone: &Zone| {
            let (shapes, within): (Vec<Outline>, _) = match *zone {
                Zone::Circle { at, radius, .. } => (vec![Outline::circle(at, radius)], 0.0),
                Zone::Box { at, size, .. } => (vec![Outline::rectangle(at, size, 0.0)], 0.0),
                Zone::Floor { within, .. } => (arena.marks().collect(), within),
                Zone::Lamps { within, .. } => {
                    (arena.lights.iter().map(|lamp| Outline::circle(lamp.at, 0.0)).collect(), within)
                }
                Zone::Walls { within, .. } => (arena.solids().collect(), within),
            };
            // Far distances are baked only where they are asked for.
            let measures = goal.score.iter().map(|term| &term.of).chain(goal.pass.iter().map(|rule| &rule.of));
            let is_measured_from_afar =
                measures.into_iter().any(|of| matches!(of, Measure::Away(name) if name == zone.name()));
            (
                Field::new(arena.size(), shapes, if is_measured_from_afar { arena.size().length() } else { within }),
                within,
            )
        };
        Self {
            goal: goal.clone(),
            zones: goal.zones.iter().map(bake).collect(),
            cells: Cells::new(arena.size()),
            centre: arena.size() / 2.0,
        }
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::lasting(self.goal.seconds)
    }

    pub fn score(&self, run: &Run) -> f32 {
        let terms = self.goal.score.iter();
        terms
            .map(|term| term.weight * self.measure(&term.of, term.after, run).min(term.cap.unwrap_or(f32::INFINITY)))
            .sum()
    }

    /// `None` if the goal has no rules for passing.
    pub fn passes(&self, run: &Run) -> Option<bool> {
        let holds = self.goal.pass.iter().all(|rule| {
            let value = self.measure(&rule.of, rule.after, run);
            rule.at_least.is_none_or(|least| value >= least) && rule.at_most.is_none_or(|most| value <= most)
        });
        (!self.goal.pass.is_empty()).then_some(holds)
    }

    fn measure(&self, measure: &Measure, after_s: f32, run: &Run) -> f32 {
        let steps = &run.steps[((after_s / run.tick_s).round() as usize).min(run.ticks())..];
        let zone =
            |name: &String| self.goal.zones.iter().position(|zone| zone.name() == name).map(|at| &self.zones[at]);
        let zones: Vec<&(Field, f32)> = measure.zones().iter().filter_map(zone).collect();
        let outside_mm = |zone: usize, at: Vec2| zones[zone].0.distance_mm(at) - zones[zone].1;
        let is_inside = |at: Vec2| outside_mm(0, at) <= 0.0;
        let arrivals = || arrivals(steps, zones.len(), |zone, at| outside_mm(zone, at) <= 0.0);
        match measure {
            Measure::Coverage => self.cells.visited(measure::points(steps)) as f32 / self.cells.count() as f32,
            Measure::Distance => measure::path_mm(steps),
            Measure::Forward => measure::total(steps, measure::advance_mm),
            Measure::Turns => measure::net_turns(steps),
            Measure::Bumps => measure::total(steps, |from, to| f32::from(to.blocked && !from.blocked)),
            Measure::Blocked => measure::blocked_share(steps),
            Measure::Inside(_) => measure::share(steps, |step| is_inside(step.at)),
            Measure::Cells(_) => self.cells.visited(measure::points(steps).filter(|at| is_inside(*at))) as f32,
            Measure::Laps(_) => measure::laps(steps, self.centre, is_inside),
            Measure::Away(_) => measure::mean(steps, |step| outside_mm(0, step.at).max(0.0)),
            Measure::Route(_) => arrivals().len() as f32,
            Measure::Time(_) => {
                arrivals().get(zones.len() - 1).map_or(steps.len() - 1, |step| *step) as f32 * run.tick_s
            }
        }
    }
}

/// The step at which each next zone of a route was reached. Staying in a zone is not reaching it again.
fn arrivals(steps: &[Step], zones: usize, is_in: impl Fn(usize, Vec2) -> bool) -> Vec<usize> {
    let mut arrivals = Vec::new();
    let mut has_been_outside = vec![true; zones];
    for (index, step) in steps.iter().enumerate() {
        let next = arrivals.len() % zones;
        for (zone, has_been_outside) in has_been_outside.iter_mut().enumerate() {
            *has_been_outside = *has_been_outside || !is_in(zone, step.at);
        }
        if has_been_outside[next] && is_in(next, step.at) {
            has_been_outside[next] = false;
            arrivals.push(index);
        }
    }
    arrivals
}
