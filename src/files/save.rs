//! Saves that leave either the old file or the new one, whenever the program stops.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::FileError;

/// Short enough for any file system, in any script.
const LONGEST_STEM: usize = 40;

/// Writes beside `path`, then renames over it.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let write = || {
        let Ok(existing) = fs::metadata(path) else {
            return Ok(draft(folder_of(path), contents.as_ref())?.persist(path).map(drop)?);
        };
        if !existing.is_file() {
            // A pipe or a device is written to, never replaced.
            return fs::write(path, contents.as_ref());
        }
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is marked read-only"));
        }
        // A link keeps pointing at the file.
        let target = fs::canonicalize(path)?;
        let draft = draft(folder_of(&target), contents.as_ref())?;
        draft.as_file().set_permissions(existing.permissions())?;
        Ok(draft.persist(target).map(drop)?)
    };
    write().map_err(|error| FileError::io(path, "cannot be saved", &error))
}

/// Saves in `folder` under a file name made from `name`, replacing nothing.
pub fn save_new(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf, FileError> {
    save_new_as(folder, name, "ron", contents)
}

pub fn save_new_as(folder: &Path, name: &str, ending: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf, FileError> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = draft(folder, contents.as_ref())?;
        let stem = file_stem(name);
        loop {
            let path = unused_path(folder, &stem, ending);
            match draft.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                // Another copy of the game took the name first.
                Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => draft = failed.file,
                Err(failed) => return Err(failed.error),
            }
        }
    };
    write().map_err(|error| FileError::io(folder, "cannot be saved in", &error))
}

/// Gives a file another ending, so that nothing opens or overwrites it, and returns its new path.
pub fn set_aside(path: &Path, ending: &str) -> Result<PathBuf, FileError> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let aside = unused_path(folder_of(path), &stem, ending);
    fs::rename(path, &aside).map_err(|error| FileError::io(path, "cannot be set aside", &error))?;
    Ok(aside)
}

fn draft(folder: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = tempfile::Builder::new().prefix(".saving-").make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Safe on Windows too, since files travel between computers.
fn file_stem(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let short: String = name.trim().trim_start_matches('.').chars().take(LONGEST_STEM).collect();
    let stem = sanitize_filename::sanitize_with_options(short, options);
    if stem.is_empty() { "unnamed".to_owned() } else { stem }
}

fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
