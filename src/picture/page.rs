//! An A4 page that is written from the top down, in millimetres.

use bevy::math::Vec2;
use itertools::Itertools;
use svg::{Node, node::element::Group};

use super::{
    Picture,
    shapes::{block, label},
};

pub const A4_MM: Vec2 = Vec2::new(210.0, 297.0);
pub const LEFT: f32 = 14.0;
pub const RIGHT: f32 = A4_MM.x - LEFT;
/// These two are shares of the text's size. The first is a little more than the font's average.
const LETTER_WIDTH: f32 = 0.54;
const LINE_HEIGHT: f32 = 1.32;
const PIXELS_ACROSS: f32 = 1240.0;

pub struct Page {
    drawn: Group,
    /// Of the last line's foot.
    pub y: f32,
}

/// A size and a colour.
#[derive(Clone, Copy)]
pub struct Style(pub f32, pub &'static str);

impl Page {
    pub fn new() -> Self {
        Self { drawn: Group::new(), y: LEFT }
    }

    pub fn draw(&mut self, shape: impl Node) {
        self.drawn.append(shape);
    }

    /// On the last line, from one place across to another. Text too long for that is made smaller.
    pub fn write(&mut self, text: &str, [from, to]: [f32; 2], Style(size, colour): Style) {
        let fitting = (to - from) / (LETTER_WIDTH * text.chars().count() as f32);
        self.draw(label(text, Vec2::new(from, self.y), size.min(fitting), colour));
    }

    /// As [`Self::write`], on a new line.
    pub fn line(&mut self, text: &str, across: [f32; 2], style: Style) {
        self.y += LINE_HEIGHT * style.0;
        self.write(text, across, style);
    }

    /// On as many new lines as it needs.
    pub fn paragraph(&mut self, text: &str, across: [f32; 2], style: Style) {
        let most_letters = (across[1] - across[0]) / (LETTER_WIDTH * style.0);
        wrap(text, most_letters as usize).iter().for_each(|line| self.line(line, across, style));
    }

    pub fn picture(self) -> Picture {
        Self::side_by_side(vec![self])
    }

    /// The paper grows longer if it must.
    pub fn side_by_side(pages: Vec<Self>) -> Picture {
        let count = pages.len().max(1) as f32;
        let size = Vec2::new(count * A4_MM.x, pages.iter().map(|page| page.y + LEFT).fold(A4_MM.y, f32::max));
        let mut paper = Group::new().add(block(size / 2.0, size, 0.0, "white"));
        for (place, page) in pages.into_iter().enumerate() {
            paper.append(page.drawn.set("transform", format!("translate({} 0)", place as f32 * A4_MM.x)));
        }
        Picture::new(paper, Vec2::ZERO, size, count * PIXELS_ACROSS).printed_at(size.x)
    }
}

/// Lines do not break at a no-break space.
pub fn wrap(text: &str, most_letters: usize) -> Vec<String> {
    let joined = |line: String, word: String| match line.chars().count() + word.chars().count() < most_letters {
        true => Ok(format!("{line} {word}")),
        false => Err((line, word)),
    };
    text.split_ascii_whitespace().map(str::to_owned).coalesce(joined).collect()
}
