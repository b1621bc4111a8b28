//! Every brick's program does the same things. Each test here is run for each brick.

use std::{f32::consts::PI, sync::Arc};

use hatchbot::{
    arena::Arena,
    brick::{Brick, Job, Levels, Tuning},
    random::Random,
    robot::{Body, Build, Coding, Kit, MOST_WEIGHT, Robot, SensorKind},
    sim::{Conditions, Entrant, Simulation},
    task::measure,
};
use itertools::{Itertools, izip};

use super::{
    HOSTILE_NAMES,
    bench::{End, Outcome, Raw, Scene, WAIT_MS, direction, ends, readings, sampled},
    bodies, random_ticks, robot,
};
use crate::common::{assert_says, start, steady};

pub const BUSY_ARENA: &str =
    "Arena(size: (900, 900), floor: [Circle(at: (450, 450), radius: 250)], lights: [Lamp(at: (700, 700))])";

/// The most by which a command may differ from the simulation's, as `docs/programs.md` states it.
pub fn rounding(brick: Brick) -> f32 {
    match brick {
        Brick::Spike | Brick::Pybricks | Brick::Ev3dev => 0.0013,
        Brick::Inventor | Brick::Ev3 | Brick::Nxt => 0.0125,
        Brick::Rcx => 0.125,
    }
}

pub fn levels(body: &Body, tuning: &Tuning) -> Levels {
    Levels::of(body.build.as_ref().unwrap().kit, tuning)
}

#[track_caller]
fn assert_close(brick: Brick, robot: &Robot, given: &[[f32; 2]], wanted: &[[f32; 2]]) {
    assert_eq!(given.len(), wanted.len());
    let worst = izip!(given.as_flattened(), wanted.as_flattened()).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp);
    let (worst, most_weight) = (worst.unwrap(), robot.brain.weights().map(f32::abs).fold(0.0, f32::max));
    println!("{brick:?}, {}, weights to {most_weight:.0}: commands differ by {worst:.4} at most", robot.body.name);
    assert!(worst <= rounding(brick), "{brick:?} on {} is out by {worst}", robot.body.name);
}

pub fn wanted(robot: &Robot, levels: Levels, ticks: &[Vec<Raw>]) -> Vec<[f32; 2]> {
    let readings = readings(&robot.body, levels, ticks);
    robot
        .brain
        .thoughts(robot.body.coding, readings.iter().map(Vec::as_slice))
        .map(|thought| thought.commands)
        .collect()
}

/// It waits, then gives the brain's commands once in each tick.
#[track_caller]
pub fn assert_obeys(brick: Brick, robot: &Robot, tuning: &Tuning, scene: &Scene) {
    let outcome = scene.run(Job::Robot(robot), brick, tuning);
    let given = scene.commands(&robot.body, &outcome, 0);
    assert!(outcome.orders.iter().all(|order| order.ms >= WAIT_MS));
    assert_close(brick, robot, &given, &wanted(robot, levels(&robot.body, tuning), &scene.ticks));
}

fn gives_the_brains_commands_for_a_thousand_sensor_vectors(brick: Brick) {
    for (seed, (body, most_weight)) in (0..).zip(bodies(brick).iter().cartesian_product([1.0, MOST_WEIGHT])) {
        let scene = Scene::new(body, random_ticks(body, 1000, seed));
        assert_obeys(brick, &robot(body, most_weight, seed), &Tuning::default(), &scene);
    }
}

/// The raw values that give a trial's readings. The NXT and RCX cannot be given a fraction of a percent or centimetre.
pub fn raw_ticks<'a>(brick: Brick, body: &Body, readings: impl Iterator<Item = &'a [f32]>) -> Vec<Vec<Raw>> {
    let levels = levels(body, &Tuning::default());
    let raw = |(place, reading): (usize, &f32)| {
        let (kind, (zero, one)) = (body.sensors[place].kind, ends(body, place, levels));
        let (value, step) = (zero + reading * (one - zero), if kind == SensorKind::Distance { 10.0 } else { 1.0 });
        Raw::Value(match brick {
            _ if kind == SensorKind::Bumper => reading.floor(),
            Brick::Nxt | Brick::Rcx => (value / step).round() * step,
            _ => value,
        })
    };
    readings.map(|tick| tick.iter().enumerate().map(raw).collect()).collect()
}

fn gives_the_commands_of_a_whole_trial(brick: Brick) {
    let arena = crate::common::arena(BUSY_ARENA);
    for body in bodies(brick) {
        let (robot, mut commands, readings) = lively_trial(&arena, &body);
        let ticks = raw_ticks(brick, &body, readings.iter().map(Vec::as_slice));
        if matches!(brick, Brick::Nxt | Brick::Rcx) {
            // The brain gets no finer readings than these bricks do.
            commands = wanted(&robot, levels(&body, &Tuning::default()), &ticks);
        }
        let scene = Scene::new(&body, ticks);
        let outcome = scene.run(Job::Robot(&robot), brick, &Tuning::default());
        assert_close(brick, &robot, &scene.commands(&body, &outcome, 0), &commands);
    }
}

/// The commands and readings of the first random robot whose every sensor, in a minute, is part-way up its range.
fn lively_trial(arena: &Arena, body: &Arc<Body>) -> (Robot, Vec<[f32; 2]>, Vec<Vec<f32>>) {
    let mut simulation = Simulation::new(arena);
    let trial = |seed| {
        let robot = robot(body, 1.0, seed);
        let entrant = Entrant { body, brain: &robot.brain, start: start(200.0, 200.0, 40.0), seed };
        let run = simulation.run(&[entrant], Conditions::lasting(60.0).with_signals()).remove(0);
        let signals = (0..).map_while(|step| run.signals(step));
        let (commands, readings): (_, Vec<_>) =
            signals.map(|(commands, readings)| (commands, readings.to_vec())).unzip();
        let is_lively = |sensor: usize| readings.iter().any(|tick| (0.3..0.7).contains(&tick[sensor]));
        (0..body.sensors.len()).all(is_lively).then_some((robot, commands, readings))
    };
    (0..500).find_map(trial).expect("some robot uses all its sensors")
}

fn keeps_to_each_sensors_levels_and_interval(brick: Brick) {
    let (mut simulation, mut random) = (Simulation::new(&crate::common::arena(BUSY_ARENA)), Random::new(1));
    for (seed, plain) in (0..24).zip(bodies(brick).iter().cycle()) {
        let mut plain = Body { coding: Coding::Direct, ..Body::clone(plain) };
        plain.sensors.iter_mut().for_each(|sensor| (sensor.levels, sensor.interval) = (None, 0.0));
        let mut body = plain.clone();
        for sensor in &mut body.sensors {
            sensor.levels =
                [0, 1, 2, 3, 4, 5, 6, 10, 16, 256, 1_000_000].map(|n| Some(n).filter(|n| *n > 0))[random.below(11)];
            sensor.interval = [0.0, 0.05, 0.2, 0.25, 0.7, 1.0, random.between(0.0, 2.0), 60.0][random.below(8)];
        }
        // A blind robot draws one trail in both bodies, which shows that `sampled` is what the simulation does.
        let (body, blind) = (Arc::new(body), steady(&plain, 1.0, 0.8));
        let [fine, coarse] = [&Arc::new(plain), &body].map(|body| {
            let entrant = Entrant { body, brain: &blind, start: start(200.0, 200.0, 40.0), seed };
            let run = simulation.run(&[entrant], Conditions::lasting(20.0).with_signals()).remove(0);
            run.readings().map(Vec::from).collect_vec()
        });
        assert!(izip!(sampled(&body, fine).concat(), coarse.concat()).all(|(a, b)| (a - b).abs() < 1e-5));
        assert_obeys(
            brick,
            &robot(&body, 1.0, seed),
            &Tuning::default(),
            &Scene::new(&body, random_ticks(&body, 300, seed)),
        );
    }
}

fn drives_as_the_simulation_does_on_other_wheels_and_another_track(brick: Brick) {
    let (arena, usual) = (crate::common::arena("Arena(size: (4000, 4000))"), &bodies(brick)[0]);
    for ((wheel, track), [left, right]) in
        [(43.2, 96.0), (88.0, 144.0)].into_iter().cartesian_product([[1.0, 1.0], [-1.0, 1.0]])
    {
        let mut body = Body { wheel, track, acceleration: None, coding: Coding::Direct, ..Body::clone(usual) };
        body.sensors.iter_mut().for_each(|sensor| (sensor.at, sensor.facing) = ((-16.0, 40.0), 90.0));
        let robot = Robot { brain: steady(&body, left, right), ..robot(&Arc::new(body), 1.0, 1) };
        let (body, seconds) = (&robot.body, 6.0 * robot.body.tick);
        let run = crate::common::drive(&arena, body, &robot.brain, start(2000.0, 2000.0, 0.0), seconds);
        let scene = Scene::new(body, random_ticks(body, 10, 1));
        let outcome = scene.run(Job::Robot(&robot), brick, &Tuning::default());
        let (mm, degrees) = travel(body, &scene, &outcome, WAIT_MS + scene.tick_ms, WAIT_MS + 7.0 * scene.tick_ms);
        let ratio = if left == right {
            mm / measure::path_mm(&run.steps)
        } else {
            degrees / 360.0 / measure::net_turns(&run.steps)
        };
        assert!(
            (ratio - 1.0).abs() < 0.03,
            "{brick:?} on wheels of {wheel} mm does {ratio} of what the simulation does"
        );

        let scene = Scene::new(body, random_ticks(body, 100, 1));
        let outcome = scene.run(Job::TestDrive(body), brick, &Tuning::default());
        assert!((travel(body, &scene, &outcome, WAIT_MS + 1250.0, f64::MAX).1 - 90.0).abs() < 5.0, "{brick:?}");
    }
}

fn turns_left_as_the_simulation_does_however_the_body_has_its_motors(brick: Brick) {
    let changes: [fn(&mut Build); 3] = [
        |build| std::mem::swap(&mut build.left.port, &mut build.right.port),
        |build| build.left.reversed ^= true,
        |build| build.right.reversed ^= true,
    ];
    for change in changes {
        let mut body = Body { coding: Coding::Direct, ..Body::clone(&bodies(brick)[0]) };
        change(body.build.as_mut().unwrap());
        // On its right wheel alone, so that a wrong port or direction cannot give the same move.
        let robot = Robot { brain: steady(&body, 0.0, 1.0), ..robot(&Arc::new(body), 1.0, 1) };
        let (body, arena) = (&robot.body, Arena::bare((4000.0, 4000.0)));
        let run = crate::common::drive(&arena, body, &robot.brain, start(2000.0, 2000.0, 0.0), 3.0 * body.tick);
        assert!(measure::net_turns(&run.steps) > 0.0 && run.steps[1].at.x > 2000.0);
        let scene = Scene::new(body, random_ticks(body, 10, 1));
        let outcome = scene.run(Job::Robot(&robot), brick, &Tuning::default());
        let (mm, degrees) = travel(body, &scene, &outcome, 0.0, f64::MAX);
        assert!(mm > 10.0 && degrees > 10.0, "{brick:?} went {mm} mm and {degrees} degrees with {:?}", body.build);
    }
}

fn a_missing_or_unplugged_sensor_reads_0(brick: Brick) {
    for (body, plugged_ticks) in bodies(brick).iter().cartesian_product([0, 20]) {
        let mut ticks = random_ticks(body, 40, 1);
        // The last thing that each sensor sees is not 0.
        let levels = levels(body, &Tuning::default());
        ticks[19] = (0..body.sensors.len()).map(|place| Raw::Value(ends(body, place, levels).1)).collect();
        ticks[plugged_ticks..].iter_mut().for_each(|tick| tick.fill(Raw::Unplugged));
        assert_obeys(brick, &robot(body, 1.0, 2), &Tuning::default(), &Scene::new(body, ticks));
    }
}

fn uses_the_given_levels_under_any_name(brick: Brick) {
    let tuning = Tuning { black: Some(41), white: Some(63), dark: Some(11), bright: Some(34), ..Tuning::default() };
    for body in bodies(brick) {
        let robot = Robot { name: HOSTILE_NAMES.concat(), ..robot(&body, 1.0, 3) };
        assert_obeys(brick, &robot, &tuning, &Scene::new(&body, random_ticks(&body, 100, 3)));
    }
}

fn flips_belong_to_ports_and_a_swap_exchanges_the_wheels(brick: Brick) {
    let body = &bodies(brick)[0];
    let (robot, scene) = (robot(body, 1.0, 4), Scene::new(body, random_ticks(body, 30, 4)));
    let plain = wanted(&robot, levels(body, &Tuning::default()), &scene.ticks);
    for (flip_left, flip_right, swap_motors) in [(true, false, false), (false, true, false), (true, false, true)] {
        let tuning = Tuning { flip_left, flip_right, swap_motors, ..Tuning::default() };
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let by_port = |&[left, right]: &[f32; 2]| {
            let [left, right] = if swap_motors { [right, left] } else { [left, right] };
            [left * sign(flip_left), right * sign(flip_right)]
        };
        let given = scene.commands(body, &scene.run(Job::Robot(&robot), brick, &tuning), 0);
        assert_close(brick, &robot, &given, &plain.iter().map(by_port).collect_vec());
    }
}

/// How far the robot goes and how far it turns left, in mm and degrees, between two moments.
fn travel(body: &Body, scene: &Scene, outcome: &Outcome, from_ms: f64, to_ms: f64) -> (f32, f32) {
    let wheel_mm = |side: usize| {
        let orders = outcome.orders.iter().filter(|order| order.port == scene.motors[side].0);
        let seconds = |from: f64, to: f64| (to.min(to_ms) - from.max(from_ms)).max(0.0) as f32 / 1000.0;
        let degrees: f32 = orders.tuple_windows().map(|(a, b)| a.deg_s.unwrap_or(0.0) * seconds(a.ms, b.ms)).sum();
        degrees * direction(body, side) * PI * body.wheel / 360.0
    };
    ((wheel_mm(0) + wheel_mm(1)) / 2.0, ((wheel_mm(1) - wheel_mm(0)) / body.track).to_degrees())
}

fn calibrates_in_one_turn_and_keeps_its_levels_if_it_sees_too_little(brick: Brick) {
    let tuning = Tuning { calibrate: true, ..Tuning::default() };
    for (body, (least, most)) in bodies(brick).iter().cartesian_product([(31, 61), (44, 48)]) {
        let robot = robot(body, 1.0, 5);
        let spin_s = 360.0 * body.track / body.wheel / body.full_speed_deg_s();
        let turn_ticks = (2.0 * spin_s / body.tick).ceil() as usize;
        let mut ticks = random_ticks(body, turn_ticks + 100, 5);
        for (place, tick) in ticks[..turn_ticks].iter_mut().enumerate() {
            let seen = [Raw::Value(46.0), Raw::Value(most.into()), Raw::Value(least.into()), Raw::Unplugged];
            tick.fill(if place == turn_ticks - 1 { seen[3] } else { seen[place % 3] });
        }
        let scene = Scene::new(body, ticks);
        let outcome = scene.run(Job::Robot(&robot), brick, &tuning);
        let (mm, degrees) = travel(body, &scene, &outcome, 0.0, WAIT_MS + turn_ticks as f64 * scene.tick_ms);
        assert!(mm.abs() < 2.0 && (degrees - 360.0).abs() < 25.0, "{brick:?} went {mm} mm and {degrees} degrees");
        let seen = Levels { black: least, white: most, dark: least, bright: most };
        let levels = if most - least > 7 { seen } else { levels(body, &tuning) };
        let given = scene.commands(body, &outcome, turn_ticks);
        assert_close(brick, &robot, &given, &wanted(&robot, levels, &scene.ticks[turn_ticks..]));
    }
}

fn the_test_drive_goes_ahead_then_turns_left_and_ends(brick: Brick) {
    for body in bodies(brick) {
        let scene = Scene::new(&body, random_ticks(&body, 100, 1));
        let outcome = scene.run(Job::TestDrive(&body), brick, &Tuning::default());
        let until = |from_ms, to_ms| travel(&body, &scene, &outcome, from_ms, to_ms);
        assert_eq!((outcome.end, until(0.0, WAIT_MS)), (End::Finished, (0.0, 0.0)));
        let (ahead, turn) = (until(WAIT_MS, WAIT_MS + 1250.0), until(WAIT_MS + 1250.0, f64::MAX));
        let half_speed_mm_s = body.full_speed_deg_s() * PI * body.wheel / 720.0;
        assert!((ahead.0 / half_speed_mm_s - 1.0).abs() < 0.05 && ahead.1.abs() < 2.0, "{brick:?}: {ahead:?}");
        assert!(turn.0.abs() < 2.0 && (turn.1 - 90.0).abs() < 4.0, "{brick:?}: {turn:?}");
        assert!(outcome.orders.iter().tail(2).all(|order| order.deg_s.is_none()));
    }
}

fn a_missing_motor_is_reported_where_the_brick_can_tell(brick: Brick) {
    let body = &bodies(brick)[0];
    let (robot, mut scene) = (robot(body, 1.0, 1), Scene::new(body, random_ticks(body, 100, 1)));
    scene.motors[1].1 = 0.0;
    if matches!(scene.kit, Kit::Nxt | Kit::Rcx) {
        return assert_obeys(brick, &robot, &Tuning::default(), &scene);
    }
    let outcome = scene.run(Job::Robot(&robot), brick, &Tuning::default());
    assert_says(&outcome.shown, &[if brick == Brick::Ev3 { "No motor in port C" } else { "No right motor" }]);
    assert!(outcome.orders.is_empty() && outcome.end != End::Interrupted);
}

macro_rules! for_each_brick {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::Brick::*;

            #[test]
            fn bytecode() {
                [Ev3, Nxt, Rcx].into_iter().for_each(super::$test);
            }

            #[test]
            #[ignore = "needs micropython and python"]
            fn python() {
                [Spike, Inventor, Pybricks, Ev3dev].into_iter().for_each(super::$test);
            }
        }
    )*};
}

for_each_brick!(
    gives_the_brains_commands_for_a_thousand_sensor_vectors,
    gives_the_commands_of_a_whole_trial,
    keeps_to_each_sensors_levels_and_interval,
    drives_as_the_simulation_does_on_other_wheels_and_another_track,
    turns_left_as_the_simulation_does_however_the_body_has_its_motors,
    a_missing_or_unplugged_sensor_reads_0,
    uses_the_given_levels_under_any_name,
    flips_belong_to_ports_and_a_swap_exchanges_the_wheels,
    calibrates_in_one_turn_and_keeps_its_levels_if_it_sees_too_little,
    the_test_drive_goes_ahead_then_turns_left_and_ends,
    a_missing_motor_is_reported_where_the_brick_can_tell,
);
