//! The stars that a run earns, why, and when.

use super::{Measure, Referee, Rule, referee::steps_after};
use crate::sim::Run;

pub const MOST_STARS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Star {
    /// The moment of the run at which it was earned, if it was. None comes before the star below it.
    pub earned_s: Option<f32>,
    pub rules: Vec<Progress>,
}

/// How one rule stands at the end of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub rule: Rule,
    pub value: f32,
    /// When it was met, if it holds: the end of the run for what can go wrong until then, such as never bumping.
    pub met_s: Option<f32>,
}

impl Referee {
    pub fn stars(&self, run: &Run) -> u8 {
        self.goal.stars.iter().take_while(|rules| self.all_hold(rules, run)).count() as u8
    }

    /// Each of the goal's stars, earned or not.
    pub fn scorecard(&self, run: &Run) -> Vec<Star> {
        let mut earned_s = Some(0.0_f32);
        let star = |rules: &Vec<Rule>| {
            let rules: Vec<Progress> = rules.iter().map(|rule| self.progress(rule, run)).collect();
            earned_s = rules.iter().fold(earned_s, |latest, rule| Some(latest?.max(rule.met_s?)));
            Star { earned_s, rules }
        };
        self.goal.stars.iter().map(star).collect()
    }

    fn progress(&self, rule: &Rule, run: &Run) -> Progress {
        let steps = steps_after(rule.after, run);
        let value_at = |tick: usize| self.measure(&rule.of, &steps[..=tick], run.tick_s);
        let ticks: Vec<usize> = (0..steps.len()).collect();
        let value = value_at(steps.len() - 1);
        let met_tick = || match &rule.of {
            Measure::Time(_) => (value / run.tick_s).round() as usize,
            of if of.counts_up() && rule.at_most.is_none() => {
                ticks.partition_point(|tick| !rule.allows(value_at(*tick)))
            }
            _ => steps.len() - 1,
        };
        let skipped = run.steps.len() - steps.len();
        let met_s = rule.allows(value).then(|| (skipped + met_tick()).min(run.ticks()) as f32 * run.tick_s);
        Progress { rule: rule.clone(), value, met_s }
    }
}

impl Measure {
    /// Whether it is gathered along the way, so that having enough can be told before the end.
    fn counts_up(&self) -> bool {
        !matches!(self, Self::Blocked | Self::Inside(_) | Self::Stay(_) | Self::Away(_) | Self::Miss(_) | Self::Time(_))
    }
}
