//! `hatchbot bench teaching`: how many presses a scripted teacher needs, and what Good and teaching are worth.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::{
    Output,
    bench::{CourseFilter, Runs, for_each_seed, on_all_cores, percent, percentile, seed_count, share, variant},
    output,
};
use crate::{
    breed::{
        ROUND_S, Rule, Setup,
        scripted::teaching::{MOST_PRESSES, pick_and_teach, presses_to_teach, remembers_the_line},
        teach::Method,
    },
    evolve::Population,
    picture::{self, Bar},
    robot::Body,
    task::{Course, Task},
};

#[derive(Args)]
pub struct Teaching {
    /// Robots to teach for each row
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = seed_count())]
    seeds: u32,
    /// Only this rule
    #[arg(long, ignore_case = true)]
    rule: Option<Method>,
    #[command(flatten)]
    filter: CourseFilter,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    output: Output,
}

#[derive(Default, Serialize)]
struct Report {
    seeds: u32,
    rows: Vec<Row>,
    forgetting: Vec<Forgetting>,
}

#[derive(Serialize)]
struct Row {
    task: Task,
    rule: Method,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    unit: &'static str,
    median: Option<u32>,
    p90: Option<u32>,
    solved: f64,
}

/// The share of line followers that can no longer follow a line after being taught about an obstacle.
#[derive(Serialize)]
struct Forgetting {
    rule: Method,
    without_good: f64,
    with_good: f64,
}

impl Teaching {
    pub fn run(self) -> Result<()> {
        self.runs.threads.start()?;
        let (body, seeds) = (Body::shipped(Body::USUAL)?, self.runs.seeds(self.seeds));
        let courses = [Task::Avoid, Task::Line, Task::Light, Task::Wall].map(|task| Course::standard(task, &body));
        let courses = self.filter.apply(courses.into())?;
        let mut methods =
            vec![(Method::Literal, None), (Method::Classic, Some(Rule::Classic)), (Method::Helped, Some(Rule::Helped))];
        methods.retain(|(method, _)| self.rule.is_none_or(|rule| rule == *method));
        let in_games =
            || methods.iter().filter(|_| !self.filter.plain).filter_map(|(method, rule)| Some((*method, (*rule)?)));
        let progress = output::progress(courses.len() * (methods.len() + in_games().count()))?;

        let mut report = Report { seeds: self.seeds, ..Report::default() };
        for course in &courses {
            progress.set_message(course.task.name());
            for (method, _) in &methods {
                let presses =
                    on_all_cores(&seeds, |seeds, backstage| Ok(presses_to_teach(course, *method, seeds, backstage)))?;
                report.rows.push(Row::new(course, *method, None, "presses", &presses));
                progress.inc(1);
            }
            for (method, rule) in in_games() {
                report.rows.extend(watching_rows(course, method, rule, &seeds)?);
                progress.inc(1);
            }
        }
        for (method, _) in in_games() {
            report.forgetting.push(Forgetting::new(method, &body, &seeds)?);
        }
        progress.finish_and_clear();
        self.output.draw(|| report.chart())?;
        self.output.print(&report, || report.describe())
    }
}

/// Picking alone against picking and teaching, with the robots watched together and, as in the paper, in turn.
fn watching_rows(course: &Course, method: Method, rule: Rule, seeds: &[u64]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (teaches, how) in [(false, "picking alone"), (true, "picking and teaching")] {
        let games =
            for_each_seed(seeds, |seed, backstage| Ok(pick_and_teach(course, rule, teaches, seed, backstage)?))?;
        for (turns, watched) in [(1, "together"), (Setup::USUAL_POPULATION as u32, "one by one")] {
            let seconds = games
                .iter()
                .map(|game| game.map(|game| ((game.screens * turns) as f32 * ROUND_S + game.lesson_s).round() as u32));
            rows.push(Row::new(
                course,
                method,
                Some(&format!("{how}, watched {watched}")),
                "seconds",
                &seconds.collect::<Vec<_>>(),
            ));
        }
    }
    Ok(rows)
}

impl Row {
    fn new(course: &Course, rule: Method, more: Option<&str>, unit: &'static str, tries: &[Option<u32>]) -> Self {
        let (median, p90, solved) = (percentile(tries, 50), percentile(tries, 90), share(tries, Option::is_some));
        Self { task: course.task, rule, variant: variant(course, more), unit, median, p90, solved }
    }
}

impl Forgetting {
    fn new(rule: Method, body: &Arc<Body>, seeds: &[u64]) -> Result<Self> {
        let (roads, loop_course) =
            (Course::in_shipped(Task::Detour, "roads", body)?, Course::in_shipped(Task::Line, "loop", body)?);
        let followers = Population::shipped("line", Body::USUAL)?.brains;
        let forgot = |presses_good| {
            let remembered = for_each_seed(seeds, |seed, backstage| {
                let follower = &followers[seed as usize % followers.len()];
                Ok(remembers_the_line(&roads, &loop_course, follower, (rule, presses_good), seed, backstage))
            });
            remembered.map(|remembered| share(&remembered, |remembered| !remembered))
        };
        Ok(Self { rule, without_good: forgot(false)?, with_good: forgot(true)? })
    }
}

impl Report {
    fn describe(&self) -> String {
        let name = |rule: Method| format!("{rule:?}").to_lowercase();
        let rows = self.rows.iter().map(|row| {
            let [median, p90] =
                [row.median, row.p90].map(|count| count.map_or("not reached".to_owned(), |count| count.to_string()));
            [
                row.task.name(),
                name(row.rule),
                row.variant.clone().unwrap_or_default(),
                row.unit.into(),
                median,
                p90,
                percent(row.solved),
            ]
        });
        let forgetting =
            self.forgetting.iter().map(|row| [name(row.rule), percent(row.without_good), percent(row.with_good)]);
        format!(
            "Effort to success, over {} robots with a scripted teacher (not a child)\n{}\n\nLine followers that lose the line when taught about an obstacle\n{}",
            self.seeds,
            output::table(["task", "rule", "variant", "unit", "median", "90th percentile", "solved"], rows),
            output::table(["rule", "without Good", "with Good"], forgetting),
        )
    }

    fn chart(&self) -> Result<picture::Picture> {
        let bar = |row: &Row| Bar {
            label: format!("{}, {:?}", row.task.name(), row.rule).to_lowercase(),
            value: row.median.unwrap_or(MOST_PRESSES).into(),
        };
        let bars: Vec<Bar> = self.rows.iter().filter(|row| row.variant.is_none()).map(bar).collect();
        picture::bar_chart("Teaching by a scripted teacher", "median presses of Bad (100: not reached)", &bars)
    }
}
