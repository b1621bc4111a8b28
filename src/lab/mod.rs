//! The sensor lab: sensors and controllers evolve together, after Sugiura, Shiose, Kawakami and Katai.

mod check;
mod decode;
mod experiment;
mod genome;
mod live;
mod plan;
mod population;
mod run;
mod selection;
mod setup;
pub mod study;
mod trials;

pub use decode::allowances;
pub use experiment::{Coding, Crossing, Decoding, Experiment, Light, Motors, Pairing, SHIPPED, Sum};
pub use genome::{Genome, LIGHT_SENSORS, PLACES, PROXIMITY_SENSORS, SENSORS, bearing_deg};
pub use live::{LiveRobot, LiveTrial};
pub use plan::{Control, Plan, Species, Task};
pub use run::{Champion, Run, Standing};
pub use setup::Lab;

/// Raised whenever a change here makes a run come out differently, so that old and new runs are never mixed.
pub const VERSION: u32 = 1;
