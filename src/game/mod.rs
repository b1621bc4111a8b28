//! The window: screens, drawing and input. Bevy draws the arenas, and egui the controls over them.

#[cfg(target_family = "wasm")]
pub mod browser;
mod camera;
mod chore;
mod drops;
mod guide;
mod head_start;
mod launcher;
mod library;
mod notices;
#[cfg(target_os = "linux")]
mod open_gl;
mod opening;
mod own_arenas;
mod own_bodies;
mod pace;
mod playback;
mod preferences;
mod rest;
mod saved_game;
mod scenes;
mod screens;
mod session;
pub mod sound;
mod stage;
mod stars;
mod tap_log;
mod theme;
mod unsaved;
mod welcome;
mod window;
pub mod words;

use std::path::Path;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_egui::egui;

use crate::files::{FileError, Home};
pub use chore::Chores;
pub use opening::Opening;
pub use preferences::Machine;
pub use saved_game::SavedGame;
pub use screens::{Editor, Laboratory, Screen, Teaching, Workshop};
pub use session::{Picked, Session, Shown};
pub use stage::{Eye, Shot, Stage};

/// Opens the window. A bad file is reported before it opens.
pub fn play(file: Option<&Path>) -> anyhow::Result<()> {
    let machine = Machine { locales: sys_locale::get_locales().collect(), ..default() };
    words::Language::among(&machine.locales).speak();
    let opening = file.map_or(Ok(Opening::StartScreen), Opening::of)?;
    let home = Home::of_user().ok_or_else(|| anyhow::anyhow!(words::word("no-home")))?;
    let mut app = window::open()?;
    add_screens(app.insert_resource(machine), home, opening)?;
    app.init_resource::<sound::Speaker>().add_plugins((stage::plugin, sound::plugin, pace::plugin, tap_log::plugin));
    #[cfg(target_family = "wasm")]
    app.add_plugins(browser::plugin);
    anyhow::ensure!(app.run().is_success(), "the game stopped because of the error above");
    Ok(())
}

/// One frame of every screen's systems. It runs inside egui's pass.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ScreenPass;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum ScreenSystems {
    Preferences,
    Prepare,
    /// Work that was done aside, or a dropped file, may have brought another game or screen.
    CatchUp,
    Screen,
    Dialogs,
    /// Acts on what was tapped, and saves.
    Apply,
    /// What any of those may have asked for.
    Last,
}

/// All of the game but the window, so that tests can drive it without one.
pub fn add_screens(app: &mut App, home: Home, opening: Opening) -> Result<(), FileError> {
    use ScreenSystems::{Apply, CatchUp, Dialogs, Last, Preferences, Prepare, Screen};
    app.init_resource::<stage::Stage>().init_resource::<theme::Gui>().init_resource::<sound::Sounds>();
    app.edit_schedule(ScreenPass, |pass| {
        pass.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
        pass.configure_sets((Preferences, Prepare, CatchUp, Screen, Dialogs, Apply, Last).chain());
    });
    app.add_plugins((
        notices::plugin,
        unsaved::plugin,
        chore::plugin,
        library::plugin(home),
        preferences::plugin,
        camera::plugin,
        guide::plugin,
        session::plugin,
        screens::plugin,
        drops::plugin,
        own_arenas::plugin,
        own_bodies::plugin,
    ));
    preferences::speak(app.world().resource(), app.world().resource());
    scenes::load(app.world_mut())?;
    app.world_mut().run_system_cached(own_bodies::read).expect("the screens' resources were added before");
    launcher::open(app.world_mut(), opening);
    Ok(())
}

/// Lays out one frame in an egui context, and acts on its input.
pub fn show_screens(world: &mut World, context: &egui::Context) {
    let may_draw = world.resource_mut::<theme::Gui>().begin_frame(context);
    let frame_s = world.resource::<theme::Gui>().frame_s();
    world.resource_mut::<stage::Stage>().clear(context.pixels_per_point(), frame_s);
    if may_draw {
        world.run_schedule(ScreenPass);
    }
    world.resource_mut::<theme::Gui>().end_frame();
}
