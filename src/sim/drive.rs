//! Move: the motor table turns a pair of commands into a turn and a stride.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bevy::{ecs::prelude::*, math::Vec2};
use fearless_simd::dispatch;
use itertools::izip;

use super::{
    Conditions, Vectors,
    grid::whole_part,
    robots::{Noise, Parked, Pose},
    tables::MotorTable,
    think::MotorCommands,
};
use crate::robot::Body;

#[derive(Component)]
pub struct Wheels {
    table: Arc<MotorTable>,
    /// Turns the table's speeds into these wheels' travel in one tick.
    travel_per_speed: f32,
    half_turn_per_mm: f32,
    most_change_mm: f32,
    /// Left and right, in the last tick.
    travel_mm: Vec2,
}

/// The arc that the wheels drive in this tick.
#[derive(Component, Default)]
pub struct Curve {
    length_mm: f32,
    half_turn_radians: f32,
}

/// The move that a robot tries to make in this tick.
#[derive(Component, Default)]
pub struct Stride(pub Vec2);

impl Wheels {
    pub fn new(body: &Body, table: Arc<MotorTable>) -> Self {
        Self {
            travel_per_speed: body.tick * body.wheel / table.wheel_mm,
            half_turn_per_mm: 0.5 / body.track,
            most_change_mm: body.acceleration.map_or(f32::INFINITY, |limit| limit * body.tick * body.tick),
            travel_mm: Vec2::ZERO,
            table,
        }
    }

    pub fn stop(&mut self) {
        self.travel_mm = Vec2::ZERO;
    }

    pub fn longest_stride_mm(&self) -> f32 {
        self.table.top_speed * self.travel_per_speed * (1.0 + self.table.noise)
    }

    #[inline(always)]
    fn speeds(&self, commands: [f32; 2]) -> Vec2 {
        let side = self.table.cells_a_side;
        let place = (Vec2::from(commands) + 1.0) * (f32::from(side) / 2.0);
        let (row, column) = (whole_part(place.x), whole_part(place.y));
        let through = place - Vec2::new(row as f32, column as f32);
        let [a, b, c, d] = self.table.cells[row * (usize::from(side) + 1) + column];
        let (near, far) = (a + (b - a) * through.y, c + (d - c) * through.y);
        near + (far - near) * through.x
    }
}

pub fn turn_wheels(
    mut robots: Query<(&MotorCommands, &mut Wheels, &mut Noise, &mut Curve), Without<Parked>>,
    conditions: Res<Conditions>,
) -> Result {
    let is_noisy = conditions.noise;
    for (commands, mut wheels, mut noise, mut curves) in robots.contiguous_iter_mut()? {
        let (wheels, noise) = (wheels.bypass_change_detection(), noise.bypass_change_detection());
        for (commands, wheels, noise, curve) in izip!(commands, wheels, noise, curves.bypass_change_detection()) {
            let wanted = wheels.speeds(commands.0) * wheels.travel_per_speed;
            let mut travel =
                wanted.clamp(wheels.travel_mm - wheels.most_change_mm, wheels.travel_mm + wheels.most_change_mm);
            wheels.travel_mm = travel;
            if is_noisy {
                let [left, right, ..] = noise.draw();
                travel *= 1.0 + Vec2::new(left, right) * wheels.table.noise;
            }
            curve.length_mm = (travel.x + travel.y) * 0.5;
            curve.half_turn_radians = (travel.y - travel.x) * wheels.half_turn_per_mm;
        }
    }
    Ok(())
}

/// The turn happens here, whether or not the stride can be made.
/// The loop has no branch or look-up, so the compiler runs it on several robots at once.
pub fn follow_arcs(
    mut robots: Query<(&Curve, &mut Pose, &mut Stride), Without<Parked>>,
    vectors: Res<Vectors>,
) -> Result {
    for (curves, mut poses, mut strides) in robots.contiguous_iter_mut()? {
        let robots = izip!(curves, poses.bypass_change_detection(), strides.bypass_change_detection());
        dispatch!(vectors.0, _simd => {
            for (curve, pose, stride) in robots {
                // An arc's chord points along the heading half-way round it.
                let (half_turn, chord_share) = rotation(curve.half_turn_radians);
                let half_way = half_turn.rotate(pose.ahead);
                stride.0 = half_way * (curve.length_mm * chord_share);
                let ahead = half_turn.rotate(half_way);
                // One Newton step keeps the length at 1.
                pose.ahead = ahead * (1.5 - 0.5 * ahead.length_squared());
            }
        });
    }
    Ok(())
}

/// The cosine and sine of an angle, and sine / angle, by their series.
/// The angle is held to a quarter turn, so no robot turns more than half round in a tick.
#[inline(always)]
fn rotation(radians: f32) -> (Vec2, f32) {
    let radians = radians.clamp(-FRAC_PI_2, FRAC_PI_2);
    let square = radians * radians;
    let cos = 1.0 + square * (-1.0 / 2.0 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40_320.0))));
    let sinc =
        1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0 + square * (1.0 / 362_880.0))));
    (Vec2::new(cos, radians * sinc), sinc)
}
