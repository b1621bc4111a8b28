//! Looks up sixteen readings at once, in tables by distance and angle.

use std::f32::consts::PI;

use bevy::math::Vec2;
use fearless_simd::{dispatch, i32x16, prelude::*};

use crate::{
    robot::MOST_SENSORS,
    sim::{
        Instructions,
        lanes::{LANES, Lanes, load},
        lists::write_lanes,
        tables::{Beam, Tables},
        wide::{Points, Row, WIDTH, Wide, gather},
    },
};

/// A table's last row has a margin, which this more than covers.
pub const PAST_RANGE: f32 = 1.02;

/// The mounts and tables of up to eight sensors that are neighbours among the brain's inputs.
#[derive(Clone, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub struct Beams {
    /// For each lane: its place and facing, then where its table lies and what it spans.
    mounts: [[Row; 2]; LANES],
    x: Lanes,
    y: Lanes,
    cos: Lanes,
    sin: Lanes,
    range_mm: Lanes,
    cone_cos: Lanes,
    /// A bit for each lane that has a sensor.
    pub lanes: u8,
}

/// A disc, in the frame of the robot whose sensors look at it.
#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Vec2,
    pub radius_mm: f32,
    /// Multiplies the reading.
    pub brightness: f32,
}

/// The readings that a system wants in one tick. Only they are looked up, whichever robots they belong to.
#[derive(Default)]
pub struct Looks<'a> {
    looks: Vec<Look<'a>>,
    /// For each reading, its look's place times [`LANES`], plus its lane.
    wanted: Vec<u32>,
    /// Whether most sensors face away from what is looked at, so that it pays to leave those out first.
    pub are_mostly_unseen: bool,
    spots: Vec<Spots>,
}

#[repr(C, align(16))]
struct Look<'a> {
    disc: Row,
    beams: &'a Beams,
    /// The robot's place times [`MOST_SENSORS`], plus the first lane's place among its inputs.
    first_input: u32,
    lanes: u8,
}

/// Where sixteen readings lie in their tables.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Spots {
    cells: [i32; WIDTH],
    down: [f32; WIDTH],
    across: [f32; WIDTH],
    /// The brightness, until the reading is known.
    readings: [f32; WIDTH],
    inputs: [u32; WIDTH],
}

impl Beams {
    /// Returns how far from the robot's centre the sensor can see.
    pub fn set(&mut self, lane: usize, beam: Beam, at: Vec2, facing: Vec2, body_radius_mm: f32) -> f32 {
        let (at, facing, rim_mm) = if beam.is_ring { (Vec2::ZERO, Vec2::X, body_radius_mm) } else { (at, facing, 0.0) };
        (self.x[lane], self.y[lane], self.cos[lane], self.sin[lane]) = (at.x, at.y, facing.x, facing.y);
        self.range_mm[lane] = PAST_RANGE * (rim_mm + beam.distances.last) + 1.0;
        self.cone_cos[lane] = beam.cone_cos;
        // Whole numbers ride along as the bits of a float.
        let [size, first_cell] = [(beam.distances.cells << 16 | beam.angles.cells) as u32, beam.first_cell];
        let (first_mm, rows_per_mm) = (rim_mm + beam.distances.first, beam.distances.cells_per_unit());
        self.mounts[lane] = [
            [at.x, at.y, facing.x, facing.y],
            [first_mm, rows_per_mm, f32::from_bits(size), f32::from_bits(first_cell)],
        ];
        self.lanes |= 1 << lane;
        at.length() + rim_mm + beam.distances.last
    }

    /// The lanes that may read anything of a disc. The others are too far from it, or face away.
    #[inline(always)]
    fn lanes_in_view<S: Simd>(&self, simd: S, &[x, y, radius_mm, _]: &Row) -> u8 {
        let (dx, dy) = (load(simd, &self.x) - x, load(simd, &self.y) - y);
        let length = (dx * dx + dy * dy).sqrt();
        let behind = dx * load(simd, &self.cos) + dy * load(simd, &self.sin);
        let is_in_cone = (behind + load(simd, &self.cone_cos) * length).simd_le(0.0);
        (is_in_cone & length.simd_le(load(simd, &self.range_mm) + radius_mm)).to_bitmask() as u8
    }
}

impl Disc {
    #[inline(always)]
    pub fn at(centre: Vec2, radius_mm: f32) -> Self {
        Self { centre, radius_mm, brightness: 1.0 }
    }

    /// A touch is at no distance, and in the same direction from every sensor.
    pub fn touch(towards: Vec2) -> Self {
        Self::at(towards * 1e7, 2e7)
    }
}

impl<'a> Looks<'a> {
    /// Asks what those of a bank's sensors that are among `lanes` read of a disc.
    #[inline(always)]
    pub fn add(&mut self, (robot, bank): (usize, usize), beams: &'a Beams, lanes: u8, disc: Disc) {
        let disc = [disc.centre.x, disc.centre.y, disc.radius_mm, disc.brightness];
        self.looks.push(Look { disc, beams, first_input: (robot * MOST_SENSORS + bank * LANES) as u32, lanes });
    }

    /// Calls `found` with each robot, input and reading, in the order of asking. Returns the memory, for next time.
    #[inline(always)]
    pub fn look_up(
        mut self,
        tables: &Tables,
        instructions: Instructions,
        mut found: impl FnMut(usize, usize, f32),
    ) -> Looks<'static> {
        let count = if self.looks.is_empty() { 0 } else { self.fill_spots(tables, instructions) };
        for place in 0..count {
            let spots = &self.spots[place / WIDTH];
            let input = spots.inputs[place % WIDTH] as usize;
            found(input / MOST_SENSORS, input % MOST_SENSORS, spots.readings[place % WIDTH]);
        }
        self.looks.clear();
        let Self { looks, wanted, are_mostly_unseen, spots } = self;
        Looks { looks: looks.into_iter().map_while(|_| None).collect(), wanted, are_mostly_unseen, spots }
    }

    /// Returns how many readings there are. Each stage is a chain of steps that wait for each other.
    /// In a loop of its own, the CPU runs several such chains at once.
    fn fill_spots(&mut self, tables: &Tables, instructions: Instructions) -> usize {
        let most = (self.looks.len() * LANES).div_ceil(WIDTH) + 1;
        if self.spots.len() < most {
            self.spots.resize(most, Spots::default());
            self.wanted.resize(most * WIDTH, 0);
        }
        let (looks, wanted, spots) = (&mut self.looks[..], &mut self.wanted[..], &mut self.spots[..]);
        let (cells, are_mostly_unseen) = (&tables.beam_cells[..], self.are_mostly_unseen);
        dispatch!(instructions, simd => {
            if are_mostly_unseen {
                for look in looks.iter_mut() {
                    look.lanes &= look.beams.lanes_in_view(simd, &look.disc);
                }
            }
            let mut count = 0;
            for (place, look) in looks.iter().enumerate() {
                count += write_lanes(&mut wanted[count..], place * LANES, look.lanes & look.beams.lanes);
            }
            // The last vector is filled up with repeats of the first reading.
            let first = wanted[0];
            wanted[count..count + WIDTH].fill(first);
            let spots = &mut spots[..count.div_ceil(WIDTH)];
            for (spots, wanted) in spots.iter_mut().zip(wanted.as_chunks().0) {
                spots.find(simd, looks, wanted);
            }
            for spots in spots {
                spots.read(simd, cells);
            }
            count
        })
    }
}

impl Spots {
    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, looks: &[Look], wanted: &[u32; WIDTH]) {
        let [[x, y, radius_mm, brightness], mount, [first_mm, rows_per_mm, size, first_cell]] = gather(
            simd,
            #[inline(always)]
            |spot| {
                let (look, lane) = (&looks[wanted[spot] as usize / LANES], wanted[spot] % LANES as u32);
                self.inputs[spot] = look.first_input + lane;
                let [mount, table] = look.beams.mounts[lane as usize];
                [look.disc, mount, table]
            },
        );
        let ([at, facing], size) = (Points::two(mount), size.bitcast::<i32x16<S>>());
        let (rows, columns): (Wide<S>, Wide<S>) = ((size >> 16).to_float(), (size & 0xFFFF).to_float());
        let way = Points { x, y } - at;
        let row = (way.length_squared().sqrt() - radius_mm - first_mm) * rows_per_mm;
        let column = (turns(simd, way.seen_facing(facing)) + 0.5) * columns;
        let ((whole_row, down), (whole_column, across)) = (split(row, rows), split(column, columns));
        let cell = (whole_row * columns + whole_column).to_int::<i32x16<S>>() + first_cell.bitcast::<i32x16<S>>();
        (self.cells, self.down, self.across) = (cell.to_array(), down.to_array(), across.to_array());
        // The margin keeps the last row in range whichever way its distance rounds.
        self.readings = row.simd_le(rows + 0.01).select(brightness, Wide::splat(simd, 0.0)).to_array();
    }

    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, cells: &[Row]) {
        let [[near_left, near_right, far_left, far_right]] = gather(
            simd,
            #[inline(always)]
            |spot| [cells[self.cells[spot] as u32 as usize]],
        );
        let (down, across) = (Wide::load_array(simd, self.down), Wide::load_array(simd, self.across));
        let (near, far) = (near_left + (near_right - near_left) * across, far_left + (far_right - far_left) * across);
        self.readings = ((near + (far - near) * down) * Wide::load_array(simd, self.readings)).to_array();
    }
}

/// The cell that a place falls in, and how far through it.
#[inline(always)]
fn split<S: Simd>(place: Wide<S>, cells: Wide<S>) -> (Wide<S>, Wide<S>) {
    let place = place.min(cells).max(0.0);
    let whole = place.min(cells - 1.0).to_int::<i32x16<S>>().to_float::<Wide<S>>();
    (whole, place - whole)
}

/// A vector's angle in whole turns, from -0.5 to 0.5, good to a thousandth of a degree.
#[inline(always)]
fn turns<S: Simd>(simd: S, Points { x, y }: Points<S>) -> Wide<S> {
    // The arctangent on 0..1, from Abramowitz and Stegun 4.4.47.
    const TERMS: [f32; 5] = [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1];
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(1e-20);
    let square = slope * slope;
    let fourth = square * square;
    let series = (square * TERMS[1] + TERMS[0]) + fourth * ((square * TERMS[3] + TERMS[2]) + fourth * TERMS[4]);
    let eighth = slope * (0.5 / PI) * series;
    let quarter = y.abs().simd_gt(x.abs()).select(Wide::splat(simd, 0.25) - eighth, eighth);
    x.simd_lt(0.0).select(Wide::splat(simd, 0.5) - quarter, quarter).copysign(y)
}
