//! The RCX, through the serial infrared tower, which hears its own light: each packet comes back before its reply.

use std::time::Duration;

use super::{
    Failure, Firmware, Parcel, Sent, Stage,
    link::{Link, SETTLE, remember},
};
use crate::brick::Brick;

const PING: [u8; 1] = [0x10];
const VERSIONS: [u8; 6] = [0x15, 1, 3, 5, 7, 11];
const STOP_TASKS: [u8; 1] = [0x50];
const CHOOSE_PROGRAM: u8 = 0x91;
const DELETE_TASKS: [u8; 1] = [0x40];
const DELETE_SUBROUTINES: [u8; 1] = [0x70];
const BEGIN_TASK_0: [u8; 4] = [0x25, 0, 0, 0];
const BLOCK: u8 = 0x45;
const RISING_BEEP: [u8; 2] = [0x51, 5];
const START_TASK_0: [u8; 2] = [0x71, 0];
/// The brick takes an opcode that is the same as the last for a repeat, and only answers it again. This bit sets a
/// new request apart.
const TOGGLE: u8 = 0x08;

const HEADER: [u8; 3] = [0x55, 0xFF, 0x00];
const BLOCK_BYTES: usize = 20;
const TRIES: usize = 4;
pub(super) const BAUD: u32 = 2400;
/// With its start, parity and stop bits.
const BITS_IN_BYTE: u32 = 11;
/// On top of the time that the bytes take.
const REPLY_WAIT: Duration = Duration::from_millis(500);

pub(super) async fn upload(link: &Link, parcel: &Parcel, program: &[u8]) -> Result<Sent, Failure> {
    let full = Failure::Full { brick: Brick::Rcx };
    let length = u16::try_from(program.len()).map_err(|_| full.clone())?;
    let mut tower = Tower { link, last_opcode: None };
    link.pause(SETTLE).await?;
    // Nothing is lost if this is taken for a repeat, and after it the brick's last opcode is known.
    tower.tell(&PING).await?;
    if let [_, _, _, _, 0, 0, 0, 0] = tower.ask(&VERSIONS).await? {
        return Err(Failure::WrongFirmware(Firmware::Missing));
    }

    link.enter(Stage::Writing);
    for request in [&[CHOOSE_PROGRAM, parcel.slot - 1][..], &STOP_TASKS, &DELETE_TASKS, &DELETE_SUBROUTINES] {
        tower.tell(request).await?;
    }
    if tower.ask(&[&BEGIN_TASK_0[..], &length.to_le_bytes()].concat()).await? != [0] {
        return Err(full);
    }
    let blocks = program.chunks(BLOCK_BYTES);
    let count = blocks.len();
    for (index, block) in blocks.enumerate() {
        // They count from 1, and the last is 0.
        let [number, size] = [(index + 1) % count, block.len()].map(|n| (n as u16).to_le_bytes());
        if tower.ask(&[&[BLOCK][..], &number, &size, block, &[sum(block)]].concat()).await? != [0] {
            return Err(link.refused(Brick::Rcx));
        }
        link.wrote(index, count);
    }
    tower.tell(&RISING_BEEP).await?;

    if parcel.start {
        link.enter(Stage::Starting);
        tower.tell(&START_TASK_0).await?;
    }
    Ok(Sent { brick: Brick::Rcx, stored_as: None, plugged: None })
}

/// A message as it goes through the air.
pub fn packet(message: &[u8]) -> Vec<u8> {
    let bytes = message.iter().copied().chain([sum(message)]);
    HEADER.into_iter().chain(bytes.flat_map(|byte| [byte, !byte])).collect()
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

/// Whether `heard` ends with the packet. A receiver may garble the header while it adjusts to the light.
fn ends_with(heard: &[u8], packet: &[u8]) -> bool {
    heard.ends_with(&packet[HEADER.len()..])
}

struct Tower<'a> {
    link: &'a Link,
    last_opcode: Option<u8>,
}

impl Tower<'_> {
    async fn tell(&mut self, request: &[u8]) -> Result<(), Failure> {
        self.ask(request).await.map(|[]| ())
    }

    /// The `N` bytes that follow the reply's opcode.
    async fn ask<const N: usize>(&mut self, request: &[u8]) -> Result<[u8; N], Failure> {
        let opcode = if self.last_opcode == Some(request[0]) { request[0] ^ TOGGLE } else { request[0] };
        self.last_opcode = Some(opcode);
        let sent = packet(&[&[opcode], &request[1..]].concat());
        let reply_bytes = 2 * (N + 2);
        let bytes = sent.len() + HEADER.len() + reply_bytes;
        let wait = REPLY_WAIT + Duration::from_secs(bytes as u64) * BITS_IN_BYTE / BAUD;

        let mut tower_works = false;
        for _ in 0..TRIES {
            self.link.send(sent.clone());
            let (mut heard, mut echoed) = (Vec::new(), false);
            let hear = |byte| {
                remember(&mut heard, byte, bytes);
                // A program's bytes can look like a reply, so none is looked for until the echo is over.
                if !echoed {
                    echoed = ends_with(&heard, &sent);
                    if echoed {
                        heard.clear();
                    }
                    return None;
                }
                let start = heard.len().checked_sub(reply_bytes)?;
                let reply: Vec<u8> = heard[start..].iter().copied().step_by(2).take(N + 1).collect();
                let sound = reply[0] | TOGGLE == !opcode | TOGGLE && ends_with(&heard, &packet(&reply));
                reply[1..].try_into().ok().filter(|_| sound)
            };
            if let Some(reply) = self.link.listen(wait, hear).await? {
                return Ok(reply);
            }
            tower_works |= echoed;
        }
        Err(if tower_works { self.link.silent(Brick::Rcx) } else { Failure::NoEcho })
    }
}
