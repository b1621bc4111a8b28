//! One robot, large: one on the screen, or any ancestor.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui, vec2};

use super::{Delivery, Screen, Teaching, add_screen, keep::Keeping, marks};
use crate::{
    breed::{Backstage, Game, Origin, RobotId},
    game::{
        Session, Shown,
        playback::Playback,
        scenes::Scenes,
        session::Tap,
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, icon},
        words::{word, word_with},
    },
    picture::robot_colour,
    sim::Run,
};

#[derive(Resource)]
pub struct CloseUp {
    robot: RobotId,
    run: Run,
    playback: Playback,
    came_from: Screen,
    pub is_kept: bool,
}

impl CloseUp {
    /// It plays from the start, at the speed of the main screen.
    pub fn of(robot: RobotId, came_from: Screen, session: &Session, backstage: &mut Backstage) -> Self {
        let (game, mut playback) = (session.game(), session.playback.clone());
        let run = game.runs_of(&game.generations()[robot.generation], backstage).swap_remove(robot.place);
        playback.restart(run.seconds(), 1);
        Self { robot, run, playback, came_from, is_kept: false }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::CloseUp, show_close_up);
}

fn show_close_up(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut session, mut close_up): (ResMut<Session>, ResMut<CloseUp>),
    (mut stage, mut backstage): (ResMut<Stage>, ResMut<Backstage>),
    (robots, scenes): (Query<(Entity, &Shown)>, Res<Scenes>),
    mut taps: MessageWriter<Tap>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    close_up.playback.advance(&gui);
    let (game, robot, seconds) = (session.game(), close_up.robot, close_up.playback.seconds_for(0));
    let generation = &game.generations()[robot.generation];
    let Page { ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut side = Row(body.right(theme::WIDE_SIDE_WIDTH));
    let view = stage.arena(body.0, game.arena_of(generation));
    stage.run(view, game.body(), robot_colour(robot.place), &close_up.run, seconds);

    let is_on_screen = close_up.came_from == Screen::Breeding;
    let mut last_row = Row(side.bottom(96.0));
    if is_on_screen && Button::new(icon::GRADUATION_CAP, word("teach")).put(&ui, last_row.left(140.0)) {
        commands.insert_resource(Teaching::of(robot.place, game));
        next_screen.set(Screen::Teaching);
    }
    let keep =
        if close_up.is_kept { Button::new(icon::CHECK, word("kept")) } else { Button::new(icon::STAR, word("keep")) };
    if keep.enabled(!close_up.is_kept).put(&ui, last_row.0) {
        commands.insert_resource(Keeping::of(robot, game));
    }
    let choose = if is_on_screen {
        Button::new(icon::HEART, word("pick"))
    } else {
        Button::new(icon::GIT_BRANCH, word("branch"))
    };
    let is_chosen = choose.coloured(theme::AMBER).put(&ui, side.bottom(96.0)) || gui.key(Key::Enter);
    let shares = if is_on_screen { game.picks.shares(robot.place) } else { 0 };
    let about = portrait_card(&ui, &mut stage, side.0, game, robot, close_up.run.readings_at(seconds));
    describe(&ui, about, game, robot, shares);

    if gui.back_button(&ui, &mut bar) {
        next_screen.set(close_up.came_from);
    }
    if Button::new(icon::PAPER_PLANE_RIGHT, word("to-brick")).coloured(theme::SKY).put(&ui, bar.left(230.0)) {
        let arena = game.arena_of(generation);
        next_screen.set(Delivery::begin(&mut commands, game.robot(robot), arena, Screen::CloseUp, &scenes));
    }
    let count = generation.robots.len();
    let mut other = gui.digits().into_iter().rfind(|other| *other < count);
    for (sign, label, step) in [(icon::CARET_RIGHT, "next", 1), (icon::CARET_LEFT, "previous", count - 1)] {
        if Button::new(sign, word(label)).put(&ui, bar.right(140.0)) {
            other = Some((robot.place + step) % count);
        }
    }
    close_up.playback.controls(&gui, &ui, &mut bar.middle(Playback::CONTROLS_WIDTH));
    if let Some(place) = other {
        *close_up = CloseUp::of(RobotId { place, ..robot }, close_up.came_from, &session, &mut backstage);
    }
    if is_chosen && is_on_screen {
        taps.write_batch(
            robots.iter().filter(|(_, shown)| shown.place == robot.place).map(|(entity, _)| Tap::Pick(entity)),
        );
    } else if is_chosen {
        session.change().branch_from(robot);
        next_screen.set(Screen::Breeding);
    }
}

/// A robot's number, name and picture, with those sensors lit. Returns the space left below them.
pub fn portrait_card(ui: &Ui, stage: &mut Stage, card: Rect, game: &Game, robot: RobotId, lit: &[f32]) -> Row {
    let member = game.member(robot);
    stage.plate(card, theme::CARD);
    let mut space = Row(card.shrink(14.0));
    let name = if member.name.is_empty() { word_with("robot", "number", robot.place + 1) } else { member.name.clone() };
    let mut title = Row(space.top(48.0));
    theme::badge(ui, title.left(48.0).center(), 22.0, robot.place);
    theme::heading(ui, title.0, &name, 30.0);
    let mat = space.top((space.0.height() - 90.0).min(space.0.width()));
    stage.plate(mat, theme::MAT);
    let appearance = Appearance { body: game.body(), colour: robot_colour(robot.place), readings: lit };
    stage.portrait(mat.shrink(0.14 * mat.height()), appearance);
    marks::draw(ui, mat.right_top() + vec2(-22.0, 22.0), 17.0, member);
    space
}

fn describe(ui: &Ui, mut space: Row, game: &Game, robot: RobotId, shares: usize) {
    let member = game.member(robot);
    let parent = member
        .parent
        .filter(|_| member.origin == Origin::Baby)
        .map(|parent| word_with("child-of", "number", parent + 1));
    let background: Vec<String> = parent.into_iter().chain(marks::of(member).map(|(.., label)| label)).collect();
    theme::caption(ui, space.bottom(30.0), &background.join(", "), 20.0, theme::FAINT_TEXT);
    theme::hearts(ui, space.0.center(), 40.0, shares);
}
