//! The sensors that are still in the box. A tap puts one on, and a drag puts it where it is dropped.

use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::{Workshop, bench::Held};
use crate::{
    game::{
        screens::marks,
        stage::Stage,
        theme::{self, Button, Row, icon},
        words::word,
    },
    robot::{Body, Mount, PartId, SensorKind, Snag},
};

const KINDS: [SensorKind; 4] = [SensorKind::Bumper, SensorKind::Distance, SensorKind::Floor, SensorKind::Light];
const SPARES_HEIGHT: f32 = 84.0;

pub(super) fn show(ui: &Ui, stage: &mut Stage, space: Rect, workshop: &mut Workshop, has_dialog: bool) {
    stage.plate(space, theme::CARD);
    let mut space = Row(space.shrink(10.0));
    let spares = workshop.body().build.as_ref().map(|build| (build.spares, space.bottom(SPARES_HEIGHT)));
    for (kind, rect) in KINDS.into_iter().zip(space.stack(KINDS.len(), f32::MAX)) {
        let body = workshop.body();
        let left = body.stock().left(kind, body).min(body.stock().free_ports(body));
        let button = Button::new(marks::of_sense(kind).0, name_of(kind));
        // An empty one looks flat, but still answers with the reason.
        let is_tapped = button.enabled(left > 0).put(ui, rect);
        if left > 0 {
            let badge = rect.right_top() + vec2(-24.0, 24.0);
            ui.painter().circle_filled(badge, 17.0, theme::TEXT);
            ui.painter().text(badge, Align2::CENTER_CENTER, left, theme::text_font(24.0), theme::BACKGROUND);
        }
        let is_pressed = !has_dialog && super::bench::pressed_at(ui).is_some_and(|point| rect.contains(point));
        if is_tapped || (is_pressed && left == 0) {
            workshop.add(kind, likely_mount(body, kind));
        } else if is_pressed {
            workshop.held = Some(Held::new(kind, None));
        }
    }
    if let Some((is_on, rect)) = spares
        && Button::new(icon::PACKAGE, word("spare-parts")).selected(is_on).put(ui, rect)
    {
        workshop.change(|body| allow_spares(body, !is_on));
    }
}

pub(super) fn name_of(kind: SensorKind) -> String {
    word(marks::of_sense(kind).1)
}

/// The mirror image of the last such sensor, or else the nose.
fn likely_mount(body: &Body, kind: SensorKind) -> Mount {
    match body.sensors.iter().rfind(|sensor| sensor.kind == kind) {
        Some(twin) => Mount { at: Vec2::new(twin.at.0, -twin.at.1), facing_deg: -twin.facing },
        None => Mount { at: Vec2::X * 0.6 * body.radius, facing_deg: 0.0 },
    }
}

fn allow_spares(body: &mut Body, are_allowed: bool) -> Result<(), Snag> {
    if !are_allowed && body.needs_spares() {
        return Err(Snag::NoPart);
    }
    body.build.iter_mut().for_each(|build| build.spares = are_allowed);
    Ok(())
}

impl Workshop {
    pub(super) fn add(&mut self, kind: SensorKind, wanted: Mount) {
        if let Some(index) = self.change(|body| body.add_sensor(kind, wanted)) {
            self.choose(Some(PartId::Sensor(index)));
        }
    }
}
