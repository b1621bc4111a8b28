//! Files and folders that are dropped on the window open as if they had been named on the command line.

use bevy::prelude::*;

use super::{Opening, ScreenPass, ScreenSystems, launcher, notices::Notices, theme::Gui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ScreenPass, open_dropped.in_set(ScreenSystems::Prepare));
}

fn open_dropped(mut commands: Commands, gui: Res<Gui>, mut notices: ResMut<Notices>) {
    // A dialog belongs to the screen under it, which must not change.
    let dropped = if gui.has_dialog() { Vec::new() } else { gui.input(|input| input.raw.dropped_files.clone()) };
    for file in dropped {
        match Opening::of(file.path()) {
            Ok(opening) => commands.queue(move |world: &mut World| launcher::open(world, opening)),
            Err(error) => notices.add("drop-refused", error),
        }
        gui.request_repaint();
    }
}
