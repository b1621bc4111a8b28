//! A brain as a robot file has it: named neurons, and links from named sensors.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Body, Brain, brain::MOST_WRITTEN_WEIGHT};
use crate::files::{Checks, Document, suggest};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Brain", deny_unknown_fields)]
pub struct Wiring {
    neurons: Vec<Neuron>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Neuron {
    name: String,
    #[serde(default)]
    bias: f32,
    /// A sensor that is left out has no link, which is a weight of 0.
    #[serde(default)]
    links: Vec<(String, f32)>,
}

impl Document for Wiring {
    fn check(&self, checks: &mut Checks) {
        let range = -MOST_WRITTEN_WEIGHT..=MOST_WRITTEN_WEIGHT;
        checks.each("neurons", &self.neurons, |checks, neuron| {
            checks.range("bias", neuron.bias, range.clone(), "");
            let mut linked = BTreeSet::new();
            checks.each("links", &neuron.links, |checks, (sensor, weight)| {
                checks.number(sensor, *weight, range.clone(), "");
                if !linked.insert(sensor.clone()) {
                    checks.fail(format!("`{sensor}` is linked to this neuron twice"));
                }
            });
        });
    }
}

impl Wiring {
    pub fn of(brain: &Brain, body: &Body) -> Self {
        let neuron = |(name, row): (&&str, &Vec<f32>)| Neuron {
            name: (*name).to_owned(),
            bias: row[body.sensors.len()],
            links: body.sensors.iter().map(|sensor| sensor.name.clone()).zip(row.iter().copied()).collect(),
        };
        Self { neurons: body.coding.outputs().iter().zip(&brain.rows).map(neuron).collect() }
    }

    pub fn to_brain(&self, body: &Body) -> Brain {
        let row = |output: &&str| {
            let neuron = self.neurons.iter().find(|neuron| neuron.name == *output);
            let weight = |sensor: &str| Some(neuron?.links.iter().find(|link| link.0 == sensor)?.1);
            let weights = body.sensors.iter().map(|sensor| weight(&sensor.name));
            weights.chain([neuron.map(|neuron| neuron.bias)]).map(Option::unwrap_or_default).collect()
        };
        Brain { rows: body.coding.outputs().iter().map(row).collect() }
    }

    pub fn check_for(&self, body: &Body, checks: &mut Checks) {
        const MISFIT: &str = "the brain does not fit its body";
        self.check(checks);
        let outputs = body.coding.outputs();
        let sensors = || body.sensors.iter().map(|sensor| sensor.name.as_str());
        let mut unknown_sensors = BTreeSet::new();
        checks.each("neurons", &self.neurons, |checks, Neuron { name, links, .. }| {
            if !outputs.contains(&name.as_str()) {
                let hint = suggest(name, outputs.iter().copied());
                checks.fail_at("name", format!("{MISFIT}, which has no output `{name}`; {hint}"));
            }
            checks.each("links", links, |checks, (link, _)| {
                // Every neuron may link to the same missing sensor: say it once.
                if sensors().all(|sensor| sensor != link) && unknown_sensors.insert(link.clone()) {
                    checks.fail(format!("{MISFIT}, which has no sensor `{link}`; {}", suggest(link, sensors())));
                }
            });
        });
        for output in outputs {
            let count = self.neurons.iter().filter(|neuron| neuron.name == *output).count();
            if count != 1 {
                checks.fail_at("neurons", format!("{MISFIT}, which needs one neuron `{output}`, not {count}"));
            }
        }
    }
}
