//! A study's report on one page.

use bevy::math::Vec2;

use super::{
    Picture,
    page::{LEFT, Page, RIGHT, Style},
    shapes::{FAINT, INK, RULE, stroke},
};
use crate::lab::study::Report;

const CELL: Style = Style(2.8, INK);
const PROSE: Style = Style(2.8, FAINT);
const GAP_MM: f32 = 3.7;
const PADDING_MM: f32 = 1.5;

pub fn lab_report(report: &Report) -> Picture {
    let mut page = Page::new();
    page.line(&report.title, [LEFT, RIGHT], Style(6.5, INK));
    page.y += PADDING_MM;
    paragraph(&mut page, &report.summary);
    table(&mut page, Report::CLAIM_HEADINGS, [37.0, 62.0, 31.0, 29.0, 23.0], report.claim_rows());
    paragraph(&mut page, &report.progress_text());
    table(&mut page, Report::CELL_HEADINGS, [34.0, 15.0, 23.0, 22.0, 22.0, 22.0, 22.0, 22.0], report.cell_rows());
    paragraph(&mut page, Report::KEY);
    page.picture()
}

fn paragraph(page: &mut Page, text: &str) {
    page.paragraph(&with_whole_figures(text), [LEFT, RIGHT], PROSE);
    page.y += GAP_MM;
}

fn table<const COLUMNS: usize>(
    page: &mut Page,
    headings: [&str; COLUMNS],
    widths: [f32; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) {
    let mut write_row = |cells: [String; COLUMNS], style, (thickness, colour)| {
        let (mut x, top, mut bottom) = (LEFT, page.y, page.y);
        for (text, width) in cells.iter().zip(widths) {
            page.y = top;
            page.paragraph(&with_whole_figures(text), [x, x + width - PADDING_MM], style);
            (x, bottom) = (x + width, bottom.max(page.y));
        }
        page.y = bottom + PADDING_MM;
        page.draw(stroke([LEFT, RIGHT].map(|x| Vec2::new(x, page.y)), thickness, colour));
    };
    write_row(headings.map(str::to_owned), PROSE, (0.3, INK));
    rows.for_each(|row| write_row(row, CELL, (0.15, RULE)));
    page.y += GAP_MM;
}

/// A figure stays on one line with its margin.
fn with_whole_figures(text: &str) -> String {
    text.replace(" ± ", "\u{a0}±\u{a0}")
}
