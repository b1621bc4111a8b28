//! What stands nearest to a lamp in each direction. It settles the plain cases of a ray to that lamp,
//! which in a crowded arena are slow for rapier, and leaves every close one to rapier.

use bevy::math::Vec2;

use crate::arena::Piece;

const SECTORS: usize = 1024;
const PIECES_A_SECTOR: usize = 12;
/// A ray that hits or misses by less than this is a close case.
const DOUBT_MM: f32 = 0.5;

pub struct Sight {
    pub lamp: Vec2,
    /// Nearest first, each with its distance; the lamp is their origin. A full sector may have left some out.
    sectors: Vec<Vec<(f32, Piece)>>,
}

impl Sight {
    pub fn of(lamp: Vec2, pieces: &[Piece]) -> Self {
        let moved =
            |piece: &Piece| (piece.distance(lamp), Piece { from: piece.from - lamp, to: piece.to - lamp, ..*piece });
        let mut pieces: Vec<(f32, Piece)> = pieces.iter().map(moved).collect();
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut sectors = vec![Vec::new(); SECTORS];
        for (distance, piece) in pieces {
            for sector in sectors_of(piece) {
                let listed = &mut sectors[sector % SECTORS];
                if listed.len() < PIECES_A_SECTOR {
                    listed.push((distance, piece));
                }
            }
        }
        Self { lamp, sectors }
    }

    /// Whether the lamp is seen from a point, if that is beyond doubt.
    pub fn reaches(&self, point: Vec2) -> Option<bool> {
        let way = point - self.lamp;
        let length = way.length_squared().sqrt();
        let (listed, mut is_sure) = (&self.sectors[sector(way) % SECTORS], length > DOUBT_MM);
        let ahead = way / length.max(DOUBT_MM);
        for (distance, piece) in listed {
            if *distance > length + DOUBT_MM {
                return is_sure.then_some(true);
            }
            match blocks(piece, ahead, length) {
                Some(true) => return Some(false),
                Some(false) => {}
                None => is_sure = false,
            }
        }
        (is_sure && listed.len() < PIECES_A_SECTOR).then_some(true)
    }
}

/// Whether a piece is in the way of a ray from the origin, if that is beyond doubt.
#[inline(always)]
fn blocks(piece: &Piece, ahead: Vec2, length: f32) -> Option<bool> {
    // From here on, the ray runs along the x axis.
    let [from, to] = [piece.from, piece.to].map(|end| Vec2::new(ahead.dot(end), ahead.perp_dot(end)));
    if from.y.min(to.y) > piece.radius + DOUBT_MM || from.y.max(to.y) < -piece.radius - DOUBT_MM {
        return Some(false);
    }
    let (piece, end) = (Piece { from, to, ..*piece }, Vec2::X * length);
    let to_ray = |point: Vec2| (point - Vec2::X * point.x.clamp(0.0, length)).length_squared().sqrt() - piece.radius;
    // Of two lines that do not cross, an end of one is nearest to the other.
    let gap = to_ray(from).min(to_ray(to)).min(piece.distance(Vec2::ZERO)).min(piece.distance(end));
    (gap.abs() > DOUBT_MM).then(|| gap < 0.0 || piece.crosses(Vec2::ZERO, end))
}

/// Counted on past a whole turn where they wrap round.
fn sectors_of(piece: Piece) -> std::ops::Range<usize> {
    let (nearest, reach) = (piece.nearest(Vec2::ZERO), piece.radius + 2.0 * DOUBT_MM);
    if nearest.length() < 1.5 * reach {
        return 0..SECTORS;
    }
    // A box round the piece spans less than half a turn, to either side of its nearest point.
    let along = (piece.to - piece.from).normalize_or(Vec2::X) * reach;
    let corners = [piece.from - along, piece.to + along].map(|end| [end + along.perp(), end - along.perp()]);
    let opposite = sector(nearest) + SECTORS / 2;
    let from_opposite =
        corners.as_flattened().iter().map(|corner| (sector(*corner) + 2 * SECTORS - opposite) % SECTORS);
    let (first, last) = from_opposite.fold((SECTORS, 0), |(first, last), turn| (first.min(turn), last.max(turn)));
    // At the very edge of half a turn, rounding could put a corner on the wrong side.
    if first < 2 || last > SECTORS - 2 { 0..SECTORS } else { opposite + first..opposite + last + 1 }
}

/// It grows with the angle, though not evenly, and needs no trigonometry.
#[inline(always)]
fn sector(way: Vec2) -> usize {
    let across = way.x / way.abs().element_sum().max(f32::MIN_POSITIVE);
    let quarters = if way.y < 0.0 { 3.0 + across } else { 1.0 - across };
    (quarters * (SECTORS / 4) as f32) as usize
}
