//! The dialog of settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};

use super::{Screen, add_dialog};
use crate::{
    breed::{POPULATION, Rule, Settings},
    game::{
        Session,
        library::Library,
        theme::{self, Button, Gui, Row, icon},
        words::{word, word_with},
    },
};

const WIDTH: f32 = 800.0;

#[derive(Resource)]
pub struct SettingsOpen;

pub(super) fn plugin(app: &mut App) {
    add_dialog::<SettingsOpen, _>(app, show_settings);
}

fn show_settings(
    mut commands: Commands,
    gui: Res<Gui>,
    screen: Res<State<Screen>>,
    session: Option<ResMut<Session>>,
    mut library: Library,
) {
    // In a game the dialog shows that game's own settings; a change also holds for new games.
    let session = session.filter(|_| *screen.get() != Screen::Start);
    let before = match &session {
        Some(session) => Settings {
            rule: session.game().rule,
            population: session.game().population,
            ..library.folder.settings.clone()
        },
        None => library.folder.settings.clone(),
    };
    let mut settings = before.clone();
    let is_closed = theme::dialog(&gui, "settings", WIDTH, |ui| {
        ui.heading(word("settings"));
        let rules = [(Rule::Helped, icon::SPARKLE, "helped"), (Rule::Classic, icon::DNA, "classic")];
        choice(ui, "rule", rules, &mut settings.rule);
        let orders = [(false, icon::SQUARES_FOUR, "together"), (true, icon::LIST_NUMBERS, "one-by-one")];
        choice(ui, "run-order", orders, &mut settings.one_by_one);
        population(ui, &mut settings.population);
        let is_for_later =
            session.as_ref().is_some_and(|session| session.game().shown().robots.len() != settings.population);
        let note = ui.allocate_space(vec2(WIDTH, 24.0)).1;
        theme::caption(
            ui,
            note,
            &if is_for_later { word("population-later") } else { String::new() },
            20.0,
            theme::AMBER,
        );
        let is_done = Button::new(icon::CHECK, word("ok")).main().add(ui, vec2(220.0, 76.0));
        let folder = word_with("saved-in", "folder", library.folder.home.folder().display().to_string());
        ui.label(egui::RichText::new(folder).small().color(theme::FAINT_TEXT));
        is_done
    });
    if settings != before {
        if let Some(mut session) = session {
            let game = session.change();
            (game.rule, game.population) = (settings.rule, settings.population);
            let (seconds, robots) = (game.shown().seconds, game.shown().robots.len());
            if settings.one_by_one != before.one_by_one {
                session.playback.restart(seconds, settings.turns(robots));
            }
        }
        library.change_settings(settings);
    }
    if is_closed {
        commands.remove_resource::<SettingsOpen>();
    }
}

/// A row with its label, leaving the space for its controls.
fn labelled_row(ui: &mut Ui, label: &str) -> Row {
    let mut row = Row(ui.allocate_space(vec2(WIDTH, 72.0)).1);
    theme::heading(ui, row.left(280.0), &word(label), 24.0);
    row
}

fn choice<T: PartialEq + Copy>(ui: &mut Ui, label: &str, options: [(T, &'static str, &str); 2], chosen: &mut T) {
    let mut row = labelled_row(ui, label);
    for (value, sign, label) in options {
        if Button::new(sign, word(label)).selected(value == *chosen).put(ui, row.left(250.0)) {
            *chosen = value;
        }
    }
}

fn population(ui: &mut Ui, population: &mut usize) {
    let mut row = labelled_row(ui, "population");
    let fewer =
        Button::new(icon::MINUS, word("fewer")).enabled(*population > *POPULATION.start()).put(ui, row.left(180.0));
    let more = Button::new(icon::PLUS, word("more")).enabled(*population < *POPULATION.end()).put(ui, row.right(180.0));
    theme::heading(ui, row.0, &population.to_string(), 40.0);
    *population = *population + usize::from(more) - usize::from(fewer);
}
