//! A study's report on one page.

use bevy::math::Vec2;
use svg::{Node, node::element::Group};

use super::{
    Picture,
    shapes::{A4_MM, FAINT, INK, block, label, stroke},
};
use crate::lab::study::Report;

const MARGIN: f32 = 14.0;
const WIDTH: f32 = A4_MM.x - 2.0 * MARGIN;
const TEXT: f32 = 2.8;
const LINE: f32 = 3.7;
/// A little more than the font's average, as a share of its size.
const LETTER_WIDTH: f32 = 0.54;

struct Page {
    content: Group,
    y: f32,
}

pub fn lab_report(report: &Report) -> Picture {
    let title: String = report.title.chars().take(48).collect();
    let mut page = Page { content: Group::new().add(label(&title, Vec2::new(MARGIN, 20.0), 6.5, INK)), y: 24.0 };
    page.paragraph(&report.summary);
    page.table(Report::CLAIM_HEADINGS, [37.0, 62.0, 31.0, 29.0, 23.0], report.claim_rows());
    page.paragraph(&report.progress_text());
    page.table(Report::CELL_HEADINGS, [34.0, 15.0, 23.0, 22.0, 22.0, 22.0, 22.0, 22.0], report.cell_rows());
    page.paragraph(Report::KEY);
    let size = A4_MM.max(Vec2::new(0.0, page.y + MARGIN));
    let sheet = Group::new().add(block(size / 2.0, size, 0.0, "white")).add(page.content);
    Picture::new(sheet, Vec2::ZERO, size, 1240.0).printed_at(A4_MM.x)
}

impl Page {
    /// Returns the height that it took.
    fn write(&mut self, text: &str, x: f32, width: f32, colour: &str) -> f32 {
        let lines = wrapped(text, (width / (TEXT * LETTER_WIDTH)) as usize);
        for (number, line) in (1_u16..).zip(&lines) {
            self.content.append(label(line, Vec2::new(x, self.y + f32::from(number) * LINE), TEXT, colour));
        }
        lines.len() as f32 * LINE
    }

    fn paragraph(&mut self, text: &str) {
        self.y += self.write(text, MARGIN, WIDTH, FAINT) + LINE;
    }

    fn table<const COLUMNS: usize>(
        &mut self,
        headings: [&str; COLUMNS],
        widths: [f32; COLUMNS],
        rows: impl Iterator<Item = [String; COLUMNS]>,
    ) {
        for (number, row) in [headings.map(str::to_owned)].into_iter().chain(rows).enumerate() {
            let (mut x, mut height) = (MARGIN, 0.0_f32);
            for (text, width) in row.iter().zip(widths) {
                height = height.max(self.write(text, x, width - 1.5, if number == 0 { FAINT } else { INK }));
                x += width;
            }
            self.y += height + 1.5;
            let (width, colour) = if number == 0 { (0.3, INK) } else { (0.15, "#C9CDD8") };
            self.content.append(stroke([MARGIN, MARGIN + WIDTH].map(|x| Vec2::new(x, self.y)), width, colour));
        }
        self.y += LINE;
    }
}

/// A figure stays on one line with its margin.
fn wrapped(text: &str, most_letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.replace(" ± ", "\u{a0}±\u{a0}").split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < most_letters) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
