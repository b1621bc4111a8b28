//! Whole uploads, over real pseudo-terminals.

use std::path::PathBuf;
use std::thread;

use hatchbot::brick::Brick;
use hatchbot::brick::send::{Device, Failure, Parcel, Plug, Progress, Sending, Sent, Stage};
use tempfile::TempDir;

use super::stand_in::{Manner, StandIn};
use super::{BRICKS, HUBS, failures, parcel, place, program, send, wait_for};

/// So that the cases wait out their time limits together.
fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}

fn assert_retry_works(brick: Brick, stand_in: &StandIn) {
    stand_in.behave(Manner::Willing);
    assert!(stand_in.is_free());
    assert_eq!(send(parcel(brick, &program(150)), &stand_in.path()).map(|sent| sent.brick), Ok(brick));
    assert_eq!(stand_in.stored(), [(place(brick), program(150))]);
}

#[test]
fn every_brick_stores_and_starts_the_exact_program() {
    side_by_side(BRICKS, |brick| {
        let stand_in = StandIn::new(brick, Manner::Willing);
        let plugs = vec![Plug { port: 1, device: Device::Motor }, Plug { port: 5, device: Device::Distance }];
        stand_in.plug(&plugs);
        let parcel = Parcel { plugs: plugs.clone(), ..parcel(brick, &program(2501)) };
        let sending = Sending::start(parcel, Some(stand_in.path()), None);
        let stored_as = matches!(brick, Brick::Ev3 | Brick::Nxt).then(|| "jeep".to_owned());
        let plugged = HUBS.contains(&brick).then_some(plugs);
        assert_eq!(wait_for(|| sending.outcome()), Ok(Sent { brick, stored_as, plugged }));
        assert!(stand_in.is_free());
        assert_eq!(sending.progress(), Progress { stage: Stage::Done, share: 1.0 });
        assert_eq!((stand_in.stored(), stand_in.started()), (vec![(place(brick), program(2501))], Some(place(brick))));
    });
}

#[test]
fn each_failure_is_told_apart_and_a_retry_works() {
    let told = failures().into_iter().map(|(brick, manner, failure, _)| (brick, manner, failure));
    let vanishing = BRICKS.map(|brick| (brick, Manner::Vanishes, Failure::Unplugged));
    side_by_side(told.chain(vanishing), |(brick, manner, failure)| {
        let stand_in = StandIn::new(brick, manner);
        assert_eq!(send(parcel(brick, &program(100)), &stand_in.path()), Err(failure), "{brick:?} {manner:?}");
        assert_eq!(stand_in.started(), None);
        if manner == Manner::Refuses {
            wait_for(|| {
                stand_in.with(|model| model.state.open.is_empty() && model.state.stored.is_empty()).then_some(())
            });
        }
        assert_retry_works(brick, &stand_in);
    });
}

#[test]
fn cancelling_or_dropping_releases_the_port() {
    side_by_side(BRICKS, |brick| {
        let stand_in = StandIn::new(brick, Manner::Stalls);
        let stalled = || {
            stand_in.behave(Manner::Stalls);
            let sending = Sending::start(parcel(brick, b"x"), Some(stand_in.path()), None);
            wait_for(|| stand_in.with(|model| model.state.cut_off).then_some(()));
            sending
        };
        let sending = stalled();
        assert_eq!((sending.outcome(), sending.progress().stage), (None, Stage::Writing));
        assert_eq!(send(parcel(brick, b"y"), &stand_in.path()), Err(Failure::Busy { port: stand_in.path() }));
        sending.cancel();
        assert_eq!(wait_for(|| sending.outcome()), Err(Failure::Cancelled));
        assert!(stand_in.is_free());

        drop(stalled());
        wait_for(|| stand_in.is_free().then_some(()));
        assert_retry_works(brick, &stand_in);

        drop(stalled());
        stand_in.behave(Manner::Willing);
        assert!(send(parcel(brick, b"at once"), &stand_in.path()).is_ok());
    });
}

#[test]
fn the_log_has_every_byte_even_after_a_failure() {
    let (stand_in, folder) = (StandIn::new(Brick::Nxt, Manner::Refuses), TempDir::new().unwrap());
    let send_logged = |log: PathBuf| {
        let sending = Sending::start(parcel(Brick::Nxt, b"abcd"), Some(stand_in.path()), Some(log));
        wait_for(|| sending.outcome()).unwrap_err()
    };
    assert!(matches!(send_logged(folder.path().join("no/such/log")), Failure::LogNotWritable { .. }));
    assert!(stand_in.with(|model| model.state.requests.is_empty()));

    send_logged(folder.path().join("log"));
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    let lines: Vec<Vec<&str>> = log.lines().map(|line| line.splitn(3, ' ').collect()).collect();
    let marked = |mark| lines.iter().filter(|line| line[1] == mark).map(|line| line[2]).collect::<Vec<_>>().join(" ");
    assert!(lines.iter().map(|line| line[0].parse::<f64>().unwrap()).is_sorted());
    assert!(marked(">").starts_with("02 00 01 88 02") && marked(">").ends_with("61 62 63 64 03 00 81 84 00"), "{log}");
    assert!(marked("<").starts_with("07 00 02 88 00") && marked("<").ends_with("02 83 8A 00 00 00"), "{log}");
    assert!(marked("#").contains(&stand_in.path()) && marked("#").contains("Refused"), "{log}");
}
