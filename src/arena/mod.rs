//! An arena's description and its checks.
//!
//! Millimetres, with (0, 0) at the bottom left; degrees, counter-clockwise from +x.

mod check;
mod outline;
mod starts;

use std::path::Path;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::files::{Document, FileError, Shipped, Source, Version, is_default, shipped};
pub(crate) use check::{check_circle, check_rectangle};
pub use outline::{Outline, Piece, direction, heading_deg};
pub use starts::Space;

pub const SHIPPED: Shipped = shipped!("arena" in "scenes": "obstacles", "roads", "loop", "lamp", "rooms");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    #[serde(default)]
    pub version: Version<1>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub size: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub obstacles: Vec<Obstacle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lights: Vec<Lamp>,
    /// With none, a robot may start anywhere that is free.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts: Vec<Start>,
}

/// A plain pair, so that no type name shows in files or messages.
pub type Point = (f32, f32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Obstacle {
    Circle {
        at: Point,
        radius: f32,
    },
    Box {
        at: Point,
        size: Point,
        #[serde(default, skip_serializing_if = "is_default")]
        angle: f32,
    },
    Wall {
        points: Vec<Point>,
        #[serde(default = "usual_thickness")]
        thickness: f32,
    },
    Polygon {
        points: Vec<Point>,
    },
}

/// Black on the white floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Mark {
    Line {
        points: Vec<Point>,
        #[serde(default = "usual_width")]
        width: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        closed: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        smooth: bool,
    },
    Circle {
        at: Point,
        radius: f32,
    },
    Box {
        at: Point,
        size: Point,
        #[serde(default, skip_serializing_if = "is_default")]
        angle: f32,
    },
    Polygon {
        points: Vec<Point>,
    },
}

/// It hangs above the robots: they drive under it, and obstacles shade them from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: Point,
    #[serde(default)]
    pub heading: f32,
}

fn usual_thickness() -> f32 {
    20.0
}

fn usual_width() -> f32 {
    50.0
}

impl Arena {
    pub fn bare(size: Point) -> Self {
        Self {
            version: Version,
            name: String::new(),
            size,
            obstacles: Vec::new(),
            floor: Vec::new(),
            lights: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// A shipped arena or a file, checked to have room for a robot of that radius.
    pub fn open(name_or_path: &Path, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_for(&SHIPPED.or_file(name_or_path)?, robot_radius_mm)
    }

    pub fn shipped(name: &str, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_for(&SHIPPED.named(name)?, robot_radius_mm)
    }

    pub fn parse_for(source: &Source, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_with(source, |arena, checks| arena.check_for(robot_radius_mm, checks))
    }

    pub fn size(&self) -> Vec2 {
        self.size.into()
    }

    /// The four walls round the arena.
    pub fn edges(&self) -> Outline {
        let (width, height) = self.size;
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        Outline { points: corners.map(Vec2::from).to_vec(), radius: 0.0, closed: true, filled: false }
    }

    /// Everything that a robot can bump into: the edges, then each obstacle.
    pub fn solids(&self) -> impl Iterator<Item = Outline> {
        std::iter::once(self.edges()).chain(self.obstacles.iter().map(Obstacle::outline))
    }
}
