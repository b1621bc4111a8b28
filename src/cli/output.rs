//! How a command gives its result: as text or JSON, and as a picture.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use clap::Args;
use comfy_table::{Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::{
    files::{Kind, Source, is_an_input},
    picture::{Format, Picture},
    sim::Run,
};

/// For a result that has nothing to draw.
#[derive(Args)]
pub struct Printer {
    /// Print the result as one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Output {
    #[command(flatten)]
    printer: Printer,
    /// Also draw the result
    #[arg(long, value_name = "FILE.svg|png|pdf", value_parser = picture_path)]
    pub picture: Option<PathBuf>,
}

impl Printer {
    pub fn print<Text: Display>(&self, result: &impl Serialize, text: impl FnOnce() -> Text) -> Result<()> {
        let text = if self.json { serde_json::to_string(result)? } else { text().to_string() };
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{text}")?;
        Ok(out.flush()?)
    }
}

impl Output {
    pub fn is_json(&self) -> bool {
        self.printer.json
    }

    pub fn print<Text: Display>(&self, result: &impl Serialize, text: impl FnOnce() -> Text) -> Result<()> {
        self.printer.print(result, text)
    }

    pub fn draw(&self, picture: impl FnOnce() -> Result<Picture>) -> Result<()> {
        match &self.picture {
            Some(path) => refuse_to_replace(path, None).and_then(|()| Ok(picture()?.save(path)?)),
            None => Ok(()),
        }
    }
}

pub fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    Format::of(Path::new(text)).map(|_| text.into()).ok_or("a picture's name must end in .svg, .png or .pdf")
}

/// A slip in a name must not write over an input, nor over one of the product's files unless it is of the kind being written.
pub fn refuse_to_replace(path: &Path, writing: Option<Kind>) -> Result<()> {
    let source = path.is_file().then(|| Source::peek(path).ok()).flatten();
    match source.as_ref().and_then(|source| Some((source, Kind::recognise(source)?))) {
        Some((_, there)) if Some(there) != writing => {
            bail!("{} holds a saved {}; write to another file", path.display(), there.name())
        }
        Some((source, _)) if super::check::is_from_newer(source) => {
            bail!("{} is from a newer Hatchbot; write to another file", path.display())
        }
        _ if is_an_input(path) => bail!("{} is one of this command's inputs; write to another file", path.display()),
        _ => Ok(()),
    }
}

/// Before the work, so that a slip in a name does not throw a long run away.
pub fn check_outputs<'a>(outputs: impl IntoIterator<Item = (Option<&'a PathBuf>, Option<Kind>)>) -> Result<()> {
    let mut taken = Vec::new();
    for (path, kind) in outputs {
        let Some(path) = path else { continue };
        let folder = crate::files::folder_of(path);
        ensure!(
            folder.is_dir() && !path.is_dir(),
            "{} cannot be saved: it is a folder, or its folder does not exist",
            path.display()
        );
        let place = (folder.canonicalize()?, path.file_name());
        ensure!(!taken.contains(&place), "{} is named for two different results", path.display());
        taken.push(place);
        refuse_to_replace(path, kind)?;
    }
    Ok(())
}

pub fn table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    Table::new().load_style(presets::ASCII_MARKDOWN).set_header(header).add_rows(rows).to_string()
}

/// As in "1 sheet" and "2 sheets".
pub fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

/// On standard error, and only in a terminal.
pub fn progress(steps: usize) -> Result<ProgressBar> {
    Ok(ProgressBar::new(steps as u64).with_style(ProgressStyle::with_template("{wide_bar} {percent}% {eta} {msg:28}")?))
}

/// `[x, y, heading]` for each step.
pub fn trail(run: &Run) -> Vec<[f32; 3]> {
    run.steps.iter().map(|step| [step.at.x, step.at.y, step.heading_deg()]).collect()
}
