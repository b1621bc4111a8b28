//! The child's game: picking, helped breeding, teaching, the family and its save.

mod backstage;
mod challenge;
mod check;
mod family;
mod game;
mod generation;
mod helped;
mod likeness;
mod look;
mod next_screen;
mod picks;
mod practice;
mod progress;
mod scribe;
pub mod scripted;
mod settings;
mod taste;
pub mod teach;

pub use backstage::{Backstage, Ground};
pub use game::{Game, POPULATION, Refusal, RobotId, Rule, Setup};
pub use generation::{Generation, Member, Origin};
pub use next_screen::ROUND_S;
pub use picks::Picks;
pub use practice::Practice;
pub use progress::{Hint, Progress};
pub use scribe::Scribe;
pub use settings::{BrickSettings, Settings};
