//! An egg flies from each parent to a tile, and a baby that looks like it comes out.

use bevy_egui::egui::{Color32, Id, LayerId, Order, Painter, Pos2, Rect, Shape, Ui, Vec2, emath::easing, vec2};

use super::nests::Nests;
use crate::{
    breed::{Game, Origin, RobotId},
    game::{
        Session,
        screens::marks,
        sound::Sound,
        stage::{Appearance, Stage},
        theme::{self, Gui, icon},
    },
};

/// The moments, in seconds, by which the first egg has landed, has cracked, and is gone.
const LANDS_S: f32 = 0.55;
const CRACKS_S: f32 = 0.95;
const OPEN_S: f32 = 1.25;
/// How long after the first egg the last one sets out.
const STAGGER_S: f32 = 0.4;
const LASTS_S: f32 = 2.6;
const SHELL: Color32 = Color32::from_rgb(0xFF, 0xF4, 0xDC);

/// Returns whether they are still hatching. Any key skips it.
pub fn advance(gui: &Gui, session: &mut Session) -> bool {
    let Some(before_s) = session.hatching_s.filter(|_| !gui.has_dialog()) else { return session.is_hatching() };
    // With reduced motion it is a still picture of each baby beside its parent.
    let now_s = (before_s + gui.frame_s()).max(if gui.is_calm { OPEN_S + STAGGER_S } else { 0.0 });
    if before_s < CRACKS_S && CRACKS_S <= now_s {
        gui.cue(Sound::Hatch);
    }
    session.hatching_s = Some(now_s).filter(|_| now_s < LASTS_S && gui.shortcut().is_none());
    gui.request_repaint();
    session.is_hatching()
}

pub fn end(gui: &Gui, session: &mut Session) {
    session.hatching_s = None;
    gui.settle();
}

pub fn show(
    gui: &Gui,
    ui: &Ui,
    stage: &mut Stage,
    (game, robot): (&Game, RobotId),
    (nests, space, header): (&Nests, Rect, Rect),
    seconds: f32,
) {
    let (member, size) = (game.member(robot), 0.88 * space.height().min(0.6 * space.width()));
    let seconds = seconds - STAGGER_S * robot.place as f32 / game.shown().robots.len() as f32;
    let share = |from_s: f32, to_s: f32| ((seconds - from_s) / (to_s - from_s)).clamp(0.0, 1.0);
    let parent = game.parent(robot).filter(|_| member.origin == Origin::Baby);
    let cradle = space.center() + vec2(if parent.is_some() { 0.18 * space.width() } else { 0.0 }, 0.0);
    stage.plate(space, theme::STUDIO);
    marks::draw(ui, space.left_top() + vec2(22.0, 22.0), 16.0, game, robot);
    let grown = if parent.is_some() { easing::cubic_out(share(CRACKS_S, OPEN_S)) } else { 1.0 };
    if grown > 0.2 {
        stage.portrait(Rect::from_center_size(cradle, Vec2::splat(size * grown)), Appearance::in_game(game, robot));
        theme::caption_from_left(ui, header, &game.name(robot), 21.0, theme::TEXT);
    }
    if grown == 1.0 {
        marks::ring_changes(ui, stage, Rect::from_center_size(cradle, Vec2::splat(size)), game, robot);
    }
    let Some(parent) = parent else { return };
    let (colour, seat) = (
        theme::colour(Appearance::in_game(game, parent).paint.colour()),
        space.left_center() + vec2(0.17 * space.width(), 0.0),
    );
    stage.portrait(Rect::from_center_size(seat, Vec2::splat(0.6 * size)), Appearance::in_game(game, parent));
    theme::badge(ui, seat + vec2(0.0, 0.42 * size), 12.0, parent.place, game.look(parent));
    theme::sign(ui, seat.lerp(cradle, 0.43), icon::CARET_RIGHT, 24.0, colour);

    let (painter, nest) =
        (gui.layer_painter(LayerId::new(Order::Middle, Id::new("eggs"))), nests.of(parent.place).unwrap_or(seat));
    let flown = easing::quadratic_in_out(share(0.0, LANDS_S));
    let way = |share: f32| {
        nest.lerp(cradle, share) - vec2(0.0, 0.6 * nest.distance(cradle).min(400.0) * share * (1.0 - share))
    };
    if seconds < CRACKS_S {
        let flight: Vec<Pos2> = (0..=24_u8).map(|step| way(flown * f32::from(step) / 24.0)).collect();
        painter.extend(Shape::dotted_line(&flight, colour.lerp_to_gamma(theme::TEXT, 0.25), 16.0, 4.0));
    }
    if (0.0..OPEN_S).contains(&seconds) {
        let wobble = 0.3 * (share(LANDS_S, CRACKS_S) * 3.0 * std::f32::consts::PI).sin();
        egg(&painter, way(flown), size * (0.2 + 0.22 * flown), wobble, share(CRACKS_S, OPEN_S), colour);
    }
}

/// Spotted in its parent's colour. As it opens, its halves fly apart and shrink away.
fn egg(painter: &Painter, centre: Pos2, radius: f32, radians: f32, open: f32, colour: Color32) {
    for side in [-1.0_f32, 1.0] {
        let turn = bevy_egui::egui::emath::Rot2::from_angle(radians + 1.2 * open * side);
        let place = |at: Vec2| centre + vec2(0.9, 0.8) * side * open * radius + turn * at * radius * (1.0 - open);
        let height = if side < 0.0 { 1.15 } else { 0.85 };
        let rim = (0..=14_u8)
            .map(|step| Vec2::angled(std::f32::consts::PI * f32::from(step) / 14.0) * vec2(0.78, height) * side);
        let rim: Vec<Pos2> = rim.map(place).collect();
        // The halves overlap a little, so that no seam shows.
        let lip = [-0.76, 0.76].map(|x| place(vec2(x, -0.04) * side));
        painter.add(Shape::convex_polygon([&rim[..], &lip].concat(), SHELL, (0.0, SHELL)));
        painter.add(Shape::line(rim, (3.0, theme::BACKGROUND)));
        for (x, y, size) in [(-0.33, 0.3, 0.2), (0.3, 0.5, 0.15), (0.42, 0.16, 0.1)] {
            painter.circle_filled(place(vec2(x, y * height) * side), size * radius * (1.0 - open), colour);
        }
    }
}
