//! Why a program was not sent, and what to do next.

use std::{ops::RangeInclusive, path::PathBuf};

use itertools::Itertools;

use super::{Plug, Stage};
use crate::brick::Brick;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error(
        "No LEGO hub was found on USB. Switch the hub on and plug it in, then try again. \
         If it is plugged in, try another cable: some only charge."
    )]
    NoneFound,
    #[error("Several hubs are plugged in ({}). Unplug all but one, or name the port.", .ports.join(", "))]
    SeveralFound { ports: Vec<String> },
    #[error("The {} cannot be found by itself. {}, then name its serial port.", noun(*.brick), how_to_connect(*.brick))]
    PortNeeded { brick: Brick },
    #[error("There is no port {port}. Plug the brick in or pair it, and check the port's name.")]
    NoSuchPort { port: String },
    #[error(
        "This account may not use {port}. Ask an administrator for access: \
         on Linux, join the dialout group (uucp on Arch), then log in again."
    )]
    NoPermission { port: String },
    #[error("Another program is using {port}. Close the LEGO app, or the browser tab that has it, then try again.")]
    Busy { port: String },
    #[error(
        "{port} could not be opened as a serial port ({reason}). \
         Check that it is the brick's port, and that the brick is on and near, then try again."
    )]
    CannotOpen { port: String, reason: String },
    #[error("{0}")]
    WrongFirmware(Firmware),
    #[error(
        "The infrared tower does not answer. Check its 9 V battery and its cable, and that this is its port, \
         then try again."
    )]
    NoEcho,
    #[error("{} Move the plugs, then try again.", misplaced(.wanted, .found))]
    WrongPlugs { wanted: Vec<Plug>, found: Vec<Plug> },
    #[error("The {} {}", noun(*.brick), refusal(*.stage))]
    Refused { brick: Brick, stage: Stage },
    #[error("The {} has no room for the program. Delete some of its programs, then try again.", noun(*.brick))]
    Full { brick: Brick },
    #[error("The {} does not answer. {}, then try again.", noun(*.brick), how_to_wake(*.brick))]
    Silent { brick: Brick, stage: Stage },
    #[error(
        "The connection to the brick was lost. Plug it in again, or switch it on and bring it near, then try again."
    )]
    Unplugged,
    #[error("Sending was cancelled. The program may be missing from the brick: send it again before running it.")]
    Cancelled,
    #[error("The log {} cannot be written ({reason}). Choose another file.", .path.display())]
    LogNotWritable { path: PathBuf, reason: String },
    #[error("The brick has no slot {slot}. Choose one from {} to {}.", .slots.start(), .slots.end())]
    NoSuchSlot { slot: u8, slots: RangeInclusive<u8> },
    #[error("No program can be sent to this brick. Save it as a file, and load that with the brick's own software.")]
    NothingToSend,
}

/// What a brick runs in place of the firmware that the program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Firmware {
    #[error("The hub is at a Python prompt, not in its menu. Unplug it, switch it off and on, then try again.")]
    Prompt,
    #[error("The hub runs Pybricks. Save the program as a file for Pybricks, and open that in Pybricks Code.")]
    Pybricks,
    #[error("The RCX has lost its firmware. Load it with LEGO's software or `nqc -firmware`, then try again.")]
    Missing,
    #[error(
        "The hub runs SPIKE App 3, and this program is for the older firmware. \
         Send a robot that was made for SPIKE Prime, or use another hub."
    )]
    App3,
    #[error(
        "The hub runs the firmware of Robot Inventor or SPIKE App 2, and this program is for SPIKE App 3. \
         Send it as for Robot Inventor, or update the hub in the SPIKE app."
    )]
    Legacy,
    #[error(
        "The NXT has firmware {major}.{minor:02}, and the program needs 1.28 or later. \
         Update it over USB with LEGO's NXT software, then try again."
    )]
    OldNxt { major: u8, minor: u8 },
}

fn noun(brick: Brick) -> &'static str {
    match brick {
        Brick::Spike | Brick::Inventor | Brick::Pybricks => "hub",
        Brick::Ev3 | Brick::Ev3dev => "EV3",
        Brick::Nxt => "NXT",
        Brick::Rcx => "RCX",
    }
}

fn how_to_connect(brick: Brick) -> &'static str {
    match brick {
        Brick::Rcx => "Plug in the 9-pin infrared tower",
        _ => "Pair it over Bluetooth (PIN 1234)",
    }
}

fn how_to_wake(brick: Brick) -> &'static str {
    match brick {
        Brick::Spike | Brick::Inventor | Brick::Pybricks => "Switch it off and on, and wait for its menu",
        Brick::Ev3 | Brick::Ev3dev => {
            "Restart it, with Bluetooth on and iPhone/iPad/iPod off, and check that this is its outgoing port"
        }
        Brick::Nxt => "Restart it, with Bluetooth on, and check that this is its outgoing port",
        Brick::Rcx => "Switch it on, and set it a hand's width from the tower, facing it and out of bright light",
    }
}

fn refusal(stage: Stage) -> &'static str {
    match stage {
        Stage::Starting => "has the program, but would not start it. Start it with the brick's own buttons.",
        _ => "refused the program. Switch it off and on, then try again. If it still refuses, delete some programs.",
    }
}

fn misplaced(wanted: &[Plug], found: &[Plug]) -> String {
    let sentence = |plug: &Plug| {
        let there = found.iter().find(|other| other.port == plug.port);
        let there = there.map_or("nothing".to_owned(), |other| other.device.to_string());
        format!("Port {} needs {}, but has {there}.", plug.letter(), plug.device)
    };
    wanted.iter().filter(|plug| !found.contains(plug)).map(sentence).join(" ")
}
