//! Arenas, robots, trails and charts as SVG, PNG and PDF. The game's textures are these pictures too.

mod arena;
mod build_sheet;
mod chart;
mod kit;
mod lab_figures;
mod lab_placement;
mod lab_report;
mod page;
mod paint;
mod panels;
mod pdf;
pub mod plastic;
mod plugs;
mod print;
mod robot;
mod sampling_sheet;
mod shapes;
mod sheet;
mod table_plot;

use std::{path::Path, sync::Arc};

use bevy::math::Vec2;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

use crate::files::{self, Cause, FileError};
pub use arena::{arena, brick_colour, floor, framed_size, stud_places, unit_mm};
pub use build_sheet::build_sheet;
pub use chart::{Bar, bar_chart, line_chart};
pub use lab_figures::lab_figures;
pub use lab_placement::lab_placement;
pub use lab_report::lab_report;
pub use paint::{Limb, Paint, Rgb, robot_colour};
pub use plugs::{plan, plugs};
pub use print::{Paper, Printout, Unprintable};
pub use robot::{GLOW_ROOM, RIM, bumper, looks_like_a_jeep, mount, robot, sensor_glow, wheel_place};
pub use sampling_sheet::sampling_sheets;
pub use sheet::{Tile, sheet};
pub use table_plot::table_plot;

/// Andika, made for beginning readers. Its licence is beside it.
pub static FONT: &[u8] = include_bytes!("../../assets/fonts/Andika-Bold.ttf");
const FONT_FAMILY: &str = "Andika";
const USUAL_PRINTED_MM: f32 = 190.0;

pub struct Picture {
    svg: String,
    /// Its height over its width.
    height_share: f32,
    printed_width_mm: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "pdf" => Some(Self::Pdf),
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
        Self::of_svg(document.to_string(), size.y / size.x)
    }

    fn of_svg(svg: String, height_share: f32) -> Self {
        Self { svg, height_share, printed_width_mm: USUAL_PRINTED_MM }
    }

    fn printed_at(self, printed_width_mm: f32) -> Self {
        Self { printed_width_mm, ..self }
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let failed = |message| FileError::whole(path.display(), Cause::Inaccessible, message);
        let format = Format::of(path).ok_or_else(|| failed("must end in .svg, .png or .pdf"))?;
        files::save(path, self.encode(format).ok_or_else(|| failed("could not be drawn"))?)
    }

    pub fn encode(&self, format: Format) -> Option<Vec<u8>> {
        match format {
            Format::Svg => Some(self.svg.clone().into_bytes()),
            Format::Png => self.pixels(None)?.encode_png().ok(),
            Format::Pdf => pdf::pdf([self]),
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
