//! The robot that drives about in the arena while it is being made.

use std::sync::Arc;

use bevy::tasks::{Task, futures::check_ready};

use crate::{
    arena::{Arena, Space},
    evolve::Population,
    game::{
        chore,
        stage::{Appearance, Stage, View},
        theme::Gui,
    },
    picture::robot_colour,
    random::Random,
    robot::{Body, Brain},
    sim::{Conditions, Entrant, Run, Simulation},
};

/// In the order in which they take turns.
const TALENTS: [&str; 4] = ["explore", "line", "light", "wall"];
const RUN_S: f32 = 30.0;
const SPEED: f32 = 2.0;

pub struct TestDriver {
    body: Arc<Body>,
    brains: Vec<Brain>,
    turn: usize,
    /// The arena that it is driving in, its run there, and how far through that it is.
    driving: Option<(Arc<Arena>, Run, f32)>,
    /// Its next run. A crowded arena takes longer than a frame to get ready.
    coming: Option<Task<(Arc<Arena>, Run)>>,
    random: Random,
}

impl TestDriver {
    pub fn new(body: &Arc<Body>) -> Self {
        // The jeep stands in for a body of the player's own, if it fits wherever that does.
        let is_shipped = Population::shipped_for(TALENTS[0], body).is_some();
        let stand_in = Body::shipped(Body::USUAL).ok().filter(|jeep| !is_shipped && jeep.radius == body.radius);
        let body = stand_in.unwrap_or_else(|| body.clone());
        let best = |task| Population::shipped_for(task, &body)?.brains.into_iter().next();
        let brains = TALENTS.into_iter().filter_map(best).collect();
        Self { body, brains, turn: 0, driving: None, coming: None, random: Random::new(0) }
    }

    pub fn radius_mm(&self) -> f32 {
        self.body.radius
    }

    /// Lets a robot with another talent drive.
    pub fn swap(&mut self) {
        (self.turn, self.driving, self.coming) = ((self.turn + 1) % self.brains.len().max(1), None, None);
    }

    pub fn show(&mut self, gui: &Gui, stage: &mut Stage, view: View, arena: &Arc<Arena>, may_drive: bool) {
        let may_drive = may_drive && !gui.has_dialog() && gui.dragged_id().is_none();
        if let Some((own, run)) = self.coming.as_mut().and_then(check_ready) {
            (self.driving, self.coming) = (Some((own, run, 0.0)), None);
        }
        let is_over =
            self.driving.as_ref().is_none_or(|(own, _, seconds)| !Arc::ptr_eq(own, arena) || *seconds >= RUN_S);
        if may_drive && is_over && self.coming.is_none() {
            self.coming = self.next_run(arena);
        }
        if self.coming.is_some() {
            gui.request_repaint();
        }
        let Some((_, run, seconds)) = &mut self.driving else { return };
        if may_drive && !is_over {
            *seconds = (*seconds + SPEED * gui.frame_s()).min(RUN_S);
            gui.request_repaint();
        }
        stage.run(view, Appearance::of(&self.body, robot_colour(self.turn)), run, *seconds);
    }

    /// After an edit it goes on from where it is, unless it is in the way or the starts have changed.
    fn next_run(&mut self, arena: &Arc<Arena>) -> Option<Task<(Arc<Arena>, Run)>> {
        let (space, radius_mm) = (Space::of(arena), self.body.radius);
        let so_far =
            self.driving.as_ref().filter(|(before, _, seconds)| *seconds < RUN_S && before.starts == arena.starts);
        let here =
            so_far.map(|(_, run, seconds)| run.at_time(*seconds)).filter(|now| space.clearance(now.at) >= radius_mm);
        let start = here.map_or_else(|| space.start(radius_mm, &mut self.random), |now| now.as_start());
        let (arena, body) = (arena.clone(), self.body.clone());
        let (brain, seed) = (self.brains.get(self.turn)?.clone(), self.random.bits());
        Some(chore::aside(async move {
            let entrant = Entrant { body: &body, brain: &brain, start, seed };
            let run = Simulation::new(&arena).run(&[entrant], Conditions::lasting(RUN_S).with_signals()).remove(0);
            (arena, run)
        }))
    }
}
