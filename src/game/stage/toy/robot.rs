//! A robot in bricks, built from its body file. It has a radius of 100, and faces +x.

use bevy::prelude::*;
use itertools::Itertools;

use super::mould::Mould;
use crate::{
    arena::direction,
    picture::{
        self, Limb, Paint, RIM, Rgb,
        plastic::{GLASS, GREY, ORANGE, RED, SCREEN, TEAL, WHITE, YELLOW},
    },
    robot::{Body, Kit, Sensor, SensorKind},
};

const TYRE: Rgb = [0x26, 0x2A, 0x36];
const METAL: Rgb = [0x6B, 0x74, 0x90];
const BUMPER_HEIGHT: f32 = 30.0;
/// The top of the frame, on which sensors stand.
const DECK: f32 = 56.0;
const PITCH: f32 = 26.0;

pub(super) fn chassis(body: &Body, paint: Paint, mould: &mut Mould) {
    let (colour, (across, diameter)) = (paint.colour(), picture::wheel_place(body));
    mould.drum(Vec3::new(0.0, -across, diameter / 2.0), Vec3::new(0.0, across, diameter / 2.0), 5.0, METAL);
    let width = (2.0 * across - 32.0).clamp(64.0, 112.0);
    let roof = match &body.build {
        Some(build) => built(build.kit, paint, width, mould),
        None if picture::looks_like_a_jeep(body) => jeep(colour, width, mould),
        None => puck(colour, mould),
    };
    for sensor in body.sensors.iter().filter(|sensor| sensor.kind != SensorKind::Bumper) {
        let place = Transform::from_translation(sensor_place(body, sensor));
        // An arm holds one that is out beyond the frame.
        let (at, frame) = (place.translation.truncate(), Vec2::new(60.0, width / 2.0 - 8.0));
        if body.can_be_rebuilt() && at.clamp(-frame, frame).distance(at) > 14.0 {
            mould.limb(Limb {
                ends: [at.clamp(-frame, frame), at].map(|end| (end.extend(DECK - 4.0), 6.0)),
                colour: METAL,
            });
        }
        mould.at(place.with_rotation(Quat::from_rotation_z(sensor.facing.to_radians())), |mould| match body.build {
            Some(_) => kit_sensor(sensor.kind, mould),
            None => small_sensor(sensor.kind, mould),
        });
    }
    if body.lamp > 0.0 {
        mould.glows = true;
        mould.ball(Vec3::Z * RIM, 20.0, [0xFF, 0xF6, 0xB8]);
        mould.glows = false;
    }
    mould.at(Transform::from_xyz(0.0, 0.0, roof), |mould| paint.limbs().into_iter().for_each(|limb| mould.limb(limb)));
}

pub fn sensor_place(body: &Body, sensor: &Sensor) -> Vec3 {
    match sensor.kind {
        SensorKind::Bumper => (direction(sensor.facing) * RIM).extend(BUMPER_HEIGHT),
        SensorKind::Floor => picture::mount(body, sensor).extend(14.0),
        SensorKind::Proximity => picture::mount(body, sensor).extend(DECK - 20.0),
        SensorKind::Distance | SensorKind::Light => picture::mount(body, sensor).extend(DECK + 11.0),
    }
}

/// Each of these returns the height of its roof.
fn jeep(colour: Rgb, width: f32, mould: &mut Mould) -> f32 {
    const ROOF: f32 = 90.0;
    mould.block((2.0, 0.0), (156.0, width - 8.0), [18.0, 30.0], TYRE);
    mould.block((2.0, 0.0), (156.0, width), [30.0, DECK], colour);
    mould.studs(Vec3::new(62.0, 0.0, DECK), [1, 2], PITCH, colour);
    mould.block((-14.0, 0.0), (100.0, width - 16.0), [DECK, ROOF - 11.0], GLASS);
    for (x, side) in [32.0, -14.0, -60.0].into_iter().cartesian_product([-0.5, 0.5]) {
        mould.block((x, side * (width - 18.0)), (11.0, 10.0), [DECK, ROOF - 11.0], colour);
    }
    mould.block((-14.0, 0.0), (108.0, width - 4.0), [ROOF - 11.0, ROOF], colour);
    mould.studs(Vec3::new(-14.0, 0.0, ROOF), [4, (width / PITCH) as u8], PITCH, colour);
    // The grille and the spare wheel.
    for slot in -2_i8..=2 {
        mould.block((80.0, 11.0 * f32::from(slot)), (3.0, 5.0), [35.0, 51.0], TYRE);
    }
    mould.drum(Vec3::new(-74.0, 0.0, 54.0), Vec3::new(-88.0, 0.0, 54.0), 22.0, TYRE);
    mould.drum(Vec3::new(-74.0, 0.0, 54.0), Vec3::new(-90.0, 0.0, 54.0), 10.0, WHITE);
    ROOF
}

fn built(kit: Kit, paint: Paint, width: f32, mould: &mut Mould) -> f32 {
    const ROOF: f32 = 100.0;
    let colour = paint.colour();
    mould.ball(Vec3::new(-66.0, 0.0, 13.0), 13.0, WHITE);
    mould.block((-4.0, 0.0), (60.0, width + 4.0), [12.0, 30.0], WHITE);
    mould.block((-4.0, 0.0), (156.0, width), [30.0, DECK], colour);
    for (hole, side) in (-3_i8..=3).cartesian_product([-1.0, 1.0]).filter(|_| mould.can_show(3.0)).collect_vec() {
        let at = Vec3::new(21.0 * f32::from(hole) - 4.0, side * width / 2.0, 43.0);
        mould.drum(at, at + Vec3::Y * side, 6.0, colour.map(|level| level / 3));
    }
    mould.studs(Vec3::new(58.0, 0.0, DECK), [1, (width / PITCH) as u8], PITCH, colour);
    brick(kit, mould);
    // A robot that stands for its set shows its brick. Any other has a plate there, for its crest.
    if let Paint::Look(_) = paint {
        mould.block((-22.0, 0.0), (104.0, 54.0), [88.0, ROOF], colour);
        mould.studs(Vec3::new(-22.0, 0.0, ROOF), [4, 2], PITCH, colour);
    }
    ROOF
}

/// With its screen and buttons on top, by which a child knows their set.
fn brick(kit: Kit, mould: &mut Mould) {
    const TOP: f32 = 88.0;
    let (case, lid) = match kit {
        Kit::Spike => (YELLOW, WHITE),
        Kit::Inventor => (TEAL, WHITE),
        Kit::Ev3 => (METAL, WHITE),
        Kit::Nxt => (WHITE, GREY),
        Kit::Rcx => (METAL, YELLOW),
    };
    mould.block((-28.0, 0.0), (98.0, 66.0), [DECK, 74.0], case);
    mould.block((-28.0, 0.0), (98.0, 66.0), [74.0, TOP], lid);
    let mut tile =
        |at: (f32, f32), size: (f32, f32), height: f32, colour| mould.block(at, size, [TOP, TOP + height], colour);
    match kit {
        Kit::Spike | Kit::Inventor => {
            let smile = [(-1.0, -2.0), (-2.0, -1.0), (-2.0, 0.0), (-2.0, 1.0), (-1.0, 2.0), (1.0, -1.0), (1.0, 1.0)];
            smile
                .into_iter()
                .for_each(|(x, y)| tile((-20.0 - 11.0 * x, 11.0 * y), (9.0, 9.0), 1.0, [0xFF, 0x9F, 0x00]));
            tile((-62.0, 0.0), (12.0, 40.0), 2.0, [0xD5, 0xD5, 0xCF]);
        }
        Kit::Ev3 | Kit::Nxt => {
            tile((-6.0, 0.0), (40.0, 52.0), 1.0, TYRE);
            tile((-6.0, 0.0), (32.0, 44.0), 2.0, SCREEN);
            tile((-52.0, 0.0), (14.0, 46.0), 2.0, if kit == Kit::Ev3 { METAL } else { WHITE });
            tile(
                (-52.0, 0.0),
                (if kit == Kit::Ev3 { 34.0 } else { 18.0 }, 16.0),
                4.0,
                if kit == Kit::Ev3 { RED } else { ORANGE },
            );
        }
        Kit::Rcx => {
            tile((-28.0, 0.0), (34.0, 62.0), 2.0, METAL);
            tile((-28.0, 0.0), (18.0, 32.0), 3.0, SCREEN);
            [-62.0, 6.0].into_iter().for_each(|x| mould.studs(Vec3::new(x, 0.0, TOP), [1, 3], 20.0, YELLOW));
        }
    }
}

fn puck(colour: Rgb, mould: &mut Mould) -> f32 {
    const ROOF: f32 = 66.0;
    mould.drum(Vec3::Z * 8.0, Vec3::Z * 46.0, 86.0, TYRE);
    mould.drum(Vec3::Z * 46.0, Vec3::Z * ROOF, 96.0, colour);
    mould.studs(Vec3::new(-22.0, 0.0, ROOF), [3, 4], 1.2 * PITCH, colour);
    mould.prism(&[(80.0, 0.0), (34.0, 30.0), (34.0, -30.0)].map(Vec2::from), [ROOF, ROOF + 6.0], 0.0, WHITE);
    ROOF
}

/// At the origin, facing +x.
fn kit_sensor(kind: SensorKind, mould: &mut Mould) {
    match kind {
        SensorKind::Distance | SensorKind::Proximity => {
            mould.block((0.0, 0.0), (24.0, 62.0), [-12.0, 20.0], WHITE);
            for eye in [Vec3::new(0.0, -15.0, 6.0), Vec3::new(0.0, 15.0, 6.0)] {
                mould.drum(eye, eye + Vec3::X * 16.0, 12.0, TYRE);
                mould.drum(eye, eye + Vec3::X * 17.0, 5.5, GLASS);
            }
        }
        SensorKind::Floor => {
            mould.block((0.0, 0.0), (25.0, 25.0), [0.0, DECK - 8.0], WHITE);
            mould.drum(Vec3::Z * -8.0, Vec3::ZERO, 10.0, TYRE);
        }
        SensorKind::Light | SensorKind::Bumper => {
            mould.block((0.0, 0.0), (25.0, 25.0), [-12.0, 13.0], WHITE);
            mould.drum(Vec3::ZERO, Vec3::X * 17.0, 9.0, YELLOW);
        }
    }
}

fn small_sensor(kind: SensorKind, mould: &mut Mould) {
    match kind {
        SensorKind::Floor => mould.drum(Vec3::Z * -8.0, Vec3::Z * 8.0, 7.0, [0x0B, 0x94, 0xA8]),
        SensorKind::Light => {
            mould.ball(Vec3::ZERO, 10.0, METAL);
            mould.drum(Vec3::ZERO, Vec3::X * 11.0, 9.0, [0xFF, 0xF3, 0xC4]);
        }
        SensorKind::Distance => mould.at(Transform::from_scale(Vec3::splat(0.7)), |mould| kit_sensor(kind, mould)),
        _ => mould.drum(Vec3::X * -14.0, Vec3::ZERO, 8.0, METAL),
    }
}

/// With a radius of 1, on the y axis. Its spokes show that it turns.
pub(super) fn wheel(mould: &mut Mould) {
    const RADIUS: f32 = 40.0;
    mould.at(Transform::from_scale(Vec3::new(1.0 / RADIUS, 1.0, 1.0 / RADIUS)), |mould| {
        for side in [Vec3::Y, Vec3::NEG_Y] {
            mould.drum(Vec3::ZERO, side * 13.0, RADIUS, TYRE);
            mould.drum(side * 12.0, side * 14.0, 0.62 * RADIUS, YELLOW);
            for spoke in (0..3_u8).map(|spoke| direction(120.0 * f32::from(spoke)) * 0.36 * RADIUS) {
                let hole = Vec3::new(spoke.x, 0.0, spoke.y);
                mould.drum(hole + side * 13.5, hole + side * 14.6, 0.16 * RADIUS, TYRE);
            }
        }
        for tread in (0..10_u8).filter(|_| mould.can_show(3.0)).collect_vec() {
            let turned = Transform::from_rotation(Quat::from_rotation_y((36.0 * f32::from(tread)).to_radians()));
            mould.at(turned, |mould| {
                mould.block((0.0, 0.0), (9.0, 27.0), [RADIUS - 4.0, RADIUS + 1.5], [0x3A, 0x40, 0x52])
            });
        }
    });
}

pub(super) fn bumper(body: &Body, sensor: &Sensor, mould: &mut Mould) {
    let at = |place: Vec2| place.extend(BUMPER_HEIGHT);
    let strut = direction(sensor.facing);
    mould.drum(at(strut * 50.0), at(strut * 92.0), 5.0, METAL);
    for (from, to) in picture::bumper(body, sensor).step_by(3).tuple_windows() {
        mould.limb(Limb { ends: [(at(from), 7.5), (at(to), 7.5)], colour: [0xDD, 0xE2, 0xEE] });
    }
}
