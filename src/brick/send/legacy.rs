//! Robot Inventor and SPIKE App 2: JSON-RPC, one object to a line, among status lines that nobody asked for.

use std::{mem::take, time::Duration};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{
    Device, Failure, Parcel, Plug, Sent, Stage,
    link::{Link, REPLY_WAIT},
    plugs,
};
use crate::brick::Brick;

/// To stop a program, the hub may restart, and answer only after that.
const RESTART_WAIT: Duration = Duration::from_secs(15);
const GREETING_WAIT: Duration = Duration::from_secs(1);
const LONGEST_LINE_BYTES: usize = 16 * 1024;
const LARGEST_BLOCK_BYTES: u64 = 512;
const LONGEST_NAME_CHARS: usize = 32;
const PORTS: usize = 6;

pub async fn upload(link: &Link, parcel: &Parcel, program: &[u8]) -> Result<Sent, Failure> {
    let mut hub = Hub { link, lines: Lines::default(), requests: 0 };

    link.enter(Stage::Checking);
    let plugged = plugs::check(link, &parcel.plugs, |byte| read_status(&hub.lines.hear(byte)?)).await?;

    link.enter(Stage::Writing);
    // If an earlier upload left half a line in the hub, this request is lost with it, in place of one that matters.
    link.send(greeting());
    hub.reply(GREETING_WAIT).await?;
    // An error can only mean that nothing was running.
    hub.ask("program_terminate", json!({}), RESTART_WAIT).await?;
    let opened = hub.demand("start_write_program", description(parcel, program), RESTART_WAIT).await?;
    let size = opened["blocksize"].as_u64().filter(|&size| size > 0).ok_or_else(|| link.refused(Brick::Inventor))?;
    let blocks = program.chunks(size.min(LARGEST_BLOCK_BYTES) as usize);
    let count = blocks.len();
    for (index, block) in blocks.enumerate() {
        let package = json!({"data": BASE64_STANDARD.encode(block), "transferid": opened["transferid"]});
        hub.demand("write_package", package, REPLY_WAIT).await?;
        link.wrote(index, count);
    }

    if parcel.start {
        link.enter(Stage::Starting);
        hub.demand("program_execute", json!({"slotid": parcel.slot}), REPLY_WAIT).await?;
    }
    Ok(Sent { brick: Brick::Inventor, stored_as: None, plugged })
}

fn description(parcel: &Parcel, program: &[u8]) -> Value {
    let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64);
    let name: String = parcel.name.chars().take(LONGEST_NAME_CHARS).collect();
    json!({
        "slotid": parcel.slot,
        "size": program.len(),
        "filename": "__init__.py",
        "meta": {
            "name": BASE64_STANDARD.encode(name),
            "type": "python",
            "created": now_ms,
            "modified": now_ms,
            "project_id": format!("hb{:02}{:08x}", parcel.slot, crc32fast::hash(program)),
        },
    })
}

fn id(number: u16) -> String {
    format!("{number:04x}")
}

fn request(number: u16, method: &str, parameters: Value) -> Vec<u8> {
    format!("{}\r", json!({"i": id(number), "m": method, "p": parameters})).into_bytes()
}

/// The first request, which changes nothing.
pub fn greeting() -> Vec<u8> {
    request(0, "get_hub_info", json!({}))
}

/// Whether it is a status or a reply, and not a request of ours that a Python prompt has echoed.
pub fn is_from_hub(line: &Value) -> bool {
    line["m"].is_u64() || is_reply(line)
}

fn is_reply(line: &Value) -> bool {
    line["i"].is_string() && (line.get("r").is_some() || line.get("e").is_some())
}

struct Hub<'a> {
    link: &'a Link,
    lines: Lines,
    requests: u16,
}

impl Hub<'_> {
    /// The reply to the latest request.
    async fn reply(&mut self, wait: Duration) -> Result<Option<Value>, Failure> {
        let id = id(self.requests);
        self.link.listen(wait, |byte| self.lines.hear(byte).filter(|line| is_reply(line) && line["i"] == id)).await
    }

    async fn ask(&mut self, method: &str, parameters: Value, wait: Duration) -> Result<Value, Failure> {
        self.requests = self.requests.wrapping_add(1);
        self.link.send(request(self.requests, method, parameters));
        self.reply(wait).await?.ok_or_else(|| self.link.silent(Brick::Inventor))
    }

    /// The result of a request that has to succeed.
    async fn demand(&mut self, method: &str, parameters: Value, wait: Duration) -> Result<Value, Failure> {
        let reply = self.ask(method, parameters, wait).await?;
        if reply["e"].is_null() {
            return Ok(reply["r"].clone());
        }
        let error = reply["e"].as_str().and_then(|text| BASE64_STANDARD.decode(text).ok()).unwrap_or_default();
        let error = String::from_utf8_lossy(&error);
        let full = error.contains("ENOSPC") || error.contains("No space left");
        Err(if full { Failure::Full { brick: Brick::Inventor } } else { self.link.refused(Brick::Inventor) })
    }
}

/// Finds the JSON objects in a stream of bytes.
#[derive(Default)]
pub struct Lines(Vec<u8>);

impl Lines {
    pub fn hear(&mut self, byte: u8) -> Option<Value> {
        if matches!(byte, b'\r' | b'\n') {
            return serde_json::from_slice(&take(&mut self.0)).ok();
        }
        // The first line after a restart follows a prompt.
        let begun = byte == b'{' || !self.0.is_empty();
        if begun && self.0.len() < LONGEST_LINE_BYTES {
            self.0.push(byte);
        }
        None
    }
}

/// Status 0 starts with the type and the readings of the device on each port.
fn read_status(line: &Value) -> Option<Vec<Plug>> {
    let ports = line["p"].as_array().filter(|_| line["m"] == 0)?.get(..PORTS)?;
    let mut plugs = Vec::new();
    for (port, status) in (0..).zip(ports) {
        let device = match status[0].as_u64()? {
            0 => continue,
            38 | 46..=49 | 65 | 75 | 76 => Device::Motor,
            61 => Device::Colour,
            62 => Device::Distance,
            63 => Device::Force,
            _ => Device::Other,
        };
        plugs.push(Plug { port, device });
    }
    Some(plugs)
}
