//! `hatchbot export`: a robot's program as a file, with the sheet to build its body from.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde_json::json;

use super::{
    Output, output,
    passenger::{Moving, Passenger, Tweaks, refusal},
};
use crate::{
    brick::{self, Brick, Form, Job},
    files::{self, Kind},
    picture,
};

#[derive(Args)]
pub struct Export {
    /// A robot's file
    #[arg(required_unless_present = "test_drive")]
    robot: Option<PathBuf>,
    #[arg(long, ignore_case = true)]
    brick: Brick,
    /// For the NXT and RCX, the endings .nxc and .nqc give source
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    moving: Moving,
    /// Also write the robot's file, in the body that it was moved to
    #[arg(long, value_name = "ROBOT", conflicts_with = "test_drive")]
    keep: Option<PathBuf>,
    /// Leave out the build sheet, which otherwise goes beside the program as FILE.pdf
    #[arg(long)]
    no_sheet: bool,
    /// In place of a robot: go forward, then turn left, to check the motors of --body
    #[arg(long, requires = "body", conflicts_with_all = ["robot", "picture"])]
    test_drive: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    tweaks: Tweaks,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let (brick, form, tuning) = (self.brick, self.form()?, self.tweaks.tuning());
        let sheet = self.sheet_path();
        let passenger = self.robot.as_ref().map(|path| Passenger::open(path, &self.moving)).transpose()?;
        output::check_outputs([
            (Some(&self.out), None),
            (sheet.as_ref(), None),
            (self.keep.as_ref(), Some(Kind::Robot)),
            (self.output.picture.as_ref(), None),
        ])?;
        let write = |job: Job| brick::write(job, brick, form, &tuning).map_err(|misfit| refusal(misfit, brick, None));
        let (program, moved) = match passenger {
            Some(mut passenger) => {
                passenger.check_fit(brick)?;
                passenger.refit()?;
                let program = write(Job::Robot(passenger.robot()))?;
                self.output.draw(|| passenger.picture())?;
                self.keep.iter().try_for_each(|path| files::save(path, passenger.robot().to_ron()))?;
                if let Some((path, page)) = sheet.as_ref().zip(picture::build_sheet(&passenger.robot().body)) {
                    page.save(path)?;
                }
                (program, passenger.report())
            }
            None => (write(Job::TestDrive(&*self.moving.test_body()?))?, None),
        };
        files::save(&self.out, &program)?;
        let (file, bytes) = (self.out.display().to_string(), program.len());
        let sheet = sheet.map(|path| path.display().to_string());
        let result = json!({ "file": file, "brick": brick, "bytes": bytes, "moved": moved, "sheet": sheet });
        let beside = sheet.map(|sheet| format!(", and {sheet} its build sheet")).unwrap_or_default();
        self.output
            .print(&result, || format!("{file} holds the program for `{}` ({bytes} bytes){beside}.", brick.name()))
    }

    /// The program's whole name is kept, so that no other page is written over. A pipe or a device gets none.
    fn sheet_path(&self) -> Option<PathBuf> {
        let is_file = self.out.symlink_metadata().ok().is_none_or(|about| about.is_file());
        (is_file && !self.no_sheet && !self.test_drive).then(|| self.out.with_added_extension("pdf"))
    }

    /// An ending that belongs to another brick is a slip.
    fn form(&self) -> Result<Form> {
        let ending = self.out.extension().unwrap_or_default();
        let form_for = |brick: &Brick| {
            brick.forms().iter().copied().find(|form| ending.eq_ignore_ascii_case(brick.extension(*form)))
        };
        match form_for(&self.brick) {
            Some(form) => Ok(form),
            None if Brick::value_variants().iter().any(|brick| form_for(brick).is_some()) => {
                let endings = self.brick.forms().iter().map(|form| self.brick.extension(*form)).join(" or .");
                bail!("a program for `{}` ends in .{endings}, not .{}", self.brick.name(), ending.display())
            }
            None => Ok(Form::Runnable),
        }
    }
}
