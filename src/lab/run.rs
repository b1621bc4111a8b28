//! One run: the populations of one task, speed and seed, a generation at a time.

use std::slice;

use itertools::{iproduct, izip};

use super::{
    Genome, Lab, Pairing, Plan, SENSORS, Species, decode::Creature, population::Population, selection, trials::Bench,
};
use crate::{
    random::Random,
    robot::{Body, Robot},
};

/// One population in one generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub best: f32,
    pub mean: f32,
    /// The population's mean share of the budget for each sensor.
    pub dependence: [f32; SENSORS],
    /// The robot with the best record over its life so far.
    pub champion: Genome,
}

pub struct Champion {
    pub robot: Robot,
    /// Each sensor's share of the budget.
    pub shares: [f32; SENSORS],
}

pub struct Run {
    lab: Lab,
    plan: Plan,
    populations: Vec<Population>,
    /// Runs that advance together use the first one's.
    bench: Option<Bench>,
    random: Random,
    robot_steps: u64,
}

impl Lab {
    /// The robot that a genome stands for in a run.
    pub fn champion(&self, plan: Plan, species: Species, genome: Genome) -> Champion {
        let Creature { body, brain, shares, .. } = self.creature(plan, self.chassis_of(plan, species), genome);
        let name = format!("{species:?} of {}", plan.name());
        Champion { robot: Robot { name, bred_in: self.arena(plan.task).name.clone(), look: None, body, brain }, shares }
    }

    pub(super) fn chassis_of(&self, plan: Plan, species: Species) -> Body {
        self.chassis(plan.task, if species == Species::Predator { self.experiment.predator_speed } else { plan.speed })
    }

    pub(super) fn creature(&self, plan: Plan, chassis: Body, genome: Genome) -> Creature {
        Creature::new(genome, chassis, &self.experiment, plan.control)
    }
}

impl Run {
    pub fn new(lab: &Lab, plan: Plan) -> Self {
        let mut random = plan.random(0);
        let populations = plan.task.species().iter().map(|of| Population::new(lab, plan, *of, &mut random)).collect();
        Self { lab: lab.clone(), plan, populations, bench: None, random, robot_steps: 0 }
    }

    pub fn lab(&self) -> &Lab {
        &self.lab
    }

    pub fn plan(&self) -> Plan {
        self.plan
    }

    /// How many have been tested so far.
    pub fn generations(&self) -> usize {
        self.populations[0].history.len()
    }

    /// Whether it has had the experiment's number of generations. It can still go on.
    pub fn is_finished(&self) -> bool {
        self.generations() >= self.lab.experiment.generations as usize
    }

    pub fn robot_steps(&self) -> u64 {
        self.robot_steps
    }

    /// A standing for each generation so far; none for a species of the other task.
    pub fn history(&self, species: Species) -> &[Standing] {
        self.populations.iter().find(|population| population.species == species).map_or(&[], |found| &found.history)
    }

    /// In the order of [`super::Task::species`]; none for a generation, counted from 0, that is still to come.
    pub fn champions(&self, generation: usize) -> Vec<Champion> {
        let champion = |population: &Population| {
            Some(self.lab.champion(self.plan, population.species, population.history.get(generation)?.champion))
        };
        self.populations.iter().filter_map(champion).collect()
    }

    /// Tests a generation, notes how it stood, and breeds the next.
    pub fn advance(&mut self) {
        Self::advance_together(slice::from_mut(self));
    }

    /// Each comes out as it would alone, but their trials share batches, which is quicker.
    /// They are of one lab and one task.
    pub(super) fn advance_together(runs: &mut [Self]) {
        let Some(Self { lab, plan, .. }) = runs.first() else { return };
        let (lab, task) = (lab.clone(), plan.task);
        let (experiment, sides) = (lab.experiment(), task.species().len());
        let size = experiment.population as usize;
        let meets_all = experiment.pairing == Pairing::All && sides > 1;
        let mut totals = vec![vec![vec![0.0; size]; sides]; runs.len()];
        let mut bench = runs[0].bench.take().unwrap_or_else(|| Bench::new(&lab, task));
        for _ in 0..experiment.trials {
            let pair_up = |run: &mut Self| match meets_all {
                true => iproduct!(0..size, 0..size).map(Into::into).collect(),
                false => selection::shuffled(size, &mut run.random).into_iter().enumerate().map(Into::into).collect(),
            };
            let pairs: Vec<Vec<[usize; 2]>> = runs.iter_mut().map(pair_up).collect();
            let entrants = runs.iter_mut().zip(&pairs).flat_map(|(Self { populations, random, .. }, pairs)| {
                let populations = &*populations;
                let robots =
                    pairs.iter().flat_map(|pair| populations.iter().zip(pair).map(|(of, at)| &of.members[*at]));
                lab.floor(task).entrants(robots, random)
            });
            let mut all_steps = bench.steps(entrants).into_iter();
            for (run, totals, pairs) in izip!(&mut *runs, &mut totals, &pairs) {
                for (pair, steps) in pairs.iter().zip(&mut all_steps) {
                    let time = experiment.time_taken(steps);
                    izip!(&mut *totals, pair, [1.0 - time, time])
                        .for_each(|(totals, at, fitness)| totals[*at] += fitness);
                    run.robot_steps += u64::from(steps) * sides as u64;
                }
            }
        }
        runs[0].bench = Some(bench);
        let trials_each = experiment.trials as usize * if meets_all { size } else { 1 };
        totals.iter_mut().flatten().flatten().for_each(|total| *total /= trials_each as f32);
        for (Self { plan, populations, random, .. }, all_fitness) in runs.iter_mut().zip(totals) {
            for (population, fitness) in populations.iter_mut().zip(all_fitness) {
                population.note(&fitness);
                population.breed(&lab, *plan, fitness, random);
            }
        }
    }
}
