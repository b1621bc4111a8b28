//! Files that were chosen or dropped. A page cannot go back to such a file, so it keeps a copy among the player's own.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    files::{self, Cause, Document, FileError, Home, Kind, SaveFile, Source},
    game::{Opening, Screen, drops, launcher, library::Library, screens::Robots},
    task::Goal,
};

pub(super) fn open(
    In(paths): In<Vec<PathBuf>>,
    mut commands: Commands,
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    // Mats and tables come along with the files that name them.
    let comes_along = |path: &Path| {
        files::has_ending(path, &["png"]) || Source::peek(path).is_ok_and(|source| Kind::of(&source) == Kind::Table)
    };
    let has_others = !paths.iter().all(|path| comes_along(path));
    for path in paths.iter().filter(|path| !(has_others && comes_along(path))) {
        let home = &library.folder.home;
        match Opening::of(path).and_then(|opening| Ok((keep_copy(path, &opening, home)?, opening))) {
            Ok((_, Opening::Robot(_))) => {
                commands.insert_resource(Robots::own(home));
                next_screen.set(Screen::MyRobots);
            }
            // A long one is slow to read, so its copy is not read again.
            Ok((copy, Opening::Game(mut saved))) => {
                saved.file = SaveFile::existing(&copy);
                commands.queue(|world: &mut World| launcher::open(world, Opening::Game(saved)));
            }
            Ok((copy, _)) => drops::open(&mut commands, copy),
            Err(error) => library.notices.add("drop-refused", error),
        }
    }
}

/// Returns the path to open.
fn keep_copy(path: &Path, opening: &Opening, home: &Home) -> Result<PathBuf, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let keep = |folder: PathBuf, text: String| files::Store::of(folder).save(&name, "ron", text.as_bytes());
    match opening {
        Opening::Robot(robot) => keep(home.robots(), robot.to_ron()),
        Opening::Game(saved) => keep(home.games(), saved.game.to_ron()),
        Opening::Arena(arena, _) if arena.outside_files().next().is_some() => keep(home.arenas(), arena.to_ron()),
        Opening::Arena(..) => keep(home.arenas(), Source::read(path)?.text),
        Opening::Challenge(..) => {
            let source = Source::read(path)?;
            Goal::outside_files(&source).iter().try_for_each(|named| keep_by_name(named, &home.arenas()))?;
            keep(home.arenas(), source.text)
        }
        _ => Ok(path.to_owned()),
    }
}

/// For a file that another names.
fn keep_by_name(path: &Path, folder: &Path) -> Result<(), FileError> {
    let (contents, copy) =
        (files::read_bytes(path, files::MOST_BYTES)?, folder.join(path.file_name().unwrap_or_default()));
    if files::read_bytes(&copy, files::MOST_BYTES).is_ok_and(|kept| kept != contents) {
        return Err(FileError::whole(path.display(), Cause::Inaccessible, "has the name of another arena; rename it"));
    }
    files::save(&copy, contents)
}
