//! Taking work along, and opening what comes from elsewhere.

use std::{fs, path::Path};

use hatchbot::{
    arena::Arena,
    files::Home,
    game::{Opening, Screen},
    robot::{Body, Robot},
    share::{Class, Link},
};

use super::player::Player;
use crate::{
    common::*,
    sharing::{address, class_link, robot_link},
};

fn following(link: &Link, home: &Path) -> Player {
    Player::with(home, Opening::of(Path::new(&address(link))).unwrap(), 20.0)
}

#[test]
fn a_linked_robot_is_shown_and_kept_once() {
    let (desk, link) = (Desk::new(), robot_link());
    following(&link, &desk.path("home"));
    let mut player = following(&link, &desk.path("home"));
    assert_eq!(player.screen(), Screen::CloseUp);
    let home = Home::at(desk.path("home"));
    assert_eq!((home.kept_robots().len(), home.own_arenas().len()), (1, 1));

    player.tap("Share");
    player.tap("Download");
    let handout = fs::read_dir(home.handouts()).unwrap().next().unwrap().unwrap().path();
    assert!(matches!(link, Link::Robot(robot, _) if robot == Robot::read(&handout).unwrap()));
}

#[test]
fn a_teachers_link_gives_every_pupil_the_same_game() {
    let own = Body { name: "Moth".to_owned(), ..Body::clone(&jeep()) };
    for body in [Body::shipped("ev3").unwrap(), own.into()] {
        let [one, other] = [Desk::new(), Desk::new()].map(|desk| {
            let mut player = following(&class_link(body.clone()), &desk.path("home"));
            assert!(player.sees("Alt er klar til din klasse."));
            for label in ["OK", "../<b>Pond", &hatchbot::game::words::word("no-starters")] {
                player.tap(label);
            }
            assert_eq!(*player.game().body(), body);
            player.game().shown().clone()
        });
        assert!(one.runs_like(&other));
    }
}

#[test]
fn a_lesson_can_be_kept_to_the_teachers_arenas() {
    let (desk, Link::Class(class)) = (Desk::new(), class_link(jeep())) else { unreachable!() };
    let link = Link::Class(Class { only_these: true, language: "en".into(), ..class });
    let mut player = following(&link, &desk.path("home"));
    player.tap("OK");
    assert!(player.sees("Pond") && !player.sees("Bumpers"));
    ["English", "All", "OK"].into_iter().for_each(|label| player.tap(label));
    assert!(player.sees("Pond") && player.sees("Bumpers"));
}

#[test]
fn a_corrected_arena_in_a_second_link_is_told_from_the_first() {
    let (desk, Link::Class(class)) = (Desk::new(), class_link(jeep())) else { unreachable!() };
    let corrected = Arena { seconds: Some(45.0), ..Arena::clone(&class.arenas[0]) };
    following(&Link::Class(class.clone()), &desk.path("home"));
    let second = Class { language: "en".into(), arenas: vec![corrected.clone().into()], ..class };
    let mut player = following(&Link::Class(second), &desk.path("home"));
    ["OK", &format!("{} (2)", corrected.name), "No visitors"].into_iter().for_each(|label| player.tap(label));
    assert_eq!(**player.game().arena(), corrected);
}

#[test]
fn one_tap_packs_a_players_work_and_a_drop_brings_it_back() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("old"));
    for label in ["Robot 2", "Breed", "Home", "Share", "Download all"] {
        player.tap(label);
    }
    let zip = fs::read_dir(desk.path("old/exports")).unwrap().next().unwrap().unwrap().path();

    let mut wiped = Player::with(&desk.path("new"), Opening::StartScreen, 20.0);
    wiped.let_fall(zip);
    wiped.wait(0.6);
    assert!(wiped.sees("Your work is back."));
    wiped.tap("OK");
    wiped.tap("Carry on");
    assert_eq!(wiped.game(), player.game());
}
