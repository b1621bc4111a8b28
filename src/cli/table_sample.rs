//! `hatchbot table sample`: programs and sheets for measuring a real robot, and their logs as CSV.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, value_parser};
use itertools::Itertools;
use serde::Serialize;

use super::{Output, passenger::Tweaks};
use crate::{
    brick::{
        Brick, Form,
        send::{Failure, Parcel, Sending, Stage},
        survey::Survey,
    },
    files::{self, Source, suggest},
    picture::sampling_sheets,
    robot::Body,
};

#[derive(Args)]
#[command(mut_arg("calibrate", |calibrate| calibrate.hide(true)))]
pub struct Sample {
    #[arg(long, ignore_case = true)]
    brick: Brick,
    /// A body's file or a shipped name [default: the brick's own]
    #[arg(long)]
    body: Option<PathBuf>,
    /// Only this sensor, or `motors` [default: all but the bumpers]
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// The folder to write in
    #[arg(short, long, value_name = "DIR", default_value = "sampling")]
    out: PathBuf,
    /// Seconds to put the robot in each place [default: 10, or 20 where its moves are measured by hand]
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=30))]
    pause: Option<u32>,
    /// Send each program to the SPIKE or Inventor hub on USB, start it, and fill in the CSV from its log
    #[arg(long)]
    run: bool,
    /// The hub's port, which implies --run; or that of an EV3, NXT or RCX, to send it one program
    #[arg(long)]
    port: Option<String>,
    /// The slot to overwrite: 0 to 19 on a hub, 1 to 5 on the RCX [default: the last]
    #[arg(long, value_name = "N")]
    slot: Option<u8>,
    /// Fill in the CSV from what a Python program printed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["run", "port"])]
    console: Option<PathBuf>,
    /// Replace measurements, or other files of the same names, that are in the folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    tweaks: Tweaks,
}

#[derive(Serialize)]
struct Written {
    name: String,
    program: PathBuf,
    sheet: PathBuf,
    csv: PathBuf,
    /// Whether the CSV file holds measurements.
    filled: bool,
}

impl Sample {
    pub fn run(self) -> Result<()> {
        let surveys = self.surveys()?;
        let is_sending = self.run || self.port.is_some();
        if is_sending {
            self.check_sending(&surveys)?;
        }
        let mut logs = self.console.as_deref().map(|path| read_logs(path, &surveys)).transpose()?.unwrap_or_default();
        logs.resize(surveys.len(), None);
        for (survey, log) in surveys.iter().zip(&logs) {
            let csv = self.path(survey, "csv");
            ensure!(
                self.force || !(log.is_some() || is_sending && survey.is_logged()) || !is_filled(&csv, survey),
                "{} holds measurements. --force replaces them, and --only or --out avoids them",
                csv.display()
            );
        }
        fs::create_dir_all(&self.out).with_context(|| format!("{} cannot be made", self.out.display()))?;
        let mut written: Vec<Written> = surveys.iter().map(|survey| self.write(survey)).try_collect()?;
        self.output.draw(|| Ok(sampling_sheets(&surveys)))?;
        for ((survey, log), written) in surveys.iter().zip(logs).zip(&mut written) {
            if let Some(csv) = if is_sending { self.send(survey)? } else { log } {
                files::save(&written.csv, csv)?;
                written.filled = true;
            }
        }
        self.output
            .print(&serde_json::json!({ "surveys": written }), || written.iter().map(Written::describe).join("\n"))
    }

    fn surveys(&self) -> Result<Vec<Survey>> {
        let own = || self.brick.bodies().into_iter().next().context("no shipped body fits; give --body");
        let (body, tuning) = (self.body.as_ref().map_or_else(own, |body| Ok(Body::open(body)?))?, self.tweaks.tuning());
        ensure!(!tuning.calibrate, "a table holds for fixed levels, so give those in place of --calibrate");
        let mut surveys = Survey::all(&body, self.brick, &tuning, self.pause)?;
        if let Some(only) = &self.only {
            let hint = suggest(only, surveys.iter().map(|survey| survey.name.as_str()));
            surveys.retain(|survey| survey.name.eq_ignore_ascii_case(only));
            ensure!(!surveys.is_empty(), "the body `{}` has no `{only}` to measure; {hint}", body.name);
        }
        Ok(surveys)
    }

    fn check_sending(&self, surveys: &[Survey]) -> Result<()> {
        match self.brick {
            Brick::Pybricks | Brick::Ev3dev => {
                bail!("`{}` takes its programs as files. Save what they print, and give --console", self.brick.name())
            }
            Brick::Ev3 | Brick::Nxt | Brick::Rcx if surveys.len() > 1 => {
                let names = surveys.iter().map(|survey| &survey.name).join(", ");
                bail!("this brick is sent one program at a time; give --only with one of {names}")
            }
            _ => Ok(()),
        }
    }

    fn path(&self, survey: &Survey, ending: &str) -> PathBuf {
        self.out.join(format!("{}.{ending}", survey.name))
    }

    fn write(&self, survey: &Survey) -> Result<Written> {
        let [program, sheet, csv] =
            [self.brick.extension(Form::Runnable), "pdf", "csv"].map(|end| self.path(survey, end));
        for path in [&program, &sheet] {
            // One of ours always has its CSV file beside it.
            let is_ours = csv.exists() || !path.exists();
            ensure!(is_ours || self.force, "{} is there already; --force replaces it", path.display());
        }
        files::save(&program, survey.write(Form::Runnable)?)?;
        sampling_sheets(std::slice::from_ref(survey)).save(&sheet)?;
        let filled = is_filled(&csv, survey);
        if !filled {
            files::save(&csv, survey.blank_csv())?;
        }
        Ok(Written { name: survey.name.clone(), program, sheet, csv, filled })
    }

    /// The CSV text, if the brick sends a log back.
    fn send(&self, survey: &Survey) -> Result<Option<String>> {
        let parcel = Parcel {
            name: format!("sample {}", survey.name),
            slot: self.slot.unwrap_or(self.brick.usual_slot()),
            programs: vec![(self.brick, survey.upload()?)],
            plugs: Vec::new(),
            start: survey.is_logged(),
        };
        let slot = parcel.slot;
        let sending = Sending::listening(parcel, self.port.clone(), None, Some(survey.listening()));
        let (places, mut told) = (survey.places(), 0);
        let outcome = loop {
            let outcome = sending.outcome();
            let asked = survey.place_asked_for(&sending.printed()).unwrap_or(0);
            for (number, place) in (1..).zip(&places).take(asked).skip(told) {
                eprintln!("{}, place {number}: put the robot {place}, within {} s.", survey.name, survey.pause_s);
                told = number;
            }
            match outcome {
                Some(outcome) => break outcome,
                None => thread::sleep(Duration::from_millis(50)),
            }
        };
        let printed = sending.printed();
        let last_words =
            || format!("The hub's last words were:\n{}", printed.lines().collect_vec().iter().tail(5).join("\n"));
        match outcome {
            Err(Failure::Silent { stage: Stage::Done, .. }) => bail!("the program stopped early. {}", last_words()),
            Err(failure) => Err(failure.into()),
            Ok(_) if survey.is_logged() => {
                survey.filled_csv(&printed).transpose().map_err(|why| anyhow!("{why}. {}", last_words()))
            }
            Ok(sent) => {
                eprintln!("The program is on the brick, as {}.", sent.stored_as.unwrap_or(format!("number {slot}")));
                Ok(None)
            }
        }
    }
}

/// The CSV text for each survey that has a log in the file.
fn read_logs(path: &Path, surveys: &[Survey]) -> Result<Vec<Option<String>>> {
    let console = Source::read(path)?.text;
    let logs: Vec<_> = surveys.iter().map(|survey| survey.filled_csv(&console).transpose()).try_collect()?;
    ensure!(
        logs.iter().any(Option::is_some),
        "{} has no log of these programs; give the body and the levels that they were written with",
        path.display()
    );
    Ok(logs)
}

/// Anything but a blank that Hatchbot wrote may be somebody's work.
fn is_filled(path: &Path, survey: &Survey) -> bool {
    path.exists() && !fs::read_to_string(path).is_ok_and(|text| survey.is_blank(&text))
}

impl Written {
    fn describe(&self) -> String {
        let [program, sheet, csv] = [&self.program, &self.sheet, &self.csv].map(|path| path.display());
        match self.filled {
            true => format!("{}: measured. Next, `hatchbot table import {csv} -o {}.ron`", self.name, self.name),
            false => {
                format!("{}: print {sheet} and follow it. The program is {program}, and {csv} is blank.", self.name)
            }
        }
    }
}
