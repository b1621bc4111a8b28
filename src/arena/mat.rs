//! A picture on the floor, such as a school's own line-following mat.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Arena, Image, Outline, Point};
use crate::files::{Source, is_default, read_bytes};

const MOST_FILE_BYTES: u64 = 64 << 20;
/// Dark parts are traced in stripes this wide, or wider on a mat that would need more than so many.
const STRIPE_MM: f32 = 10.0;
const MOST_STRIPES: f32 = 300.0;

/// It lies under the floor's marks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mat {
    /// A PNG, by a path from the arena's file. Once `png` holds the picture, this is only its name.
    #[serde(skip_serializing_if = "is_default")]
    pub file: String,
    /// Its centre; the arena's, if not given.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Point>,
    /// The arena's, if not given.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Point>,
    /// In a saved game: the earlier arena that holds the same picture, by its place in the list.
    #[serde(skip_serializing_if = "is_default")]
    png_of: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    png: Option<Embedded>,
    #[serde(skip)]
    pub(super) read_from: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
struct Embedded(Arc<Image>);

impl Mat {
    /// A mat that covers its arena. An error names the file and the cause.
    pub fn of_png(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let image = Image::decode(bytes).map_err(|cause| format!("`{name}` {cause}"))?;
        Ok(Self { file: name.to_owned(), png: Some(Embedded(Arc::new(image))), ..Self::default() })
    }

    /// Every mat of an arena that has passed its checks has one.
    pub fn image(&self) -> Option<&Image> {
        self.png.as_ref().map(|png| &*png.0)
    }

    pub fn place(&self, arena_size: Vec2) -> Rect {
        Rect::from_center_size(self.at.map_or(arena_size / 2.0, Vec2::from), self.size.map_or(arena_size, Vec2::from))
    }

    /// Of the pixels that an area of the floor touches: from 0 (white, or off the mat) to 255 (black).
    pub fn darkest_in(&self, area: Rect, arena_size: Vec2) -> u8 {
        let (Some(image), place) = (self.image(), self.place(arena_size)) else { return 0 };
        let pixels = |from_mm: f32, to_mm: f32, mat_mm: f32, count: usize| {
            let [from, to] = [from_mm, to_mm].map(|mm| (mm / mat_mm).clamp(0.0, 1.0) * count as f32);
            from as usize..to.ceil() as usize
        };
        let columns = pixels(area.min.x - place.min.x, area.max.x - place.min.x, place.width(), image.width);
        let rows = pixels(place.max.y - area.max.y, place.max.y - area.min.y, place.height(), image.height);
        rows.flat_map(|row| &image.darkness[row * image.width..][columns.clone()]).copied().max().unwrap_or(0)
    }

    /// What is nearer to black than to white, as level stripes.
    pub(super) fn dark_parts(&self, arena_size: Vec2) -> Vec<Outline> {
        let pitch = STRIPE_MM.max(arena_size.max_element() / MOST_STRIPES);
        let cells = (arena_size / pitch).ceil().as_uvec2();
        let is_dark =
            |at: &Vec2| self.darkest_in(Rect::from_center_size(*at, Vec2::splat(pitch / 2.0)), arena_size) > 127;
        let mut stripes = Vec::new();
        for row in 0..cells.y {
            let places: Vec<Vec2> =
                (0..cells.x).map(|column| (Vec2::new(column as f32, row as f32) + 0.5) * pitch).collect();
            for run in places.split(|at| !is_dark(at)).filter(|run| !run.is_empty()) {
                stripes.push(Outline::path(vec![run[0], run[run.len() - 1]], pitch, false));
            }
        }
        stripes
    }

    pub(super) fn without_picture(&self) -> Self {
        Self { png: None, ..self.clone() }
    }

    /// Reads the picture that `file` names, unless the mat holds one already.
    pub(super) fn embed(&mut self, source: &Source) -> Result<(), String> {
        if self.png.is_some() || self.file.is_empty() {
            return Ok(());
        }
        // Every system takes a forward slash, so a path typed on Windows works on the others.
        let path = Path::new(&source.name).with_file_name("").join(self.file.replace('\\', "/"));
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = read_bytes(self.read_from.insert(path), MOST_FILE_BYTES).map_err(|error| error.in_brief())?;
        self.png = Self::of_png(&self.file, &bytes)?.png;
        // The arena may now be saved and shared, and a path may hold the user's name.
        self.file = name;
        Ok(())
    }
}

/// Where it was read from makes no difference to a robot.
impl PartialEq for Mat {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, self.at, self.size, &self.png) == (&other.file, other.at, other.size, &other.png)
    }
}

impl Serialize for Embedded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0.png))
    }
}

impl<'de> Deserialize<'de> for Embedded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let not_base64 = |_| de::Error::custom("`png` holds a picture in base64; to name a file, write `file:`");
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(not_base64)?;
        let image = Image::decode(&bytes).map_err(|cause| de::Error::custom(format!("this picture {cause}")))?;
        Ok(Self(Arc::new(image)))
    }
}

/// For `serde(with)` on a list of arenas: a picture that several of them share is written once.
pub mod sharing_mats {
    use super::*;

    fn picture(arena: &Arena) -> Option<&Embedded> {
        arena.mat.as_ref()?.png.as_ref()
    }

    pub fn serialize<S: Serializer>(arenas: &[Arc<Arena>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(arenas.iter().enumerate().map(|(place, arena)| {
            let same = |own| arenas[..place].iter().position(|earlier| picture(earlier) == Some(own));
            let Some(earlier) = picture(arena).and_then(same) else { return arena.clone() };
            let mat = arena.mat.as_ref().map(|mat| Mat { png_of: Some(earlier), ..mat.without_picture() });
            Arc::new(Arena { mat, ..Arena::clone(arena) })
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Arc<Arena>>, D::Error> {
        let mut arenas: Vec<Arc<Arena>> = Vec::new();
        for mut arena in Vec::<Arena>::deserialize(deserializer)? {
            if let Some(mat) = &mut arena.mat
                && let Some(earlier) = mat.png_of.take()
                // An arena that was copied out of another game may still have that game's number.
                && mat.png.is_none()
            {
                mat.png = arenas.get(earlier).and_then(|earlier| picture(earlier)).cloned();
            }
            arenas.push(Arc::new(arena));
        }
        Ok(arenas)
    }
}
