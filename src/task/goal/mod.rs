//! A task as data: zones, weighted terms that make a fitness, and rules for passing.

mod check;
mod referee;

use std::path::Path;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, Point},
    files::{Document, FileError, Shipped, Source, Version, shipped},
    robot::{Body, SensorKind},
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

    fn objection(&self, arena: &Arena, body: &Body) -> Option<String> {
        let is_outside = |at: Point, half: Vec2| {
            (Vec2::from(at) + half).min_element() < 0.0 || (Vec2::from(at) - half - arena.size()).max_element() > 0.0
        };
        let lacks = |kind| !body.has(kind);
        let trouble = match *self {
            Self::Floor { .. } if !arena.has_marks() => "needs a line or a mark on the floor, and the arena has none",
            Self::Floor { .. } if lacks(SensorKind::Floor) => "needs a floor sensor, and the body has none",
            Self::Lamps { .. } if arena.lights.is_empty() => "needs a lamp, and the arena has none",
            Self::Lamps { .. } if lacks(SensorKind::Light) => "needs a light sensor, and the body has none",
            Self::Walls { within, .. } if within < body.radius => {
                "is too narrow for the robot's centre ever to be in it"
            }
            Self::Circle { at, radius, .. } if is_outside(at, Vec2::splat(radius)) => "is outside the arena",
            Self::Box { at, size, .. } if is_outside(at, Vec2::from(size) / 2.0) => "is outside the arena",
            _ => return None,
        };
        Some(format!("the zone `{}` {trouble}", self.name()))
    }
}

impl Measure {
    fn is_share(&self) -> bool {
        matches!(self, Self::Coverage | Self::Blocked | Self::Inside(_))
    }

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

    /// A goal and the arena to try it in: the one given, or else the one that it names, if any.
    /// The goal is checked to suit that arena and the body.
    pub fn parse_for(
        source: &Source,
        body: &Body,
        mut arena: Option<Arena>,
    ) -> Result<(Self, Option<Arena>), FileError> {
        let goal = Self::parse_with(source, |goal, checks| {
            goal.check(checks);
            match goal.arena.as_ref().filter(|_| arena.is_none()).map(|name| open_arena(name, source, body)) {
                Some(Ok(own)) => arena = Some(own),
                Some(Err(error)) => checks.fail_at("arena", error.in_brief()),
                None => {}
            }
            checks.each("zones", &goal.zones, |checks, zone| {
                if let Some(objection) = arena.as_ref().and_then(|arena| zone.objection(arena, body)) {
                    checks.fail(objection);
                }
            });
        })?;
        Ok((goal, arena))
    }

    /// Why a robot could not work towards it in an arena, if it could not.
    pub fn objection(&self, arena: &Arena, body: &Body) -> Option<String> {
        self.zones.iter().find_map(|zone| zone.objection(arena, body))
    }
}

fn open_arena(name: &str, goal: &Source, body: &Body) -> Result<Arena, FileError> {
    match name.contains(['/', '\\', '.']) {
        true => Arena::open(&Path::new(&goal.name).with_file_name(name), body.radius),
        false => Arena::shipped(name, body.radius),
    }
}
