//! Sending programs to bricks.

mod clients;
mod known_answers;
mod ports;
mod properties;
mod protocols;
pub mod stand_in;
mod terminals;

use std::time::{Duration, Instant};

use hatchbot::brick::Brick;
use hatchbot::brick::send::{Failure, Firmware, Parcel, Sending, Sent, Stage};
use hatchbot::random::Random;
use stand_in::{Manner, Place};

const HUBS: [Brick; 2] = [Brick::Spike, Brick::Inventor];
const BRICKS: [Brick; 5] = [Brick::Spike, Brick::Inventor, Brick::Ev3, Brick::Nxt, Brick::Rcx];

fn program(size: usize) -> Vec<u8> {
    let mut random = Random::new(size as u64);
    (0..size).map(|_| random.bits() as u8).collect()
}

fn parcel(brick: Brick, program: &[u8]) -> Parcel {
    Parcel { name: "jeep".into(), slot: 5, programs: vec![(brick, program.to_vec())], plugs: Vec::new(), start: true }
}

/// Where `parcel` ends up.
fn place(brick: Brick) -> Place {
    if matches!(brick, Brick::Ev3 | Brick::Nxt) { Place::Name("jeep".into()) } else { Place::Slot(5) }
}

/// Each way in which a brick can fail, with what the user is told and the seconds within which the manual promises it.
fn failures() -> Vec<(Brick, Manner, Failure, u64)> {
    let mut cases = vec![
        (Brick::Spike, Manner::Pybricks, Failure::WrongFirmware(Firmware::Pybricks), 6),
        (Brick::Rcx, Manner::NoFirmware, Failure::WrongFirmware(Firmware::Missing), 6),
        (Brick::Nxt, Manner::Outdated, Failure::WrongFirmware(Firmware::OldNxt { major: 1, minor: 5 }), 1),
        (Brick::Rcx, Manner::NoEcho, Failure::NoEcho, 4),
    ];
    cases.extend(HUBS.map(|hub| (hub, Manner::Prompt, Failure::WrongFirmware(Firmware::Prompt), 6)));
    for brick in BRICKS {
        let (silent, refused) = (|stage| Failure::Silent { brick, stage }, |stage| Failure::Refused { brick, stage });
        // App 3 gives no reason for refusing, and the RCX cannot refuse to start.
        let full = if brick == Brick::Spike { refused(Stage::Writing) } else { Failure::Full { brick } };
        let flooded = if brick == Brick::Rcx { Failure::NoEcho } else { silent(Stage::Connecting) };
        cases.extend([
            (brick, Manner::Mute, silent(Stage::Connecting), 6),
            (brick, Manner::Floods, flooded, 6),
            (brick, Manner::Stalls, silent(Stage::Writing), 6),
            (brick, Manner::Refuses, refused(Stage::Writing), 1),
            (brick, Manner::Full, full, 1),
        ]);
        cases.extend((brick != Brick::Rcx).then_some((brick, Manner::RefusesToStart, refused(Stage::Starting), 2)));
    }
    cases
}

/// The limit only keeps a broken test from hanging.
pub fn wait_for<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn send(parcel: Parcel, port: &str) -> Result<Sent, Failure> {
    let sending = Sending::start(parcel, Some(port.to_owned()), None);
    wait_for(|| sending.outcome())
}
