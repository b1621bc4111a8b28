//! The main screen: watch the robots, pick parents, and breed.

mod hatching;
mod nests;
mod tile;
mod triumph;

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton, Rect, Ui, vec2};
use itertools::Itertools;

use super::{Screen, Teaching, add_screen, arena_cards::show_trouble, close_up::CloseUp, more::MoreOpen};
use crate::{
    breed::{Backstage, Hint},
    game::{
        Picked, Session, Shown, camera, guide,
        library::Library,
        own_arenas::OwnArenas,
        session::Tap,
        stage::Stage,
        stars,
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        unsaved,
        words::{word, word_with},
    },
};
use tile::{Tile, TileTap};

/// The hand waits until the robots have been seen driving for so long.
const WATCH_FIRST_S: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Breeding, show_breeding);
    app.add_plugins(triumph::plugin);
}

fn show_breeding(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut session, mut stage, mut library): (ResMut<Session>, ResMut<Stage>, Library),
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
    let was_hatching = session.is_hatching();
    if !hatching::advance(&gui, &mut session) {
        session.playback.advance(&gui);
    }

    let (game, file) = (session.game(), own.file_of(session.game().arena()));
    let trouble = file.filter(|file| file.error.is_some() || !file.warnings.is_empty());
    let prompt = if game.challenge().is_some() { "" } else { &game.arena().challenge };
    if trouble.is_some() || !prompt.is_empty() {
        let strip = body.top(40.0);
        theme::heading(&ui, strip.shrink2(vec2(50.0, 0.0)), prompt, 28.0);
        trouble.into_iter().for_each(|file| show_trouble(&ui, strip, file, &mut library.notices));
    }
    let breed_button = side.bottom(if game.challenge().is_some() { 120.0 } else { 150.0 });
    if let Some(challenge) = game.challenge() {
        let won = library.folder.progress.stars_in(challenge);
        stars::show_goal(&ui, &mut stage, side.top(stars::goal_height(challenge)), challenge, won);
    }
    let nests = nests::show(&ui, &mut stage, &session, side);

    let tiles = tile::places(body.0, robots.len(), game.arena(), stage.eye.is_3d);
    camera::steer(&gui, body.0, PointerButton::Primary, &mut stage.eye);
    // The hand has the worst robot taught, and the best picked and kept.
    let by_promise =
        robots.iter().map(|(_, shown, _)| (tile::promise(shown), shown.place)).minmax_by(|a, b| a.0.total_cmp(&b.0));
    let has_watched = session.seconds_shown(0) > WATCH_FIRST_S || session.playback.is_finished();
    let (worst, best) = by_promise.into_option().filter(|_| has_watched).map(|(worst, best)| (worst.1, best.1)).unzip();
    for (&(robot, shown, picked), &rect) in robots.iter().zip(&tiles) {
        let hint =
            [(worst, Hint::Teach), (best, Hint::Look)].into_iter().find(|(place, _)| *place == Some(shown.place));
        let tile =
            Tile { rect, shown, hint: hint.map(|(_, hint)| hint), shares: picked.map_or(0, |picked| picked.shares) };
        match tile.put(&gui, &ui, &mut stage, &session, &nests) {
            Some(TileTap::Pick) => drop(taps.write(Tap::Pick(robot))),
            Some(TileTap::TakeBack) => drop(taps.write(Tap::TakeBack(robot))),
            Some(TileTap::SkipHatching) => hatching::end(&gui, &mut session),
            Some(TileTap::Enlarge) => {
                let robot = session.game().at_place(shown.place);
                commands.insert_resource(CloseUp::of(robot, Screen::Breeding, &session, &mut backstage));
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
    taps.write_batch(gui.digit().and_then(robot_at).map(Tap::Pick));
    let last_pick = session.game().picks.robots().last().copied();
    taps.write_batch(last_pick.filter(|_| gui.key(Key::Backspace)).and_then(robot_at).map(Tap::TakeBack));
    guide::offer(
        &gui,
        Hint::Pick,
        best.and_then(|best| tiles.get(best).copied()).unwrap_or(Rect::NOTHING),
        last_pick.is_some(),
    );

    let breed = Button::new(icon::EGG_CRACK, word("breed")).main().enabled(last_pick.is_some()).hinted(Hint::Breed);
    if breed.put(&ui, breed_button) || gui.key(Key::Enter) {
        taps.write(Tap::Breed);
    }
    guide::offer(&gui, Hint::Breed, Rect::NOTHING, was_hatching);

    if Button::new(icon::HOUSE, word("home")).put(&ui, bar.left(TOOL.x)) {
        next_screen.set(Screen::Start);
    }
    rounds(&gui, &ui, &mut bar, &mut session);
    if Button::new(icon::DOTS_THREE, word("more-things")).put(&ui, bar.right(TOOL.x)) {
        commands.insert_resource(MoreOpen);
    }
    camera::view_button(&gui, &ui, bar.right(theme::SIDE_WIDTH - TOOL.x - theme::GAP), &mut stage.eye);
    if Button::new(icon::DICE_FIVE, word("dice")).put(&ui, bar.right(150.0)) {
        session.change().roll_dice(&mut backstage);
        gui.settle();
    }
    session.playback.play_button(&gui, &ui, bar.left(TOOL.x));
    if Button::new(icon::SKIP_FORWARD, word("skip")).enabled(!session.playback.is_finished()).put(&ui, bar.left(TOOL.x))
    {
        session.hatching_s = None;
        session.playback.skip();
    }
    unsaved::sign(&ui, &mut bar, &mut library);
    session.playback.show_progress(&ui, bar.0);
}

/// Undo, and the round's number. Redo's button is behind More.
fn rounds(gui: &Gui, ui: &Ui, bar: &mut Row, session: &mut Session) {
    let game = session.game();
    let undo = Button::new(icon::ARROW_U_UP_LEFT, word("undo")).enabled(game.can_undo()).put(ui, bar.left(TOOL.x));
    theme::heading(ui, bar.left(220.0), &word_with("round", "number", game.shown().number), 34.0);
    if game.can_undo() && (undo || gui.key(Key::Z)) {
        session.change().undo().ok();
    } else if game.can_redo() && gui.key(Key::Y) {
        session.change().redo().ok();
    }
}
