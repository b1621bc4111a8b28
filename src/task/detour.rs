//! Two behaviours in one: following a road, and getting round the obstacle that stands on it.

use bevy::math::Vec2;

use super::measure::distance;
use crate::{
    arena::{Arena, Mark, Space},
    sim::Step,
};

/// A station is passed by a robot whose centre comes this near.
const ON_ROAD_MM: f32 = 70.0;
/// A robot this far from its road has left it for good.
const LOST_MM: f32 = 450.0;
/// Stations this near an obstacle or a wall are not asked for.
const LEEWAY_MM: f32 = 260.0;

/// Each line of the floor as stations about 100 mm apart, with whether each is asked for.
#[derive(Clone)]
pub struct Roads(Vec<Vec<(Vec2, bool)>>);

/// The shares of the stations that were passed, on the start's side of the obstacle and beyond it.
pub struct Progress {
    pub before: f32,
    pub beyond: f32,
}

impl Roads {
    pub fn of(arena: &Arena) -> Self {
        let space = Space::of(arena);
        let road = |mark: &Mark| {
            let mut stations = mark.outline().points;
            stations.dedup_by(|next, kept| distance(*next, *kept) < 90.0);
            stations.into_iter().map(|at| (at, space.clearance(at) >= LEEWAY_MM)).collect()
        };
        Self(arena.floor.iter().map(road).collect())
    }

    /// Along the road that the trail starts on, until it strays from it.
    pub fn progress(&self, steps: &[Step]) -> Progress {
        let nearest = |road: &[(Vec2, bool)], at: Vec2| {
            let distances = road.iter().map(|(station, _)| station.distance_squared(at)).enumerate();
            distances
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map_or((0, f32::INFINITY), |(index, square)| (index, square.sqrt()))
        };
        let from_start = |road: &&Vec<(Vec2, bool)>| nearest(road, steps[0].at).1;
        let road = self.0.iter().min_by(|a, b| from_start(a).total_cmp(&from_start(b))).map_or(&[][..], Vec::as_slice);
        let mut passed = vec![false; road.len()];
        for (station, mm) in steps.iter().map(|step| nearest(road, step.at)).take_while(|(_, mm)| *mm < LOST_MM) {
            passed[station] |= mm <= ON_ROAD_MM;
        }
        // The obstacle splits the stations that are asked for into two runs.
        let stations: Vec<(bool, bool)> = road.iter().map(|station| station.1).zip(passed).collect();
        let runs = stations.split(|(is_asked, _)| !is_asked).filter(|run| !run.is_empty());
        let mut shares: Vec<f32> =
            runs.map(|run| run.iter().filter(|(_, passed)| *passed).count() as f32 / run.len() as f32).collect();
        if 2 * nearest(road, steps[0].at).0 > road.len() {
            shares.reverse();
        }
        Progress { before: shares.first().copied().unwrap_or(0.0), beyond: shares.get(1).copied().unwrap_or(0.0) }
    }
}
