//! The distance to a set of shapes, baked so that a whole trail is cheap to measure.

use bevy::math::Vec2;

use crate::{
    arena::{Outline, Piece},
    sim::Grid,
};

const FINEST_CELL_MM: f32 = 5.0;
const MOST_CELLS: usize = 1 << 20;
const MOST_VISITS: usize = 1 << 24;

/// The points within some distance of the edges of some shapes.
#[derive(Clone)]
pub struct Band {
    grid: Grid,
    cells: Vec<bool>,
}

impl Band {
    pub fn new(size: Vec2, outlines: impl IntoIterator<Item = Outline>, within_mm: f32) -> Self {
        let pieces: Vec<Piece> =
            outlines.into_iter().flat_map(|outline| outline.pieces().collect::<Vec<_>>()).collect();
        let grid = Grid::for_pieces(size, FINEST_CELL_MM, MOST_CELLS, &pieces, within_mm, MOST_VISITS);
        let mut cells = vec![false; grid.cell_count()];
        for piece in pieces {
            for (cell, centre) in grid.cells_near(piece, within_mm) {
                cells[cell] = cells[cell] || piece.distance(centre) <= within_mm;
            }
        }
        Self { grid, cells }
    }

    pub fn holds(&self, point: Vec2) -> bool {
        self.cells[self.grid.cell(point)]
    }
}
