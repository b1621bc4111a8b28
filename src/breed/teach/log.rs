//! A lesson as it is saved: enough to replay it exactly, however presses come to be worked out.

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Space, Start},
    files::Checks,
    robot::{Body, Brain},
};

/// More than a day of watching. Opening a lesson replays it, so a file must not ask for more.
pub(super) const LAST_TICK: u32 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub struct LessonLog {
    pub untaught: Brain,
    pub start: Start,
    pub seed: u64,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// How many ticks had run.
    pub tick: u32,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    /// With the brain that the press left.
    Bad(Brain),
    Good,
    /// Takes back the latest press that still stands.
    Undo,
    Put(Start),
}

impl LessonLog {
    pub fn new(untaught: Brain, start: Start, seed: u64) -> Self {
        Self { untaught, start, seed, events: Vec::new() }
    }

    /// The presses that have not been undone, in order.
    pub fn standing(&self) -> Vec<&Act> {
        standing(&self.events)
    }

    /// The brain at the end of the lesson.
    pub fn taught(&self) -> &Brain {
        self.brain_after(self.events.len())
    }

    pub(super) fn brain_after(&self, events: usize) -> &Brain {
        let mut brains = standing(&self.events[..events])
            .into_iter()
            .filter_map(|act| if let Act::Bad(brain) = act { Some(brain) } else { None });
        brains.next_back().unwrap_or(&self.untaught)
    }

    pub(in crate::breed) fn check_for(&self, body: &Body, space: &Space, checks: &mut Checks) {
        checks.within("untaught", |checks| self.untaught.check_for(body, checks));
        checks.within("start", |checks| self.start.check_in(space, body.radius, checks));
        let mut last_tick = 0;
        checks.each("events", &self.events, |checks, Event { tick, act }| {
            checks.range("tick", *tick, last_tick..=LAST_TICK, "");
            last_tick = *tick;
            match act {
                Act::Bad(brain) => brain.check_for(body, checks),
                Act::Put(start) => start.check_in(space, body.radius, checks),
                Act::Good | Act::Undo => {}
            }
        });
    }
}

fn standing(events: &[Event]) -> Vec<&Act> {
    let mut presses = Vec::new();
    for Event { act, .. } in events {
        match act {
            Act::Bad(_) | Act::Good => presses.push(act),
            Act::Undo => drop(presses.pop()),
            Act::Put(_) => {}
        }
    }
    presses
}
