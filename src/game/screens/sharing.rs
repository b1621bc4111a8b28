//! The dialogs that take work elsewhere: as files, all in one, or, in a browser, as links.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, Ui, vec2};

use super::{add_dialog, players::face_of, settings::arenas_offered};
use crate::{
    arena::Arena,
    files::{self, FileError, Home},
    game::{
        chore,
        library::{Folder, Library},
        scenes::Arenas,
        theme::{self, Button, Gui, Row, icon},
        words::{Language, word, word_with},
    },
    random::fresh_seed,
    robot::Robot,
    share::{Backpack, Class, Link},
};

const WIDTH: f32 = 900.0;
const COLUMNS: usize = 3;
/// Only a page knows the address that a link needs, and can ask for a file.
const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Each of the player's files, with the sign of its kind.
#[derive(Resource)]
pub struct SharingWork(Vec<(&'static str, PathBuf)>);

#[derive(Resource)]
pub struct SharingRobot(pub Robot, pub Arc<Arena>);

#[derive(Resource)]
struct SharingClass {
    seed: u64,
    has_seed: bool,
    only_these: bool,
    /// Each with whether it goes along.
    arenas: Vec<(Arc<Arena>, bool)>,
}

impl SharingWork {
    pub fn of(home: &Home) -> Self {
        let shelves = [
            (icon::ROBOT, home.kept_robots()),
            (icon::SHAPES, home.own_arenas()),
            (icon::WRENCH, home.own_bodies()),
            (icon::EGG_CRACK, home.saved_games()),
        ];
        Self(shelves.into_iter().flat_map(|(sign, paths)| paths.into_iter().map(move |path| (sign, path))).collect())
    }
}

pub(super) fn plugin(app: &mut App) {
    add_dialog::<SharingWork, _>(app, show_work);
    add_dialog::<SharingRobot, _>(app, show_robot);
    add_dialog::<SharingClass, _>(app, show_class);
}

fn show_work(mut commands: Commands, gui: Res<Gui>, work: Res<SharingWork>, arenas: Arenas, mut library: Library) {
    let is_closed = theme::dialog(&gui, "share work", WIDTH, |ui| {
        ui.heading(word("share-work"));
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 130.0)).1);
        let mut offer = |sign, label| IN_BROWSER && Button::new(sign, word(label)).put(ui, row.right(250.0));
        let (wants_class, wants_files) =
            (offer(icon::CHALKBOARD_TEACHER, "class-link"), offer(icon::UPLOAD_SIMPLE, "open-files"));
        let wants_all = Button::new(icon::BACKPACK, word("download-all")).main().put(ui, row.0);
        ui.label(egui::RichText::new(word("drop-hint")).color(theme::FAINT_TEXT));
        let mut chosen = None;
        list(ui, work.0.iter(), |ui, (sign, path), rect| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if Button::new(sign, name.clone()).named(word_with("download-one", "name", &*name)).put(ui, rect) {
                chosen = Some((name, path.clone()));
            }
        });
        if let Some((name, path)) = &chosen {
            match files::read_bytes(path, files::MOST_BYTES) {
                Ok(contents) => library.hand_out(name, "ron", &contents),
                Err(error) => library.notices.add("file-unreadable", error),
            }
        }
        if wants_all {
            download_all(&mut commands, &library.folder);
        }
        if wants_files {
            #[cfg(target_family = "wasm")]
            crate::game::browser::choose_files();
        }
        if wants_class {
            let seed = library.folder.settings.class_seed.unwrap_or(fresh_seed() % 1_000_000);
            let arenas = arenas.own.arenas().filter_map(|file| Some((file.arena.clone()?, true))).collect();
            commands.insert_resource(SharingClass {
                seed,
                has_seed: true,
                only_these: library.folder.settings.only_own_arenas,
                arenas,
            });
        }
        cancel_button(ui) || wants_all || wants_files || wants_class || chosen.is_some()
    });
    if is_closed {
        commands.remove_resource::<SharingWork>();
    }
}

fn download_all(commands: &mut Commands, folder: &Folder) {
    let (home, settings, progress) = (folder.home.clone(), folder.settings.clone(), folder.progress.clone());
    let hand_out = |In(zip): In<Result<Vec<u8>, FileError>>, mut library: Library| {
        // Every computer's first player has the same name, so a class's files are told apart by a robot's.
        let robot =
            library.folder.home.kept_robots().first().and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let name =
            format!("{} {}", word("title"), robot.unwrap_or_else(|| face_of(library.folder.settings.player).name()));
        match zip {
            Ok(zip) => library.hand_out(&name, Backpack::ENDING, &zip),
            Err(error) => library.notices.add("file-unreadable", error),
        }
    };
    chore::begin(commands, move || Backpack::pack(&home, &settings, &progress), hand_out);
}

fn show_robot(mut commands: Commands, gui: Res<Gui>, sharing: Res<SharingRobot>, mut library: Library) {
    let SharingRobot(robot, arena) = &*sharing;
    let is_closed = theme::dialog(&gui, "share robot", 620.0, |ui| {
        ui.heading(&robot.name);
        let mut row = Row(ui.allocate_space(vec2(620.0, 130.0)).1);
        let wants_link = IN_BROWSER && Button::new(icon::LINK, word("make-link")).put(ui, row.right(305.0));
        let wants_file = Button::new(icon::DOWNLOAD_SIMPLE, word("download")).put(ui, row.0);
        if wants_link {
            show_link(&Link::Robot(robot.clone(), arena.clone()), &mut library);
        } else if wants_file {
            library.hand_out(&robot.name, "ron", robot.to_ron().as_bytes());
        }
        cancel_button(ui) || wants_link || wants_file
    });
    if is_closed {
        commands.remove_resource::<SharingRobot>();
    }
}

fn show_class(
    mut commands: Commands,
    gui: Res<Gui>,
    class: ResMut<SharingClass>,
    arenas: Arenas,
    mut library: Library,
) {
    let (class, body) = (class.into_inner(), &arenas.scenes.body);
    let is_closed = theme::dialog(&gui, "share class", WIDTH, |ui| {
        ui.heading(word("class-gets"));
        let cells: Vec<Rect> = Row(ui.allocate_space(vec2(WIDTH, 68.0)).1).split(COLUMNS).collect();
        theme::heading(ui, cells[0], &arenas.scenes.body_title(body), 28.0);
        theme::heading(ui, cells[1], Language::spoken().name, 28.0);
        let seed = format!("{} {}", word("class-seed"), class.seed);
        class.has_seed ^= Button::new(icon::DICE_FIVE, seed).selected(class.has_seed).put(ui, cells[2]);
        list(ui, class.arenas.iter_mut(), |ui, (arena, goes), rect| {
            *goes ^= Button::new(icon::SHAPES, arenas.title(arena)).selected(*goes).put(ui, rect);
        });
        if class.arenas.iter().any(|(_, goes)| *goes) {
            arenas_offered(ui, &mut class.only_these);
        }
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 80.0)).1);
        let is_cancelled = Button::new(icon::X, word("cancel")).put(ui, row.left(260.0));
        let wants_link = Button::new(icon::LINK, word("make-link")).main().put(ui, row.0);
        if wants_link {
            let link = Link::Class(Class {
                seed: class.has_seed.then_some(class.seed),
                language: Language::spoken().code.to_owned(),
                body: body.clone(),
                only_these: class.only_these,
                arenas: class.arenas.iter().filter(|(_, goes)| *goes).map(|(arena, _)| arena.clone()).collect(),
            });
            show_link(&link, &mut library);
        }
        is_cancelled || wants_link
    });
    if is_closed {
        commands.remove_resource::<SharingClass>();
    }
}

fn show_link(link: &Link, library: &mut Library) {
    match link.fragment() {
        #[cfg(target_family = "wasm")]
        Ok(fragment) => {
            crate::game::browser::show_link(&fragment, ["your-link", "copy", "ok", "copied"].map(word).into());
        }
        #[cfg(not(target_family = "wasm"))]
        Ok(_) => {}
        Err(error) => library.notices.add("no-link", error),
    }
}

/// In rows that scroll. Only those in view are laid out.
fn list<T>(ui: &mut Ui, items: impl ExactSizeIterator<Item = T>, mut show: impl FnMut(&Ui, T, Rect)) {
    const ROW: egui::Vec2 = vec2(WIDTH - 16.0, 60.0);
    egui::ScrollArea::vertical().max_height(260.0).show_rows(ui, ROW.y, items.len().div_ceil(COLUMNS), |ui, rows| {
        let mut items = items.skip(rows.start * COLUMNS);
        for _ in rows {
            Row(ui.allocate_space(ROW).1)
                .split(COLUMNS)
                .zip(items.by_ref())
                .for_each(|(rect, item)| show(ui, item, rect));
        }
    });
}

fn cancel_button(ui: &mut Ui) -> bool {
    Button::new(icon::X, word("cancel")).add(ui, vec2(220.0, 72.0))
}
