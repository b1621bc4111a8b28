//! A network in whole numbers that never leave 16 bits.

use itertools::{Itertools, izip};

use super::super::{
    Misfit,
    fit::{Feel, Sense},
    network::Network,
    plan::Plan,
    script::Units,
};
use crate::robot::Coding;

/// Commands are in sixteenths, which is enough to find the nearest of eight power levels.
const COMMAND_UNIT: f32 = 16.0;
/// So that a sum of 1 can still be multiplied by `COMMAND_UNIT`.
const MOST_SUM_UNIT: f32 = 2000.0;
/// Short of 32,767 by more than rounding can add.
const MOST_NUMBER: f32 = 32_000.0;
/// The most by which rounding the weights may move a sum. On the shipped body, bred weights never come to this.
const MOST_ERROR: f32 = 0.15;
/// Calibration can change a sensor's range, so its reading is given at least this many steps.
const LEAST_CALIBRATED_STEPS: f32 = 30.0;
const MOST_FADE_STEPS: u16 = 600;

/// Replaces the plan's weights by ones that are whole in the units returned.
pub fn make_whole(plan: &mut Plan) -> Result<Units, Misfit> {
    let readings: Vec<f32> = plan.machine.senses.iter().map(|sense| reading_unit(plan, sense)).collect();
    let Some(network) = &mut plan.network else { return Ok(Units { readings, sum: 1.0, command: COMMAND_UNIT }) };
    let mut rows: Vec<Vec<f32>> = network.neurons.iter().map(|neuron| neuron.row(readings.len())).collect();
    let reach = |row: &Vec<f32>| row.iter().map(|weight| weight.abs()).sum::<f32>();
    let less = |a: &Vec<f32>, b: &Vec<f32>| izip!(a, b).map(|(a, b)| a - b).collect::<Vec<f32>>();
    let reaches: Vec<f32> = match network.coding {
        Coding::Direct => rows.iter().map(reach).collect(),
        Coding::Shares => {
            // A vote depends only on differences. Taking the stop neuron from all three leaves it nothing to add up.
            rows = rows.chunks(3).flat_map(|vote| vote.iter().map(|row| less(row, &vote[1]))).collect();
            let pairs = rows.chunks(3).flat_map(|vote| vote.iter().tuple_combinations());
            pairs.map(|(a, b)| reach(&less(a, b))).collect()
        }
    };
    // It is even, because a vote takes half of it.
    let sum = (MOST_NUMBER / (reaches.into_iter().fold(0.0, f32::max) + 1.0) / 2.0).floor() * 2.0;
    let sum = sum.min(MOST_SUM_UNIT);
    for row in &mut rows {
        let mut error = 0.0;
        for (weight, unit) in row.iter_mut().zip(readings.iter().chain(&[1.0])) {
            let whole = (*weight * sum / unit).round();
            error += (whole * unit / sum - *weight).abs();
            *weight = whole;
        }
        if sum == 0.0 || error > MOST_ERROR {
            return Err(Misfit::WeightsTooLarge);
        }
    }
    *network = Network::from_rows(network.coding, &rows);
    Ok(Units { readings, sum, command: COMMAND_UNIT })
}

/// As many steps as the sensor has, so that a reading needs no rounding.
fn reading_unit(plan: &Plan, sense: &Sense) -> f32 {
    if let Feel::Press { fade_per_tick } = sense.feel {
        let is_whole = |fade: f32| (fade - fade.round()).abs() <= 0.002 * fade;
        let steps = (1..MOST_FADE_STEPS).find(|steps| is_whole(f32::from(*steps) * fade_per_tick));
        return steps.unwrap_or(MOST_FADE_STEPS).into();
    }
    let [zero, one] = plan.ends(sense);
    let steps = (one - zero).abs();
    if plan.calibration.is_some() { steps * (LEAST_CALIBRATED_STEPS / steps).ceil() } else { steps }
}
