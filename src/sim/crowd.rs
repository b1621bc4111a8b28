//! Robots that share a trial, as each of them finds the others.

use bevy::{ecs::prelude::*, math::Vec2};

use super::robots::{Parked, Pose};

/// A robot's place among the entrants, and the places of its whole trial.
#[derive(Component, Clone, Copy, Default)]
pub struct Slot {
    pub own: u32,
    pub first: u32,
    pub end: u32,
}

/// Empty when every robot is alone in its trial.
#[derive(Resource, Default)]
pub struct Crowd(pub Vec<Mate>);

#[derive(Clone, Copy)]
pub struct Mate {
    pub entity: Entity,
    pub at: Vec2,
    pub radius_mm: f32,
    /// It cannot touch anything farther than this from its centre within a tick.
    pub sweep_mm: f32,
}

impl Crowd {
    #[inline(always)]
    pub fn mates(&self, slot: Slot) -> impl Iterator<Item = &Mate> {
        (slot.first..slot.end).filter(move |other| *other != slot.own).map(|other| &self.0[other as usize])
    }

    /// Whether this robot and a mate could meet in this tick.
    #[inline(always)]
    pub fn is_close(&self, slot: Slot) -> bool {
        self.mates(slot).any(|mate| {
            let own = &self.0[slot.own as usize];
            let limit = own.sweep_mm + mate.sweep_mm;
            own.at.distance_squared(mate.at) <= limit * limit
        })
    }
}

pub fn note_places(robots: Query<(&Slot, &Pose), Without<Parked>>, mut crowd: ResMut<Crowd>) {
    let mates = &mut crowd.0[..];
    if !mates.is_empty() {
        for (slot, pose) in robots {
            mates[slot.own as usize].at = pose.at;
        }
    }
}
