//! A robot: its body (sensors and wheels) and its brain (a network).

mod alterations;
mod body;
mod body_check;
mod brain;
mod budget;
mod build;
mod links;
mod look;
mod matching;
mod mounting;
mod rebuild;
mod rows;
mod stock;
mod thought;
mod wiring;

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, Space},
    files::{Checks, Document, FileError, LONGEST_NAME, Source, Version},
};
pub use alterations::{Alterations, Difference};
pub use body::{Body, MOST_SENSORS, SHIPPED as SHIPPED_BODIES, Sensor, SensorKind, WhenBlocked};
pub use brain::{Brain, Coding, MOST_HIDDEN, MOST_WEIGHT};
pub use budget::{Allowance, Scaling};
pub use build::{Build, Kit, Motor, Part, Plug};
pub use links::{Link, Neuron};
pub use look::Look;
pub use matching::Fate;
pub use mounting::{Mount, STUD_MM, Snag, TURN_DEG};
pub use rebuild::PartId;
pub use stock::Stock;
pub use thought::{Recall, Thought};
pub use wiring::Wiring;

#[derive(Clone, Debug, PartialEq)]
pub struct Robot {
    pub name: String,
    /// The name of the arena that it was kept from.
    pub bred_in: String,
    pub look: Option<Look>,
    pub body: Arc<Body>,
    pub brain: Brain,
}

/// A robot as it is kept: one file that needs no other.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Robot", deny_unknown_fields)]
struct RobotFile {
    #[serde(default)]
    version: Version<1>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    bred_in: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    look: Option<Look>,
    body: Body,
    brain: Wiring,
}

impl Document for RobotFile {
    const OPEN_DEPTH: usize = 3;

    fn check(&self, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.name("bred_in", &self.bred_in);
        checks.within("body", |checks| self.body.check(checks));
        checks.within("brain", |checks| self.brain.check_for(&self.body, checks));
    }
}

impl Robot {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&Source::read(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let file = RobotFile::parse_with(source, |robot, checks| {
            checks.within("body", |checks| robot.body.embed_tables(source, checks));
            if checks.passed() {
                robot.check(checks);
            }
        });
        file.map(Self::of)
    }

    /// For a text from another computer: no file that it names is read.
    pub fn parse_alone(source: &Source) -> Result<Self, FileError> {
        RobotFile::parse(source).map(Self::of)
    }

    fn of(RobotFile { name, bred_in, look, body, brain, .. }: RobotFile) -> Self {
        Self { name, bred_in, look, brain: brain.to_brain(&body), body: Arc::new(body) }
    }

    /// A robot that has none gets one by its name, so that it is the same each time.
    pub fn look(&self) -> Look {
        self.look.unwrap_or_else(|| Look::founder(crc32fast::hash(self.name.as_bytes()) as usize))
    }

    /// Its name, or else a made-up one.
    pub fn title(&self) -> String {
        if self.name.is_empty() { self.look().name() } else { self.name.clone() }
    }

    /// Its file holds only its arena's name. This is the first of that name that has room for it,
    /// and if its arena had no name, any that has room will do as a last resort.
    pub fn home_among<A: AsRef<Arena>>(&self, arenas: impl IntoIterator<Item = A>) -> Option<A> {
        let mut last_resort = None;
        for arena in arenas {
            let has_room = || Space::of(arena.as_ref()).has_starts_for(self.body.radius);
            if arena.as_ref().name == self.bred_in && has_room() {
                return Some(arena);
            } else if self.bred_in.is_empty() && last_resort.is_none() && has_room() {
                last_resort = Some(arena);
            }
        }
        last_resort
    }

    /// A typed name as it is stored: on one line, and no longer than a file may have it.
    pub fn tidy_name(name: &str) -> String {
        name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect()
    }

    pub fn to_ron(&self) -> String {
        let brain = Wiring::of(&self.brain, &self.body);
        RobotFile {
            version: Version,
            name: self.name.clone(),
            bred_in: self.bred_in.clone(),
            look: self.look,
            body: Body::clone(&self.body),
            brain,
        }
        .to_ron()
    }
}
