//! Bodies that can be built, and moving a robot from one body to another.

use std::sync::Arc;

use hatchbot::{
    arena::Arena,
    brick::{TestDriveSeen, Tuning},
    evolve::{Population, Readiness, Refit, trials},
    random::Random,
    robot::{Body, Brain, Fate, Robot, SHIPPED_BODIES},
    sim::{Entrant, Simulation},
    task::{Course, Goal, Referee, Task, goal},
};

use crate::common::*;

fn robot(body: Arc<Body>, brain: Brain) -> Robot {
    Robot { name: String::new(), bred_in: String::new(), look: None, body, brain }
}

#[test]
fn a_distance_sensor_hears_the_nearest_square_surface_in_its_cone() {
    let spike = Body::shipped("spike").unwrap();
    let heard = |obstacles: &str, x: f32, heading: f32| {
        let arena = arena(&format!("Arena(size: (3000, 3000), obstacles: [{obstacles}])"));
        readings(&arena, &spike, &[start(x, 1500.0, heading)])[0][1]
    };
    let at_mm = |mm: f32| (500.0 - mm) / 450.0;
    // The sensor is 32 mm ahead of the centre.
    let cases = [
        (heard("", 2668.0, 0.0), at_mm(300.0)),
        (heard("", 2400.0, 0.0), 0.0),
        (heard("", 2700.0, 30.0), at_mm(300.0 - 32.0 * 0.866)),
        (heard("", 2700.0, 45.0), 0.0),
        (heard("", 2700.0, 180.0), 0.0),
        (heard("Circle(at: (2800, 1500), radius: 50)", 2568.0, 0.0), at_mm(150.0)),
        // This wall slants too much to answer, and hides the one behind it.
        (heard("Wall(points: [(2500, 1300), (2990, 1600)], thickness: 10)", 2568.0, 0.0), 0.0),
    ];
    for (index, (heard, expected)) in cases.into_iter().enumerate() {
        assert!((heard - expected).abs() < 0.005, "case {index}: {heard}, not {expected}");
    }
}

#[test]
fn a_built_bumper_is_a_switch_that_covers_only_the_front() {
    let (spike, arena) = (Body::shipped("spike").unwrap(), arena("Arena(size: (2000, 2000))"));
    let felt = |heading: f32, way: usize| {
        let mut brain = Brain::fixed(vec![vec![0.0; 4]; 6]);
        (brain.rows[way][3], brain.rows[3 + way][3]) = (1.0, 1.0);
        let run = drive(&arena, &spike, &brain, start(1905.0, 1000.0, heading), 1.0);
        assert!(run.end().blocked);
        run.signals(9).unwrap().1[0]
    };
    let glances: Vec<f32> = (0..40_u8).map(|step| felt(58.0 + 0.1 * f32::from(step), 0)).collect();
    assert!(glances.iter().all(|felt| [0.0, 1.0].contains(felt)) && glances[0] == 1.0 && glances[39] == 0.0);
    assert_eq!([felt(0.0, 0), felt(180.0, 2)], [1.0, 0.0]);
}

#[test]
fn slips_in_a_build_are_named() {
    let desk = Desk::new();
    for (from, to, parts) in [
        (r#"port: "F""#, r#"port: "4""#, ["no such port", "A, B, C"]),
        (r#"port: "F""#, r#"port: "c""#, ["port C", "taken"]),
        (r#"port: "F", "#, "", ["needs a `port`", "distance"]),
        ("kit: Spike", "kit: Rcx", ["RCX has no `Distance`", "no such port"]),
    ] {
        desk.write("body.ron", include_str!("../../assets/bodies/spike.ron"));
        desk.edit("body.ron", from, to);
        assert_says(&desk.refused("check body.ron"), &parts);
    }
}

#[test]
fn every_built_body_has_starters_for_what_it_can_sense() {
    for body in Body::all_shipped().filter(|body| body.build.is_some()) {
        for task in goal::SHIPPED.names() {
            let goal = Goal::shipped(task).unwrap();
            let arena = Arena::shipped(goal.arena.as_ref().unwrap(), body.radius).unwrap();
            let starters = Population::shipped(task, &body.name);
            assert_eq!(starters.is_ok(), goal.objection(&arena, &body).is_none(), "{} {task}", body.name);
            let Ok(starters) = starters else { continue };
            assert!(starters.body == body && starters.brains.len() == 100);

            let (referee, unseen) = (Referee::new(&goal, &arena), trials(&arena, &body, 32, &mut Random::new(777)));
            let best = Entrant::each_with_each(&body, starters.brains.first(), &unseen);
            let passes = Simulation::new(&arena).judge(&best, referee.conditions(), |_, run| referee.passes(run));
            let passing = passes.iter().filter(|passed| **passed == Some(true)).count();
            // The RCX decides too slowly to drive two laps in the time, or to get off an obstacle soon enough.
            let is_too_slow = body.name == "rcx" && matches!(task, "line" | "avoid");
            assert_eq!(passing >= 22, !is_too_slow, "{} {task}: {passing}", body.name);
        }
    }
}

#[test]
fn a_moved_robot_keeps_the_weights_of_matching_sensors_and_still_does_its_task() {
    for (task, body, kept) in [(Task::Line, "spike-line", 2), (Task::Avoid, "ev3", 2), (Task::Avoid, "spike", 0)] {
        let (course, body) = (Course::standard(task, &jeep()), Body::shipped(body).unwrap());
        let original = robot(jeep(), course.hand_written().unwrap().unwrap());
        let moved = Refit::new(&original, &body, &course.arena).unwrap().finish();
        let pairs = moved.fates.iter().enumerate().filter_map(|(old, fate)| match fate {
            Fate::Kept(new) => Some((old, *new)),
            _ => None,
        });
        assert_eq!(pairs.clone().count(), kept);
        for (old, new) in pairs {
            assert!(original.brain.rows.iter().zip(&moved.robot.brain.rows).all(|(a, b)| a[old] == b[new]));
        }
        let (course, mut simulation) = (Course::standard(task, &body), Simulation::new(&course.arena));
        let passes = course.examine(&mut simulation, &[(&moved.robot.brain, &course.exam(&mut Random::new(5)))]);
        assert_eq!(passes, [true], "{task:?} on {}", body.name);
    }
}

#[test]
fn the_floor_check_tells_a_robot_that_steers_by_its_senses_from_one_that_drives_blind() {
    let seeker = robot(jeep(), Population::shipped("light", "jeep").unwrap().brains.remove(0));
    assert!(Readiness::of(&seeker, &Arena::shipped("lamp", 90.0).unwrap()).is_ready());

    // It stays on this ring only because its wheels happen to draw the same circle.
    let body = ideal_body(50.0, 200.0, "blocked: Stop, sensors: []", "");
    let points =
        (0..36_u8).map(|step| (500.0 * bevy::math::Vec2::from_angle(f32::from(step) * 0.1745) + 600.0).to_array());
    let points: Vec<String> = points.map(|[x, y]| format!("({x}, {y})")).collect();
    let ring = format!("Line(points: [{}], width: 20, closed: true)", points.join(", "));
    let ring =
        arena(&format!("Arena(size: (1200, 1200), floor: [{ring}], starts: [Start(at: (600, 100), heading: 0)])"));
    let readiness = Readiness::of(&robot(body.clone(), steady(&body, 0.818, 1.0)), &ring);
    assert!(!readiness.is_ready() && readiness.runs.len() == 21, "{:?}", readiness.likenesses);
}

#[test]
fn three_test_drives_mend_any_mistake_with_the_motors() {
    for mistake in 0..8 {
        let [is_left_reversed, is_right_reversed, are_swapped] = [1, 2, 4].map(|bit| mistake & bit != 0);
        let seen = |tuning: &Tuning| {
            let mut are_forward = [is_left_reversed == tuning.flip_left, is_right_reversed == tuning.flip_right];
            are_forward.rotate_left(usize::from(are_swapped));
            match are_forward {
                [true, true] if are_swapped == tuning.swap_motors => TestDriveSeen::Right,
                [true, true] => TestDriveSeen::TurnedRight,
                [false, false] => TestDriveSeen::WentBackward,
                [false, true] => TestDriveSeen::SpunLeft,
                [true, false] => TestDriveSeen::SpunRight,
            }
        };
        let mut tuning = Tuning::default();
        (0..3).for_each(|_| tuning.correct(seen(&tuning)));
        assert_eq!(seen(&tuning), TestDriveSeen::Right, "mistake {mistake}");
    }
}

#[test]
fn a_build_sheet_names_every_port_and_part() {
    let desk = Desk::new();
    desk.ok("sheet ev3 -o sheet.svg");
    assert_says(
        &desk.read("sheet.svg"),
        &["2 touch sensors", "1 ultrasonic sensor", "The left motor", "56 mm (7 studs)"],
    );
    desk.ok("sheet spike -o sheet.pdf");
    assert!(std::fs::read(desk.path("sheet.pdf")).unwrap().starts_with(b"%PDF"));
    assert_says(&desk.refused("sheet jeep -o jeep.pdf"), &["no `build`"]);
}

#[test]
fn a_distance_sensor_hears_every_shape_of_obstacle() {
    // Each is 200 mm ahead of the sensor.
    for obstacle in [
        "Circle(at: (1312, 1500), radius: 80)",
        "Box(at: (1282, 1500), size: (100, 300))",
        "Box(at: (1282, 1500), size: (300, 100), angle: 90)",
        "Wall(points: [(1242, 1300), (1242, 1700)], thickness: 20)",
        "Polygon(points: [(1232, 1400), (1500, 1500), (1232, 1600)])",
        "Polygon(points: [(1232, 1500), (1500, 1400), (1500, 1600)])",
    ] {
        let arena = arena(&format!("Arena(size: (3000, 3000), obstacles: [{obstacle}])"));
        let heard = readings(&arena, &Body::shipped("spike").unwrap(), &[start(1000.0, 1500.0, 0.0)])[0][1];
        assert!((heard - (500.0 - 200.0) / 450.0).abs() < 0.005, "{obstacle}: {heard}");
    }
}

#[test]
fn the_hand_written_avoider_still_works_with_late_readings_and_one_slow_wheel() {
    for (left, right) in [(190.0_f32, 200.0_f32), (200.0, 190.0)] {
        let rows = |value: fn(f32, f32) -> f32| {
            let row = |way: f32| format!("({way}, [{}, {}])", value(way * left, -right), value(way * left, right));
            format!("[{}, {}]", row(-1.0), row(1.0))
        };
        let forward = rows(|left, right| (left + right) / 2.0);
        let turn = rows(|left, right| ((right - left) / jeep().track).to_degrees());
        let motors = format!(
            r#"delay: 0.1, motors: "worn", tables: {{
                "worn": Table(noise: 0.05, values: Motors(right: [-1, 1], forward: {forward}, turn: {turn})) }}"#
        );
        let worn = body(&SHIPPED_BODIES.named("jeep").unwrap().text.replace(r#"motors: "jeep-motors""#, &motors));
        assert_eq!((worn.delay, worn.motors.as_str()), (0.1, "worn"));

        let (course, mut random) = (Course::standard(Task::Avoid, &worn), Random::new(1));
        let (brain, exams) = (course.hand_written().unwrap().unwrap(), [(); 20].map(|()| course.exam(&mut random)));
        let passes = course.examine(&mut Simulation::new(&course.arena), &exams.each_ref().map(|exam| (&brain, exam)));
        assert!(passes.iter().filter(|passes| **passes).count() >= 17, "at {left} and {right} mm/s: {passes:?}");
    }
}
