//! `hatchbot bench speed`: times the schedule that the game runs, trails and all.

use std::{sync::Arc, thread, time::Instant};

use anyhow::{Result, ensure};
use bevy::math::Vec2;
use clap::Args;
use cpu_time::ProcessTime;
use serde::Serialize;

use super::{Output, output};
use crate::{
    arena::{self, Arena, Lamp, Mark, Obstacle, Space, Start},
    evolve::{Growth, MOST_GROWN},
    picture::{self, Bar},
    random::Random,
    robot::{Body, Brain, SensorKind},
    sim::{Conditions, Entrant, Run, Simulation},
    task::measure,
};

const TRIAL_TICKS: usize = 300;
const ROBOTS_A_CALL: usize = 960;
/// The obstacle avoider that the peers are timed with: eight weights and a bias for each wheel.
const AVOIDER: [[f32; 9]; 2] =
    [[0.5, 1.0, 1.5, -2.5, -2.0, -1.0, 0.3, 0.3, 0.8], [-1.0, -2.0, -2.5, 1.0, 1.0, 0.5, 0.3, 0.3, 0.8]];
/// Each with its side in millimetres and its count of shapes.
const LARGE: [(&str, f32, usize); 3] =
    [("20 m", 20_000.0, 6), ("20 m of 2000 shapes", 20_000.0, 2000), ("8 m of 2000 shapes", 8_000.0, 2000)];

#[derive(Args)]
pub struct Speed {
    /// Robot-steps to time for each row
    #[arg(long, value_name = "N", default_value_t = 12_000_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    steps: u64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Only the workloads whose names hold this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    rows: Vec<Row>,
    /// How many times as many steps two threads make as one, by the clock, in the first workload with noise.
    two_threads: f32,
}

#[derive(Serialize)]
struct Row {
    workload: String,
    noise: bool,
    steps_per_cpu_second: u64,
    /// Of the steps in a sample outside the timing: those with a reading above a tenth of full scale.
    sensing_share: f32,
    blocked_share: f32,
}

struct Workload {
    name: String,
    arena: Arena,
    body: Arc<Body>,
    brains: Vec<Brain>,
    robots_per_trial: usize,
    robots_a_call: usize,
}

impl Speed {
    pub fn run(self) -> Result<()> {
        let mut workloads = workloads(self.seed)?;
        workloads.retain(|workload| workload.name.contains(&self.only));
        ensure!(!workloads.is_empty(), "no workload's name holds `{}`", self.only);
        let progress = output::progress(2 * workloads.len())?;
        let mut rows = Vec::new();
        for workload in &workloads {
            for noise in [false, true] {
                progress.set_message(workload.name.clone());
                rows.push(self.time(workload, noise));
                progress.inc(1);
            }
        }
        let two_threads = 2.0 * self.seconds_on(1, &workloads[0]) / self.seconds_on(2, &workloads[0]);
        progress.finish_and_clear();

        let millions = |row: &Row| row.steps_per_cpu_second as f64 / 1e6;
        let noise = |row: &Row| if row.noise { "on" } else { "off" };
        self.output.draw(|| {
            let bar = |row| Bar { value: millions(row), label: format!("{}, noise {}", row.workload, noise(row)) };
            picture::bar_chart(
                "Speed on one thread",
                "million robot-steps a CPU-second",
                &rows.iter().map(bar).collect::<Vec<_>>(),
            )
        })?;
        let cells = |row: &Row| {
            let percent = |share: f32| format!("{:.1}%", 100.0 * share);
            [
                row.workload.clone(),
                noise(row).into(),
                format!("{:.1}", millions(row)),
                percent(row.sensing_share),
                percent(row.blocked_share),
            ]
        };
        let report = Report { rows, two_threads };
        let header = ["workload", "noise", "million steps a CPU-second", "sensing", "blocked"];
        self.output.print(&report, || {
            let (table, name) = (output::table(header, report.rows.iter().map(cells)), &workloads[0].name);
            format!("{table}\nTwo threads are {two_threads:.2} times as fast as one in `{name}`.")
        })
    }

    /// Returns the steps that it made. Baking the arena, drawing starts and setting up each trial are part of it.
    fn work_through(&self, workload: &Workload, noise: bool) -> u64 {
        let (mut simulation, space) = (Simulation::new(&workload.arena), Space::of(&workload.arena));
        let (mut steps, mut random) = (0, Random::new(self.seed));
        while steps < self.steps {
            let entrants = workload.entrants(&space, &mut random);
            steps += simulation
                .judge(&entrants, workload.conditions(noise), |_, run| run.ticks() as u64)
                .iter()
                .sum::<u64>();
        }
        steps
    }

    /// By the clock, while each of so many threads does the whole of it.
    fn seconds_on(&self, threads: usize, workload: &Workload) -> f32 {
        let began = Instant::now();
        thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(|| self.work_through(workload, true))));
        began.elapsed().as_secs_f32()
    }

    fn time(&self, workload: &Workload, noise: bool) -> Row {
        let began = ProcessTime::now();
        let steps_per_cpu_second = (self.work_through(workload, noise) as f64 / began.elapsed().as_secs_f64()) as u64;

        let shares = |_, run: &Run| {
            let is_sensing = |tick: &usize| {
                run.signals(*tick).is_some_and(|(_, readings)| readings.iter().any(|reading| *reading > 0.1))
            };
            Vec2::new(
                (0..run.ticks()).filter(is_sensing).count() as f32 / run.ticks() as f32,
                measure::blocked_share(&run.steps),
            )
        };
        let entrants = workload.entrants(&Space::of(&workload.arena), &mut Random::new(self.seed));
        let shares =
            Simulation::new(&workload.arena).judge(&entrants, workload.conditions(noise).with_signals(), shares);
        let [sensing_share, blocked_share] = (shares.iter().sum::<Vec2>() / shares.len() as f32).to_array();
        Row { workload: workload.name.clone(), noise, steps_per_cpu_second, sensing_share, blocked_share }
    }
}

impl Workload {
    fn conditions(&self, noise: bool) -> Conditions {
        let seconds = TRIAL_TICKS as f32 * self.body.tick;
        Conditions { noise, robots_per_trial: self.robots_per_trial, ..Conditions::lasting(seconds) }
    }

    /// Each starts anywhere that it fits, as in the peers' runs.
    fn entrants(&self, space: &Space, random: &mut Random) -> Vec<Entrant<'_>> {
        let (size, radius) = (self.arena.size(), self.body.radius);
        let mut entrants: Vec<Entrant> = Vec::with_capacity(self.robots_a_call);
        while entrants.len() < self.robots_a_call {
            let at = Vec2::new(random.between(0.0, size.x), random.between(0.0, size.y));
            let mates = &entrants[entrants.len() - entrants.len() % self.robots_per_trial..];
            if space.fits(at, radius) && mates.iter().all(|mate| at.distance(mate.start.at.into()) >= 2.0 * radius) {
                let start = Start { at: at.into(), heading: random.between(-180.0, 180.0) };
                let brain = &self.brains[entrants.len() % self.brains.len()];
                entrants.push(Entrant { body: &self.body, brain, start, seed: random.bits() });
            }
        }
        entrants
    }
}

fn workloads(seed: u64) -> Result<Vec<Workload>> {
    // The peers' Khepera has no light sensors.
    let mut khepera = Body::clone(&*Body::shipped("khepera")?);
    khepera.sensors.retain(|sensor| sensor.kind == SensorKind::Proximity);
    let khepera = Arc::new(khepera);
    let like_peers = |name: &str, cylinders: &[(f32, f32)], robots_per_trial| Workload {
        name: name.to_owned(),
        arena: Arena {
            obstacles: cylinders.iter().map(|at| Obstacle::Circle { at: *at, radius: 27.5, colour: None }).collect(),
            ..Arena::bare((1000.0, 1000.0))
        },
        body: khepera.clone(),
        brains: vec![Brain::fixed(AVOIDER.map(Vec::from).to_vec())],
        robots_per_trial,
        robots_a_call: ROBOTS_A_CALL,
    };
    let five = [(250.0, 250.0), (750.0, 250.0), (500.0, 500.0), (250.0, 750.0), (750.0, 750.0)];
    let mut workloads = vec![like_peers("empty", &[], 1), like_peers("obstacles", &five, 1), like_peers("two", &[], 2)];

    let mut random = Random::new(seed);
    for body_name in [Body::USUAL, "spike"] {
        let body = Body::shipped(body_name)?;
        let shipped = arena::SHIPPED.names().map(|name| Ok((name, Arena::shipped(name, body.radius)?)));
        let large = LARGE.map(|(name, side_mm, shapes)| Ok((name, strewn(side_mm, shapes, &mut Random::new(seed)))));
        for (name, arena) in shipped.chain(large).collect::<Result<Vec<_>>>()? {
            let brains = (0..ROBOTS_A_CALL).map(|_| Brain::random(&body, &mut random)).collect();
            let name = format!("{body_name} in {name}");
            workloads.push(Workload {
                name,
                arena,
                body: body.clone(),
                brains,
                robots_per_trial: 1,
                robots_a_call: ROBOTS_A_CALL,
            });
        }
    }

    let jeep = Body::shipped(Body::USUAL)?;
    let others = [
        ("khepera in lamp", Body::shipped("khepera")?, "lamp", 0, ROBOTS_A_CALL),
        ("grown jeep in obstacles", jeep.clone(), "obstacles", MOST_GROWN, ROBOTS_A_CALL),
        ("9 jeeps in obstacles", jeep.clone(), "obstacles", 0, 9),
        ("10000 jeeps in obstacles", jeep, "obstacles", 0, 10_000),
    ];
    for (name, body, arena, neurons, robots_a_call) in others {
        let brains = (0..ROBOTS_A_CALL).map(|_| grown_brain(&body, neurons, &mut random)).collect();
        let arena = Arena::shipped(arena, body.radius)?;
        workloads.push(Workload { name: name.to_owned(), arena, body, brains, robots_per_trial: 1, robots_a_call });
    }
    Ok(workloads)
}

/// A random one with so many hidden neurons, and two links more for each.
fn grown_brain(body: &Body, neurons: usize, random: &mut Random) -> Brain {
    let (useful, brain) = (vec![true; body.sensors.len()], Brain::random(body, random));
    let growths = [Growth::AddNeuron, Growth::AddLink, Growth::AddLink].repeat(neurons);
    growths.into_iter().fold(brain, |brain, growth| growth.applied(&brain, &useful, random).unwrap_or(brain))
}

/// A lamp, and circles, boxes, walls and floor lines in turn, each about as long as a robot.
fn strewn(side_mm: f32, shapes: usize, random: &mut Random) -> Arena {
    let mut arena = Arena::bare((side_mm, side_mm));
    for index in 0..shapes {
        let at = Vec2::new(random.between(0.0, side_mm), random.between(0.0, side_mm));
        let (angle, colour) = (random.between(0.0, 360.0), None);
        let (at, points) = (at.into(), vec![at.into(), (at + 200.0 * arena::direction(angle)).into()]);
        match index % 4 {
            0 => arena.obstacles.push(Obstacle::Circle { at, radius: 50.0, colour }),
            1 => arena.obstacles.push(Obstacle::Box { at, size: (120.0, 60.0), angle, colour }),
            2 => arena.obstacles.push(Obstacle::Wall { points, thickness: 20.0, colour }),
            _ => {
                arena.floor.push(Mark::Line { points, width: 50.0, closed: false, smooth: false, colour, shade: None })
            }
        }
    }
    arena.lights =
        Space::of(&arena).nearest_free(arena.size() / 2.0, 50.0).map(|at| Lamp::at(at.into())).into_iter().collect();
    arena
}
