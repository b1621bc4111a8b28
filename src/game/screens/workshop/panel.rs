//! Beside the robot: big buttons for the chosen part. With none chosen, the robot's name and wheels.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, Ui};

use super::{Workshop, tray};
use crate::{
    game::{
        theme::{self, Button, Gui, Row, icon},
        words::{phrase, word, word_with},
    },
    robot::{Body, PartId, STUD_MM, SensorKind, Snag},
};

const BUTTON_HEIGHT: f32 = 72.0;
/// A part jumps over one that is in its way, by up to so many studs or turns.
const LONGEST_JUMP: u8 = 10;

/// Returns whether the body is to be thrown away.
pub(super) fn show(gui: &Gui, ui: &mut Ui, mut space: Row, workshop: &mut Workshop) -> bool {
    // The last row is Done's, whatever is chosen, so that a second tap on it finds nothing else.
    let last_row = space.bottom(56.0);
    let Some(part) = workshop.chosen else {
        show_name(ui, &mut space, workshop);
        show_wheels(ui, &mut space, workshop);
        let bin = Button::new(icon::TRASH, word("throw-away")).enabled(workshop.work.path().is_some());
        return bin.put(ui, space.bottom(56.0));
    };
    theme::heading(ui, space.top(36.0), &name_of(workshop.body(), part), 28.0);
    show_ports(ui, &mut space, workshop, part);
    match part {
        PartId::Sensor(index) => show_sensor(gui, ui, space, workshop, index),
        _ => show_wheels(ui, &mut space, workshop),
    }
    if Button::new(icon::CHECK, word("done")).put(ui, last_row) {
        workshop.choose(None);
    }
    false
}

/// Sensors of one kind are numbered.
pub(super) fn name_of(body: &Body, part: PartId) -> String {
    match part {
        PartId::LeftMotor => word("left-motor"),
        PartId::RightMotor => word("right-motor"),
        PartId::Sensor(index) => {
            let kind = body.sensors[index].kind;
            let number = body.sensors[..=index].iter().filter(|sensor| sensor.kind == kind).count();
            phrase("numbered-sensor", [("sense", tray::name_of(kind).into()), ("number", number.into())])
        }
    }
}

fn show_name(ui: &mut Ui, space: &mut Row, workshop: &mut Workshop) {
    let mut name = workshop.body().name.clone();
    theme::caption(ui, space.top(24.0), &word("arena-name"), 20.0, theme::FAINT_TEXT);
    let field = egui::TextEdit::singleline(&mut name).id_salt("body").char_limit(40);
    let field = ui.place(space.top(52.0), field.vertical_align(egui::Align::Center));
    field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, word("arena-name")));
    if field.changed() {
        workshop.rename(&name);
    }
}

fn show_wheels(ui: &Ui, space: &mut Row, workshop: &mut Workshop) {
    let body = workshop.body().clone();
    let rows: [(_, _, fn(&mut Body, bool) -> Result<(), Snag>); 2] = [
        (
            word_with("wheel-size", "mm", body.wheel.round()),
            [(icon::MINUS, "smaller"), (icon::PLUS, "bigger")],
            Body::change_wheels,
        ),
        (
            word_with("track-size", "studs", (body.track / STUD_MM).round()),
            [(icon::ARROWS_IN_LINE_HORIZONTAL, "narrower"), (icon::ARROWS_OUT_LINE_HORIZONTAL, "wider")],
            Body::change_track,
        ),
    ];
    for (title, buttons, change) in rows {
        space.top(0.0);
        theme::heading(ui, space.top(26.0), &title, 22.0);
        let rects = Row(space.top(BUTTON_HEIGHT)).split(2);
        for ((sign, id), (rect, is_more)) in buttons.into_iter().zip(rects.zip([false, true])) {
            if Button::new(sign, word(id)).put(ui, rect) {
                workshop.change(|body| change(body, is_more));
            }
        }
    }
}

fn show_ports(ui: &Ui, space: &mut Row, workshop: &mut Workshop, part: PartId) {
    let ports = workshop.body().ports_for(part);
    let columns = if ports.len() == 4 { 4 } else { 3 };
    for row in ports.chunks(columns) {
        for (port, rect) in row.iter().zip(Row(space.top(56.0)).split(columns)) {
            let (is_own, response) = (
                workshop.body().port_of(part) == Some(port),
                theme::tappable(ui, rect, &word_with("use-port", "port", *port)),
            );
            let (fill, ink) = if is_own { (theme::AMBER, theme::BACKGROUND) } else { (theme::RAISED, theme::TEXT) };
            ui.painter().circle_filled(rect.center(), 27.0, theme::lit_if_hovered(fill, &response));
            theme::caption(ui, rect, port, 32.0, ink);
            if theme::is_tapped(&response) {
                workshop.change(|body| body.plug_in(part, port));
            }
        }
    }
}

fn show_sensor(gui: &Gui, ui: &Ui, mut space: Row, workshop: &mut Workshop, index: usize) {
    let kind = workshop.body().sensors[index].kind;
    let is_removed = Button::new(icon::TRASH, word("delete")).put(ui, space.bottom(56.0));
    if kind != SensorKind::Floor {
        let turns = [
            (icon::ARROW_COUNTER_CLOCKWISE, "turn-left", Key::Q, Key::ArrowLeft, 1.0),
            (icon::ARROW_CLOCKWISE, "turn-right", Key::E, Key::ArrowRight, -1.0),
        ];
        for ((sign, id, letter, arrow, way), rect) in turns.into_iter().zip(Row(space.top(BUTTON_HEIGHT)).split(2)) {
            if Button::new(sign, word(id)).put(ui, rect)
                || gui.key(letter)
                || (kind == SensorKind::Bumper && gui.key(arrow))
            {
                workshop.change(|body| jump(|steps| body.turn_sensor(index, way * steps)));
            }
        }
    }
    if kind != SensorKind::Bumper {
        let rows = [space.top(60.0), space.top(60.0)].map(|row| Row(row).split(3).collect::<Vec<_>>());
        let shifts = [
            (icon::CARET_UP, "shift-ahead", Key::ArrowUp, Vec2::X, rows[0][1]),
            (icon::CARET_LEFT, "shift-left", Key::ArrowLeft, Vec2::Y, rows[1][0]),
            (icon::CARET_DOWN, "shift-back", Key::ArrowDown, Vec2::NEG_X, rows[1][1]),
            (icon::CARET_RIGHT, "shift-right", Key::ArrowRight, Vec2::NEG_Y, rows[1][2]),
        ];
        for (sign, id, arrow, way, rect) in shifts {
            if Button::new(sign, word(id)).sign_only().put(ui, rect) || gui.key(arrow) {
                workshop.change(|body| jump(|studs| body.shift_sensor(index, way * studs)));
            }
        }
    }
    if is_removed || gui.key(Key::Delete) || gui.key(Key::Backspace) {
        workshop.remove(index);
    }
}

/// Makes the shortest step that works.
fn jump(mut step: impl FnMut(f32) -> Result<(), Snag>) -> Result<(), Snag> {
    (1..=LONGEST_JUMP).find_map(|length| step(length.into()).ok()).ok_or(Snag::NoRoom)
}
