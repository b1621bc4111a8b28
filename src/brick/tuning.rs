//! How one real robot, in one real room, differs from its body file.

use serde::{Deserialize, Serialize};

use crate::files::Checks;

/// Levels are in the percent that the brick reports. One that is not given is the brick's usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// What a floor sensor reads on the line, and beside it.
    pub black: Option<u8>,
    pub white: Option<u8>,
    /// What a light sensor reads facing away from the lamp, and close to it.
    pub dark: Option<u8>,
    pub bright: Option<u8>,
    /// Whether the program first turns once on the spot, and takes its levels from what it sees.
    pub calibrate: bool,
    /// Whether the motors on the body's left and right ports turn the other way from what the body says.
    pub flip_left: bool,
    pub flip_right: bool,
    /// Whether the motor on the left port really drives the right wheel, and the other way round.
    pub swap_motors: bool,
}

/// What a robot did in the test drive, which should go forward and then turn left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestDriveSeen {
    Right,
    /// It went forward, and then turned right.
    TurnedRight,
    WentBackward,
    /// In place of going forward.
    SpunLeft,
    SpunRight,
}

impl Tuning {
    /// Mends one fault. Another test drive shows whether there is a second.
    pub fn correct(&mut self, seen: TestDriveSeen) {
        use TestDriveSeen::*;
        let (left, right) = (matches!(seen, WentBackward | SpunLeft), matches!(seen, WentBackward | SpunRight));
        let (left_port, right_port) = if self.swap_motors { (right, left) } else { (left, right) };
        self.flip_left ^= left_port;
        self.flip_right ^= right_port;
        self.swap_motors ^= seen == TurnedRight;
    }

    pub fn check(&self, checks: &mut Checks) {
        for (field, level) in
            [("black", self.black), ("white", self.white), ("dark", self.dark), ("bright", self.bright)]
        {
            checks.range(field, level.unwrap_or(0), 0..=100, "percent");
        }
    }
}
