//! A survey's CSV file: blank for the owner to fill in, or filled from the program's log.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct, repeat_n};

use super::{Survey, Topic, steps::REPEATS};
use crate::table::import::NO_ECHO;

/// The one pair of commands that needs no measuring.
const AT_REST: &str = "0,0,0,0";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfinished {
    #[error("the log of `{name}` has only {found} of its {wanted} measurements; run its program again")]
    Short { name: String, found: usize, wanted: usize },
    #[error("the sensor `{name}` gave no reading; check its cable and its port, and run its program again")]
    NoSensor { name: String },
}

impl Survey {
    /// The columns that the owner fills in are empty.
    pub fn blank_csv(&self) -> String {
        let empty = if matches!(self.topic, Topic::Motors(_)) { "," } else { "" };
        self.csv(self.settings().into_iter().map(|setting| format!("{setting},{empty}")))
    }

    /// Whether it is such a file with nothing filled in, though perhaps for other places or levels.
    pub fn is_blank(&self, csv: &str) -> bool {
        let blank = self.blank_csv();
        let filled_cells = |row: &str| row.split(',').map(|cell| !cell.is_empty()).collect_vec();
        let unfilled = blank.lines().nth(1).map(filled_cells);
        let is_unfilled = |row: &str| row.starts_with(AT_REST) || Some(filled_cells(row)) == unfilled;
        csv.lines().next() == blank.lines().next() && csv.lines().skip(1).all(is_unfilled)
    }

    /// From the last run that `console` holds. `None` if it holds no line of this survey's.
    pub fn filled_csv(&self, console: &str) -> Option<Result<String, Unfinished>> {
        let lines = self.lines(console);
        let run = &lines[lines.iter().rposition(|words| words[..] == ["place", "1"]).unwrap_or(0)..];
        let cells: BTreeMap<usize, String> = run.iter().filter_map(|words| self.cells(words)).collect();
        let settings: Vec<String> = match self.topic {
            Topic::Motors(_) => repeat_n(self.settings(), REPEATS).flatten().collect(),
            _ => self.settings().into_iter().flat_map(|setting| repeat_n(setting, REPEATS)).collect(),
        };
        let row = |(index, setting): (usize, &String)| Some(format!("{setting},{}", cells.get(&index)?));
        let rows: Vec<String> = settings.iter().enumerate().filter_map(row).collect();
        let name = self.name.clone();
        (!run.is_empty()).then(|| match rows.len() {
            found if found < settings.len() => Err(Unfinished::Short { name, found, wanted: settings.len() }),
            _ if cells.values().all(|cell| cell.is_empty() || cell == NO_ECHO) => Err(Unfinished::NoSensor { name }),
            _ => Ok(self.csv(rows.into_iter())),
        })
    }

    /// The number of the last place that the program has asked for, from 1.
    pub fn place_asked_for(&self, console: &str) -> Option<usize> {
        self.lines(console).iter().rev().find_map(|words| words.strip_prefix(&["place"])?.first()?.parse().ok())
    }

    /// The words between each tag and the semicolon that ends its line. A line that was cut short has none.
    fn lines<'a>(&self, console: &'a str) -> Vec<Vec<&'a str>> {
        let words = |rest: &'a str| Some(rest.lines().next()?.split_once(';')?.0.split_whitespace().collect());
        console.split(&self.tag()).skip(1).filter_map(words).collect()
    }

    /// A measurement's number, and its cells.
    fn cells(&self, words: &[&str]) -> Option<(usize, String)> {
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        let cells = match (&self.topic, words.get(1..)?) {
            (Topic::Motors(_), [left, right]) => {
                let [left, right] =
                    [number(left)?, number(right)?].map(|deg_s| deg_s.to_radians() * self.body.wheel / 2.0);
                format!("{:.1},{:.1}", (left + right) / 2.0, ((right - left) / self.body.track).to_degrees())
            }
            (Topic::Motors(_), _) => return None,
            (Topic::Distance(_), ["None"]) => NO_ECHO.to_owned(),
            (_, ["None"]) => String::new(),
            (_, [reading]) => number(reading)?.to_string(),
            _ => return None,
        };
        Some((words[0].parse().ok()?, cells))
    }

    /// The first cells of each row, in the order in which the program comes to them.
    fn settings(&self) -> Vec<String> {
        match &self.topic {
            Topic::Floor(shades) => shades.iter().map(f32::to_string).collect(),
            Topic::Distance(places) | Topic::Light(places) => {
                iproduct!(places, self.angles()).map(|(mm, angle)| format!("{mm},{angle}")).collect()
            }
            Topic::Motors(pairs) => pairs.iter().map(|pair| pair.iter().join(",")).collect(),
        }
    }

    fn csv(&self, rows: impl Iterator<Item = String>) -> String {
        let (headings, at_rest) = match self.topic {
            Topic::Floor(_) => ("shade,reading", None),
            Topic::Distance(_) => ("distance_mm,angle_deg,reading_mm", None),
            Topic::Light(_) => ("gap_mm,angle_deg,reading", None),
            Topic::Motors(_) => ("left,right,forward_mm_per_s,turn_deg_per_s", Some(AT_REST.to_owned())),
        };
        let names: String = self.constants.iter().map(|(name, _)| format!(",{name}")).collect();
        let values: String = self.constants.iter().map(|(_, value)| format!(",{value}")).collect();
        format!("{headings}{names}\n{}", rows.chain(at_rest).map(|row| format!("{row}{values}\n")).join(""))
    }
}
