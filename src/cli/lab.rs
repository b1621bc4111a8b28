//! `hatchbot lab`: runs an experiment, and writes its figures, tables, champions and report.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::{Output, Threads, lab_findings::Findings, output};
use crate::lab::{
    self, Control, Plan, Task,
    study::{Folder, Outcome},
};

const MOST_SEEDS: u64 = 10_000;

#[derive(Args)]
pub struct Lab {
    #[arg(help = format!(
        "An experiment's file, one of {}, or `phototaxis` or `pursuit` for that half of the paper",
        lab::SHIPPED.names().join(", ")
    ))]
    experiment: PathBuf,
    /// How many seeds, from 1; or a range such as 11-20, for one job of several that share the folder
    #[arg(long, default_value = "5", value_name = "N|FIRST-LAST", value_parser = seeds)]
    seeds: RangeInclusive<u64>,
    /// Also run the controls, or only those that are named
    #[arg(long, value_name = "NAMES", num_args = 0.., require_equals = true, value_delimiter = ',')]
    controls: Option<Vec<Control>>,
    /// Run one of the experiment's two tasks
    #[arg(long)]
    only: Option<Task>,
    /// The folder for the results. Runs that it already has are not made again [default: lab-EXPERIMENT]
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The seed that figures 4 to 6 show alone [default: the lowest]
    #[arg(long, value_name = "SEED")]
    show: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Summary {
    folder: String,
    /// Those that this command made, and their robot-steps.
    new_runs: usize,
    robot_steps: u64,
    #[serde(flatten)]
    findings: Findings,
}

impl Lab {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let half = self.experiment.to_str().and_then(|name| Task::from_str(name, true).ok());
        let experiment = if half.is_some() { Path::new("paper") } else { &self.experiment };
        let lab = lab::Lab::open(experiment)?;
        // The longer runs first, so that no core is left with a long one at the end.
        let tasks = self.only.or(half).map_or(vec![Task::Pursuit, Task::Phototaxis], |task| vec![task]);
        let plans = self.plans(&lab, &tasks)?;
        output::check_outputs([(self.output.picture.as_ref(), None)])?;
        let name = experiment.file_stem().unwrap_or_default().to_string_lossy();
        let path = self.out.clone().unwrap_or_else(|| format!("lab-{name}").into());
        let folder = Folder::open(&path, &lab)?;
        let levels = folder.open_levels()?;
        // A file that cannot be used is better found before the work than after it.
        let mut seeds = self.seeds.clone().collect_vec();
        for level in &levels {
            seeds.extend(level.study()?.outcomes().iter().map(|run| run.plan.seed));
        }
        seeds.sort_unstable();
        let shown = self.show.unwrap_or(seeds[0]);
        ensure!(seeds.contains(&shown), "--show names seed {shown}, which is neither in the folder nor in --seeds");

        let missing = |level: &Folder| plans.iter().copied().filter(|plan| !level.has(*plan)).collect_vec();
        let work = levels.iter().map(|level| (level, missing(level))).collect_vec();
        let new_runs = work.iter().map(|(_, plans)| plans.len()).sum();
        let robot_steps = make(&work, new_runs * lab.experiment().generations as usize)?;
        let findings = Findings::publish(&folder, &levels, shown)?;

        self.output.draw(|| Ok(findings.picture()))?;
        let summary = Summary { folder: path.display().to_string(), new_runs, robot_steps, findings };
        self.output.print(&summary, || {
            let (found, folder) = (summary.findings.describe(), &summary.folder);
            format!("{found}\nNew runs: {new_runs}. The report, figures, tables and champions are in {folder}.")
        })
    }

    fn plans(&self, lab: &lab::Lab, tasks: &[Task]) -> Result<Vec<Plan>> {
        let plans = self.seeds.clone().cartesian_product(tasks);
        let mut plans = plans.flat_map(|(seed, task)| lab.plans(*task, seed, self.controls.is_some())).collect_vec();
        ensure!(!plans.is_empty(), "this experiment has no speeds for that task");
        let named = self.controls.as_deref().unwrap_or_default();
        for control in named {
            let name = format!("{control:?}").to_lowercase();
            ensure!(
                plans.iter().any(|plan| plan.control == *control),
                "these runs have no `{name}` control: `frozen` needs pursuit, and `fixed` an experiment with `placement`"
            );
        }
        plans.retain(|plan| plan.control == Control::None || named.is_empty() || named.contains(&plan.control));
        Ok(plans)
    }
}

/// Each run is saved as it ends, so stopping the program loses only those under way. Returns the robot-steps.
fn make(work: &[(&Folder, Vec<Plan>)], generations: usize) -> Result<u64> {
    let progress = output::progress(generations)?;
    let teams = work.iter().flat_map(|(folder, plans)| {
        folder.lab().teams(plans, rayon::current_num_threads()).into_iter().map(move |team| (folder, team))
    });
    let steps = teams.par_bridge().map(|(folder, team)| {
        progress.set_message(team[0].name());
        let mut robot_steps = 0;
        let outcomes = Outcome::of_all(folder.lab(), team, |run| {
            robot_steps += if run.is_finished() { run.robot_steps() } else { 0 };
            progress.inc(1);
        });
        outcomes.iter().try_for_each(|outcome| folder.keep(outcome))?;
        Ok(robot_steps)
    });
    let steps = steps.sum();
    progress.finish_and_clear();
    steps
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once('-').unwrap_or(("1", text));
    match (first.trim().parse::<u64>(), last.trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MOST_SEEDS => Ok(first..=last),
        _ => Err(format!("give a number of seeds from 1 to {MOST_SEEDS}, or a range of no more, such as 11-20")),
    }
}
