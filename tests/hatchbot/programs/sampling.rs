//! From a sampling program on a stand-in brick to a table, and to a changed trail.

use std::sync::Arc;

use hatchbot::{
    brick::{
        self, Brick, Form, Job, Tuning,
        survey::{Survey, Topic},
    },
    files::Document,
    robot::{Body, SHIPPED_BODIES},
    table::{Table, Values, beam_reading, on_grid},
};
use itertools::Itertools;
use serde_json::json;

use super::{
    bench::{End, Raw, Scene, direction},
    bodies, python, robot,
};
use crate::common::{Desk, assert_says};

fn surveys(body: &Arc<Body>, brick: Brick) -> Vec<Survey> {
    Survey::all(body, brick, &Tuning::default(), None).unwrap()
}

/// What a Python program prints on the robot of `yard.py`.
fn console(survey: &Survey, program: &[u8]) -> String {
    let (desk, body) = (Desk::new(), &survey.body);
    let places = match &survey.topic {
        Topic::Floor(places) | Topic::Distance(places) | Topic::Light(places) => places.clone(),
        Topic::Motors(_) => vec![0.0],
    };
    let mut scene = json!(Scene { end_ms: 1e9, tick_ms: 1e9, ..Scene::new(body, Vec::new()) });
    let directions = [0, 1].map(|side| direction(body, side));
    scene["yard"] = json!({"places": places, "directions": directions, "wheel": body.wheel, "track": body.track});
    desk.write("scene", format!("{scene}\n{}", json!(vec![Raw::Nothing; body.sensors.len()])));
    desk.write("program.py", program);
    let printed = python::interpret(&desk, survey.brick);
    assert!(printed.trim_end().ends_with("end Finished"), "{printed}");
    printed
}

#[track_caller]
fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

/// Imports the survey's CSV file, and holds the table to the robot of `yard.py`.
fn check_table(desk: &Desk, survey: &Survey) {
    let name = &survey.name;
    desk.ok(&format!("table import sampling/{name}.csv -o {name}.ron"));
    let table = Table::read(&desk.path(&format!("{name}.ron"))).unwrap();
    let levels = brick::Levels::of(survey.body.build.as_ref().unwrap().kit, &Tuning::default());
    let share =
        |raw: f32, zero: u8, one: u8| ((raw - f32::from(zero)) / (f32::from(one) - f32::from(zero))).clamp(0.0, 1.0);
    match &table.values {
        Values::Floor { rows } => {
            for (shade, reading) in rows {
                assert_near(*reading, share(70.0 - 40.0 * shade, levels.white, levels.black), 0.01);
            }
            assert_near(table.noise, 3.0_f32.sqrt() / f32::from(levels.white - levels.black), 0.003);
        }
        Values::Sensor { angles, rows } => {
            let heard = [45.0, 30.0, 0.0, -15.0, -30.0].map(|angle| beam_reading(angles, rows, 200.0, angle));
            heard.into_iter().zip([0.0, 1.0, 1.0, 1.0, 0.0]).for_each(|(reading, is_heard)| {
                assert_near(reading, is_heard * (500.0 - 243.0) / (500.0 - 70.0), 1e-3);
            });
        }
        Values::Ring { angles, sensors } => {
            for angle in angles {
                let raw = 5.0 + 40.0 * (angle - 30.0).to_radians().cos().max(0.0);
                assert_near(
                    beam_reading(angles, &sensors[0], 100.0, *angle),
                    share(raw, levels.dark, levels.bright),
                    0.03,
                );
            }
        }
        Values::Motors { right, forward, turn, track, .. } => {
            let (weak, full) = (176.0, 219.5);
            assert_near(on_grid(forward, right, 1.0, 1.0), (weak + full) / 2.0, 3.0);
            assert_near(on_grid(forward, right, -0.5, -0.5), -full / 2.0, 3.0);
            assert_near(on_grid(turn, right, 1.0, 1.0), ((full - weak) / track.unwrap()).to_degrees(), 2.0);
        }
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs micropython"]
fn a_hub_is_measured_over_its_cable_and_its_tables_change_the_trail() {
    use crate::sending::{
        stand_in::{Manner, StandIn},
        wait_for,
    };
    for (brick, name) in [(Brick::Spike, "spike"), (Brick::Inventor, "inventor-light")] {
        let (desk, hub, body) = (Desk::new(), StandIn::new(brick, Manner::Willing), Body::shipped(name).unwrap());
        let line = format!("table sample --brick {} --body {name} --port {}", brick.name(), hub.path());
        let mut command = desk.command(&line);
        let command = std::thread::spawn(move || command.output().unwrap());
        for survey in surveys(&body, brick) {
            let program = survey.upload().unwrap();
            wait_for(|| hub.started().filter(|_| hub.stored().iter().any(|stored| stored.1 == program)));
            let printed = console(&survey, &hub.stored()[0].1);
            let lines = printed.lines().filter(|line| !line.starts_with('@')).map(str::to_owned);
            hub.with(|model| model.state.to_print.extend(lines));
        }
        let output = command.join().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        assert_says(&said, &["distance, place 2: put the robot 100 mm from the wall"]);
        assert_says(&desk.refused(&line), &["holds measurements", "--force"]);

        let trail = |body_text: &str| {
            desk.write("body.ron", body_text);
            let body = Body::open(desk.path("body.ron")).unwrap();
            desk.write("robot.ron", robot(&body, 1.0, 3).to_ron());
            desk.json("run robot.ron --arena lamp --start 300,800,150 --no-noise")["trail"].take()
        };
        let shipped = SHIPPED_BODIES.named(name).unwrap().text;
        let before = trail(&shipped);
        for survey in surveys(&body, brick) {
            check_table(&desk, &survey);
            let sensor = body.sensors.iter().find(|sensor| sensor.name == survey.name);
            let table = sensor.map_or(&body.motors, |sensor| &sensor.table);
            assert_ne!(trail(&shipped.replace(table, &format!("{}.ron", survey.name))), before, "{}", survey.name);
        }
    }
}

#[test]
#[ignore = "needs micropython and python"]
fn a_saved_console_gives_the_tables_and_a_short_one_is_refused() {
    for (brick, name) in [(Brick::Pybricks, "inventor-light"), (Brick::Ev3dev, "ev3")] {
        let (desk, surveys) = (Desk::new(), surveys(&Body::shipped(name).unwrap(), brick));
        let line = format!("table sample --brick {} --body {name}", brick.name());
        desk.ok(&line);
        let run = |survey: &Survey| console(survey, desk.read(&format!("sampling/{}.py", survey.name)).as_bytes());
        let printed = surveys.iter().map(run).join("");
        desk.write("short.txt", printed.replacen(" 7 ", " ", 1));
        assert_says(&desk.refused(&format!("{line} --console short.txt")), &["`distance` has only 125 of its 126"]);
        desk.write("log.txt", printed);
        assert_says(
            &desk.refused(&format!("{line} --console log.txt --dark 1 --black 1 --only {}", surveys[1].name)),
            &["no log"],
        );
        desk.ok(&format!("{line} --console log.txt"));
        surveys.iter().for_each(|survey| check_table(&desk, survey));
    }
}

#[test]
fn a_brick_with_a_screen_stops_at_each_angle_and_shows_what_it_reads() {
    for brick in [Brick::Ev3, Brick::Nxt, Brick::Rcx] {
        let bodies = bodies(brick);
        for survey in [&bodies[0], bodies.last().unwrap()].into_iter().flat_map(|body| surveys(body, brick)) {
            let body = &survey.body;
            let raws = (0..body.sensors.len()).map(|place| Raw::Value(40.0 + 10.0 * place as f32)).collect();
            let scene = Scene { end_ms: 1e7, work_ms: 0.0, ..Scene::new(body, vec![raws]) };
            let outcome = scene.run_program(&survey.upload().unwrap(), brick);
            assert_eq!(outcome.end, End::Finished);
            // The wheels' commands, each times the seconds that it held between two times.
            let driven = |from_ms: f64, to_ms: f64| {
                [0, 1].map(|side| {
                    let orders = outcome.orders.iter().filter(|order| order.port == scene.motors[side].0);
                    let spans = orders.tuple_windows().filter(|(order, _)| (from_ms..to_ms).contains(&order.ms));
                    let degrees =
                        spans.map(|(order, next)| order.deg_s.unwrap_or(0.0) * (next.ms - order.ms) as f32 / 1e3);
                    degrees.sum::<f32>() * direction(body, side) / scene.full_speed_deg_s
                })
            };
            let places = outcome.notes.chunks(outcome.notes.len() / survey.places().len()).collect_vec();
            assert_eq!(places.len(), survey.places().len());
            if let Topic::Motors(pairs) = &survey.topic {
                for (pair, notes) in pairs.iter().zip(places) {
                    let driven = driven(notes[0].0 + 19_999.0, notes[0].0 + 20_500.0);
                    (0..2).for_each(|side| assert_near(driven[side], pair[side], 0.02));
                }
                continue;
            }
            let place = body.sensors.iter().position(|sensor| sensor.name == survey.name).unwrap();
            for notes in places {
                assert_eq!(notes.len(), 1 + survey.angles().len());
                for ((ms, shown), angle) in notes[1..].iter().zip(survey.angles()) {
                    let [left, right] = driven(notes[0].0, *ms);
                    let heading = (right - left) * scene.full_speed_deg_s * body.wheel / 2.0 / body.track;
                    assert_near((heading + angle + 180.0).rem_euclid(360.0), 180.0, 10.0);
                    assert_eq!(*shown, Some(40.0 + 10.0 * place as f32), "{brick:?} {}", survey.name);
                }
            }
        }
    }
}

/// The sheet is filled in with what the sensors report, and the same is then shown to an exported program.
#[test]
fn a_measured_table_reads_as_an_exported_program_does() {
    let (desk, tuning) = (Desk::new(), Tuning { black: Some(15), white: Some(80), ..Tuning::default() });
    desk.ok("table sample --brick ev3 --black 15 --white 80");
    let fill = |name: &str, cells: &dyn Fn(f32, f32) -> String| {
        let (path, number) = (format!("sampling/{name}.csv"), |cell: &str| cell.parse().unwrap_or(0.0));
        let row = |row: &str| {
            let (first, second) = row.split(',').map(number).next_tuple().unwrap();
            match format!("{row},").split_once(",,") {
                Some((before, after)) => format!("{before},{},{}", cells(first, second), after.trim_start_matches(',')),
                None => row.to_owned(),
            }
        };
        desk.write(&path, desk.read(&path).lines().map(row).join("\n"));
        desk.ok(&format!("table import {path} -o {name}.ron"));
    };
    fill("floor", &|shade, _| (60.0 - 32.0 * shade).to_string());
    fill("distance", &|mm, _| (mm + 40.0).to_string());
    fill("motors", &|left, right| format!("{},{}", 90.0 * (left + right), 87.4 * (right - left)));
    let text =
        SHIPPED_BODIES.named("ev3").unwrap().text.replace("Shares", "Direct").replace("ev3-motors", "motors.ron");
    desk.write("body.ron", text.replace("lego-floor", "floor.ron").replace("lego-distance", "distance.ron"));
    let mut robot = robot(&Body::open(desk.path("body.ron")).unwrap(), 0.0, 1);
    let (body, place) = (robot.body.clone(), |name| robot.body.sensors.iter().position(|sensor| sensor.name == name));
    let (floor, distance) = (place("floor").unwrap(), place("distance").unwrap());
    (robot.brain.rows[0][floor], robot.brain.rows[1][distance]) = (1.0, 1.0);

    let mut raws = vec![Raw::Value(0.0); body.sensors.len()];
    (raws[floor], raws[distance]) = (Raw::Value(60.0), Raw::Value(240.0));
    // The motors were slower than they were asked to be, and must still be asked for the same.
    let full_speed_deg_s = Body::shipped("ev3").unwrap().full_speed_deg_s();
    let scene = Scene { full_speed_deg_s, ..Scene::new(&body, vec![raws]) };
    let [left, right] = scene.commands(&body, &scene.run(Job::Robot(&robot), Brick::Ev3, &tuning), 0)[0];
    let wall_x = 500.0 + body.sensors[distance].at.0 + 200.0;
    let arena = hatchbot::arena::Arena::bare((wall_x, 3000.0));
    let simulated = crate::common::readings(&arena, &body, &[crate::common::start(500.0, 1500.0, 0.0)]).remove(0);
    assert!(left > 0.25 && right > 0.5);
    assert_near(left, simulated[floor], 0.0125);
    assert_near(right, simulated[distance], 0.0125);
}

#[test]
fn every_brick_gets_programs_and_sheets_and_a_filled_sheet_is_kept() {
    for brick in <Brick as clap::ValueEnum>::value_variants() {
        let (desk, line) = (Desk::new(), format!("table sample --brick {}", brick.name()));
        let written = desk.json(&line)["surveys"].take();
        assert_eq!(written.as_array().unwrap().last().unwrap()["name"], "motors");
        for survey in written.as_array().unwrap() {
            let read = |key: &str| std::fs::read(desk.path(survey[key].as_str().unwrap())).unwrap();
            assert!(read("sheet").starts_with(b"%PDF") && read("program").len() > 100 && survey["filled"] == false);
            assert!(survey["program"].as_str().unwrap().ends_with(brick.extension(Form::Runnable)));
        }
        assert_says(&desk.refused("table import sampling/motors.csv -o motors.ron"), &["line 2", "is empty"]);
        desk.edit("sampling/motors.csv", "1,1,,", "1,1,200,");
        assert_eq!(desk.json(&format!("{line} --only motors"))["surveys"][0]["filled"], true);
        assert_says(&desk.read("sampling/motors.csv"), &["1,1,200,"]);
    }
    let desk = Desk::new();
    desk.write("motors.py", "mine");
    assert_says(&desk.refused("table sample --brick spike -o ."), &["motors.py is there already"]);
    assert_says(&desk.refused("table sample --brick nxt --only flor"), &["did you mean `floor`"]);
    assert_says(&desk.refused("table sample --brick nxt --port nowhere"), &["--only"]);
    assert_says(&desk.refused("table sample --brick pybricks --run"), &["--console"]);
    assert_says(&desk.refused("table sample --brick rcx --body spike"), &["another brick"]);
}

#[cfg(unix)]
#[test]
fn a_brick_with_no_log_is_sent_its_program_and_not_started() {
    use crate::sending::stand_in::{Manner, Place, StandIn};
    let (nxt, survey) =
        (StandIn::new(Brick::Nxt, Manner::Willing), surveys(&bodies(Brick::Nxt)[0], Brick::Nxt).remove(1));
    Desk::new().ok(&format!("table sample --brick nxt --only floor --port {}", nxt.path()));
    assert_eq!(nxt.stored(), [(Place::Name("sample floor".to_owned()), survey.upload().unwrap())]);
    assert_eq!(nxt.started(), None);
}
