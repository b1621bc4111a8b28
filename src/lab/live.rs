//! A generation's champions in a trial without end, for someone to watch and meddle with.

use std::array;

use bevy::math::Vec2;

use super::{Champion, Lab, Run, SENSORS, Species, Task, trials};
use crate::{
    arena::Space,
    random::Random,
    robot::Brain,
    sim::{Entrant, Simulation, Step},
};

/// A lamp on the wall itself would be in the wall's shadow.
const LAMP_MARGIN_MM: f32 = 1.0;

pub struct LiveTrial {
    lab: Lab,
    task: Task,
    simulation: Simulation,
    random: Random,
    robots: Vec<LiveRobot>,
    lamp: Option<Vec2>,
    ticks: usize,
}

pub struct LiveRobot {
    pub species: Species,
    pub champion: Champion,
    /// Before and after the last tick, for drawing in between.
    pub before: Step,
    pub pose: Step,
    /// As held and rounded to levels. Light reads high when it is bright.
    pub readings: [f32; SENSORS],
    /// Which sensors took a new sample in the last tick.
    pub sampled: [bool; SENSORS],
}

impl LiveTrial {
    /// `None` for a generation, counted from 0, that the run has not reached. The seed chooses the starts.
    pub fn new(run: &Run, generation: usize, seed: u64) -> Option<Self> {
        let (lab, task) = (run.lab().clone(), run.plan().task);
        let (simulation, lamp) = (Simulation::new(lab.arena(task)), lab.floor(task).goal());
        let mut trial = Self { lab, task, simulation, random: Random::new(seed), robots: Vec::new(), lamp, ticks: 0 };
        trial.show(run, generation).then_some(trial)
    }

    /// Starts again with another generation of the same run, if there is one. The lamp stays where it is.
    pub fn show(&mut self, run: &Run, generation: usize) -> bool {
        let champions = run.champions(generation);
        if champions.is_empty() || run.plan().task != self.task {
            return false;
        }
        let pose = Step { at: Vec2::ZERO, ahead: Vec2::X, blocked: false };
        let live = |(champion, &species)| LiveRobot {
            species,
            champion,
            before: pose,
            pose,
            readings: [0.0; SENSORS],
            sampled: [false; SENSORS],
        };
        self.robots = champions.into_iter().zip(self.task.species()).map(live).collect();
        self.restart();
        true
    }

    /// Puts the robots at new starts, each with its own brain.
    pub fn restart(&mut self) {
        let floor = self.lab.floor(self.task);
        let starts = floor.starts(&Space::of(&floor.arena), self.lamp, &mut self.random);
        let entrants: Vec<Entrant> = (self.robots.iter().map(|live| &live.champion.robot).zip(starts))
            .map(|(robot, start)| Entrant { body: &robot.body, brain: &robot.brain, start, seed: self.random.bits() })
            .collect();
        self.simulation.begin(&entrants, trials::conditions(&self.lab, self.task, f32::INFINITY).with_signals());
        for (index, robot) in self.robots.iter_mut().enumerate() {
            robot.pose = self.simulation.run_so_far(index).end();
            (robot.before, robot.readings, robot.sampled) = (robot.pose, [0.0; SENSORS], [false; SENSORS]);
        }
        self.ticks = 0;
    }

    /// Says whether the robot was at the lamp in this tick, or the two touched. The trial goes on either way.
    pub fn tick(&mut self) -> bool {
        self.simulation.advance(1);
        self.ticks += 1;
        let mut is_won = false;
        for (index, robot) in self.robots.iter_mut().enumerate() {
            let run = self.simulation.run_so_far(index);
            (robot.before, robot.pose) = (robot.pose, run.end());
            robot.readings = run.readings_at(0.0).try_into().unwrap_or_default();
            robot.sampled = array::from_fn(|sensor| self.simulation.has_sampled(index, sensor));
            is_won |= self.simulation.has_met_mate(index)
                || self.lamp.is_some_and(|lamp| run.has_just_come_within(lamp, self.lab.experiment.goal_radius));
            self.simulation.forget_run(index);
        }
        is_won
    }

    /// In the order of [`Task::species`].
    pub fn robots(&self) -> &[LiveRobot] {
        &self.robots
    }

    /// Since the last start.
    pub fn ticks(&self) -> usize {
        self.ticks
    }

    pub fn tick_s(&self) -> f32 {
        self.lab.experiment.step
    }

    /// The lamp to be reached. Pursuit has none.
    pub fn lamp(&self) -> Option<Vec2> {
        self.lamp
    }

    /// It stays inside the arena.
    pub fn move_lamp(&mut self, to: Vec2) {
        if let Some(lamp) = self.lamp.as_mut().filter(|_| to.is_finite()) {
            *lamp = to.min(self.lab.arena(self.task).size() - LAMP_MARGIN_MM).max(Vec2::splat(LAMP_MARGIN_MM));
            self.simulation.move_lamp(0, *lamp);
        }
    }

    /// Holds the prey's left and right commands, from -1 to 1. `None` gives it back its brain.
    pub fn steer_prey(&mut self, commands: Option<[f32; 2]>) {
        let Some(index) = self.robots.iter().position(|robot| robot.species == Species::Prey) else { return };
        let robot = &self.robots[index].champion.robot;
        let finite = |command: f32| if command.is_finite() { command } else { 0.0 };
        let held = commands.map(|commands| Brain::holding(&robot.body, commands.map(finite)));
        self.simulation.set_brain(index, &robot.body, held.as_ref().unwrap_or(&robot.brain));
    }
}
