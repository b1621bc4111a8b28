//! Evolution by a fixed fitness, one generation at a time.
//!
//! Each member has one child, all are tried from the same new starts, and the better half lives on.

use std::sync::Arc;

use itertools::Itertools;

use super::Variation;
use crate::{
    arena::{Arena, Space, Start},
    random::Random,
    robot::{Body, Brain},
    sim::{Conditions, Entrant, Run, Simulation},
    task::{Referee, useful_sensors},
};

/// A start, and the seed of its noise.
pub type Trial = (Start, u64);

pub struct Evolution {
    arena: Arc<Arena>,
    body: Arc<Body>,
    useful_sensors: Vec<bool>,
    variation: Variation,
    trials_a_generation: usize,
    random: Random,
    /// Best first, once a generation has run.
    pub members: Vec<Individual>,
}

#[derive(Clone)]
pub struct Individual {
    pub body: Arc<Body>,
    pub brain: Brain,
    /// Which of the first members it descends from.
    pub founder: usize,
}

impl Evolution {
    /// The founders are repeated to make up the population.
    pub fn new(
        arena: Arc<Arena>,
        body: Arc<Body>,
        founders: &[Brain],
        population: usize,
        trials_a_generation: usize,
        random: Random,
    ) -> Self {
        let members = founders.iter().enumerate().cycle().take(population);
        let members =
            members.map(|(founder, brain)| Individual { body: body.clone(), brain: brain.clone(), founder }).collect();
        let useful_sensors = useful_sensors(&arena, &body);
        Self { arena, body, useful_sensors, variation: Variation::default(), trials_a_generation, random, members }
    }

    /// From random brains. A sensor with nothing to sense here gets no links, so that the robots
    /// behave the same in an arena where it has.
    pub fn from_scratch(
        arena: Arc<Arena>,
        body: Arc<Body>,
        population: usize,
        trials_a_generation: usize,
        mut random: Random,
    ) -> Self {
        let useful = useful_sensors(&arena, &body);
        let mut founders: Vec<Brain> = (0..population).map(|_| Brain::random(&body, &mut random)).collect();
        for row in founders.iter_mut().flat_map(|brain| &mut brain.rows) {
            row.iter_mut().zip(&useful).filter(|(_, useful)| !**useful).for_each(|(weight, _)| *weight = 0.0);
        }
        Self::new(arena, body, &founders, population, trials_a_generation, random)
    }

    /// Each founder gets a body of its own, which is kin to the usual one. Call it before [`Self::varying`].
    pub fn embodied(mut self, bodies: &[&Arc<Body>]) -> Self {
        self.members.iter_mut().for_each(|member| member.body = bodies[member.founder].clone());
        self
    }

    pub fn varying(mut self, variation: Variation) -> Self {
        self.members.iter_mut().for_each(|member| member.body = variation.fitted(&member.body));
        Self { variation, ..self }
    }

    /// Of the sensors' weights, only those of these will change.
    pub fn changing(self, sensors: &[bool]) -> Self {
        Self { useful_sensors: sensors.to_vec(), ..self }
    }

    /// `fitness` scores each robot over the trials. Returns the survivors' scores.
    pub fn advance(&mut self, fitness: impl FnOnce(&[Individual], &[Trial]) -> Vec<f32>) -> Vec<f32> {
        let population = self.members.len();
        let child = |parent| self.variation.varied_child(parent, &self.useful_sensors, &mut self.random);
        let children: Vec<Individual> = self.members.iter().map(child).collect();
        self.members.extend(children);
        let trials = trials(&self.arena, &self.body, self.trials_a_generation, &mut self.random);
        let scores = fitness(&self.members, &trials);

        let survivors = best_first(scores, self.members.drain(..)).take(population);
        let scores;
        (scores, self.members) = survivors.unzip();
        scores
    }
}

/// Each item with its score. Equals keep their order.
pub fn best_first<T>(
    scores: impl IntoIterator<Item = f32>,
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (f32, T)> {
    scores.into_iter().zip(items).sorted_by(|a, b| b.0.total_cmp(&a.0))
}

/// Starts as the game draws them, each moved a little so that no robot learns one start by heart.
pub fn trials(arena: &Arena, body: &Body, count: usize, random: &mut Random) -> Vec<Trial> {
    let space = Space::of(arena);
    (0..count).map(|_| (space.unseen_start(body.radius, random), random.bits())).collect()
}

/// So many from each of the arena's own starts in turn, moved a little.
pub fn trials_from_each_start(arena: &Arena, body: &Body, count: usize, random: &mut Random) -> Vec<Trial> {
    let (space, starts) = (Space::of(arena), arena.starts.iter().flat_map(|start| vec![*start; count]));
    starts.map(|start| (space.moved_a_little(start, body.radius, random), random.bits())).collect()
}

/// Each brain's mean score over the trials.
pub fn mean_scores(
    simulation: &mut Simulation,
    body: &Arc<Body>,
    brains: &[&Brain],
    trials: &[Trial],
    conditions: Conditions,
    score: impl FnMut(&Run) -> f32,
) -> Vec<f32> {
    means(simulation, &Entrant::each_with_each(body, brains.iter().copied(), trials), trials.len(), conditions, score)
}

impl Individual {
    pub fn random(body: &Arc<Body>, random: &mut Random) -> Self {
        Self { body: body.clone(), brain: Brain::random(body, random), founder: 0 }
    }

    /// Each robot in turn, from each of the starts.
    pub fn entrants<'a>(robots: impl IntoIterator<Item = &'a Self>, trials: &[Trial]) -> Vec<Entrant<'a>> {
        robots.into_iter().flat_map(|robot| Entrant::each_with_each(&robot.body, [&robot.brain], trials)).collect()
    }

    /// Each robot's mean score over the trials, in its own body.
    pub fn mean_scores(
        robots: &[Self],
        simulation: &mut Simulation,
        trials: &[Trial],
        conditions: Conditions,
        score: impl FnMut(&Run) -> f32,
    ) -> Vec<f32> {
        means(simulation, &Self::entrants(robots, trials), trials.len(), conditions, score)
    }

    /// Each robot's mean score by a goal.
    pub fn fitness(robots: &[Self], simulation: &mut Simulation, trials: &[Trial], referee: &Referee) -> Vec<f32> {
        Self::mean_scores(robots, simulation, trials, referee.conditions(), |run| referee.score(run))
    }

    /// The share of the trials that each robot passes.
    pub fn passes(robots: &[Self], simulation: &mut Simulation, trials: &[Trial], referee: &Referee) -> Vec<f32> {
        let passes = |run: &Run| f32::from(referee.passes(run) == Some(true));
        Self::mean_scores(robots, simulation, trials, referee.conditions(), passes)
    }
}

fn means(
    simulation: &mut Simulation,
    entrants: &[Entrant],
    trials: usize,
    conditions: Conditions,
    mut score: impl FnMut(&Run) -> f32,
) -> Vec<f32> {
    let scores = simulation.judge(entrants, conditions, |_, run| score(run));
    scores.chunks(trials).map(|scores| scores.iter().sum::<f32>() / trials as f32).collect()
}
