//! Other people's clients accept the stand-ins, and say to them what we say.

use std::process::{Command, Output};

use hatchbot::brick::Brick;
use tempfile::TempDir;

use super::stand_in::{Manner, StandIn};
use super::{parcel, place, program, send};

fn requests(stand_in: &StandIn) -> Vec<Vec<u8>> {
    stand_in.with(|model| model.state.requests.clone())
}

fn our_requests(brick: Brick, program: &[u8]) -> Vec<Vec<u8>> {
    let stand_in = StandIn::new(brick, Manner::Willing);
    send(parcel(brick, program), &stand_in.path()).unwrap();
    requests(&stand_in)
}

#[test]
#[ignore = "needs nqc"]
fn nqc_sends_an_rcx_what_we_send() {
    let folder = TempDir::new().unwrap();
    let steps = "x += SENSOR_2; x *= -37; if (x > 0) OnFwd(OUT_A); else OnRev(OUT_A); Wait(10);".repeat(3);
    std::fs::write(folder.path().join("in.nqc"), format!("int x; task main() {{ while (true) {{ {steps} }} }}"))
        .unwrap();
    let nqc = |arguments: &[&str]| Command::new("nqc").args(arguments).current_dir(&folder).output().expect("nqc");
    let download = |stand_in: &StandIn| nqc(&[&format!("-S{}", stand_in.path()), "-d", "-pgm", "5", "in.nqc", "-run"]);

    assert!(nqc(&["-Oout.rcx", "in.nqc"]).status.success());
    let image = std::fs::read(folder.path().join("out.rcx")).unwrap();
    let task = &image[16..][..u16::from_le_bytes([image[14], image[15]]).into()];

    let stand_in = StandIn::new(Brick::Rcx, Manner::Willing);
    let output = download(&stand_in);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(stand_in.stored(), [(place(Brick::Rcx), task.to_vec())]);
    assert_eq!(stand_in.started(), Some(place(Brick::Rcx)));

    // Only we ask for the firmware's version, and only `nqc` for the battery's level.
    let shared = |mut requests: Vec<Vec<u8>>| {
        requests.retain(|request| !matches!(request[0], 0x15 | 0x30));
        requests
    };
    assert_eq!(shared(our_requests(Brick::Rcx, task)), shared(requests(&stand_in)));

    for (manner, words) in [
        (Manner::Full, "Not enough free memory"),
        (Manner::Mute, "No reply"),
        (Manner::NoEcho, "Problem talking to IR device"),
        (Manner::NoFirmware, "No firmware"),
    ] {
        assert_fails_with(&download(&StandIn::new(Brick::Rcx, manner)), words);
    }
}

#[test]
#[ignore = "needs nxt-python"]
fn nxt_python_sends_an_nxt_what_we_send() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("jeep.rxe");
    std::fs::write(&file, program(500)).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand-ins/clients/nxt_upload.py");
    let upload = |stand_in: &StandIn| {
        Command::new("python").args([script, &stand_in.path()]).arg(&file).output().expect("python")
    };

    let stand_in = StandIn::new(Brick::Nxt, Manner::Plain);
    let output = upload(&stand_in);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(our_requests(Brick::Nxt, &program(500)), requests(&stand_in));

    // This time there is a program to stop and a file to replace.
    assert!(upload(&stand_in).status.success());
    assert_eq!(stand_in.stored(), [(place(Brick::Nxt), program(500))]);
    assert_eq!(stand_in.started(), Some(place(Brick::Nxt)));
}

fn assert_fails_with(output: &Output, words: &str) {
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
}
