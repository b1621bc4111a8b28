//! `hatchbot run`: one trial.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::Serialize;

use super::{Output, output};
use crate::{
    arena::{Arena, Space, Start},
    files,
    picture::{self, Tile},
    random::Random,
    robot::{Body, Robot},
    sim::{self, Conditions, Entrant, Simulation},
    task::measure,
};

/// More than a day, for the jeep.
const MOST_TICKS: usize = 1_000_000;

#[derive(Args)]
pub struct Run {
    /// A robot's file
    robot: PathBuf,
    /// A file, or obstacles, roads, loop, lamp or rooms
    #[arg(long)]
    arena: PathBuf,
    /// How long the trial lasts [default: the arena's, or 30]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds: Option<f32>,
    /// Sets the noise, and the start unless --start does
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Millimetres, and degrees counter-clockwise from +x [default: one of the arena's]
    #[arg(long, value_name = "X,Y,DEG", value_parser = start, allow_hyphen_values = true)]
    start: Option<Start>,
    /// Take sensors and motors exactly as their tables give them
    #[arg(long)]
    no_noise: bool,
    /// End the trial when the robot first runs into something
    #[arg(long)]
    until_bump: bool,
    /// Write each tick: t, x, y, heading, left, right, then the sensors; - is standard output
    #[arg(long, value_name = "FILE|-")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Summary {
    seconds: f64,
    tick: f32,
    path_mm: f32,
    blocked_share: f32,
    trail: Vec<[f32; 3]>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let Robot { name, body, brain, .. } = Robot::read(&self.robot)?;
        let arena = Arena::open(&self.arena, body.radius)?;
        let is_csv_printed = self.csv.as_deref() == Some(Path::new("-"));
        ensure!(!(is_csv_printed && self.output.is_json()), "--csv - and --json both print; give --csv a file");
        let csv_file = self.csv.as_ref().filter(|_| !is_csv_printed);
        output::check_outputs([(csv_file, None), (self.output.picture.as_ref(), None)])?;
        let seconds = self.seconds.unwrap_or(arena.trial_s().max(body.tick));
        let longest = MOST_TICKS as f32 * body.tick;
        ensure!(
            (body.tick..=longest).contains(&seconds),
            "--seconds must be from {} to {longest} for this robot, but is {seconds}",
            body.tick
        );

        let (space, mut random) = (Space::of(&arena), Random::new(self.seed));
        let seed = random.bits();
        let start = self.start.unwrap_or_else(|| space.start(body.radius, &mut random));
        if let Some(objection) = space.objection(start.at.into(), body.radius) {
            bail!("--start: {objection}");
        }
        let entrant = [Entrant { body: &body, brain: &brain, start, seed }];
        let conditions =
            Conditions { noise: !self.no_noise, ends_at_bump: self.until_bump, ..Conditions::lasting(seconds) };
        let mut simulation = Simulation::new(&arena);
        let run = simulation.run(&entrant, conditions).remove(0);
        self.output.draw(|| Ok(picture::sheet(&[Tile { arena: &arena, body: &body, run: &run, caption: name }], 1)))?;

        if let Some(path) = &self.csv {
            // One more tick gives the last pose its readings.
            let longer = Conditions { seconds: run.seconds() + body.tick, ends_at_bump: false, ..conditions };
            let csv = simulation.judge(&entrant, longer.with_signals(), |_, run| csv(run, &body)).remove(0)?;
            if is_csv_printed {
                return Ok(io::stdout().write_all(&csv)?);
            }
            files::save(path, csv)?;
        }
        let summary = Summary {
            seconds: time_s(run.ticks(), &body),
            tick: body.tick,
            path_mm: measure::path_mm(&run.steps),
            blocked_share: measure::blocked_share(&run.steps),
            trail: output::trail(&run),
        };
        self.output.print(&summary, || {
            let (Summary { seconds, path_mm, blocked_share, .. }, end) = (&summary, run.end());
            format!(
                "In {seconds} s it drove {path_mm:.0} mm from ({}, {}) to ({:.0}, {:.0}), and was blocked for {:.0}% of the time.",
                start.at.0, start.at.1, end.at.x, end.at.y, 100.0 * blocked_share
            )
        })
    }
}

fn start(text: &str) -> Result<Start, &'static str> {
    let numbers: Option<Vec<f32>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|n: &f32| n.is_finite())).collect();
    match numbers.as_deref() {
        Some(&[x, y, heading]) => Ok(Start { at: (x, y), heading }),
        _ => Err("expected three numbers, as in 250,400,90"),
    }
}

/// In whole microseconds, so that three ticks of 0.1 s print as 0.3.
fn time_s(ticks: usize, body: &Body) -> f64 {
    ticks as f64 * (f64::from(body.tick) * 1e6).round() / 1e6
}

/// A row for each pose, with what the robot sensed there and the commands that it then gave.
fn csv(run: &sim::Run, body: &Body) -> Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let sensors = body.sensors.iter().map(|sensor| sensor.name.as_str());
    csv.write_record(["t", "x", "y", "heading", "left", "right"].into_iter().chain(sensors))?;
    for (tick, step) in run.steps.iter().enumerate() {
        let Some((commands, readings)) = run.signals(tick) else { break };
        csv.serialize((time_s(tick, body), step.at.x, step.at.y, step.heading_deg(), commands, readings))?;
    }
    Ok(csv.into_inner()?)
}
