//! The computer's own files. A save leaves either the old file or the new one, whenever the program stops.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use super::{Stamp, is_hidden};
use crate::files::save::folder_of;

const MOST_FILES_SEARCHED: usize = 20_000;
/// How the name of a file that is being written begins.
const DRAFT: &str = ".saving-";
/// Far more than a save takes, or than the clocks of a school's computers differ by.
const LONGEST_SAVE: Duration = Duration::from_secs(24 * 3600);

/// `HATCHBOT_HOME`, or else the system's folder for this user's data.
pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("HATCHBOT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::data_dir()?.join("hatchbot")))
}

/// `None` for a file that is too large, which is refused before any of it is read.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > most_bytes {
        return Ok(None);
    }
    // A pipe states no size.
    file.take(most_bytes + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most_bytes))
}

/// Writes beside `path`, then renames over it if it `is_as_expected`. Returns whether it was.
pub fn replace_if(path: &Path, contents: &[u8], is_as_expected: impl FnOnce() -> bool) -> io::Result<bool> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device is written to, never replaced.
        return fs::write(path, contents).map(|()| true);
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is marked read-only"));
    }
    // A link keeps pointing at the file.
    let target = if existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
    let draft = draft(folder_of(&target), contents)?;
    existing.map_or(Ok(()), |existing| draft.as_file().set_permissions(existing.permissions()))?;
    // Copies of the game take turns to look and rename. Windows and some network drives cannot lock a folder.
    let _turn = File::open(folder_of(&target)).and_then(|folder| folder.lock().map(|()| folder));
    if !is_as_expected() {
        return Ok(false);
    }
    draft.persist(target)?;
    Ok(true)
}

/// Replaces nothing. `unused` gives a path in `folder` that was free when it looked.
pub fn create(folder: &Path, unused: impl Fn() -> PathBuf, contents: &[u8]) -> io::Result<PathBuf> {
    make_folder(folder)?;
    let mut draft = draft(folder, contents)?;
    loop {
        let path = unused();
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            // Another copy of the game took the name first.
            Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => draft = failed.file,
            Err(failed) => return Err(failed.error),
        }
    }
}

pub use create as hand_out;

fn draft(folder: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Removes what a program that was killed while saving has left in a folder.
pub fn sweep(folder: &Path) {
    let is_abandoned = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT))
            && stamp(path).is_some_and(|(saved, _)| saved.elapsed().is_ok_and(|age| age > LONGEST_SAVE))
    };
    // One that stays does no harm.
    entries_in(folder).filter(is_abandoned).for_each(|path| _ = remove(&path));
}

/// For a log. What was in the file is lost.
pub fn start_writing(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(Box::new(File::create(path)?))
}

pub fn rename(path: &Path, to: &Path) -> io::Result<()> {
    fs::rename(path, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Even by a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.to_owned())
}

/// By name. Hidden ones are left out, and a missing folder holds none.
pub fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !is_hidden(entry.path()));
    entries.take(MOST_FILES_SEARCHED).flatten().map(walkdir::DirEntry::into_path).collect()
}

pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    entries_in(folder).filter(|path| path.is_dir()).collect()
}

/// Hidden ones too.
fn entries_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
