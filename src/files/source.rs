//! A file's text, with the name that messages call it by.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Mutex,
};

use super::{Cause, FileError, Kind, disk};

/// A game of a thousand generations takes about 4 MB.
pub const MOST_BYTES: u64 = 128 << 20;

/// A file may be named deep in another, as a mat is, so whoever writes a result cannot know them all.
static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::decode(path.display().to_string(), &read_bytes(path, MOST_BYTES)?)
    }

    /// For a look at what a file is, which does not make it an input.
    pub fn peek(path: &Path) -> Result<Self, FileError> {
        Self::decode(path.display().to_string(), &peek_bytes(path, MOST_BYTES)?)
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, FileError> {
        let (text, malformed) = text_of(bytes);
        let source = Self::new(name, text);
        // An arena's only free text is its name, its challenge and its comments, and it warns of a lost letter itself.
        let is_lossy = malformed && Kind::recognise(&source) != Some(Kind::Arena);
        let is_unreadable = |c| c == '\0' || (is_lossy && c == char::REPLACEMENT_CHARACTER);
        match source.text.find(is_unreadable) {
            None => Ok(source),
            Some(at) => {
                let message = "this is not UTF-8 text; if it is UTF-16 or ANSI, save it again as UTF-8";
                Err(FileError::at(&source, Cause::Damaged, [(at..at, message.to_owned())]))
            }
        }
    }
}

/// From UTF-8, or whatever a byte-order mark says, with `\n` at every line's end; and whether a letter was lost.
pub fn text_of(bytes: &[u8]) -> (String, bool) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), malformed)
}

/// Whether this program has read that file, under any name.
pub fn is_an_input(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| FILES_READ.lock().is_ok_and(|read| read.contains(&path)))
}

/// A file that is too large is refused before any of it is read.
pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>, FileError> {
    if let Ok(mut read) = FILES_READ.lock() {
        read.extend(path.canonicalize());
    }
    peek_bytes(path, most_bytes)
}

pub(super) fn peek_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>, FileError> {
    let read = disk::read(path, most_bytes).map_err(|error| FileError::io(path, "cannot be read", &error))?;
    read.ok_or_else(|| FileError::too_large(path.display(), most_bytes))
}
