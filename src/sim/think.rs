//! Think: readings go through the network and become motor commands.

use std::{
    slice::ChunksExact,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::ecs::prelude::*;
use fearless_simd::dispatch;
use itertools::izip;

use super::{
    panel::{Panel, Sums},
    robots::Parked,
    sense::Readings,
    tick::Given,
    wide::{self, WIDTH},
};
use crate::robot::{Brain, Coding, Recall};

static LOADS: AtomicU64 = AtomicU64::new(1);

#[derive(Component, Default)]
pub struct Network {
    /// No two loads share one, so a [`Panel`] can tell that its copy is current.
    pub stamp: u64,
    pub rows: Box<Rows>,
}

/// A brain's rows, end to end.
#[derive(Default)]
pub struct Rows {
    weights: Vec<f32>,
    outputs: usize,
    hidden: usize,
    pub inputs: usize,
    pub is_shares: bool,
}

/// Only a robot with hidden neurons has one, so a fixed network pays nothing for them.
#[derive(Component)]
pub struct Grown {
    pub recall: Recall,
}

/// Left and right, from -1 to 1.
#[derive(Component, Default)]
pub struct MotorCommands(pub [f32; 2]);

impl Network {
    pub fn load(&mut self, brain: &Brain, coding: Coding, inputs: usize) {
        self.stamp = LOADS.fetch_add(1, Ordering::Relaxed);
        let rows = &mut *self.rows;
        (rows.outputs, rows.hidden) = (brain.output_rows().len(), brain.hidden.len());
        (rows.inputs, rows.is_shares) = (inputs, coding == Coding::Shares);
        rows.weights.clear();
        for (count, row) in (1..).zip(&brain.rows) {
            rows.weights.extend_from_slice(row);
            rows.weights.resize(count * rows.width(), 0.0);
        }
    }
}

impl Rows {
    pub fn outputs(&self) -> ChunksExact<'_, f32> {
        self.weights[..self.outputs * self.width()].chunks_exact(self.width())
    }

    pub fn hidden(&self) -> ChunksExact<'_, f32> {
        self.weights[self.outputs * self.width()..].chunks_exact(self.width())
    }

    fn width(&self) -> usize {
        self.inputs + 1 + self.hidden
    }
}

impl Grown {
    pub fn of(brain: &Brain, recall: Recall) -> Option<Self> {
        (!brain.hidden.is_empty()).then_some(Self { recall })
    }
}

pub fn decide(
    InMut(given): InMut<Given>,
    mut robots: Query<(&Network, &mut Readings, &mut MotorCommands, Option<&mut Grown>), Without<Parked>>,
    (mut panels, mut sums): (Local<Vec<Panel>>, Local<Sums>),
) -> Result {
    let (mut used, are_recorded) = (0, given.signals);
    for (networks, mut readings, mut commands, mut grown) in robots.contiguous_iter_mut()? {
        let (readings, commands) = (readings.bypass_change_detection(), commands.bypass_change_detection());
        let mut grown = grown.as_mut().map_or(&mut [][..], |grown| grown.bypass_change_detection()).chunks_mut(WIDTH);
        let first = used;
        used += networks.len().div_ceil(WIDTH);
        if panels.len() < used {
            panels.resize_with(used, Panel::default);
        }
        let groups =
            izip!(&mut panels[first..], networks.chunks(WIDTH), readings.chunks_mut(WIDTH), commands.chunks_mut(WIDTH));
        let sums = &mut *sums;
        dispatch!(given.instructions, simd => {
            for (panel, networks, readings, commands) in groups {
                panel.keep_up_with(networks);
                let both = panel.commands(simd, readings, grown.next().unwrap_or_default(), sums);
                wide::scatter(both, commands, |commands, both| commands.0 = both.into());
                if !are_recorded {
                    readings.iter_mut().for_each(|readings| readings.forget(panel.inputs()));
                }
            }
        });
    }
    Ok(())
}
