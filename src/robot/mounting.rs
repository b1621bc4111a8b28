//! Where a part can go: on the stud grid, at an angle that connectors make, clear of the others, and within the rim.

use bevy::math::Vec2;
use itertools::iproduct;

use super::{Body, Sensor, SensorKind};
use crate::arena::{Piece, direction};

pub const STUD_MM: f32 = 8.0;
/// Technic's angle connectors come in these steps.
pub const TURN_DEG: f32 = 22.5;
/// Two motors must fit between the wheels.
pub(super) const NARROWEST_TRACK_MM: f32 = 12.0 * STUD_MM;
/// From the smallest footprint that holds a brick and wheels, to the largest that a box has beams for.
const RADIUS_MM: std::ops::RangeInclusive<f32> = 72.0..=200.0;
/// A bumper's switch is this far behind its bar, which is the rim.
const BUMPER_DEPTH_MM: f32 = 18.0;
const HALF_TYRE_MM: f32 = 12.0;
/// Parts may touch.
const PLAY_MM: f32 = 0.01;

/// A sensor's place on the robot, and where it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mount {
    pub at: Vec2,
    pub facing_deg: f32,
}

/// Why something cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snag {
    NoPart,
    NoPort,
    NoRoom,
    OffGrid,
}

impl Sensor {
    pub fn mount(&self) -> Mount {
        Mount { at: self.at.into(), facing_deg: self.facing }
    }

    pub(super) fn set_mount(&mut self, Mount { at, facing_deg }: Mount) {
        (self.at, self.facing) = (at.into(), facing_deg);
    }
}

impl Body {
    /// Whether it is of LEGO's size, with sensors that read the same wherever they are put.
    pub fn can_be_rebuilt(&self) -> bool {
        RADIUS_MM.contains(&self.radius)
            && self.sensors.iter().all(|sensor| sensor.kind != SensorKind::Proximity && !self.is_ring(&sensor.table))
    }

    /// The first rule of building that it breaks. A hand-written body need keep none of them.
    pub fn snag(&self) -> Option<Snag> {
        let sensors = || self.sensors.iter().enumerate().map(|(index, sensor)| (index, sensor.kind, sensor.mount()));
        if !self.stock().covers(self) {
            Some(Snag::NoPart)
        } else if self.track % STUD_MM != 0.0 || sensors().any(|(_, kind, mount)| self.snapped(kind, mount) != mount) {
            Some(Snag::OffGrid)
        } else if !self.has_room_for_wheels(self.wheel, self.track)
            || sensors().any(|(index, kind, mount)| !self.has_room(kind, mount, Some(index)))
        {
            Some(Snag::NoRoom)
        } else {
            None
        }
    }

    /// The nearest mount that beams allow. A bumper goes where it faces, and a floor sensor looks down.
    pub fn snapped(&self, kind: SensorKind, Mount { at, facing_deg }: Mount) -> Mount {
        let facing_deg = 180.0 - (180.0 - (facing_deg / TURN_DEG).round() * TURN_DEG).rem_euclid(360.0);
        match kind {
            SensorKind::Bumper => Mount { at: self.bumper_seat(facing_deg), facing_deg },
            SensorKind::Floor => Mount { at: on_grid(at), facing_deg: 0.0 },
            _ => Mount { at: on_grid(at), facing_deg },
        }
    }

    fn bumper_seat(&self, facing_deg: f32) -> Vec2 {
        on_grid(direction(facing_deg) * (self.radius - BUMPER_DEPTH_MM))
    }

    /// Every mount that is free for such a sensor, which may be the one at `own` in the list.
    pub fn free_mounts(&self, kind: SensorKind, facing_deg: f32, own: Option<usize>) -> Vec<Mount> {
        let (studs, turns) = ((self.radius / STUD_MM) as i16, (360.0 / TURN_DEG) as i16);
        let all: Vec<(Vec2, f32)> = match kind {
            SensorKind::Bumper => (0..turns).map(|turn| (Vec2::ZERO, f32::from(turn) * TURN_DEG)).collect(),
            _ => iproduct!(-studs..=studs, -studs..=studs)
                .map(|(x, y)| (Vec2::new(x.into(), y.into()) * STUD_MM, facing_deg))
                .collect(),
        };
        let all = all.into_iter().map(|(at, facing_deg)| self.snapped(kind, Mount { at, facing_deg }));
        all.filter(|mount| self.has_room(kind, *mount, own)).collect()
    }

    /// Ties are broken alike on both sides, so that a pair stays a pair.
    pub fn nearest_free_mount(&self, kind: SensorKind, wanted: Mount, own: Option<usize>) -> Option<Mount> {
        let rank = |mount: &Mount| [mount.at.distance_squared(wanted.at), -mount.at.x, -mount.at.y.abs()];
        let free = self.free_mounts(kind, wanted.facing_deg, own).into_iter();
        free.reduce(|best, mount| if rank(&mount) < rank(&best) { mount } else { best })
    }

    /// The room that such a sensor takes, from above.
    pub fn sensor_outline(&self, kind: SensorKind, Mount { at, facing_deg }: Mount) -> Piece {
        // Those of the sets are three studs wide, and the jeep's two.
        let radius = if self.build.is_some() { 1.5 * STUD_MM } else { STUD_MM };
        let across = direction(facing_deg).perp();
        match kind {
            SensorKind::Bumper => around(self.bumper_seat(facing_deg), across * 1.5 * STUD_MM, STUD_MM / 2.0),
            SensorKind::Distance if self.build.is_some() => around(at, across * 2.0 * STUD_MM, radius),
            SensorKind::Distance => around(at, Vec2::ZERO, 1.5 * STUD_MM),
            _ => around(at, Vec2::ZERO, radius),
        }
    }

    /// Left and right.
    pub fn wheel_outlines(&self) -> [Piece; 2] {
        wheel_outlines(self.wheel, self.track)
    }

    pub(super) fn has_room(&self, kind: SensorKind, mount: Mount, own: Option<usize>) -> bool {
        self.holds(self.sensor_outline(kind, mount), self.sensor_outlines(own).chain(self.wheel_outlines()))
    }

    pub(super) fn has_room_for_wheels(&self, wheel_mm: f32, track_mm: f32) -> bool {
        track_mm >= NARROWEST_TRACK_MM
            && wheel_outlines(wheel_mm, track_mm).iter().all(|wheel| self.holds(*wheel, self.sensor_outlines(None)))
    }

    fn sensor_outlines(&self, but: Option<usize>) -> impl Iterator<Item = Piece> {
        let others = self.sensors.iter().enumerate().filter(move |(index, _)| Some(*index) != but);
        others.map(|(_, sensor)| self.sensor_outline(sensor.kind, sensor.mount()))
    }

    fn holds(&self, part: Piece, mut others: impl Iterator<Item = Piece>) -> bool {
        let reaches = |a: Piece, b: Piece| [a.from, a.to].iter().any(|end| b.distance(*end) < a.radius - PLAY_MM);
        [part.from, part.to].iter().all(|end| end.length_squared().sqrt() + part.radius <= self.radius + PLAY_MM)
            && !others.any(|other| reaches(part, other) || reaches(other, part) || part.crosses(other.from, other.to))
    }
}

/// Adding 0 turns -0 into 0, which reads better in a file.
fn on_grid(at: Vec2) -> Vec2 {
    at.map(|mm| (mm / STUD_MM).round() * STUD_MM + 0.0)
}

fn wheel_outlines(wheel_mm: f32, track_mm: f32) -> [Piece; 2] {
    let half = Vec2::X * (wheel_mm / 2.0 - HALF_TYRE_MM).max(0.0);
    [0.5, -0.5].map(|side| around(Vec2::Y * side * track_mm, half, HALF_TYRE_MM))
}

fn around(centre: Vec2, half: Vec2, radius: f32) -> Piece {
    Piece { from: centre - half, to: centre + half, radius }
}
