//! The workshop, where a body is built. Every change is saved, and never over a hand-written file.

mod bases;
mod bench;
mod drive;
mod panel;
mod plan;
mod tray;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{FocusDirection, Key, TextureHandle};

use super::{
    Screen, add_screen,
    editor::{Discarding, unused_name},
};
use crate::{
    breed::Settings,
    files::{Document, SaveFile},
    game::{
        library::Library,
        own_bodies::{self, BodyFile, OwnBodies},
        scenes::Arenas,
        stage::Stage,
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        unsaved::{self, Work},
        words::{word, word_with},
    },
    history::History,
    robot::{Body, PartId, Snag},
};
use bench::Held;
use drive::Drive;

const TRAY_WIDTH: f32 = 186.0;
const PANEL_WIDTH: f32 = 270.0;

/// Until it exists, a base is being chosen.
#[derive(Resource)]
pub struct Workshop {
    history: History<Body>,
    work: Work,
    /// The body as it was last saved, or opened.
    saved: Arc<Body>,
    chosen: Option<PartId>,
    held: Option<Held>,
    /// The picture on the bench, and the body that it is of.
    picture: Option<(Arc<Body>, TextureHandle)>,
    /// Why the last change was refused.
    snag: Option<Snag>,
    is_naming: bool,
    drive: Option<Drive>,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = resource_exists::<Workshop>;
    add_screen(app, Screen::Workshop, (show_workshop.run_if(is_open), bases::show.run_if(not(is_open))).chain());
}

impl Workshop {
    /// A new body, with a name that none of the player's has.
    fn on_base(base: &Body, stem: &str, own: &OwnBodies, library: &Library) -> Self {
        let name = unused_name(stem, |name| own.0.iter().any(|file| file.body.name == name));
        let file = SaveFile::new_in(library.folder.home.bodies(), &name);
        Self::new(Arc::new(Body { name, ..base.squared_up() }), file)
    }

    /// The file itself if the workshop could have written it, or else a copy.
    pub fn reopen(file: &BodyFile, own: &OwnBodies, library: &Library) -> Self {
        if file.is_tidy && file.body.snag().is_none() {
            Self::new(file.body.clone(), SaveFile::existing(&file.path))
        } else {
            Self::on_base(&file.body, &word_with("arena-copy", "name", &*file.body.name), own, library)
        }
    }

    fn new(body: Arc<Body>, file: SaveFile) -> Self {
        Self {
            history: History::new(body.clone()),
            work: Work::in_file(file),
            saved: body,
            chosen: None,
            held: None,
            picture: None,
            snag: None,
            is_naming: false,
            drive: None,
        }
    }

    pub fn body(&self) -> &Arc<Body> {
        self.history.now()
    }

    /// `None` if it is refused.
    fn change<T>(&mut self, change: impl FnOnce(&mut Body) -> Result<T, Snag>) -> Option<T> {
        let mut body = Body::clone(self.body());
        let result = change(&mut body);
        (self.snag, self.is_naming) = (result.as_ref().err().copied(), false);
        if result.is_ok() && body != **self.body() {
            self.history.push(body, false);
        }
        result.ok()
    }

    /// The letters of one name are undone together.
    fn rename(&mut self, name: &str) {
        let name = name.chars().filter(|letter| !letter.is_control()).collect();
        let renamed = Body { name, ..Body::clone(self.body()) };
        self.history.push(renamed, std::mem::replace(&mut self.is_naming, true));
    }

    fn choose(&mut self, part: Option<PartId>) {
        (self.chosen, self.snag, self.is_naming) = (part, None, false);
    }

    fn remove(&mut self, sensor: usize) {
        self.change(|body| Ok(body.sensors.remove(sensor)));
        self.choose(None);
    }

    fn let_go(&mut self) {
        self.held = None;
        self.choose(None);
    }
}

fn show_workshop(
    mut commands: Commands,
    gui: Res<Gui>,
    (workshop, mut stage, arenas): (ResMut<Workshop>, ResMut<Stage>, Arenas),
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let (workshop, Page { mut ui, mut bar, body }) = (workshop.into_inner(), gui.page());
    let mut body = Row(body);
    let side = body.right(PANEL_WIDTH);
    stage.plate(side, theme::CARD);
    if workshop.drive.is_some() || matches!(workshop.chosen, Some(PartId::Sensor(_))) {
        // The arrows steer or move a sensor, and must not move the focus as well.
        let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
        if !gui.has_dialog() && gui.input(|input| arrows.iter().any(|arrow| input.key_pressed(*arrow))) {
            gui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    let is_back = gui.back_button(&ui, &mut bar);
    let use_it = Button::new(icon::CHECK, word("use-body")).main().enabled(!workshop.body().sensors.is_empty());
    let is_wanted = use_it.put(&ui, bar.right(PANEL_WIDTH));
    let (sign, label) =
        if workshop.drive.is_some() { (icon::WRENCH, "build-on") } else { (icon::STEERING_WHEEL, "drive-body") };
    let is_switched = Button::new(sign, word(label)).coloured(theme::AMBER).put(&ui, bar.right(190.0));
    bar.left(TRAY_WIDTH - TOOL.x - theme::GAP);
    if let Some(drive) = &mut workshop.drive {
        if Button::new(icon::MAP_TRIFOLD, word("other-arena")).put(&ui, bar.left(2.0 * TOOL.x + theme::GAP)) {
            drive.move_on(&arenas);
        }
        drive.show(&gui, &ui, &mut stage, body, Row(side.shrink(10.0)));
    } else {
        if gui.history_buttons(&ui, &mut bar, &mut workshop.history) {
            workshop.let_go();
        }
        tray::show(&ui, &mut stage, body.left(TRAY_WIDTH), workshop, gui.has_dialog());
        bench::show(&ui, &mut stage, body, workshop, gui.has_dialog());
        if panel::show(&gui, &mut ui, Row(side.shrink(10.0)), workshop) {
            commands.insert_resource(Discarding::body(workshop.work.clone()));
        }
    }
    unsaved::sign(&ui, &mut bar, &mut library);
    theme::heading(&ui, bar.0, &workshop.body().name, 30.0);

    if !Arc::ptr_eq(&workshop.saved, workshop.body()) || (is_wanted && workshop.work.path().is_none()) {
        workshop.saved = workshop.body().clone();
        workshop.work.save(workshop.saved.to_ron(), &mut library);
        gui.request_repaint();
    }
    if let Some(path) = workshop.work.path().filter(|_| is_wanted) {
        // The body itself is read from its file on the way out.
        let body = Some(own_bodies::setting_for(&path));
        library.change_settings(Settings { body, ..library.folder.settings.clone() });
        next_screen.set(Screen::Start);
    } else if is_switched || (is_back && workshop.drive.is_some()) {
        workshop.drive = if workshop.drive.is_some() { None } else { Drive::new(workshop.body(), &arenas) };
        workshop.let_go();
        gui.settle();
    } else if is_back {
        next_screen.set(Screen::Bodies);
    }
}
