//! The statistics of one run, and their mean over seeds.

use std::{fmt, ops::Sub};

use itertools::Itertools;
use serde::Serialize;

use crate::lab::{LIGHT_SENSORS, PROXIMITY_SENSORS, Standing};

/// Fitness at the end is the mean over the last of so many parts of a run.
const PARTS: usize = 6;
const SETTLED: f32 = 0.05;
const LEAST_GAIN: f32 = 0.2;
/// Curves are smoothed in blocks of so many generations.
const BLOCK: usize = 10;
const JUMP_BLOCKS: usize = 3;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measures {
    /// The population's mean over the last sixth of the run.
    pub fitness: f32,
    /// Whether that is near the mean over the sixth before, and well above the first generation's.
    pub converged: bool,
    /// The largest fall from an earlier peak.
    pub drop: f32,
    /// In the last generation: the dependence on the foremost light sensor, on the two foremost, and on proximity.
    pub one_light: f32,
    pub two_lights: f32,
    pub proximity: f32,
    /// The most that fitness rises in 30 generations.
    pub jump: f32,
    /// How much the dependence on the light sensor that ends foremost rises in those same generations.
    pub rise_in_jump: f32,
}

impl Measures {
    /// `history` is not empty.
    pub fn of(history: &[Standing]) -> Self {
        let mean = |part: &[Standing], value: &dyn Fn(&Standing) -> f32| {
            part.iter().map(value).sum::<f32>() / part.len() as f32
        };
        let mut parts = history.rchunks(history.len().div_ceil(PARTS)).map(|part| mean(part, &|at| at.mean));
        let (fitness, before) = (parts.next().unwrap_or(0.0), parts.next());
        let last = history[history.len() - 1].dependence;
        let lights = LIGHT_SENSORS.sorted_by(|a, b| last[*b].total_cmp(&last[*a])).collect_vec();
        let smooth =
            |value: &dyn Fn(&Standing) -> f32| history.chunks(BLOCK).map(|block| mean(block, value)).collect_vec();
        let (curve, foremost) = (smooth(&|at| at.mean), smooth(&|at| at.dependence[lights[0]]));
        let span = JUMP_BLOCKS.min(curve.len() - 1);
        let rise = |curve: &[f32], from: usize| curve[from + span] - curve[from];
        let steepest =
            (0..curve.len() - span).max_by(|a, b| rise(&curve, *a).total_cmp(&rise(&curve, *b))).unwrap_or(0);
        let (_, drop) =
            curve.iter().fold((0.0_f32, 0.0_f32), |(peak, drop), now| (peak.max(*now), drop.max(peak - now)));
        Self {
            fitness,
            converged: before.is_some_and(|before| (fitness - before).abs() <= SETTLED)
                && fitness > history[0].mean + LEAST_GAIN,
            drop,
            one_light: last[lights[0]],
            two_lights: last[lights[0]] + last[lights[1]],
            proximity: last[PROXIMITY_SENSORS].iter().sum(),
            jump: rise(&curve, steepest),
            rise_in_jump: rise(&foremost, steepest),
        }
    }
}

/// A mean over seeds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sample {
    pub mean: f32,
    /// Two standard errors. One seed has none.
    pub margin: Option<f32>,
    /// The standard deviation between seeds.
    #[serde(skip)]
    pub spread: f32,
}

impl Sample {
    pub fn of(values: impl Iterator<Item = f32>) -> Option<Self> {
        let values = values.collect_vec();
        let count = values.len() as f32;
        let mean = values.iter().sum1::<f32>()? / count;
        let squares: f32 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let spread = (squares / (count - 1.0).max(1.0)).sqrt();
        Some(Self { mean, margin: (values.len() > 1).then(|| 2.0 * spread / count.sqrt()), spread })
    }

    /// Whether it is above 0 by more than its margin.
    pub fn is_positive(self) -> bool {
        self.mean > self.margin.unwrap_or(0.0)
    }
}

/// Of two independent samples.
impl Sub for Sample {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let margin = self.margin.zip(other.margin).map(|(a, b)| libm::hypotf(a, b));
        Self { mean: self.mean - other.mean, margin, spread: libm::hypotf(self.spread, other.spread) }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Adding zero turns -0 into 0.
        write!(out, "{:.2}", (self.mean * 100.0).round() / 100.0 + 0.0)?;
        self.margin.map_or(Ok(()), |margin| write!(out, " ± {margin:.2}"))
    }
}
