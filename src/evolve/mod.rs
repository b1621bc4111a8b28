//! Variation: how a child's brain differs from its parent's.

mod mutation;

pub use mutation::mutated;
