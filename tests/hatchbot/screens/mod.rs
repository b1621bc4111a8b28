//! The game's screens, as a child uses them.

mod access;
mod arenas;
#[cfg(unix)]
mod bricks;
mod challenges;
mod classroom;
mod family;
mod lab;
mod languages;
mod newer_files;
pub mod player;
mod saving;
mod sharing;
mod teaching;
mod tour;
mod toy_world;
mod workshop;

use std::fs;

use bevy_egui::egui::{Key, ViewportId, vec2};
use hatchbot::{
    breed::{Backstage, Game},
    files::{Document, Home},
    game::{Opening, Screen},
    robot::Robot,
};

use crate::common::*;
use player::Player;

#[test]
fn taps_pick_take_back_and_breed_and_the_game_carries_on_another_day() {
    let desk = Desk::new();
    assert!(!Player::new(&desk.path("home")).sees("Carry on"));
    let mut player = Player::in_game(&desk.path("home"));
    player.tap("Breed");
    assert!(player.sees("Round 1"), "nothing is picked yet");
    for label in ["Robot 2", "Robot 7", "Robot 7"] {
        player.tap(label);
    }
    assert_eq!(player.picked(), [(2, 1), (7, 2)]);
    player.tap("Take back robot 7");
    assert_eq!(player.picked(), [(2, 1), (7, 1)]);
    player.tap("Breed");
    player.tap("Breed");
    assert!(player.sees("Round 2") && player.picked().is_empty());
    assert!(player.game().shown().robots.iter().all(|robot| matches!(robot.parent, Some(1 | 6))));

    player.tap("Undo");
    assert!(player.sees("Round 1") && player.picked() == [(2, 1), (7, 1)]);
    player.tap("More");
    player.tap("Redo");
    player.tap("Robot 9");
    let (game, runs) = (player.game().clone(), player.runs());

    let mut player = Player::new(&desk.path("home"));
    player.tap("Carry on");
    assert!(*player.game() == game && player.runs() == runs && player.picked() == [(9, 1)]);
}

#[test]
fn the_window_breeds_the_same_robots_as_the_command_line() {
    let desk = Desk::new();
    desk.ok("breed game.ron --seed 5");
    desk.write("twin.ron", desk.read("game.ron"));
    desk.ok("breed twin.ron --pick 2,7");
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("game.ron")).unwrap(), 20.0);
    for label in ["Robot 2", "Robot 4", "Robot 7", "Take back robot 4", "Breed"] {
        player.tap(label);
    }
    assert_eq!(desk.read("game.ron"), desk.read("twin.ron"));
}

#[test]
fn keys_do_what_taps_do() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    for key in [Key::Num1, Key::Num9, Key::Num4, Key::Backspace] {
        player.key(key);
    }
    assert_eq!(player.picked(), [(1, 1), (9, 1)]);
    // A slow computer gets several keys in one frame.
    player.press_together(&[Key::Num5, Key::Enter]);
    player.wait(0.5);
    assert_eq!(player.game().shown().bred_from.robots(), [0, 8, 4]);
}

#[test]
fn the_dice_gives_new_robots_and_a_new_game_keeps_the_old() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    let first = player.runs();
    player.tap("New robots");
    assert!(player.runs() != first);
    player.tap("Undo");
    assert!(player.runs() == first);

    for arena in ["Lamp", "Rooms"] {
        player.tap("Home");
        player.start_in(arena);
    }
    player.tap("Home");
    assert_eq!(Home::at(desk.path("home")).saved_games().len(), 2, "a game that was only looked at is not kept");
    player.tap("Carry on");
    assert!(player.runs() == first);
    player.tap("Home");
    player.tap("My games");
    player.tap("Bumpers, round 1");
    assert!(player.runs() == first);
}

#[test]
fn frame_rate_speed_and_view_never_change_a_trail() {
    let desk = Desk::with_robot();
    let expected = Game::read(&desk.path("game.ron")).map(|game| game.runs(&mut Backstage::default())).unwrap();
    for (frames_a_second, button, seconds) in
        [(5.0, &[][..], 15.0), (60.0, &["2D"], 15.0), (144.0, &["More", "Fast"], 4.0), (60.0, &["3D", "Skip"], 0.0)]
    {
        let mut player =
            Player::with(&desk.path("home"), Opening::of(&desk.path("game.ron")).unwrap(), frames_a_second);
        assert!(!player.sees("Again"));
        button.iter().for_each(|button| player.tap(button));
        player.wait(seconds);
        assert!(player.sees("Again") && player.runs() == expected, "at {frames_a_second} frames a second");
    }
}

#[test]
fn robots_can_be_paused_watched_again_and_run_one_by_one() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    let seconds = |player: &Player| [0, 1, 8].map(|place| player.session().seconds_shown(place));
    player.tap("Pause");
    let paused = seconds(&player);
    player.wait(60.0);
    assert!(seconds(&player) == paused && paused[0] > 0.0 && paused[0] == paused[2]);
    player.tap("Skip");
    assert_eq!(seconds(&player), [30.0; 3]);
    player.tap("Again");
    assert!(seconds(&player)[0] < 2.0);

    for label in ["More", "Settings", "One by one", "More", "OK"] {
        player.tap(label);
    }
    player.wait(20.0);
    let [first, second, last] = seconds(&player);
    assert!(first == 30.0 && (5.0..15.0).contains(&second) && last == 0.0);
    player.tap("Robot 1");
    player.tap("Breed");
    assert!(player.sees("Robot 10"));
    assert!(Player::in_game(&desk.path("home")).sees("Robot 10"), "settings outlast the game");
}

#[test]
fn at_any_scale_a_tap_near_any_corner_picks_that_tile() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    for (size, scale) in
        [([1366.0, 768.0], 1.0), ([1366.0, 768.0], 1.25), ([1366.0, 768.0], 2.0), ([1024.0, 600.0], 1.0)]
    {
        player.window_size = vec2(1.0, 1.0);
        player.wait(0.3);
        player.window_size = size.into();
        let viewport = player.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale);
        player.wait(0.3);
        for number in 1..=9 {
            let tile = player.place_of(&format!("Robot {number}")).shrink(4.0);
            for corner in [tile.left_top(), tile.right_top(), tile.left_bottom(), tile.right_bottom()] {
                player.tap_at(corner);
                assert_eq!(player.picked(), [(number, 1)], "at {size:?} and {scale}");
                player.key(Key::Backspace);
            }
        }
    }
}

#[test]
fn a_long_wobbly_press_picks_and_a_double_tap_does_not_reach_the_next_screen() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    let at = player.place_of("Robot 3").center();
    player.press(at, true);
    player.wait(1.5);
    player.press(at + vec2(15.0, 0.0), false);
    player.wait(0.2);
    assert_eq!(player.picked(), [(3, 1)]);

    player.tap("Look at robot 1");
    let back = player.place_of("Back").center();
    [true, false, true, false].into_iter().for_each(|pressed| player.press(back, pressed));
    player.wait(0.5);
    assert_eq!(player.screen(), Screen::Breeding, "the second tap fell on Home");
}

#[test]
fn a_dialog_takes_all_taps_and_keys() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    let (tile, corner_tile) = (player.place_of("Robot 5"), player.place_of("Robot 7"));
    player.tap("More");
    player.tap("Settings");
    let button = ["Fewer", "All together", "Bigger brains"]
        .map(|label| player.place_of(label).center())
        .into_iter()
        .find(|at| tile.contains(*at));
    player.tap_at(button.expect("no button is over tile 5"));
    player.tap_at(corner_tile.left_bottom() + vec2(9.0, -9.0));
    player.key(Key::Num5);
    player.tap("OK");
    assert!(player.picked().is_empty());

    player.tap("Look at robot 5");
    player.tap("Keep");
    player.type_text("R2 D2");
    player.key(Key::Enter);
    assert!(player.screen() == Screen::CloseUp && player.picked().is_empty() && !player.sees("Play"));
    let kept = Robot::read(&desk.path("home/robots/R2 D2.ron")).unwrap();
    assert_eq!((kept.name.as_str(), &kept.brain), ("R2 D2", &player.game().shown().robots[4].brain));
}

#[test]
fn a_robot_is_kept_without_typing_and_starts_a_new_game() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    for label in ["Look at robot 4", "Keep", "Keep"] {
        player.tap(label);
    }
    let kept = player.game().shown().robots[3].clone();
    assert!(!kept.name.is_empty() && player.picked().is_empty());
    for label in ["Back", "Home", "My robots", &kept.name, "Play", "Rooms"] {
        player.tap(label);
    }
    assert_eq!((player.game().arena().name.as_str(), &player.game().shown().robots[0].brain), ("Rooms", &kept.brain));
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_left_alone() {
    let desk = Desk::with_robot();
    fs::create_dir_all(desk.path("home/games")).unwrap();
    let (half, newer) =
        (desk.read("game.ron")[..3000].to_owned(), desk.read("game.ron").replacen("version: 1", "version: 99", 1));
    desk.write("home/games/Bumpers.ron", &half);
    let mut player = Player::new(&desk.path("home"));
    assert!(player.sees("was damaged") && player.sees("Bumpers.damaged") && !player.sees("Carry on"));
    player.tap("OK");
    player.start_in("Bumpers");
    assert_eq!(desk.read("home/games/Bumpers.damaged"), half);

    desk.write("home/games/Bumpers.ron", &newer);
    let mut player = Player::new(&desk.path("home"));
    assert!(player.sees("newer Hatchbot"));
    player.tap("OK");
    player.start_in("Bumpers");
    assert_eq!(desk.read("home/games/Bumpers.ron"), newer);
}

#[test]
fn a_robot_among_the_games_is_not_called_damaged() {
    let desk = Desk::with_robot();
    fs::create_dir_all(desk.path("home/games")).unwrap();
    desk.write("home/games/friend.ron", desk.read("robot.ron"));
    assert!(Player::new(&desk.path("home")).sees("wrong folder") && desk.path("home/games/friend.ron").exists());
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_play_goes_on() {
    let desk = Desk::new();
    // Even the superuser cannot make a folder inside a file.
    desk.write("home", "");
    let mut player = Player::new(&desk.path("home"));
    assert!(player.sees("could not be saved"), "the choice of a body");
    for label in ["Free play", "Bumpers", "No visitors", "Robot 1", "Breed"] {
        while player.sees("could not be saved") {
            player.tap("OK");
        }
        player.tap(label);
    }
    assert!(player.sees("Round 2") && player.sees("Not saved"));
    let game = player.game().clone();
    player.tap("Home");
    player.tap("Carry on");
    assert_eq!(*player.game(), game, "going home must not lose what could not be saved");

    fs::remove_file(desk.path("home")).unwrap();
    player.tap("Robot 1");
    assert!(!player.sees("Not saved"));
    assert_eq!(Game::read(&Home::at(desk.path("home")).saved_games()[0]).unwrap(), *player.game());
}

#[test]
fn an_arena_or_a_robot_opens_when_it_is_the_only_argument() {
    let desk = Desk::with_robot();
    desk.write("tall.ron", "Arena(size: (600, 1800))");
    let open = |file| Player::with(&desk.path("home"), Opening::of(&desk.path(file)).unwrap(), 20.0);
    let mut player = open("tall.ron");
    player.tap("No visitors");
    assert_eq!(player.game().arena().size, (600.0, 1800.0));
    let mut player = open("robot.ron");
    player.tap("Free play");
    player.tap("Lamp");
    assert_eq!(player.game().shown().robots[0].brain, Robot::read(&desk.path("robot.ron")).unwrap().brain);
}
