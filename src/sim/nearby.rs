//! Rapier's distances, baked: for each cell, how much room there is and which surfaces are near.
//!
//! The grid only rules surfaces out, so its size and reach never change a result.

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::Collider;

use super::{grid::Grid, scenery::Surface};

const FINEST_CELL_MM: f32 = 10.0;
const MOST_CELLS: usize = 1 << 18;
const MOST_ENTRIES: usize = 1 << 21;
/// Covers the rounding of a distance in a large arena.
const SLACK_MM: f32 = 0.1;

#[derive(Resource)]
pub struct Nearby {
    size: Vec2,
    surfaces: Vec<(Entity, Surface)>,
    reach_mm: f32,
    grid: Grid,
    /// No point of the cell is nearer than this to any surface.
    room_mm: Vec<u16>,
    /// Where each cell's surfaces start in `entries`.
    first_entry: Vec<u32>,
    entries: Vec<u32>,
}

impl Nearby {
    pub fn unbaked(size: Vec2, surfaces: Vec<(Entity, Surface)>) -> Self {
        let grid = Grid::new(size, size.max_element(), 1);
        Self { size, surfaces, reach_mm: 0.0, grid, room_mm: Vec::new(), first_entry: Vec::new(), entries: Vec::new() }
    }

    /// The surfaces that may be within `reach_mm` of a point, in the arena's order.
    #[inline(always)]
    pub fn within(&self, point: Vec2, reach_mm: f32) -> impl ExactSizeIterator<Item = &(Entity, Surface)> {
        let cell = self.grid.cell(point);
        let entries = match f32::from(self.room_mm[cell]) > reach_mm {
            true => &[],
            false => &self.entries[self.first_entry[cell] as usize..self.first_entry[cell + 1] as usize],
        };
        entries.iter().map(|entry| &self.surfaces[*entry as usize])
    }

    /// Whether nothing can be within `reach_mm` of a point.
    #[inline(always)]
    pub fn is_clear(&self, point: Vec2, reach_mm: f32) -> bool {
        f32::from(self.room_mm[self.grid.cell(point)]) > reach_mm
    }

    fn bake(&mut self, world: &World, reach_mm: f32) {
        let pieces: Vec<_> = self.surfaces.iter().map(|(_, surface)| surface.piece).collect();
        let grid = Grid::for_pieces(self.size, FINEST_CELL_MM, MOST_CELLS, &pieces, reach_mm, MOST_ENTRIES);
        let half_diagonal = grid.cell_mm * std::f32::consts::FRAC_1_SQRT_2 + SLACK_MM;
        let mut room_mm = vec![u16::MAX; grid.cell_count()];
        let mut found = Vec::new();
        for (index, (entity, Surface { piece, .. })) in self.surfaces.iter().enumerate() {
            let Some(collider) = world.get::<Collider>(*entity) else { continue };
            for (cell, centre) in grid.cells_near(*piece, reach_mm + SLACK_MM) {
                let room = collider.distance_to_local_point(centre - piece.from, true) - half_diagonal;
                if room <= reach_mm {
                    room_mm[cell] = room_mm[cell].min(room as u16);
                    found.push((cell as u32, index as u32));
                }
            }
        }
        found.sort_unstable();
        self.first_entry = vec![0; grid.cell_count() + 1];
        for (cell, _) in &found {
            self.first_entry[*cell as usize + 1] += 1;
        }
        for cell in 0..grid.cell_count() {
            self.first_entry[cell + 1] += self.first_entry[cell];
        }
        self.entries = found.into_iter().map(|(_, index)| index).collect();
        (self.grid, self.room_mm, self.reach_mm) = (grid, room_mm, reach_mm);
    }
}

/// Bakes again if a robot has arrived that reaches farther than any before it.
pub fn bake_to(world: &mut World, reach_mm: f32) {
    if reach_mm > world.resource::<Nearby>().reach_mm {
        world.resource_scope(|world, mut nearby: Mut<Nearby>| nearby.bake(world, reach_mm));
    }
}
