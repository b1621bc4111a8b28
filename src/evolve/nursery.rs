//! Starters for a body that has no shipped ones, evolved on the spot a generation at a time.

use std::sync::Arc;

use super::{Evolution, Individual, Population, best_first, islands::Islands};
use crate::{
    arena::Arena,
    files::Version,
    random::Random,
    robot::Body,
    sim::Simulation,
    task::{Goal, Referee},
};

const ISLANDS: u64 = 2;
const ISLAND_SIZE: usize = 16;
const TRIALS: usize = 4;
const GENERATIONS: usize = 60;

pub struct Nursery {
    name: String,
    arena: Arc<Arena>,
    body: Arc<Body>,
    referee: Referee,
    islands: Islands,
    generations: usize,
}

impl Nursery {
    /// The goal must suit the arena and the body.
    pub fn new(goal: &Goal, arena: &Arc<Arena>, body: &Arc<Body>) -> Self {
        let island = |key| Evolution::from_scratch(arena.clone(), body.clone(), ISLAND_SIZE, TRIALS, Random::new(key));
        Self {
            name: goal.name.clone(),
            arena: arena.clone(),
            body: body.clone(),
            referee: Referee::new(goal, arena),
            islands: Islands((0..ISLANDS).map(island).collect()),
            generations: 0,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.generations as f32 / GENERATIONS as f32
    }

    /// One generation, in a simulation of its arena. After the last it gives the starters.
    pub fn advance(&mut self, simulation: &mut Simulation) -> Option<Population> {
        let scores =
            self.islands.advance(|robots, trials| Individual::fitness(robots, simulation, trials, &self.referee));
        self.generations += 1;
        (self.generations >= GENERATIONS).then(|| self.population(scores))
    }

    fn population(&self, scores: Vec<f32>) -> Population {
        Population {
            version: Version,
            name: self.name.clone(),
            source: format!("Evolved by the game in \"{}\" for {GENERATIONS} generations.", self.arena.name),
            body: self.body.clone(),
            brains: best_first(scores, self.islands.members()).map(|(_, member)| member.brain.clone()).collect(),
            bodies: Vec::new(),
        }
    }
}
