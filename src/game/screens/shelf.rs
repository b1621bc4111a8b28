//! Pages of the player's files.

use std::path::PathBuf;

use bevy_egui::egui::{Key, Rect, Ui, vec2};

use super::cards::places;
use crate::game::{
    theme::{self, Button, Gui, Row, icon},
    words::{phrase, word},
};

const A_PAGE: usize = 6;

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

    /// The files that [`Self::page`] is about to open.
    pub fn unread(&self) -> Vec<PathBuf> {
        let count = if self.items.is_some() { 0 } else { A_PAGE };
        self.files.iter().skip(self.page * A_PAGE).take(count).cloned().collect()
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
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

pub fn nothing_here(ui: &Ui, space: Rect, icon: &str, text: &str) {
    theme::sign(ui, space.center() - vec2(0.0, 90.0), icon, 140.0, theme::RAISED);
    theme::heading(ui, Rect::from_center_size(space.center() + vec2(0.0, 30.0), vec2(space.width(), 50.0)), text, 30.0);
}
