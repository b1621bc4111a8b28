//! The teaching screen.

use bevy_egui::egui::{Event, Key, vec2};
use hatchbot::{
    breed::{Game, Origin},
    files::Document,
    game::Opening,
};

use super::player::Player;
use crate::common::*;

#[test]
fn a_robot_is_taught_wears_a_mark_and_its_lesson_replays_another_day() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    let untaught = player.game().shown().robots[5].brain.clone();
    player.tap("Teach robot 6");
    player.wait(40.0);
    assert!(player.lesson().seconds() > 40.0, "it runs without end");
    player.tap("Bad");
    let first = player.lesson().brain().clone();
    assert!(first != untaught && ["Bumps", "Habit"].iter().any(|sense| player.sees(sense)));
    player.key(Key::Space);
    assert!(*player.lesson().brain() != first);
    player.tap("Undo");
    player.tap("Good");
    assert_eq!(player.game().shown().robots[5].brain, first);
    player.tap("Back");
    assert!(player.sees("Taught") && player.picked().is_empty());

    let mut player = Player::new(&desk.path("home"));
    for label in ["Carry on", "Look at robot 6", "Teach", "Replay"] {
        player.tap(label);
    }
    player.tap("Bad");
    assert!(*player.lesson().brain() == untaught && player.lesson().log().events.len() == 4);
    player.tap("Skip");
    assert_eq!(*player.lesson().brain(), first);
}

#[test]
fn a_robot_is_put_down_by_a_tap_or_a_drag_and_can_be_turned() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    player.tap("Teach robot 1");
    player.tap("Pause");
    let floor = player.place_of("Put the robot here");
    player.tap_at(floor.left_top() + vec2(100.0, 60.0));
    let (tapped, from, to) = (player.lesson().now(), floor.center(), floor.right_bottom() - vec2(100.0, 60.0));
    assert!(tapped.at.x < 300.0 && tapped.at.y > 1400.0);

    player.press(from, true);
    player.harness.event(Event::PointerMoved(to));
    player.wait(0.3);
    player.press(to, false);
    player.tap("Turn");
    let now = player.lesson().now();
    assert!(now.at.x > 2100.0 && now.at.y < 200.0);
    assert!((tapped.ahead.angle_to(now.ahead).to_degrees() + 45.0).abs() < 1.0);
}

/// A lesson, unlike a round, is run as it is watched.
#[test]
fn neither_the_frame_rate_nor_the_windows_size_changes_where_a_lesson_goes() {
    const TICKS: usize = 1000;
    let desk = Desk::new();
    desk.ok("breed game.ron --starters avoid --seed 1");
    let game = Game::read(&desk.path("game.ron")).unwrap();
    let place = game.shown().robots.iter().position(|robot| robot.origin == Origin::Visitor).unwrap();
    let mut unwatched = game.lesson(place);
    (0..TICKS).for_each(|_| unwatched.advance());
    assert!(unwatched.trail().nth_back(50).unwrap().at != unwatched.now().at, "it is still driving");

    for (frames_a_second, size) in [(5.0, [1024.0, 600.0]), (60.0, [1366.0, 768.0]), (144.0, [1920.0, 1200.0])] {
        let opening = Opening::of(&desk.path("game.ron")).unwrap();
        let mut player = Player::with(&desk.path("home"), opening, frames_a_second);
        player.tap(&format!("Teach robot {}", place + 1));
        player.tap("Fast");
        player.window_size = size.into();
        let ticks = |player: &Player| (player.lesson().seconds() / game.body().tick).round() as usize;
        while ticks(&player) < TICKS {
            let before = ticks(&player);
            player.wait(1.0);
            assert!(ticks(&player) > before);
        }
        let then = player.lesson().trail().nth_back(ticks(&player) - TICKS);
        assert_eq!(then, Some(unwatched.now()), "at {frames_a_second} frames a second");
    }
}
