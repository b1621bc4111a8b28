//! Finding a brick's serial port, and how to open it. Nothing here opens one.

use std::io;

use itertools::Itertools;
use serialport::{ErrorKind, Parity, SerialPortBuilder, SerialPortInfo, SerialPortType};

use super::{Failure, rcx};
use crate::brick::Brick;

pub(super) const LEGO_VENDOR: u16 = 0x0694;
/// SPIKE Prime and Robot Inventor.
pub(super) const HUB_PRODUCTS: [u16; 2] = [0x0009, 0x0010];

/// The ports of the SPIKE Prime and Robot Inventor hubs on USB.
pub fn hubs() -> Vec<String> {
    hubs_among(available())
}

/// Every serial port, for the user to choose from.
pub fn ports() -> Vec<String> {
    names(available())
}

fn available() -> Vec<SerialPortInfo> {
    // `serialport` panics without this folder, which some containers lack.
    if cfg!(target_os = "linux") && std::fs::read_dir("/sys/class/tty").is_err() {
        return Vec::new();
    }
    serialport::available_ports().unwrap_or_default()
}

pub fn hubs_among(mut ports: Vec<SerialPortInfo>) -> Vec<String> {
    ports.retain(|port| {
        let SerialPortType::UsbPort(usb) = &port.port_type else { return false };
        usb.vid == LEGO_VENDOR && HUB_PRODUCTS.contains(&usb.pid)
    });
    names(ports)
}

fn names(ports: Vec<SerialPortInfo>) -> Vec<String> {
    // macOS lists each port twice: as tty.* for calls that come in, and as cu.* for those that go out.
    ports.into_iter().map(|port| port.port_name).filter(|name| !name.starts_with("/dev/tty.")).sorted().collect()
}

/// The port to use when the user has named none.
pub fn choose(brick: Brick, hubs: Vec<String>) -> Result<String, Failure> {
    match &hubs[..] {
        _ if !brick.is_lego_hub() => Err(Failure::PortNeeded { brick }),
        [] => Err(Failure::NoneFound),
        [only] => Ok(only.clone()),
        _ => Err(Failure::SeveralFound { ports: hubs }),
    }
}

pub(super) fn baud_and_parity(brick: Brick) -> (u32, Parity) {
    if brick == Brick::Rcx { (rcx::BAUD, Parity::Odd) } else { (115_200, Parity::None) }
}

pub fn settings(brick: Brick, port: &str) -> SerialPortBuilder {
    let (baud, parity) = baud_and_parity(brick);
    // A pseudo-terminal on macOS opens only if no speed is set.
    let baud = if cfg!(target_os = "macos") && port.starts_with("/dev/ttys") { 0 } else { baud };
    // On Windows, a hub sends nothing until DTR is raised.
    serialport::new(port, baud).parity(parity).dtr_on_open(true)
}

pub fn why_not_opened(port: &str, error: &serialport::Error) -> Failure {
    let port = port.to_owned();
    match error.kind {
        // Windows gives the same error for a port that is taken and one that is absent.
        ErrorKind::NoDevice if cfg!(windows) && !ports().iter().any(|name| name.eq_ignore_ascii_case(&port)) => {
            Failure::NoSuchPort { port }
        }
        ErrorKind::NoDevice => Failure::Busy { port },
        ErrorKind::Io(io::ErrorKind::NotFound) => Failure::NoSuchPort { port },
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => Failure::NoPermission { port },
        _ => Failure::CannotOpen { port, reason: error.to_string() },
    }
}
