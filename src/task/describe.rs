//! Describes a trail by many numbers, broadly enough for whatever a child may like about it:
//! how it moves, what it meets, the shape that it draws, and where it goes.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::math::Vec2;

use super::{
    band::Band,
    measure::{self, Cells, distance},
};
use crate::{arena::Arena, sim::Step};

const PLACES_A_SIDE: usize = 5;
const MOST_LAMP_PLACES: usize = 4;
/// Places are measured from this many points of a trail.
const PLACE_SAMPLES: usize = 20;
/// Slower than this, in robot radii or turns a second, counts as not moving or not turning.
const STILL_RADII_PER_S: f32 = 0.1;
const STRAIGHT_TURNS_PER_S: f32 = 0.03;

/// Numbers with no common scale. Only their order among trails, and their spread, are ever used.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub numbers: Vec<f32>,
    /// The numbers from here on each say how near the trail came to some place.
    pub first_place: usize,
}

/// What describing trails in one arena needs to know about it.
pub struct Survey {
    size: Vec2,
    radius_mm: f32,
    cells: Cells,
    by_solids: Band,
    by_obstacles: Band,
    on_marks: Band,
    lamps: Vec<Vec2>,
    places: Vec<Vec2>,
}

/// Sums over a stretch of trail.
#[derive(Default)]
struct Motion {
    path_mm: f32,
    forward_mm: f32,
    left_turns: f32,
    all_turns: f32,
    ticks: f32,
    moving: f32,
    backing: f32,
    straight: f32,
    spinning: f32,
    blocked: f32,
    bumps: f32,
    reversals: f32,
    swerves: f32,
}

impl Survey {
    pub fn new(arena: &Arena, robot_radius_mm: f32) -> Self {
        let size = arena.size();
        let lamps: Vec<Vec2> = arena.lights.iter().map(|lamp| lamp.at.into()).collect();
        let lattice = (0..PLACES_A_SIDE.pow(2)).map(|index| {
            let share =
                Vec2::new((index % PLACES_A_SIDE) as f32, (index / PLACES_A_SIDE) as f32) / (PLACES_A_SIDE - 1) as f32;
            robot_radius_mm + share * (size - 2.0 * robot_radius_mm)
        });
        Self {
            size,
            radius_mm: robot_radius_mm,
            cells: Cells::new(size),
            by_solids: Band::new(size, arena.solids(), 2.5 * robot_radius_mm),
            by_obstacles: Band::new(size, arena.solids().skip(1), 2.5 * robot_radius_mm),
            on_marks: Band::new(size, arena.marks(), 0.7 * robot_radius_mm),
            places: lattice.chain(lamps.iter().copied().take(MOST_LAMP_PLACES)).collect(),
            lamps,
        }
    }

    pub fn radius_mm(&self) -> f32 {
        self.radius_mm
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Of the arena's cells.
    pub fn share_visited(&self, steps: &[Step]) -> f32 {
        self.cells.share_visited(steps)
    }

    pub fn is_on_mark(&self, point: Vec2) -> bool {
        self.on_marks.holds(point)
    }

    pub fn is_by_solid(&self, point: Vec2) -> bool {
        self.by_solids.holds(point)
    }

    /// To the nearest lamp; 0 if there is none.
    pub fn lamp_distance_mm(&self, point: Vec2) -> f32 {
        self.lamps.iter().map(|lamp| distance(point, *lamp)).reduce(f32::min).unwrap_or(0.0)
    }

    pub fn describe(&self, steps: &[Step], tick_s: f32) -> Description {
        let mut numbers = Vec::with_capacity(64 + 3 * self.places.len());
        let halves = [&steps[..=steps.len() / 2], &steps[steps.len() / 2..]];
        let [early, late] = halves.map(|half| Motion::of(half, tick_s, self.radius_mm));
        manner(&early, &late, self.radius_mm, &mut numbers);
        // Shapes and surroundings change slowly, so a third of the steps tell them as well as all.
        let sparse: Vec<Step> = steps.iter().rev().step_by(3).rev().copied().collect();
        self.surroundings(&sparse, &mut numbers);
        self.shape(&sparse, &mut numbers);
        let first_place = numbers.len();
        self.nearness(steps, &mut numbers);
        Description { numbers, first_place }
    }

    fn surroundings(&self, steps: &[Step], numbers: &mut Vec<f32>) {
        numbers.push(self.cells.visited(measure::points(steps)) as f32);
        for band in [&self.by_solids, &self.by_obstacles, &self.on_marks] {
            let share = measure::share(steps, |step| band.holds(step.at));
            let cells = self.cells.visited(measure::points(steps).filter(|at| band.holds(*at))) as f32;
            // Staying by something, getting along it, and both at once.
            numbers.extend([share, cells, share * share * cells]);
        }
        let lamp_distance = |steps| -measure::mean(steps, |step| self.lamp_distance_mm(step.at));
        numbers.extend([lamp_distance(steps), lamp_distance(&steps[steps.len() / 2..])]);
    }

    fn shape(&self, steps: &[Step], numbers: &mut Vec<f32>) {
        let (first, last, centre) = (steps[0], steps[steps.len() - 1], measure::centre(steps));
        let (spread, way) = (measure::spread_mm(steps), last.at - first.at);
        let (low, high) =
            measure::points(steps).fold((first.at, first.at), |(low, high), at| (low.min(at), high.max(at)));
        let mean_radius = measure::mean(steps, |step| distance(step.at, centre));
        let unevenness = (spread * spread - mean_radius * mean_radius).max(0.0).sqrt();
        let roundness = (mean_radius - 2.0 * unevenness).max(0.0);
        // Positive for going round to the left.
        let swept = |pivot: Vec2| measure::total(steps, |from, to| (from.at - pivot).perp_dot(to.at - pivot));
        let (loops, laps) = (swept(centre), swept(self.size / 2.0));
        let farthest = measure::points(steps).map(|at| at.distance_squared(first.at)).fold(0.0, f32::max).sqrt();
        let facing = steps.iter().map(|step| step.ahead).sum::<Vec2>() / steps.len() as f32;
        numbers.extend([spread, roundness, roundness.copysign(loops), loops, loops.abs(), laps, laps.abs()]);
        numbers.extend([way.length(), farthest, farthest - way.length(), (high - low).element_product()]);
        numbers.extend([way.x, way.y, (way.x + way.y) * FRAC_1_SQRT_2, (way.x - way.y) * FRAC_1_SQRT_2]);
        numbers.extend([centre, high - low, facing, last.ahead].into_iter().flat_map(|pair| pair.to_array()));
    }

    /// For each place: ending near it, staying near it, and passing near it.
    fn nearness(&self, steps: &[Step], numbers: &mut Vec<f32>) {
        let samples: [Vec2; PLACE_SAMPLES] =
            std::array::from_fn(|at| steps[(at + 1) * (steps.len() - 1) / PLACE_SAMPLES].at);
        for place in &self.places {
            let distances = samples.map(|at| distance(at, *place));
            let nearest = distances.iter().copied().fold(f32::INFINITY, f32::min);
            numbers.extend([-distances[PLACE_SAMPLES - 1], -distances.iter().sum::<f32>(), -nearest]);
        }
    }
}

impl Motion {
    fn of(steps: &[Step], tick_s: f32, radius_mm: f32) -> Self {
        let (still_mm, straight_turns) = (STILL_RADII_PER_S * radius_mm * tick_s, STRAIGHT_TURNS_PER_S * tick_s);
        let mut sums = Self::default();
        let (mut last_advance, mut last_turn) = (0.0, 0.0);
        for pair in steps.windows(2) {
            let (advance, turn) =
                (measure::advance_mm(&pair[0], &pair[1]), measure::turns_between(pair[0].ahead, pair[1].ahead));
            let (is_moving, is_turning) = (advance.abs() > still_mm, turn.abs() > straight_turns);
            sums.path_mm += advance.abs();
            sums.forward_mm += advance;
            sums.left_turns += turn;
            sums.all_turns += turn.abs();
            sums.ticks += 1.0;
            sums.moving += f32::from(is_moving);
            sums.backing += f32::from(advance < -still_mm);
            sums.straight += f32::from(is_moving & !is_turning);
            sums.spinning += f32::from(!is_moving & is_turning);
            sums.blocked += f32::from(pair[1].blocked);
            sums.bumps += f32::from(pair[1].blocked & !pair[0].blocked);
            sums.reversals += f32::from(is_moving & (advance * last_advance < 0.0));
            sums.swerves += f32::from(is_turning & (turn * last_turn < 0.0));
            last_advance = if is_moving { advance } else { last_advance };
            last_turn = if is_turning { turn } else { last_turn };
        }
        sums
    }
}

/// How it moves: over the whole trail, in each half, and how the two halves differ.
fn manner(early: &Motion, late: &Motion, radius_mm: f32, numbers: &mut Vec<f32>) {
    let whole = |sum: fn(&Motion) -> f32| sum(early) + sum(late);
    let (path, left, turns) = (whole(|sums| sums.path_mm), whole(|sums| sums.left_turns), whole(|sums| sums.all_turns));
    numbers.extend([path, whole(|sums| sums.forward_mm), left, left.abs(), turns, turns - left.abs()]);
    // Turning for each radius driven, squeezed so that spinning on the spot does not dwarf all curves.
    let bend = |turns: f32| turns / (turns.abs() + 0.04 * (path / radius_mm + 1.0));
    numbers.extend([bend(left), bend(turns)]);
    let shares: [fn(&Motion) -> f32; 5] =
        [|sums| sums.moving, |sums| sums.backing, |sums| sums.straight, |sums| sums.spinning, |sums| sums.blocked];
    numbers.extend(shares.map(|count| whole(count) / whole(|sums| sums.ticks).max(1.0)));
    // The first few matter more than the hundredth.
    let counts: [fn(&Motion) -> f32; 3] = [|sums| sums.bumps, |sums| sums.reversals, |sums| sums.swerves];
    numbers.extend(counts.map(|count| whole(count).sqrt()));
    let changes: [fn(&Motion) -> f32; 3] = [|sums| sums.path_mm, |sums| sums.forward_mm, |sums| sums.left_turns];
    numbers.extend(
        changes
            .into_iter()
            .flat_map(|sum| [sum(early), sum(late), sum(late) - sum(early), (sum(late) - sum(early)).abs()]),
    );
}
