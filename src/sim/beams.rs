//! Looks up eight sensors at once, in tables by distance and angle.

use std::f32::consts::PI;

use bevy::math::Vec2;
use fearless_simd::{f32x8, i32x8, prelude::*};

use super::tables::Beam;

pub const LANES: usize = 8;
pub type Lanes = [f32; LANES];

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

    /// The readings for a disc, whose centre is given in the robot's frame.
    #[inline(always)]
    pub fn see<S: Simd>(&self, simd: S, cells: &[[f32; 4]], centre: Vec2, radius_mm: f32) -> f32x8<S> {
        let (dx, dy) =
            (f32x8::splat(simd, centre.x) - load(simd, &self.x), f32x8::splat(simd, centre.y) - load(simd, &self.y));
        self.look_up(simd, cells, dx, dy, (dx * dx + dy * dy).sqrt() - radius_mm)
    }

    /// The readings for a touch on the rim, in a direction from the robot's centre.
    #[inline(always)]
    pub fn feel<S: Simd>(&self, simd: S, cells: &[[f32; 4]], towards: Vec2) -> f32x8<S> {
        let (dx, dy) = (f32x8::splat(simd, towards.x), f32x8::splat(simd, towards.y));
        self.look_up(simd, cells, dx, dy, f32x8::splat(simd, 0.0))
    }

    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        cells: &[[f32; 4]],
        dx: f32x8<S>,
        dy: f32x8<S>,
        distance: f32x8<S>,
    ) -> f32x8<S> {
        let (cos, sin) = (load(simd, &self.cos), load(simd, &self.sin));
        let (rows, columns) = (load(simd, &self.rows), load(simd, &self.columns));
        let row = (distance - load(simd, &self.first_mm)) * load(simd, &self.rows_per_mm);
        let column = (turns(simd, dx * cos + dy * sin, dy * cos - dx * sin) + 0.5) * columns;
        let (whole_row, down) = split(row, rows);
        let (whole_column, across) = split(column, columns);
        let index =
            (whole_row * columns + whole_column).to_int::<i32x8<S>>() + i32x8::load_array_ref(simd, &self.first_cell);

        let mut corners = [[0.0; LANES]; 4];
        for (lane, index) in index.to_array().into_iter().enumerate() {
            let cell = cells[index as usize];
            for corner in 0..4 {
                corners[corner][lane] = cell[corner];
            }
        }
        let near = load(simd, &corners[0]) + (load(simd, &corners[1]) - load(simd, &corners[0])) * across;
        let far = load(simd, &corners[2]) + (load(simd, &corners[3]) - load(simd, &corners[2])) * across;
        // The margin keeps the last row in range whichever way its distance rounds.
        row.simd_le(rows + 0.01).select(near + (far - near) * down, f32x8::splat(simd, 0.0))
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

/// The cell that a place falls in, and how far through it.
#[inline(always)]
fn split<S: Simd>(place: f32x8<S>, cells: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let place = place.min(cells).max(0.0);
    let whole = place.min(cells - 1.0).to_int::<i32x8<S>>().to_float::<f32x8<S>>().max(0.0);
    (whole, place - whole)
}

/// A vector's angle in whole turns, from -0.5 to 0.5, good to a thousandth of a degree.
#[inline(always)]
fn turns<S: Simd>(simd: S, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    // The arctangent on 0..1, from Abramowitz and Stegun 4.4.47.
    const TERMS: [f32; 5] = [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1];
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(1e-20);
    let square = slope * slope;
    let radians =
        slope * ((((square * TERMS[4] + TERMS[3]) * square + TERMS[2]) * square + TERMS[1]) * square + TERMS[0]);
    let eighth = radians * (0.5 / PI);
    let quarter = y.abs().simd_gt(x.abs()).select(f32x8::splat(simd, 0.25) - eighth, eighth);
    x.simd_lt(0.0).select(f32x8::splat(simd, 0.5) - quarter, quarter).copysign(y)
}
