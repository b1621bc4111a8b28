//! What a brain works out in one tick.

use super::{Brain, Coding, MOST_HIDDEN, Neuron};

/// The hidden neurons' values, in the brain's order, which last until the next tick. A robot that is put down has all at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recall(pub [f32; MOST_HIDDEN]);

/// Every neuron's value in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Thought<'a> {
    brain: &'a Brain,
    readings: &'a [f32],
    pub recall: Recall,
    sums: [f32; 8],
    /// Left and right, from -1 to 1.
    pub commands: [f32; 2],
}

impl Brain {
    /// One tick, summed in the simulation's order. `recall` is what the tick before left.
    pub fn think<'a>(&'a self, coding: Coding, readings: &'a [f32], mut recall: Recall) -> Thought<'a> {
        let mut sums = [0.0; 8];
        for (sum, row) in sums.iter_mut().zip(self.output_rows()) {
            *sum = add_up(row[readings.len()], row, readings);
        }
        self.add_hidden_neurons(readings, &mut recall, &mut sums);
        Thought { brain: self, readings, recall, sums, commands: coding.commands(&sums) }
    }

    /// Tick after tick, from being put down.
    pub fn thoughts<'a>(
        &'a self,
        coding: Coding,
        readings: impl IntoIterator<Item = &'a [f32]>,
    ) -> impl Iterator<Item = Thought<'a>> {
        readings.into_iter().scan(Recall::default(), move |recall, readings| {
            let thought = self.think(coding, readings, *recall);
            *recall = thought.recall;
            Some(thought)
        })
    }

    /// Moves the hidden neurons on by a tick, and adds what they say to the output neurons' sums.
    /// A value is its sum, cut off at 0 and 1 like a reading, which any brick can work out.
    fn add_hidden_neurons(&self, readings: &[f32], recall: &mut Recall, sums: &mut [f32; 8]) {
        let (bias, last) = (self.sensors(), *recall);
        for (value, row) in recall.0.iter_mut().zip(self.hidden_rows()) {
            *value = add_up(add_up(row[bias], &row[..bias], readings), &row[bias + 1..], &last.0).clamp(0.0, 1.0);
        }
        for (sum, row) in sums.iter_mut().zip(self.output_rows()) {
            *sum = add_up(*sum, &row[bias + 1..], &recall.0);
        }
    }
}

fn add_up(start: f32, weights: &[f32], values: &[f32]) -> f32 {
    weights.iter().zip(values).fold(start, |sum, (weight, value)| sum + weight * value)
}

impl Thought<'_> {
    /// From 0 to 1, except that an output neuron's is its sum. A neuron that the brain lacks has 0.
    pub fn value(&self, neuron: Neuron) -> f32 {
        let value = match neuron {
            Neuron::Input(sensor) => self.readings.get(sensor),
            Neuron::Hidden(id) => self.brain.place_of(id).map(|place| &self.recall.0[place]),
            Neuron::Output(place) => self.sums.get(place),
        };
        value.copied().unwrap_or_default()
    }
}
