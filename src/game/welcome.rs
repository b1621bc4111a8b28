//! Takes in what comes from another computer: a link, or all of a player's work.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    Screen, chore,
    library::{Folder, Library},
    own_arenas::OwnArenas,
    own_bodies,
    screens::CloseUp,
};
use crate::{
    arena::Arena,
    breed::{Backstage, Progress, Settings},
    files::{self, Document, FileError, Home},
    robot::Robot,
    share::{Backpack, Class, Link},
};

pub(super) fn follow_link(
    In(link): In<Link>,
    mut commands: Commands,
    (mut library, mut backstage): (Library, ResMut<Backstage>),
    mut next_screen: ResMut<NextState<Screen>>,
    arenas: super::scenes::Arenas,
) {
    let home = library.folder.home.clone();
    match link {
        Link::Robot(robot, arena) => {
            let mut known = arenas.all().chain(arenas.challenges().map(|challenge| &challenge.arena));
            let new_arena = Some(&arena).filter(|arena| !known.any(|known| known == *arena));
            // Even if it cannot be kept, it can be watched.
            library.report(keep_robot(&robot, new_arena, &home));
            commands.insert_resource(super::screens::Robots::own(&home));
            if let Some(run) = CloseUp::run_of_kept(&robot, &arena, &mut backstage) {
                commands.insert_resource(CloseUp::of_kept(robot, arena, run));
                next_screen.set(Screen::CloseUp);
            }
        }
        Link::Class(class) => {
            let Some(body) = library.report(keep_class(&class, &home)) else { return };
            let (class_seed, language, body) = (class.seed, Some(class.language), Some(body));
            let only_own_arenas = class.only_these;
            library.change_settings(Settings {
                class_seed,
                only_own_arenas,
                language,
                body,
                ..library.folder.settings.clone()
            });
            if !class.arenas.is_empty() {
                library.show_free_play(true);
            }
            library.notices.tell("class-joined", "");
            next_screen.set(Screen::Start);
        }
    }
    look_again(&mut commands);
}

fn keep(folder: PathBuf, name: &str, text: String) -> Result<PathBuf, FileError> {
    files::Store::of(folder).save(name, "ron", text.as_bytes())
}

fn keep_robot(robot: &Robot, arena: Option<&Arc<Arena>>, home: &Home) -> Result<(), FileError> {
    keep(home.robots(), &robot.name, robot.to_ron())?;
    arena.map_or(Ok(()), |arena| keep(home.arenas(), &arena.name, arena.to_ron()).map(drop))
}

/// Returns what the settings call its body.
fn keep_class(class: &Class, home: &Home) -> Result<String, FileError> {
    for arena in class.arenas.iter().rev() {
        keep(home.arenas(), &arena.name, arena.to_ron())?;
    }
    if class.has_shipped_body() {
        return Ok(class.body.name.clone());
    }
    Ok(own_bodies::setting_for(&keep(home.bodies(), &class.body.name, class.body.to_ron())?))
}

pub(super) fn restore(In(backpack): In<Backpack>, mut commands: Commands, folder: Res<Folder>) {
    let (home, settings) = (folder.home.clone(), folder.settings.clone());
    chore::begin(&mut commands, move || (backpack.unpack(&home, &settings), backpack.progress), finish_restoring);
}

fn finish_restoring(
    In((unpacked, progress)): In<(Result<Settings, FileError>, Option<Progress>)>,
    mut commands: Commands,
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Some(settings) = library.report(unpacked) else { return };
    library.change_settings(settings);
    if let Some(mut progress) = progress {
        progress.add_stars_of(library.folder.progress.clone());
        library.change_progress(progress);
    }
    library.notices.tell("restored", "");
    next_screen.set(Screen::Start);
    look_again(&mut commands);
}

fn look_again(commands: &mut Commands) {
    commands.run_system_cached(own_bodies::read);
    commands.run_system_cached(|mut own: ResMut<OwnArenas>| own.look_now());
}
