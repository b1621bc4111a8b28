//! `hatchbot bench memory`: whether evolution finds a robot that remembers a cue, with and without growing brains.

use std::sync::Arc;

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

use super::{
    Printer,
    bench::{self, Runs, for_each_seed, percent, seed_count, share},
    output,
};
use crate::{
    arena::Arena,
    breed::Backstage,
    evolve::{Found, Individual, Search, Trial, Variation, trials_from_each_start},
    robot::Body,
    sim::Entrant,
    task::{Challenge, Referee},
};

/// Given these, `hatchbot evolve` finds the same robot from a seed. One island often settles on a way of driving
/// that no small memory can steer.
const ISLANDS: usize = 8;
const POPULATION: usize = 200;
const TRIALS: usize = 4;
const RANKING_TRIALS: usize = 32;
const TESTS_A_START: usize = 100;
/// A robot succeeds if it passes this share of the tests from each start.
const SUCCESS: f64 = 0.85;

#[derive(Args)]
pub struct Memory {
    /// Runs of evolution for each row
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    seeds: u32,
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// Only the row for growing brains
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    printer: Printer,
}

#[derive(Serialize)]
struct Row {
    brain: &'static str,
    has_mat: bool,
    succeeded: usize,
    /// The mean share of the tests that the robots passed.
    passes: f64,
    /// Each seed's best.
    robots: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    /// The share of the tests passed from each start, the mat's first.
    passes: Vec<f64>,
    /// Those that lead on to an output.
    hidden_neurons: usize,
}

impl Memory {
    pub fn run(self) -> Result<()> {
        self.runs.threads.start()?;
        let body = Body::shipped(Body::USUAL)?;
        let challenge = Challenge::shipped("memory", &body)?;
        let arms = &[(true, true), (false, true), (false, false)][..if self.plain { 1 } else { 3 }];
        let rows = bench::rows(arms, |arm| self.row(&challenge, &body, *arm))?;
        self.printer.print(&serde_json::json!({ "rows": rows }), || {
            let header = ["brain", "arena", "seeds that succeed", "tests passed", "worst seed", "best seed"];
            let table = output::table(header, rows.iter().map(Row::cells));
            format!(
                "The best robot after {} generations, on {TESTS_A_START} unseen tests from each start\n{table}",
                self.generations
            )
        })
    }

    /// Without the mat, a robot cannot but ignore it.
    fn row(&self, challenge: &Challenge, body: &Arc<Body>, (grow_brain, has_mat): (bool, bool)) -> Result<Row> {
        let mut arena = Arena::clone(&challenge.arena);
        arena.floor.retain(|mark| has_mat || mark.shade() < 1.0);
        let (referee, arena) = (Referee::new(&challenge.goal, &arena), Arc::new(arena));
        let robots = for_each_seed(&self.runs.seeds(self.seeds), |seed, backstage| {
            Ok(self.outcome(&arena, body, &referee, grow_brain, seed, backstage))
        })?;
        Ok(Row {
            brain: if grow_brain { "growing" } else { "fixed" },
            has_mat,
            succeeded: robots.iter().filter(|robot| robot.passes.iter().all(|passes| *passes >= SUCCESS)).count(),
            passes: robots.iter().map(Outcome::mean).sum::<f64>() / robots.len() as f64,
            robots,
        })
    }

    fn outcome(
        &self,
        arena: &Arc<Arena>,
        body: &Arc<Body>,
        referee: &Referee,
        grow_brain: bool,
        seed: u64,
        backstage: &mut Backstage,
    ) -> Outcome {
        let search = Search {
            population: POPULATION,
            islands: ISLANDS,
            generations: self.generations,
            trials_a_generation: TRIALS,
            ranking_trials: RANKING_TRIALS,
            variation: Variation { grow_brain, ..Variation::default() },
        };
        let simulation = &mut backstage.ground(arena, body).simulation;
        let fitness =
            |robots: &[Individual], trials: &[Trial]| Individual::fitness(robots, simulation, trials, referee);
        let Found { robots, mut unseen } = search.run(arena, body, seed, fitness, |_| {});
        let (best, tests) = (&robots[0].brain, trials_from_each_start(arena, body, TESTS_A_START, &mut unseen));
        let entrants = Entrant::each_with_each(body, [best], &tests);
        let passed = simulation.judge(&entrants, referee.conditions(), |_, run| referee.passes(run));
        Outcome {
            passes: passed.chunks(TESTS_A_START).map(|passed| share(passed, |passed| *passed == Some(true))).collect(),
            hidden_neurons: best.without_idle_neurons().hidden.len(),
        }
    }
}

impl Outcome {
    fn mean(&self) -> f64 {
        self.passes.iter().sum::<f64>() / self.passes.len() as f64
    }
}

impl Row {
    fn cells(&self) -> [String; 6] {
        let means = || self.robots.iter().map(Outcome::mean);
        [
            self.brain.to_owned(),
            if self.has_mat { "with the mat" } else { "without the mat" }.to_owned(),
            format!("{} of {}", self.succeeded, self.robots.len()),
            percent(self.passes),
            percent(means().fold(1.0, f64::min)),
            percent(means().fold(0.0, f64::max)),
        ]
    }
}
