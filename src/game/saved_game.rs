//! A game with the file that it was read from. A long one takes several frames to read, so that is done aside.

use std::path::{Path, PathBuf};

use super::library::Library;
use crate::{
    breed::Game,
    files::{Document, FileError, SaveFile, disk},
};

/// About a hundred generations, which take a hundredth of a second.
const QUICKLY_READ_BYTES: u64 = 500_000;

#[derive(Clone)]
pub struct SavedGame {
    pub game: Game,
    pub file: SaveFile,
}

/// What came of reading a file. Nobody has been told yet if that failed.
pub struct Reading(pub PathBuf, pub Result<SavedGame, FileError>);

impl SavedGame {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let file = SaveFile::existing(path);
        Ok(Self { game: Game::read(path)?, file })
    }

    pub fn are_long<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> bool {
        paths.into_iter().filter_map(|path| disk::stamp(path)).map(|(_, bytes)| bytes).sum::<u64>() > QUICKLY_READ_BYTES
    }
}

impl Reading {
    pub fn of(path: PathBuf) -> Self {
        let read = SavedGame::read(&path);
        Self(path, read)
    }

    /// The game, or else the player is told why not.
    pub fn open(self, library: &mut Library) -> Option<SavedGame> {
        library.open(&self.0, |_| self.1)
    }
}
