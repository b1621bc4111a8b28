//! "Ready for the floor?": no real robot is quite its body file, so the brain is tried in bodies that are a little off.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::Vec2;

use super::{model::Model, trials};
use crate::{
    arena::Arena,
    random::Random,
    robot::{Body, Robot, SensorKind},
    sim::Run,
    table::{Table, Values},
};

const TRIALS: usize = 16;
const TRIAL_S: f32 = 30.0;

pub struct Readiness {
    /// For each perturbed body, from 0 to 1.
    pub likenesses: Vec<f32>,
    /// The robot's own run, then each perturbed body's, from one start.
    pub runs: Vec<Run>,
}

impl Readiness {
    pub const BODIES: usize = 20;
    /// At this likeness and above, a watcher would say that two robots do the same thing.
    pub const ALIKE: f32 = 0.65;

    /// The robot must have room to start in the arena.
    pub fn of(robot: &Robot, arena: &Arena) -> Self {
        let mut random = Random::new(0);
        let bodies: Vec<Arc<Body>> = (0..Self::BODIES).map(|_| Arc::new(perturbed(&robot.body, &mut random))).collect();
        let others = || bodies.iter().map(|body| (body, &robot.brain));
        let (mut model, trials) = (Model::new(robot, arena, TRIAL_S), trials(arena, &robot.body, TRIALS, &mut random));
        Self { likenesses: model.likenesses(others(), &trials), runs: model.runs(others(), trials[0]) }
    }

    /// In how many of the bodies it still does the same thing.
    pub fn alike(&self) -> usize {
        self.likenesses.iter().filter(|likeness| **likeness >= Self::ALIKE).count()
    }

    pub fn is_ready(&self) -> bool {
        self.alike() >= Self::BODIES * 4 / 5
    }
}

/// The limits are our guesses at what building, batteries and rooms do; `docs/bricks.md` lists them.
fn perturbed(body: &Body, random: &mut Random) -> Body {
    let mut off_by = |most: f32| random.between(-most, most);
    let mut other = body.clone();
    other.wheel *= 1.0 + off_by(0.1);
    other.track *= 1.0 + off_by(0.08);
    other.delay = (body.delay + off_by(0.1)).max(0.0);
    let embed = |tables: &mut BTreeMap<_, _>, name: &mut String, change: &dyn Fn(&mut Table)| {
        let Some(mut table) = body.table(name).map(Arc::unwrap_or_clone) else { return };
        change(&mut table);
        *name = format!("perturbed:{}", tables.len());
        tables.insert(name.clone(), Arc::new(table));
    };
    let lean = off_by(0.02);
    embed(&mut other.tables, &mut other.motors, &|table| pull_to_one_side(table, body, lean));
    for sensor in other.sensors.iter_mut().filter(|sensor| sensor.kind != SensorKind::Bumper) {
        sensor.at = (Vec2::from(sensor.at) + Vec2::new(off_by(4.0), off_by(4.0))).into();
        sensor.facing += off_by(5.0);
        let (gain, noisier) = (1.0 + off_by(0.15), 1.5 + off_by(0.5));
        sensor.noise = sensor.noise.or(body.table(&sensor.table).map(|table| table.noise)).map(|noise| noise * noisier);
        embed(&mut other.tables, &mut sensor.table, &|table| amplify(table, gain));
    }
    other
}

/// Makes the right wheel faster by that share, and the left slower.
fn pull_to_one_side(table: &mut Table, body: &Body, share: f32) {
    let Values::Motors { wheel, track, forward, turn, .. } = &mut table.values else { return };
    // Stated, so that the perturbed wheels scale it.
    let (_, track) = (wheel.get_or_insert(body.wheel), track.get_or_insert(body.track));
    let cells = forward.iter_mut().zip(turn).flat_map(|(forward, turn)| forward.1.iter_mut().zip(&mut turn.1));
    for (forward, turn) in cells {
        let lead = turn.to_radians() * *track / 2.0;
        (*forward, *turn) = (*forward + share * lead, (2.0 * (lead + share * *forward) / *track).to_degrees());
    }
}

fn amplify(table: &mut Table, gain: f32) {
    let readings: Vec<&mut f32> = match &mut table.values {
        Values::Sensor { rows, .. } => rows.iter_mut().flat_map(|row| &mut row.1).collect(),
        Values::Ring { sensors, .. } => sensors.iter_mut().flatten().flat_map(|row| &mut row.1).collect(),
        Values::Floor { rows } => rows.iter_mut().map(|row| &mut row.1).collect(),
        Values::Motors { .. } => Vec::new(),
    };
    readings.into_iter().for_each(|reading| *reading *= gain);
}
