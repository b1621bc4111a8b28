//! Collide: a robot makes as much of its stride as it can. Every contact is rapier's answer.

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::Collider;
use itertools::izip;

use super::{
    crowd::{Crowd, Slot},
    drive::Stride,
    nearby::{Nearby, SLACK_MM},
    robots::{Parked, Pose},
};
use crate::robot::WhenBlocked;

/// A sliding robot is pushed this far from what it met, so that rounding never leaves it inside.
const SKIN_MM: f32 = 0.02;
/// A stride is made in parts of at most this many radii, which no wall is thin enough to slip between.
const LONGEST_PART_RADII: f32 = 0.5;
const MOST_PARTS: f32 = 256.0;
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
    towards: Vec2,
    depth_mm: f32,
}

impl Solids<'_, '_, '_, '_> {
    #[inline(never)]
    fn walk(&self, mut at: Vec2, stride: Vec2, footprint: Footprint, touches: &mut Touches) -> Vec2 {
        let (length_mm, longest_mm) = (stride.length_squared().sqrt(), footprint.radius_mm * LONGEST_PART_RADII);
        let parts = if length_mm <= longest_mm { 1.0 } else { (length_mm / longest_mm).ceil() };
        for _ in 0..parts.min(MOST_PARTS) as usize {
            at = self.step(at, stride / parts, footprint, touches);
            if touches.any() && footprint.when_blocked == WhenBlocked::Stop {
                break;
            }
        }
        at
    }

    /// Returns a free place, which is `from` if no better one is found.
    fn step(&self, from: Vec2, part: Vec2, footprint: Footprint, touches: &mut Touches) -> Vec2 {
        let mut to = from + part;
        for _ in 0..PUSHES {
            let Some(Overlap { towards, depth_mm }) = self.deepest_overlap(to, footprint.radius_mm, touches) else {
                return to;
            };
            match footprint.when_blocked {
                WhenBlocked::Slide => to -= towards * (depth_mm + SKIN_MM),
                WhenBlocked::Stop => break,
            }
        }
        from
    }

    fn deepest_overlap(&self, centre: Vec2, radius_mm: f32, touches: &mut Touches) -> Option<Overlap> {
        let surfaces = self
            .nearby
            .within(centre, radius_mm)
            .filter(|(_, surface)| surface.piece.distance(centre) <= radius_mm + SLACK_MM)
            .map(|(entity, surface)| (*entity, surface.piece.from, false));
        let mates = self.crowd.mates(self.slot).map(|mate| (mate.entity, mate.at, true));
        let mut deepest: Option<Overlap> = None;
        for (entity, origin, is_mate) in surfaces.chain(mates) {
            let Ok(collider) = self.colliders.get(entity) else { continue };
            let way = collider.project_local_point(centre - origin, true).point - (centre - origin);
            if way.length_squared() < radius_mm * radius_mm {
                let distance_mm = way.length_squared().sqrt();
                let overlap = Overlap { towards: way / distance_mm.max(SKIN_MM), depth_mm: radius_mm - distance_mm };
                touches.add(overlap.towards);
                touches.met_mate |= is_mate;
                deepest = deepest.filter(|known| known.depth_mm >= overlap.depth_mm).or(Some(overlap));
            }
        }
        deepest
    }
}
