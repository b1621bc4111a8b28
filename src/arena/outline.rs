//! The one geometry that drawing, sensing and colliding share.

use bevy::math::{Rect, Vec2, cubic_splines::CubicSegment};
use bevy_rapier2d::{parry::utils::point_in_poly2d, prelude::Collider};

use super::{Mark, Obstacle, Point, Shape, pairs};

/// A smooth line is cut into straight pieces about this long.
const SMOOTH_PIECE_MM: f32 = 25.0;
const MOST_PIECES_A_CURVE: f32 = 24.0;

/// Everything within `radius` of a path. A circle's path is one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub points: Vec<Vec2>,
    pub radius: f32,
    pub closed: bool,
    /// Whether the inside of the closed path belongs to it too.
    pub filled: bool,
}

/// One straight stretch of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

impl Shape<'_> {
    pub fn outline(self) -> Outline {
        match self {
            Self::Circle { at, radius } => Outline::circle(*at, radius),
            Self::Box { at, size, angle } => Outline::rectangle(*at, size, angle),
            Self::Path { points, width, closed, smooth, .. } => {
                let points = vectors(points);
                Outline::path(if smooth { curve_through(points, closed) } else { points }, width, closed)
            }
            Self::Polygon { points } => Outline::polygon(vectors(points)),
        }
    }
}

impl Obstacle {
    pub fn outline(&self) -> Outline {
        self.shape().outline()
    }
}

impl Mark {
    pub fn outline(&self) -> Outline {
        self.shape().outline()
    }
}

impl Outline {
    pub fn circle(at: Point, radius: f32) -> Self {
        Self::path(vec![at.into()], 2.0 * radius, false)
    }

    pub fn rectangle(at: Point, size: Point, angle_deg: f32) -> Self {
        let turn = direction(angle_deg);
        let corner = |side: Point| Vec2::from(at) + turn.rotate(Vec2::from(side) * Vec2::from(size));
        Self::polygon([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).to_vec())
    }

    pub(super) fn path(points: Vec<Vec2>, width: f32, closed: bool) -> Self {
        Self { points, radius: width / 2.0, closed, filled: false }
    }

    fn polygon(points: Vec<Vec2>) -> Self {
        Self { points, radius: 0.0, closed: true, filled: true }
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let count = self.points.len();
        let pieces = if self.closed || count <= 1 { count } else { count - 1 };
        (0..pieces).map(move |index| Piece {
            from: self.points[index],
            to: self.points[(index + 1) % count],
            radius: self.radius,
        })
    }

    pub fn fills(&self, point: Vec2) -> bool {
        self.filled && point_in_poly2d(point, &self.points)
    }

    /// Negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let to_edge = self.pieces().map(|piece| piece.distance(point)).fold(f32::INFINITY, f32::min);
        if self.fills(point) { -to_edge } else { to_edge }
    }

    pub fn touches(&self, area: Rect) -> bool {
        self.pieces().any(|piece| piece.touches(area)) || self.fills(area.center())
    }

    /// The lowest and highest corner of the box round it.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let (low, high) = self.points.iter().fold(nothing, |(low, high), point| (low.min(*point), high.max(*point)));
        (low - self.radius, high + self.radius)
    }
}

impl Piece {
    /// The point of the centre line that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let along = self.to - self.from;
        let share = (point - self.from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        self.from + along * share.clamp(0.0, 1.0)
    }

    /// Negative inside.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        (point - self.nearest(point)).length_squared().sqrt() - self.radius
    }

    /// Whether the straight way from `a` to `b` crosses the centre line.
    #[inline]
    pub fn crosses(&self, a: Vec2, b: Vec2) -> bool {
        let apart = |from: Vec2, to: Vec2, p: Vec2, q: Vec2| {
            (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0
        };
        apart(self.from, self.to, a, b) && apart(a, b, self.from, self.to)
    }

    pub fn touches(&self, area: Rect) -> bool {
        let rim = || Outline::rectangle(area.center().into(), area.size().into(), 0.0);
        let is_near = !Rect::from_corners(self.from, self.to).inflate(self.radius + 0.01).intersect(area).is_empty();
        is_near && (area.contains(self.from) || rim().pieces().any(|side| pairs::gap(side, *self).is_none()))
    }

    /// The piece as rapier sees it, with `from` as its origin.
    pub fn collider(&self) -> Collider {
        let along = self.to - self.from;
        if along == Vec2::ZERO {
            Collider::ball(self.radius)
        } else if self.radius == 0.0 {
            Collider::segment(Vec2::ZERO, along)
        } else {
            Collider::capsule(Vec2::ZERO, along, self.radius)
        }
    }
}

/// The unit vector at an angle. `libm` gives the same bits on every platform.
pub fn direction(angle_deg: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(angle_deg).to_radians());
    Vec2::new(cos as f32, sin as f32)
}

/// A vector's angle, from -180 to 180.
pub fn heading_deg(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x).to_degrees()
}

fn vectors(points: &[Point]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

/// A curve that passes through every point, heading at each from the one before to the one after.
fn curve_through(mut points: Vec<Vec2>, closed: bool) -> Vec<Vec2> {
    points.dedup();
    if closed && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let count = points.len();
    if count < 3 {
        return points;
    }
    let point = |index: usize, offset: isize| match closed {
        true => points[(index + count).wrapping_add_signed(offset) % count],
        false => points[index.saturating_add_signed(offset).min(count - 1)],
    };
    let heading = |index| (point(index, 1) - point(index, -1)).normalize_or_zero();
    let mut curve = Vec::new();
    for index in 0..if closed { count } else { count - 1 } {
        let (from, to) = (point(index, 0), point(index, 1));
        // Handles a third of this stretch long: a short stretch beside a long one makes no loop.
        let length = from.distance(to);
        let handles = [from, from + heading(index) * length / 3.0, to - heading(index + 1) * length / 3.0, to];
        let stretch = CubicSegment::new_bezier(handles);
        let pieces = (length / SMOOTH_PIECE_MM).ceil().clamp(1.0, MOST_PIECES_A_CURVE);
        curve.extend((0..pieces as usize).map(|piece| stretch.position(piece as f32 / pieces)));
    }
    curve.extend((!closed).then_some(points[count - 1]));
    curve
}
