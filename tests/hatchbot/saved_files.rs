//! What users stored with a released Hatchbot opens whole in every later one.
//! `tests/saved` has a folder for each format version. Its files are never edited.

use std::fs;

use hatchbot::{
    arena::Arena,
    breed::{Backstage, Game, Hint, Origin, Progress, Rule, Settings},
    files::{Document, Kind},
    task::Challenge,
};
use serde_json::json;

use crate::common::*;

/// Does not compile if a kind is left out.
macro_rules! every_kind {
    ($($kind:ident),*) => {
        [$(Kind::$kind),*].map(|kind| match kind { $(Kind::$kind)|* => kind.name() })
    };
}

/// Each has an example of that name.
fn kinds() -> impl Iterator<Item = &'static str> {
    every_kind!(Arena, Body, Experiment, Game, Goal, Population, Progress, Robot, Settings, Table).into_iter()
}

fn desk_with_version(version: u32) -> Desk {
    let desk = Desk::new();
    for file in fs::read_dir(format!("{}/tests/saved/{version}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), desk.path(file.file_name().to_str().unwrap())).unwrap();
    }
    desk
}

/// That kind's example, as a later Hatchbot might write it.
pub fn from_the_future(kind: &str) -> String {
    let text = fs::read_to_string(crate::sharing::saved(&format!("{kind}.ron"))).unwrap();
    text.replacen("    version: 1,\n", "", 1).replacen("(\n", "(\n    version: 2,\n    novelty: 1,\n", 1)
}

#[test]
fn every_kind_of_file_of_version_1_opens() {
    let desk = desk_with_version(1);
    for kind in kinds() {
        assert_eq!(desk.json(&format!("check {kind}.ron"))["files"][0]["kind"], kind);
    }
    for file in fs::read_dir(desk.path("")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        // Each of these has a test of its own.
        if !["links.txt", "study-run.csv", "work.zip"].contains(&name.as_str()) {
            desk.ok(&format!("check {name}"));
        }
    }
}

#[test]
fn a_newer_file_of_any_kind_is_refused_as_newer_and_left_untouched() {
    let desk = desk_with_version(1);
    let uses = [
        ("arena", "run robot.ron --arena newer.ron"),
        ("body", "breed new.ron --body newer.ron"),
        ("experiment", "lab newer.ron"),
        ("game", "breed newer.ron --pick 1"),
        ("goal", "evolve --task newer.ron -o new.ron"),
        ("population", "breed new.ron --starters newer.ron"),
        ("robot", "export newer.ron --body spike --brick spike -o new.py"),
        ("table", "table show newer.ron"),
    ];
    for (kind, line) in kinds().map(|kind| (kind, "check newer.ron")).chain(uses) {
        let newer = from_the_future(kind);
        desk.write("newer.ron", &newer);
        let message = desk.refused(line);
        assert_says(&message, &["newer.ron:2:", "from a newer Hatchbot", "update Hatchbot"]);
        assert!(!message.contains("`novelty`") && desk.read("newer.ron") == newer, "{kind}: {message}");
    }
}

#[test]
fn settings_and_stars_of_version_1_keep_what_was_chosen_and_won() {
    let desk = desk_with_version(1);
    let Settings { rule, population, one_by_one, .. } = Settings::read(&desk.path("settings.ron")).unwrap();
    assert_eq!((rule, population, one_by_one), (Rule::Classic, 12, true));

    let settings = Settings::read(&desk.path("classroom-settings.ron")).unwrap();
    let (ev3, spike) = (&settings.bricks["ev3"], &settings.bricks["spike"]);
    assert_eq!((settings.class_seed, settings.language.as_deref()), (Some(42), Some("en")));
    assert_eq!((ev3.port.as_deref(), ev3.tuning.black, spike.slot), (Some("COM7"), Some(12), Some(3)));
    assert!(settings.variation.evolve_body && settings.reduced_motion && ev3.tuning.swap_motors);

    let progress = Progress::read(&desk.path("progress.ron")).unwrap();
    let flag = Challenge::open("flag".as_ref(), &jeep()).unwrap();
    assert_eq!((progress.stars_in(&flag), progress.all_stars(), progress.hint), (2, 2, Hint::Done));
}

#[test]
fn a_study_of_version_1_carries_on_from_its_finished_run() {
    let desk = desk_with_version(1);
    ["study/settings", "study/runs"].iter().for_each(|folder| fs::create_dir_all(desk.path(folder)).unwrap());
    let run = desk.read("study-run.csv");
    desk.write("study/runs/pursuit-60-seed-1.csv", &run);
    assert_eq!(desk.json("lab study-experiment.ron --seeds 2 --out study")["new_runs"], 1);
    assert!(desk.read("study/generations.csv").starts_with(&run));
}

#[test]
fn a_game_and_a_robot_of_version_1_keep_their_history_and_their_trails() {
    let desk = desk_with_version(1);
    assert_eq!(desk.json("run robot.ron --arena arena.ron")["trail"][300], json!([1371.3563, 930.8775, 64.186066]));
    assert_eq!(desk.json("breed game.ron")["robots"][0]["trail"][300], json!([1282.4406, 1594.5948, 18.46876]));

    let mut game = Game::read(&desk.path("game.ron")).unwrap();
    let first_origins: Vec<Origin> = game.generations().iter().map(|generation| generation.robots[0].origin).collect();
    assert_eq!(first_origins, [Origin::Visitor, Origin::Favourite, Origin::Moved, Origin::Practised]);
    assert!(game.shown().robots[0].name == "Zoë" && game.shown().robots[0].is_taught() && game.can_redo());
    (0..2).for_each(|_| game.undo().unwrap());
    assert_eq!((game.lesson(1).seconds(), game.lesson(1).brain()), (4.0, &game.shown().robots[1].brain));
    game.breed(&mut Backstage::default()).unwrap();
}

#[test]
fn a_painted_arena_and_a_game_on_a_mat_of_version_1_keep_their_trails() {
    let desk = desk_with_version(1);
    assert_eq!(
        desk.json("run robot.ron --arena painted-arena.ron")["trail"][120],
        json!([102.75248, 598.6497, 15.764069])
    );
    assert_eq!(
        desk.json("breed painted-game.ron")["robots"][0]["trail"][120],
        json!([187.02122, 633.5356, -131.07614])
    );
    let (arena, game) =
        (Arena::read(&desk.path("painted-arena.ron")).unwrap(), Game::read(&desk.path("painted-game.ron")).unwrap());
    assert!(**game.arena_of(&game.generations()[0]) == arena && game.arena().mat == arena.mat);
    assert_eq!(
        (arena.challenge.as_str(), arena.floor[1].shade(), arena.lights[0].brightness),
        ("Stay on the dark", 0.7, 0.5)
    );
}

#[test]
fn a_grown_robot_and_a_growing_game_of_version_1_keep_their_trails() {
    let desk = desk_with_version(1);
    assert_eq!(desk.json("run grown-robot.ron --arena loop")["trail"][200], json!([526.99194, 1221.863, -146.53761]));
    assert_eq!(desk.json("breed grown-game.ron")["robots"][1]["trail"][200], json!([993.68494, 1098.5073, -161.44766]));
    assert!(Game::read(&desk.path("grown-game.ron")).unwrap().variation.grow_brain);
}

#[test]
fn a_challenge_and_a_game_played_for_it_of_version_1_keep_their_stars() {
    let desk = desk_with_version(1);
    let robot = &desk.json("breed challenge-game.ron")["robots"][0];
    assert_eq!((&robot["stars"], &robot["trail"][200]), (&json!(2), &json!([886.8183, 932.3272, -169.16125])));
    let challenge = Challenge::open(&desk.path("challenge.ron"), &jeep()).unwrap();
    assert_eq!(Game::read(&desk.path("challenge-game.ron")).unwrap().challenge(), Some(&challenge.into()));
}

#[test]
fn evolved_and_home_made_bodies_of_version_1_open_and_keep_their_trails() {
    let desk = desk_with_version(1);
    desk.ok("check rebuilt-population.ron workshop-body.ron");
    assert_eq!(desk.json("breed rebuilt-game.ron")["robots"][2]["trail"][200], json!([1127.1863, 314.0563, 159.792]));
}
