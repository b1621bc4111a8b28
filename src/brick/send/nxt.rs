//! The NXT: short telegrams, each answered with a status.

use super::{
    Failure, Firmware, Parcel, Sent, Stage,
    link::{Link, SETTLE},
};
use crate::brick::Brick;

/// A telegram's type and command.
type Command = [u8; 2];
const START: Command = [0x00, 0x00];
const STOP: Command = [0x00, 0x01];
const OPEN: Command = [0x01, 0x81];
const WRITE: Command = [0x01, 0x83];
const CLOSE: Command = [0x01, 0x84];
const DELETE: Command = [0x01, 0x85];
const VERSIONS: Command = [0x01, 0x88];
const NO_REPLY: u8 = 0x80;
const REPLY: u8 = 0x02;

const FINE: u8 = 0x00;
/// No space, no room for one more file, and no space in one piece.
const NO_ROOM: [u8; 3] = [0x82, 0x83, 0x89];

/// The first that has the fractions which our programs count in.
const OLDEST_FIRMWARE: (u8, u8) = (1, 28);
const HANDLES: u8 = 16;
const LONGEST_NAME_CHARS: usize = 15;
const NAME_BYTES: usize = 20;
/// With its header, this fills a telegram of 64.
const BLOCK_BYTES: usize = 61;

pub async fn upload(link: &Link, parcel: &Parcel, program: &[u8]) -> Result<Sent, Failure> {
    let name = parcel.file_name(LONGEST_NAME_CHARS);
    let mut file = format!("{name}.rxe").into_bytes();
    file.resize(NAME_BYTES, 0);
    link.pause(SETTLE).await?;
    // The protocol's version comes before the firmware's.
    if let [_, _, minor, major] = demand(link, VERSIONS, &[]).await?[..]
        && (major, minor) < OLDEST_FIRMWARE
    {
        return Err(Failure::WrongFirmware(Firmware::OldNxt { major, minor }));
    }
    if let (FINE, _) = ask(link, STOP, &[]).await? {
        // The answer comes before the program has let go of its file.
        link.pause(SETTLE).await?;
    }

    link.enter(Stage::Writing);
    let handle = open(link, &file, program).await?;
    if let Err(failure) = write(link, handle, program).await {
        // The brick drops a program that is closed unfinished.
        link.send_counted(&[CLOSE[0] | NO_REPLY, CLOSE[1], handle]);
        return Err(failure);
    }
    demand(link, CLOSE, &[handle]).await?;

    if parcel.start {
        link.enter(Stage::Starting);
        demand(link, START, &file).await?;
    }
    Ok(Sent { brick: Brick::Nxt, stored_as: Some(name), plugged: None })
}

/// The status, and what follows it.
async fn ask(link: &Link, command: Command, arguments: &[u8]) -> Result<(u8, Vec<u8>), Failure> {
    link.send_counted(&[&command, arguments].concat());
    let read = |reply: &[u8]| {
        let (status, rest) = reply.strip_prefix(&[REPLY, command[1]])?.split_first()?;
        Some((*status, rest.to_vec()))
    };
    link.counted_reply(Brick::Nxt, read).await
}

async fn demand(link: &Link, command: Command, arguments: &[u8]) -> Result<Vec<u8>, Failure> {
    match ask(link, command, arguments).await? {
        (FINE, rest) => Ok(rest),
        _ => Err(link.refused(Brick::Nxt)),
    }
}

async fn open(link: &Link, file: &[u8], program: &[u8]) -> Result<u8, Failure> {
    let replace = async || {
        // If an old file is there and this fails, so does the opening.
        ask(link, DELETE, file).await?;
        ask(link, OPEN, &[file, &(program.len() as u32).to_le_bytes()].concat()).await
    };
    let mut reply = replace().await?;
    if reply.0 != FINE {
        // An upload that was cut off keeps its handle, name and space until the brick is switched off.
        for handle in 0..HANDLES {
            ask(link, CLOSE, &[handle]).await?;
        }
        reply = replace().await?;
    }
    match (reply.0, reply.1.first()) {
        (FINE, Some(&handle)) => Ok(handle),
        (status, _) if NO_ROOM.contains(&status) => Err(Failure::Full { brick: Brick::Nxt }),
        _ => Err(link.refused(Brick::Nxt)),
    }
}

async fn write(link: &Link, handle: u8, program: &[u8]) -> Result<(), Failure> {
    let blocks = program.chunks(BLOCK_BYTES);
    let count = blocks.len();
    for (index, block) in blocks.enumerate() {
        let taken = demand(link, WRITE, &[&[handle], block].concat()).await?;
        if taken.get(1..) != Some(&(block.len() as u16).to_le_bytes()) {
            return Err(link.refused(Brick::Nxt));
        }
        link.wrote(index, count);
    }
    Ok(())
}
