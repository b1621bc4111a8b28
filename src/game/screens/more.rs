//! What the breeding screen keeps behind one button.

use bevy::prelude::*;
use bevy_egui::egui::vec2;

use super::{Screen, add_dialog, settings::SettingsOpen};
use crate::game::{
    theme::{self, Button, Gui, Row, icon},
    words::word,
};

const BUTTON: bevy_egui::egui::Vec2 = vec2(215.0, 130.0);

#[derive(Resource)]
pub struct MoreOpen;

pub(super) fn plugin(app: &mut App) {
    add_dialog::<MoreOpen, _>(app, show_more);
}

fn show_more(mut commands: Commands, gui: Res<Gui>, mut next_screen: ResMut<NextState<Screen>>) {
    let choices = [
        (icon::TREE_STRUCTURE, "family", Some(Screen::Family)),
        (icon::TRUCK, "move", Some(Screen::Moving)),
        (icon::BARBELL, "practise", Some(Screen::Practice)),
        (icon::GEAR, "settings", None),
    ];
    let width = choices.len() as f32 * (BUTTON.x + theme::GAP) - theme::GAP;
    let is_closed = theme::dialog(&gui, "more", width, |ui| {
        let mut row = Row(ui.allocate_space(vec2(width, BUTTON.y)).1);
        let mut is_chosen = false;
        for (sign, label, screen) in choices {
            if Button::new(sign, word(label)).put(ui, row.left(BUTTON.x)) {
                screen.map_or_else(|| commands.insert_resource(SettingsOpen), |screen| next_screen.set(screen));
                is_chosen = true;
            }
        }
        Button::new(icon::ARROW_LEFT, word("back")).add(ui, vec2(220.0, 72.0)) || is_chosen
    });
    if is_closed {
        commands.remove_resource::<MoreOpen>();
    }
}
