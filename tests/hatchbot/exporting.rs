//! `hatchbot export` and `hatchbot send`.

use std::fs;

use hatchbot::{
    brick::{self, Brick, Form, Job, Tuning},
    robot::Robot,
};
use serde_json::json;

use crate::common::*;

fn keep(desk: &Desk, body: &str, file: &str, name: &str) {
    desk.ok(&format!("breed {body}.game --body {body} --seed 1 --rule classic"));
    desk.ok(&format!("breed {body}.game --keep 1 -o {file} --name {name}"));
}

#[test]
fn each_target_and_ending_gets_its_program() {
    use {Brick::*, Form::*};
    let desk = Desk::new();
    for (body, brick, form) in [
        ("spike", Spike, Runnable),
        ("spike", Pybricks, Runnable),
        ("inventor", Inventor, Runnable),
        ("ev3", Ev3, Runnable),
        ("ev3", Ev3dev, Runnable),
        ("nxt", Nxt, Runnable),
        ("nxt", Nxt, Source),
        ("rcx", Rcx, Runnable),
        ("rcx", Rcx, Source),
    ] {
        keep(&desk, body, "robot.ron", "Bolt");
        let file = format!("out.{}", brick.extension(form).to_uppercase());
        desk.ok(&format!("export robot.ron --brick {} -o {file} --black 7 --flip-left", brick.name()));
        let (robot, tuning) = (Robot::read(&desk.path("robot.ron")).unwrap(), Tuning::default());
        let tuning = Tuning { black: Some(7), flip_left: true, ..tuning };
        assert_eq!(
            fs::read(desk.path(&file)).unwrap(),
            brick::write(Job::Robot(&robot), brick, form, &tuning).unwrap()
        );
    }
    assert_says(&desk.refused("export robot.ron --brick rcx -o out.py"), &[".rcx or .nqc"]);
    assert_says(&desk.refused("export robot.ron --brick rcx -o robot.ron"), &["holds a saved robot"]);
    assert_says(&desk.refused("export robot.ron --brick rcx -o out.rcx --black 90 --white 10"), &["white", "above"]);
}

#[test]
fn a_body_that_does_not_fit_is_refused_with_a_command_that_works() {
    let desk = Desk::new();
    desk.ok("breed game.ron --arena lamp --seed 1");
    desk.ok("breed game.ron --keep 1 -o robot.ron");
    for line in ["--brick inventor -o out.py", "--body ev3 --brick inventor -o out.py"] {
        let message = desk.refused(&format!("export robot.ron {line}"));
        // Only that body can see the lamp that this robot was bred with.
        assert_says(&message, &["hatchbot export robot.ron --brick inventor -o out.py --body inventor-light"]);
    }
    assert!(!desk.path("out.py").exists());

    let result =
        desk.json("export robot.ron --brick spike -o out.py --body spike-line --keep new.ron --picture both.svg");
    assert_eq!(result["moved"]["kept"], json!(["floor_left", "floor_right"]));
    assert_eq!(result["moved"]["missing"], json!(["bump_back_left", "bump_back_right", "light_left", "light_right"]));
    assert_eq!(result["moved"]["replaced"][1], json!(["bump_front_right", "bump_front"]));
    assert_says(&desk.refused("export robot.ron --brick ev3 --body ev3 -o out.rbf --keep ./robot.ron"), &["inputs"]);
    desk.ok("export new.ron --brick spike -o again.py");
    assert_eq!(desk.read("again.py"), desk.read("out.py"));
    assert_eq!(desk.json("ready new.ron")["likenesses"].as_array().unwrap().len(), 20);
}

#[cfg(unix)]
mod sending {
    use super::*;
    use crate::sending::stand_in::{Manner, Place, StandIn};

    #[test]
    fn a_hub_gets_the_program_for_its_own_firmware() {
        let desk = Desk::new();
        keep(&desk, "spike", "robot.ron", "Bolt");
        for brick in [Brick::Spike, Brick::Inventor] {
            let hub = StandIn::new(brick, Manner::Willing);
            let line = format!("send robot.ron --port {} --slot 4 --log bytes.log", hub.path());
            assert_says(&desk.refused(&format!("{line} --check-plugs")), &["Port A needs a force sensor"]);
            assert_says(&desk.ok(&line), &["\"Bolt\" is in slot 4", "middle button"]);
            desk.ok(&format!("export robot.ron --brick {} -o out.py", brick.name()));
            assert_eq!(hub.stored(), [(Place::Slot(4), desk.read("out.py").into_bytes())]);
            assert!(hub.started().is_none() && hub.is_free() && desk.read("bytes.log").contains(" > "));
        }
        assert_says(&desk.refused("send robot.ron --slot 20"), &["0 to 19"]);
        assert_says(&desk.refused("send robot.ron --brick pybricks"), &["hatchbot export"]);
    }

    #[test]
    fn a_folder_of_pupils_robots_is_sent_without_one_replacing_another() {
        for (body, brick, places) in [
            ("spike", Brick::Spike, [Place::Slot(18), Place::Slot(19)]),
            ("nxt", Brick::Nxt, ["Bolt", "Bolt 2"].map(|name| Place::Name(name.into()))),
        ] {
            let (desk, hub) = (Desk::new(), StandIn::new(brick, Manner::Willing));
            for pupil in ["one", "two"] {
                fs::create_dir_all(desk.path(&format!("class/{pupil}/robots"))).unwrap();
                keep(&desk, body, &format!("class/{pupil}/robots/robot.ron"), "Bolt");
            }
            desk.write("class/arena.ron", "Arena(size: (1000, 1000))");
            desk.ok(&format!("send class --port {}", hub.path()));
            assert_eq!(hub.stored().into_iter().map(|(place, _)| place).collect::<Vec<_>>(), places);
        }
    }

    #[test]
    fn a_damaged_file_in_a_folder_is_named_and_the_rest_are_sent() {
        let (desk, hub) = (Desk::new(), StandIn::new(Brick::Spike, Manner::Willing));
        fs::create_dir(desk.path("class")).unwrap();
        desk.write("class/cut.ron", "Robot(name: \"Cut\", body: Body(");
        assert_says(&desk.refused(&format!("send class --port {}", hub.path())), &["cut.ron"]);
        keep(&desk, "spike", "class/whole.ron", "Bolt");
        assert_says(&desk.refused(&format!("send class --port {}", hub.path())), &["the rest were sent", "cut.ron"]);
        assert_eq!(hub.stored().into_iter().map(|(place, _)| place).collect::<Vec<_>>(), [Place::Slot(19)]);
    }

    #[test]
    fn a_test_drive_needs_no_robot_and_a_bluetooth_brick_needs_its_port() {
        let (desk, brick) = (Desk::new(), StandIn::new(Brick::Ev3, Manner::Willing));
        assert_says(&desk.refused("send --test-drive --body ev3"), &["Bluetooth", "--port"]);
        desk.ok(&format!("send --test-drive --body ev3 --start --port {}", brick.path()));
        assert!(brick.started().is_some());
    }
}

#[test]
fn a_robot_from_a_challenge_is_tried_in_its_arena() {
    let desk = Desk::new();
    desk.ok("breed game.ron --challenge flag --seed 1 --rule classic");
    desk.ok("breed game.ron --keep 1 -o robot.ron");
    assert_says(&desk.ok("ready robot.ron"), &["In \"Reach the flag\""]);
}

#[test]
fn a_robot_is_tried_in_the_users_own_arena_and_no_picture_replaces_its_mat() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("home/arenas")).unwrap();
    let mat = include_bytes!("../../docs/pictures/mat.png");
    desk.write("home/arenas/mat.png", mat);
    desk.write("home/arenas/yard.ron", r#"Arena(name: "Yard", size: (2400, 1600), mat: Mat(file: "mat.png"))"#);
    desk.ok("breed game.ron --arena home/arenas/yard.ron --rule classic --seed 1");
    desk.ok("breed game.ron --keep 1 -o robot.ron");
    assert_says(&desk.ok("ready robot.ron"), &["In \"Yard\""]);
    assert_says(&desk.refused("check home/arenas/yard.ron --picture home/arenas/mat.png"), &["inputs"]);
    assert_eq!(fs::read(desk.path("home/arenas/mat.png")).unwrap(), mat);

    fs::remove_file(desk.path("home/arenas/yard.ron")).unwrap();
    assert_says(&desk.refused("ready robot.ron"), &["\"Yard\"", "--arena"]);
    desk.ok("ready robot.ron --arena loop");
}
