//! The paper's claims, each with a test. The paper gives no numbers, so the thresholds are ours.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::Serialize;

use super::{Measures, Sample, Study};
use crate::lab::{
    Control::{self, Drift, Frozen, Inert},
    Task::{self, Phototaxis, Pursuit},
};

const CONVERGED_SHARE: f32 = 0.8;
const LOWER_FITNESS: f32 = 0.05;
const ONE_LIGHT_SHARE: f32 = 0.8;
const TWO_LIGHTS_SHARE: f32 = 0.7;
const UNSTEADY_DROP: f32 = 0.05;
const DEPENDENCE_RISE: f32 = 0.1;

#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    pub label: &'static str,
    pub claim: &'static str,
    pub test: String,
    pub measured: String,
    pub control: String,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Holds,
    /// It passes the part of its test that needs no control, and the control has not been run.
    HoldsUnchecked,
    Fails,
}

impl Verdict {
    fn of(passes: bool, beats_control: Option<bool>) -> Self {
        match (passes, beats_control) {
            (true, Some(true)) => Self::Holds,
            (true, None) => Self::HoldsUnchecked,
            _ => Self::Fails,
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Holds => "holds",
            Self::HoldsUnchecked => "holds, without its control",
            Self::Fails => "does not hold",
        })
    }
}

impl Study {
    /// Those that the runs so far can test.
    pub fn claims(&self) -> Vec<Claim> {
        let tests = [
            Self::converges,
            Self::fast_is_worse,
            Self::slow_uses_one_light,
            Self::fast_adds_proximity,
            Self::predators_are_unsteady,
            Self::predators_use_two_lights,
            Self::fitness_jumps_with_dependence,
        ];
        tests.into_iter().filter_map(|test| test(self)).collect()
    }

    fn converges(&self) -> Option<Claim> {
        let counts = |control| -> Option<Vec<(usize, usize)>> {
            let count = |speed: &f32| {
                let runs = self.cell(Phototaxis, *speed, control);
                Some((runs.clone().filter(|run| run.measures().converged).count(), runs.count())).filter(|of| of.1 > 0)
            };
            self.lab.speeds(Phototaxis).iter().map(count).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
        };
        let (evolved, drift) = (counts(Control::None)?, counts(Drift));
        let drift = drift.map(|counts| counts.iter().fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1)));
        let share = |(some, all): (usize, usize)| format!("{some}/{all}");
        Some(Claim {
            label: "a",
            claim: "Phototaxis converges",
            test: format!("At least {:.0}% of seeds at each speed, and none under drift", 100.0 * CONVERGED_SHARE),
            measured: evolved.iter().copied().map(share).join(", "),
            control: beside([(Drift, drift.map(share))]),
            verdict: Verdict::of(
                evolved.iter().all(|(some, all)| *some as f32 / *all as f32 >= CONVERGED_SHARE),
                drift.map(|(some, _)| some == 0),
            ),
        })
    }

    fn fast_is_worse(&self) -> Option<Claim> {
        let (slow, fast) = self.ends(Phototaxis)?;
        let gap = |control| self.gap(Phototaxis, [slow, fast], control, |run| run.fitness);
        let (evolved, drift) = (gap(Control::None)?, gap(Drift));
        Some(Claim {
            label: "b",
            claim: "Fast robots end less fit",
            test: format!("Fitness at {slow} less that at {fast} is over {LOWER_FITNESS}, and above drift's"),
            measured: evolved.to_string(),
            control: beside([(Drift, drift)]),
            verdict: Verdict::of(evolved.mean > LOWER_FITNESS && evolved.is_positive(), is_above(evolved, drift)),
        })
    }

    fn slow_uses_one_light(&self) -> Option<Claim> {
        let slow = *self.lab.speeds(Phototaxis).first()?;
        let [evolved, inert, drift] = self.with_controls(Phototaxis, slow, [Inert, Drift], |run| run.one_light);
        let evolved = evolved?;
        Some(Claim {
            label: "c1",
            claim: "Slow robots depend on one light sensor",
            test: format!("Its share at {slow} is at least {ONE_LIGHT_SHARE}, and above the inert control's"),
            measured: evolved.to_string(),
            control: beside([(Inert, inert), (Drift, drift)]),
            verdict: Verdict::of(evolved.mean >= ONE_LIGHT_SHARE, is_above(evolved, inert)),
        })
    }

    fn fast_adds_proximity(&self) -> Option<Claim> {
        let (slow, fast) = self.ends(Phototaxis)?;
        let gap = |control| self.gap(Phototaxis, [fast, slow], control, |run| run.proximity);
        let (evolved, inert) = (gap(Control::None)?, gap(Inert));
        Some(Claim {
            label: "c2",
            claim: "Fast robots depend more on proximity",
            test: format!("Its share at {fast} less that at {slow} is above 0, and above the inert control's"),
            measured: evolved.to_string(),
            control: beside([(Inert, inert)]),
            verdict: Verdict::of(evolved.is_positive(), is_above(evolved, inert)),
        })
    }

    fn predators_are_unsteady(&self) -> Option<Claim> {
        let fast = *self.lab.speeds(Pursuit).last()?;
        let [evolved, frozen, drift] = self.with_controls(Pursuit, fast, [Frozen, Drift], |run| run.drop);
        let evolved = evolved?;
        Some(Claim {
            label: "d",
            claim: "Predators' fitness stays unsteady",
            test: format!(
                "Its largest drop with prey at {fast} is over {UNSTEADY_DROP}, and twice that with frozen prey"
            ),
            measured: evolved.to_string(),
            control: beside([(Frozen, frozen), (Drift, drift)]),
            verdict: Verdict::of(evolved.mean > UNSTEADY_DROP, frozen.map(|frozen| evolved.mean > 2.0 * frozen.mean)),
        })
    }

    fn predators_use_two_lights(&self) -> Option<Claim> {
        let (slow, fast) = self.ends(Pursuit)?;
        let [evolved, inert, drift] = self.with_controls(Pursuit, fast, [Inert, Drift], |run| run.two_lights);
        let (evolved, with_slow) = (evolved?, self.sample(Pursuit, slow, Control::None, |run| run.two_lights)?);
        Some(Claim {
            label: "e",
            claim: "Predators of fast prey depend on two light sensors",
            test: format!(
                "Their share with prey at {fast} is at least {TWO_LIGHTS_SHARE}, and above that at {slow} and the inert control's"
            ),
            measured: format!("{evolved}; at {slow}, {with_slow}"),
            control: beside([(Inert, inert), (Drift, drift)]),
            verdict: Verdict::of(
                evolved.mean >= TWO_LIGHTS_SHARE && (evolved - with_slow).is_positive(),
                is_above(evolved, inert),
            ),
        })
    }

    fn fitness_jumps_with_dependence(&self) -> Option<Claim> {
        let fast = *self.lab.speeds(Pursuit).last()?;
        let [evolved, inert, drift] = self.with_controls(Pursuit, fast, [Inert, Drift], |run| run.rise_in_jump);
        let (evolved, jump) = (evolved?, self.sample(Pursuit, fast, Control::None, |run| run.jump)?);
        Some(Claim {
            label: "f",
            claim: "Predators' fitness jumps as dependence on one sensor rises",
            test: format!(
                "In fitness's steepest 30 generations with prey at {fast}, the final foremost light sensor gains at least {DEPENDENCE_RISE}, and more than if inert"
            ),
            measured: format!("{evolved}; fitness gains {jump}"),
            control: beside([(Inert, inert), (Drift, drift)]),
            verdict: Verdict::of(evolved.mean >= DEPENDENCE_RISE, is_above(evolved, inert)),
        })
    }

    fn ends(&self, task: Task) -> Option<(f32, f32)> {
        self.lab.slowest_and_fastest(task).into_iter().collect_tuple()
    }

    fn gap(&self, task: Task, [a, b]: [f32; 2], control: Control, measure: fn(&Measures) -> f32) -> Option<Sample> {
        Some(self.sample(task, a, control, measure)? - self.sample(task, b, control, measure)?)
    }

    fn with_controls(
        &self,
        task: Task,
        speed: f32,
        [first, second]: [Control; 2],
        measure: fn(&Measures) -> f32,
    ) -> [Option<Sample>; 3] {
        [Control::None, first, second].map(|control| self.sample(task, speed, control, measure))
    }
}

fn is_above(evolved: Sample, control: Option<Sample>) -> Option<bool> {
    control.map(|control| (evolved - control).is_positive())
}

fn beside<const COUNT: usize>(controls: [(Control, Option<impl Display>); COUNT]) -> String {
    let mut known = controls.into_iter().filter_map(|(control, value)| Some(format!("{control:?} {}", value?)));
    Some(known.join("; ").to_lowercase()).filter(|text| !text.is_empty()).unwrap_or_else(|| "not run".to_owned())
}
