//! Sensors that are late, coarse or slow: delay, levels, and sample-and-hold.

use std::collections::VecDeque;

use bevy::ecs::prelude::*;
use fearless_simd::{dispatch, f32x8, f64x8, i32x8, mask32x8, prelude::*};
use itertools::izip;

use super::Readings;
use crate::{
    robot::{Body, Sensor},
    sim::{
        Vectors,
        lanes::{LANES, Lanes, load},
        robots::Parked,
    },
};

/// Intervals are quotients of decimals, so a whole number of ticks may come out a shade over.
const ROUNDING_TICKS: f64 = 1e-4;

/// Only robots that need it have one.
#[derive(Component)]
pub struct Sampling {
    delay_ticks: usize,
    on_the_way: VecDeque<Readings>,
    banks: Vec<Samplers>,
    tick: u32,
    /// A bit for each sensor that was sampled in the last tick.
    fresh: u32,
}

#[derive(Default)]
#[repr(align(64))]
struct Samplers {
    interval_ticks: [f64; LANES],
    samples_taken: [f64; LANES],
    /// 0 for a sensor that can give any reading.
    levels: Lanes,
    held: Lanes,
}

impl Sampling {
    pub fn new(body: &Body) -> Option<Self> {
        let is_plain = |sensor: &Sensor| sensor.levels.is_none() && sensor.interval <= body.tick;
        let bank = |sensors: &[Sensor]| {
            let mut bank = Samplers::default();
            for (sensor, interval_ticks, levels) in izip!(sensors, &mut bank.interval_ticks, &mut bank.levels) {
                *interval_ticks = (f64::from(sensor.interval) / f64::from(body.tick)).max(1.0);
                *levels = sensor.levels.unwrap_or(0) as f32;
            }
            bank
        };
        let delay_ticks = body.ticks_in(body.delay);
        (delay_ticks > 0 || !body.sensors.iter().all(is_plain)).then(|| Self {
            delay_ticks,
            on_the_way: VecDeque::new(),
            banks: body.sensors.chunks(LANES).map(bank).collect(),
            tick: 0,
            fresh: 0,
        })
    }

    pub fn restart(&mut self) {
        self.on_the_way.clear();
        (self.tick, self.fresh) = (0, 0);
        for bank in &mut self.banks {
            bank.samples_taken = [0.0; LANES];
        }
    }

    pub fn is_fresh(&self, sensor: usize) -> bool {
        self.fresh.checked_shr(sensor as u32).is_some_and(|bits| bits & 1 == 1)
    }

    fn delay(&mut self, readings: &mut Readings) {
        self.on_the_way.push_back(*readings);
        // The robot stood at its start before the trial, so the first reading fills the wait.
        *readings = self.on_the_way[0];
        if self.on_the_way.len() > self.delay_ticks {
            self.on_the_way.pop_front();
        }
    }
}

pub fn delay_and_hold(
    mut robots: Query<(&mut Sampling, &mut Readings), Without<Parked>>,
    vectors: Res<Vectors>,
) -> Result {
    for (mut samplings, mut readings) in robots.contiguous_iter_mut()? {
        let robots = izip!(samplings.bypass_change_detection(), readings.bypass_change_detection());
        dispatch!(vectors.0, simd => {
            for (sampling, readings) in robots {
                if sampling.delay_ticks > 0 {
                    sampling.delay(readings);
                }
                let (now, mut fresh) = (f64::from(sampling.tick) + ROUNDING_TICKS, 0);
                for (index, (bank, readings)) in sampling.banks.iter_mut().zip(&mut readings.0).enumerate() {
                    let taken = f64x8::load_array_ref(simd, &bank.samples_taken);
                    let is_due = (taken * f64x8::load_array_ref(simd, &bank.interval_ticks)).simd_le(now);
                    is_due.select(taken + 1.0, taken).store_array(&mut bank.samples_taken);
                    let sample = quantise(load(simd, readings), load(simd, &bank.levels));
                    let due_lanes = is_due.to_bitmask();
                    let held = mask32x8::from_bitmask(simd, due_lanes).select(sample, load(simd, &bank.held));
                    held.store_array(&mut bank.held);
                    held.store_array(readings);
                    fresh |= (due_lanes as u32) << (index * LANES);
                }
                sampling.fresh = fresh;
                sampling.tick += 1;
            }
        });
    }
    Ok(())
}

/// A sensor with one level is blind.
#[inline(always)]
fn quantise<S: Simd>(readings: f32x8<S>, levels: f32x8<S>) -> f32x8<S> {
    let level = (readings * levels).max(0.0).to_int::<i32x8<S>>().to_float::<f32x8<S>>();
    levels.simd_gt(0.0).select(level.min(levels - 1.0) / (levels - 1.0).max(1.0), readings)
}
