//! Evorobot's sample files, made up here in the layout of the real ones.

use hatchbot::table::{Values, beam_reading};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::{measured_khepera, real_samples, try_import};
use crate::common::*;

/// Every count differs from its neighbours, and they fall with distance.
pub fn count(block: usize, row: usize, sensor: usize) -> usize {
    (1000 - row * 37 % 450 - sensor * 53 % 400) / (block + 1)
}

pub fn sample_file(header: [usize; 5], cell: impl Fn(usize) -> String) -> String {
    let [sensors, angles, distances, ..] = header;
    let row = |block, row| (0..sensors).map(|sensor| cell(count(block, row, sensor))).join(" ") + " \r\n";
    let block = |block| format!("TURN {block}\r\n{}", (0..angles).map(|at| row(block, at)).join(""));
    format!("{}\r\n{}END\r\n", header.iter().join(" "), (0..distances).map(block).join(""))
}

fn small() -> String {
    sample_file([2, 4, 3, 5, 2], |count| count.to_string())
}

#[test]
fn a_khepera_reads_a_files_values_at_their_own_poses() {
    let desk = Desk::new();
    for name in real_samples::FILES {
        let header = if name == "light" { [8, 36, 4, 13, 20] } else { [8, 36, 4, 5, 2] };
        desk.write(&format!("{name}.sam"), sample_file(header, |count| (count + name.len()).to_string()));
        desk.ok(&format!("table import {name}.sam -o {name}.ron"));
    }
    for name in real_samples::FILES {
        let (_, worst) = real_samples::misreading(&measured_khepera(&desk), name, &desk.read(&format!("{name}.sam")));
        assert!(worst < 0.5, "{name} is out by {worst} counts");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_robots_file_is_read(sensors in 1..25_usize, angles in 2..50_usize, distances in 2..6_usize, in_shares: bool) {
        let cell = |count: usize| if in_shares { format!("{:.6}", count as f32 / 1023.0) } else { count.to_string() };
        let table = try_import("any.sample", sample_file([sensors, angles, distances, 4, 3], cell), "").unwrap().table;
        for (sensor, row, block) in iproduct!(0..sensors, 0..angles, 0..distances) {
            let (columns, rows) = table.beam(sensor).unwrap();
            let to_the_left = (180.0 - 360.0 * row as f32 / angles as f32).rem_euclid(360.0) - 180.0;
            let reading = beam_reading(columns, rows, (4 + 3 * block) as f32, to_the_left);
            prop_assert!((reading * 1023.0 - count(block, row, sensor) as f32).abs() < 0.05);
        }
    }

    #[test]
    fn a_damaged_file_never_panics(at in 0..170_usize, cut in 0..9_usize, put in "[-0-9. \nENDTURe]{0,6}") {
        let mut text = small();
        text.replace_range(at.min(text.len())..(at + cut).min(text.len()), &put);
        if let Ok(imported) = try_import("wall.sam", text, "") {
            prop_assert!(imported.table.plots(None).is_some());
        }
    }
}

#[test]
fn labels_endings_and_spacing_change_nothing() {
    let values = |name, text: String| try_import(name, text, "").unwrap().table.values;
    let texts = [
        small().replace("TURN 2", "TURN 1"),
        small().replace("\r\n", "\n\n").replace(' ', "\t").to_lowercase(),
        small().replace("END\r\n", ""),
        format!("\u{feff}{}\x1a", small()),
    ];
    for text in texts {
        assert_eq!(values("wall.txt", text), values("WALL.SAM", small()));
    }
    let notes = try_import("wall.sam", small().replace("TURN 2", "TURN 1"), "").unwrap().notes;
    assert_says(&notes.concat(), &["Line 12 would be `TURN 2`", "noise is 0"]);
}

#[test]
fn options_settle_the_scale_and_the_side() {
    let first = |text: &str, options| {
        let Values::Ring { angles, sensors } = try_import("a.sam", text, options).unwrap().table.values else {
            panic!()
        };
        beam_reading(&angles, &sensors[0], 5.0, 90.0)
    };
    let wide = sample_file([2, 4, 3, 5, 2], |count| (4 * count).to_string());
    assert_says(&try_import("a.sam", &wide, "").unwrap_err(), &["line 3", "4000", "--full-scale"]);
    assert_eq!(first(&wide, "--full-scale 4000"), count(0, 3, 0) as f32 / 1000.0);
    assert_eq!(first(&wide, "--full-scale 4000 --angles left"), count(0, 1, 0) as f32 / 1000.0);

    let raw = sample_file([2, 4, 3, 5, 2], |count| (1000 - count).to_string());
    assert_says(&try_import("a.sam", &raw, "").unwrap_err(), &["higher farther away", "--zero 1023 --full-scale 0"]);
    assert_eq!(first(&raw, "--zero 1000 --full-scale 0"), count(0, 3, 0) as f32 / 1000.0);
}

#[test]
fn what_is_wrong_is_named() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("2 4 3 5 2", "0 -0.87 -1.74 -2.61 -3.48 -4.35", &["line 1", "five numbers", "motor file"]),
        ("2 4 3", "3 4 3", &["line 3", "is 2", "3 sensors"]),
        ("2 4 3", "2 5 3", &["line 2", "is 4", "5 angles"]),
        ("2 4 3", "2 4 4", &["blocks is 3", "4 distances"]),
        ("2 4 3", "65 4 3", &["sensors is 65", "limit", "64"]),
        ("2 4 3", "64 2000 2000", &["readings", "limit", "1000000"]),
        ("5 2\r", "5 0\r", &["steps of 0"]),
        ("963", "nan", &["line 4", "`nan` is not a number"]),
        ("END", "END\n1 2", &["line 18", "after `END`"]),
    ];
    for (from, to, words) in cases {
        assert_says(&try_import("wall.sam", small().replacen(from, to, 1), "").unwrap_err(), words);
    }
}
