//! The mutation of Lund et al. (1998).

use crate::{random::Random, robot::Brain};

const CHANCE_A_WEIGHT: f32 = 0.1;
const LARGEST_CHANGE: f32 = 10.0;

/// A copy in which each weight, biases too, has one chance in ten of changing.
pub fn mutated(parent: &Brain, random: &mut Random) -> Brain {
    let mut child = parent.clone();
    for weight in child.rows.iter_mut().flatten() {
        if random.chance(CHANCE_A_WEIGHT) {
            *weight = Brain::tidy(*weight + random.between(-LARGEST_CHANGE, LARGEST_CHANGE));
        }
    }
    child
}
