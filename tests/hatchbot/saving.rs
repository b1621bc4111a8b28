//! Nothing is lost.

use std::{fs, process::Stdio, thread, time::Instant};

use hatchbot::{
    breed::{Game, Rule},
    files::{self, Document, Home, SaveFile, Saved},
    random::Random,
    robot::Robot,
};

use crate::common::*;

#[test]
fn a_game_killed_at_any_moment_opens_at_most_one_generation_behind() {
    let desk = Desk::new();
    // A long game, so that saving takes a good part of the command's time.
    let mut play = Play::new(setup("obstacles", Rule::Classic, 1));
    (0..100).for_each(|_| play.breed(&[0]));
    desk.write("game.ron", play.game.to_ron());
    let generation = || Game::read(&desk.path("game.ron")).unwrap().shown().number;
    let began = Instant::now();
    desk.ok("breed game.ron --pick 1");
    let (whole_command, mut random) = (began.elapsed(), Random::new(1));
    for _ in 0..30 {
        let before = generation();
        let mut command = desk.command("breed game.ron --pick 1").stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(whole_command.mul_f32(random.between(0.3, 1.1)));
        command.kill().unwrap();
        command.wait().unwrap();
        assert!((before..=before + 1).contains(&generation()));
    }
}

#[test]
fn a_save_replaces_the_file_and_never_writes_into_it() {
    let desk = Desk::new();
    desk.write("game.ron", "old");
    fs::hard_link(desk.path("game.ron"), desk.path("same file")).unwrap();
    files::save(&desk.path("game.ron"), "new").unwrap();
    assert_eq!((desk.read("game.ron").as_str(), desk.read("same file").as_str()), ("new", "old"));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn a_read_only_game_is_left_alone_with_a_message() {
    let desk = Desk::with_robot();
    let (saved, mut permissions) = (desk.read("game.ron"), fs::metadata(desk.path("game.ron")).unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("game.ron"), permissions).unwrap();
    assert_says(&desk.refused("breed game.ron --pick 1"), &["game.ron cannot be saved", "read-only"]);
    assert_eq!(desk.read("game.ron"), saved);
}

#[test]
fn any_name_saves_and_none_replaces_another() {
    let desk = Desk::with_robot();
    let (home, robot) = (Home::at(desk.path("home")), Robot::read(&desk.path("robot.ron")).unwrap());
    let long = "ö".repeat(200);
    let mut names = vec![
        "Zoë/1",
        "CON",
        "con.txt",
        "",
        "",
        "..",
        "../up",
        ".hidden",
        "a:b?*",
        "\"quoted\" \\",
        "R2 D2",
        "R2 D2",
        &long,
    ];
    for name in &names {
        let path =
            files::save_new(&home.robots(), name, Robot { name: name.to_string(), ..robot.clone() }.to_ron()).unwrap();
        let file = path.file_name().unwrap().to_str().unwrap();
        assert!(
            path.parent() == Some(&home.robots())
                && !file.to_uppercase().starts_with("CON.")
                && !file.contains([':', '?', '*', '"', '\\'])
        );
    }
    let mut kept: Vec<String> = home.kept_robots().iter().map(|path| Robot::read(path).unwrap().name).collect();
    kept.sort();
    names.sort();
    assert_eq!(kept, names);
}

#[test]
fn a_game_that_was_changed_elsewhere_is_not_written_over() {
    let desk = Desk::new();
    desk.write("game.ron", "first");
    let mut file = SaveFile::existing(desk.path("game.ron"), desk.path("games"));
    assert!(matches!(file.save("mine".into()), Ok(Saved::InPlace)));
    desk.write("game.ron", "the other window's");
    assert!(matches!(file.save("mine again".into()), Ok(Saved::AsCopy(_))));
    assert!(matches!(file.save("and again".into()), Ok(Saved::InPlace)));
    assert_eq!([desk.read("game.ron"), desk.read("games/game.ron")], ["the other window's", "and again"]);
}
