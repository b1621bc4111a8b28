//! Many runs together: which to make, what is measured in them, and what that says of the paper's claims.

mod claims;
mod folder;
mod measures;
mod placement;
mod progress;
mod report;

use itertools::Itertools;

use super::{Control, Lab, Plan, Run, Species, Standing, Task, trials::BATCH_ROBOTS};
pub use claims::{Claim, Verdict};
pub use folder::Folder;
pub use measures::{Measures, Sample};
pub use placement::{Layout, Placed, Placement, PlacementRow, Spread};
pub use progress::Tournament;
pub use report::{Cell, Report};

/// A finished run.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub plan: Plan,
    /// In the order of [`Task::species`], each with at least one generation.
    pub histories: Vec<Vec<Standing>>,
}

pub struct Study {
    pub lab: Lab,
    outcomes: Vec<Outcome>,
}

impl Outcome {
    /// Runs each plan to its end, and calls `each` after every generation. Together they take less time than apart.
    pub fn of_all(lab: &Lab, plans: &[Plan], mut each: impl FnMut(&Run)) -> Vec<Self> {
        let mut runs = plans.iter().map(|plan| Run::new(lab, *plan)).collect_vec();
        for runs in runs.chunk_by_mut(|a, b| a.plan().task == b.plan().task) {
            while !runs[0].is_finished() {
                Run::advance_together(runs);
                runs.iter().for_each(&mut each);
            }
        }
        let outcome = |run: &Run| {
            let histories = run.plan().task.species().iter().map(|species| run.history(*species).to_vec()).collect();
            Self { plan: run.plan(), histories }
        };
        runs.iter().map(outcome).collect()
    }

    pub fn populations(&self) -> impl Iterator<Item = (Species, &[Standing])> {
        self.plan.task.species().iter().copied().zip(self.histories.iter().map(Vec::as_slice))
    }

    /// Of the seekers or the predators, whom the claims are about.
    pub fn measures(&self) -> Measures {
        Measures::of(&self.histories[0])
    }
}

impl Lab {
    /// One seed's runs of a task, with the controls that its claims are set beside if they are wanted.
    pub fn plans(&self, task: Task, seed: u64, with_controls: bool) -> Vec<Plan> {
        let speeds = self.speeds(task);
        let (ends, fastest) = (self.slowest_and_fastest(task), &speeds[speeds.len().saturating_sub(1)..]);
        let cells: &[(Control, &[f32])] = match task {
            _ if !with_controls => &[(Control::None, speeds)],
            Task::Phototaxis => &[(Control::None, speeds), (Control::Drift, speeds), (Control::Inert, &ends)],
            Task::Pursuit => &[
                (Control::None, speeds),
                (Control::Drift, fastest),
                (Control::Inert, fastest),
                (Control::Frozen, fastest),
            ],
        };
        let plans = |&(control, speeds): &(Control, &[f32])| {
            speeds.iter().map(|&speed| Plan { task, speed, control, seed }).collect_vec()
        };
        let fixed = (with_controls && self.experiment.placement).then_some((Control::Fixed, speeds));
        cells.iter().chain(&fixed).flat_map(plans).collect()
    }

    /// Neighbours among the plans that are worth running together, yet leave work for so many threads.
    pub fn teams<'a>(&self, plans: &'a [Plan], threads: usize) -> Vec<&'a [Plan]> {
        let most = Task::ALL.map(|task| {
            let robots = self.experiment.population as usize * task.species().len();
            let share = plans.iter().filter(|plan| plan.task == task).count().div_ceil(threads);
            (BATCH_ROBOTS / robots).min(share).max(1)
        });
        let split = |alike: &'a [Plan]| {
            let teams = alike.len().div_ceil(most[alike[0].task as usize]);
            alike.chunks(alike.len().div_ceil(teams))
        };
        plans.chunk_by(|a, b| a.task == b.task).flat_map(split).collect()
    }

    /// One speed if there is only one, and none if the task is left out.
    pub fn slowest_and_fastest(&self, task: Task) -> Vec<f32> {
        let speeds = self.speeds(task);
        speeds.first().into_iter().chain(speeds.last()).copied().dedup().collect()
    }
}

impl Study {
    /// The order in which runs finished makes no difference.
    pub fn new(lab: Lab, mut outcomes: Vec<Outcome>) -> Self {
        outcomes
            .sort_by_key(|Outcome { plan, .. }| (plan.task as u8, plan.control as u8, plan.speed.to_bits(), plan.seed));
        Self { lab, outcomes }
    }

    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The runs that differ only in their seeds.
    pub fn cell(&self, task: Task, speed: f32, control: Control) -> impl Iterator<Item = &Outcome> + Clone {
        self.outcomes
            .iter()
            .filter(move |Outcome { plan, .. }| (plan.task, plan.speed, plan.control) == (task, speed, control))
    }

    /// `None` if no such run has been made.
    pub fn sample(&self, task: Task, speed: f32, control: Control, measure: fn(&Measures) -> f32) -> Option<Sample> {
        Sample::of(self.cell(task, speed, control).map(|outcome| measure(&outcome.measures())))
    }
}
