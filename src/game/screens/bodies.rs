//! "Which robot do you have?"

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Rect, Ui, vec2};

use super::{Screen, Workshop, add_screen, brick::Delivery, cards};
use crate::{
    breed::Hint,
    game::{
        guide,
        library::Library,
        own_bodies::{self, OwnBodies},
        scenes::Scenes,
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, icon},
        words::{word, word_with},
    },
    picture::robot_colour,
    robot::{Body, SHIPPED_BODIES},
};

const CAPTIONS_HEIGHT: f32 = 88.0;
const MOST_CARDS: usize = 10;

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Bodies, show_bodies);
}

pub struct BodyCard<'a> {
    pub body: &'a Arc<Body>,
    pub name: String,
    pub note: String,
    pub is_chosen: bool,
}

impl<'a> BodyCard<'a> {
    pub fn of_shipped(body: &'a Arc<Body>) -> Self {
        let [name, note] = ["", "-note"].map(|ending| word(&format!("body-{}{ending}", body.name)));
        Self { body, name, note, is_chosen: false }
    }

    pub fn of_own(body: &'a Arc<Body>) -> Self {
        let note = body.build.as_ref().map_or_else(|| word("body-jeep-note"), |build| build.kit.name().to_owned());
        Self { body, name: body.name.clone(), note, is_chosen: false }
    }

    /// Those of one page, each with its card's place.
    pub fn page<T>(gui: &Gui, ui: &Ui, space: Rect, all: Vec<T>) -> Vec<(T, Rect)> {
        let places = |count| theme::grid(space, count, vec2(1.3, 1.0), vec2(16.0, 8.0 + CAPTIONS_HEIGHT), 16.0);
        cards::page_laid_out(gui, ui, places, all, 0, MOST_CARDS).0
    }

    /// Returns whether it was chosen, by a tap or its number.
    pub fn put(self, gui: &Gui, ui: &Ui, stage: &mut Stage, (place, rect): (usize, Rect)) -> bool {
        let Self { body, name, note, is_chosen } = self;
        let card = theme::tappable(ui, rect, &name);
        let (fill, ink) = if is_chosen { (theme::SKY, theme::BACKGROUND) } else { (theme::CARD, theme::TEXT) };
        stage.plate(rect, theme::lit_if_hovered(fill, &card));
        let mut space = Row(rect.shrink(8.0));
        let (name_line, note_line) = space.bottom(CAPTIONS_HEIGHT - 18.0).split_top_bottom_at_fraction(0.55);
        theme::caption(ui, name_line, &name, 27.0, ink);
        theme::caption(ui, note_line, &note, 20.0, ink.lerp_to_gamma(fill, 0.2));
        stage.plate(space.0, theme::STUDIO);
        stage.portrait(
            space.0.shrink(10.0),
            Appearance::of(body, robot_colour(SHIPPED_BODIES.position(&body.name).unwrap_or(1))),
        );
        theme::is_tapped(&card) || gui.digit() == Some(place)
    }
}

fn show_bodies(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut scenes, mut stage, own): (ResMut<Scenes>, ResMut<Stage>, Res<OwnBodies>),
    mut library: Library,
    delivery: Option<ResMut<Delivery>>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(600.0).0, &word("choose-body"), 34.0);
    let is_answered = library.folder.settings.body.is_some();
    if (is_answered || delivery.is_some()) && gui.back_button(&ui, &mut bar) {
        next_screen.set(delivery.as_ref().map_or(Screen::Start, |delivery| delivery.back_from_bodies(&mut commands)));
    }
    if delivery.is_none()
        && Button::new(icon::WRENCH, word("workshop")).coloured(theme::AMBER).put(&ui, bar.right(220.0))
    {
        commands.remove_resource::<Workshop>();
        next_screen.set(Screen::Workshop);
    }

    let all = own.0.iter().map(|file| (&file.body, Some(file))).chain(scenes.bodies.iter().map(|body| (body, None)));
    // A robot that is being sent needs a body that can be built.
    let offered: Vec<_> = all.filter(|(body, _)| delivery.is_none() || body.build.is_some()).collect();
    let mut chosen = None;
    for (place, ((body, file), rect)) in BodyCard::page(&gui, &ui, body, offered).into_iter().enumerate() {
        let card = if file.is_some() { BodyCard::of_own(body) } else { BodyCard::of_shipped(body) };
        let card = BodyCard { is_chosen: is_answered && Arc::ptr_eq(body, &scenes.body), ..card };
        if !is_answered && place == 0 {
            guide::offer(&gui, Hint::Play, rect, false);
        }
        if card.put(&gui, &ui, &mut stage, (place, rect)) {
            chosen = Some((body.clone(), file.map_or(body.name.clone(), |file| own_bodies::setting_for(&file.path))));
        }
        let pencil = Rect::from_min_size(rect.right_top() + vec2(-68.0, 12.0), vec2(56.0, 56.0));
        if let Some(file) = file.filter(|file| delivery.is_none() && file.body.can_be_rebuilt())
            && Button::new(icon::WRENCH, word_with("edit-arena", "name", &*body.name)).sign_only().put(&ui, pencil)
        {
            commands.insert_resource(Workshop::reopen(file, &own, &library));
            next_screen.set(Screen::Workshop);
        }
    }
    if let Some((body, setting)) = chosen {
        own_bodies::choose(&body, setting, &mut scenes, &mut library);
        next_screen.set(delivery.map_or(Screen::Start, |mut delivery| delivery.put_in(&body)));
    }
}
