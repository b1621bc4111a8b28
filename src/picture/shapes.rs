//! Short ways to write the SVG shapes that the pictures are made of.

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy::math::{Rect, Vec2};
use svg::node::element::{Circle, Group, Image, Path, RadialGradient, Rectangle, Stop, Text, path::Data};

use super::{FONT_FAMILY, Rgb};
use crate::arena::Outline;

pub const INK: &str = "#232A3D";
/// For text that matters less.
pub const FAINT: &str = "#59617A";
/// For lines between rows.
pub const RULE: &str = "#C9CDD8";

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

pub fn disc(at: impl Into<Vec2>, radius: f32, fill: &str) -> Circle {
    let at = at.into();
    Circle::new().set("cx", at.x).set("cy", at.y).set("r", radius).set("fill", fill)
}

pub fn block(centre: impl Into<Vec2>, size: impl Into<Vec2>, rounding: f32, fill: &str) -> Rectangle {
    let size = size.into();
    let corner = centre.into() - size / 2.0;
    let placed = Rectangle::new().set("x", corner.x).set("y", corner.y).set("width", size.x).set("height", size.y);
    placed.set("rx", rounding).set("fill", fill)
}

pub fn stroke(points: impl IntoIterator<Item = Vec2>, width: f32, colour: &str) -> Path {
    styled(path_through(points), width, colour)
}

pub fn polygon(points: impl IntoIterator<Item = Vec2>, fill: &str) -> Path {
    Path::new().set("d", path_through(points).close()).set("fill", fill)
}

/// An outline, made wider all round by `grown`.
pub fn shape(outline: &Outline, grown: f32, colour: &str) -> Group {
    let radius = outline.radius + grown;
    let data = path_through(outline.points.iter().copied());
    match outline.points[..] {
        [centre] => Group::new().add(disc(centre, radius, colour)),
        _ => Group::new().add(
            styled(if outline.closed { data.close() } else { data }, 2.0 * radius, colour)
                .set("fill", if outline.filled { colour } else { "none" })
                .set("fill-rule", "evenodd"),
        ),
    }
}

/// A PNG that fills a place, for a drawing that has y upwards.
pub fn photo(png: &[u8], place: Rect) -> Group {
    let sized = Image::new()
        .set("x", place.min.x)
        .set("y", -place.max.y)
        .set("width", place.width())
        .set("height", place.height());
    let data = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
    upright(sized.set("preserveAspectRatio", "none").set("href", data))
}

/// A brick's stud, seen from above.
pub fn stud(at: Vec2, radius: f32, colour: &str) -> Group {
    let shadow = disc(at + Vec2::new(0.18, -0.24) * radius, radius, "black").set("fill-opacity", 0.25);
    Group::new().add(shadow).add(disc(at, radius, colour)).add(disc(at, radius, "white").set("fill-opacity", 0.25))
}

/// Stops are a share of the radius, a colour and an opacity.
pub fn glow(id: &str, at: Vec2, radius: f32, stops: &[(f32, &str, f32)]) -> RadialGradient {
    let placed = RadialGradient::new().set("id", id).set("gradientUnits", "userSpaceOnUse");
    stops.iter().fold(placed.set("cx", at.x).set("cy", at.y).set("r", radius), |glow, (offset, colour, opacity)| {
        glow.add(Stop::new().set("offset", *offset).set("stop-color", *colour).set("stop-opacity", *opacity))
    })
}

/// The crates escape text, but control characters have no place in XML at all.
pub fn printable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')).collect()
}

pub fn label(text: &str, at: Vec2, size: f32, colour: &str) -> Text {
    let placed = Text::new(printable(text)).set("x", at.x).set("y", at.y).set("font-size", size).set("fill", colour);
    placed.set("font-family", format!("{FONT_FAMILY}, sans-serif")).set("font-weight", "bold")
}

/// Arenas and robots have y upwards; SVG has it downwards.
pub fn upright(content: impl svg::Node) -> Group {
    Group::new().set("transform", "scale(1 -1)").add(content)
}

fn styled(data: Data, width: f32, colour: &str) -> Path {
    let path = Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width);
    path.set("stroke-linecap", "round").set("stroke-linejoin", "round")
}

fn path_through(points: impl IntoIterator<Item = Vec2>) -> Data {
    let mut points = points.into_iter().map(|point| <(f32, f32)>::from((point * 10.0).round() / 10.0));
    let first = Data::new().move_to(points.next().unwrap_or_default());
    points.fold(first, Data::line_to)
}
