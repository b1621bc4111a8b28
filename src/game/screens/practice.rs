//! Practise alone: choose what for, and watch the best so far get better.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key};

use super::{
    Screen, add_screen,
    cards::{self, GameCard},
    starters::{Talents, load_talents},
};
use crate::{
    breed::{Backstage, Practice},
    game::{
        Session,
        playback::progress_bar,
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, icon},
        words::word,
    },
    picture::robot_colour,
    sim::Run,
};

/// Slow enough to watch, and to stop.
const GENERATIONS_A_SECOND: f32 = 16.0;
const GENERATIONS_A_PICTURE: usize = 5;

/// The game's own card, which stands for the taste learnt from the picks.
#[derive(Resource)]
struct Choosing(GameCard);

#[derive(Resource)]
struct Practising {
    /// Taken when it is finished.
    practice: Option<Practice>,
    best_run: Run,
    generations_due: f32,
}

pub(super) fn plugin(app: &mut App) {
    let begin = |mut commands: Commands, session: Res<Session>, mut backstage: ResMut<Backstage>| {
        commands.insert_resource(Choosing(GameCard::in_hand(session.game().clone(), &mut backstage)));
        commands.remove_resource::<Practising>();
    };
    app.add_systems(
        OnEnter(Screen::Practice),
        ((|session: Res<Session>| session.game().body().clone()).pipe(load_talents), begin),
    );
    let systems =
        (show_practising.run_if(resource_exists::<Practising>), show_aims.run_if(not(resource_exists::<Practising>)));
    add_screen(app, Screen::Practice, systems.chain());
}

fn show_aims(
    mut commands: Commands,
    gui: Res<Gui>,
    (session, choosing, talents): (Res<Session>, Res<Choosing>, Res<Talents>),
    (mut stage, mut backstage): (ResMut<Stage>, ResMut<Backstage>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let (Page { ui, mut bar, body }, game) = (gui.page(), session.game());
    theme::heading(&ui, bar.middle(900.0).0, &word("choose-practice"), 32.0);
    if gui.back_button(&ui, &mut bar) {
        next_screen.set(Screen::Breeding);
    }
    let places = cards::places(body, 1 + talents.0.len());
    let mut aim =
        choosing.0.put(&ui, &mut stage, places[0], &word("my-taste"), icon::HEART, Some(theme::AMBER)).then_some(None);
    if !game.has_taste() {
        cards::veil(&ui, places[0], &word("no-taste"));
    }
    for (place, (talent, rect)) in (1..).zip(talents.0.iter().zip(&places[1..])) {
        if talent.put(&gui, &ui, &mut stage, (place, *rect), game.arena(), game.body()) {
            aim = Some(Some(&talent.goal));
        }
    }
    // An aim that is refused has said why on its card.
    if let Some(Ok(practice)) = aim.map(|goal| game.start_practice(goal, &mut backstage)) {
        commands.insert_resource(Practising {
            best_run: practice.best_run(&mut backstage),
            practice: Some(practice),
            generations_due: 0.0,
        });
        gui.settle();
    }
}

fn show_practising(
    gui: Res<Gui>,
    (mut session, practising): (ResMut<Session>, ResMut<Practising>),
    (mut stage, mut backstage): (ResMut<Stage>, ResMut<Backstage>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Practising { practice: held, best_run, generations_due } = practising.into_inner();
    let Some(practice) = held else { return };
    // At most one generation a frame, so that a slow computer still answers the Stop button.
    *generations_due = (*generations_due + gui.frame_s() * GENERATIONS_A_SECOND).min(2.0);
    if *generations_due >= 1.0 {
        *generations_due -= 1.0;
        practice.advance(&mut backstage);
        if practice.generations().is_multiple_of(GENERATIONS_A_PICTURE) {
            *best_run = practice.best_run(&mut backstage);
        }
    }
    gui.request_repaint();

    let Page { ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let side = Row(body.right(theme::WIDE_SIDE_WIDTH)).bottom(150.0);
    let view = stage.world(body.0, session.game().arena(), None);
    stage.run(view, Appearance::of(practice.best_body(), robot_colour(0)), best_run, best_run.seconds());
    let is_cancelled = gui.back_button(&ui, &mut bar);
    theme::heading(&ui, bar.left(300.0), &word("practising"), 32.0);
    progress_bar(
        ui.painter(),
        bar.0.shrink2(egui::vec2(10.0, 20.0)),
        practice.generations() as f32 / Practice::GENERATIONS as f32,
    );

    let is_stopped =
        Button::new(icon::STOP, word("stop")).main().put(&ui, side) || gui.key(Key::Enter) || gui.key(Key::Space);
    if let Some(practice) = held.take_if(|practice| is_stopped || is_cancelled || practice.is_done()) {
        if !is_cancelled {
            session.change().finish_practice(practice, &mut backstage);
        }
        next_screen.set(Screen::Breeding);
    }
}
