//! An arena to build on the floor: a plan on one page, then sheets at true scale.

mod plan;
mod sheet;

use std::{collections::BTreeSet, fmt};

use bevy::math::{Rect, Vec2};
use clap::ValueEnum;
use itertools::Itertools;
use svg::node::element::Group;

use super::{
    Picture,
    page::A4_MM,
    pdf,
    shapes::{INK, block, label, stroke},
};
use crate::arena::{Arena, Outline, Piece, Point, direction};

/// School printers reach to within 6.5 mm of the sides and the top, and 13 mm of the bottom.
const MARGIN_MM: f32 = 10.0;
const UNPRINTABLE_FOOT_MM: f32 = 13.0;
/// Below a sheet's part of the floor: its label and check bar, which are cut off.
const FOOT_MM: f32 = 27.0;
const CHECK_BAR_MM: f32 = 100.0;
/// A scan's paper is not quite white.
const PALEST_INK: u8 = 20;
/// How far the sign for a lamp or a start reaches.
const SIGN_MM: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    fn size(self) -> Vec2 {
        match self {
            Self::A4 => A4_MM,
            Self::Letter => Vec2::new(215.9, 279.4),
        }
    }

    /// How much of the floor one sheet holds, in whole millimetres so that it is easy to measure.
    fn part(self) -> Vec2 {
        (self.size() - MARGIN_MM - Vec2::new(MARGIN_MM, FOOT_MM)).floor()
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unprintable {
    #[error("it would take {0} sheets, more than the limit of {most}; print the plan alone", most = Printout::MOST_SHEETS)]
    TooManySheets(usize),
    #[error("it could not be drawn")]
    Drawing,
}

/// Which sheets an arena takes. That is quick to find; drawing them is the work.
pub struct Printout<'a> {
    arena: &'a Arena,
    paper: Paper,
    sheets: BTreeSet<Sheet>,
}

/// Counted from the arena's top left, as on a map.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sheet {
    row: u32,
    column: u32,
}

impl<'a> Printout<'a> {
    /// A ream.
    pub const MOST_SHEETS: usize = 500;

    /// The arena must have passed its checks.
    pub fn new(arena: &'a Arena, paper: Paper) -> Self {
        let mut printout = Self { arena, paper, sheets: BTreeSet::new() };
        let inked = arena.floor.iter().filter(|mark| mark.colour().0 != [u8::MAX; 3]).map(|mark| mark.outline());
        let solids = arena.obstacles.iter().map(|obstacle| obstacle.outline());
        let signs = arena.lights.iter().map(|lamp| lamp.at).chain(arena.starts.iter().map(|start| start.at));
        for outline in inked.chain(solids).chain(signs.map(|at| Outline::circle(at, 1.0))) {
            for piece @ Piece { from, to, radius } in outline.pieces() {
                printout.add(Rect::from_corners(from, to).inflate(radius), |part| piece.touches(part));
            }
            let (low, high) = outline.bounds();
            printout.add(Rect::from_corners(low, high), |part| outline.fills(part.center()));
        }
        if let Some(mat) = &arena.mat {
            printout.add(mat.place(arena.size()), |part| mat.darkest_in(part, arena.size()) >= PALEST_INK);
        }
        printout
    }

    /// Without the plan, and without the blank sheets, which are left out.
    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    /// As in "B3", in the order of their pages.
    pub fn labels(&self) -> Vec<String> {
        self.sheets.iter().map(Sheet::to_string).collect()
    }

    /// The plan, then the sheets.
    pub fn pdf(&self) -> Result<Vec<u8>, Unprintable> {
        bevy::tasks::block_on(self.pdf_with_breaks(|| async {}))
    }

    pub async fn pdf_with_breaks<Break: Future>(&self, take_break: impl Fn() -> Break) -> Result<Vec<u8>, Unprintable> {
        if self.sheet_count() > Self::MOST_SHEETS {
            return Err(Unprintable::TooManySheets(self.sheet_count()));
        }
        let pages = std::iter::once(self.plan()).chain(self.sheet_pages());
        pdf::pdf_with_breaks(pages, take_break).await.ok_or(Unprintable::Drawing)
    }

    /// Adds those of the sheets under `bounds` that have ink.
    fn add(&mut self, bounds: Rect, has_ink: impl Fn(Rect) -> bool) {
        let [first, last] = [bounds.min.with_y(bounds.max.y), bounds.max.with_y(bounds.min.y)].map(|corner| {
            let from_top_left = corner.with_y(self.arena.size.1 - corner.y).min(self.arena.size() - 0.5);
            (from_top_left / self.paper.part()).as_uvec2()
        });
        for (row, column) in (first.y..=last.y).cartesian_product(first.x..=last.x) {
            let sheet = Sheet { row, column };
            if !self.sheets.contains(&sheet) && has_ink(self.part(sheet).intersect(self.floor())) {
                self.sheets.insert(sheet);
            }
        }
    }

    fn floor(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.arena.size())
    }

    /// In the arena's coordinates. The last row and column reach past its edges.
    fn part(&self, Sheet { row, column }: Sheet) -> Rect {
        let size = self.paper.part();
        let corner = Vec2::new(column as f32 * size.x, self.arena.size.1 - (row + 1) as f32 * size.y);
        Rect::from_corners(corner, corner + size)
    }

    /// `content` is in millimetres from the top left. Every page has the check bar.
    fn page(&self, content: Group) -> Picture {
        let size = self.paper.size();
        let from = Vec2::new(MARGIN_MM, size.y - UNPRINTABLE_FOOT_MM - 1.0);
        let bar = block(from + Vec2::X * CHECK_BAR_MM / 2.0, (CHECK_BAR_MM, 1.5), 0.0, "black");
        let note = "This bar must be 100 mm long. If not, print at actual size (100%).";
        let page = Group::new().add(block(size / 2.0, size, 0.0, "white")).add(content).add(bar);
        let page = page.add(label(note, from + Vec2::new(CHECK_BAR_MM + 2.0, 0.7), 2.7, INK));
        Picture::new(page, Vec2::ZERO, size, 6.0 * size.x).printed_at(size.x)
    }
}

/// A letter for the row, as a spreadsheet has for its columns, and a number for the column.
impl fmt::Display for Sheet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = |index: u32| char::from(b'A' + (index % 26) as u8);
        let first = (self.row / 26).checked_sub(1).map(letter);
        write!(formatter, "{}{}{}", first.iter().format(""), letter(self.row), self.column + 1)
    }
}

fn frame(Rect { min, max }: Rect, width: f32, colour: &str) -> svg::node::element::Path {
    stroke([min, min.with_x(max.x), max, min.with_y(max.y), min], width, colour)
}

/// A cross for each lamp and an arrow for each start, reaching `mm` from their places. Those far from `shown` are left out.
fn signs(arena: &Arena, shown: Rect, mm: f32, width: f32, colour: &str) -> Group {
    let is_near = |at: Point| shown.inflate(2.0 * mm).contains(at.into());
    let crosses = arena.lights.iter().filter(|lamp| is_near(lamp.at)).flat_map(|lamp| {
        [0.0, 45.0, 90.0, 135.0].map(|angle| {
            let (at, arm) = (Vec2::from(lamp.at), mm * direction(angle));
            stroke([at - arm, at + arm], width, colour)
        })
    });
    let arrows = arena.starts.iter().filter(|start| is_near(start.at)).map(|start| {
        let ahead = mm * direction(start.heading);
        let corners = [(0.0, 0.0), (-0.6, 0.6), (1.0, 0.0), (-0.6, -0.6), (0.0, 0.0)];
        stroke(corners.map(|corner| Vec2::from(start.at) + ahead.rotate(corner.into())), width, colour)
    });
    crosses.chain(arrows).fold(Group::new(), Group::add)
}
