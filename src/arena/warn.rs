//! What may be a slip in an arena, though it can be played.

use std::collections::BTreeSet;

use bevy::math::{Rect, Vec2};

use super::{Arena, Mat, Obstacle, Outline, Piece, Point, Shape, Space, pairs};
use crate::files::Checks;

/// A gap of less than this share of the robot's width is a crack between things that are meant to touch.
const CRACK_SHARE: f32 = 0.15;
/// So many pairs of pieces, and gaps between them, are looked at. A denser arena is not typed by hand.
const MOST_PAIRS: usize = 500_000;
const MOST_GAPS: usize = 2_000;
/// Nobody puts a thing this near to the corner on purpose, unless it is right on it.
const METRES_BELOW: f32 = 10.0;
const MOST_STRETCH: f32 = 1.05;

impl Arena {
    pub(crate) fn warn_for(&self, robot_radius_mm: f32, checks: &mut Checks) {
        for (field, text) in [("name", &self.name), ("challenge", &self.challenge)] {
            if text.contains(char::REPLACEMENT_CHARACTER) {
                let message = "a letter here cannot be read, since the file is not UTF-8; save it again as UTF-8";
                checks.within(field, |checks| checks.warn(message));
            }
        }
        let Some(space) = self.sound_space() else { return };
        if self.size().max_element() < 4.0 * robot_radius_mm {
            let message =
                format!("a robot {} mm across can hardly move here; sizes are millimetres", 2.0 * robot_radius_mm);
            checks.within("size", |checks| checks.warn(message));
        }
        checks.each("obstacles", &self.obstacles, |checks, obstacle| {
            self.warn_of_place("obstacle", obstacle.shape(), checks)
        });
        checks.each("floor", &self.floor, |checks, mark| self.warn_of_place("mark", mark.shape(), checks));
        checks.each("lights", &self.lights, |checks, lamp| match lamp.at.into() {
            _ if !Checks::pass(|checks| lamp.check(checks)) => {}
            at if !self.holds(at) => checks.warn("this lamp is outside the arena or on its edge, so it lights nothing"),
            at if space.clearance(at) <= 0.0 => checks.warn("this lamp is inside an obstacle, so it lights nothing"),
            _ => warn_of_metres(&[lamp.at], checks),
        });
        if let Some(mat) = self.mat.as_ref().filter(|mat| Checks::pass(|checks| mat.check(checks))) {
            checks.within("mat", |checks| self.warn_of_mat(mat, checks));
        }
        self.warn_of_gaps(&space, 2.0 * robot_radius_mm, checks);
    }

    fn warn_of_place(&self, what: &str, shape: Shape, checks: &mut Checks) {
        let (Some(outline), places) = (shape.sound_outline(), shape.places()) else { return };
        let (width, height) = self.size;
        // Walls often run a little past the edge, to be sure of meeting it.
        let is_astray = |at: &&Point| {
            let at = Vec2::from(**at);
            (-at).max(at - self.size()).max_element() > outline.radius.max(0.1 * self.size().max_element())
        };
        if !outline.touches(Rect::from_corners(Vec2::ZERO, self.size())) {
            checks.warn(format!("this {what} is outside the arena, which is {width} by {height} mm"));
        } else if let Some((x, y)) = places.iter().find(is_astray) {
            checks.warn(format!("({x}, {y}) is far outside the arena, which is {width} by {height} mm"));
        } else {
            warn_of_metres(places, checks);
        }
    }

    fn warn_of_mat(&self, mat: &Mat, checks: &mut Checks) {
        let (Some(image), place) = (mat.image(), mat.place(self.size())) else { return };
        let size = place.size();
        let fitting = size.x * image.height as f32 / image.width as f32;
        if (size.y / fitting).max(fitting / size.y) > MOST_STRETCH && mat.size.is_none() {
            let shape = format!("({}, {fitting:.0})", size.x);
            checks.warn(format!("the picture is stretched to fill the arena; `size: {shape}` would keep its shape"));
        }
        self.warn_of_place("mat", Shape::Box { at: &place.center().into(), size: size.into(), angle: 0.0 }, checks);
    }

    fn warn_of_gaps(&self, space: &Space, robot_mm: f32, checks: &mut Checks) {
        // Each piece's obstacle; the edges have none.
        let mut owners: Vec<Option<usize>> = vec![None; 4];
        let mut pieces: Vec<Piece> = self.edges().pieces().collect();
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            pieces.extend(obstacle.shape().sound_outline().iter().flat_map(Outline::pieces));
            owners.resize(pieces.len(), Some(index));
        }
        let gaps = pairs::near(&pieces, robot_mm).take(MOST_PAIRS).filter_map(|(a, b)| {
            let (mm, middle) = pairs::gap(pieces[a], pieces[b])?;
            (CRACK_SHARE * robot_mm..robot_mm).contains(&mm).then_some((owners[a], owners[b]?, mm, middle))
        });
        // Only an empty gap looks like a way through.
        let open = gaps.take(MOST_GAPS).filter(|(.., mm, middle)| space.fits(*middle, 0.49 * mm));
        let mut told = BTreeSet::new();
        for (first, second, mm, middle) in open {
            if (first.is_some() || self.bars_the_way(second, robot_mm)) && told.insert((first, second)) {
                let (mm, place) = (mm.floor(), format!("({:.0}, {:.0})", middle.x, middle.y));
                let message =
                    format!("the gap at {place} is {mm} mm wide, too narrow for a robot {robot_mm} mm across");
                checks.within("obstacles", |checks| checks.item(second, |checks| checks.warn(message)));
            }
        }
    }

    /// Whether its gap to an edge is a doorway. A robot can go round a block that stands by one edge.
    fn bars_the_way(&self, obstacle: usize, robot_mm: f32) -> bool {
        let (low, high) = self.obstacles[obstacle].outline().bounds();
        let near_edges = [low, self.size() - high].map(|room| room.cmplt(Vec2::splat(robot_mm)).bitmask().count_ones());
        matches!(self.obstacles[obstacle], Obstacle::Wall { .. }) || near_edges[0] + near_edges[1] > 1
    }
}

fn warn_of_metres(places: &[Point], checks: &mut Checks) {
    let farthest = places.iter().map(|at| Vec2::from(*at).abs().max_element()).fold(0.0, f32::max);
    if farthest > 0.0 && farthest < METRES_BELOW {
        checks.warn("this is right in the corner; if its place is in metres, write millimetres");
    }
}
