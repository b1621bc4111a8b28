//! Sense: every reading comes from a table, plus noise.
//!
//! Each kind of sensor has its own component and system, so a robot pays only for the kinds it has.

mod beams;
mod bumpers;
mod distance;
mod floor;
mod light;
mod mounts;
mod proximity;
mod sampling;

use std::sync::Arc;

use bevy::ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
use fearless_simd::{dispatch, prelude::*};
use itertools::izip;

use super::{
    Conditions, Vectors,
    lanes::{LANES, Lanes, load},
    robots::{Noise, Parked},
};
use crate::robot::MOST_SENSORS;
pub use bumpers::Presses;
pub use mounts::{Packed, Sensor};
pub use sampling::Sampling;

/// Sensors are read eight at a time, in the brain's order.
const BANKS: usize = MOST_SENSORS / LANES;

/// What the brain gets, from 0 to 1.
#[derive(Component, Default, Clone, Copy)]
#[repr(align(32))]
pub struct Readings(pub [Lanes; BANKS]);

/// Each sensor's noise, for as many banks as the robot uses.
#[derive(Component, Clone, Default, PartialEq)]
pub struct NoiseLevels(Arc<[Lanes]>);

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let kinds = (proximity::sense, distance::sense, bumpers::sense, light::sense, floor::sense).chain();
    (forget, kinds, cap_and_add_noise, sampling::delay_and_hold).chain()
}

fn forget(mut robots: Query<&mut Readings, Without<Parked>>) -> Result {
    for mut readings in robots.contiguous_iter_mut()? {
        readings.bypass_change_detection().fill(Readings::default());
    }
    Ok(())
}

fn cap_and_add_noise(
    mut robots: Query<(&NoiseLevels, &mut Noise, &mut Readings), Without<Parked>>,
    conditions: Res<Conditions>,
    vectors: Res<Vectors>,
) -> Result {
    let is_noisy = conditions.noise;
    for (levels, mut noise, mut readings) in robots.contiguous_iter_mut()? {
        let robots = izip!(levels, noise.bypass_change_detection(), readings.bypass_change_detection());
        dispatch!(vectors.0, simd => {
            for (levels, noise, readings) in robots {
                for (levels, readings) in levels.0.iter().zip(&mut readings.0) {
                    let mut capped = load(simd, readings).min(1.0);
                    if is_noisy {
                        capped = (capped + load(simd, &noise.draw()) * load(simd, levels)).min(1.0).max(0.0);
                    }
                    capped.store_array(readings);
                }
            }
        });
    }
    Ok(())
}
