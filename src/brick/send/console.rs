//! What a program prints on a hub that is still plugged in.

use std::{mem::take, time::Duration};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Failure, frames::Unpacker, link::Link};
use crate::brick::Brick;

/// App 3's message of console text, which ends in a zero.
const PRINTED: u8 = 0x21;
/// A hub that prints this much without an end is not running our program.
const MOST_BYTES: usize = 1 << 20;

/// How long to listen.
#[derive(Clone, Debug)]
pub struct Listening {
    /// The program's last words.
    pub until: String,
    /// The longest that it prints nothing.
    pub patience: Duration,
}

pub(super) async fn listen(link: &Link, brick: Brick, listening: &Listening) -> Result<(), Failure> {
    let (mut frames, mut line, mut all) = (Unpacker::default(), Vec::new(), Vec::new());
    let mut hear = |byte| match brick {
        Brick::Spike => Some(frames.hear(byte)?.strip_prefix(&[PRINTED])?.split(|byte| *byte == 0).next()?.to_vec()),
        _ if matches!(byte, b'\r' | b'\n') => of_legacy_line(link, &take(&mut line)),
        _ => {
            line.extend((line.len() < MOST_BYTES).then_some(byte));
            None
        }
    };
    let until = listening.until.as_bytes();
    loop {
        let printed = link.listen(listening.patience, |byte| hear(byte).filter(|text| !text.is_empty())).await?;
        let printed = printed.filter(|_| all.len() < MOST_BYTES).ok_or_else(|| link.silent(brick))?;
        // The last words may have begun in an earlier piece.
        let unsearched = all.len().saturating_sub(until.len());
        all.extend_from_slice(&printed);
        link.printed.borrow_mut().extend(printed);
        if (unsearched..all.len()).any(|at| all[at..].starts_with(until)) {
            return Ok(());
        }
    }
}

/// The older firmware prints either in a request, which waits for an answer, or as plain text among its reports.
fn of_legacy_line(link: &Link, line: &[u8]) -> Option<Vec<u8>> {
    let (plain, rest) = line.split_at(line.iter().position(|byte| *byte == b'{').unwrap_or(line.len()));
    let message = serde_json::Deserializer::from_slice(rest).into_iter::<Value>().next().and_then(Result::ok);
    let decoded = |text: &Value| BASE64_STANDARD.decode(text.as_str()?).ok();
    match message.as_ref().map(|message| (message, message["m"].as_str())) {
        Some((request, Some("userProgram.print"))) => {
            link.send(format!("{}\r", json!({"i": request["i"], "r": {}})));
            decoded(&request["p"]["value"])
        }
        Some((crash, Some("user_program_error" | "runtime_error"))) => decoded(&crash["p"][3]),
        // A report may run on from the text, or the text from a report.
        _ => {
            let after = rest.rsplit(|byte| *byte == b'}').next().filter(|_| message.is_some()).unwrap_or_default();
            Some([plain, after, b"\n"].concat()).filter(|text| text.len() > 1)
        }
    }
}
