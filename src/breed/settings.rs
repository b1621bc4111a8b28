//! The player's choices that outlast one game.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{POPULATION, Rule, Setup};
use crate::{
    brick::Tuning,
    evolve::Variation,
    files::{Checks, Document, Version, is_default},
    robot::SHIPPED_BODIES,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: Version<1>,
    pub rule: Rule,
    pub population: usize,
    /// Whether the robots run one after another, as in the paper, rather than together.
    pub one_by_one: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub variation: Variation,
    /// With one, every computer's new games begin with the same robots.
    #[serde(skip_serializing_if = "is_default")]
    pub class_seed: Option<u64>,
    /// Whether the shipped arenas, or challenges, are hidden where the computer has some of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub only_own_arenas: bool,
    /// Who is playing, by their number.
    #[serde(skip_serializing_if = "is_default")]
    pub player: u32,
    /// A code such as `da`. With none, it is the system's.
    #[serde(skip_serializing_if = "is_default")]
    pub language: Option<String>,
    /// With none, it is 3D if the machine keeps up.
    #[serde(skip_serializing_if = "is_default")]
    pub in_3d: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub muted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub reduced_motion: bool,
    /// The body that the player has, once they have said: a shipped name, or a file's in their own folder.
    #[serde(skip_serializing_if = "is_default")]
    pub body: Option<String>,
    /// Arena files elsewhere that were dropped on the window.
    #[serde(skip_serializing_if = "is_default")]
    pub arenas: Vec<PathBuf>,
    /// By the body's name.
    #[serde(skip_serializing_if = "is_default")]
    pub bricks: BTreeMap<String, BrickSettings>,
}

/// How robots are sent to the player's own brick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BrickSettings {
    pub slot: Option<u8>,
    /// With none, a hub is found by its USB id.
    pub port: Option<String>,
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            rule: Rule::default(),
            population: Setup::USUAL_POPULATION,
            one_by_one: false,
            variation: Variation::default(),
            class_seed: None,
            only_own_arenas: false,
            player: 0,
            language: None,
            in_3d: None,
            muted: false,
            reduced_motion: false,
            body: None,
            arenas: Vec::new(),
            bricks: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Takes on only what differs between two others, so that two copies of the game keep each other's changes.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        macro_rules! take {
            ($($field:ident)*) => {
                let Self { version: _, bricks, $($field),* } = after;
                $(if *$field != before.$field {
                    self.$field.clone_from($field);
                })*
                let changed = bricks.iter().filter(|(body, brick)| before.bricks.get(*body) != Some(brick));
                self.bricks.extend(changed.map(|(body, brick)| (body.clone(), brick.clone())));
            };
        }
        take!(rule population one_by_one variation class_seed only_own_arenas player language in_3d muted
            reduced_motion body arenas);
    }

    /// How many trials' time it takes to watch so many robots.
    pub fn turns(&self, robots: usize) -> usize {
        if self.one_by_one { robots } else { 1 }
    }
}

impl Document for Settings {
    fn check(&self, checks: &mut Checks) {
        checks.range("population", self.population, POPULATION, "");
        if let Some(body) = self.body.as_ref().filter(|body| !body.contains('.')) {
            SHIPPED_BODIES.check("body", body, checks);
        }
        checks.within("bricks", |checks| {
            for (body, settings) in &self.bricks {
                checks.within(body, |checks| checks.within("tuning", |checks| settings.tuning.check(checks)));
            }
        });
    }
}
