//! `hatchbot bench moving`: whether bred jeeps still do their task in a body that can be built.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::{
    Printer,
    bench::{self, CourseFilter, Runs, on_all_cores, percent, seed_count, share, variant},
    output,
};
use crate::{
    breed::{
        Rule,
        scripted::picking::{Picking, Script, play},
    },
    evolve::{Readiness, Refit},
    random::Random,
    robot::{Body, Brain, Robot},
    task::{Course, Task},
};

const SCRIPT: Script = Script { rule: Rule::Helped, picking: Picking::Clean, most_generations: 10 };

#[derive(Args)]
pub struct Moving {
    /// Jeeps to breed for each row
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = seed_count())]
    seeds: u32,
    /// The body to move them to
    #[arg(long, default_value = "spike")]
    body: PathBuf,
    #[command(flatten)]
    filter: CourseFilter,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    printer: Printer,
}

#[derive(Serialize)]
struct Row {
    task: Task,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    robots: usize,
    /// Shares of them that pass one new exam, before and after the move.
    pass_as_jeeps: f64,
    pass_when_moved: f64,
    mean_likeness: f32,
    ready_for_the_floor: f64,
}

struct Outcome {
    passes: [bool; 2],
    likeness: f32,
    is_ready: bool,
}

impl Moving {
    pub fn run(self) -> Result<()> {
        self.runs.threads.start()?;
        let body = Body::open(&self.body)?;
        let mut courses = Course::all(&Body::shipped(Body::USUAL)?)?;
        courses.retain(|course| {
            course.task.is_sensed_by(&body)
                && matches!(course.task, Task::Avoid | Task::Line | Task::Light | Task::Wall)
        });
        let seeds = self.runs.seeds(self.seeds);
        let rows = bench::rows(&self.filter.apply(courses)?, |course| Row::new(course, &body, &seeds))?;
        self.printer.print(&serde_json::json!({ "rows": rows }), || {
            let header =
                ["task", "variant", "robots", "pass as jeeps", "pass when moved", "likeness", "ready for the floor"];
            let table = output::table(header, rows.iter().map(Row::cells));
            format!("Jeeps bred by scripted choosers (not children), and moved to {}\n{table}", body.name)
        })
    }
}

impl Row {
    fn new(course: &Course, body: &Arc<Body>, seeds: &[u64]) -> Result<Self> {
        let moved_course = Course { body: body.clone(), ..course.clone() };
        let outcomes = on_all_cores(seeds, |seeds, backstage| {
            let winners = play(course, SCRIPT, seeds, backstage)?.into_iter().zip(seeds);
            let mut outcome = |brain: Brain, seed: u64| {
                let jeep =
                    Robot { name: String::new(), bred_in: String::new(), look: None, body: course.body.clone(), brain };
                let moved = Refit::new(&jeep, body, &course.arena)?.finish();
                let exam = course.exam(&mut Random::new(!seed));
                let passes = [(course, &jeep), (&moved_course, &moved.robot)].map(|(course, robot)| {
                    let simulation = &mut backstage.ground(&course.arena, &course.body).simulation;
                    course.examine(simulation, &[(&robot.brain, &exam)])[0]
                });
                let is_ready = Readiness::of(&moved.robot, &course.arena).is_ready();
                Ok(Outcome { passes, likeness: moved.likeness, is_ready })
            };
            winners.filter_map(|(success, seed)| Some(outcome(success?.winner, *seed))).collect()
        })?;
        Ok(Self {
            task: course.task,
            variant: variant(course, None),
            robots: outcomes.len(),
            pass_as_jeeps: share(&outcomes, |outcome| outcome.passes[0]),
            pass_when_moved: share(&outcomes, |outcome| outcome.passes[1]),
            mean_likeness: outcomes.iter().map(|outcome| outcome.likeness).sum::<f32>() / outcomes.len() as f32,
            ready_for_the_floor: share(&outcomes, |outcome| outcome.is_ready),
        })
    }

    fn cells(&self) -> [String; 7] {
        let [before, after, likeness, ready] =
            [self.pass_as_jeeps, self.pass_when_moved, self.mean_likeness.into(), self.ready_for_the_floor]
                .map(percent);
        [
            self.task.name(),
            self.variant.clone().unwrap_or_default(),
            self.robots.to_string(),
            before,
            after,
            likeness,
            ready,
        ]
    }
}
