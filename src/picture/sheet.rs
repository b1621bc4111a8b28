//! Robots and their trails, each in its own copy of an arena.

use bevy::math::Vec2;
use svg::{
    Node,
    node::element::{Definitions, Group, Use},
};

use super::{
    Picture,
    arena::{self, framed_size},
    robot, robot_colour,
    shapes::{INK, block, disc, hex, label, stroke, upright},
};
use crate::{arena::Arena, robot::Body, sim::Run};

const SHEET_PIXELS: f32 = 1500.0;
const CAPTION_PIXELS: f32 = 34.0;
const GAP_PIXELS: f32 = 14.0;

pub struct Tile<'a> {
    pub arena: &'a Arena,
    pub body: &'a Body,
    pub run: &'a Run,
    pub caption: String,
}

/// Row by row, in so many columns.
pub fn sheet(tiles: &[Tile], columns: usize) -> Picture {
    let width = ((SHEET_PIXELS - GAP_PIXELS) / columns as f32 - GAP_PIXELS).min(900.0);
    let height_of = |tile: &Tile| width * (framed_size(tile.arena).y / framed_size(tile.arena).x).min(1.0);
    let height = tiles.iter().map(height_of).fold(0.0, f32::max);
    let pitch = Vec2::new(width, height + CAPTION_PIXELS) + GAP_PIXELS;
    let size = pitch * Vec2::new(columns as f32, tiles.len().div_ceil(columns) as f32) + GAP_PIXELS;

    let mut arenas: Vec<&Arena> = Vec::new();
    let mut sheet = Group::new().add(block(size / 2.0, size, 0.0, "white"));
    for (place, tile) in tiles.iter().enumerate() {
        // An arena is written once, however many tiles show it.
        let known = arenas.iter().position(|arena| *arena == tile.arena);
        let id = format!("arena-{}", known.unwrap_or(arenas.len()));
        if known.is_none() {
            arenas.push(tile.arena);
            sheet.append(Definitions::new().add(
                Group::new().add(arena::repeatable(tile.arena, &format!("{id}-clip"), width)).set("id", id.clone()),
            ));
        }
        let corner = pitch * Vec2::new((place % columns) as f32, (place / columns) as f32) + GAP_PIXELS;
        let scale = (Vec2::new(width, height) / framed_size(tile.arena)).min_element();
        let centre = corner + Vec2::new(width, height) / 2.0 + Vec2::Y * CAPTION_PIXELS;
        let origin = centre + tile.arena.size() / 2.0 * Vec2::new(-scale, scale);
        let scene = Group::new().add(Use::new().set("href", format!("#{id}"))).add(trail(tile, place, 1.0 / scale));
        let placing = format!("translate({} {}) scale({scale})", origin.x, origin.y);
        sheet.append(Group::new().set("transform", placing).add(upright(scene)));
        sheet.append(label(&tile.caption, corner + Vec2::new(4.0, CAPTION_PIXELS - 9.0), 20.0, INK));
    }
    Picture::new(sheet, Vec2::ZERO, size, size.x)
}

fn trail(tile: &Tile, place: usize, pixel_mm: f32) -> Group {
    let (colour, end) = (robot_colour(place), tile.run.end());
    let points = || tile.run.steps.iter().map(|step| step.at);
    let pose = format!("translate({} {}) rotate({})", end.at.x, end.at.y, end.heading_deg());
    Group::new()
        .add(stroke(points(), 4.5 * pixel_mm, "white"))
        .add(stroke(points(), 2.5 * pixel_mm, &hex(colour)))
        .add(
            disc(tile.run.steps[0].at, 4.0 * pixel_mm, "white")
                .set("stroke", hex(colour))
                .set("stroke-width", 2.5 * pixel_mm),
        )
        .add(robot::drawing(tile.body, colour).set("transform", pose))
}
