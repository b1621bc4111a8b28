//! An evolved population as a file. The game's starters are such files.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    files::{Cause, Checks, Document, FileError, Shipped, Version, shipped, suggest},
    robot::{Alterations, Body, Brain},
};

/// For each body, one for each shipped task that it can sense.
const STARTERS: Shipped = shipped!("starter population" in "assets/starters":
    "jeep/explore", "jeep/avoid", "jeep/line", "jeep/wall", "jeep/light",
    "spike/explore", "spike/avoid", "spike/line", "spike/wall",
    "spike-line/explore", "spike-line/avoid", "spike-line/line", "spike-line/wall",
    "inventor/explore", "inventor/avoid", "inventor/line", "inventor/wall",
    "inventor-light/explore", "inventor-light/avoid", "inventor-light/wall", "inventor-light/light",
    "ev3/explore", "ev3/avoid", "ev3/line", "ev3/wall",
    "nxt/explore", "nxt/avoid", "nxt/line", "nxt/wall",
    "rcx/explore", "rcx/avoid", "rcx/line", "rcx/wall",
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Population {
    #[serde(default)]
    pub version: Version<1>,
    #[serde(default)]
    pub name: String,
    /// How it was made.
    #[serde(default)]
    pub source: String,
    pub body: Arc<Body>,
    /// Best first.
    pub brains: Vec<Brain>,
    /// One for each brain if their bodies evolved, and otherwise none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bodies: Vec<Alterations>,
}

impl Population {
    pub const MOST_BRAINS: usize = 10_000;

    /// The starters that were evolved for a shipped task, on the shipped body of that name.
    pub fn shipped(task: &str, body: &str) -> Result<Self, FileError> {
        let source = STARTERS.named(&format!("{body}/{task}")).map_err(|_| {
            let tasks = STARTERS.names().filter_map(|name| name.strip_prefix(body)?.strip_prefix('/'));
            let message =
                format!("is neither a file nor a starter population of the body `{body}`; {}", suggest(task, tasks));
            FileError::whole(format!("`{task}`"), Cause::Inaccessible, message)
        })?;
        Self::parse(&source)
    }

    /// The shipped starters of just that body, and not of another that has its name.
    pub fn shipped_for(task: &str, body: &Body) -> Option<Self> {
        Self::shipped(task, &body.name).ok().filter(|starters| *starters.body == *body)
    }

    /// The body of the brain at that place.
    pub fn body_of(&self, place: usize) -> &Arc<Body> {
        self.bodies.get(place).map_or(&self.body, |own| own.on(&self.body))
    }

    /// The user's file at that path if there is one, or else as [`Self::shipped`].
    pub fn open(task_or_path: &Path, body: &str) -> Result<Self, FileError> {
        match Shipped::is_path(task_or_path) {
            true => Self::read(task_or_path),
            false => Self::shipped(&task_or_path.to_string_lossy(), body),
        }
    }
}

impl Document for Population {
    fn check(&self, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.within("body", |checks| self.body.check(checks));
        checks.count("brains", self.brains.len(), 1..=Self::MOST_BRAINS);
        checks.each("brains", &self.brains, |checks, brain| brain.check_for(&self.body, checks));
        if !self.bodies.is_empty() {
            checks.count("bodies", self.bodies.len(), self.brains.len()..=self.brains.len());
        }
        if checks.passed() {
            checks.each("bodies", &self.bodies, |checks, body| body.check_for(&self.body, checks));
        }
    }
}
