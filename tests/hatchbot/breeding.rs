//! The paper's rule, picks, and going back and forth.

use hatchbot::{
    arena::Arena,
    breed::{Game, Picks, Rule, Setup},
    evolve::mutated,
    files::{Document, Source},
    random::Random,
    robot::Brain,
};
use proptest::prelude::*;

use crate::common::*;

pub fn setup(arena: &str, rule: Rule, seed: u64) -> Setup {
    Setup { rule, ..Setup::new(Arena::shipped(arena, 90.0).unwrap().into(), jeep(), seed) }
}

fn classic(population: usize) -> Game {
    Game::new(Setup { population, ..setup("obstacles", Rule::Classic, 1) }).unwrap()
}

pub fn breed(game: &mut Game, picks: &[usize]) {
    game.picks = Picks::of(picks).unwrap();
    game.breed().unwrap();
}

#[test]
fn mutation_changes_a_tenth_of_the_weights_evenly_by_up_to_ten() {
    const CHILDREN: usize = 20_000;
    let (parent, mut random) = (Brain { rows: vec![vec![0.0; 9]; 6] }, Random::new(1));
    let (mut by_weight, mut by_size) = ([0_usize; 54], [0_usize; 10]);
    for _ in 0..CHILDREN {
        for (weight, change) in mutated(&parent, &mut random).weights().enumerate().filter(|(_, change)| *change != 0.0)
        {
            assert!(change.abs() <= 10.0);
            by_weight[weight] += 1;
            by_size[(((change + 10.0) / 2.0) as usize).min(9)] += 1;
        }
    }
    let total: usize = by_weight.iter().sum();
    // Each bound is four to five standard errors.
    assert!((total as f32 / (54 * CHILDREN) as f32 - 0.1).abs() < 0.0013);
    assert!(by_weight.iter().all(|count| (*count as f32 / CHILDREN as f32 - 0.1).abs() < 0.01), "{by_weight:?}");
    assert!(by_size.iter().all(|count| (*count as f32 / total as f32 - 0.1).abs() < 0.004), "{by_size:?}");
}

#[test]
fn weights_start_within_one_and_stay_within_ten() {
    let mut game = classic(9);
    let largest = |game: &Game| {
        game.shown().robots.iter().flat_map(|robot| robot.brain.weights()).fold(0.0_f32, |a, b| a.max(b.abs()))
    };
    assert!((0.98..=1.0).contains(&largest(&game)));
    (0..100).for_each(|_| breed(&mut game, &[0]));
    assert_eq!(largest(&game), 10.0);
}

#[test]
fn each_pick_gets_an_equal_share_of_mutated_copies() {
    let cases: [(usize, &[usize], &[usize]); 5] = [
        (9, &[0, 3, 3], &[0, 0, 0, 3, 3, 3, 3, 3, 3]),
        (9, &[8, 1, 4], &[8, 8, 8, 1, 1, 1, 4, 4, 4]),
        (9, &[2, 5], &[2, 2, 2, 2, 2, 5, 5, 5, 5]),
        (9, &[6], &[6; 9]),
        (4, &[3, 2, 1], &[3, 3, 2, 1]),
    ];
    for (population, picks, parents) in cases {
        let mut game = classic(population);
        let before = game.shown().clone();
        breed(&mut game, picks);
        assert_eq!(game.shown().robots.iter().map(|child| child.parent.unwrap()).collect::<Vec<_>>(), parents);
        assert_ne!(game.shown().start, before.start);
        for (child, parent) in game.shown().robots.iter().zip(parents) {
            let kept =
                child.brain.weights().zip(before.robots[*parent].brain.weights()).filter(|(a, b)| a == b).count();
            assert!(kept >= 38, "only {kept} weights are the parent's");
        }
    }
}

#[test]
fn a_tap_always_does_something() {
    let after = |taps: &[usize]| {
        let mut picks = Picks::default();
        taps.iter().for_each(|tap| picks.tap(*tap));
        picks.robots().to_vec()
    };
    assert_eq!(after(&[4, 4, 4]), [4, 4, 4]);
    assert_eq!(after(&[4, 4, 4, 4]), [0; 0]);
    assert_eq!(after(&[1, 2, 3, 2]), [1, 3]);
    assert_eq!(after(&[1, 2, 3, 7]), [2, 3, 7]);
}

#[test]
fn undo_and_redo_bring_back_the_same_robots_and_picks() {
    let mut game = classic(9);
    let first = game.shown().clone();
    breed(&mut game, &[1, 2]);
    let second = game.shown().clone();
    game.roll_dice();
    assert_eq!((game.shown().number, game.shown().robots[0].parent), (1, None));

    game.undo().unwrap();
    assert_eq!(*game.shown(), second);
    game.undo().unwrap();
    assert_eq!((game.shown(), game.picks.robots()), (&first, &[1, 2][..]));
    assert!(game.undo().is_err());
    game.redo().unwrap();
    assert_eq!(*game.shown(), second);

    game.undo().unwrap();
    game.breed().unwrap();
    assert!(game.shown().robots != second.robots && !game.can_redo());
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn whatever_is_pressed_the_game_saves_and_loads_whole(presses in prop::collection::vec((0..7, 0..25_usize), 0..40)) {
        let mut game = classic(9);
        for (press, number) in presses {
            let place = number % game.shown().robots.len();
            match press {
                0 => game.picks.tap(place),
                1 => drop(game.breed()),
                2 => drop(game.undo()),
                3 => drop(game.redo()),
                4 => game.roll_dice(),
                5 => game.population = number.max(4),
                _ => game.rename(place, "\"Zoë\" \\ (1)\n"),
            }
        }
        prop_assert_eq!(Game::parse(&Source::new("game", game.to_ron())).unwrap(), game);
    }
}
