//! Tells a hub's firmware by how it behaves, since its USB id and version numbers do not.

use std::time::Duration;

use super::{
    Failure, Firmware, Parcel, Sent,
    frames::{END, Unpacker, pack},
    legacy::{self, Lines},
    link::{Link, remember},
    spike::{self, Sizes},
};
use crate::brick::Brick;

/// Asks Pybricks for its limits. The answer starts with the same bytes.
const PYBRICKS_READ: [u8; 4] = [0x03, 0x02, 0x03, 0x00];
const PROMPT: &[u8] = b">>> ";

enum Answer {
    App3(Sizes),
    Legacy,
    Pybricks,
}

pub async fn upload(link: &Link, parcel: &Parcel, expected: Brick) -> Result<Sent, Failure> {
    let program = |brick, firmware| {
        let found = parcel.programs.iter().find(|(other, _)| *other == brick);
        found.map(|(_, program)| program).ok_or(Failure::WrongFirmware(firmware))
    };
    match identify(link, expected).await? {
        Answer::App3(sizes) => spike::upload(link, parcel, program(Brick::Spike, Firmware::App3)?, sizes).await,
        Answer::Legacy => legacy::upload(link, parcel, program(Brick::Inventor, Firmware::Legacy)?).await,
        Answer::Pybricks => Err(Failure::WrongFirmware(Firmware::Pybricks)),
    }
}

/// Listens first, and asks in another firmware's language only when the likelier ones have had no answer.
async fn identify(link: &Link, expected: Brick) -> Result<Answer, Failure> {
    // The first byte ends any half frame that an earlier upload left in the hub.
    let info = [vec![END], pack(&[spike::INFO])].concat();
    let questions = [
        (None, 500),
        (Some(info.clone()), 1500),
        (Some(info), 1500),
        (Some(pack(&PYBRICKS_READ)), 500),
        (Some([b"\r".as_slice(), &legacy::greeting()].concat()), 1000),
    ];
    let mut ear = Ear::default();
    for (question, wait_ms) in questions {
        // A prompt would run a line of text, so it is sent none.
        // It is no failure yet, since a legacy hub shows one as it starts.
        if let Some(question) = question.filter(|bytes| !(ear.prompted && bytes.contains(&b'\r'))) {
            link.send(question);
        }
        if let Some(answer) = link.listen(Duration::from_millis(wait_ms), |byte| ear.hear(byte)).await? {
            return Ok(answer);
        }
    }
    Err(if ear.prompted { Failure::WrongFirmware(Firmware::Prompt) } else { link.silent(expected) })
}

/// Listens for every firmware at once.
#[derive(Default)]
struct Ear {
    frames: Unpacker,
    lines: Lines,
    recent: Vec<u8>,
    prompted: bool,
}

impl Ear {
    fn hear(&mut self, byte: u8) -> Option<Answer> {
        remember(&mut self.recent, byte, PROMPT.len());
        self.prompted |= self.recent == PROMPT;
        if self.lines.hear(byte).is_some_and(|line| legacy::is_from_hub(&line)) {
            return Some(Answer::Legacy);
        }
        let message = self.frames.hear(byte)?;
        if message.starts_with(&PYBRICKS_READ) {
            Some(Answer::Pybricks)
        } else {
            Sizes::read(&message).map(Answer::App3)
        }
    }
}
