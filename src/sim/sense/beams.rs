//! Looks up eight sensors at once, in tables by distance and angle.

use std::f32::consts::PI;

use bevy::math::Vec2;
use fearless_simd::{f32x8, f32x16, i32x8, i32x16, prelude::*};

use crate::sim::{
    lanes::{LANES, Lanes, load},
    tables::Beam,
};

/// Each lane's mount and table. A lane that was never set reads nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Beams {
    x: Lanes,
    y: Lanes,
    cos: Lanes,
    sin: Lanes,
    first_mm: Lanes,
    rows_per_mm: Lanes,
    rows: Lanes,
    columns: Lanes,
    first_cell: [i32; LANES],
}

/// A disc, in the frame of the robot whose sensors look at it.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub beams: &'a Beams,
    pub centre: Vec2,
    pub radius_mm: f32,
}

impl Beams {
    /// Returns how far from the robot's centre the sensor can see.
    pub fn set(&mut self, lane: usize, beam: Beam, at: Vec2, facing: Vec2, body_radius_mm: f32) -> f32 {
        let (at, facing, rim_mm) = if beam.is_ring { (Vec2::ZERO, Vec2::X, body_radius_mm) } else { (at, facing, 0.0) };
        (self.x[lane], self.y[lane], self.cos[lane], self.sin[lane]) = (at.x, at.y, facing.x, facing.y);
        self.first_mm[lane] = rim_mm + beam.distances.first;
        self.rows_per_mm[lane] = beam.distances.cells_per_unit();
        self.rows[lane] = beam.distances.cells as f32;
        self.columns[lane] = beam.angles.cells as f32;
        self.first_cell[lane] = beam.first_cell as i32;
        at.length() + rim_mm + beam.distances.last
    }
}

impl<'a> Look<'a> {
    /// A touch is at no distance, and in the same direction from every sensor.
    pub fn touch(beams: &'a Beams, towards: Vec2) -> Self {
        Self { beams, centre: towards * 1e7, radius_mm: 2e7 }
    }
}

/// Calls `found` with each look's readings, in order.
/// One look is a long chain of steps that wait for each other, so two are made side by side.
#[inline(always)]
pub fn look_up_all<S: Simd, Tag>(
    simd: S,
    cells: &[[f32; 4]],
    looks: &[(Tag, Look)],
    mut found: impl FnMut(&Tag, f32x8<S>),
) {
    for pair in looks.chunks(2) {
        let (first, second) = look_up(simd, cells, pair[0].1, pair[pair.len() - 1].1).split();
        found(&pair[0].0, first);
        if let [_, (tag, _)] = pair {
            found(tag, second);
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, cells: &[[f32; 4]], a: Look, b: Look) -> f32x16<S> {
    macro_rules! each {
        (beams.$field:ident) => {
            load(simd, &a.beams.$field).combine(load(simd, &b.beams.$field))
        };
        ($($field:ident).+) => {
            f32x8::splat(simd, a.$($field).+).combine(f32x8::splat(simd, b.$($field).+))
        };
    }
    let (dx, dy) = (each!(centre.x) - each!(beams.x), each!(centre.y) - each!(beams.y));
    let (cos, sin, rows, columns) = (each!(beams.cos), each!(beams.sin), each!(beams.rows), each!(beams.columns));
    let distance = (dx * dx + dy * dy).sqrt() - each!(radius_mm);
    let row = (distance - each!(beams.first_mm)) * each!(beams.rows_per_mm);
    let column = (turns(simd, dx * cos + dy * sin, dy * cos - dx * sin) + 0.5) * columns;
    let (whole_row, down) = split(row, rows);
    let (whole_column, across) = split(column, columns);
    let first_cell =
        i32x8::load_array_ref(simd, &a.beams.first_cell).combine(i32x8::load_array_ref(simd, &b.beams.first_cell));
    let index = (whole_row * columns + whole_column).to_int::<i32x16<S>>() + first_cell;

    let mut gathered = [[0.0; 4]; 2 * LANES];
    for (cell, index) in gathered.iter_mut().zip(index.to_array()) {
        *cell = cells[index as usize];
    }
    let gathered = gathered.as_flattened();
    let quarter = |from: usize| f32x16::from_slice(simd, &gathered[from..from + 16]);
    let ((even_low, odd_low), (even_high, odd_high)) =
        (quarter(0).deinterleave(quarter(16)), quarter(32).deinterleave(quarter(48)));
    let ((near_left, far_left), (near_right, far_right)) =
        (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
    let (near, far) = (near_left + (near_right - near_left) * across, far_left + (far_right - far_left) * across);
    // The margin keeps the last row in range whichever way its distance rounds.
    row.simd_le(rows + 0.01).select(near + (far - near) * down, f32x16::splat(simd, 0.0))
}

/// The cell that a place falls in, and how far through it.
#[inline(always)]
fn split<S: Simd>(place: f32x16<S>, cells: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let place = place.min(cells).max(0.0);
    let whole = place.min((cells - 1.0).max(0.0)).to_int::<i32x16<S>>().to_float::<f32x16<S>>();
    (whole, place - whole)
}

/// A vector's angle in whole turns, from -0.5 to 0.5, good to a thousandth of a degree.
#[inline(always)]
fn turns<S: Simd>(simd: S, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
    // The arctangent on 0..1, from Abramowitz and Stegun 4.4.47.
    const TERMS: [f32; 5] = [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1];
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(1e-20);
    let square = slope * slope;
    let fourth = square * square;
    let series = (square * TERMS[1] + TERMS[0]) + fourth * ((square * TERMS[3] + TERMS[2]) + fourth * TERMS[4]);
    let eighth = slope * (0.5 / PI) * series;
    let quarter = y.abs().simd_gt(x.abs()).select(f32x16::splat(simd, 0.25) - eighth, eighth);
    x.simd_lt(0.0).select(f32x16::splat(simd, 0.5) - quarter, quarter).copysign(y)
}
