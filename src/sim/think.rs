//! Think: readings go through the network and become motor commands.

use bevy::ecs::prelude::*;
use fearless_simd::{dispatch, prelude::*};

use super::{
    Vectors,
    beams::{LANES, Lanes, load},
    robots::Parked,
    sense::Readings,
};
use crate::robot::{Brain, Coding};

/// A lane for each output neuron, so that all their sums grow together.
#[derive(Component)]
pub struct Network {
    biases: Lanes,
    weights_by_input: Vec<Lanes>,
    coding: Coding,
}

/// Left and right, from -1 to 1.
#[derive(Component, Default)]
pub struct MotorCommands(pub [f32; 2]);

impl Default for Network {
    fn default() -> Self {
        Self { biases: [0.0; LANES], weights_by_input: Vec::new(), coding: Coding::Direct }
    }
}

impl Network {
    pub fn load(&mut self, brain: &Brain, coding: Coding, inputs: usize) {
        self.coding = coding;
        self.biases = [0.0; LANES];
        self.weights_by_input.clear();
        self.weights_by_input.resize(inputs, [0.0; LANES]);
        for (lane, row) in brain.rows.iter().enumerate() {
            let columns = self.weights_by_input.iter_mut().chain([&mut self.biases]);
            columns.zip(row).for_each(|(column, weight)| column[lane] = *weight);
        }
    }
}

pub fn run_networks(
    mut robots: Query<(&Network, &Readings, &mut MotorCommands), Without<Parked>>,
    vectors: Res<Vectors>,
) {
    dispatch!(vectors.0, simd => {
        for (network, readings, mut commands) in &mut robots {
            let mut sums = load(simd, &network.biases);
            for (weights, reading) in network.weights_by_input.iter().zip(readings.0.as_flattened()) {
                sums += load(simd, weights) * *reading;
            }
            commands.0 = network.coding.commands(&sums.to_array());
        }
    });
}
