//! Ways to run the program, and small robots and arenas to try things with.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
    sync::Arc,
};

use hatchbot::{
    arena::{Arena, Start},
    breed::{Backstage, Game, Picks, Rule, Setup},
    evolve::{Growth, Variation},
    files::{Document, Source},
    random::Random,
    robot::{Body, Brain},
    sim::{Conditions, Entrant, Run, Simulation},
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hatchbot");

/// An empty folder to run the program in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `game.ron`, and its first robot as `robot.ron`.
    pub fn with_robot() -> Self {
        let desk = Self::new();
        desk.ok("breed game.ron --seed 1 --rule classic");
        desk.ok("breed game.ron --keep 1 -o robot.ron");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first match, and returns the number of its line.
    pub fn edit(&self, name: &str, from: &str, to: &str) -> usize {
        let text = self.read(name);
        let at = text.find(from).unwrap_or_else(|| panic!("{name} has no {from}"));
        self.write(name, text.replacen(from, to, 1));
        text[..at].matches('\n').count() + 1
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("HATCHBOT_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Standard output.
    pub fn ok(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "`{line}` failed: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Standard error, from a command that must fail without a panic.
    pub fn refused(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)), "`{line}` ended with {status}: {message}");
        message
    }
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "expected `{part}` in:\n{message}");
    }
}

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn arena(text: &str) -> Arena {
    Arena::parse(&Source::new("arena", text)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn body(text: &str) -> Arc<Body> {
    Body::parse_and_embed(&Source::new("body", text)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn jeep() -> Arc<Body> {
    Body::shipped("jeep").unwrap()
}

pub fn khepera() -> Arc<Body> {
    Body::shipped("khepera").unwrap()
}

/// A body with ideal wheels of that top speed in mm/s, and with `more` fields.
pub fn ideal_body(radius: f32, speed: f32, more: &str, tables: &str) -> Arc<Body> {
    let turn = (speed / 50.0).to_degrees();
    body(&format!(
        r#"Body(radius: {radius}, wheel: 50, track: 100, tick: 0.1, coding: Direct, motors: "ideal", {more}, tables: {{
            "ideal": Table(values: Motors(wheel: 50, track: 100, right: [-1, 1],
                forward: [(-1, [-{speed}, 0]), (1, [0, {speed}])], turn: [(-1, [0, {turn}]), (1, [-{turn}, 0])])),
            {tables}
        }})"#
    ))
}

/// For a `Direct` body: the same two commands whatever it senses.
pub fn steady(body: &Body, left: f32, right: f32) -> Brain {
    let row = |bias| vec![0.0; body.sensors.len()].into_iter().chain([bias]).collect();
    Brain::fixed(vec![row(left), row(right)])
}

pub fn setup(arena: &str, rule: Rule, seed: u64) -> Setup {
    Setup { rule, ..Setup::new(Arena::shipped(arena, 90.0).unwrap().into(), jeep(), seed) }
}

/// A game, with the backstage that its moves need.
pub struct Play {
    pub game: Game,
    pub backstage: Backstage,
}

impl Play {
    pub fn new(setup: Setup) -> Self {
        let mut backstage = Backstage::default();
        Self { game: Game::new(setup, &mut backstage).unwrap(), backstage }
    }

    pub fn breed(&mut self, picks: &[usize]) {
        self.game.picks = Picks::of(picks).unwrap();
        self.game.breed(&mut self.backstage).unwrap();
    }

    pub fn runs(&mut self) -> Vec<Run> {
        self.game.runs(&mut self.backstage)
    }

    pub fn reloaded(&self) -> Game {
        Game::parse(&Source::new("game", self.game.to_ron())).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// Of so many generations.
pub fn long_game(generations: usize) -> Game {
    let mut play = Play::new(setup("obstacles", Rule::Classic, 1));
    (1..generations).for_each(|generation| play.breed(&[generation % 9]));
    play.game
}

/// The running test, in a process of its own that `launcher` starts.
pub fn this_test_again(launcher: &[&str]) -> Command {
    let (thread, program) = (std::thread::current(), std::env::current_exe().unwrap());
    let mut words = launcher.iter().copied().chain(program.to_str());
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["--exact", thread.name().unwrap(), "--include-ignored", "--nocapture"]);
    command
}

pub fn changed_weights(a: &Brain, b: &Brain) -> usize {
    a.weights().zip(b.weights()).filter(|(a, b)| a != b).count()
}

pub fn random_brains(body: &Body, count: usize, seed: u64) -> Vec<Brain> {
    let mut random = Random::new(seed);
    (0..count).map(|_| Brain::random(body, &mut random)).collect()
}

pub fn growing() -> Variation {
    Variation { grow_brain: true, ..Variation::default() }
}

/// Each has from 1 to 8 hidden neurons, and up to three links more for each, as mutation adds them.
pub fn grown_brains(body: &Body, count: usize, seed: u64) -> Vec<Brain> {
    let (useful, random) = (vec![true; body.sensors.len()], &mut Random::keyed(seed, 1));
    let grow = |brain: Brain| {
        let neurons = 1 + random.below(8);
        let growths =
            [vec![Growth::AddNeuron; neurons], vec![Growth::AddLink; neurons + random.below(2 * neurons + 1)]];
        growths
            .concat()
            .into_iter()
            .fold(brain, |brain, growth| growth.applied(&brain, &useful, random).unwrap_or(brain))
    };
    random_brains(body, count, seed).into_iter().map(grow).collect()
}

pub fn start(x: f32, y: f32, heading: f32) -> Start {
    Start { at: (x, y), heading }
}

pub fn exactly(seconds: f32) -> Conditions {
    Conditions { noise: false, ..Conditions::lasting(seconds).with_signals() }
}

/// One trial without noise.
pub fn drive(arena: &Arena, body: &Arc<Body>, brain: &Brain, start: Start, seconds: f32) -> Run {
    Simulation::new(arena).run(&[Entrant { body, brain, start, seed: 0 }], exactly(seconds)).remove(0)
}

/// What the sensors read at each pose, without noise.
pub fn readings(arena: &Arena, body: &Arc<Body>, poses: &[Start]) -> Vec<Vec<f32>> {
    let brain = &random_brains(body, 1, 0)[0];
    let entrants: Vec<_> = poses.iter().map(|start| Entrant { body, brain, start: *start, seed: 0 }).collect();
    Simulation::new(arena).judge(&entrants, exactly(body.tick), |_, run| run.signals(0).unwrap().1.to_vec())
}

#[track_caller]
pub fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
