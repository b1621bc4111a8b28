//! Moves the family to another arena.

use bevy::prelude::*;

use super::{
    Screen, add_screen,
    arena_cards::{ArenaCards, Choice},
};
use crate::game::{
    Session,
    library::Folder,
    notices::Notices,
    scenes::Arenas,
    stage::Stage,
    theme::{self, Gui, Page},
    words::word,
};

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Moving, show_moving);
}

fn show_moving(
    (gui, folder): (Res<Gui>, Res<Folder>),
    arenas: Arenas,
    (mut session, mut stage, mut notices): (ResMut<Session>, ResMut<Stage>, ResMut<Notices>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(900.0).0, &word("choose-new-arena"), 32.0);
    let game = session.game();
    let cards = ArenaCards {
        arenas: &arenas,
        body: game.body(),
        spare: 0,
        here: Some(game.arena()),
        only_own: folder.settings.only_own_arenas,
    };
    let chosen = match cards.show(&gui, &ui, &mut stage, body, &mut notices).0 {
        Some(Choice::Play(arena)) => Some(arena),
        _ => None,
    };
    if gui.back_button(&ui, &mut bar) || chosen.is_some() {
        next_screen.set(Screen::Breeding);
    }
    if let Some(Err(refusal)) = chosen.map(|arena| session.change().move_to(&arena)) {
        notices.add("cannot-start", refusal);
    }
}
