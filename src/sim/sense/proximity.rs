//! Proximity sensors add up every surface and every mate in range.

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};
use fearless_simd::dispatch;
use itertools::izip;

use super::{
    Readings,
    beams::{Beams, Look, look_up_all},
};
use crate::sim::{
    Vectors,
    crowd::{Crowd, Mate, Slot},
    lanes::add_to,
    nearby::Nearby,
    robots::{Parked, Pose},
    scenery::{Class, Surface},
    tables::Tables,
};

/// A wall is looked up as the side of a disc this large.
const FLAT_RADIUS_MM: f32 = 20_000.0;
/// Surfaces that come this close are joined.
const JOINT_MM: f32 = 0.05;

#[derive(Component, Clone, PartialEq)]
pub struct Proximity {
    /// How far from the robot's centre a surface can be seen.
    pub reach_mm: f32,
    /// Each bank's place, and its tables for each class of surface.
    pub banks: Arc<[(usize, [Beams; 3])]>,
}

/// Each look, with the robot and the bank that it is for.
type Looks<'a> = Vec<((usize, usize), Look<'a>)>;

pub struct InRange {
    surface: Surface,
    towards: Vec2,
    distance_mm: f32,
}

/// Most robots see nothing in most ticks, so all that is seen is found first and then looked up.
pub fn sense(
    mut robots: Query<(&Pose, &Slot, &Proximity, &mut Readings), Without<Parked>>,
    (tables, nearby, crowd, vectors): (Res<Tables>, Res<Nearby>, Res<Crowd>, Res<Vectors>),
    mut near_something: Local<Vec<usize>>,
    mut in_range: Local<Vec<InRange>>,
) -> Result {
    let (cells, nearby, crowd) = (&tables.beam_cells[..], &*nearby, &*crowd);
    for (poses, slots, sensors, mut readings) in robots.contiguous_iter_mut()? {
        // Listed without a branch, which the CPU could not predict.
        near_something.resize(poses.len(), 0);
        let (listed, mut count) = (&mut near_something[..], 0);
        for (robot, (pose, slot, sensors)) in izip!(poses, slots, sensors).enumerate() {
            listed[count] = robot;
            count += usize::from(!nearby.is_clear(pose.at, sensors.reach_mm) | slot.has_mate_close);
        }

        let mut looks = Looks::with_capacity(2 * count);
        for &robot in &listed[..count] {
            let (pose, sensors) = (&poses[robot], &sensors[robot]);
            let mut look = |centre, radius_mm, class: Class| {
                for (bank, by_class) in sensors.banks.iter() {
                    looks.push(((robot, *bank), Look { beams: &by_class[class as usize], centre, radius_mm }));
                }
            };
            sight_surfaces(pose, sensors.reach_mm, nearby, &mut in_range, &mut look);
            if slots[robot].has_mate_close {
                // A little past the reach, since a table's last row has a margin.
                let is_in_range = |mate: &&Mate| {
                    let limit_mm = 1.02 * sensors.reach_mm + mate.radius_mm;
                    mate.at.distance_squared(pose.at) <= limit_mm * limit_mm
                };
                for mate in crowd.mates(slots[robot]).filter(is_in_range) {
                    look(pose.to_own(mate.at - pose.at), mate.radius_mm, Class::of_cylinder(mate.radius_mm));
                }
            }
        }
        let readings = readings.bypass_change_detection();
        dispatch!(vectors.0, simd => look_up_all(simd, cells, &looks, #[inline(always)] |(robot, bank), seen| {
            add_to(simd, &mut readings[*robot].0[*bank], seen);
        }));
    }
    Ok(())
}

/// Looks at each surface in range once: not at those behind a nearer one, or joined on to it.
#[inline(always)]
fn sight_surfaces(
    pose: &Pose,
    reach_mm: f32,
    nearby: &Nearby,
    in_range: &mut Vec<InRange>,
    look: &mut impl FnMut(Vec2, f32, Class),
) {
    let mut look_at = |InRange { surface, towards, distance_mm }: &InRange| {
        let radius_mm = if surface.class == Class::Wall { FLAT_RADIUS_MM } else { surface.piece.radius };
        look(pose.to_own(*towards) * (distance_mm + radius_mm), radius_mm, surface.class);
    };
    in_range.clear();
    let surfaces = nearby.within(pose.at, reach_mm);
    let is_alone = surfaces.len() == 1;
    for (_, surface) in surfaces {
        let way = surface.piece.nearest(pose.at) - pose.at;
        let length_mm = way.length_squared().sqrt().max(JOINT_MM);
        let distance_mm = length_mm - surface.piece.radius;
        if distance_mm <= reach_mm {
            let seen = InRange { surface: *surface, towards: way / length_mm, distance_mm };
            if is_alone {
                return look_at(&seen);
            }
            in_range.push(seen);
        }
    }
    if in_range.len() > 1 {
        in_range.sort_by(|a, b| a.distance_mm.total_cmp(&b.distance_mm));
    }
    for (rank, seen @ InRange { surface, towards, distance_mm }) in in_range.iter().enumerate() {
        let point = pose.at + *towards * *distance_mm;
        let is_hidden = in_range[..rank].iter().any(|nearer| {
            // Either way round, because rounding decides which of two joined pieces is the nearer.
            let is_joined = nearer.surface.piece.distance(point) <= JOINT_MM
                || surface.piece.distance(pose.at + nearer.towards * nearer.distance_mm) <= JOINT_MM;
            is_joined || nearer.surface.piece.crosses(pose.at, point)
        });
        if !is_hidden {
            look_at(seen);
        }
    }
}
