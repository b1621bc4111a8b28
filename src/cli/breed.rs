//! `hatchbot breed`: the game, one action at a time.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use clap::{
    ArgGroup, Args,
    builder::{BoolishValueParser, RangedU64ValueParser},
};

use super::{Output, body_help, breed_report::Report, output, refuse_fixed_body};
use crate::{
    arena::Arena,
    breed::{Backstage, Game, POPULATION, Picks, Refusal, Rule, Setup},
    evolve::{Population, Variation},
    files::{self, Document, Kind, Sighting, disk},
    random::fresh_seed,
    robot::{Body, Robot},
    sim::TRIAL_SECONDS,
    task::{self, Challenge, Goal, goal},
};

const USUAL_ARENA: &str = "obstacles";

#[derive(Args)]
#[command(group = ArgGroup::new("action"), group = ArgGroup::new("presses").multiple(true))]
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
    /// Move the family to another arena
    #[arg(long, group = "action", value_name = "ARENA")]
    move_to: Option<PathBuf>,
    /// Evolve the family out of sight: towards `taste`, learnt from the picks, or a task as for `evolve`
    #[arg(long, group = "action", value_name = "taste|TASK")]
    practise: Option<PathBuf>,
    /// Teach this robot. Times count from its last press, if it has had a lesson
    #[arg(long, group = "action", value_name = "NUMBER", requires = "presses", value_parser = robot_number)]
    teach: Option<usize>,
    /// With --teach: press Bad after so many seconds, as in 3,7.5
    #[arg(long, group = "presses", value_name = "SECONDS", value_delimiter = ',', value_parser = moment)]
    bad: Vec<f32>,
    /// With --teach: press Good after so many seconds
    #[arg(long, group = "presses", value_name = "SECONDS", value_delimiter = ',', value_parser = moment)]
    good: Vec<f32>,
    /// Write this robot's file
    #[arg(long, group = "action", value_name = "NUMBER", requires = "out", value_parser = robot_number)]
    keep: Option<usize>,
    /// Where --keep writes
    #[arg(short, long, value_name = "ROBOT")]
    out: Option<PathBuf>,
    /// The kept robot's name
    #[arg(long)]
    name: Option<String>,

    /// A file, or obstacles (the default), roads, loop, lamp or rooms
    #[arg(long, help_heading = "A new game")]
    arena: Option<PathBuf>,
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "arena", help = challenge_help(), help_heading = "A new game")]
    challenge: Option<PathBuf>,
    #[arg(long, help = body_help("jeep"), help_heading = "A new game")]
    body: Option<PathBuf>,
    /// The same seed and picks give the same game [default: a random one]
    #[arg(long, value_name = "N", help_heading = "A new game")]
    seed: Option<u64>,
    /// Start from these saved robots, not random ones
    #[arg(long, value_name = "ROBOT", num_args = 1.., help_heading = "A new game")]
    from: Vec<PathBuf>,
    /// Where visitors come from: a population's file, or explore, avoid, line, wall or light
    #[arg(long, value_name = "POPULATION", help_heading = "A new game")]
    starters: Option<PathBuf>,

    /// How the generations to come are bred, and robots taught [default: helped]
    #[arg(long, ignore_case = true, help_heading = "Settings")]
    rule: Option<Rule>,
    /// Robots in each generation to come, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N", value_parser = population(), help_heading = "Settings")]
    population: Option<usize>,
    /// Let brains gain and lose hidden neurons and links, memory among them; `--grow-brain=no` stops it again
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Settings")]
    grow_brain: Option<bool>,
    /// Let sensors move and turn, and wheels and track change, as the LEGO set allows
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Settings")]
    evolve_body: Option<bool>,
    /// Make sensors trade sharpness against quickness, under a budget
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Settings")]
    sensor_budget: Option<bool>,

    #[command(flatten)]
    output: Output,
}

impl Breed {
    pub fn run(self) -> Result<()> {
        // clap lets a requirement go when another action has taken its place.
        ensure!(
            self.teach.is_some() || (self.bad.is_empty() && self.good.is_empty()),
            "--bad and --good go with --teach"
        );
        ensure!(self.keep.is_some() || (self.out.is_none() && self.name.is_none()), "-o and --name go with --keep");
        let mut file = Sighting::of(&self.game);
        let saved = self.game.exists().then(|| Game::read(&self.game)).transpose()?;
        let backstage = &mut Backstage::default();
        let mut game = match &saved {
            Some(saved) => self.carry_on(saved.clone())?,
            None => self.start(backstage)?,
        };
        refuse_fixed_body(game.body(), self.evolve_body == Some(true))?;
        self.act(&mut game, backstage)?;
        let report = Report::new(&game, backstage);
        // The save comes last, so a command that fails can be repeated without breeding twice.
        self.output.draw(|| Ok(report.sheet()))?;
        if saved.as_ref() != Some(&game) {
            disk::sweep(files::folder_of(&self.game));
            ensure!(
                file.save_over(&game.to_ron())?,
                "{} was changed by another program meanwhile; nothing was saved",
                self.game.display()
            );
        }
        self.output.print(&report.screen(), || report.describe())
    }

    fn start(&self, backstage: &mut Backstage) -> Result<Game> {
        let names_robots = self.pick.is_some() || self.keep.is_some() || self.teach.is_some();
        if names_robots || self.dice || self.undo || self.redo || self.move_to.is_some() || self.practise.is_some() {
            bail!("there is no game {0}; start it with `hatchbot breed {0}`", self.game.display());
        }
        let founders = self.from.iter().map(|path| Robot::read(path)).collect::<Result<Vec<_>, _>>()?;
        let given =
            self.body.as_ref().map(Body::open).transpose()?.or(founders.first().map(|robot| robot.body.clone()));
        let body_name = given.as_ref().map_or(Body::USUAL, |body| &body.name);
        let starters = self.starters.as_ref().map(|starters| Population::open(starters, body_name)).transpose()?;
        let given = given.or(starters.as_ref().map(|starters| starters.body.clone()));
        let body = given.clone().map_or_else(|| Body::shipped(Body::USUAL), Ok)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let usual = match &self.challenge {
            Some(challenge) => {
                let challenge = Arc::new(Challenge::open(challenge, &body)?);
                let body = given.unwrap_or_else(|| challenge.body_for(&body));
                Setup::for_challenge(challenge, body, seed)?
            }
            None => {
                let arena = Arena::open(self.arena.as_deref().unwrap_or(Path::new(USUAL_ARENA)), body.radius)?;
                Setup::new(Arc::new(arena), body, seed)
            }
        };
        for kind in task::unsensed(&usual.arena, &usual.body) {
            eprintln!("note: this body has no `{kind:?}` sensor, so its robots cannot sense all that this arena has");
        }
        let (rule, population) = (self.rule.unwrap_or(usual.rule), self.population.unwrap_or(usual.population));
        let variation = self.variation(usual.variation);
        Ok(Game::new(Setup { rule, variation, population, founders, starters, ..usual }, backstage)?)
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
            ("--starters", self.starters.is_some()),
        ];
        for (option, differs) in differences {
            ensure!(
                !differs,
                "{} has begun already, and {option} cannot change it; name a new file",
                self.game.display()
            );
        }
        if let Some(challenge) = &self.challenge {
            game.take_up(Arc::new(Challenge::open(challenge, game.body())?))?;
        }
        game.rule = self.rule.unwrap_or(game.rule);
        game.population = self.population.unwrap_or(game.population);
        game.variation = self.variation(game.variation);
        Ok(game)
    }

    /// As it was, except where an option says otherwise.
    fn variation(&self, before: Variation) -> Variation {
        Variation {
            grow_brain: self.grow_brain.unwrap_or(before.grow_brain),
            evolve_body: self.evolve_body.unwrap_or(before.evolve_body),
            budget: self.sensor_budget.unwrap_or(before.budget),
        }
    }

    fn act(&self, game: &mut Game, backstage: &mut Backstage) -> Result<()> {
        if let Some(numbers) = &self.pick {
            let places = numbers.iter().map(|number| Ok(game.numbered(*number)?.place)).collect::<Result<Vec<_>>>()?;
            game.picks = Picks::of(&places).ok_or(Refusal::PickCount(places.len()))?;
            game.breed(backstage)?;
        } else if let (Some(number), Some(path)) = (self.keep, &self.out) {
            output::refuse_to_replace(path, Some(Kind::Robot))?;
            let robot = game.numbered(number)?;
            if let Some(name) = &self.name {
                game.rename(robot, name);
            }
            files::save(path, game.robot(robot).to_ron())?;
            eprintln!("Robot {number} is kept in {}.", path.display());
        } else if let Some(number) = self.teach {
            self.teach(game.numbered(number)?.place, game, backstage);
        } else if let Some(arena) = &self.move_to {
            game.move_to(&Arc::new(Arena::open(arena, game.body().radius)?))?;
        } else if let Some(aim) = &self.practise {
            let parse =
                |source| Goal::parse_for(&source, game.body(), Some(Arena::clone(game.arena()))).map(|(goal, _)| goal);
            let goal = (!aim.as_os_str().eq_ignore_ascii_case("taste"))
                .then(|| goal::source(aim).and_then(parse))
                .transpose()?;
            let mut practice = game.start_practice(goal.as_ref(), backstage)?;
            while !practice.is_done() {
                practice.advance(backstage);
            }
            game.finish_practice(practice, backstage);
        } else if self.dice {
            game.roll_dice(backstage);
        } else if self.undo {
            game.undo()?;
        } else if self.redo {
            game.redo()?;
        }
        Ok(())
    }

    fn teach(&self, place: usize, game: &mut Game, backstage: &mut Backstage) {
        let ticks = |seconds: &f32| game.body().ticks_in(*seconds);
        let mut presses: Vec<(usize, bool)> =
            self.good.iter().map(|at| (ticks(at), false)).chain(self.bad.iter().map(|at| (ticks(at), true))).collect();
        presses.sort_unstable();
        let (mut lesson, mut now) = (game.lesson(place), 0);
        for (tick, is_bad) in presses {
            (std::mem::replace(&mut now, tick)..tick).for_each(|_| lesson.advance());
            if is_bad { lesson.press_bad(backstage) } else { lesson.press_good() }
        }
        game.note_lesson(place, &lesson);
    }
}

fn challenge_help() -> String {
    let names = goal::CHALLENGES.names().collect::<Vec<_>>().join(", ");
    format!("Play for stars: a challenge's file, or one of {names}. A game that has begun moves to it")
}

fn moment(text: &str) -> Result<f32, String> {
    let latest = *TRIAL_SECONDS.end();
    text.trim()
        .parse()
        .ok()
        .filter(|seconds| (0.0..=latest).contains(seconds))
        .ok_or(format!("expected seconds from 0 to {latest}"))
}

fn robot_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "expected a robot's number")
}

fn population() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*POPULATION.start() as u64..=*POPULATION.end() as u64)
}
