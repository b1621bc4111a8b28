//! How robots move, and that nothing passes through anything.

use bevy::math::Vec2;
use hatchbot::{
    arena::{self, Arena, Space},
    evolve::mutated,
    random::Random,
    sim::{Conditions, Entrant, Simulation},
};
use proptest::prelude::*;

use crate::common::*;

const ROUNDING_MM: f32 = 0.01;

#[test]
fn a_thousand_random_robots_stay_clear_of_every_wall_in_every_arena() {
    for (name, body) in arena::SHIPPED.names().flat_map(|name| [(name, jeep()), (name, khepera())]) {
        let arena = Arena::shipped(name, body.radius).unwrap();
        let (space, mut random) = (Space::of(&arena), Random::new(1));
        let brains: Vec<_> = random_brains(&body, 1000, 2).iter().map(|brain| mutated(brain, &mut random)).collect();
        let entrant = |brain| Entrant {
            body: &body,
            brain,
            start: space.anywhere(body.radius, &mut random),
            seed: random.bits(),
        };
        let entrants: Vec<_> = brains.iter().map(entrant).collect();
        // The top speed with all its noise; a sliding robot is pushed out a little as well.
        let longest_step = if body.name == "jeep" { 200.0 * 1.05 } else { 80.0 * 1.1 } * body.tick;
        let bumped = Simulation::new(&arena).judge(&entrants, Conditions::lasting(30.0), |robot, run| {
            for pair in run.steps.windows(2) {
                assert!(
                    space.clearance(pair[1].at) >= body.radius - ROUNDING_MM,
                    "robot {robot} is in a wall of {name}"
                );
                assert!(pair[0].at.distance(pair[1].at) <= longest_step, "robot {robot} jumped in {name}");
                assert!((pair[1].ahead.length() - 1.0).abs() < 1e-4);
            }
            run.steps.iter().any(|step| step.blocked)
        });
        assert!(bumped.iter().filter(|bumped| **bumped).count() > 50, "too few met a wall in {name} to show anything");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_speed_gets_through_the_thinnest_wall(
        speed in 10.0_f32..5000.0, radius in 5.0_f32..100.0, heading in -80.0_f32..80.0, slides: bool, seed: u64,
    ) {
        let arena = arena("(size: (2000, 1000), obstacles: [Wall(points: [(1000, 0), (1040, 500), (1000, 1000)], thickness: 1)])");
        let body = ideal_body(radius, speed, if slides { "blocked: Slide, sensors: []" } else { "blocked: Stop, sensors: []" }, "");
        let brain = steady(&body, 1.0, Random::new(seed).between(0.9, 1.0));
        let space = Space::of(&arena);
        for step in drive(&arena, &body, &brain, start(800.0, 500.0, heading), 20.0).steps {
            prop_assert!(step.at.x < 1040.0 && space.clearance(step.at) >= radius - ROUNDING_MM, "{step:?}");
        }
    }

    #[test]
    fn robots_of_one_trial_never_overlap(seed: u64, slides: bool) {
        let arena = Arena::bare((300.0, 300.0));
        let body = ideal_body(30.0, 400.0, if slides { "blocked: Slide, sensors: []" } else { "blocked: Stop, sensors: []" }, "");
        let mut random = Random::new(seed);
        let brains = [(); 3].map(|()| steady(&body, random.between(0.2, 1.0), random.between(0.2, 1.0)));
        let entrant = |(brain, x)| Entrant { body: &body, brain, start: start(x, 150.0, random.between(-180.0, 180.0)), seed };
        let entrants: Vec<_> = brains.iter().zip([60.0, 150.0, 240.0]).map(entrant).collect();
        let runs = Simulation::new(&arena).run(&entrants, Conditions { robots_per_trial: 3, ..Conditions::lasting(20.0) });
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            for (a, b) in runs[a].steps.iter().zip(&runs[b].steps) {
                prop_assert!(a.at.distance(b.at) >= 60.0 - ROUNDING_MM);
            }
        }
    }
}

#[test]
fn robots_of_one_trial_collide_and_those_of_two_are_ghosts() {
    let (arena, body) = (Arena::bare((1000.0, 1000.0)), ideal_body(30.0, 100.0, "blocked: Stop, sensors: []", ""));
    let brain = steady(&body, 1.0, 1.0);
    let head_on =
        Entrant::each_with_each(&body, [&brain], &[(start(300.0, 500.0, 0.0), 0), (start(700.0, 500.0, 180.0), 0)]);
    let gap = |robots_per_trial| {
        let runs = Simulation::new(&arena).run(&head_on, Conditions { robots_per_trial, ..exactly(4.0) });
        runs[1].end().at.x - runs[0].end().at.x
    };
    assert!((60.0..=70.0).contains(&gap(2)), "they stop within a stride of touching");
    assert!((gap(1) + 400.0).abs() < 0.1);
}

#[test]
fn wheels_drive_lines_and_circles_of_the_right_size() {
    let (arena, body) = (Arena::bare((3000.0, 3000.0)), ideal_body(50.0, 200.0, "blocked: Stop, sensors: []", ""));
    let from = start(1000.0, 1000.0, 0.0);
    let end = |left, right, seconds| drive(&arena, &body, &steady(&body, left, right), from, seconds).end();
    assert_eq!(end(0.0, 0.0, 5.0).at, Vec2::new(1000.0, 1000.0));
    assert!(end(1.0, 1.0, 5.0).at.distance(Vec2::new(2000.0, 1000.0)) < 0.1);
    // 100 and 200 mm/s, 100 mm apart: one radian a second to the left, on a radius of 150 mm.
    let turned = end(0.5, 1.0, 2.0);
    assert!(turned.at.distance(Vec2::new(1000.0 + 150.0 * 2.0_f32.sin(), 1150.0 - 150.0 * 2.0_f32.cos())) < 0.1);
    assert!((turned.heading_deg() - 2.0_f32.to_degrees()).abs() < 0.01);
}

#[test]
fn wheel_size_track_and_acceleration_belong_to_the_body() {
    let (arena, usual) = (Arena::bare((9000.0, 3000.0)), ideal_body(50.0, 200.0, "blocked: Stop, sensors: []", ""));
    let changed = |change: fn(&mut hatchbot::robot::Body), left| {
        let mut body = (*usual).clone();
        change(&mut body);
        drive(&arena, &body.into(), &steady(&usual, left, 1.0), start(1000.0, 1000.0, 0.0), 1.0).end()
    };
    assert!((changed(|body| body.wheel *= 2.0, 1.0).at.x - 1400.0).abs() < 0.1);
    assert!((changed(|body| body.track *= 2.0, 0.5).heading_deg() - 0.5_f32.to_degrees()).abs() < 0.01);
    // 10, 20, ... 100 mm/s, for a tenth of a second each.
    assert!((changed(|body| body.acceleration = Some(100.0), 1.0).at.x - 1055.0).abs() < 0.1);
}

#[test]
fn a_blocked_robot_stops_or_slides_as_its_body_says_and_can_still_turn() {
    let arena = Arena::bare((1000.0, 3000.0));
    let end = |blocked: &str, left, seconds| {
        let body = ideal_body(50.0, 200.0, &format!("blocked: {blocked}, sensors: []"), "");
        drive(&arena, &body, &steady(&body, left, 1.0), start(850.0, 500.0, 45.0), seconds).end()
    };
    // Seven strides of 20 mm fit, and the eighth is refused.
    assert!(end("Stop", 1.0, 5.0).at.distance(Vec2::new(850.0, 500.0) + 140.0 * 0.5_f32.sqrt()) < 0.1);
    assert!(end("Slide", 1.0, 5.0).at.distance(Vec2::new(950.0, 500.0 + 1000.0 * 0.5_f32.sqrt())) < 0.2);
    let (before, after) = (end("Stop", 0.95, 2.0), end("Stop", 0.95, 2.2));
    assert!(before.blocked && after.blocked && before.at == after.at);
    assert!((after.heading_deg() - before.heading_deg() - 0.02_f32.to_degrees()).abs() < 0.01);
}

#[test]
fn a_trial_can_end_at_its_first_bump_while_others_go_on() {
    let (arena, body) = (Arena::bare((1000.0, 1000.0)), ideal_body(50.0, 100.0, "blocked: Stop, sensors: []", ""));
    let brain = steady(&body, 1.0, 1.0);
    let entrants = [855.0, 100.0].map(|x| Entrant { body: &body, brain: &brain, start: start(x, 500.0, 0.0), seed: 0 });
    let runs = Simulation::new(&arena).run(&entrants, Conditions { ends_at_bump: true, ..exactly(5.0) });
    assert_eq!([runs[0].ticks(), runs[1].ticks()], [10, 50]);
}
