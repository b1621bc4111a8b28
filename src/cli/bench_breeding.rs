//! `hatchbot bench breeding`: how many generations scripted choosers need.

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::{Output, output};
use crate::{
    breed::{
        Rule,
        scripted::{self, Script, Success},
    },
    picture::{self, Picture, Tile},
    random::Random,
    robot::{Body, Brain},
    sim::{Entrant, Simulation},
    task::{Course, Task},
};

const MOST_GENERATIONS: u32 = 30;
const RANDOM_NETWORKS_A_SEED: usize = 5;
const HAND_WRITTEN_EXAMS: usize = 50;
const WINNERS_DRAWN: usize = 5;

#[derive(Args)]
pub struct Breeding {
    /// Games to play for each row
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Only these tasks, as in avoid,line
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    task: Vec<Task>,
    /// Only this rule
    #[arg(long, ignore_case = true)]
    rule: Option<Rule>,
    /// The result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    seeds: u32,
    most_generations: u32,
    rows: Vec<Row>,
    controls: Vec<Control>,
}

#[derive(Serialize)]
struct Row {
    task: Task,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    median: Option<u32>,
    p90: Option<u32>,
    solved_on_first_screen: f64,
    solved: f64,
}

/// Shows that a task is neither trivial nor impossible.
#[derive(Serialize)]
struct Control {
    task: Task,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    random_networks_passing: f64,
    hand_written_passing: Option<f64>,
}

impl Breeding {
    pub fn run(self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build()?;
        let mut courses = Course::all(&Body::shipped(Body::USUAL)?)?;
        courses.retain(|course| self.task.is_empty() || self.task.contains(&course.task));
        let seeds: Vec<u64> = (u64::from(self.first_seed)..).take(self.seeds as usize).collect();
        let progress = output::progress(courses.len() * seeds.len())?;
        let mut report =
            Report { seeds: self.seeds, most_generations: MOST_GENERATIONS, rows: Vec::new(), controls: Vec::new() };
        let mut winners = Vec::new();
        for course in &courses {
            progress.set_message(title(course.task, &variant(course)));
            let script = Script {
                rule: self.rule.unwrap_or(Rule::Classic),
                slip_chance: 0.0,
                most_generations: MOST_GENERATIONS,
            };
            let successes = pool.install(|| play(course, script, &seeds, &progress))?;
            report.rows.push(Row::new(course, script, &successes));
            report.controls.push(pool.install(|| Control::new(course, &seeds))?);
            winners.extend(successes.into_iter().flatten().take(WINNERS_DRAWN).map(|success| (course, success)));
        }
        progress.finish_and_clear();
        self.output.draw(|| Ok(draw(&winners)))?;
        self.output.print(&report, || report.describe())
    }
}

/// Runs `work` on runs of seeds, each with a simulation of its own, and keeps their order.
fn on_all_cores<T: Send>(course: &Course, seeds: &[u64], work: impl Fn(&[u64], &mut Simulation) -> T + Sync) -> Vec<T> {
    let run_length = seeds.len().div_ceil(2 * rayon::current_num_threads()).min(250);
    seeds.par_chunks(run_length).map(|seeds| work(seeds, &mut Simulation::new(&course.arena))).collect()
}

fn play(course: &Course, script: Script, seeds: &[u64], progress: &ProgressBar) -> Result<Vec<Option<Success>>> {
    let parts = on_all_cores(course, seeds, |seeds, simulation| {
        scripted::play(course, script, seeds, simulation).inspect(|_| progress.inc(seeds.len() as u64))
    });
    Ok(parts.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

impl Row {
    fn new(course: &Course, script: Script, successes: &[Option<Success>]) -> Self {
        let mut solved: Vec<u32> = successes.iter().flatten().map(|success| success.generation).collect();
        solved.sort_unstable();
        // The generation by which that share of all the games had succeeded.
        let percentile = |percent: usize| solved.get((successes.len() * percent).div_ceil(100) - 1).copied();
        let share = |count: usize| count as f64 / successes.len() as f64;
        Self {
            task: course.task,
            rule: format!("{:?}", script.rule).to_lowercase(),
            variant: variant(course),
            median: percentile(50),
            p90: percentile(90),
            solved_on_first_screen: share(solved.partition_point(|generation| *generation == 1)),
            solved: share(solved.len()),
        }
    }
}

impl Control {
    fn new(course: &Course, seeds: &[u64]) -> Result<Self> {
        let passing = |seeds: &[u64], each: usize, brain: &(dyn Fn(&mut Random) -> Brain + Sync)| {
            let verdicts = on_all_cores(course, seeds, |seeds, simulation| {
                let streams = seeds.iter().flat_map(|seed| (0..each as u64).map(|key| Random::keyed(!*seed, key)));
                let candidates: Vec<_> =
                    streams.map(|mut random| (brain(&mut random), course.exam(&mut random))).collect();
                course.examine(simulation, &candidates.iter().map(|(brain, exam)| (brain, exam)).collect::<Vec<_>>())
            });
            verdicts.iter().flatten().filter(|passed| **passed).count() as f64 / (seeds.len() * each) as f64
        };
        Ok(Self {
            task: course.task,
            variant: variant(course),
            random_networks_passing: passing(seeds, RANDOM_NETWORKS_A_SEED, &|random| {
                Brain::random(&course.body, random)
            }),
            hand_written_passing: course
                .hand_written()?
                .map(|brain| passing(&seeds[..1], HAND_WRITTEN_EXAMS, &|_| brain.clone())),
        })
    }
}

impl Report {
    fn describe(&self) -> String {
        let generations =
            |count: Option<u32>| count.map_or(format!("over {}", self.most_generations), |count| count.to_string());
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let rows = self.rows.iter().map(|row| {
            let (median, p90) = (generations(row.median), generations(row.p90));
            [
                title(row.task, &row.variant),
                row.rule.clone(),
                median,
                p90,
                percent(row.solved_on_first_screen),
                percent(row.solved),
            ]
        });
        let controls = self.controls.iter().map(|control| {
            let hand_written = control.hand_written_passing.map_or("-".to_owned(), percent);
            [title(control.task, &control.variant), percent(control.random_networks_passing), hand_written]
        });
        format!(
            "Generations to success, over {} games with scripted choosers (not children)\n{}\n\nExams passed\n{}",
            self.seeds,
            output::table(["task", "rule", "median", "90th percentile", "solved on first screen", "solved"], rows),
            output::table(["task", "random networks", "hand-written controller"], controls),
        )
    }
}

fn variant(course: &Course) -> Option<String> {
    course.shipped.map(|name| format!("shipped arena: {name}"))
}

fn title(task: Task, variant: &Option<String>) -> String {
    variant.as_ref().map_or(task.name(), |variant| format!("{} ({variant})", task.name()))
}

/// The first few winners of each row, each from a start that it has not met.
fn draw(winners: &[(&Course, Success)]) -> Picture {
    let mut random = Random::new(0);
    let mut trial = |(course, success): &(&Course, Success)| {
        let entrant = Entrant {
            body: &course.body,
            brain: &success.winner,
            start: course.unseen_start(&mut random),
            seed: random.bits(),
        };
        Simulation::new(&course.arena).run(&[entrant], course.exam_conditions()).remove(0)
    };
    let runs: Vec<_> = winners.iter().map(&mut trial).collect();
    let tiles = winners.iter().zip(&runs).map(|((course, success), run)| Tile {
        arena: &course.arena,
        body: &course.body,
        run,
        caption: format!("{}, generation {}", course.task.name(), success.generation),
    });
    picture::sheet(&tiles.collect::<Vec<_>>(), WINNERS_DRAWN)
}
