//! The shipped arenas, as Bevy assets, and the body that plays in them.

use std::sync::Arc;

use bevy::prelude::*;

use super::words::word;
use crate::{
    arena::{self, Arena},
    files::FileError,
    robot::Body,
};

#[derive(Asset, TypePath)]
pub struct ArenaAsset(pub Arc<Arena>);

#[derive(Resource)]
pub struct Scenes {
    /// Each with its shipped name, in the start screen's order.
    pub arenas: Vec<(&'static str, Handle<ArenaAsset>)>,
    pub body: Arc<Body>,
}

/// They go through the same parser and checks as a user's file.
pub fn load(world: &mut World) -> Result<(), FileError> {
    let body = Body::shipped(Body::USUAL)?;
    let mut assets = world.get_resource_or_init::<Assets<ArenaAsset>>();
    let mut arenas = Vec::new();
    for name in arena::SHIPPED.names() {
        arenas.push((name, assets.add(ArenaAsset(Arc::new(Arena::shipped(name, body.radius)?)))));
    }
    world.insert_resource(Scenes { arenas, body });
    Ok(())
}

#[derive(bevy::ecs::system::SystemParam)]
pub struct Arenas<'w> {
    pub scenes: Res<'w, Scenes>,
    assets: Res<'w, Assets<ArenaAsset>>,
}

impl Arenas<'_> {
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &Arc<Arena>)> {
        self.scenes.arenas.iter().filter_map(|(name, handle)| Some((*name, &self.assets.get(handle)?.0)))
    }

    /// A shipped arena's name in the player's language, or else the arena's own.
    pub fn title(&self, arena: &Arena) -> String {
        match self.all().find(|(_, shipped)| shipped.name == arena.name) {
            Some((name, _)) => word(&format!("arena-{name}")),
            None if arena.name.trim().is_empty() => word("arena-unnamed"),
            None => arena.name.clone(),
        }
    }
}
