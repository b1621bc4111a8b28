//! `hatchbot check`: every problem in a file, with its line.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::Serialize;

use super::{Output, Reported, output::counted};
use crate::{
    arena::{self, Arena},
    breed::{Game, Progress, Settings},
    evolve::Population,
    files::{Cause, Document, FileError, Kind, Problem, Source},
    lab::{self, Lab},
    picture::{self, Picture},
    robot::{Body, Robot, SHIPPED_BODIES},
    table::{self, Table},
    task::{Goal, goal},
};

#[derive(Args)]
pub struct Check {
    /// Files, or the names of shipped arenas, bodies, tasks, challenges, tables and experiments
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The robot that an arena or a goal must suit
    #[arg(long, default_value = Body::USUAL)]
    body: PathBuf,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    files: Vec<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    file: String,
    kind: Option<Kind>,
    ok: bool,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

type Drawing = Box<dyn FnOnce() -> Picture>;

impl Check {
    pub fn run(self) -> Result<()> {
        ensure!(self.output.picture.is_none() || self.files.len() == 1, "--picture draws one file at a time");
        let body = Body::open(&self.body)?;
        let mut files = Vec::new();
        for path in &self.files {
            let source = source(path);
            let kind = source.as_ref().ok().map(Kind::of);
            let mut warnings = Vec::new();
            let problems =
                match source.and_then(|source| check(&source, kind.unwrap_or(Kind::Arena), &body, &mut warnings)) {
                    Ok(drawing) => self.draw(drawing, path).map(|()| Vec::new())?,
                    Err(error) if self.output.is_json() => error.problems,
                    Err(error) => {
                        eprintln!("{error}\n");
                        error.problems
                    }
                };
            warnings.iter().filter(|_| !self.output.is_json()).for_each(|warning| eprintln!("{warning}\n"));
            files.push(Verdict { file: path.display().to_string(), kind, ok: problems.is_empty(), problems, warnings });
        }
        let report = Report { ok: files.iter().all(|file| file.ok), files };
        self.output.print(&report, || report.files.iter().map(Verdict::describe).collect::<Vec<_>>().join("\n"))?;
        ensure!(report.ok, Reported);
        Ok(())
    }

    fn draw(&self, drawing: Option<Drawing>, path: &Path) -> Result<()> {
        self.output.draw(|| match drawing {
            Some(draw) => Ok(draw()),
            None => bail!("there is nothing to draw in {}", path.display()),
        })
    }
}

impl Verdict {
    fn describe(&self) -> String {
        let problems = match self.problems.len() {
            0 => format!("no problem in this {} file", self.kind.map_or("", Kind::name)),
            count => counted(count, "problem"),
        };
        match self.warnings.len() {
            0 => format!("{}: {problems}", self.file),
            count => format!("{}: {problems}; {}", self.file, counted(count, "warning")),
        }
    }
}

pub fn is_from_newer(source: &Source) -> bool {
    let checked = Body::shipped(Body::USUAL).and_then(|body| check(source, Kind::of(source), &body, &mut Vec::new()));
    checked.is_err_and(|error| error.cause == Cause::Newer)
}

fn source(path: &Path) -> Result<Source, FileError> {
    let name = path.to_string_lossy();
    let shipped =
        [arena::OPENED_BY_NAME, SHIPPED_BODIES, goal::SHIPPED, goal::CHALLENGES, table::SHIPPED, lab::SHIPPED]
            .into_iter()
            .find(|shipped| shipped.position(&name).is_some());
    shipped.map_or_else(|| Source::read(path), |shipped| shipped.or_file(path))
}

fn check(
    source: &Source,
    kind: Kind,
    body: &Arc<Body>,
    warnings: &mut Vec<Problem>,
) -> Result<Option<Drawing>, FileError> {
    let of_arena = |arena: Arena| -> Option<Drawing> { Some(Box::new(move || picture::arena(&arena))) };
    let of_body = |body: Arc<Body>| -> Option<Drawing> {
        Some(Box::new(move || picture::robot(&body, picture::robot_colour(0))))
    };
    Ok(match kind {
        Kind::Arena => {
            let inspection = Arena::inspect(source, body.radius);
            *warnings = inspection.warnings;
            of_arena(inspection.arena?)
        }
        Kind::Body => of_body(Body::parse_and_embed(source)?),
        Kind::Experiment => Lab::parse(source).map(|_| None)?,
        Kind::Game => of_arena(Arena::clone(Game::parse(source)?.arena())),
        Kind::Goal => {
            let body = Goal::body_in(source, body);
            *warnings = Goal::warnings(source, &body);
            let (goal, arena) = Goal::parse_for(source, &body, None)?;
            arena.and_then(|arena| of_arena(goal.painted_on(&arena)))
        }
        Kind::Population => of_body(Population::parse(source)?.body),
        Kind::Robot => of_body(Robot::parse(source)?.body),
        Kind::Progress => Progress::parse(source).map(|_| None)?,
        Kind::Settings => Settings::parse(source).map(|_| None)?,
        Kind::Table => Table::parse(source).map(|_| None)?,
    })
}
