//! The start screen: choose an arena, or carry on.

use bevy::prelude::*;
use bevy_egui::egui::{Key, vec2};

use super::{
    Screen, add_screen,
    cards::{self, Card, SavedGame},
    settings,
};
use crate::{
    arena::{Space, direction},
    game::{
        Session,
        library::Library,
        scenes::Arenas,
        session::Launcher,
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, icon},
        words::{word, word_with},
    },
    picture::robot_colour,
    random::Random,
    robot::Robot,
};

/// Kept robots that the next game starts from.
#[derive(Resource, Default)]
pub struct Founders(pub Vec<Robot>);

#[derive(Resource, Default)]
struct LastGame(Option<SavedGame>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Founders>().init_resource::<LastGame>().add_systems(OnEnter(Screen::Start), find_last_game);
    add_screen(app, Screen::Start, show_start);
}

fn find_last_game(mut last: ResMut<LastGame>, mut library: Library, session: Option<Res<Session>>) {
    // A game that could not be saved is in no file, but must still be there to go back to.
    last.0 = match session.filter(|session| session.unsaved.is_some()) {
        Some(session) => Some(SavedGame::new(None, session.game().clone())),
        None => library.folder.home.saved_games().into_iter().find_map(|path| SavedGame::open(path, &mut library)),
    };
}

fn show_start(
    mut commands: Commands,
    gui: Res<Gui>,
    arenas: Arenas,
    mut stage: ResMut<Stage>,
    mut launcher: Launcher,
    mut founders: ResMut<Founders>,
    last: Res<LastGame>,
) {
    let Page { ui, mut bar, body } = gui.page();
    if founders.0.is_empty() {
        theme::sign(&ui, bar.left(56.0).center(), icon::EGG_CRACK, 56.0, theme::AMBER);
        theme::caption(&ui, bar.left(190.0), &word("title"), 42.0, theme::AMBER);
    } else {
        if cards::back_button(&gui, &ui, &mut bar) {
            founders.0.clear();
        }
        theme::caption(
            &ui,
            bar.left(250.0),
            &word_with("with-kept-robots", "count", founders.0.len()),
            24.0,
            theme::AMBER,
        );
    }
    settings::button(&ui, &mut bar, &mut commands);
    for (sign, label, screen) in
        [(icon::FOLDER_OPEN, "my-games", Screen::MyGames), (icon::STAR, "my-robots", Screen::MyRobots)]
    {
        if Button::new(sign, word(label)).put(&ui, bar.right(124.0)) {
            launcher.next_screen.set(screen);
        }
    }
    theme::heading(&ui, bar.0, &word("choose-arena"), 30.0);

    let last = last.0.as_ref().filter(|_| founders.0.is_empty());
    let places = cards::places(body.shrink2(vec2(0.0, 4.0)), arenas.all().count() + usize::from(last.is_some()));
    for (place, ((_, arena), rect)) in arenas.all().zip(&places).enumerate() {
        let (view, is_tapped) =
            Card { arena, caption: &arenas.title(arena), icon: None, fill: None }.put(&ui, &mut stage, *rect);
        let body = founders.0.first().map_or(&arenas.scenes.body, |robot| &robot.body);
        let start = Space::of(arena).start(body.radius, &mut Random::new(place as u64));
        let parked = Appearance { body, colour: robot_colour(place), readings: &[] };
        stage.robot(view.point(start.at.into()), body.radius * view.points_per_mm, direction(start.heading), parked);
        if is_tapped || gui.digits().contains(&place) {
            launcher.start(arena.clone(), std::mem::take(&mut founders.0));
        }
    }
    if let (Some(last), Some(rect)) = (last, places.last())
        && (last.put(&ui, &mut stage, *rect, &word("carry-on"), Some(theme::GREEN)) || gui.key(Key::Enter))
    {
        launcher.carry_on(last.path.as_deref());
    }
}
