//! The player's own bodies: made in the workshop, written by hand, or dropped on the window.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    Screen,
    library::Library,
    scenes::{Arenas, Scenes},
    words::word,
};
use crate::{
    arena::{self, Arena, Space},
    breed::Settings,
    files::{self, Cause, Document, FileError, Source},
    robot::{Body, Robot},
};

/// Newest first.
#[derive(Resource, Default)]
pub struct OwnBodies(pub Vec<BodyFile>);

pub struct BodyFile {
    pub path: PathBuf,
    pub body: Arc<Body>,
    /// Whether it is just as the workshop would write it, so that writing over it loses no comment.
    pub is_tidy: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OwnBodies>()
        .add_systems(OnEnter(Screen::Bodies), read)
        .add_systems(OnExit(Screen::Workshop), read);
}

impl BodyFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let source = Source::read(path)?;
        let mut body = Body::parse_and_embed(&source)?;
        let has_room =
            |name| Arena::shipped(name, body.radius).is_ok_and(|arena| Space::of(&arena).has_starts_for(body.radius));
        if body.radius > Body::shipped(Body::USUAL)?.radius && !arena::SHIPPED.names().all(has_room) {
            let message = format!("has a radius of {} mm, which is too large for the game's arenas", body.radius);
            return Err(FileError::whole(path.display(), Cause::Inaccessible, message));
        }
        let is_tidy = source.text == body.to_ron();
        if body.name.trim().is_empty() {
            Arc::make_mut(&mut body).name = Robot::tidy_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        Ok(Self { path: path.to_owned(), body, is_tidy })
    }
}

impl Scenes {
    /// A shipped body's name in the player's language, or else the body's own.
    pub fn body_title(&self, body: &Arc<Body>) -> String {
        if self.bodies.contains(body) { word(&format!("body-{}", body.name)) } else { body.name.clone() }
    }
}

impl Arenas<'_> {
    /// The shipped arena in which such a body has the most to sense.
    pub fn best_for(&self, body: &Body) -> usize {
        let sensed = |arena: &Arena| {
            let kinds = body.sensors.iter().zip(crate::task::useful_sensors(arena, body));
            kinds.filter(|(_, is_useful)| *is_useful).count()
        };
        let arenas = self.shipped().enumerate();
        arenas.min_by_key(|(_, (_, arena))| std::cmp::Reverse(sensed(arena))).map_or(0, |(place, _)| place)
    }
}

/// Settings know an own body by its file's name.
pub fn setting_for(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Makes it the body that new games get, from now on. `setting` is a shipped name, or from [`setting_for`].
pub fn choose(body: &Arc<Body>, setting: String, scenes: &mut Scenes, library: &mut Library) {
    library.change_settings(Settings { body: Some(setting), ..library.folder.settings.clone() });
    scenes.body = body.clone();
}

/// A file with a mistake is left where it is, since someone may be writing it.
pub(super) fn read(mut own: ResMut<OwnBodies>, mut scenes: ResMut<Scenes>, mut library: Library) {
    let paths = library.folder.home.own_bodies();
    let open = |path: &PathBuf| {
        BodyFile::read(path).map_err(|error| {
            library.notices.add_once(if error.cause == Cause::Newer { "file-newer" } else { "body-broken" }, error)
        })
    };
    own.0 = paths.iter().map(open).filter_map(Result::ok).collect();
    let setting = library.folder.settings.body.as_deref().unwrap_or(Body::USUAL);
    let chosen = own.0.iter().find(|file| setting_for(&file.path) == setting).map(|file| &file.body);
    let shipped = |name| scenes.bodies.iter().find(|body| body.name == name).cloned();
    let body = chosen.cloned().or_else(|| shipped(setting)).or_else(|| Body::shipped(setting).ok());
    if let Some(body) = body.or_else(|| shipped(Body::USUAL)) {
        scenes.body = body;
    }
}

/// Takes a copy of a body from elsewhere, unless there is one already, and chooses it.
pub(super) fn adopt(
    In(body): In<Arc<Body>>,
    (own, mut scenes): (Res<OwnBodies>, ResMut<Scenes>),
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let known = own.0.iter().find(|file| file.body == body).map(|file| file.path.clone());
    match known.map_or_else(|| files::save_new(&library.folder.home.bodies(), &body.name, body.to_ron()), Ok) {
        Ok(path) => choose(&body, setting_for(&path), &mut scenes, &mut library),
        Err(error) => library.notices.add("save-failed", error),
    }
    next_screen.set(Screen::Bodies);
}
