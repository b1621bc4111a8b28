//! Look-up tables for sensors and motors: their format, interpolation, import and generation.

mod check;
pub mod import;
mod interpolate;
mod models;
mod plot;
mod text;

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use crate::files::{Document, FileError, Shipped, Version, is_default, shipped};
pub use interpolate::{Axis, beam_reading, between, on_grid};
pub use models::generate;
pub use plot::{Plot, spread_out};

pub const SHIPPED: Shipped = shipped!("table" in "tables":
    "lego-bumper", "lego-floor", "lego-light", "jeep-motors",
    "lego-bar", "lego-half-bar", "lego-distance", "spike-motors", "ev3-motors", "rcx-motors",
    "khepera-wall", "khepera-large", "khepera-small", "khepera-light", "khepera-motors",
    "khepera-wall-81", "khepera-large-81", "khepera-small-81",
    "khepera-wall-92", "khepera-large-92", "khepera-small-92",
    "khepera-wall-117", "khepera-large-117", "khepera-small-117",
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    #[serde(default)]
    pub version: Version<1>,
    /// Where the numbers come from.
    #[serde(default)]
    pub source: String,
    /// The most by which one value strays, evenly either way: as a share of full scale for a
    /// sensor, and of its own speed for a wheel.
    #[serde(default)]
    pub noise: f32,
    /// For measured motors: the degrees a second that a program asked for at a command of 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub full_speed: Option<f32>,
    pub values: Values,
}

/// A row's own distance or command, and a value for each column.
pub type Row = (f32, Vec<f32>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Values {
    /// One sensor's reading, by the distance from it and the angle from where it faces.
    Sensor { angles: Vec<f32>, rows: Vec<Row> },
    /// The readings of several sensors, by the gap from the robot's rim and the angle from ahead.
    Ring { angles: Vec<f32>, sensors: Vec<Vec<Row>> },
    /// The reading for each shade, from 0 (white) to 1 (black).
    Floor { rows: Vec<(f32, f32)> },
    /// Motion in mm/s and degrees/s for each pair of commands: a row for the left, a column for
    /// the right. `wheel` and `track` are those of the robot that it describes.
    /// Without them it is not scaled: it describes whichever body names it.
    Motors {
        #[serde(default)]
        wheel: Option<f32>,
        #[serde(default)]
        track: Option<f32>,
        right: Vec<f32>,
        forward: Vec<Row>,
        turn: Vec<Row>,
    },
}

impl Table {
    /// Each is parsed when it is first wanted.
    pub fn shipped(name: &str) -> Option<Arc<Self>> {
        static PARSED: [OnceLock<Option<Arc<Table>>>; SHIPPED.files.len()] = [const { OnceLock::new() }; _];
        let parse = || Some(Arc::new(Self::parse(&SHIPPED.named(name).ok()?).ok()?));
        PARSED[SHIPPED.position(name)?].get_or_init(parse).clone()
    }

    /// A shipped table or a file.
    pub fn open(name_or_path: &Path) -> Result<Self, FileError> {
        Self::parse(&SHIPPED.or_file(name_or_path)?)
    }

    /// The angles and rows for one sensor, if the table is by distance and angle.
    pub fn beam(&self, channel: usize) -> Option<(&[f32], &[Row])> {
        match &self.values {
            Values::Sensor { angles, rows } if channel == 0 => Some((angles, rows)),
            Values::Ring { angles, sensors } => Some((angles, sensors.get(channel)?)),
            _ => None,
        }
    }

    /// The widest angle, to either side, at which a sensor reads anything.
    pub fn widest_deg(&self, channel: usize) -> Option<f32> {
        let (angles, rows) = self.beam(channel)?;
        let is_read = |column: &usize| rows.iter().any(|row| row.1[*column] > 0.0);
        Some((0..angles.len()).filter(is_read).map(|column| angles[column].abs()).fold(0.0, f32::max))
    }
}
