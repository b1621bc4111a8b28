//! The columns that a CSV file can have, however their headings are spelt.

use itertools::Itertools;

use super::quote;
use Column::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Distance,
    Gap,
    Angle,
    Shade,
    Reading,
    Left,
    Right,
    Forward,
    Turn,
    Sensor,
    Zero,
    FullScale,
    Wheel,
    Track,
    FullSpeed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Plain,
    Percent,
    /// So many millimetres, or millimetres a second.
    Mm(f64),
    /// So many degrees, or degrees a second.
    Deg(f64),
}

/// The columns that each kind of table needs. The others are optional.
pub const LAYOUTS: [&[Column]; 4] =
    [&[Distance, Angle, Reading], &[Gap, Angle, Reading], &[Shade, Reading], &[Left, Right, Forward, Turn]];

/// Each column's usual heading. What comes before the first unit in it is the column's name.
const HEADINGS: [(Column, &str, &str); 15] = [
    (Distance, "distance", "_mm"),
    (Gap, "gap", "_mm"),
    (Angle, "angle", "_deg"),
    (Shade, "shade", ""),
    (Reading, "reading", ""),
    (Left, "left", ""),
    (Right, "right", ""),
    (Forward, "forward", "_mm_per_s"),
    (Turn, "turn", "_deg_per_s"),
    (Sensor, "sensor", ""),
    (Zero, "zero", ""),
    (FullScale, "full_scale", ""),
    (Wheel, "wheel", "_mm"),
    (Track, "track", "_mm"),
    (FullSpeed, "full_speed", "_deg_per_s"),
];

impl Column {
    pub fn heading(self) -> String {
        let (_, name, unit) = HEADINGS[self as usize];
        format!("{name}{unit}")
    }

    /// The column that a heading starts with, and its unit if that is one which the column can have.
    pub fn of(heading: &str) -> Option<(Self, Option<Unit>)> {
        let heading = letters(heading);
        HEADINGS.iter().find_map(|(column, name, _)| {
            let rest = name.split('_').try_fold(heading.as_str(), |rest, word| rest.strip_prefix(word))?;
            Some((*column, column.unit(rest).or_else(|| column.unit(rest.strip_prefix("in")?))))
        })
    }

    pub fn unit(self, text: &str) -> Option<Unit> {
        let text = letters(text);
        let is_rate = matches!(self, Forward | Turn | FullSpeed);
        let each_second = || ["pers", "persec", "persecond", "s"].into_iter().find_map(|end| text.strip_suffix(end));
        let unit = match if is_rate { each_second()? } else { &text } {
            "" => Unit::Plain,
            "percent" => Unit::Percent,
            "mm" | "millimetres" | "millimeters" => Unit::Mm(1.0),
            "cm" | "centimetres" | "centimeters" => Unit::Mm(10.0),
            "m" | "metres" | "meters" => Unit::Mm(1000.0),
            "in" | "inch" | "inches" => Unit::Mm(25.4),
            "deg" | "degree" | "degrees" => Unit::Deg(1.0),
            "rad" | "radians" => Unit::Deg(1.0_f64.to_degrees()),
            _ => return None,
        };
        let fits = match unit {
            Unit::Plain => matches!(self, Shade | Reading | Left | Right | Sensor | Zero | FullScale),
            Unit::Percent => matches!(self, Shade | Reading | Left | Right),
            Unit::Mm(_) => matches!(self, Distance | Gap | Reading | Forward | Wheel | Track),
            Unit::Deg(_) => matches!(self, Angle | Turn | FullSpeed),
        };
        fits.then_some(unit)
    }
}

impl Unit {
    pub fn size(self) -> f64 {
        match self {
            Self::Plain | Self::Percent => 1.0,
            Self::Mm(size) | Self::Deg(size) => size,
        }
    }
}

/// `Turn (°/s)` gives `turndegpers`.
fn letters(text: &str) -> String {
    let spelt = text.to_lowercase().replace(['°', 'º'], "deg").replace('/', "per").replace('%', "percent");
    spelt.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// What a row of headings lacks, for the kind of table that it comes nearest to.
pub fn what_is_missing(headings: &[&str]) -> String {
    let spelt = |column: Column| headings.iter().find(|text| Column::of(text).is_some_and(|found| found.0 == column));
    let has =
        |column: Column| headings.iter().any(|text| matches!(Column::of(text), Some((at, Some(_))) if at == column));
    let likeness = |layout: &&&[Column]| layout.iter().filter(|column| spelt(**column).is_some()).count();
    let layout = LAYOUTS.iter().rev().max_by_key(likeness).unwrap_or(&LAYOUTS[0]);
    let mut lacks = layout.iter().filter(|column| !has(**column)).map(|column| match spelt(*column) {
        Some(text) => format!("{} states no known unit: if it is `{}`, call it that", quote(text), column.heading()),
        None => format!("there is no column `{}`", column.heading()),
    });
    let found = headings.iter().filter(|text| !text.is_empty()).take(8).map(|text| quote(text)).join(", ");
    format!("{}. The headings are {found}", lacks.join("; "))
}
