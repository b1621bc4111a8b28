//! `hatchbot breed`: the game, one action at a time.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args, builder::RangedU64ValueParser};
use serde::Serialize;

use super::{Output, output};
use crate::{
    arena::Arena,
    breed::{Game, POPULATION, Picks, Refusal, Rule, Setup},
    files::{self, Document},
    picture::{self, Tile},
    random::fresh_seed,
    robot::{Body, Robot},
    sim::{Run, Simulation},
    task::measure,
};

const USUAL_ARENA: &str = "obstacles";

#[derive(Args)]
#[command(group = ArgGroup::new("action"))]
pub struct Breed {
    /// The saved game, which is started if there is no such file
    game: PathBuf,

    /// Breed the next generation from one to three robots, as in 1,4,4
    #[arg(long, group = "action", value_name = "NUMBERS", value_delimiter = ',', value_parser = robot_number)]
    pick: Option<Vec<usize>>,
    /// Show a whole screen of new robots
    #[arg(long, group = "action")]
    dice: bool,
    /// Go back one screen
    #[arg(long, group = "action")]
    undo: bool,
    /// Go forward again
    #[arg(long, group = "action")]
    redo: bool,
    /// Write this robot's file
    #[arg(long, group = "action", value_name = "NUMBER", requires = "out", value_parser = robot_number)]
    keep: Option<usize>,
    /// Where --keep writes
    #[arg(short, long, value_name = "ROBOT", requires = "keep")]
    out: Option<PathBuf>,
    /// The kept robot's name
    #[arg(long, requires = "keep")]
    name: Option<String>,

    /// A file, or obstacles (the default), roads, loop, lamp or rooms
    #[arg(long, help_heading = "A new game")]
    arena: Option<PathBuf>,
    /// A file, or jeep (the default), jeep-6 or khepera
    #[arg(long, help_heading = "A new game")]
    body: Option<PathBuf>,
    /// The same seed and picks give the same game [default: a random one]
    #[arg(long, value_name = "N", help_heading = "A new game")]
    seed: Option<u64>,
    /// Start from these saved robots, not random ones
    #[arg(long, value_name = "ROBOT", num_args = 1.., help_heading = "A new game")]
    from: Vec<PathBuf>,

    /// How the generations to come are bred
    #[arg(long, ignore_case = true, help_heading = "Settings")]
    rule: Option<Rule>,
    /// Robots in each generation to come, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N", value_parser = population(), help_heading = "Settings")]
    population: Option<usize>,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Screen<'a> {
    generation: u32,
    seed: u64,
    tick: f32,
    arena_size: (f32, f32),
    robots: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct Shown<'a> {
    number: usize,
    parent: Option<usize>,
    name: &'a str,
    trail: Vec<[f32; 3]>,
}

impl Breed {
    pub fn run(self) -> Result<()> {
        let saved = self.game.exists().then(|| Game::read(&self.game)).transpose()?;
        let mut game = match &saved {
            Some(saved) => self.carry_on(saved.clone())?,
            None => self.start()?,
        };
        self.act(&mut game)?;
        let runs = game.runs(&mut Simulation::new(game.arena()));
        // The save comes last, so a command that fails can be repeated without breeding twice.
        self.output.draw(|| Ok(sheet(&game, &runs)))?;
        if saved.as_ref() != Some(&game) {
            files::save(&self.game, game.to_ron())?;
        }
        self.output.print(&screen(&game, &runs), || describe(&game, &runs))
    }

    fn start(&self) -> Result<Game> {
        if self.pick.is_some() || self.keep.is_some() || self.dice || self.undo || self.redo {
            bail!("there is no game {0}; start it with `hatchbot breed {0}`", self.game.display());
        }
        let founders = self.from.iter().map(|path| Robot::read(path)).collect::<Result<Vec<_>, _>>()?;
        let body = match (&self.body, founders.first()) {
            (None, Some(founder)) => founder.body.clone(),
            (body, _) => Body::open(body.as_deref().unwrap_or(Path::new(Body::USUAL)))?,
        };
        let arena = Arena::open(self.arena.as_deref().unwrap_or(Path::new(USUAL_ARENA)), body.radius)?;
        let usual = Setup::new(Arc::new(arena), body, self.seed.unwrap_or_else(fresh_seed));
        let (rule, population) = (self.rule.unwrap_or(usual.rule), self.population.unwrap_or(usual.population));
        Ok(Game::new(Setup { rule, population, founders, ..usual })?)
    }

    /// Options for a new game may be repeated, but one that would be ignored is refused.
    fn carry_on(&self, mut game: Game) -> Result<Game> {
        let arena = self.arena.as_ref().map(|arena| Arena::open(arena, game.body().radius)).transpose()?;
        let body = self.body.as_ref().map(Body::open).transpose()?;
        let differences = [
            ("--arena", arena.is_some_and(|arena| arena != **game.arena())),
            ("--body", body.is_some_and(|body| body != *game.body())),
            ("--seed", self.seed.is_some_and(|seed| seed != game.seed())),
            ("--from", !self.from.is_empty()),
        ];
        for (option, differs) in differences {
            ensure!(
                !differs,
                "{} has begun already, and {option} cannot change it; name a new file",
                self.game.display()
            );
        }
        game.rule = self.rule.unwrap_or(game.rule);
        game.population = self.population.unwrap_or(game.population);
        Ok(game)
    }

    fn act(&self, game: &mut Game) -> Result<()> {
        if let Some(numbers) = &self.pick {
            let places = numbers.iter().map(|number| game.place_of(*number)).collect::<Result<Vec<_>, _>>()?;
            game.picks = Picks::of(&places).ok_or(Refusal::PickCount(places.len()))?;
            game.breed()?;
        } else if let (Some(number), Some(path)) = (self.keep, &self.out) {
            output::refuse_to_overwrite(&self.game, path)?;
            let place = game.place_of(number)?;
            if let Some(name) = &self.name {
                game.rename(place, name);
            }
            files::save(path, game.robot(place).to_ron())?;
            eprintln!("Robot {number} is kept in {}.", path.display());
        } else if self.dice {
            game.roll_dice();
        } else if self.undo {
            game.undo()?;
        } else if self.redo {
            game.redo()?;
        }
        Ok(())
    }
}

fn robot_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "expected a robot's number")
}

fn population() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*POPULATION.start() as u64..=*POPULATION.end() as u64)
}

fn screen<'a>(game: &'a Game, runs: &[Run]) -> Screen<'a> {
    let robots = game.shown().robots.iter().zip(runs).zip(1..).map(|((member, run), number)| Shown {
        number,
        parent: member.parent.map(|place| place + 1),
        name: &member.name,
        trail: output::trail(run),
    });
    let (generation, tick) = (game.shown().number, game.body().tick);
    Screen { generation, seed: game.seed(), tick, arena_size: game.arena().size, robots: robots.collect() }
}

fn describe(game: &Game, runs: &[Run]) -> String {
    let cells = measure::Cells::new(game.arena().size());
    let rows = game.shown().robots.iter().zip(runs).zip(1..).map(|((member, run), number)| {
        [
            format!("{number} {}", member.name),
            member.parent.map_or("-".to_owned(), |place| (place + 1).to_string()),
            format!("{:.0} mm", measure::path_mm(&run.steps)),
            format!("{}%", 100 * cells.visited(measure::points(&run.steps)) / cells.count()),
            format!("{:.0}%", 100.0 * measure::blocked_share(&run.steps)),
        ]
    });
    let table = output::table(["robot", "parent", "drove", "arena visited", "time blocked"], rows);
    format!("Generation {} (seed {})\n{table}", game.shown().number, game.seed())
}

fn sheet(game: &Game, runs: &[Run]) -> picture::Picture {
    let tile = |((member, run), number): ((&crate::breed::Member, _), usize)| {
        let parent = member.parent.map(|place| format!("(from {})", place + 1)).unwrap_or_default();
        Tile { arena: game.arena(), body: game.body(), run, caption: format!("{number}  {} {parent}", member.name) }
    };
    let tiles: Vec<Tile> = game.shown().robots.iter().zip(runs).zip(1..).map(tile).collect();
    picture::sheet(&tiles, (tiles.len() as f32).sqrt().ceil() as usize)
}
