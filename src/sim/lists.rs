//! Lists of the robots or sensors that pass a test, made without a branch for each, which the CPU could not predict.

use std::iter;

use super::{
    lanes::LANES,
    wide::{WIDTH, for_first_lanes},
};

/// For each set of lanes, their numbers.
static LANES_IN: [[u32; LANES]; 1 << LANES] = {
    let (mut lists, mut lanes) = ([[0; LANES]; 1 << LANES], 1_usize);
    while lanes < 1 << LANES {
        let highest = lanes.ilog2();
        lists[lanes] = lists[lanes - (1 << highest)];
        lists[lanes][lanes.count_ones() as usize - 1] = highest;
        lanes += 1;
    }
    lists
};

/// A bit for each of the first so many lanes.
#[inline(always)]
pub fn first_lanes(count: usize) -> u64 {
    (1 << count.min(WIDTH)) - 1
}

/// The places of the bits that are set, rising.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The places of the items that pass a test, rising.
#[inline(always)]
pub fn places_where<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = usize> {
    items.chunks(64).enumerate().flat_map(move |(chunk, items)| {
        let bits = items.iter().rev().fold(0, |bits, item| 2 * bits + u64::from(test(item)));
        set_bits(bits).map(move |place| 64 * chunk + place)
    })
}

/// Repeats the last item until they fill whole vectors, and returns those.
#[inline(always)]
pub fn in_whole_groups<T: Copy>(items: &mut Vec<T>) -> &[[T; WIDTH]] {
    if let Some(last) = items.last().copied() {
        let count = items.len().next_multiple_of(WIDTH);
        items.extend_from_slice(&[last; WIDTH]);
        items.truncate(count);
    }
    items.as_chunks().0
}

/// A bit for each of the first 16 pairs of items, if it passes a test.
#[inline(always)]
pub fn lanes_where<A, B>(a: &[A], b: &[B], test: impl Fn(&A, &B) -> bool) -> u64 {
    let bit = |(lane, (a, b))| u64::from(test(a, b)) << lane;
    match (a.first_chunk::<WIDTH>(), b.first_chunk::<WIDTH>()) {
        (Some(a), Some(b)) => iter::zip(a, b).enumerate().map(bit).sum(),
        _ => {
            let mut lanes = 0;
            for_first_lanes(
                a.len().min(b.len()),
                #[inline(always)]
                |lane| lanes |= bit((lane, (&a[lane], &b[lane]))),
            );
            lanes
        }
    }
}

/// Writes `first` plus the number of each lane, and says how many those are. The rest of `room` is overwritten too.
#[inline(always)]
pub fn write_lanes(room: &mut [u32], first: usize, lanes: u8) -> usize {
    for (place, lane) in room[..LANES].iter_mut().zip(LANES_IN[usize::from(lanes)]) {
        *place = first as u32 + lane;
    }
    lanes.count_ones() as usize
}

/// Adds `first` plus the number of each of up to 16 lanes.
#[inline(always)]
pub fn append_lanes(list: &mut Vec<u32>, first: usize, lanes: u64) {
    let mut count = list.len();
    list.extend_from_slice(&[0; WIDTH]);
    count += write_lanes(&mut list[count..], first, lanes as u8);
    count += write_lanes(&mut list[count..], first + LANES, (lanes >> LANES) as u8);
    list.truncate(count);
}
