//! Finds the headings in a CSV file, and reads the rows under them.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::{
    MOST_PROBLEMS, MOST_READINGS, Options, Problem,
    columns::{Column, LAYOUTS, Unit, what_is_missing},
    numbers::{Marks, plain, starts_as_number},
    quote,
};

/// In place of a reading in millimetres, when the sensor saw nothing.
pub const NO_ECHO: &str = "none";
const DELIMITERS: [u8; 3] = *b",;\t";
const MOST_TITLE_ROWS: usize = 100;
const CONSTANTS: [Column; 5] = [Column::Zero, Column::FullScale, Column::Wheel, Column::Track, Column::FullSpeed];

pub struct Spreadsheet {
    /// One of [`LAYOUTS`].
    pub layout: &'static [Column],
    pub units: Vec<Unit>,
    pub rows: Vec<Row>,
    /// The columns that hold one number for the whole file.
    pub constants: BTreeMap<Column, f64>,
}

pub struct Row {
    pub line: usize,
    /// In the layout's order, and in millimetres or degrees. No echo is infinitely far.
    pub numbers: Vec<f64>,
    pub sensor: String,
}

struct Headings {
    delimiter: u8,
    line: usize,
    texts: Vec<String>,
    /// Up to the last heading that is not empty.
    width: usize,
    /// Each known column's place and unit, as often as it appears. Settling the layout leaves those that it uses.
    found: Vec<(Column, usize, Unit)>,
}

impl Spreadsheet {
    pub fn read(text: &str, options: &Options, notes: &mut Vec<String>) -> Result<Self, Vec<Problem>> {
        let mut headings = Headings::find(text)?;
        let layout = headings.settle_layout(notes)?;
        let below = records(text, headings.delimiter).filter(|(line, _)| *line > headings.line);
        let below = below.map(|(line, record)| (line, record.iter().map(bare).map(plain).collect::<StringRecord>()));
        let (records, skipped): (Vec<_>, Vec<_>) =
            below.take(MOST_READINGS + 1).partition(|(_, record)| headings.is_measurement(record, layout));
        if records.len() + skipped.len() > MOST_READINGS {
            return Problem::whole(format!("it has more than the limit of {MOST_READINGS} rows")).stop();
        } else if !skipped.is_empty() {
            notes.push(format!("Rows with no numbers were left out: {}.", some_lines(skipped.iter().map(|row| row.0))));
        }
        let numeric = || layout.iter().chain(&CONSTANTS);
        let cells = records.iter().flat_map(|(_, record)| numeric().map(|column| headings.cell(record, *column)));
        let marks = Marks::of(cells, headings.delimiter, options.decimal);

        let mut reader = Reader { headings: &headings, marks, units: BTreeMap::new(), constants: BTreeMap::new() };
        let (mut rows, mut problems, mut unfilled) = (Vec::new(), Vec::new(), Vec::new());
        for (line, record) in &records {
            if options.fill_gaps && layout.iter().any(|column| headings.cell(record, *column).is_empty()) {
                unfilled.push(*line);
                continue;
            }
            match reader.row(*line, record, layout) {
                Ok(row) => rows.push(row),
                Err(_) if problems.len() > MOST_PROBLEMS => break,
                Err(message) => problems.push(Problem::at(*line, message)),
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        } else if rows.is_empty() {
            return Problem::at(headings.line, "there are no measurements under these headings").stop();
        } else if !unfilled.is_empty() {
            notes.push(format!("Rows with an empty cell were left out: {}.", some_lines(unfilled.into_iter())));
        }
        let units = layout.iter().map(|column| reader.units.get(column).copied().unwrap_or(Unit::Plain)).collect();
        Ok(Self { layout, units, rows, constants: reader.constants })
    }
}

/// Each row that is not empty, with its line.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // The reader's own iterators make every record as large as the widest so far.
    let all = std::iter::from_fn(move || {
        let mut record = StringRecord::new();
        reader.read_record(&mut record).ok()?.then_some(record)
    });
    let filled = all.filter(|record| record.iter().any(|cell| !bare(cell).is_empty()));
    filled.filter_map(|record| {
        // A record's position is before the empty lines that the reader passed over.
        let start = record.position()?;
        let empty_lines = text.as_bytes().get(start.byte() as usize..)?.iter().take_while(|byte| **byte == b'\n');
        Some((start.line() as usize + empty_lines.count(), record))
    })
}

/// The reader leaves quotes that follow a space.
fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}

fn some_lines(lines: impl ExactSizeIterator<Item = usize>) -> String {
    let (word, more) = (if lines.len() > 1 { "lines" } else { "line" }, lines.len() > MOST_PROBLEMS);
    format!("{word} {}{}", lines.take(MOST_PROBLEMS).join(", "), if more { " and more" } else { "" })
}

impl Headings {
    /// The first row that has every column of some layout.
    fn find(text: &str) -> Result<Self, Problem> {
        let parted_by = |delimiter| {
            records(text, delimiter).take(MOST_TITLE_ROWS).map(move |(line, record)| {
                let texts: Vec<String> = record.iter().map(|cell| bare(cell).to_owned()).collect();
                let known =
                    |(place, text): (usize, &String)| Column::of(text).and_then(|(at, unit)| Some((at, place, unit?)));
                let width = texts.iter().rposition(|text| !text.is_empty()).unwrap_or(0) + 1;
                Self { delimiter, line, width, found: texts.iter().enumerate().filter_map(known).collect(), texts }
            })
        };
        let mut rows = DELIMITERS.into_iter().flat_map(parted_by).sorted_by_key(|row| row.line).collect_vec();
        if let Some(place) = rows.iter().position(|row| row.layouts().next().is_some()) {
            return Ok(rows.swap_remove(place));
        }
        let likeness = |row: &&Self| row.texts.iter().filter_map(|text| Column::of(text)).count();
        match rows.iter().rev().max_by_key(likeness).filter(|row| row.texts.len() > 1 && likeness(row) > 0) {
            Some(row) => {
                Err(Problem::at(row.line, what_is_missing(&row.texts.iter().map(String::as_str).collect_vec())))
            }
            None => Err(Problem::whole(format!(
                "none of the first {MOST_TITLE_ROWS} rows has the headings, parted by commas, semicolons or tabs. \
                They are one of: {}",
                LAYOUTS.map(|layout| layout.iter().map(|column| column.heading()).join(", ")).join("; ")
            ))),
        }
    }

    fn layouts(&self) -> impl Iterator<Item = &'static [Column]> {
        LAYOUTS.into_iter().filter(|layout| layout.iter().all(|column| self.place(*column).is_some()))
    }

    fn settle_layout(&mut self, notes: &mut Vec<String>) -> Result<&'static [Column], Problem> {
        let layout = self.layouts().exactly_one().map_err(|layouts| {
            let firsts = layouts.map(|layout| format!("`{}`", layout[0].heading())).join(" and ");
            Problem::at(self.line, format!("{firsts} belong to different kinds of table; save each in its own file"))
        })?;
        self.found
            .retain(|(column, ..)| layout.contains(column) || CONSTANTS.contains(column) || *column == Column::Sensor);
        if let Some((column, ..)) = self.found.iter().duplicates_by(|found| found.0 as usize).next() {
            let message =
                format!("there are two columns for `{}`; give each measurement its own row", column.heading());
            return Err(Problem::at(self.line, message));
        }
        let unused = self
            .texts
            .iter()
            .enumerate()
            .filter(|(place, text)| !text.is_empty() && self.found.iter().all(|found| found.1 != *place));
        let unused = unused.take(MOST_PROBLEMS).map(|(_, text)| quote(text)).join(", ");
        notes.extend((!unused.is_empty()).then(|| format!("These columns were not read: {unused}.")));
        Ok(layout)
    }

    fn place(&self, column: Column) -> Option<(usize, Unit)> {
        self.found.iter().find(|found| found.0 == column).map(|found| (found.1, found.2))
    }

    fn cell<'a>(&self, record: &'a StringRecord, column: Column) -> &'a str {
        self.place(column).and_then(|(place, _)| record.get(place)).map_or("", bare)
    }

    /// As against a remark, or the headings again.
    fn is_measurement(&self, record: &StringRecord, layout: &[Column]) -> bool {
        let is_remark = record.get(0).is_some_and(|first| first.starts_with("# "));
        !is_remark && layout.iter().any(|column| starts_as_number(self.cell(record, *column)))
    }
}

struct Reader<'a> {
    headings: &'a Headings,
    marks: Marks,
    /// That of each column's first cell.
    units: BTreeMap<Column, Unit>,
    constants: BTreeMap<Column, f64>,
}

impl Reader<'_> {
    fn row(&mut self, line: usize, record: &StringRecord, layout: &[Column]) -> Result<Row, String> {
        let headings = self.headings;
        if headings.delimiter == b',' && record.iter().skip(headings.width).map(bare).any(starts_as_number) {
            return Err("this row has more numbers than there are headings. If one has a comma in it, such as 0,5 or \
                1,000, save the file with semicolons or write the number without"
                .to_owned());
        }
        for column in CONSTANTS.into_iter().filter(|column| !headings.cell(record, *column).is_empty()) {
            let number = self.number(record, column)?;
            let first = *self.constants.entry(column).or_insert(number);
            if first != number {
                return Err(format!("`{}` is {number} here, but {first} above", column.heading()));
            }
        }
        let numbers = layout.iter().map(|column| self.number(record, *column)).try_collect()?;
        Ok(Row { line, numbers, sensor: headings.cell(record, Column::Sensor).to_owned() })
    }

    fn number(&mut self, record: &StringRecord, column: Column) -> Result<f64, String> {
        let (cell, name) = (self.headings.cell(record, column), || column.heading());
        let stated = self.headings.place(column).map_or(Unit::Plain, |(_, unit)| unit);
        if cell.is_empty() {
            return Err(format!("`{}` is empty; fill it in, or leave the row out with `--fill-gaps`", name()));
        }
        let is_no_echo =
            column == Column::Reading && matches!(stated, Unit::Mm(_)) && cell.eq_ignore_ascii_case(NO_ECHO);
        let (number, after) = if is_no_echo {
            (f64::INFINITY, "")
        } else {
            self.marks.read(cell).map_err(|why| format!("in `{}`, {why}", name()))?
        };
        let own = if after.is_empty() { Some(stated) } else { column.unit(after).filter(|unit| *unit != Unit::Plain) };
        match own.filter(|own| stated == Unit::Plain || stated == *own) {
            Some(own) if *self.units.entry(column).or_insert(own) == own => Ok(number * own.size()),
            _ => Err(format!("in `{}`, {} is not a number in the unit of its column", name(), quote(cell))),
        }
    }
}
