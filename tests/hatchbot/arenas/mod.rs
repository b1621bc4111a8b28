//! Arenas as designers write them.

mod checking;
mod large;
mod mats;
mod printing;

use std::sync::Arc;

use hatchbot::{
    arena::{Arena, Colour, Lamp, Mark, Mat, Obstacle, Point},
    files::{Document, Source},
    picture,
    robot::Body,
};
use proptest::{collection::vec, option, prelude::*};

use crate::common::*;

/// A floor sensor and a light sensor at its centre; the light reads 0.2 of any lamp that it sees.
fn probe() -> Arc<Body> {
    let sensors = r#"blocked: Stop, sensors: [
        Sensor(name: "floor", kind: Floor, table: "lego-floor"), Sensor(name: "light", kind: Light, table: "flat")]"#;
    let flat = r#""flat": Table(values: Sensor(angles: [-180, 180], rows: [(0, [0.2, 0.2]), (30000, [0.2, 0.2])]))"#;
    ideal_body(5.0, 100.0, sensors, flat)
}

/// In whole percent.
fn shades<const N: usize>(arena: &Arena, places: [Point; N]) -> [u8; N] {
    let read = readings(arena, &probe(), &places.map(|(x, y)| start(x, y, 0.0)));
    std::array::from_fn(|place| (100.0 * read[place][0]).round() as u8)
}

fn colours<const N: usize>(arena: &Arena, places: [Point; N]) -> [[u8; 3]; N] {
    let framed = picture::framed_size(arena);
    let pixels = picture::arena(arena).pixels(Some(framed.as_uvec2().to_array())).unwrap();
    let rim = (framed.x - arena.size.0) / 2.0;
    let pixel = |(x, y): Point| pixels.pixel((rim + x) as u32, (rim + arena.size.1 - y) as u32).unwrap();
    places.map(pixel).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

#[test]
fn colours_read_as_people_type_them() {
    let colour = |typed: &str| {
        let text = format!("(size: (900, 900), obstacles: [Circle(at: (99, 99), radius: 9, {typed})])");
        arena(&text).obstacles[0].colour().unwrap().to_string()
    };
    for (typed, meant) in [
        (r#"colour: "red""#, "red"),
        (r#"color: "Gray""#, "grey"),
        ("Colour: Blue", "blue"),
        (r##"colour: "#ff8800""##, "#FF8800"),
        (r##"colour: "#F80""##, "#FF8800"),
        (r#"colour: "ff8800""#, "#FF8800"),
        ("colour: (255, 136, 0)", "#FF8800"),
        (r#"colour: "Light blue""#, "#ADD8E6"),
    ] {
        assert_eq!(colour(typed), meant);
    }
}

#[test]
fn a_mark_is_sensed_by_its_shade_seen_by_its_colour_and_covers_those_before_it() {
    let arena = arena(
        r#"(size: (1000, 400), floor: [
            Box(at: (100, 200), size: (180, 300), shade: 0.4),
            Circle(at: (300, 200), radius: 60, colour: "yellow"),
            Circle(at: (500, 200), radius: 60, colour: "yellow", shade: 0.9),
            Circle(at: (800, 200), radius: 150),
            Line(points: [(800, 0), (800, 400)], shade: 0),
        ], obstacles: [Wall(points: [(300, 350), (500, 350)], thickness: 60, colour: "green")])"#,
    );
    let places = [(100.0, 200.0), (300.0, 200.0), (500.0, 200.0), (700.0, 200.0), (800.0, 200.0)];
    assert_eq!(shades(&arena, places), [40, 22, 90, 100, 0]);
    let [grey, yellow, also_yellow, black, white] = colours(&arena, places);
    assert_eq!([grey, yellow, also_yellow, white], [[153; 3], [0xFA, 0xCD, 0x2E], [0xFA, 0xCD, 0x2E], [255; 3]]);
    assert!(black.iter().all(|level| *level < 50));
    assert_eq!(colours(&arena, [(400.0, 368.0)]), [[0x2F, 0x9E, 0x54]]);
}

#[test]
fn brightness_scales_what_is_sensed_and_shows_in_the_picture() {
    let lit =
        |brightness| Arena { lights: vec![Lamp { at: (200.0, 200.0), brightness }], ..Arena::bare((600.0, 400.0)) };
    let arenas = [0.0, 0.5, 1.0, 3.0].map(lit);
    let read = |arena| (100.0 * readings(arena, &probe(), &[start(470.0, 170.0, 0.0)])[0][1]).round();
    assert_eq!(arenas.each_ref().map(read), [0.0, 10.0, 20.0, 60.0]);
    let reds = arenas.each_ref().map(|arena| colours(arena, [(470.0, 170.0)])[0][0]);
    assert!(reds.is_sorted_by(|a, b| a < b), "{reds:?}");
}

#[test]
fn a_concave_polygon_has_an_open_bay_and_a_smooth_line_leaves_its_chords() {
    let cup = "Polygon(points: [(200, 200), (800, 200), (800, 800), (700, 800), (700, 300), (300, 300), (300, 800), (200, 800)])";
    let (solid, painted) =
        (format!("(size: (1000, 1000), obstacles: [{cup}])"), format!("(size: (1000, 1000), floor: [{cup}])"));
    assert_eq!(shades(&arena(&painted), [(250.0, 500.0), (500.0, 500.0), (500.0, 250.0)]), [100, 0, 100]);
    let end = drive(&arena(&solid), &probe(), &steady(&probe(), 1.0, 1.0), start(500.0, 900.0, -90.0), 9.0).end();
    assert!((305.0..310.0).contains(&end.at.y), "{}", end.at);

    let line = |smooth| {
        arena(&format!(
            "(size: (1000, 600), floor: [Line(points: [(100, 100), (500, 500), (900, 100)], width: 20, smooth: {smooth})])"
        ))
    };
    let places = [(500.0, 500.0), (300.0, 300.0), (280.0, 350.0)];
    assert_eq!([false, true].map(|smooth| shades(&line(smooth), places)), [[100, 100, 0], [100, 0, 100]]);
}

#[test]
fn a_round_and_a_run_last_as_long_as_their_arena_says() {
    for seconds in [1, 12, 600] {
        let desk = Desk::new();
        desk.write("my.ron", format!("(size: (2000, 2000), seconds: {seconds})"));
        let ticks = |trail: &serde_json::Value| trail.as_array().unwrap().len() - 1;
        for command in ["breed game.ron --arena my.ron", "breed game.ron --pick 1,2", "breed game.ron --pick 3"] {
            assert_eq!(ticks(&desk.json(command)["robots"][0]["trail"]), 10 * seconds);
        }
        desk.ok("breed game.ron --keep 1 -o robot.ron");
        assert_eq!(ticks(&desk.json("run robot.ron --arena my.ron")["trail"]), 10 * seconds);
        assert_eq!(ticks(&desk.json("run robot.ron --arena my.ron --seconds 2")["trail"]), 20);
    }
}

#[test]
fn an_arena_is_written_as_a_person_would_type_it() {
    let typed = r##"Arena(
    version: 1,
    name: "Lap 2.0",
    challenge: "Keep to the \"line\"",
    size: (2000, 1500.5),
    seconds: 45,
    obstacles: [
        Circle(at: (550, 550), radius: 130.05, colour: "red"),
        Wall(points: [(200, 1200), (900, 1200)]),
    ],
    floor: [
        Line(points: [(300, 1000), (1000, -50)], smooth: true, colour: "#102030", shade: 1),
    ],
    lights: [
        Lamp(at: (1300, 1300)),
    ],
    starts: [
        Start(at: (250, 250)),
    ],
)
"##;
    assert_eq!(arena(typed).to_ron(), typed);
}

/// Whole, usual and arbitrary numbers.
fn number(low: f32, high: f32, usual: f32) -> impl Strategy<Value = f32> {
    prop_oneof![Just(usual), low..high, (low..high).prop_map(f32::ceil)]
}

fn point() -> impl Strategy<Value = Point> {
    (number(-500.0, 3000.0, 0.0), number(-500.0, 3000.0, 0.0))
}

/// One of each kind of obstacle and mark is made of the same numbers.
fn shapes() -> impl Strategy<Value = (Obstacle, Mark)> {
    let named = prop::sample::select(Colour::NAMED.map(|(_, colour)| colour).to_vec());
    let paint = (option::of(prop_oneof![named, any::<[u8; 3]>().prop_map(Colour)]), option::of(number(0.0, 1.0, 1.0)));
    let numbers = (number(1.0, 500.0, 20.0), number(1.0, 500.0, 50.0), number(-360.0, 360.0, 0.0));
    (0..4, vec(point(), 3..9), numbers, paint, any::<[bool; 2]>()).prop_map(
        |(kind, points, (a, b, angle), (colour, shade), [closed, smooth])| {
            let (at, size, corners) = (points[0], (a, b), points[..3].to_vec());
            match kind {
                0 => (Obstacle::Circle { at, radius: a, colour }, Mark::Circle { at, radius: b, colour, shade }),
                1 => (Obstacle::Box { at, size, angle, colour }, Mark::Box { at, size, angle, colour, shade }),
                2 => (
                    Obstacle::Polygon { points: corners.clone(), colour },
                    Mark::Polygon { points: corners, colour, shade },
                ),
                _ => (
                    Obstacle::Wall { points: points.clone(), thickness: a, colour },
                    Mark::Line { points, width: b, closed, smooth, colour, shade },
                ),
            }
        },
    )
}

fn arenas() -> impl Strategy<Value = Arena> {
    let words = || prop_oneof!["[^\\n]{0,30}", r#"[0-9a.,:"\\/*#!()\[\] ]{0,30}"#];
    let lamps = vec((point(), number(0.0, 10.0, 1.0)).prop_map(|(at, brightness)| Lamp { at, brightness }), 0..3);
    let starts =
        vec((5000.0_f32..5900.0, number(-360.0, 360.0, 0.0)).prop_map(|(x, heading)| start(x, 5000.0, heading)), 0..3);
    let mat = (option::of(point()), option::of((50.0_f32..900.0, 50.0_f32..900.0))).prop_map(|place| {
        let mut mat = Mat::of_png("my mat.png", &mats::sample("palette")).unwrap();
        (mat.at, mat.size) = place;
        mat
    });
    let whole = (words(), words(), number(6000.0, 9000.0, 6000.0), option::of(number(1.0, 600.0, 30.0)));
    (whole, vec(shapes(), 0..8), lamps, starts, option::of(mat)).prop_map(
        |((name, challenge, side, seconds), shapes, lights, starts, mat)| {
            let (obstacles, floor) = shapes.into_iter().unzip();
            Arena { name, challenge, seconds, obstacles, floor, lights, starts, mat, ..Arena::bare((side, 6000.0)) }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back_equal(arena in arenas()) {
        prop_assert!(arena.playable(90.0).is_ok());
        let inspection = Arena::inspect(&Source::new("written", arena.to_ron()), 90.0);
        let lines = |warnings: &[hatchbot::files::Problem]| warnings.iter().map(|warning| warning.in_brief()).collect::<std::collections::BTreeSet<_>>();
        prop_assert_eq!(lines(&inspection.warnings), lines(&arena.warnings(90.0)));
        prop_assert_eq!(inspection.arena.unwrap(), arena);
    }
}
