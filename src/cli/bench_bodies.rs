//! `hatchbot bench bodies`: does evolving the body beat evolving the brain alone?

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use bevy::math::Vec2;
use clap::{Args, value_parser};
use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::{
    Printer,
    bench::{self, Runs, for_each_seed, percent, seed_count},
    output,
};
use crate::{
    arena::Arena,
    evolve::{Found, Individual, Search, Trial, Variation, trials},
    lab::study::Sample,
    random::Random,
    robot::{Body, Mount, SensorKind},
    sim::Simulation,
    task::{Goal, Referee},
};

const POPULATION: usize = 30;
const TRIALS: usize = 4;
/// The best of the last generation is chosen on so many starts, and then tested on so many more.
const RANKING_TRIALS: usize = 16;
const TESTING_TRIALS: usize = 64;

#[derive(Args)]
pub struct Bodies {
    /// Runs of evolution for each row
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    seeds: u32,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// Only the rows whose sensors start badly placed
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    printer: Printer,
}

/// Where the pair of sensors starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Placing {
    Bad,
    /// Drawn for each seed, so that the result does not hang on our choice of a bad one.
    Random,
    /// Shows what other wheels and finer placing gain by themselves.
    Good,
}

#[derive(Serialize)]
struct Row {
    task: &'static str,
    sensors: Placing,
    brain_alone: Arm,
    with_body: Arm,
    /// In how many seeds the robot whose body evolved scored higher.
    body_wins: usize,
    gain: Sample,
}

#[derive(Serialize)]
struct Arm {
    mean: f32,
    deviation: f32,
    /// Each seed's best robot's, on unseen starts.
    scores: Vec<f32>,
    /// The share of those starts that were passed.
    passes: f64,
}

impl Bodies {
    pub fn run(self) -> Result<()> {
        self.runs.threads.start()?;
        let placings = &[Placing::Bad, Placing::Random, Placing::Good][..if self.plain { 1 } else { 3 }];
        let tasks = [("line", SensorKind::Floor), ("light", SensorKind::Light)];
        let cases = iproduct!(tasks, placings).collect_vec();
        let rows = bench::rows(&cases, |(task, placing)| self.row(*task, **placing))?;
        self.printer.print(&serde_json::json!({ "rows": rows }), || {
            let header =
                ["task", "sensors start", "brain alone", "passes", "with the body", "passes", "gain", "body wins"];
            let table = output::table(header, rows.iter().map(Row::cells));
            let key = "mean ± standard deviation (lowest to highest); the gain ± two standard errors";
            format!("The best robot's score after {} generations: {key}\n{table}", self.generations)
        })
    }

    fn row(&self, (task, kind): (&'static str, SensorKind), placing: Placing) -> Result<Row> {
        let (goal, base) = (Goal::shipped(task)?, Body::shipped("ev3")?);
        let arena = Arc::new(Arena::shipped(goal.arena.as_deref().context("the task has no arena")?, base.radius)?);
        let referee = Referee::new(&goal, &arena);
        let outcomes = for_each_seed(&self.runs.seeds(self.seeds), |seed, backstage| {
            let body = placing.on(&base, kind, &mut Random::keyed(seed, 2))?;
            let simulation = &mut backstage.ground(&arena, &base).simulation;
            Ok([false, true].map(|evolve_body| self.outcome(&arena, &body, &referee, evolve_body, seed, simulation)))
        })?;
        let sample = |values: Vec<f32>| Sample::of(values.into_iter()).context("there are no seeds");
        let arm = |way: usize| -> Result<Arm> {
            let (scores, passes): (Vec<f32>, Vec<f32>) = outcomes.iter().map(|outcome| outcome[way]).unzip();
            let Sample { mean, spread: deviation, .. } = sample(scores.clone())?;
            Ok(Arm { mean, deviation, scores, passes: sample(passes)?.mean.into() })
        };
        let gains: Vec<f32> = outcomes.iter().map(|[alone, with_body]| with_body.0 - alone.0).collect();
        let body_wins = gains.iter().filter(|gain| **gain > 0.0).count();
        Ok(Row { task, sensors: placing, brain_alone: arm(0)?, with_body: arm(1)?, body_wins, gain: sample(gains)? })
    }

    /// The best robot's mean score, and the share of its starts that it passes.
    fn outcome(
        &self,
        arena: &Arc<Arena>,
        body: &Arc<Body>,
        referee: &Referee,
        evolve_body: bool,
        seed: u64,
        simulation: &mut Simulation,
    ) -> (f32, f32) {
        let search = Search {
            population: POPULATION,
            islands: 1,
            generations: self.generations,
            trials_a_generation: TRIALS,
            ranking_trials: RANKING_TRIALS,
            variation: Variation { evolve_body, ..Variation::default() },
        };
        let fitness =
            |robots: &[Individual], trials: &[Trial]| Individual::fitness(robots, simulation, trials, referee);
        let Found { robots, mut unseen } = search.run(arena, body, seed, fitness, |_| {});
        let (best, tests) = (&robots[..1], trials(arena, body, TESTING_TRIALS, &mut unseen));
        let score = Individual::fitness(best, simulation, &tests, referee)[0];
        (score, Individual::passes(best, simulation, &tests, referee)[0])
    }
}

impl Placing {
    /// The base with spare parts, and just two sensors of that kind.
    fn on(self, base: &Body, kind: SensorKind, random: &mut Random) -> Result<Arc<Body>> {
        let mut body = Body { sensors: Vec::new(), ..base.squared_up() };
        body.build.iter_mut().for_each(|build| build.spares = true);
        for side in [1.0, -1.0] {
            let [x, y, facing_deg] = match (self, kind) {
                // Both on the axle, left of its middle; or side by side, both looking straight back.
                (Self::Bad, SensorKind::Floor) => [0.0, 20.0 + 12.0 * side, 0.0],
                (Self::Bad, _) => [0.0, 16.0 * side, 180.0],
                (Self::Random, _) => [base.radius, base.radius, 180.0].map(|most| random.between(-most, most)),
                (Self::Good, _) => [56.0, 16.0 * side, 45.0 * side],
            };
            let added = body.add_sensor(kind, Mount { at: Vec2::new(x, y), facing_deg });
            added.map_err(|snag| anyhow!("the pair of sensors does not fit: {snag:?}"))?;
        }
        Ok(Arc::new(body))
    }
}

impl Row {
    fn cells(&self) -> [String; 8] {
        let spread = |Arm { mean, deviation, scores, .. }: &Arm| {
            let (lowest, highest) = scores.iter().copied().minmax().into_option().unwrap_or_default();
            format!("{mean:.2} ± {deviation:.2} ({lowest:.2} to {highest:.2})")
        };
        let margin = self.gain.margin.map(|margin| format!(" ± {margin:.2}")).unwrap_or_default();
        [
            self.task.to_owned(),
            format!("{:?}", self.sensors).to_lowercase(),
            spread(&self.brain_alone),
            percent(self.brain_alone.passes),
            spread(&self.with_body),
            percent(self.with_body.passes),
            format!("{:+.2}{margin}", self.gain.mean),
            format!("{} of {}", self.body_wins, self.with_body.scores.len()),
        ]
    }
}
