//! An arena from above, as a play mat with bricks on it.

use bevy::math::{Rect, Vec2};
use itertools::Itertools;
use svg::{
    Node,
    node::element::{ClipPath, Group},
};

use super::{
    Picture, Rgb,
    shapes::{block, disc, glow, hex, photo, polygon, shape, stroke, stud, upright},
};
use crate::arena::{Arena, Lamp, Outline, Piece, direction};

const FLOOR: &str = "#FBF8EF";
/// The floor where there are lamps and none of them reaches.
const DUSK: &str = "#A3ABCB";
const RIM: &str = "#55628A";
const MARK: &str = "#1E212B";
const SHADOW: &str = "#1B2140";
const BRICKS: [Rgb; 5] =
    [[0xF7, 0xC9, 0x48], [0x6F, 0xB7, 0xEA], [0xF2, 0x84, 0x6B], [0x7C, 0xCB, 0x8A], [0xC3, 0xA1, 0xE8]];
const COARSE_PIXEL_MM: f32 = 10.0;
/// Each of many obstacles is small, and needs fewer to look soft.
const MOST_SHADOWS: usize = 400;
const LAMP_RAYS: usize = 720;
/// Past this many, studs are too small to see.
const MOST_STUDDED_OBSTACLES: usize = 200;

/// The arena with its rim, centred, in a box of [`framed_size`].
pub fn arena(arena: &Arena) -> Picture {
    let framed = framed_size(arena);
    let corner = Vec2::new(0.0, -arena.size.1) - (framed - arena.size()) / 2.0;
    Picture::new(upright(drawing(arena, "a")), corner, framed, 1200.0 * framed.x / framed.max_element())
}

/// In millimetres, with the rim that is drawn outside the edges.
pub fn framed_size(arena: &Arena) -> Vec2 {
    arena.size() + 2.0 * 1.3 * unit_mm(arena)
}

/// Decoration is sized in hundredths of the arena, so that it looks alike at any scale.
pub fn unit_mm(arena: &Arena) -> f32 {
    arena.size().max_element() / 100.0
}

/// The floor alone, edge to edge, with the soft shadows of things that stand so high on it.
pub fn floor(arena: &Arena, height_mm: f32) -> Picture {
    let (size, solids) = (arena.size(), arena.obstacles.iter().map(|obstacle| obstacle.outline()).collect_vec());
    let rim = Outline { filled: false, ..Outline::rectangle((size / 2.0).into(), size.into(), 0.0) };
    let mut floor = ground(arena, &solids, "a");
    // Faint copies, each wider and further off, cost far less than a blur.
    let copies = (MOST_SHADOWS / solids.len().max(1)).clamp(1, 8) as u8;
    for copy in 1..=copies {
        let reach = height_mm * f32::from(copy) / f32::from(copies);
        let casters = solids.iter().chain([&rim]);
        let shadows = casters.fold(Group::new(), |shadows, solid| shadows.add(shape(solid, 0.3 * reach, SHADOW)));
        let faint = shadows.set("fill-opacity", 0.3 / f32::from(copies)).set("stroke-opacity", 0.3 / f32::from(copies));
        floor.append(faint.set("transform", format!("translate({} {})", 0.42 * reach, -0.22 * reach)));
    }
    Picture::new(upright(floor), Vec2::new(0.0, -size.y), size, 1200.0 * size.x / size.max_element())
}

/// Of the obstacle at that place in the arena's list.
pub fn brick_colour(arena: &Arena, place: usize) -> Rgb {
    arena.obstacles[place].colour().map_or(BRICKS[place % BRICKS.len()], |colour| colour.0)
}

/// In the arena's own coordinates. `id` keeps its definitions apart from another drawing's.
fn drawing(arena: &Arena, id: &str) -> Group {
    let (size, unit) = (arena.size(), unit_mm(arena));
    let solids: Vec<Outline> = arena.obstacles.iter().map(|obstacle| obstacle.outline()).collect();
    let mut inside = ground(arena, &solids, id).set("clip-path", format!("url(#{id})"));
    let shadow_shift = format!("translate({} {})", 0.4 * unit, -0.5 * unit);
    // Among so many they are too small to see, and slow to draw.
    if solids.len() <= MOST_SHADOWS {
        let shadows = solids.iter().fold(Group::new(), |shadows, solid| shadows.add(shape(solid, 0.0, SHADOW)));
        inside.append(shadows.set("opacity", 0.2).set("transform", shadow_shift));
    }
    for (place, solid) in solids.iter().enumerate() {
        inside.append(brick(solid, brick_colour(arena, place), unit, solids.len() <= MOST_STUDDED_OBSTACLES));
    }
    for lamp in &arena.lights {
        inside.append(bulb(lamp.at.into(), unit * lamp.brightness.sqrt().sqrt().max(0.5)));
    }
    Group::new()
        .add(ClipPath::new().set("id", id).add(block(size / 2.0, size, 0.6 * unit, "white")))
        .add(block(size / 2.0, framed_size(arena), 1.9 * unit, RIM))
        .add(inside)
}

/// The floor with its light and its marks.
fn ground(arena: &Arena, solids: &[Outline], id: &str) -> Group {
    let (size, unit) = (arena.size(), unit_mm(arena));
    let mut inside = Group::new().add(block(size / 2.0, size, 0.0, if arena.lights.is_empty() { FLOOR } else { DUSK }));
    let pieces: Vec<Piece> = solids.iter().flat_map(Outline::pieces).collect();
    for (index, lamp) in arena.lights.iter().filter(|lamp| arena.holds(lamp.at.into())).enumerate() {
        inside.append(lamplight(lamp, &pieces, size, &format!("{id}-light-{index}")));
    }
    // The mat takes the light that falls on the floor.
    inside.append(if arena.mat.is_some() {
        mat(arena).set("style", "mix-blend-mode:multiply")
    } else {
        mat_lines(size, unit)
    });
    for mark in &arena.floor {
        let colour = if mark.colour().0 == [0; 3] { MARK.to_owned() } else { hex(mark.colour().0) };
        inside.append(shape(&mark.outline(), 0.0, &colour));
    }
    inside
}

/// The arena's mat, if it has one.
pub(super) fn mat(arena: &Arena) -> Group {
    let Some((mat, image)) = arena.mat.as_ref().and_then(|mat| Some((mat, mat.image()?))) else { return Group::new() };
    mat_part(&image.png, mat.place(arena.size()), image.width as u32)
}

/// `png` is so many pixels wide.
pub(super) fn mat_part(png: &[u8], place: Rect, pixels: u32) -> Group {
    // Large pixels are drawn as the squares that a floor sensor sees.
    let is_coarse = place.width() / pixels as f32 > COARSE_PIXEL_MM;
    photo(png, place).set("image-rendering", if is_coarse { "optimizeSpeed" } else { "optimizeQuality" })
}

/// As [`drawing`], for a picture that shows it many times, each so many pixels wide.
/// Every copy of a shape takes memory, so a crowded arena is drawn once, in pixels.
pub(super) fn repeatable(arena: &Arena, id: &str, pixels: f32) -> Group {
    let is_crowded = arena.obstacles.len() + arena.floor.len() > MOST_STUDDED_OBSTACLES || arena.mat.is_some();
    let framed = framed_size(arena);
    let size = (framed * 2.0 * pixels / framed.max_element()).ceil().as_uvec2();
    let png = is_crowded.then(|| self::arena(arena).pixels(Some(size.to_array()))?.encode_png().ok()).flatten();
    png.map_or_else(|| drawing(arena, id), |png| photo(&png, Rect::from_center_size(arena.size() / 2.0, framed)))
}

/// Faint squares, which make motion easier to see and cannot be taken for a line.
fn mat_lines(size: Vec2, unit: f32) -> Group {
    let squares = (size / (100.0 * unit / 12.0)).round().max(Vec2::ONE);
    let line = |from: Vec2, to: Vec2| stroke([from, to], 0.2 * unit, RIM).set("stroke-opacity", 0.09);
    let upright =
        (1..squares.x as u32).map(|at| size.x * at as f32 / squares.x).map(|x| line(Vec2::new(x, 0.0), size.with_x(x)));
    let level =
        (1..squares.y as u32).map(|at| size.y * at as f32 / squares.y).map(|y| line(Vec2::new(0.0, y), size.with_y(y)));
    upright.chain(level).fold(Group::new(), Group::add)
}

fn brick(solid: &Outline, colour: Rgb, unit: f32, has_studs: bool) -> Group {
    let (face, edge) = (&hex(colour), &hex(colour.map(|level| level - level / 3)));
    // The edge is drawn inside the true outline where it can be, so that robots are seen to touch it.
    let edge_mm = 0.3 * unit;
    let inset = edge_mm.min(solid.radius / 2.0);
    let mut brick =
        Group::new().add(shape(solid, if solid.filled { edge_mm } else { 0.0 }, edge)).add(shape(solid, -inset, face));
    if has_studs {
        let radius = 0.75 * unit;
        for at in stud_places(solid, 2.6 * radius + edge_mm).filter(|at| solid.distance(*at) < -0.9 * radius) {
            brick.append(stud(at, radius.min(-0.6 * solid.distance(at)), face));
        }
    }
    brick
}

/// Along a wall; elsewhere on a lattice that is lined up with the first side.
pub fn stud_places(solid: &Outline, pitch: f32) -> Box<dyn Iterator<Item = Vec2> + '_> {
    const MOST_A_SIDE: f32 = 40.0;
    if solid.points.len() > 1 && !solid.filled {
        return Box::new(solid.pieces().flat_map(move |piece| {
            let count = (piece.from.distance(piece.to) / pitch).round().min(MOST_A_SIDE);
            (0..count as u32).map(move |at| piece.from.lerp(piece.to, (at as f32 + 0.5) / count))
        }));
    }
    let (low, high) = solid.bounds();
    let centre = solid.points.iter().sum::<Vec2>() / solid.points.len() as f32;
    let turn = solid.points.get(1).map_or(Vec2::X, |next| (*next - solid.points[0]).normalize_or(Vec2::X));
    let half = ((high - low).length() / pitch / 2.0).min(MOST_A_SIDE) as i32 + 1;
    let lattice = (-half..half).flat_map(move |x| (-half..half).map(move |y| Vec2::new(x as f32, y as f32) + 0.5));
    Box::new(lattice.map(move |place| centre + turn.rotate(place * pitch)))
}

/// The part of the floor that sees the lamp, by the same colliders that shade the sensors.
fn lamplight(&Lamp { at, brightness }: &Lamp, pieces: &[Piece], size: Vec2, id: &str) -> Group {
    // Drawing takes memory for all that the light covers, so it ends just past the rim.
    let room = Rect::from_center_size(size / 2.0, 1.03 * size);
    let lamp = Vec2::from(at);
    let colliders: Vec<_> = pieces.iter().map(|piece| (piece, piece.collider())).collect();
    let edge = (0..LAMP_RAYS).map(|ray| {
        let way = direction(360.0 * ray as f32 / LAMP_RAYS as f32);
        let reach = ((Vec2::select(way.cmplt(Vec2::ZERO), room.min, room.max) - lamp).abs()
            / way.abs().max(Vec2::splat(1e-6)))
        .min_element();
        // Most pieces lie wholly to one side of a ray.
        let in_line = colliders.iter().filter(|(piece, _)| {
            let [a, b] = [piece.from, piece.to].map(|end| way.perp_dot(end - lamp));
            a.min(b) <= piece.radius + 1.0 && a.max(b) >= -piece.radius - 1.0
        });
        let hits = in_line.filter_map(|(piece, collider)| collider.cast_local_ray(lamp - piece.from, way, reach, true));
        lamp + way * hits.fold(reach, f32::min)
    });
    let stops = [(0.0, "#FFFDE8", 1.0), (0.14, "#FFF0A8", 1.0), (0.45, "#FCE9B4", 0.8), (1.0, "#F4E8CC", 0.3)];
    let stops = stops.map(|(share, colour, opacity)| (share, colour, opacity * brightness.sqrt().min(1.0)));
    let radius = 0.7 * size.max_element() * brightness.sqrt().max(0.1);
    Group::new().add(glow(id, lamp, radius, &stops)).add(polygon(edge, &format!("url(#{id})")))
}

fn bulb(at: Vec2, unit: f32) -> Group {
    let ray = |index: u8| {
        let way = direction(45.0 * f32::from(index));
        stroke([at + way * 3.1 * unit, at + way * 4.2 * unit], 0.6 * unit, "#E9A100")
    };
    let globe = disc(at, 2.1 * unit, "#FFD83D").set("stroke", "#E9A100").set("stroke-width", 0.5 * unit);
    (0..8).map(ray).fold(Group::new(), Group::add).add(globe).add(disc(at, 0.9 * unit, "white"))
}
