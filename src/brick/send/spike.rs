//! SPIKE App 3: binary messages, each answered by one with the next id.

use std::time::Duration;

use super::{
    Device, Failure, Parcel, Plug, Sent, Stage,
    frames::{END, Unpacker, crc, pack},
    link::{Link, REPLY_WAIT, SETTLE},
    plugs,
};
use crate::brick::Brick;

pub const INFO: u8 = 0x00;
const BEGIN: u8 = 0x0C;
const CHUNK: u8 = 0x10;
const FLOW: u8 = 0x1E;
const REPORT_EVERY: u8 = 0x28;
const REPORT: u8 = 0x3C;
const CLEAR: u8 = 0x46;

const START: u8 = 0;
const STOP: u8 = 1;
const REPORT_MS: u8 = 100;
const CHUNK_HEADER_BYTES: u16 = 7;
const LARGEST_CHUNK_BYTES: u16 = 4096;
/// For requests that the upload can do without.
const SHORT_WAIT: Duration = Duration::from_secs(1);

/// In bytes: the most in one write, and the most of a program in one message.
#[derive(Clone, Copy)]
pub struct Sizes {
    packet: usize,
    chunk: usize,
}

impl Sizes {
    /// From the answer to `INFO`. A size of zero is taken for no limit.
    pub fn read(message: &[u8]) -> Option<Self> {
        let info = <[u8; 17]>::try_from(message).ok().filter(|info| info[0] == INFO + 1)?;
        let [packet, whole, chunk] = [9, 11, 13].map(|at| match u16::from_le_bytes([info[at], info[at + 1]]) {
            0 => u16::MAX,
            size => size,
        });
        let chunk = chunk.min(whole.saturating_sub(CHUNK_HEADER_BYTES)).min(LARGEST_CHUNK_BYTES);
        // Padding in any chunk but the last would part the running checksum from the file's.
        Some(Self { packet: packet.into(), chunk: (chunk / 4 * 4).max(4).into() })
    }
}

pub async fn upload(link: &Link, parcel: &Parcel, program: &[u8], sizes: Sizes) -> Result<Sent, Failure> {
    let mut hub = Hub { link, sizes, frames: Unpacker::default() };
    // A hub that was slow to answer has since been asked in other languages.
    link.send([END]);

    link.enter(Stage::Checking);
    let plugged = hub.check_plugs(&parcel.plugs).await?;

    link.enter(Stage::Writing);
    // These two are refused when nothing is running, and when the slot is empty.
    hub.ask(&[FLOW, STOP, parcel.slot], SHORT_WAIT).await?;
    hub.ask(&[CLEAR, parcel.slot], REPLY_WAIT).await?.ok_or_else(|| link.silent(Brick::Spike))?;
    hub.demand(&[&[BEGIN][..], b"program.py\0", &[parcel.slot], &crc(0, program).to_le_bytes()].concat()).await?;
    let chunks = program.chunks(sizes.chunk);
    let count = chunks.len();
    let mut running = 0;
    for (index, chunk) in chunks.enumerate() {
        running = crc(running, chunk);
        hub.demand(&[&[CHUNK][..], &running.to_le_bytes(), &(chunk.len() as u16).to_le_bytes(), chunk].concat())
            .await?;
        link.wrote(index, count);
    }

    if parcel.start {
        link.enter(Stage::Starting);
        // Time for the hub to close the file.
        link.pause(SETTLE).await?;
        hub.demand(&[FLOW, START, parcel.slot]).await?;
    }
    Ok(Sent { brick: Brick::Spike, stored_as: None, plugged })
}

struct Hub<'a> {
    link: &'a Link,
    sizes: Sizes,
    frames: Unpacker,
}

impl Hub<'_> {
    fn send(&self, message: &[u8]) {
        pack(message).chunks(self.sizes.packet).for_each(|packet| self.link.send(packet));
    }

    /// Whether the hub accepted it, if it answered.
    async fn ask(&mut self, message: &[u8], wait: Duration) -> Result<Option<bool>, Failure> {
        self.send(message);
        let hear = |byte| match self.frames.hear(byte)?[..] {
            [id, status, ..] if id == message[0] + 1 => Some(status == 0),
            _ => None,
        };
        self.link.listen(wait, hear).await
    }

    async fn demand(&mut self, message: &[u8]) -> Result<(), Failure> {
        match self.ask(message, REPLY_WAIT).await? {
            Some(true) => Ok(()),
            Some(false) => Err(self.link.refused(Brick::Spike)),
            None => Err(self.link.silent(Brick::Spike)),
        }
    }

    async fn check_plugs(&mut self, wanted: &[Plug]) -> Result<Option<Vec<Plug>>, Failure> {
        self.send(&[REPORT_EVERY, REPORT_MS, 0]);
        let plugged = plugs::check(self.link, wanted, |byte| read_report(&self.frames.hear(byte)?)).await;
        self.ask(&[REPORT_EVERY, 0, 0], SHORT_WAIT).await?;
        plugged
    }
}

/// A report with a record of unknown size says nothing, since the devices after that record would seem to be missing.
fn read_report(message: &[u8]) -> Option<Vec<Plug>> {
    let [REPORT, low, high, records @ ..] = message else { return None };
    let mut records = records.get(..u16::from_le_bytes([*low, *high]).into())?;
    let mut plugs = Vec::new();
    while let Some(kind) = records.first() {
        let (size, device) = match kind {
            0x00 => (2, None),  // battery
            0x01 => (21, None), // motion
            0x02 => (26, None), // display
            0x0A => (12, Some(Device::Motor)),
            0x0B => (4, Some(Device::Force)),
            0x0C => (9, Some(Device::Colour)),
            0x0D => (4, Some(Device::Distance)),
            0x0E => (11, Some(Device::Other)),
            _ => return None,
        };
        let (record, rest) = records.split_at_checked(size)?;
        plugs.extend(device.map(|device| Plug { port: record[1], device }));
        records = rest;
    }
    Some(plugs)
}
