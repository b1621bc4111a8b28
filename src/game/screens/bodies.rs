//! "Which robot do you have?"

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::vec2;

use super::{Screen, add_screen, brick::Delivery};
use crate::{
    breed::Settings,
    game::{
        library::Library,
        scenes::Scenes,
        stage::{Appearance, Stage},
        theme::{self, Gui, Page, Row},
        words::word,
    },
    picture::robot_colour,
    robot::Body,
};

const CAPTIONS_HEIGHT: f32 = 88.0;

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Bodies, show_bodies);
}

fn show_bodies(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut scenes, mut stage): (ResMut<Scenes>, ResMut<Stage>),
    mut library: Library,
    delivery: Option<ResMut<Delivery>>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(900.0).0, &word("choose-body"), 34.0);
    let is_answered = library.folder.settings.body.is_some();
    if (is_answered || delivery.is_some()) && gui.back_button(&ui, &mut bar) {
        next_screen.set(delivery.as_ref().map_or(Screen::Start, |delivery| delivery.back_from_bodies(&mut commands)));
    }

    // A robot that is being sent needs a body that can be built.
    let offered: Vec<Arc<Body>> =
        scenes.bodies.iter().filter(|body| delivery.is_none() || body.build.is_some()).cloned().collect();
    let places = theme::grid(body, offered.len(), vec2(1.3, 1.0), vec2(16.0, 8.0 + CAPTIONS_HEIGHT), 16.0);
    let mut chosen = None;
    for (place, (body, rect)) in offered.iter().zip(places).enumerate() {
        let [name, note] = ["", "-note"].map(|ending| word(&format!("body-{}{ending}", body.name)));
        let card = theme::tappable(&ui, rect, &name);
        let is_own = is_answered && *body == scenes.body;
        let (fill, ink) = if is_own { (theme::SKY, theme::BACKGROUND) } else { (theme::CARD, theme::TEXT) };
        stage.plate(rect, theme::lit_if_hovered(fill, &card));
        let mut space = Row(rect.shrink(8.0));
        let (name_line, note_line) = space.bottom(CAPTIONS_HEIGHT - 18.0).split_top_bottom_at_fraction(0.55);
        theme::caption(&ui, name_line, &name, 27.0, ink);
        theme::caption(&ui, note_line, &note, 20.0, ink.lerp_to_gamma(fill, 0.2));
        stage.plate(space.0, theme::MAT);
        stage.portrait(
            space.0.shrink(10.0),
            Appearance { body, colour: robot_colour(place + scenes.bodies.len() - offered.len()), readings: &[] },
        );
        if theme::is_tapped(&card) || gui.digits().contains(&place) {
            chosen = Some(body.clone());
        }
    }
    if let Some(body) = chosen {
        library.change_settings(Settings { body: Some(body.name.clone()), ..library.folder.settings.clone() });
        next_screen.set(delivery.map_or(Screen::Start, |mut delivery| delivery.put_in(&body)));
        scenes.body = body;
    }
}
