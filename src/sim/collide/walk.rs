//! One robot's stride among whatever it can run into. Every contact is rapier's answer.

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::{
    parry::{query::PointQuery, shape::Segment},
    prelude::Collider,
};

use super::{Footprint, LONGEST_PART_RADII, SKIN_MM, SURE_DISTANCE_MM, Touches};
use crate::{
    robot::WhenBlocked,
    sim::{
        crowd::{Crowd, Slot},
        drive::Stride,
        nearby::{Nearby, SLACK_MM},
        scenery::Surface,
    },
};

const MOST_PARTS: u32 = 256;
/// In a corner, a push away from one wall may lead into the other.
const PUSHES: usize = 4;

/// All that one robot can run into.
pub struct Solids<'a, 'w, 's, 'c> {
    pub nearby: &'a Nearby,
    pub colliders: &'a Query<'w, 's, &'c Collider>,
    pub crowd: &'a Crowd,
    pub slot: Slot,
}

#[derive(Clone, Copy)]
struct Overlap {
    with: Entity,
    towards: Vec2,
    distance_mm: f32,
}

impl Solids<'_, '_, '_, '_> {
    #[inline(never)]
    pub fn walk(&self, stride: Stride, footprint: Footprint, touches: &mut Touches) -> Vec2 {
        let Stride { from: mut at, way: stride } = stride;
        let (length_mm, longest_mm) = (stride.length_squared().sqrt(), footprint.radius_mm * LONGEST_PART_RADII);
        if length_mm <= longest_mm {
            return self.step(at, stride, footprint, touches);
        }
        // Rounded up without a call to the platform.
        let exactly = length_mm / longest_mm;
        let parts = (exactly as u32).saturating_add(u32::from((exactly as u32 as f32) < exactly));
        let part = stride / parts as f32;
        for _ in 0..parts.min(MOST_PARTS) {
            at = self.step(at, part, footprint, touches);
            if footprint.when_blocked == WhenBlocked::Stop && touches.any {
                break;
            }
        }
        at
    }

    /// Returns a free place, which is `from` if no better one is found.
    #[inline(always)]
    fn step(&self, from: Vec2, part: Vec2, footprint: Footprint, touches: &mut Touches) -> Vec2 {
        let (mut to, mut cleared) = (from + part, None);
        for _ in 0..PUSHES {
            let Some(overlap) = self.deepest_overlap(to, footprint.radius_mm, cleared, touches) else {
                return to;
            };
            match footprint.when_blocked {
                WhenBlocked::Slide => to -= overlap.towards * (footprint.radius_mm - overlap.distance_mm + SKIN_MM),
                WhenBlocked::Stop => break,
            }
            // A push straight out of something convex clears it, wherever rounding is small beside the skin.
            let is_sure = overlap.distance_mm >= SURE_DISTANCE_MM && self.nearby.is_finely_rounded;
            cleared = is_sure.then_some(overlap.with);
        }
        from
    }

    #[inline(always)]
    fn deepest_overlap(
        &self,
        centre: Vec2,
        radius_mm: f32,
        cleared: Option<Entity>,
        touches: &mut Touches,
    ) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        let mut meet = |with: Entity, way: Vec2| {
            let is_overlap = way.length_squared() < radius_mm * radius_mm;
            if is_overlap {
                let distance_mm = way.length_squared().sqrt();
                let overlap = Overlap { with, towards: way / distance_mm.max(SKIN_MM), distance_mm };
                touches.add(overlap.towards);
                if deepest.is_none_or(|known| radius_mm - known.distance_mm < radius_mm - distance_mm) {
                    deepest = Some(overlap);
                }
            }
            is_overlap
        };
        for &(entity, Surface { piece, .. }) in self.nearby.within(centre, radius_mm) {
            let point = centre - piece.from;
            if Some(entity) == cleared {
                continue;
            } else if piece.radius == 0.0 {
                // The collider's own shape, without the indirect calls.
                meet(
                    entity,
                    Segment::new(Vec2::ZERO, piece.to - piece.from).project_local_point(point, true).point - point,
                );
            } else {
                let from_core = if piece.from == piece.to { point } else { centre - piece.nearest(centre) };
                let limit_mm = radius_mm + piece.radius + SLACK_MM;
                if from_core.length_squared() <= limit_mm * limit_mm {
                    meet(entity, self.way_to(entity, point));
                }
            }
        }
        let mut met_mate = false;
        for mate in self.crowd.mates(self.slot) {
            let (point, limit_mm) = (centre - mate.at, radius_mm + mate.radius_mm + SLACK_MM);
            if point.length_squared() <= limit_mm * limit_mm && Some(mate.entity) != cleared {
                met_mate |= meet(mate.entity, self.way_to(mate.entity, point));
            }
        }
        touches.met_mate |= met_mate;
        deepest
    }

    /// From a point in a collider's frame to the nearest point of the collider.
    fn way_to(&self, entity: Entity, point: Vec2) -> Vec2 {
        self.colliders
            .get(entity)
            .map_or(Vec2::INFINITY, |collider| collider.project_local_point(point, true).point - point)
    }
}
