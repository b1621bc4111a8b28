//! Work that is saved at each change. What a full or locked disk refuses is held, wherever the player goes next,
//! and tried again until it is taken.

use std::{
    ops::Range,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui::Ui;
use web_time::Instant;

use super::{
    ScreenPass, ScreenSystems,
    library::Library,
    notices::Notices,
    theme::{self, Button, Gui, Row, icon},
    words::word,
};
use crate::files::{SaveFile, Saved};

const RETRY_EVERY_S: f64 = 2.0;
/// When a second close answers the warning. Sooner, it is half of a double click; later, the warning is forgotten.
const ANSWER_S: Range<u64> = 1..120;

/// The file of a game, an arena or a body. Its copies are one and the same.
#[derive(Clone)]
pub struct Work(Arc<Mutex<State>>);

struct State {
    file: SaveFile,
    /// What could not be saved, and why not.
    refused: Option<(String, String)>,
}

#[derive(Resource, Default)]
pub struct Unsaved(Vec<Work>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unsaved>()
        .add_message::<WindowCloseRequested>()
        .add_systems(ScreenPass, retry_now_and_then.in_set(ScreenSystems::Last))
        // Not in the screens' pass, which a very small window goes without.
        .add_systems(Update, close_window.run_if(on_message::<WindowCloseRequested>));
}

impl Work {
    pub fn in_file(file: SaveFile) -> Self {
        Self(Arc::new(Mutex::new(State { file, refused: None })))
    }

    pub fn file(&self) -> SaveFile {
        self.state().file.clone()
    }

    /// `None` until it is first saved.
    pub fn path(&self) -> Option<PathBuf> {
        self.state().file.path().map(PathBuf::from)
    }

    pub fn is_unsaved(&self) -> bool {
        self.trouble().is_some()
    }

    /// A failure is said once. After that a sign stays up.
    pub fn save(&self, contents: String, library: &mut Library) {
        self.try_to_save(contents, &mut library.notices);
        let is_held = library.unsaved.0.iter().any(|held| Arc::ptr_eq(&held.0, &self.0));
        if let Some(why) = self.trouble().filter(|_| !is_held) {
            library.notices.add("save-failed", why);
            library.unsaved.0.push(self.clone());
        }
    }

    /// It has been thrown away, so what the disk refused is wanted no longer.
    pub fn give_up(&self) {
        self.state().refused = None;
    }

    fn trouble(&self) -> Option<String> {
        self.state().refused.as_ref().map(|(_, why)| why.clone())
    }

    fn try_to_save(&self, contents: String, notices: &mut Notices) {
        let mut state = self.state();
        let saved = state.file.save(&contents);
        if let Ok(Saved::AsCopy(path)) = &saved {
            notices.add("save-copied", path.display());
        }
        state.refused = saved.err().map(|error| (contents, error.to_string()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Library<'_> {
    /// Why some of the player's work is in no file, if any is not.
    fn trouble(&self) -> Option<String> {
        self.unsaved.0.iter().find_map(Work::trouble).or_else(|| self.folder.trouble_with_stars())
    }

    fn retry(&mut self) {
        for work in &self.unsaved.0 {
            let refused = work.state().refused.take();
            refused.into_iter().for_each(|(contents, _)| work.try_to_save(contents, &mut self.notices));
        }
        self.unsaved.0.retain(Work::is_unsaved);
        self.save_preferences();
    }
}

/// At the right of a bar, while there is a reason for it. A tap gives the reason.
pub fn sign(ui: &Ui, bar: &mut Row, library: &mut Library) {
    if let Some(why) = library.trouble()
        && Button::new(icon::WARNING, word("not-saved")).coloured(theme::AMBER).put(ui, bar.right(130.0))
    {
        library.notices.add("save-failed", why);
    }
}

fn retry_now_and_then(gui: Res<Gui>, mut library: Library, mut next_s: Local<f64>) {
    let now_s = gui.input(|input| input.time);
    if now_s >= *next_s {
        *next_s = now_s + RETRY_EVERY_S;
        let was_failing = library.trouble().is_some();
        library.retry();
        if was_failing && library.trouble().is_none() {
            gui.request_repaint();
        }
    }
}

/// With work unsaved, it warns first, and closes when it is asked again.
fn close_window(mut library: Library, mut exit: MessageWriter<AppExit>, mut warned: Local<Option<Instant>>) {
    library.retry();
    let is_warned = warned.replace(Instant::now()).is_some_and(|warned| ANSWER_S.contains(&warned.elapsed().as_secs()));
    match library.trouble().filter(|_| !is_warned) {
        Some(why) => library.notices.add("closing-unsaved", why),
        None => _ = exit.write(AppExit::Success),
    }
}
