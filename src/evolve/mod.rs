//! Variation, and selection by a fixed fitness.

mod evolution;
mod mutation;
mod population;

pub use evolution::{Evolution, Individual, Trial, best_first, mean_scores, trials};
pub use mutation::{LARGEST_CHANGE, SIZES, mutated, nudged, revised, varied};
pub use population::{Population, STARTERS};
