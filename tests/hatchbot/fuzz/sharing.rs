//! Links and zip files of work, changed at each of their layers.

use std::{
    fs::{self, File},
    io::Read,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hatchbot::{
    breed::{Settings, Setup},
    files::{Home, Kind},
    random::Random,
    share::{Backpack, Link},
};
use itertools::Itertools;
use zip::ZipArchive;

use super::{
    Case,
    mutate::{self, pick},
    seeds,
    structure::mutated,
    uses,
};
use crate::{
    common::Desk,
    sharing::{address, link_of, saved, zip_of},
};

const NAMES: [&str; 9] = [
    "",
    "games/",
    "games/.ron",
    "../robots/../up.ron",
    "Mia\\bodies\\ev3.RON",
    "arenas/NUL.png",
    "robots/é🤖 .ron",
    "Mia/settings.ron",
    "progress.ron",
];

pub fn case(case: &mut Case) {
    if case.random.chance(0.6) { link(case) } else { work(case) }
}

fn link(case: &mut Case) {
    let random = &mut case.random;
    let [robot, body, arena, other] =
        [Kind::Robot, Kind::Body, Kind::Arena, Kind::Arena].map(|kind| file(kind, random));
    let holds = match random.below(3) {
        0 => format!("Robot(robot: {robot:?}, arena: {arena:?})"),
        1 => format!("Class(seed: 42, language: \"da\", body: Own({body:?}), arenas: [{arena:?}, {other:?}])"),
        _ => format!("Class(seed: None, language: \"en\", body: Shipped(\"ev3\"), arenas: [{arena:?}])"),
    };
    let text = format!("Link(version: 1, holds: {holds})");
    let link = match random.below(8) {
        0..3 => link_of(&mutated(&text, &text, random)),
        3 => mutate::letters(&link_of(&text), random),
        4 => {
            let mut packed = URL_SAFE_NO_PAD.decode(link_of(&text).split_once('=').unwrap().1).unwrap();
            mutate::bytes(&mut packed, random);
            format!("#hatch={}", URL_SAFE_NO_PAD.encode(packed))
        }
        _ => link_of(&text),
    };
    let Some(read) = case.offer("link.txt", link.as_bytes(), |_| Link::parse(&link)) else { return };
    assert!(Link::parse(&address(&read)).is_ok_and(|again| again == read), "a link reads back as another");
    let setup = match read {
        Link::Robot(robot, arena) => Some(Setup { founders: vec![robot.clone()], ..Setup::new(arena, robot.body, 1) }),
        Link::Class(class) => class.arenas.first().map(|arena| Setup::new(arena.clone(), class.body.clone(), 1)),
    };
    if let Some(setup) = setup.filter(|_| case.random.chance(0.1)) {
        uses::start(setup, &mut case.random);
    }
}

/// As often changed as not.
fn file(kind: Kind, random: &mut Random) -> String {
    let seeds = seeds::of(kind);
    let text = pick(&seeds, random);
    if random.chance(0.5) { mutated(text, pick(&seeds, random), random) } else { text.to_owned() }
}

fn work(case: &mut Case) {
    let (random, mut zip) = (&mut case.random, ZipArchive::new(File::open(saved("work.zip")).unwrap()).unwrap());
    let mut entries: Vec<(String, Vec<u8>)> = Vec::new();
    for index in 0..zip.len() {
        let (mut entry, mut contents) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut contents).unwrap();
        entries.push((entry.name().to_owned(), contents));
    }
    let place = random.below(entries.len());
    match random.below(6) {
        0 => entries[place].0 = mutate::letters(pick(&NAMES, random), random),
        1 => entries[place].0 = pick(&NAMES, random).to_string(),
        2 => entries.insert(0, ("settings.ron".to_owned(), file(Kind::Settings, random).into())),
        3 => entries.insert(0, ("progress.ron".to_owned(), file(Kind::Progress, random).into())),
        4 => mutate::bytes(&mut entries[place].1, random),
        _ => mutate::list(&mut entries, random),
    }
    let entries = entries.iter().map(|(name, contents)| (name.as_str(), &contents[..]));
    let mut zip = zip_of(&entries.filter(|entry| entry.0.len() < 60_000).unique_by(|entry| entry.0).collect_vec());
    if random.chance(0.5) {
        // The list of entries is at the end, and no checksum covers it.
        let mut end = zip.split_off(if random.chance(0.7) { zip.len().saturating_sub(280) } else { 0 });
        mutate::bytes(&mut end, random);
        zip.extend(end);
    }
    if let Some(backpack) = case.offer("work.zip", &zip, Backpack::read) {
        restore(&backpack);
    }
}

fn restore(backpack: &Backpack) {
    let desk = Desk::new();
    let home = Home::at(desk.path("deep/in/home"));
    let settings = backpack.unpack(&home, &Settings::default()).unwrap();
    uses::assert_reads_back(&settings);
    let mut files = walkdir::WalkDir::new(desk.path("")).into_iter().flatten().filter(|file| file.path().is_file());
    assert!(files.all(|file| file.path().ancestors().nth(2) == Some(home.folder())), "a file is off the shelves");
    let packed = Backpack::pack(&home, &settings, &backpack.progress.clone().unwrap_or_default()).unwrap();
    fs::write(desk.path("again.zip"), packed).unwrap();
    assert!(Backpack::read(&desk.path("again.zip")).is_ok());
}
