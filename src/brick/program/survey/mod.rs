//! Measuring a real robot: where it is put, what it does there, and the CSV file that comes of it.

mod record;
mod steps;

use std::{sync::Arc, time::Duration};

use itertools::{Itertools, iproduct};

use super::{
    Form, Misfit,
    fit::Feel,
    plan::{Plan, Sampling, heading},
};
use crate::{
    arena::direction,
    brick::{Brick, Tuning, send::Listening},
    robot::{Body, Sensor},
};
pub use record::Unfinished;
pub use steps::{DRIVE_MS, SHOW_MS};

const SHADES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const LAMP_GAPS_MM: [f32; 6] = [100.0, 300.0, 600.0, 1000.0, 2000.0, 3000.0];
const COMMANDS: [f32; 5] = [1.0, 0.5, 0.0, -0.5, -1.0];
/// Room for the robot to turn in front of a wall.
const CLEARANCE_MM: f32 = 10.0;
/// More than the longest turn that a program waits for.
const PATIENCE: Duration = Duration::from_secs(65);

/// The measuring of one sensor, or of the motors.
pub struct Survey {
    /// The sensor's, or `motors`. No two of a body's are the same, even as file names.
    pub name: String,
    pub body: Arc<Body>,
    pub brick: Brick,
    pub topic: Topic,
    /// The time that the owner has to put the robot in each place.
    pub pause_s: u32,
    tuning: Tuning,
    /// The sensor's place in the body.
    sensor: usize,
    /// What the table's readings are scaled by, as columns of the CSV file.
    constants: Vec<(&'static str, f32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    /// On each of these shades.
    Floor(Vec<f32>),
    /// With a wall at each of these distances from the sensor.
    Distance(Vec<f32>),
    /// With a lamp at each of these gaps from the robot's rim.
    Light(Vec<f32>),
    /// Left and right commands. Each pair is followed by its opposite, which brings the robot back.
    Motors(Vec<[f32; 2]>),
}

impl Survey {
    /// One for each sensor but the bumpers, and then one for the motors.
    pub fn all(body: &Arc<Body>, brick: Brick, tuning: &Tuning, pause_s: Option<u32>) -> Result<Vec<Self>, Misfit> {
        let plan = Plan::idle(body, brick, tuning)?;
        plan.levels.check()?;
        let survey = |name: String, topic: Topic, sensor, constants| {
            let usual_s = if matches!(topic, Topic::Motors(_)) && !logs(brick) { 20 } else { 10 };
            let (body, pause_s) = (body.clone(), pause_s.unwrap_or(usual_s));
            Self { name, body, brick, topic, pause_s, tuning: *tuning, sensor, constants }
        };
        let mut all = Vec::new();
        for (place, (sense, sensor)) in plan.machine.senses.iter().zip(&body.sensors).enumerate() {
            let levels = ["zero", "full_scale"].into_iter().zip(plan.ends(sense)).collect();
            let (topic, constants) = match sense.feel {
                Feel::Press { .. } => continue,
                Feel::Floor => (Topic::Floor(SHADES.into()), levels),
                Feel::Light => (Topic::Light(LAMP_GAPS_MM.into()), levels),
                Feel::Distance { near_mm, far_mm } => (Topic::Distance(walls(body, sensor, near_mm, far_mm)), vec![]),
            };
            let names = body.sensors.iter().map(|other| other.name.as_str()).chain(["motors"]);
            let is_alone = names.filter(|name| name.to_lowercase() == sensor.name.to_lowercase()).count() == 1;
            let name = if is_alone { sensor.name.clone() } else { format!("{}-{}", sensor.name, place + 1) };
            all.push(survey(name, topic, place, constants));
        }
        let pairs = iproduct!(COMMANDS, COMMANDS).take_while(|pair| *pair != (0.0, 0.0));
        let pairs = pairs.flat_map(|(left, right)| [[left, right], [0.0 - left, 0.0 - right]]).collect();
        let full_speed = (10.0 * plan.machine.full_speed_deg_s).round() / 10.0;
        let sizes = vec![("wheel_mm", body.wheel), ("track_mm", body.track), ("full_speed_deg_per_s", full_speed)];
        all.push(survey("motors".to_owned(), Topic::Motors(pairs), 0, sizes));
        Ok(all)
    }

    /// Whether the program prints a log. Otherwise the owner fills in the sheet.
    pub fn is_logged(&self) -> bool {
        logs(self.brick)
    }

    /// Where the wall or lamp is at each stop of a turn on the spot, in degrees to the left.
    pub fn angles(&self) -> Vec<f32> {
        let (first, step, stops) = self.sweep();
        let angles = (0..stops).map(|stop| first - step * stop as f32);
        angles.map(|angle| if angle < -180.0 { angle + 360.0 } else { angle }).collect()
    }

    /// What the owner is to do at each number that the robot shows, from 1.
    pub fn places(&self) -> Vec<String> {
        let each = |values: &[f32], words: &dyn Fn(f32) -> String| values.iter().copied().map(words).collect();
        match &self.topic {
            Topic::Floor(shades) => each(shades, &|shade| format!("on shade {shade}")),
            Topic::Distance(walls) => each(walls, &|mm| format!("{mm} mm from the wall")),
            Topic::Light(gaps) => each(gaps, &|gap| format!("{} mm from the lamp", gap + self.body.radius)),
            Topic::Motors(_) if self.is_logged() => vec!["on open floor".to_owned()],
            Topic::Motors(pairs) => pairs.iter().map(|[left, right]| format!("left {left}, right {right}")).collect(),
        }
    }

    /// The program, as a file.
    pub fn write(&self, form: Form) -> Result<Vec<u8>, Misfit> {
        super::file(self.plan()?, self.brick, form)
    }

    /// The program, as it is sent.
    pub fn upload(&self) -> Result<Vec<u8>, Misfit> {
        super::as_sent(self.plan()?, self.brick)
    }

    pub fn listening(&self) -> Listening {
        let patience = Duration::from_secs(self.pause_s.into()) + PATIENCE;
        Listening { until: format!("{} end ;", self.tag()), patience }
    }

    /// The first angle, the turn to the left between stops, and the number of stops.
    fn sweep(&self) -> (f32, f32, u32) {
        match self.topic {
            Topic::Distance(_) => (45.0, 15.0, 7),
            Topic::Light(_) => (0.0, 30.0, 12),
            Topic::Floor(_) | Topic::Motors(_) => (0.0, 0.0, 1),
        }
    }

    /// It changes with the rows and their scale, so that no log is taken for another survey's.
    fn tag(&self) -> String {
        format!("hb-{:08x}", crc32fast::hash([self.name.clone(), self.blank_csv()].concat().as_bytes()))
    }

    fn plan(&self) -> Result<Plan, Misfit> {
        let mut plan = Plan::idle(&self.body, self.brick, &self.tuning)?;
        let senses = plan.machine.senses.drain(..).skip(self.sensor);
        plan.machine.senses = senses.take(usize::from(!matches!(self.topic, Topic::Motors(_)))).collect();
        plan.heading = heading("A sampling program from Hatchbot. Its sheet says where to put the robot.", &self.name);
        plan.sampling = Some(Sampling { steps: self.steps(&plan.machine), tag: self.tag() });
        Ok(plan)
    }
}

fn logs(brick: Brick) -> bool {
    !matches!(brick, Brick::Ev3 | Brick::Nxt | Brick::Rcx)
}

/// Round distances within the sensor's range, from the nearest at which the robot can turn.
fn walls(body: &Body, sensor: &Sensor, near_mm: f32, far_mm: f32) -> Vec<f32> {
    let round_up = |mm: f32| (mm / 10.0).ceil() * 10.0;
    let to_rim_mm = body.radius - direction(sensor.facing).dot(sensor.at.into());
    let (first, step) = (round_up(near_mm.max(to_rim_mm + CLEARANCE_MM)).min(far_mm / 2.0), round_up(far_mm / 5.0));
    let between = (1..5).map(|steps| steps as f32 * step).filter(|mm| first < *mm && *mm < far_mm);
    [first].into_iter().chain(between).chain([far_mm]).collect_vec()
}
