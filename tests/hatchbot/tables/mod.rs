//! The shipped tables and bodies, and that tables decide what a robot does.

mod commands;
mod evorobot;
mod real_samples;
mod spreadsheets;

use std::fs;

use hatchbot::{
    arena::Arena,
    robot::{Body, SHIPPED_BODIES},
    table::{
        self,
        import::{self, Imported, Options},
    },
};

use crate::common::*;

/// With options as they are typed.
fn try_import(name: &str, bytes: impl AsRef<[u8]>, options: &str) -> Result<Imported, String> {
    #[derive(clap::Parser)]
    struct Line {
        #[command(flatten)]
        options: Options,
    }
    let line: Line = clap::Parser::try_parse_from(["import"].into_iter().chain(options.split_whitespace())).unwrap();
    import::parse(name, bytes.as_ref(), &line.options).map_err(|refusal| refusal.to_string())
}

fn in_the_manual(language: &str) -> &'static str {
    let (_, rest) = include_str!("../../../docs/tables.md").split_once(&format!("```{language}\n")).unwrap();
    rest.split("```").next().unwrap()
}

/// The manual's Khepera, which names `wall.ron`, `round.ron`, `small.ron` and `light.ron`, as `body.ron`.
fn measured_khepera(desk: &Desk) -> std::sync::Arc<Body> {
    desk.write("body.ron", in_the_manual("ron"));
    Body::open(desk.path("body.ron")).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn the_shipped_tables_are_what_the_command_generates() {
    let desk = Desk::new();
    assert_eq!(desk.json("table generate")["files"].as_array().unwrap().len(), table::SHIPPED.files.len());
    for (name, shipped) in table::SHIPPED.files {
        assert_eq!(desk.read(&format!("tables/{name}.ron")), *shipped, "run `hatchbot table generate --force`");
        assert_says(shipped, &["Generated from a model, not measured"]);
        desk.ok(&format!("check tables/{name}.ron"));
    }
}

#[test]
fn generating_again_spares_an_edited_table() {
    let desk = Desk::new();
    desk.ok("table generate");
    desk.edit("tables/lego-light.ron", "noise: 0.03", "noise: 0.2");
    assert_says(&desk.refused("table generate"), &["lego-light.ron", "--force"]);
    assert_says(&desk.read("tables/lego-light.ron"), &["noise: 0.2"]);
}

#[test]
fn the_shipped_bodies_have_the_papers_numbers_of_weights() {
    let weights = |name| random_brains(&Body::shipped(name).unwrap(), 1, 0)[0].weights().count();
    assert_eq!([weights("jeep"), weights("jeep-6"), weights("khepera")], [54, 42, 34]);
}

#[test]
fn motors_have_a_dead_band_and_unequal_wheels() {
    for body in [jeep(), khepera()] {
        let body = Body { coding: hatchbot::robot::Coding::Direct, ..(*body).clone() }.into();
        let end = |command| {
            drive(
                &Arena::bare((5000.0, 5000.0)),
                &body,
                &steady(&body, command, command),
                start(500.0, 2500.0, 0.0),
                10.0,
            )
            .end()
        };
        assert!((end(0.04).at.x - 500.0).abs() < 0.01);
        assert!(end(1.0).at.x > 1200.0 && (-20.0..-1.0).contains(&end(1.0).heading_deg()));
    }
}

/// A desk with `robot.ron`, whose body `body.ron` names its own copy of a shipped table.
fn desk_with_own(table: &str, edit: impl FnOnce(&Desk)) -> Desk {
    let desk = Desk::new();
    desk.ok("table generate");
    edit(&desk);
    desk.write("body.ron", SHIPPED_BODIES.named("jeep").unwrap().text.replace(table, &format!("tables/{table}.ron")));
    desk.ok("breed game.ron --body body.ron --seed 1 --rule classic");
    // The robot that drives farthest has the most to show.
    let screen = desk.json("breed game.ron");
    let first_step = |robot: &&serde_json::Value| {
        (robot["trail"][1][0].as_f64().unwrap() - robot["trail"][0][0].as_f64().unwrap()).abs() as i64
    };
    let fastest = screen["robots"].as_array().unwrap().iter().max_by_key(first_step).unwrap();
    desk.ok(&format!("breed game.ron --keep {} -o robot.ron", fastest["number"]));
    desk
}

const RUN: &str = "run robot.ron --arena lamp --start 1000,800,0 --no-noise";

#[test]
fn editing_a_motor_table_changes_the_trail() {
    let path = |desk: Desk| desk.json(&format!("{RUN} --seconds 0.1"))["path_mm"].as_f64().unwrap();
    let usual = path(desk_with_own("jeep-motors", |_| {}));
    let measured_on_larger_wheels =
        path(desk_with_own("jeep-motors", |desk| _ = desk.edit("tables/jeep-motors.ron", "wheel: 80", "wheel: 160")));
    assert!(usual > 1.0 && (measured_on_larger_wheels / usual - 0.5).abs() < 0.01);
}

#[test]
fn editing_a_sensor_table_changes_the_readings_and_the_trail() {
    let usual = desk_with_own("lego-floor", |_| {});
    let edited =
        desk_with_own("lego-floor", |desk| _ = desk.edit("tables/lego-floor.ron", "(0.00, 0.000)", "(0.00, 0.900)"));
    let first_row = |desk: &Desk| desk.ok(&format!("{RUN} --csv -")).lines().nth(1).unwrap().to_owned();
    assert!(first_row(&usual).ends_with(",0.0,0.0") && first_row(&edited).ends_with(",0.9,0.9"));
    assert_ne!(usual.json(RUN)["trail"], edited.json(RUN)["trail"]);
}

#[test]
fn a_robot_and_a_game_keep_the_tables_and_arena_that_they_were_made_with() {
    let desk =
        desk_with_own("lego-floor", |desk| _ = desk.edit("tables/lego-floor.ron", "(0.00, 0.000)", "(0.00, 0.900)"));
    desk.write("arena.ron", "(size: (900, 900))");
    let (trail, screen) = (desk.json(RUN), desk.json("breed other.ron --body body.ron --arena arena.ron"));
    fs::remove_dir_all(desk.path("tables")).unwrap();
    fs::remove_file(desk.path("body.ron")).unwrap();
    desk.write("arena.ron", "(size: (5000, 5000))");
    assert_eq!((desk.json(RUN), desk.json("breed other.ron")), (trail, screen));
    assert!(!desk.read("robot.ron").contains("tables/"), "a path could hold the user's name");
}
