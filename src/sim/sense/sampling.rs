//! Sensors that are late, coarse or slow: delay, levels, and sample-and-hold.

use std::collections::VecDeque;

use bevy::ecs::prelude::*;

use super::{Readings, Sensor};
use crate::sim::robots::Parked;

/// Intervals are quotients of decimals, so a whole number of ticks may come out a shade over.
const ROUNDING_TICKS: f64 = 1e-4;

/// Only robots that need it have one.
#[derive(Component)]
pub struct Sampling {
    delay_ticks: usize,
    on_the_way: VecDeque<Readings>,
    samplers: Vec<Sampler>,
    tick: u32,
}

struct Sampler {
    levels: Option<u32>,
    interval_ticks: f64,
    samples_taken: u32,
    held: f32,
}

impl Sampling {
    pub fn new(sensors: &[&Sensor], delay_ticks: usize) -> Option<Self> {
        let is_plain = |sensor: &&Sensor| sensor.levels.is_none() && sensor.interval_ticks <= 1.0;
        let sampler = |sensor: &&Sensor| Sampler {
            levels: sensor.levels,
            interval_ticks: sensor.interval_ticks.max(1.0),
            samples_taken: 0,
            held: 0.0,
        };
        (delay_ticks > 0 || !sensors.iter().all(is_plain)).then(|| Self {
            delay_ticks,
            on_the_way: VecDeque::new(),
            samplers: sensors.iter().map(sampler).collect(),
            tick: 0,
        })
    }

    pub fn restart(&mut self) {
        self.on_the_way.clear();
        self.tick = 0;
        for sampler in &mut self.samplers {
            sampler.samples_taken = 0;
        }
    }
}

pub fn delay_and_hold(mut robots: Query<(&mut Sampling, &mut Readings), Without<Parked>>) {
    for (sampling, mut readings) in &mut robots {
        let Sampling { delay_ticks, on_the_way, samplers, tick } = sampling.into_inner();
        if *delay_ticks > 0 {
            on_the_way.push_back(*readings);
            // The robot stood at its start before the trial, so the first reading fills the wait.
            *readings = on_the_way[0];
            if on_the_way.len() > *delay_ticks {
                on_the_way.pop_front();
            }
        }
        for (sampler, reading) in samplers.iter_mut().zip(readings.0.as_flattened_mut()) {
            if f64::from(*tick) + ROUNDING_TICKS >= f64::from(sampler.samples_taken) * sampler.interval_ticks {
                sampler.samples_taken += 1;
                sampler.held = sampler.levels.map_or(*reading, |levels| quantise(*reading, levels));
            }
            *reading = sampler.held;
        }
        *tick += 1;
    }
}

/// A sensor with one level is blind.
fn quantise(reading: f32, levels: u32) -> f32 {
    ((reading * levels as f32) as u32).min(levels - 1) as f32 / (levels - 1).max(1) as f32
}
