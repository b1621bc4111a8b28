//! A brain as neurons and links.

use crate::robot::{Coding, Robot};

pub struct Network {
    /// In the order in which they are summed.
    pub neurons: Vec<Neuron>,
    pub coding: Coding,
}

pub struct Neuron {
    pub name: &'static str,
    pub bias: f32,
    pub links: Vec<Link>,
}

pub struct Link {
    /// The sensor's place in the body.
    pub from: usize,
    pub weight: f32,
}

impl Network {
    pub fn of(robot: &Robot) -> Self {
        Self::from_rows(robot.body.coding, &robot.brain.rows)
    }

    /// Each row is a weight for each sensor, then the bias. A weight of 0 makes no link.
    pub fn from_rows(coding: Coding, rows: &[Vec<f32>]) -> Self {
        let neuron = |(&name, row): (&&'static str, &Vec<f32>)| {
            let (&bias, weights) = row.split_last().unwrap_or((&0.0, &[]));
            let links = weights.iter().enumerate().map(|(from, &weight)| Link { from, weight });
            Neuron { name, bias, links: links.filter(|link| link.weight != 0.0).collect() }
        };
        Self { neurons: coding.outputs().iter().zip(rows).map(neuron).collect(), coding }
    }
}

impl Neuron {
    /// The row that it was made from.
    pub fn row(&self, sensors: usize) -> Vec<f32> {
        let weight = |from| self.links.iter().find(|link| link.from == from).map_or(0.0, |link| link.weight);
        (0..sensors).map(weight).chain([self.bias]).collect()
    }
}
