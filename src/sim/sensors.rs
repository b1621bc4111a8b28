//! Sensors as entities, and packed side by side for the tick.

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};

use super::{
    beams::{Beams, LANES, Lanes},
    tables::{Beam, FloorTable, Tables},
};
use crate::{
    arena::direction,
    robot::{self, Body, SensorKind},
};

/// A child of its robot. The children's order is the order of the brain's inputs.
#[derive(Component, Clone)]
pub struct Sensor {
    at: Vec2,
    facing: Vec2,
    kind: Kind,
    noise: f32,
    pub levels: Option<u32>,
    pub interval_ticks: f64,
}

#[derive(Clone)]
enum Kind {
    Bumper {
        table: Beam,
        fade_per_tick: f32,
    },
    Floor(Arc<FloorTable>),
    Light(Beam),
    /// A table for each class of surface.
    Proximity([Beam; 3]),
}

impl Sensor {
    /// `None` if the body lacks its table, which the body's checks rule out.
    pub fn new(sensor: &robot::Sensor, body: &Body, tables: &mut Tables) -> Option<Self> {
        let table = body.table(&sensor.table)?;
        let mut beam = |name: &str| tables.beam(&body.table(name)?, sensor.channel);
        let [wall, large, small] = sensor.table_names();
        let kind = match sensor.kind {
            SensorKind::Bumper => {
                Kind::Bumper { table: beam(wall)?, fade_per_tick: body.tick / sensor.fade.max(body.tick) }
            }
            SensorKind::Light => Kind::Light(beam(wall)?),
            SensorKind::Proximity => Kind::Proximity([beam(wall)?, beam(large)?, beam(small)?]),
            SensorKind::Floor => Kind::Floor(tables.floor(&table)?),
        };
        Some(Self {
            at: sensor.at.into(),
            facing: direction(sensor.facing),
            kind,
            noise: sensor.noise.unwrap_or(table.noise),
            levels: sensor.levels,
            interval_ticks: f64::from(sensor.interval) / f64::from(body.tick),
        })
    }
}

/// All of a robot's sensors. Robots whose sensors are alike share one, which keeps it in the cache.
#[derive(Component, Clone, Default)]
pub struct SensorPack(pub Arc<Packed>);

#[derive(Default, PartialEq)]
pub struct Packed {
    pub banks: Vec<Bank>,
    /// How far from the robot's centre a surface can be seen; 0 with no proximity sensor.
    pub reach_mm: f32,
}

/// Up to eight sensors, in the brain's order. Each kind reads nothing in the lanes of other kinds.
#[derive(Default, PartialEq)]
pub struct Bank {
    pub noise: Lanes,
    pub proximity: Option<Box<[Beams; 3]>>,
    pub bumpers: Option<Box<Beams>>,
    pub fade_per_tick: Lanes,
    pub light: Option<Box<Beams>>,
    pub light_mounts: Vec<(usize, Vec2)>,
    pub floor: Vec<(usize, Vec2, Arc<FloorTable>)>,
}

impl Packed {
    pub fn new(sensors: &[&Sensor], body_radius_mm: f32) -> Self {
        let mut reach_mm = 0.0_f32;
        let mut bank = |sensors: &[&Sensor]| {
            let mut bank = Bank::default();
            for (lane, Sensor { at, facing, kind, noise, .. }) in sensors.iter().enumerate() {
                let set = |beams: &mut Beams, beam: &Beam| beams.set(lane, *beam, *at, *facing, body_radius_mm);
                bank.noise[lane] = *noise;
                match kind {
                    Kind::Bumper { table, fade_per_tick } => {
                        set(bank.bumpers.get_or_insert_default(), table);
                        bank.fade_per_tick[lane] = *fade_per_tick;
                    }
                    Kind::Floor(table) => bank.floor.push((lane, *at, table.clone())),
                    Kind::Light(table) => {
                        set(bank.light.get_or_insert_default(), table);
                        bank.light_mounts.push((lane, *at));
                    }
                    Kind::Proximity(tables) => {
                        for (beams, table) in bank.proximity.get_or_insert_default().iter_mut().zip(tables) {
                            reach_mm = reach_mm.max(set(beams, table));
                        }
                    }
                }
            }
            bank
        };
        Self { banks: sensors.chunks(LANES).map(&mut bank).collect(), reach_mm }
    }
}
