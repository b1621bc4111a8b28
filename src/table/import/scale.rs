//! From a sensor's own numbers to readings of 0 to 1.

use std::fmt;

use super::Problem;

/// Readings run the wrong way if those that should be the weaker are this many times the stronger.
const CLEARLY: f64 = 1.05;

pub struct Scale {
    zero: f64,
    full: f64,
    /// Whether both ends were given, so that nothing about them is in doubt.
    is_settled: bool,
}

impl Scale {
    pub fn new(zero: Option<f64>, full: Option<f64>) -> Result<Self, Problem> {
        let scale = Self { zero: zero.unwrap_or(0.0), full: full.unwrap_or(1.0), is_settled: zero.is_some() };
        if zero.is_some() && full.is_none() {
            Err(Problem::whole("a zero is given, but not the reading that counts as 1; add `--full-scale N`"))
        } else if scale.zero == scale.full {
            Err(Problem::whole(format!("the zero and the full scale are both {}, and must differ", scale.zero)))
        } else {
            Ok(scale)
        }
    }

    /// As a brick's program scales it.
    pub fn share(&self, reading: f64) -> f64 {
        self.unheld(reading).clamp(0.0, 1.0)
    }

    fn unheld(&self, reading: f64) -> f64 {
        (reading - self.zero) / (self.full - self.zero)
    }

    /// Each reading comes with its line.
    pub fn check(
        &self,
        column: &str,
        readings: impl Iterator<Item = (usize, f64)>,
        notes: &mut Vec<String>,
    ) -> Result<(), Problem> {
        let beyond: Vec<_> = readings.filter(|(_, reading)| self.share(*reading) != self.unheld(*reading)).collect();
        let Some((line, reading)) = beyond.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) else { return Ok(()) };
        let Self { zero, full, .. } = self;
        if self.is_settled {
            notes.push(format!("Readings beyond {zero} or {full} count as 0 or 1. The file has {}.", beyond.len()));
            return Ok(());
        }
        let option = if *reading < 0.0 { "`--zero N --full-scale N`" } else { "`--full-scale N`, such as 100 or 1023" };
        Err(Problem::at(*line, format!("the {column} {reading} is outside 0 to {full}; give its scale with {option}")))
    }

    /// `strong` and `weak` are totals from where a sensor should read the most and the least.
    pub fn check_way(&self, strong: f64, weak: f64, where_weak: &str) -> Result<(), Problem> {
        if self.is_settled || weak <= CLEARLY * strong {
            return Ok(());
        }
        let full = self.full;
        Err(Problem::whole(format!(
            "the readings are higher {where_weak}, but in a table 1 is near, bright or black. `--zero {full} \
            --full-scale 0` turns them round, and `--zero 0 --full-scale {full}` keeps them as they are"
        )))
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "A reading of {} counts as 0, and one of {} as 1.", self.zero, self.full)
    }
}
