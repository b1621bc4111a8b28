//! Move: the motor table turns a pair of commands into a turn and a stride.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bevy::{ecs::prelude::*, math::Vec2};
use fearless_simd::{dispatch, i32x16, prelude::*};

use super::{
    robots::{Noise, Parked, Pose},
    tables::MotorTable,
    think::MotorCommands,
    tick::Given,
    wide::{self, Points, Row, WIDTH, Wide, row_of, whole_parts},
};
use crate::robot::Body;

#[derive(Component)]
pub struct Motors(Arc<MotorTable>);

#[derive(Component)]
#[repr(C)]
pub struct Gearing {
    /// Turns the table's speeds into these wheels' travel in one tick.
    travel_per_speed: f32,
    half_turn_per_mm: f32,
    most_change_mm: f32,
    noise: f32,
}

#[derive(Component)]
#[repr(C)]
pub struct Wheels {
    /// Left and right, in the last tick.
    travel_mm: Vec2,
    cells_a_side: f32,
    pub longest_stride_mm: f32,
}

/// The move that a robot tries to make in this tick.
#[derive(Component, Default, Clone, Copy)]
#[repr(C)]
pub struct Stride {
    pub from: Vec2,
    pub way: Vec2,
}

impl Wheels {
    pub fn bundle(body: &Body, table: Arc<MotorTable>) -> (Self, Gearing, Motors) {
        let gearing = Gearing {
            travel_per_speed: body.tick * body.wheel / table.wheel_mm,
            half_turn_per_mm: 0.5 / body.track,
            most_change_mm: body.acceleration.map_or(f32::INFINITY, |limit| limit * body.tick * body.tick),
            noise: table.noise,
        };
        let longest_stride_mm = table.top_speed * gearing.travel_per_speed * (1.0 + table.noise);
        let wheels = Self { travel_mm: Vec2::ZERO, cells_a_side: table.cells_a_side.into(), longest_stride_mm };
        (wheels, gearing, Motors(table))
    }

    pub fn stop(&mut self) {
        self.travel_mm = Vec2::ZERO;
    }
}

impl Stride {
    #[inline(always)]
    pub fn row(&self) -> Row {
        row_of(self.from, self.way)
    }
}

/// The turn happens here, whether or not the stride can be made.
pub fn turn_wheels(
    InMut(given): InMut<Given>,
    mut robots: Query<
        ((&MotorCommands, &Motors, &Gearing), (&mut Wheels, &mut Noise), (&mut Pose, &mut Stride)),
        Without<Parked>,
    >,
) -> Result {
    let is_noisy = given.noise;
    for ((commands, motors, gearings), (mut wheels, mut noise), (mut poses, mut strides)) in
        robots.contiguous_iter_mut()?
    {
        let (wheels, noise) = (wheels.bypass_change_detection(), noise.bypass_change_detection());
        let (poses, strides) = (poses.bypass_change_detection(), strides.bypass_change_detection());
        dispatch!(given.instructions, simd => {
            for first in (0..poses.len()).step_by(WIDTH) {
                let (wheels, poses) = (&mut wheels[first..], &mut poses[first..]);
                let [travel_per_speed, half_turn_per_mm, most_change_mm, noise_level] =
                    wide::columns(simd, &gearings[first..], |of| [of.travel_per_speed, of.half_turn_per_mm, of.most_change_mm, of.noise]);
                let [last_left, last_right, cells_a_side, _] =
                    wide::columns(simd, wheels, |of| [of.travel_mm.x, of.travel_mm.y, of.cells_a_side, of.longest_stride_mm]);

                let wanted = speeds(simd, &commands[first..], &motors[first..], cells_a_side) * travel_per_speed;
                let mut left = wanted.x.max(last_left - most_change_mm).min(last_left + most_change_mm);
                let mut right = wanted.y.max(last_right - most_change_mm).min(last_right + most_change_mm);
                wide::scatter(Points { x: left, y: right }, wheels, |wheels, travel| wheels.travel_mm = travel);
                if is_noisy {
                    let strays = Noise::draw_two_each(simd, &mut noise[first..]) * noise_level;
                    (left, right) = (left * (strays.x + 1.0), right * (strays.y + 1.0));
                }

                // An arc's chord points along the heading half-way round it.
                let [at, ahead] = Points::two(wide::columns(simd, poses, Pose::row));
                let (half_turn, chord_share) = rotation((right - left) * half_turn_per_mm);
                let half_way = half_turn.rotate(ahead);
                let way = half_way * ((left + right) * 0.5 * chord_share);
                wide::scatter_rows([at, way], &mut strides[first..], |stride, from, way| *stride = Stride { from, way });
                let ahead = half_turn.rotate(half_way);
                // One Newton step keeps the length at 1.
                let ahead = ahead * (Wide::splat(simd, 1.5) - ahead.length_squared() * 0.5);
                wide::scatter_rows([at, ahead], poses, |pose, at, ahead| *pose = Pose { at, ahead });
            }
        });
    }
    Ok(())
}

/// The left and right wheels' speeds.
#[inline(always)]
fn speeds<S: Simd>(simd: S, commands: &[MotorCommands], motors: &[Motors], cells_a_side: Wide<S>) -> Points<S> {
    let left = (wide::column(simd, commands, |commands| commands.0[0]) + 1.0) * (cells_a_side * 0.5);
    let right = (wide::column(simd, commands, |commands| commands.0[1]) + 1.0) * (cells_a_side * 0.5);
    let row: Wide<S> = whole_parts(left).bitcast::<i32x16<S>>().to_float();
    let column: Wide<S> = whole_parts(right).bitcast::<i32x16<S>>().to_float();
    let cells = (row * (cells_a_side + 1.0) + column).to_int::<i32x16<S>>().to_array();
    let last = motors.len() - 1;
    macro_rules! corners {
        ($motors:ident, $lane:ident => $robot:expr) => {
            wide::gather(
                simd,
                #[inline(always)]
                |$lane| {
                    let [a, b, c, d] = $motors[$robot].0.cells[cells[$lane] as u32 as usize];
                    [row_of(a, b), row_of(c, d)]
                },
            )
        };
    }
    let [near, far] = match motors.first_chunk::<WIDTH>() {
        Some(motors) => corners!(motors, lane => lane),
        None => corners!(motors, lane => lane.min(last)),
    };
    let ([a, b], [c, d], down, across) = (Points::two(near), Points::two(far), left - row, right - column);
    let (near, far) = (a + (b - a) * across, c + (d - c) * across);
    near + (far - near) * down
}

/// The cosine and sine of an angle, and sine / angle, by their series.
/// The angle is held to a quarter turn, so no robot turns more than half round in a tick.
#[inline(always)]
fn rotation<S: Simd>(radians: Wide<S>) -> (Points<S>, Wide<S>) {
    let radians = radians.max(-FRAC_PI_2).min(FRAC_PI_2);
    let square = radians * radians;
    let cos = (((square * (1.0 / 40_320.0) - 1.0 / 720.0) * square + 1.0 / 24.0) * square - 1.0 / 2.0) * square + 1.0;
    let sinc =
        (((square * (1.0 / 362_880.0) - 1.0 / 5040.0) * square + 1.0 / 120.0) * square - 1.0 / 6.0) * square + 1.0;
    (Points { x: cos, y: radians * sinc }, sinc)
}
