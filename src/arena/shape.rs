//! What obstacles, marks and a goal's zones have in common: a shape as a file states it.

use super::{Mark, Obstacle, Point};

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Circle {
        at: &'a Point,
        radius: f32,
    },
    Box {
        at: &'a Point,
        size: Point,
        angle: f32,
    },
    /// `field` is what the file calls its width.
    Path {
        points: &'a [Point],
        width: f32,
        field: &'static str,
        closed: bool,
        smooth: bool,
    },
    Polygon {
        points: &'a [Point],
    },
}

impl<'a> Shape<'a> {
    /// Its points, or its centre.
    pub fn places(self) -> &'a [Point] {
        match self {
            Self::Circle { at, .. } | Self::Box { at, .. } => std::slice::from_ref(at),
            Self::Path { points, .. } | Self::Polygon { points } => points,
        }
    }
}

impl Obstacle {
    pub fn places(&self) -> &[Point] {
        self.shape().places()
    }

    pub fn shape(&self) -> Shape<'_> {
        match *self {
            Self::Circle { ref at, radius, .. } => Shape::Circle { at, radius },
            Self::Box { ref at, size, angle, .. } => Shape::Box { at, size, angle },
            Self::Wall { ref points, thickness, .. } => {
                Shape::Path { points, width: thickness, field: "thickness", closed: false, smooth: false }
            }
            Self::Polygon { ref points, .. } => Shape::Polygon { points },
        }
    }
}

impl Mark {
    pub fn places(&self) -> &[Point] {
        self.shape().places()
    }

    pub fn shape(&self) -> Shape<'_> {
        match *self {
            Self::Line { ref points, width, closed, smooth, .. } => {
                Shape::Path { points, width, field: "width", closed, smooth }
            }
            Self::Circle { ref at, radius, .. } => Shape::Circle { at, radius },
            Self::Box { ref at, size, angle, .. } => Shape::Box { at, size, angle },
            Self::Polygon { ref points, .. } => Shape::Polygon { points },
        }
    }
}
