//! Tables from measurements: Evorobot's sample files, and CSV as spreadsheets save it.

mod columns;
mod evorobot;
mod grid;
mod measurements;
mod numbers;
mod scale;
mod spreadsheet;

use std::{fmt, path::Path};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::{Table, Values};
use crate::files::{self, Checks, Document, Source, Version};
pub use spreadsheet::NO_ECHO;

/// A Khepera's sample file takes 0.3 MB, and holds 28,800 readings.
const MOST_BYTES: u64 = 16 << 20;
const MOST_READINGS: usize = 1_000_000;
const MOST_PROBLEMS: usize = 10;
const LONGEST_QUOTE: usize = 40;

/// Each settles something that a file may leave open.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "What the file leaves open")]
pub struct Options {
    /// The reading, or motor command, that counts as 1
    #[arg(long, value_name = "N", value_parser = finite, allow_negative_numbers = true)]
    pub full_scale: Option<f64>,
    /// The reading that counts as 0. Readings beyond it or the full scale are then held there
    #[arg(long, value_name = "N", value_parser = finite, allow_negative_numbers = true)]
    pub zero: Option<f64>,
    /// The most by which a value strays, as a share from 0 to 1 [default: from repeated measurements]
    #[arg(long, value_name = "SHARE", value_parser = finite)]
    pub noise: Option<f64>,
    /// The file's decimal mark. The other one then groups thousands
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<Decimal>,
    /// The side that the file's angles and turns count towards [default: left in CSV, right in a sample file]
    #[arg(long, value_name = "SIDE")]
    pub angles: Option<Side>,
    /// Take only the rows that have this in their `sensor` column
    #[arg(long, value_name = "NAME")]
    pub sensor: Option<String>,
    /// For a sensor measured on one side: it reads the same on the other
    #[arg(long)]
    pub mirror: bool,
    /// For a sensor measured at one angle: it reads the same this many degrees to each side
    #[arg(long, value_name = "DEG", value_parser = finite)]
    pub spread: Option<f64>,
    /// Leave out empty cells, and fill what was not measured by straight lines between its neighbours
    #[arg(long)]
    pub fill_gaps: bool,
    /// For motors: the diameter of the measured robot's wheels
    #[arg(long, value_name = "MM", value_parser = finite)]
    pub wheel: Option<f64>,
    /// For motors: the distance between its wheels
    #[arg(long, value_name = "MM", value_parser = finite)]
    pub track: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Side {
    Left,
    Right,
}

#[derive(Debug)]
pub struct Imported {
    pub table: Table,
    /// What was left out or changed, and what the owner should know.
    pub notes: Vec<String>,
}

/// Why a file gives no table.
#[derive(Debug, thiserror::Error)]
pub struct Refusal {
    file: String,
    problems: Vec<Problem>,
}

#[derive(Debug)]
struct Problem {
    line: Option<usize>,
    message: String,
}

/// What each kind of file gives.
struct Measured {
    values: Values,
    noise: Option<f64>,
    full_speed: Option<f64>,
    /// For the table's `source`: how the file's numbers became the table's.
    scale: String,
}

pub fn read(path: &Path, options: &Options) -> Result<Imported, Refusal> {
    let name = path.display().to_string();
    let bytes = files::read_bytes(path, MOST_BYTES).map_err(|error| {
        let problems = error.problems.iter().map(|problem| Problem::whole(format!("it {}", problem.message)));
        Refusal { file: name.clone(), problems: problems.collect() }
    })?;
    parse(&name, &bytes, options)
}

pub fn parse(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, Refusal> {
    convert(Path::new(name), bytes, options).map_err(|problems| Refusal { file: name.to_owned(), problems })
}

fn convert(path: &Path, bytes: &[u8], options: &Options) -> Result<Imported, Vec<Problem>> {
    if bytes.len() as u64 > MOST_BYTES {
        return Problem::whole(format!("it is larger than the limit of {} MB", MOST_BYTES >> 20)).stop();
    }
    // Only numbers and plain names are read, so a letter that is lost from another encoding does no harm.
    let (text, _) = files::text_of(bytes);
    if text.contains('\0') {
        return Problem::whole("this is not plain text; in a spreadsheet, save it again as CSV (UTF-8)").stop();
    } else if text.trim().is_empty() {
        return Problem::whole("the file is empty").stop();
    }
    let mut notes = Vec::new();
    let read = if evorobot::is_one(path, &text) { evorobot::read } else { measurements::read };
    let measured = read(&text, options, &mut notes)?;
    let noise = options.noise.or(measured.noise).unwrap_or_else(|| {
        notes.push("Nothing was measured twice, so the noise is 0. `--noise 0.03` would give it 3%.".to_owned());
        0.0
    });
    let table = Table {
        version: Version,
        // The file's name alone, because a path may hold the user's name.
        source: format!("Imported from {}. {}", path.file_name().unwrap_or_default().display(), measured.scale),
        noise: tidy(noise),
        full_speed: measured.full_speed.map(tidy),
        values: measured.values,
    };
    let problems = Checks::findings(|checks| table.check(checks), || Source::new("", table.to_ron()));
    if !problems.is_empty() {
        return Err(problems
            .iter()
            .map(|problem| Problem::whole(format!("in its table, {}", problem.message)))
            .collect());
    }
    Ok(Imported { table, notes })
}

/// To five decimals, which keeps every count of a 16-bit sensor. Adding zero turns -0 into 0.
fn tidy(number: f64) -> f32 {
    ((number * 1e5).round() / 1e5 + 0.0) as f32
}

/// From -180 to 180 and to the left.
fn bearing(angle_deg: f64, towards: Side) -> f32 {
    let angle_deg = towards.to_left(angle_deg);
    tidy(if angle_deg.abs() <= 180.0 { angle_deg } else { (angle_deg + 180.0).rem_euclid(360.0) - 180.0 })
}

/// A user's text, fit for a message.
fn quote(text: &str) -> String {
    let short: String = text.chars().filter(|letter| !letter.is_control()).take(LONGEST_QUOTE).collect();
    format!("`{short}`")
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("this is not a number")
}

impl Side {
    fn to_left(self, angle: f64) -> f64 {
        if self == Self::Left { angle } else { -angle }
    }
}

impl Problem {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    fn whole(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    fn stop<T>(self) -> Result<T, Vec<Self>> {
        Err(self.into())
    }
}

impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.problems.iter().take(MOST_PROBLEMS).map(|Problem { line, message }| match line {
            Some(line) => format!("{}, line {line}: {message}", self.file),
            None => format!("{}: {message}", self.file),
        });
        let more = (self.problems.len() > MOST_PROBLEMS).then(|| "and more".to_owned());
        f.write_str(&lines.chain(more).join("\n"))
    }
}
