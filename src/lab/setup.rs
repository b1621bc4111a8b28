//! An experiment with its body and arenas read in, and checked against each other.

use std::{
    f32::consts::FRAC_PI_2,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Experiment, LIGHT_SENSORS, Motors, PROXIMITY_SENSORS, SENSORS, SHIPPED, Task, check::SPEED, trials::Floor,
};
use crate::{
    arena::{Arena, Point},
    files::{Checks, Document, FileError, Shipped, Source, Version},
    robot::{Body, Coding, SHIPPED_BODIES, SensorKind},
    table::{Table, Values},
};

const MOTOR_TABLE: &str = "own:lab-motors";

/// An experiment that can run. Cheap to clone.
#[derive(Clone)]
pub struct Lab {
    pub(super) experiment: Arc<Experiment>,
    pub(super) body: Arc<Body>,
    /// In the order of [`Task::ALL`].
    floors: Arc<[Floor; 2]>,
}

impl Lab {
    /// A shipped experiment or a file.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::parse(&SHIPPED.or_file(name_or_path.as_ref())?)
    }

    pub fn shipped(name: &str) -> Result<Self, FileError> {
        Self::parse(&SHIPPED.named(name)?)
    }

    /// Checked as its file would be.
    pub fn of(experiment: &Experiment) -> Result<Self, FileError> {
        Self::parse(&Source::new("experiment", experiment.to_ron()))
    }

    /// Paths in it start at the folder of the path that is the source's name.
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let mut lab = None;
        Experiment::parse_with(source, |experiment, checks| {
            experiment.check(checks);
            if checks.passed() {
                lab = Self::assemble(experiment, Path::new(&source.name).parent().unwrap_or(Path::new("")), checks);
            }
        })?;
        Ok(lab.expect("whatever stops the assembly fails a check"))
    }

    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// One for each of the experiment's `noise_levels`, or just this one if it lists none.
    pub fn at_each_noise_level(&self) -> Vec<Self> {
        let at = |level: &f32| {
            // Adding zero turns -0 into 0.
            let experiment =
                Experiment { sensor_noise: level + 0.0, noise_levels: Vec::new(), ..self.experiment().clone() };
            Self { experiment: Arc::new(experiment), ..self.clone() }
        };
        match &self.experiment.noise_levels[..] {
            [] => vec![self.clone()],
            levels => levels.iter().map(at).collect(),
        }
    }

    /// The body as its file has it, before the experiment and a genome change it.
    pub fn body(&self) -> &Arc<Body> {
        &self.body
    }

    pub fn arena(&self, task: Task) -> &Arc<Arena> {
        &self.floor(task).arena
    }

    /// The speeds that the experiment tries: of the robot in phototaxis, and of the prey in pursuit.
    pub fn speeds(&self, task: Task) -> &[f32] {
        match task {
            Task::Phototaxis => &self.experiment.speeds,
            Task::Pursuit => &self.experiment.prey_speeds,
        }
    }

    pub(super) fn floor(&self, task: Task) -> &Floor {
        &self.floors[task as usize]
    }

    /// The body that all robots of one speed share, but for their sensors' levels, intervals and places.
    pub(super) fn chassis(&self, task: Task, speed: f32) -> Body {
        let (experiment, mut body) = (self.experiment(), Body::clone(&self.body));
        let unit_mm = unit_mm(experiment, &body);
        let motors = self.motor_table(speed.max(*SPEED.start()).min(fastest(experiment, &body)) * unit_mm);
        body.tables.remove(&body.motors);
        body.tables.insert(MOTOR_TABLE.to_owned(), Arc::new(motors));
        for sensor in &mut body.sensors {
            sensor.noise = Some(experiment.sensor_noise);
        }
        Body {
            tick: experiment.step,
            acceleration: experiment.acceleration.map(|limit| (limit * unit_mm).clamp(1.0, 1e6)),
            lamp: if task == Task::Pursuit { experiment.lamp } else { 0.0 },
            blocked: experiment.blocked,
            coding: Coding::Direct,
            motors: MOTOR_TABLE.to_owned(),
            ..body
        }
    }

    fn motor_table(&self, top_mm_s: f32) -> Table {
        let Body { wheel, track, motors, .. } = &*self.body;
        let spin = (2.0 * top_mm_s / track).to_degrees();
        let mut values = Values::Motors {
            wheel: Some(*wheel),
            track: Some(*track),
            right: vec![-1.0, 1.0],
            forward: vec![(-1.0, vec![-top_mm_s, 0.0]), (1.0, vec![0.0, top_mm_s])],
            turn: vec![(-1.0, vec![0.0, spin]), (1.0, vec![-spin, 0.0])],
        };
        let own_mm_s = self.body.full_speed_deg_s().to_radians() * wheel / 2.0;
        if let Some(own) = self.body.table(motors).filter(|_| self.experiment.motors == Motors::OfBody) {
            values.clone_from(&own.values);
            if let Values::Motors { forward, turn, .. } = &mut values {
                let speeds = forward.iter_mut().chain(turn).flat_map(|row| &mut row.1);
                speeds.for_each(|speed| *speed *= top_mm_s / own_mm_s);
            }
        }
        let source = format!("Made by the sensor lab for a top speed of {top_mm_s} mm/s.");
        Table { version: Version, source, noise: self.experiment.motor_noise, values, full_speed: None }
    }

    fn assemble(experiment: &Experiment, folder: &Path, checks: &mut Checks) -> Option<Self> {
        let path = |shipped: Shipped, name: &str| match shipped.position(name) {
            None if Shipped::is_path(Path::new(name)) || crate::files::disk::is_file(&folder.join(name)) => {
                folder.join(name)
            }
            _ => PathBuf::from(name),
        };
        let body = Body::open(path(SHIPPED_BODIES, &experiment.body));
        let body = body.map_err(|error| checks.fail_at("body", error.in_brief())).ok()?;
        check_body(experiment, &body, checks);
        let named = [("phototaxis_arena", &experiment.phototaxis_arena), ("pursuit_arena", &experiment.pursuit_arena)];
        let [phototaxis, pursuit] = Task::ALL.map(|task| {
            let (field, name) = named[task as usize];
            let arena = Arena::open(&path(crate::arena::OPENED_BY_NAME, name), 0.0);
            let arena = arena.map_err(|error| checks.fail_at(field, error.in_brief())).ok()?;
            let field = if experiment.arena_side.is_some() { "arena_side" } else { field };
            let is_used = ![&experiment.speeds, &experiment.prey_speeds][task as usize].is_empty();
            let floor = resized(arena, experiment.arena_side).and_then(|arena| {
                let (floor, objection) = Floor::survey(arena, task, body.radius, experiment.goal_radius);
                objection.filter(|_| is_used).map_or(Ok(floor), Err)
            });
            floor.map_err(|message| checks.fail_at(field, format!("`{field}`: {message}"))).ok()
        });
        Some(Self { experiment: Arc::new(experiment.clone()), body, floors: Arc::new([phototaxis?, pursuit?]) })
    }
}

fn unit_mm(experiment: &Experiment, body: &Body) -> f32 {
    experiment.speed_unit.unwrap_or(body.wheel / 2.0)
}

/// The simulation turns no robot more than half round in a step, and a motor table's numbers stay below 10,000.
fn fastest(experiment: &Experiment, body: &Body) -> f32 {
    let half_turn_a_second = (FRAC_PI_2 / experiment.step).min(4_500_f32.to_radians());
    ((half_turn_a_second * body.track).min(9_000.0) / unit_mm(experiment, body) * 10.0).floor() / 10.0
}

fn check_body(experiment: &Experiment, body: &Body, checks: &mut Checks) {
    let are = |places: std::ops::Range<usize>, kind| body.sensors[places].iter().all(|sensor| sensor.kind == kind);
    if body.sensors.len() != SENSORS
        || !are(PROXIMITY_SENSORS, SensorKind::Proximity)
        || !are(LIGHT_SENSORS, SensorKind::Light)
    {
        checks.fail_at("body", "`body` must have 8 proximity sensors and then 8 light sensors, as `khepera` has");
    }
    let mut tables = body.sensors.iter().flat_map(|sensor| sensor.table_names());
    if experiment.placement && tables.any(|table| body.is_ring(table)) {
        checks.fail_at(
            "placement",
            "`placement` cannot move the sensors of this `body`: a `Ring` table fixes where they are",
        );
    }
    if experiment.motors == Motors::OfBody && body.full_speed_deg_s() <= 0.0 {
        checks.fail_at("motors", "`motors` cannot be the body's own, which do not drive forwards at full power");
    }
    let fastest = fastest(experiment, body);
    let predator = [experiment.predator_speed];
    let lists =
        [("speeds", &experiment.speeds[..]), ("prey_speeds", &experiment.prey_speeds), ("predator_speed", &predator)];
    for (field, _) in lists.into_iter().filter(|(_, speeds)| speeds.iter().any(|speed| *speed > fastest)) {
        checks.fail_at(field, format!("`{field}` must be at most {fastest}, or the robot spins too far in one `step`"));
    }
}

fn resized(mut arena: Arena, side_mm: Option<f32>) -> Result<Arena, String> {
    let Some(side_mm) = side_mm else { return Ok(arena) };
    if !arena.obstacles.is_empty() || arena.has_marks() || !arena.starts.is_empty() {
        return Err("only an arena with nothing but lamps in it can be resized".to_owned());
    }
    let (width, height): Point = std::mem::replace(&mut arena.size, (side_mm, side_mm));
    for lamp in &mut arena.lights {
        lamp.at = (lamp.at.0 / width * side_mm, lamp.at.1 / height * side_mm);
    }
    Ok(arena)
}
