use super::{Firmware, Manner, Place, State, Unfinished, counted, number, take_counted, text};

const WRITE_BUFFERS: u8 = 4;

pub struct Nxt;

fn program(name: &[u8]) -> Place {
    assert!(name.len() == 20 && name.is_ascii());
    Place::Name(text(name).strip_suffix(".rxe").unwrap().to_owned())
}

fn open(place: Place, size: usize, state: &mut State) -> [u8; 2] {
    if state.stored.contains_key(&place) || state.open.values().any(|file| file.place == place) {
        return [0x8F, 0];
    }
    let Some(handle) = (0..WRITE_BUFFERS).find(|handle| !state.open.contains_key(handle)) else { return [0x8C, 0] };
    state.open.insert(handle, Unfinished { place, size, bytes: Vec::new() });
    [0x00, handle]
}

impl Firmware for Nxt {
    fn take_request(&self, heard: &mut Vec<u8>) -> Option<Vec<u8>> {
        take_counted(heard).inspect(|request| assert!(request.len() <= 64))
    }

    fn is_block(&self, request: &[u8]) -> bool {
        request[..2] == [0x01, 0x83]
    }

    fn answer(&mut self, request: &[u8], state: &mut State) -> Vec<u8> {
        let reply = match (request[0] & 0x7F, request[1], &request[2..]) {
            (0, 0x00, name) => vec![if state.start(program(name)) { 0x00 } else { 0xC0 }],
            (0, 0x01, []) => vec![if state.started.take().is_some() { 0x00 } else { 0xEC }],
            (1, 0x88, []) => vec![0x00, 124, 1, if state.manner == Manner::Outdated { 5 } else { 28 }, 1],
            (1, 0x85, name) => {
                let status = match program(name) {
                    place if state.started.as_ref() == Some(&place) => 0x8B,
                    place => state.stored.remove(&place).map_or(0x87, |_| 0x00),
                };
                [&[status], name].concat()
            }
            (1, 0x81, _) if state.manner == Manner::Full => vec![0x82, 0],
            (1, 0x81, [name @ .., a, b, c, d]) => open(program(name), number(&[*a, *b, *c, *d]), state).to_vec(),
            (1, 0x83, [handle, ..]) if state.manner == Manner::Refuses => vec![0x8A, *handle, 0, 0],
            (1, 0x83, [handle, data @ ..]) => {
                state.open.get_mut(handle).unwrap().bytes.extend(data);
                vec![0x00, *handle, data.len() as u8, 0]
            }
            (1, 0x84, [handle]) => {
                let file = state.open.remove(handle);
                let status = if file.is_some() { 0x00 } else { 0x88 };
                state
                    .stored
                    .extend(file.filter(|file| file.bytes.len() == file.size).map(|file| (file.place, file.bytes)));
                vec![status, *handle]
            }
            _ => panic!("unknown telegram {request:02X?}"),
        };
        if request[0] & 0x80 == 0 { counted(&[&[0x02, request[1]][..], &reply].concat()) } else { Vec::new() }
    }
}
