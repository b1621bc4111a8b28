//! What plugs in where, as a picture without words.

use bevy::math::Vec2;
use itertools::Itertools;
use svg::{Node, node::element::Group};

use super::{
    Picture,
    robot::drawing,
    robot_colour,
    shapes::{INK, disc, label, stroke, upright},
};
use crate::robot::{Body, Plug};

/// The picture reaches so many radii from the robot's centre, and the ports' tags stand at `TAG_RADII`.
pub(super) const REACH_RADII: f32 = 1.5;
const TAG_RADII: f32 = 1.28;
const TAG_GAP_DEG: f32 = 24.0;
const TAG: &str = "#FFCB3D";

/// The robot facing up, with each motor's and sensor's port beside it. It is square.
pub fn plugs(body: &Body) -> Picture {
    let half = Vec2::splat(REACH_RADII * body.radius);
    Picture::new(tagged(body, Group::new()), -half, 2.0 * half, 600.0)
}

/// The robot alone, facing up, in a square that reaches so far from its centre.
pub fn plan(body: &Body, reach_mm: f32) -> Picture {
    Picture::new(facing_up(body), Vec2::splat(-reach_mm), Vec2::splat(2.0 * reach_mm), 600.0)
}

fn facing_up(body: &Body) -> Group {
    upright(drawing(body, robot_colour(1)).set("transform", "rotate(90)"))
}

/// In millimetres round the robot's centre, with y downwards. `over` lies between the robot and its tags.
pub(super) fn tagged(body: &Body, over: Group) -> Group {
    let mut tagged = Group::new().add(facing_up(body)).add(over);
    let on_page = |own: Vec2| Vec2::new(-own.y, -own.x);
    // Tags stand round the rim in the order of their parts. Those on the middle line step aside for the foremost.
    let plugs = body.plugs();
    let bearing = |plug: &Plug| {
        let ahead_of_it = plugs.iter().filter(|other| other.at.y == 0.0 && other.at.x > plug.at.x).count();
        match ahead_of_it {
            rank @ 1.. if plug.at.y == 0.0 && plug.at.x >= 0.0 => {
                if rank % 2 == 0 {
                    55.0
                } else {
                    -50.0
                }
            }
            _ => plug.at.to_angle().to_degrees(),
        }
    };
    let plugs: Vec<&Plug> = plugs.iter().sorted_by(|a, b| bearing(a).total_cmp(&bearing(b))).collect();
    let mut angles: Vec<f32> = plugs.iter().copied().map(bearing).collect();
    for _ in 0..40 {
        for (last, next) in (0..angles.len()).circular_tuple_windows() {
            let gap = angles[next] - angles[last] + if next == 0 { 360.0 } else { 0.0 };
            let push = (TAG_GAP_DEG - gap).max(0.0) / 2.0;
            (angles[last], angles[next]) = (angles[last] - push, angles[next] + push);
        }
    }
    let size = 0.17 * body.radius;
    for (plug, angle) in plugs.iter().zip(angles) {
        let (part, tag) = (on_page(plug.at), on_page(Vec2::from_angle(angle.to_radians()) * TAG_RADII * body.radius));
        tagged.append(stroke([part, tag], 0.3 * size, "white"));
        tagged.append(stroke([part, tag], 0.14 * size, INK));
        tagged.append(disc(part, 0.22 * size, TAG).set("stroke", INK).set("stroke-width", 0.08 * size));
        tagged.append(tag_of(plug.port, tag, size));
    }
    tagged
}

pub(super) fn tag_of(port: &str, at: Vec2, radius: f32) -> Group {
    let letter = label(port, at + Vec2::Y * 0.48 * radius, 1.35 * radius, INK).set("text-anchor", "middle");
    Group::new().add(disc(at, radius, TAG).set("stroke", INK).set("stroke-width", 0.12 * radius)).add(letter)
}
