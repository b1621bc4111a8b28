//! Sense: every reading comes from a table, plus noise.

use bevy::{ecs::prelude::*, math::Vec2};
use bevy_rapier2d::prelude::{RapierContext, ReadRapierContext};
use fearless_simd::{dispatch, f32x8, prelude::*};

use super::{
    Conditions, Vectors,
    beams::{Beams, LANES, Lanes, load},
    collide::Touches,
    crowd::{Crowd, Slot},
    nearby::Nearby,
    robots::{Noise, Parked, Pose},
    scenery::{Class, Surface},
    sensors::{Bank, SensorPack},
    shade::Shade,
    shadow::Shadows,
    tables::Tables,
};
use crate::robot::MOST_SENSORS;

const BANKS: usize = MOST_SENSORS / LANES;
/// A wall is looked up as the side of a disc this large.
const FLAT_RADIUS_MM: f32 = 20_000.0;
/// Surfaces that come this close are joined.
const JOINT_MM: f32 = 0.05;

/// What the brain gets, from 0 to 1.
#[derive(Component, Default, Clone, Copy)]
#[repr(align(32))]
pub struct Readings(pub [Lanes; BANKS]);

/// What is left of each bumper's last press.
#[derive(Component, Default)]
pub struct Presses([Lanes; BANKS]);

/// A disc in the robot's frame, as the proximity sensors see it.
#[derive(Clone, Copy)]
pub struct Sighting {
    centre: Vec2,
    radius_mm: f32,
    class: Class,
}

/// A surface in range: the way to its centre line, that way's length, and the distance to its skin.
pub struct InRange {
    surface: Surface,
    way: Vec2,
    length_mm: f32,
    distance_mm: f32,
}

pub fn read_sensors(
    mut robots: Query<(&Pose, &SensorPack, &Slot, &Touches, &mut Presses, &mut Noise, &mut Readings), Without<Parked>>,
    (tables, nearby, shade, shadows, crowd): (Res<Tables>, Res<Nearby>, Res<Shade>, Res<Shadows>, Res<Crowd>),
    (conditions, vectors): (Res<Conditions>, Res<Vectors>),
    rapier: ReadRapierContext,
    mut in_range: Local<Vec<InRange>>,
    mut sightings: Local<Vec<Sighting>>,
) -> Result {
    let rapier = rapier.single()?;
    let (cells, nearby, shade, shadows, crowd) = (&tables.beam_cells[..], &*nearby, &*shade, &*shadows, &*crowd);
    let (in_range, sightings, is_noisy) = (&mut *in_range, &mut *sightings, conditions.noise);
    dispatch!(vectors.0, simd => {
        for (pose, pack, slot, touches, mut presses, mut noise, mut readings) in &mut robots {
            sightings.clear();
            if pack.0.reach_mm > 0.0 {
                sight_surfaces(pose, pack.0.reach_mm, nearby, in_range, sightings);
                sight_mates(pose, pack.0.reach_mm, crowd, *slot, sightings);
            }
            for (index, (bank, readings)) in pack.0.banks.iter().zip(&mut readings.0).enumerate() {
                let mut sum = f32x8::splat(simd, 0.0);
                if let Some(by_class) = &bank.proximity {
                    for sighting in sightings.iter() {
                        sum += by_class[sighting.class as usize].see(simd, cells, sighting.centre, sighting.radius_mm);
                    }
                }
                if let Some(bumpers) = &bank.bumpers {
                    sum += press(simd, bank, bumpers, cells, pose, touches, &mut presses.0[index]);
                }
                if let Some(light) = &bank.light {
                    sum += lamplight(simd, bank, light, cells, pose, shadows, &rapier);
                }
                for (lane, mount, table) in &bank.floor {
                    sum += only_in(simd, *lane, table[usize::from(shade.at(pose.to_world(*mount)))]);
                }
                sum = sum.min(1.0);
                if is_noisy {
                    sum = (sum + load(simd, &noise.draw()) * load(simd, &bank.noise)).min(1.0).max(0.0);
                }
                sum.store_array(readings);
            }
        }
    });
    Ok(())
}

/// Adds each surface in range once: not those behind a nearer one, or joined on to it.
#[inline(always)]
fn sight_surfaces(
    pose: &Pose,
    reach_mm: f32,
    nearby: &Nearby,
    in_range: &mut Vec<InRange>,
    sightings: &mut Vec<Sighting>,
) {
    if nearby.is_clear(pose.at, reach_mm) {
        return;
    }
    in_range.clear();
    for (_, surface) in nearby.within(pose.at, reach_mm) {
        let way = surface.piece.nearest(pose.at) - pose.at;
        let length_mm = way.length_squared().sqrt().max(JOINT_MM);
        let distance_mm = length_mm - surface.piece.radius;
        if distance_mm <= reach_mm {
            in_range.push(InRange { surface: *surface, way, length_mm, distance_mm });
        }
    }
    if in_range.len() > 1 {
        in_range.sort_by(|a, b| a.distance_mm.total_cmp(&b.distance_mm));
    }
    for (rank, InRange { surface, way, length_mm, distance_mm }) in in_range.iter().enumerate() {
        let towards = *way / *length_mm;
        let point = pose.at + towards * *distance_mm;
        let is_hidden = in_range[..rank].iter().any(|nearer| {
            nearer.surface.piece.distance(point) <= JOINT_MM || nearer.surface.piece.crosses(pose.at, point)
        });
        if !is_hidden {
            let radius_mm = if surface.class == Class::Wall { FLAT_RADIUS_MM } else { surface.piece.radius };
            let centre = pose.to_own(towards) * (distance_mm + radius_mm);
            sightings.push(Sighting { centre, radius_mm, class: surface.class });
        }
    }
}

#[inline(always)]
fn sight_mates(pose: &Pose, reach_mm: f32, crowd: &Crowd, slot: Slot, sightings: &mut Vec<Sighting>) {
    for mate in crowd.mates(slot) {
        let (way, limit) = (mate.at - pose.at, reach_mm + mate.radius_mm);
        if way.length_squared() <= limit * limit {
            let class = Class::of_cylinder(mate.radius_mm);
            sightings.push(Sighting { centre: pose.to_own(way), radius_mm: mate.radius_mm, class });
        }
    }
}

#[inline(always)]
fn press<S: Simd>(
    simd: S,
    bank: &Bank,
    bumpers: &Beams,
    cells: &[[f32; 4]],
    pose: &Pose,
    touches: &Touches,
    presses: &mut Lanes,
) -> f32x8<S> {
    let faded = load(simd, presses) - load(simd, &bank.fade_per_tick);
    // Rounding would leave a trace of the press after its last step.
    let mut pressed = faded.simd_gt(1e-4).select(faded, f32x8::splat(simd, 0.0));
    for towards in touches.directions() {
        pressed = pressed.max(bumpers.feel(simd, cells, pose.to_own(*towards)));
    }
    pressed.store_array(presses);
    pressed
}

#[inline(always)]
fn lamplight<S: Simd>(
    simd: S,
    bank: &Bank,
    light: &Beams,
    cells: &[[f32; 4]],
    pose: &Pose,
    shadows: &Shadows,
    rapier: &RapierContext,
) -> f32x8<S> {
    let mut sum = f32x8::splat(simd, 0.0);
    for (lamp, at) in shadows.lamps.iter().enumerate() {
        let mut lit_lanes = 0;
        for (lane, mount) in &bank.light_mounts {
            lit_lanes |= u64::from(shadows.is_lit(pose.to_world(*mount), lamp, rapier)) << lane;
        }
        if lit_lanes != 0 {
            let seen = light.see(simd, cells, pose.to_own(*at - pose.at), 0.0);
            sum += in_lanes(simd, lit_lanes, seen);
        }
    }
    sum
}

#[inline(always)]
fn only_in<S: Simd>(simd: S, lane: usize, value: f32) -> f32x8<S> {
    in_lanes(simd, 1 << lane, f32x8::splat(simd, value))
}

#[inline(always)]
fn in_lanes<S: Simd>(simd: S, lanes: u64, values: f32x8<S>) -> f32x8<S> {
    fearless_simd::mask32x8::from_bitmask(simd, lanes).select(values, f32x8::splat(simd, 0.0))
}
