//! The trade of Sugiura et al.: a robot's sensors share a budget of levels for each tick, so a sharp one must be slow.

use serde::{Deserialize, Serialize};

use super::{Body, Sensor};

/// The paper's: 32 for its 16 sensors.
const BUDGET_A_SENSOR: f64 = 2.0;
/// What each sensor starts with: so many levels, every so many ticks.
const EVEN: [f64; 2] = [4.0, 2.0];
/// Past these a real sensor is no sharper, or of no use.
const MOST_SHARED_LEVELS: f64 = 64.0;
const LONGEST_INTERVAL_TICKS: f64 = 30.0;
const MOST_LEVELS: f64 = 1e6;

/// What is stretched so that the ratios use up the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scaling {
    Both,
    Sensitivity,
}

/// One sensor's part of the budget, before any rounding.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub sensitivity: f64,
    pub interval_steps: f64,
}

impl Allowance {
    /// For each sensor's ratios of sensitivity and interval. Sensitivity over interval then adds up to the budget.
    pub fn share_out(ratios: &[[f64; 2]], budget: f64, scaling: Scaling) -> impl Fn([f64; 2]) -> Self + use<> {
        let stretch = budget / ratios.iter().map(|[a, b]| a / b).sum::<f64>();
        let (more, sooner) = match scaling {
            Scaling::Both => (stretch.sqrt(), stretch.sqrt()),
            Scaling::Sensitivity => (stretch, 1.0),
        };
        move |[a, b]| Self { sensitivity: a * more, interval_steps: b / sooner }
    }

    /// With one, the sensor is blind.
    pub fn levels(&self) -> u32 {
        // A sensitivity that is whole may come out a shade under.
        (self.sensitivity + 1e-9).clamp(1.0, MOST_LEVELS) as u32
    }

    /// Its share of the budget, which the paper calls the dependence on it.
    pub fn share(&self, budget: f32) -> f32 {
        (self.sensitivity / self.interval_steps / f64::from(budget)) as f32
    }
}

impl Body {
    pub fn budget(&self) -> f64 {
        BUDGET_A_SENSOR * self.sensors.len() as f64
    }

    /// Each sensor's levels, and its interval in ticks. `None` unless all have levels.
    fn sampling(&self) -> Option<Vec<[f64; 2]>> {
        let ticks = |sensor: &Sensor| (f64::from(sensor.interval) / f64::from(self.tick)).max(1.0);
        self.sensors.iter().map(|sensor| Some([sensor.levels?.into(), ticks(sensor)])).collect()
    }

    pub fn is_on_budget(&self) -> bool {
        let spent = self.sampling().map(|sampling| sampling.iter().map(|[levels, ticks]| levels / ticks).sum::<f64>());
        // Intervals are decimals, which a float holds only nearly.
        spent.is_some_and(|spent| spent <= 1.001 * self.budget())
    }

    pub fn share_budget_evenly(&mut self) {
        self.spend(&vec![EVEN; self.sensors.len()]);
    }

    /// One sensor asks for so many times its levels and its interval, and then all are scaled to the budget again.
    /// Returns whether that could be done; if not, nothing changes.
    pub fn rebudget(&mut self, sensor: usize, times: [f64; 2]) -> bool {
        let Some(mut ratios) = self.sampling() else { return false };
        ratios[sensor] = [ratios[sensor][0] * times[0], ratios[sensor][1] * times[1]];
        self.spend(&ratios)
    }

    fn spend(&mut self, ratios: &[[f64; 2]]) -> bool {
        // Levels are whole, and the interval makes up for their rounding, so that no share drifts as it is inherited.
        let whole = |Allowance { sensitivity, interval_steps }| {
            let levels = sensitivity.round().max(1.0);
            [levels, (interval_steps * levels / sensitivity).max(1.0)]
        };
        let allowance = Allowance::share_out(ratios, self.budget(), Scaling::Both);
        let given: Vec<[f64; 2]> = ratios.iter().copied().map(allowance).map(whole).collect();
        if given.iter().any(|[levels, ticks]| *levels > MOST_SHARED_LEVELS || *ticks > LONGEST_INTERVAL_TICKS) {
            return false;
        }
        for (sensor, [levels, ticks]) in self.sensors.iter_mut().zip(given) {
            sensor.levels = Some(levels as u32);
            // Up to a whole millisecond, so that files stay short.
            sensor.interval = (1000.0 * ticks * f64::from(self.tick) - 1e-3).ceil() as f32 / 1000.0;
        }
        true
    }
}
