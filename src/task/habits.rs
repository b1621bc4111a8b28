//! What a watcher would say that a run does, for telling whether two robots behave alike.
//!
//! Two runs of one robot part company after a few bumps, so the path itself counts for little.

use bevy::math::Vec2;

use super::{
    Survey,
    measure::{self, advance_mm, distance, share, total},
};
use crate::sim::{Run, Step};

/// A path is compared at so many moments.
const MOMENTS: usize = 12;
/// Two robots farther apart than this many radii are simply in different places.
const APART_RADII: f32 = 6.0;
const PATH_WEIGHT: f32 = 0.15;
/// A usual speed, in radii a second.
const BRISK_RADII_PER_S: f32 = 2.2;

#[derive(Clone)]
pub struct Habits {
    /// Each is weighted, so that a difference of 1 means "nothing like it".
    numbers: [f32; 10],
    /// In units of [`APART_RADII`].
    path: [Vec2; MOMENTS],
}

impl Habits {
    pub fn of(run: &Run, survey: &Survey) -> Self {
        let (steps, radius_mm) = (&run.steps[..], survey.radius_mm());
        let brisk_mm = BRISK_RADII_PER_S * radius_mm * run.seconds().max(run.tick_s);
        let sparse: Vec<Step> = steps.iter().step_by(3).copied().collect();
        let on_marks_mm =
            total(&sparse, |from, to| if survey.is_on_mark(to.at) { distance(from.at, to.at) } else { 0.0 });
        let turns = measure::net_turns(steps);
        let side_mm = survey.size().element_product().sqrt();
        let numbers = [
            2.0 * survey.share_visited(&sparse),
            measure::blocked_share(steps),
            0.5 * measure::spread_mm(&sparse) / side_mm,
            0.3 * measure::path_mm(&sparse) / brisk_mm,
            0.05 * total(steps, advance_mm) / brisk_mm,
            0.1 * turns / (turns.abs() + 0.1 * run.seconds() + 1e-3),
            0.3 * share(&sparse, |step| survey.is_by_solid(step.at)),
            0.5 * share(&sparse, |step| survey.is_on_mark(step.at)),
            0.5 * on_marks_mm / brisk_mm,
            1.5 * measure::mean(&sparse, |step| survey.lamp_distance_mm(step.at)) / side_mm,
        ];
        let at = |moment: usize| steps[(moment + 1) * (steps.len() - 1) / MOMENTS].at / (APART_RADII * radius_mm);
        Self { numbers, path: std::array::from_fn(at) }
    }

    /// By how much it sees less of the arena than the other, and is stuck more.
    pub fn shortfall(&self, other: &Self) -> f32 {
        (other.numbers[0] - self.numbers[0]).max(0.0) + (self.numbers[1] - other.numbers[1]).max(0.0)
    }

    /// 0 for the same run. Both must be from one start.
    pub fn difference(&self, other: &Self) -> f32 {
        let numbers: f32 = self.numbers.iter().zip(other.numbers).map(|(a, b)| (a - b).abs()).sum();
        let path: f32 = self.path.iter().zip(other.path).map(|(a, b)| distance(*a, b).min(1.0)).sum();
        numbers + PATH_WEIGHT * path / MOMENTS as f32
    }
}
