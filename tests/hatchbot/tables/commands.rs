//! `table import` and `table show` at the command line.

use std::fs;

use hatchbot::table;

use super::{
    evorobot::sample_file,
    in_the_manual, measured_khepera,
    real_samples::FILES,
    spreadsheets::{MOTORS, SENSOR},
};
use crate::common::*;

#[test]
fn the_manuals_commands_run() {
    let desk = Desk::new();
    desk.write("eye.csv", in_the_manual("csv"));
    in_the_manual("sh").lines().for_each(|line| drop(desk.ok(line.strip_prefix("hatchbot ").unwrap())));
    desk.ok("check eye.ron");
}

#[test]
fn an_import_is_written_as_it_was_read_and_replaces_only_a_table() {
    let desk = Desk::with_robot();
    desk.write("eye.csv", SENSOR.replace("0.125", "0.12345"));
    let imported = desk.json("table import eye.csv -o eye.ron --picture eye.svg");
    assert_eq!(desk.json("table show eye.ron")["values"]["Sensor"]["rows"][1][1][1], 0.12345);
    assert_says(&imported["notes"].to_string(), &["noise"]);
    assert_says(&desk.read("eye.svg"), &["distance, mm", "1000 mm"]);
    desk.ok("table import eye.csv -o eye.ron --noise 0.1");
    assert_says(&desk.refused("table import eye.csv -o eye.csv"), &["not a table"]);
    assert_says(&desk.refused("table import eye.csv -o robot.ron"), &["robot"]);
    assert_says(&desk.refused("table import eye.csv -o a.ron --noise 3"), &["`noise`"]);
    assert_says(&desk.refused("table import nothing.csv -o a.ron"), &["nothing.csv", "cannot be read"]);

    desk.write("motors.csv", MOTORS);
    assert_says(&desk.ok("table import motors.csv -o motors.ron --body spike"), &["56 mm wheels 112 mm apart"]);
}

#[test]
fn every_shipped_table_is_shown_and_drawn() {
    let desk = Desk::new();
    for name in table::SHIPPED.names() {
        assert_says(&desk.ok(&format!("table show {name} --picture plot.svg")), &["Generated from a model", "|---"]);
        assert_says(&desk.read("plot.svg"), &[name, "<polyline"]);
    }
    assert_says(&desk.ok("table show lego-floor"), &["| 0.75  | 0.75"]);
    assert_says(&desk.refused("table show lego-flor"), &["did you mean `lego-floor`"]);
    assert_says(&desk.refused("table show lego-light --channel 1"), &["no such channel"]);
}

#[test]
fn a_robot_with_a_curve_for_each_sensor_stands_alone() {
    let desk = Desk::new();
    desk.write("all.sam", sample_file([8, 36, 4, 5, 60], |count| count.to_string()));
    FILES.iter().for_each(|name| drop(desk.ok(&format!("table import all.sam -o {name}.ron"))));
    assert_says(&desk.ok("table show wall.ron"), &["a ring of 8", "7 (0°)"]);
    measured_khepera(&desk);
    desk.ok("breed game.ron --body body.ron --seed 1 --rule classic");
    desk.ok("breed game.ron --keep 1 -o robot.ron");
    let run = || desk.ok("run robot.ron --arena lamp --start 100,100,0 --seconds 2 --csv -");
    let before = run();
    FILES.iter().for_each(|name| fs::remove_file(desk.path(&format!("{name}.ron"))).unwrap());
    assert_eq!(run(), before);
    let first: Vec<&str> = before.lines().nth(1).unwrap().split(',').collect();
    assert_ne!(first[6], first[7]);
}
