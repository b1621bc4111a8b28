//! What makes an arena unplayable.

use std::ops::RangeInclusive;

use super::{Arena, Mark, Obstacle, Point, Space, Start};
use crate::files::{Checks, Document};

const SIDE_MM: RangeInclusive<f32> = 50.0..=50_000.0;
const LENGTH_MM: RangeInclusive<f32> = 1.0..=50_000.0;
/// Shapes may reach over the edge.
const COORDINATE_MM: RangeInclusive<f32> = -50_000.0..=100_000.0;
const ANGLE_DEG: RangeInclusive<f32> = -3600.0..=3600.0;
const MOST_SHAPES: usize = 10_000;
const MOST_POINTS: usize = 5_000;
const MOST_POINTS_IN_ALL: usize = 100_000;
const MOST_STARTS: usize = 1_000;
/// Each lamp is one bit in the map of shadows.
const MOST_LAMPS: usize = 32;

impl Document for Arena {
    fn check(&self, checks: &mut Checks) {
        self.check_for(0.0, checks);
    }
}

impl Arena {
    /// The arena's own checks, and that a robot of this radius can start in it.
    pub fn check_for(&self, robot_radius_mm: f32, checks: &mut Checks) {
        checks.name("name", &self.name);
        pair(checks, "size", self.size, SIDE_MM);
        checks.count("obstacles", self.obstacles.len(), 0..=MOST_SHAPES);
        checks.count("floor", self.floor.len(), 0..=MOST_SHAPES);
        checks.count("lights", self.lights.len(), 0..=MOST_LAMPS);
        checks.count("starts", self.starts.len(), 0..=MOST_STARTS);
        checks.each("obstacles", &self.obstacles, check_obstacle);
        checks.each("floor", &self.floor, check_mark);
        checks.each("lights", &self.lights, |checks, lamp| pair(checks, "at", lamp.at, COORDINATE_MM));
        checks.each("starts", &self.starts, |checks, start| start.check(checks));
        if self.point_count() > MOST_POINTS_IN_ALL {
            checks.fail(format!("the shapes have more than the limit of {MOST_POINTS_IN_ALL} points in all"));
        }
        if checks.passed() {
            self.check_room(robot_radius_mm, checks);
        }
    }

    fn point_count(&self) -> usize {
        let in_obstacles = self.obstacles.iter().map(|obstacle| match obstacle {
            Obstacle::Wall { points, .. } | Obstacle::Polygon { points, .. } => points.len(),
            _ => 1,
        });
        let in_marks = self.floor.iter().map(|mark| match mark {
            Mark::Line { points, .. } | Mark::Polygon { points, .. } => points.len(),
            _ => 1,
        });
        in_obstacles.chain(in_marks).sum()
    }

    fn check_room(&self, radius_mm: f32, checks: &mut Checks) {
        let space = Space::of(self);
        checks.each("starts", &self.starts, |checks, start| start.check_in(&space, radius_mm, checks));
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
        pair(checks, "at", self.at, COORDINATE_MM);
        checks.range("heading", self.heading, ANGLE_DEG, "degrees");
    }
}

fn check_obstacle(checks: &mut Checks, obstacle: &Obstacle) {
    match obstacle {
        Obstacle::Circle { at, radius, .. } => check_circle(checks, *at, *radius),
        Obstacle::Box { at, size, angle, .. } => check_rectangle(checks, *at, *size, *angle),
        Obstacle::Wall { points, thickness, .. } => {
            path(checks, points, 2);
            checks.range("thickness", *thickness, LENGTH_MM, "mm");
        }
        Obstacle::Polygon { points, .. } => path(checks, points, 3),
    }
}

fn check_mark(checks: &mut Checks, mark: &Mark) {
    match mark {
        Mark::Circle { at, radius, .. } => check_circle(checks, *at, *radius),
        Mark::Box { at, size, angle, .. } => check_rectangle(checks, *at, *size, *angle),
        Mark::Line { points, width, .. } => {
            path(checks, points, 2);
            checks.range("width", *width, LENGTH_MM, "mm");
        }
        Mark::Polygon { points, .. } => path(checks, points, 3),
    }
}

pub fn check_circle(checks: &mut Checks, at: Point, radius: f32) {
    pair(checks, "at", at, COORDINATE_MM);
    checks.range("radius", radius, LENGTH_MM, "mm");
}

pub fn check_rectangle(checks: &mut Checks, at: Point, size: Point, angle: f32) {
    pair(checks, "at", at, COORDINATE_MM);
    pair(checks, "size", size, LENGTH_MM);
    checks.range("angle", angle, ANGLE_DEG, "degrees");
}

fn path(checks: &mut Checks, points: &[Point], fewest: usize) {
    checks.count("points", points.len(), fewest..=MOST_POINTS);
    checks.each("points", points, |checks, point| numbers(checks, "points", *point, COORDINATE_MM));
}

fn pair(checks: &mut Checks, field: &str, pair: Point, range: RangeInclusive<f32>) {
    checks.within(field, |checks| numbers(checks, field, pair, range));
}

fn numbers(checks: &mut Checks, name: &str, (x, y): Point, range: RangeInclusive<f32>) {
    for (index, number) in [x, y].into_iter().enumerate() {
        checks.item(index, |checks| checks.number(name, number, range.clone(), "mm"));
    }
}
