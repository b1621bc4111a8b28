//! Lets a still screen rest. A frame is dear on a software renderer, so a thread looks at the dates of the
//! player's files, and wakes the window only when one has changed.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use bevy::{
    a11y::AccessibilityRequested,
    prelude::*,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::{
    library::Folder,
    own_arenas::{COARSEST_CLOCK, LOOK_EVERY, OwnArenas},
};
use crate::files::disk;

const LONGEST_REST: Duration = Duration::from_secs(10);
/// What a screen reader presses does not wake the window.
const LONGEST_REST_WHEN_READ: Duration = Duration::from_millis(500);

#[derive(Clone, Default, Resource)]
struct Watched(Arc<Mutex<Vec<PathBuf>>>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Watched>().add_systems(Startup, start_watching).add_systems(Last, settle_down);
}

fn settle_down(
    (own, folder, watched): (Res<OwnArenas>, Res<Folder>, Res<Watched>),
    screen_reader: Res<AccessibilityRequested>,
    mut settings: ResMut<WinitSettings>,
) {
    if let Ok(mut paths) = watched.0.lock() {
        // A folder's own date changes when a file is added to it.
        *paths = own.paths().cloned().chain([folder.home.arenas()]).collect();
    }
    let on_demand =
        UpdateMode::reactive_low_power(if screen_reader.get() { LONGEST_REST_WHEN_READ } else { LONGEST_REST });
    *settings = WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand };
}

fn start_watching(watched: Res<Watched>, window: Res<EventLoopProxyWrapper>) {
    let (watched, window) = (watched.clone(), (**window).clone());
    let watch = move || {
        let (mut seen, mut wake_for) = (Vec::new(), Duration::ZERO);
        while let Ok(paths) = watched.0.lock().map(|paths| paths.clone()) {
            let dates: Vec<_> = paths.iter().map(|path| disk::stamp(path)).collect();
            // A second save may get the same date as the first, so the game is kept looking for a while.
            wake_for = if dates == seen { wake_for.saturating_sub(LOOK_EVERY) } else { COARSEST_CLOCK + LOOK_EVERY };
            if !wake_for.is_zero() && window.send_event(WinitUserEvent::WakeUp).is_err() {
                return;
            }
            seen = dates;
            thread::sleep(LOOK_EVERY);
        }
    };
    // A browser has no threads, and no other program that could change its files.
    let _ = thread::Builder::new().spawn(watch);
}
