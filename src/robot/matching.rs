//! Which sensors of one body stand for which of another.

use bevy::math::Vec2;

use super::{Body, Sensor, SensorKind};
use crate::arena::direction;

/// Sensors this alike are the same sensor.
const SAME_DEG: f32 = 10.0;
const SAME_MM: f32 = 12.0;
/// One that faces farther away than this cannot stand in.
const SIMILAR_DEG: f32 = 60.0;

/// What becomes of one of the old body's sensors. Numbers are places in the new body's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The new body has the same sensor, which keeps its weights.
    Kept(usize),
    /// One of the same kind does its job as well as it can.
    Replaced(usize),
    Missing,
}

impl Body {
    /// For each of its sensors in turn.
    pub fn fates_on(&self, new: &Self) -> Vec<Fate> {
        let mut fates: Vec<Fate> = Vec::new();
        for old in &self.sensors {
            let of_its_kind = new.sensors.iter().enumerate().filter(|(_, sensor)| sensor.kind == old.kind);
            let gaps = of_its_kind.map(|(place, sensor)| (place, apart_deg(old, sensor), apart_mm(old, sensor)));
            let nearest = gaps.min_by(|a, b| (a.1 + a.2).total_cmp(&(b.1 + b.2)));
            fates.push(match nearest {
                Some((place, deg, mm))
                    if deg <= SAME_DEG
                        && mm <= SAME_MM
                        && self.coding == new.coding
                        && !fates.contains(&Fate::Kept(place)) =>
                {
                    Fate::Kept(place)
                }
                Some((place, deg, _)) if deg <= SIMILAR_DEG => Fate::Replaced(place),
                _ => Fate::Missing,
            });
        }
        fates
    }
}

/// A floor sensor looks down, whichever way it faces.
fn apart_deg(a: &Sensor, b: &Sensor) -> f32 {
    let cos = if a.kind == SensorKind::Floor { 1.0 } else { direction(a.facing).dot(direction(b.facing)) };
    libm::acosf(cos.clamp(-1.0, 1.0)).to_degrees()
}

/// Only a floor sensor reads much differently for being moved a little.
fn apart_mm(a: &Sensor, b: &Sensor) -> f32 {
    if a.kind == SensorKind::Floor { Vec2::from(a.at).distance_squared(b.at.into()).sqrt() } else { 0.0 }
}
