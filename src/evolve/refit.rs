//! Moves a robot to another body. Sensors that match keep their weights, and a search tunes the
//! rest until it behaves most like the original. The result depends only on robot, body and arena.

use std::sync::Arc;

use itertools::izip;

use super::{Evolution, Population, Trial, Variation, best_first, model::Model, trials};
use crate::{
    arena::{Arena, Space},
    random::Random,
    robot::{Body, Brain, Fate, Robot, SensorKind},
    sim::Run,
    task::{Habits, goal, useful_sensors},
};

const POPULATION: usize = 24;
/// The first way found to copy a robot is seldom the best, so three searches start apart.
const BEGINNINGS: [Beginning; 3] = [Beginning::OldWeights, Beginning::Starters, Beginning::Random];
const STEPS_APART: usize = 40 * BEGINNINGS.len();
const TRIALS_APART: usize = 4;
/// Then their best go on together, with more trials, since a rare place to get stuck shows only in many.
const STEPS_TOGETHER: usize = 25;
const TRIALS_TOGETHER: usize = 10;
const FINAL_TRIALS: usize = 32;
const TRIAL_S: f32 = 60.0;
/// Nobody minds a copy that gets about a little better, but one that does worse is a let-down.
const SHORTFALL_WEIGHT: f32 = 2.5;

#[derive(Clone, Copy)]
enum Beginning {
    /// As nearly as they carry over.
    OldWeights,
    /// These two are for a robot that leant on a sense which is gone.
    Starters,
    Random,
}

pub struct Refit {
    model: Model,
    arena: Arc<Arena>,
    body: Arc<Body>,
    /// Whichever body is larger, for which starts are drawn.
    larger: Arc<Body>,
    /// For each new sensor, whether the search may change its weights.
    is_free: Vec<bool>,
    searches: Vec<Evolution>,
    random: Random,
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
    const STEPS: usize = STEPS_APART + STEPS_TOGETHER;

    pub fn new(robot: &Robot, body: &Arc<Body>, arena: &Arc<Arena>) -> Result<Self, NoRoom> {
        let larger = if body.radius < robot.body.radius { &robot.body } else { body };
        if !Space::of(arena).has_starts_for(larger.radius) {
            return Err(NoRoom);
        }
        let fates = robot.body.fates_on(body);
        let useful = useful_sensors(arena, body).into_iter().enumerate();
        let mut refit = Self {
            model: Model::new(robot, arena, TRIAL_S),
            arena: arena.clone(),
            body: body.clone(),
            larger: larger.clone(),
            is_free: useful.map(|(place, useful)| useful && !fates.contains(&Fate::Kept(place))).collect(),
            searches: Vec::new(),
            random: Random::new(0),
            steps_done: 0,
        };
        for beginning in BEGINNINGS {
            let founders = refit.founders(&carried_over(robot, body, &fates), beginning);
            refit.add_search(&founders, TRIALS_APART);
        }
        Ok(refit)
    }

    pub fn share_done(&self) -> f32 {
        self.steps_done as f32 / Self::STEPS as f32
    }

    /// A slice of the search, of some tens of milliseconds at most. Returns whether any is left.
    pub fn advance(&mut self) -> bool {
        if self.steps_done == STEPS_APART {
            let best = |search: Evolution| search.members.into_iter().take(POPULATION / BEGINNINGS.len());
            let founders: Vec<Brain> = self.searches.drain(..).flat_map(best).map(|member| member.brain).collect();
            self.add_search(&founders, TRIALS_TOGETHER);
        }
        if self.steps_done < Self::STEPS {
            let (turn, model, body) = (self.steps_done % self.searches.len(), &mut self.model, &self.body);
            self.searches[turn].advance(|members, trials| {
                nearness(model, body, &members.iter().map(|member| &member.brain).collect::<Vec<_>>(), trials)
            });
            self.steps_done += 1;
        }
        self.steps_done < Self::STEPS
    }

    /// Runs what is left of the search.
    pub fn finish(mut self) -> Refitted {
        while self.advance() {}
        let Self { mut model, arena, body, larger, searches, mut random, .. } = self;
        let mut unseen = || trials(&arena, &larger, FINAL_TRIALS, &mut random);
        let finalists: Vec<&Brain> = searches[0].members[..POPULATION / 2].iter().map(|member| &member.brain).collect();
        let ranked = best_first(nearness(&mut model, &body, &finalists, &unseen()), &finalists);
        let (brain, trials) = (*ranked.map(|(_, brain)| brain).next().unwrap_or(&finalists[0]), unseen());
        let likeness = model.likenesses([(&body, brain)], &trials)[0];
        let runs = model.runs([(&body, brain)], trials[0]);
        let fates = model.robot.body.fates_on(&body);
        Refitted { robot: Robot { brain: brain.clone(), body, ..model.robot }, fates, likeness, runs }
    }

    fn add_search(&mut self, founders: &[Brain], trials: usize) {
        let random = Random::new(self.random.bits());
        let search = Evolution::new(self.arena.clone(), self.larger.clone(), founders, POPULATION, trials, random);
        let Robot { brain, body, .. } = &self.model.robot;
        // Hidden neurons have to grow new links to the outputs of another coding.
        let grow_brain = !brain.hidden.is_empty() && body.coding != self.body.coding;
        let variation = Variation { grow_brain, ..Variation::default() };
        self.searches.push(search.changing(&self.is_free).varying(variation));
    }

    /// Each is `carried`, with other values for the weights that are free and for the biases.
    fn founders(&mut self, carried: &Brain, beginning: Beginning) -> Vec<Brain> {
        let Self { body, is_free, random, .. } = self;
        let starters: Vec<Population> = match beginning {
            Beginning::Starters => {
                goal::SHIPPED.names().filter_map(|task| Population::shipped_for(task, body)).collect()
            }
            _ => Vec::new(),
        };
        let founder = |index: usize| {
            let donor = match (beginning, starters.get(index % starters.len().max(1))) {
                (Beginning::OldWeights, _) if index.is_multiple_of(2) => carried.clone(),
                (Beginning::OldWeights, _) => feeling_from_afar(carried, body),
                (_, Some(Population { brains, .. })) => brains[random.below(brains.len())].clone(),
                (_, None) => Brain::random(body, random),
            };
            let mut brain = carried.clone();
            for (row, donor) in brain.rows.iter_mut().zip(donor.rows) {
                let free = izip!(row, donor, is_free.iter().chain([&true])).filter(|(.., is_free)| **is_free);
                free.for_each(|(weight, donated, _)| *weight = donated);
            }
            brain
        };
        (0..POPULATION).map(founder).collect()
    }
}

fn nearness(model: &mut Model, body: &Arc<Body>, brains: &[&Brain], trials: &[Trial]) -> Vec<f32> {
    let measure =
        |copy: &Habits, original: &Habits| copy.difference(original) + SHORTFALL_WEIGHT * copy.shortfall(original);
    let differences = model.differences(brains.iter().map(|brain| (body, *brain)), trials, measure);
    differences.into_iter().map(|difference| -difference).collect()
}

/// A sensor that stands in for several gets the sum of their weights. Hidden neurons come along, but
/// the output neurons of another coding start with no links.
fn carried_over(robot: &Robot, body: &Body, fates: &[Fate]) -> Brain {
    let mut brain = Brain::blank(body, robot.brain.hidden.clone());
    let carried = if body.coding == robot.body.coding { &robot.brain.rows } else { robot.brain.hidden_rows() };
    for (row, old) in brain.rows.iter_mut().rev().zip(carried.iter().rev()) {
        row[body.sensors.len()..].copy_from_slice(&old[fates.len()..]);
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
    brain
}

/// A brain whose distance sensors do a little of what its bumpers do.
fn feeling_from_afar(brain: &Brain, body: &Body) -> Brain {
    let of_kind = |kind| (0..body.sensors.len()).filter(move |place| body.sensors[*place].kind == kind);
    let mut brain = brain.clone();
    for row in &mut brain.rows {
        let bumpers: f32 = of_kind(SensorKind::Bumper).map(|place| row[place]).sum();
        of_kind(SensorKind::Distance).for_each(|place| row[place] = Brain::tidy(bumpers / 2.0));
    }
    brain
}
