//! An arena's description and its checks.
//!
//! Millimetres, with (0, 0) at the bottom left; degrees, counter-clockwise from +x.

mod check;
mod colour;
mod draft;
mod edit;
mod file;
mod image;
mod mat;
mod outline;
mod pairs;
mod parts;
mod shape;
mod starts;
mod stencil;
mod warn;

use std::{ops::RangeInclusive, path::Path};

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::files::{Shipped, Version, is_default, shipped};
pub use check::{BRIGHTNESS, LENGTH_MM, SIDE_MM};
pub use colour::Colour;
pub use draft::Draft;
pub use edit::{Field, Item, Thing};
pub use file::Inspection;
pub use image::Image;
pub use mat::{Mat, sharing_mats};
pub use outline::{Outline, Piece, direction, heading_deg};
pub use parts::{Lamp, Mark, Obstacle, Start, USUAL_WIDTH_MM};
pub use shape::Shape;
pub use starts::Space;
pub use stencil::Stencil;

pub const SHIPPED: Shipped = shipped!("arena" in "scenes": "obstacles", "roads", "loop", "lamp", "rooms");
/// The game's, and the sensor lab's, which the game does not list.
pub const OPENED_BY_NAME: Shipped =
    shipped!("arena" in "scenes": "obstacles", "roads", "loop", "lamp", "rooms", "phototaxis", "pursuit");
/// How long a trial lasts in an arena that does not say.
pub const USUAL_TRIAL_S: f32 = 30.0;
/// The lengths of trial that a file may ask for.
pub const TRIAL_SECONDS: RangeInclusive<f32> = 1.0..=600.0;
/// A paler mark is not one to follow or to stay on.
const FAINTEST_MARK: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    #[serde(default)]
    pub version: Version<1>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// One line that tells the player what to breed for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub challenge: String,
    pub size: Point,
    /// How long a trial lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub obstacles: Vec<Obstacle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lights: Vec<Lamp>,
    /// With none, a robot may start anywhere that is free.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts: Vec<Start>,
    /// Last, since its picture is a very long line of the file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mat: Option<Mat>,
}

/// A plain pair, so that no type name shows in files or messages.
pub type Point = (f32, f32);

impl Arena {
    pub fn bare(size: Point) -> Self {
        Self {
            version: Version,
            name: String::new(),
            challenge: String::new(),
            size,
            seconds: None,
            obstacles: Vec::new(),
            floor: Vec::new(),
            lights: Vec::new(),
            starts: Vec::new(),
            mat: None,
        }
    }

    pub fn size(&self) -> Vec2 {
        self.size.into()
    }

    /// Whether a point is inside the edges.
    pub fn holds(&self, point: Vec2) -> bool {
        point.cmpgt(Vec2::ZERO).all() && point.cmplt(self.size()).all()
    }

    pub fn trial_s(&self) -> f32 {
        self.seconds.unwrap_or(USUAL_TRIAL_S)
    }

    /// The files beside its own that it was read from. A change to one of them makes another arena.
    pub fn outside_files(&self) -> impl Iterator<Item = &Path> {
        self.mat.iter().filter_map(|mat| mat.read_from.as_deref())
    }

    /// Whether there is anything for a floor sensor to see.
    pub fn has_marks(&self) -> bool {
        self.mat.is_some() || self.floor.iter().any(|mark| mark.shade() >= FAINTEST_MARK)
    }

    /// What a goal means by the floor's marks: the dark parts of the mat, and the marks that are not white.
    pub fn marks(&self) -> impl Iterator<Item = Outline> {
        let drawn = self.floor.iter().filter(|mark| mark.shade() >= FAINTEST_MARK).map(Mark::outline);
        self.mat.iter().flat_map(|mat| mat.dark_parts(self.size())).chain(drawn)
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
