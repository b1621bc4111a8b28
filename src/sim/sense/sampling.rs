//! Sensors that are coarse or slow: levels, and sample-and-hold.

use bevy::ecs::prelude::*;
use fearless_simd::{dispatch, f64x8, i32x16, prelude::*};
use itertools::izip;

use super::{Due, Readings};
use crate::{
    robot::{Body, Sensor},
    sim::{
        Instructions,
        lanes::LANES,
        robots::Parked,
        tick::Given,
        wide::{Mask, WIDTH, Wide},
    },
};

/// Intervals are quotients of decimals, so a whole number of ticks may come out a shade over.
const ROUNDING_TICKS: f64 = 1e-4;
const TICKS_PLANNED_AT_ONCE: usize = 160;
/// A trial without end starts a new page of its timetable after so many ticks.
const TICKS_A_PAGE: usize = 1 << 14;

/// Only robots that need it have one.
#[derive(Component)]
pub struct Sampling {
    groups: Box<[Samplers]>,
    /// For each tick of a page, a bit for each sensor that takes a sample. It is kept from trial to trial.
    timetable: Vec<u32>,
    /// On that page.
    tick: u32,
    /// The bits of the last tick.
    fresh: u32,
    /// A bit for each reading that is late, and so is taken before it is due.
    late: u32,
    rest: Box<Rest>,
}

/// What most ticks do not touch.
struct Rest {
    page_start: usize,
    clocks: Vec<Clocks>,
}

/// For the sensors of one [`Samplers`].
#[derive(Default)]
struct Clocks {
    interval_ticks: [[f64; LANES]; 2],
    /// How many have been planned.
    samples: [[f64; LANES]; 2],
}

#[derive(Default)]
#[repr(align(64))]
struct Samplers {
    /// 0 for a sensor that can give any reading.
    levels: [f32; WIDTH],
    held: [f32; WIDTH],
}

impl Sampling {
    pub fn new(body: &Body) -> Option<Self> {
        let is_plain = |sensor: &Sensor| sensor.levels.is_none() && sensor.interval <= body.tick;
        let group = |sensors: &[Sensor]| {
            let mut group = Samplers::default();
            izip!(&mut group.levels, sensors).for_each(|(levels, sensor)| *levels = sensor.levels.unwrap_or(0) as f32);
            group
        };
        let clocks = |sensors: &[Sensor]| {
            let mut clocks = Clocks::default();
            for (interval_ticks, sensor) in izip!(clocks.interval_ticks.as_flattened_mut(), sensors) {
                *interval_ticks = (f64::from(sensor.interval) / f64::from(body.tick)).max(1.0);
            }
            clocks
        };
        (!body.sensors.iter().all(is_plain)).then(|| {
            let clocks = body.sensors.chunks(WIDTH).map(clocks).collect();
            Self {
                groups: body.sensors.chunks(WIDTH).map(group).collect(),
                timetable: Vec::new(),
                tick: 0,
                fresh: 0,
                late: if body.ticks_in(body.delay) > 0 { u32::MAX } else { 0 },
                rest: Box::new(Rest { page_start: 0, clocks }),
            }
        })
    }

    pub fn restart(&mut self) {
        (self.tick, self.fresh) = (0, 0);
        if std::mem::take(&mut self.rest.page_start) > 0 {
            self.timetable.clear();
            self.rest.clocks.iter_mut().for_each(|clocks| clocks.samples = Default::default());
        }
    }

    pub fn is_fresh(&self, sensor: usize) -> bool {
        self.fresh.checked_shr(sensor as u32).is_some_and(|bits| bits & 1 == 1)
    }

    /// A sensor takes each sample in the first tick that is not before its time.
    #[cold]
    fn plan_further(&mut self, instructions: Instructions) {
        let (timetable, Rest { page_start, clocks, .. }) = (&mut self.timetable, &mut *self.rest);
        if timetable.len() > TICKS_A_PAGE {
            timetable.drain(..self.tick as usize);
            *page_start += std::mem::take(&mut self.tick) as usize;
        }
        let planned = timetable.len();
        timetable.resize(planned + TICKS_PLANNED_AT_ONCE, 0);
        dispatch!(instructions, simd => {
            for (group, Clocks { interval_ticks, samples }) in clocks.iter_mut().enumerate() {
                let (intervals, mut taken) = (halves(simd, interval_ticks), halves(simd, samples));
                for (tick, bits) in (*page_start + planned..).zip(&mut timetable[planned..]) {
                    for half in 0..2 {
                        let is_due = (taken[half] * intervals[half]).simd_le(tick as i64 as f64 + ROUNDING_TICKS);
                        taken[half] = is_due.select(taken[half] + 1.0, taken[half]);
                        *bits |= (is_due.to_bitmask() as u32) << (group * WIDTH + half * LANES);
                    }
                }
                *samples = [taken[0].to_array(), taken[1].to_array()];
            }
        });
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, [first, second]: &[[f64; LANES]; 2]) -> [f64x8<S>; 2] {
    [f64x8::load_array_ref(simd, first), f64x8::load_array_ref(simd, second)]
}

pub fn sample_and_hold(
    InMut(given): InMut<Given>,
    mut robots: Query<(&mut Sampling, &mut Due, &mut Readings), Without<Parked>>,
) -> Result {
    for (mut samplings, mut due, mut readings) in robots.contiguous_iter_mut()? {
        let (due, readings) = (due.bypass_change_detection(), readings.bypass_change_detection());
        let robots = izip!(samplings.bypass_change_detection(), due, readings);
        dispatch!(given.instructions, simd => {
            for (sampling, due, readings) in robots {
                if sampling.tick as usize + 1 >= sampling.timetable.len() {
                    sampling.plan_further(given.instructions);
                }
                let tick = sampling.tick as usize;
                let (mut fresh, next) = (sampling.timetable[tick], sampling.timetable[tick + 1]);
                (sampling.fresh, due.0) = (fresh, next | sampling.late);
                sampling.tick += 1;
                for (group, readings) in sampling.groups.iter_mut().zip(readings.0.as_flattened_mut().as_chunks_mut().0) {
                    let sample = quantise(Wide::load_array_ref(simd, readings), Wide::load_array_ref(simd, &group.levels));
                    let held = Mask::from_bitmask(simd, fresh.into()).select(sample, Wide::load_array_ref(simd, &group.held));
                    held.store_array(&mut group.held);
                    held.store_array(readings);
                    fresh >>= WIDTH;
                }
            }
        });
    }
    Ok(())
}

/// A sensor with one level is blind.
#[inline(always)]
fn quantise<S: Simd>(readings: Wide<S>, levels: Wide<S>) -> Wide<S> {
    let level = (readings * levels).max(0.0).to_int::<i32x16<S>>().to_float::<Wide<S>>();
    levels.simd_gt(0.0).select(level.min(levels - 1.0) / (levels - 1.0).max(1.0), readings)
}
