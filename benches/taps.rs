//! Taps through every screen in the real window, on a usual player's folder and on a very full one, and prints the
//! longest frame after each tap. It needs what the window's tests need.
#![expect(dead_code, clippy::unwrap_used, reason = "it borrows the tests' helpers")]

#[path = "../tests/hatchbot/common.rs"]
mod common;
#[path = "../tests/hatchbot/screens/player.rs"]
mod player;
#[path = "../tests/hatchbot/real_window.rs"]
mod real_window;
mod screens {
    pub(crate) use crate::player;
}

use std::{
    fs,
    path::{Path, PathBuf},
};

use hatchbot::{
    arena::{Arena, Lamp, Obstacle},
    breed::{Game, Rule, Setup},
    files::{self, Document, Home},
    random::Random,
    robot::{Body, Robot},
};
use itertools::{Itertools, izip};

use common::{Play, long_game};
use real_window::Window;

struct Size {
    generations: usize,
    robots: usize,
    obstacles: usize,
    trial_s: f32,
}

const USUAL: Size = Size { generations: 30, robots: 10, obstacles: 20, trial_s: 30.0 };
const LARGE: Size = Size { generations: 1000, robots: 1000, obstacles: 2000, trial_s: 300.0 };

/// Each begins and ends on the start screen's free play.
const WAYS: [(&str, &str); 10] = [
    ("start", "Challenges; Reach the flag; Home; Free play; Settings; OK; Who is playing?; Back"),
    ("saved games", "My games; Back; Share; Download all; OK"),
    (
        "long game",
        "My games; Bumpers, round LAST; Robot 1; Breed; Undo; New robots; 2D; 3D; More; Family tree; First; Back; \
         More; Move house; Lamp; Teach robot 2; Bad; Good; Back; Look at robot 2; See it think; Keep; Keep; Back; \
         More; Practise alone; Explorers; Stop; Home; Carry on; Home",
    ),
    ("shelf", "My robots; Next; Race; Reach the flag; Back; Back; Back"),
    ("editor", "Change Crowded; Post; The arena; Bigger; Undo; Print; Just the plan; OK; Back"),
    ("crowded arena", "Crowded; Explorers; Robot 1; Breed; 2D; 3D; Teach robot 2; Bad; Back; Home"),
    ("long trial", "Lasting; No visitors; Robot 1; Breed; Skip; Look at robot 2; Back; More; Family tree; Back; Home"),
    (
        "brick",
        "My games; Two roads, round 1; Look at robot 1; To LEGO; Floor check; OK; Build sheet; OK; Save file; \
         SPIKE App 3; OK; Back; Back; Home",
    ),
    ("workshop", "Workshop; SPIKE Prime; Eyes; Drive; Build; Back; Back"),
    ("lab", "Sensor lab; Go; Chase; Back"),
];

fn main() {
    let [large, usual] = [&LARGE, &USUAL].map(time_taps);
    println!("| Way | Tap | Usual, ms | Large, ms |\n|---|---|---|---|");
    for ((way, tap), usual, large) in izip!(taps(), usual, large) {
        println!("| {way} | {tap} | {usual} | {large} |");
    }
}

fn taps() -> impl Iterator<Item = (&'static str, &'static str)> {
    WAYS.into_iter().flat_map(|(way, taps)| taps.split("; ").map(move |tap| (way, tap)))
}

fn time_taps(size: &Size) -> Vec<String> {
    let mut window = Window::on(|home| fill(home, size));
    window.click("Jeep");
    let time = |(_, tap): (_, &str)| {
        let tap = tap.replace("LAST", &size.generations.to_string());
        if !window.twin.sees(&tap) {
            window.twin.wait_to_see(&tap);
        }
        let seen = window.log().len();
        window.click(&tap);
        let log = window.log().split_off(seen);
        let most_ms =
            |words: &str| log.split(words).skip(1).filter_map(|rest| rest.split(' ').next()?.parse::<u32>().ok()).max();
        let aside = most_ms("waited ").map(|ms| format!(", and {ms} aside"));
        let time =
            most_ms("a frame took ").map_or("under 10".to_owned(), |ms| ms.to_string()) + &aside.unwrap_or_default();
        eprintln!("{tap}: {time}");
        time
    };
    let times = taps().map(time).collect();
    assert_eq!(outcome(&window.desk.path("home")), outcome(&window.desk.path("twin")), "the window missed a tap");
    times
}

/// What the taps have left in a player's folder.
fn outcome(home: &Path) -> (Vec<usize>, usize, usize) {
    let home = Home::at(home);
    let rounds = |path: &PathBuf| Game::read(path).unwrap().generations().len();
    let exports = fs::read_dir(home.handouts()).unwrap().count();
    (home.saved_games().iter().map(rounds).sorted().collect_vec(), home.kept_robots().len(), exports)
}

fn fill(home: &Path, size: &Size) {
    let (home, mut random) = (Home::at(home), Random::new(size.robots as u64));
    let save = |folder, name: &str, text: String| drop(files::save_new(folder, name, text).unwrap());
    let (arenas, robots, games) = (home.arenas(), home.robots(), home.games());

    // As crowded at every size.
    let side_mm = 550.0 * (size.obstacles as f32).sqrt();
    let mut crowded = Arena { name: "Crowded".into(), ..Arena::bare((side_mm.round(), side_mm.round())) };
    while crowded.obstacles.len() < size.obstacles {
        let at = [(); 2].map(|()| random.between(150.0, side_mm - 150.0).round());
        if at.iter().any(|mm| (mm - side_mm / 2.0).abs() > 400.0) {
            let (at, angle, colour) = (at.into(), random.between(0.0, 90.0).round(), None);
            crowded.obstacles.push(match random.chance(0.5) {
                true => Obstacle::Circle { at, radius: 50.0, colour },
                false => Obstacle::Box { at, size: (140.0, 60.0), angle, colour },
            });
        }
    }
    crowded.lights.push(Lamp::at((side_mm / 2.0 + 250.0, side_mm / 2.0)));
    save(&arenas, "Crowded", crowded.to_ron());
    let lasting =
        Arena { name: "Lasting".into(), seconds: Some(size.trial_s), ..Arena::shipped("obstacles", 90.0).unwrap() };
    save(&arenas, "Lasting", lasting.to_ron());

    let mut game: Game = long_game(size.generations);
    for number in 0..size.robots {
        let robot = Robot { name: format!("Kept {number}"), ..game.robot(game.at_place(number % 9)) };
        save(&robots, &robot.name, robot.to_ron());
    }
    let spike = Setup::new(Arena::shipped("roads", 90.0).unwrap().into(), Body::shipped("spike").unwrap(), 1);
    save(&games, "Two roads", Play::new(spike).game.to_ron());
    game.rule = Rule::Helped;
    save(&games, "Bumpers", game.to_ron());
}
