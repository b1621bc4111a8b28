//! Bytes from other people's software: LEGO's example code, `nqc`, `nxt-python` and `ev3_dc`.

use std::time::Duration;

use hatchbot::brick::Brick;
use hatchbot::brick::send::frames::{Unpacker, crc, pack};
use hatchbot::brick::send::{Parcel, Upload, rcx};

use super::parcel;

/// `3*41` is three bytes of 41.
fn hex(text: &str) -> Vec<u8> {
    let run = |word: &str| {
        let (count, byte) = word.split_once('*').unwrap_or(("1", word));
        vec![u8::from_str_radix(byte, 16).unwrap(); count.parse().unwrap()]
    };
    text.split_whitespace().flat_map(run).collect()
}

/// Checks that the upload writes just these requests, and succeeds when given these replies.
fn converse(parcel: Parcel, script: &[(&str, &str)]) {
    let echoes = parcel.programs[0].0 == Brick::Rcx;
    let mut upload = Upload::new(parcel);
    let mut ticks = (0..3000).map(|tick| Duration::from_millis(10 * tick));
    let mut arrived = Vec::new();
    for (request, reply) in script {
        let mut written = Vec::new();
        while written.is_empty() {
            assert_eq!(upload.advance(ticks.next().unwrap(), &std::mem::take(&mut arrived)), None, "before {request}");
            written = std::iter::from_fn(|| upload.next_write()).flatten().collect();
        }
        assert_eq!(written, hex(request), "{request}");
        arrived = if echoes { [written, hex(reply)].concat() } else { hex(reply) };
    }
    upload.advance(ticks.next().unwrap(), &arrived).unwrap().unwrap();
    assert_eq!(upload.next_write(), None);
}

const BEGIN: &str = "0D 0F 73 71 6C 64 71 62 6E 2D 73 7A 00 04 AE 4B 83 FB 02";
const CHUNK: &str = "0A 13 AE 4B 83 FB 0A 0F 73 71 6A 6D 77 2B 32 2A 09 02";

#[test]
fn spike_frames() {
    for (message, frame) in [
        ("", "00 02"),
        ("00", "00 00 02"),
        ("00 01 02 03", "00 54 A8 07 00 02"),
        ("46 00", "07 45 00 02"),
        ("0C 70 72 6F 67 72 61 6D 2E 70 79 00 00 AD 48 80 F8", BEGIN),
        ("10 AD 48 80 F8 09 00 70 72 69 6E 74 28 31 29 0A", CHUNK),
        ("1E 00 00", "07 1D 00 00 02"),
        ("1E 01 00", "5B 1D 00 00 02"),
        ("0D 00", "07 0E 00 02"),
        ("11 01", "5B 12 00 02"),
        ("20 01", "5B 23 00 02"),
        ("83*41", "55 83*42 02"),
        ("84*41", "FC 84*42 00 02"),
        ("85*41", "FC 84*42 07 42 02"),
        ("83*41 02", "FD 83*42 00 02"),
        ("84*41 00", "FC 84*42 00 00 02"),
        ("01 01", "54 54 00 02"),
        ("03 02 03 00", "AF 00 07 00 00 02"),
    ] {
        assert_eq!(pack(&hex(message)), hex(frame), "{message}");
        let mut frames = Unpacker::default();
        let heard: Vec<_> = hex(frame).into_iter().filter_map(|byte| frames.hear(byte)).collect();
        assert_eq!(heard, [hex(message)], "{frame}");
    }
}

#[test]
fn spike_checksums() {
    for (text, expected) in [("", 0), ("1234", 0x9BE3_E0A3), ("123456789", 0x77D5_5834), ("print(1)\n", 0xF880_48AD)] {
        assert_eq!(crc(0, text.as_bytes()), expected, "{text}");
    }
    assert_eq!(crc(0, b"print(1)"), 0xED90_A708);
    assert_eq!(crc(0xED90_A708, b"\n"), 0xF880_48AD);
    assert_eq!(crc(crc(0, b"print"), b"(1)\n"), 0x8C24_38CC, "cut where it needs padding");
}

#[test]
fn spike_upload() {
    let framed = |message| pack(&hex(message)).iter().map(|byte| format!("{byte:02X} ")).collect::<String>();
    converse(
        Parcel { slot: 0, ..parcel(Brick::Spike, b"print(1)\n") },
        &[
            ("02 00 00 02", &framed("01 8*00 00 02 00 02 00 01 00 00")),
            (&format!("02 {}", framed("28 64 00")), &framed("3C 02 00 00 64")),
            (&framed("28 00 00"), &framed("29 00")),
            ("5B 1D 00 00 02", &format!("5B 23 00 02 {}", framed("1F 00"))),
            ("07 45 00 02", &framed("47 01")),
            (BEGIN, "07 0E 00 02"),
            (CHUNK, &framed("11 00")),
            ("07 1D 00 00 02", &framed("1F 00")),
        ],
    );
}

#[test]
fn rcx_upload() {
    assert_eq!(rcx::packet(&[0x18]), hex("55 FF 00 18 E7 18 E7"));
    let zeros = "00 FF ".repeat(21);
    let (fine, fine_toggled) = ("55 FF 00 BA 45 00 FF BA 45", "55 FF 00 B2 4D 00 FF B2 4D");
    converse(
        parcel(Brick::Rcx, &hex("60*00 00 27 AC")),
        &[
            ("55 FF 00 10 EF 10 EF", "55 FF 00 EF 10 EF 10"),
            (
                "55 FF 00 15 EA 01 FE 03 FC 05 FA 07 F8 0B F4 30 CF",
                "55 FF 00 EA 15 00 FF 03 FC 00 FF 01 FE 00 FF 03 FC 00 FF 09 F6 FA 05",
            ),
            ("55 FF 00 91 6E 04 FB 95 6A", "55 FF 00 6E 91 6E 91"),
            ("55 FF 00 50 AF 50 AF", "55 FF 00 AF 50 AF 50"),
            ("55 FF 00 40 BF 40 BF", "55 FF 00 BF 40 BF 40"),
            ("55 FF 00 70 8F 70 8F", "55 FF 00 8F 70 8F 70"),
            ("55 FF 00 25 DA 00 FF 00 FF 00 FF 3F C0 00 FF 64 9B", "55 FF 00 DA 25 00 FF DA 25"),
            (&format!("55 FF 00 45 BA 01 FE 00 FF 14 EB 00 FF {zeros} 5A A5"), fine),
            (&format!("55 FF 00 4D B2 02 FD 00 FF 14 EB 00 FF {zeros} 63 9C"), fine_toggled),
            (&format!("55 FF 00 45 BA 03 FC 00 FF 14 EB 00 FF {zeros} 5C A3"), fine),
            ("55 FF 00 4D B2 00 FF 00 FF 03 FC 00 FF 00 FF 27 D8 AC 53 D3 2C F6 09", fine_toggled),
            ("55 FF 00 51 AE 05 FA 56 A9", "55 FF 00 AE 51 AE 51"),
            ("55 FF 00 71 8E 00 FF 71 8E", "55 FF 00 8E 71 8E 71"),
        ],
    );
}

#[test]
fn nxt_upload() {
    let name = "6A 65 65 70 2E 72 78 65 12*00";
    converse(
        parcel(Brick::Nxt, b"abcd"),
        &[
            ("02 00 01 88", "07 00 02 88 00 7C 01 1F 01"),
            ("02 00 00 01", "03 00 02 01 EC"),
            (&format!("16 00 01 85 {name}"), &format!("17 00 02 85 87 {name}")),
            (&format!("1A 00 01 81 {name} 04 00 00 00"), "04 00 02 81 00 00"),
            ("07 00 01 83 00 61 62 63 64", "06 00 02 83 00 00 04 00"),
            ("03 00 01 84 00", "04 00 02 84 00 00"),
            (&format!("16 00 00 00 {name}"), "03 00 02 00 00"),
        ],
    );
}

#[test]
fn ev3_upload() {
    let image = "4C 45 47 4F 4F 00 00 00 00 00 01 00 00 00 00 00 1C 00 00 00 00 00 00 00 0E 00 00 00 \
                 9D 00 02 00 00 40 1B 40 83 00 00 00 3F 40 13 40 83 00 00 A0 BF 44 4B 44 00 4C \
                 5C 4C 81 32 81 CE 4D A4 00 02 4D A6 00 02 85 81 64 48 86 48 40 82 CE FF 0A";
    let path = "2E 2E 2F 70 72 6A 73 2F 6A 65 65 70 2F 6A 65 65 70 2E 72 62 66 00";
    converse(
        parcel(Brick::Ev3, &hex(image)),
        &[
            ("07 00 00 00 00 00 00 02 01", "03 00 00 00 02"),
            (&format!("1E 00 01 00 01 92 4F 00 00 00 {path}"), "06 00 01 00 03 92 00 00"),
            (&format!("54 00 02 00 01 93 00 {image}"), "06 00 02 00 03 93 08 00"),
            (&format!("26 00 03 00 00 00 20 C0 08 01 84 {path} 40 44 03 01 40 44 00"), "03 00 03 00 02"),
        ],
    );
}
