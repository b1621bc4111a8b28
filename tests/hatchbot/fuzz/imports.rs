//! Measurements as CSV and as sample files, with any of the options.

use hatchbot::{
    files::{Document, Source},
    random::Random,
    table::{
        Table,
        import::{self, Decimal, Options, Side},
    },
};
use itertools::Itertools;

use super::{
    Case,
    mutate::{self, pick},
    structure::mutated,
    uses,
};

/// Cells are parted by `|` until the file is saved.
const SHEETS: [&str; 6] = [
    "distance_mm|angle_deg|reading\n50|-30|0.25\n50|0|0.9\n50|0|0.8\n50|30|0.5\n999|-30|0\n999|0|0.125\n999|30|0.05",
    "Our robot||\n\nDistance (cm)|Angle [°]|Reading_mm|Remark\n5|0|52|near\n5|9|none\n40|0|390\n40|9|none\n# done",
    "gap_mm|angle_deg|reading|sensor|full_scale\n0|0|90|a|100\n0|90|40|a\n9|0|5|a\n9|90|0|a\n\
        0|0|30|b\n0|90|80|b\n9|0|0|b\n9|90|7|b",
    "shade_percent|reading|zero|full_scale\n0|80|80|20\n33.3|50\n33.3|52\n100|20",
    "left|right|forward_mm_per_s|turn_deg_per_s|wheel_mm|track_mm|full_speed_deg_per_s\n\
        -1|-1|-200|0|56|112|450\n-1|1|0|150.5\n1|-1|0|-150.5\n1|1|200|0\n1|1|190|2",
    "shade|reading\n0|0%\n0.5|40%\n1|100%",
];
const SAMPLES: [&str; 2] = [
    "2 3 2 5 2\nTURN 0\n1000 947\n963 910\n926 873\nTURN 1\n500 473\n481 455\n463 436\nEND\n\x1a",
    "1 2 3 0 0.5\nTURN 0\n1.0\n0.5\nTURN 1\n0.25\n0.1\nTURN 2\n0\n0",
];
const CELLS: &str = "|none|NaN|1e999|1.000|1,000|1 000,5|1'000|(30)|30-|−5|５０|'7|5 cm|2 rad|9%|=A1|\"|# x|sensor|zero|\
    full_scale|gap in m|distance_mm|angle_rad|reading %|left|shade|turn (°/s)|TURN|END";

pub fn case(case: &mut Case) {
    let random = &mut case.random;
    let (name, mut text, delimiter) = match random.chance(0.25) {
        true => ("table.sam", pick(&SAMPLES, random).replace(' ', "|"), " "),
        false => ("table.csv", pick(&SHEETS, random).to_string(), pick(&[",", ";", "\t", " , ", "\";\""], random)),
    };
    for _ in 0..pick(&[1, 1, 2, 3, 8], random) {
        text = changed(&text, random);
    }
    let (file, options) = (saved(&text, delimiter, random), options(random));
    if let Some(imported) = case.offer(name, &file, |_| import::parse(name, &file, &options)) {
        try_out(imported.table, &mut case.random);
    }
}

pub fn try_out(table: Table, random: &mut Random) {
    assert!(Table::parse(&Source::new("written", table.to_aligned_ron())).is_ok_and(|read| read == table));
    assert!(table.plots(None).is_some());
    if random.chance(0.01) {
        uses::table(table, random);
    }
}

fn changed(text: &str, random: &mut Random) -> String {
    let mut rows: Vec<Vec<String>> = text.split('\n').map(|row| row.split('|').map(str::to_owned).collect()).collect();
    let (row, same_for_each) = (random.below(rows.len()), random.clone());
    let column = random.below(rows[row].len());
    match random.below(8) {
        0 => mutate::list(&mut rows, random),
        1 => mutate::list(&mut rows[row], random),
        2 => rows.iter_mut().for_each(|row| mutate::list(row, &mut same_for_each.clone())),
        3 => rows[row][column] = pick(&CELLS.split('|').collect_vec(), random).to_string(),
        4 => {
            let change = mutate::number(random);
            rows.iter_mut().skip(1).filter_map(|row| row.get_mut(column)).for_each(|cell| *cell = change(cell));
        }
        5 => rows[row][column] = mutate::number(random)(&rows[row][column]),
        _ => return mutated(text, text, random),
    }
    rows.iter().map(|row| row.join("|")).join("\n")
}

/// In one of the ways that a spreadsheet would.
fn saved(text: &str, delimiter: &str, random: &mut Random) -> Vec<u8> {
    let quote = if delimiter.contains('"') { "\"" } else { "" };
    let point = if delimiter.contains(';') { "," } else { "." };
    let line = |row: &str| format!("{quote}{}{quote}", row.replace('.', point).replace('|', delimiter));
    let text = text.split('\n').map(line).join(pick(&["\n", "\r\n", "\r"], random));
    let mut bytes = match random.below(8) {
        0 => format!("\u{feff}{text}").into(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => text.chars().map(|letter| letter as u8).collect(),
        _ => text.into_bytes(),
    };
    if random.chance(0.1) {
        mutate::bytes(&mut bytes, random);
    }
    bytes
}

fn options(random: &mut Random) -> Options {
    let [full_scale, zero, noise, spread, wheel, track] = [(); 6].map(|()| {
        let number = mutate::number(random)("100").parse().ok();
        number.filter(|number: &f64| number.is_finite() && random.chance(0.08))
    });
    let decimal = [Decimal::Point, Decimal::Comma].get(random.below(12)).copied();
    let angles = [Side::Left, Side::Right].get(random.below(8)).copied();
    let sensor = random.chance(0.05).then(|| "A".to_owned());
    let (mirror, fill_gaps) = (random.chance(0.3), random.chance(0.5));
    Options { full_scale, zero, noise, decimal, angles, sensor, mirror, spread, fill_gaps, wheel, track }
}
