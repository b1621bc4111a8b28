//! Every saved game, newest first.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    Screen, add_screen,
    cards::GameCard,
    shelf::{self, Shelf},
};
use crate::game::{
    chore::{self, Chores},
    launcher::Launcher,
    library::Folder,
    saved_game::{Reading, SavedGame},
    scenes::Arenas,
    stage::Stage,
    theme::{self, Gui, Page, icon},
    words::{phrase, word},
};

#[derive(Resource, Default)]
struct Games {
    shelf: Shelf<GameCard>,
    /// The files of the page that is about to be shown.
    read_ahead: Vec<Reading>,
}

pub(super) fn plugin(app: &mut App) {
    let list = |mut games: ResMut<Games>, folder: Res<Folder>| games.shelf = Shelf::new(folder.home.saved_games());
    app.init_resource::<Games>().add_systems(OnEnter(Screen::MyGames), list);
    add_screen(app, Screen::MyGames, show_games);
}

fn show_games(
    mut commands: Commands,
    (gui, chores): (Res<Gui>, Res<Chores>),
    arenas: Arenas,
    mut stage: ResMut<Stage>,
    mut launcher: Launcher,
    games: ResMut<Games>,
) {
    let Games { shelf, read_ahead } = games.into_inner();
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(400.0).0, &word("my-games"), 34.0);
    if gui.back_button(&ui, &mut bar) {
        launcher.next_screen.set(Screen::Start);
    }
    shelf.page_buttons(&gui, &ui, &mut bar);
    let unread = shelf.unread();
    if read_ahead.is_empty() && SavedGame::are_long(&unread) {
        if chores.are_done() {
            let read = move || unread.into_iter().map(Reading::of).collect();
            chore::begin(&mut commands, read, |In(read): In<Vec<Reading>>, mut games: ResMut<Games>| {
                games.read_ahead = read;
            });
        }
        return;
    }
    let mut read_ahead = std::mem::take(read_ahead);
    let open = |path: &PathBuf| {
        let place = read_ahead.iter().position(|Reading(read, _)| read == path);
        let reading = place.map_or_else(|| Reading::of(path.clone()), |place| read_ahead.swap_remove(place));
        reading.open(&mut launcher.library).map(|saved| GameCard::of_saved(saved, &mut launcher.backstage))
    };
    let mut chosen = None;
    for (saved, rect) in shelf.page(body, open) {
        let values = [("arena", arenas.title(saved.game.arena()).into()), ("number", saved.game.shown().number.into())];
        if saved.put(&ui, &mut stage, rect, &phrase("saved-game", values), icon::PLAY, None) {
            chosen = Some(saved);
        }
    }
    chosen.into_iter().for_each(|card| launcher.carry_on(card));
    if shelf.is_empty() {
        shelf::nothing_here(&ui, body, icon::FOLDER_OPEN, &word("no-games"));
    }
}
