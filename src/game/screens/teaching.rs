//! One robot runs without end, and the child presses Bad or Good.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, PointerButton, Rect, Ui};
use itertools::Itertools;

use super::{Screen, add_screen, close_up::portrait_card, marks};
use crate::{
    arena::Start,
    breed::{
        Backstage, Game, Hint,
        teach::{Blame, Lesson},
    },
    game::{
        Session, camera, guide,
        sound::Sound,
        stage::{Appearance, Lead, Stage, View},
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        words::word,
    },
    robot::Body,
    sim::Step,
};

/// The usual speed is the real one, so that a press is about what has just been seen.
const FAST_SPEED: f32 = 4.0;
const MOST_PRESSES_MARKED: usize = 12;

#[derive(Resource)]
pub struct Teaching {
    place: usize,
    pub lesson: Lesson,
    /// How far through the latest tick the picture is.
    tick_share: f32,
    is_paused: bool,
    is_fast: bool,
}

impl Teaching {
    pub fn of(place: usize, game: &Game) -> Self {
        Self { place, lesson: game.lesson(place), tick_share: 1.0, is_paused: false, is_fast: false }
    }

    fn advance(&mut self, gui: &Gui, tick_s: f32) {
        let was_blocked = self.lesson.now().blocked;
        self.tick_share += gui.frame_s() * if self.is_fast { FAST_SPEED } else { 1.0 } / tick_s;
        while self.tick_share > 1.0 {
            self.tick_share -= 1.0;
            self.lesson.advance();
        }
        if self.lesson.now().blocked && !was_blocked {
            gui.cue(Sound::Bump);
        }
        gui.request_repaint();
    }

    fn pose(&self) -> Step {
        let now = self.lesson.now();
        self.lesson.trail().nth_back(1).map_or(now, |before| before.towards(now, self.tick_share))
    }
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Teaching, show_teaching);
}

fn show_teaching(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut session, mut teaching): (ResMut<Session>, ResMut<Teaching>),
    (mut stage, mut backstage): (ResMut<Stage>, ResMut<Backstage>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let (Page { ui, mut bar, body }, game) = (gui.page(), session.game());
    let mut body = Row(body);
    let mut side = Row(body.right(theme::WIDE_SIDE_WIDTH));
    let (events, is_live) = (teaching.lesson.log().events.len(), !teaching.lesson.is_replaying());

    let robot = game.at_place(teaching.place);
    let appearance = Appearance::in_game(game, robot);
    camera::steer(&gui, body.0, PointerButton::Secondary, &mut stage.eye);
    let view = stage.world(body.0, game.arena(), Lead::of(teaching.pose(), appearance.body));
    session.judge.iter().for_each(|judge| judge.show_markers(&ui, &mut stage, view, None));
    let held_at = carry(&ui, view, body.0, &mut teaching.lesson, is_live);
    if held_at.is_none() && !teaching.is_paused && !gui.has_dialog() {
        teaching.advance(&gui, game.body().tick);
    }
    draw_robot(&ui, &mut stage, view, &teaching, appearance, held_at);

    let bad = Button::new(icon::THUMBS_DOWN, word("bad")).coloured(theme::RED).enabled(is_live).hinted(Hint::Bad);
    if bad.put(&ui, side.bottom(190.0)) || (is_live && gui.key(Key::Space)) {
        teaching.lesson.press_bad(&mut backstage);
        gui.cue(Sound::Bad);
        guide::offer(&gui, Hint::Bad, Rect::NOTHING, true);
    }
    let good = Button::new(icon::THUMBS_UP, word("good")).main().enabled(is_live);
    if good.put(&ui, side.bottom(84.0)) || (is_live && gui.key(Key::G)) {
        teaching.lesson.press_good();
        gui.cue(Sound::Good);
    }
    let blame = teaching.lesson.blame();
    let blamed = (0..game.body().sensors.len())
        .map(|sensor| f32::from(blame.is_some_and(|blame| blame.sensors.contains(&sensor))));
    let blamed: Vec<f32> = blamed.collect();
    let below = portrait_card(&ui, &mut stage, side.0, &game.name(robot), appearance.lit(&blamed), Some((game, robot)));
    match blame {
        Some(blame) => show_blame(&ui, below, blame, game.body()),
        None => show_hint(&ui, below, &teaching.lesson),
    }

    let back = bar.0.with_max_x(bar.0.left() + TOOL.x);
    let is_leaving = gui.back_button(&ui, &mut bar);
    guide::offer(&gui, Hint::Back, back, is_leaving);
    if is_leaving {
        next_screen.set(Screen::Breeding);
    }
    bar.left(20.0);
    camera::buttons(&mut commands, &gui, &ui, &mut bar, &mut stage.eye);
    tools(&gui, &ui, bar, &mut teaching);
    if teaching.lesson.log().events.len() != events {
        session.change().note_lesson(teaching.place, &teaching.lesson);
    }
}

/// The robot follows a finger or the mouse while it is down, and is put down where it lets go.
fn carry(ui: &Ui, view: View, space: Rect, lesson: &mut Lesson, is_live: bool) -> Option<Vec2> {
    let floor = theme::draggable(ui, space, &word("put-robot"), is_live);
    let at = view.place(theme::pointed_at(&floor)?);
    if theme::is_tapped(&floor) || floor.drag_stopped_by(PointerButton::Primary) {
        lesson.put(Start { at: at.round().into(), ..lesson.now().as_start() });
    }
    (floor.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down())).then_some(at)
}

fn draw_robot(
    ui: &Ui,
    stage: &mut Stage,
    view: View,
    teaching: &Teaching,
    appearance: Appearance,
    held_at: Option<Vec2>,
) {
    let (lesson, pose, colour) = (&teaching.lesson, teaching.pose(), appearance.paint.colour());
    let mut trail: Vec<Vec2> = lesson.trail().map(|step| step.at).collect();
    trail.pop();
    stage.trail(view, trail.into_iter().chain([pose.at]), colour);
    stage.robot_lifted(
        view,
        held_at.unwrap_or(pose.at),
        pose.ahead,
        f32::from(held_at.is_some()),
        appearance.lit(lesson.readings()),
    );
    // A mark shows once the robot has driven off it.
    let is_clear = |at: &Vec2| at.distance(pose.at) > 1.3 * appearance.body.radius;
    let presses: Vec<_> =
        lesson.presses().filter_map(|(is_good, at)| Some((is_good, view.point(at.filter(is_clear)?)))).collect();
    for (is_good, at) in presses.into_iter().tail(MOST_PRESSES_MARKED).filter(|(_, at)| view.rect.contains(*at)) {
        let (sign, fill) = if is_good { (icon::THUMBS_UP, theme::GREEN) } else { (icon::THUMBS_DOWN, theme::RED) };
        ui.painter().circle(at, 14.0, fill, (2.0, theme::TEXT));
        theme::sign(ui, at, sign, 17.0, theme::BACKGROUND);
    }
}

fn show_hint(ui: &Ui, mut space: Row, lesson: &Lesson) {
    let first_line = space.top(38.0);
    if lesson.was_praised() {
        theme::sign(ui, first_line.center(), icon::THUMBS_UP, 38.0, theme::GREEN);
        theme::heading(ui, space.0, &word("praised"), 20.0);
    } else if !lesson.is_replaying() {
        theme::caption(ui, first_line, &word("teach-hint"), 20.0, theme::FAINT_TEXT);
        theme::caption(ui, space.0, &word("put-hint"), 20.0, theme::FAINT_TEXT);
    }
}

/// The picture above lights the very sensors; this names their kinds.
fn show_blame(ui: &Ui, mut space: Row, blame: &Blame, body: &Body) {
    let senses = blame.sensors.iter().map(|sensor| marks::of_sense(body.sensors[*sensor].kind));
    let senses: Vec<_> = senses.unique().chain(blame.biases.then_some((icon::STEERING_WHEEL, "sense-habit"))).collect();
    theme::caption(ui, space.top(22.0), &word("changed"), 20.0, theme::FAINT_TEXT);
    for (rect, (sign, label)) in space.split(senses.len()).zip(senses) {
        let (top, bottom) = rect.expand2(egui::vec2(4.0, 6.0)).split_top_bottom_at_fraction(0.55);
        theme::sign(ui, top.center(), sign, 30.0, theme::AMBER);
        theme::heading(ui, bottom, &word(label), 20.0);
    }
}

fn tools(gui: &Gui, ui: &Ui, mut bar: Row, teaching: &mut Teaching) {
    let (is_live, lesson) = (!teaching.lesson.is_replaying(), &mut teaching.lesson);
    bar.left(20.0);
    let can_undo = is_live && lesson.can_undo();
    if Button::new(icon::ARROW_U_UP_LEFT, word("undo")).enabled(can_undo).put(ui, bar.left(TOOL.x))
        || (can_undo && gui.key(Key::Z))
    {
        lesson.undo();
    }
    if Button::new(icon::ARROW_CLOCKWISE, word("turn")).enabled(is_live).put(ui, bar.left(TOOL.x))
        || (is_live && gui.key(Key::T))
    {
        lesson.put(Start { heading: lesson.now().heading_deg() - 45.0, ..lesson.now().as_start() });
    }
    let replay = if is_live {
        Button::new(icon::FILM_STRIP, word("replay"))
    } else {
        Button::new(icon::SKIP_FORWARD, word("skip")).selected(true)
    };
    if replay.enabled(!lesson.log().events.is_empty()).put(ui, bar.right(140.0)) {
        if is_live { lesson.rewind() } else { lesson.catch_up() }
    }
    let mut middle = bar.middle(2.0 * TOOL.x + theme::GAP);
    let (sign, label) = if teaching.is_paused { (icon::PLAY, "play") } else { (icon::PAUSE, "pause") };
    teaching.is_paused ^= Button::new(sign, word(label)).put(ui, middle.left(TOOL.x)) || gui.key(Key::P);
    teaching.is_fast ^=
        Button::new(icon::FAST_FORWARD, word("fast")).selected(teaching.is_fast).put(ui, middle.0) || gui.key(Key::F);
}
