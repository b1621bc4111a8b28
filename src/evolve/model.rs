//! A robot that others are compared with, start by start.

use std::sync::Arc;

use super::Trial;
use crate::{
    arena::Arena,
    robot::{Body, Brain, Robot},
    sim::{Conditions, Entrant, Run, Simulation},
    task::{Habits, Survey},
};

pub struct Model {
    pub robot: Robot,
    simulation: Simulation,
    survey: Survey,
    conditions: Conditions,
}

impl Model {
    pub fn new(robot: &Robot, arena: &Arena, seconds: f32) -> Self {
        Self {
            robot: robot.clone(),
            simulation: Simulation::new(arena),
            survey: Survey::new(arena, robot.body.radius),
            conditions: Conditions::lasting(seconds),
        }
    }

    /// How far each of the others is from behaving like it, by that measure, on average. They get the same starts and other noise.
    pub fn differences<'a>(
        &mut self,
        others: impl IntoIterator<Item = (&'a Arc<Body>, &'a Brain)>,
        trials: &[Trial],
        measure: impl Fn(&Habits, &Habits) -> f32,
    ) -> Vec<f32> {
        let Self { robot, simulation, survey, conditions } = self;
        let own_trials: Vec<Trial> = trials.iter().map(|(start, seed)| (*start, !seed)).collect();
        let own = Entrant::each_with_each(&robot.body, [&robot.brain], &own_trials);
        let own = simulation.judge(&own, *conditions, |_, run| Habits::of(run, survey));
        let entrants: Vec<Entrant> =
            others.into_iter().flat_map(|(body, brain)| Entrant::each_with_each(body, [brain], trials)).collect();
        let differences = simulation
            .judge(&entrants, *conditions, |index, run| measure(&Habits::of(run, survey), &own[index % own.len()]));
        differences.chunks(trials.len()).map(|each| each.iter().sum::<f32>() / trials.len() as f32).collect()
    }

    /// From 0 to 1, where 1 is as like it as it is to itself with other noise.
    pub fn likenesses<'a>(
        &mut self,
        others: impl IntoIterator<Item = (&'a Arc<Body>, &'a Brain)>,
        trials: &[Trial],
    ) -> Vec<f32> {
        let Robot { body, brain, .. } = self.robot.clone();
        let own = self.differences([(&body, &brain)], trials, Habits::difference)[0];
        self.differences(others, trials, Habits::difference)
            .into_iter()
            .map(|difference| (1.0 + own - difference).clamp(0.0, 1.0))
            .collect()
    }

    /// Its own run, then each of the others'.
    pub fn runs<'a>(&mut self, others: impl IntoIterator<Item = (&'a Arc<Body>, &'a Brain)>, trial: Trial) -> Vec<Run> {
        let (start, seed) = trial;
        let mut entrants = vec![Entrant { body: &self.robot.body, brain: &self.robot.brain, start, seed }];
        for (body, brain) in others {
            entrants.push(Entrant { body, brain, start, seed });
        }
        self.simulation.run(&entrants, self.conditions.with_signals())
    }
}
