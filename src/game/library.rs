//! The player's folder: settings, stars, saved games and kept robots, and what is said when one fails.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{notices::Notices, unsaved::Unsaved, words::word_with};
use crate::{
    breed::{Hint, Progress, Settings},
    files::{self, Cause, Document, FileError, Home, Sighting, disk},
    robot::Robot,
};

#[derive(Resource)]
pub struct Folder {
    pub home: Home,
    pub settings: Settings,
    pub progress: Progress,
    /// As they were when this copy of the game last read or saved them.
    saved_settings: Settings,
    /// By its file, with why that could not be saved.
    unsaved_progress: BTreeMap<PathBuf, (Progress, String)>,
}

pub(super) fn plugin(home: Home) -> impl Fn(&mut App) {
    move |app| {
        let mut notices = app.world_mut().resource_mut::<Notices>();
        let settings: Settings = open_if_there(&home.settings(), &mut notices).unwrap_or_default();
        let home = home.of_player(settings.player);
        let progress = open_if_there(&home.progress(), &mut notices).unwrap_or_default();
        disk::sweep(&home.games());
        let (saved_settings, unsaved_progress) = (settings.clone(), BTreeMap::new());
        app.insert_resource(Folder { home, settings, progress, saved_settings, unsaved_progress });
    }
}

impl Folder {
    /// Why stars that were won are in no file, if any are not.
    pub fn trouble_with_stars(&self) -> Option<String> {
        self.unsaved_progress.values().find(|(progress, _)| progress.all_stars() > 0).map(|(_, why)| why.clone())
    }
}

fn open_if_there<T: Document>(path: &Path, notices: &mut Notices) -> Option<T> {
    disk::exists(path).then(|| open(path, T::read, notices)).flatten()
}

/// Saves what `merged` makes of the file as it is now, since another copy of the game may have changed it.
/// A file that cannot be read is never written over. These files are saved often, so each trouble is said once.
fn update<T: Document>(
    path: &Path,
    notices: &mut Notices,
    mut merged: impl FnMut(Option<T>) -> T,
) -> Result<(), FileError> {
    // If the folder cannot be made, saving in it says why.
    let _ = disk::make_folder(files::folder_of(path));
    loop {
        let (mut seen, now) = (Sighting::of(path), open_if_there(path, notices));
        if now.is_none() && disk::exists(path) {
            return Ok(());
        }
        if seen.save_over(&merged(now).to_ron()).inspect_err(|error| notices.add_once("save-failed", error))? {
            return Ok(());
        }
    }
}

#[derive(SystemParam)]
pub struct Library<'w> {
    pub folder: ResMut<'w, Folder>,
    pub notices: ResMut<'w, Notices>,
    pub(super) unsaved: ResMut<'w, Unsaved>,
}

impl Library<'_> {
    /// Reads one of the player's own files, or tells them why not.
    pub fn open<T>(&mut self, path: &Path, read: impl FnOnce(&Path) -> Result<T, FileError>) -> Option<T> {
        open(path, read, &mut self.notices)
    }

    pub fn change_settings(&mut self, settings: Settings) {
        self.folder.settings = settings;
        self.save_preferences();
    }

    pub fn change_progress(&mut self, progress: Progress) {
        let path = self.folder.home.progress();
        self.folder.unsaved_progress.insert(path, (progress.clone(), String::new()));
        self.folder.progress = progress;
        self.save_preferences();
    }

    /// Whatever of the settings and the players' progress is not in its file yet.
    pub(super) fn save_preferences(&mut self) {
        let Folder { home, settings, progress, saved_settings, unsaved_progress } = &mut *self.folder;
        let merged = |in_file: Option<Settings>| {
            let mut merged = in_file.unwrap_or_else(|| saved_settings.clone());
            merged.take_changes(saved_settings, settings);
            merged
        };
        if settings != saved_settings && update(&home.settings(), &mut self.notices, merged).is_ok() {
            saved_settings.clone_from(settings);
        }
        unsaved_progress.retain(|path, (unsaved, why)| {
            let saved = update(path, &mut self.notices, |in_file| {
                unsaved.add_stars_of(in_file.unwrap_or_default());
                unsaved.clone()
            });
            if *path == home.progress() {
                progress.clone_from(unsaved);
            }
            saved.inspect_err(|error| *why = error.to_string()).is_err()
        });
    }

    /// On the start screen, in place of the challenges.
    pub fn show_free_play(&mut self, free_play: bool) {
        let mut progress = self.folder.progress.clone();
        if std::mem::replace(&mut progress.free_play, free_play) != free_play {
            self.change_progress(progress);
        }
    }

    pub fn show_hint(&mut self, hint: Hint) {
        let mut progress = self.folder.progress.clone();
        progress.hint = hint;
        self.change_progress(progress);
    }

    /// A number that nobody has makes a new player.
    pub fn change_player(&mut self, player: u32) {
        self.folder.home = self.folder.home.of_player(player);
        let path = self.folder.home.progress();
        let unsaved = self.folder.unsaved_progress.remove(&path).map(|(progress, _)| progress);
        let progress = unsaved.or_else(|| open_if_there(&path, &mut self.notices));
        self.change_progress(progress.unwrap_or_default());
        self.change_settings(Settings { player, ..self.folder.settings.clone() });
    }

    pub fn keep(&mut self, robot: &Robot) -> Option<PathBuf> {
        let saved = files::save_new(&self.folder.home.robots(), &robot.name, robot.to_ron());
        self.report(saved)
    }

    /// Saves a program or a page to print, and says where.
    pub fn hand_out(&mut self, name: &str, ending: &str, contents: &[u8]) {
        self.hand_out_all(name, [(ending, contents)]);
    }

    /// Files that belong together, each with its ending.
    pub fn hand_out_all<'a>(&mut self, name: &str, handouts: impl IntoIterator<Item = (&'a str, &'a [u8])>) {
        let folder = self.folder.home.handouts();
        let save = |(ending, contents)| Ok(files::hand_out(&folder, name, ending, contents)?.display().to_string());
        let saved: Result<Vec<String>, FileError> = handouts.into_iter().map(save).collect();
        if let Some(paths) = self.report(saved) {
            self.notices.tell(if cfg!(target_family = "wasm") { "downloaded" } else { "file-saved" }, paths.join("\n"));
        }
    }

    /// It is only renamed, so that a grown-up can bring it back. Returns whether it could be.
    pub fn put_in_bin(&mut self, path: &Path) -> bool {
        let aside = files::set_aside(path, "deleted");
        self.report(aside).inspect(|aside| self.notices.tell("put-in-bin", aside.display())).is_some()
    }

    /// Says so if a save has failed.
    pub fn report<T>(&mut self, saved: Result<T, FileError>) -> Option<T> {
        saved.inspect_err(|error| self.notices.add("save-failed", error)).ok()
    }
}

fn open<T>(path: &Path, read: impl FnOnce(&Path) -> Result<T, FileError>, notices: &mut Notices) -> Option<T> {
    let error = match read(path) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    match error.cause {
        Cause::Newer => notices.add_once("file-newer", error),
        Cause::OtherKind => notices.add_once("file-misplaced", error),
        Cause::Inaccessible => notices.add_once("file-unreadable", error),
        Cause::Damaged => match files::set_aside(path, "damaged") {
            Ok(aside) => notices.add(
                "file-damaged",
                format!("{}\n\n{error}", word_with("file-set-aside", "file", aside.display().to_string())),
            ),
            Err(stuck) => notices.add("file-unreadable", format!("{error}\n\n{stuck}")),
        },
    }
    None
}
