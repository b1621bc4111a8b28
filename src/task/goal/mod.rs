//! A task as data: zones, weighted terms that make a fitness, and rules for passing.

mod check;
mod referee;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, Point},
    files::{Document, FileError, Shipped, Version, shipped},
};
pub use referee::Referee;

pub const SHIPPED: Shipped = shipped!("task" in "assets/goals": "explore", "avoid", "line", "wall", "light");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    #[serde(default)]
    pub version: Version<1>,
    #[serde(default)]
    pub name: String,
    /// Where it is tried unless another arena is named: a shipped name, or a path from this file.
    #[serde(default)]
    pub arena: Option<String>,
    #[serde(default = "usual_seconds")]
    pub seconds: f32,
    #[serde(default)]
    pub zones: Vec<Zone>,
    /// Fitness is the sum of these.
    pub score: Vec<Term>,
    /// A run passes if all of these hold.
    #[serde(default)]
    pub pass: Vec<Rule>,
}

/// A named part of the floor. A robot is in it when its centre is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Zone {
    Circle {
        name: String,
        at: Point,
        radius: f32,
    },
    Box {
        name: String,
        at: Point,
        size: Point,
    },
    /// Near whichever marks, lamps, or walls and obstacles the arena has.
    Floor {
        name: String,
        within: f32,
    },
    Lamps {
        name: String,
        within: f32,
    },
    Walls {
        name: String,
        within: f32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub weight: f32,
    pub of: Measure,
    /// More than this earns no more.
    #[serde(default)]
    pub cap: Option<f32>,
    /// Only the part of the trial after so many seconds counts.
    #[serde(default)]
    pub after: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub of: Measure,
    #[serde(default)]
    pub at_least: Option<f32>,
    #[serde(default)]
    pub at_most: Option<f32>,
    #[serde(default)]
    pub after: f32,
}

/// Something to count in a run. Text names a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    /// The share of the arena's cells visited.
    Coverage,
    /// Millimetres driven; and forward less backward.
    Distance,
    Forward,
    /// Whole turns to the left less those to the right.
    Turns,
    /// How often it ran into something; and the share of the time that it was held up.
    Bumps,
    Blocked,
    /// The share of the time in the zone.
    Inside(String),
    /// How many of the arena's cells it visited while in the zone.
    Cells(String),
    /// Net times round the arena's centre, counted in the zone.
    Laps(String),
    /// Mean millimetres outside the zone.
    Away(String),
    /// How many of the zones it reached in this order. After the last it starts again.
    Route(Vec<String>),
    /// Seconds until it had reached them all in order; the trial's length if it never did.
    Time(Vec<String>),
}

fn usual_seconds() -> f32 {
    30.0
}

impl Zone {
    fn name(&self) -> &str {
        let (Self::Circle { name, .. }
        | Self::Box { name, .. }
        | Self::Floor { name, .. }
        | Self::Lamps { name, .. }
        | Self::Walls { name, .. }) = self;
        name
    }
}

impl Measure {
    fn zones(&self) -> &[String] {
        match self {
            Self::Inside(zone) | Self::Cells(zone) | Self::Laps(zone) | Self::Away(zone) => std::slice::from_ref(zone),
            Self::Route(zones) | Self::Time(zones) => zones,
            _ => &[],
        }
    }
}

impl Goal {
    pub fn shipped(name: &str) -> Result<Self, FileError> {
        Self::parse(&SHIPPED.named(name)?)
    }

    /// The arena that it names, if it does. `file` is where the goal was read from.
    pub fn own_arena(&self, file: &Path, robot_radius_mm: f32) -> Option<Result<Arena, FileError>> {
        let name = self.arena.as_ref()?;
        let is_shipped = crate::arena::SHIPPED.position(name).is_some() || !name.contains(['/', '\\', '.']);
        Some(match is_shipped {
            true => Arena::shipped(name, robot_radius_mm),
            false => Arena::open(&file.with_file_name("").join(name), robot_radius_mm),
        })
    }

    /// Why it makes no sense in an arena, if it does not.
    pub fn objection(&self, arena: &Arena) -> Option<String> {
        self.zones.iter().find_map(|zone| {
            let is_outside = |at: Point, half: Point| {
                at.0 + half.0 < 0.0
                    || at.1 + half.1 < 0.0
                    || at.0 - half.0 > arena.size.0
                    || at.1 - half.1 > arena.size.1
            };
            let trouble = match *zone {
                Zone::Floor { .. } if arena.floor.is_empty() => {
                    "needs a line or a mark on the floor, and the arena has none"
                }
                Zone::Lamps { .. } if arena.lights.is_empty() => "needs a lamp, and the arena has none",
                Zone::Circle { at, radius, .. } if is_outside(at, (radius, radius)) => "is outside the arena",
                Zone::Box { at, size, .. } if is_outside(at, (size.0 / 2.0, size.1 / 2.0)) => "is outside the arena",
                _ => return None,
            };
            Some(format!("the task's zone `{}` {trouble}", zone.name()))
        })
    }
}
