//! A game: every generation so far, and which one is on the screen.

use std::{ops::RangeInclusive, sync::Arc};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{Generation, Member, Picks};
use crate::{
    arena::{Arena, Space},
    evolve::mutated,
    files::{Version, is_default},
    random::Random,
    robot::{Body, Brain, Robot},
    sim::{self, Conditions, Entrant, Run, Simulation},
};

pub const POPULATION: RangeInclusive<usize> = 4..=25;
const TRIAL_SECONDS: f32 = 30.0;

/// It is also the saved file. Generations are only ever added, so undoing loses none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    #[serde(default)]
    version: Version<1>,
    /// The version of the simulation that drew its trails.
    #[serde(default)]
    simulation: Version<{ sim::VERSION }>,
    pub(super) seed: u64,
    /// For the generations to come.
    pub rule: Rule,
    pub population: usize,
    pub(super) shown: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picks: Picks,
    /// What redo brings back, last first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) undone: Vec<usize>,
    pub(super) body: Arc<Body>,
    pub(super) arenas: Vec<Arc<Arena>>,
    pub(super) generations: Vec<Generation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Rule {
    /// The rule of Lund et al.: each pick gets an equal share of mutated copies
    #[default]
    Classic,
}

/// What a new game starts from.
#[derive(Clone)]
pub struct Setup {
    pub arena: Arc<Arena>,
    pub body: Arc<Body>,
    pub seed: u64,
    pub rule: Rule,
    pub population: usize,
    /// Saved robots for the first screen, which their mutated copies fill up. With none it is random.
    pub founders: Vec<Robot>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no robot {number}: they are numbered from 1 to {count}")]
    NoSuchRobot { number: usize, count: usize },
    #[error("pick from 1 to {most} robots, not {0}", most = Picks::MOST)]
    PickCount(usize),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("the robot \"{0}\" has another body than this game's")]
    OtherBody(String),
    #[error("the robot is too large to start in this arena")]
    NoRoom,
    #[error("{founders} saved robots do not fit in a population of {population}")]
    TooManyFounders { founders: usize, population: usize },
}

impl Setup {
    pub const USUAL_POPULATION: usize = 9;

    pub fn new(arena: Arc<Arena>, body: Arc<Body>, seed: u64) -> Self {
        Self { arena, body, seed, rule: Rule::default(), population: Self::USUAL_POPULATION, founders: Vec::new() }
    }
}

impl Game {
    pub fn new(setup: Setup) -> Result<Self, Refusal> {
        let Setup { arena, body, seed, rule, population, founders } = setup;
        if let Some(stranger) = founders.iter().find(|robot| robot.body != body) {
            return Err(Refusal::OtherBody(stranger.name.clone()));
        }
        if !Space::of(&arena).has_starts_for(body.radius) {
            return Err(Refusal::NoRoom);
        }
        if founders.len() > population {
            return Err(Refusal::TooManyFounders { founders: founders.len(), population });
        }
        let mut game = Self {
            version: Version,
            simulation: Version,
            seed,
            rule,
            population,
            shown: 0,
            picks: Picks::default(),
            undone: Vec::new(),
            body,
            arenas: vec![arena],
            generations: Vec::new(),
        };
        game.start_afresh(&founders);
        Ok(game)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn body(&self) -> &Arc<Body> {
        &self.body
    }

    pub fn shown(&self) -> &Generation {
        &self.generations[self.shown]
    }

    pub fn arena(&self) -> &Arc<Arena> {
        &self.arenas[self.shown().arena]
    }

    /// The trials of the robots on the screen.
    pub fn entrants(&self) -> impl Iterator<Item = Entrant<'_>> {
        let Generation { start, noise_seed, robots, .. } = self.shown();
        robots.iter().map(|member| Entrant { body: &self.body, brain: &member.brain, start: *start, seed: *noise_seed })
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::lasting(self.shown().seconds)
    }

    /// What the robots on the screen do, in a simulation of [`Self::arena`].
    pub fn runs(&self, simulation: &mut Simulation) -> Vec<Run> {
        simulation.run(&self.entrants().collect::<Vec<_>>(), self.conditions().with_signals())
    }

    /// The place on the screen of the robot with that number.
    pub fn place_of(&self, number: usize) -> Result<usize, Refusal> {
        let count = self.shown().robots.len();
        (1..=count).contains(&number).then(|| number - 1).ok_or(Refusal::NoSuchRobot { number, count })
    }

    pub fn robot(&self, place: usize) -> Robot {
        let Member { name, brain, .. } = &self.shown().robots[place];
        Robot { name: name.clone(), bred_in: self.arena().name.clone(), body: self.body.clone(), brain: brain.clone() }
    }

    pub fn rename(&mut self, place: usize, name: &str) {
        self.generations[self.shown].robots[place].name = Robot::tidy_name(name);
    }

    /// Breeds the next generation from [`Self::picks`].
    pub fn breed(&mut self) -> Result<(), Refusal> {
        if self.picks.robots().is_empty() {
            return Err(Refusal::PickCount(0));
        }
        let (mut random, shown) = (self.next_random(), self.shown());
        let child = |parent: usize| Member::new(mutated(&shown.robots[parent].brain, &mut random), Some(parent));
        let children = self.picks.parents(self.population).map(child).collect();
        self.show_next(shown.number.saturating_add(1), self.picks.clone(), children, random);
        Ok(())
    }

    /// A whole screen of new robots.
    pub fn roll_dice(&mut self) {
        self.start_afresh(&[]);
    }

    pub fn can_undo(&self) -> bool {
        self.shown().after.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Goes back a screen, where the picks are as they were left.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let before = self.shown().after.ok_or(Refusal::NothingToUndo)?;
        self.picks = self.shown().bred_from.clone();
        self.undone.push(std::mem::replace(&mut self.shown, before));
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.shown = self.undone.pop().ok_or(Refusal::NothingToRedo)?;
        self.picks = self.undone.last().map(|next| self.generations[*next].bred_from.clone()).unwrap_or_default();
        Ok(())
    }

    fn start_afresh(&mut self, founders: &[Robot]) {
        let mut random = self.next_random();
        let member = |place: usize| match founders.get(place) {
            Some(Robot { name, brain, .. }) => Member { name: name.clone(), ..Member::new(brain.clone(), None) },
            None if founders.is_empty() => Member::new(Brain::random(&self.body, &mut random), None),
            None => Member::new(mutated(&founders[place % founders.len()].brain, &mut random), None),
        };
        let robots = (0..self.population).map(member).collect();
        self.show_next(1, Picks::default(), robots, random);
    }

    /// The same seed and the same presses give the same game; breeding again after undo gives new children.
    fn next_random(&self) -> Random {
        Random::keyed(self.seed, self.generations.len() as u64)
    }

    fn show_next(&mut self, number: u32, bred_from: Picks, robots: Vec<Member>, mut random: Random) {
        let after = (!self.generations.is_empty()).then_some(self.shown);
        let arena = after.map_or(0, |_| self.shown().arena);
        let start = Space::of(&self.arenas[arena]).start(self.body.radius, &mut random);
        let noise_seed = random.bits() >> 32;
        self.shown = self.generations.len();
        self.generations.push(Generation {
            number,
            after,
            bred_from,
            arena,
            start,
            noise_seed,
            seconds: TRIAL_SECONDS,
            robots,
        });
        self.picks = Picks::default();
        self.undone.clear();
    }
}
