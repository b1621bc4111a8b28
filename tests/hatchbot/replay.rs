//! A trial is a pure function of robot, arena, start and seed.

use std::thread;

use hatchbot::{
    arena::{self, Arena, Space},
    breed::{Backstage, Rule},
    files::Source,
    random::Random,
    robot::Robot,
    sim::{self, Conditions, Entrant, Instructions, Run, Simulation},
};

use crate::common::*;

/// Every kind of surface, a line and a lamp.
const BUSY: &str = "Arena(size: (1200, 900), lights: [Lamp(at: (1000, 700))],
    obstacles: [Circle(at: (600, 450), radius: 60), Circle(at: (300, 700), radius: 12), Box(at: (900, 200), size: (150, 60), angle: 20),
        Wall(points: [(600, 900), (600, 750), (700, 700)]), Polygon(points: [(0, 0), (150, 0), (0, 150)])],
    floor: [Line(points: [(100, 400), (400, 300), (1100, 500)], smooth: true)])";

fn conditions() -> Conditions {
    Conditions::lasting(30.0).with_signals()
}

#[test]
fn a_robot_runs_alike_in_any_tile_among_any_neighbours_after_any_trials() {
    let (arena, bodies) = (arena(BUSY), [jeep(), khepera()]);
    let crowds = bodies.each_ref().map(|body| random_brains(body, 300, 1));
    let entrant = |kind: usize, index: usize| Entrant {
        body: &bodies[kind],
        brain: &crowds[kind][index],
        start: start(300.0, 400.0, 7.0 * index as f32),
        seed: index as u64,
    };
    let mut used = Simulation::new(&arena);
    for (kind, index) in [(0, 3), (1, 4), (0, 5), (1, 6)] {
        let alone = Simulation::new(&arena).run(&[entrant(kind, index)], conditions()).remove(0);
        for (tile, count) in [(0, 9), (8, 9), (25, 51), (250, 300), (0, 1)] {
            // The neighbours are of both bodies, whose ticks and sensor ranges differ.
            let mut entrants: Vec<_> = (0..count).map(|other| entrant((other + count) % 2, other)).collect();
            entrants[tile] = entrant(kind, index);
            assert!(used.run(&entrants, conditions())[tile] == alone, "body {kind} differs in tile {tile} of {count}");
        }
    }
}

/// Jeeps alone and Kheperas in pairs.
fn mixed_runs(instructions: Instructions) -> Vec<Run> {
    let arena = arena(BUSY);
    let (mut simulation, mut random) = (Simulation::with_instructions(&arena, instructions), Random::new(2));
    let mut runs = Vec::new();
    for (body, robots_per_trial) in [(jeep(), 1), (khepera(), 2)] {
        let brains = random_brains(&body, 40, 3);
        let entrants = brains.iter().zip([300.0, 400.0].into_iter().cycle()).map(|(brain, x)| Entrant {
            body: &body,
            brain,
            start: start(x, 400.0, random.between(-180.0, 180.0)),
            seed: random.bits(),
        });
        runs.extend(simulation.run(&entrants.collect::<Vec<_>>(), Conditions { robots_per_trial, ..conditions() }));
    }
    runs
}

#[test]
fn trails_match_the_stored_hash() {
    let poses = mixed_runs(Instructions::new()).into_iter().flat_map(|run| run.steps);
    let bits = poses.flat_map(|step| [step.at.x, step.at.y, step.ahead.x, step.ahead.y]).map(f32::to_bits);
    let hash = bits.fold(0_u64, |hash, bits| (hash ^ u64::from(bits)).wrapping_mul(0x0100_0000_01B3));
    assert_eq!(
        (sim::VERSION, hash),
        (2, 13_834_381_488_996_569_271),
        "Trials come out differently. If that is meant, raise sim::VERSION and store the new hash here."
    );
}

#[test]
fn every_set_of_vector_instructions_gives_the_same_bits() {
    let best = Instructions::new();
    let mut others = vec![Instructions::baseline()];
    #[cfg(target_arch = "x86_64")]
    others.extend(
        [best.as_sse4_2().map(Instructions::Sse4_2), best.as_avx2().map(Instructions::Avx2)].into_iter().flatten(),
    );
    let expected = mixed_runs(best);
    for other in others {
        assert!(mixed_runs(other) == expected, "{other:?} differs from {best:?}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let expected = mixed_runs(Instructions::new());
    let threads: Vec<_> = (0..3).map(|_| thread::spawn(|| mixed_runs(Instructions::new()))).collect();
    assert!(threads.into_iter().all(|thread| thread.join().unwrap() == expected));

    let on = |threads| Desk::new().json(&format!("bench breeding --seeds 5 --task light --plain --threads {threads}"));
    assert_eq!(on(1), on(3));
}

#[test]
fn running_in_slices_changes_nothing() {
    let (arena, body) = (arena(BUSY), jeep());
    let brain = &random_brains(&body, 1, 4)[0];
    let entrant = [Entrant { body: &body, brain, start: start(300.0, 400.0, 0.0), seed: 5 }];
    let whole = Simulation::new(&arena).run(&entrant, Conditions::lasting(100.0)).remove(0);
    assert_eq!(whole.ticks(), 1000);
    for slice in [1, 7, 144] {
        let mut simulation = Simulation::new(&arena);
        simulation.begin(&entrant, Conditions::lasting(100.0));
        while simulation.advance(slice) {}
        assert!(*simulation.run_so_far(0) == whole);
    }
}

#[test]
fn games_and_robots_run_alike_after_saving_and_loading() {
    for name in arena::SHIPPED.names() {
        let mut play = Play::new(setup(name, Rule::Helped, 6));
        play.breed(&[2]);
        let (runs, loaded) = (play.runs(), play.reloaded());
        assert_eq!(loaded, play.game);
        assert!(loaded.runs(&mut Backstage::default()) == runs);

        let Robot { body, brain, .. } =
            &Robot::parse(&Source::new("robot", loaded.robot(loaded.at_place(8)).to_ron())).unwrap();
        let entrant = Entrant { body, brain, ..loaded.entrants(loaded.shown()).last().unwrap() };
        assert!(Simulation::new(loaded.arena()).run(&[entrant], conditions())[0] == runs[8]);
    }
}

#[test]
fn the_seed_sets_the_noise_and_nothing_else() {
    let (arena, body) = (Arena::bare((5000.0, 5000.0)), khepera());
    let start = Space::of(&arena).anywhere(500.0, &mut Random::new(1));
    let brain = steady(&body, 1.0, 0.8);
    let both = [1, 2].map(|seed| Entrant { body: &body, brain: &brain, start, seed });
    let mut simulation = Simulation::new(&arena);
    let (noisy, exact) = (simulation.run(&both, conditions()), simulation.run(&both, exactly(30.0)));
    assert_ne!(noisy[0].end(), noisy[1].end());
    assert!(exact[0] == exact[1]);
}
