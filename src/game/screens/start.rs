//! The start screen: choose a challenge or an arena, or carry on.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui};
use itertools::Itertools;

use super::{
    ChosenArena, Editor, Robots, Screen, Workshop, add_screen,
    arena_cards::{ArenaCards, Choice},
    cards::GameCard,
    challenge_cards::ChallengeCards,
    players::face_of,
    settings::SettingsOpen,
    sharing::SharingWork,
};
use crate::{
    breed::Backstage,
    game::{
        Session, chore,
        launcher::Launcher,
        library::{Folder, Library},
        preferences::mute_button,
        saved_game::{Reading, SavedGame},
        scenes::Arenas,
        stage::Stage,
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        unsaved,
        words::{Language, word, word_with},
    },
    robot::Robot,
};

/// A game that was only looked at does not take the place of one of the last few that were played.
const RECENT_GAMES: usize = 3;
const RAIL_WIDTH: f32 = 160.0;

/// Kept robots that the next game starts from.
#[derive(Resource, Default)]
pub struct Founders(pub Vec<Robot>);

#[derive(Resource, Default)]
struct LastGame(Option<GameCard>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Founders>().init_resource::<LastGame>().add_systems(OnEnter(Screen::Start), find_last_game);
    add_screen(app, Screen::Start, show_start);
}

fn find_last_game(
    mut commands: Commands,
    (mut last, mut backstage): (ResMut<LastGame>, ResMut<Backstage>),
    folder: Res<Folder>,
    session: Option<Res<Session>>,
) {
    // A game that could not be saved is in no file, but must still be there to go back to.
    let unsaved = session.as_ref().filter(|session| session.is_unsaved());
    last.0 = unsaved.map(|session| GameCard::in_hand(session.game().clone(), &mut backstage));
    if last.0.is_some() {
        return;
    }
    let paths = folder.home.saved_games();
    let just_played = session.zip(paths.first()).and_then(|(session, newest)| session.as_read_from(newest));
    if let Some(saved) = just_played.filter(|saved| !saved.game.is_untouched()) {
        last.0 = Some(GameCard::of_saved(saved, &mut backstage));
        return;
    }
    let is_long = SavedGame::are_long(paths.iter().take(RECENT_GAMES));
    chore::begin_if_long(is_long, &mut commands, move || read_recent(paths), choose_last_game);
}

/// Newest first, until one has been played in.
fn read_recent(paths: Vec<PathBuf>) -> Vec<Reading> {
    let mut untouched = 0;
    let goes_on = |Reading(_, read): &Reading| {
        read.as_ref().ok().is_none_or(|saved| {
            untouched += 1;
            saved.game.is_untouched() && untouched < RECENT_GAMES
        })
    };
    paths.into_iter().map(Reading::of).take_while_inclusive(goes_on).collect()
}

fn choose_last_game(
    In(readings): In<Vec<Reading>>,
    (mut last, mut backstage): (ResMut<LastGame>, ResMut<Backstage>),
    mut library: Library,
) {
    let games = readings.into_iter().filter_map(|reading| reading.open(&mut library));
    last.0 = games.min_by_key(|saved| saved.game.is_untouched()).map(|saved| GameCard::of_saved(saved, &mut backstage));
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
    let Page { ui, bar, body } = gui.page();
    let mut body = Row(body);
    show_bar(&mut commands, &gui, &ui, bar, &arenas, &mut launcher, &mut founders);
    show_rail(&mut commands, &ui, body.left(RAIL_WIDTH), &mut launcher);

    let last = last.0.as_ref().filter(|_| founders.0.is_empty());
    let (own_body, spare) = (founders.0.first().map(|robot| robot.body.clone()), usize::from(last.is_some()));
    let spare = if launcher.library.folder.progress.free_play {
        let cards = ArenaCards {
            arenas: &arenas,
            body: own_body.as_ref().unwrap_or(&arenas.scenes.body),
            spare: spare + 1,
            here: None,
            only_own: launcher.library.folder.settings.only_own_arenas,
        };
        let (choice, spare) = cards.show(&gui, &ui, &mut stage, body.0, &mut launcher.library.notices);
        let mut edited = Button::new(icon::PENCIL_SIMPLE, word("draw-arena")).put(&ui, spare[0]).then_some(None);
        match choice {
            Some(Choice::Edit(arena)) => edited = Some(Some(arena)),
            Some(Choice::Play(arena)) if founders.0.is_empty() => {
                commands.insert_resource(ChosenArena(arena));
                launcher.next_screen.set(Screen::Starters);
            }
            Some(Choice::Play(arena)) => launcher.start(arena, founders.0.clone(), None),
            None => {}
        }
        if let Some(arena) = edited {
            commands.insert_resource(Editor::open(arena.as_ref(), &arenas, &launcher.library));
            launcher.next_screen.set(Screen::Editor);
        }
        spare
    } else {
        let cards = ChallengeCards { arenas: &arenas, body: own_body.as_ref(), spare, shows_stars: true };
        let (choice, spare) = cards.show(&gui, &ui, &mut stage, body.0, &mut launcher.library);
        if let Some(challenge) = choice {
            launcher.take_up(&challenge, founders.0.clone());
        }
        spare
    };
    if let (Some(last), Some(rect)) = (last, spare.last())
        && (last.put(&ui, &mut stage, *rect, &word("carry-on"), icon::PLAY, Some(theme::GREEN)) || gui.key(Key::Enter))
    {
        launcher.carry_on(last);
    }
}

fn show_bar(
    commands: &mut Commands,
    gui: &Gui,
    ui: &Ui,
    mut bar: Row,
    arenas: &Arenas,
    launcher: &mut Launcher,
    founders: &mut Founders,
) {
    if Button::new(icon::GEAR, word("settings")).put(ui, bar.right(130.0)) {
        commands.insert_resource(SettingsOpen::default());
    }
    if Button::new(icon::TRANSLATE, Language::spoken().name.to_owned()).put(ui, bar.right(TOOL.x)) {
        commands.insert_resource(SettingsOpen { is_about_computer: true });
    }
    mute_button(ui, bar.right(TOOL.x), &mut launcher.library);
    for (sign, label, screen) in
        [(icon::FOLDER_OPEN, "my-games", Screen::MyGames), (icon::TREASURE_CHEST, "my-robots", Screen::MyRobots)]
    {
        if Button::new(sign, word(label)).put(ui, bar.right(140.0)) {
            commands.insert_resource(Robots::own(&launcher.library.folder.home));
            launcher.next_screen.set(screen);
        }
    }
    if !founders.0.is_empty() {
        if gui.back_button(ui, &mut bar) {
            founders.0.clear();
        }
        return theme::heading(ui, bar.0, &word_with("with-kept-robots", "count", founders.0.len()), 32.0);
    }
    if Button::new(icon::ROBOT, arenas.scenes.body_title(&arenas.scenes.body)).put(ui, bar.right(160.0)) {
        launcher.next_screen.set(Screen::Bodies);
    }
    if Button::new(icon::USERS, face_of(launcher.library.folder.settings.player).name())
        .named(word("choose-player"))
        .put(ui, bar.right(120.0))
    {
        launcher.next_screen.set(Screen::Players);
    }
    unsaved::sign(ui, &mut bar, &mut launcher.library);
    theme::sign(ui, bar.left(64.0).center(), icon::EGG_CRACK, 60.0, theme::AMBER);
    theme::caption_from_left(ui, bar.0, &word("title"), 48.0, theme::AMBER);
}

/// The first two change the cards, and the rest are screens of their own.
fn show_rail(commands: &mut Commands, ui: &Ui, rail: Rect, launcher: &mut Launcher) {
    let (mut rail, height) = (Row(rail), (rail.height() - 30.0 - 6.0 * theme::GAP) / 6.0);
    for (sign, label, is_free) in [(icon::STAR, "challenges", false), (icon::SHAPES, "free-play", true)] {
        if Button::new(sign, word(label))
            .selected(launcher.library.folder.progress.free_play == is_free)
            .put(ui, rail.top(height))
        {
            launcher.library.show_free_play(is_free);
        }
    }
    rail.top(30.0);
    if Button::new(icon::FLAG_CHECKERED, word("race")).put(ui, rail.top(height)) {
        commands.insert_resource(Robots::everybodys(&launcher.library.folder.home));
        launcher.next_screen.set(Screen::MyRobots);
    }
    if Button::new(icon::WRENCH, word("workshop")).put(ui, rail.top(height)) {
        commands.remove_resource::<Workshop>();
        launcher.next_screen.set(Screen::Workshop);
    }
    if Button::new(icon::FLASK, word("lab")).put(ui, rail.top(height)) {
        launcher.open_lab(None);
    }
    if Button::new(icon::BACKPACK, word("share")).put(ui, rail.top(height)) {
        commands.insert_resource(SharingWork::of(&launcher.library.folder.home));
    }
}
