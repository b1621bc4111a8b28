//! Variation, and selection by a fixed fitness; and trying a brain in other bodies.

mod body_mutation;
mod evolution;
mod growth;
mod islands;
mod model;
mod mutation;
mod nursery;
mod population;
mod readiness;
mod refit;
mod variation;

pub use evolution::{Evolution, Individual, Trial, best_first, mean_scores, trials, trials_from_each_start};
pub use growth::{Growth, MOST_GROWN};
pub use islands::{Found, Search};
pub use mutation::{LARGEST_CHANGE, SIZES, mutated, nudged, revised, varied};
pub use nursery::Nursery;
pub use population::Population;
pub use readiness::Readiness;
pub use refit::{NoRoom, Refit, Refitted};
pub use variation::Variation;
