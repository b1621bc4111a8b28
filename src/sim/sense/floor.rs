//! Floor sensors read the shade under them.

use std::sync::Arc;

use bevy::{ecs::prelude::*, math::Vec2};
use itertools::izip;

use super::Readings;
use crate::sim::{
    robots::{Parked, Pose},
    shade::Shade,
    tables::FloorTable,
};

#[derive(Component, Clone, PartialEq)]
pub struct FloorSensors(pub Arc<[FloorSensor]>);

#[derive(PartialEq)]
pub struct FloorSensor {
    pub input: usize,
    pub at: Vec2,
    pub table: Arc<FloorTable>,
}

pub fn sense(mut robots: Query<(&Pose, &FloorSensors, &mut Readings), Without<Parked>>, shade: Res<Shade>) -> Result {
    let (shade, is_all_white) = (&*shade, shade.is_all_white());
    for (poses, sensors, mut readings) in robots.contiguous_iter_mut()? {
        for (pose, sensors, readings) in izip!(poses, sensors, readings.bypass_change_detection()) {
            for FloorSensor { input, at, table } in sensors.0.iter() {
                let shade = if is_all_white { 0 } else { shade.at(pose.to_world(*at)) };
                readings.add(*input, table[usize::from(shade)]);
            }
        }
    }
    Ok(())
}
