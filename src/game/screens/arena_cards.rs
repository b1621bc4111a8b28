//! A card for each arena that can be chosen, the player's own among them, a page at a time.

use std::sync::Arc;

use bevy_egui::egui::{Rect, Ui, vec2};

use super::cards::{self, Card};
use crate::{
    arena::Arena,
    files::Cause,
    game::{
        notices::Notices,
        own_arenas::ArenaFile,
        scenes::Arenas,
        stage::Stage,
        theme::{self, Button, Gui, Row, icon},
        words::{word, word_with},
    },
    robot::Body,
};

const MOST_CARDS: usize = 12;

pub struct ArenaCards<'a> {
    pub arenas: &'a Arenas<'a>,
    pub body: &'a Arc<Body>,
    /// How many places to leave for the screen's own cards.
    pub spare: usize,
    /// The one that cannot be chosen, because the family is there already. With none, each can be edited.
    pub here: Option<&'a Arena>,
    pub only_own: bool,
}

pub enum Choice {
    Play(Arc<Arena>),
    Edit(Arc<Arena>),
}

impl ArenaCards<'_> {
    /// Returns what was chosen, by a tap or its number, and the spare places.
    pub fn show(
        &self,
        gui: &Gui,
        ui: &Ui,
        stage: &mut Stage,
        space: Rect,
        notices: &mut Notices,
    ) -> (Option<Choice>, Vec<Rect>) {
        let hides_shipped = self.only_own && self.arenas.own.arenas().any(|file| file.arena.is_some());
        let shipped = self.arenas.shipped().filter(|_| !hides_shipped).map(|(_, arena)| (Some(arena), None));
        let all: Vec<_> =
            shipped.chain(self.arenas.own.arenas().map(|file| (file.arena.as_ref(), Some(file)))).collect();
        show_page(gui, ui, stage, (space, self.spare), all, notices, |stage, place, arena| {
            self.card(gui, ui, stage, place, arena)
        })
    }

    fn card(
        &self,
        gui: &Gui,
        ui: &Ui,
        stage: &mut Stage,
        (place, rect): (usize, Rect),
        arena: &Arc<Arena>,
    ) -> Option<Choice> {
        let title = self.arenas.title(arena);
        let (view, is_tapped) = Card { arena, caption: &title, icon: None, fill: None }.put(ui, stage, rect);
        cards::park(stage, view, arena, self.body, place);
        cards::mark_unsensed(ui, rect, arena, self.body);
        if self.here == Some(arena) {
            cards::veil(ui, rect, &word("living-here"));
            return None;
        }
        let pencil = cards::corner_button(rect);
        if self.here.is_none()
            && Button::new(icon::PENCIL_SIMPLE, word_with("edit-arena", "name", title)).sign_only().put(ui, pencil)
        {
            return Some(Choice::Edit(arena.clone()));
        }
        (is_tapped || gui.digit() == Some(place)).then(|| Choice::Play(arena.clone()))
    }
}

/// One page of things to play, each with the player's file that it is from, if any. A file with nothing playable in
/// it gets a card too. Returns what a card gave, and the spare places.
pub fn show_page<'a, T, Chosen>(
    gui: &Gui,
    ui: &Ui,
    stage: &mut Stage,
    (space, spare): (Rect, usize),
    all: Vec<(Option<&'a T>, Option<&ArenaFile>)>,
    notices: &mut Notices,
    mut card: impl FnMut(&mut Stage, (usize, Rect), &'a T) -> Option<Chosen>,
) -> (Option<Chosen>, Vec<Rect>) {
    let ((page, spare), mut chosen) = (cards::page(gui, ui, space, all, spare, MOST_CARDS), None);
    for (place, ((playable, file), rect)) in page.into_iter().enumerate() {
        match playable {
            Some(playable) => chosen = card(stage, (place, rect), playable).or(chosen),
            None => file.into_iter().for_each(|file| unplayable(ui, stage, rect, file)),
        }
        let strip = Row(Row(rect.shrink(8.0)).top(rect.height() - 64.0)).bottom(56.0);
        file.into_iter().for_each(|file| show_trouble(ui, strip, file, notices));
    }
    (chosen, spare)
}

fn unplayable(ui: &Ui, stage: &mut Stage, rect: Rect, file: &ArenaFile) {
    stage.plate(rect, theme::CARD);
    let mut space = Row(rect.shrink(8.0));
    theme::heading(ui, space.bottom(40.0), &file.path.file_name().unwrap_or_default().to_string_lossy(), 24.0);
    theme::sign(ui, space.top(space.0.height() - 56.0).center(), icon::WARNING, 64.0, theme::RED);
}

/// The first thing wrong with a file, if anything is. A tap shows it all.
pub fn show_trouble(ui: &Ui, rect: Rect, file: &ArenaFile, notices: &mut Notices) {
    let (problems, fill, headline) = match &file.error {
        Some(error) if error.cause == Cause::Newer => (&error.problems, theme::RED, "file-newer"),
        Some(error) => (&error.problems, theme::RED, "arena-broken"),
        None => (&file.warnings, theme::AMBER, "arena-warned"),
    };
    let Some(first) = problems.first() else { return };
    // A warning is for the designer, and must not be in a child's way.
    let is_tapped = if file.error.is_some() {
        ui.painter().rect_filled(rect, theme::ROUNDING, fill);
        let size = if rect.width() > 600.0 { 20.0 } else { 15.0 };
        let room = ((rect.height() / (1.6 * size)).floor() * 1.45 * (rect.width() - 20.0) / size) as usize;
        let mut text = first.in_brief();
        if let Some((cut, _)) = text.char_indices().nth(room) {
            text.replace_range(cut.., "…");
        }
        theme::paragraph(ui, rect.shrink2(vec2(10.0, 0.0)), &text, size, theme::BACKGROUND);
        theme::is_tapped(&theme::tappable(ui, rect, &word(headline)))
    } else {
        Button::new(icon::WARNING, word(headline)).coloured(fill).sign_only().put(ui, Row(rect).right(rect.height()))
    };
    if is_tapped {
        notices.add(headline, problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"));
    }
}
