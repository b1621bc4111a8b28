//! The robot, large, on the stud grid. All that a drag does here, two taps can do too.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Event, Painter, Pos2, Rect, Ui, vec2};

use super::{
    Workshop,
    panel::name_of,
    plan::{Plan, outline_of},
};
use crate::{
    game::{
        screens::marks,
        stage::Stage,
        theme::{self, Row, icon},
        words::word,
    },
    robot::{Body, Mount, PartId, SensorKind, Snag},
};

/// A sensor that is put down farther out than so many radii is off the robot.
const OFF_RADII: f32 = 1.2;

/// A sensor under the finger.
pub(super) struct Held {
    kind: SensorKind,
    /// `None` for one from the tray.
    index: Option<usize>,
    has_strayed: bool,
}

impl Held {
    pub fn new(kind: SensorKind, index: Option<usize>) -> Self {
        Self { kind, index, has_strayed: false }
    }
}

/// Where the pointer went down in this frame.
pub(super) fn pressed_at(ui: &Ui) -> Option<Pos2> {
    let press = |event: &Event| match event {
        Event::PointerButton { pos, pressed: true, .. } => Some(*pos),
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(press))
}

pub(super) fn show(ui: &Ui, stage: &mut Stage, mut space: Row, workshop: &mut Workshop, has_dialog: bool) {
    let (hint, body) = (space.bottom(40.0), workshop.body().clone());
    stage.plate(space.0, theme::MAT);
    let (plan, painter) = (Plan::of(&body, space.0), ui.painter().with_clip_rect(space.0));
    plan.draw_grid(&painter, space.0);
    plan.draw_robot(&painter, &body, &mut workshop.picture);

    let mat = theme::draggable(ui, space.0, &word("workbench"), true);
    let mut tapped = None;
    for part in body.parts() {
        let rect = plan.target(outline_of(&body, part));
        let response = theme::tappable(ui, rect, &name_of(&body, part));
        tapped = theme::is_tapped(&response).then_some((part, response.interact_pointer_pos())).or(tapped);
    }
    // Targets overlap, so the finger means the part that it is nearest to.
    let part_at = |point: Pos2| {
        let away = |part: &PartId| outline_of(&body, *part).distance(plan.place(point));
        let under = body.parts().filter(|part| plan.target(outline_of(&body, *part)).contains(point));
        under.min_by(|a, b| away(a).total_cmp(&away(b)))
    };
    if let Some(PartId::Sensor(index)) = pressed_at(ui).filter(|_| !has_dialog).and_then(part_at) {
        workshop.held = Some(Held::new(body.sensors[index].kind, Some(index)));
    }

    if workshop.carry(ui, plan, &painter) {
        // The end of a drag is no tap.
    } else if let Some((part, point)) = tapped {
        let part = point.and_then(part_at).unwrap_or(part);
        workshop.choose(Some(part).filter(|part| workshop.chosen != Some(*part)));
    } else if let Some(point) = theme::pointed_at(&mat).filter(|_| theme::is_tapped(&mat)) {
        match workshop.chosen {
            Some(PartId::Sensor(index)) if is_on(&body, plan.place(point)) => workshop.put(index, plan.place(point)),
            _ => workshop.choose(None),
        }
    }
    let body = workshop.body();
    if let Some(part) = workshop.chosen.filter(|_| workshop.held.as_ref().is_none_or(|held| !held.has_strayed)) {
        if let PartId::Sensor(index) = part {
            let sensor = &body.sensors[index];
            plan.draw_options(&painter, body, sensor.kind, sensor.mount(), Some(index));
        }
        plan.ring(&painter, outline_of(body, part), theme::AMBER);
    }
    plan.draw_tags(&painter, body);
    show_hint(ui, hint, workshop);
}

impl Workshop {
    fn put(&mut self, index: usize, at: Vec2) {
        self.change(|body| {
            let sensor = &body.sensors[index];
            let mount = body.nearest_free_mount(sensor.kind, Mount { at, ..sensor.mount() }, Some(index));
            body.mount_sensor(index, mount.ok_or(Snag::NoRoom)?)
        });
        self.chosen = Some(PartId::Sensor(index));
    }

    /// Follows the sensor under the finger, and puts it down. Returns whether it is being dragged.
    fn carry(&mut self, ui: &Ui, plan: Plan, painter: &Painter) -> bool {
        let (origin, point, is_down) =
            ui.input(|input| (input.pointer.press_origin(), input.pointer.interact_pos(), input.pointer.any_down()));
        let (Some(mut held), Some(point)) = (self.held.take(), point) else { return false };
        held.has_strayed |= origin.is_some_and(|origin| origin.distance(point) > theme::TAP_WOBBLE);
        let (Held { kind, index, has_strayed }, body, at) = (held, self.body().clone(), plan.place(point));
        if index.is_some_and(|index| index >= body.sensors.len()) {
            return false;
        }
        let wanted = Mount { at, facing_deg: index.map_or(0.0, |index| body.sensors[index].facing) };
        let landing = body.nearest_free_mount(kind, wanted, index).filter(|_| is_on(&body, at));
        match (is_down, has_strayed, index, landing) {
            (true, ..) => self.held = Some(Held { kind, index, has_strayed }),
            (false, true, Some(index), Some(_)) => self.put(index, at),
            (false, true, Some(index), None) => self.remove(index),
            (false, true, None, Some(mount)) => self.add(kind, mount),
            _ => {}
        }
        if is_down && has_strayed {
            plan.draw_options(painter, &body, kind, landing.unwrap_or(wanted), index);
            landing.into_iter().for_each(|mount| plan.ring(painter, body.sensor_outline(kind, mount), theme::GREEN));
            // Above the finger, and over the panels too.
            let top = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.id()));
            let is_leaving = index.is_some() && landing.is_none();
            let (sign, fill) =
                if is_leaving { (icon::TRASH, theme::RED) } else { (marks::of_sense(kind).0, theme::SKY) };
            let centre = point + vec2(34.0, -44.0);
            top.circle(centre, 28.0, fill, (3.0, theme::BACKGROUND));
            top.text(centre, egui::Align2::CENTER_CENTER, sign, theme::icon_font(36.0), theme::BACKGROUND);
        }
        has_strayed
    }
}

fn is_on(body: &Body, at: Vec2) -> bool {
    at.length() <= OFF_RADII * body.radius
}

fn show_hint(ui: &Ui, space: Rect, workshop: &Workshop) {
    let (hint, colour) = match (workshop.snag, workshop.chosen) {
        (Some(Snag::NoPart), _) => ("snag-no-part", theme::AMBER),
        (Some(Snag::NoPort), _) => ("snag-no-port", theme::AMBER),
        (Some(Snag::NoRoom | Snag::OffGrid), _) => ("snag-no-room", theme::AMBER),
        (None, Some(PartId::Sensor(_))) => ("hint-move", theme::FAINT_TEXT),
        (None, _) => ("hint-build", theme::FAINT_TEXT),
    };
    theme::paragraph(ui, space, &word(hint), 24.0, colour);
}
