//! How alike two trails look, by their descriptions.

use super::taste::spreads;
use crate::task::Description;

/// The many places say much the same thing, so together they count as this many numbers.
const PLACES_COUNT_AS: f32 = 8.0;
/// Trails that differ by less than this are hard to tell apart on the screen.
const TWINS_DIFFER_BY: f32 = 0.07;

/// Measures differences by how much some robots usually differ.
pub struct Likeness {
    scales: Vec<f32>,
}

impl Likeness {
    pub fn among(robots: &[Description]) -> Self {
        let (spreads, first_place) = (spreads(robots.iter()), robots.first().map_or(0, |robot| robot.first_place));
        let place_share = PLACES_COUNT_AS / (spreads.len() - first_place) as f32;
        let share =
            |number| if number < first_place { 1.0 } else { place_share } / (first_place as f32 + PLACES_COUNT_AS);
        let scale = |(number, spread): (usize, f32)| if spread > 0.0 { share(number) / spread } else { 0.0 };
        Self { scales: spreads.into_iter().enumerate().map(scale).collect() }
    }

    /// About 1 for two of those robots taken at random.
    fn difference(&self, a: &Description, b: &Description) -> f32 {
        itertools::izip!(&a.numbers, &b.numbers, &self.scales).map(|(a, b, scale)| (a - b).abs() * scale).sum()
    }

    pub fn are_twins(&self, a: &Description, b: &Description) -> bool {
        self.difference(a, b) < TWINS_DIFFER_BY
    }
}

/// Takes, one at a time, the robot farthest from the first `taken` and from all taken since.
pub fn most_different(robots: &[Description], taken: usize, count: usize) -> Vec<usize> {
    let likeness = Likeness::among(robots);
    let mut nearest = vec![f32::MAX; robots.len()];
    let mut chosen = Vec::new();
    for turn in 0..(taken + count).min(robots.len()) {
        let farthest = (taken..robots.len()).rev().max_by(|a, b| nearest[*a].total_cmp(&nearest[*b]));
        let next = if turn < taken { turn } else { farthest.unwrap_or(turn) };
        nearest
            .iter_mut()
            .zip(robots)
            .for_each(|(nearest, robot)| *nearest = nearest.min(likeness.difference(robot, &robots[next])));
        nearest[next] = -1.0;
        chosen.extend((turn >= taken).then_some(next));
    }
    chosen
}
