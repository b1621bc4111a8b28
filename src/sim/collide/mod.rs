//! Collide: a robot makes as much of its stride as it can.
//!
//! [`walk`] is the rule, and asks rapier for every contact. Strides in the open, and slides along flat walls, are
//! most of the work, so they are made sixteen at a time. They come to the same bits.

mod slide;
mod walk;

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::Collider;
use fearless_simd::{dispatch, i32x16, prelude::*};

use super::{
    crowd::{Crowd, Slot},
    drive::Stride,
    lists::{append_lanes, first_lanes, lanes_where, places_where, set_bits},
    nearby::{Nearby, SLACK_MM},
    robots::{Parked, Pose},
    tick::Given,
    wide::{self, FEWEST_SIDE_BY_SIDE, Mask, Points, WIDTH, Wide},
};
use crate::robot::WhenBlocked;
use walk::Solids;

/// A sliding robot is pushed this far from what it met, so that rounding never leaves it inside.
const SKIN_MM: f32 = 0.02;
/// A stride is made in parts of at most this many radii, which no wall is thin enough to slip between.
const LONGEST_PART_RADII: f32 = 0.5;
/// From nearer than this, the direction of a push is in doubt.
const SURE_DISTANCE_MM: f32 = 2.0;
/// The others in a vector would wait too long for a stride of more parts.
const MOST_PARTS_SIDE_BY_SIDE: f32 = 8.0;
/// A move that is made side by side strays no farther than this from the disc that its stride spans.
const STRAY_MM: f32 = 0.5;

/// Round. The robot also has a [`Collider`], but rapier's set never holds it.
#[derive(Component, Clone, Copy)]
pub struct Footprint {
    pub radius_mm: f32,
    pub when_blocked: WhenBlocked,
    /// Whether it slides, and has no bumper that needs the direction of a touch.
    pub glides: bool,
}

/// What a robot ran into in the last tick.
#[derive(Component, Default, Clone, Copy)]
#[repr(C)]
pub struct Touches {
    pub any: bool,
    /// Whether that was another robot.
    pub met_mate: bool,
    count: u8,
    /// Whether its move has yet to be made.
    is_waiting: bool,
    directions: [Vec2; 3],
}

/// Sixteen strides, each cut into equal parts.
struct Parts<S: Simd> {
    from: Points<S>,
    way: Points<S>,
    length_mm: Wide<S>,
    count: Wide<S>,
    each: Points<S>,
}

#[derive(Default)]
pub struct Scratch {
    sliding: Vec<u32>,
    one_by_one: Vec<u32>,
    /// A bit for each entrant that has a mate close.
    has_turn: Vec<u64>,
    turns: Vec<Turn>,
}

#[derive(Clone, Copy, Default)]
struct Turn {
    slot: Slot,
    stride: Stride,
    /// Where the robot ends if no mate is in its way, if that is known.
    end: Option<Vec2>,
}

impl Touches {
    /// Kept only for a robot with bumpers.
    #[inline(always)]
    pub fn directions(&self) -> &[Vec2] {
        &self.directions[..usize::from(self.count)]
    }

    #[inline(always)]
    fn clear(&mut self) {
        (self.any, self.met_mate, self.count, self.is_waiting) = (false, false, 0, false);
    }

    #[inline(always)]
    fn add(&mut self, towards: Vec2) {
        self.any = true;
        let is_new = self.directions().iter().all(|known| known.dot(towards) < 0.99);
        if let (true, Some(free)) = (is_new, self.directions.get_mut(usize::from(self.count))) {
            *free = towards;
            self.count += 1;
        }
    }
}

impl<S: Simd> Parts<S> {
    #[inline(always)]
    fn of(simd: S, strides: [Wide<S>; 4], radius_mm: Wide<S>) -> Self {
        let [from, way] = Points::two(strides);
        let (length_mm, longest_mm) = (way.length_squared().sqrt(), radius_mm * LONGEST_PART_RADII);
        if way.length_squared().simd_le(longest_mm * longest_mm).all_true() {
            return Self { from, way, length_mm, count: Wide::splat(simd, 1.0), each: way };
        }
        let exactly = (length_mm / longest_mm).min(MOST_PARTS_SIDE_BY_SIDE + 1.0);
        let whole: Wide<S> = exactly.to_int::<i32x16<S>>().to_float();
        let count = whole.simd_lt(exactly).select(whole + 1.0, whole).max(Wide::splat(simd, 1.0));
        Self { from, way, length_mm, count, each: way / count }
    }

    #[inline(always)]
    fn are_few(&self) -> Mask<S> {
        self.count.simd_le(MOST_PARTS_SIDE_BY_SIDE)
    }
}

pub fn make_moves(
    InMut(given): InMut<Given>,
    mut robots: Query<(&Slot, &Footprint, &Stride, &mut Pose, &mut Touches), Without<Parked>>,
    colliders: Query<&Collider>,
    nearby: Res<Nearby>,
    mut crowd: ResMut<Crowd>,
    mut scratch: Local<Scratch>,
) -> Result {
    let (nearby, crowd, scratch) = (&*nearby, &mut *crowd, &mut *scratch);
    scratch.turns.resize(crowd.mates.len(), Turn::default());
    scratch.has_turn.resize(crowd.mates.len().div_ceil(64), 0);
    for (slots, footprints, strides, mut poses, mut touches) in robots.contiguous_iter_mut()? {
        let (poses, touches) = (poses.bypass_change_detection(), touches.bypass_change_detection());
        touches.iter_mut().for_each(Touches::clear);
        dispatch!(given.instructions, simd => {
            stride_in_the_open(simd, nearby, footprints, strides, poses, scratch);
            if scratch.sliding.len() < FEWEST_SIDE_BY_SIDE || !nearby.is_finely_rounded {
                scratch.one_by_one.append(&mut scratch.sliding);
            }
            slide::along_walls(simd, nearby, footprints, strides, poses, touches, scratch);
        });
        let solids = Solids { nearby, colliders: &colliders, crowd, slot: Slot::default() };
        for robot in scratch.one_by_one.drain(..).map(|robot| robot as usize) {
            match slots[robot].has_mate_close {
                true => touches[robot].is_waiting = true,
                false => poses[robot].at = solids.walk(strides[robot], footprints[robot], &mut touches[robot]),
            }
        }
        if !crowd.mates.is_empty() {
            for robot in places_where(slots, |slot| slot.has_mate_close) {
                let (own, end) = (slots[robot].own as usize, (!touches[robot].is_waiting).then_some(poses[robot].at));
                scratch.turns[own] = Turn { slot: slots[robot], stride: strides[robot], end };
                scratch.has_turn[own / 64] |= 1 << (own % 64);
            }
        }
    }
    // Robots that may meet take turns in the entrants' order, which no other trial can change.
    for (word, bits) in scratch.has_turn.iter_mut().enumerate() {
        for own in set_bits(std::mem::take(bits)).map(|bit| 64 * word + bit) {
            let Turn { slot, stride, end } = scratch.turns[own];
            crowd.mates[own].at = match end.filter(|_| is_clear_of_mates(stride, slot, crowd)) {
                Some(end) => end,
                None => {
                    let (_, footprint, _, mut pose, mut touches) = robots.get_mut(crowd.mates[own].entity)?;
                    touches.clear();
                    pose.at =
                        Solids { nearby, colliders: &colliders, crowd, slot }.walk(stride, *footprint, &mut touches);
                    pose.at
                }
            };
        }
    }
    Ok(())
}

/// Moves every robot as if nothing were in its way, and lists those for which something may be.
#[inline(always)]
fn stride_in_the_open<S: Simd>(
    simd: S,
    nearby: &Nearby,
    footprints: &[Footprint],
    strides: &[Stride],
    poses: &mut [Pose],
    scratch: &mut Scratch,
) {
    scratch.sliding.clear();
    for first in (0..poses.len()).step_by(WIDTH) {
        let radius_mm = wide::column(simd, &footprints[first..], |footprint| footprint.radius_mm);
        let parts = Parts::of(simd, wide::columns(simd, &strides[first..], Stride::row), radius_mm);
        let (mut end, mut done) = (parts.from + parts.each, 1.0);
        while parts.count.simd_gt(done).any_true() {
            end = Points::choose(parts.count.simd_gt(done), end + parts.each, end);
            done += 1.0;
        }
        wide::scatter(end, &mut poses[first..], |pose, end| pose.at = end);
        // Only the ends of the parts can touch anything, and they lie within this of their middle.
        let spread_mm = (parts.length_mm - parts.length_mm / parts.count) * 0.5;
        let is_clear = nearby.are_clear(simd, parts.from + (parts.way + parts.each) * 0.5, radius_mm + spread_mm);
        let may_touch = !(is_clear & parts.are_few()).to_bitmask() & first_lanes(poses.len() - first);
        if may_touch != 0 {
            let glide = lanes_where(&footprints[first..], &strides[first..], |footprint, _| footprint.glides);
            append_lanes(&mut scratch.sliding, first, may_touch & glide);
            scratch.one_by_one.extend(set_bits(may_touch & !glide).map(|lane| (first + lane) as u32));
        }
    }
}

/// For a move that was made side by side.
#[inline(always)]
fn is_clear_of_mates(stride: Stride, slot: Slot, crowd: &Crowd) -> bool {
    let middle = stride.from + stride.way * 0.5;
    let reach_mm = crowd.mates[slot.own as usize].radius_mm + stride.way.length_squared().sqrt() * 0.5 + STRAY_MM;
    crowd.mates(slot).all(|mate| {
        let limit_mm = reach_mm + mate.radius_mm + 2.0 * SLACK_MM;
        middle.distance_squared(mate.at) > limit_mm * limit_mm
    })
}
