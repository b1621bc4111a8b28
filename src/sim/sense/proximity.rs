//! Proximity sensors add up every surface and every mate in range.

use std::{mem, sync::Arc};

use bevy::{ecs::prelude::*, math::Vec2};
use fearless_simd::{dispatch, prelude::*};
use itertools::izip;

use super::{
    Due, Readings,
    beams::{Beams, Disc, Looks, PAST_RANGE},
    in_sight::{InRange, sight_pairs, sight_surfaces},
};
use crate::sim::{
    crowd::{Crowd, Slot},
    lists::{append_lanes, first_lanes, in_whole_groups, lanes_where, places_where, set_bits},
    nearby::Nearby,
    robots::{Parked, Pose},
    scenery::Class,
    tables::Tables,
    tick::Given,
    wide::{self, FEWEST_SIDE_BY_SIDE, Points, WIDTH},
};

#[derive(Component, Clone, PartialEq)]
pub struct Proximity {
    /// How far from the robot's centre a surface can be seen.
    pub reach_mm: f32,
    /// A bit for each of the brain's inputs that is one of these sensors.
    pub inputs: u32,
    /// Each bank's place, and its tables for each class of surface.
    pub banks: Arc<[(usize, [Beams; 3])]>,
}

#[derive(Default)]
pub struct Scratch {
    looks: Looks<'static>,
    near_something: Vec<u32>,
    one_by_one: Vec<u32>,
    in_range: Vec<InRange>,
}

/// The robots of one of the world's tables.
#[derive(Clone, Copy)]
struct Seers<'a> {
    poses: &'a [Pose],
    sensors: &'a [Proximity],
    due: &'a [Due],
}

/// Most robots see nothing in most ticks, so all that is seen is found first and then looked up.
pub fn sense(
    InMut(given): InMut<Given>,
    mut robots: Query<(&Pose, &Slot, &Proximity, &Due, &mut Readings), Without<Parked>>,
    (tables, nearby, crowd): (Res<Tables>, Res<Nearby>, Res<Crowd>),
    mut scratch: Local<Scratch>,
) -> Result {
    let (nearby, crowd) = (&*nearby, &*crowd);
    let Scratch { looks: spare, near_something, one_by_one, in_range } = &mut *scratch;
    spare.are_mostly_unseen = true;
    for (poses, slots, sensors, due, mut readings) in robots.contiguous_iter_mut()? {
        let (seers, mut looks) = (Seers { poses, sensors, due }, mem::take(spare));
        dispatch!(given.instructions, simd => {
            seers.list_those_near_something(simd, nearby, near_something);
            if near_something.len() < FEWEST_SIDE_BY_SIDE {
                one_by_one.append(near_something);
            }
            let mut left = near_something.len();
            for group in in_whole_groups(near_something) {
                seers.look_side_by_side(simd, group, first_lanes(left), nearby, &mut looks, one_by_one);
                left = left.saturating_sub(WIDTH);
            }
            for robot in one_by_one.drain(..).map(|robot| robot as usize) {
                sight_surfaces(&poses[robot], sensors[robot].reach_mm, nearby, in_range, #[inline(always)] |disc, class| {
                    seers.look(robot, disc, class, &mut looks);
                });
            }
            if !crowd.mates.is_empty() {
                for robot in places_where(slots, |slot| slot.has_mate_close) {
                    let pose = &poses[robot];
                    for mate in crowd.mates(slots[robot]) {
                        let limit_mm = PAST_RANGE * sensors[robot].reach_mm + mate.radius_mm;
                        if mate.at.distance_squared(pose.at) <= limit_mm * limit_mm {
                            let disc = Disc::at(pose.to_own(mate.at - pose.at), mate.radius_mm);
                            seers.look(robot, disc, Class::of_cylinder(mate.radius_mm), &mut looks);
                        }
                    }
                }
            }
        });
        let readings = readings.bypass_change_detection();
        *spare = looks.look_up(&tables, given.instructions, |robot, input, seen| readings[robot].add(input, seen));
    }
    Ok(())
}

impl<'a> Seers<'a> {
    #[inline(always)]
    fn list_those_near_something<S: Simd>(self, simd: S, nearby: &Nearby, listed: &mut Vec<u32>) {
        listed.clear();
        let groups = izip!(self.poses.chunks(WIDTH), self.sensors.chunks(WIDTH), self.due.chunks(WIDTH));
        for (group, (poses, sensors, due)) in groups.enumerate() {
            let [at, _] = Points::two(wide::columns(simd, poses, Pose::row));
            let are_clear = nearby.are_clear(simd, at, wide::column(simd, sensors, |sensors| sensors.reach_mm));
            let are_due = lanes_where(due, sensors, |due, sensors| due.0 & sensors.inputs != 0);
            append_lanes(listed, group * WIDTH, !are_clear.to_bitmask() & are_due);
        }
    }

    /// Robots that may have more than two surfaces in range are left for later.
    #[inline(always)]
    fn look_side_by_side<S: Simd>(
        self,
        simd: S,
        group: &[u32; WIDTH],
        lanes: u64,
        nearby: &Nearby,
        looks: &mut Looks<'a>,
        for_later: &mut Vec<u32>,
    ) {
        let [pose] = wide::gather(
            simd,
            #[inline(always)]
            |lane| [self.poses[group[lane] as usize].row()],
        );
        let [at, ahead] = Points::two(pose);
        let reach_mm = wide::column(simd, group, |robot| self.sensors[*robot as usize].reach_mm);
        let pairs = nearby.pairs(simd, at, reach_mm);
        let is_whole = pairs.is_whole.to_bitmask();
        for_later.extend(set_bits(lanes & !is_whole).map(|lane| group[lane]));
        for (side, sight) in sight_pairs(simd, at, ahead, reach_mm, &pairs).iter().enumerate() {
            let (x, y, radius_mm) = (sight.centre.x.to_array(), sight.centre.y.to_array(), sight.radius_mm.to_array());
            for lane in set_bits(sight.is_seen.to_bitmask() & lanes & is_whole).map(|lane| lane % WIDTH) {
                let disc = Disc::at(Vec2::new(x[lane], y[lane]), radius_mm[lane]);
                self.look(group[lane] as usize, disc, pairs.class(lane, side), looks);
            }
        }
    }

    #[inline(always)]
    fn look(self, robot: usize, disc: Disc, class: Class, looks: &mut Looks<'a>) {
        for (bank, by_class) in self.sensors[robot].banks.iter() {
            looks.add((robot, *bank), &by_class[class as usize], self.due[robot].in_bank(*bank), disc);
        }
    }
}
