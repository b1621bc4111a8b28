//! The things that an arena lists.

use serde::{Deserialize, Serialize};

use super::{Colour, Point};
use crate::files::is_default;

const USUAL_THICKNESS_MM: u8 = 20;
pub const USUAL_WIDTH_MM: u8 = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Obstacle {
    Circle {
        at: Point,
        radius: f32,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
    },
    Box {
        at: Point,
        size: Point,
        #[serde(default, skip_serializing_if = "is_default")]
        angle: f32,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
    },
    Wall {
        points: Vec<Point>,
        #[serde(default = "usual::<USUAL_THICKNESS_MM>", skip_serializing_if = "is::<USUAL_THICKNESS_MM>")]
        thickness: f32,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
    },
    Polygon {
        points: Vec<Point>,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
    },
}

/// Black on the white floor, unless it has a colour or a shade. It covers the marks before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Mark {
    Line {
        points: Vec<Point>,
        #[serde(default = "usual::<USUAL_WIDTH_MM>", skip_serializing_if = "is::<USUAL_WIDTH_MM>")]
        width: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        closed: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        smooth: bool,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
        #[serde(default, skip_serializing_if = "is_default")]
        shade: Option<f32>,
    },
    Circle {
        at: Point,
        radius: f32,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
        #[serde(default, skip_serializing_if = "is_default")]
        shade: Option<f32>,
    },
    Box {
        at: Point,
        size: Point,
        #[serde(default, skip_serializing_if = "is_default")]
        angle: f32,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
        #[serde(default, skip_serializing_if = "is_default")]
        shade: Option<f32>,
    },
    Polygon {
        points: Vec<Point>,
        #[serde(default, alias = "color", skip_serializing_if = "is_default")]
        colour: Option<Colour>,
        #[serde(default, skip_serializing_if = "is_default")]
        shade: Option<f32>,
    },
}

/// It hangs above the robots: they drive under it, and obstacles shade them from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub at: Point,
    /// What a light sensor reads of it, as a multiple of its table.
    #[serde(default = "usual::<1>", skip_serializing_if = "is::<1>")]
    pub brightness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
}

impl Obstacle {
    /// With none, the picture chooses one.
    pub fn colour(&self) -> Option<Colour> {
        let (Self::Circle { colour, .. }
        | Self::Box { colour, .. }
        | Self::Wall { colour, .. }
        | Self::Polygon { colour, .. }) = self;
        *colour
    }
}

impl Mark {
    /// What a floor sensor sees, from 0 (white) to 1 (black): the shade that is given, or else its colour's.
    pub fn shade(&self) -> f32 {
        let (colour, shade) = self.paint();
        shade.or(colour.map(Colour::shade)).unwrap_or(1.0)
    }

    /// What people see: the colour that is given, or else the grey of its shade.
    pub fn colour(&self) -> Colour {
        self.paint().0.unwrap_or(Colour::of_shade(self.shade()))
    }

    fn paint(&self) -> (Option<Colour>, Option<f32>) {
        let (Self::Line { colour, shade, .. }
        | Self::Circle { colour, shade, .. }
        | Self::Box { colour, shade, .. }
        | Self::Polygon { colour, shade, .. }) = self;
        (*colour, *shade)
    }
}

impl Lamp {
    /// Of the usual brightness.
    pub fn at(at: Point) -> Self {
        Self { at, brightness: 1.0 }
    }
}

fn usual<const NUMBER: u8>() -> f32 {
    NUMBER.into()
}

fn is<const NUMBER: u8>(value: &f32) -> bool {
    *value == usual::<NUMBER>()
}
