//! Where the user's games, robots and settings live.

use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `HATCHBOT_HOME`, or else the system's folder for this user's data.
    pub fn of_user() -> Option<Self> {
        let chosen = env::var_os("HATCHBOT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(dirs::data_dir()?.join("hatchbot"))).map(Self)
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    pub fn robots(&self) -> PathBuf {
        self.0.join("robots")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }

    pub fn saved_games(&self) -> Vec<PathBuf> {
        newest_first(&self.games())
    }

    pub fn kept_robots(&self) -> Vec<PathBuf> {
        newest_first(&self.robots())
    }
}

/// The RON files in a folder, leaving out hidden ones. A missing folder holds none.
fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")))
        .collect();
    files.sort_by_cached_key(|path| Reverse((path.metadata().and_then(|about| about.modified()).ok(), path.clone())));
    files
}
