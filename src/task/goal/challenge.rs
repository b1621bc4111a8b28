//! A goal with stars, together with its arena: what a child plays.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Goal, MOST_STARS, Referee};
use crate::{
    arena::{Arena, Space},
    files::{Cause, Checks, FileError, Shipped, Source, is_default, shipped},
    robot::Body,
};

/// Easiest first.
pub const CHALLENGES: Shipped = shipped!(
    "challenge" in "assets/challenges":
    "flag", "moth", "garage", "laps", "coins", "tour", "slalom", "eggs", "lava", "maze", "memory",
);

/// It stands alone and holds no path, so a saved game can carry it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// Its name in [`CHALLENGES`], unless it is a designer's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shipped: Option<String>,
    pub goal: Goal,
    /// A round in it lasts the goal's seconds.
    pub arena: Arc<Arena>,
}

/// What stands for a challenge where there is no room for words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Icon {
    #[default]
    Star,
    Flag,
    Lamp,
    Coin,
    Laps,
    Garage,
    Fire,
    Door,
    Egg,
    Cone,
    Maze,
    Brain,
}

impl Challenge {
    /// In order. Not all of them suit every body: see [`Self::objection`].
    pub fn all_shipped() -> Result<Vec<Self>, FileError> {
        let body = Body::shipped(Body::USUAL)?;
        CHALLENGES.names().map(|name| Self::shipped(name, &body)).collect()
    }

    pub fn shipped(name: &str, players: &Arc<Body>) -> Result<Self, FileError> {
        let source = CHALLENGES.named(name)?;
        Ok(Self { shipped: Some(source.name.clone()), ..Self::parse_for(&source, players)? })
    }

    pub fn open(name_or_path: &Path, players: &Arc<Body>) -> Result<Self, FileError> {
        match Shipped::is_path(name_or_path) {
            true => Self::parse_for(&Source::read(name_or_path)?, players),
            false => Self::shipped(&name_or_path.to_string_lossy(), players),
        }
    }

    /// Checked to suit the body that it names, or else the player's.
    pub fn parse_for(source: &Source, players: &Arc<Body>) -> Result<Self, FileError> {
        let (goal, arena) = Goal::parse_for(source, &Goal::body_in(source, players), None)?;
        let Some(mut arena) = arena.filter(|_| !goal.stars.is_empty()) else {
            return Err(FileError::whole(&source.name, Cause::Damaged, "has no `stars`, so it is not a challenge"));
        };
        arena.seconds = Some(goal.seconds);
        if arena.name.is_empty() {
            arena.name.clone_from(&goal.name);
        }
        Ok(Self { shipped: None, goal: Goal { arena: None, own_arena: None, ..goal }, arena: Arc::new(arena) })
    }

    /// The body that it names, or else the player's.
    pub fn body_for(&self, players: &Arc<Body>) -> Arc<Body> {
        self.goal.body_for(players)
    }

    /// Why it cannot be played with that body, if it cannot.
    pub fn objection(&self, body: &Body) -> Option<String> {
        let is_cramped = || !Space::of(&self.arena).has_starts_for(body.radius);
        let cramped = || is_cramped().then(|| "the robot is too large to start in this arena".to_owned());
        self.goal.objection(&self.arena, body).or_else(cramped)
    }

    /// It bakes the zones, so keep it for as long as the challenge is played.
    pub fn referee(&self) -> Referee {
        Referee::new(&self.goal, &self.arena)
    }

    /// As a part of a saved game.
    pub fn check_for(&self, body: &Body, checks: &mut Checks) {
        checks.name("shipped", self.shipped.as_deref().unwrap_or_default());
        checks.within("goal", |checks| {
            checks.count("stars", self.goal.stars.len(), 1..=MOST_STARS);
            self.goal.check_without_arena(checks);
        });
        checks.within("arena", |checks| self.arena.check_for(body.radius, checks));
    }
}
