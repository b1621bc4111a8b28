//! The Python programs, in real interpreters and against the published stubs.

use std::process::Command;

use hatchbot::brick::{self, Brick, Form, Job, Tuning, survey::Survey};
use itertools::Itertools;

use super::{
    HOSTILE_NAMES,
    bench::{End, Order, Outcome, Scene},
    bodies, robot, run_tool,
};
use crate::common::{Desk, assert_says};

const BRICKS: [Brick; 4] = [Brick::Spike, Brick::Inventor, Brick::Pybricks, Brick::Ev3dev];

/// All that is printed when the desk's `program.py` runs in its `scene`.
pub fn interpret(desk: &Desk, brick: Brick) -> String {
    let interpreter: &[&str] =
        if brick == Brick::Ev3dev { &["python", "-B"] } else { &["micropython", "-X", "heapsize=128K"] };
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-ins/devices/run.py");
    run_tool(desk, &[interpreter, &[driver, &brick.name(), "program.py", "scene"]].concat())
}

pub fn run(program: &[u8], brick: Brick, scene: &Scene) -> Outcome {
    let desk = Desk::new();
    desk.write("program.py", program);
    let ticks = scene.ticks.iter().map(|tick| serde_json::to_string(tick).unwrap());
    desk.write("scene", [serde_json::to_string(scene).unwrap()].into_iter().chain(ticks).join("\n"));
    let log = interpret(&desk, brick);
    let mut outcome = Outcome::default();
    for line in log.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let order = |ms: &str, port: &str, deg_s| Order { ms: ms.parse().unwrap(), port: port.parse().unwrap(), deg_s };
        match words[..] {
            ["@", ms, "run", port, deg_s] => outcome.orders.push(order(ms, port, Some(deg_s.parse().unwrap()))),
            ["@", ms, "stop", port] => outcome.orders.push(order(ms, port, None)),
            ["@", _, "accelerate", deg_s2] => outcome.accelerations.push(deg_s2.parse().unwrap()),
            ["@", _, "end", "Finished"] => outcome.end = End::Finished,
            ["@", _, "end", "Failed"] => outcome.end = End::Failed,
            // A hub on the floor has no console, but the EV3's screen is one.
            ["@", _, "show", ..] => outcome.shown += line,
            _ if brick == Brick::Ev3dev || line.contains("Error") => outcome.shown += line,
            _ => {}
        }
    }
    outcome
}

fn text(job: Job, brick: Brick, tuning: &Tuning) -> String {
    String::from_utf8(brick::write(job, brick, Form::Runnable, tuning).unwrap()).unwrap()
}

#[test]
#[ignore = "needs mypy and the published stubs"]
fn api_names_are_those_of_the_published_stubs() {
    let desk = Desk::new();
    let calls = ["motor.run", "get_ambient_light", "control.limits", "device.distance_centimeters"];
    let mut files = Vec::new();
    for (brick, call) in BRICKS.into_iter().zip(calls) {
        let robot = robot(&bodies(brick)[0], 1.0, 1);
        let program = text(Job::Robot(&robot), brick, &Tuning { calibrate: true, ..Tuning::default() });
        files.extend([format!("good_{}.py", brick.name()), format!("misspelt_{}.py", brick.name())]);
        desk.write(&files[files.len() - 2], &program);
        desk.write(&files[files.len() - 1], program.replace(call, &format!("{call}x")));
        let survey = Survey::all(&robot.body, brick, &Tuning::default(), None).unwrap().remove(0);
        files.push(format!("sampling_{}.py", brick.name()));
        desk.write(&files[files.len() - 1], survey.write(Form::Runnable).unwrap());
    }
    // A reading starts as the whole number 0, and two names are imported in either of two ways.
    let allowed = ["--disable-error-code=assignment", "--disable-error-code=no-redef"];
    let options = [&["--check-untyped-defs", "--follow-untyped-imports"][..], &allowed].concat();
    let output = Command::new("mypy").args(options).args(&files).current_dir(desk.path("")).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    // The stubs have neither MicroPython's own clock, nor Robot Inventor's name for the `spike` module.
    let unknown = [r#"Module "time" has no"#, r#""utime""#, r#""mindstorms""#];
    let errors =
        report.lines().filter(|line| line.contains("error:") && !unknown.iter().any(|name| line.contains(name)));
    let faulted: Vec<&str> = errors.map(|line| line.split(':').next().unwrap()).sorted().dedup().collect();
    assert_eq!(faulted, files.iter().filter(|file| file.starts_with("misspelt")).sorted().collect_vec(), "{report}");
}

#[test]
#[ignore = "needs python"]
fn programs_are_python_3_5_and_give_back_any_name() {
    let check = "import ast
source = open('program.py', 'rb').read()
ast.parse(source, feature_version=(3, 5))
name = ast.literal_eval(source.decode('ascii').split('# Name: ')[1].split('\\n')[0])
print(*map(ord, name))";
    for brick in BRICKS {
        let (desk, mut robot) = (Desk::new(), robot(&bodies(brick)[0], 1.0, 1));
        robot.name = HOSTILE_NAMES.concat();
        desk.write("program.py", text(Job::Robot(&robot), brick, &Tuning { calibrate: true, ..Tuning::default() }));
        assert_eq!(run_tool(&desk, &["python", "-c", check]).trim(), robot.name.chars().map(u32::from).join(" "));
    }
}

#[test]
#[ignore = "needs micropython and python"]
fn motors_stop_after_an_interrupt_or_a_fault_and_accelerate_as_the_body_does() {
    for brick in BRICKS {
        let robot = robot(&bodies(brick)[0], 1.0, 1);
        let mut scene = Scene::new(&robot.body, super::random_ticks(&robot.body, 10, 1));
        let (left, right) = (scene.motors[0].0, scene.motors[1].0);
        let last_orders = |outcome: &Outcome, count| {
            outcome.orders.iter().map(|order| (order.port, order.deg_s)).tail(count).collect_vec()
        };
        let outcome = scene.run(Job::Robot(&robot), brick, &Tuning::default());
        assert_eq!(last_orders(&outcome, 2), [(left, None), (right, None)], "{brick:?}");

        let wanted = (2.0 * robot.body.acceleration.unwrap() / robot.body.wheel).to_degrees();
        assert_eq!(outcome.accelerations.is_empty(), brick == Brick::Inventor);
        assert!(outcome.accelerations.iter().all(|deg_s2| (deg_s2 / wanted - 1.0).abs() < 0.01), "{brick:?}");

        scene.motors[0].1 = 3500.0;
        let outcome = scene.run(Job::Robot(&robot), brick, &Tuning::default());
        assert_eq!((outcome.end, last_orders(&outcome, 1)), (End::Failed, vec![(right, None)]), "{brick:?}");
    }
}

#[test]
fn a_teacher_finds_the_settings_and_the_sensors_by_name() {
    let robot = robot(&bodies(Brick::Spike)[0], 1.0, 1);
    let program = text(Job::Robot(&robot), Brick::Spike, &Tuning { black: Some(12), ..Tuning::default() });
    let (settings, rest) = program.split_once("\ndef ").unwrap();
    assert_says(settings, &["LEFT_PORT = port.C", "LEFT_DIRECTION = -1", "TICK_MS = 100", "BLACK = 12"]);
    assert_says(rest, &["(raw - WHITE) / (BLACK - WHITE)", "left_forward = bump_front_a * "]);
}
