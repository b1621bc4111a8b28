//! The main screen: watch the robots, pick parents, and breed.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui, vec2};

use super::{Screen, Teaching, add_screen, arena_cards::show_trouble, close_up::CloseUp, marks, more::MoreOpen};
use crate::{
    breed::{Backstage, Picks},
    game::{
        Picked, Session, Shown,
        notices::Notices,
        own_arenas::OwnArenas,
        playback::Playback,
        session::Tap,
        stage::{self, Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        words::{word, word_with},
    },
    picture::robot_colour,
};

/// Beside each arena, so that no button hides a robot in a corner.
const STRIP_WIDTH: f32 = 60.0;
const FRAME: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Breeding, show_breeding);
}

fn show_breeding(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut session, mut stage, mut notices): (ResMut<Session>, ResMut<Stage>, ResMut<Notices>),
    (mut backstage, own): (ResMut<Backstage>, Res<OwnArenas>),
    robots: Query<(Entity, &Shown, Option<&Picked>)>,
    mut taps: MessageWriter<Tap>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut side = Row(body.right(theme::SIDE_WIDTH));
    let mut robots: Vec<_> = robots.iter().collect();
    robots.sort_by_key(|(_, shown, _)| shown.place);
    session.playback.advance(&gui);

    let (arena, file) = (session.game().arena(), own.file_of(session.game().arena()));
    let trouble = file.filter(|file| file.error.is_some() || !file.warnings.is_empty());
    if trouble.is_some() || !arena.challenge.is_empty() {
        let strip = body.top(40.0);
        theme::heading(&ui, strip.shrink2(vec2(50.0, 0.0)), &arena.challenge, 28.0);
        trouble.into_iter().for_each(|file| show_trouble(&ui, strip, file, &mut notices));
    }
    let border = vec2(STRIP_WIDTH + FRAME, 2.0 * FRAME);
    let tiles = theme::grid(body.0, robots.len(), stage::shape_of(session.game().arena()), border, theme::GAP);
    for ((robot, shown, picked), rect) in robots.iter().zip(tiles) {
        match tile(&ui, &mut stage, &session, rect, shown, picked.map_or(0, |picked| picked.shares)) {
            Some(TileTap::Pick) => drop(taps.write(Tap::Pick(*robot))),
            Some(TileTap::Enlarge) => {
                commands.insert_resource(CloseUp::of(
                    session.game().at_place(shown.place),
                    Screen::Breeding,
                    &session,
                    &mut backstage,
                ));
                next_screen.set(Screen::CloseUp);
            }
            Some(TileTap::Teach) => {
                commands.insert_resource(Teaching::of(shown.place, session.game()));
                next_screen.set(Screen::Teaching);
            }
            None => {}
        }
    }
    let robot_at = |place: usize| robots.get(place).map(|(robot, ..)| *robot);
    taps.write_batch(gui.digits().into_iter().filter_map(robot_at).map(Tap::Pick));

    let breed_button = side.bottom(150.0);
    let last_pick = session.game().picks.robots().last().copied().filter(|_| gui.key(Key::Backspace));
    taps.write_batch(parents(&ui, &mut stage, &session, side).or(last_pick).and_then(robot_at).map(Tap::TakeBack));
    let breed = Button::new(icon::EGG_CRACK, word("breed")).main().enabled(!session.game().picks.robots().is_empty());
    if breed.put(&ui, breed_button) || gui.key(Key::Enter) {
        taps.write(Tap::Breed);
    }

    if Button::new(icon::HOUSE, word("home")).put(&ui, bar.left(TOOL.x)) {
        next_screen.set(Screen::Start);
    }
    if Button::new(icon::DOTS_THREE, word("more-things")).put(&ui, bar.right(TOOL.x)) {
        commands.insert_resource(MoreOpen);
    }
    if Button::new(icon::DICE_FIVE, word("dice")).put(&ui, bar.right(130.0)) {
        session.change().roll_dice(&mut backstage);
        gui.settle();
    }
    if let Some(why) = &session.unsaved
        && Button::new(icon::WARNING, word("not-saved")).coloured(theme::AMBER).put(&ui, bar.right(124.0))
    {
        notices.add("save-failed", why);
    }
    bar.left(20.0);
    rounds(&gui, &ui, &mut bar, &mut session);
    session.playback.controls(&gui, &ui, &mut bar.middle(Playback::CONTROLS_WIDTH));
}

enum TileTap {
    Pick,
    Enlarge,
    Teach,
}

fn tile(
    ui: &Ui,
    stage: &mut Stage,
    session: &Session,
    rect: Rect,
    Shown { place, run }: &Shown,
    shares: usize,
) -> Option<TileTap> {
    let game = session.game();
    let whole = theme::tappable(ui, rect, &word_with("robot", "number", place + 1));
    let fill = if session.playback.whose_turn() == Some(*place) { theme::SKY } else { theme::CARD };
    stage.plate(rect, theme::lit_if_hovered(if shares > 0 { theme::AMBER } else { fill }, &whole));
    let (strip, picture) = rect.split_left_right_at_x(rect.left() + STRIP_WIDTH);
    let view = stage.arena(picture.shrink(FRAME).with_min_x(picture.left()), game.arena());
    stage.run(view, game.body(), robot_colour(*place), run, session.seconds_shown(*place));

    theme::badge(ui, strip.center_top() + vec2(0.0, 30.0), 21.0, *place);
    theme::hearts(ui, picture.center_top() + vec2(0.0, 6.0), 34.0, shares);
    if shares == 0 && game.picks.robots().len() < Picks::MOST {
        theme::empty_heart(ui, picture.center_top() + vec2(0.0, 6.0), 30.0);
    }
    marks::draw(ui, picture.right_top() + vec2(-18.0, 8.0), 16.0, game.member(game.at_place(*place)));

    let mut tap = theme::is_tapped(&whole).then_some(TileTap::Pick);
    let mut strip = Row(strip.shrink2(vec2(4.0, 0.0)).with_min_y(strip.top() + 60.0));
    let tools = [
        (icon::MAGNIFYING_GLASS_PLUS, "enlarge", TileTap::Enlarge),
        (icon::GRADUATION_CAP, "teach-robot", TileTap::Teach),
    ];
    for (index, (sign, label, tool)) in tools.into_iter().enumerate() {
        // A small tile has room for the first alone; the close-up offers the other.
        if (index == 0 || strip.0.height() >= 60.0)
            && Button::new(sign, word_with(label, "number", place + 1)).sign_only().put(ui, strip.top(56.0))
        {
            tap = Some(tool);
        }
    }
    tap
}

/// Three nests, which fill as robots are picked. Returns the place of one that was tapped to take it back.
fn parents(ui: &Ui, stage: &mut Stage, session: &Session, mut side: Row) -> Option<usize> {
    theme::heading(ui, side.top(34.0), &word("pick-parents"), 26.0);
    let height = ((side.0.height() + theme::GAP) / Picks::MOST as f32 - theme::GAP).min(170.0);
    let mut taken_back = None;
    for nest in 0..Picks::MOST {
        let rect = side.top(height);
        let Some(&place) = session.game().picks.robots().get(nest) else {
            stage.plate(rect, theme::CARD.lerp_to_gamma(theme::BACKGROUND, 0.35));
            theme::sign(ui, rect.center(), icon::HEART, 56.0, theme::RAISED);
            continue;
        };
        if theme::is_tapped(&theme::tappable(ui, rect, &word_with("take-back", "number", place + 1))) {
            taken_back = Some(place);
        }
        stage.plate(rect, theme::AMBER);
        stage.portrait(
            rect.shrink(12.0),
            Appearance { body: session.game().body(), colour: robot_colour(place), readings: &[] },
        );
        theme::badge(ui, rect.left_top() + vec2(24.0, 24.0), 17.0, place);
        theme::sign(ui, rect.right_top() + vec2(-22.0, 22.0), icon::X, 24.0, theme::BACKGROUND);
    }
    taken_back
}

/// The round's number, between undo and redo.
fn rounds(gui: &Gui, ui: &Ui, bar: &mut Row, session: &mut Session) {
    let game = session.game();
    let undo = Button::new(icon::ARROW_U_UP_LEFT, word("undo")).enabled(game.can_undo()).put(ui, bar.left(TOOL.x));
    theme::heading(ui, bar.left(160.0), &word_with("round", "number", game.shown().number), 32.0);
    let redo = Button::new(icon::ARROW_U_UP_RIGHT, word("redo")).enabled(game.can_redo()).put(ui, bar.left(TOOL.x));
    if game.can_undo() && (undo || gui.key(Key::Z)) {
        session.change().undo().ok();
    } else if game.can_redo() && (redo || gui.key(Key::Y)) {
        session.change().redo().ok();
    }
}
