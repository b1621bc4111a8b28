//! `hatchbot print`: an arena at true scale.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use super::{Output, output};
use crate::{
    arena::Arena,
    files,
    picture::{Format, Paper, Printout},
    robot::Body,
    task::Challenge,
};

#[derive(Args)]
pub struct Print {
    /// An arena's or a challenge's file; or obstacles, roads, loop, lamp, rooms, or a shipped challenge such as maze
    arena: PathBuf,
    /// Without it, the sheets are only counted
    #[arg(short, long, value_name = "FILE.pdf")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    paper: Paper,
    /// Write the one-page plan, and no sheets
    #[arg(long, requires = "out")]
    plan_only: bool,
    #[command(flatten)]
    output: Output,
}

impl Print {
    pub fn run(self) -> Result<()> {
        let arena = Arena::open(&self.arena, 0.0).or_else(|error| {
            let challenge = Body::shipped(Body::USUAL).and_then(|body| Challenge::open(&self.arena, &body));
            challenge.map(|challenge| Arena::clone(&challenge.arena)).map_err(|_| error)
        })?;
        let printout = Printout::new(&arena, self.paper);
        let sheets = if self.plan_only { Vec::new() } else { printout.labels() };
        let count =
            format!("{} of {:?} paper, and a one-page plan", output::counted(sheets.len(), "sheet"), self.paper);
        if let Some(path) = &self.out {
            ensure!(Format::of(path) == Some(Format::Pdf), "{} must end in .pdf", path.display());
            output::check_outputs([(Some(path), None), (self.output.picture.as_ref(), None)])?;
            eprintln!("Drawing {count}");
            let pdf = match self.plan_only {
                true => printout.plan().encode(Format::Pdf).context("the plan could not be drawn")?,
                false => printout.pdf().context("the arena cannot be printed")?,
            };
            files::save(path, pdf)?;
        }
        self.output.draw(|| Ok(printout.plan()))?;
        let file = self.out.as_ref().map(|path| path.display().to_string());
        let result = json!({ "file": file, "sheets": sheets.len(), "labels": sheets });
        self.output
            .print(&result, || file.map_or(count.clone(), |file| format!("{file}: {count}; print it at actual size")))
    }
}
