//! Finds a goal's arena and body, and whether it can be done with them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::math::Vec2;

use super::{Goal, Zone};
use crate::{
    arena::{Arena, Point},
    files::{Checks, Document, FileError, Problem, Source},
    robot::{Body, SensorKind},
};

impl Goal {
    /// A goal and the arena to try it in: the one given, or else the one that it holds or names, if any.
    /// The goal is checked to suit that arena and the body.
    pub fn parse_for(
        source: &Source,
        body: &Body,
        mut arena: Option<Arena>,
    ) -> Result<(Self, Option<Arena>), FileError> {
        let goal = Self::parse_with(source, |goal, checks| {
            goal.check_without_arena(checks);
            arena = arena.take().or_else(|| goal.find_arena(source, body, checks));
            goal.check_suits(arena.as_ref(), body, checks);
        })?;
        Ok((goal, arena))
    }

    /// What may be a slip in the arena that a goal's file holds.
    pub fn warnings(source: &Source, body: &Body) -> Vec<Problem> {
        let warn = |goal: &mut Self, checks: &mut Checks| {
            if let Some(arena) = &goal.own_arena {
                checks.within("own_arena", |checks| arena.warn_for(body.radius, checks));
            }
        };
        Self::review_with(source, warn).1
    }

    /// The body that a goal's file names, or else the player's.
    pub fn body_in(source: &Source, players: &Arc<Body>) -> Arc<Body> {
        Self::parse_with(source, |_, _| {}).map_or_else(|_| players.clone(), |goal| goal.body_for(players))
    }

    /// The other files that a goal's file is read from, known even while one of them is missing or broken.
    pub fn outside_files(source: &Source) -> Vec<PathBuf> {
        let Ok(goal) = Self::parse_with(source, |_, _| {}) else { return Vec::new() };
        if let Some(mut arena) = goal.own_arena {
            arena.finish(source, 0.0, &mut Checks::default());
            return arena.outside_files().map(Path::to_owned).collect();
        }
        let Some(path) = goal.arena.and_then(|name| arena_path(&name, source)) else { return Vec::new() };
        let mats = Source::read(&path).map(|arena| Arena::inspect(&arena, 0.0).outside_files);
        std::iter::once(path).chain(mats.unwrap_or_default()).collect()
    }

    /// Why a robot could not work towards it in an arena, if it could not.
    pub fn objection(&self, arena: &Arena, body: &Body) -> Option<String> {
        let of_zones = || self.zones.iter().find_map(|zone| zone.objection(arena, body));
        self.objection_to(body).map(|(_, objection)| objection).or_else(of_zones)
    }

    pub(super) fn body_for(&self, players: &Arc<Body>) -> Arc<Body> {
        self.body.as_ref().and_then(|name| Body::shipped(name).ok()).unwrap_or_else(|| players.clone())
    }

    /// With the field that it comes from.
    fn objection_to(&self, body: &Body) -> Option<(&'static str, String)> {
        let name = &body.name;
        if let Some(own) = self.body.as_ref().and_then(|own| Body::shipped(own).ok()).filter(|own| own.name != *name) {
            return Some(("body", format!("this is for the body `{}`, not `{name}`", own.name)));
        }
        let kind = self.needs.iter().find(|kind| !body.has(**kind))?;
        Some(("needs", format!("this needs a {} sensor, and the body `{name}` has none", sensor_name(*kind))))
    }

    fn find_arena(&mut self, source: &Source, body: &Body, checks: &mut Checks) -> Option<Arena> {
        if let Some(arena) = &mut self.own_arena {
            checks.within("own_arena", |checks| {
                if arena.seconds.is_some_and(|seconds| seconds != self.seconds) {
                    checks.fail_at("seconds", "give `seconds` in the goal, not in its arena");
                }
                arena.finish(source, body.radius, checks);
            });
            return Some(Arena::clone(arena));
        }
        let Some(name) = &self.arena else {
            if !self.stars.is_empty() {
                checks.fail_at("stars", "a goal with stars needs an `arena` or an `own_arena`");
            }
            return None;
        };
        let arena = match arena_path(name, source) {
            Some(path) => Arena::open(&path, body.radius),
            None => Arena::shipped(name, body.radius),
        };
        arena.inspect_err(|error| checks.fail_at("arena", error.in_brief())).ok()
    }

    fn check_suits(&self, arena: Option<&Arena>, body: &Body, checks: &mut Checks) {
        if let Some((field, objection)) = self.objection_to(body) {
            checks.fail_at(field, objection);
        }
        checks.each("zones", &self.zones, |checks, zone| {
            if let Some(objection) = arena.and_then(|arena| zone.objection(arena, body)) {
                checks.fail(objection);
            }
        });
    }
}

impl Zone {
    /// What a robot finds it by.
    fn sensor(&self) -> Option<SensorKind> {
        match self {
            Self::Floor { .. } => Some(SensorKind::Floor),
            Self::Lamps { .. } => Some(SensorKind::Light),
            _ => None,
        }
    }

    fn objection(&self, arena: &Arena, body: &Body) -> Option<String> {
        let is_outside = |at: Point, half: Vec2| {
            (Vec2::from(at) + half).min_element() < 0.0 || (Vec2::from(at) - half - arena.size()).max_element() > 0.0
        };
        let trouble = match *self {
            Self::Floor { .. } if !arena.has_marks() => "needs a line or a mark on the floor, and the arena has none",
            Self::Lamps { .. } if arena.lights.is_empty() => "needs a lamp, and the arena has none",
            _ if let Some(kind) = self.sensor().filter(|kind| !body.has(*kind)) => {
                &format!("needs a {} sensor, and the body has none", sensor_name(kind))
            }
            Self::Walls { within, .. } if within < body.radius => {
                "is too narrow for the robot's centre ever to be in it"
            }
            Self::Circle { at, radius, .. } if is_outside(at, Vec2::splat(radius)) => "is outside the arena",
            Self::Box { at, size, .. } if is_outside(at, Vec2::from(size) / 2.0) => "is outside the arena",
            _ => return None,
        };
        Some(format!("the zone `{}` {trouble}", self.name()))
    }
}

fn sensor_name(kind: SensorKind) -> String {
    format!("{kind:?}").to_lowercase()
}

/// `None` for a shipped arena's name.
fn arena_path(name: &str, goal: &Source) -> Option<PathBuf> {
    name.contains(['/', '\\', '.']).then(|| Path::new(&goal.name).with_file_name(name))
}
