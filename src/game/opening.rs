//! What a file, a folder or a link opens as.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{SavedGame, own_bodies::BodyFile};
use crate::{
    arena::{self, Arena},
    breed::Game,
    files::{Cause, Document, FileError, Kind, SaveFile, Source, disk, has_ending},
    lab::Lab,
    robot::{Body, Robot},
    share::{Backpack, Link},
    task::Challenge,
};

/// What the game shows first.
pub enum Opening {
    StartScreen,
    /// With its file, unless it is a shipped one.
    Arena(Arc<Arena>, Option<PathBuf>),
    Robot(Robot),
    Challenge(Arc<Challenge>, PathBuf),
    Body(Arc<Body>),
    Experiment(Lab),
    Game(Box<SavedGame>),
    /// Robots that are not the player's own, such as a class's.
    Folder(PathBuf),
    Link(Link),
    Backpack(Backpack),
}

impl Opening {
    pub fn of(path: &Path) -> Result<Self, FileError> {
        if let Some(address) = path.to_str().filter(|address| Link::is_in(address) && !disk::exists(path)) {
            return Link::parse(address).map(Self::Link);
        }
        if Backpack::is_at(path) {
            return Backpack::read(path).map(Self::Backpack);
        }
        if disk::is_folder(path) && arena::SHIPPED.position(&path.to_string_lossy()).is_none() {
            return Ok(Self::Folder(path.to_owned()));
        }
        let file = SaveFile::existing(path);
        let source = arena::SHIPPED.or_file(path).map_err(|error| match error.cause {
            // Such as a photograph, which is not text.
            Cause::Damaged if !has_ending(path, &["ron", "txt"]) => FileError::whole(
                path.file_name().unwrap_or_default().display(),
                Cause::OtherKind,
                "is not one of Hatchbot's files, whose names end in .ron or .zip",
            ),
            _ => error,
        })?;
        Ok(match Kind::of(&source) {
            Kind::Arena => Self::Arena(
                Arc::new(Arena::parse_for(&source, Body::shipped(Body::USUAL)?.radius)?),
                Some(disk::absolute(path)).filter(|path| disk::is_file(path)),
            ),
            Kind::Robot => Self::Robot(Robot::parse(&source)?),
            Kind::Body => Self::Body(BodyFile::read(path)?.body),
            Kind::Goal => Self::Challenge(
                Challenge::parse_for(&source, &Body::shipped(Body::USUAL)?)?.into(),
                disk::absolute(path),
            ),
            Kind::Experiment => Self::Experiment(Lab::parse(&source)?),
            Kind::Game => Self::Game(Box::new(SavedGame { game: Game::parse(&source)?, file })),
            other => {
                let Source { name, .. } = source;
                let message = format!(
                    "is a {} file; the game opens arenas, challenges, bodies, robots, experiments and saved games",
                    other.name()
                );
                return Err(FileError::whole(name, Cause::Inaccessible, message));
            }
        })
    }
}
