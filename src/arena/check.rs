//! What makes an arena unplayable.

use std::ops::RangeInclusive;

use super::{Arena, Lamp, Mark, Mat, Obstacle, Outline, Point, Shape, Space, Start, TRIAL_SECONDS, pairs};
use crate::files::Checks;

pub const SIDE_MM: RangeInclusive<f32> = 50.0..=50_000.0;
pub const LENGTH_MM: RangeInclusive<f32> = 1.0..=50_000.0;
pub const BRIGHTNESS: RangeInclusive<f32> = 0.0..=10.0;
/// Shapes may reach over the edge.
const COORDINATE_MM: RangeInclusive<f32> = -50_000.0..=100_000.0;
const ANGLE_DEG: RangeInclusive<f32> = -3600.0..=3600.0;
const MOST_SHAPES: usize = 10_000;
const MOST_POINTS: usize = 5_000;
const MOST_POINTS_IN_ALL: usize = 100_000;
const MOST_STARTS: usize = 1_000;
/// Each lamp is one bit in the map of shadows.
const MOST_LAMPS: usize = 32;

impl Arena {
    /// That it can be simulated, and that a robot of this radius can start in it.
    pub fn check_for(&self, robot_radius_mm: f32, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.name("challenge", &self.challenge);
        if self.challenge.trim().contains('\n') {
            checks.fail_at("challenge", "`challenge` must be one line");
        }
        checks.range("seconds", self.trial_s(), TRIAL_SECONDS, "s");
        self.check_extent(checks);
        checks.each("obstacles", &self.obstacles, |checks, obstacle| obstacle.shape().check(checks));
        checks.each("floor", &self.floor, |checks, mark| {
            mark.shape().check(checks);
            checks.range("shade", mark.shade(), 0.0..=1.0, "(white to black)");
        });
        checks.each("lights", &self.lights, |checks, lamp| lamp.check(checks));
        checks.each("starts", &self.starts, |checks, start| start.check(checks));
        if let Some(mat) = &self.mat {
            checks.within("mat", |checks| mat.check(checks));
        }
        if let Some(space) = self.sound_space() {
            self.check_room(&space, robot_radius_mm, checks);
        }
    }

    /// Apart from [`Self::check_for`], so that a saved game is never refused for an arena that it has run in.
    pub(super) fn check_polygons(&self, checks: &mut Checks) {
        let check = |checks: &mut Checks, shape: Shape| {
            let polygon = matches!(shape, Shape::Polygon { .. }).then(|| shape.sound_outline()).flatten();
            if let Some(at) = polygon.as_ref().and_then(pairs::crossing) {
                let place = format!("({:.0}, {:.0})", at.x, at.y);
                checks.fail(format!("this polygon crosses itself at {place}; list its points in order round its edge"));
            }
        };
        if Checks::pass(|checks| self.check_extent(checks)) {
            checks.each("obstacles", &self.obstacles, |checks, obstacle| check(checks, obstacle.shape()));
            checks.each("floor", &self.floor, |checks, mark| check(checks, mark.shape()));
        }
    }

    /// Without the obstacles that are wrong in themselves, so that one mistake does not hide another.
    /// `None` if the size is wrong, or there is too much to look through.
    pub(super) fn sound_space(&self) -> Option<Space<'_>> {
        let outlines = self.obstacles.iter().map(Obstacle::shape).filter_map(Shape::sound_outline);
        Checks::pass(|checks| self.check_extent(checks)).then(|| Space::among(self, outlines))
    }

    fn check_extent(&self, checks: &mut Checks) {
        lengths(checks, "size", self.size, SIDE_MM);
        checks.count("obstacles", self.obstacles.len(), 0..=MOST_SHAPES);
        checks.count("floor", self.floor.len(), 0..=MOST_SHAPES);
        checks.count("lights", self.lights.len(), 0..=MOST_LAMPS);
        checks.count("starts", self.starts.len(), 0..=MOST_STARTS);
        let shapes = self.obstacles.iter().map(Obstacle::shape).chain(self.floor.iter().map(Mark::shape));
        if shapes.map(|shape| shape.places().len()).sum::<usize>() > MOST_POINTS_IN_ALL {
            checks.fail(format!("the shapes have more than the limit of {MOST_POINTS_IN_ALL} points in all"));
        }
    }

    fn check_room(&self, space: &Space, radius_mm: f32, checks: &mut Checks) {
        checks.each("starts", &self.starts, |checks, start| {
            if Checks::pass(|checks| start.check(checks)) {
                start.check_in(space, radius_mm, checks);
            }
        });
        if self.starts.is_empty() && !space.has_starts_for(radius_mm) {
            let message = format!("there is no room to start: the robot is {} mm across", 2.0 * radius_mm);
            checks.fail_at("size", message);
        }
    }
}

impl Start {
    pub fn check_in(&self, space: &Space, robot_radius_mm: f32, checks: &mut Checks) {
        self.check(checks);
        if let Some(objection) = space.objection(self.at.into(), robot_radius_mm) {
            checks.fail(objection);
        }
    }

    fn check(&self, checks: &mut Checks) {
        place(checks, self.at);
        checks.range("heading", self.heading, ANGLE_DEG, "degrees");
    }
}

impl Shape<'_> {
    pub fn check(self, checks: &mut Checks) {
        match self {
            Self::Circle { at, radius } => {
                place(checks, *at);
                length(checks, "radius", radius);
            }
            Self::Box { at, size, angle } => {
                place(checks, *at);
                lengths(checks, "size", size, LENGTH_MM);
                checks.range("angle", angle, ANGLE_DEG, "degrees");
            }
            Self::Path { points, width, field, .. } => {
                path(checks, points, 2);
                length(checks, field, width);
            }
            Self::Polygon { points } => path(checks, points, 3),
        }
    }

    /// `None` if it is wrong in itself.
    pub(super) fn sound_outline(self) -> Option<Outline> {
        Checks::pass(|checks| self.check(checks)).then(|| self.outline())
    }
}

impl Lamp {
    pub(super) fn check(&self, checks: &mut Checks) {
        place(checks, self.at);
        checks.range("brightness", self.brightness, BRIGHTNESS, "(1 is usual)");
    }
}

impl Mat {
    pub(super) fn check(&self, checks: &mut Checks) {
        checks.name("file", &self.file);
        self.at.into_iter().for_each(|at| place(checks, at));
        self.size.into_iter().for_each(|size| lengths(checks, "size", size, SIDE_MM));
        // If its file could not be read, that has been said.
        if self.image().is_none() && self.read_from.is_none() {
            checks.fail("this mat has no picture; in an arena's own file, write Mat(file: \"mat.png\")");
        }
    }
}

fn path(checks: &mut Checks, points: &[Point], fewest: usize) {
    checks.count("points", points.len(), fewest..=MOST_POINTS);
    checks.each("points", points, |checks, point| numbers(checks, "points", *point, COORDINATE_MM));
}

fn place(checks: &mut Checks, at: Point) {
    checks.within("at", |checks| numbers(checks, "at", at, COORDINATE_MM));
}

fn length(checks: &mut Checks, field: &str, mm: f32) {
    if mm > 0.0 && mm < *LENGTH_MM.start() {
        checks.fail_at(field, in_metres(field, mm.to_string(), thousandfold(mm).to_string(), LENGTH_MM));
    } else {
        checks.range(field, mm, LENGTH_MM, "mm");
    }
}

fn lengths(checks: &mut Checks, field: &str, (x, y): Point, range: RangeInclusive<f32>) {
    if x > 0.0 && y > 0.0 && x.min(y) < *range.start() && x.max(y) * 1000.0 <= *range.end() {
        let meant = format!("({}, {})", thousandfold(x), thousandfold(y));
        checks.fail_at(field, in_metres(field, format!("({x}, {y})"), meant, range));
    } else {
        checks.within(field, |checks| numbers(checks, field, (x, y), range));
    }
}

fn in_metres(field: &str, typed: String, meant: String, range: RangeInclusive<f32>) -> String {
    let (least, most) = range.into_inner();
    format!(
        "`{field}` must be from {least} to {most} mm, but is {typed}; if that is metres, write millimetres: {meant}"
    )
}

fn thousandfold(number: f32) -> f32 {
    (number * 1000.0).round()
}

fn numbers(checks: &mut Checks, name: &str, (x, y): Point, range: RangeInclusive<f32>) {
    for (index, number) in [x, y].into_iter().enumerate() {
        checks.item(index, |checks| checks.number(name, number, range.clone(), "mm"));
    }
}
