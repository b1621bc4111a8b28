//! As much of the NXT's virtual machine as our template uses, after the firmware's `c_cmd.c`.
//! It runs the compiled file and not the source, because `nbc` miscompiles some mixtures of whole numbers and floats.

use hatchbot::robot::SensorKind;

use super::bench::{Bench, Outcome, Raw};

const ARRAY: u8 = 7;
const CLUSTER: u8 = 8;
const FLOAT: u8 = 10;
const SIZES: [usize; 11] = [0, 1, 1, 2, 2, 4, 4, 2, 0, 4, 4];

struct Nxt<'a> {
    bench: Bench<'a>,
    /// By each variable's place in the file's table. An array's elements have the type of the next place.
    types: Vec<u8>,
    /// A scalar is a list of one.
    values: Vec<Vec<f64>>,
    /// Each port's type and mode.
    inputs: [[u8; 2]; 4],
}

fn decode(kind: u8, bytes: &[u8]) -> f64 {
    let mut four = [0; 4];
    four[..bytes.len()].copy_from_slice(bytes);
    if kind == FLOAT { f32::from_le_bytes(four).into() } else { convert(kind, u32::from_le_bytes(four).into()) }
}

fn convert(kind: u8, number: f64) -> f64 {
    let whole = number as i64;
    match kind {
        1 => (whole as u8).into(),
        2 => (whole as i8).into(),
        3 => (whole as u16).into(),
        4 => (whole as i16).into(),
        5 | 9 => (whole as u32).into(),
        6 => (whole as i32).into(),
        FLOAT => (number as f32).into(),
        _ => panic!("type {kind} is not a scalar"),
    }
}

/// Returns the machine, where each clump starts, and the code.
fn load<'a>(file: &[u8], bench: Bench<'a>) -> (Nxt<'a>, Vec<usize>, Vec<u16>) {
    let word = |bytes: &[u8], at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let [count, size, static_size, defaults_size, dynamic_start, _, _, _, vectors, clumps, code_words] =
        std::array::from_fn(|place| word(file, 16 + 2 * place));
    assert_eq!(&file[..14], b"MindstormsNXT\0");
    let (table, rest) = file[38..].split_at(4 * count);
    let (defaults, rest) = (&rest[..defaults_size], &rest[defaults_size.next_multiple_of(2)..]);
    let types: Vec<u8> = table.iter().step_by(4).copied().collect();
    let is_element = |place: usize| place > 0 && types[place - 1] == ARRAY;
    let (mut memory, mut taken) = (vec![0; size], 0);
    for place in (0..count).filter(|place| !is_element(*place) && table[4 * place + 1] & 1 == 0) {
        let bytes = SIZES[usize::from(types[place])];
        memory[word(table, 4 * place + 2)..][..bytes].copy_from_slice(&defaults[taken..taken + bytes]);
        taken += bytes;
    }
    assert_eq!(taken, dynamic_start);
    memory[static_size..][..defaults_size - taken].copy_from_slice(&defaults[taken..]);
    let value = |place: usize| match (types[place], word(table, 4 * place + 2)) {
        _ if is_element(place) => Vec::new(),
        (CLUSTER, _) => Vec::new(),
        (ARRAY, offset) => {
            let [start, each, count] = [0, 2, 4].map(|at| word(&memory, vectors + 10 * word(&memory, offset) + at));
            (0..count).map(|index| decode(types[place + 1], &memory[start + index * each..][..each])).collect()
        }
        (kind, offset) => vec![decode(kind, &memory[offset..][..SIZES[usize::from(kind)]])],
    };
    let values = (0..count).map(value).collect();
    let starts = (0..clumps).map(|clump| word(rest, 4 * clump + 2)).collect();
    let code = rest[rest.len() - 2 * code_words..].chunks(2).map(|two| word(two, 0) as u16).collect();
    (Nxt { bench, types, values, inputs: [[0; 2]; 4] }, starts, code)
}

impl Nxt<'_> {
    fn get(&self, place: usize) -> f64 {
        assert_ne!(self.types[place], ARRAY);
        self.values[place][0]
    }

    fn put(&mut self, place: usize, number: f64) {
        self.values[place][0] = convert(self.types[place], number);
    }

    fn put_whole(&mut self, place: usize, number: f64) {
        assert_ne!(self.types[place], FLOAT, "the firmware cannot store this in a float");
        self.put(place, number);
    }

    fn read(&mut self, port: usize) -> Raw {
        let wanted = match self.bench.kind(port) {
            SensorKind::Bumper => [1, 0x20],
            SensorKind::Floor => [5, 0x80],
            SensorKind::Light => [6, 0x80],
            _ => [11, 0],
        };
        assert_eq!(self.inputs[port], wanted);
        self.bench.raw(port)
    }

    /// Each of the three calls for a digital sensor has a status, a port, and then its own fields.
    fn call(&mut self, function: usize, cluster: usize) {
        const PLAY_TONE: usize = 10;
        const DRAW_TEXT: usize = 13;
        const DRAW_POINT: usize = 14;
        const KEEP_ALIVE: usize = 31;
        match function {
            PLAY_TONE => return self.bench.play_note(),
            DRAW_TEXT => {
                let text: String = self.values[cluster + 5].iter().map(|code| char::from(*code as u8)).collect();
                self.bench.on_screen = text.trim_end_matches('\0').parse().ok();
                return;
            }
            DRAW_POINT | KEEP_ALIVE => return,
            _ => {}
        }
        let raw = self.read(self.get(cluster + 2) as usize);
        self.put(cluster + 1, if raw == Raw::Unplugged { -35.0 } else { 0.0 });
        match function {
            21 => assert_eq!(self.values[cluster + 3], [2.0, 66.0], "the sensor's address, and its distance"),
            22 => {
                self.values[cluster + 3] =
                    vec![if let Raw::Value(mm) = raw { (mm / 10.0).round().into() } else { 255.0 }]
            }
            23 => self.put(cluster + 3, 1.0),
            _ => panic!("unknown call {function}"),
        }
    }

    fn set_output(&mut self, port: usize, fields: &[usize]) {
        let field = |wanted: usize| self.get(fields.chunks(2).find(|pair| pair[0] == wanted).unwrap()[1]);
        let (mode, percent, regulation) = (field(1), field(2), field(8));
        assert!(percent.abs() <= 100.0 && ((mode, regulation) == (7.0, 1.0) || (mode, percent) == (3.0, 0.0)));
        self.bench.order(self.get(port) as usize, (mode == 7.0).then_some(10.0 * percent as f32));
        self.bench.work();
    }
}

pub fn run(file: &[u8], bench: Bench) -> Outcome {
    let (mut nxt, starts, code) = load(file, bench);
    let (mut at, mut returns) = (starts[0], Vec::new());
    while !nxt.bench.is_over() {
        let (test, size) = (usize::from(code[at] >> 8 & 0x0F), usize::from(code[at] >> 12));
        let words = if size == 0x0E { usize::from(code[at + 1]) } else { size } / 2;
        let (mut opcode, mut args) =
            (code[at] as u8, Vec::from_iter(code[at + 1..at + words].iter().map(|w| *w as usize)));
        if test >= 8 {
            // A short form holds its first argument as a difference from its second.
            let first = args.first().unwrap_or(&0).wrapping_add_signed((opcode as i8).into());
            opcode = [0x1B, 0x2C, 0x2D, 0x2E][test - 8];
            args.insert(0, first);
        }
        let passes = |a: f64, b: f64| [a < b, a > b, a <= b, a >= b, a == b, a != b][test];
        let target = |offset: usize| at.wrapping_add_signed((offset as i16).into());
        let mut next = at + words;
        match (opcode, &args[..]) {
            (0x00, &[to, a, b]) => nxt.put(to, nxt.get(a) + nxt.get(b)),
            (0x01, &[to, a, b]) => nxt.put(to, nxt.get(a) - nxt.get(b)),
            (0x02, &[to, a]) => nxt.put(to, -nxt.get(a)),
            (0x03, &[to, a, b]) => nxt.put(to, nxt.get(a) * nxt.get(b)),
            (0x04, &[to, a, b]) => nxt.put(to, nxt.get(a) / nxt.get(b)),
            (0x11, &[to, a, b]) => nxt.put(to, u8::from(passes(nxt.get(a), nxt.get(b))).into()),
            (0x12, &[to, a]) => nxt.put(to, u8::from(passes(nxt.get(a), 0.0)).into()),
            (0x15, &[to, array, index]) => nxt.put(to, nxt.values[array][nxt.get(index) as usize]),
            (0x16, &[to, array, index, value]) if to == array => {
                let index = nxt.get(index) as usize;
                nxt.values[to][index] = convert(nxt.types[to + 1], nxt.get(value));
            }
            (0x17, &[to, array]) => nxt.put_whole(to, nxt.values[array].len() as f64),
            (0x1A, &[to, value, count]) => nxt.values[to] = vec![nxt.get(value); nxt.get(count) as usize],
            (0x1B, &[to, from]) if nxt.types[from] == ARRAY => nxt.values[to] = nxt.values[from].clone(),
            (0x1B, &[to, from]) => nxt.put(to, nxt.get(from)),
            (0x1C, &[to, number]) => nxt.put_whole(to, number as f64),
            (0x1F, &[to, number]) => nxt.values[to] = format!("{}\0", nxt.get(number)).bytes().map(f64::from).collect(),
            (0x21, &[_, to, text]) => nxt.values[to] = nxt.values[text].clone(),
            (0x25, &[offset]) => next = target(offset),
            (0x27, &[offset, a]) => next = if passes(nxt.get(a).round(), 0.0) { target(offset) } else { next },
            (0x28, &[function, cluster]) => nxt.call(function, cluster),
            (0x2A, _) => return nxt.bench.finish(),
            // There is one task, so a mutex is always free.
            (0x2C | 0x2D, _) => {}
            (0x2E, &[clump, _]) => returns.push(std::mem::replace(&mut next, starts[clump])),
            (0x2F, _) => next = returns.pop().unwrap(),
            (0x30, &[value, port, field @ (0 | 1)]) => nxt.inputs[nxt.get(port) as usize][field] = nxt.get(value) as u8,
            (0x30, &[_, _, 5]) => {}
            (0x31, &[_, port, ref fields @ ..]) => nxt.set_output(port, fields),
            (0x32, &[to, port, 4]) => {
                let raw = nxt.read(nxt.get(port) as usize);
                nxt.put_whole(to, if let Raw::Value(value) = raw { value.round().into() } else { 0.0 });
            }
            (0x32, &[to, _, 5]) => nxt.put_whole(to, 0.0),
            (0x34, &[_, ms]) => nxt.bench.now_ms += nxt.get(ms),
            (0x35, &[to]) => nxt.put_whole(to, nxt.bench.now_ms),
            _ => panic!("unknown instruction {opcode:02X} {args:?}"),
        }
        at = next;
    }
    nxt.bench.outcome
}
