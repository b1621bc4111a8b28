//! The teaching screen.

use bevy_egui::egui::{Event, Key, vec2};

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
