//! The player's choices that outlast one game.

use serde::{Deserialize, Serialize};

use super::{POPULATION, Rule, Setup};
use crate::files::{Checks, Document, Version};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: Version<1>,
    pub rule: Rule,
    pub population: usize,
    /// Whether the robots run one after another, as in the paper, rather than together.
    pub one_by_one: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { version: Version, rule: Rule::default(), population: Setup::USUAL_POPULATION, one_by_one: false }
    }
}

impl Settings {
    /// How many trials' time it takes to watch so many robots.
    pub fn turns(&self, robots: usize) -> usize {
        if self.one_by_one { robots } else { 1 }
    }
}

impl Document for Settings {
    fn check(&self, checks: &mut Checks) {
        checks.range("population", self.population, POPULATION, "");
    }
}
