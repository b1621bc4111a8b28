//! A brain's rows, seen as neurons and links.

use super::Brain;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Neuron {
    /// By the sensor's place in the body.
    Input(usize),
    /// By its id, which it keeps in every descendant.
    Hidden(u32),
    /// By its place in [`super::Coding::outputs`].
    Output(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: Neuron,
    pub to: Neuron,
    pub weight: f32,
}

impl Brain {
    /// Inputs, then hidden neurons, then outputs.
    pub fn neurons(&self) -> impl Iterator<Item = Neuron> {
        (0..self.sensors()).map(Neuron::Input).chain(self.hidden_neurons()).chain(self.output_neurons())
    }

    /// A weight of 0 is no link.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.output_neurons().chain(self.hidden_neurons()).flat_map(|to| self.links_to(to))
    }

    /// In the order in which they are summed.
    pub fn links_to(&self, to: Neuron) -> impl Iterator<Item = Link> {
        let sources = (0..self.sensors()).map(Neuron::Input).chain(self.hidden_neurons());
        let row = self.row_of(to).map_or(&[][..], |row| &self.rows[row]);
        let weights = row.iter().take(self.sensors()).chain(row.iter().skip(self.sensors() + 1));
        sources.zip(weights).map(move |(from, &weight)| Link { from, to, weight }).filter(|link| link.weight != 0.0)
    }

    /// An input has 0.
    pub fn bias(&self, neuron: Neuron) -> f32 {
        self.row_of(neuron).map_or(0.0, |row| self.rows[row][self.sensors()])
    }

    /// Adds, changes or removes a link. One that leads to an input, from an output, or to or from no neuron is ignored.
    pub fn link(&mut self, from: Neuron, to: Neuron, weight: f32) {
        let column = match from {
            Neuron::Input(sensor) => (sensor < self.sensors()).then_some(sensor),
            Neuron::Hidden(id) => self.place_of(id).map(|place| self.sensors() + 1 + place),
            Neuron::Output(_) => None,
        };
        if let Some((row, column)) = self.row_of(to).zip(column) {
            self.rows[row][column] = weight;
        }
    }

    pub fn set_bias(&mut self, neuron: Neuron, bias: f32) {
        if let (Some(row), column) = (self.row_of(neuron), self.sensors()) {
            self.rows[row][column] = bias;
        }
    }

    /// The same brain with these hidden neurons. Those that it has keep their links, and the rest have none.
    pub fn with_hidden(&self, ids: Vec<u32>) -> Self {
        let rows = vec![vec![0.0; self.sensors() + 1 + ids.len()]; self.output_rows().len() + ids.len()];
        let mut brain = Self { rows, hidden: ids };
        self.neurons().for_each(|neuron| brain.set_bias(neuron, self.bias(neuron)));
        self.links().for_each(|link| brain.link(link.from, link.to, link.weight));
        brain
    }

    /// The same behaviour, without the hidden neurons from which no links lead on to an output.
    pub fn without_idle_neurons(&self) -> Self {
        let mut heard: Vec<Neuron> = self.output_neurons().collect();
        let mut done = 0;
        while let Some(&to) = heard.get(done) {
            let more: Vec<Neuron> =
                self.links_to(to).map(|link| link.from).filter(|from| !heard.contains(from)).collect();
            heard.extend(more);
            done += 1;
        }
        self.with_hidden(self.hidden.iter().copied().filter(|id| heard.contains(&Neuron::Hidden(*id))).collect())
    }

    pub fn hidden_neurons(&self) -> impl Iterator<Item = Neuron> + Clone {
        self.hidden.iter().copied().map(Neuron::Hidden)
    }

    pub fn output_neurons(&self) -> impl Iterator<Item = Neuron> + Clone + use<> {
        (0..self.output_rows().len()).map(Neuron::Output)
    }

    /// Of a hidden neuron, among the hidden neurons.
    pub fn place_of(&self, id: u32) -> Option<usize> {
        self.hidden.iter().position(|own| *own == id)
    }

    fn row_of(&self, neuron: Neuron) -> Option<usize> {
        let outputs = self.output_rows().len();
        match neuron {
            Neuron::Input(_) => None,
            Neuron::Hidden(id) => self.place_of(id).map(|place| outputs + place),
            Neuron::Output(place) => (place < outputs).then_some(place),
        }
    }
}
