//! Helped breeding, with tastes that none of the scripted choosers has.

use bevy::math::Vec2;
use hatchbot::{
    breed::{Origin, Rule, Setup},
    sim::Run,
    task::measure,
};

use crate::common::*;

type Taste = fn(&Run) -> f32;

const BACKWARDS: Taste =
    |run| -measure::total(&run.steps, measure::advance_mm) * (measure::spread_mm(&run.steps) / 400.0).min(1.0);
const SPINNING: Taste = |run| measure::net_turns(&run.steps) - measure::spread_mm(&run.steps) / 10.0;
const TOP_RIGHT: Taste = |run| -run.end().at.distance(Vec2::new(2300.0, 1500.0));

/// Picks the best three, so many times, and returns the best score on the last screen.
fn follow(play: &mut Play, taste: Taste, breedings: usize) -> f32 {
    for _ in 0..breedings {
        let scores: Vec<f32> = play.runs().iter().map(taste).collect();
        let mut places: Vec<usize> = (0..scores.len()).collect();
        places.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
        play.breed(&places[..3]);
    }
    play.runs().iter().map(taste).fold(f32::MIN, f32::max)
}

#[test]
fn it_follows_a_direction_a_spin_and_a_place() {
    for (name, arena, taste, good_enough) in [
        ("backwards", "obstacles", BACKWARDS, 5000.0),
        ("spin", "obstacles", SPINNING, 11.0),
        ("place", "lamp", TOP_RIGHT, -200.0),
    ] {
        let reached =
            (0..5).filter(|seed| follow(&mut Play::new(setup(arena, Rule::Helped, *seed)), taste, 3) >= good_enough);
        assert!(reached.count() >= 4, "{name}");
    }
}

#[test]
fn it_follows_a_change_of_mind() {
    let reached = (0..5).filter(|seed| {
        let mut play = Play::new(setup("obstacles", Rule::Helped, *seed));
        follow(&mut play, BACKWARDS, 3);
        follow(&mut play, SPINNING, 4) >= 11.0
    });
    assert!(reached.count() >= 4);
}

#[test]
fn favourites_stay_and_every_child_is_one_mutation_of_a_pick() {
    for (population, picks) in [(9, &[1, 4, 7][..]), (9, &[3, 3, 0]), (4, &[0, 1, 2]), (25, &[20])] {
        let mut play = Play::new(Setup { population, ..setup("roads", Rule::Helped, 1) });
        let before = play.game.shown().robots.clone();
        play.breed(picks);
        let after = &play.game.shown().robots;
        assert_eq!(after.len(), population);
        for pick in picks {
            assert_eq!(
                after
                    .iter()
                    .filter(|robot| robot.origin == Origin::Favourite && robot.brain == before[*pick].brain)
                    .count(),
                1
            );
        }
        for child in after.iter().filter(|robot| robot.origin != Origin::Favourite) {
            let parent = &before[child.parent.filter(|parent| picks.contains(parent)).unwrap()].brain;
            assert!((1..=10).contains(&changed_weights(&child.brain, parent)));
            assert!(child.brain.weights().zip(parent.weights()).all(|(a, b)| (a - b).abs() <= 10.001));
        }
    }
}

#[test]
fn the_first_screen_differs_more_than_a_random_one() {
    // The mean distance between the two trails that are most alike.
    let least_difference = |rule, seed| {
        let runs = Play::new(setup("obstacles", rule, seed)).runs();
        let apart = |a: &Run, b: &Run| {
            a.steps.iter().zip(&b.steps).map(|(a, b)| a.at.distance(b.at)).sum::<f32>() / a.steps.len() as f32
        };
        (0..9)
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .map(|(a, b)| apart(&runs[a], &runs[b]))
            .fold(f32::MAX, f32::min)
    };
    let mean = |rule| (0..10).map(|seed| least_difference(rule, seed)).sum::<f32>() / 10.0;
    assert!(
        mean(Rule::Helped) > 120.0 && mean(Rule::Classic) < 40.0,
        "{} and {}",
        mean(Rule::Helped),
        mean(Rule::Classic)
    );
}

#[test]
fn practising_alone_follows_the_taste_and_can_be_stopped_at_once() {
    let practise = |play: &mut Play, generations| {
        let mut practice = play.game.start_practice(None, &mut play.backstage).unwrap();
        (0..generations).for_each(|_| practice.advance(&mut play.backstage));
        play.game.finish_practice(practice, &mut play.backstage);
        assert!(play.game.shown().robots.len() == 9 && play.reloaded() == play.game);
    };
    let mean = |play: &mut Play| play.runs().iter().map(BACKWARDS).sum::<f32>() / 9.0;
    let gains = (0..4).map(|seed| {
        let mut play = Play::new(setup("obstacles", Rule::Helped, seed));
        assert!(play.game.start_practice(None, &mut play.backstage).is_err());
        follow(&mut play, BACKWARDS, 2);
        practise(&mut play, 0);
        let before = mean(&mut play);
        practise(&mut play, 40);
        (before, mean(&mut play))
    });
    let gains: Vec<_> = gains.collect();
    assert!(gains.iter().filter(|(before, after)| after > before && *after > 4500.0).count() >= 3, "{gains:?}");
}
