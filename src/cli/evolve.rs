//! `hatchbot evolve`: evolution by a fixed fitness.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, value_parser};
use rayon::prelude::*;
use serde::Serialize;

use super::{Output, Threads, body_help, output, refuse_fixed_body};
use crate::{
    arena::Arena,
    evolve::{Found, Individual, Population, Search, Trial, Variation, trials},
    files::{self, Document, Kind, Version},
    picture,
    robot::{Alterations, Body, Robot},
    sim::Simulation,
    task::{Goal, Referee, goal},
};

/// The final population is ranked on so many starts, and then tested on so many more.
const FINAL_TRIALS: usize = 32;

#[derive(Args)]
#[command(group = ArgGroup::new("results").required(true).multiple(true))]
pub struct Evolve {
    /// A goal's file, or avoid, explore, line, wall, light or a challenge's name
    #[arg(long)]
    task: PathBuf,
    /// A file or a shipped name [default: the task's own]
    #[arg(long)]
    arena: Option<PathBuf>,
    #[arg(long, default_value = Body::USUAL, hide_default_value = true, help = body_help(Body::USUAL))]
    body: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    generations: u32,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(2..=Population::MOST_BRAINS as i64))]
    population: u16,
    /// Parts of the population that evolve apart, and so may find different ways to do the task
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
    islands: u16,
    /// New starts for each generation
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(1..=1000))]
    trials: u16,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Let brains gain and lose hidden neurons and links, memory among them
    #[arg(long)]
    grow_brain: bool,
    /// Let sensors move and turn, and wheels and track change, as the LEGO set allows
    #[arg(long)]
    evolve_body: bool,
    /// Make sensors trade sharpness against quickness, under a budget
    #[arg(long)]
    sensor_budget: bool,
    /// Where to write the best robot
    #[arg(short, long, value_name = "ROBOT", group = "results")]
    out: Option<PathBuf>,
    /// Where to write the whole population, for `breed --starters`
    #[arg(long, value_name = "FILE", group = "results")]
    population_out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    /// The best robot's mean, on starts that selection never saw.
    fitness: f32,
    /// The shares of those starts passed, if the task has rules for passing.
    best_passes: Option<f32>,
    population_passes: Option<f32>,
    /// Of the best robot.
    hidden_neurons: usize,
    body_changes: Vec<String>,
    generations: Vec<Standing>,
}

/// The fitness of one generation's survivors.
#[derive(Serialize)]
struct Standing {
    best: f32,
    mean: f32,
}

impl Standing {
    fn of(scores: &[f32]) -> Self {
        Self {
            best: scores.iter().copied().fold(f32::MIN, f32::max),
            mean: scores.iter().sum::<f32>() / scores.len() as f32,
        }
    }
}

/// Scores robots on every core.
struct Jury {
    referee: Referee,
    simulations: Vec<Simulation>,
}

impl Evolve {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let body = Body::open(&self.body)?;
        let arena = self.arena.as_ref().map(|arena| Arena::open(arena, body.radius)).transpose()?;
        let (goal, arena) = Goal::parse_for(&goal::source(&self.task)?, &body, arena)?;
        let arena = Arc::new(arena.context("this task names no arena; give one with --arena")?);
        refuse_fixed_body(&body, self.evolve_body)?;
        output::check_outputs([
            (self.out.as_ref(), Some(Kind::Robot)),
            (self.population_out.as_ref(), Some(Kind::Population)),
            (self.output.picture.as_ref(), None),
        ])?;
        let simulations = (0..rayon::current_num_threads()).map(|_| Simulation::new(&arena)).collect();
        let mut jury = Jury { referee: Referee::new(&goal, &arena), simulations };

        let (progress, mut history) = (output::progress(self.generations as usize)?, Vec::new());
        let watch = |scores: &[f32]| {
            let standing = Standing::of(scores);
            progress.set_message(format!("best {:.3}", standing.best));
            progress.inc(1);
            history.push(standing);
        };
        let fitness = |robots: &[Individual], trials: &[Trial]| jury.judge(robots, trials, Individual::fitness);
        let Found { robots, mut unseen } = self.search()?.run(&arena, &body, self.seed, fitness, watch);
        progress.finish_and_clear();
        self.save(&goal, &arena, &body, &robots)?;

        let unseen = trials(&arena, &body, FINAL_TRIALS, &mut unseen);
        let passes = jury.judge(&robots, &unseen, Individual::passes);
        let changes = robots[0].body.differences_from(&body).into_iter();
        let report = Report {
            fitness: jury.judge(&robots[..1], &unseen, Individual::fitness)[0],
            best_passes: (!goal.pass.is_empty()).then_some(passes[0]),
            population_passes: (!goal.pass.is_empty()).then(|| passes.iter().sum::<f32>() / passes.len() as f32),
            hidden_neurons: robots[0].brain.hidden.len(),
            body_changes: changes.map(|change| change.describe(&body).to_string()).collect(),
            generations: history,
        };
        self.output.draw(|| report.chart(&goal))?;
        self.output.print(&report, || report.describe())
    }

    fn search(&self) -> Result<Search> {
        ensure!(self.population >= 2 * self.islands, "each island needs a population of at least 2");
        Ok(Search {
            population: self.population.into(),
            islands: self.islands.into(),
            generations: self.generations,
            trials_a_generation: self.trials.into(),
            ranking_trials: FINAL_TRIALS,
            variation: Variation {
                grow_brain: self.grow_brain,
                evolve_body: self.evolve_body,
                budget: self.sensor_budget,
            },
        })
    }

    fn save(&self, goal: &Goal, arena: &Arena, body: &Arc<Body>, robots: &[Individual]) -> Result<()> {
        if let Some(path) = &self.out {
            let robot = Robot {
                look: None,
                name: goal.name.clone(),
                bred_in: arena.name.clone(),
                body: robots[0].body.clone(),
                brain: robots[0].brain.clone(),
            };
            files::save(path, robot.to_ron())?;
        }
        if let Some(path) = &self.population_out {
            let Self { generations, trials, islands, seed, .. } = self;
            let switches = [
                (self.grow_brain, "growing brains"),
                (self.evolve_body, "evolving bodies"),
                (self.sensor_budget, "a sensor budget"),
            ];
            let with: String =
                switches.iter().filter(|(is_on, _)| *is_on).map(|(_, what)| format!(", with {what}")).collect();
            let source = format!(
                "Evolved in \"{}\" for {generations} generations of {trials} trials, on {islands} islands, from seed {seed}{with}.",
                arena.name
            );
            let brains = robots.iter().map(|robot| robot.brain.clone()).collect();
            let own_bodies = robots.iter().filter(|_| self.evolve_body || self.sensor_budget);
            let bodies = own_bodies.map(|robot| Alterations::between(body, &robot.body)).collect();
            files::save(
                path,
                Population { version: Version, name: goal.name.clone(), source, body: body.clone(), brains, bodies }
                    .to_ron(),
            )?;
        }
        Ok(())
    }
}

impl Jury {
    fn judge(
        &mut self,
        robots: &[Individual],
        trials: &[Trial],
        measure: fn(&[Individual], &mut Simulation, &[Trial], &Referee) -> Vec<f32>,
    ) -> Vec<f32> {
        let Self { referee, simulations } = self;
        let shares = robots.par_chunks(robots.len().div_ceil(simulations.len())).zip(simulations);
        shares.flat_map_iter(|(robots, simulation)| measure(robots, simulation, trials, referee)).collect()
    }
}

impl Report {
    fn describe(&self) -> String {
        let passing = self.best_passes.zip(self.population_passes).map(|(best, all)| {
            format!(" It passes from {:.0}% of them, and the whole population from {:.0}%.", 100.0 * best, 100.0 * all)
        });
        let (generations, fitness) = (self.generations.len(), self.fitness);
        let rebuilt = (!self.body_changes.is_empty()).then(|| format!(" It now has {}.", self.body_changes.join(", ")));
        let grown =
            (self.hidden_neurons > 0).then(|| format!(" Hidden neurons in its brain: {}.", self.hidden_neurons));
        format!(
            "In generation {generations} the best robot scores {fitness:.3} on {FINAL_TRIALS} unseen starts.{}{}{}",
            passing.unwrap_or_default(),
            grown.unwrap_or_default(),
            rebuilt.unwrap_or_default()
        )
    }

    fn chart(&self, goal: &Goal) -> Result<picture::Picture> {
        let series = |value: fn(&Standing) -> f32| self.generations.iter().map(value).collect();
        let lines =
            [("best", series(|standing| standing.best)), ("mean of the survivors", series(|standing| standing.mean))];
        picture::line_chart(&goal.name, ["generation", "fitness"], &lines)
    }
}
