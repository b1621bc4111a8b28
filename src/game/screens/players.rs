//! "Who is playing?" Each player is a robot's face and name, so no child's name is asked for or kept.

use bevy::prelude::*;
use bevy_egui::egui::vec2;

use super::{Founders, Screen, add_screen, cards};
use crate::{
    breed::Progress,
    files::Document,
    game::{
        Session,
        library::{Folder, Library},
        scenes::Scenes,
        stage::{Appearance, Stage},
        stars,
        theme::{self, Button, Gui, Page, Row, icon},
        words::word,
    },
    robot::Look,
};

const MOST_CARDS: usize = 15;

/// Each one's number and stars, newest first.
#[derive(Resource)]
struct Players(Vec<(u32, u32)>);

pub fn face_of(player: u32) -> Look {
    Look::founder(player as usize)
}

pub(super) fn plugin(app: &mut App) {
    let list = |mut commands: Commands, folder: Res<Folder>| {
        let stars = |player| {
            Progress::read(&folder.home.of_player(player).progress()).map_or(0, |progress| progress.all_stars())
        };
        commands.insert_resource(Players(
            folder.home.players().into_iter().rev().map(|player| (player, stars(player))).collect(),
        ));
    };
    app.add_systems(OnEnter(Screen::Players), list);
    add_screen(app, Screen::Players, show_players);
}

fn show_players(
    mut commands: Commands,
    gui: Res<Gui>,
    (players, scenes, session): (Res<Players>, Res<Scenes>, Option<Res<Session>>),
    (mut stage, mut founders): (ResMut<Stage>, ResMut<Founders>),
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(900.0).0, &word("choose-player"), 34.0);
    if gui.back_button(&ui, &mut bar) {
        next_screen.set(Screen::Start);
    }
    let (page, spare) = cards::page(&gui, &ui, body, players.0.clone(), 1, MOST_CARDS);
    let new = Button::new(icon::USER_PLUS, word("new-player")).main().put(&ui, spare[0]);
    let mut chosen = players.0.first().filter(|_| new).map(|(newest, _)| newest.saturating_add(1));
    for (place, ((player, star_count), rect)) in page.into_iter().enumerate() {
        let (face, is_playing) = (face_of(player), player == library.folder.settings.player);
        let card = theme::tappable(&ui, rect, &face.name());
        let (fill, ink) = if is_playing { (theme::SKY, theme::BACKGROUND) } else { (theme::CARD, theme::TEXT) };
        stage.plate(rect, theme::lit_if_hovered(fill, &card));
        let mut space = Row(rect.shrink(8.0));
        let mut line = Row(space.bottom(36.0));
        theme::caption(&ui, line.right(34.0), &star_count.to_string(), 26.0, ink);
        stars::star(&ui, line.right(20.0).center(), 28.0, star_count > 0);
        theme::caption(&ui, line.0, &face.name(), 28.0, ink);
        stage.plate(space.0, theme::STUDIO);
        stage.portrait(space.0.shrink2(vec2(10.0, 0.07 * space.0.height())), Appearance::of(&scenes.bodies[0], face));
        if theme::is_tapped(&card) || gui.digit() == Some(place) {
            chosen = Some(player);
        }
    }
    if let Some(player) = chosen {
        // A game that could not be saved is in no file, so it stays in hand.
        if let Some(session) = session.filter(|session| !session.is_unsaved()) {
            session.discard_if_untouched();
            commands.remove_resource::<Session>();
        }
        founders.0.clear();
        library.change_player(player);
        next_screen.set(Screen::Start);
    }
}
