//! What plugs in where, the slot, and the Send button.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, Rect, Ui, vec2};

use super::{Delivery, floor_check, levels::LevelsOpen, port::PortOpen, save_program::SaveProgramOpen, upload::Upload};
use crate::{
    brick::hub_plugs,
    game::{
        library::Library,
        screens::{Screen, add_screen, marks},
        stage::Stage,
        theme::{self, Button, Gui, Page, Row, icon},
        words::{word, word_with},
    },
    picture::{self, Format},
    robot::{Kit, Part, SensorKind},
};

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Plugs, show_plugs);
}

fn show_plugs(
    mut commands: Commands,
    gui: Res<Gui>,
    (delivery, mut stage): (Res<Delivery>, ResMut<Stage>),
    mut library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut side = Row(body.right(theme::WIDE_SIDE_WIDTH));
    let list = body.right(400.0);
    stage.plate(body.0, theme::MAT);
    stage.plugs(body.0.shrink(8.0), &delivery.body);
    list_plugs(&ui, &mut stage, list, &delivery);

    if Button::new(icon::PAPER_PLANE_RIGHT, word("send")).main().put(&ui, side.bottom(150.0)) || gui.key(Key::Enter) {
        Upload::of_robot().begin(&mut commands, &delivery, &mut library);
    }
    let port = delivery.settings(&library).port.unwrap_or_else(|| word("port"));
    // A browser asks for the port itself.
    if !cfg!(target_family = "wasm") && Button::new(icon::USB, port).put(&ui, side.bottom(68.0)) {
        commands.insert_resource(PortOpen::new(&delivery, &library, None));
    }
    stage.plate(side.0, theme::CARD);
    choose_slot(&ui, Row(side.0.shrink(14.0)), &delivery, &mut library);

    if gui.back_button(&ui, &mut bar) {
        next_screen.set(delivery.end(&mut commands));
    }
    let mut tool =
        |sign, label, is_enabled| Button::new(sign, word(label)).enabled(is_enabled).put(&ui, bar.right(136.0));
    if tool(icon::ROBOT, "other-body", true) {
        next_screen.set(Screen::Bodies);
    }
    if tool(icon::FLOPPY_DISK, "save-program", true) {
        commands.insert_resource(SaveProgramOpen);
    }
    if tool(icon::SEAL_CHECK, "floor-check", true) {
        floor_check::begin(&mut commands, &delivery);
    }
    if tool(icon::CIRCLE_HALF, "levels", delivery.body.has(SensorKind::Floor) || delivery.body.has(SensorKind::Light)) {
        commands.insert_resource(LevelsOpen);
    }
    if tool(icon::STEERING_WHEEL, "test-drive", true) {
        Upload::of_test_drive().begin(&mut commands, &delivery, &mut library);
    }
    if tool(icon::PRINTER, "build-sheet", true)
        && let Some(pdf) = picture::build_sheet(&delivery.body).and_then(|sheet| sheet.encode(Format::Pdf))
    {
        library.hand_out(&format!("{} {}", word("build-sheet"), delivery.body.name), "pdf", &pdf);
    }
    theme::heading(&ui, bar.0, &word("plug-in"), 30.0);
}

/// Each is ticked or crossed once a hub has said what it has.
fn list_plugs(ui: &Ui, stage: &mut Stage, space: Rect, delivery: &Delivery) {
    let (plugs, wanted) = (delivery.body.plugs(), hub_plugs(&delivery.body));
    for (index, (plug, rect)) in plugs.iter().zip(Row(space).stack(plugs.len().max(5), f32::MAX)).enumerate() {
        stage.plate(rect, theme::CARD);
        let mut row = Row(rect.shrink2(vec2(14.0, 6.0)));
        let tag = row.left(64.0).center();
        ui.painter().circle_filled(tag, 30.0, theme::AMBER);
        ui.painter().text(tag, Align2::CENTER_CENTER, plug.port, theme::text_font(40.0), theme::BACKGROUND);
        let (sign, name) = describe(plug.part, delivery.body.build.as_ref().map(|build| build.kit));
        theme::sign(ui, row.left(44.0).center(), sign, 40.0, theme::SKY);
        let is_right = delivery.plugged.as_ref().zip(wanted.get(index)).map(|(found, wanted)| found.contains(wanted));
        let mark = row.right(40.0);
        if let Some(is_right) = is_right {
            let (sign, colour, id) =
                if is_right { (icon::CHECK, theme::GREEN, "plug-right") } else { (icon::X, theme::RED, "plug-wrong") };
            theme::sign(ui, mark.center(), sign, 40.0, colour);
            theme::describe(ui, mark, &word_with(id, "port", plug.port));
        }
        theme::heading(ui, row.0, &name, 26.0);
    }
}

/// By the name that the set's box gives it.
fn describe(part: Part, kit: Option<Kit>) -> (&'static str, String) {
    match part {
        Part::LeftMotor => (icon::TIRE, word("left-motor")),
        Part::RightMotor => (icon::TIRE, word("right-motor")),
        Part::Sensor(sensor) => {
            let name = kit.and_then(|kit| kit.part(sensor.kind)).unwrap_or_default();
            (marks::of_sense(sensor.kind).0, word(&name.replace(' ', "-")))
        }
    }
}

fn choose_slot(ui: &Ui, mut space: Row, delivery: &Delivery, library: &mut Library) {
    theme::heading(ui, space.top(44.0), &delivery.name(), 32.0);
    let mut warning = Row(space.bottom(130.0));
    theme::sign(ui, warning.top(44.0).center(), icon::WARNING, 40.0, theme::AMBER);
    let Some(slots) = delivery.brick().slots() else {
        theme::sign(ui, space.0.center(), icon::BLUETOOTH, 110.0, theme::SKY);
        return theme::paragraph(ui, warning.0, &word("name-overwritten"), 22.0, theme::AMBER);
    };
    let slot = delivery.slot(library);
    theme::paragraph(ui, warning.0, &word_with("slot-overwritten", "slot", slot), 22.0, theme::AMBER);
    theme::caption(ui, space.top(44.0), &word("slot"), 26.0, theme::FAINT_TEXT);
    let mut row = Row(space.top(96.0));
    let is_lowered = Button::new(icon::MINUS, word("earlier-slot")).sign_only().put(ui, row.left(76.0));
    let is_raised = Button::new(icon::PLUS, word("later-slot")).sign_only().put(ui, row.right(76.0));
    theme::heading(ui, row.0, &slot.to_string(), 64.0);
    // They go round, as on the brick.
    let (first, last) = slots.into_inner();
    let lower = if slot == first { last } else { slot - 1 };
    let higher = if slot == last { first } else { slot + 1 };
    if let Some(slot) = is_lowered.then_some(lower).or(is_raised.then_some(higher)) {
        delivery.change_settings(library, |settings| settings.slot = Some(slot));
    }
}
