//! Arenas and robots as sprites, each drawn from its picture at the size that it is shown.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_egui::egui;

use super::{Layer, Stage};
use crate::{
    arena::Arena,
    picture::{self, Picture, Rgb},
    robot::Body,
};

/// The least that any graphics adapter allows.
const LARGEST_TEXTURE: f32 = 2048.0;
/// Textures that the last frame did not use are dropped once they hold this many pixels.
const MOST_SPARE_PIXELS: u32 = 4 << 20;

pub struct Figure {
    pub subject: Subject,
    pub rect: egui::Rect,
    pub radians: f32,
    pub opacity: f32,
}

#[derive(Clone)]
pub enum Subject {
    Arena(Arc<Arena>),
    Robot(Arc<Body>, Rgb),
    Plugs(Arc<Body>),
    /// By the sensor's place in the body.
    Glow(Arc<Body>, usize),
}

impl Subject {
    fn picture(&self) -> Picture {
        match self {
            Self::Arena(arena) => picture::arena(arena),
            Self::Robot(body, colour) => picture::robot(body, *colour),
            Self::Plugs(body) => picture::plugs(body),
            Self::Glow(body, sensor) => picture::sensor_glow(body, &body.sensors[*sensor]),
        }
    }

    fn layer(&self) -> Layer {
        match self {
            Self::Arena(_) | Self::Plugs(_) => Layer::Arenas,
            Self::Robot(..) => Layer::Robots,
            Self::Glow(..) => Layer::Glows,
        }
    }

    /// By address, which is quick; a texture holds its subject, so no address is reused under it.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Arena(a), Self::Arena(b)) => Arc::ptr_eq(a, b),
            (Self::Robot(a, x), Self::Robot(b, y)) => x == y && Arc::ptr_eq(a, b),
            (Self::Plugs(a), Self::Plugs(b)) => Arc::ptr_eq(a, b),
            (Self::Glow(a, x), Self::Glow(b, y)) => x == y && Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

pub struct Texture {
    subject: Subject,
    size: UVec2,
    image: Handle<Image>,
    is_used: bool,
}

pub fn place_figures(
    mut commands: Commands,
    stage: Res<Stage>,
    mut sprites: Query<(Entity, &mut Sprite, &mut Transform)>,
    mut images: ResMut<Assets<Image>>,
    mut textures: Local<Vec<Texture>>,
) {
    textures.iter_mut().for_each(|texture| texture.is_used = false);
    let mut spare = sprites.iter_mut();
    for Figure { subject, rect, radians, opacity } in &stage.figures {
        let (centre, size) = (rect.center() * stage.pixels_per_point, rect.size() * stage.pixels_per_point);
        let size = Vec2::new(size.x, size.y);
        // What turns is drawn twice as fine, so that it stays sharp at any angle.
        let fineness = if subject.layer() == Layer::Arenas { 1.0 } else { 2.0 };
        let texture_size = (size * f32::min(fineness, LARGEST_TEXTURE / size.max_element())).round().as_uvec2();
        let Some(image) = texture(subject, texture_size, &mut textures, &mut images) else { continue };
        let sprite = Sprite { image, custom_size: Some(size), color: Color::WHITE.with_alpha(*opacity), ..default() };
        let place = Transform::from_xyz(centre.x, -centre.y, f32::from(subject.layer() as u8))
            .with_rotation(Quat::from_rotation_z(*radians));
        match spare.next() {
            Some((_, mut old_sprite, mut old_place)) => (*old_sprite, *old_place) = (sprite, place),
            None => drop(commands.spawn((sprite, place))),
        }
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
    let unused = textures.iter().filter(|texture| !texture.is_used);
    if unused.map(|texture| texture.size.element_product()).sum::<u32>() > MOST_SPARE_PIXELS {
        textures.retain(|texture| texture.is_used);
    }
}

fn texture(
    subject: &Subject,
    size: UVec2,
    textures: &mut Vec<Texture>,
    images: &mut Assets<Image>,
) -> Option<Handle<Image>> {
    if let Some(known) = textures.iter_mut().find(|texture| texture.size == size && texture.subject.is(subject)) {
        known.is_used = true;
        return Some(known.image.clone());
    }
    let pixels = subject.picture().pixels(Some(size.to_array()))?.take_demultiplied();
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let image = images.add(Image::new(
        extent,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    ));
    textures.push(Texture { subject: subject.clone(), size, image: image.clone(), is_used: true });
    Some(image)
}
