//! How a command gives its result: as text or JSON, and as a picture.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;
use comfy_table::{Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::{
    picture::{Format, Picture},
    sim::Run,
};

#[derive(Args)]
pub struct Output {
    /// Print the result as one JSON value
    #[arg(long)]
    pub json: bool,
    /// Also draw the result
    #[arg(long, value_name = "FILE.svg|png", value_parser = picture_path)]
    pub picture: Option<PathBuf>,
}

impl Output {
    pub fn print<Text: Display>(&self, result: &impl Serialize, text: impl FnOnce() -> Text) -> Result<()> {
        let text = if self.json { serde_json::to_string(result)? } else { text().to_string() };
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{text}")?;
        Ok(out.flush()?)
    }

    pub fn draw(&self, picture: impl FnOnce() -> Result<Picture>) -> Result<()> {
        match &self.picture {
            Some(path) => Ok(picture()?.save(path)?),
            None => Ok(()),
        }
    }
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    Format::of(Path::new(text)).map(|_| text.into()).ok_or("a picture's name must end in .svg or .png")
}

/// A slip in a file name must not write one kind of file over the one being read.
pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<()> {
    let is_same = input.canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output));
    ensure!(!is_same, "{} is the file being read; write to another", output.display());
    Ok(())
}

pub fn table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    Table::new().load_style(presets::ASCII_MARKDOWN).set_header(header).add_rows(rows).to_string()
}

/// On standard error, and only in a terminal.
pub fn progress(steps: usize) -> Result<ProgressBar> {
    Ok(ProgressBar::new(steps as u64).with_style(ProgressStyle::with_template("{wide_bar} {percent}% {eta} {msg:28}")?))
}

/// `[x, y, heading]` for each step.
pub fn trail(run: &Run) -> Vec<[f32; 3]> {
    run.steps.iter().map(|step| [step.at.x, step.at.y, step.heading_deg()]).collect()
}
