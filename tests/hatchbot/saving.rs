//! Nothing is lost.

use std::{
    fs,
    process::Stdio,
    thread,
    time::{Duration, Instant, SystemTime},
};

use hatchbot::{
    breed::Game,
    files::{self, Document, Home, SaveFile, Saved},
    random::Random,
    robot::Robot,
};

use crate::common::*;

#[test]
fn a_game_killed_at_any_moment_opens_at_most_one_generation_behind() {
    let desk = Desk::new();
    // A long game, so that saving takes a good part of the command's time.
    let game = long_game(40).to_ron();
    desk.write("game.ron", &game);
    let began = Instant::now();
    desk.ok("breed game.ron --pick 1");
    let (whole_command, mut random) = (began.elapsed(), Random::new(1));
    for _ in 0..200 {
        desk.write("game.ron", &game);
        let mut command = desk.command("breed game.ron --pick 1").stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(whole_command.mul_f32(random.between(0.3, 1.1)));
        command.kill().unwrap();
        let has_finished = command.wait().unwrap().success();
        let number = Game::read(&desk.path("game.ron")).unwrap().shown().number;
        assert!(number == 41 || (number == 40 && !has_finished));
    }
}

#[test]
fn what_a_killed_save_left_behind_is_swept_up_a_day_later() {
    let desk = Desk::with_robot();
    for (name, hours) in [(".saving-old", 25), (".saving-now", 0), ("robot.ron", 25)] {
        let file = fs::File::options().create(true).append(true).open(desk.path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
    }
    desk.ok("breed game.ron --pick 1");
    assert_eq!([".saving-old", ".saving-now", "robot.ron"].map(|name| desk.path(name).exists()), [false, true, true]);
}

#[test]
fn commands_that_race_for_one_game_each_either_count_or_say_that_they_did_not() {
    let desk = Desk::with_robot();
    let mut bred = 0;
    for _ in 0..25 {
        let start = |_| desk.command("breed game.ron --pick 1").stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
        for command in [(); 4].map(start) {
            let output = command.unwrap().wait_with_output().unwrap();
            match output.status.success() {
                true => bred += 1,
                false => assert_says(&String::from_utf8_lossy(&output.stderr), &["changed by another program"]),
            }
        }
    }
    assert_eq!(Game::read(&desk.path("game.ron")).unwrap().generations().len(), 1 + bred);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, and leave to mount a small disk"]
fn a_command_on_a_full_or_read_only_disk_says_so_and_leaves_the_game_whole() {
    use crate::small_disk::SmallDisk;
    let Some(disk) = SmallDisk::for_this_test() else { return };
    let (desk, files) = (&disk.desk, || fs::read_dir(disk.desk.path("disk")).unwrap().count());
    desk.ok("breed disk/game.ron --seed 1");
    let saved = desk.read("disk/game.ron");
    disk.fill();
    for line in ["breed disk/game.ron --pick 1", "breed disk/game.ron --keep 1 -o disk/robot.ron", "breed disk/new.ron"]
    {
        assert_says(&desk.refused(line), &["cannot be saved", "No space left"]);
    }
    disk.make_room();
    disk.remount("ro");
    assert_says(&desk.refused("breed disk/game.ron --pick 1"), &["game.ron cannot be saved", "Read-only"]);
    assert!(desk.read("disk/game.ron") == saved && files() == 1);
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
fn a_result_does_not_replace_a_file_from_a_newer_version() {
    let desk = Desk::with_robot();
    desk.edit("robot.ron", "version: 1", "version: 2");
    let newer = desk.read("robot.ron");
    assert_says(&desk.refused("breed game.ron --keep 2 -o robot.ron"), &["robot.ron is from a newer Hatchbot"]);
    assert_eq!(desk.read("robot.ron"), newer);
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
    let mut file = SaveFile::existing(&desk.path("game.ron")).with_copies_in(desk.path("games"));
    assert!(matches!(file.save("mine"), Ok(Saved::InPlace)));
    // Of the same size, and on a drive with a coarse clock, of the same date.
    let saved = fs::metadata(desk.path("game.ron")).unwrap().modified().unwrap();
    desk.write("game.ron", "hers");
    fs::File::options().append(true).open(desk.path("game.ron")).unwrap().set_modified(saved).unwrap();
    assert!(matches!(file.save("mine again"), Ok(Saved::AsCopy(_))));
    assert!(matches!(file.save("and again"), Ok(Saved::InPlace)));
    assert_eq!([desk.read("game.ron"), desk.read("games/game.ron")], ["hers", "and again"]);
}
