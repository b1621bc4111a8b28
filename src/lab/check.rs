//! What makes an experiment impossible, whatever its body and arenas are.

use std::ops::RangeInclusive;

use super::{Decoding, Experiment};
use crate::{
    arena::{BRIGHTNESS, LENGTH_MM},
    files::{Checks, Document},
};

pub const SPEED: RangeInclusive<f32> = 0.1..=1000.0;
/// No sensor of a body may wait longer than this between samples.
pub const LONGEST_TRIAL_S: f32 = 60.0;
/// Of speeds, or of levels of noise.
const MOST_LISTED: usize = 10;

impl Document for Experiment {
    const OPEN_DEPTH: usize = 1;
    const IS_TYPED: bool = true;
    const MOST_BYTES: usize = 1 << 20;

    fn check(&self, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.range("budget", self.budget, 0.01..=10_000.0, "levels a step");
        match self.decoding {
            Decoding::ZeroIs(ratio) => checks.range("decoding", ratio, 0.001..=1.0, ""),
            Decoding::PowersOf(base) => checks.range("decoding", base, 1.0..=4.0, ""),
            Decoding::PlusOne | Decoding::ZeroIsOff => {}
        }
        let shares = [
            ("sensor_noise", self.sensor_noise),
            ("motor_noise", self.motor_noise),
            ("replaced", self.replaced),
            ("crossover", self.crossover),
            ("mutation", self.mutation),
        ];
        shares.into_iter().for_each(|(field, share)| checks.range(field, share, 0.0..=1.0, ""));
        checks.range("speed_unit", self.speed_unit.unwrap_or(1.0), 0.1..=100.0, "mm/s");
        checks.range("acceleration", self.acceleration.unwrap_or(1.0), 0.1..=10_000.0, "");
        checks.range("step", self.step, 0.005..=1.0, "s");
        checks.range("steps", self.steps, 1..=12_000, "");
        checks.range("arena_side", self.arena_side.unwrap_or(1.0), LENGTH_MM, "mm");
        checks.range("population", self.population, 2..=2_000, "");
        checks.range("generations", self.generations, 1..=30_000, "");
        checks.range("trials", self.trials, 1..=100, "");
        checks.range("goal_radius", self.goal_radius, LENGTH_MM, "mm");
        checks.range("predator_speed", self.predator_speed, SPEED, "");
        checks.range("lamp", self.lamp, BRIGHTNESS, "");
        rising_list(checks, "speeds", &self.speeds, SPEED);
        rising_list(checks, "prey_speeds", &self.prey_speeds, SPEED);
        rising_list(checks, "noise_levels", &self.noise_levels, 0.0..=1.0);
        if !self.noise_levels.is_empty() && self.sensor_noise != 0.0 {
            checks
                .fail_at("sensor_noise", "`noise_levels` takes the place of `sensor_noise`, so give only one of them");
        }
        if !checks.passed() {
            return;
        }
        if self.speeds.is_empty() && self.prey_speeds.is_empty() {
            checks.fail_at("speeds", "`speeds` and `prey_speeds` are both empty, so there is nothing to run");
        }
        if self.children() == 0 {
            let message = format!("`replaced` is less than one robot of a `population` of {}", self.population);
            checks.fail_at("replaced", message + ", so nothing would evolve");
        }
        if self.trial_s() > LONGEST_TRIAL_S {
            let message =
                format!("`steps` times `step` must be at most {LONGEST_TRIAL_S} s, but is {}", self.trial_s());
            checks.fail_at("steps", message);
        }
    }
}

fn rising_list(checks: &mut Checks, field: &str, numbers: &[f32], range: RangeInclusive<f32>) {
    checks.count(field, numbers.len(), 0..=MOST_LISTED);
    checks.each(field, numbers, |checks, number| checks.number(field, *number, range.clone(), ""));
    if numbers.windows(2).any(|pair| pair[0] >= pair[1]) {
        checks.fail_at(field, format!("`{field}` must rise"));
    }
}
