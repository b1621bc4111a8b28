//! Which program a body gets, and the parcel that carries it.

use std::sync::Arc;

use super::{
    Brick, Form, Job, Misfit, Tuning, fit,
    send::{Device, Parcel, Plug},
    upload,
};
use crate::robot::{Body, Kit, Part, SensorKind};

impl Brick {
    /// Those that can run a body's programs, the usual one first.
    pub fn all_for(body: &Body) -> Vec<Self> {
        let usual = body.build.as_ref().map(|build| Self::of(build.kit));
        let mut bricks: Vec<Self> = <Self as clap::ValueEnum>::value_variants().to_vec();
        bricks.retain(|brick| fit(body, *brick).is_ok());
        bricks.sort_by_key(|brick| Some(*brick) != usual);
        bricks
    }

    /// The one that a body is sent to unless another is named. Even if it does not fit, so that its misfit can be told.
    pub fn usual_for(body: &Body) -> Self {
        let of_its_kit = body.build.as_ref().map_or(Self::Spike, |build| Self::of(build.kit));
        Self::all_for(body).first().copied().unwrap_or(of_its_kit)
    }

    pub fn forms(self) -> &'static [Form] {
        if matches!(self, Self::Nxt | Self::Rcx) { &[Form::Runnable, Form::Source] } else { &[Form::Runnable] }
    }

    /// The last one, as the least likely to hold somebody's work.
    pub fn usual_slot(self) -> u8 {
        self.slots().map_or(0, |slots| *slots.end())
    }

    /// The shipped bodies that it can run, those of its own set first.
    pub fn bodies(self) -> Vec<Arc<Body>> {
        let mut bodies: Vec<Arc<Body>> = Body::all_shipped().filter(|body| fit(body, self).is_ok()).collect();
        bodies.sort_by_key(|body| body.build.as_ref().map(|build| build.kit) != self.kits().first().copied());
        bodies
    }
}

impl Parcel {
    /// A hub gets a program for each firmware that can run the body, since only the hub knows which it has.
    pub fn pack(job: Job, brick: Brick, tuning: &Tuning, slot: u8) -> Result<Self, Misfit> {
        let mut programs = vec![(brick, upload(job, brick, tuning)?)];
        let other_firmware = match brick {
            Brick::Spike => Some(Brick::Inventor),
            Brick::Inventor => Some(Brick::Spike),
            _ => None,
        };
        programs.extend(other_firmware.and_then(|other| Some((other, upload(job, other, tuning).ok()?))));
        let mut plugs = hub_plugs(job.body());
        plugs.retain(|plug| matches!(job, Job::Robot(_)) || plug.device == Device::Motor);
        Ok(Self { name: job.name().to_owned(), slot, programs, plugs, start: false })
    }
}

/// What a SPIKE or Inventor hub should report, in the order of [`Body::plugs`]. Other bricks report nothing.
pub fn hub_plugs(body: &Body) -> Vec<Plug> {
    let Some(kit @ (Kit::Spike | Kit::Inventor)) = body.build.as_ref().map(|build| build.kit) else {
        return Vec::new();
    };
    let plug = |plug: crate::robot::Plug| {
        let device = match plug.part {
            Part::LeftMotor | Part::RightMotor => Device::Motor,
            Part::Sensor(sensor) => match sensor.kind {
                SensorKind::Bumper => Device::Force,
                SensorKind::Floor | SensorKind::Light => Device::Colour,
                SensorKind::Distance | SensorKind::Proximity => Device::Distance,
            },
        };
        Some(Plug { port: kit.motor_ports().iter().position(|port| *port == plug.port)? as u8, device })
    };
    body.plugs().into_iter().filter_map(plug).collect()
}
