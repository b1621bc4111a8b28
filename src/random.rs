//! Seeded random numbers whose stream never changes.
//!
//! `rand` promises a fixed stream for the PCG generators but not for its
//! distributions or seeding, so the few that are needed are spelt out here.

use rand_pcg::{Pcg64Mcg, rand_core::Rng};

#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        let high = scramble(seed);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(scramble(high))))
    }

    /// The stream numbered `key` among those that one seed stands for.
    pub fn keyed(seed: u64, key: u64) -> Self {
        Self::new(scramble(seed) ^ key)
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let unit = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        low + unit * (high - low)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }
}

/// A seed for a user who gave none, short enough to write on a blackboard.
pub fn fresh_seed() -> u64 {
    rand::random_range(1..1_000_000)
}

/// SplitMix64's finaliser: neighbouring seeds give unrelated streams.
fn scramble(seed: u64) -> u64 {
    let mut z = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}
