//! As much of the RCX's interpreter as our programs use, after `nqc`'s `RCX_Constants.h` and its listings.
//! It fails on an overflow, and on a variable that is read before it is set, since the last program's values remain.

use hatchbot::robot::SensorKind;

use super::bench::{Bench, Outcome, Raw};

struct Rcx<'a> {
    bench: Bench<'a>,
    variables: [Option<i16>; 32],
    timer_start_ms: f64,
    /// Each port's type and mode.
    inputs: [[u8; 2]; 3],
}

impl Rcx<'_> {
    fn value(&self, source: u8, number: i16) -> i16 {
        match source {
            0 => self.variables[number as usize].expect("a variable is set before it is read"),
            1 => i16::try_from(((self.bench.now_ms - self.timer_start_ms) / 100.0) as i64).expect("the timer fits"),
            2 => number,
            9 => {
                let port = number as usize;
                let wanted = if self.bench.kind(port) == SensorKind::Bumper { [1, 0x20] } else { [3, 0x80] };
                assert_eq!(self.inputs[port], wanted);
                if let Raw::Value(value) = self.bench.raw(port) { value.round() as i16 } else { 0 }
            }
            _ => panic!("unknown source {source}"),
        }
    }
}

pub fn run(task: &[u8], bench: Bench) -> Outcome {
    let mut rcx = Rcx { bench, variables: [None; 32], timer_start_ms: 0.0, inputs: [[0; 2]; 3] };
    let (mut at, mut powers, mut directions) = (0, [None; 3], [None; 3]);
    while !rcx.bench.is_over() {
        let Some((&opcode, rest)) = task.get(at..).expect("a jump stays in the task").split_first() else {
            return rcx.bench.finish();
        };
        let word = |place: usize| i16::from_le_bytes([rest[place], rest[place + 1]]);
        let ports = (0..3).filter(|port| rest[0] >> port & 1 == 1);
        let mut step: isize = match opcode {
            0x21 | 0x27 | 0xA1 | 0xE1 => 2,
            0x32 | 0x42 | 0x72 => 3,
            0x13 | 0x23 | 0x33 | 0x43 => 4,
            0x85 => 7,
            0x95 => 8,
            _ => 5,
        };
        match opcode {
            0x14 | 0x24 | 0x34 | 0x44 | 0x54 | 0x74 => {
                assert!(opcode == 0x14 || matches!(rest[1], 0 | 2), "arithmetic takes variables and constants");
                let (own, other) = (|| rcx.value(0, rest[0].into()), rcx.value(rest[1], word(2)));
                let result = match opcode {
                    0x14 => Some(other),
                    0x24 => own().checked_add(other),
                    0x34 => own().checked_sub(other),
                    0x44 => own().checked_div(other),
                    0x54 => own().checked_mul(other),
                    _ => other.checked_abs(),
                };
                rcx.variables[usize::from(rest[0])] = Some(result.expect("no overflow or division by 0"));
            }
            0x27 | 0x72 => {
                let distance =
                    isize::from(rest[0] & 0x7F) + if opcode == 0x72 { 128 * isize::from(rest[1]) } else { 0 };
                step = 1 + if rest[0] < 0x80 { distance } else { -distance };
            }
            0x85 | 0x95 => {
                let (first, second) = (rcx.value(rest[0] & 0x3F, word(2)), rcx.value(rest[1], rest[4].into()));
                if [first <= second, first >= second, first != second, first == second][usize::from(rest[0] >> 6)] {
                    step = 6 + if opcode == 0x85 { isize::from(rest[5]) } else { isize::from(word(5)) };
                }
            }
            0x13 => ports.for_each(|port| powers[port] = Some(rcx.value(rest[1], rest[2].into()))),
            0xE1 => ports.for_each(|port| directions[port] = Some(if rest[0] < 0x80 { -1.0 } else { 1.0 })),
            0x21 if rest[0] & 0xC0 == 0x40 => ports.for_each(|port| rcx.bench.order(port, None)),
            0x21 if rest[0] & 0xC0 == 0x80 => ports.for_each(|port| {
                let power = powers[port].filter(|power| (0..8).contains(power)).expect("a power from 0 to 7");
                let share = f32::from(power + 1) / 8.0 * directions[port].expect("a direction");
                rcx.bench.order(port, Some(share * rcx.bench.scene.full_speed_deg_s));
            }),
            0x23 => rcx.bench.play_note(),
            0x33 => rcx.bench.on_screen = Some(rcx.value(9, rcx.value(rest[0], word(1)) - 1).into()),
            0x32 | 0x42 => rcx.inputs[usize::from(rest[0])][usize::from(opcode == 0x42)] = rest[1],
            0x43 => rcx.bench.now_ms += 10.0 * f64::from(rcx.value(rest[0], word(1))),
            0xA1 => rcx.timer_start_ms = rcx.bench.now_ms,
            _ => panic!("unknown opcode {opcode:02X}"),
        }
        at = at.checked_add_signed(step).unwrap();
        if rcx.bench.now_ms >= rcx.bench.scene.start_ms {
            rcx.bench.now_ms += rcx.bench.scene.work_ms / 10.0;
        }
    }
    rcx.bench.outcome
}
