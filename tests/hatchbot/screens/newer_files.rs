//! A player's folder that a later Hatchbot has also used.

use std::fs;

use hatchbot::game::Opening;

use super::player::Player;
use crate::{common::*, saved_files::from_the_future};

#[test]
fn a_newer_file_of_any_kind_gets_a_message_and_outlasts_a_round_of_play() {
    for (kind, file) in [
        ("settings", "home/settings.ron"),
        ("progress", "home/progress.ron"),
        ("arena", "home/arenas/Yard.ron"),
        ("body", "home/bodies/jeep.ron"),
        ("game", "home/games/Bumpers.ron"),
        ("goal", "home/arenas/Errand.ron"),
        ("robot", "home/robots/Zoë.ron"),
    ] {
        let (desk, newer) = (Desk::new(), from_the_future(kind));
        fs::create_dir_all(desk.path(file).parent().unwrap()).unwrap();
        desk.write(file, &newer);
        let (mut player, mut was_told) = (Player::with(&desk.path("home"), Opening::StartScreen, 20.0), false);
        for label in ["Jeep", "My robots", "Back", "Free play", "Bumpers", "No visitors", "Robot 1", "Breed"] {
            was_told |= player.sees("from a newer");
            if player.sees("OK") {
                player.tap("OK");
            }
            player.tap(label);
        }
        assert!(was_told && player.sees("Round 2"), "{kind}");
        assert_eq!(desk.read(file), newer, "{kind}");
    }
}
