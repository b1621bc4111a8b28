//! One plugin for each screen and dialog.

mod breeding;
mod cards;
mod close_up;
mod games;
mod keep;
mod robots;
mod settings;
mod start;

use bevy::prelude::*;

use super::{ScreenPass, ScreenSystems, theme::Gui};
pub use start::Founders;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Start,
    Breeding,
    CloseUp,
    MyRobots,
    MyGames,
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((start::plugin, breeding::plugin, close_up::plugin, robots::plugin, games::plugin))
        .add_plugins((keep::plugin, settings::plugin))
        .add_systems(ScreenPass, note_new_screen.run_if(state_changed::<Screen>).in_set(ScreenSystems::Prepare))
        .add_systems(ScreenPass, wake_for_next_screen.in_set(ScreenSystems::Apply));
}

/// Adds the system that draws a screen.
fn add_screen<Marker>(
    app: &mut App,
    screen: Screen,
    system: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, Marker>,
) {
    app.add_systems(ScreenPass, system.run_if(in_state(screen)).in_set(ScreenSystems::Screen));
}

fn note_new_screen(mut gui: ResMut<Gui>) {
    gui.note_new_screen();
    gui.request_repaint();
}

fn wake_for_next_screen(next: Res<NextState<Screen>>, gui: Res<Gui>) {
    if !matches!(*next, NextState::Unchanged) || !gui.keys().is_empty() {
        gui.request_repaint();
    }
}
