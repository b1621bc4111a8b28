//! How the RCX encodes arithmetic and jumps, and `nqc`'s file for a program.

pub const SET: u8 = 0x14;
pub const ADD: u8 = 0x24;
pub const SUBTRACT: u8 = 0x34;
pub const DIVIDE: u8 = 0x44;
pub const MULTIPLY: u8 = 0x54;
pub const ABSOLUTE: u8 = 0x74;

#[derive(Clone, Copy)]
pub enum Source {
    Variable(u8),
    Timer(u8),
    Constant(i16),
    /// By its port, from 0.
    Sensor(u8),
}

#[derive(Clone, Copy)]
pub enum Test {
    AtMost,
    AtLeast,
    Differs,
}

impl Source {
    /// Its kind, then its number with the low byte first.
    pub fn bytes(self) -> [u8; 3] {
        match self {
            Self::Variable(place) => [0, place, 0],
            Self::Timer(place) => [1, place, 0],
            Self::Constant(number) => [2, number.to_le_bytes()[0], number.to_le_bytes()[1]],
            Self::Sensor(port) => [9, port, 0],
        }
    }
}

pub fn arithmetic(opcode: u8, variable: u8, source: Source) -> Vec<u8> {
    [&[opcode, variable][..], &source.bytes()].concat()
}

/// Over that many bytes that follow it, if `first` passes the test against `second`.
pub fn skip_if(first: Source, test: Test, second: Source, bytes: usize) -> Vec<u8> {
    match u8::try_from(bytes + 1) {
        Ok(near) => [&[0x85][..], &comparison(first, test, second), &[near]].concat(),
        Err(_) => far_branch(first, test, second, bytes as i16 + 2),
    }
}

/// Back over that many bytes that come before it.
pub fn back_if(first: Source, test: Test, second: Source, bytes: usize) -> Vec<u8> {
    far_branch(first, test, second, -(bytes as i16) - 6)
}

pub fn skip(bytes: usize) -> Vec<u8> {
    jump(bytes + if bytes < 127 { 1 } else { 2 }, 0)
}

pub fn back(bytes: usize) -> Vec<u8> {
    jump(bytes + 1, 0x80)
}

/// Every distance counts from the first byte that holds it.
fn jump(distance: usize, backwards: u8) -> Vec<u8> {
    let (low, high) = ((distance % 128) as u8 | backwards, (distance / 128) as u8);
    if high == 0 { vec![0x27, low] } else { vec![0x72, low, high] }
}

fn far_branch(first: Source, test: Test, second: Source, distance: i16) -> Vec<u8> {
    [&[0x95][..], &comparison(first, test, second), &distance.to_le_bytes()].concat()
}

fn comparison(first: Source, test: Test, second: Source) -> [u8; 5] {
    // The second number has only one byte, so a constant goes first.
    let (first, test, second) = match (test, second) {
        (Test::AtMost, Source::Constant(_)) => (second, Test::AtLeast, first),
        (Test::AtLeast, Source::Constant(_)) => (second, Test::AtMost, first),
        (Test::Differs, Source::Constant(_)) => (second, test, first),
        _ => (first, test, second),
    };
    let ([first_kind, low, high], [second_kind, number, _]) = (first.bytes(), second.bytes());
    [(test as u8) << 6 | first_kind, second_kind, low, high, number]
}

/// A file of version 1.02 for the first RCX, with one task and the names of its variables.
pub fn image(task: &[u8], variables: &[String]) -> Vec<u8> {
    let (task_kind, variable_kind, symbols) = (0, 2, variables.len() as u8 + 1);
    let mut file = [b"RCXI", &[0x02, 0x01, 1, 0, symbols, 0, 0, 0][..], &[task_kind, 0]].concat();
    file.extend((task.len() as u16).to_le_bytes());
    file.extend(task);
    file.resize(file.len().next_multiple_of(4), 0);
    let names = (0..).zip(variables).map(|(place, name)| (variable_kind, place, name.as_str()));
    for (kind, place, name) in [(task_kind, 0, "main")].into_iter().chain(names) {
        file.extend([&[kind, place, name.len() as u8 + 1, 0], name.as_bytes(), &[0]].concat());
    }
    file
}
