//! The dialog of settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui, vec2};

use super::{Screen, add_dialog};
use crate::{
    breed::{Hint, POPULATION, Rule, Settings},
    evolve::Variation,
    game::{
        Session,
        library::Library,
        theme::{self, Button, Gui, Row, icon},
        words::{LANGUAGES, Language, word, word_with},
    },
};

const WIDTH: f32 = 960.0;
const LABEL_WIDTH: f32 = 290.0;
const ROW_HEIGHT: f32 = 60.0;
/// Short enough to write on a blackboard.
const LARGEST_CLASS_SEED: u64 = 999_999;

#[derive(Resource, Default)]
pub struct SettingsOpen {
    /// Which of its two pages is shown.
    pub is_about_computer: bool,
}

pub(super) fn plugin(app: &mut App) {
    add_dialog::<SettingsOpen, _>(app, show_settings);
}

fn show_settings(
    mut commands: Commands,
    gui: Res<Gui>,
    (screen, mut open): (Res<State<Screen>>, ResMut<SettingsOpen>),
    session: Option<ResMut<Session>>,
    mut library: Library,
) {
    // In a game the dialog shows that game's own settings; a change also holds for new games.
    let session = session.filter(|_| *screen.get() != Screen::Start);
    let before = match &session {
        Some(session) => Settings {
            rule: session.game().rule,
            population: session.game().population,
            variation: session.game().variation,
            ..library.folder.settings.clone()
        },
        None => library.folder.settings.clone(),
    };
    let mut settings = before.clone();
    let is_closed = theme::dialog(&gui, "settings", WIDTH, |ui| {
        let pages = [(false, icon::EGG_CRACK, "about-breeding"), (true, icon::DESKTOP, "about-computer")];
        let tabs = Row(ui.allocate_space(vec2(WIDTH, ROW_HEIGHT)).1);
        choice(ui, tabs, pages, &mut open.is_about_computer);
        ui.separator();
        if open.is_about_computer {
            computer_page(ui, &mut settings, &mut library);
        } else {
            breeding_page(ui, &mut settings, session.as_ref().map(|session| session.game().shown().robots.len()));
        }
        let is_done = Button::new(icon::CHECK, word("ok")).main().add(ui, vec2(220.0, 76.0));
        let folder = word_with("saved-in", "folder", library.folder.home.folder().display().to_string());
        let folder = if cfg!(target_family = "wasm") { word("saved-in-browser") } else { folder };
        ui.label(egui::RichText::new(folder).small().color(theme::FAINT_TEXT));
        is_done
    });
    if settings != before {
        let of_game =
            |settings: &Settings| (settings.rule, settings.population, settings.variation, settings.one_by_one);
        if let Some(mut session) = session.filter(|_| of_game(&settings) != of_game(&before)) {
            let game = session.change();
            (game.rule, game.population, game.variation, _) = of_game(&settings);
            let (seconds, robots) = (game.shown().seconds, game.shown().robots.len());
            if settings.one_by_one != before.one_by_one {
                session.playback.restart(seconds, settings.turns(robots));
            }
        }
        // What a challenge has switched on is not the player's choice for other games.
        let variation =
            if settings.variation == before.variation { library.folder.settings.variation } else { settings.variation };
        library.change_settings(Settings { variation, ..settings });
    }
    if is_closed {
        commands.remove_resource::<SettingsOpen>();
    }
}

/// `robots_shown` is for a game that is being played.
fn breeding_page(ui: &mut Ui, settings: &mut Settings, robots_shown: Option<usize>) {
    let row = labelled_row(ui, "rule");
    choice(
        ui,
        row,
        [(Rule::Helped, icon::SPARKLE, "helped"), (Rule::Classic, icon::DNA, "classic")],
        &mut settings.rule,
    );
    let row = labelled_row(ui, "run-order");
    choice(
        ui,
        row,
        [(false, icon::SQUARES_FOUR, "together"), (true, icon::LIST_NUMBERS, "one-by-one")],
        &mut settings.one_by_one,
    );
    let row = labelled_row(ui, "variation");
    let Variation { grow_brain, evolve_body, budget } = &mut settings.variation;
    let switches = [
        (grow_brain, icon::BRAIN, "grow-brain"),
        (evolve_body, icon::WRENCH, "evolve-body"),
        (budget, icon::EYE, "sensor-budget"),
    ];
    for ((is_on, sign, label), rect) in switches.into_iter().zip(row.split(3)) {
        *is_on ^= Button::new(sign, word(label)).selected(*is_on).put(ui, rect);
    }
    population(ui, &mut settings.population);
    let note = robots_shown.filter(|shown| *shown != settings.population).map(|_| word("population-later"));
    // As tall as the other page, so that the tabs stay under the finger.
    let line = ui.allocate_space(vec2(WIDTH, 2.0 * ROW_HEIGHT + ui.spacing().item_spacing.y)).1;
    theme::caption(ui, line, &note.unwrap_or_default(), 22.0, theme::AMBER);
}

fn computer_page(ui: &mut Ui, settings: &mut Settings, library: &mut Library) {
    let row = Row(ui.allocate_space(vec2(WIDTH, ROW_HEIGHT)).1);
    for (language, rect) in LANGUAGES.iter().zip(row.split(LANGUAGES.len())) {
        if Button::new(icon::TRANSLATE, language.name.to_owned())
            .selected(language.code == Language::spoken().code)
            .put(ui, rect)
        {
            settings.language = Some(language.code.to_owned());
        }
    }
    let row = labelled_row(ui, "motion");
    choice(ui, row, [(false, icon::CONFETTI, "lively"), (true, icon::LEAF, "calm")], &mut settings.reduced_motion);
    arenas_offered(ui, &mut settings.only_own_arenas);
    let row = labelled_row(ui, "hints");
    if Button::new(icon::HAND_POINTING, word("hints-again"))
        .selected(library.folder.progress.hint == Hint::Play)
        .put(ui, row.0)
    {
        library.show_hint(Hint::Play);
    }
    class_seed(ui, &mut settings.class_seed);
}

pub fn arenas_offered(ui: &mut Ui, only_own: &mut bool) {
    let row = labelled_row(ui, "arenas-offered");
    choice(ui, row, [(false, icon::SHAPES, "all-arenas"), (true, icon::FUNNEL, "only-our-arenas")], only_own);
}

/// It has a number pad of its own, since a touch screen may have no keyboard.
fn class_seed(ui: &mut Ui, seed: &mut Option<u64>) {
    let mut row = labelled_row(ui, "class-seed");
    if Button::new(icon::BACKSPACE, word("class-seed-clear")).enabled(seed.is_some()).put(ui, row.right(220.0)) {
        *seed = None;
    }
    theme::heading(
        ui,
        row.0,
        &seed.map_or(word("class-seed-none"), |seed| seed.to_string()),
        if seed.is_some() { 44.0 } else { 22.0 },
    );
    let pad = Row(ui.allocate_space(vec2(WIDTH, ROW_HEIGHT)).1);
    for (digit, rect) in [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].into_iter().zip(pad.split(10)) {
        let longer = seed.unwrap_or(0).saturating_mul(10).saturating_add(digit);
        let is_typed = Key::from_name(&digit.to_string()).is_some_and(|key| ui.input(|input| input.key_pressed(key)));
        let fits = longer <= LARGEST_CLASS_SEED;
        if Button::new("", digit.to_string()).enabled(fits).put(ui, rect) || (fits && is_typed) {
            *seed = Some(longer);
        }
    }
}

/// A row with its label, leaving the space for its controls.
fn labelled_row(ui: &mut Ui, label: &str) -> Row {
    let mut row = Row(ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1);
    theme::paragraph(ui, row.left(LABEL_WIDTH), &word(label), 24.0, theme::TEXT);
    row
}

fn choice<T: PartialEq + Copy>(ui: &Ui, row: Row, options: [(T, &'static str, &str); 2], chosen: &mut T) {
    for ((value, sign, label), rect) in options.into_iter().zip(row.split(2)) {
        if Button::new(sign, word(label)).selected(value == *chosen).put(ui, rect) {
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
