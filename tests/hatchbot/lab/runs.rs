//! Runs and live trials, and what they need of the simulation.

use std::sync::Arc;

use bevy::math::Vec2;
use hatchbot::{
    lab::{Control, Experiment, Lab, LiveTrial, Plan, Run, Species, Task, study::Outcome},
    robot::Body,
    sim::{Conditions, Entrant, Simulation},
};

use super::lab;
use crate::common::*;

fn run_for(lab: &Lab, plan: Plan, generations: usize) -> Run {
    let mut run = Run::new(lab, plan);
    (0..generations).for_each(|_| run.advance());
    run
}

#[test]
fn the_papers_file_lists_the_usual_settings() {
    let usual = Experiment { name: "paper".to_owned(), ..Experiment::default() };
    assert_eq!(Lab::shipped("paper").unwrap().experiment(), &usual);
}

#[test]
fn phototaxis_converges_by_selection_and_not_by_drift() {
    let (lab, plan) = (lab(""), Plan::new(Task::Phototaxis, 20.0, 1));
    let [evolved, drift] = [Control::None, Control::Drift]
        .map(|control| Outcome::of_all(&lab, &[Plan { control, ..plan }], |_| {})[0].measures());
    assert!(evolved.converged && evolved.fitness > 0.6, "{evolved:?}");
    assert!(!drift.converged && drift.fitness < 0.3, "{drift:?}");
}

#[test]
fn runs_that_share_their_batches_come_out_as_they_do_alone() {
    for fields in ["population: 70, trials: 2, sensor_noise: 0.1", "population: 15, pairing: All"] {
        let lab = lab(&format!("generations: 3, speeds: [20, 100], prey_speeds: [20, 100], {fields}"));
        let plans = Task::ALL.map(|task| lab.plans(task, 1, true)).concat();
        let alone: Vec<_> = plans.iter().flat_map(|plan| Outcome::of_all(&lab, &[*plan], |_| {})).collect();
        assert!(Outcome::of_all(&lab, &plans, |_| {}) == alone, "{fields}");
        for threads in 1..8 {
            let teams = lab.teams(&plans, threads);
            assert!(teams.concat() == plans && teams.len() >= threads && teams.len() <= plans.len());
        }
    }
}

#[test]
fn the_papers_runs_match_the_stored_genomes() {
    let champion = |task, species| run_for(&lab(""), Plan::new(task, 100.0, 1), 40).history(species)[39].champion;
    let champions = [champion(Task::Phototaxis, Species::Seeker), champion(Task::Pursuit, Species::Prey)];
    assert_eq!(
        (hatchbot::lab::VERSION, champions.map(|genome| genome.to_string())),
        (
            1,
            [
                "c215-1636-44a8-3a03-46bf-9577-ba91-fd79-2953-81ca-acaf-ebb5-810c-849b-baac-a3a0",
                "98a6-e161-864a-7a9e-79af-1d3d-1745-8980-ffdb-0ae1-0e4f-f18c-714e-3a23-1933-cf68"
            ]
            .map(String::from)
        ),
        "Runs come out differently. If that is meant, raise lab::VERSION and store the new genomes here."
    );
}

#[test]
fn the_controls_take_away_what_they_say() {
    let plan = |control| Plan { control, ..Plan::new(Task::Pursuit, 100.0, 1) };
    let frozen = run_for(&lab("population: 20"), plan(Control::Frozen), 5);
    let has_changed = |species| frozen.history(species)[0].dependence != frozen.history(species)[4].dependence;
    assert!(has_changed(Species::Predator) && !has_changed(Species::Prey));

    for champion in run_for(&lab("population: 20"), plan(Control::Inert), 1).champions(0) {
        assert!(champion.robot.body.sensors.iter().all(|sensor| (sensor.levels, sensor.interval) == (Some(8), 0.256)));
    }
}

#[test]
fn what_predators_win_the_prey_lose_however_they_are_paired() {
    for (pairing, trials) in [("Random", 10), ("All", 100)] {
        let run = run_for(
            &lab(&format!("population: 10, steps: 1, pairing: {pairing}")),
            Plan::new(Task::Pursuit, 20.0, 1),
            1,
        );
        assert_eq!(run.robot_steps(), 2 * trials);
        let run = run_for(&lab(&format!("population: 12, arena_side: 300, pairing: {pairing}")), run.plan(), 1);
        let [predators, prey] = [Species::Predator, Species::Prey].map(|species| run.history(species)[0].mean);
        assert!(predators > 0.05 && (predators + prey - 1.0).abs() < 1e-5, "{predators} and {prey}");
    }
}

#[test]
fn every_reading_of_the_paper_changes_the_run() {
    let history = |fields: &str| {
        let lab = lab(&format!("population: 30, {fields}"));
        run_for(&lab, Plan::new(Task::Pursuit, 40.0, 1), 6).history(Species::Predator).to_vec()
    };
    let usual = history("");
    assert_eq!(usual, history(""));
    let changes = "budget: 4; coding: Gray; decoding: ZeroIsOff; scaling: Sensitivity; light: HighInLight; sum: Averaged; \
        sensor_noise: 0.1; motor_noise: 0.1; motors: OfBody; speed_unit: 8; acceleration: None; blocked: Stop; step: 0.05; \
        steps: 200; arena_side: 200; trials: 2; replaced: 0.5; crossover: 0; crossing: Uniform; mutation: 0.1; \
        predator_speed: 30; lamp: 1";
    for change in changes.split("; ") {
        assert_ne!(usual, history(change), "{change}");
    }
}

#[test]
fn a_carried_lamp_is_seen_like_a_standing_one_and_only_by_mates() {
    let carrier = Arc::new(Body { lamp: 2.0, ..Body::clone(&khepera()) });
    let (brain, starts) = (steady(&carrier, 0.0, 0.0), [start(300.0, 500.0, 10.0), start(600.0, 500.0, 0.0)]);
    for (obstacles, is_lit) in
        [("", true), ("Circle(at: (100, 100), radius: 20)", true), ("Box(at: (450, 500), size: (20, 300))", false)]
    {
        let scene =
            |lights: &str| arena(&format!("(size: (1000, 1000), obstacles: [{obstacles}], lights: [{lights}])"));
        let entrants = starts.map(|start| Entrant { body: &carrier, brain: &brain, start, seed: 0 });
        let seen = |robots_per_trial| {
            let runs = Simulation::new(&scene("")).run(&entrants, Conditions { robots_per_trial, ..exactly(0.064) });
            runs[0].signals(0).unwrap().1[8..].to_vec()
        };
        let standing = readings(&scene("Lamp(at: (600, 500), brightness: 2)"), &khepera(), &starts[..1]).remove(0);
        assert_eq!((seen(2), seen(1)), (standing[8..].to_vec(), vec![0.0; 8]));
        assert_eq!(seen(2)[2] > 0.1, is_lit);

        let mut moved = Simulation::new(&scene("Lamp(at: (200, 800), brightness: 2)"));
        moved.move_lamp(0, Vec2::new(600.0, 500.0));
        assert_eq!(moved.run(&entrants[..1], exactly(0.064))[0].signals(0).unwrap().1, standing);
    }
}

#[test]
fn a_trial_ends_on_passing_through_the_goal_or_at_a_meeting_but_not_at_a_wall() {
    let body = ideal_body(30.0, 500.0, "blocked: Slide, sensors: []", "");
    let (ahead, still) = (steady(&body, 1.0, 1.0), steady(&body, 0.0, 0.0));
    let entrant = |brain, x, y| Entrant { body: &body, brain, start: start(x, y, 0.0), seed: 0 };
    let mut simulation = Simulation::new(&arena("(size: (1000, 1000))"));
    // Strides are 50 mm long, so none ends in the goal.
    let to_goal = Conditions { ends_within: Some((Vec2::new(325.0, 500.0), 5.0)), ..exactly(3.0) };
    let entrants = [entrant(&ahead, 100.0, 500.0), entrant(&ahead, 100.0, 506.0)];
    assert_eq!(simulation.judge(&entrants, to_goal, |_, run| run.ticks()), [5, 30]);

    let to_meeting = Conditions { ends_at_meeting: true, robots_per_trial: 2, ..exactly(3.0) };
    let entrants = [500.0, 600.0].map(|y| [entrant(&ahead, 100.0, 500.0), entrant(&still, 340.0, y)]).concat();
    assert_eq!(simulation.judge(&entrants, to_meeting, |_, run| run.ticks()), [4, 4, 30, 30]);
}

#[test]
fn a_live_champion_follows_the_lamp_wherever_it_is_put() {
    let run = run_for(&lab(""), Plan::new(Task::Phototaxis, 20.0, 1), 150);
    assert!(LiveTrial::new(&run, 150, 1).is_none());
    let mut live = LiveTrial::new(&run, 149, 1).unwrap();
    for lamp in [(500.0, 500.0), (300.0, 350.0), (550.0, 250.0), (700.0, 550.0)].map(Vec2::from) {
        live.move_lamp(lamp);
        assert!((0..2000).any(|_| live.tick()), "it never came to {lamp}");
        assert!(live.robots()[0].pose.at.distance(lamp) < 60.0);
    }
    live.move_lamp(Vec2::splat(1e9));
    live.move_lamp(Vec2::NAN);
    assert_eq!(live.lamp(), Some(Vec2::splat(999.0)));

    live.restart();
    let mut samples = [0.0; 16];
    for _ in 0..1000 {
        let held = live.robots()[0].readings;
        live.tick();
        let robot = &live.robots()[0];
        assert!((0..16).all(|sensor| robot.sampled[sensor] || robot.readings[sensor] == held[sensor]));
        samples.iter_mut().zip(robot.sampled).for_each(|(count, sampled)| *count += f32::from(sampled));
    }
    for (count, sensor) in samples.iter().zip(&live.robots()[0].champion.robot.body.sensors) {
        assert!((count - 1000.0 / (sensor.interval / 0.064).max(1.0)).abs() <= 1.0);
    }
}

#[test]
fn the_prey_can_be_steered_and_let_go() {
    let run = run_for(&lab(""), Plan::new(Task::Pursuit, 40.0, 1), 60);
    let trail = |commands: &[Option<[f32; 2]>]| {
        let mut live = LiveTrial::new(&run, 59, 1).unwrap();
        commands.iter().for_each(|commands| live.steer_prey(*commands));
        Vec::from_iter((0..2000).map(|_| (live.tick(), live.robots()[1].pose)))
    };
    let spun = trail(&[Some([-0.1, 0.1])]);
    assert!(spun[10].1.at.distance(spun[0].1.at) < 0.01 && spun[0].1.ahead.perp_dot(spun[10].1.ahead) > 0.3);
    assert!(spun.iter().any(|(is_caught, _)| *is_caught));
    assert!(trail(&[Some([1.0, 1.0]), None]) == trail(&[]) && trail(&[]) != spun);
}
