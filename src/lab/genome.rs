//! The 256 bits that stand for a robot, and how children get theirs.

use std::{array, fmt, ops::Range, str::FromStr};

use super::{Coding, Crossing};
use crate::random::Random;

pub const SENSORS: usize = 16;
pub const PROXIMITY_SENSORS: Range<usize> = 0..8;
pub const LIGHT_SENSORS: Range<usize> = 8..SENSORS;
const BITS_A_SENSOR: usize = 16;

/// For each sensor, four bits each of sensitivity, interval, left weight and right weight, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Genome(pub [u16; SENSORS]);

impl Genome {
    pub fn random(random: &mut Random) -> Self {
        Self(array::from_fn(|_| random.bits() as u16))
    }

    /// Each from 0 to 15.
    pub fn genes(&self, sensor: usize, coding: Coding) -> [u8; 4] {
        [12, 8, 4, 0].map(|shift| (self.0[sensor] >> shift & 15) as u8).map(|bits| match coding {
            Coding::Binary => bits,
            Coding::Gray => bits ^ bits >> 1 ^ bits >> 2 ^ bits >> 3,
        })
    }

    pub fn crossed(&self, other: &Self, crossing: Crossing, random: &mut Random) -> Self {
        let cut = 1 + random.below(SENSORS * BITS_A_SENSOR - 1);
        Self(array::from_fn(|sensor| {
            let from_other = match crossing {
                Crossing::OnePoint => u16::MAX.unbounded_shr(cut.saturating_sub(sensor * BITS_A_SENSOR) as u32),
                Crossing::Uniform => random.bits() as u16,
            };
            self.0[sensor] & !from_other | other.0[sensor] & from_other
        }))
    }

    pub fn mutated(self, chance_a_bit: f32, random: &mut Random) -> Self {
        Self(self.0.map(|bits| {
            (0..BITS_A_SENSOR).fold(bits, |bits, bit| bits ^ u16::from(random.chance(chance_a_bit)) << bit)
        }))
    }
}

/// A hexadecimal digit for each gene, with a dash between sensors, so that no spreadsheet takes it for a number.
impl fmt::Display for Genome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:04x}", self.0[0])?;
        self.0[1..].iter().try_for_each(|bits| write!(out, "-{bits:04x}"))
    }
}

impl FromStr for Genome {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sensors: Option<Vec<u16>> = text.split('-').map(|genes| u16::from_str_radix(genes, 16).ok()).collect();
        let sensors = sensors.and_then(|sensors| sensors.try_into().ok());
        sensors.map(Self).ok_or("a genome is 16 groups of 4 hexadecimal digits")
    }
}
