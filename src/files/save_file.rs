//! A file that is saved again and again, without ever writing over someone else's change.

use std::path::{Path, PathBuf};

use super::{FileError, MOST_BYTES, disk, save::folder_of, save_new, source::peek_bytes};

/// A file as it was at one moment. It is known by what it held, since two saves can share a date and a size.
#[derive(Clone)]
pub struct Sighting {
    path: PathBuf,
    /// `None` if it was not there.
    checksum: Option<u32>,
}

impl Sighting {
    /// Take it before reading the file, so that a change in between counts as one.
    pub fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), checksum: checksum_of(path) }
    }

    pub fn still_holds(&self) -> bool {
        checksum_of(&self.path) == self.checksum
    }

    /// Returns whether it did, which it does only if the file is still as it was seen.
    pub fn save_over(&mut self, contents: &str) -> Result<bool, FileError> {
        let is_saved = disk::replace_if(&self.path, contents.as_bytes(), || self.still_holds())
            .map_err(|error| FileError::io(&self.path, "cannot be saved", &error))?;
        if is_saved {
            self.checksum = Some(crc32fast::hash(contents.as_bytes()));
        }
        Ok(is_saved)
    }
}

/// A pipe is not read, since that would empty it.
fn checksum_of(path: &Path) -> Option<u32> {
    disk::is_file(path).then(|| peek_bytes(path, MOST_BYTES).ok()).flatten().map(|bytes| crc32fast::hash(&bytes))
}

#[derive(Clone)]
pub struct SaveFile {
    /// Where a first save or a copy goes, and what it is called.
    folder: PathBuf,
    name: String,
    /// As this last read or wrote it.
    known: Option<Sighting>,
    is_made_here: bool,
}

pub enum Saved {
    InPlace,
    /// The file was left alone, because another program had changed it or it cannot be written.
    AsCopy(PathBuf),
}

impl SaveFile {
    pub fn new_in(folder: PathBuf, name: &str) -> Self {
        Self { folder, name: name.to_owned(), known: None, is_made_here: true }
    }

    /// As for a [`Sighting`], make it before reading the file.
    pub fn existing(path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { folder: folder_of(path).to_owned(), name, known: Some(Sighting::of(path)), is_made_here: false }
    }

    /// In place of the file's own folder.
    pub fn with_copies_in(self, folder: PathBuf) -> Self {
        Self { folder, ..self }
    }

    /// `None` until a new one is first saved.
    pub fn path(&self) -> Option<&Path> {
        self.known.as_ref().map(|known| known.path.as_path())
    }

    pub fn is_changed_elsewhere(&self) -> bool {
        self.known.as_ref().is_some_and(|known| !known.still_holds())
    }

    /// Removes the file, if nothing but this has ever written it.
    pub fn discard_if_made_here(&self) {
        if let Some(path) = self.path().filter(|_| self.is_made_here && !self.is_changed_elsewhere()) {
            // A file that stays does no harm.
            let _ = disk::remove(path);
        }
    }

    pub fn save(&mut self, contents: &str) -> Result<Saved, FileError> {
        let in_place = self.known.as_mut().map_or(Ok(false), |known| known.save_over(contents));
        if matches!(in_place, Ok(true)) {
            return Ok(Saved::InPlace);
        }
        let is_copy = self.path().is_some_and(disk::exists);
        let path = save_new(&self.folder, &self.name, contents).map_err(|error| in_place.err().unwrap_or(error))?;
        self.known = Some(Sighting { path: path.clone(), checksum: Some(crc32fast::hash(contents.as_bytes())) });
        Ok(if is_copy { Saved::AsCopy(path) } else { Saved::InPlace })
    }
}
