//! Sending a program to a brick.
//!
//! An [`Upload`] speaks a brick's protocol, with no port, thread or clock of its own. [`Sending`] drives one over a
//! serial port.

mod console;
mod ev3;
mod failure;
pub mod frames;
mod hub;
mod legacy;
mod link;
mod log;
mod nxt;
mod parcel;
mod plugs;
pub mod port;
pub mod rcx;
mod sending;
mod spike;
mod upload;

pub use console::Listening;
pub use failure::{Failure, Firmware};
pub use parcel::{Parcel, Progress, Sent, Stage};
pub use plugs::{Device, Plug};
pub use port::ports;
pub use sending::{Sending, has_serial_ports};
pub use upload::Upload;
