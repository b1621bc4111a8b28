//! What Bevy draws under the controls. Screens list it afresh each frame, in egui's points, and one
//! camera draws the list.

mod meshes;
mod sprites;

use std::sync::Arc;

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, ScalingMode, visibility::VisibilitySystems},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};
use bevy_egui::{
    EguiPostUpdateSet,
    egui::{self, Color32, Pos2, Shape, emath::GuiRounding},
};

use super::theme;
use crate::{
    arena::Arena,
    picture::{self, GLOW_ROOM, Rgb},
    robot::{Body, SensorKind},
    sim::Run,
};
use sprites::{Figure, Subject};

#[derive(Resource, Default)]
pub struct Stage {
    pixels_per_point: f32,
    plates: Vec<Shape>,
    figures: Vec<Figure>,
    trails: Vec<Shape>,
}

/// From back to front.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Plates,
    Arenas,
    Trails,
    Robots,
    Glows,
}

/// Where an arena is on the screen.
#[derive(Clone, Copy)]
pub struct View {
    /// The arena's bottom left corner.
    origin: Pos2,
    pub points_per_mm: f32,
}

/// How a robot looks at one moment.
pub struct Appearance<'a> {
    pub body: &'a Arc<Body>,
    pub colour: Rgb,
    /// Its sensors light up with these; there may be none.
    pub readings: &'a [f32],
}

impl View {
    pub fn point(&self, at: Vec2) -> Pos2 {
        self.origin + egui::vec2(at.x, -at.y) * self.points_per_mm
    }

    pub fn place(&self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, self.origin.y - point.y) / self.points_per_mm
    }
}

/// The shape that an arena takes on the screen.
pub fn shape_of(arena: &Arena) -> egui::Vec2 {
    picture::framed_size(arena).to_array().into()
}

impl Stage {
    pub(super) fn clear(&mut self, pixels_per_point: f32) {
        *self = Self { pixels_per_point, ..default() };
    }

    /// A card for things to stand on.
    pub fn plate(&mut self, rect: egui::Rect, colour: Color32) {
        self.plates.push(Shape::rect_filled(rect, theme::ROUNDING, colour));
    }

    pub fn small_plate(&mut self, rect: egui::Rect, colour: Color32) {
        self.plates.push(Shape::rect_filled(rect, theme::ROUNDING / 2.0, colour));
    }

    pub fn arena(&mut self, space: egui::Rect, arena: &Arc<Arena>) -> View {
        // Whole pixels keep the picture sharp, and one size lets all tiles share it.
        let fitted = theme::fit(space, shape_of(arena));
        let pixels = |points: egui::Vec2| points.round_to_pixels(self.pixels_per_point);
        let rect = egui::Rect::from_min_size(pixels(fitted.min.to_vec2()).to_pos2(), pixels(fitted.size()));
        self.figures.push(Figure { subject: Subject::Arena(arena.clone()), rect, radians: 0.0, opacity: 1.0 });
        let points_per_mm = fitted.width() / shape_of(arena).x;
        View { origin: rect.center() + egui::vec2(-arena.size.0, arena.size.1) / 2.0 * points_per_mm, points_per_mm }
    }

    /// A robot and its trail so far. It lights up only while it is driving.
    pub fn run(&mut self, view: View, body: &Arc<Body>, colour: Rgb, run: &Run, seconds: f32) {
        let now = run.at_time(seconds);
        self.trail_until(view, run, seconds, colour);
        let readings = if seconds > 0.0 { run.readings_at(seconds) } else { &[] };
        self.robot_in(view, now.at, now.ahead, Appearance { body, colour, readings });
    }

    pub fn trail_until(&mut self, view: View, run: &Run, seconds: f32, colour: Rgb) {
        let driven = run.steps.iter().take((seconds / run.tick_s) as usize + 1).map(|step| step.at);
        self.trail(view, driven.chain([run.at_time(seconds).at]), colour);
    }

    pub fn trail(&mut self, view: View, trail: impl Iterator<Item = Vec2>, colour: Rgb) {
        let mut points: Vec<Pos2> = trail.map(|at| view.point(at)).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        let (width, colour) = (
            (view.points_per_mm * 14.0).clamp(if view.points_per_mm < 0.07 { 1.5 } else { 2.2 }, 5.0),
            theme::colour(colour),
        );
        let Some(&start) = points.first() else { return };
        // A white edge keeps the trail plain on a black line.
        self.trails.push(Shape::line(points.clone(), (width * 1.7, Color32::WHITE)));
        self.trails.push(Shape::line(points, (width, colour)));
        self.trails.push(Shape::circle_filled(start, 1.6 * width, colour));
    }

    /// At its true size, unless that would be too small to find.
    pub fn robot_in(&mut self, view: View, at: Vec2, ahead: Vec2, appearance: Appearance) {
        self.robot(view.point(at), (appearance.body.radius * view.points_per_mm).max(5.0), ahead, appearance);
    }

    pub fn robot(&mut self, centre: Pos2, radius: f32, ahead: Vec2, Appearance { body, colour, readings }: Appearance) {
        let rect = egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * GLOW_ROOM * radius));
        let mut add =
            |subject, opacity| self.figures.push(Figure { subject, rect, radians: ahead.to_angle(), opacity });
        add(Subject::Robot(body.clone(), colour), 1.0);
        for (index, (reading, sensor)) in readings.iter().zip(&body.sensors).enumerate() {
            // Noise stays dark, and a distant lamp still shows.
            let strength = (reading - 0.06).max(0.0);
            let opacity = if sensor.kind == SensorKind::Light { 1.6 * strength } else { 1.2 * strength };
            if opacity > 0.0 {
                add(Subject::Glow(body.clone(), index), opacity.min(1.0));
            }
        }
    }

    /// A robot with the port of each of its parts.
    pub fn plugs(&mut self, space: egui::Rect, body: &Arc<Body>) {
        let rect = theme::fit(space, egui::Vec2::splat(1.0));
        self.figures.push(Figure { subject: Subject::Plugs(body.clone()), rect, radians: 0.0, opacity: 1.0 });
    }

    /// A robot alone, facing up.
    pub fn portrait(&mut self, space: egui::Rect, appearance: Appearance) {
        self.robot(space.center(), space.size().min_elem() / 2.0, Vec2::Y, appearance);
    }
}

pub(super) fn plugin(app: &mut App) {
    let [red, green, blue, _] = theme::BACKGROUND.to_array();
    let systems = (fit_camera, sprites::place_figures, meshes::build_meshes)
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(CameraUpdateSystems)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .add_systems(Startup, (spawn_camera, meshes::spawn_meshes))
        .add_systems(PostUpdate, systems);
}

/// Pictures and meshes bring their own smooth edges, which is far cheaper on a software renderer.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

/// One unit is one pixel, from the top left corner, with y upwards.
fn fit_camera(window: Single<&Window>, mut projection: Single<&mut Projection>) {
    if let Projection::Orthographic(projection) = &mut **projection {
        let size = window.physical_size().as_vec2().max(Vec2::ONE);
        projection.scaling_mode = ScalingMode::Fixed { width: size.x, height: size.y };
        projection.viewport_origin = Vec2::Y;
    }
}
