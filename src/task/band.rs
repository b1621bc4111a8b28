//! The distance to a set of shapes, baked so that a whole trail is cheap to measure.

use bevy::math::Vec2;

use crate::{
    arena::{Outline, Piece},
    sim::Grid,
};

const FINEST_CELL_MM: f32 = 5.0;
const MOST_CELLS: usize = 1 << 20;
const MOST_VISITS: usize = 1 << 23;

/// Whole millimetres, 0 inside a shape. Past its reach it says only that the shapes are far.
#[derive(Clone)]
pub struct Field {
    grid: Grid,
    cells: Vec<u16>,
}

impl Field {
    pub fn new(size: Vec2, outlines: impl IntoIterator<Item = Outline>, reach_mm: f32) -> Self {
        let outlines: Vec<Outline> = outlines.into_iter().collect();
        let pieces: Vec<Piece> = outlines.iter().flat_map(Outline::pieces).collect();
        let grid = Grid::for_pieces(size, FINEST_CELL_MM, MOST_CELLS, &pieces, reach_mm, MOST_VISITS);
        let mut cells = vec![u16::MAX; grid.cell_count()];
        for piece in pieces {
            for (cell, centre) in grid.cells_near(piece, reach_mm) {
                cells[cell] = cells[cell].min((piece.distance(centre) + 0.5) as u16);
            }
        }
        outlines.iter().for_each(|outline| grid.fill(outline, &mut cells, 0));
        Self { grid, cells }
    }

    pub fn distance_mm(&self, point: Vec2) -> f32 {
        f32::from(self.cells[self.grid.cell(point)])
    }
}

/// The points within some distance of the shapes.
#[derive(Clone)]
pub struct Band(Field, f32);

impl Band {
    pub fn new(size: Vec2, outlines: impl IntoIterator<Item = Outline>, within_mm: f32) -> Self {
        Self(Field::new(size, outlines, within_mm), within_mm)
    }

    pub fn holds(&self, point: Vec2) -> bool {
        self.0.distance_mm(point) <= self.1
    }
}
