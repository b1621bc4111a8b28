//! Links, and all of a player's work in one file.

use std::{
    fs,
    io::{Cursor, Write},
    sync::Arc,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use hatchbot::{
    arena::Arena,
    breed::{BrickSettings, Progress, Settings},
    files::{Document, Home},
    robot::{Body, Robot},
    share::{Backpack, Class, Link},
};
use proptest::prelude::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::common::*;

pub fn saved(name: &str) -> std::path::PathBuf {
    format!("{}/tests/saved/1/{name}", env!("CARGO_MANIFEST_DIR")).into()
}

pub fn robot_link() -> Link {
    Link::Robot(Robot::read(&saved("robot.ron")).unwrap(), Arena::read(&saved("painted-arena.ron")).unwrap().into())
}

pub fn class_link(body: Arc<Body>) -> Link {
    let arenas = vec![arena(r#"Arena(name: "../<b>Pond", size: (1500, 1200))"#).into()];
    Link::Class(Class { seed: Some(42), language: "da".to_owned(), body, arenas, only_these: false })
}

pub fn address(link: &Link) -> String {
    format!("https://example.org/hatchbot/#{}", link.fragment().unwrap())
}

pub fn link_of(text: &str) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    format!("#hatch={}", URL_SAFE_NO_PAD.encode(packer.finish().unwrap()))
}

pub fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_link_gives_back_what_was_put_in() {
    for link in
        [robot_link(), class_link(jeep()), class_link(ideal_body(60.0, 100.0, "blocked: Stop, sensors: []", ""))]
    {
        assert_eq!(Link::parse(&address(&link)).unwrap(), link);
        assert_eq!(Link::parse(&format!("{}).", address(&link))).unwrap(), link);
    }
}

#[test]
fn saved_links_and_work_still_open() {
    let links = fs::read_to_string(saved("links.txt")).unwrap();
    let links: Vec<Link> = links.lines().map(|line| Link::parse(line).unwrap()).collect();
    assert_eq!(links, [robot_link(), class_link(jeep())]);

    let desk = Desk::new();
    let home = Home::at(desk.path("home"));
    let settings = Backpack::read(&saved("work.zip")).unwrap().unpack(&home, &Settings::default()).unwrap();
    assert_eq!((settings.class_seed, home.saved_games().len(), home.kept_robots().len()), (Some(42), 1, 1));
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    let holding = |holds: &str| link_of(&format!("Link(version: 1, holds: {holds})"));
    let class =
        |body: &str, arenas: &str| holding(&format!(r#"Class(language: "en", body: {body}, arenas: [{arenas}])"#));
    for (link, cause) in [
        ("#top".to_owned(), "damaged or cut short"),
        (format!("#hatch={}", "A".repeat(500_001)), "longer than the limit"),
        (link_of(&" ".repeat(9 << 20)), "larger than the limit of 8 MB"),
        (link_of("Link(version: 2, more: 1)"), "from a newer Hatchbot"),
        (holding(r#"Robot(robot: "Robot(", arena: "")"#), "the link's robot"),
        (class(r#"Shipped("jep")"#, ""), "jeep"),
        (class(r#"Shipped("jeep")"#, r#""Arena(size: (2, 2))""#), "the link's arena"),
        (class(r#"Shipped("jeep")"#, &r#""","#.repeat(101)), "100"),
    ] {
        assert_says(&Link::parse(&link).unwrap_err().to_string(), &[cause]);
    }
    let Link::Class(class) = class_link(jeep()) else { unreachable!() };
    let crowded = Link::Class(Class { arenas: vec![class.arenas[0].clone(); 101], ..class });
    assert_says(&crowded.fragment().unwrap_err().to_string(), &["too long"]);
}

#[test]
fn a_link_reads_no_file_of_the_computer_that_opens_it() {
    let desk = Desk::new();
    desk.write("mat.png", include_bytes!("../mats/grey.png"));
    let (picture, table) = (desk.path("mat.png"), format!("{:?}", saved("table.ron")));
    let with_mat = format!("Arena(size: (900, 900), mat: Mat(file: {picture:?}))");
    let body = jeep().to_ron().replace("\"lego-floor\"", &table);
    let robot = fs::read_to_string(saved("grown-robot.ron")).unwrap().replace("\"lego-floor\"", &table);
    for (holds, cause) in [
        (format!(r#"Class(language: "en", body: Shipped("jeep"), arenas: [{with_mat:?}])"#), "has no picture"),
        (format!(r#"Class(language: "en", body: Own({body:?}), arenas: [])"#), "there is no table"),
        (format!(r#"Robot(robot: {robot:?}, arena: "Arena(size: (900, 900))")"#), "there is no table"),
    ] {
        let link = link_of(&format!("Link(version: 1, holds: {holds})"));
        assert_says(&Link::parse(&link).unwrap_err().to_string(), &[cause]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_link_that_is_cut_or_changed_never_gives_something_else(place: prop::sample::Index, letter in "[A-Za-z0-9%é]") {
        let (link, mut text) = (class_link(jeep()), address(&class_link(jeep())));
        let place = place.index(text.len());
        prop_assert!(Link::parse(&text[..place]).is_err());
        text.replace_range(place..=place, &letter);
        prop_assert!(Link::parse(&text).ok().is_none_or(|read| read == link));
    }

    #[test]
    fn a_damaged_zip_file_never_panics(place: prop::sample::Index, byte: u8) {
        let (desk, mut zip) = (Desk::new(), fs::read(saved("work.zip")).unwrap());
        let place = place.index(zip.len());
        desk.write("cut.zip", &zip[..place]);
        prop_assert!(Backpack::read(&desk.path("cut.zip")).is_err());
        zip[place] = byte;
        desk.write("changed.zip", zip);
        prop_assert!(Backpack::read(&desk.path("changed.zip")).err().is_none_or(|error| !error.problems.is_empty()));
    }
}

#[test]
fn a_pupils_work_sets_up_a_wiped_computer_but_not_a_teachers() {
    let desk = Desk::with_robot();
    let pupils = Settings { body: Some("spike".into()), only_own_arenas: true, ..Settings::default() };
    desk.write("work.zip", Backpack::pack(&Home::at(desk.path("pupil")), &pupils, &Progress::default()).unwrap());
    let (work, own) =
        (Backpack::read(&desk.path("work.zip")).unwrap(), Settings { body: Some("ev3".into()), ..Settings::default() });
    let home = Home::at(desk.path("home"));
    assert_eq!(work.unpack(&home, &own).unwrap(), pupils);
    fs::create_dir_all(home.games()).unwrap();
    fs::copy(desk.path("game.ron"), home.games().join("game.ron")).unwrap();
    assert_eq!(work.unpack(&home, &own).unwrap(), own);
}

#[test]
fn a_restored_arena_keeps_its_own_mat_when_that_name_is_taken() {
    let desk = Desk::new();
    let (old, new) = (Home::at(desk.path("old")), Home::at(desk.path("new")));
    for (home, mat) in
        [(&old, &include_bytes!("../../docs/pictures/mat.png")[..]), (&new, include_bytes!("../mats/grey.png"))]
    {
        fs::create_dir_all(home.arenas()).unwrap();
        fs::write(home.arenas().join("pond.ron"), r#"Arena(size: (1500, 1200), mat: (file: "mat.png"))"#).unwrap();
        fs::write(home.arenas().join("mat.png"), mat).unwrap();
    }
    desk.write("work.zip", Backpack::pack(&old, &Settings::default(), &Progress::default()).unwrap());
    for _ in 0..2 {
        Backpack::read(&desk.path("work.zip")).unwrap().unpack(&new, &Settings::default()).unwrap();
    }
    let mat = |name| Arena::open(&desk.path(name), 90.0).unwrap().mat.unwrap().image().unwrap().darkness.clone();
    assert!(mat("new/arenas/pond-2.ron") == mat("old/arenas/pond.ron") && new.own_arenas().len() == 2);
    assert!(mat("new/arenas/pond.ron") != mat("old/arenas/pond.ron"));
}

#[test]
fn restoring_replaces_nothing_and_doubles_nothing() {
    let desk = Desk::new();
    let (old, new) = (Home::at(desk.path("old")).of_player(2), Home::at(desk.path("new")));
    for (folder, name, text) in [
        (old.games(), "a.ron", "old game"),
        (old.bodies(), "moth.ron", "old body"),
        (old.of_player(0).games(), "b.ron", "somebody else's"),
        (new.games(), "a.ron", "new game"),
        (new.bodies(), "moth.ron", "new body"),
    ] {
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    let bricks = [("ev3".to_owned(), BrickSettings { port: Some("COM7".into()), slot: Some(3), ..Default::default() })];
    let settings = Settings { player: 2, body: Some("moth.ron".into()), bricks: bricks.into(), ..Settings::default() };
    desk.write("work.zip", Backpack::pack(&old, &settings, &Progress::default()).unwrap());

    for _ in 0..2 {
        let restored = Backpack::read(&desk.path("work.zip")).unwrap().unpack(&new, &Settings::default()).unwrap();
        assert_eq!((restored.player, restored.body.as_deref()), (0, Some("moth-2.ron")));
        assert_eq!((restored.bricks["ev3"].slot, &restored.bricks["ev3"].port), (Some(3), &None));
        assert_eq!((new.saved_games().len(), new.own_bodies().len()), (2, 2));
        assert_eq!([desk.read("new/games/a.ron"), desk.read("new/games/a-2.ron")], ["new game", "old game"]);
    }
}

#[test]
fn a_zip_file_writes_only_on_the_players_shelves() {
    let desk = Desk::new();
    let entries = ["../../games/up.ron", "/robots/root.ron", "Mia\\arenas\\pond.RON", "games/run.exe", "../out.ron"];
    desk.write("odd.zip", zip_of(&entries.map(|name| (name, name.as_bytes()))));
    Backpack::read(&desk.path("odd.zip")).unwrap().unpack(&Home::at(desk.path("a/b")), &Settings::default()).unwrap();
    let files = walkdir::WalkDir::new(desk.path("")).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> = files.filter(|file| file.file_type().is_file()).map(|file| file.into_path()).collect();
    assert_eq!(
        files,
        ["a/b/arenas/pond.RON", "a/b/games/up.ron", "a/b/robots/root.ron", "odd.zip"].map(|name| desk.path(name))
    );

    desk.write("other.zip", zip_of(&[("essay.txt", b"")]));
    assert_says(&Backpack::read(&desk.path("other.zip")).err().unwrap().to_string(), &["holds no work"]);
}

#[test]
fn completions_know_the_commands() {
    assert_says(&Desk::new().ok("completions fish"), &["export", "-l brick"]);
}

#[test]
fn a_zip_file_from_a_newer_hatchbot_is_refused_as_newer() {
    let desk = Desk::new();
    for kind in ["settings", "progress"] {
        let newer = crate::saved_files::from_the_future(kind);
        desk.write("work.zip", zip_of(&[(&format!("{kind}.ron"), newer.as_bytes()), ("games/a.ron", b"")]));
        assert_says(&Backpack::read(&desk.path("work.zip")).err().unwrap().to_string(), &["from a newer Hatchbot"]);
    }
}
