//! A challenge's places on the floor: flags, coins, waypoints and what to keep out of.

use bevy_egui::egui::{Align2, Color32, Ui};

use crate::{
    arena::Arena,
    game::{
        stage::{Stage, Token, View},
        theme::{self, icon},
    },
    task::goal::{Marker, Role},
};

const COIN: Color32 = Color32::from_rgb(0xE9, 0xA1, 0x00);
const TARGET: Color32 = Color32::from_rgb(0x16, 0xA3, 0x4A);
const WAYPOINT: Color32 = Color32::from_rgb(0x25, 0x7B, 0xD9);

pub fn show_markers(
    ui: &Ui,
    stage: &mut Stage,
    view: View,
    (arena, markers): (&Arena, &[Marker]),
    is_reached: impl Fn(usize) -> bool,
    seconds: f32,
) {
    let painter = ui.painter().with_clip_rect(view.rect);
    for (place, Marker { role, outlines, .. }) in markers.iter().enumerate() {
        // A band round a line or a wall needs no drawing: the line is there.
        for outline in
            outlines.iter().filter(|outline| outline.points.len() == 1 || (outline.filled && outline.radius == 0.0))
        {
            let ((low, high), is_reached) = (outline.bounds(), is_reached(place));
            let (at, size_mm) = (low.midpoint(high), ((high - low).min_element() / 2.0).min(170.0));
            let size = (1.25 * size_mm * view.points_per_mm).clamp(14.0, 44.0).round();
            let sign = |sign, colour| {
                _ = painter.text(view.point(at), Align2::CENTER_CENTER, sign, theme::icon_font(size), colour)
            };
            match *role {
                Role::Track => {}
                Role::KeepOut => {
                    stage.patch(view, outline, theme::HEART, if is_reached { 0.5 } else { 0.14 });
                    sign(icon::FIRE, theme::RED);
                }
                Role::Coin if is_reached => stage.patch(view, outline, theme::FAINT_TEXT, 0.0),
                Role::Coin => {
                    stage.patch(view, outline, COIN, 0.2);
                    stage.token(view, Token::Coin, at, 0.4 * size_mm, 45.0 * seconds);
                    if !view.is_3d() {
                        painter.circle(view.point(at), 0.42 * size, theme::AMBER, (0.12 * size, COIN));
                    }
                }
                // A lamp needs no flag.
                Role::Target if arena.lights.iter().any(|lamp| at.distance(lamp.at.into()) < size_mm) => {
                    stage.patch(view, outline, TARGET, if is_reached { 0.4 } else { 0.1 });
                }
                Role::Target => {
                    stage.patch(view, outline, TARGET, if is_reached { 0.55 } else { 0.18 });
                    stage.token(view, Token::Flag([0xE1, 0x1D, 0x48]), at, 0.5 * size_mm, 0.0);
                    if !view.is_3d() {
                        sign(icon::FLAG_PENNANT, theme::HEART);
                    }
                }
                Role::Waypoint(_) if is_reached => stage.patch(view, outline, TARGET, 0.45),
                Role::Waypoint(number) => {
                    stage.patch(view, outline, WAYPOINT, 0.18);
                    painter.circle(view.point(at), 0.42 * size, WAYPOINT, (1.5, theme::TEXT));
                    painter.text(
                        view.point(at),
                        Align2::CENTER_CENTER,
                        number,
                        theme::text_font(0.7 * size),
                        theme::TEXT,
                    );
                }
            }
        }
    }
}
