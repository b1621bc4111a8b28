//! Questions about two pieces at a time: where they cross, and how near they come.

use bevy::math::Vec2;

use super::{Outline, Piece};

/// The places in the list of each two pieces that may come within `mm` of each other.
pub fn near(pieces: &[Piece], mm: f32) -> impl Iterator<Item = (usize, usize)> {
    let grown = |piece: &Piece| {
        let reach = piece.radius + mm / 2.0;
        (piece.from.min(piece.to) - reach, piece.from.max(piece.to) + reach)
    };
    let mut boxes: Vec<(usize, (Vec2, Vec2))> = pieces.iter().map(grown).enumerate().collect();
    boxes.sort_by(|(_, a), (_, b)| b.0.x.total_cmp(&a.0.x));
    // From left to right, each box meets those still to come that start before it ends.
    let sweep = std::iter::from_fn(move || {
        let (own, (low, high)) = boxes.pop()?;
        let beside = boxes.iter().rev().take_while(|(_, (other_low, _))| other_low.x <= high.x);
        let level = beside.filter(|(_, (other_low, other_high))| other_low.y <= high.y && low.y <= other_high.y);
        Some(level.map(|(other, _)| (own.min(*other), own.max(*other))).collect::<Vec<_>>())
    });
    sweep.flatten()
}

/// A point at which an outline crosses itself.
pub fn crossing(outline: &Outline) -> Option<Vec2> {
    let pieces: Vec<Piece> = outline.pieces().collect();
    let (a, b) = near(&pieces, 0.0).map(|(a, b)| (pieces[a], pieces[b])).find(|(a, b)| a.crosses(b.from, b.to))?;
    let across = b.to - b.from;
    Some(a.from.lerp(a.to, (b.from - a.from).perp_dot(across) / (a.to - a.from).perp_dot(across)))
}

/// The width and the middle of the gap between two pieces, if there is one.
pub fn gap(a: Piece, b: Piece) -> Option<(f32, Vec2)> {
    // The middles come first, so that a corridor is judged halfway along and not at its mouth.
    let from_a = [a.from.midpoint(a.to), a.from, a.to].map(|on_a| (on_a, b.nearest(on_a)));
    let from_b = [b.from.midpoint(b.to), b.from, b.to].map(|on_b| (a.nearest(on_b), on_b));
    let ways = from_a.into_iter().zip(from_b).flat_map(<[_; 2]>::from);
    let (on_a, on_b) = ways.min_by_key(|(on_a, on_b)| (10.0 * on_a.distance(*on_b)).round() as u32)?;
    let mm = on_a.distance(on_b) - a.radius - b.radius;
    (mm > 0.0 && !a.crosses(b.from, b.to)).then(|| (mm, on_a.move_towards(on_b, a.radius + mm / 2.0)))
}
