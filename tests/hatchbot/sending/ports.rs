//! Finding and opening a port. No test here may reach a real hub on a developer's desk.

use hatchbot::brick::Brick;
use hatchbot::brick::send::{Failure, Parcel, Sending, port};
use serialport::{ErrorKind, Parity, SerialPortInfo, SerialPortType, UsbPortInfo};
use tempfile::TempDir;

use super::{parcel, send, wait_for};

#[test]
fn only_a_lone_hub_is_chosen_unasked() {
    let usb = |name: &str, vid, pid| {
        let usb = UsbPortInfo { vid, pid, serial_number: None, manufacturer: None, product: None };
        SerialPortInfo { port_name: name.into(), port_type: SerialPortType::UsbPort(usb) }
    };
    let listed = [
        SerialPortInfo { port_name: "headset".into(), port_type: SerialPortType::BluetoothPort },
        usb("another maker's", 0x2341, 0x0010),
        usb("SPIKE Essential", 0x0694, 0x000D),
        usb("/dev/tty.usbmodem1", 0x0694, 0x0009),
        usb("/dev/cu.usbmodem1", 0x0694, 0x0009),
        usb("COM7", 0x0694, 0x0010),
    ];
    let choose = |brick, count: usize| port::choose(brick, port::hubs_among(listed[..count].to_vec()));
    assert_eq!(choose(Brick::Spike, 3), Err(Failure::NoneFound));
    assert_eq!(choose(Brick::Inventor, 5), Ok("/dev/cu.usbmodem1".into()));
    assert_eq!(
        choose(Brick::Spike, 6),
        Err(Failure::SeveralFound { ports: vec!["/dev/cu.usbmodem1".into(), "COM7".into()] })
    );
    assert_eq!(choose(Brick::Ev3, 5), Err(Failure::PortNeeded { brick: Brick::Ev3 }));

    let sending = Sending::start(parcel(Brick::Rcx, b"x"), None, None);
    assert_eq!(wait_for(|| sending.outcome()), Err(Failure::PortNeeded { brick: Brick::Rcx }));
}

/// A pseudo-terminal forgets its parity and has no DTR, so these are checked before opening.
#[test]
fn each_brick_has_its_own_line_settings() {
    let line = |baud, parity| serialport::new("port", baud).parity(parity).dtr_on_open(true);
    assert_eq!(port::settings(Brick::Rcx, "port"), line(2400, Parity::Odd));
    assert_eq!(port::settings(Brick::Spike, "port"), line(115_200, Parity::None));
}

#[test]
fn a_port_that_will_not_open_says_why() {
    let folder = TempDir::new().unwrap();
    let port = folder.path().join("homework").to_str().unwrap().to_owned();
    assert_eq!(send(parcel(Brick::Spike, b"x"), &port), Err(Failure::NoSuchPort { port: port.clone() }));

    std::fs::write(&port, "mine").unwrap();
    assert!(matches!(send(parcel(Brick::Spike, b"x"), &port), Err(Failure::CannotOpen { .. })));
    assert_eq!(std::fs::read(&port).unwrap(), b"mine");

    // Tests may run as root, to whom nothing is denied.
    let denied = serialport::Error::new(ErrorKind::Io(std::io::ErrorKind::PermissionDenied), "denied");
    assert_eq!(port::why_not_opened(&port, &denied), Failure::NoPermission { port });
}

#[test]
fn a_bad_parcel_is_refused_before_the_port_is_opened() {
    let refusal = |parcel| send(parcel, "no such port").unwrap_err();
    for (brick, slot, slots) in [(Brick::Spike, 20, 0..=19), (Brick::Rcx, 0, 1..=5), (Brick::Rcx, 6, 1..=5)] {
        assert_eq!(refusal(Parcel { slot, ..parcel(brick, b"x") }), Failure::NoSuchSlot { slot, slots });
    }
    let without = Parcel { programs: Vec::new(), ..parcel(Brick::Ev3, b"") };
    for parcel in [without, parcel(Brick::Ev3, b""), parcel(Brick::Pybricks, b"x"), parcel(Brick::Ev3dev, b"x")] {
        assert_eq!(refusal(parcel), Failure::NothingToSend);
    }
}

#[test]
fn no_hub_no_permission_and_a_busy_port_each_have_their_own_next_step() {
    let opening = |kind| port::why_not_opened("/dev/ttyACM0", &serialport::Error::new(kind, "the system's words"));
    let cases = [
        (port::choose(Brick::Spike, Vec::new()).unwrap_err(), "Switch the hub on and plug it in"),
        (opening(ErrorKind::Io(std::io::ErrorKind::PermissionDenied)), "join the dialout group"),
        (opening(ErrorKind::NoDevice), "Close the LEGO app"),
    ];
    for (failure, own_step) in &cases {
        for (_, step) in &cases {
            assert_eq!(failure.to_string().contains(step), step == own_step, "{failure}");
        }
    }
}
