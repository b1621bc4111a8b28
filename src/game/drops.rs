//! Files and folders that are dropped on the window. An arena joins the start screen, and stays there;
//! anything else opens as if it had been named on the command line.

use bevy::prelude::*;

use super::{Opening, Screen, ScreenPass, ScreenSystems, launcher, library::Library, screens::Delivery, theme::Gui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ScreenPass, open_dropped.in_set(ScreenSystems::Prepare));
}

fn open_dropped(
    mut commands: Commands,
    gui: Res<Gui>,
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    // A dialog belongs to the screen under it, which must not change.
    let dropped = if gui.has_dialog() { Vec::new() } else { gui.input(|input| input.raw.dropped_files.clone()) };
    for file in dropped {
        match Opening::of(file.path()) {
            Ok(Opening::Arena(_, Some(path))) => {
                let mut settings = library.folder.settings.clone();
                settings.arenas.retain(|known| *known != path && known.exists());
                settings.arenas.push(path);
                library.change_settings(settings);
                commands.remove_resource::<Delivery>();
                next_screen.set(Screen::Start);
            }
            Ok(opening) => commands.queue(move |world: &mut World| launcher::open(world, opening)),
            Err(error) => library.notices.add("drop-refused", error),
        }
        gui.request_repaint();
    }
}
