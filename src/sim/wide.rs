//! Sixteen robots side by side, one in each lane of a vector.
//!
//! Each sum here is in the order of its `Vec2` twin, so that both give the same bits.

use std::{
    iter,
    ops::{Add, Div, Mul, Sub},
};

use bevy::math::Vec2;
use fearless_simd::{f32x4, f32x16, mask32x16, prelude::*, u32x16};

pub const WIDTH: usize = 16;
/// For fewer robots than this, one at a time is quicker.
pub const FEWEST_SIDE_BY_SIDE: usize = 3;

pub type Wide<S> = f32x16<S>;
pub type Mask<S> = mask32x16<S>;
/// Four numbers of one robot, which are fetched together.
pub type Row = [f32; 4];

/// A `Vec2` in each lane.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: Vec2) -> Self {
        Self { x: Wide::splat(simd, point.x), y: Wide::splat(simd, point.y) }
    }

    /// From the columns of rows that [`row_of`] made.
    #[inline(always)]
    pub fn two([x, y, other_x, other_y]: [Wide<S>; 4]) -> [Self; 2] {
        [Self { x, y }, Self { x: other_x, y: other_y }]
    }

    #[inline(always)]
    pub fn choose(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self { x: mask.select(yes.x, no.x), y: mask.select(yes.y, no.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Wide<S> {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> Wide<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }

    /// A direction in the arena, in the frames of robots that face `ahead`.
    #[inline(always)]
    pub fn seen_facing(self, ahead: Self) -> Self {
        Self { x: ahead.dot(self), y: ahead.perp_dot(self) }
    }
}

macro_rules! lane_by_lane {
    ($($name:ident $method:ident $other:ty, |$given:ident| $pair:expr;)*) => {$(
        impl<S: Simd> $name<$other> for Points<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $given: $other) -> Self {
                Self { x: self.x.$method($pair.0), y: self.y.$method($pair.1) }
            }
        }
    )*};
}
lane_by_lane! {
    Add add Points<S>, |other| (other.x, other.y);
    Sub sub Points<S>, |other| (other.x, other.y);
    Mul mul Wide<S>, |factor| (factor, factor);
    Mul mul f32, |factor| (factor, factor);
    Div div Wide<S>, |divisor| (divisor, divisor);
}

#[inline(always)]
pub fn row_of(first: Vec2, second: Vec2) -> Row {
    [first.x, first.y, second.x, second.y]
}

/// Turns each lane's rows into columns.
#[inline(always)]
pub fn gather<S: Simd, const N: usize>(simd: S, mut rows: impl FnMut(usize) -> [Row; N]) -> [[Wide<S>; 4]; N] {
    let mut gathered = [[Wide::splat(simd, 0.0); 4]; N];
    macro_rules! fetch {
        ($($quarter:literal)*) => {$({
            let first = 4 * $quarter;
            let (a, b) = (load_rows(simd, rows(first)), load_rows(simd, rows(first + 1)));
            let (c, d) = (load_rows(simd, rows(first + 2)), load_rows(simd, rows(first + 3)));
            for row in 0..N {
                gathered[row][$quarter] = a[row].combine(b[row]).combine(c[row].combine(d[row]));
            }
        })*};
    }
    fetch!(0 1 2 3);
    for quarters in &mut gathered {
        let ((even_low, odd_low), (even_high, odd_high)) =
            (quarters[0].deinterleave(quarters[1]), quarters[2].deinterleave(quarters[3]));
        let ((first, third), (second, fourth)) = (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
        *quarters = [first, second, third, fourth];
    }
    gathered
}

#[inline(always)]
fn load_rows<S: Simd, const N: usize>(simd: S, rows: [Row; N]) -> [f32x4<S>; N] {
    let mut loaded = [f32x4::splat(simd, 0.0); N];
    for row in 0..N {
        loaded[row] = f32x4::load_array(simd, rows[row]);
    }
    loaded
}

/// The columns of up to 16 items in a row. Lanes past the end repeat the last.
#[inline(always)]
pub fn columns<S: Simd, T>(simd: S, items: &[T], row: impl Fn(&T) -> Row) -> [Wide<S>; 4] {
    let last = items.len() - 1;
    match items.first_chunk::<WIDTH>() {
        Some(items) => gather(
            simd,
            #[inline(always)]
            |lane| [row(&items[lane])],
        )[0],
        None => gather(
            simd,
            #[inline(always)]
            |lane| [row(&items[lane.min(last)])],
        )[0],
    }
}

/// One number from each of up to 16 items. Lanes past the end repeat the last.
#[inline(always)]
pub fn column<S: Simd, T>(simd: S, items: &[T], number: impl Fn(&T) -> f32) -> Wide<S> {
    let last = items.len() - 1;
    match items.first_chunk::<WIDTH>() {
        Some(items) => Wide::from_fn(
            simd,
            #[inline(always)]
            |lane| number(&items[lane]),
        ),
        None => Wide::from_fn(
            simd,
            #[inline(always)]
            |lane| number(&items[lane.min(last)]),
        ),
    }
}

/// Hands each of up to 16 items its lane's point.
#[inline(always)]
pub fn scatter<S: Simd, T>(points: Points<S>, items: &mut [T], put: impl Fn(&mut T, Vec2)) {
    let (low, high) = points.x.interleave(points.y);
    let halves = [low.to_array(), high.to_array()];
    let points = halves.as_flattened().as_chunks::<2>().0;
    match items.first_chunk_mut::<WIDTH>() {
        Some(items) => iter::zip(items, points).for_each(|(item, point)| put(item, Vec2::from(*point))),
        None => for_first_lanes(
            items.len(),
            #[inline(always)]
            |lane| put(&mut items[lane], Vec2::from(points[lane])),
        ),
    }
}

/// Hands each of up to 16 items its lane's two points.
#[inline(always)]
pub fn scatter_rows<S: Simd, T>([a, b]: [Points<S>; 2], items: &mut [T], put: impl Fn(&mut T, Vec2, Vec2)) {
    let ((even_low, even_high), (odd_low, odd_high)) = (a.x.interleave(b.x), a.y.interleave(b.y));
    let (low, high) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
    let quarters = [low.0.to_array(), low.1.to_array(), high.0.to_array(), high.1.to_array()];
    let rows = quarters.as_flattened().as_chunks::<4>().0;
    let put = |(item, row): (&mut T, &Row)| put(item, Vec2::new(row[0], row[1]), Vec2::new(row[2], row[3]));
    match items.first_chunk_mut::<WIDTH>() {
        Some(items) => iter::zip(items, rows).for_each(put),
        None => for_first_lanes(
            items.len(),
            #[inline(always)]
            |lane| put((&mut items[lane], &rows[lane])),
        ),
    }
}

/// Written out, because the compiler makes a short loop of it with scatter and gather instructions, which are slow.
#[inline(always)]
pub fn for_first_lanes(count: usize, mut visit: impl FnMut(usize)) {
    macro_rules! each {
        ($($lane:literal)*) => {$(
            if count <= $lane {
                return;
            }
            visit($lane);
        )*};
    }
    each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

/// As [`super::grid::whole_part`].
#[inline(always)]
pub fn whole_parts<S: Simd>(numbers: Wide<S>) -> u32x16<S> {
    (numbers - 0.5 + super::grid::SHIFT).bitcast::<u32x16<S>>() & super::grid::LOW_BITS
}
