//! The player's own arena and challenge files, which are followed as they are saved.
//!
//! They are looked at a few times a second. Unlike a watcher, that works however an editor saves, and on network drives.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::prelude::*;
use itertools::Itertools;
use web_time::Instant;

use super::{Chores, Screen, ScreenPass, ScreenSystems, Session, library::Library, scenes::Scenes, theme::Gui};
use crate::{
    arena::{Arena, Inspection},
    files::{
        Document, FileError, Kind, Problem, Source,
        disk::{self, Stamp},
    },
    task::{Challenge, Goal},
};

pub const LOOK_EVERY: Duration = Duration::from_millis(300);
/// Reading many files is spread over frames.
const SLICE: Duration = Duration::from_millis(30);
/// A drive may give two saves within this time the same date, so newer files are compared by what they hold.
pub const COARSEST_CLOCK: Duration = Duration::from_secs(3);
/// An editor that deletes a file and writes it anew is given so many looks to do it.
const LOOKS_UNTIL_GONE: u8 = 3;

#[derive(Resource, Default)]
pub struct OwnArenas {
    /// Newest first.
    files: Vec<ArenaFile>,
    /// Files outside the player's folder that were opened since the game started.
    opened: Vec<PathBuf>,
    next_look_s: f64,
}

pub struct ArenaFile {
    pub path: PathBuf,
    /// The last that could be played.
    pub arena: Option<Arc<Arena>>,
    /// Whether it holds a goal, and the last challenge that could be played. That has the arena above.
    pub is_goal: bool,
    pub challenge: Option<Arc<Challenge>>,
    /// Why what it holds now cannot be.
    pub error: Option<FileError>,
    pub warnings: Vec<Problem>,
    /// Whether it is just as the editor would write it, so that writing over it loses no comment.
    pub is_tidy: bool,
    outside_files: Vec<PathBuf>,
    dates: Vec<Option<Stamp>>,
    fingerprint: Option<u64>,
    looks_missed: u8,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OwnArenas>().add_systems(ScreenPass, follow_files.in_set(ScreenSystems::Prepare));
}

impl OwnArenas {
    pub fn files(&self) -> impl Iterator<Item = &ArenaFile> {
        self.files.iter().filter(|file| file.looks_missed < LOOKS_UNTIL_GONE && file.fingerprint.is_some())
    }

    pub fn arenas(&self) -> impl Iterator<Item = &ArenaFile> {
        self.files().filter(|file| !file.is_goal)
    }

    /// The file that an arena was last read from.
    pub fn file_of(&self, arena: &Arena) -> Option<&ArenaFile> {
        self.files().find(|file| file.arena.as_deref() == Some(arena))
    }

    /// Of all that is followed, and of the files that those name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().flat_map(|file| std::iter::once(&file.path).chain(&file.outside_files))
    }

    pub fn follow(&mut self, path: PathBuf) {
        self.opened.push(path);
        self.look_now();
    }

    pub fn look_now(&mut self) {
        self.next_look_s = 0.0;
    }

    pub fn forget(&mut self, path: &Path) {
        self.files.retain(|file| file.path != path);
    }
}

fn follow_files(
    (gui, chores): (Res<Gui>, Res<Chores>),
    (mut own, scenes, mut session): (ResMut<OwnArenas>, Res<Scenes>, Option<ResMut<Session>>),
    mut library: Library,
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    let (now_s, began) = (gui.input(|input| input.time), Instant::now());
    // A game that is being made or bred aside would miss the change.
    if now_s < own.next_look_s || !chores.are_done() {
        return;
    }
    // A little early, so that the frame which an idle window draws for this is not just too soon.
    own.next_look_s = now_s + 0.8 * LOOK_EVERY.as_secs_f64();
    let elsewhere = library.folder.settings.arenas.iter().chain(&own.opened).cloned();
    let paths: Vec<PathBuf> = library.folder.home.own_arenas().into_iter().rev().chain(elsewhere).collect();
    let known: HashSet<&PathBuf> = own.files.iter().map(|file| &file.path).collect();
    let new: Vec<PathBuf> = paths.into_iter().unique().filter(|path| !known.contains(path)).collect();
    own.files.splice(..0, new.into_iter().rev().map(ArenaFile::unread));
    let OwnArenas { files, next_look_s, .. } = &mut *own;
    for file in files {
        let before = (file.arena.clone(), file.challenge.clone());
        if !file.look(&scenes) {
            continue;
        }
        gui.request_repaint();
        let changed = session.as_mut().and_then(|session| match (&before, &file.arena, &file.challenge) {
            ((_, Some(before)), _, Some(after)) => {
                let is_played = session
                    .game()
                    .latest_challenge()
                    .is_some_and(|played| played.shipped.is_none() && played.goal.name == before.goal.name);
                (before != after && is_played).then(|| session.replace_challenge(after))
            }
            ((Some(before), None), Some(after), None) => {
                (before != after && session.game().is_in_a_version_of(before)).then(|| session.rebuild_arena(after))
            }
            _ => None,
        });
        if let Some(changed) = changed {
            if let Err(refusal) = changed {
                library.notices.add("cannot-start", refusal);
            } else if matches!(screen.get(), Screen::CloseUp | Screen::Teaching | Screen::Practice | Screen::Family) {
                next_screen.set(Screen::Breeding);
            }
        }
        if began.elapsed() > SLICE {
            *next_look_s = now_s;
            break;
        }
    }
}

impl ArenaFile {
    fn unread(path: PathBuf) -> Self {
        Self {
            path,
            arena: None,
            is_goal: false,
            challenge: None,
            error: None,
            warnings: Vec::new(),
            is_tidy: false,
            outside_files: Vec::new(),
            dates: Vec::new(),
            fingerprint: None,
            looks_missed: 0,
        }
    }

    /// Returns whether it has changed.
    fn look(&mut self, scenes: &Scenes) -> bool {
        let dates = self.dates_now();
        let Some((saved, _)) = dates[0] else {
            self.looks_missed = self.looks_missed.saturating_add(1);
            return false;
        };
        self.looks_missed = 0;
        if dates == self.dates && saved.elapsed().ok().is_none_or(|age| age > COARSEST_CLOCK) {
            return false;
        }
        let source = Source::read(&self.path);
        if self.fingerprint == Some(fingerprint(&source, &dates)) {
            self.dates = dates;
            return false;
        }
        self.is_goal = source.as_ref().map_or(self.is_goal, |source| Kind::of(source) == Kind::Goal);
        self.challenge.take_if(|_| !self.is_goal);
        let inspection = source.as_ref().map(|source| match self.is_goal {
            true => self.inspect_challenge(source, scenes),
            false => Arena::inspect(source, scenes.body.radius),
        });
        let Inspection { arena, warnings, outside_files } = inspection.unwrap_or_else(|error| Inspection {
            arena: Err(error.clone()),
            warnings: Vec::new(),
            outside_files: Vec::new(),
        });
        self.is_tidy =
            arena.as_ref().is_ok_and(|arena| source.as_ref().is_ok_and(|source| source.text == arena.to_ron()));
        self.error = arena.map(|arena| self.arena = Some(Arc::new(arena))).err();
        (self.warnings, self.outside_files) = (warnings, outside_files);
        // The file's own date is the one from before it was read, so a save in between is seen next time.
        self.dates = dates[..1].iter().copied().chain(self.dates_now().split_off(1)).collect();
        self.fingerprint = Some(fingerprint(&source, &self.dates));
        true
    }

    fn inspect_challenge(&mut self, source: &Source, scenes: &Scenes) -> Inspection {
        // The jeep stands in for a body that lacks a sensor.
        let jeep = scenes.bodies.first().unwrap_or(&scenes.body);
        let challenge = Challenge::parse_for(source, &scenes.body).or_else(|_| Challenge::parse_for(source, jeep));
        let arena = challenge.map(|challenge| Arena::clone(&self.challenge.insert(challenge.into()).arena));
        Inspection { arena, warnings: Goal::warnings(source, jeep), outside_files: Goal::outside_files(source) }
    }

    /// Its own, then those of the files that it names.
    fn dates_now(&self) -> Vec<Option<Stamp>> {
        std::iter::once(&self.path).chain(&self.outside_files).map(|path| disk::stamp(path)).collect()
    }
}

fn fingerprint(source: &Result<Source, FileError>, dates: &[Option<Stamp>]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (source.as_ref().map(|source| &source.text).map_err(ToString::to_string), &dates[1..]).hash(&mut hasher);
    hasher.finish()
}
