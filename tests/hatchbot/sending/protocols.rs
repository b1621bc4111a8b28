//! The protocols by a pretend clock, which makes waiting free and each run the same.

use std::time::Duration;

use hatchbot::brick::Brick;
use hatchbot::brick::send::frames::{Unpacker, pack};
use hatchbot::brick::send::{Device, Failure, Firmware, Listening, Parcel, Plug, Sent, Stage, Upload};
use itertools::Itertools;

use super::stand_in::{Manner, Model, Place};
use super::{HUBS, failures, parcel, place, program};

pub const TICK: Duration = Duration::from_millis(5);

/// Runs an upload to its end, and times it. `meddle` sees each tick's bytes on their way from the brick.
pub fn run_with(
    parcel: Parcel,
    model: &mut Model,
    mut meddle: impl FnMut(&mut Upload, &mut Vec<u8>, u32),
) -> (Result<Sent, Failure>, Duration) {
    let mut upload = Upload::new(parcel);
    for tick in 0..40_000 {
        let mut said = model.speak();
        meddle(&mut upload, &mut said, tick);
        let outcome = upload.advance(TICK * tick, &said);
        while let Some(bytes) = upload.next_write() {
            let packet = usize::from(model.state.sizes[0]).max(4);
            assert!(
                model.brick != Brick::Spike || model.state.sizes[0] == 0 || bytes.len() <= packet || bytes[0] == b'\r'
            );
            model.hear(&bytes);
        }
        if let Some(outcome) = outcome {
            return (outcome, TICK * tick);
        }
    }
    panic!("it never ended");
}

fn run(parcel: Parcel, model: &mut Model) -> Result<Sent, Failure> {
    run_with(parcel, model, |_, _, _| {}).0
}

pub fn assert_delivers(model: &mut Model, program: &[u8]) {
    let brick = model.brick;
    assert_eq!(run(parcel(brick, program), model).map(|sent| sent.brick), Ok(brick));
    assert_eq!(model.state.stored.get(&place(brick)).unwrap(), program, "{brick:?}");
    assert_eq!(model.state.started, Some(place(brick)));
    assert!(!model.state.reporting);
}

#[test]
fn each_failure_is_told_within_its_stated_time() {
    for (brick, manner, failure, seconds) in failures() {
        let (outcome, took) = run_with(parcel(brick, &program(100)), &mut Model::new(brick, manner, 1), |_, _, _| {});
        assert_eq!(outcome, Err(failure), "{brick:?} {manner:?}");
        assert!(took <= Duration::from_secs(seconds), "{brick:?} {manner:?} took {took:?}");
    }
}

#[test]
fn a_legacy_hub_has_time_to_restart_but_not_for_ever() {
    for (pause_s, expected) in
        [(14, Ok(())), (17, Err(Failure::Silent { brick: Brick::Inventor, stage: Stage::Writing }))]
    {
        let (mut held, mut since) = (Vec::new(), None);
        let mut model = Model::new(Brick::Inventor, Manner::Plain, 1);
        let (outcome, took) = run_with(parcel(Brick::Inventor, b"x"), &mut model, |_, said, tick| {
            since = since.or(said.starts_with(b"MicroPython").then_some(tick));
            held.append(said);
            if since.is_none_or(|since| (TICK * (tick - since)).as_secs() >= pause_s) {
                said.append(&mut held);
            }
        });
        assert_eq!(outcome.map(drop), expected);
        assert!(took <= Duration::from_secs(16));
    }
}

#[test]
fn a_hub_gets_the_program_for_its_firmware_or_none() {
    let programs = [(Brick::Spike, b"new".to_vec()), (Brick::Inventor, b"old".to_vec())];
    for (index, firmware) in [Firmware::App3, Firmware::Legacy].into_iter().enumerate() {
        let (hub, own) = &programs[index];
        let mut model = Model::new(*hub, Manner::Willing, 1);
        assert_eq!(run(parcel(HUBS[1 - index], b"other"), &mut model), Err(Failure::WrongFirmware(firmware)));
        assert!(model.state.stored.is_empty());
        let sent = run(Parcel { programs: programs.to_vec(), start: false, ..parcel(*hub, b"") }, &mut model).unwrap();
        assert_eq!((sent.brick, &model.state.stored[&place(*hub)], &model.state.started), (*hub, own, &None));
    }
}

#[test]
fn wrong_plugs_stop_the_upload_before_the_slot_is_touched() {
    let devices = [Device::Motor, Device::Motor, Device::Force, Device::Colour, Device::Distance, Device::Other];
    let all: Vec<Plug> = (0..).zip(devices).map(|(port, device)| Plug { port, device }).collect();
    let found = vec![all[0], Plug { port: 2, device: Device::Colour }];
    for hub in HUBS {
        let mut model = Model::new(hub, Manner::Willing, 1);
        assert_delivers(&mut model, b"earlier");
        let wanting = |plugs: &[Plug]| Parcel { plugs: plugs.to_vec(), ..parcel(hub, b"later") };

        model.state.plugs = found.clone();
        let (outcome, took) = run_with(wanting(&all[..3]), &mut model, |_, _, _| {});
        assert_eq!(outcome, Err(Failure::WrongPlugs { wanted: all[..3].to_vec(), found: found.clone() }));
        let words = "Port B needs a motor, but has nothing. Port C needs a force sensor, but has a colour sensor.";
        assert!(outcome.unwrap_err().to_string().starts_with(words));
        assert!(took <= Duration::from_secs(3) && !model.state.reporting && model.state.started.is_some());
        assert_eq!(model.state.stored[&place(hub)], b"earlier");

        assert_eq!(run(wanting(&[]), &mut model).unwrap().plugged.unwrap(), found);
        model.state.plugs = all.clone();
        assert_eq!(run(wanting(&all[..3]), &mut model).unwrap().plugged.unwrap(), all);
        assert_eq!(run(wanting(&all), &mut Model::new(hub, Manner::Unreporting, 1)).unwrap().plugged, None);
    }
}

#[test]
fn any_sizes_that_a_hub_reports_will_do() {
    for sizes in [[0; 3], [1; 3], [20, 30, 999], [509, 5000, 7], [u16::MAX; 3]] {
        let mut model = Model::new(Brick::Spike, Manner::Willing, 1);
        model.state.sizes = sizes;
        assert_delivers(&mut model, &program(if sizes[2] > 999 { 70_001 } else { 301 }));
    }
}

#[test]
fn the_rcx_is_asked_again_and_its_echo_is_never_taken_for_a_reply() {
    assert_delivers(&mut Model::new(Brick::Rcx, Manner::Garbles, 1), &program(300));
    // On the wire, these bytes hold a whole packet that refuses a block.
    assert_delivers(&mut Model::new(Brick::Rcx, Manner::Willing, 1), &[0xAA, 0xFF, 0xBA, 0x03, 0xBD]);
    let outcome = run(parcel(Brick::Rcx, &[0; 65_536]), &mut Model::new(Brick::Rcx, Manner::Willing, 1));
    assert_eq!(outcome, Err(Failure::Full { brick: Brick::Rcx }));
}

#[test]
fn handles_that_cut_off_uploads_kept_are_won_back() {
    for (brick, handles) in [(Brick::Ev3, 64), (Brick::Nxt, 4)] {
        let mut model = Model::new(brick, Manner::Stalls, 1);
        for number in 0..handles {
            model.behave(Manner::Stalls);
            run(Parcel { name: number.to_string(), ..parcel(brick, b"lost") }, &mut model).unwrap_err();
        }
        assert_eq!(model.state.open.len(), handles);
        model.behave(Manner::Willing);
        assert_delivers(&mut model, b"found");
    }
}

#[test]
fn every_name_gets_a_file_of_its_own() {
    let long = "The very fast robot of class four, number ";
    let names = [
        "Ada 2",
        "Zoë",
        "Zoé",
        "机器人",
        "ロボット",
        "",
        "../..",
        "*.*",
        "a\0b",
        &format!("{long}1"),
        &format!("{long}2"),
    ];
    for brick in [Brick::Ev3, Brick::Nxt] {
        let mut model = Model::new(brick, Manner::Willing, 1);
        let mut send =
            |name: &str| run(Parcel { name: name.into(), ..parcel(brick, b"x") }, &mut model).unwrap().stored_as;
        let shown = names.map(|name| send(name).unwrap());
        assert!(shown[0] == "Ada 2" && shown[1].starts_with("Zo-") && shown[3].starts_with("robot-"), "{shown:?}");
        assert_eq!(
            model.state.stored.into_keys().collect_vec(),
            shown.map(Place::Name).into_iter().sorted().collect_vec()
        );
    }
}

#[test]
fn a_second_urgent_start_drops_both_frames() {
    let mut frames = Unpacker::default();
    let stream = [&pack(b"lost")[..3], &[1, 9, 1], &pack(b"urgent"), &[9; 10_000], &[2], &pack(b"next")].concat();
    assert_eq!(stream.into_iter().filter_map(|byte| frames.hear(byte)).collect_vec(), [&b"urgent"[..], b"next"]);
}

#[test]
fn an_outdated_nxt_is_left_as_it_was() {
    let mut model = Model::new(Brick::Nxt, Manner::Outdated, 1);
    let failure = run(parcel(Brick::Nxt, &program(100)), &mut model).unwrap_err();
    crate::common::assert_says(&failure.to_string(), &["firmware 1.05", "1.28 or later", "Update it"]);
    assert_eq!(model.state.requests, [[0x01, 0x88]]);
}

/// It would take minutes if all that was printed were searched for the last words each time.
#[test]
fn a_hub_that_prints_without_end_is_given_up_on() {
    let mut model = Model::new(Brick::Spike, Manner::Plain, 1);
    let listening = Listening { until: "the end".to_owned(), patience: Duration::from_secs(20) };
    let mut upload = Upload::listening(parcel(Brick::Spike, &program(100)), Some(listening));
    let letters = pack(b"\x21t\0").repeat(1000);
    let outcome = (0..4000).find_map(|tick| {
        let said = if upload.progress().stage == Stage::Done { letters.clone() } else { model.speak() };
        let outcome = upload.advance(TICK * tick, &said);
        std::iter::from_fn(|| upload.next_write()).for_each(|bytes| model.hear(&bytes));
        outcome
    });
    assert_eq!(outcome, Some(Err(Failure::Silent { brick: Brick::Spike, stage: Stage::Done })));
}

#[test]
fn a_hub_is_listened_to_until_its_last_words_or_its_silence() {
    for (hub, last) in HUBS.into_iter().cartesian_product(["the end", "a crash"]) {
        let mut model = Model::new(hub, Manner::Willing, 1);
        let listening = Listening { until: "the end".to_owned(), patience: Duration::from_secs(20) };
        let mut upload = Upload::listening(parcel(hub, &program(100)), Some(listening));
        let lines = (0..40).map(|number| format!("line {number}")).chain([last.to_owned()]).collect_vec();
        let mut unprinted = lines.clone();
        let outcome = (0..40_000).find_map(|tick| {
            if upload.progress().stage == Stage::Done {
                model.state.to_print.extend(unprinted.drain(..));
            }
            let outcome = upload.advance(TICK * tick, &model.speak());
            std::iter::from_fn(|| upload.next_write()).for_each(|bytes| model.hear(&bytes));
            // A silent hub, since the pretend App 3 would chat on its console for ever.
            if unprinted.is_empty() && tick > 10_000 {
                model.behave(Manner::Mute);
            }
            outcome
        });
        let silence = Failure::Silent { brick: hub, stage: Stage::Done };
        assert_eq!(outcome.unwrap().err(), (last != "the end").then_some(silence));
        let printed = String::from_utf8(upload.take_printed()).unwrap();
        assert_eq!(printed.lines().filter(|line| !line.contains("console")).collect_vec(), lines, "{hub:?}");
    }
}
