//! CSV measurements, as people and spreadsheets save them.

use std::sync::Arc;

use hatchbot::table::{Values, beam_reading};
use itertools::Itertools;
use proptest::prelude::*;

use super::try_import;
use crate::common::*;

pub const SENSOR: &str = "distance_mm,angle_deg,reading
50,-30,0.25
50,0,0.9
50,30,0.5
1000,-30,0
1000,0,0.125
1000,30,0.05
";
pub const MOTORS: &str = "left,right,forward_mm_per_s,turn_deg_per_s
-1,-1,-200,0
-1,1,0,150.5
1,-1,0,-150.5
1,1,200,0
";

#[track_caller]
fn values(text: impl AsRef<[u8]>, options: &str) -> Values {
    try_import("a.csv", text, options).unwrap_or_else(|why| panic!("{why}")).table.values
}

#[track_caller]
fn assert_refused(text: &str, options: &str, words: &[&str]) {
    assert_says(&try_import("a.csv", text, options).unwrap_err(), words);
}

fn sensor() -> Values {
    let rows = vec![(50.0, vec![0.25, 0.9, 0.5]), (1000.0, vec![0.0, 0.125, 0.05])];
    Values::Sensor { angles: vec![-30.0, 0.0, 30.0], rows }
}

fn with_rows(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().take(1).map(str::to_owned).chain(text.lines().skip(1).map(change)).join("\n")
}

#[test]
fn every_usual_way_to_save_it_gives_the_same_table() {
    let german = SENSOR.replace(',', ";").replace('.', ",");
    let texts = [
        SENSOR.to_owned(),
        format!("\u{feff}{}", SENSOR.replace('\n', "\r\n")),
        SENSOR.replace('\n', "\r").to_uppercase(),
        format!("sep=;\nOur robot; left eye\n;;\n{german};;\n\nMeasured by class 5b\n"),
        german.replace(';', "\t"),
        german.replace("1000", "1\u{a0}000").replace('-', "−"),
        format!("\"Reading, distance\nand angle\",,\n\n{}", SENSOR.replace(',', " , ")),
        german.lines().map(|line| format!("\"{}\"", line.replace(';', "\",\""))).join("\n"),
        SENSOR.replace("distance_mm,angle_deg,reading", "Distance (mm),Angle [°],Reading,Remark"),
        SENSOR.replace("distance_mm", "Distance in cm").replace("50,", "5,").replace("1000,", "100,"),
        SENSOR.lines().map(|line| format!(",{},", line.split(',').rev().join(","))).join("\n"),
        SENSOR.replace("50,-30", "５０,(30)").replace("-30", "30-"),
        SENSOR.replace("-30", "330").replace("0.05", "5E-02"),
        with_rows(SENSOR, |row| row.replacen(',', " mm,", 1)),
        format!("{SENSOR}{SENSOR}"),
    ];
    for text in texts {
        assert_eq!(values(&text, ""), sensor(), "{text}");
    }
    let unicode = format!("\u{feff}{}", SENSOR.replace(',', "\t"));
    assert_eq!(values(unicode.encode_utf16().flat_map(u16::to_le_bytes).collect_vec(), ""), sensor());
    assert_eq!(values([b"Gr\xf6\xdfe\n", german.as_bytes()].concat(), ""), sensor());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_order_of_rows_changes_nothing(rows in Just(SENSOR.lines().skip(1).collect_vec()).prop_shuffle()) {
        prop_assert_eq!(values(format!("distance_mm,angle_deg,reading\n{}", rows.join("\n")), ""), sensor());
    }

    #[test]
    fn a_damaged_file_never_panics(of_motors: bool, at in 0..90_usize, cut in 0..9_usize, put in "[-0-9.,;\"\n e%°]{0,6}") {
        let mut text = if of_motors { MOTORS } else { SENSOR }.to_owned();
        text.replace_range(at.min(text.len())..(at + cut).min(text.len()), &put);
        if let Ok(imported) = try_import("a.csv", text, "--wheel 56 --track 112 --fill-gaps --mirror") {
            prop_assert!(imported.table.plots(None).is_some());
        }
    }
}

#[test]
fn repeats_give_the_mean_and_the_noise() {
    let repeated = SENSOR.replace("50,30,0.5", "50,30,0.48\n50,30,0.5\n50,30,0.52");
    let table = try_import("a.csv", &repeated, "").unwrap().table;
    // Even noise has a standard deviation of its limit over the root of 3.
    assert!(table.values == sensor() && (table.noise - 0.02 * 3.0_f32.sqrt()).abs() < 1e-4);
    assert_eq!(try_import("a.csv", &repeated, "--noise 0.1").unwrap().table.noise, 0.1);
    let motors = MOTORS.replace("\n1,1,200,0", "\n1,1,190,0\n1,1,200,0\n1,1,210,0");
    let noise = try_import("a.csv", motors, "--wheel 56 --track 112").unwrap().table.noise;
    assert!((noise - 0.05 * 3.0_f32.sqrt()).abs() < 1e-4);
}

#[test]
fn what_is_open_is_named_with_the_option_that_settles_it() {
    let reading = |change: fn(f32) -> String| {
        with_rows(SENSOR, |row| {
            let (before, reading) = row.rsplit_once(',').unwrap();
            format!("{before},{}", change(reading.parse().unwrap()))
        })
    };
    let two = format!("{}\n{}", with_rows(SENSOR, |row| format!("{row},a")), "50,0,1,b").replacen(
        "reading",
        "reading,sensor",
        1,
    );
    let counts = reading(|share| (1000.0 * share).to_string());
    let cases: [(String, &str, &[&str]); 7] = [
        (counts.clone(), "--full-scale 1000", &["line 3", "900", "--full-scale"]),
        (reading(|share| (1.0 - share).to_string()), "--zero 1 --full-scale 0", &["higher farther", "--zero 1"]),
        (SENSOR.replace("1000", "\"1,000\""), "--decimal point", &["line 5", "`1,000`", "--decimal point"]),
        (counts.replace(',', ";").replace("1000", "1.000"), "--decimal comma --full-scale 1000", &["`1.000`"]),
        (format!("{SENSOR}50,0,\n"), "--fill-gaps", &["line 8", "`reading` is empty", "--fill-gaps"]),
        (two, "--sensor A", &["`a`, `b`", "--sensor"]),
        (
            counts.replace("reading", "reading,full_scale").replacen(",250", ",250,800", 1),
            "--full-scale 1000",
            &["0 to 800"],
        ),
    ];
    for (text, options, words) in cases {
        assert_refused(&text, "", words);
        assert_eq!(values(&text, options), sensor(), "{text}");
    }
    assert_eq!(values(reading(|share| format!("{}%", 100.0 * share)), ""), sensor());
}

#[test]
fn holes_and_sides_are_filled_only_when_asked() {
    let at = |text: &str, options, distance, angle| {
        let Values::Sensor { angles, rows } = values(text, options) else { panic!() };
        beam_reading(&angles, &rows, distance, angle)
    };
    let holed = SENSOR.replace("1000,0,0.125\n", "");
    assert_refused(&holed, "", &["none at (1000, 0)", "--fill-gaps"]);
    assert_eq!(at(&holed, "--fill-gaps", 1000.0, 0.0), 0.025);
    assert_refused(&SENSOR.replace("50,30,0.5\n", ""), "--fill-gaps", &["(50, 30)", "no neighbour"]);

    let without = |part: &str| SENSOR.lines().filter(|row| !row.contains(part)).join("\n");
    assert_says(&try_import("a.csv", without("-30"), "").unwrap().notes.concat(), &["one side", "--mirror"]);
    assert_eq!([at(&without("-30"), "", 50.0, -30.0), at(&without("-30"), "--mirror", 50.0, -30.0)], [0.0, 0.5]);
    assert_eq!([at(SENSOR, "--mirror", 50.0, -30.0), at(SENSOR, "--angles right", 50.0, -30.0)], [0.25, 0.5]);
    assert_refused(&without("30,"), "", &["one angle", "--spread"]);
    assert_eq!([20.0, 21.0].map(|angle| at(&without("30,"), "--spread 20", 50.0, angle)), [0.9, 0.0]);
}

#[test]
fn a_floor_a_ring_and_motors_have_their_own_columns() {
    let floor = "shade,reading\n0,80\n0.333,50\n1,20";
    assert_refused(floor, "--full-scale 100", &["higher on white"]);
    assert_eq!(
        values(floor, "--zero 80 --full-scale 20"),
        Values::Floor { rows: vec![(0.0, 0.0), (0.333, 0.5), (1.0, 1.0)] }
    );

    let rows = SENSOR
        .lines()
        .skip(1)
        .flat_map(|row| [format!("{row},2"), format!("{}0,10", row.trim_end_matches(|c| c != ','))]);
    let Values::Ring { sensors, .. } = values(format!("gap_mm,angle_deg,reading,sensor\n{}", rows.format("\n")), "")
    else {
        panic!()
    };
    assert_eq!([sensors[0][0].1[1], sensors[1][0].1[1]], [0.9, 0.0]);

    let (forward, turn) = (
        vec![(-1.0, vec![-200.0, 0.0]), (1.0, vec![0.0, 200.0])],
        vec![(-1.0, vec![0.0, 150.5]), (1.0, vec![-150.5, 0.0])],
    );
    let (motors, sizes) = (
        Values::Motors { wheel: Some(56.0), track: Some(112.0), right: vec![-1.0, 1.0], forward, turn },
        "--wheel 56 --track 112",
    );
    for radius in [40.0, 90.0] {
        let table = hatchbot::table::Table {
            values: values(MOTORS, ""),
            ..Arc::unwrap_or_clone(jeep().table("jeep-motors").unwrap())
        };
        let mut body = Arc::unwrap_or_clone(ideal_body(radius, 1.0, "blocked: Stop, sensors: []", ""));
        (body.wheel, body.track, body.tables) = (radius, 2.0 * radius, [("ideal".to_owned(), Arc::new(table))].into());
        let (body, floor) = (Arc::new(body), arena("Arena(size: (2000, 2000))"));
        let end = |left| drive(&floor, &body, &steady(&body, left, 1.0), start(1000.0, 1000.0, 0.0), 1.0).end();
        assert!(
            (end(1.0).at.x - 1200.0).abs() < 0.1 && (end(-1.0).heading_deg() - 150.5).abs() < 0.1,
            "with no sizes, it is as measured"
        );
    }
    assert_eq!(values(MOTORS, sizes), motors);
    let percent = MOTORS.replace("1,", "100,");
    assert_refused(&percent, sizes, &["line 2", "`left`", "--full-scale"]);
    assert_eq!(values(&percent, &format!("{sizes} --full-scale 100")), motors);
    let clockwise = MOTORS.replace(",150", ",+-150").replace(",-150", ",150").replace("+-", "-");
    assert_refused(&clockwise, sizes, &["--angles right"]);
    assert_eq!(values(&clockwise, &format!("{sizes} --angles right")), motors);
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    let cases: [(&str, &str, &[&str]); 11] = [
        ("distance_mm", "distance", &["line 1", "`distance` states no known unit", "distance_mm"]),
        ("angle_deg", "bearing", &["no column `angle_deg`", "`bearing`"]),
        ("reading", "reading,Reading", &["two columns"]),
        ("distance_mm,angle_deg,reading\n", "", &["headings", "distance_mm, angle_deg, reading"]),
        ("50,0,0.9", "\n\n50,0,0,9", &["line 5", "more numbers than"]),
        ("0.9", "n/a", &["line 3", "`n/a` is not a number"]),
        ("0.9", "90%", &["line 3", "unit"]),
        ("0.9", "1e999", &["line 3", "not a number"]),
        ("50,0", "5 cm,0", &["line 3", "`5 cm`", "unit"]),
        ("50,0", "-50,0", &["line 3", "from 0 to 100000"]),
        ("0.9", "0\0", &["not plain text"]),
    ];
    for (from, to, words) in cases {
        assert_refused(&SENSOR.replacen(from, to, 1), "", words);
    }
    assert_refused(" \n", "", &["empty"]);
    assert_refused("distance_mm,angle_deg,reading\n", "", &["no measurements"]);
}

#[test]
fn limits_are_named() {
    let rows = |count: usize, row: fn(usize) -> String| {
        format!("distance_mm,angle_deg,reading\n{}", (0..count).map(row).join("\n"))
    };
    assert_refused(&" ".repeat((16 << 20) + 1), "", &["limit of 16 MB"]);
    assert_refused(&rows(2001, |at| format!("{at},0,1")), "", &["`distance_mm` has 2001", "limit is 2000"]);
    assert_refused(&rows(1500, |at| format!("{at},{},1", at as f32 / 10.0)), "", &["limit of 1000000 entries"]);
    assert_refused(&rows(1_000_001, |_| "1,0,1".to_owned()), "", &["limit of 1000000 rows"]);
}

#[test]
fn the_sensors_of_a_ring_share_the_limit_on_entries() {
    let diagonal = |sensor| (0..720).map(move |at| format!("{at},{},1,{sensor}", at as f32 / 10.0));
    let rows = ["a", "b"].into_iter().flat_map(diagonal).chain(["0,71.9,1,a", "719,0,1,a"].map(str::to_owned));
    let text = format!("gap_mm,angle_deg,reading,sensor\n{}", rows.format("\n"));
    assert_refused(&text, "--fill-gaps", &["limit of 1000000 entries"]);
}

/// It would take minutes if each row looked through the headings.
#[test]
fn a_very_wide_row_of_headings_is_read_once() {
    let text =
        format!("shade,reading{}{}\n{}", ",left".repeat(50_000), ",".repeat(500_000), "0,0\n1,1\n".repeat(50_000));
    assert_eq!(values(text, ""), Values::Floor { rows: vec![(0.0, 0.0), (1.0, 1.0)] });
}
