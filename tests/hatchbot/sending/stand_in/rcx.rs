use super::{Firmware, Manner, Place, State, Unfinished, number};

const HEADER: [u8; 3] = [0x55, 0xFF, 0x00];

#[derive(Default)]
pub struct Rcx {
    chosen: u8,
    task: Option<Unfinished>,
    blocks: usize,
    /// The last opcode, and what was said to it.
    last: Option<(u8, Vec<u8>)>,
    garble: bool,
}

fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() as u8
}

fn could_start_packet(bytes: &[u8]) -> bool {
    bytes.iter().zip(HEADER).all(|(&byte, expected)| byte == expected)
        && bytes.get(3..).unwrap_or_default().chunks_exact(2).all(|pair| pair[0] ^ pair[1] == 0xFF)
}

impl Rcx {
    fn obey(&mut self, request: &[u8], state: &mut State) -> Option<Vec<u8>> {
        let slot = Place::Slot(self.chosen + 1);
        match (request[0] & 0xF7, &request[1..]) {
            (0x10, []) => {}
            (0x15, [1, 3, 5, 7, 11]) if state.manner == Manner::NoFirmware => {
                return Some(vec![0, 3, 0, 1, 0, 0, 0, 0]);
            }
            (0x15, [1, 3, 5, 7, 11]) => return Some(vec![0, 3, 0, 1, 0, 3, 3, 2]),
            _ if state.manner == Manner::NoFirmware => return None,
            (0x30, []) => return Some(9000_u16.to_le_bytes().to_vec()),
            (0x50, []) => state.started = None,
            (0x91, [program @ 0..5]) => self.chosen = *program,
            (0x40, []) => drop(state.stored.remove(&slot)),
            (0x70, []) | (0x51, [0..6]) => {}
            (0x25, [0, 0, 0, size @ ..]) => {
                (self.task, self.blocks) = (Some(Unfinished { place: slot, size: number(size), bytes: Vec::new() }), 0);
                return Some(vec![u8::from(state.manner == Manner::Full)]);
            }
            (0x45, _) if state.manner == Manner::Refuses => return Some(vec![3]),
            (0x45, [low, high, _, _, data @ .., sum]) => {
                let task = self.task.as_mut().unwrap();
                task.bytes.extend(data);
                self.blocks += 1;
                let last = task.bytes.len() == task.size;
                assert_eq!((number(&[*low, *high]), *sum), (if last { 0 } else { self.blocks }, checksum(data)));
                if last {
                    state.stored.insert(task.place.clone(), task.bytes.clone());
                }
                return Some(vec![0]);
            }
            (0x71, [0]) => drop(state.start(slot)),
            _ => panic!("unknown request {request:02X?}"),
        }
        Some(Vec::new())
    }
}

impl Firmware for Rcx {
    fn take_request(&self, heard: &mut Vec<u8>) -> Option<Vec<u8>> {
        loop {
            while !could_start_packet(heard) {
                heard.remove(0);
            }
            let bytes: Vec<u8> = heard.get(3..)?.chunks_exact(2).map(|pair| pair[0]).collect();
            // An opcode's low bits count its arguments.
            let opcode = bytes.first()?;
            let length = if self.is_block(&bytes) { 6 + number(bytes.get(3..5)?) } else { 1 + usize::from(opcode & 7) };
            let sum = *bytes.get(length)?;
            heard.drain(..5 + 2 * length);
            if sum == checksum(&bytes[..length]) {
                return Some(bytes[..length].to_vec());
            }
        }
    }

    fn is_block(&self, request: &[u8]) -> bool {
        request[0] & 0xF7 == 0x45
    }

    fn answer(&mut self, request: &[u8], state: &mut State) -> Vec<u8> {
        let opcode = request[0];
        let repeat = self.last.take().filter(|(last, _)| *last == opcode).map(|(_, values)| values);
        let Some(values) = repeat.or_else(|| self.obey(request, state)) else { return Vec::new() };
        let mut reply = [&[!opcode][..], &values].concat();
        reply.push(checksum(&reply));
        self.last = Some((opcode, values));

        let mut packet = HEADER.to_vec();
        packet.extend(reply.iter().flat_map(|&byte| [byte, 0xFF - byte]));
        self.garble = state.manner == Manner::Garbles && !self.garble;
        if self.garble {
            let at = 3 + state.random.below(packet.len() - 3);
            packet[at] ^= 1 << state.random.below(8);
        }
        packet
    }
}
