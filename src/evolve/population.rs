//! An evolved population as a file. The game's starters are five of these.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    files::{Checks, Document, FileError, Shipped, Version, shipped},
    robot::{Body, Brain},
};

/// One for each shipped task, and of the same name.
pub const STARTERS: Shipped =
    shipped!("starter population" in "assets/starters": "explore", "avoid", "line", "wall", "light");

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
}

impl Population {
    pub const MOST_BRAINS: usize = 10_000;

    pub fn shipped(name: &str) -> Result<Self, FileError> {
        Self::parse(&STARTERS.named(name)?)
    }
}

impl Document for Population {
    fn check(&self, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.within("body", |checks| self.body.check(checks));
        checks.count("brains", self.brains.len(), 1..=Self::MOST_BRAINS);
        checks.each("brains", &self.brains, |checks, brain| brain.check_for(&self.body, checks));
    }
}
