//! The schedule of a tick. A system costs time even with nothing to do, so one that no trial needs is left out.

use bevy::ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleConfigs, SingleThreadedExecutor},
    system::ScheduleSystem,
};

use super::{Instructions, collide, crowd, drive, ending, record, sense, think};

pub type Systems = ScheduleConfigs<ScheduleSystem>;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum TickSystems {
    Sense,
    Think,
    Move,
    Collide,
    Record,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs {
    pub parts: Parts,
    pub noise: bool,
    pub mates: bool,
    pub trails: bool,
    pub signals: bool,
    pub endings: bool,
}

/// What any robot so far has had.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Parts {
    pub proximity: bool,
    pub distance: bool,
    pub bumpers: bool,
    pub light: bool,
    pub floor: bool,
    pub delay: bool,
    pub sampling: bool,
}

/// What never changes within a schedule. A system owns a copy, since fetching a resource would cost it time in every tick.
#[derive(Clone, Copy)]
pub struct Given {
    pub instructions: Instructions,
    pub noise: bool,
    pub signals: bool,
}

pub struct Ticks {
    instructions: Instructions,
    /// The few that one simulation has needed. The first is in use.
    schedules: Vec<(Needs, Schedule)>,
}

impl Ticks {
    pub fn new(instructions: Instructions) -> Self {
        Self { instructions, schedules: Vec::new() }
    }

    pub fn prepare(&mut self, needs: Needs) {
        let place = self.schedules.iter().position(|(known, _)| *known == needs).unwrap_or_else(|| {
            self.schedules.push((needs, schedule(needs, self.instructions)));
            self.schedules.len() - 1
        });
        self.schedules.swap(0, place);
    }

    pub fn may_end_trials(&self) -> bool {
        self.schedules.first().is_some_and(|(needs, _)| needs.endings)
    }

    pub fn run(&mut self, world: &mut World) {
        if let Some((_, schedule)) = self.schedules.first_mut() {
            schedule.run(world);
        }
    }
}

pub fn those_needed<const N: usize>(systems: [(bool, Systems); N]) -> impl Iterator<Item = Systems> {
    systems.into_iter().filter_map(|(is_needed, system)| is_needed.then_some(system))
}

fn schedule(needs: Needs, instructions: Instructions) -> Schedule {
    use TickSystems::*;
    let given = Given { instructions, noise: needs.noise, signals: needs.signals };
    let mut tick = Schedule::default();
    tick.set_executor(SingleThreadedExecutor::new());
    // Only an ending gives commands.
    tick.set_apply_final_deferred(needs.endings);
    tick.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    tick.configure_sets((Sense, Think, Move, Collide, Record).chain());
    tick.add_systems((
        think::decide.with_input(given).in_set(Think),
        drive::turn_wheels.with_input(given).in_set(Move),
        collide::make_moves.with_input(given).in_set(Collide),
    ));
    let sense = those_needed([(needs.mates, crowd::note_places.into_configs())]).chain(sense::systems(needs, given));
    let record = those_needed([
        (needs.trails, record::note_steps.into_configs()),
        (needs.signals, record::note_signals.into_configs()),
        (needs.endings, ending::end_early.into_configs()),
    ]);
    let in_order = |earlier: Systems, later: Systems| (earlier, later).chain();
    for (set, systems) in [(Sense, sense.reduce(in_order)), (Record, record.reduce(in_order))] {
        if let Some(systems) = systems {
            tick.add_systems(systems.in_set(set));
        }
    }
    tick
}
