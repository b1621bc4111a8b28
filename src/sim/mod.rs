//! The one simulation: the entities and systems of a tick, and running trials with them.
//!
//! A trial is a pure function of robot, arena, start and seed. Nothing in a tick may use the
//! platform's maths, fused multiply-add or an approximate reciprocal.

mod collide;
mod crowd;
mod drive;
mod ending;
mod grid;
mod lanes;
mod lists;
mod nearby;
mod pairs;
mod panel;
mod record;
mod robots;
mod scenery;
mod sense;
mod shade;
mod shadow;
mod sight;
mod tables;
mod think;
mod tick;
mod wide;

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};
pub use fearless_simd::Level as Instructions;

pub use crate::arena::TRIAL_SECONDS;
use crate::{
    arena::{Arena, Start},
    robot::{Body, Brain, Recall},
};
pub(crate) use grid::Grid;
pub use record::{Run, Step};

/// Raised whenever a change makes a trial come out differently.
pub const VERSION: u32 = 2;

/// Enough robots to spread a tick's fixed cost, and few enough to stay in the CPU's cache.
const BATCH_ROBOTS: usize = 192;
/// Long trials run in smaller batches, so that their records fit in memory.
const BATCH_STEPS: usize = 500_000;

/// One robot's part in a trial.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    pub body: &'a Arc<Body>,
    pub brain: &'a Brain,
    pub start: Start,
    /// Keys this robot's noise.
    pub seed: u64,
}

impl<'a> Entrant<'a> {
    /// Each brain in turn, from each of the starts with its seed.
    pub fn each_with_each(
        body: &'a Arc<Body>,
        brains: impl IntoIterator<Item = &'a Brain>,
        trials: &[(Start, u64)],
    ) -> Vec<Self> {
        brains
            .into_iter()
            .flat_map(|brain| trials.iter().map(move |&(start, seed)| Self { body, brain, start, seed }))
            .collect()
    }
}

/// What all the trials of one call share.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Conditions {
    pub seconds: f32,
    pub noise: bool,
    /// Whether runs keep every pose. If not, only [`Simulation::ticks_taken`] tells how a trial went.
    pub trails: bool,
    /// Whether runs keep readings and motor commands as well as poses.
    pub signals: bool,
    /// So many entrants in a row make one trial, in which they sense and touch each other.
    pub robots_per_trial: usize,
    pub ends_at_bump: bool,
    /// Whether a trial ends when two of its robots touch.
    pub ends_at_meeting: bool,
    /// A centre and a radius in mm. A trial ends when a robot's own centre gets there.
    pub ends_within: Option<(Vec2, f32)>,
    /// What hidden neurons hold at the start, for a trial that carries on from the middle of another.
    pub recall: Recall,
}

impl Conditions {
    /// Lone robots, with noise.
    pub fn lasting(seconds: f32) -> Self {
        Self {
            seconds,
            noise: true,
            trails: true,
            signals: false,
            robots_per_trial: 1,
            ends_at_bump: false,
            ends_at_meeting: false,
            ends_within: None,
            recall: Recall::default(),
        }
    }

    pub fn with_signals(self) -> Self {
        Self { signals: true, ..self }
    }

    fn may_end_early(&self) -> bool {
        self.ends_at_bump || self.ends_at_meeting || self.ends_within.is_some()
    }
}

/// One arena, in a world of its own. More cores mean more of these.
pub struct Simulation {
    world: World,
    ticks: tick::Ticks,
    robots: robots::Robots,
    ticks_left: usize,
}

impl Simulation {
    pub fn new(arena: &Arena) -> Self {
        Self::with_instructions(arena, Instructions::new())
    }

    /// Every choice of vector instructions gives the same bits.
    pub fn with_instructions(arena: &Arena, instructions: Instructions) -> Self {
        let mut world = World::new();
        world.insert_resource(Conditions::lasting(0.0));
        world.init_resource::<tables::Tables>();
        world.init_resource::<crowd::Crowd>();
        world.init_resource::<ending::Endings>();
        scenery::spawn(&mut world, arena);
        Self { robots: robots::Robots::new(&mut world), world, ticks: tick::Ticks::new(instructions), ticks_left: 0 }
    }

    /// Runs every trial to its end, and returns what `judge` makes of each entrant's run.
    pub fn judge<T>(
        &mut self,
        entrants: &[Entrant],
        conditions: Conditions,
        mut judge: impl FnMut(usize, &Run) -> T,
    ) -> Vec<T> {
        let ticks = entrants.first().map_or(1, |entrant| entrant.body.ticks_in(conditions.seconds).max(1));
        let trials = (BATCH_ROBOTS.min(BATCH_STEPS / ticks) / conditions.robots_per_trial).max(1);
        let mut verdicts = Vec::with_capacity(entrants.len());
        for batch in entrants.chunks(trials * conditions.robots_per_trial) {
            self.begin(batch, conditions);
            self.advance(usize::MAX);
            for robot in 0..batch.len() {
                verdicts.push(judge(verdicts.len(), self.run_so_far(robot)));
            }
        }
        verdicts
    }

    pub fn run(&mut self, entrants: &[Entrant], conditions: Conditions) -> Vec<Run> {
        self.judge(entrants, conditions, |_, run| run.clone())
    }

    /// Puts the entrants at their starts, in place of any earlier ones.
    pub fn begin(&mut self, entrants: &[Entrant], conditions: Conditions) {
        self.world.insert_resource(conditions);
        self.ticks_left = entrants.iter().map(|entrant| entrant.body.ticks_in(conditions.seconds)).max().unwrap_or(0);
        self.robots.enter(&mut self.world, entrants, conditions, self.ticks_left);
        let robots::Robots { sweep_mm, reach_mm, has_glided, mut parts, .. } = self.robots;
        parts.light &= !self.world.resource::<shadow::Shadows>().lamps.is_empty()
            || self.world.resource::<crowd::Crowd>().has_lamps;
        nearby::bake_to(&mut self.world, sweep_mm, reach_mm, has_glided || parts.proximity);
        let Conditions { noise, trails, signals, robots_per_trial, .. } = conditions;
        let endings = conditions.may_end_early() || self.world.resource::<ending::Endings>().are_any_short;
        self.ticks.prepare(tick::Needs { parts, noise, mates: robots_per_trial > 1, trails, signals, endings });
        // Bevy keeps a note of each removed component until it is told that nobody will ask.
        self.world.clear_trackers();
    }

    /// Runs up to so many ticks, and says whether any are left.
    pub fn advance(&mut self, ticks: usize) -> bool {
        let ticks = ticks.min(self.ticks_left);
        for _ in 0..ticks {
            if self.ticks.may_end_trials() && !self.robots.is_any_running(&self.world) {
                break;
            }
            self.ticks.run(&mut self.world);
        }
        self.ticks_left -= ticks;
        self.ticks_left > 0
    }

    /// Changes a robot's mind in the middle of its trial. It goes on remembering.
    pub fn set_brain(&mut self, entrant: usize, body: &Body, brain: &Brain) {
        if let Some(mut network) = self.world.get_mut::<think::Network>(self.robots.entity(entrant)) {
            network.load(brain, body.coding, body.sensors.len());
        }
        let grown = think::Grown::of(brain, self.recall(entrant));
        robots::set(&mut self.world.entity_mut(self.robots.entity(entrant)), grown);
    }

    /// What a robot's hidden neurons hold now.
    pub fn recall(&self, entrant: usize) -> Recall {
        self.world.get::<think::Grown>(self.robots.entity(entrant)).map(|grown| grown.recall).unwrap_or_default()
    }

    /// Lifts a robot and puts it down at rest. Its record starts again there.
    pub fn put(&mut self, entrant: usize, start: Start) {
        self.robots.put(&mut self.world, entrant, start);
    }

    /// Moves one of the arena's lamps, for this trial and all later ones.
    pub fn move_lamp(&mut self, lamp: usize, to: Vec2) {
        self.world.resource_mut::<shadow::Shadows>().move_lamp(lamp, to);
    }

    /// The ticks that a robot's trial took, or may still take.
    pub fn ticks_taken(&self, entrant: usize) -> usize {
        self.world.resource::<ending::Endings>().last_ticks[entrant]
    }

    /// Whether a robot ran into another in the last tick.
    pub fn has_met_mate(&self, entrant: usize) -> bool {
        self.world.get::<collide::Touches>(self.robots.entity(entrant)).is_some_and(|touches| touches.met_mate)
    }

    /// Whether a sensor took a new sample in the last tick.
    pub fn has_sampled(&self, entrant: usize, sensor: usize) -> bool {
        self.world.get::<sense::Sampling>(self.robots.entity(entrant)).is_none_or(|sampling| sampling.is_fresh(sensor))
    }

    /// Keeps only the present pose of a robot's record, so that a trial can run without end.
    pub fn forget_run(&mut self, entrant: usize) {
        if let Some(mut run) = self.world.get_mut::<Run>(self.robots.entity(entrant)) {
            let end = run.end();
            run.restart(end);
        }
    }

    /// The record of an entrant of the last [`Self::begin`].
    pub fn run_so_far(&self, entrant: usize) -> &Run {
        self.world.get(self.robots.entity(entrant)).expect("every robot has a record")
    }
}
