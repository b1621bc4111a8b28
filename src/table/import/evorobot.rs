//! Evorobot's sample files: five numbers, a `TURN` block for each distance with a line for each angle, and `END`.

use std::path::Path;

use itertools::Itertools;

use super::{MOST_READINGS, Measured, Options, Problem, Side, bearing, finite, quote, scale::Scale, tidy};
use crate::table::{
    Values,
    check::{MOST_SENSORS, NODES},
};

/// Files of whole numbers hold the counts of a 10-bit converter.
const MOST_COUNTS: f64 = 1023.0;

struct Header {
    sensors: usize,
    angles: usize,
    distances: usize,
    first_mm: f64,
    step_mm: f64,
}

/// The readings at one distance: for each angle, its line's number and a value for each sensor.
struct Block {
    line: usize,
    rows: Vec<(usize, Vec<f64>)>,
}

pub fn is_one(path: &Path, text: &str) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let starts = lines(text).next_tuple().is_some_and(|(first, second)| first.1.len() == 5 && is(&second.1, "TURN"));
    ending == "sam" || ending == "sample" || starts
}

pub fn read(text: &str, options: &Options, notes: &mut Vec<String>) -> Result<Measured, Vec<Problem>> {
    let mut lines = lines(text);
    let (line, words) = lines.next().unwrap_or_default();
    let header = Header::read(&words).map_err(|message| Problem::at(line, message))?;
    let blocks = blocks(lines, &header, notes)?;

    let rows = || blocks.iter().flat_map(|block| &block.rows);
    let readings = || rows().flat_map(|(line, values)| values.iter().map(|value| (*line, *value)));
    let are_counts = readings().all(|(_, value)| value.fract() == 0.0 && value <= MOST_COUNTS)
        && readings().any(|(_, value)| value > 1.0);
    let scale = Scale::new(options.zero, options.full_scale.or(are_counts.then_some(MOST_COUNTS)))?;
    scale.check("reading", readings(), notes)?;
    let total = |block: &Block| block.rows.iter().flat_map(|row| &row.1).map(|value| scale.share(*value)).sum();
    scale.check_way(total(&blocks[0]), total(&blocks[blocks.len() - 1]), "farther away")?;

    let side = options.angles.unwrap_or(Side::Right);
    let angle = |row: usize| bearing(360.0 * row as f64 / header.angles as f64, side);
    let order: Vec<usize> = (0..header.angles).sorted_by(|a, b| angle(*a).total_cmp(&angle(*b))).collect();
    let of_sensor = |sensor: usize| {
        let row = |(index, block): (usize, &Block)| {
            let values = order.iter().map(|row| tidy(scale.share(block.rows[*row].1[sensor])));
            (tidy(header.first_mm + index as f64 * header.step_mm), values.collect())
        };
        blocks.iter().enumerate().map(row).collect()
    };
    let sensors = (0..header.sensors).map(of_sensor).collect();
    let values = Values::Ring { angles: order.iter().copied().map(angle).collect(), sensors };
    Ok(Measured { values, noise: None, full_speed: None, scale: scale.to_string() })
}

/// The words of each line that has any. DOS ends a file with Ctrl-Z.
fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let words = text.trim_end_matches('\x1a').lines().map(|line| line.split_whitespace().collect_vec());
    (1..).zip(words).filter(|(_, words)| !words.is_empty())
}

fn is(words: &[&str], keyword: &str) -> bool {
    words[0].eq_ignore_ascii_case(keyword)
}

impl Header {
    fn read(words: &[&str]) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> = words.iter().copied().map(finite).collect();
        let Ok(&[sensors, angles, distances, first_mm, step_mm]) = numbers.as_deref() else {
            return Err("a sample file starts with five numbers: sensors, angles, distances, the first distance and \
                the step. A motor file has none, and states neither its units nor which wheel is which: save its \
                figures as CSV, with the columns left, right, forward_mm_per_s and turn_deg_per_s"
                .to_owned());
        };
        let count = |what: &str, number: f64, fewest: usize, most: usize| match number as usize {
            count if count as f64 == number && (fewest..=most).contains(&count) => Ok(count),
            _ => Err(format!("the number of {what} is {number}, and the limit is from {fewest} to {most}")),
        };
        let sensors = count("sensors", sensors, 1, MOST_SENSORS)?;
        let angles = count("angles", angles, *NODES.start(), *NODES.end())?;
        let distances = count("distances", distances, *NODES.start(), *NODES.end())?;
        count("readings", (sensors * angles * distances) as f64, 1, MOST_READINGS)?;
        if first_mm < 0.0 || step_mm <= 0.0 {
            return Err(format!("distances must start at 0 or more and rise, not at {first_mm} by steps of {step_mm}"));
        }
        Ok(Self { sensors, angles, distances, first_mm, step_mm })
    }
}

fn blocks<'a>(
    lines: impl Iterator<Item = (usize, Vec<&'a str>)>,
    header: &Header,
    notes: &mut Vec<String>,
) -> Result<Vec<Block>, Problem> {
    let (mut blocks, mut has_ended, mut mislabelled) = (Vec::<Block>::new(), false, None);
    for (line, words) in lines {
        if has_ended {
            return Err(Problem::at(line, "there is more after `END`; a file holds the samples of one object"));
        } else if is(&words, "END") {
            has_ended = true;
        } else if is(&words, "TURN") {
            if words.get(1).and_then(|label| label.parse().ok()) != Some(blocks.len()) {
                mislabelled.get_or_insert((line, blocks.len()));
            }
            blocks.push(Block { line, rows: Vec::new() });
        } else {
            let block = blocks.last_mut().ok_or_else(|| Problem::at(line, "`TURN 0` must come before the readings"))?;
            let number = |word: &&str| finite(word).map_err(|_| format!("{} is not a number", quote(word)));
            let values: Vec<f64> = words.iter().map(number).try_collect().map_err(|why| Problem::at(line, why))?;
            expect(Some(line), "readings in this line", values.len(), header.sensors, "sensors")?;
            block.rows.push((line, values));
        }
    }
    for block in &blocks {
        expect(Some(block.line), "lines in this block", block.rows.len(), header.angles, "angles")?;
    }
    expect(None, "`TURN` blocks", blocks.len(), header.distances, "distances")?;
    notes.extend(mislabelled.map(|(line, block)| {
        format!("Line {line} would be `TURN {block}`. The blocks were taken in their order, whatever their labels.")
    }));
    notes.extend((!has_ended).then(|| "The file has no `END`, so its last number may be cut short.".to_owned()));
    Ok(blocks)
}

fn expect(line: Option<usize>, what: &str, found: usize, stated: usize, of: &str) -> Result<(), Problem> {
    let message = || format!("the number of {what} is {found}, but the first line states {stated} {of}");
    if found == stated { Ok(()) } else { Err(Problem { line, message: message() }) }
}
