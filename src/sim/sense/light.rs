//! Light sensors add up every lamp that is not hidden from them.

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::ReadRapierContext;
use fearless_simd::{dispatch, f32x8, mask32x8, prelude::*};

use super::{
    Readings,
    beams::{Beams, Look, look_up_all},
};
use crate::sim::{
    Vectors,
    lanes::add_to,
    robots::{Parked, Pose},
    scenery::Lamp,
    shadow::Shadows,
    tables::Tables,
};

#[derive(Component, Clone, PartialEq)]
pub struct LightSensors(pub Arc<[(usize, LightBank)]>);

#[derive(Default, PartialEq)]
pub struct LightBank {
    pub beams: Beams,
    /// The lanes in use, each with its sensor's place on the robot.
    pub mounts: Vec<(usize, Vec2)>,
}

pub fn sense(
    mut robots: Query<(&Pose, &LightSensors, &mut Readings), Without<Parked>>,
    (tables, shadows, vectors): (Res<Tables>, Res<Shadows>, Res<Vectors>),
    rapier: ReadRapierContext,
) -> Result {
    let (cells, shadows) = (&tables.beam_cells[..], &*shadows);
    for (lamp, Lamp { at, brightness }) in shadows.lamps.iter().enumerate() {
        let rapier = rapier.single()?;
        for (poses, sensors, mut readings) in robots.contiguous_iter_mut()? {
            let mut looks = Vec::with_capacity(poses.len());
            for (robot, (pose, sensors)) in poses.iter().zip(sensors).enumerate() {
                for (index, LightBank { beams, mounts }) in sensors.0.iter() {
                    let mut lit_lanes = 0;
                    for (lane, mount) in mounts {
                        lit_lanes |= u64::from(shadows.is_lit(pose.to_world(*mount), lamp, &rapier)) << lane;
                    }
                    let look = Look { beams, centre: pose.to_own(*at - pose.at), radius_mm: 0.0 };
                    looks.push(((robot, *index, lit_lanes), look));
                }
            }
            let readings = readings.bypass_change_detection();
            dispatch!(vectors.0, simd => look_up_all(simd, cells, &looks, #[inline(always)] |(robot, bank, lit_lanes), seen| {
                let seen = mask32x8::from_bitmask(simd, *lit_lanes).select(seen * *brightness, f32x8::splat(simd, 0.0));
                add_to(simd, &mut readings[*robot].0[*bank], seen);
            }));
        }
    }
    Ok(())
}
