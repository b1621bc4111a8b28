//! A robot from above, drawn from its body file, facing right.

use bevy::math::Vec2;
use svg::{Node, node::element::Group};

use super::{
    Limb, Paint, Picture, Rgb, kit, plastic,
    shapes::{INK, block, disc, glow, hex, polygon, stroke, stud, upright},
};
use crate::{
    arena::direction,
    robot::{Body, Kit, Sensor, SensorKind},
};

/// A robot's picture is this many times as wide as the robot, so that its sensors can glow.
pub const GLOW_ROOM: f32 = 1.7;
/// Robots are drawn at a radius of 100 and then scaled.
pub const RIM: f32 = 100.0;
const TYRE: &str = "#20242F";
const METAL: &str = "#59617A";

pub fn robot(body: &Body, paint: impl Into<Paint>) -> Picture {
    let paint = paint.into();
    framed(drawing(body, paint.colour()).add(in_millimetres(from_above(paint.limbs()), body)), body)
}

fn from_above(mut limbs: Vec<Limb>) -> Group {
    let top =
        |limb: &Limb| limb.ends.iter().map(|(at, radius)| at.z + 2.0 * at.x.max(0.0) + radius).fold(0.0, f32::max);
    limbs.sort_by(|a, b| top(a).total_cmp(&top(b)));
    let mut drawing = Group::new();
    // Limbs of one colour share an outline, so that they read as one thing.
    for alike in limbs.chunk_by(|a, b| a.colour == b.colour) {
        for (grown, fill) in [(3.5, INK.to_owned()), (0.0, hex(alike[0].colour))] {
            for limb in alike {
                let [(from, near), (to, far)] = limb.ends.map(|(at, radius)| (at.truncate(), radius + grown));
                let side = (to - from).normalize_or_zero().perp();
                drawing
                    .append(polygon([from + side * near, to + side * far, to - side * far, from - side * near], &fill));
                drawing = drawing.add(disc(from, near, &fill)).add(disc(to, far, &fill));
            }
        }
    }
    drawing
}

/// One sensor at full strength, to lay over [`robot`].
pub fn sensor_glow(body: &Body, sensor: &Sensor) -> Picture {
    let at = mount(body, sensor);
    let halo = |at, radius, colour| {
        let fading = glow("halo", at, radius, &[(0.0, colour, 1.0), (0.45, colour, 0.75), (1.0, colour, 0.0)]);
        Group::new().add(fading).add(disc(at, radius, "url(#halo)"))
    };
    let beam = |colour| {
        let edge = (-3_i8..=3).map(|part| at + direction(sensor.facing + 10.0 * f32::from(part)) * 95.0);
        let fading = glow("beam", at, 95.0, &[(0.0, colour, 1.0), (0.5, colour, 0.7), (1.0, colour, 0.0)]);
        Group::new().add(fading).add(polygon(edge.chain([at]), "url(#beam)"))
    };
    let lit = match sensor.kind {
        SensorKind::Bumper => {
            halo(direction(sensor.facing) * RIM, 68.0, "#FF2D2D").add(stroke(bumper(body, sensor), 16.0, "#FFE14D"))
        }
        SensorKind::Floor => halo(at, 34.0, "#19F0FF").add(disc(at, 9.0, "white")),
        SensorKind::Light => beam("#FF9D00").add(disc(at, 13.0, "#FFF27A")),
        SensorKind::Distance | SensorKind::Proximity => beam("#FF2D2D").add(disc(at, 9.0, "#FFE14D")),
    };
    framed(in_millimetres(lit, body), body)
}

fn framed(drawing: Group, body: &Body) -> Picture {
    let half = Vec2::splat(GLOW_ROOM * body.radius);
    Picture::new(upright(drawing), -half, 2.0 * half, 600.0)
}

/// In millimetres, round the robot's centre.
pub(super) fn drawing(body: &Body, colour: Rgb) -> Group {
    let (colour, (wheel_y, wheel_size)) = (hex(colour), wheel_place(body));
    let mut robot = Group::new().add(disc((0.0, 0.0), RIM, "#1B2140").set("fill-opacity", 0.16));
    for sensor in body.sensors.iter().filter(|sensor| sensor.kind == SensorKind::Bumper) {
        let strut = direction(sensor.facing);
        robot.append(stroke([strut * 50.0, strut * 92.0], 8.0, METAL));
        robot.append(stroke(bumper(body, sensor), 12.0, METAL));
    }
    let wheels = Group::new().add(wheel(-wheel_y, wheel_size)).add(wheel(wheel_y, wheel_size));
    let robot = match &body.build {
        Some(build) => robot.add(wheels).add(built(body, build.kit, &colour)),
        None if looks_like_a_jeep(body) => robot.add(wheels).add(jeep(&colour)).add(sensor_dots(body)),
        None => robot.add(puck(&colour)).add(wheels).add(sensor_dots(body)),
    };
    in_millimetres(robot, body)
}

/// Of a body that no set builds. The others are round pucks.
pub fn looks_like_a_jeep(body: &Body) -> bool {
    body.has(SensorKind::Bumper) || body.can_be_rebuilt()
}

fn built(body: &Body, kit: Kit, colour: &str) -> Group {
    body.sensors.iter().fold(kit::chassis(kit, colour), |robot, sensor| {
        let at = mount(body, sensor);
        robot.add(kit::arm(sensor.kind, at)).add(
            kit::sensor(sensor.kind)
                .set("transform", format!("translate({} {}) rotate({})", at.x, at.y, sensor.facing)),
        )
    })
}

fn sensor_dots(body: &Body) -> Group {
    let mut dots = Group::new();
    for sensor in &body.sensors {
        let (radius, fill) = match sensor.kind {
            SensorKind::Bumper => continue,
            SensorKind::Distance => {
                let at = mount(body, sensor);
                let placing = format!("translate({} {}) rotate({}) scale(0.6)", at.x, at.y, sensor.facing);
                dots.append(kit::sensor(sensor.kind).set("transform", placing));
                continue;
            }
            SensorKind::Floor => (6.0, "#19D3E6"),
            SensorKind::Light => (10.0, "#FFF3C4"),
            SensorKind::Proximity => (12.0, TYRE),
        };
        dots.append(disc(mount(body, sensor), radius, fill).set("stroke", INK).set("stroke-width", 3));
    }
    dots
}

fn in_millimetres(drawing: Group, body: &Body) -> Group {
    Group::new().add(drawing.set("transform", format!("scale({})", body.radius / RIM)))
}

/// How far from the middle a wheel is drawn, and its diameter.
pub fn wheel_place(body: &Body) -> (f32, f32) {
    ((body.track / 2.0 * RIM / body.radius).min(86.0), (body.wheel * RIM / body.radius).min(100.0))
}

pub fn mount(body: &Body, sensor: &Sensor) -> Vec2 {
    Vec2::from(sensor.at) * RIM / body.radius
}

/// The arc that presses it, short of the wheels. One that is off centre stops short of the middle line too.
pub fn bumper(body: &Body, sensor: &Sensor) -> impl Iterator<Item = Vec2> {
    let (facing, half_deg) = (direction(sensor.facing), body.half_width_deg(sensor));
    let off_centre_deg = facing.abs().to_angle().to_degrees();
    let (from, to) = match off_centre_deg {
        ..1.0 => (-half_deg, half_deg),
        _ => ((off_centre_deg - half_deg).max(5.5), (off_centre_deg + half_deg).min(off_centre_deg.max(45.0) + 12.0)),
    };
    (0..=12_u8).map(move |part| direction(from + (to - from) * f32::from(part) / 12.0) * facing.signum() * 94.0)
}

fn wheel(y: f32, length: f32) -> Group {
    let tread = |part: i8| block((f32::from(part) * length / 6.0, y), (4.0, 20.0), 2.0, METAL);
    (-2..=2).map(tread).fold(Group::new().add(block((0.0, y), (length, 28.0), 9.0, TYRE)), Group::add)
}

fn jeep(colour: &str) -> Group {
    let mut jeep = Group::new()
        .add(block((4.0, 0.0), (152.0, 116.0), 16.0, colour).set("stroke", INK).set("stroke-width", 4))
        .add(block((-18.0, 0.0), (52.0, 92.0), 8.0, "black").set("fill-opacity", 0.4));
    for side in [-1.0, 1.0] {
        jeep.append(block((-16.0, side * 22.0), (26.0, 30.0), 7.0, "#C9A56B"));
        jeep.append(block((-30.0, side * 22.0), (10.0, 32.0), 4.0, "#8F6F3C"));
        jeep.append(stud(Vec2::new(41.0, side * 14.0), 9.0, colour));
        jeep.append(stud(Vec2::new(-57.0, side * 42.0), 8.0, colour));
    }
    // The grille's slots, the windscreen, the roll bar and the spare wheel.
    for slot in -3_i8..=3 {
        jeep.append(block((76.0, 7.0 * f32::from(slot)), (9.0, 3.5), 1.5, INK));
    }
    let windscreen = [(8.0, 50.0), (24.0, 44.0), (24.0, -44.0), (8.0, -50.0)].map(Vec2::from);
    jeep.add(
        polygon(windscreen, &hex(plastic::GLASS))
            .set("stroke", INK)
            .set("stroke-width", 3)
            .set("stroke-linejoin", "round"),
    )
    .add(block((-43.0, 0.0), (7.0, 108.0), 3.5, TYRE))
    .add(disc((-68.0, 0.0), 21.0, TYRE))
    .add(disc((-68.0, 0.0), 9.0, "#AEB5C8"))
}

fn puck(colour: &str) -> Group {
    let arrow = [(58.0, 0.0), (-30.0, 38.0), (-10.0, 0.0), (-30.0, -38.0)].map(Vec2::from);
    Group::new()
        .add(disc((0.0, 0.0), RIM - 3.0, colour).set("stroke", INK).set("stroke-width", 6))
        .add(polygon(arrow, "white"))
}
