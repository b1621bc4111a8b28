//! The dialog in which a grown-up names the brick's serial port.

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};

use super::{Delivery, upload::Upload};
use crate::{
    brick::{Brick, send},
    files::LONGEST_NAME,
    game::{
        library::Library,
        screens::add_dialog,
        theme::{self, Button, Gui, Row, icon},
        words::word,
    },
};

const WIDTH: f32 = 760.0;

#[derive(Resource)]
pub struct PortOpen {
    typed: String,
    ports: Vec<String>,
    /// What to send once a port is named.
    waiting: Option<Upload>,
}

impl PortOpen {
    pub fn new(delivery: &Delivery, library: &Library, waiting: Option<Upload>) -> Self {
        Self { typed: delivery.settings(library).port.unwrap_or_default(), ports: send::ports(), waiting }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_dialog::<PortOpen, _>(app, show_port);
}

fn show_port(
    mut commands: Commands,
    gui: Res<Gui>,
    (open, delivery): (ResMut<PortOpen>, Res<Delivery>),
    mut library: Library,
) {
    let PortOpen { typed, ports, waiting } = open.into_inner();
    let (advice, is_needed) = match delivery.brick() {
        Brick::Ev3 | Brick::Nxt => ("port-bluetooth", true),
        Brick::Rcx => ("port-tower", true),
        _ => ("port-usb", false),
    };
    let mut is_confirmed = false;
    let is_closed = theme::dialog(&gui, "port", WIDTH, |ui| {
        ui.heading(word("choose-port"));
        ui.label(egui::RichText::new(word(advice)).color(theme::FAINT_TEXT));
        egui::ScrollArea::vertical().max_height(230.0).show(ui, |ui| {
            for pair in ports.chunks(2) {
                let mut row = Row(ui.allocate_space(vec2(WIDTH, 60.0)).1);
                for port in pair {
                    if Button::new(icon::USB, port.clone())
                        .selected(port == typed)
                        .put(ui, row.left(WIDTH / 2.0 - 10.0))
                    {
                        typed.clone_from(port);
                    }
                }
            }
        });
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 64.0)).1);
        if Button::new(icon::ARROW_CLOCKWISE, word("look-again")).put(ui, row.right(220.0)) {
            *ports = send::ports();
        }
        let field = egui::TextEdit::singleline(typed).font(theme::text_font(28.0)).char_limit(LONGEST_NAME);
        let field = ui.place(row.0, field.vertical_align(egui::Align::Center));
        if ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass() {
            field.request_focus();
        }
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 76.0)).1);
        let is_cancelled = Button::new(icon::X, word("cancel")).put(ui, row.left(260.0));
        let can_confirm = !(is_needed && typed.trim().is_empty());
        let confirm = Button::new(icon::CHECK, word("ok")).main().enabled(can_confirm);
        is_confirmed = confirm.put(ui, row.0) || (can_confirm && gui.enter_in_dialog());
        is_cancelled || is_confirmed
    });
    if is_confirmed {
        let port = Some(typed.trim().to_owned()).filter(|port| !port.is_empty());
        delivery.change_settings(&mut library, |settings| settings.port = port);
        waiting.iter().for_each(|upload| upload.begin(&mut commands, &delivery, &mut library));
    }
    if is_closed {
        commands.remove_resource::<PortOpen>();
    }
}
