//! The arena editor. Every change is saved, and never over a shipped or hand-written file.

mod canvas;
mod discard;
mod panel;
mod print;
mod test_driver;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Rect, Ui, vec2};

use super::{ChosenArena, Screen, add_screen};
use crate::{
    arena::{Arena, Draft, Item, Stencil, Thing},
    files::{self, Document, SaveFile},
    game::{
        library::Library,
        own_arenas::OwnArenas,
        scenes::Arenas,
        stage::Stage,
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        unsaved::{self, Work},
        words::{word, word_with},
    },
    robot::Robot,
};
pub use discard::Discarding;
use print::PrintOpen;
use test_driver::TestDriver;

const NEW_SIZE: (f32, f32) = (2400.0, 1600.0);
const PALETTE_WIDTH: f32 = 186.0;
const PANEL_WIDTH: f32 = 250.0;

#[derive(Resource)]
pub struct Editor {
    draft: Draft,
    work: Work,
    /// The arena as it was last saved, or opened.
    saved: Arc<Arena>,
    tool: Tool,
    chosen: Option<Item>,
    /// One of the chosen thing's points.
    chosen_point: Option<usize>,
    /// The points so far of the path that is being tapped out.
    path: Vec<Vec2>,
    /// Where the pointer has been since it went down.
    stroke: Vec<Vec2>,
    snaps: bool,
    /// Why the last change was refused, or else a warning about the arena.
    remark: Option<String>,
    /// The control that made the last change, if it makes many small ones.
    last_control: Option<egui::Id>,
    driver: TestDriver,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Hand,
    Eraser,
    Add(Stencil),
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Editor, show_editor);
    app.add_plugins((print::plugin, discard::plugin));
}

impl Editor {
    /// With no arena, a new one.
    pub fn open(arena: Option<&Arc<Arena>>, arenas: &Arenas, library: &Library) -> Self {
        let folder = library.folder.home.arenas();
        let file = arena.and_then(|arena| arenas.own.file_of(arena));
        let in_place = file.filter(|file| file.is_tidy && file.path.starts_with(&folder));
        let (arena, file) = match (arena, in_place) {
            (Some(arena), Some(file)) => (arena.clone(), SaveFile::existing(&file.path)),
            _ => {
                let stem =
                    arena.map_or(word("arena-unnamed"), |arena| word_with("arena-copy", "name", arenas.title(arena)));
                let name = unused_name(&stem, |name| arenas.all().any(|arena| arena.name == name));
                let file = SaveFile::new_in(folder, &name);
                (Arc::new(Arena { name, ..arena.map_or(Arena::bare(NEW_SIZE), |arena| Arena::clone(arena)) }), file)
            }
        };
        let body = &arenas.scenes.body;
        Self {
            tool: if arena.items().next().is_some() { Tool::Hand } else { Tool::Add(Stencil::Post) },
            remark: arena.warnings(body.radius).pop().map(|warning| warning.message),
            draft: Draft::new(arena.clone(), body.radius),
            driver: TestDriver::new(body),
            saved: arena,
            work: Work::in_file(file),
            chosen: None,
            chosen_point: None,
            path: Vec::new(),
            stroke: Vec::new(),
            snaps: true,
            last_control: None,
        }
    }

    pub fn arena(&self) -> &Arc<Arena> {
        self.draft.arena()
    }

    fn chosen_thing(&self) -> Option<Thing> {
        self.arena().thing(self.chosen?)
    }

    /// `None` if it is refused. Changes in a row by one `control` are undone together.
    fn change<T>(&mut self, control: Option<egui::Id>, change: impl FnOnce(&mut Arena) -> T) -> Option<T> {
        let continues = control.is_some() && self.last_control == control;
        self.last_control = control;
        let refusal = |problems: Vec<files::Problem>| {
            problems.first().map(|first| word_with("edit-refused", "why", &*first.message))
        };
        self.draft.change(continues, change).map_err(|problems| self.remark = refusal(problems)).ok()
    }

    /// In place of `item`, or as a new thing, which is then the chosen one. Returns whether it could be.
    fn put(&mut self, thing: Thing, item: Option<Item>, control: Option<egui::Id>) -> bool {
        let put = self.change(control, |arena| arena.put(thing, item));
        self.chosen = put.or(self.chosen);
        put.is_some()
    }

    fn remove(&mut self, item: Item) {
        self.change(None, |arena| arena.remove(item));
        self.let_go();
    }

    fn let_go(&mut self) {
        (self.chosen, self.chosen_point, self.last_control) = (None, None, None);
        self.path.clear();
    }

    /// Returns whether anything had changed.
    fn save(&mut self, library: &mut Library, robot_radius_mm: f32) -> bool {
        if Arc::ptr_eq(&self.saved, self.arena()) {
            return false;
        }
        self.saved = self.arena().clone();
        self.remark = self.saved.warnings(robot_radius_mm).pop().map(|warning| warning.message);
        self.work.save(self.saved.to_ron(), library);
        true
    }
}

/// The stem, with a number after it if it is taken.
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = Robot::tidy_name(&stem.chars().take(60).collect::<String>());
    let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem} {number}") });
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn show_editor(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut editor, mut stage, mut own): (ResMut<Editor>, ResMut<Stage>, ResMut<OwnArenas>),
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { mut ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let (palette, side) = (body.left(PALETTE_WIDTH), body.right(PANEL_WIDTH));

    choose_tool(&ui, palette, &mut editor);
    let hint = body.bottom(56.0);
    let view = stage.arena(body.0, editor.arena());
    canvas::show(&ui, &mut stage, view, body.0, &mut editor);
    let Editor { driver, draft, stroke, .. } = &mut *editor;
    driver.show(&gui, &mut stage, view, draft.arena(), stroke.is_empty());
    stage.plate(side, theme::CARD);
    if panel::show(&mut ui, Row(side.shrink(10.0)), &mut editor) {
        commands.insert_resource(Discarding::arena(editor.work.clone()));
    }
    show_hint(&ui, hint, &editor);
    if let Some(item) = editor.chosen.filter(|_| gui.key(Key::Delete) || gui.key(Key::Backspace)) {
        editor.remove(item);
    }

    if gui.back_button(&ui, &mut bar) {
        next_screen.set(Screen::Start);
    }
    bar.left(PALETTE_WIDTH - TOOL.x - theme::GAP);
    if gui.history_buttons(&ui, &mut bar, &mut editor.draft.history) {
        editor.let_go();
    }
    editor.snaps ^= Button::new(icon::MAGNET, word("snap")).selected(editor.snaps).put(&ui, bar.left(TOOL.x));
    if Button::new(icon::PLAY, word("play-here")).main().put(&ui, bar.right(PANEL_WIDTH)) {
        commands.insert_resource(ChosenArena(editor.arena().clone()));
        next_screen.set(Screen::Starters);
    }
    if Button::new(icon::PRINTER, word("print")).put(&ui, bar.right(TOOL.x)) {
        commands.insert_resource(PrintOpen::new(editor.arena()));
    }
    if Button::new(icon::ROBOT, word("other-driver")).put(&ui, bar.right(140.0)) {
        editor.driver.swap();
    }
    unsaved::sign(&ui, &mut bar, &mut library);
    theme::heading(&ui, bar.0, &editor.arena().name, 30.0);
    let radius_mm = editor.driver.radius_mm();
    if editor.save(&mut library, radius_mm) {
        own.look_now();
        gui.request_repaint();
    }
}

fn choose_tool(ui: &Ui, space: Rect, editor: &mut Editor) {
    let tools = [Tool::Hand, Tool::Eraser].into_iter().chain(Stencil::ALL.map(Tool::Add));
    let size = (space.size() + egui::Vec2::splat(theme::GAP)) / vec2(2.0, 5.0);
    for (place, tool) in tools.enumerate() {
        let corner = space.min + vec2((place % 2) as f32, (place / 2) as f32) * size;
        let (sign, id) = tool.sign_and_id();
        let button = Button::new(sign, word(&format!("tool-{id}"))).selected(tool == editor.tool);
        if button.put(ui, Rect::from_min_size(corner, size - egui::Vec2::splat(theme::GAP))) {
            (editor.tool, editor.remark) = (tool, None);
            editor.let_go();
        }
    }
}

impl Tool {
    fn sign_and_id(self) -> (&'static str, &'static str) {
        match self {
            Self::Hand => (icon::HAND_POINTING, "hand"),
            Self::Eraser => (icon::ERASER, "eraser"),
            Self::Add(Stencil::Post) => (icon::CYLINDER, "post"),
            Self::Add(Stencil::Block) => (icon::CUBE, "block"),
            Self::Add(Stencil::Wall) => (icon::WALL, "wall"),
            Self::Add(Stencil::Shape) => (icon::PENTAGON, "shape"),
            Self::Add(Stencil::Line) => (icon::SCRIBBLE_LOOP, "line"),
            Self::Add(Stencil::Spot) => (icon::CIRCLE, "spot"),
            Self::Add(Stencil::Lamp) => (icon::SUN, "lamp"),
            Self::Add(Stencil::Start) => (icon::FLAG, "start"),
        }
    }
}

fn show_hint(ui: &Ui, space: Rect, editor: &Editor) {
    let hint = match editor.tool {
        Tool::Hand if editor.chosen.is_some() => "hint-move",
        Tool::Hand => "hint-choose",
        Tool::Eraser => "hint-erase",
        Tool::Add(stencil) if !stencil.is_path() => "hint-place",
        Tool::Add(_) if editor.path.is_empty() => "hint-draw",
        Tool::Add(_) => "hint-go-on",
    };
    match &editor.remark {
        Some(remark) => theme::paragraph(ui, space, remark, 20.0, theme::AMBER),
        None => theme::paragraph(ui, space, &word(hint), 24.0, theme::FAINT_TEXT),
    }
}
