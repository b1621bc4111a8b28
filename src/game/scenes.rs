//! The shipped arenas, as Bevy assets, and the bodies that play in them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{own_arenas::OwnArenas, words::word};
use crate::{
    arena::{self, Arena},
    files::FileError,
    robot::{Body, Robot},
    task::Challenge,
};

#[derive(Asset, TypePath)]
pub struct ArenaAsset(pub Arc<Arena>);

#[derive(Resource)]
pub struct Scenes {
    /// Each with its shipped name, in the start screen's order.
    pub arenas: Vec<(&'static str, Handle<ArenaAsset>)>,
    /// The one that new games get.
    pub body: Arc<Body>,
    /// The jeep, and those that can be built.
    pub bodies: Vec<Arc<Body>>,
    /// The shipped ones, easiest first.
    pub challenges: Vec<Arc<Challenge>>,
}

impl Scenes {
    /// The player's own, unless that cannot do the challenge. The jeep then stands in.
    pub fn body_for(&self, challenge: &Challenge) -> Arc<Body> {
        let mut bodies = std::iter::once(&self.body).chain(&self.bodies);
        bodies
            .find(|body| challenge.objection(body).is_none())
            .map_or_else(|| challenge.body_for(&self.body), Arc::clone)
    }
}

/// They go through the same parser and checks as a user's file.
pub fn load(world: &mut World) -> Result<(), FileError> {
    let bodies: Vec<Arc<Body>> =
        Body::all_shipped().filter(|body| body.name == Body::USUAL || body.build.is_some()).collect();
    let body = Body::shipped(Body::USUAL)?;
    let mut assets = world.get_resource_or_init::<Assets<ArenaAsset>>();
    let mut arenas = Vec::new();
    for name in arena::SHIPPED.names() {
        arenas.push((name, assets.add(ArenaAsset(Arc::new(Arena::shipped(name, body.radius)?)))));
    }
    let challenges = Challenge::all_shipped()?.into_iter().map(Arc::new).collect();
    world.insert_resource(Scenes { arenas, body, bodies, challenges });
    Ok(())
}

#[derive(bevy::ecs::system::SystemParam)]
pub struct Arenas<'w> {
    pub scenes: Res<'w, Scenes>,
    pub own: Res<'w, OwnArenas>,
    assets: Res<'w, Assets<ArenaAsset>>,
}

impl Arenas<'_> {
    /// The shipped ones, then the player's own.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Arena>> {
        self.shipped().map(|(_, arena)| arena).chain(self.own.arenas().filter_map(|file| file.arena.as_ref()))
    }

    /// The shipped ones, then the player's own.
    pub fn challenges(&self) -> impl Iterator<Item = &Arc<Challenge>> {
        self.scenes.challenges.iter().chain(self.own.files().filter_map(|file| file.challenge.as_ref()))
    }

    pub fn shipped(&self) -> impl Iterator<Item = (&'static str, &Arc<Arena>)> {
        self.scenes.arenas.iter().filter_map(|(name, handle)| Some((*name, &self.assets.get(handle)?.0)))
    }

    /// Where a robot was bred, or the first arena if that is not one of these.
    pub fn home_of(&self, robot: &Robot) -> Option<&Arc<Arena>> {
        let known = self.all().chain(self.challenges().map(|challenge| &challenge.arena));
        robot.home_among(known).or(self.all().next())
    }

    /// A shipped arena's name in the player's language, or else the arena's own.
    pub fn title(&self, arena: &Arena) -> String {
        if let Some(challenge) = self.scenes.challenges.iter().find(|challenge| *challenge.arena == *arena) {
            return super::stars::title(challenge);
        }
        match self.shipped().find(|(_, shipped)| shipped.name == arena.name) {
            Some((name, _)) => word(&format!("arena-{name}")),
            None if arena.name.trim().is_empty() => {
                let stem = self.own.file_of(arena).and_then(|file| file.path.file_stem());
                stem.map_or(word("arena-unnamed"), |stem| stem.to_string_lossy().into_owned())
            }
            // Those of one name are numbered, oldest first.
            None => {
                let namesakes =
                    self.own.arenas().filter_map(|file| file.arena.as_deref()).filter(|own| own.name == arena.name);
                match namesakes.skip_while(|own| *own != arena).count() {
                    0 | 1 => arena.name.clone(),
                    number => format!("{} ({number})", arena.name),
                }
            }
        }
    }
}
