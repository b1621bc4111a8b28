//! Figures for a paper: lettered panels of curves or shaded cells, two to a row.

use std::ops::Range;

use bevy::math::{Rect, Vec2};
use itertools::Itertools;
use plotters::coord::{ranged1d::Ranged, types::RangedCoordf32};
use svg::{Node, node::element::Group};

use super::{
    Picture,
    shapes::{FAINT, INK, block, hex, label, polygon, stroke},
};

const PANEL: Vec2 = Vec2::new(600.0, 400.0);
/// Where the axes lie in a panel.
const PLOT: Rect = Rect { min: Vec2::new(72.0, 42.0), max: Vec2::new(520.0, 338.0) };
const TEXT: f32 = 15.0;
const GRID: &str = "#E4E6EC";
/// A longer curve is drawn through the means of its stretches.
const MOST_POINTS: usize = 400;

pub struct Panel {
    pub title: String,
    pub axes: [&'static str; 2],
    pub x: Range<f32>,
    pub y: Range<f32>,
    pub content: Content,
}

pub enum Content {
    Curves(Vec<Curve>),
    /// Values from 0 to 1 by row, from the bottom; the cells' edges along either axis; and what the values are.
    Cells {
        values: Vec<f32>,
        edges: Vec<f32>,
        name: &'static str,
    },
}

/// Its values are for 1, 2, 3 and so on.
#[derive(Default)]
pub struct Curve {
    /// Written at its end, if it has one.
    pub name: String,
    pub colour: &'static str,
    pub is_dashed: bool,
    pub values: Vec<f32>,
    /// How far a pale band reaches to either side. Empty for none.
    pub spread: Vec<f32>,
}

/// With a line of explanation under the panels.
pub fn figure(panels: &[Panel], note: &str) -> Picture {
    let grid = Vec2::new(2.0, panels.len().div_ceil(2) as f32);
    let size = PANEL * grid + Vec2::Y * 30.0;
    let mut page = Group::new().add(block(size / 2.0, size, 0.0, "white"));
    for ((index, panel), letter) in panels.iter().enumerate().zip('a'..) {
        let corner = PANEL * Vec2::new((index % 2) as f32, (index / 2) as f32);
        page.append(panel.draw(letter).set("transform", format!("translate({} {})", corner.x, corner.y)));
    }
    page.append(label(note, Vec2::new(PLOT.min.x, size.y - 12.0), 14.0, FAINT));
    Picture::new(page, Vec2::ZERO, size, size.x)
}

impl Panel {
    fn place(&self, x: f32, y: f32) -> Vec2 {
        let share =
            |value: f32, range: &Range<f32>| ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0);
        PLOT.min + PLOT.size() * Vec2::new(share(x, &self.x), 1.0 - share(y, &self.y))
    }

    fn draw(&self, letter: char) -> Group {
        let text = |text: &str, at: Vec2, anchor: &str| label(text, at, TEXT, INK).set("text-anchor", anchor);
        let title = format!("({letter}) {}", self.title);
        let mut panel = Group::new().add(label(&title, PLOT.min - Vec2::Y * 14.0, TEXT + 2.0, INK));
        let ticks = |range: &Range<f32>| {
            RangedCoordf32::from(range.clone())
                .key_points(8_usize)
                .into_iter()
                .map(|tick| (tick * 1e4).round() / 1e4 + 0.0)
        };
        for x in ticks(&self.x).filter(|x| x.fract() == 0.0) {
            let at = self.place(x, self.y.start);
            panel.append(stroke([at, at + Vec2::Y * 5.0], 1.0, INK));
            panel.append(text(&x.to_string(), at + Vec2::Y * 22.0, "middle"));
        }
        for y in ticks(&self.y) {
            let at = self.place(self.x.start, y);
            panel.append(stroke([at, self.place(self.x.end, y)], 1.0, GRID));
            panel.append(stroke([at, at - Vec2::X * 5.0], 1.0, INK));
            panel.append(text(&y.to_string(), at + Vec2::new(-9.0, 5.0), "end"));
        }
        panel.append(text(self.axes[0], Vec2::new(PLOT.center().x, PLOT.max.y + 45.0), "middle"));
        panel.append(text(self.axes[1], Vec2::new(-PLOT.center().y, 22.0), "middle").set("transform", "rotate(-90)"));
        match &self.content {
            Content::Curves(curves) => self.draw_curves(curves, &mut panel),
            Content::Cells { values, edges, name } => self.draw_cells(values, edges, name, &mut panel),
        }
        panel.add(stroke([PLOT.min, Vec2::new(PLOT.min.x, PLOT.max.y), PLOT.max], 1.2, INK))
    }

    fn points(&self, values: impl Iterator<Item = f32>) -> Vec<Vec2> {
        let points = (1..).zip(values).map(|(x, y): (u32, f32)| self.place(x as f32, y)).collect_vec();
        let stretches = points.chunks(points.len().div_ceil(MOST_POINTS).max(1));
        stretches.map(|stretch| stretch.iter().sum::<Vec2>() / stretch.len() as f32).collect()
    }

    fn draw_curves(&self, curves: &[Curve], panel: &mut Group) {
        for Curve { colour, values, spread, .. } in curves.iter().filter(|curve| !curve.spread.is_empty()) {
            let edge = |side: f32| self.points(values.iter().zip(spread).map(|(value, spread)| value + side * spread));
            panel.append(
                polygon(edge(1.0).into_iter().chain(edge(-1.0).into_iter().rev()), colour).set("opacity", 0.14),
            );
        }
        let mut names = Vec::new();
        for curve in curves.iter().sorted_by_key(|curve| !curve.name.is_empty()) {
            let (points, is_named) = (self.points(curve.values.iter().copied()), !curve.name.is_empty());
            names.extend(points.last().filter(|_| is_named).map(|end| (end.y, curve)));
            let line = stroke(points, if is_named { 1.8 } else { 0.8 }, curve.colour).set("stroke-linejoin", "bevel");
            panel.append(if curve.is_dashed { line.set("stroke-dasharray", "5 5") } else { line });
        }
        // From the bottom up, each name makes room for the one below it.
        let mut lowest = PLOT.max.y;
        for (end, curve) in names.into_iter().sorted_by(|a, b| b.0.total_cmp(&a.0)) {
            let at = Vec2::new(PLOT.max.x + 14.0, end.min(lowest));
            panel.append(stroke([Vec2::new(PLOT.max.x + 3.0, end), at - Vec2::X * 3.0], 0.8, curve.colour));
            panel.append(label(&curve.name, at + Vec2::Y * 5.0, TEXT, curve.colour));
            lowest = at.y - TEXT;
        }
    }

    fn draw_cells(&self, values: &[f32], edges: &[f32], name: &str, panel: &mut Group) {
        let mut cells = Group::new().set("shape-rendering", "crispEdges");
        for ((rows, columns), value) in edges.windows(2).cartesian_product(edges.windows(2)).zip(values) {
            let cell = Rect::from_corners(self.place(columns[0], rows[0]), self.place(columns[1], rows[1]));
            cells.append(block(cell.center(), cell.size(), 0.0, &shade(*value)));
        }
        let key = |value: f32| Vec2::new(PLOT.max.x + 18.0, PLOT.max.y - value * PLOT.height());
        for step in 0..50_u8 {
            let value = (f32::from(step) + 0.5) / 50.0;
            cells.append(block(key(value), (14.0, PLOT.height() / 50.0), 0.0, &shade(value)));
        }
        panel.append(cells);
        panel.append(stroke(
            [self.place(self.x.start, self.y.start), self.place(self.x.end, self.y.end)],
            1.0,
            "white",
        ));
        for (value, text) in [(0.0, "0"), (1.0, "1")] {
            panel.append(label(text, key(value) + Vec2::new(12.0, 5.0), TEXT, INK));
        }
        let side = label(name, Vec2::new(-PLOT.center().y, PLOT.max.x + 44.0), TEXT, INK);
        panel.append(side.set("text-anchor", "middle").set("transform", "rotate(-90)"));
    }
}

/// From pale yellow through green to dark blue, so that it also reads in grey.
fn shade(value: f32) -> String {
    const STOPS: [[f32; 3]; 5] =
        [[255.0, 250.0, 200.0], [150.0, 214.0, 160.0], [50.0, 165.0, 185.0], [35.0, 90.0, 165.0], [15.0, 25.0, 80.0]];
    let place = value.clamp(0.0, 0.9999) * 4.0;
    let (low, high) = (STOPS[place as usize], STOPS[place as usize + 1]);
    hex([0, 1, 2].map(|part| (low[part] + (high[part] - low[part]) * place.fract()) as u8))
}
