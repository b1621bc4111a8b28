//! `hatchbot bench`, and what its benchmarks share.

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use rayon::prelude::*;

use super::{
    Threads, bench_bodies, bench_breeding, bench_challenges, bench_memory, bench_moving, bench_speed, bench_teaching,
    output,
};
use crate::{
    breed::Backstage,
    task::{Course, Task},
};

#[derive(Subcommand)]
pub enum Bench {
    /// Robot-steps a CPU-second, on one thread
    Speed(bench_speed::Speed),
    /// Generations that scripted choosers need for each task
    Breeding(bench_breeding::Breeding),
    /// Rounds that a scripted chooser needs for each star of each challenge
    Challenges(bench_challenges::Challenges),
    /// Presses of Bad that a scripted teacher needs for each task
    Teaching(bench_teaching::Teaching),
    /// How often evolution finds a robot that remembers a cue, with growing brains and without
    Memory(bench_memory::Memory),
    /// How many bred jeeps still do their task when moved to another body
    Moving(bench_moving::Moving),
    /// Whether evolving the body beats evolving the brain alone
    Bodies(bench_bodies::Bodies),
}

/// Each benchmark has its own `--seeds`, with its own default.
#[derive(Args)]
pub struct Runs {
    /// The seeds count up from this
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    #[command(flatten)]
    pub threads: Threads,
}

/// For the benchmarks that have a row for each course.
#[derive(Args)]
pub struct CourseFilter {
    /// Only these tasks, as in avoid,line
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    task: Vec<Task>,
    /// Only the plain rows: the jeep, standard arenas and clean picks
    #[arg(long)]
    pub plain: bool,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Speed(command) => command.run(),
            Self::Breeding(command) => command.run(),
            Self::Challenges(command) => command.run(),
            Self::Teaching(command) => command.run(),
            Self::Memory(command) => command.run(),
            Self::Moving(command) => command.run(),
            Self::Bodies(command) => command.run(),
        }
    }
}

impl Runs {
    pub fn seeds(&self, count: u32) -> Vec<u64> {
        (u64::from(self.first_seed)..).take(count as usize).collect()
    }
}

impl CourseFilter {
    pub fn apply(&self, mut courses: Vec<Course>) -> Result<Vec<Course>> {
        courses.retain(|course| {
            (self.task.is_empty() || self.task.contains(&course.task)) && !(self.plain && course.shipped.is_some())
        });
        ensure!(!courses.is_empty(), "this benchmark has no row for that --task with these options");
        Ok(courses)
    }
}

pub fn seed_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=100_000)
}

/// Runs `work` on runs of seeds, each with a backstage of its own, and keeps their order.
pub fn on_all_cores<T: Send>(
    seeds: &[u64],
    work: impl Fn(&[u64], &mut Backstage) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    // Long enough to fill a batch of the simulation, and short enough to keep memory small.
    let run_length = seeds.len().div_ceil(2 * rayon::current_num_threads()).min(64);
    let parts: Result<Vec<Vec<T>>> =
        seeds.par_chunks(run_length).map(|seeds| work(seeds, &mut Backstage::default())).collect();
    Ok(parts?.into_iter().flatten().collect())
}

/// As [`on_all_cores`], for work that takes one seed at a time.
pub fn for_each_seed<T: Send>(seeds: &[u64], work: impl Fn(u64, &mut Backstage) -> Result<T> + Sync) -> Result<Vec<T>> {
    on_all_cores(seeds, |seeds, backstage| seeds.iter().map(|seed| work(*seed, backstage)).collect())
}

/// A row for each case, behind a progress bar.
pub fn rows<Case, Row>(cases: &[Case], row: impl Fn(&Case) -> Result<Row>) -> Result<Vec<Row>> {
    let progress = output::progress(cases.len())?;
    let rows = progress.wrap_iter(cases.iter()).map(row).collect();
    progress.finish_and_clear();
    rows
}

/// The amount by which that percentage of all the tries had succeeded; `None` if so many never did.
pub fn percentile(tries: &[Option<u32>], percent: usize) -> Option<u32> {
    let mut solved: Vec<u32> = tries.iter().flatten().copied().collect();
    solved.sort_unstable();
    solved.get((tries.len() * percent).div_ceil(100) - 1).copied()
}

pub fn share<T>(tries: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    tries.iter().filter(|item| holds(item)).count() as f64 / tries.len() as f64
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// What differs from the plain rows, if anything does.
pub fn variant(course: &Course, more: Option<&str>) -> Option<String> {
    let body = (!course.is_for_jeep()).then(|| format!("body: {}", course.body.name));
    let arena = course.shipped.map(|name| format!("shipped arena: {name}"));
    let parts: Vec<String> = body.into_iter().chain(arena).chain(more.map(String::from)).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
