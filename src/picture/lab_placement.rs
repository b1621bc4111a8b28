//! Where sensors end up: a rose round the robot for each population, kind of sensor and noise level.

use bevy::math::Vec2;
use itertools::{Itertools, iproduct};
use svg::{Node, node::element::Group};

use super::{
    Picture,
    lab_figures::{LIGHT, PROXIMITY},
    shapes::{FAINT, INK, RULE, block, disc, label, polygon, stroke},
};
use crate::{
    arena::direction,
    lab::{
        Control, PLACES, bearing_deg,
        study::{Placement, PlacementRow, Spread},
    },
};

const CELL: Vec2 = Vec2::new(196.0, 236.0);
const CORNER: Vec2 = Vec2::new(12.0, 62.0);
const LEAST_WIDTH: f32 = 900.0;
const ROBOT_RADIUS: f32 = 20.0;
const LONGEST_PETAL: f32 = 66.0;
const PETAL_HALF_DEG: f32 = 9.0;
const TEXT: f32 = 15.0;
const NOTES: [&str; 2] = [
    "Each robot travels upwards. A petal's length is the champions' mean share of their budget for that kind of sensor.",
    "The ring is chance, 1 in 16. Dots are the control, whose placement genes do nothing. Margins are two standard errors.",
];

type Kind = (&'static str, &'static str, fn(&PlacementRow) -> Option<&Spread>);
const KINDS: [Kind; 2] = [
    ("Light sensors", LIGHT, |row| row.light.as_ref()),
    ("Proximity sensors", PROXIMITY, |row| row.proximity.as_ref()),
];

pub fn lab_placement(placement: &Placement) -> Picture {
    let rows = &placement.rows;
    let levels = rows.iter().map(|row| row.noise).sorted_by(f32::total_cmp).dedup().collect_vec();
    let subjects = rows.chunk_by(|a, b| a.who() == b.who()).collect_vec();
    let spreads = iproduct!(rows, KINDS).filter_map(|(row, (.., spread))| spread(row));
    let scale = LONGEST_PETAL / spreads.flat_map(|spread| spread.by_place).fold(2.0 / PLACES as f32, f32::max);

    let grid = CELL * Vec2::new((KINDS.len() * levels.len()) as f32, subjects.len() as f32);
    let size = (CORNER + grid + Vec2::new(CORNER.x, 52.0)).max(Vec2::X * LEAST_WIDTH);
    let mut page = Group::new().add(block(size / 2.0, size, 0.0, "white"));
    let centred =
        |text: &str, at: Vec2, size: f32, colour: &str| label(text, at, size, colour).set("text-anchor", "middle");
    for (column, ((name, colour, spread), noise)) in iproduct!(KINDS, &levels).enumerate() {
        let x = CORNER.x + (column as f32 + 0.5) * CELL.x;
        page.append(centred(name, Vec2::new(x, 26.0), TEXT + 2.0, colour));
        page.append(centred(&format!("noise {noise}"), Vec2::new(x, 48.0), TEXT, INK));
        for (line, rows) in subjects.iter().enumerate() {
            let of = |control| rows.iter().find(|row| (row.noise, row.control) == (*noise, control)).and_then(spread);
            let Some(evolved) = of(Control::None) else { continue };
            let centre = Vec2::new(x, CORNER.y + line as f32 * CELL.y + 120.0);
            page.append(rose(centre, scale, colour, evolved, of(Control::Fixed)));
            page.append(centred(&format!("ahead {}", evolved.ahead), centre + Vec2::Y * 104.0, TEXT - 1.0, FAINT));
        }
    }
    for (line, rows) in subjects.iter().enumerate() {
        let at = CORNER + Vec2::Y * line as f32 * CELL.y;
        let seeds = match rows.iter().filter(|row| row.control == Control::None).map(|row| row.seeds).min() {
            Some(1) => ", 1 seed".to_owned(),
            seeds => seeds.map_or_else(String::new, |seeds| format!(", {seeds} seeds")),
        };
        page.append(stroke([at, at + Vec2::X * grid.x], 1.0, RULE));
        page.append(label(&(rows[0].who() + &seeds), at + Vec2::new(4.0, 22.0), TEXT + 2.0, INK));
    }
    for (note, above) in NOTES.iter().zip([32.0, 12.0]) {
        page.append(label(note, Vec2::new(CORNER.x + 4.0, size.y - above), TEXT - 1.0, FAINT));
    }
    Picture::new(page, Vec2::ZERO, size, size.x)
}

fn rose(centre: Vec2, scale: f32, colour: &str, evolved: &Spread, control: Option<&Spread>) -> Group {
    let at = |left_deg: f32, share: f32| {
        let way = direction(left_deg);
        centre - Vec2::new(way.y, way.x) * (ROBOT_RADIUS + share * scale)
    };
    let mut rose = Group::new();
    for (place, share) in evolved.by_place.iter().enumerate() {
        let [left, right] = [PETAL_HALF_DEG, -PETAL_HALF_DEG].map(|side| bearing_deg(place) + side);
        rose.append(polygon([at(left, 0.0), at(left, *share), at(right, *share), at(right, 0.0)], colour));
    }
    rose.append(disc(centre, ROBOT_RADIUS + scale / PLACES as f32, "none").set("stroke", FAINT));
    for (place, share) in control.iter().flat_map(|control| control.by_place.iter().enumerate()) {
        rose.append(disc(at(bearing_deg(place), *share), 2.4, INK).set("stroke", "white").set("stroke-width", 0.8));
    }
    let arrow = [(-7.0, 3.0), (0.0, -7.0), (7.0, 3.0)].map(|point| centre + Vec2::from(point));
    rose.add(disc(centre, ROBOT_RADIUS, "#E4E6EC")).add(stroke(arrow, 2.5, INK))
}
