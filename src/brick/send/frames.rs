//! The framing and the checksum of SPIKE App 3. Pybricks uses the same frames.

use std::mem::take;

/// Starts a frame that may cut into another.
const URGENT: u8 = 0x01;
pub(super) const END: u8 = 0x02;
/// Keeps Ctrl-C off the wire.
const MASK: u8 = 0x03;
/// Bytes below this are left out of a frame, and noted in the code that leads each piece of it.
const FIRST_CODE: u8 = 3;
const LONGEST_PIECE: u8 = 84;
/// Leads a longest piece, after which nothing was left out.
const FULL_CODE: u8 = 0xFF;
/// Well over any message that a hub sends.
const LONGEST_FRAME_BYTES: usize = 4096;

pub fn pack(message: &[u8]) -> Vec<u8> {
    let mut frame = vec![FIRST_CODE];
    let mut code = 0;
    for &byte in message {
        if byte < FIRST_CODE {
            frame[code] += byte * LONGEST_PIECE;
        } else {
            frame.push(byte);
            frame[code] += 1;
            if frame[code] < FIRST_CODE + LONGEST_PIECE {
                continue;
            }
            frame[code] = FULL_CODE;
        }
        code = frame.len();
        frame.push(FIRST_CODE);
    }
    frame.iter().map(|byte| byte ^ MASK).chain([END]).collect()
}

fn unpack(mut frame: &[u8]) -> Option<Vec<u8>> {
    let mut message = Vec::new();
    loop {
        let (&code, rest) = frame.split_first()?;
        let (length, left_out) = match code.checked_sub(FIRST_CODE)? {
            _ if code == FULL_CODE => (LONGEST_PIECE, None),
            count => (count % LONGEST_PIECE, Some(count / LONGEST_PIECE)),
        };
        let (piece, rest) = rest.split_at_checked(length.into())?;
        message.extend(piece);
        if rest.is_empty() {
            return Some(message);
        }
        message.extend(left_out);
        frame = rest;
    }
}

/// Finds the messages in a stream of bytes, and drops broken frames.
#[derive(Default)]
pub struct Unpacker {
    ordinary: Vec<u8>,
    urgent: Option<Vec<u8>>,
}

impl Unpacker {
    pub fn hear(&mut self, byte: u8) -> Option<Vec<u8>> {
        match byte {
            URGENT => {
                let out_of_step = self.urgent.replace(Vec::new()).is_some();
                if out_of_step {
                    self.ordinary.clear();
                }
            }
            END => {
                let frame = self.urgent.take().unwrap_or_else(|| take(&mut self.ordinary));
                return unpack(&frame).filter(|_| frame.len() < LONGEST_FRAME_BYTES);
            }
            _ => {
                let frame = self.urgent.as_mut().unwrap_or(&mut self.ordinary);
                if frame.len() < LONGEST_FRAME_BYTES {
                    frame.push(byte ^ MASK);
                }
            }
        }
        None
    }
}

/// Carries the checksum `so_far` (0 at first) on over `data`, padded to a multiple of four bytes.
pub fn crc(so_far: u32, data: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new_with_initial(so_far);
    crc.update(data);
    crc.update(&[0; 3][..data.len().next_multiple_of(4) - data.len()]);
    crc.finalize()
}
