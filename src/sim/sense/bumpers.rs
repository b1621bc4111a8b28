//! Bumpers are pressed by what the last move ran into, and then fade.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use fearless_simd::{dispatch, f32x8, mask32x8, prelude::*};
use itertools::izip;

use super::{
    BANKS, Readings,
    beams::{Beams, Look, look_up_all},
};
use crate::sim::{
    Vectors,
    collide::Touches,
    lanes::{Lanes, add_to, load},
    robots::{Parked, Pose},
    tables::Tables,
};

#[derive(Component, Clone, PartialEq)]
#[require(Presses)]
pub struct Bumpers(pub Arc<[(usize, BumperBank)]>);

#[derive(Default, PartialEq)]
pub struct BumperBank {
    pub beams: Beams,
    pub fade_per_tick: Lanes,
    /// A bit for each bumper that plugs into a brick, and so is either pressed or not.
    pub switch_lanes: u64,
}

/// What is left of each bumper's last press.
#[derive(Component, Default)]
pub struct Presses([Lanes; BANKS]);

pub fn sense(
    mut robots: Query<(&Pose, &Touches, &Bumpers, &mut Presses, &mut Readings), Without<Parked>>,
    (tables, vectors): (Res<Tables>, Res<Vectors>),
) -> Result {
    let cells = &tables.beam_cells[..];
    for (poses, touches, bumpers, mut presses, mut readings) in robots.contiguous_iter_mut()? {
        let mut looks = Vec::with_capacity(poses.len());
        for (robot, (pose, touches, bumpers)) in izip!(poses, touches, bumpers).enumerate() {
            for towards in touches.directions() {
                let banks = bumpers.0.iter();
                looks.extend(banks.map(|(index, bank)| {
                    ((robot, *index, bank.switch_lanes), Look::touch(&bank.beams, pose.to_own(*towards)))
                }));
            }
        }
        let (presses, readings) = (presses.bypass_change_detection(), readings.bypass_change_detection());
        dispatch!(vectors.0, simd => {
            look_up_all(simd, cells, &looks, #[inline(always)] |(robot, bank, switch_lanes), felt| {
                let closed = felt.simd_ge(0.5).select(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
                let felt = mask32x8::from_bitmask(simd, *switch_lanes).select(closed, felt);
                let press = &mut presses[*robot].0[*bank];
                load(simd, press).max(felt).store_array(press);
            });
            for (bumpers, presses, readings) in izip!(bumpers, presses, readings) {
                for (index, bank) in bumpers.0.iter() {
                    let pressed = load(simd, &presses.0[*index]);
                    add_to(simd, &mut readings.0[*index], pressed);
                    let faded = pressed - load(simd, &bank.fade_per_tick);
                    // Rounding would leave a trace of the press after its last step.
                    faded.simd_gt(1e-4).select(faded, f32x8::splat(simd, 0.0)).store_array(&mut presses.0[*index]);
                }
            }
        });
    }
    Ok(())
}
