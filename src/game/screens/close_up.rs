//! One robot, large.

use bevy::prelude::*;
use bevy_egui::egui::{Key, vec2};

use super::{Screen, add_screen, cards, keep::Keeping};
use crate::{
    game::{
        Picked, Session, Shown,
        playback::Playback,
        session::Tap,
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, icon},
        words::{word, word_with},
    },
    picture::robot_colour,
};

#[derive(Resource)]
pub struct CloseUp {
    place: usize,
    playback: Playback,
    pub is_kept: bool,
}

impl CloseUp {
    /// It plays from the start, at the speed of the main screen.
    pub fn of(place: usize, session: &Session) -> Self {
        let mut playback = session.playback.clone();
        playback.restart(session.game().shown().seconds, 1);
        Self { place, playback, is_kept: false }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::CloseUp, show_close_up);
}

fn show_close_up(
    mut commands: Commands,
    gui: Res<Gui>,
    (session, mut close_up, mut stage): (Res<Session>, ResMut<CloseUp>, ResMut<Stage>),
    robots: Query<(Entity, &Shown, Option<&Picked>)>,
    mut taps: MessageWriter<Tap>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let (game, place) = (session.game(), close_up.place);
    let Some((robot, Shown { run, .. }, picked)) = robots.iter().find(|(_, shown, _)| shown.place == place) else {
        return next_screen.set(Screen::Breeding);
    };
    let Page { mut ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut side = Row(body.right(290.0));
    let (member, colour, shares) =
        (&game.shown().robots[place], robot_colour(place), picked.map_or(0, |picked| picked.shares));
    close_up.playback.advance(&gui);
    let seconds = close_up.playback.seconds_for(0);

    let view = stage.arena(body.0, game.arena());
    stage.run(view, game.body(), colour, run, seconds);

    let keep =
        if close_up.is_kept { Button::new(icon::CHECK, word("kept")) } else { Button::new(icon::STAR, word("keep")) };
    if keep.enabled(!close_up.is_kept).put(&ui, side.bottom(96.0)) {
        commands.insert_resource(Keeping::of(place, game));
    }
    if Button::new(icon::HEART, word("pick")).coloured(theme::AMBER).put(&ui, side.bottom(96.0)) || gui.key(Key::Enter)
    {
        taps.write(Tap::Pick(robot));
    }
    stage.plate(side.0, theme::CARD);
    let card = side.0;
    side.0 = card.shrink(14.0);
    let name = if member.name.is_empty() { word_with("robot", "number", place + 1) } else { member.name.clone() };
    let mut title = Row(side.top(52.0));
    theme::badge(&ui, title.left(48.0).center(), 22.0, place);
    theme::heading(&ui, title.0, &name, 30.0);
    let parent = member.parent.map(|parent| word_with("child-of", "number", parent + 1)).unwrap_or_default();
    theme::caption(&ui, side.bottom(30.0), &parent, 20.0, theme::FAINT_TEXT);
    theme::hearts(&ui, side.bottom(40.0).center(), 40.0, shares);
    let mat = theme::fit(side.0, vec2(1.0, 1.0));
    stage.plate(mat, theme::MAT);
    stage.portrait(
        mat.shrink(0.17 * mat.width()),
        Appearance { body: game.body(), colour, readings: run.readings_at(seconds) },
    );

    if cards::back_button(&gui, &ui, &mut bar) {
        next_screen.set(Screen::Breeding);
    }
    let count = game.shown().robots.len();
    for (sign, label, step) in [(icon::CARET_RIGHT, "next", 1), (icon::CARET_LEFT, "previous", count - 1)] {
        if Button::new(sign, word(label)).put(&ui, bar.right(140.0)) {
            *close_up = CloseUp::of((place + step) % count, &session);
        }
    }
    if let Some(&other) = gui.digits().iter().rfind(|other| **other < count) {
        *close_up = CloseUp::of(other, &session);
    }
    close_up.playback.controls(&gui, &mut ui, &mut bar.middle(Playback::CONTROLS_WIDTH));
}
