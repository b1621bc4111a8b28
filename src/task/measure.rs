//! Numbers that describe a trail.

use std::f32::consts::TAU;

use bevy::math::Vec2;

use crate::sim::Step;

/// Cells are about this wide: 8 by 8 in an arena of 2 m.
const CELL_MM: f32 = 250.0;
/// A small arena still has enough cells to tell one trail from another.
const FEWEST_CELLS_A_SIDE: f32 = 6.0;

/// An arena cut into equal cells, for counting how much of it a robot saw.
#[derive(Clone, Copy)]
pub struct Cells {
    counts: Vec2,
    per_mm: Vec2,
}

impl Cells {
    pub fn new(size: Vec2) -> Self {
        let counts = (size / CELL_MM).round().max(Vec2::splat(FEWEST_CELLS_A_SIDE));
        Self { counts, per_mm: counts / size }
    }

    pub fn count(&self) -> usize {
        self.counts.element_product() as usize
    }

    pub fn visited(&self, points: impl Iterator<Item = Vec2>) -> usize {
        let mut seen = vec![false; self.count()];
        for point in points {
            let place = (point * self.per_mm).min(self.counts - 1.0).as_uvec2();
            seen[(place.y * self.counts.x as u32 + place.x) as usize] = true;
        }
        seen.iter().filter(|seen| **seen).count()
    }

    pub fn share_visited(&self, steps: &[Step]) -> f32 {
        self.visited(points(steps)) as f32 / self.count() as f32
    }
}

pub fn points(steps: &[Step]) -> impl Iterator<Item = Vec2> {
    steps.iter().map(|step| step.at)
}

pub fn mean(steps: &[Step], value: impl Fn(&Step) -> f32) -> f32 {
    steps.iter().map(value).sum::<f32>() / steps.len().max(1) as f32
}

pub fn share(steps: &[Step], holds: impl Fn(&Step) -> bool) -> f32 {
    mean(steps, |step| f32::from(holds(step)))
}

pub fn blocked_share(steps: &[Step]) -> f32 {
    share(steps, |step| step.blocked)
}

/// Sums a value over each step and the next.
pub fn total(steps: &[Step], value: impl Fn(&Step, &Step) -> f32) -> f32 {
    steps.windows(2).map(|pair| value(&pair[0], &pair[1])).sum()
}

pub fn distance(a: Vec2, b: Vec2) -> f32 {
    a.distance_squared(b).sqrt()
}

pub fn path_mm(steps: &[Step]) -> f32 {
    total(steps, |from, to| distance(from.at, to.at))
}

/// Negative for driving backwards.
pub fn advance_mm(from: &Step, to: &Step) -> f32 {
    (to.at - from.at).dot(from.ahead)
}

/// The angle from one vector to another, in turns to the left.
pub fn turns_between(from: Vec2, to: Vec2) -> f32 {
    let (sine, cosine) = (from.perp_dot(to), from.dot(to));
    // Most steps turn little, where two terms of the series are good to a part in a thousand.
    let radians = if sine.abs() < 0.25 * cosine {
        let slope = sine / cosine;
        slope * (1.0 - slope * slope / 3.0)
    } else {
        libm::atan2f(sine, cosine)
    };
    radians / TAU
}

/// Turns to the left, less those to the right.
pub fn net_turns(steps: &[Step]) -> f32 {
    total(steps, |from, to| turns_between(from.ahead, to.ahead))
}

/// The net turns round a point, either way, counted only where `counts` holds.
pub fn laps(steps: &[Step], centre: Vec2, counts: impl Fn(Vec2) -> bool) -> f32 {
    total(steps, |from, to| if counts(to.at) { turns_between(from.at - centre, to.at - centre) } else { 0.0 }).abs()
}

pub fn centre(steps: &[Step]) -> Vec2 {
    points(steps).sum::<Vec2>() / steps.len().max(1) as f32
}

/// The root-mean-square distance of the trail from its own centre.
pub fn spread_mm(steps: &[Step]) -> f32 {
    let centre = centre(steps);
    mean(steps, |step| step.at.distance_squared(centre)).sqrt()
}
