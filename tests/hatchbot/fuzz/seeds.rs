//! The sound files that mutation starts from.

use std::sync::{Arc, LazyLock};

use hatchbot::{
    files::{Document, Kind, Source},
    robot::{Body, Robot},
};

use crate::common::grown_brains;

const FOLDERS: [&str; 8] = [
    "tests/saved/1",
    "scenes",
    "tables",
    "assets/bodies",
    "assets/challenges",
    "assets/experiments",
    "assets/goals",
    "assets/starters/rcx",
];

/// With the fields and choices that no saved or shipped file has.
const TYPED: [&str; 5] = [
    r#"Settings(rule: Helped, population: 9, variation: (grow_brain: true, evolve_body: true, budget: true),
        class_seed: 7, player: 2, language: "da", in_3d: false, muted: true, body: "ev3", arenas: ["pond.ron"],
        bricks: {"ev3": (slot: 3, port: "COM7", tuning: (black: 9, white: 80, dark: 4, bright: 50, calibrate: true))})"#,
    r#"Progress(version: 1, best_stars: {"flag": 3, "own:Pond": 1}, hint: Teach, free_play: true)"#,
    r#"Experiment(budget: 8, coding: Gray, decoding: ZeroIs(0.5), scaling: Sensitivity, light: HighInLight,
        sum: Averaged, placement: true, noise_levels: [0, 0.1], motor_noise: 0.1, motors: OfBody, speed_unit: 2,
        acceleration: 9, blocked: Stop, step: 0.1, steps: 50, arena_side: 400, population: 6, trials: 2, replaced: 0.5,
        crossover: 1, crossing: Uniform, mutation: 0.1, speeds: [9], goal_radius: 20, prey_speeds: [9], pairing: All)"#,
    "Table(noise: 0.1, values: Ring(angles: [-180, -90, 0, 90], sensors: [
        [(0, [0, 0.2, 1, 0.2]), (40, [0, 0, 0.1, 0])], [(5, [1, 0, 0, 0.3]), (9, [0.5, 0, 0, 0]), (90, [0, 0, 0, 0])]]))",
    "Table(full_speed: 400, values: Motors(right: [-1, 1],
        forward: [(-1, [-200, 0]), (1, [0, 200])], turn: [(-1, [0, 150]), (1, [-150, 0])]))",
];

pub static BODIES: LazyLock<Vec<Arc<Body>>> = LazyLock::new(|| Body::all_shipped().collect());

static ALL: LazyLock<Vec<(Kind, String)>> = LazyLock::new(|| {
    let walk = |folder| walkdir::WalkDir::new(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).sort_by_file_name();
    let paths = FOLDERS.into_iter().flat_map(walk).map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
    let texts = files.map(|path| Source::read(&path).unwrap().text).chain(TYPED.map(str::to_owned));
    let texts = texts.chain(BODIES.iter().filter(|body| body.build.is_some()).flat_map(|body| home_made(body)));
    texts.map(|text| (Kind::of(&Source::new("", &text)), text)).collect()
});

pub fn of(kind: Kind) -> Vec<&'static str> {
    ALL.iter().filter(|(own, _)| *own == kind).map(|(_, text)| text.as_str()).collect()
}

/// A body with coarse sensors that holds its own tables, and a grown robot of it.
fn home_made(shipped: &Body) -> [String; 2] {
    let mut body = Body { lamp: 1.0, ..shipped.clone() };
    body.share_budget_evenly();
    body.sensors[0].noise = Some(0.1);
    for name in [&shipped.motors, &shipped.sensors[0].table] {
        body.tables.insert(name.clone(), shipped.table(name).unwrap());
    }
    let (brain, text) = (grown_brains(&body, 1, 1).remove(0), body.to_ron());
    [text, Robot { name: "Zoë".to_owned(), bred_in: String::new(), look: None, body: body.into(), brain }.to_ron()]
}
