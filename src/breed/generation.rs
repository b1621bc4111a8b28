//! One screen of robots, with all that is needed to replay it.

use serde::{Deserialize, Serialize};

use super::Picks;
use crate::{arena::Start, files::is_default, robot::Brain};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generation {
    /// 1 for robots that were not bred from a screen before.
    pub number: u32,
    /// The generation that was on the screen before, by its place in the game's list.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Option<usize>,
    /// The picks on that screen which bred this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bred_from: Picks,
    /// By its place in the game's list.
    pub arena: usize,
    /// All its robots share the start and the noise, so they differ by their brains alone.
    pub start: Start,
    pub noise_seed: u64,
    pub seconds: f32,
    pub robots: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Its place on the screen before, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<usize>,
    pub brain: Brain,
}

impl Generation {
    /// Whether the two draw the same trails, whatever their robots are called.
    pub fn runs_like(&self, other: &Self) -> bool {
        let trial = |generation: &Self| (generation.arena, generation.start, generation.noise_seed, generation.seconds);
        trial(self) == trial(other)
            && self.robots.iter().map(|robot| &robot.brain).eq(other.robots.iter().map(|robot| &robot.brain))
    }
}

impl Member {
    pub fn new(brain: Brain, parent: Option<usize>) -> Self {
        Self { name: String::new(), parent, brain }
    }
}
