//! Distance sensors hear the nearest echo. Sound comes back only from where a surface is square
//! to it, which is the surface's nearest point, so a wall at a slant goes unheard, as it really does.

use std::{mem, sync::Arc};

use bevy::{ecs::prelude::*, math::Vec2};
use itertools::izip;

use super::{
    Readings,
    beams::{Beams, Disc, Looks},
};
use crate::sim::{
    crowd::{Crowd, Slot},
    nearby::Nearby,
    robots::{Parked, Pose},
    scenery::Surface,
    tables::Tables,
    tick::Given,
};

#[derive(Component, Clone, PartialEq)]
pub struct DistanceSensors(pub Arc<[DistanceSensor]>);

#[derive(PartialEq)]
pub struct DistanceSensor {
    pub bank: usize,
    /// Only this sensor's lane is set.
    pub beams: Beams,
    pub at: Vec2,
    pub facing: Vec2,
    /// How far from the robot's centre a surface can be heard.
    pub reach_mm: f32,
    /// The cosine of the widest angle at which its table reads anything.
    pub cone_cos: f32,
}

pub fn sense(
    InMut(given): InMut<Given>,
    mut robots: Query<(&Pose, &Slot, &DistanceSensors, &mut Readings), Without<Parked>>,
    (tables, nearby, crowd): (Res<Tables>, Res<Nearby>, Res<Crowd>),
    mut spare: Local<Looks<'static>>,
) -> Result {
    let (nearby, crowd) = (&*nearby, &*crowd);
    for (poses, slots, sensors, mut readings) in robots.contiguous_iter_mut()? {
        let mut looks = mem::take(&mut *spare);
        for (robot, (pose, slot, sensors)) in izip!(poses, slots, sensors).enumerate() {
            for sensor in sensors.0.iter() {
                if let Some(echo) = sensor.nearest_echo(pose, *slot, nearby, crowd) {
                    looks.add((robot, sensor.bank), &sensor.beams, u8::MAX, Disc::at(pose.to_own(echo - pose.at), 0.0));
                }
            }
        }
        let readings = readings.bypass_change_detection();
        *spare = looks.look_up(&tables, given.instructions, |robot, input, heard| readings[robot].add(input, heard));
    }
    Ok(())
}

impl DistanceSensor {
    #[inline(always)]
    fn nearest_echo(&self, pose: &Pose, slot: Slot, nearby: &Nearby, crowd: &Crowd) -> Option<Vec2> {
        let (ear, facing) = (pose.to_world(self.at), pose.ahead.rotate(self.facing));
        // Past the nearest echo so far, a surface can neither give a nearer one nor hide it.
        let surfaces = || nearby.nearest_first(ear, self.reach_mm);
        // Of equal echoes, the first in the arena's order is heard.
        let (mut nearest, mut way) = ((self.reach_mm - self.at.length(), 0), None);
        let mut listen = |centre: Vec2, radius_mm: f32, place: u32| {
            let length_mm = ear.distance_squared(centre).sqrt().max(1e-3);
            if (centre - ear).dot(facing) >= self.cone_cos * length_mm && (length_mm - radius_mm, place) < nearest {
                (nearest, way) = (((length_mm - radius_mm).max(1.0), place), Some((centre - ear) / length_mm));
            }
            nearest.0
        };
        let mut nearest_mm = f32::INFINITY;
        for (least_mm, place, Surface { piece, .. }) in surfaces() {
            if least_mm > nearest_mm {
                break;
            }
            nearest_mm = listen(piece.nearest(ear), piece.radius, place);
        }
        if slot.has_mate_close {
            crowd.mates(slot).for_each(|mate| nearest_mm = listen(mate.at, mate.radius_mm, u32::MAX));
        }
        // Stopping just short keeps the echo's own surface from hiding it.
        let (way, short_mm) = (way?, nearest_mm - 0.5);
        let mut in_front = surfaces().take_while(|(least_mm, ..)| *least_mm <= nearest_mm);
        (!in_front.any(|(.., surface)| surface.piece.crosses(ear, ear + way * short_mm)))
            .then(|| ear + way * nearest_mm)
    }
}
