//! What kind of driving the child seems to like, learnt from when they press and when they do not.

use std::array::from_fn;

use super::memory::{Memory, Stretch};
use crate::{
    sim::{Run, Step},
    task::{Survey, measure},
};

/// What a stretch of driving is like, each number about from 0 or -1 to 1.
type Traits = [f32; 10];

/// Before any press, getting about is liked and being stuck is not. Lines, walls and lamps are neither.
const HUNCH: Traits = [1.0, -1.0, 0.1, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
/// How hard each weight is pulled back to the hunch. One press must not teach a robot to stand still.
const TRUST_IN_HUNCH: Traits = [0.6, 0.3, 0.2, 0.2, 0.2, 0.1, 0.1, 0.1, 0.1, 0.1];
/// Beside the traits' likings, for a whole run that does not stay in one spot.
const LIKING_FOR_SPREAD: f32 = 0.5;
const PRESSES_REMEMBERED: usize = 20;
/// A stretch that was called Good counts as so many that were only let pass.
const GOOD_COUNTS_AS: usize = 3;
const FITTING_STEPS: usize = 60;

pub struct Liking<'a> {
    weights: Traits,
    survey: &'a Survey,
    stretch_ticks: usize,
}

impl<'a> Liking<'a> {
    /// Logistic regression that puts each stretch which ended in Bad below each that did not.
    pub fn learn(memory: &Memory, tick_s: f32, survey: &'a Survey) -> Self {
        let of =
            |stretch: &Stretch| traits(&stretch.iter().map(|moment| moment.step).collect::<Vec<_>>(), tick_s, survey);
        let bad: Vec<Traits> = memory.stretches(false).take(PRESSES_REMEMBERED).map(of).collect();
        let good = memory.stretches(true).take(PRESSES_REMEMBERED).flat_map(|stretch| [of(stretch); GOOD_COUNTS_AS]);
        let fine: Vec<Traits> = memory.calm.iter().map(of).chain(good).collect();
        let gaps: Vec<Traits> =
            bad.iter().flat_map(|bad| fine.iter().map(|fine| from_fn(|at| fine[at] - bad[at]))).collect();
        let (mut weights, rate) = (HUNCH, 1.0 / (0.6 + 0.5 * bad.len() as f32));
        for _ in 0..FITTING_STEPS {
            let mut slope: Traits = from_fn(|at| TRUST_IN_HUNCH[at] * (HUNCH[at] - weights[at]));
            for gap in &gaps {
                let surprise = 1.0 / (1.0 + libm::expf(dot(&weights, gap))) / fine.len() as f32;
                slope = from_fn(|at| slope[at] + surprise * gap[at]);
            }
            weights = from_fn(|at| weights[at] + rate * slope[at]);
        }
        Self { weights, survey, stretch_ticks: memory.stretch_ticks() }
    }

    /// About from -1 to 1.
    pub fn of(&self, run: &Run) -> f32 {
        let stretches = run.steps.chunks_exact(self.stretch_ticks);
        let count = stretches.len().max(1) as f32;
        let by_stretch =
            stretches.map(|steps| dot(&self.weights, &traits(steps, run.tick_s, self.survey))).sum::<f32>() / count;
        let spread = (measure::spread_mm(&run.steps) / (5.0 * self.survey.radius_mm())).min(1.0);
        (by_stretch + LIKING_FOR_SPREAD * spread) / (self.weights.iter().map(|weight| weight.abs()).sum::<f32>() + 0.01)
    }
}

fn traits(steps: &[Step], tick_s: f32, survey: &Survey) -> Traits {
    let (first, last, seconds) = (steps[0], steps[steps.len() - 1], tick_s * steps.len() as f32);
    // A brisk robot drives about 2.2 of its radii a second, and spins about 0.4 turns.
    let (far_mm, turns) = (2.2 * survey.radius_mm() * seconds, measure::net_turns(steps) / (0.4 * seconds));
    let moved = (measure::distance(first.at, last.at) / far_mm).min(1.0);
    // Getting along a line or a wall counts for more than standing at it.
    let along = |share: f32| share * (0.3 + 0.7 * moved);
    let to_lamp = |step: Step| survey.lamp_distance_mm(step.at);
    [
        moved,
        measure::blocked_share(steps),
        (measure::total(steps, measure::advance_mm) / far_mm).clamp(-1.0, 1.0),
        turns.clamp(-1.0, 1.0),
        turns.abs().min(1.0),
        along(measure::share(&steps[steps.len() / 2..], |step| survey.is_on_mark(step.at))),
        along(measure::share(steps, |step| survey.is_by_solid(step.at))),
        ((to_lamp(first) - to_lamp(last)) / far_mm).clamp(-1.0, 1.0),
        1.0 / (1.0 + to_lamp(last) / (6.0 * survey.radius_mm())),
        f32::from(to_lamp(last) < 2.0 * survey.radius_mm()),
    ]
}

fn dot(a: &Traits, b: &Traits) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
