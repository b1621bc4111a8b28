//! Messages that wait until they are read.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui;

use super::{
    ScreenPass, ScreenSystems,
    theme::{self, Button, Gui, icon},
    words::word,
};

#[derive(Resource, Default)]
pub struct Notices(VecDeque<Notice>);

#[derive(PartialEq)]
struct Notice {
    /// For the child.
    headline: String,
    /// For the grown-up who is called over.
    details: String,
}

impl Notices {
    pub fn add(&mut self, headline_id: &str, details: impl ToString) {
        let notice = Notice { headline: word(headline_id), details: details.to_string() };
        if !self.0.contains(&notice) {
            self.0.push_back(notice);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(ScreenPass, show_notice.in_set(ScreenSystems::Dialogs));
}

fn show_notice(gui: Res<Gui>, mut notices: ResMut<Notices>) {
    let Some(Notice { headline, details }) = notices.0.front() else { return };
    let is_read = theme::dialog(&gui, "notice", 760.0, |ui| {
        ui.label(egui::RichText::new(icon::WARNING).font(theme::icon_font(64.0)).color(theme::AMBER));
        ui.heading(headline);
        egui::ScrollArea::both().max_height(200.0).show(ui, |ui| {
            let details = egui::RichText::new(details).monospace().color(theme::FAINT_TEXT);
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| ui.add(egui::Label::new(details).wrap()));
        });
        Button::new(icon::CHECK, word("ok")).main().add(ui, egui::vec2(200.0, 72.0)) || gui.enter_in_dialog()
    });
    if is_read {
        notices.0.pop_front();
    }
}
