//! The commands, as a script uses them.

use serde_json::{Value, json};

use crate::common::*;

fn column(screen: &Value, key: &str) -> Value {
    screen["robots"].as_array().unwrap().iter().map(|robot| robot[key].clone()).collect()
}

#[test]
fn a_game_is_started_shown_bred_and_undone() {
    let desk = Desk::new();
    let first = desk.json("breed game.ron --arena rooms --seed 3 --rule classic");
    assert_eq!((&first["generation"], column(&first, "number")), (&json!(1), json!([1, 2, 3, 4, 5, 6, 7, 8, 9])));
    assert_eq!(first["robots"][0]["parent"], Value::Null);
    assert_eq!(first["robots"][0]["trail"].as_array().unwrap().len(), 301);
    assert_eq!(desk.json("breed game.ron"), first);
    assert_eq!(desk.json("breed twin.ron --arena ROOMS --seed 3 --rule Classic"), first);

    let second = desk.json("breed game.ron --pick 1,4,4");
    assert_eq!((&second["generation"], column(&second, "parent")), (&json!(2), json!([1, 1, 1, 4, 4, 4, 4, 4, 4])));
    assert_eq!(desk.json("breed twin.ron --pick 1,4,4"), second);
    assert_eq!(desk.json("breed game.ron --undo"), first);
    assert_eq!(desk.json("breed game.ron --redo"), second);
    assert_eq!(column(&desk.json("breed game.ron --dice --population 4"), "parent"), json!([null, null, null, null]));
}

#[test]
fn a_game_starts_from_kept_robots() {
    let desk = Desk::with_robot();
    desk.ok("breed game.ron --keep 5 -o bolt.ron --name Bolt");
    assert_eq!(desk.json("breed new.ron --arena lamp --from robot.ron bolt.ron")["robots"][1]["name"], "Bolt");
    desk.ok("breed new.ron --keep 2 -o again.ron");
    let trail = |robot| desk.json(&format!("run {robot} --arena lamp"));
    assert_eq!(trail("again.ron"), trail("bolt.ron"));
    assert_says(&desk.refused("breed other.ron --body khepera --from bolt.ron"), &["\"jeep\"", "\"khepera\""]);
}

#[test]
fn a_family_is_taught_moved_and_practised() {
    let desk = Desk::new();
    let first = desk.json("breed game.ron --arena loop --seed 4 --starters line");
    assert_eq!(
        column(&first, "origin"),
        json!(["visitor", "visitor", "visitor", "new", "new", "new", "new", "new", "new"])
    );
    let taught = desk.json("breed game.ron --teach 4 --bad 2,5 --good 9");
    assert_eq!((&taught["robots"][3]["taught"], &taught["robots"][4]), (&json!(true), &first["robots"][4]));
    assert_ne!(taught["robots"][3]["trail"], first["robots"][3]["trail"]);

    let moved = desk.json("breed game.ron --move-to lamp");
    assert_eq!((column(&moved, "parent"), &moved["robots"][3]["taught"]), (column(&first, "number"), &json!(true)));
    let practised = desk.json("breed game.ron --practise light");
    let ends_at_lamp = |robot: &&Value| {
        let end = |axis: usize| robot["trail"][300][axis].as_f64().unwrap();
        (end(0) - 1550.0).hypot(end(1) - 900.0) < 200.0
    };
    let at_lamp = |screen: &Value| screen["robots"].as_array().unwrap().iter().filter(ends_at_lamp).count();
    assert!(at_lamp(&moved) <= 1 && at_lamp(&practised) >= 7);
}

#[test]
fn a_refused_command_leaves_the_game_as_it_was() {
    let desk = Desk::with_robot();
    let saved = desk.read("game.ron");
    for (options, cause) in [
        ("--pick 10", "no robot 10"),
        ("--pick 0", "no robot 0"),
        ("--pick 1,2,3,4", "1 to 3"),
        ("--pick one", "robot's number"),
        ("--teach 10 --bad 1", "no robot 10"),
        ("--teach 1 --bad NaN", "seconds from 0"),
        ("--practise taste", "no taste"),
        ("--practise light", "needs a lamp"),
        ("--pick 1 --good 3", "go with --teach"),
        ("--pick 1 --name Bob", "go with --keep"),
        ("--move-to obstacles", "in that arena already"),
        ("--undo", "nothing to undo"),
        ("--seed 2", "--seed cannot change"),
        ("--arena lamp", "--arena cannot change"),
        ("--population 26", "4..=25"),
        ("--keep 1 -o game.ron", "holds a saved game"),
        ("--pick 1 --picture missing/a.png", "cannot be saved"),
        ("--pick 1 --picture a.gif", ".svg, .png or .pdf"),
    ] {
        assert_says(&desk.refused(&format!("breed game.ron {options}")), &[cause]);
        assert_eq!(desk.read("game.ron"), saved);
    }
    assert_says(&desk.refused("breed gmae.ron --pick 1"), &["there is no game gmae.ron"]);
    assert_says(&desk.refused("breed new.ron --arena lmap"), &["did you mean `lamp`"]);
    assert!(!desk.path("gmae.ron").exists() && !desk.path("new.ron").exists());
}

#[test]
fn run_writes_a_row_for_each_pose() {
    let desk = Desk::with_robot();
    let run = "run robot.ron --arena roads --seconds 2 --start 300,900,45";
    let csv = desk.ok(&format!("{run} --csv -"));
    let rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0][..7], ["t", "x", "y", "heading", "left", "right", "bump_front_left"]);
    assert!(rows.len() == 22 && rows.iter().all(|row| row.len() == 14));
    assert_eq!((&rows[1][..4], rows[4][0], rows[21][0]), (&["0.0", "300.0", "900.0", "45.0"][..], "0.3", "2.0"));

    let summary = desk.json(&format!("{run} --csv run.csv"));
    assert_eq!(desk.read("run.csv"), csv);
    assert_eq!(summary["trail"][20].to_string(), format!("[{}]", rows[21][1..4].join(",")));
}

#[test]
fn run_refuses_what_it_cannot_do() {
    let desk = Desk::with_robot();
    for (options, cause) in [
        ("--start 1200,830,0", "inside a wall"),
        ("--start 50,800,0", "needs 90 mm"),
        ("--start -5,800,0", "outside the arena"),
        ("--start NaN,1,1", "three numbers"),
        ("--seconds -1", "--seconds must be"),
        ("--seconds NaN", "--seconds must be"),
        ("--seconds 1e30", "--seconds must be"),
        ("--csv robot.ron", "holds a saved robot"),
    ] {
        assert_says(&desk.refused(&format!("run robot.ron --arena obstacles {options}")), &[cause]);
    }
    assert_says(&desk.refused("run game.ron --arena lamp"), &["expected `Robot(`", "found `Game(`"]);
}

#[test]
fn pictures_are_drawn_and_names_in_them_stay_text() {
    let desk = Desk::with_robot();
    desk.ok("breed game.ron --keep 1 -o robot.ron --name <script>&");
    for (index, command) in
        ["breed game.ron", "run robot.ron --arena lamp", "check rooms", "bench speed --steps 1 --only empty"]
            .iter()
            .enumerate()
    {
        desk.ok(&format!("{command} --picture {index}.svg"));
        assert!(!desk.read(&format!("{index}.svg")).contains("<script"));
        desk.ok(&format!("{command} --picture {index}.PNG"));
        let picture = resvg::tiny_skia::Pixmap::load_png(desk.path(&format!("{index}.PNG"))).unwrap();
        let colours: std::collections::BTreeSet<_> = picture.data().chunks(4).collect();
        assert!(colours.len() > 10, "`{command}` drew next to nothing");
    }
    assert_says(&desk.read("0.svg"), &["&lt;script&gt;&amp;"]);
}

#[test]
fn check_knows_each_kind_of_file_and_reports_every_problem() {
    let desk = Desk::with_robot();
    desk.edit("robot.ron", "Robot(", "(");
    let report = desk.json("check game.ron robot.ron jeep lamp lego-floor");
    let kinds: Value = report["files"].as_array().unwrap().iter().map(|file| file["kind"].clone()).collect();
    assert_eq!(kinds, json!(["game", "robot", "body", "arena", "table"]));

    desk.write(
        "bad.ron",
        "Arena(\n size: (900, 900),\n obstacles: [\n  Circle(at: (1, 1), radius: 0),\n  Wall(points: []),\n ],\n)",
    );
    let output = desk.command("check bad.ron lamp missing.ron --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["ok"], &report["files"][1]["ok"]),
        (Some(1), &json!(false), &json!(true))
    );
    assert_eq!([0, 1].map(|problem| report["files"][0]["problems"][problem]["line"].clone()), [4, 5]);
}

#[test]
#[cfg(all(feature = "game", target_os = "linux"))]
fn with_no_display_the_game_says_so() {
    let message = Desk::new().refused("");
    assert_says(&message, &["could not open a window", "no display", "hatchbot --help"]);
    assert!(!message.contains("panicked"), "{message}");
}
