//! What floor and light sensors report at the two ends of their range.

use super::Misfit;
use crate::{brick::Tuning, robot::Kit};

/// In the percent that the brick reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels {
    pub black: u8,
    pub white: u8,
    pub dark: u8,
    pub bright: u8,
}

impl Levels {
    /// The tuning's, and the set's usual ones where it has none. The usual ones are estimates.
    pub fn of(kit: Kit, tuning: &Tuning) -> Self {
        let [black, white, dark, bright] = match kit {
            Kit::Spike | Kit::Inventor => [20, 90, 5, 60],
            Kit::Ev3 => [10, 70, 5, 40],
            Kit::Nxt => [30, 60, 20, 70],
            Kit::Rcx => [35, 50, 35, 75],
        };
        Self {
            black: tuning.black.unwrap_or(black),
            white: tuning.white.unwrap_or(white),
            dark: tuning.dark.unwrap_or(dark),
            bright: tuning.bright.unwrap_or(bright),
        }
    }

    pub(super) fn check(self) -> Result<(), Misfit> {
        let pairs = [("black", self.black, "white", self.white), ("dark", self.dark, "bright", self.bright)];
        for (low, low_level, high, high_level) in pairs {
            if high_level <= low_level || high_level > 100 {
                return Err(Misfit::Levels { low, low_level, high, high_level });
            }
        }
        Ok(())
    }
}
