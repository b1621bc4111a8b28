//! What makes a table unusable.

use std::ops::RangeInclusive;

use super::{Row, Table, Values};
use crate::files::{Checks, Document};

pub const NODES: RangeInclusive<usize> = 2..=2_000;
pub const MOST_SENSORS: usize = 64;
const READING: RangeInclusive<f32> = 0.0..=1.0;
const COMMAND: RangeInclusive<f32> = -1.0..=1.0;
const ANGLE_DEG: RangeInclusive<f32> = -180.0..=180.0;
pub const DISTANCE_MM: RangeInclusive<f32> = 0.0..=100_000.0;
pub const SPEED: RangeInclusive<f32> = -10_000.0..=10_000.0;

impl Document for Table {
    fn check(&self, checks: &mut Checks) {
        checks.range("noise", self.noise, 0.0..=1.0, "");
        if let Some(full_speed) = self.full_speed {
            checks.range("full_speed", full_speed, 1.0..=100_000.0, "degrees/s");
        }
        checks.within("values", |checks| match &self.values {
            Values::Sensor { angles, rows } => {
                checks.within("angles", |checks| axis(checks, "angles", angles, ANGLE_DEG));
                checks.within("rows", |checks| readings(checks, rows, angles));
            }
            Values::Ring { angles, sensors } => {
                checks.within("angles", |checks| axis(checks, "angles", angles, ANGLE_DEG));
                checks.count("sensors", sensors.len(), 1..=MOST_SENSORS);
                checks.each("sensors", sensors, |checks, rows| readings(checks, rows, angles));
            }
            Values::Floor { rows } => {
                let shades: Vec<f32> = rows.iter().map(|row| row.0).collect();
                checks.within("rows", |checks| axis(checks, "shade", &shades, READING));
                checks.each("rows", rows, |checks, row| checks.number("reading", row.1, READING, ""));
            }
            Values::Motors { wheel, track, right, forward, turn } => {
                checks.range("wheel", wheel.unwrap_or(1.0), 1.0..=1000.0, "mm");
                checks.range("track", track.unwrap_or(1.0), 1.0..=2000.0, "mm");
                checks.within("right", |checks| axis(checks, "right", right, COMMAND));
                for (field, rows) in [("forward", forward), ("turn", turn)] {
                    checks.within(field, |checks| grid(checks, rows, right, ("left", COMMAND), (field, SPEED)));
                }
            }
        });
    }
}

type Limits<'a> = (&'a str, RangeInclusive<f32>);

fn readings(checks: &mut Checks, rows: &[Row], angles: &[f32]) {
    grid(checks, rows, angles, ("distance", DISTANCE_MM), ("reading", READING));
}

fn grid(checks: &mut Checks, rows: &[Row], columns: &[f32], key: Limits, value: Limits) {
    axis(checks, key.0, &rows.iter().map(|row| row.0).collect::<Vec<_>>(), key.1);
    for (index, (_, values)) in rows.iter().enumerate() {
        checks.item(index, |checks| {
            if values.len() != columns.len() {
                checks.fail(format!("this row has {} values, but there are {} columns", values.len(), columns.len()));
            }
            if let Some(wrong) = values.iter().position(|number| !value.1.contains(number)) {
                let report = |checks: &mut Checks| checks.number(value.0, values[wrong], value.1.clone(), "");
                checks.item(1, |checks| checks.item(wrong, report));
            }
        });
    }
}

fn axis(checks: &mut Checks, name: &str, nodes: &[f32], range: RangeInclusive<f32>) {
    if !NODES.contains(&nodes.len()) {
        let (fewest, most) = NODES.into_inner();
        checks.fail(format!("`{name}` needs from {fewest} to {most} values, but has {}", nodes.len()));
    }
    for (index, node) in nodes.iter().enumerate() {
        checks.item(index, |checks| {
            checks.number(name, *node, range.clone(), "");
            if index > 0 && nodes[index - 1] >= *node {
                checks.fail(format!("`{name}` must rise, but {node} follows {}", nodes[index - 1]));
            }
        });
    }
}
