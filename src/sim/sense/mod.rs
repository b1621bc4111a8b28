//! Sense: every reading comes from a table, plus noise.
//!
//! Each kind of sensor has its own component and system, so a robot pays only for the kinds it has.

mod beams;
mod bumpers;
mod delay;
mod distance;
mod floor;
mod in_sight;
mod light;
mod mounts;
mod proximity;
mod sampling;

use std::sync::Arc;

use bevy::ecs::prelude::*;
use fearless_simd::{dispatch, prelude::*};
use itertools::izip;

use super::{
    lanes::{LANES, Lanes, load},
    robots::{Noise, Parked},
    tick::{Given, Needs, Systems, those_needed},
};
use crate::robot::MOST_SENSORS;
pub use bumpers::Presses;
pub use delay::Delay;
pub use mounts::{Packed, Sensor};
pub use sampling::Sampling;

/// Sensors are kept eight at a time, in the brain's order.
const BANKS: usize = MOST_SENSORS / LANES;

/// What the brain gets, from 0 to 1. Sensors add to it, so the last system of a tick to read it sets it back to 0.
#[derive(Component, Default, Clone, Copy)]
#[repr(align(64))]
pub struct Readings(pub [Lanes; BANKS]);

/// A bit for each input whose reading will be used in this tick. The others need not be looked up.
#[derive(Component, Clone, Copy)]
pub struct Due(u32);

/// Each sensor's noise, for as many banks as the robot uses.
#[derive(Component, Clone, Default, PartialEq)]
pub struct NoiseLevels(Arc<[Lanes]>);

impl Readings {
    /// The second half stays out of the CPU's cache unless there are so many inputs.
    #[inline(always)]
    pub fn forget(&mut self, inputs: usize) {
        let (first, second) = self.0.split_at_mut(BANKS / 2);
        first.fill([0.0; LANES]);
        if inputs > MOST_SENSORS / 2 {
            second.fill([0.0; LANES]);
        }
    }

    /// A reading is capped at full scale.
    #[inline(always)]
    fn add(&mut self, input: usize, more: f32) {
        let reading = &mut self.0.as_flattened_mut()[input];
        let sum = *reading + more;
        *reading = if sum < 1.0 { sum } else { 1.0 };
    }
}

impl Default for Due {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl Due {
    #[inline(always)]
    fn in_bank(self, bank: usize) -> u8 {
        (self.0 >> (bank * LANES)) as u8
    }
}

pub fn systems(needs: Needs, given: Given) -> impl Iterator<Item = Systems> {
    let Needs { parts, noise, .. } = needs;
    those_needed([
        (parts.proximity, proximity::sense.with_input(given).into_configs()),
        (parts.distance, distance::sense.with_input(given).into_configs()),
        (parts.bumpers, bumpers::sense.with_input(given).into_configs()),
        (parts.light, light::sense.with_input(given).into_configs()),
        (parts.floor, floor::sense.into_configs()),
        (noise, add_noise.with_input(given).into_configs()),
        (parts.delay, delay::hold_back.into_configs()),
        (parts.sampling, sampling::sample_and_hold.with_input(given).into_configs()),
    ])
}

fn add_noise(
    InMut(given): InMut<Given>,
    mut robots: Query<(&NoiseLevels, &mut Noise, &mut Readings), Without<Parked>>,
) -> Result {
    for (levels, mut noise, mut readings) in robots.contiguous_iter_mut()? {
        let robots = izip!(levels, noise.bypass_change_detection(), readings.bypass_change_detection());
        dispatch!(given.instructions, simd => {
            for (levels, noise, readings) in robots {
                for (levels, readings) in levels.0.iter().zip(&mut readings.0) {
                    let noisy = load(simd, readings) + load(simd, &noise.draw()) * load(simd, levels);
                    noisy.min(1.0).max(0.0).store_array(readings);
                }
            }
        });
    }
    Ok(())
}
