//! Cards that show an arena with a caption, and pages of them.

use std::{path::PathBuf, sync::Arc};

use bevy_egui::egui::{Color32, Key, Rect, Ui, Vec2, vec2};

use crate::{
    arena::Arena,
    breed::Game,
    files::Document,
    game::{
        library::Library,
        stage::{Stage, View},
        theme::{self, Button, Gui, Row, icon},
        words::{phrase, word},
    },
    picture::robot_colour,
    sim::{Run, Simulation},
};

const PADDING: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 52.0;
/// The shipped arenas' shape.
const USUAL_SHAPE: Vec2 = vec2(1.48, 1.0);
const A_PAGE: usize = 6;

pub fn places(space: Rect, count: usize) -> Vec<Rect> {
    theme::grid(space, count, USUAL_SHAPE, vec2(2.0 * PADDING, PADDING + CAPTION_HEIGHT), 18.0)
}

pub struct Card<'a> {
    pub arena: &'a Arc<Arena>,
    pub caption: &'a str,
    pub icon: Option<&'static str>,
    /// `None` for the plain look.
    pub fill: Option<Color32>,
}

impl Card<'_> {
    /// Returns where its arena is, and whether it was tapped.
    pub fn put(self, ui: &Ui, stage: &mut Stage, rect: Rect) -> (View, bool) {
        let response = theme::tappable(ui, rect, self.caption);
        let (fill, ink) = self.fill.map_or((theme::CARD, theme::TEXT), |fill| (fill, theme::BACKGROUND));
        stage.plate(rect, if response.hovered() { fill.lerp_to_gamma(theme::TEXT, 0.14) } else { fill });
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        let view = stage.arena(picture.shrink(PADDING).with_max_y(picture.bottom()), self.arena);
        theme::caption(ui, caption.shrink2(vec2(CAPTION_HEIGHT, 0.0)), self.caption, 26.0, ink);
        if let Some(icon) = self.icon {
            theme::sign(ui, caption.left_center() + vec2(30.0, 0.0), icon, 32.0, ink);
        }
        (view, response.clicked())
    }
}

/// A saved game, with the run of one of its robots to know it by.
pub struct SavedGame {
    /// `None` for the game in hand, when saving it failed.
    pub path: Option<PathBuf>,
    pub game: Game,
    place: usize,
    run: Run,
}

impl SavedGame {
    pub fn open(path: PathBuf, library: &mut Library) -> Option<Self> {
        library.open(&path, Game::read).map(|game| Self::new(Some(path), game))
    }

    pub fn new(path: Option<PathBuf>, game: Game) -> Self {
        let mut runs = game.runs(&mut Simulation::new(game.arena()));
        let spread = |place: &usize| crate::task::measure::spread_mm(&runs[*place].steps);
        let widest = (0..runs.len()).max_by(|a, b| spread(a).total_cmp(&spread(b)));
        let place = game.picks.robots().first().copied().or(widest).unwrap_or(0);
        Self { path, run: runs.swap_remove(place), place, game }
    }

    /// Returns whether it was tapped.
    pub fn put(&self, ui: &Ui, stage: &mut Stage, rect: Rect, caption: &str, fill: Option<Color32>) -> bool {
        let (view, is_tapped) =
            Card { arena: self.game.arena(), caption, icon: Some(icon::PLAY), fill }.put(ui, stage, rect);
        stage.run(view, self.game.body(), robot_colour(self.place), &self.run, self.run.seconds());
        is_tapped
    }
}

/// Files shown a page at a time. Only those on the page are read, so a full shelf opens at once.
pub struct Shelf<T> {
    files: Vec<PathBuf>,
    page: usize,
    items: Option<Vec<T>>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<T> Shelf<T> {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self { files, page: 0, items: None }
    }

    /// The page's items, each with its place in the space. Files that do not open are left out.
    pub fn page(
        &mut self,
        space: Rect,
        mut open: impl FnMut(&PathBuf) -> Option<T>,
    ) -> impl Iterator<Item = (&T, Rect)> {
        let items = self.items.get_or_insert_with(|| {
            let (first, mut items) = (self.page * A_PAGE, Vec::new());
            while let Some(file) = self.files.get(first + items.len()).filter(|_| items.len() < A_PAGE) {
                match open(file) {
                    Some(item) => items.push(item),
                    None => drop(self.files.remove(first + items.len())),
                }
            }
            items
        });
        items.iter().zip(places(space, A_PAGE))
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn page_buttons(&mut self, gui: &Gui, ui: &Ui, bar: &mut Row) {
        let pages = self.files.len().div_ceil(A_PAGE).max(self.page + 1);
        if pages == 1 {
            return;
        }
        let (has_next, has_previous) = (self.page + 1 < pages, self.page > 0);
        let next = Button::new(icon::CARET_RIGHT, word("next")).enabled(has_next).put(ui, bar.right(110.0));
        let label = phrase("page", [("page", (self.page + 1).into()), ("pages", pages.into())]);
        theme::heading(ui, bar.right(130.0), &label, 22.0);
        let previous = Button::new(icon::CARET_LEFT, word("previous")).enabled(has_previous).put(ui, bar.right(110.0));
        if next || (has_next && gui.key(Key::PageDown)) {
            (self.page, self.items) = (self.page + 1, None);
        } else if previous || (has_previous && gui.key(Key::PageUp)) {
            (self.page, self.items) = (self.page - 1, None);
        }
    }
}

/// Returns whether it, or Escape, was pressed.
pub fn back_button(gui: &Gui, ui: &Ui, bar: &mut Row) -> bool {
    Button::new(icon::ARROW_LEFT, word("back")).put(ui, bar.left(theme::TOOL.x)) || gui.key(Key::Escape)
}

pub fn nothing_here(ui: &Ui, space: Rect, icon: &str, text: &str) {
    theme::sign(ui, space.center() - vec2(0.0, 90.0), icon, 140.0, theme::RAISED);
    theme::heading(ui, Rect::from_center_size(space.center() + vec2(0.0, 30.0), vec2(space.width(), 50.0)), text, 30.0);
}
