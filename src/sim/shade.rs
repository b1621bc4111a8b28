//! The floor's shade, baked.

use bevy::{ecs::prelude::*, math::Vec2};

use super::grid::Grid;
use crate::arena::{Arena, Outline};

const FINEST_CELL_MM: f32 = 4.0;
const MOST_CELLS: usize = 1 << 24;
const MOST_VISITS: usize = 1 << 25;
/// A floor sensor sees a spot this wide, so an edge is a ramp.
const SPOT_MM: f32 = 10.0;

/// From 0 (white) to 255 (black).
#[derive(Resource)]
pub struct Shade {
    grid: Grid,
    cells: Vec<u8>,
}

impl Shade {
    pub fn bake(arena: &Arena) -> Self {
        let outlines: Vec<Outline> = arena.floor.iter().map(|mark| mark.outline()).collect();
        let pieces: Vec<_> = outlines.iter().flat_map(Outline::pieces).collect();
        let most_cells = if pieces.is_empty() { 1 } else { MOST_CELLS };
        let grid = Grid::for_pieces(arena.size(), FINEST_CELL_MM, most_cells, &pieces, SPOT_MM / 2.0, MOST_VISITS);
        let mut shade = Self { grid, cells: vec![0; grid.cell_count()] };
        for piece in pieces {
            for (cell, centre) in grid.cells_near(piece, SPOT_MM / 2.0) {
                let covered = (0.5 - piece.distance(centre) / SPOT_MM).clamp(0.0, 1.0);
                shade.cells[cell] = shade.cells[cell].max((covered * 255.0) as u8);
            }
        }
        outlines.iter().for_each(|outline| grid.fill(outline, &mut shade.cells, u8::MAX));
        shade
    }

    #[inline(always)]
    pub fn at(&self, point: Vec2) -> u8 {
        self.cells[self.grid.cell(point)]
    }
}
