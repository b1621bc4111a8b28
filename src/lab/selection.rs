//! The paper's genetic algorithm: children of roulette-chosen parents replace the worst.

use itertools::Itertools;

use super::{Experiment, Genome};
use crate::random::Random;

/// Each child, with the place of the robot that it replaces.
pub fn children(
    genomes: &[Genome],
    fitness: &[f32],
    experiment: &Experiment,
    random: &mut Random,
) -> Vec<(usize, Genome)> {
    // Many score 0 at first, so ties are broken by chance.
    let worst_first = shuffled(genomes.len(), random).into_iter().sorted_by(|a, b| fitness[*a].total_cmp(&fitness[*b]));
    let wheel: Vec<f32> = fitness
        .iter()
        .scan(0.0, |sum, fitness| {
            *sum += fitness;
            Some(*sum)
        })
        .collect();
    let child = |place| {
        let [mother, father] = [(); 2].map(|()| genomes[spin(&wheel, random)]);
        let is_crossed = random.chance(experiment.crossover);
        let child = if is_crossed { mother.crossed(&father, experiment.crossing, random) } else { mother };
        (place, child.mutated(experiment.mutation, random))
    };
    worst_first.take(experiment.children()).map(child).collect()
}

/// `wheel` holds the running totals of fitness. If all are 0, all are as likely.
fn spin(wheel: &[f32], random: &mut Random) -> usize {
    match wheel.last() {
        Some(&total) if total > 0.0 => {
            let stop = random.between(0.0, total);
            wheel.partition_point(|sum| *sum <= stop && *sum < total)
        }
        _ => random.below(wheel.len()),
    }
}

pub fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        order.swap(last, random.below(last + 1));
    }
    order
}
