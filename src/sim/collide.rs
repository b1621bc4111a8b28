//! Collide: a robot makes as much of its stride as it can. Every contact is rapier's answer.

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::{
    parry::{query::PointQuery, shape::Segment},
    prelude::Collider,
};
use itertools::izip;

use super::{
    crowd::{Crowd, Slot},
    drive::Stride,
    nearby::{Nearby, SLACK_MM},
    robots::{Parked, Pose},
    scenery::Surface,
};
use crate::robot::WhenBlocked;

/// A sliding robot is pushed this far from what it met, so that rounding never leaves it inside.
const SKIN_MM: f32 = 0.02;
/// A stride is made in parts of at most this many radii, which no wall is thin enough to slip between.
const LONGEST_PART_RADII: f32 = 0.5;
const MOST_PARTS: u32 = 256;
/// From nearer than this, the direction of a push is in doubt.
const SURE_DISTANCE_MM: f32 = 2.0;
/// In a corner, a push away from one wall may lead into the other.
const PUSHES: usize = 4;

/// Round. The robot also has a [`Collider`], but rapier's set never holds it.
#[derive(Component, Clone, Copy)]
pub struct Footprint {
    pub radius_mm: f32,
    pub when_blocked: WhenBlocked,
}

/// The directions in which a robot met something in the last tick.
#[derive(Component, Default, Clone, Copy)]
pub struct Touches {
    count: u8,
    /// Whether one of them was another robot.
    pub met_mate: bool,
    directions: [Vec2; 3],
}

impl Touches {
    #[inline(always)]
    pub fn directions(&self) -> &[Vec2] {
        &self.directions[..usize::from(self.count)]
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.count > 0
    }

    #[inline(always)]
    fn add(&mut self, towards: Vec2) {
        let is_new = self.directions().iter().all(|known| known.dot(towards) < 0.99);
        if let (true, Some(free)) = (is_new, self.directions.get_mut(usize::from(self.count))) {
            *free = towards;
            self.count += 1;
        }
    }
}

pub fn make_moves(
    mut robots: Query<(&Slot, &Footprint, &Stride, &mut Pose, &mut Touches), Without<Parked>>,
    colliders: Query<&Collider>,
    nearby: Res<Nearby>,
    mut crowd: ResMut<Crowd>,
    mut close_to_a_mate: Local<Vec<usize>>,
) -> Result {
    let (nearby, crowd) = (&*nearby, &mut *crowd);
    for (slots, footprints, strides, mut poses, mut touches) in robots.contiguous_iter_mut()? {
        let (poses, touches) = (poses.bypass_change_detection(), touches.bypass_change_detection());
        for (slot, footprint, stride, pose, touches) in izip!(slots, footprints, strides, poses, touches) {
            let (end, longest_mm) = (pose.at + stride.0, footprint.radius_mm * LONGEST_PART_RADII);
            (touches.count, touches.met_mate) = (0, false);
            if slot.has_mate_close {
                close_to_a_mate.push(slot.own as usize);
            } else if stride.0.length_squared() <= longest_mm * longest_mm && nearby.is_clear(end, footprint.radius_mm)
            {
                pose.at = end;
            } else {
                let solids = Solids { nearby, colliders: &colliders, crowd, slot: Slot::default() };
                pose.at = solids.walk(pose.at, stride.0, *footprint, touches);
            }
        }
    }
    // Robots that may meet take turns in the entrants' order, which no other trial can change.
    close_to_a_mate.sort_unstable();
    for index in close_to_a_mate.drain(..) {
        let Ok((slot, footprint, stride, mut pose, mut touches)) = robots.get_mut(crowd.0[index].entity) else {
            continue;
        };
        let solids = Solids { nearby, colliders: &colliders, crowd, slot: *slot };
        pose.at = solids.walk(pose.at, stride.0, *footprint, &mut touches);
        crowd.0[index].at = pose.at;
    }
    Ok(())
}

/// All that one robot can run into.
struct Solids<'a, 'w, 's, 'c> {
    nearby: &'a Nearby,
    colliders: &'a Query<'w, 's, &'c Collider>,
    crowd: &'a Crowd,
    slot: Slot,
}

#[derive(Clone, Copy)]
struct Overlap {
    with: Entity,
    towards: Vec2,
    distance_mm: f32,
}

impl Solids<'_, '_, '_, '_> {
    #[inline(never)]
    fn walk(&self, mut at: Vec2, stride: Vec2, footprint: Footprint, touches: &mut Touches) -> Vec2 {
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
            if footprint.when_blocked == WhenBlocked::Stop && touches.any() {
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
                // The collider's own shape, without the indirect calls. Fast robots spend much of their time on walls.
                meet(
                    entity,
                    Segment::new(Vec2::ZERO, piece.to - piece.from).project_local_point(point, true).point - point,
                );
            } else if piece.distance(centre) <= radius_mm + SLACK_MM {
                meet(entity, self.way_to(entity, point));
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
