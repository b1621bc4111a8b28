//! The dialog that asks before an arena or a body is thrown away.

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};

use crate::game::{
    library::Library,
    own_arenas::OwnArenas,
    screens::{Screen, add_dialog},
    theme::{self, Button, Gui, Row, icon},
    unsaved::Work,
    words::word,
};

const WIDTH: f32 = 620.0;

#[derive(Resource)]
pub struct Discarding {
    work: Work,
    question_id: &'static str,
    then: Screen,
}

impl Discarding {
    pub fn arena(work: Work) -> Self {
        Self { work, question_id: "really-throw-away", then: Screen::Start }
    }

    pub fn body(work: Work) -> Self {
        Self { work, question_id: "really-throw-body-away", then: Screen::Bodies }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_dialog::<Discarding, _>(app, show_discard);
}

fn show_discard(
    mut commands: Commands,
    gui: Res<Gui>,
    (discarding, mut own): (Res<Discarding>, ResMut<OwnArenas>),
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let mut is_confirmed = false;
    let is_closed = theme::dialog(&gui, "discard", WIDTH, |ui| {
        ui.label(egui::RichText::new(icon::TRASH).font(theme::icon_font(72.0)).color(theme::RED));
        ui.heading(word(discarding.question_id));
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 80.0)).1);
        is_confirmed = Button::new(icon::TRASH, word("throw-away")).coloured(theme::RED).put(ui, row.left(280.0));
        Button::new(icon::CHECK, word("keep-arena")).main().put(ui, row.0) || is_confirmed
    });
    if let Some(path) = discarding.work.path().filter(|path| is_confirmed && library.put_in_bin(path)) {
        discarding.work.give_up();
        own.forget(&path);
        next_screen.set(discarding.then);
    }
    if is_closed {
        commands.remove_resource::<Discarding>();
    }
}
