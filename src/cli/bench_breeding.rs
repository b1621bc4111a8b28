//! `hatchbot bench breeding`: how many generations scripted choosers need.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::{
    Output,
    bench::{CourseFilter, Runs, on_all_cores, percent, percentile, seed_count, share, variant},
    output,
};
use crate::{
    breed::{
        Rule,
        scripted::picking::{Picking, Script, Success, play},
    },
    picture::{self, Picture, Tile},
    random::Random,
    robot::{Body, Brain},
    sim::{Entrant, Simulation},
    task::{Course, Task},
};

const RANDOM_NETWORKS_A_SEED: usize = 5;
const HAND_WRITTEN_EXAMS: usize = 50;
const WINNERS_DRAWN: usize = 5;
/// Random picks seldom succeed, so their games are cut short.
const SCRIPTS: [(Script, Option<&str>); 4] = [
    (Script { rule: Rule::Classic, picking: Picking::Clean, most_generations: 30 }, None),
    (Script { rule: Rule::Helped, picking: Picking::Clean, most_generations: 30 }, None),
    (Script { rule: Rule::Helped, picking: Picking::Slipping, most_generations: 30 }, Some("20% wrong picks")),
    (Script { rule: Rule::Helped, picking: Picking::Random, most_generations: 6 }, Some("random picks")),
];
/// The other bodies have many rows, so they get one short script.
const OTHER_BODY_SCRIPTS: [(Script, Option<&str>); 1] =
    [(Script { rule: Rule::Helped, picking: Picking::Clean, most_generations: 10 }, None)];

#[derive(Args)]
pub struct Breeding {
    /// Games to play for each row [default: 1000 under classic, 200 under helped, 40 for other bodies than the jeep]
    #[arg(long, value_name = "N", value_parser = seed_count())]
    seeds: Option<u32>,
    /// Only this rule
    #[arg(long, ignore_case = true)]
    rule: Option<Rule>,
    /// Only this body: a file or a shipped name
    #[arg(long)]
    body: Option<PathBuf>,
    #[command(flatten)]
    filter: CourseFilter,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    output: Output,
}

#[derive(Default, Serialize)]
struct Report {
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
    seeds: usize,
    most_generations: u32,
    solved_on_first_screen: f64,
    solved_by_second_screen: f64,
    solved_by_third_screen: f64,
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
        self.runs.threads.start()?;
        let courses = self.courses()?;
        let progress = output::progress(courses.iter().map(|course| self.scripts(course).count()).sum())?;
        let (mut report, mut winners) = (Report::default(), Vec::new());
        for course in &courses {
            let mut drawn = Vec::new();
            let seeds = |rule| {
                let for_jeep = if rule == Rule::Classic { 1000 } else { 200 };
                self.runs.seeds(self.seeds.unwrap_or(if course.is_for_jeep() { for_jeep } else { 40 }))
            };
            for (script, more) in self.scripts(course) {
                progress.set_message(course.task.name());
                let successes =
                    on_all_cores(&seeds(script.rule), |seeds, backstage| Ok(play(course, *script, seeds, backstage)?))?;
                report.rows.push(Row::new(course, *script, *more, &successes));
                if more.is_none() {
                    drawn = successes
                        .into_iter()
                        .flatten()
                        .take(WINNERS_DRAWN)
                        .map(|success| (course, script.rule, success))
                        .collect();
                }
                progress.inc(1);
            }
            if course.is_for_jeep() || self.body.is_some() {
                winners.extend(drawn);
                report.controls.push(Control::new(course, &seeds(Rule::Classic))?);
            }
        }
        progress.finish_and_clear();
        self.output.draw(|| Ok(draw(&winners)))?;
        self.output.print(&report, || report.describe())
    }

    /// Every course for the jeep, and the standard ones for each other body that can sense them.
    fn courses(&self) -> Result<Vec<Course>> {
        let bodies = match &self.body {
            Some(body) => vec![Body::open(body)?],
            None if self.filter.plain => vec![Body::shipped(Body::USUAL)?],
            None => Body::all_shipped().collect(),
        };
        let mut courses = Vec::new();
        for body in &bodies {
            courses.extend(
                Course::all(body)?.into_iter().filter(|course| {
                    course.is_for_jeep() || (course.shipped.is_none() && course.task.is_sensed_by(body))
                }),
            );
        }
        self.filter.apply(courses)
    }

    fn scripts(&self, course: &Course) -> impl Iterator<Item = &'static (Script, Option<&'static str>)> {
        let scripts = if course.is_for_jeep() { &SCRIPTS[..] } else { &OTHER_BODY_SCRIPTS };
        scripts.iter().filter(|(script, more)| {
            self.rule.is_none_or(|rule| rule == script.rule) && !(self.filter.plain && more.is_some())
        })
    }
}

impl Row {
    fn new(course: &Course, script: Script, more: Option<&str>, successes: &[Option<Success>]) -> Self {
        let generations: Vec<Option<u32>> =
            successes.iter().map(|success| success.as_ref().map(|success| success.generation)).collect();
        let solved_by =
            |screen| share(&generations, |generation| generation.is_some_and(|generation| generation <= screen));
        Self {
            task: course.task,
            rule: format!("{:?}", script.rule).to_lowercase(),
            variant: variant(course, more),
            median: percentile(&generations, 50),
            p90: percentile(&generations, 90),
            seeds: generations.len(),
            most_generations: script.most_generations,
            solved_on_first_screen: solved_by(1),
            solved_by_second_screen: solved_by(2),
            solved_by_third_screen: solved_by(3),
            solved: solved_by(script.most_generations),
        }
    }
}

impl Control {
    fn new(course: &Course, seeds: &[u64]) -> Result<Self> {
        let passing = |seeds: &[u64], each: usize, brain: &(dyn Fn(&mut Random) -> Brain + Sync)| {
            let verdicts = on_all_cores(seeds, |seeds, backstage| {
                let streams = seeds.iter().flat_map(|seed| (0..each as u64).map(|key| Random::keyed(!*seed, key)));
                let candidates: Vec<_> =
                    streams.map(|mut random| (brain(&mut random), course.exam(&mut random))).collect();
                let candidates: Vec<_> = candidates.iter().map(|(brain, exam)| (brain, exam)).collect();
                Ok(course.examine(&mut backstage.ground(&course.arena, &course.body).simulation, &candidates))
            });
            verdicts.map(|verdicts| share(&verdicts, |passed| *passed))
        };
        let hand_written =
            course.hand_written()?.map(|brain| passing(&seeds[..1], HAND_WRITTEN_EXAMS, &|_| brain.clone()));
        Ok(Self {
            task: course.task,
            variant: variant(course, None),
            random_networks_passing: passing(seeds, RANDOM_NETWORKS_A_SEED, &|random| {
                Brain::random(&course.body, random)
            })?,
            hand_written_passing: hand_written.transpose()?,
        })
    }
}

impl Report {
    fn describe(&self) -> String {
        let rows = self.rows.iter().map(|row| {
            let [median, p90] = [row.median, row.p90]
                .map(|count| count.map_or(format!("over {}", row.most_generations), |count| count.to_string()));
            let [first, second, third, solved] =
                [row.solved_on_first_screen, row.solved_by_second_screen, row.solved_by_third_screen, row.solved]
                    .map(percent);
            [
                row.task.name(),
                row.rule.clone(),
                row.variant.clone().unwrap_or_default(),
                row.seeds.to_string(),
                median,
                p90,
                first,
                second,
                third,
                solved,
            ]
        });
        let controls = self.controls.iter().map(|control| {
            let hand_written = control.hand_written_passing.map_or("-".to_owned(), percent);
            [
                control.task.name(),
                control.variant.clone().unwrap_or_default(),
                percent(control.random_networks_passing),
                hand_written,
            ]
        });
        format!(
            "Generations to success, with scripted choosers (not children)\n{}\n\nExams passed\n{}",
            output::table(
                [
                    "task",
                    "rule",
                    "variant",
                    "games",
                    "median",
                    "90th percentile",
                    "solved by 1",
                    "by 2",
                    "by 3",
                    "in all"
                ],
                rows
            ),
            output::table(["task", "variant", "random networks", "hand-written controller"], controls),
        )
    }
}

/// The first few winners of each course, each from a start that it has not met.
fn draw(winners: &[(&Course, Rule, Success)]) -> Picture {
    let mut random = Random::new(0);
    let mut trial = |(course, _, success): &(&Course, Rule, Success)| {
        let entrant = Entrant::each_with_each(
            &course.body,
            [&success.winner],
            &[(course.unseen_start(&mut random), random.bits())],
        );
        Simulation::new(&course.arena).run(&entrant, course.exam_conditions()).remove(0)
    };
    let runs: Vec<_> = winners.iter().map(&mut trial).collect();
    let tiles = winners.iter().zip(&runs).map(|((course, rule, success), run)| Tile {
        arena: &course.arena,
        body: &course.body,
        run,
        caption: format!("{}, {rule:?}, generation {}", course.task.name(), success.generation).to_lowercase(),
    });
    picture::sheet(&tiles.collect::<Vec<_>>(), WINNERS_DRAWN)
}
