//! How a challenge is shown: its stars, its places on the floor, and its rules.

mod judge;
mod markers;
mod rules;

use bevy_egui::egui::{Pos2, Rect, Ui, vec2};

use super::{
    theme::{self, icon},
    words::phrase,
};
pub use judge::{Judge, Verdict};
pub use markers::show_markers;
pub use rules::{goal_height, show_goal, sign_of, title};

/// Full stars and empty ones. The last full one is swollen by `fresh`, from 0 to 1.
pub fn row(ui: &Ui, centre: Pos2, size: f32, (won, count): (u8, usize), fresh: f32) {
    // On a dark ground of its own, since a picked tile has the stars' colour.
    let ground = Rect::from_center_size(centre, vec2((count as f32 + 0.4) * size, 1.1 * size));
    ui.painter().rect_filled(ground, size, theme::BACKGROUND);
    for place in 0..count {
        let at = centre + vec2((place as f32 - (count - 1) as f32 / 2.0) * size, 0.0);
        // In few sizes, since each is drawn into the font's texture.
        let swell = if place + 1 == usize::from(won) { 1.0 + (4.0 * fresh).round() / 4.0 } else { 1.0 };
        star(ui, at, size * swell, place < usize::from(won));
    }
    let label = phrase("stars-won", [("won", won.into()), ("all", count.into())]);
    theme::describe(ui, ground, &label);
}

pub fn star(ui: &Ui, centre: Pos2, size: f32, is_won: bool) {
    if is_won {
        theme::sign(ui, centre, icon::STAR, 1.2 * size, theme::BACKGROUND);
    }
    let empty = theme::RAISED.lerp_to_gamma(theme::FAINT_TEXT, 0.3);
    theme::sign(
        ui,
        centre,
        icon::STAR,
        if is_won { 0.95 } else { 0.72 } * size,
        if is_won { theme::AMBER } else { empty },
    );
}
