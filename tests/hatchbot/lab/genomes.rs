//! What a genome stands for.

use std::sync::Arc;

use hatchbot::files::Document;
use hatchbot::{
    arena::Arena,
    files::Source,
    lab::{Coding, Crossing, Genome, Plan, SENSORS, Species, Task, allowances},
    random::Random,
    robot::{Body, Robot},
    sim::{Entrant, Simulation},
    table::Table,
};
use proptest::prelude::*;

use super::lab;
use crate::common::*;

/// Sensors 3, 11 and 16 have genes of their own. The rest are the least sensitive and the slowest.
fn known_genome() -> Genome {
    let mut genome = Genome::of([0x0f5a; SENSORS]);
    (genome.sensors[2], genome.sensors[10], genome.sensors[15]) = (0x490c, 0xf0f3, 0xaf96);
    genome
}

fn robot(fields: &str, genome: Genome) -> Robot {
    lab(fields).champion(Plan::new(Task::Phototaxis, 60.0, 1), Species::Seeker, genome).robot
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64) {
    let found = found.into();
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn the_known_genome_shares_out_its_budget_as_worked_by_hand() {
    let lab = lab("");
    let all = allowances(&known_genome(), lab.experiment());
    let expected = [
        (2, 6.6667, 7.5, 0.027778, 6),
        (10, 21.3333, 0.75, 0.888889, 21),
        (15, 14.6667, 12.0, 0.038194, 14),
        (0, 1.3333, 12.0, 0.003472, 1),
    ];
    for (sensor, sensitivity, interval, share, levels) in expected {
        assert_near(all[sensor].sensitivity, sensitivity);
        assert_near(all[sensor].interval_steps, interval);
        assert_near(all[sensor].share(lab.experiment().budget), share);
        assert_eq!(all[sensor].levels(), levels);
    }
}

#[test]
fn the_known_genome_samples_and_drives_in_the_simulation_as_worked_by_hand() {
    // Every sensor sees 0.7 of the one post or the one lamp.
    let Robot { body, brain, .. } = robot("light: HighInLight", known_genome());
    let flat = "Table(values: Sensor(angles: [-180, 180], rows: [(0, [0.7, 0.7]), (900, [0.7, 0.7])]))";
    let mut body = Body::clone(&body);
    body.tables.insert("flat".to_owned(), Arc::new(Table::parse(&Source::new("flat", flat)).unwrap()));
    for sensor in &mut body.sensors {
        (sensor.table, sensor.large_table, sensor.small_table) = ("flat".to_owned(), None, None);
    }
    let arena = arena(
        "(size: (4000, 4000), obstacles: [Circle(at: (2000, 2300), radius: 20)], lights: [Lamp(at: (2000, 1700))])",
    );
    let mut simulation = Simulation::new(&arena);
    simulation.begin(
        &[Entrant { body: &body.into(), brain: &brain, start: start(2000.0, 2000.0, 0.0), seed: 0 }],
        exactly(10.0),
    );
    let mut sampled_at = vec![Vec::new(); SENSORS];
    for step in 0..37 {
        simulation.advance(1);
        (0..SENSORS)
            .filter(|sensor| simulation.has_sampled(0, *sensor))
            .for_each(|sensor| sampled_at[sensor].push(step));
    }
    assert_eq!(sampled_at[2], [0, 8, 15, 23, 30]);
    assert_eq!(sampled_at[10], Vec::from_iter(0..37));
    assert_eq!([&sampled_at[15], &sampled_at[0]], [&[0, 12, 24, 36]; 2]);

    let run = simulation.run_so_far(0);
    let ([left, right], readings) = run.signals(0).unwrap();
    for (sensor, expected) in [(2, 0.8), (10, 0.7), (15, 0.692308), (0, 0.0), (8, 0.0)] {
        assert_near(readings[sensor], expected);
    }
    assert_near(60.0 * left, 2.307692);
    assert_near(60.0 * right, -4.707692);
    // After one step the limit on acceleration holds the right wheel to -3.2 rad/s.
    let mm = |rad_s: f64| rad_s * 7.5 * 0.064;
    assert_near(run.steps[1].heading_deg().to_radians(), (mm(-3.2) - mm(2.307692)) / 53.0);
    assert!((f64::from(run.steps[1].at.x - 2000.0) - (mm(-3.2) + mm(2.307692)) / 2.0).abs() < 1e-3);
}

#[test]
fn light_that_is_high_in_the_dark_is_the_same_controller_on_inverted_readings() {
    let mut random = Random::new(1);
    for _ in 0..20 {
        let genome = Genome::random(false, &mut random);
        let [dark, light] = ["", "light: HighInLight"].map(|fields| robot(fields, genome));
        let sees = |sensor: usize| dark.body.sensors[sensor].levels > Some(1);
        let read: Vec<f32> = (0..SENSORS).map(|at| if sees(at) { random.between(0.0, 1.0) } else { 0.0 }).collect();
        let inverted: Vec<f32> =
            (0..SENSORS).map(|at| if at >= 8 && sees(at) { 1.0 - read[at] } else { read[at] }).collect();
        let [a, b] = [(&dark, read), (&light, inverted)]
            .map(|(robot, read)| robot.brain.think(robot.body.coding, &read, Default::default()).commands);
        assert_near(a[0], b[0].into());
        assert_near(a[1], b[1].into());
    }
}

#[test]
fn a_robot_gives_the_same_trail_whichever_robot_had_its_place_before() {
    let (lab, arena) = (lab(""), Arena::shipped("phototaxis", 0.0).unwrap());
    let plan = Plan::new(Task::Phototaxis, 60.0, 1);
    let first = lab.champion(plan, Species::Seeker, known_genome()).robot;
    let mut second = lab.champion(plan, Species::Seeker, Genome::random(false, &mut Random::new(2))).robot;
    second.body = Arc::new(Body { tables: first.body.tables.clone(), ..Body::clone(&second.body) });
    assert!(first.body.is_built_like(&second.body) && first.body != second.body);
    let mut simulation = Simulation::new(&arena);
    for robot in [&first, &second, &first] {
        let entrant = Entrant { body: &robot.body, brain: &robot.brain, start: start(200.0, 300.0, 0.0), seed: 0 };
        assert_eq!(
            simulation.run(&[entrant], exactly(10.0))[0],
            drive(&arena, &robot.body, &robot.brain, entrant.start, 10.0)
        );
    }
}

#[test]
fn crossover_and_mutation_change_the_bits_that_they_should() {
    let (zeros, ones, mut random) = (Genome::of([0; SENSORS]), Genome::of([u16::MAX; SENSORS]), Random::new(1));
    let bits = |genome: Genome| genome.sensors.map(|bits| format!("{bits:016b}")).concat();
    for _ in 0..500 {
        let child = bits(zeros.crossed(&ones, Crossing::OnePoint, &mut random));
        assert!(child.starts_with('0') && child.ends_with('1') && !child.contains("10"), "{child}");
    }
    let flips: usize = (0..2000).map(|_| bits(zeros.mutated(0.002, &mut random)).matches('1').count()).sum();
    assert!((900..1150).contains(&flips), "{flips} where 1024 are expected");
    assert_eq!(Genome::of([0x1328; SENSORS]).genes(0, Coding::Gray), [1, 2, 3, 15]);
}

fn genomes() -> impl Strategy<Value = Genome> {
    let sensor = prop_oneof![any::<u16>(), prop::sample::select(vec![0, 0x0fff, 0xf000, u16::MAX])];
    let alike = sensor.clone().prop_map(|genes| [genes; SENSORS]);
    prop_oneof![4 => prop::array::uniform16(sensor), 1 => alike].prop_map(Genome::of)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_genome_uses_exactly_its_budget_and_is_a_robot_that_can_be_saved(
        genome in genomes(),
        budget in prop_oneof![Just(32.0), 0.01..4.0_f64, 4.0..10_000.0_f64],
        decoding in prop::sample::select(vec!["PlusOne", "ZeroIsOff", "ZeroIs(0.001)", "PowersOf(2)", "PowersOf(4)"]),
        scaling in prop::sample::select(vec!["Both", "Sensitivity"]),
        coding in prop::sample::select(vec!["Binary", "Gray"]),
    ) {
        let fields = format!("budget: {budget}, decoding: {decoding}, scaling: {scaling}, coding: {coding}");
        let all = allowances(&genome, lab(&fields).experiment());
        let used: f64 = all.iter().map(|sensor| sensor.sensitivity / sensor.interval_steps).sum();
        prop_assert!((used / budget - 1.0).abs() < 1e-6, "{used} of {budget}");
        // Rounding to whole levels and steps only wastes budget.
        let seeing = all.iter().filter(|sensor| sensor.levels() > 1);
        prop_assert!(seeing.map(|sensor| f64::from(sensor.levels()) / sensor.interval_steps.max(1.0)).sum::<f64>() <= used * 1.000_001);

        let robot = robot(&fields, genome);
        prop_assert_eq!(&Robot::parse(&Source::new("robot", robot.to_ron())).unwrap(), &robot);
        prop_assert_eq!(genome.to_string().parse(), Ok(genome));
    }
}
