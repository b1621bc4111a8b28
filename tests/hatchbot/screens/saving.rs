//! Nothing is lost in the game: not to a kill, a disk that refuses, or another copy of it.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
    thread::sleep,
    time::Duration,
};

use bevy::{
    prelude::{AppExit, Entity, Messages},
    window::WindowCloseRequested,
};
use bevy_egui::egui::Key;
use hatchbot::{
    breed::{Game, Progress, Rule, Settings, Setup},
    files::{Document, Home},
    game::Opening,
    random::Random,
};

use super::player::Player;
use crate::common::*;

impl Player {
    /// Reads whatever is said about saving first.
    fn tap_regardless(&mut self, labels: &[&str]) {
        for label in labels {
            while self.sees("could not be saved") {
                self.tap("OK");
            }
            self.tap(label);
        }
    }

    /// Returns whether it closed.
    fn close_window(&mut self) -> bool {
        self.harness.state_mut().world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
        self.harness.step();
        !self.harness.state().world().resource::<Messages<AppExit>>().is_empty()
    }
}

fn games_in(home: &Path) -> Vec<Game> {
    Home::at(home).saved_games().iter().map(|path| Game::read(path).unwrap()).collect()
}

#[test]
fn a_game_killed_at_200_moments_has_saved_all_that_it_has_shown() {
    const FOLDER: &str = "HATCHBOT_PLAYS_UNTIL_KILLED_IN";
    let actions = |game: &Game| 2 * game.generations().len() + game.picks.robots().len();
    if let Some(folder) = env::var_os(FOLDER) {
        let (folder, opening) = (Path::new(&folder), Opening::of(&Path::new(&folder).join("game.ron")));
        let mut player = Player::with(&folder.join("home"), opening.unwrap(), 4.0);
        for key in [Key::Num1, Key::Enter].repeat(500) {
            println!("\nshown {}", actions(player.game()));
            player.harness.key_press(key);
            player.harness.step();
        }
        panic!("it was never killed");
    }
    let (desk, game, mut random) = (Desk::new(), long_game(40).to_ron(), Random::new(1));
    for _ in 0..200 {
        desk.write("game.ron", &game);
        let mut playing = this_test_again(&[]).env(FOLDER, desk.path("")).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(playing.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut shown = lines.filter_map(|line| line.strip_prefix("shown ")?.parse::<usize>().ok());
        let first = shown.next().expect("it did not start");
        sleep(Duration::from_secs_f32(random.between(0.0, 0.04)));
        playing.kill().unwrap();
        playing.wait().unwrap();
        let (shown, saved) = (shown.last().unwrap_or(first), actions(&Game::read(&desk.path("game.ron")).unwrap()));
        assert!((shown..=shown + 1).contains(&saved), "{shown} actions were shown, and {saved} saved");
    }
}

/// Plays in two games, draws an arena and wins a star while the disk refuses, and then lets it take them.
fn play_while_refused(home: &Path, refuse: impl Fn(), relent: impl Fn(), cause: &str) {
    fs::create_dir_all(home).unwrap();
    fs::write(home.join("settings.ron"), "Settings(class_seed: 1)").unwrap();
    let mut player = Player::new(home);
    refuse();
    player.tap_regardless(&["Bumpers", "No visitors"]);
    assert!(player.sees("could not be saved") && player.sees(cause));
    player.tap_regardless(&["Robot 1", "Breed"]);
    let first = player.game().clone();
    player.tap_regardless(&["Home", "New arena", "The arena", "Back", "Challenges", "Reach the flag", "Skip"]);
    while !player.sees("1 of 3") && !player.sees("2 of 3") {
        player.tap_regardless(&["New robots", "Skip"]);
    }
    player.tap_regardless(&["Robot 2"]);
    assert!(player.sees("Not saved") && !player.close_window() && Home::at(home).saved_games().is_empty());
    player.wait(0.5);
    assert!(player.sees("If you close again"));

    relent();
    player.wait(2.5);
    let games = games_in(home);
    assert!(!player.sees("Not saved") && games.len() == 2 && games.contains(&first) && games.contains(player.game()));
    assert_eq!(Home::at(home).own_arenas().len(), 1);
    assert!(Progress::read(&home.join("progress.ron")).unwrap().all_stars() > 0);
    assert!(player.close_window());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, and leave to mount a small disk"]
fn a_full_disk_and_a_read_only_one_lose_nothing() {
    let Some(disk) = crate::small_disk::SmallDisk::for_this_test() else { return };
    play_while_refused(&disk.desk.path("disk/full"), || disk.fill(), || disk.make_room(), "No space left");
    play_while_refused(&disk.desk.path("disk/locked"), || disk.remount("ro"), || disk.remount("rw"), "Read-only");
}

#[test]
fn a_folder_that_goes_away_and_comes_back_loses_nothing() {
    let desk = Desk::new();
    let go = || {
        fs::rename(desk.path("drive"), desk.path("away")).unwrap();
        desk.write("drive", "");
    };
    let come_back = || {
        fs::remove_file(desk.path("drive")).unwrap();
        fs::rename(desk.path("away"), desk.path("drive")).unwrap();
    };
    play_while_refused(&desk.path("drive/home"), go, come_back, "cannot be saved");
}

#[test]
fn with_work_unsaved_the_window_closes_when_it_is_asked_again_but_not_by_a_double_click() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    desk.write("home/games", "");
    player.tap_regardless(&["Bumpers", "No visitors", "Robot 1"]);
    assert!(!player.close_window() && !player.close_window());
    sleep(Duration::from_millis(1100));
    assert!(player.close_window());
}

#[test]
fn a_read_only_game_is_played_on_as_a_copy() {
    let desk = Desk::with_robot();
    let (saved, mut permissions) = (desk.read("game.ron"), fs::metadata(desk.path("game.ron")).unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("game.ron"), permissions).unwrap();
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("game.ron")).unwrap(), 20.0);
    player.tap("Robot 3");
    assert!(player.sees("saved as a copy") && desk.read("game.ron") == saved);
    assert_eq!(games_in(&desk.path("home")), [player.game().clone()]);
}

#[test]
fn a_game_with_fewer_robots_can_be_dropped_on_another_and_a_long_one_is_saved_whole() {
    let desk = Desk::new();
    let few = Play::new(Setup { population: 4, ..setup("roads", Rule::Classic, 1) }).game;
    let mut player = Player::in_game(&desk.path("home"));
    for (name, mut game) in [("few.ron", few), ("long.ron", long_game(200))] {
        desk.write(name, game.to_ron());
        player.let_fall(desk.path(name));
        player.wait(0.6);
        assert_eq!((player.runs().len(), player.game()), (game.population, &game));
        player.tap("Robot 2");
        game.picks.tap(1);
        assert!(desk.read(name) == game.to_ron());
    }
}

#[test]
fn two_copies_on_one_folder_keep_both_games_and_both_settings() {
    let desk = Desk::new();
    let mut one = Player::in_game(&desk.path("home"));
    one.tap("Robot 1");
    let mut other = Player::new(&desk.path("home"));
    other.tap("Carry on");
    ["Robot 2", "2D"].into_iter().for_each(|label| one.tap(label));
    other.tap("Robot 3");
    assert!(other.sees("saved as a copy") && !one.sees("saved as a copy"));
    other.tap("OK");
    other.key(Key::M);
    [&mut one, &mut other].into_iter().for_each(|player| player.tap("Breed"));

    let games = games_in(&desk.path("home"));
    assert!(games.len() == 2 && games.contains(one.game()) && games.contains(other.game()));
    let settings = Settings::read(&desk.path("home/settings.ron")).unwrap();
    assert_eq!((settings.in_3d, settings.muted), (Some(false), true));
}

#[test]
fn files_that_a_newer_copy_saves_meanwhile_are_left_untouched() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    let newer = [("home/settings.ron", "Settings(version: 2)"), ("home/progress.ron", "Progress(version: 2)")];
    newer.iter().for_each(|(name, text)| desk.write(name, text));
    player.key(Key::M);
    assert!(player.sees("newer Hatchbot"));
    ["OK", "Challenges"].into_iter().for_each(|label| player.tap(label));
    assert!(player.sees("newer Hatchbot") && newer.iter().all(|(name, text)| desk.read(name) == *text));
}

#[test]
fn a_long_game_is_read_aside_and_carries_on() {
    let (desk, game) = (Desk::new(), long_game(150));
    fs::create_dir_all(desk.path("home/games")).unwrap();
    desk.write("home/games/long.ron", game.to_ron());
    for way in [&["Carry on"][..], &["My games", "Bumpers, round 150"]] {
        let mut player = Player::new(&desk.path("home"));
        way.iter().for_each(|label| player.tap(label));
        assert!(*player.game() == game);
    }
}
