//! The things that can be added to an arena by tapping or drawing.

use bevy::math::Vec2;

use super::{Arena, Colour, Lamp, Mark, Obstacle, Point, Start, Thing, USUAL_WIDTH_MM, edit::tidy, outline::Piece};

/// A freehand stroke keeps a point about this often, as a share of the arena's longer side.
const STROKE_STEP_SHARE: f32 = 0.045;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stencil {
    Post,
    Block,
    Wall,
    Shape,
    Line,
    Spot,
    Lamp,
    Start,
}

impl Stencil {
    pub const ALL: [Self; 8] =
        [Self::Post, Self::Block, Self::Wall, Self::Shape, Self::Line, Self::Spot, Self::Lamp, Self::Start];

    /// Whether it takes several points.
    pub fn is_path(self) -> bool {
        matches!(self, Self::Wall | Self::Shape | Self::Line)
    }

    /// Of a size that suits the arena. `None` if there are too few points.
    pub fn thing(self, points: &[Vec2], is_closed: bool, arena: &Arena) -> Option<Thing> {
        let mut points: Vec<Point> = points.iter().copied().map(tidy).collect();
        points.dedup();
        let (at, unit) = (*points.last()?, arena.grid_mm());
        // Its own colour from the first, so that it keeps it when others are deleted.
        let colour = Some(Colour::NAMED[[2, 5, 0, 4, 6, 1][arena.obstacles.len() % 6]].1);
        let is_closed = is_closed && points.len() > 2;
        Some(match self {
            Self::Post => Thing::Obstacle(Obstacle::Circle { at, radius: 2.0 * unit, colour }),
            Self::Block => Thing::Obstacle(Obstacle::Box { at, size: (6.0 * unit, 3.0 * unit), angle: 0.0, colour }),
            Self::Spot => Thing::Mark(Mark::Circle { at, radius: 3.0 * unit, colour: None, shade: None }),
            Self::Lamp => Thing::Lamp(Lamp::at(at)),
            Self::Start => Thing::Start(Start { at, heading: 0.0 }),
            Self::Wall if points.len() > 1 => {
                points.extend(is_closed.then_some(points[0]));
                Thing::Obstacle(Obstacle::Wall { points, thickness: unit, colour })
            }
            Self::Shape if points.len() > 2 => Thing::Obstacle(Obstacle::Polygon { points, colour }),
            Self::Line if points.len() > 1 => {
                let (width, smooth) = (f32::from(USUAL_WIDTH_MM).min(unit), points.len() > 2);
                Thing::Mark(Mark::Line { points, width, closed: is_closed, smooth, colour: None, shade: None })
            }
            Self::Wall | Self::Shape | Self::Line => return None,
        })
    }

    /// The few points that stand for a freehand stroke, and whether it came back to where it began.
    pub fn trace(self, stroke: &[Vec2], arena: &Arena) -> (Vec<Vec2>, bool) {
        let (Some(&first), Some(&last)) = (stroke.first(), stroke.last()) else { return (Vec::new(), false) };
        let step_mm = STROKE_STEP_SHARE * arena.size().max_element();
        let mut points = stroke.to_vec();
        points.dedup_by(|next, kept| next.distance(*kept) < step_mm);
        let is_closed = points.len() > 3 && first.distance(last) < step_mm;
        let end = if is_closed { first } else { last };
        while points.len() > 1 && points.last().is_some_and(|point| point.distance(end) < 0.7 * step_mm) {
            points.pop();
        }
        points.extend((!is_closed).then_some(last));
        if self != Self::Line {
            // A hand wobbles, and a wall is meant to be straight between its corners.
            points = corners(&points, step_mm / 2.0).into_iter().chain(points.last().copied()).collect();
        }
        (points, is_closed)
    }
}

/// Ramer, Douglas and Peucker's simplification, without the last point.
fn corners(points: &[Vec2], within_mm: f32) -> Vec<Vec2> {
    let chord = Piece { from: points[0], to: points[points.len() - 1], radius: 0.0 };
    let farthest = points.iter().map(|point| chord.distance(*point)).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    match farthest {
        Some((at, away_mm)) if away_mm > within_mm => {
            [corners(&points[..=at], within_mm), corners(&points[at..], within_mm)].concat()
        }
        _ => vec![points[0]],
    }
}

impl Arena {
    /// A round step, of which about fifty span the arena.
    pub fn grid_mm(&self) -> f32 {
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
        steps.into_iter().find(|step| 70.0 * step >= self.size().max_element()).unwrap_or(1000.0)
    }
}
