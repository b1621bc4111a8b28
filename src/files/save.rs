//! Saving under a name that is given, or under one that is free.

use std::path::{Path, PathBuf};

use super::{FileError, disk};

/// Short enough for any file system, in any script.
const LONGEST_STEM: usize = 40;

/// Leaves either the old file or the new one, whenever the program stops.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    disk::replace_if(path, contents.as_ref(), || true)
        .map(drop)
        .map_err(|error| FileError::io(path, "cannot be saved", &error))
}

/// Saves in `folder` under a file name made from `name`, replacing nothing.
pub fn save_new(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf, FileError> {
    save_new_as(folder, name, "ron", contents)
}

pub fn save_new_as(folder: &Path, name: &str, ending: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf, FileError> {
    disk::create(folder, || unused_path(folder, &file_stem(name), ending), contents.as_ref())
        .map_err(|error| FileError::io(folder, "cannot be saved in", &error))
}

/// For a file that the player takes away: as [`save_new_as`], but a browser downloads it.
pub fn hand_out(folder: &Path, name: &str, ending: &str, contents: &[u8]) -> Result<PathBuf, FileError> {
    disk::hand_out(folder, || unused_path(folder, &file_stem(name), ending), contents)
        .map_err(|error| FileError::io(folder, "cannot be saved in", &error))
}

/// Gives a file another ending, so that nothing opens or overwrites it, and returns its new path.
pub fn set_aside(path: &Path, ending: &str) -> Result<PathBuf, FileError> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let aside = unused_path(folder_of(path), &stem, ending);
    disk::rename(path, &aside).map_err(|error| FileError::io(path, "cannot be set aside", &error))?;
    Ok(aside)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Safe on Windows too, since files travel between computers.
pub fn file_stem(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let short: String = name.trim().trim_start_matches('.').chars().take(LONGEST_STEM).collect();
    let stem = sanitize_filename::sanitize_with_options(short, options);
    if stem.is_empty() { "unnamed".to_owned() } else { stem }
}

fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while disk::is_taken(&path) {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
