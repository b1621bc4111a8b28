//! Straight-line interpolation between a table's entries.

use super::Row;

/// The value at `x`, given `count` entries in rising order. Beyond an end it is that end's.
pub fn between(count: usize, key: impl Fn(usize) -> f32, value: impl Fn(usize) -> f32, x: f32) -> f32 {
    let (mut below, mut above) = (0, count - 1);
    while above - below > 1 {
        let middle = below.midpoint(above);
        *(if key(middle) <= x { &mut below } else { &mut above }) = middle;
    }
    let share = ((x - key(below)) / (key(above) - key(below))).clamp(0.0, 1.0);
    value(below) * (1.0 - share) + value(above) * share
}

pub fn on_grid(rows: &[Row], columns: &[f32], row: f32, column: f32) -> f32 {
    let in_row = |index: usize| between(columns.len(), |at| columns[at], |at| rows[index].1[at], column);
    between(rows.len(), |index| rows[index].0, in_row, row)
}

/// A sensor's reading. Nearer than the first row reads as the first row; farther than the last,
/// or outside the listed angles, reads nothing. Angles that go all the way round join up behind.
pub fn beam_reading(angles: &[f32], rows: &[Row], distance_mm: f32, angle_deg: f32) -> f32 {
    let (first, last) = (angles[0], angles[angles.len() - 1]);
    let at = |angle| on_grid(rows, angles, distance_mm, angle);
    if distance_mm > rows[rows.len() - 1].0 {
        return 0.0;
    }
    if (first..=last).contains(&angle_deg) {
        return at(angle_deg);
    }
    let gap = first + 360.0 - last;
    if !angles.windows(2).any(|pair| pair[1] - pair[0] >= gap - 0.01) {
        return 0.0;
    }
    let share = (angle_deg - last).rem_euclid(360.0) / gap;
    at(last) * (1.0 - share) + at(first) * share
}

/// Evenly spaced nodes, so that a tick finds its place in a table by one multiplication.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub first: f32,
    pub last: f32,
    pub cells: usize,
}

impl Axis {
    /// The fewest cells that put a node on each of `keys`, or else `most_cells`.
    pub fn through(first: f32, last: f32, keys: &[f32], most_cells: usize) -> Self {
        let hits_every_key = |cells: &usize| {
            let place = |key: &f32| (key - first) / (last - first) * *cells as f32;
            keys.iter().map(place).all(|place| (place - place.round()).abs() < 1e-3)
        };
        Self { first, last, cells: (1..most_cells).find(hits_every_key).unwrap_or(most_cells) }
    }

    pub fn node(&self, index: usize) -> f32 {
        let share = index as f64 / self.cells as f64;
        (f64::from(self.first) * (1.0 - share) + f64::from(self.last) * share) as f32
    }

    pub fn cells_per_unit(&self) -> f32 {
        self.cells as f32 / (self.last - self.first)
    }
}
