//! Choosing a body, and sending a robot to a brick.

use std::fs;

use bevy_egui::egui::{Key, Modifiers};
use hatchbot::{
    breed::Settings,
    brick::{Brick, hub_plugs},
    files::Document,
    game::{Opening, Screen, words},
    robot::{Body, Robot},
};

use super::player::Player;
use crate::{
    common::*,
    sending::stand_in::{Manner, Place, StandIn},
};

/// On the screen that shows the plugs, with that stand-in's port named.
fn about_to_send(desk: &Desk, body: &str, brick: &StandIn) -> Player {
    let mut player = Player::with(&desk.path("home"), Opening::StartScreen, 20.0);
    player.tap(body);
    player.start_in("Bumpers");
    for label in ["Look at robot 2", "To LEGO", "Port"] {
        player.tap(label);
    }
    player.type_text(&brick.path());
    player.tap("OK");
    player
}

#[test]
fn the_game_asks_for_the_body_once_and_marks_what_it_cannot_sense() {
    let desk = Desk::new();
    let mut player = Player::with(&desk.path("home"), Opening::StartScreen, 20.0);
    assert!(player.sees("Which robot do you have?"));
    player.tap("SPIKE Prime");

    let mut player = Player::with(&desk.path("home"), Opening::StartScreen, 20.0);
    player.tap("Free play");
    assert!(player.sees("Cannot see lamps") && !player.sees("Cannot see lines"));
    player.tap("Lamp");
    player.tap("Light seekers");
    assert!(player.screen() == Screen::Starters && player.sees("Not for this robot"));
    player.tap("Obstacle avoiders");
    assert_eq!(player.game().body().name, "spike");
}

#[test]
fn wrong_plugs_are_shown_before_anything_is_overwritten_and_a_retry_works() {
    let (desk, hub) = (Desk::new(), StandIn::new(Brick::Spike, Manner::Willing));
    let plugs = hub_plugs(&Body::shipped("spike").unwrap());
    hub.plug(&plugs[1..]);
    let mut player = about_to_send(&desk, "SPIKE Prime", &hub);
    (0..2).for_each(|_| player.tap("Slot after"));
    assert!(player.sees("What is in slot 1 now will be lost."));
    player.tap("Send");
    player.wait_to_see("Port A is wrong");
    assert!(player.sees("Port B is right") && hub.stored().is_empty());

    hub.plug(&plugs);
    player.tap("Try again");
    player.wait_to_see("Press the arrows until you see 1.");
    assert!(hub.stored()[0].0 == Place::Slot(1) && hub.is_free() && player.sees("Port A is right"));
}

#[test]
fn the_window_goes_on_while_a_brick_stalls_and_cancel_frees_the_port() {
    let (desk, brick) = (Desk::new(), StandIn::new(Brick::Ev3, Manner::Stalls));
    let mut player = about_to_send(&desk, "EV3", &brick);
    player.tap("Send");
    assert!(player.sees("Sending…"));
    player.tap("Cancel");
    brick.behave(Manner::Willing);
    player.tap("Send");
    player.wait_to_see("Go to the second tab.");
    assert_eq!(brick.stored().len(), 1);
}

#[test]
fn the_test_drive_and_the_levels_change_the_program_and_are_remembered() {
    let (desk, hub) = (Desk::new(), StandIn::new(Brick::Spike, Manner::Unreporting));
    let mut player = about_to_send(&desk, "SPIKE Prime", &hub);
    player.tap("Test drive");
    player.wait_to_see("What did it do?");
    player.wait(0.5);
    for label in
        ["Spun left", "OK", "Light levels", "On black by +10", "On white by -1", "Let the robot find out", "OK"]
    {
        player.tap(label);
    }
    for label in ["Save file", "Pybricks", "OK", "Build sheet", "OK", "Floor check"] {
        player.tap(label);
    }
    assert!(player.sees("of 20 wobbly copies"));
    assert_eq!(fs::read_dir(desk.path("home/exports")).unwrap().count(), 3, "a program and two sheets");
    assert!(Settings::read(&desk.path("home/settings.ron")).unwrap().bricks["spike"].tuning.flip_left);

    desk.write("robot.ron", player.game().robot(player.game().at_place(1)).to_ron());
    desk.ok("export robot.ron --brick pybricks -o same.py --black 30 --white 89 --calibrate --flip-left");
    let after_name = |text: String| text.split_once("import").unwrap().1.to_owned();
    let name = player.game().name(player.game().at_place(1));
    assert_eq!(after_name(desk.read("same.py")), after_name(desk.read(&format!("home/exports/{name} pybricks.py"))));
}

#[test]
fn a_teacher_sends_a_jeep_from_a_class_folder_and_sees_which_senses_it_loses() {
    let desk = Desk::with_robot();
    fs::create_dir_all(desk.path("class/first")).unwrap();
    desk.write("class/first/robot.ron", desk.read("robot.ron"));
    desk.write("class/broken.ron", "Robot(");
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("class")).unwrap(), 20.0);
    for label in
        ["OK", &format!("{} (first)", Robot::read(&desk.path("robot.ron")).unwrap().name), "To LEGO", "SPIKE for lines"]
    {
        player.tap(label);
    }
    player.wait_to_see("Light: Missing");
    assert!(player.sees("Floor: The same") && player.sees("Bumps: Some missing") && player.sees("Eyes: New"));
    for label in ["Next", "Back"] {
        player.tap(label);
    }
    assert!(player.screen() == Screen::MyRobots && desk.read("class/broken.ron") == "Robot(");
}

#[test]
fn every_body_part_and_kind_of_program_has_its_words() {
    for body in Body::all_shipped() {
        let Some(build) = &body.build else { continue };
        let parts = body.sensors.iter().map(|sensor| build.kit.part(sensor.kind).unwrap().replace(' ', "-"));
        let programs = Brick::all_for(&body).into_iter().flat_map(|brick| {
            brick.forms().iter().map(move |form| format!("program-{}-{}", brick.name(), brick.extension(*form)))
        });
        for id in parts.chain(programs).chain(["", "-note"].map(|ending| format!("body-{}{ending}", body.name))) {
            assert_ne!(words::word(&id), id);
        }
    }
}

#[test]
fn a_brick_that_falls_silent_and_comes_back_on_another_port_gets_its_program() {
    let (desk, before) = (Desk::new(), StandIn::new(Brick::Ev3, Manner::Stalls));
    let mut player = about_to_send(&desk, "EV3", &before);
    player.tap("Send");
    player.wait_to_see("Your robot does not answer.");
    assert!(before.with(|model| model.state.cut_off));
    drop(before);
    player.wait(0.5);
    player.tap("Try again");
    player.wait_to_see("Your robot cannot be reached.");

    let after = StandIn::new(Brick::Ev3, Manner::Willing);
    player.wait(0.5);
    player.tap("Port");
    player.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    player.type_text(&after.path());
    player.tap("OK");
    player.wait_to_see("Go to the second tab.");
    assert_eq!(after.stored().len(), 1);
}
