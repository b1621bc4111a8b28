//! Where robots are tried out of sight. It keeps the arenas last used ready, since baking one takes a while.

use std::sync::{Arc, OnceLock};

use bevy::ecs::resource::Resource;

use crate::{
    arena::Arena,
    robot::Body,
    sim::{Conditions, Entrant, Simulation},
    task::{Description, Survey},
};

const MOST_ARENAS: usize = 6;

#[derive(Default, Resource)]
pub struct Backstage(Vec<Ground>);

/// One arena, ready for one size of robot.
pub struct Ground {
    pub arena: Arc<Arena>,
    pub simulation: Simulation,
    radius_mm: f32,
    survey: OnceLock<Survey>,
}

impl Backstage {
    pub fn ground(&mut self, arena: &Arc<Arena>, body: &Body) -> &mut Ground {
        let known = self.0.iter().position(|ground| {
            ground.radius_mm == body.radius && (Arc::ptr_eq(&ground.arena, arena) || ground.arena == *arena)
        });
        let ground = match known {
            Some(known) => self.0.remove(known),
            None => Ground {
                arena: arena.clone(),
                simulation: Simulation::new(arena),
                radius_mm: body.radius,
                survey: OnceLock::new(),
            },
        };
        self.0.truncate(MOST_ARENAS - 1);
        self.0.insert(0, ground);
        &mut self.0[0]
    }
}

impl Ground {
    pub fn parts(&mut self) -> (&mut Simulation, &Survey) {
        (&mut self.simulation, self.survey.get_or_init(|| Survey::new(&self.arena, self.radius_mm)))
    }

    pub fn describe(&mut self, entrants: &[Entrant]) -> Vec<Description> {
        let seconds = self.arena.trial_s();
        let (simulation, survey) = self.parts();
        simulation.judge(entrants, Conditions::lasting(seconds), |_, run| survey.describe(&run.steps, run.tick_s))
    }
}
