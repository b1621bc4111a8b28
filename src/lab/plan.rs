//! What tells one run of an experiment from another.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Phototaxis,
    Pursuit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Species {
    /// The one population of phototaxis.
    Seeker,
    Predator,
    Prey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// The experiment itself.
    #[value(skip)]
    None,
    /// Selection goes by chance.
    Drift,
    /// Every sensor gets the same share of the budget, whatever its genes ask for.
    Inert,
    /// The prey never breed.
    Frozen,
    /// In an experiment with placement, every sensor stays where the body has it, whatever its genes ask for.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Plan {
    pub task: Task,
    /// The seeker's or the prey's. The predator's is the experiment's.
    pub speed: f32,
    pub control: Control,
    pub seed: u64,
}

impl Task {
    pub const ALL: [Self; 2] = [Self::Phototaxis, Self::Pursuit];

    /// The first is the one that gains by ending a trial early.
    pub fn species(self) -> &'static [Species] {
        match self {
            Self::Phototaxis => &[Species::Seeker],
            Self::Pursuit => &[Species::Predator, Species::Prey],
        }
    }
}

impl Plan {
    pub fn new(task: Task, speed: f32, seed: u64) -> Self {
        Self { task, speed, control: Control::None, seed }
    }

    /// Such as `pursuit-100-frozen-seed-3`.
    pub fn name(&self) -> String {
        let control = if self.control == Control::None { String::new() } else { format!("-{:?}", self.control) };
        format!("{:?}-{}{control}-seed-{}", self.task, self.speed, self.seed).to_lowercase()
    }

    /// No two plans share a stream, so runs are independent samples.
    pub(super) fn random(&self, purpose: u8) -> Random {
        let key = u64::from_le_bytes([0, 0, 0, 0, self.task as u8, self.control as u8, purpose, 0]);
        Random::keyed(self.seed, key | u64::from(self.speed.to_bits()))
    }
}
