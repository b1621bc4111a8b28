//! The child's game: picking, breeding, the family and its save.

mod check;
mod game;
mod generation;
mod picks;
pub mod scripted;
mod settings;

pub use game::{Game, POPULATION, Refusal, Rule, Setup};
pub use generation::{Generation, Member};
pub use picks::Picks;
pub use settings::Settings;
