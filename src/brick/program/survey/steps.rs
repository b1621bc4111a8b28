//! What a sampling program does. One that logs counts its wheels' turns; the others go by the clock.

use super::{
    super::{code::Step, fit::Machine, plan::GENTLE, script::drive},
    Survey, Topic,
};

/// How often a program that logs takes each measurement. The repeats give the noise.
pub const REPEATS: usize = 3;
/// For a sensor to follow a turn, or to take a new sample.
const SETTLE_MS: u32 = 300;
/// How long a reading is shown, for the owner to write it down.
pub const SHOW_MS: u32 = 4000;
/// How long each pair of commands is driven where the owner measures it, so that a length is a speed.
pub const DRIVE_MS: u32 = 1000;

impl Survey {
    pub(super) fn steps(&self, machine: &Machine) -> Vec<Step> {
        let put_at = |place: usize| [Step::Cue(place + 1), Step::WaitMs(1000 * self.pause_s)];
        let mut steps = Vec::new();
        match &self.topic {
            Topic::Motors(pairs) if self.is_logged() => {
                let round = pairs.iter().map(|pair| Step::Call("time_wheels", pair.into()));
                steps.extend(put_at(0));
                steps.push(Step::EachTick(Some(REPEATS as u32), round.collect()));
            }
            Topic::Motors(pairs) => {
                for (place, pair) in pairs.iter().enumerate() {
                    steps.extend(put_at(place));
                    steps.extend([drive(*pair, 1.0), Step::WaitMs(DRIVE_MS), Step::Stop]);
                }
            }
            Topic::Floor(places) | Topic::Distance(places) | Topic::Light(places) => {
                for place in 0..places.len() {
                    steps.extend(put_at(place));
                    steps.extend(self.look_round(machine));
                }
            }
        }
        steps.extend(self.is_logged().then(|| Step::Call("finish", Vec::new())));
        steps
    }

    /// It ends by turning back, which also unwinds the cable.
    fn look_round(&self, machine: &Machine) -> Vec<Step> {
        let (first_deg, step_deg, stops) = self.sweep();
        let look = [Step::WaitMs(SETTLE_MS), Step::Report(0)];
        let mut stop: Vec<Step> = match self.is_logged() {
            true => std::iter::repeat_n(look, REPEATS).flatten().collect(),
            false => look.into_iter().chain([Step::WaitMs(SHOW_MS)]).collect(),
        };
        if stops == 1 {
            return stop;
        }
        stop.extend(self.turn_left(step_deg, machine));
        let mut steps = Vec::from_iter(self.is_logged().then(|| Step::Call("take_aim", Vec::new())));
        steps.extend(self.turn_left(-first_deg, machine));
        steps.push(Step::EachTick(Some(stops), stop));
        steps.extend(self.turn_left(first_deg - step_deg * stops as f32, machine));
        steps
    }

    fn turn_left(&self, degrees: f32, machine: &Machine) -> Vec<Step> {
        if degrees == 0.0 {
            return Vec::new();
        } else if self.is_logged() {
            return vec![Step::Call("turn_left", vec![degrees])];
        }
        let (command, ms) = (GENTLE.copysign(degrees), machine.spin_ms * degrees.abs() / 360.0 / GENTLE);
        vec![drive([-command, command], 1.0), Step::WaitMs(ms.round() as u32), Step::Stop]
    }
}
