//! The first page: the whole arena with a map of its sheets, and where everything goes.

use bevy::math::{Rect, Vec2};
use itertools::Itertools;
use svg::{
    Node,
    node::element::{ClipPath, Group},
};

use super::{FOOT_MM, MARGIN_MM, Printout, frame, signs};
use crate::{
    arena::{Mark, Obstacle, Point},
    picture::{
        Picture,
        arena::mat,
        page::wrap,
        shapes::{INK, block, disc, hex, label, shape, stroke, upright},
    },
};

const MAP_HEIGHT_MM: f32 = 125.0;
/// Beside and below the map, for its measurements.
const RULE_MM: f32 = 10.0;
const TEXT_MM: f32 = 2.9;
const LINE_MM: f32 = 4.1;
const LETTERS_A_COLUMN: usize = 58;
const MOST_LISTED_POINTS: usize = 12;
const SHEET_BLUE: &str = "#2B74D4";
const BRICK: &str = "#C9CEDD";
const SIGN_RED: &str = "#D2452F";

/// One entry of the list, and where its number stands on the map.
struct Entry {
    at: Point,
    words: String,
}

impl Printout<'_> {
    pub fn plan(&self) -> Picture {
        let (mut page, mut y) = (Group::new(), MARGIN_MM);
        for (words, size) in self.heading() {
            y += 1.4 * size;
            page.append(label(&words, Vec2::new(MARGIN_MM, y), size, INK));
        }
        let room = Vec2::new(self.paper.part().x - RULE_MM, MAP_HEIGHT_MM);
        let scale = (room / self.arena.size()).min_element();
        let corner = Vec2::new(MARGIN_MM + RULE_MM, y + 6.0);
        let map = Rect::from_corners(corner, corner + scale * self.arena.size());
        page.append(self.map(map, scale));
        page.append(self.rules(map));
        page.append(self.list(map, scale));
        self.page(page)
    }

    /// Each line with the size of its letters.
    fn heading(&self) -> Vec<(String, f32)> {
        let (arena, part) = (self.arena, self.paper.part());
        let name = if arena.name.trim().is_empty() { "Arena" } else { &arena.name };
        let mut words =
            format!("Sheets of {:?} paper for the floor at true scale: {}. ", self.paper, self.sheet_count());
        if (1..=Self::MOST_SHEETS).contains(&self.sheet_count()) {
            words += &format!(
                "They are the blue boxes, each {} by {} mm; blank ones are left out. Cut each along its bottom and right \
                 lines. Start at the bottom right, lay each sheet over its neighbours so that the rings match, and \
                 tape them from behind, since tape shines. ",
                part.x, part.y
            );
        }
        words += "Put walls round the edge. Places are millimetres from the bottom left corner: across, then up.";
        let sized = |text: &str, letters, size| wrap(text, letters).into_iter().map(move |line| (line, size));
        let title = sized(name, 44, 7.0).take(1).chain(sized(&arena.challenge, 80, 4.0));
        title.chain(sized(&words, 2 * LETTERS_A_COLUMN, 3.1)).collect()
    }

    fn map(&self, map: Rect, scale: f32) -> Group {
        let (arena, mm) = (self.arena, 1.0 / scale);
        let mut floor = Group::new().set("clip-path", "url(#map)").add(mat(arena));
        arena.floor.iter().for_each(|mark| floor.append(shape(&mark.outline(), 0.0, &hex(mark.colour().0))));
        for obstacle in &arena.obstacles {
            floor.append(shape(&obstacle.outline(), 0.25 * mm, INK));
            floor.append(shape(&obstacle.outline(), 0.0, &obstacle.colour().map_or(BRICK.into(), |own| hex(own.0))));
        }
        floor.append(signs(arena, self.floor(), 2.5 * mm, 0.45 * mm, SIGN_RED));
        let mut names = Group::new();
        let letters_mm = (0.22 * scale * self.paper.part().x).min(4.0);
        for sheet in self.sheets.iter().filter(|_| self.sheet_count() <= Self::MOST_SHEETS) {
            let part = self.part(*sheet).intersect(self.floor());
            floor.append(frame(part, 0.2 * mm, SHEET_BLUE));
            let at = on_page(part.min.with_y(part.max.y), map, scale) + letters_mm * Vec2::new(0.2, 1.0);
            let name = label(&sheet.to_string(), at, letters_mm, SHEET_BLUE).set("paint-order", "stroke");
            names.append(name.set("stroke", "white").set("stroke-width", 0.2 * letters_mm));
        }
        let clip = ClipPath::new().set("id", "map").add(block(arena.size() / 2.0, arena.size(), 0.0, "white"));
        let placing = format!("translate({} {}) scale({scale})", map.min.x, map.max.y);
        let placed = Group::new().set("transform", placing).add(upright(Group::new().add(clip).add(floor)));
        Group::new().add(placed).add(frame(map, 0.5, INK)).add(names)
    }

    /// A ruler below the map and one beside it.
    fn rules(&self, map: Rect) -> Group {
        let (size, origin) = (self.arena.size(), map.min.with_y(map.max.y));
        let steps = [10.0, 50.0, 100.0, 250.0, 500.0, 1000.0, 2500.0, 5000.0];
        let step = steps.into_iter().find(|step| step * map.width() / size.x >= 12.0).unwrap_or(10_000.0);
        let mut rules = Group::new();
        for (length, along, out, words_at, anchor) in [
            (size.x, Vec2::X * map.width(), Vec2::Y, Vec2::new(0.0, 4.5), "middle"),
            (size.y, Vec2::NEG_Y * map.height(), Vec2::NEG_X, Vec2::new(-2.2, 1.0), "end"),
        ] {
            let round = (0..).map(|index| index as f32 * step).take_while(|mm| *mm < length - 0.55 * step);
            for mm in round.chain([length]) {
                let at = origin + along * mm / length;
                rules.append(stroke([at, at + 1.5 * out], 0.3, INK));
                rules.append(label(&mm.to_string(), at + words_at, 2.7, INK).set("text-anchor", anchor));
            }
        }
        rules
    }

    /// In two columns under the map, for as long as there is room.
    fn list(&self, map: Rect, scale: f32) -> Group {
        let top = map.max.y + RULE_MM + 2.0;
        let rows = ((self.paper.size().y - FOOT_MM + 8.0 - top) / LINE_MM) as usize;
        let place = |line: usize| {
            Vec2::new(
                MARGIN_MM + (line / rows) as f32 * self.paper.part().x / 2.0,
                top + (line % rows) as f32 * LINE_MM,
            )
        };
        let (entries, mut list, mut line) = (self.entries(), Group::new(), 0);
        let (width, height) = self.arena.size;
        list.append(label(&format!("The floor is {width} by {height} mm."), place(line), TEXT_MM, INK));
        for (index, Entry { at, words }) in entries.iter().enumerate() {
            let lines = wrap(words, LETTERS_A_COLUMN);
            if line + lines.len() + 2 > 2 * rows {
                let rest = format!("{} more are drawn above, and listed in the arena's file.", entries.len() - index);
                return list.add(label(&rest, place(line + 1), TEXT_MM, INK));
            }
            let on_map = on_page(Vec2::from(*at).clamp(Vec2::ZERO, self.arena.size()), map, scale);
            list.append(tag(index + 1, on_map + Vec2::new(2.6, -2.6)));
            list.append(disc(on_map, 0.4, SIGN_RED));
            list.append(tag(index + 1, place(line + 1) + Vec2::new(2.0, -1.0)));
            for words in lines {
                line += 1;
                list.append(label(&words, place(line) + Vec2::X * 5.0, TEXT_MM, INK));
            }
        }
        list
    }

    /// What must be built comes before what the sheets give.
    fn entries(&self) -> Vec<Entry> {
        let arena = self.arena;
        let circle = |radius: &f32| format!("Circle {:.0} across, centre", 2.0 * radius);
        let rectangle = |(width, height): &Point, angle: &f32| match *angle == 0.0 {
            true => format!("Box {width:.0} by {height:.0}, centre"),
            false => format!("Box {width:.0} by {height:.0}, turned {angle:.0}°, centre"),
        };
        let obstacles = arena.obstacles.iter().map(|obstacle| {
            let what = match obstacle {
                Obstacle::Circle { radius, .. } => circle(radius),
                Obstacle::Box { size, angle, .. } => rectangle(size, angle),
                Obstacle::Wall { thickness, .. } => format!("Wall {thickness:.0} thick, through"),
                Obstacle::Polygon { .. } => "Block with corners".to_owned(),
            };
            Entry::new(&what, obstacle.places())
        });
        let marks = arena.floor.iter().map(|mark| {
            let what = match mark {
                Mark::Circle { radius, .. } => circle(radius),
                Mark::Box { size, angle, .. } => rectangle(size, angle),
                Mark::Line { width, closed: true, .. } => format!("Loop {width:.0} wide, through"),
                Mark::Line { width, .. } => format!("Line {width:.0} wide, through"),
                Mark::Polygon { .. } => "Patch with corners".to_owned(),
            };
            Entry::new(&format!("On the floor: {}", what.to_lowercase()), mark.places())
        });
        let lamps = arena.lights.iter().map(|lamp| Entry::new("Lamp above", &[lamp.at]));
        let starts = arena
            .starts
            .iter()
            .map(|start| Entry::new(&format!("Start facing {:.0}°, at", start.heading), &[start.at]));
        lamps.chain(obstacles).chain(marks).chain(starts).collect()
    }
}

impl Entry {
    fn new(what: &str, places: &[Point]) -> Self {
        // A no-break space keeps a pair on one line.
        let listed = places.iter().take(MOST_LISTED_POINTS).map(|(x, y)| format!("({x:.0},\u{a0}{y:.0})")).join(" ");
        let more = if places.len() > MOST_LISTED_POINTS { " and on" } else { "" };
        Self { at: places.first().copied().unwrap_or_default(), words: format!("{what} {listed}{more}") }
    }
}

fn on_page(point: Vec2, map: Rect, scale: f32) -> Vec2 {
    Vec2::new(map.min.x + scale * point.x, map.max.y - scale * point.y)
}

fn tag(number: usize, at: Vec2) -> Group {
    let digits = label(&number.to_string(), at + Vec2::Y * 0.85, 2.4, INK).set("text-anchor", "middle");
    Group::new().add(disc(at, 1.8, "#FFE9A8").set("stroke", INK).set("stroke-width", 0.2)).add(digits)
}
