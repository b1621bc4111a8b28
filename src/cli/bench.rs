//! What the breeding and teaching benchmarks share.

use anyhow::Result;
use clap::Args;
use rayon::prelude::*;

use super::Threads;
use crate::{
    breed::Backstage,
    task::{Course, Task},
};

#[derive(Args)]
pub struct Sample {
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Only these tasks, as in avoid,line
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    task: Vec<Task>,
    /// Only the plain rows: the jeep, standard arenas and clean picks
    #[arg(long)]
    pub plain: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Sample {
    pub fn begin(&self) -> Result<()> {
        self.threads.start()
    }

    pub fn seeds(&self, count: u32) -> Vec<u64> {
        (u64::from(self.first_seed)..).take(count as usize).collect()
    }

    pub fn includes(&self, course: &Course) -> bool {
        (self.task.is_empty() || self.task.contains(&course.task)) && !(self.plain && course.shipped.is_some())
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
