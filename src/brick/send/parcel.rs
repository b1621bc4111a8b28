//! What is sent, and what comes of it.

use std::ops::RangeInclusive;

use super::{Failure, Plug};
use crate::brick::Brick;

#[derive(Clone, Debug)]
pub struct Parcel {
    /// Any text. It is made safe for each brick.
    pub name: String,
    /// The number shown on the brick. The EV3 and NXT store by name, and ignore it.
    pub slot: u8,
    /// One for an EV3, NXT or RCX. For a hub, one for either firmware or for both.
    pub programs: Vec<(Brick, Vec<u8>)>,
    /// What must be plugged in, if the hub reports what is.
    pub plugs: Vec<Plug>,
    pub start: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sent {
    /// For a hub, the firmware that it turned out to have.
    pub brick: Brick,
    /// The name in an EV3's or NXT's menu.
    pub stored_as: Option<String>,
    /// The hub's own report, where it gives one.
    pub plugged: Option<Vec<Plug>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    #[default]
    Connecting,
    /// Asking a hub what is plugged into it.
    Checking,
    Writing,
    Starting,
    Done,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub stage: Stage,
    /// How much of the program the brick has taken, from 0 to 1.
    pub share: f32,
}

impl Brick {
    /// Whether it is a hub with LEGO's firmware, which is found on USB and prints over its cable.
    pub fn is_lego_hub(self) -> bool {
        matches!(self, Self::Spike | Self::Inventor)
    }

    /// The numbers under which it stores programs that are sent to it, if it stores them by number.
    pub fn slots(self) -> Option<RangeInclusive<u8>> {
        match self {
            Self::Spike | Self::Inventor => Some(0..=19),
            Self::Rcx => Some(1..=5),
            Self::Pybricks | Self::Ev3 | Self::Ev3dev | Self::Nxt => None,
        }
    }
}

impl Parcel {
    /// The brick that it is for and that brick's program, if it can be sent at all.
    pub(super) fn check(&self) -> Result<(Brick, &[u8]), Failure> {
        let (brick, program) = self.programs.first().ok_or(Failure::NothingToSend)?;
        if matches!(brick, Brick::Pybricks | Brick::Ev3dev) || self.programs.iter().any(|(_, bytes)| bytes.is_empty()) {
            return Err(Failure::NothingToSend);
        }
        match brick.slots() {
            Some(slots) if !slots.contains(&self.slot) => Err(Failure::NoSuchSlot { slot: self.slot, slots }),
            _ => Ok((*brick, program)),
        }
    }

    /// The name in at most `room` plain characters. One that has to change ends in a checksum of the original,
    /// so that Zoë's robot does not replace Zoé's.
    pub(super) fn file_name(&self, room: usize) -> String {
        let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, ' ' | '-' | '_');
        let name = self.name.trim();
        if (1..=room).contains(&name.len()) && name.chars().all(plain) {
            return name.to_owned();
        }
        let mark = format!("-{:05x}", crc32fast::hash(name.as_bytes()) >> 12);
        let kept: String = name.chars().filter(|&c| plain(c)).take(room - mark.len()).collect();
        let kept = kept.trim();
        format!("{}{mark}", if kept.is_empty() { "robot" } else { kept })
    }
}
