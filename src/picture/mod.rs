//! Arenas, robots, trails and charts as SVG and PNG. The game's textures are these pictures too.

mod arena;
mod chart;
mod robot;
mod shapes;
mod sheet;

use std::{path::Path, sync::Arc};

use bevy::math::Vec2;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

use crate::files::{self, Cause, FileError};
pub use arena::{arena, framed_size};
pub use chart::{Bar, bar_chart, line_chart};
pub use robot::{GLOW_ROOM, Rgb, robot, robot_colour, sensor_glow};
pub use sheet::{Tile, sheet};

/// Andika, made for beginning readers. Its licence is beside it.
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Andika-Bold.ttf");
const FONT_FAMILY: &str = "Andika";

pub struct Picture {
    svg: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

impl Picture {
    /// `content` is drawn in a box of `size` from `corner`, which is shown `pixels` wide.
    fn new(content: impl svg::Node, corner: Vec2, size: Vec2, pixels: f32) -> Self {
        let document = svg::Document::new()
            .set("viewBox", (corner.x, corner.y, size.x, size.y))
            .set("width", pixels.round())
            .set("height", (pixels * size.y / size.x).round().max(1.0))
            .add(content);
        Self { svg: document.to_string() }
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let failed = |message| FileError::whole(path.display(), Cause::Inaccessible, message);
        match Format::of(path).ok_or_else(|| failed("must end in .svg or .png"))? {
            Format::Svg => files::save(path, &self.svg),
            Format::Png => {
                let png = self.pixels(None).and_then(|pixels| pixels.encode_png().ok());
                files::save(path, png.ok_or_else(|| failed("could not be drawn"))?)
            }
        }
    }

    /// Drawn at that width and height, or at its own. `None` if either is 0.
    pub fn pixels(&self, size: Option<[u32; 2]>) -> Option<Pixmap> {
        let tree = self.tree()?;
        let own = tree.size();
        let [width, height] = size.unwrap_or([own.width() as u32, own.height() as u32]);
        let mut pixels = Pixmap::new(width, height)?;
        let scale = Transform::from_scale(width as f32 / own.width(), height as f32 / own.height());
        resvg::render(&tree, scale, &mut pixels.as_mut());
        Some(pixels)
    }

    fn tree(&self) -> Option<usvg::Tree> {
        let mut options = usvg::Options::default();
        options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(FONT)));
        options.fontdb_mut().set_sans_serif_family(FONT_FAMILY);
        usvg::Tree::from_str(&self.svg, &options).ok()
    }
}
