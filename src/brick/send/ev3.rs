//! The EV3 with LEGO's firmware: numbered commands, either to its file system or as bytecode to run at once.

use super::{
    Failure, Parcel, Sent, Stage,
    link::{Link, SETTLE},
};
use crate::brick::Brick;

const DIRECT: u8 = 0x00;
const SYSTEM: u8 = 0x01;
const NO_REPLY: u8 = 0x80;
const DIRECT_DONE: u8 = 0x02;
const SYSTEM_DONE: u8 = 0x03;
const DIRECT_FAILED: u8 = 0x04;
const SYSTEM_FAILED: u8 = 0x05;

const BEGIN: u8 = 0x92;
const CONTINUE: u8 = 0x93;
const CLOSE: u8 = 0x98;
const DELETE: u8 = 0x9C;

const FINE: u8 = 0x00;
const NO_HANDLES: u8 = 0x04;
const END_OF_FILE: u8 = 0x08;
const NO_ROOM: u8 = 0x09;

const HANDLES: u8 = 64;
const LONGEST_NAME_CHARS: usize = 31;
/// With its header, this fills the brick's buffer of 1024.
const BLOCK_BYTES: usize = 1017;

/// No variables; stop the user's program.
const STOP: [u8; 4] = [0x00, 0x00, 0x02, 0x01];
/// Eight bytes of local variables; load an image as the user's program, from the path that follows.
const LOAD: [u8; 6] = [0x00, 0x20, 0xC0, 0x08, 0x01, 0x84];
/// Its size and address go to the two locals; start the user's program from them.
const START: [u8; 7] = [0x40, 0x44, 0x03, 0x01, 0x40, 0x44, 0x00];

pub async fn upload(link: &Link, parcel: &Parcel, program: &[u8]) -> Result<Sent, Failure> {
    let mut ev3 = Ev3 { link, commands: 0 };
    let name = parcel.file_name(LONGEST_NAME_CHARS);
    let path = format!("../prjs/{name}/{name}.rbf\0").into_bytes();
    link.pause(SETTLE).await?;
    ev3.direct(&STOP).await?;

    link.enter(Stage::Writing);
    let handle = ev3.begin(&path, program).await?;
    if let Err(failure) = ev3.write(handle, program).await {
        // Half a program would stay in the menu.
        ev3.send(SYSTEM | NO_REPLY, &[CLOSE, handle]);
        ev3.send(SYSTEM | NO_REPLY, &[&[DELETE][..], &path].concat());
        return Err(failure);
    }

    if parcel.start {
        link.enter(Stage::Starting);
        if !ev3.direct(&[&LOAD[..], &path, &START].concat()).await? {
            return Err(link.refused(Brick::Ev3));
        }
    }
    Ok(Sent { brick: Brick::Ev3, stored_as: Some(name), plugged: None })
}

struct Ev3<'a> {
    link: &'a Link,
    commands: u16,
}

impl Ev3<'_> {
    /// Returns the command's number, with which its reply starts.
    fn send(&mut self, kind: u8, body: &[u8]) -> [u8; 2] {
        let number = self.commands.to_le_bytes();
        self.commands = self.commands.wrapping_add(1);
        self.link.send_counted(&[&number[..], &[kind], body].concat());
        number
    }

    /// Whether the brick ran it.
    async fn direct(&mut self, body: &[u8]) -> Result<bool, Failure> {
        let number = self.send(DIRECT, body);
        let read = |reply: &[u8]| match reply.strip_prefix(&number)? {
            [DIRECT_DONE] => Some(true),
            [DIRECT_FAILED] => Some(false),
            _ => None,
        };
        self.link.counted_reply(Brick::Ev3, read).await
    }

    /// The status, and the handle if there is one.
    async fn system(&mut self, command: u8, arguments: &[u8]) -> Result<(u8, Option<u8>), Failure> {
        let number = self.send(SYSTEM, &[&[command], arguments].concat());
        let read = |reply: &[u8]| match reply.strip_prefix(&number)? {
            [SYSTEM_DONE | SYSTEM_FAILED, to, rest @ ..] if *to == command => {
                Some((*rest.first()?, rest.get(1).copied()))
            }
            _ => None,
        };
        self.link.counted_reply(Brick::Ev3, read).await
    }

    async fn begin(&mut self, path: &[u8], program: &[u8]) -> Result<u8, Failure> {
        let arguments = [&(program.len() as u32).to_le_bytes(), path].concat();
        let mut reply = self.system(BEGIN, &arguments).await?;
        if reply.0 == NO_HANDLES {
            // Each upload that was cut off has kept one.
            for handle in 0..HANDLES {
                self.system(CLOSE, &[handle]).await?;
            }
            reply = self.system(BEGIN, &arguments).await?;
        }
        match reply {
            (FINE, Some(handle)) => Ok(handle),
            (NO_ROOM, _) => Err(Failure::Full { brick: Brick::Ev3 }),
            _ => Err(self.link.refused(Brick::Ev3)),
        }
    }

    /// The brick closes the file after its last block.
    async fn write(&mut self, handle: u8, program: &[u8]) -> Result<(), Failure> {
        let blocks = program.chunks(BLOCK_BYTES);
        let count = blocks.len();
        for (index, block) in blocks.enumerate() {
            let (status, _) = self.system(CONTINUE, &[&[handle], block].concat()).await?;
            if !(status == FINE || (status == END_OF_FILE && index + 1 == count)) {
                return Err(self.link.refused(Brick::Ev3));
            }
            self.link.wrote(index, count);
        }
        Ok(())
    }
}
