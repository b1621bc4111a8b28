//! How the EV3's virtual machine encodes instructions, and a program's file.

const OBJECT_END: u8 = 0x0A;
const JUMP: u8 = 0x40;
/// The file's header, and that of its one object.
const HEADER_BYTES: u32 = 28;

#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Whole(i32),
    Float(f32),
    Text(&'a str),
    /// A variable, by its offset in bytes.
    Local(u16),
    Global(u16),
    /// Bytes from the end of the instruction. It has one length, so that it can be known before the distance is.
    Offset(i16),
}

impl Operand<'_> {
    pub fn bytes(self) -> Vec<u8> {
        let long = |first: u8, rest: &[u8]| [&[first], rest].concat();
        let variable = |scope: u8, offset: u16| match offset {
            0..32 => vec![scope | offset as u8],
            32..256 => vec![scope | 0x81, offset as u8],
            _ => long(scope | 0x82, &offset.to_le_bytes()),
        };
        match self {
            // The most negative number of each width means "not a number".
            Self::Whole(number @ -31..=31) => vec![number as u8 & 0x3F],
            Self::Whole(number @ -127..=127) => vec![0x81, number as u8],
            Self::Whole(number @ -32_767..=32_767) => long(0x82, &(number as i16).to_le_bytes()),
            Self::Whole(number) => long(0x83, &number.to_le_bytes()),
            // Short forms are not converted, so only the float whose bits are all 0 has one.
            Self::Float(0.0) => vec![0],
            Self::Float(number) => long(0x83, &number.to_le_bytes()),
            Self::Text(text) => [&[0x84], text.as_bytes(), &[0]].concat(),
            Self::Local(offset) => variable(0x40, offset),
            Self::Global(offset) => variable(0x60, offset),
            Self::Offset(bytes) => long(0x82, &bytes.to_le_bytes()),
        }
    }
}

pub fn instruction(opcode: u8, operands: &[Operand]) -> Vec<u8> {
    [opcode].into_iter().chain(operands.iter().flat_map(|operand| operand.bytes())).collect()
}

/// The code, after a branch that jumps over it when its test holds.
pub fn unless(branch: u8, tested: &[Operand], code: Vec<u8>) -> Vec<u8> {
    [instruction(branch, &[tested, &[Operand::Offset(code.len() as i16)]].concat()), code].concat()
}

/// The code, then a branch back to its start when the test holds.
pub fn repeat_while(branch: u8, tested: &[Operand], code: Vec<u8>) -> Vec<u8> {
    let back = |bytes: usize| instruction(branch, &[tested, &[Operand::Offset(-(bytes as i16))]].concat());
    let branch = back(code.len() + back(0).len());
    [code, branch].concat()
}

pub fn for_ever(code: Vec<u8>) -> Vec<u8> {
    repeat_while(JUMP, &[], code)
}

/// A program of one thread. It names no firmware version, which every firmware accepts.
pub fn image(code: &[u8], local_bytes: u32) -> Vec<u8> {
    let size = HEADER_BYTES + code.len() as u32 + 1;
    let (version, objects, global_bytes, owner, triggers) = (0_u16, 1_u16, 0_u32, 0_u16, 0_u16);
    let parts: [&[u8]; 11] = [
        b"LEGO",
        &size.to_le_bytes(),
        &version.to_le_bytes(),
        &objects.to_le_bytes(),
        &global_bytes.to_le_bytes(),
        &HEADER_BYTES.to_le_bytes(),
        &owner.to_le_bytes(),
        &triggers.to_le_bytes(),
        &local_bytes.to_le_bytes(),
        code,
        &[OBJECT_END],
    ];
    parts.concat()
}
