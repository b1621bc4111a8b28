//! Light sensors add up every lamp that is not hidden from them: the arena's, and those that their mates carry.

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::ReadRapierContext;
use fearless_simd::{dispatch, f32x8, mask32x8, prelude::*};
use itertools::izip;

use super::{
    Readings,
    beams::{Beams, Look, look_up_all},
};
use crate::sim::{
    Vectors,
    crowd::{Crowd, Slot},
    lanes::add_to,
    robots::{Parked, Pose},
    scenery::Lamp,
    shadow::{Shadows, is_unblocked},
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

impl LightBank {
    #[inline(always)]
    fn lit_lanes(&self, pose: &Pose, is_lit: impl Fn(Vec2) -> bool) -> u8 {
        self.mounts.iter().fold(0, |lanes, (lane, mount)| lanes | u8::from(is_lit(pose.to_world(*mount))) << lane)
    }
}

/// What a look is for.
struct Glance {
    robot: u32,
    bank: u8,
    lit_lanes: u8,
    brightness: f32,
}

pub fn sense(
    mut robots: Query<(&Pose, &Slot, &LightSensors, &mut Readings), Without<Parked>>,
    (tables, shadows, crowd, vectors): (Res<Tables>, Res<Shadows>, Res<Crowd>, Res<Vectors>),
    rapier: ReadRapierContext,
) -> Result {
    let (cells, shadows, crowd) = (&tables.beam_cells[..], &*shadows, &*crowd);
    let is_any_carried = crowd.0.iter().any(|mate| mate.lamp > 0.0);
    if shadows.lamps.is_empty() && !is_any_carried {
        return Ok(());
    }
    let rapier = rapier.single()?;
    for (poses, slots, sensors, mut readings) in robots.contiguous_iter_mut()? {
        let mut looks = Vec::with_capacity(poses.len() * shadows.lamps.len().max(1));
        let mut look = |robot: usize, bank, Lamp { at, brightness }, lit_lanes| {
            let &(index, ref bank): &(usize, LightBank) = bank;
            let look = Look { beams: &bank.beams, centre: poses[robot].to_own(at - poses[robot].at), radius_mm: 0.0 };
            looks.push((Glance { robot: robot as u32, bank: index as u8, lit_lanes, brightness }, look));
        };
        for (number, lamp) in shadows.lamps.iter().enumerate() {
            for (robot, (pose, sensors)) in poses.iter().zip(sensors).enumerate() {
                for bank in sensors.0.iter() {
                    let lit_lanes = match shadows.is_seen_everywhere(number) {
                        true => u8::MAX,
                        false => bank.1.lit_lanes(pose, |mount| shadows.is_lit(mount, number, &rapier)),
                    };
                    look(robot, bank, *lamp, lit_lanes);
                }
            }
        }
        if is_any_carried {
            for (robot, (pose, slot, sensors)) in izip!(poses, slots, sensors).enumerate() {
                for mate in crowd.mates(*slot).filter(|mate| mate.lamp > 0.0) {
                    for bank in sensors.0.iter() {
                        let lit_lanes = match shadows.has_obstacles {
                            true => bank.1.lit_lanes(pose, |mount| is_unblocked(mount, mate.at, &rapier)),
                            false => u8::MAX,
                        };
                        look(robot, bank, Lamp { at: mate.at, brightness: mate.lamp }, lit_lanes);
                    }
                }
            }
        }
        let readings = readings.bypass_change_detection();
        dispatch!(vectors.0, simd => look_up_all(simd, cells, &looks, #[inline(always)] |glance, seen| {
            let is_lit = mask32x8::from_bitmask(simd, glance.lit_lanes.into());
            let seen = is_lit.select(seen * glance.brightness, f32x8::splat(simd, 0.0));
            add_to(simd, &mut readings[glance.robot as usize].0[usize::from(glance.bank)], seen);
        }));
    }
    Ok(())
}
