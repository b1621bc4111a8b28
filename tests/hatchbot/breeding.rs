//! The paper's rule, picks, visitors, and moving about the family.

use hatchbot::{
    arena::Arena,
    breed::{Game, Origin, Picks, RobotId, Rule, Scribe, Setup},
    evolve::{Population, mutated},
    files::Document,
    random::Random,
    robot::Brain,
};
use proptest::prelude::*;

use crate::common::*;

fn classic(population: usize) -> Play {
    Play::new(Setup { population, ..setup("obstacles", Rule::Classic, 1) })
}

#[test]
fn mutation_changes_a_tenth_of_the_weights_evenly_by_up_to_ten() {
    const CHILDREN: usize = 20_000;
    let (parent, mut random) = (Brain::fixed(vec![vec![0.0; 9]; 6]), Random::new(1));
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
    let mut play = classic(9);
    let largest = |game: &Game| {
        game.shown().robots.iter().flat_map(|robot| robot.brain.weights()).fold(0.0_f32, |a, b| a.max(b.abs()))
    };
    assert!((0.98..=1.0).contains(&largest(&play.game)));
    (0..100).for_each(|_| play.breed(&[0]));
    assert_eq!(largest(&play.game), 10.0);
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
        let mut play = classic(population);
        let before = play.game.shown().clone();
        play.breed(picks);
        let children = &play.game.shown().robots;
        assert_eq!(children.iter().map(|child| child.parent.unwrap()).collect::<Vec<_>>(), parents);
        assert_ne!(play.game.shown().start, before.start);
        assert!(
            children
                .iter()
                .zip(parents)
                .all(|(child, parent)| changed_weights(&child.brain, &before.robots[*parent].brain) <= 16)
        );
    }
}

#[test]
fn under_classic_one_new_robot_in_a_hundred_is_a_visitor_at_the_start_and_at_each_breeding() {
    const SCREENS: usize = 2000;
    let starters = Population::shipped("wall", "jeep").unwrap();
    let mut play =
        Play::new(Setup { population: 25, starters: Some(starters.clone()), ..setup("rooms", Rule::Classic, 1) });
    let mut share = |next_screen: fn(&mut Play)| {
        let visitors = (0..SCREENS).map(|_| {
            next_screen(&mut play);
            let visitors = play.game.shown().robots.iter().filter(|robot| robot.origin == Origin::Visitor);
            visitors.inspect(|robot| assert!(robot.parent.is_none() && starters.brains.contains(&robot.brain))).count()
        });
        visitors.sum::<usize>() as f32 / (25 * SCREENS) as f32
    };
    // Four standard errors.
    assert!((share(|play| play.game.roll_dice(&mut play.backstage)) - 0.01).abs() < 0.0018);
    assert!((share(|play| play.breed(&[0, 1, 2])) - 0.01).abs() < 0.0018);

    let mut without = classic(25);
    (0..100).for_each(|_| without.breed(&[0]));
    assert!(
        without
            .game
            .generations()
            .iter()
            .flat_map(|generation| &generation.robots)
            .all(|robot| robot.origin != Origin::Visitor)
    );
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
    let mut play = classic(9);
    let first = play.game.shown().clone();
    play.breed(&[1, 2]);
    let (second, Play { game, backstage }) = (play.game.shown().clone(), &mut play);
    game.picks.tap(5);
    game.roll_dice(backstage);
    assert_eq!((game.shown().number, game.shown().robots[0].parent), (1, None));

    game.undo().unwrap();
    assert_eq!((game.shown(), game.picks.robots()), (&second, &[5][..]));
    game.undo().unwrap();
    assert_eq!((game.shown(), game.picks.robots()), (&first, &[1, 2][..]));
    assert!(game.undo().is_err());
    game.redo().unwrap();
    assert_eq!(*game.shown(), second);

    game.undo().unwrap();
    game.breed(backstage).unwrap();
    assert!(game.shown().robots != second.robots && !game.can_redo());
}

#[test]
fn a_branch_that_was_left_can_be_found_and_taken_up_again() {
    let mut play = classic(9);
    (0..3).for_each(|_| play.breed(&[0]));
    play.game.branch_from(RobotId { generation: 1, place: 7 });
    assert!(play.game.picks.robots() == [7] && play.game.can_redo());
    play.game.breed(&mut play.backstage).unwrap();

    let game = &play.game;
    assert_eq!((game.shown_index(), game.shown().number, game.shown().robots[0].parent), (4, 3, Some(7)));
    assert_eq!(
        (game.line_through(0), game.branches_at(4), game.line_through(2)),
        (vec![0, 1, 4], vec![2, 4], vec![0, 1, 2, 3])
    );
}

#[test]
fn a_family_moves_whole_and_its_ancestors_keep_their_trails() {
    let mut play = classic(9);
    let (before, runs) = (play.game.shown().clone(), play.runs());
    play.game.move_to(&Arena::shipped("lamp", 90.0).unwrap().into()).unwrap();
    assert!(play.game.arena().name == "Lamp" && play.runs() != runs);
    assert!(play.game.shown().robots.iter().zip(&before.robots).all(|(moved, before)| moved.brain == before.brain));
    assert!(play.reloaded().runs_of(&before, &mut play.backstage) == runs);
    assert!(play.game.move_to(&Arena::bare((100.0, 100.0)).into()).is_err());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn whatever_is_pressed_the_game_saves_and_loads_whole(presses in prop::collection::vec((0..11, 0..25_usize), 0..30)) {
        let (mut play, mut scribe) = (classic(9), Scribe::default());
        for (press, number) in presses {
            let Play { game, backstage } = &mut play;
            let place = number % game.shown().robots.len();
            match press {
                0 => game.picks.tap(place),
                1 => drop(game.breed(backstage)),
                2 => drop(game.undo()),
                3 => drop(game.redo()),
                4 => game.roll_dice(backstage),
                5 => game.population = number.max(4),
                6 => game.rename(game.at_place(place), "\"Zoë\" \\ (1)\n"),
                7 => game.branch_from(RobotId { generation: number % game.generations().len(), place: number % 4 }),
                8 => drop(game.move_to(&Arena::shipped(["loop", "obstacles"][number % 2], 90.0).unwrap().into())),
                9 => game.rule = [Rule::Classic, Rule::Helped][number % 2],
                _ => {
                    let mut lesson = game.lesson(place);
                    (0..number).for_each(|_| lesson.advance());
                    lesson.press_bad(backstage);
                    game.note_lesson(place, &lesson);
                }
            }
            prop_assert_eq!(scribe.text_of(game), game.to_ron());
        }
        prop_assert_eq!(play.reloaded(), play.game);
    }
}
