//! Populations that evolve apart, and so may find different ways to do a task.

use std::sync::Arc;

use super::{Evolution, Individual, Trial, Variation, best_first, trials};
use crate::{arena::Arena, random::Random, robot::Body};

pub(super) struct Islands(pub Vec<Evolution>);

/// Evolution from random brains, from beginning to end.
#[derive(Clone, Copy)]
pub struct Search {
    /// Of all the islands together, each of which needs at least one.
    pub population: usize,
    pub islands: usize,
    pub generations: u32,
    pub trials_a_generation: usize,
    /// The last generation is ranked on so many new starts.
    pub ranking_trials: usize,
    pub variation: Variation,
}

pub struct Found {
    /// Best first.
    pub robots: Vec<Individual>,
    /// For starts that selection never saw.
    pub unseen: Random,
}

impl Islands {
    /// A generation on each. Returns the survivors' scores, in the order of [`Self::members`].
    pub fn advance(&mut self, mut fitness: impl FnMut(&[Individual], &[Trial]) -> Vec<f32>) -> Vec<f32> {
        self.0.iter_mut().flat_map(|island| island.advance(&mut fitness)).collect()
    }

    pub fn members(&self) -> impl Iterator<Item = &Individual> {
        self.0.iter().flat_map(|island| &island.members)
    }
}

impl Search {
    /// `fitness` scores robots over trials, and `watch` is given each generation's survivors' scores.
    pub fn run(
        self,
        arena: &Arc<Arena>,
        body: &Arc<Body>,
        seed: u64,
        mut fitness: impl FnMut(&[Individual], &[Trial]) -> Vec<f32>,
        mut watch: impl FnMut(&[f32]),
    ) -> Found {
        let island = |index: usize| {
            let (size, random) = ((self.population + index) / self.islands, Random::keyed(seed, index as u64 + 1));
            Evolution::from_scratch(arena.clone(), body.clone(), size, self.trials_a_generation, random)
                .varying(self.variation)
        };
        let mut islands = Islands((0..self.islands).map(island).collect());
        for _ in 0..self.generations {
            watch(&islands.advance(&mut fitness));
        }
        let (survivors, mut unseen): (Vec<_>, _) = (islands.members().cloned().collect(), Random::keyed(seed, 0));
        let scores = fitness(&survivors, &trials(arena, body, self.ranking_trials, &mut unseen));
        Found { robots: best_first(scores, survivors).map(|(_, robot)| robot).collect(), unseen }
    }
}
