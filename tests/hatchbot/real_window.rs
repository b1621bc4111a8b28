//! Drives the real program in a real window, on a display of its own.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use bevy_egui::egui::Pos2;
use hatchbot::{
    breed::Game,
    files::{Document, Home},
    game::Opening,
};
use resvg::tiny_skia::Pixmap;

use crate::{common::*, screens::player::Player};

const BEHIND_PORTRAITS: [u8; 3] = [0xBF, 0xD9, 0xF2];

/// A program that is stopped when the test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Display {
    _server: Running,
    pub name: String,
}

impl Display {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped());
        let mut server = Running(server.spawn().expect("Xvfb is not installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, name: format!(":{number}") }
    }

    pub fn run(&self, program: &str, line: &str) -> Vec<u8> {
        let output = Command::new(program).args(line.split(' ')).env("DISPLAY", &self.name).output();
        let output = output.unwrap_or_else(|_| panic!("{program} is not installed"));
        assert!(output.status.success(), "{program} {line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn screenshot(&self) -> Pixmap {
        Pixmap::decode_png(&self.run("import", "-silent -window root png24:-")).unwrap()
    }

    pub fn pixels_of(&self, colour: [u8; 3]) -> usize {
        self.screenshot().data().chunks(4).filter(|pixel| is_near(pixel, colour)).count()
    }
}

pub fn is_near(pixel: &[u8], colour: [u8; 3]) -> bool {
    pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 2)
}

/// The real window, with a windowless twin that is given the same taps to say where each control is.
pub struct Window {
    pub program: Running,
    pub display: Display,
    pub twin: Player,
    pub desk: Desk,
}

impl Window {
    /// In free play, having chosen the jeep.
    pub fn open() -> Self {
        let mut window = Self::on(|_| {});
        window.click("Jeep");
        window
    }

    /// Where it asks for a body, on a player's folder that `fill` has filled. The program alone is copied to an awkward
    /// folder, and started from another. What it says is in the desk's `log`.
    pub fn on(fill: impl Fn(&Path)) -> Self {
        let (desk, display) = (Desk::new(), Display::new());
        let copy = desk.path("my gamés/hatchbot");
        fs::create_dir(copy.parent().unwrap()).unwrap();
        // Copied by another process, because a file that a forking test has open for writing cannot be run.
        let original = std::env::var("HATCHBOT_INSTALLED").unwrap_or(PROGRAM.to_owned());
        assert!(Command::new("cp").arg(original).arg(&copy).status().unwrap().success());
        for home in ["home", "twin"] {
            fs::create_dir(desk.path(home)).unwrap();
            // However busy this machine is, the view stays as it is.
            desk.write(&format!("{home}/settings.ron"), "Settings(in_3d: true, language: \"en\", class_seed: 1)");
            desk.write(&format!("{home}/progress.ron"), "Progress(hint: Done, free_play: true)");
            fill(&desk.path(home));
        }
        let mut program = Command::new(copy);
        program.env("PULSE_SERVER", format!("unix:{}", desk.path("no-speaker").display()));
        program
            .env("RUST_LOG", "error,hatchbot=info")
            .env("NO_COLOR", "1")
            .stderr(fs::File::create(desk.path("log")).unwrap());
        program.current_dir("/").env("DISPLAY", &display.name).env("HATCHBOT_HOME", desk.path("home"));
        let program = Running(program.env_remove("CARGO_MANIFEST_DIR").env_remove("BEVY_ASSET_ROOT").spawn().unwrap());
        wait_for("the robots' pictures", || display.pixels_of(BEHIND_PORTRAITS) > 200_000);
        sleep(Duration::from_secs(1));
        let twin = Player::with(&desk.path("twin"), Opening::StartScreen, 20.0);
        Self { program, display, twin, desk }
    }

    pub fn click(&mut self, label: &str) {
        self.point_at(self.twin.place_of(label).center());
        self.twin.tap(label);
    }

    /// A screen that is still settling takes no tap, so it taps until the program's log says that a control took one.
    pub fn point_at(&self, Pos2 { x, y }: Pos2) {
        // Settling lasts 0.3 s, or four slow frames.
        let is_taken = (0..6).any(|_| {
            let seen = self.log().len();
            self.display.run("xdotool", &format!("mousemove {x:.0} {y:.0} sleep 0.2 click 1"));
            wait_for("the program to be done with a tap", || self.log()[seen..].contains("done with the tap"));
            self.log()[seen..].contains("tapped `")
        });
        assert!(is_taken, "no control at {x:.0}, {y:.0} takes a tap");
        sleep(Duration::from_millis(400));
        self.let_it_draw();
    }

    pub fn log(&self) -> String {
        self.desk.read("log")
    }

    /// Waits until it rests, or has had time for several frames. That is its own CPU time, however busy the machine is.
    pub fn let_it_draw(&self) {
        const ENOUGH_TICKS: u64 = 150;
        let (first, mut last) = (self.cpu_ticks(), None);
        while last.replace(self.cpu_ticks()) != last && last < Some(first + ENOUGH_TICKS) {
            sleep(Duration::from_millis(250));
        }
    }

    pub fn cpu_ticks(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.program.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    #[track_caller]
    pub fn wait_for_save(&self, what: &str, holds: impl Fn(&Game) -> bool) {
        let saves = || Home::at(self.desk.path("home")).saved_games();
        wait_for(what, || saves().first().is_some_and(|path| holds(&Game::read(path).unwrap())));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let read = |name| fs::read_to_string(self.desk.path(name)).unwrap_or_default();
            read("log").lines().filter(|line| !line.contains("a frame took")).for_each(|line| eprintln!("{line}"));
            eprintln!("{}{}", read("home/settings.ron"), read("home/sending.log"));
        }
    }
}
