//! The lab's screen.

use bevy_egui::egui::vec2;
use hatchbot::{
    game::{Laboratory, Opening, words::word},
    lab::{Species, Task},
};

use super::player::Player;
use crate::common::*;

impl Player {
    fn lab(&self) -> &Laboratory {
        self.harness.state().world().resource()
    }
}

#[test]
fn seekers_evolve_the_lamp_moves_and_any_generation_comes_back() {
    let desk = Desk::new();
    desk.write("short.ron", "Experiment(generations: 40)");
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("short.ron")).unwrap(), 20.0);
    for label in ["2D", "Seeker slower", "Go"] {
        player.tap(label);
    }
    player.wait_to_see("Generation 40");
    assert!(player.lab().run().plan().speed == 40.0 && player.sees("Again"));

    player.tap_at(player.on_floor(0.25, 0.25));
    let lamp = player.lab().trial().lamp().unwrap();
    assert!(lamp.distance((250.0, 750.0).into()) < 40.0, "{lamp}");
    player.tap_at(player.place_of("Choose a generation").left_center() + vec2(2.0, 0.0));
    assert!(player.sees("Generation 1") && !player.sees("Generation 40"));
    assert_eq!(player.lab().trial().robots()[0].champion.robot, player.lab().run().champions(0)[0].robot);
    player.tap("Latest");
    assert_eq!(player.lab().trial().robots()[0].champion.robot, player.lab().run().champions(39)[0].robot);
}

#[test]
fn a_run_is_still_there_after_another_speed_another_task_and_another_screen() {
    let desk = Desk::new();
    desk.write("short.ron", "Experiment(generations: 6)");
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("short.ron")).unwrap(), 20.0);
    player.tap("Go");
    player.wait_to_see("Generation 6");
    let plan = player.lab().run().plan();
    player.tap("Seeker slower");
    assert!(player.sees("Generation 1"));
    for label in ["Chase", &word("phototaxis"), "Back", "Sensor lab"] {
        player.tap(label);
    }
    assert!(player.sees("Generation 6") && player.lab().run().plan() == plan);
}

#[test]
fn the_player_steers_the_prey_to_where_they_tap() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    for label in ["Sensor lab", "2D", "Chase", "Hunter slower", "Hunter slower", "Be the prey"] {
        player.tap(label);
    }
    let run = player.lab().run();
    assert_eq!((run.plan().task, run.lab().experiment().predator_speed), (Task::Pursuit, 20.0));
    assert_eq!(player.lab().trial().ticks(), 0, "the chase waits for the player");
    // A catch on the way starts a new chase, so the tap is repeated.
    wait_for("the prey to arrive", || {
        player.tap_at(player.on_floor(0.75, 0.75));
        let prey = &player.lab().trial().robots()[1];
        prey.species == Species::Prey && prey.pose.at.distance((755.0, 245.0).into()) < 60.0
    });
    player.wait(0.3);
    assert!(
        player.lab().trial().robots()[1].pose.at.distance((755.0, 245.0).into()) < 100.0 || player.sees("Tap where")
    );
}
