//! What holds of every upload, whatever the program, the moment or the replies.

use std::time::Duration;

use hatchbot::brick::Brick;
use hatchbot::brick::send::{Failure, Progress, Stage, Upload};
use hatchbot::random::Random;
use itertools::Itertools;
use proptest::prelude::*;

use super::protocols::{TICK, assert_delivers, run_with};
use super::stand_in::{Manner, Model};
use super::{BRICKS, parcel, place, program};
use crate::common::seeded;

fn bricks() -> impl Strategy<Value = Brick> {
    proptest::sample::select(&BRICKS)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_program_arrives_whole_and_progress_only_grows(brick in bricks(), size in 1..2100_usize, seed: u64) {
        let mut model = Model::new(brick, Manner::Willing, seed);
        let mut last = Progress::default();
        run_with(parcel(brick, &program(size)), &mut model, |upload, _, _| {
            let now = upload.progress();
            assert!(now.stage >= last.stage && (last.share..=1.0).contains(&now.share));
            last = now;
        }).0.unwrap();
        prop_assert_eq!(last, Progress { stage: Stage::Starting, share: 1.0 });
        prop_assert_eq!(&model.state.stored[&place(brick)], &program(size));
    }

    #[test]
    fn a_cancel_at_any_moment_ends_at_once_and_a_retry_works(brick in bricks(), share in 0.0..1.0_f64, seed: u64) {
        let (fresh, parcel) = (|| Model::new(brick, Manner::Willing, seed), parcel(brick, &program(1100)));
        let moment = run_with(parcel.clone(), &mut fresh(), |_, _, _| {}).1.mul_f64(share);
        let mut model = fresh();
        let (outcome, took) = run_with(parcel, &mut model, |upload, _, tick| {
            if TICK * tick >= moment {
                upload.cancel();
            }
        });
        prop_assert_eq!(outcome, Err(Failure::Cancelled));
        prop_assert!(took <= moment + TICK && !model.state.reporting);
        assert_delivers(&mut model, &program(90));
    }

    #[test]
    fn silence_from_any_moment_on_is_told_in_time(brick in bricks(), ticks in 0..200_u32, seed: u64) {
        let mut model = Model::new(brick, Manner::Willing, seed);
        let (outcome, took) = run_with(parcel(brick, &program(1100)), &mut model, |_, said, tick| {
            if tick >= ticks {
                said.clear();
            }
        });
        prop_assert!(matches!(outcome, Ok(_) | Err(Failure::Silent { .. } | Failure::NoEcho)), "{:?}", outcome);
        let stated = Duration::from_secs(if brick == Brick::Inventor { 18 } else { 9 });
        prop_assert!(took <= TICK * ticks + stated);
    }

    #[test]
    fn a_retry_works_wherever_the_cable_was_cut(brick in bricks(), mut room in 0..900_usize, seed: u64) {
        let mut model = Model::new(brick, Manner::Willing, seed);
        let mut upload = Upload::new(parcel(brick, &program(900)));
        let mut now = Duration::ZERO;
        while room > 0 {
            now += TICK;
            prop_assert_eq!(upload.advance(now, &model.speak()), None);
            let written = std::iter::from_fn(|| upload.next_write()).flatten().take(room).collect_vec();
            room -= written.len();
            model.hear(&written);
        }
        model.behave(Manner::Willing);
        assert_delivers(&mut model, &program(90));
    }

    /// Real replies with random bytes among them reach much further into a protocol than noise alone does.
    #[test]
    fn no_replies_can_make_an_upload_panic_or_hang(brick in bricks(), rate in 0.0..1.0_f32, seed: u64) {
        let mut model = Model::new(brick, Manner::Willing, seed);
        let mut random = Random::new(seed);
        let mut spoil = |byte| if random.chance(rate.powi(4)) { random.bits() as u8 } else { byte };
        let mut replies = Vec::new();
        run_with(parcel(brick, &program(200)), &mut model, |_, said, _| replies.push(said.clone())).0.unwrap();
        let mut upload = Upload::new(parcel(brick, &program(200)));
        let ended = (0..12_000).zip(replies.iter().cycle()).any(|(tick, reply)| {
            upload.advance(TICK * tick, &reply.iter().map(|&byte| spoil(byte)).collect_vec()).is_some()
        });
        prop_assert!(ended);
    }
}
