//! Files and folders that are dropped on the window. An arena or a challenge joins the start screen, and stays
//! there, and a robot joins an open shelf. Anything else opens as if it had been named on the command line.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    Opening, SavedGame, Screen, ScreenPass, ScreenSystems, chore, launcher,
    library::Library,
    own_arenas::OwnArenas,
    screens::{Delivery, Robots},
    theme::Gui,
};
use crate::files::{FileError, disk};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ScreenPass, open_dropped.in_set(ScreenSystems::Prepare));
}

fn open_dropped(mut commands: Commands, gui: Res<Gui>) {
    // A dialog belongs to the screen under it, which must not change.
    let dropped = if gui.has_dialog() { Vec::new() } else { gui.input(|input| input.raw.dropped_files.clone()) };
    for file in dropped {
        open(&mut commands, file.path().to_owned());
        gui.settle();
    }
}

pub(super) fn open(commands: &mut Commands, file: PathBuf) {
    chore::begin_if_long(SavedGame::are_long([&file]), commands, || (Opening::of(&file), file), take_in);
}

fn take_in(
    In((opening, file)): In<(Result<Opening, FileError>, PathBuf)>,
    mut commands: Commands,
    mut library: Library,
    (mut robots, mut own): (ResMut<Robots>, ResMut<OwnArenas>),
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    match opening {
        Ok(Opening::Robot(_)) if *screen.get() == Screen::MyRobots => robots.add(file),
        Ok(ref opening @ (Opening::Arena(_, Some(ref path)) | Opening::Challenge(_, ref path))) => {
            library.show_free_play(matches!(opening, Opening::Arena(..)));
            let mut settings = library.folder.settings.clone();
            settings.arenas.retain(|known| known != path && disk::exists(known));
            // The settings are text, so a path that is not is followed only until the game closes.
            settings.arenas.extend(path.to_str().map(PathBuf::from));
            own.follow(path.clone());
            library.change_settings(settings);
            commands.remove_resource::<Delivery>();
            next_screen.set(Screen::Start);
        }
        Ok(opening) => commands.queue(move |world: &mut World| launcher::open(world, opening)),
        Err(error) => library.notices.add("drop-refused", error),
    }
}
