//! One sheet of the floor, at true scale.

use bevy::math::{Rect, Vec2};
use resvg::tiny_skia::{IntRect, Pixmap};
use svg::{
    Node,
    node::element::{ClipPath, Group},
};

use super::{MARGIN_MM, Printout, SIGN_MM, Sheet, frame, signs};
use crate::{
    arena::Outline,
    picture::{
        Picture,
        arena::mat_part,
        shapes::{INK, block, disc, hex, label, shape, stroke, upright},
    },
};

/// The floor is printed this far past each join, so that a crooked cut leaves no white in a line.
const BLEED_MM: f32 = 3.0;
/// Guides are thin, and of see-through black: faint on white, and no break in a black line.
const GUIDE_MM: f32 = 0.3;
const GUIDE_OPACITY: f32 = 0.3;
/// An obstacle's place is tinted so slightly that a floor sensor's noise is more.
const TINT: &str = "#F9F9F9";
const RIM: &str = "#B3B3B3";

impl Printout<'_> {
    pub(super) fn sheet_pages(&self) -> impl Iterator<Item = Picture> {
        let marks: Vec<_> = self.arena.floor.iter().map(|mark| (mark.outline(), hex(mark.colour().0))).collect();
        let solids: Vec<Outline> = self.arena.obstacles.iter().map(|obstacle| obstacle.outline()).collect();
        let mat = self.arena.mat.as_ref().and_then(|mat| Pixmap::decode_png(&mat.image()?.png).ok());
        self.sheets.iter().enumerate().map(move |(index, sheet)| {
            let part = self.part(*sheet);
            let placing = format!("translate({} {})", MARGIN_MM - part.min.x, MARGIN_MM + part.max.y);
            let floor = self.floor_in(part.inflate(BLEED_MM).intersect(self.floor()), mat.as_ref(), &marks, &solids);
            let floor = Group::new().set("transform", placing).add(upright(floor));
            self.page(Group::new().add(floor).add(self.joins(*sheet)).add(self.foot(*sheet, index)))
        })
    }

    /// In the arena's coordinates.
    fn floor_in(&self, shown: Rect, mat: Option<&Pixmap>, marks: &[(Outline, String)], solids: &[Outline]) -> Group {
        let mut floor = Group::new().set("clip-path", "url(#shown)");
        // The rims go first, so that nothing pale is printed over a line.
        for (grown, colour) in [(GUIDE_MM, RIM), (0.0, TINT)] {
            let solids = solids.iter().filter(|solid| solid.touches(shown));
            solids.for_each(|solid| floor.append(shape(solid, grown, colour)));
        }
        floor.append(mat.and_then(|pixels| self.mat_in(shown, pixels)).unwrap_or_default());
        for (outline, colour) in marks.iter().filter(|(outline, _)| outline.touches(shown)) {
            floor.append(shape(outline, 0.0, colour));
        }
        let edges = frame(self.floor(), 2.0 * GUIDE_MM, "black");
        floor.append(
            signs(self.arena, shown, SIGN_MM, GUIDE_MM, "black").add(edges).set("stroke-opacity", GUIDE_OPACITY),
        );
        let clip = ClipPath::new().set("id", "shown").add(block(shown.center(), shown.size(), 0.0, "white"));
        Group::new().add(clip).add(floor)
    }

    /// Only the pixels that show, since every page with the whole of a scan would take minutes.
    fn mat_in(&self, shown: Rect, pixels: &Pixmap) -> Option<Group> {
        let place = self.arena.mat.as_ref()?.place(self.arena.size());
        let count = Vec2::new(pixels.width() as f32, pixels.height() as f32);
        // Pixels count downwards from the top left.
        let (origin, pixel) = (place.min.with_y(place.max.y), place.size() / count * Vec2::new(1.0, -1.0));
        let wanted = Rect::from_corners((shown.min - origin) / pixel, (shown.max - origin) / pixel).inflate(1.0);
        let [first, end] = [wanted.min.floor(), wanted.max.ceil()].map(|at| at.clamp(Vec2::ZERO, count));
        let part =
            pixels.clone_rect(IntRect::from_ltrb(first.x as i32, first.y as i32, end.x as i32, end.y as i32)?)?;
        Some(mat_part(
            &part.encode_png().ok()?,
            Rect::from_corners(origin + first * pixel, origin + end * pixel),
            part.width(),
        ))
    }

    /// A line along each join, rings that two sheets complete, and the sheet's name for when its foot is gone.
    fn joins(&self, sheet: Sheet) -> Group {
        let part = Rect::from_corners(Vec2::splat(MARGIN_MM), MARGIN_MM + self.paper.part());
        let mut joins = Group::new().set("stroke-opacity", GUIDE_OPACITY).set("fill-opacity", GUIDE_OPACITY);
        let corners = [part.min, part.min.with_x(part.max.x), part.max, part.min.with_y(part.max.y), part.min];
        for (from, to) in corners.into_iter().zip(corners.into_iter().skip(1)) {
            let beyond = BLEED_MM * (to - from).normalize();
            joins.append(stroke([from - beyond, to + beyond], GUIDE_MM, "black"));
            for at in [0.15, 0.5, 0.85].map(|share| from.lerp(to, share)) {
                joins.append(disc(at, BLEED_MM, "none").set("stroke", "black").set("stroke-width", GUIDE_MM));
                joins.append(stroke([at - beyond.perp(), at + beyond.perp()], GUIDE_MM, "black"));
            }
        }
        joins.add(label(&sheet.to_string(), part.min + Vec2::new(4.0, 7.5), 4.0, "black"))
    }

    fn foot(&self, sheet: Sheet, index: usize) -> Group {
        let (part, at) = (self.part(sheet), Vec2::new(MARGIN_MM, MARGIN_MM + self.paper.part().y + 9.5));
        let words = format!(
            "Sheet {} of {}. Cut along the bottom and right lines. The top left corner goes at ({}, {}).",
            index + 1,
            self.sheet_count(),
            part.min.x,
            part.max.y
        );
        Group::new().add(label(&sheet.to_string(), at, 6.0, INK)).add(label(&words, at + Vec2::X * 22.0, 3.2, INK))
    }
}
