//! Bytes that others' assemblers made: `nqc` for the RCX, and `lmsasm` and `ev3_dc` for the EV3.

use hatchbot::brick::{
    ev3_bytecode::{self as ev3, Operand::*, instruction},
    rcx_bytecode::{self as rcx, Source::*, Test},
};
use itertools::Itertools;

fn hex(bytes: Vec<u8>) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).join(" ")
}

#[test]
fn rcx_bytecode() {
    assert_eq!(hex(rcx::arithmetic(rcx::SET, 0, Sensor(1))), "14 00 09 01 00");
    assert_eq!(hex(rcx::arithmetic(rcx::MULTIPLY, 0, Constant(-37))), "54 00 02 DB FF");
    assert_eq!(hex(rcx::arithmetic(rcx::ADD, 1, Variable(0))), "24 01 00 00 00");
    // From address 38 to 49.
    assert_eq!(hex(rcx::skip_if(Constant(0), Test::AtLeast, Variable(1), 49 - 38 - 7)), "85 42 00 00 00 01 05");
    assert_eq!(hex(rcx::back(61 - 18)), "27 AC");
    assert_eq!(hex(rcx::back(393 - 78)), "72 BC 02");
}

#[test]
fn ev3_operands() {
    let operands = [Whole(31), Whole(-31), Whole(32), Whole(128), Whole(100_000), Local(32), Global(256)];
    let answers = ["1F", "21", "81 20", "82 80 00", "83 A0 86 01 00", "C1 20", "E2 00 01"];
    assert_eq!(operands.map(|operand| hex(operand.bytes())), answers);
}

#[test]
fn an_ev3_image_of_one_neuron() {
    let tick = [
        instruction(0x9D, &[Whole(0), Whole(2), Whole(0), Whole(0), Local(0)]),
        instruction(0x1B, &[Local(0), Float(0.5), Local(0)]),
        instruction(0x13, &[Local(0), Float(-1.25), Local(4)]),
        instruction(0x4B, &[Local(4), Float(0.0), Local(12)]),
        instruction(0x5C, &[Local(12), Whole(50), Whole(-50), Local(13)]),
        instruction(0xA4, &[Whole(0), Whole(2), Local(13)]),
        instruction(0xA6, &[Whole(0), Whole(2)]),
        instruction(0x85, &[Whole(100), Local(8)]),
        instruction(0x86, &[Local(8)]),
    ];
    assert_eq!(
        hex(ev3::image(&ev3::for_ever(tick.concat()), 14)),
        "4C 45 47 4F 4F 00 00 00 00 00 01 00 00 00 00 00 1C 00 00 00 00 00 00 00 0E 00 00 00 \
        9D 00 02 00 00 40 1B 40 83 00 00 00 3F 40 13 40 83 00 00 A0 BF 44 4B 44 00 4C \
        5C 4C 81 32 81 CE 4D A4 00 02 4D A6 00 02 85 81 64 48 86 48 40 82 CE FF 0A"
    );
}
