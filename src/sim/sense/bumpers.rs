//! Bumpers are pressed by what the last move ran into, and then fade.

use std::{mem, sync::Arc};

use bevy::ecs::prelude::*;
use fearless_simd::{dispatch, f32x8, prelude::*};
use itertools::izip;

use super::{
    BANKS, Readings,
    beams::{Beams, Disc, Looks},
};
use crate::sim::{
    collide::Touches,
    lanes::{Lanes, load},
    lists::places_where,
    robots::{Parked, Pose},
    tables::Tables,
    tick::Given,
};

#[derive(Component, Clone, PartialEq)]
#[require(Presses)]
pub struct Bumpers {
    pub banks: Arc<[(usize, BumperBank)]>,
    /// A bit for each input that is a bumper plugged into a brick, and so is either pressed or not.
    pub switches: u32,
}

#[derive(Default, PartialEq)]
pub struct BumperBank {
    pub beams: Beams,
    pub fade_per_tick: Lanes,
}

/// What is left of each bumper's last press.
#[derive(Component, Default)]
pub struct Presses([Lanes; BANKS]);

pub fn sense(
    InMut(given): InMut<Given>,
    mut robots: Query<(&Pose, &Touches, &Bumpers, &mut Presses, &mut Readings), Without<Parked>>,
    tables: Res<Tables>,
    mut spare: Local<Looks<'static>>,
) -> Result {
    for (poses, touches, bumpers, mut presses, mut readings) in robots.contiguous_iter_mut()? {
        let mut looks = mem::take(&mut *spare);
        for robot in places_where(touches, |touches| touches.any) {
            for towards in touches[robot].directions() {
                for (index, bank) in bumpers[robot].banks.iter() {
                    looks.add((robot, *index), &bank.beams, u8::MAX, Disc::touch(poses[robot].to_own(*towards)));
                }
            }
        }
        let (presses, readings) = (presses.bypass_change_detection(), readings.bypass_change_detection());
        *spare = looks.look_up(&tables, given.instructions, |robot, input, felt| {
            let felt = if bumpers[robot].switches >> input & 1 == 1 { f32::from(felt >= 0.5) } else { felt };
            let press = &mut presses[robot].0.as_flattened_mut()[input];
            *press = press.max(felt);
        });
        dispatch!(given.instructions, simd => {
            for (bumpers, presses, readings) in izip!(bumpers, presses, readings) {
                for (index, bank) in bumpers.banks.iter() {
                    let pressed = load(simd, &presses.0[*index]);
                    (load(simd, &readings.0[*index]) + pressed).min(1.0).store_array(&mut readings.0[*index]);
                    let faded = pressed - load(simd, &bank.fade_per_tick);
                    // Rounding would leave a trace of the press after its last step.
                    faded.simd_gt(1e-4).select(faded, f32x8::splat(simd, 0.0)).store_array(&mut presses.0[*index]);
                }
            }
        });
    }
    Ok(())
}
