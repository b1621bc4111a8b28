//! Light sensors add up every lamp that is not hidden from them: the arena's, and those that their mates carry.

use std::{mem, sync::Arc};

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::ReadRapierContext;
use fearless_simd::{dispatch, prelude::*};
use itertools::izip;

use super::{
    Due, Readings,
    beams::{Beams, Disc, Looks, PAST_RANGE},
};
use crate::sim::{
    crowd::{Crowd, Slot},
    lanes::LANES,
    lists::{first_lanes, set_bits},
    robots::{Parked, Pose},
    shadow::{Shadows, is_unblocked},
    tables::Tables,
    tick::Given,
    wide::{self, Points, WIDTH, Wide},
};

const NO_SHADOWS: Option<fn(Vec2, Vec2) -> bool> = None;

#[derive(Component, Clone, PartialEq)]
pub struct LightSensors {
    /// How far from the robot's centre a lamp can be seen.
    pub reach_mm: f32,
    pub banks: Arc<[(usize, LightBank)]>,
}

#[derive(Default, PartialEq)]
pub struct LightBank {
    pub beams: Beams,
    /// Each sensor's place on the robot.
    pub mounts: [Vec2; LANES],
}

/// Up to sixteen robots.
struct Group<'a, S: Simd> {
    first: usize,
    poses: &'a [Pose],
    sensors: &'a [LightSensors],
    due: &'a [Due],
    at: Points<S>,
    ahead: Points<S>,
    reach_mm: Wide<S>,
}

pub fn sense(
    InMut(given): InMut<Given>,
    mut robots: Query<(&Pose, &Slot, &LightSensors, &Due, &mut Readings), Without<Parked>>,
    (tables, shadows, crowd): (Res<Tables>, Res<Shadows>, Res<Crowd>),
    rapier: ReadRapierContext,
    mut spare: Local<Looks<'static>>,
) -> Result {
    let (shadows, crowd) = (&*shadows, &*crowd);
    let carriers = if crowd.has_lamps { crowd.most_mates } else { 0 };
    let has_shadows = (0..shadows.lamps.len()).any(|lamp| !shadows.is_seen_everywhere(lamp)) || shadows.has_obstacles;
    let rapier = if has_shadows { Some(rapier.single()?) } else { None };
    let rapier = rapier.as_ref();
    for (poses, slots, sensors, due, mut readings) in robots.contiguous_iter_mut()? {
        let mut looks = mem::take(&mut *spare);
        let groups = izip!(poses.chunks(WIDTH), slots.chunks(WIDTH), sensors.chunks(WIDTH), due.chunks(WIDTH));
        dispatch!(given.instructions, simd => {
            for (group, (poses, slots, sensors, due)) in groups.enumerate() {
                let [at, ahead] = Points::two(wide::columns(simd, poses, Pose::row));
                let reach_mm = wide::column(simd, sensors, |sensors| sensors.reach_mm) * PAST_RANGE + 1.0;
                let group = Group { first: group * WIDTH, poses, sensors, due, at, ahead, reach_mm };
                for (number, lamp) in shadows.lamps.iter().enumerate() {
                    let (at, brightness) = (Points::splat(simd, lamp.at), Wide::splat(simd, lamp.brightness));
                    match rapier.filter(|_| !shadows.is_seen_everywhere(number)) {
                        Some(rapier) => group.look(at, brightness, Some(|mount, _| shadows.is_lit(mount, number, rapier)), &mut looks),
                        None => group.look(at, brightness, NO_SHADOWS, &mut looks),
                    }
                }
                for rank in 0..carriers {
                    let [x, y, brightness, _] = wide::columns(simd, slots, #[inline(always)] |slot| {
                        crowd.mate(*slot, rank).map_or([0.0; 4], |mate| [mate.at.x, mate.at.y, mate.lamp, mate.radius_mm])
                    });
                    let at = Points { x, y };
                    match rapier.filter(|_| shadows.has_obstacles) {
                        Some(rapier) => group.look(at, brightness, Some(|mount, lamp| is_unblocked(mount, lamp, rapier)), &mut looks),
                        None => group.look(at, brightness, NO_SHADOWS, &mut looks),
                    }
                }
            }
        });
        let readings = readings.bypass_change_detection();
        *spare = looks.look_up(&tables, given.instructions, |robot, input, seen| readings[robot].add(input, seen));
    }
    Ok(())
}

impl<'a, S: Simd> Group<'a, S> {
    /// Each robot looks at its lane's lamp. Where that casts shadows, `is_lit` says whether a place sees it.
    #[inline(always)]
    fn look(
        &self,
        lamps: Points<S>,
        brightness: Wide<S>,
        is_lit: Option<impl Fn(Vec2, Vec2) -> bool>,
        looks: &mut Looks<'a>,
    ) {
        let way = lamps - self.at;
        let is_in_range = way.length_squared().simd_le(self.reach_mm * self.reach_mm) & brightness.simd_gt(0.0);
        let centre = way.seen_facing(self.ahead);
        let (x, y, brightness) = (centre.x.to_array(), centre.y.to_array(), brightness.to_array());
        for robot in set_bits(is_in_range.to_bitmask() & first_lanes(self.poses.len())).map(|lane| lane % WIDTH) {
            let disc = Disc { centre: Vec2::new(x[robot], y[robot]), radius_mm: 0.0, brightness: brightness[robot] };
            for (index, bank) in self.sensors[robot].banks.iter() {
                let mut lanes = self.due[robot].in_bank(*index);
                if let Some(is_lit) = &is_lit {
                    let lamp = Vec2::new(lamps.x[robot], lamps.y[robot]);
                    for lane in set_bits((lanes & bank.beams.lanes).into()) {
                        lanes ^= u8::from(!is_lit(self.poses[robot].to_world(bank.mounts[lane]), lamp)) << lane;
                    }
                }
                looks.add((self.first + robot, *index), &bank.beams, lanes, disc);
            }
        }
    }
}
