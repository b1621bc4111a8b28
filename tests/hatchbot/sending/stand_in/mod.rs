//! Pretend bricks. They share no code with the product, and panic at a request that a real brick could not take.

mod ev3;
mod legacy;
mod nxt;
mod rcx;
mod spike;
mod terminal;

use std::collections::{BTreeMap, VecDeque};

use hatchbot::brick::Brick;
use hatchbot::brick::send::Plug;
use hatchbot::random::Random;
pub use terminal::StandIn;

/// In every manner but `Plain`, a brick splits its replies at random, and a hub puts reports between and inside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Willing,
    /// Gives each reply in one piece, for clients that need that.
    Plain,
    /// Refuses the program's first block.
    Refuses,
    RefusesToStart,
    Full,
    /// Answers nothing at all.
    Mute,
    /// Answers nothing from the program's first block on, though a hub goes on reporting.
    Stalls,
    /// Is unplugged at the program's first block.
    Vanishes,
    /// Sends random bytes without end, and no answer.
    Floods,
    /// A hub that does not report its plugs.
    Unreporting,
    /// A hub at the Python prompt.
    Prompt,
    /// A hub with Pybricks.
    Pybricks,
    /// An RCX that has lost its firmware.
    NoFirmware,
    /// An NXT with firmware 1.05.
    Outdated,
    /// A tower with a flat battery.
    NoEcho,
    /// An RCX of which every other reply is garbled on the way.
    Garbles,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// As the brick shows it.
    Slot(u8),
    /// As in the brick's menu, without a folder or an ending.
    Name(String),
}

pub struct State {
    pub manner: Manner,
    pub plugs: Vec<Plug>,
    pub stored: BTreeMap<Place, Vec<u8>>,
    pub started: Option<Place>,
    /// Every request so far, without its framing.
    pub requests: Vec<Vec<u8>>,
    /// Whether App 3 has been asked for reports.
    pub reporting: bool,
    /// An EV3's or NXT's files that are being written, by handle.
    pub open: BTreeMap<u8, Unfinished>,
    /// App 3's largest packet, message and chunk.
    pub sizes: [u16; 3],
    /// Whether it has stalled or vanished.
    pub cut_off: bool,
    /// The lines that a hub's program has yet to print.
    pub to_print: VecDeque<String>,
    /// Whether an older hub waits for its last line to be answered.
    is_printing: bool,
    random: Random,
}

impl State {
    /// Whether it agreed to.
    fn start(&mut self, place: Place) -> bool {
        self.started =
            Some(place).filter(|place| self.manner != Manner::RefusesToStart && self.stored.contains_key(place));
        self.started.is_some()
    }
}

pub struct Unfinished {
    pub place: Place,
    pub size: usize,
    pub bytes: Vec<u8>,
}

trait Firmware: Send {
    /// Takes the next request, if there is a whole one, from the front of what has been heard.
    fn take_request(&self, heard: &mut Vec<u8>) -> Option<Vec<u8>>;
    fn is_block(&self, request: &[u8]) -> bool;
    fn answer(&mut self, request: &[u8], state: &mut State) -> Vec<u8>;
    fn chatter(&self, _: &mut State) -> Vec<u8> {
        Vec::new()
    }
}

/// A brick with no port and no clock.
pub struct Model {
    pub brick: Brick,
    pub state: State,
    firmware: Box<dyn Firmware>,
    heard: Vec<u8>,
    to_say: VecDeque<u8>,
}

impl Model {
    pub fn new(brick: Brick, manner: Manner, seed: u64) -> Self {
        let firmware: Box<dyn Firmware> = match brick {
            Brick::Spike => Box::<spike::Spike>::default(),
            Brick::Inventor => Box::<legacy::Legacy>::default(),
            Brick::Ev3 => Box::new(ev3::Ev3),
            Brick::Nxt => Box::new(nxt::Nxt),
            Brick::Rcx => Box::<rcx::Rcx>::default(),
            Brick::Pybricks | Brick::Ev3dev => panic!("nothing is sent to {brick:?}"),
        };
        let state = State {
            manner,
            plugs: Vec::new(),
            stored: BTreeMap::new(),
            started: None,
            requests: Vec::new(),
            reporting: false,
            open: BTreeMap::new(),
            sizes: [64, 600, 446],
            cut_off: false,
            to_print: VecDeque::new(),
            is_printing: false,
            random: Random::new(seed),
        };
        Self { brick, state, firmware, heard: Vec::new(), to_say: VecDeque::new() }
    }

    /// It is not restarted: what an upload left in it stays there.
    pub fn behave(&mut self, manner: Manner) {
        (self.state.manner, self.state.cut_off) = (manner, false);
        // Both firmwares drop half a request when a Bluetooth connection ends.
        if matches!(self.brick, Brick::Ev3 | Brick::Nxt) {
            self.heard.clear();
        }
    }

    pub fn hear(&mut self, bytes: &[u8]) {
        let manner = self.state.manner;
        if self.brick == Brick::Rcx && !matches!(manner, Manner::NoEcho | Manner::Floods) {
            self.to_say.extend(bytes);
        }
        match manner {
            Manner::Mute | Manner::Floods | Manner::NoEcho => return,
            Manner::Prompt => return self.to_say.extend(bytes.iter().flat_map(|&key| prompt(key))),
            _ => self.heard.extend(bytes),
        }
        while let Some(request) = self.firmware.take_request(&mut self.heard) {
            self.state.cut_off |=
                matches!(manner, Manner::Stalls | Manner::Vanishes) && self.firmware.is_block(&request);
            if !self.state.cut_off {
                self.to_say.extend(self.firmware.answer(&request, &mut self.state));
                self.state.requests.push(request);
            }
        }
    }

    /// What it says in the next few milliseconds.
    pub fn speak(&mut self) -> Vec<u8> {
        match self.state.manner {
            Manner::Floods => return (0..256).map(|_| self.state.random.bits() as u8).collect(),
            Manner::Mute | Manner::Prompt | Manner::Pybricks => {}
            _ if self.to_say.is_empty() && self.state.random.chance(0.3) => {
                self.to_say.extend(self.firmware.chatter(&mut self.state));
            }
            _ => {}
        }
        let most = [2, 16, 128][self.state.random.below(3)];
        let count = if self.state.manner == Manner::Plain { usize::MAX } else { 1 + self.state.random.below(most) };
        self.to_say.drain(..count.min(self.to_say.len())).collect()
    }
}

/// What MicroPython's prompt shows for a key.
fn prompt(key: u8) -> Vec<u8> {
    match key {
        0x01 | 0x03..=0x05 | b'\r' => panic!("the prompt was used: {key:02X}"),
        0x02 => b"\r\nMicroPython; a pretend hub\r\n>>> ".to_vec(),
        b' '..=b'~' => vec![key],
        _ => Vec::new(),
    }
}

/// Takes what comes before the first `end`.
fn take_until(heard: &mut Vec<u8>, end: u8) -> Option<Vec<u8>> {
    let length = heard.iter().position(|&byte| byte == end)?;
    Some(heard.drain(..=length).take(length).collect())
}

/// Takes a message that follows its two-byte length.
fn take_counted(heard: &mut Vec<u8>) -> Option<Vec<u8>> {
    let end = 2 + number(heard.get(..2)?);
    (heard.len() >= end).then(|| heard.drain(..end).skip(2).collect())
}

fn counted(message: &[u8]) -> Vec<u8> {
    [&[message.len() as u8, (message.len() >> 8) as u8], message].concat()
}

/// Low byte first.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number * 256 + usize::from(byte))
}

/// The text before the first zero, which has to be there.
fn text(bytes: &[u8]) -> &str {
    std::ffi::CStr::from_bytes_until_nul(bytes).unwrap().to_str().unwrap()
}
