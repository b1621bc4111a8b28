use hatchbot::brick::send::Device;

use super::{Firmware, Manner, Place, State, counted, number, take_until, text};

#[derive(Default)]
pub struct Spike {
    /// The slot, the file's checksum and the bytes so far.
    upload: Option<(u8, usize, Vec<u8>)>,
}

fn encode(message: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    let ended = [message, &[0]].concat();
    for part in ended.split_inclusive(|&byte| byte <= 2) {
        let (delimiter, plain) = part.split_last().unwrap();
        let (full, rest) = plain.as_chunks::<84>();
        frame.extend(full.iter().flat_map(|run| [&[0xFF][..], run].concat()));
        frame.push(3 + rest.len() as u8 + 84 * delimiter);
        frame.extend(rest);
    }
    frame.iter().map(|byte| byte ^ 3).chain([2]).collect()
}

/// A broken frame gives an empty message.
fn decode(frame: &[u8]) -> Vec<u8> {
    let mut bytes = frame.iter().map(|byte| byte ^ 3);
    let mut message = Vec::new();
    while let Some(code) = bytes.next() {
        let (count, delimiter) = match code {
            0..=2 => return Vec::new(),
            3..=86 => (code - 3, Some(0)),
            87..=170 => (code - 87, Some(1)),
            171..=254 => (code - 171, Some(2)),
            255 => (84, None),
        };
        if bytes.len() < count.into() {
            return Vec::new();
        }
        message.extend(bytes.by_ref().take(count.into()).chain(delimiter));
    }
    message.pop();
    message
}

fn crc(bytes: &[u8]) -> usize {
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len().div_ceil(4) * 4, 0);
    crc32fast::hash(&padded) as usize
}

/// The frame, with an urgent one somewhere inside it.
fn interrupted(message: &[u8], state: &mut State) -> Vec<u8> {
    let mut frame = encode(message);
    if state.manner != Manner::Plain {
        let at = state.random.below(frame.len());
        frame.splice(at..at, [vec![1], encode(&[0x20, 1])].concat());
    }
    frame
}

impl Spike {
    fn chunk(&mut self, fields: &[u8], state: &mut State) -> Option<()> {
        let (slot, file_crc, mut bytes) = self.upload.take().filter(|_| state.manner != Manner::Refuses)?;
        let data = fields.get(6..).filter(|data| data.len() == number(&fields[4..6]))?;
        let [_, message, chunk] = state.sizes.map(usize::from);
        assert!(data.len() <= 4 || ((chunk == 0 || data.len() <= chunk) && (message == 0 || fields.len() < message)));
        bytes.extend(data);
        assert_eq!(number(&fields[..4]), crc(&bytes));
        if crc(&bytes) == file_crc {
            state.stored.insert(Place::Slot(slot), bytes.clone());
        }
        self.upload = Some((slot, file_crc, bytes));
        Some(())
    }
}

impl Firmware for Spike {
    fn take_request(&self, heard: &mut Vec<u8>) -> Option<Vec<u8>> {
        assert!(!heard.contains(&3), "Ctrl-C would drop the hub into Python");
        take_until(heard, 2).map(|frame| decode(&frame))
    }

    fn is_block(&self, request: &[u8]) -> bool {
        request.first() == Some(&0x10)
    }

    fn answer(&mut self, request: &[u8], state: &mut State) -> Vec<u8> {
        let accepted = match *request {
            [3, 2, 3, 0] if state.manner == Manner::Pybricks => {
                return encode(&[3, 2, 3, 0, 62, 0, 0, 0, 0, 0, 0, 0, 4, 0, 5]);
            }
            _ if state.manner == Manner::Pybricks => return Vec::new(),
            [0x00] => {
                let sizes = state.sizes.map(u16::to_le_bytes).concat();
                return interrupted(&[&[1, 1, 0, 0, 0, 1, 6, 62, 0][..], &sizes, &[0, 0]].concat(), state);
            }
            [0x28, low, high] if state.manner != Manner::Unreporting => {
                state.reporting = [low, high] != [0, 0];
                true
            }
            [0x46, slot @ 0..20] => state.stored.remove(&Place::Slot(slot)).is_some(),
            [0x0C, ref name @ .., slot @ 0..20, a, b, c, d] if name.len() > 10 => {
                assert_eq!(text(name), "program.py");
                self.upload = Some((slot, number(&[a, b, c, d]), Vec::new()));
                state.manner != Manner::Full
            }
            [0x10, ref fields @ ..] => self.chunk(fields, state).is_some(),
            [0x1E, 1, _] => state.started.take().is_some(),
            [0x1E, 0, slot] => state.start(Place::Slot(slot)),
            _ => return Vec::new(),
        };
        interrupted(&[request[0] + 1, u8::from(!accepted)], state)
    }

    fn chatter(&self, state: &mut State) -> Vec<u8> {
        if let Some(line) = state.to_print.pop_front() {
            // The console does not keep to whole lines.
            let (start, end) = line.split_at(state.random.below(line.len()));
            return [start, end, "\r\n"].map(|text| interrupted(format!("\x21{text}\0").as_bytes(), state)).concat();
        } else if !state.reporting {
            return interrupted(b"\x21a line on the console\n\0", state);
        }
        let mut records = [&[0, 88, 1][..], &[2; 20], &[2], &[100; 25]].concat();
        for plug in &state.plugs {
            let (id, readings) = match plug.device {
                Device::Motor => (0x0A, 10),
                Device::Force => (0x0B, 2),
                Device::Colour => (0x0C, 7),
                Device::Distance => (0x0D, 2),
                Device::Other => (0x0E, 9),
            };
            records.extend([id, plug.port]);
            records.extend((0..readings).map(|_| state.random.below(16) as u8));
        }
        interrupted(&[vec![0x3C], counted(&records)].concat(), state)
    }
}
