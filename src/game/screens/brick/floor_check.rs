//! "Ready for the floor?": the robot, and twenty that were built a little differently, all at once.

use bevy::prelude::*;
use bevy_egui::egui::{Key, vec2};

use super::Delivery;
use crate::{
    evolve::Readiness,
    game::{
        chore,
        playback::Playback,
        screens::{Screen, add_screen},
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, icon},
        words::{phrase, word},
    },
    picture::Rgb,
};

const ALIKE: Rgb = [0x6F, 0xCF, 0x97];
const UNLIKE: Rgb = [0xF2, 0x99, 0x4A];

#[derive(Resource)]
struct FloorCheck {
    readiness: Readiness,
    playback: Playback,
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::FloorCheck, show_floor_check);
}

pub(super) fn begin(commands: &mut Commands, delivery: &Delivery) {
    let (robot, arena) = (delivery.fitted.as_ref().unwrap_or(&delivery.original).clone(), delivery.arena.clone());
    chore::begin(commands, move || Readiness::of(&robot, &arena), enter);
}

fn enter(In(readiness): In<Readiness>, mut commands: Commands, mut next_screen: ResMut<NextState<Screen>>) {
    let mut playback = Playback::default();
    playback.restart(readiness.runs[0].seconds(), 1);
    commands.insert_resource(FloorCheck { readiness, playback });
    next_screen.set(Screen::FloorCheck);
}

fn show_floor_check(
    gui: Res<Gui>,
    (delivery, check, mut stage): (Res<Delivery>, ResMut<FloorCheck>, ResMut<Stage>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let FloorCheck { readiness, playback } = check.into_inner();
    playback.advance(&gui);
    let Page { mut ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut side = Row(body.right(theme::WIDE_SIDE_WIDTH));
    let (view, seconds) = (stage.world(body.0, &delivery.arena, None), playback.seconds_for(0));
    let verdicts = || readiness.likenesses.iter().map(|likeness| *likeness >= Readiness::ALIKE);
    for (run, is_alike) in readiness.runs[1..].iter().zip(verdicts()) {
        stage.trail_until(view, run, seconds, if is_alike { ALIKE } else { UNLIKE });
    }
    stage.run(view, Appearance::of(&delivery.body, delivery.original.look()), &readiness.runs[0], seconds);

    let is_done = Button::new(icon::CHECK, word("ok")).main().put(&ui, side.bottom(110.0)) || gui.key(Key::Enter);
    stage.plate(side.0, theme::CARD);
    let mut space = Row(side.0.shrink(14.0));
    let (sign, colour, verdict) = match readiness.is_ready() {
        true => (icon::SMILEY, theme::GREEN, "floor-ready"),
        false => (icon::SMILEY_MEH, theme::AMBER, "floor-unready"),
    };
    theme::sign(&ui, space.top(100.0).center(), sign, 100.0, colour);
    theme::paragraph(&ui, space.top(100.0), &word(verdict), 26.0, colour);
    let counts = [("alike", readiness.alike().into()), ("all", Readiness::BODIES.into())];
    theme::paragraph(&ui, space.bottom(100.0), &phrase("floor-alike", counts), 22.0, theme::TEXT);
    for (rect, is_alike) in
        theme::grid(space.0, Readiness::BODIES, vec2(1.0, 1.0), vec2(0.0, 0.0), 6.0).iter().zip(verdicts())
    {
        let (sign, colour) = if is_alike { (icon::CHECK_CIRCLE, ALIKE) } else { (icon::QUESTION, UNLIKE) };
        theme::sign(&ui, rect.center(), sign, rect.height(), theme::colour(colour));
    }

    if gui.back_button(&ui, &mut bar) || is_done {
        next_screen.set(Screen::Plugs);
    }
    theme::heading(&ui, bar.left(420.0), &word("floor-check-title"), 30.0);
    playback.controls(&gui, &mut ui, bar);
}
