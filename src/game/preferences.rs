//! Brings the language, the sound, the motion and the view into line with the settings, in every frame.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui};

use super::{
    ScreenPass, ScreenSystems,
    library::{Folder, Library},
    sound::{Sound, Sounds},
    stage::Stage,
    theme::{Button, Gui, icon},
    words::{Language, word},
};
use crate::breed::Settings;

/// What holds until the player chooses otherwise.
#[derive(Resource)]
pub struct Machine {
    pub locales: Vec<String>,
    pub keeps_up_in_3d: bool,
}

impl Default for Machine {
    fn default() -> Self {
        Self { locales: Vec::new(), keeps_up_in_3d: true }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Machine>()
        .add_systems(ScreenPass, apply.in_set(ScreenSystems::Preferences))
        .add_systems(ScreenPass, (note_view, play_cues).in_set(ScreenSystems::Last));
}

pub(super) fn speak(folder: &Folder, machine: &Machine) {
    Language::among(folder.settings.language.iter().chain(&machine.locales)).speak();
}

fn apply(mut library: Library, machine: Res<Machine>, mut stage: ResMut<Stage>, mut gui: ResMut<Gui>) {
    if gui.key(Key::M) {
        toggle_mute(&mut library);
    }
    speak(&library.folder, &machine);
    stage.eye.is_3d = library.folder.settings.in_3d.unwrap_or(machine.keeps_up_in_3d);
    gui.is_calm = library.folder.settings.reduced_motion;
}

/// Any screen's button may have changed the view.
fn note_view(mut library: Library, machine: Res<Machine>, stage: Res<Stage>) {
    if stage.eye.is_3d != library.folder.settings.in_3d.unwrap_or(machine.keeps_up_in_3d) {
        library.change_settings(Settings { in_3d: Some(stage.eye.is_3d), ..library.folder.settings.clone() });
    }
}

fn play_cues(gui: Res<Gui>, folder: Res<Folder>, mut sounds: ResMut<Sounds>) {
    let cues = gui.take_cues();
    // A tap that has a sound of its own needs no click.
    let has_own = cues.iter().any(|cue| *cue != Sound::Tap);
    sounds.muted = folder.settings.muted;
    cues.into_iter().filter(|cue| !has_own || *cue != Sound::Tap).for_each(|cue| sounds.play(cue));
}

pub fn mute_button(ui: &Ui, rect: Rect, library: &mut Library) {
    let (sign, label) =
        if library.folder.settings.muted { (icon::SPEAKER_X, "sound-off") } else { (icon::SPEAKER_HIGH, "sound-on") };
    if Button::new(sign, word(label)).put(ui, rect) {
        toggle_mute(library);
    }
}

fn toggle_mute(library: &mut Library) {
    library.change_settings(Settings { muted: !library.folder.settings.muted, ..library.folder.settings.clone() });
}
