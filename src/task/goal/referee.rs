//! Judges runs by a goal, in one arena.

use bevy::math::Vec2;

use super::{Goal, Measure, Rule, Term, Zone};
use crate::{
    arena::Arena,
    sim::{Conditions, Run, Step},
    task::{
        band::Field,
        measure::{self, Cells},
    },
};

pub struct Referee {
    pub(super) goal: Goal,
    /// In the order of the goal's zones: the distance to each one's shapes, and how far it reaches from them.
    zones: Vec<(Field, f32)>,
    cells: Cells,
    centre: Vec2,
}

impl Referee {
    pub fn new(goal: &Goal, arena: &Arena) -> Self {
        let bake = |zone: &Zone| {
            let (shapes, within) = zone.shapes(arena);
            // Far distances are baked only where they are asked for.
            let measures = goal.score.iter().map(|term| &term.of).chain(goal.rules().map(|rule| &rule.of));
            let is_measured_from_afar = measures
                .filter(|of| matches!(of, Measure::Away(_) | Measure::Miss(_)))
                .any(|of| of.zones().iter().any(|name| name == zone.name()));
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
        let earned = |term: &Term| {
            let value = self.measure(&term.of, steps_after(term.after, run), run.tick_s);
            term.weight * value.min(term.cap.unwrap_or(f32::INFINITY))
        };
        self.goal.score.iter().map(earned).sum::<f32>() + f32::from(self.stars(run))
    }

    /// `None` if the goal has no rules for passing.
    pub fn passes(&self, run: &Run) -> Option<bool> {
        (!self.goal.pass.is_empty()).then(|| self.all_hold(&self.goal.pass, run))
    }

    pub(super) fn all_hold(&self, rules: &[Rule], run: &Run) -> bool {
        rules.iter().all(|rule| rule.allows(self.measure(&rule.of, steps_after(rule.after, run), run.tick_s)))
    }

    /// For one of the named zones, by its place among them: how far a point is outside it.
    pub(super) fn outside_mm(&self, names: &[String]) -> impl Fn(usize, Vec2) -> f32 + use<'_> {
        let zone =
            |name: &String| self.goal.zones.iter().position(|zone| zone.name() == name).map(|at| &self.zones[at]);
        let zones: Vec<&(Field, f32)> = names.iter().filter_map(zone).collect();
        move |zone, at| zones[zone].0.distance_mm(at) - zones[zone].1
    }

    pub(super) fn measure(&self, measure: &Measure, steps: &[Step], tick_s: f32) -> f32 {
        let (zones, outside_mm) = (measure.zones(), self.outside_mm(measure.zones()));
        let is_inside = |at: Vec2| outside_mm(0, at) <= 0.0;
        let arrivals = || arrivals(steps, zones.len(), |zone, at| outside_mm(zone, at) <= 0.0);
        let miss_mm = |zone| measure::points(steps).map(|at| outside_mm(zone, at).max(0.0)).fold(f32::MAX, f32::min);
        match measure {
            Measure::Coverage => self.cells.share_visited(steps),
            Measure::Distance => measure::path_mm(steps),
            Measure::Forward => measure::total(steps, measure::advance_mm),
            Measure::Turns => measure::net_turns(steps),
            Measure::Bumps => measure::total(steps, |from, to| f32::from(to.blocked && !from.blocked)),
            Measure::Blocked => measure::blocked_share(steps),
            Measure::Inside(_) => measure::share(steps, |step| is_inside(step.at)),
            Measure::Stay(_) => steps[1..].iter().rev().take_while(|step| is_inside(step.at)).count() as f32 * tick_s,
            Measure::Cells(_) => self.cells.visited(measure::points(steps).filter(|at| is_inside(*at))) as f32,
            Measure::Laps(_) => measure::laps(steps, self.centre, is_inside),
            Measure::Away(_) => measure::mean(steps, |step| outside_mm(0, step.at).max(0.0)),
            Measure::Miss(_) => (0..zones.len()).map(miss_mm).sum(),
            Measure::Visits(_) => (0..zones.len()).filter(|zone| miss_mm(*zone) == 0.0).count() as f32,
            Measure::Entries(_) | Measure::Route(_) => arrivals().len() as f32,
            Measure::Time(_) => arrivals().get(zones.len() - 1).map_or(steps.len() - 1, |step| *step) as f32 * tick_s,
        }
    }
}

pub(super) fn steps_after(seconds: f32, run: &Run) -> &[Step] {
    &run.steps[((seconds / run.tick_s).round() as usize).min(run.ticks())..]
}

/// The step at which each next zone of a route was reached. Staying in a zone is not reaching it again.
pub(super) fn arrivals(steps: &[Step], zones: usize, is_in: impl Fn(usize, Vec2) -> bool) -> Vec<usize> {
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
