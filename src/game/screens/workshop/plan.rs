//! Draws the robot on the bench, from above.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, ColorImage, Painter, Pos2, Rect, Shape, TextureHandle, pos2, vec2};
use itertools::iproduct;

use crate::{
    arena::{Piece, direction},
    game::{screens::marks, stage::LARGEST_TEXTURE, theme},
    picture,
    robot::{Body, Mount, PartId, STUD_MM, SensorKind},
};

const REACH_RADII: f32 = 1.1;
/// In points. No part is smaller to the finger.
const SMALLEST_TARGET: f32 = 56.0;

/// Where the robot is on the screen. It faces up.
#[derive(Clone, Copy)]
pub struct Plan {
    centre: Pos2,
    points_per_mm: f32,
}

impl Plan {
    pub fn of(body: &Body, space: Rect) -> Self {
        Self { centre: space.center(), points_per_mm: space.size().min_elem() / (2.0 * REACH_RADII * body.radius) }
    }

    pub fn point(self, at: Vec2) -> Pos2 {
        self.centre - vec2(at.y, at.x) * self.points_per_mm
    }

    pub fn place(self, point: Pos2) -> Vec2 {
        Vec2::new(self.centre.y - point.y, self.centre.x - point.x) / self.points_per_mm
    }

    pub fn target(self, outline: Piece) -> Rect {
        let rect = Rect::from_two_pos(self.point(outline.from), self.point(outline.to));
        let size = rect.expand(outline.radius * self.points_per_mm).size();
        Rect::from_center_size(rect.center(), size.max(egui::Vec2::splat(SMALLEST_TARGET)))
    }

    pub fn ring(self, painter: &Painter, outline: Piece, colour: Color32) {
        let along = (outline.to - outline.from).normalize_or(Vec2::X);
        let radius = outline.radius.max(STUD_MM) + 1.5;
        let cap = |end: Vec2, out: Vec2| {
            (-8_i8..=8).map(move |part| self.point(end + out.rotate(direction(11.25 * f32::from(part))) * radius))
        };
        let points: Vec<Pos2> = cap(outline.to, along).chain(cap(outline.from, -along)).collect();
        for (width, colour) in [(8.0, theme::BACKGROUND), (4.5, colour)] {
            painter.add(Shape::closed_line(points.clone(), (width, colour)));
        }
    }

    /// Its picture is drawn again only when the body or the size has changed.
    pub fn draw_robot(self, painter: &Painter, body: &Arc<Body>, known: &mut Option<(Arc<Body>, TextureHandle)>) {
        let reach_mm = REACH_RADII * body.radius;
        let rect = Rect::from_center_size(self.centre, egui::Vec2::splat(2.0 * reach_mm * self.points_per_mm));
        let side = (rect.width() * painter.pixels_per_point()).round().min(LARGEST_TEXTURE) as usize;
        if known.as_ref().is_none_or(|(drawn, texture)| !Arc::ptr_eq(drawn, body) || texture.size() != [side; 2]) {
            *known = picture::plan(body, reach_mm).pixels(Some([side as u32; 2])).map(|pixels| {
                let image = ColorImage::from_rgba_premultiplied([side; 2], pixels.data());
                (body.clone(), painter.ctx().load_texture("bench", image, egui::TextureOptions::LINEAR))
            });
        }
        if let Some((_, texture)) = known {
            painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
    }

    /// On each part's outer corner: its port or, on a body that has none, what it senses.
    pub fn draw_tags(self, painter: &Painter, body: &Body) {
        for part in body.parts() {
            let (text, font) = match (body.port_of(part), part) {
                (Some(port), _) => (port, theme::text_font(24.0)),
                (None, PartId::Sensor(index)) => (marks::of_sense(body.sensors[index].kind).0, theme::icon_font(24.0)),
                (None, _) => continue,
            };
            let rect = self.target(outline_of(body, part)).shrink(4.0);
            let corner = if rect.center().x < self.centre.x - 1.0 { rect.left_top() } else { rect.right_top() };
            painter.circle(corner, 17.0, theme::AMBER, (2.5, theme::BACKGROUND));
            painter.text(corner, Align2::CENTER_CENTER, text, font, theme::BACKGROUND);
        }
    }

    pub fn draw_grid(self, painter: &Painter, space: Rect) {
        let (step, space) = (STUD_MM * self.points_per_mm, space.shrink(4.0));
        let lines = (space.width() / step / 2.0) as i16;
        for offset in (-lines..=lines).map(|line| f32::from(line) * step) {
            let ink = (1.0, Color32::from_black_alpha(16));
            painter.vline(self.centre.x + offset, space.y_range(), ink);
            painter.hline(space.x_range(), self.centre.y + offset, ink);
        }
    }

    /// Where a sensor looks from a mount, and a dot for each place that it could go to.
    pub fn draw_options(self, painter: &Painter, body: &Body, kind: SensorKind, mount: Mount, own: Option<usize>) {
        for free in body.free_mounts(kind, mount.facing_deg, own) {
            let radius = if kind == SensorKind::Bumper { 9.0 } else { 3.5 };
            painter.circle(self.point(free.at), radius, theme::GREEN, (1.0, theme::BACKGROUND));
        }
        if matches!(kind, SensorKind::Distance | SensorKind::Light) && mount.at.length() <= body.radius {
            let colour = if kind == SensorKind::Light { theme::AMBER } else { theme::SKY };
            for (mm, (width, colour)) in iproduct!([26.0, 36.0, 46.0], [(9.0, theme::BACKGROUND), (5.5, colour)]) {
                let arc = (-6_i8..=6).map(|part| mount.at + direction(mount.facing_deg + 5.0 * f32::from(part)) * mm);
                painter.add(Shape::line(arc.map(|at| self.point(at)).collect(), (width, colour)));
            }
        }
    }
}

pub fn outline_of(body: &Body, part: PartId) -> Piece {
    match part {
        PartId::LeftMotor => body.wheel_outlines()[0],
        PartId::RightMotor => body.wheel_outlines()[1],
        PartId::Sensor(index) => body.sensor_outline(body.sensors[index].kind, body.sensors[index].mount()),
    }
}
