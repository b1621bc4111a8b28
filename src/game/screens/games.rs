//! Every saved game, newest first.

use bevy::prelude::*;

use super::{
    Screen, add_screen,
    cards::GameCard,
    shelf::{self, Shelf},
};
use crate::game::{
    launcher::Launcher,
    library::Folder,
    scenes::Arenas,
    stage::Stage,
    theme::{self, Gui, Page, icon},
    words::{phrase, word},
};

#[derive(Resource, Default)]
struct Games(Shelf<GameCard>);

pub(super) fn plugin(app: &mut App) {
    let list = |mut games: ResMut<Games>, folder: Res<Folder>| games.0 = Shelf::new(folder.home.saved_games());
    app.init_resource::<Games>().add_systems(OnEnter(Screen::MyGames), list);
    add_screen(app, Screen::MyGames, show_games);
}

fn show_games(
    gui: Res<Gui>,
    arenas: Arenas,
    mut stage: ResMut<Stage>,
    mut launcher: Launcher,
    mut games: ResMut<Games>,
) {
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(400.0).0, &word("my-games"), 34.0);
    if gui.back_button(&ui, &mut bar) {
        launcher.next_screen.set(Screen::Start);
    }
    games.0.page_buttons(&gui, &ui, &mut bar);
    let mut chosen = None;
    let open = |path: &std::path::PathBuf| GameCard::open(path.clone(), &mut launcher.library, &mut launcher.backstage);
    for (saved, rect) in games.0.page(body, open) {
        let values = [("arena", arenas.title(saved.game.arena()).into()), ("number", saved.game.shown().number.into())];
        if saved.put(&ui, &mut stage, rect, &phrase("saved-game", values), icon::PLAY, None) {
            chosen = Some(saved.path.clone());
        }
    }
    if let Some(path) = chosen {
        launcher.carry_on(path.as_deref());
    }
    if games.0.is_empty() {
        shelf::nothing_here(&ui, body, icon::FOLDER_OPEN, &word("no-games"));
    }
}
