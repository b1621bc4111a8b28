//! Moves a robot to another body. Sensors that match keep their weights, and a search tunes the
//! rest until it behaves most like the original. The result depends only on robot, body and arena.

use std::sync::Arc;

use super::{Evolution, Trial, best_first, model::Model, trials};
use crate::{
    arena::{Arena, Space},
    random::Random,
    robot::{Body, Brain, Fate, Robot, SensorKind},
    sim::Run,
    task::useful_sensors,
};

const POPULATION: usize = 24;
/// Searches that run apart, since the first way found to copy a robot is seldom the best.
const ISLANDS: usize = 3;
const TRIALS: usize = 4;
const FINAL_TRIALS: usize = 24;
const TRIAL_S: f32 = 60.0;

pub struct Refit {
    model: Model,
    arena: Arc<Arena>,
    body: Arc<Body>,
    islands: Vec<Evolution>,
    steps_done: usize,
}

pub struct Refitted {
    pub robot: Robot,
    /// For each of the old body's sensors.
    pub fates: Vec<Fate>,
    /// From 0 to 1, on starts that the search never saw.
    pub likeness: f32,
    /// The original's and the new robot's, from one start.
    pub runs: Vec<Run>,
}

#[derive(Debug, thiserror::Error)]
#[error("the arena has no room for both bodies to start in")]
pub struct NoRoom;

impl Refit {
    const STEPS: usize = 50 * ISLANDS;

    pub fn new(robot: &Robot, body: &Arc<Body>, arena: &Arc<Arena>) -> Result<Self, NoRoom> {
        let larger = if body.radius < robot.body.radius { &robot.body } else { body };
        if !Space::of(arena).has_starts_for(larger.radius) {
            return Err(NoRoom);
        }
        let fates = robot.body.fates_on(body);
        let useful = useful_sensors(arena, body).into_iter().enumerate();
        let is_free: Vec<bool> = useful.map(|(place, useful)| useful && !fates.contains(&Fate::Kept(place))).collect();
        let island = |index: usize| {
            let mut random = Random::keyed(0, index as u64);
            let founders = founders(robot, body, &fates, &is_free, index, &mut random);
            Evolution::new(arena.clone(), larger.clone(), &founders, POPULATION, TRIALS, random).changing(&is_free)
        };
        let islands = (0..ISLANDS).map(island).collect();
        Ok(Self {
            model: Model::new(robot, arena, TRIAL_S),
            arena: arena.clone(),
            body: body.clone(),
            islands,
            steps_done: 0,
        })
    }

    pub fn share_done(&self) -> f32 {
        self.steps_done as f32 / Self::STEPS as f32
    }

    /// A slice of the search, of about ten milliseconds. Returns whether any is left.
    pub fn advance(&mut self) -> bool {
        if self.steps_done < Self::STEPS {
            let Self { model, body, islands, steps_done, .. } = self;
            islands[*steps_done % ISLANDS].advance(|brains, trials| {
                let differences = model.differences(brains.iter().map(|brain| (&*body, *brain)), trials);
                differences.into_iter().map(|difference| -difference).collect()
            });
            *steps_done += 1;
        }
        self.steps_done < Self::STEPS
    }

    /// Runs what is left of the search.
    pub fn finish(mut self) -> Refitted {
        while self.advance() {}
        let Self { mut model, arena, body, islands, .. } = self;
        let larger = if body.radius < model.robot.body.radius { model.robot.body.clone() } else { body.clone() };
        let mut random = Random::keyed(0, ISLANDS as u64);
        let mut unseen = || -> Vec<Trial> { trials(&arena, &larger, FINAL_TRIALS, &mut random) };
        let finalists =
            || islands.iter().flat_map(|island| &island.members[..POPULATION / 4]).map(|member| &member.brain);
        let differences = model.differences(finalists().map(|brain| (&body, brain)), &unseen());
        let ranked = best_first(differences.into_iter().map(|difference| -difference), finalists());
        let brain = ranked.map(|(_, brain)| brain).next().unwrap_or(&islands[0].members[0].brain);
        let trials = unseen();
        let likeness = model.likenesses([(&body, brain)], &trials)[0];
        let runs = model.runs([(&body, brain)], trials[0]);
        let fates = model.robot.body.fates_on(&body);
        Refitted { robot: Robot { brain: brain.clone(), body, ..model.robot }, fates, likeness, runs }
    }
}

/// The first island starts from the old weights, as nearly as they carry over. The others start from
/// random ones, for a robot that leant on a sense which is gone.
fn founders(
    robot: &Robot,
    body: &Body,
    fates: &[Fate],
    is_free: &[bool],
    island: usize,
    random: &mut Random,
) -> Vec<Brain> {
    let carried = carried_over(robot, body, fates);
    let founder = |index: usize| {
        let mut brain = carried.clone();
        for row in &mut brain.rows {
            if island > 0 {
                let free = row.iter_mut().zip(is_free.iter().chain([&true])).filter(|(_, is_free)| **is_free);
                free.for_each(|(weight, _)| *weight = Brain::tidy(random.between(-2.0, 2.0)));
            } else if index % 2 == 1 {
                feel_from_afar(row, body, is_free);
            }
        }
        brain
    };
    (0..POPULATION).map(founder).collect()
}

/// A sensor that stands in for several gets the sum of their weights.
fn carried_over(robot: &Robot, body: &Body, fates: &[Fate]) -> Brain {
    let mut rows = vec![vec![0.0; body.sensors.len() + 1]; body.coding.outputs().len()];
    if body.coding == robot.body.coding {
        for (row, old) in rows.iter_mut().zip(&robot.brain.rows) {
            row[body.sensors.len()] = old[fates.len()];
            for (fate, weight) in fates.iter().zip(old) {
                match *fate {
                    Fate::Kept(place) => row[place] = *weight,
                    Fate::Replaced(place) if !fates.contains(&Fate::Kept(place)) => {
                        row[place] = Brain::tidy(row[place] + weight);
                    }
                    _ => {}
                }
            }
        }
    }
    Brain { rows }
}

/// Makes a new distance sensor do a little of what the bumpers do.
fn feel_from_afar(row: &mut [f32], body: &Body, is_free: &[bool]) {
    let of_kind = |kind| (0..body.sensors.len()).filter(move |place| body.sensors[*place].kind == kind);
    let bumpers: f32 = of_kind(SensorKind::Bumper).map(|place| row[place]).sum();
    of_kind(SensorKind::Distance)
        .filter(|place| is_free[*place])
        .for_each(|place| row[place] = Brain::tidy(bumpers / 2.0));
}
