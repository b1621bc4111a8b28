//! From a robot to a program on a LEGO brick: writing the program, and sending it.

mod packing;
mod program;
pub mod send;
mod tuning;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::robot::Kit;
pub use packing::hub_plugs;
pub use program::survey;
pub use program::{Form, Job, Levels, Misfit, ev3_bytecode, fit, rcx_bytecode, upload, write};
pub use tuning::{TestDriveSeen, Tuning};

/// What a program is written for: a brick, with the firmware that it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Brick {
    /// SPIKE Prime, with SPIKE App 3
    Spike,
    /// Robot Inventor, or SPIKE Prime with SPIKE App 2
    Inventor,
    /// Either hub, with Pybricks
    Pybricks,
    /// EV3, with LEGO's firmware
    Ev3,
    /// EV3, with ev3dev
    Ev3dev,
    /// NXT
    Nxt,
    /// RCX
    Rcx,
}

impl Brick {
    /// What a set's brick runs when it comes out of the box.
    pub fn of(kit: Kit) -> Self {
        match kit {
            Kit::Spike => Self::Spike,
            Kit::Inventor => Self::Inventor,
            Kit::Ev3 => Self::Ev3,
            Kit::Nxt => Self::Nxt,
            Kit::Rcx => Self::Rcx,
        }
    }

    /// The sets whose brick can run it, the usual one first.
    pub fn kits(self) -> &'static [Kit] {
        match self {
            Self::Spike | Self::Pybricks => &[Kit::Spike, Kit::Inventor],
            Self::Inventor => &[Kit::Inventor, Kit::Spike],
            Self::Ev3 | Self::Ev3dev => &[Kit::Ev3],
            Self::Nxt => &[Kit::Nxt],
            Self::Rcx => &[Kit::Rcx],
        }
    }

    /// As it is typed after `--brick`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
