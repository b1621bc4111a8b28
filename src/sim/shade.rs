//! The floor's shade, baked.

use bevy::{ecs::prelude::*, math::Vec2};

use super::grid::Grid;
use crate::arena::{Arena, Mat, Outline};

const FINEST_CELL_MM: f32 = 4.0;
const MOST_CELLS: usize = 1 << 24;
const MOST_VISITS: usize = 1 << 25;
/// A floor sensor sees a spot this wide, so an edge is a ramp.
const SPOT_MM: f32 = 10.0;
const PATCH_CELLS: usize = 16;

/// From 0 (white) to 255 (black).
#[derive(Resource)]
pub struct Shade {
    grid: Grid,
    patches_a_row: usize,
    /// For each square patch of cells, its place in `patches`. Plain white ones share the first,
    /// so that a robot crossing a large floor stays in the CPU's cache.
    places: Vec<u32>,
    patches: Vec<[u8; PATCH_CELLS * PATCH_CELLS]>,
}

/// The floor while it is painted, row by row.
struct Canvas {
    grid: Grid,
    cells: Vec<u8>,
}

impl Shade {
    pub fn bake(arena: &Arena) -> Self {
        let outlines: Vec<Outline> = arena.floor.iter().map(|mark| mark.outline()).collect();
        let pieces: Vec<_> = outlines.iter().flat_map(Outline::pieces).collect();
        let most_cells = if pieces.is_empty() && arena.mat.is_none() { 1 } else { MOST_CELLS };
        let grid = Grid::for_pieces(arena.size(), FINEST_CELL_MM, most_cells, &pieces, SPOT_MM / 2.0, MOST_VISITS);
        let mut canvas = Canvas { grid, cells: vec![0; grid.cell_count()] };
        if let Some(mat) = &arena.mat {
            canvas.lay(mat, arena.size());
        }
        for (outline, mark) in outlines.iter().zip(&arena.floor) {
            canvas.paint(outline, (mark.shade() * 255.0).round() as u8);
        }
        Self::in_patches(&canvas)
    }

    pub fn is_all_white(&self) -> bool {
        self.patches.len() == 1
    }

    #[inline(always)]
    pub fn at(&self, point: Vec2) -> u8 {
        let (column, row) = self.grid.column_and_row(point);
        let place = self.places[row / PATCH_CELLS * self.patches_a_row + column / PATCH_CELLS];
        self.patches[place as usize][row % PATCH_CELLS * PATCH_CELLS + column % PATCH_CELLS]
    }

    fn in_patches(Canvas { grid, cells }: &Canvas) -> Self {
        let (white, patches_a_row) = ([0; PATCH_CELLS * PATCH_CELLS], grid.columns.div_ceil(PATCH_CELLS));
        let (mut places, mut patches) = (Vec::new(), vec![white]);
        for rows in cells.chunks(PATCH_CELLS * grid.columns) {
            for left in (0..grid.columns).step_by(PATCH_CELLS) {
                let (mut patch, width) = (white, PATCH_CELLS.min(grid.columns - left));
                for (to, from) in patch.chunks_mut(PATCH_CELLS).zip(rows.chunks(grid.columns)) {
                    to[..width].copy_from_slice(&from[left..][..width]);
                }
                places.push(if patch == white { 0 } else { patches.len() as u32 });
                patches.extend((patch != white).then_some(patch));
            }
        }
        Self { grid: *grid, patches_a_row, places, patches }
    }
}

impl Canvas {
    /// The mean over the spot, so that a line finer than a cell still shows.
    fn lay(&mut self, mat: &Mat, arena_size: Vec2) {
        let (Some(image), place) = (mat.image(), mat.place(arena_size)) else { return };
        let spot_mm = SPOT_MM.max(self.grid.cell_mm);
        // The pixels under the spot along one side, and how many there would be if the mat went on.
        let under = |from_edge_mm: f32, mat_mm: f32, pixels: usize| {
            let [from, to] = [-0.5, 0.5].map(|side| (from_edge_mm + side * spot_mm) / mat_mm * pixels as f32);
            let [from, to] = if to - from < 1.0 {
                [0.0, 1.0].map(|more| from.midpoint(to).floor() + more)
            } else {
                [from.round(), to.round()]
            };
            ((from as usize).min(pixels)..(to as usize).min(pixels), (to - from).max(1.0))
        };
        let columns: Vec<_> = (0..self.grid.columns)
            .map(|column| under(self.grid.centre(column, 0).x - place.min.x, place.width(), image.width))
            .collect();
        for (row, cells) in self.cells.chunks_mut(self.grid.columns).enumerate() {
            let (rows, height) = under(place.max.y - self.grid.centre(0, row).y, place.height(), image.height);
            let mut sums = vec![0; image.width];
            for pixels in image.darkness[rows.start * image.width..rows.end * image.width].chunks(image.width) {
                sums.iter_mut().zip(pixels).for_each(|(sum, pixel)| *sum += u32::from(*pixel));
            }
            for (cell, (columns, width)) in cells.iter_mut().zip(&columns) {
                *cell = (sums[columns.clone()].iter().sum::<u32>() as f32 / (width * height) + 0.5) as u8;
            }
        }
    }

    /// Darkens or lightens what is under a mark, as far as the mark covers each spot.
    fn paint(&mut self, outline: &Outline, shade: u8) {
        for piece in outline.pieces() {
            for (cell, centre) in self.grid.cells_near(piece, SPOT_MM / 2.0) {
                let covered = (0.5 - piece.distance(centre) / SPOT_MM).clamp(0.0, 1.0);
                let palest = (covered * f32::from(shade)) as u8;
                let darkest = u8::MAX - (covered * f32::from(u8::MAX - shade)) as u8;
                self.cells[cell] = self.cells[cell].max(palest).min(darkest);
            }
        }
        self.grid.fill(outline, &mut self.cells, shade);
    }
}
