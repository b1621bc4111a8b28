//! What Bevy draws under the controls. Screens list it afresh each frame, in egui's points, and one
//! camera draws the list.

mod eye;
mod floor;
mod meshes;
mod robots;
mod spares;
mod sprites;
mod toy;
mod view;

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
use crate::{arena::Arena, picture, robot::Body};
pub use eye::{Eye, Lead, Shot};
pub use floor::sense_colour;
pub use robots::Appearance;
pub use sprites::LARGEST_TEXTURE;
use sprites::{Figure, Subject};
pub use toy::Token;
use toy::{Model, Scene};
pub use view::View;

/// A rider's eye takes about this long to swing round after its robot.
const SWING_S: f32 = 0.5;

#[derive(Resource, Default)]
pub struct Stage {
    pub eye: Eye,
    pixels_per_point: f32,
    frame_s: f32,
    plates: Vec<Shape>,
    figures: Vec<Figure>,
    trails: Vec<Shape>,
    scenes: Vec<Scene>,
    /// The way that the eye looked in each scene of the last frame.
    gazes: Vec<Vec2>,
    odometers: robots::Odometers,
}

/// From back to front. A toy world's floor is among the arenas, and all that stands on it is in front of the rest.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Plates,
    Arenas,
    Trails,
    Robots,
    Glows,
}

/// The shape that an arena takes on the screen, seen from above.
pub fn shape_of(arena: &Arena) -> egui::Vec2 {
    picture::framed_size(arena).to_array().into()
}

impl Stage {
    pub(super) fn clear(&mut self, pixels_per_point: f32, frame_s: f32) {
        let Self { eye, gazes, odometers, .. } = std::mem::take(self);
        *self = Self { eye, gazes, odometers: odometers.rewound(), pixels_per_point, frame_s, ..default() };
    }

    pub(super) fn has_toy_world(&self) -> bool {
        self.scenes.iter().any(|scene| scene.arena.is_some())
    }

    /// A card for things to stand on.
    pub fn plate(&mut self, rect: egui::Rect, colour: Color32) {
        self.plates.push(Shape::rect_filled(rect, theme::ROUNDING, colour));
    }

    pub fn small_plate(&mut self, rect: egui::Rect, colour: Color32) {
        self.plates.push(Shape::rect_filled(rect, theme::ROUNDING / 2.0, colour));
    }

    /// From above, like a plan.
    pub fn arena(&mut self, space: egui::Rect, arena: &Arc<Arena>) -> View {
        // Whole pixels keep the picture sharp, and one size lets all tiles share it.
        let fitted = theme::fit(space, shape_of(arena));
        let pixels = |points: egui::Vec2| points.round_to_pixels(self.pixels_per_point);
        let rect = egui::Rect::from_min_size(pixels(fitted.min.to_vec2()).to_pos2(), pixels(fitted.size()));
        self.figures.push(Figure { subject: Subject::Arena(arena.into()), rect, radians: 0.0, opacity: 1.0 });
        let points_per_mm = fitted.width() / shape_of(arena).x;
        let origin = rect.center() + egui::vec2(-arena.size.0, arena.size.1) / 2.0 * points_per_mm;
        View { origin, points_per_mm, rect, lens: None }
    }

    /// As the player has chosen to see it. With no robot to follow, it is seen whole and from the usual side.
    pub fn world(&mut self, space: egui::Rect, arena: &Arc<Arena>, lead: Option<Lead>) -> View {
        if !self.eye.is_3d || !space.is_positive() {
            return self.arena(space, arena);
        }
        let (place, share) = (self.scenes.len(), 1.0 - (-self.frame_s / SWING_S).exp());
        self.gazes.resize(self.gazes.len().max(place + 1), Vec2::X);
        let gaze = &mut self.gazes[place];
        let lead = lead.map(|lead| {
            *gaze = gaze.rotate_towards(lead.ahead, share * gaze.angle_to(lead.ahead).abs()).normalize_or(lead.ahead);
            Lead { ahead: *gaze, ..lead }
        });
        let lens = if lead.is_some() { self.eye } else { Eye::default() }.lens(space, toy::bounds(arena), lead);
        let view = self.add_scene(Scene::new(space, lens, Some(arena.into())));
        self.prop(view, Model::Scenery(arena.into()), Transform::IDENTITY);
        let radius_mm = 2.5 * picture::unit_mm(arena).min(40.0);
        arena.lights.iter().for_each(|lamp| self.token(view, Token::Lamp, lamp.at.into(), radius_mm, 0.0));
        view
    }

    fn add_scene(&mut self, scene: Scene) -> View {
        let Scene { rect, lens, .. } = scene;
        self.scenes.push(scene);
        View { origin: Pos2::ZERO, points_per_mm: lens.points_per_mm, rect, lens: Some((self.scenes.len() - 1, lens)) }
    }

    /// In a flat view it does nothing.
    fn prop(&mut self, view: View, model: Model, place: Transform) {
        if let Some((scene, _)) = view.lens {
            self.scenes[scene].props.push((model, place));
        }
    }

    /// A soft disc of light, which faces the eye. It is brought so much nearer, to cover what gives it.
    fn halo(&mut self, view: View, at: Vec3, nearer_mm: f32, radius_mm: f32, colour: picture::Rgb) {
        let Some((_, lens)) = view.lens else { return };
        let towards = (lens.place - at).normalize_or(Vec3::Z);
        let place = Transform::from_translation(at + towards * nearer_mm).with_scale(Vec3::splat(radius_mm));
        self.prop(view, Model::Halo(colour), place.with_rotation(Quat::from_rotation_arc(Vec3::Z, towards)));
    }

    /// Something that stands or floats in a toy world.
    pub fn token(&mut self, view: View, token: Token, at: Vec2, size_mm: f32, turned_deg: f32) {
        let place = Transform::from_translation(at.extend(0.0)).with_scale(Vec3::splat(size_mm));
        self.prop(view, Model::Token(token), place.with_rotation(Quat::from_rotation_z(turned_deg.to_radians())));
        if token == Token::Lamp {
            self.halo(view, at.extend(Token::BULB_HEIGHT * size_mm), 0.0, 3.2 * size_mm, [0xFF; 3]);
        }
    }

    /// A robot with the port of each of its parts.
    pub fn plugs(&mut self, space: egui::Rect, body: &Arc<Body>) {
        let rect = theme::fit(space, egui::Vec2::splat(1.0));
        self.figures.push(Figure { subject: Subject::Plugs(body.into()), rect, radians: 0.0, opacity: 1.0 });
    }
}

pub(super) fn plugin(app: &mut App) {
    let [red, green, blue, _] = theme::BACKGROUND.to_array();
    let systems = (fit_camera, (toy::show_scenes, sprites::place_figures).chain(), meshes::build_meshes)
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(CameraUpdateSystems)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .init_resource::<sprites::Textures>()
        .add_plugins(toy::plugin)
        .add_systems(Startup, (spawn_camera, meshes::spawn_meshes))
        .add_systems(PostUpdate, systems);
}

/// Pictures and flat shapes bring their own smooth edges, which is far cheaper on a software renderer.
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
