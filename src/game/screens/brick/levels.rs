//! The dialog for what the real sensors read on black and white, and in the dark and the light.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Ui, vec2};

use super::Delivery;
use crate::{
    brick::{Levels, Tuning},
    game::{
        library::Library,
        screens::add_dialog,
        theme::{self, Button, Gui, Row, icon},
        words::{word, word_with},
    },
    robot::SensorKind,
};

const WIDTH: f32 = 760.0;

#[derive(Resource)]
pub struct LevelsOpen;

pub(super) fn plugin(app: &mut App) {
    add_dialog::<LevelsOpen, _>(app, show_levels);
}

fn show_levels(mut commands: Commands, gui: Res<Gui>, delivery: Res<Delivery>, mut library: Library) {
    let Some(build) = &delivery.body.build else { return };
    let before = delivery.settings(&library).tuning;
    let (mut tuning, Levels { black, white, dark, bright }) = (before, Levels::of(build.kit, &before));
    let is_closed = theme::dialog(&gui, "levels", WIDTH, |ui| {
        ui.heading(word("levels-title"));
        // Each stays on its own side of its partner.
        let pairs = [
            (
                SensorKind::Floor,
                ("black", Color32::BLACK, black, &mut tuning.black),
                ("white", Color32::WHITE, white, &mut tuning.white),
            ),
            (
                SensorKind::Light,
                ("dark", theme::BACKGROUND, dark, &mut tuning.dark),
                ("bright", theme::AMBER, bright, &mut tuning.bright),
            ),
        ];
        for (_, low, high) in pairs.into_iter().filter(|(kind, ..)| delivery.body.has(*kind)) {
            *low.3 = stepper(ui, low.0, low.1, low.2, (0, high.2.saturating_sub(1))).or(*low.3);
            *high.3 = stepper(ui, high.0, high.1, high.2, ((low.2 + 1).min(100), 100)).or(*high.3);
        }
        let sign = if tuning.calibrate { icon::CHECK_SQUARE } else { icon::SQUARE };
        tuning.calibrate ^= Button::new(sign, word("calibrate")).selected(tuning.calibrate).add(ui, vec2(WIDTH, 72.0));
        ui.label(egui::RichText::new(word("calibrate-hint")).color(theme::FAINT_TEXT));
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 76.0)).1);
        if Button::new(icon::ARROW_COUNTER_CLOCKWISE, word("usual-levels")).put(ui, row.left(300.0)) {
            tuning = Tuning { black: None, white: None, dark: None, bright: None, ..tuning };
        }
        Button::new(icon::CHECK, word("ok")).main().put(ui, row.0) || gui.enter_in_dialog()
    });
    if tuning != before {
        delivery.change_settings(&mut library, |settings| settings.tuning = tuning);
    }
    if is_closed {
        commands.remove_resource::<LevelsOpen>();
    }
}

/// Returns the new level, if a button was tapped.
fn stepper(ui: &mut Ui, id: &str, swatch: Color32, level: u8, (least, most): (u8, u8)) -> Option<u8> {
    let (mut row, name) = (Row(ui.allocate_space(vec2(WIDTH, 64.0)).1), word(&format!("level-{id}")));
    ui.painter().circle(row.left(64.0).center(), 28.0, swatch, (3.0, theme::RAISED));
    theme::caption(ui, row.left(200.0), &name, 26.0, theme::TEXT);
    let places = [row.left(76.0), row.left(76.0), row.right(76.0), row.right(76.0)];
    theme::caption(ui, row.0, &format!("{level}%"), 36.0, theme::TEXT);
    theme::describe(ui, row.0, &format!("{name} {level}%"));
    let steps = [
        (icon::CARET_DOUBLE_LEFT, -10),
        (icon::CARET_LEFT, -1),
        (icon::CARET_DOUBLE_RIGHT, 10),
        (icon::CARET_RIGHT, 1),
    ];
    let mut chosen = None;
    for ((sign, step), rect) in steps.into_iter().zip(places) {
        let label = format!("{name} {}", word_with("level-step", "step", format!("{step:+}")));
        if Button::new(sign, label).sign_only().put(ui, rect) {
            chosen = Some(level.saturating_add_signed(step).min(most).max(least));
        }
    }
    chosen
}
