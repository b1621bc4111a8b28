use super::{Firmware, Manner, Place, State, Unfinished, counted, number, take_counted, text};

pub struct Ev3;

/// The project of a path that the brick takes, and shows in its menu.
fn project(path: &[u8]) -> Place {
    let (folder, file) = text(path).strip_prefix("../prjs/").unwrap().split_once('/').unwrap();
    assert_eq!(file, format!("{folder}.rbf"));
    assert!(
        (1..32).contains(&folder.len()) && folder.bytes().all(|c| c.is_ascii_alphanumeric() || b" -_".contains(&c))
    );
    Place::Name(folder.to_owned())
}

/// The status and the handle.
fn system(command: &[u8], state: &mut State) -> [u8; 2] {
    match *command {
        [0x92, ..] if state.manner == Manner::Full => [0x09, 0xFF],
        [0x92, a, b, c, d, ref path @ ..] => {
            let Some(handle) = (0..64).find(|handle| !state.open.contains_key(handle)) else { return [0x04, 0xFF] };
            state.stored.insert(project(path), Vec::new());
            state
                .open
                .insert(handle, Unfinished { place: project(path), size: number(&[a, b, c, d]), bytes: Vec::new() });
            [0x00, handle]
        }
        [0x93, ..] if state.manner == Manner::Refuses => [0x0A, 0xFF],
        [0x93, handle, ref data @ ..] => {
            let file = state.open.get_mut(&handle).unwrap();
            file.bytes.extend(data);
            state.stored.insert(file.place.clone(), file.bytes.clone());
            if file.bytes.len() < file.size {
                return [0x00, handle];
            }
            state.open.remove(&handle);
            [0x08, handle]
        }
        [0x98, handle] => [u8::from(state.open.remove(&handle).is_none()), handle],
        [0x9C, ref path @ ..] => [u8::from(state.stored.remove(&project(path)).is_none()), 0],
        _ => panic!("unknown system command {command:02X?}"),
    }
}

fn direct(command: &[u8], state: &mut State) -> bool {
    match command {
        [0, 0, 0x02, 1] => {
            state.started = None;
            true
        }
        [0, 0x20, 0xC0, 0x08, 1, 0x84, path @ .., 0x40, 0x44, 0x03, 1, 0x40, 0x44, 0] => state.start(project(path)),
        _ => panic!("unknown direct command {command:02X?}"),
    }
}

impl Firmware for Ev3 {
    fn take_request(&self, heard: &mut Vec<u8>) -> Option<Vec<u8>> {
        take_counted(heard).inspect(|request| assert!(request.len() + 2 <= 1024))
    }

    fn is_block(&self, request: &[u8]) -> bool {
        request[2..4] == [0x01, 0x93]
    }

    fn answer(&mut self, request: &[u8], state: &mut State) -> Vec<u8> {
        let (counter, kind, body) = (&request[..2], request[2], &request[3..]);
        let reply = if kind & 0x7F == 0 {
            vec![if direct(body, state) { 0x02 } else { 0x04 }]
        } else {
            let [status, handle] = system(body, state);
            vec![if matches!(status, 0x00 | 0x08) { 0x03 } else { 0x05 }, body[0], status, handle]
        };
        if kind & 0x80 == 0 { counted(&[counter, &reply].concat()) } else { Vec::new() }
    }
}
