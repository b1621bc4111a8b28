//! What `export`, `send` and `ready` share: getting a robot into a body that a brick can run.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use itertools::Itertools;
use serde::Serialize;

use super::output;
use crate::{
    arena::{self, Arena},
    brick::{self, Brick, Misfit, Tuning},
    evolve::{Refit, Refitted},
    files::Home,
    picture::{self, Picture, Tile},
    robot::{Body, Fate, Robot},
    task::{Challenge, unsensed},
};

#[derive(Args)]
pub struct Moving {
    /// Move the robot to another body first: a body's file, or a shipped one that can be built, as in spike or ev3 [default: its own]
    #[arg(long)]
    body: Option<PathBuf>,
    /// Where it should behave as before: a file or a shipped name [default: where it was bred]
    #[arg(long)]
    arena: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "The real robot")]
pub struct Tweaks {
    /// What a floor sensor reads on the line
    #[arg(long, value_name = "PERCENT", value_parser = percent())]
    black: Option<u8>,
    /// What it reads beside the line
    #[arg(long, value_name = "PERCENT", value_parser = percent())]
    white: Option<u8>,
    /// What a light sensor reads facing away from the lamp
    #[arg(long, value_name = "PERCENT", value_parser = percent())]
    dark: Option<u8>,
    /// What it reads close to the lamp
    #[arg(long, value_name = "PERCENT", value_parser = percent())]
    bright: Option<u8>,
    /// First turn once on the spot, and take those levels from what is seen
    #[arg(long)]
    calibrate: bool,
    /// The motor on the left port turns the wrong way
    #[arg(long)]
    flip_left: bool,
    /// The motor on the right port turns the wrong way
    #[arg(long)]
    flip_right: bool,
    /// The two motors are on each other's ports
    #[arg(long)]
    swap_motors: bool,
}

fn percent() -> clap::builder::RangedI64ValueParser<u8> {
    value_parser!(u8).range(0..=100)
}

impl Moving {
    /// For `--test-drive`, which requires `--body`.
    pub fn test_body(&self) -> Result<Arc<Body>> {
        Ok(Body::open(self.body.clone().unwrap_or_default())?)
    }
}

impl Tweaks {
    pub fn tuning(&self) -> Tuning {
        let Self { black, white, dark, bright, calibrate, flip_left, flip_right, swap_motors } = *self;
        Tuning { black, white, dark, bright, calibrate, flip_left, flip_right, swap_motors }
    }
}

pub struct Passenger {
    pub original: Robot,
    /// Looked for when it is first wanted, since a plain export needs none.
    arena: OnceCell<Option<Arc<Arena>>>,
    /// The body that it goes in.
    pub body: Arc<Body>,
    moved: Option<Refitted>,
}

#[derive(Serialize)]
pub struct Move {
    body: String,
    arena: String,
    likeness: f32,
    kept: Vec<String>,
    /// Each old sensor, with the new one that stands in for it.
    replaced: Vec<[String; 2]>,
    missing: Vec<String>,
}

impl Passenger {
    /// Reads the files. The search is left to [`Self::refit`], so that a slip is told first.
    pub fn open(path: &Path, moving: &Moving) -> Result<Self> {
        Self::new(Robot::read(path)?, path, moving)
    }

    /// As [`Self::open`], for a robot that has been read from that path already.
    pub fn new(mut original: Robot, path: &Path, Moving { body, arena }: &Moving) -> Result<Self> {
        if original.name.is_empty() {
            original.name = Robot::tidy_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        let body = body.as_ref().map_or(Ok(original.body.clone()), Body::open)?;
        let arena = arena.as_ref().map(|arena| Arena::open(arena, original.body.radius)).transpose()?;
        let arena = arena.map_or_else(OnceCell::new, |arena| Some(Arc::new(arena)).into());
        Ok(Self { original, arena, body, moved: None })
    }

    /// A body that does not fit is refused with the command that would work.
    pub fn check_fit(&self, brick: Brick) -> Result<()> {
        brick::fit(&self.body, brick).map_err(|misfit| refusal(misfit, brick, self.arena().ok().map(Arc::as_ref)))
    }

    pub fn refit(&mut self) -> Result<()> {
        if self.body != self.original.body {
            let (mut refit, progress) =
                (Refit::new(&self.original, &self.body, self.arena()?)?, output::progress(100)?);
            while refit.advance() {
                progress.set_position((100.0 * refit.share_done()) as u64);
            }
            progress.finish_and_clear();
            self.moved = Some(refit.finish());
        }
        self.report().iter().for_each(|report| eprintln!("{}", report.describe(&self.original)));
        Ok(())
    }

    pub fn arena(&self) -> Result<&Arc<Arena>> {
        let lost = || {
            anyhow!("the arena \"{}\", where the robot was bred, was not found; give --arena", self.original.bred_in)
        };
        self.arena.get_or_init(|| home_of(&self.original)).as_ref().ok_or_else(lost)
    }

    pub fn robot(&self) -> &Robot {
        self.moved.as_ref().map_or(&self.original, |moved| &moved.robot)
    }

    pub fn report(&self) -> Option<Move> {
        let Refitted { fates, likeness, .. } = self.moved.as_ref()?;
        let (body, arena) = (self.body.name.clone(), self.arena().ok()?.name.clone());
        let mut report = Move { body, arena, likeness: *likeness, kept: vec![], replaced: vec![], missing: vec![] };
        for (fate, old) in fates.iter().zip(&self.original.body.sensors) {
            match *fate {
                Fate::Kept(_) => report.kept.push(old.name.clone()),
                Fate::Replaced(new) => report.replaced.push([old.name.clone(), self.body.sensors[new].name.clone()]),
                Fate::Missing => report.missing.push(old.name.clone()),
            }
        }
        Some(report)
    }

    /// The trail before the move and after it.
    pub fn picture(&self) -> Result<Picture> {
        let moved =
            self.moved.as_ref().ok_or_else(|| anyhow!("--picture draws a move to another body; give --body"))?;
        let arena = self.arena()?;
        let bodies = [&self.original.body, &self.body].into_iter().zip(&moved.runs);
        let tiles = bodies.map(|(body, run)| Tile { arena, body, run, caption: body.name.clone() });
        Ok(picture::sheet(&tiles.collect::<Vec<_>>(), 2))
    }
}

impl Move {
    fn describe(&self, original: &Robot) -> String {
        let Self { body, arena, likeness, kept, replaced, missing } = self;
        let replaced = replaced
            .iter()
            .map(|[old, new]| if old == new { format!("{old} (new weights)") } else { format!("{old} by {new}") })
            .collect();
        let lists = [("Kept with their weights", kept), ("Replaced", &replaced), ("Missing", missing)];
        let lists = lists.iter().filter(|(_, names)| !names.is_empty());
        format!(
            "\"{}\" was moved to the body `{body}`. In \"{arena}\" it behaves {:.0}% like before.{}",
            original.name,
            100.0 * likeness,
            lists.map(|(title, names)| format!("\n  {title}: {}", names.join(", "))).join("")
        )
    }
}

/// Among the arenas and challenges that the game has: the shipped ones and the user's own.
fn home_of(robot: &Robot) -> Option<Arc<Arena>> {
    let own = Home::of_user().map(|home| home.own_arenas()).unwrap_or_default();
    let shipped = arena::SHIPPED.names().filter_map(|name| Arena::shipped(name, 0.0).ok());
    let arenas = shipped.chain(own.iter().filter_map(|path| Arena::open(path, 0.0).ok())).map(Arc::new);
    let own_challenges = own.iter().filter_map(|path| Challenge::open(path, &robot.body).ok());
    let challenges = Challenge::all_shipped().into_iter().flatten().chain(own_challenges);
    robot.home_among(arenas.chain(challenges.map(|challenge| challenge.arena)))
}

pub fn refusal(misfit: Misfit, brick: Brick, arena: Option<&Arena>) -> anyhow::Error {
    let bodies = brick.bodies();
    let blindness = |body: &&Arc<Body>| arena.map_or(0, |arena| unsensed(arena, body).count());
    let (Some(best), true) = (bodies.iter().min_by_key(blindness), misfit.is_about_body()) else {
        return misfit.into();
    };
    let mut words: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    if let Some(at) = words.iter().position(|word| word == "--body" || word.starts_with("--body=")) {
        words.drain(at..(at + 1 + usize::from(words[at] == "--body")).min(words.len()));
    }
    let command = shlex::try_join(words.iter().map(String::as_str).chain(["--body", &best.name])).unwrap_or_default();
    let names = bodies.iter().map(|body| &body.name).join(", ");
    anyhow!("{misfit}.\nThe bodies for `{}` are: {names}. This would work:\n\n    hatchbot {command}", brick.name())
}
