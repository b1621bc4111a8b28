//! Robots that share a trial, as each of them finds the others.

use bevy::{ecs::prelude::*, math::Vec2};

use super::robots::{Parked, Pose};

/// A robot's place among the entrants, and the places of its whole trial.
#[derive(Component, Clone, Copy, Default)]
pub struct Slot {
    pub own: u32,
    pub first: u32,
    pub end: u32,
    /// If not, it can neither see nor touch a mate in this tick.
    pub has_mate_close: bool,
}

/// Empty when every robot is alone in its trial.
#[derive(Resource, Default)]
pub struct Crowd(pub Vec<Mate>);

#[derive(Clone, Copy)]
pub struct Mate {
    pub entity: Entity,
    pub at: Vec2,
    pub radius_mm: f32,
    /// The brightness of the lamp that it carries.
    pub lamp: f32,
    /// It cannot touch anything farther than this from its centre within a tick.
    pub sweep_mm: f32,
    /// Nor see anything farther than this.
    pub sight_mm: f32,
}

impl Crowd {
    #[inline(always)]
    pub fn mates(&self, slot: Slot) -> impl Iterator<Item = &Mate> {
        (slot.first..slot.end).filter(move |other| *other != slot.own).map(|other| &self.0[other as usize])
    }
}

pub fn note_places(mut robots: Query<(&mut Slot, &Pose), Without<Parked>>, mut crowd: ResMut<Crowd>) -> Result {
    let mates = &mut crowd.0[..];
    if mates.is_empty() {
        return Ok(());
    }
    for (slot, pose) in &robots {
        mates[slot.own as usize].at = pose.at;
    }
    for (mut slots, _) in robots.contiguous_iter_mut()? {
        for slot in slots.bypass_change_detection() {
            let own = &mates[slot.own as usize];
            let is_close = |mate: &&Mate| {
                let limit = (own.sweep_mm + mate.sweep_mm).max(own.sight_mm + mate.radius_mm);
                own.at.distance_squared(mate.at) <= limit * limit
            };
            // Every robot is close to itself.
            slot.has_mate_close = mates[slot.first as usize..slot.end as usize].iter().filter(is_close).count() > 1;
        }
    }
    Ok(())
}
