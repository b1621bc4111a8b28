//! Visitors, the family tree, moving house and practising.

use hatchbot::{
    breed::{Origin, Rule},
    files::Home,
    game::Screen,
    robot::Robot,
};

use super::player::Player;
use crate::common::*;

fn tap_all(player: &mut Player, labels: &[&str]) {
    labels.iter().for_each(|label| player.tap(label));
}

#[test]
fn a_starter_population_sends_three_marked_visitors() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    player.tap("Race track");
    assert!(player.sees("No lamp here") && !player.sees("No line here"));
    player.tap("Light seekers");
    assert_eq!(player.screen(), Screen::Starters);
    player.tap("Line followers");
    assert!(player.game().rule == Rule::Helped && player.sees("Visitor"));
    assert!(player.game().shown().robots[..3].iter().all(|robot| robot.origin == Origin::Visitor));
    tap_all(&mut player, &["More", "Settings", "Classic", "OK"]);
    assert_eq!(player.game().rule, Rule::Classic);
}

#[test]
fn any_ancestor_can_be_watched_kept_and_branched_from() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    let ancestor = player.game().shown().robots[6].brain.clone();
    (0..6).for_each(|_| tap_all(&mut player, &["Robot 2", "Breed"]));
    tap_all(&mut player, &["More", "Family tree"]);
    assert!(player.sees("Round 7, robot 1") && !player.sees("Round 1, robot 7"));
    tap_all(&mut player, &["First", "Round 1, robot 7", "Keep", "Keep", "Back", "Round 1, robot 7"]);
    assert_eq!(Robot::read(&Home::at(desk.path("home")).kept_robots()[0]).unwrap().brain, ancestor);

    player.tap("Go on from here");
    assert!(player.screen() == Screen::Breeding && player.picked() == [(7, 1)]);
    tap_all(&mut player, &["Breed", "More", "Family tree"]);
    assert!(player.game().shown().robots[0].brain == ancestor && !player.sees("Round 3, robot 1"));
    player.tap("2 of 2");
    assert!(player.sees("Round 3, robot 1"), "the old branch is still there");
}

#[test]
fn a_family_moves_house_and_practises_until_it_is_stopped() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    tap_all(&mut player, &["More", "Move house", "Lamp", "More", "Practise alone", "Line followers", "What I like"]);
    assert!(player.sees("No line here") && player.sees("Pick a robot first") && !player.sees("Stop"));
    tap_all(&mut player, &["Light seekers", "Back"]);
    assert!(player.sees("Round 1") && player.game().arena().name == "Lamp");

    tap_all(&mut player, &["Robot 3", "More", "Practise alone", "What I like", "Stop"]);
    assert!(player.sees("Round 2") && player.game().shown().robots.iter().all(|robot| robot.parent == Some(2)));
    tap_all(&mut player, &["More", "Practise alone", "Light seekers"]);
    player.wait(8.0);
    assert!(player.sees("Round 3") && player.game().shown().robots[0].origin == Origin::Favourite);
    assert!(player.game().shown().robots[1..].iter().all(|robot| robot.origin == Origin::Practised));
}
