//! One plugin for each screen and dialog.

mod arena_cards;
mod bodies;
mod breeding;
mod brick;
mod cards;
mod challenge_cards;
mod close_up;
mod editor;
mod family;
mod games;
mod keep;
mod lab;
mod marks;
mod more;
mod moving;
mod players;
mod practice;
mod race;
mod robots;
mod settings;
mod sharing;
mod shelf;
mod start;
mod starters;
mod teaching;
mod workshop;

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use super::{ScreenPass, ScreenSystems, theme::Gui};
pub use brick::Delivery;
pub use cards::GameCard;
pub use close_up::CloseUp;
pub use editor::Editor;
pub use lab::Laboratory;
pub use robots::Robots;
pub use start::Founders;
pub use starters::ChosenArena;
pub use teaching::Teaching;
pub use workshop::Workshop;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Start,
    Bodies,
    Workshop,
    Editor,
    Lab,
    Starters,
    Breeding,
    CloseUp,
    Teaching,
    Family,
    Moving,
    Practice,
    Players,
    Race,
    MyRobots,
    MyGames,
    Refitting,
    Plugs,
    FloorCheck,
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((
            start::plugin,
            starters::plugin,
            robots::plugin,
            games::plugin,
            bodies::plugin,
            workshop::plugin,
            brick::plugin,
            editor::plugin,
            lab::plugin,
        ))
        .add_plugins((
            breeding::plugin,
            close_up::plugin,
            teaching::plugin,
            family::plugin,
            moving::plugin,
            practice::plugin,
        ))
        .add_plugins((players::plugin, race::plugin, keep::plugin, more::plugin, settings::plugin, sharing::plugin))
        .add_systems(
            ScreenPass,
            (change_screen.run_if(is_changing), note_new_screen.run_if(state_changed::<Screen>))
                .chain()
                .in_set(ScreenSystems::CatchUp),
        )
        .add_systems(ScreenPass, wake_for_next_screen.run_if(is_changing).in_set(ScreenSystems::Apply));
}

/// Adds the system that draws a screen.
fn add_screen<Marker>(app: &mut App, screen: Screen, system: impl IntoScheduleConfigs<ScheduleSystem, Marker>) {
    app.add_systems(ScreenPass, system.run_if(in_state(screen)).in_set(ScreenSystems::Screen));
}

/// Adds the system that draws a dialog, which is open while its resource exists.
fn add_dialog<Open: Resource, Marker>(app: &mut App, system: impl IntoScheduleConfigs<ScheduleSystem, Marker>) {
    app.add_systems(ScreenPass, system.run_if(resource_exists::<Open>).in_set(ScreenSystems::Dialogs));
}

fn note_new_screen(gui: Res<Gui>) {
    gui.settle();
}

fn is_changing(next: Res<NextState<Screen>>) -> bool {
    !matches!(*next, NextState::Unchanged)
}

/// Bevy would wait for the next frame, and the old screen would be drawn once more without what it needs.
fn change_screen(world: &mut World) {
    world.run_schedule(StateTransition);
}

fn wake_for_next_screen(gui: Res<Gui>) {
    gui.request_repaint();
}
