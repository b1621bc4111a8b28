//! What `hatchbot check` says of an arena.

use hatchbot::{
    arena::{self, Arena, Mark},
    breed::{Game, Rule, Setup},
    files::{Document, Problem, Source},
    random::Random,
    robot::{Body, SHIPPED_BODIES},
};

use crate::common::*;

/// Each line with what must be said of it, in order.
const SLIPS: [(&str, &[&str]); 20] = [
    ("Arena(", &[]),
    ("name: “Roads, big”,", &["curly quote"]),
    ("szie: (2000, 2000)", &["did you mean `size`?", "comma"]),
    ("seconds: 0,", &["from 1 to 600 s"]),
    ("# bricks", &["starts with //"]),
    ("obstacles: [", &[]),
    (
        "Circle(at: (550, 550), raduis: 0.13, colour: \"rde\"),",
        &["`radius`?", "millimetres: 130", "did you mean `red`?"],
    ),
    ("Cirlce(at: (1550, 550), radius: 130mm),", &["did you mean `Circle`?", "the number alone"]),
    ("Box(at: (1400, 1600), size: (300, 120), colour: #FF0000)", &["goes in quotes", "comma"]),
    ("Triangle(points: [(1, 2)]),", &["use one of `Circle`"]),
    ("Circle(at: [5, 6], radius: 13,5),", &["round brackets", "decimals with a point"]),
    ("Circle(at: (900, 900)),", &["needs a field `radius`"]),
    ("Polygon(points: [(200, 200), (400, 400), (400, 200), (200, 400)]),", &["crosses itself at (300, 300)"]),
    ("Wall(points: [(1000, 820), (1000, 1200)]),", &[]),
    ("],", &[]),
    ("floor: [Line(points: [(300, 100), (1700, 100)], shade: 50)],", &["`shade` must be from 0 to 1"]),
    ("lights: [Lamp(at: (300, 1700), brightness: -1)],", &["`brightness` must be from 0 to 10"]),
    ("starts: [Start(at: (1000, 1000))],", &["inside a wall"]),
    ("mat: Mat(file: \"gone.png\"),", &["gone.png cannot be read"]),
    (")", &[]),
];

fn slips() -> String {
    SLIPS.map(|(line, _)| line).join("\n")
}

fn briefly(problems: &[Problem]) -> String {
    problems.iter().map(Problem::in_brief).collect::<Vec<_>>().join("\n")
}

/// Of a playable arena whose second line is `line`.
fn warnings(line: &str) -> String {
    let inspection = Arena::inspect(&Source::new("my.ron", format!("(size: (2000, 2000),\n{line})")), 90.0);
    inspection.arena.unwrap();
    briefly(&inspection.warnings)
}

#[test]
fn every_problem_is_told_in_one_go_and_nothing_else() {
    let problems = Arena::parse_for(&Source::new("my.ron", slips()), 90.0).unwrap_err().problems;
    let expected: Vec<_> =
        SLIPS.iter().zip(1..).flat_map(|((_, says), line)| says.iter().map(move |says| (line, says))).collect();
    assert_eq!(problems.len(), expected.len(), "{}", briefly(&problems));
    for (problem, (line, says)) in problems.iter().zip(expected) {
        assert_says(&problem.to_string(), &[&format!("my.ron:{line}:"), SLIPS[line - 1].0, says]);
    }
}

#[test]
fn mending_a_randomly_damaged_file_never_panics() {
    let scraps = ["", ",", ")", "(", "]", "[", ":", "#", "“", "é", "\"", "\n", "//", "/*", "–", "x"];
    let mut random = Random::new(1);
    for _ in 0..1500 {
        let mut letters: Vec<String> = slips().chars().map(String::from).collect();
        for _ in 0..3 {
            let at = random.below(letters.len());
            letters[at] = scraps[random.below(scraps.len())].to_owned();
        }
        assert!(Arena::inspect(&Source::new("my.ron", letters.concat()), 90.0).arena.is_err());
    }
}

#[test]
fn sizes_in_metres_are_refused_with_the_millimetres_to_write() {
    let desk = Desk::new();
    desk.write("my.ron", "Arena(size: (2.4, 1.6), floor: [Box(at: (1, 1), size: (0.3, 1.2))])");
    assert_says(&desk.refused("check my.ron"), &["metres, write millimetres: (2400, 1600)", "(300, 1200)"]);
}

#[test]
fn a_likely_slip_gets_a_warning_at_its_line() {
    for (line, says) in [
        ("obstacles: [Circle(at: (3000, 900), radius: 50)]", "this obstacle is outside the arena"),
        ("floor: [Line(points: [(-90, 10), (-90, 900)])]", "this mark is outside the arena"),
        ("floor: [Line(points: [(100, 100), (9000, 100)])]", "(9000, 100) is far outside"),
        ("floor: [Line(points: [(0.3, 1), (1.7, 1)])]", "in metres"),
        ("lights: [Lamp(at: (2100, 900))]", "lamp is outside"),
        (
            "lights: [Lamp(at: (900, 900))], obstacles: [Box(at: (900, 900), size: (99, 99))]",
            "lamp is inside an obstacle",
        ),
        (
            "obstacles: [Circle(at: (500, 900), radius: 100), Circle(at: (850, 900), radius: 100)]",
            "(675, 900) is 150 mm wide",
        ),
        ("obstacles: [Wall(points: [(900, 0), (900, 1890)])]", "100 mm wide, too narrow for a robot 180 mm across"),
        ("obstacles: [Box(at: (900, 950), size: (50, 1900))]", "100 mm wide"),
        ("obstacles: [Wall(points: [(500, 500), (1500, 500), (1500, 640), (500, 640)])]", "120 mm wide"),
    ] {
        let said = warnings(line);
        assert!(said.starts_with("line 2: ") && said.contains(says) && said.lines().count() == 1, "{line}: {said}");
    }
}

#[test]
fn what_is_plainly_meant_gets_no_warning() {
    for line in [
        "obstacles: [Wall(points: [(900, -50), (900, 900), (2050, 900)])]",
        "obstacles: [Circle(at: (0, 0), radius: 300), Circle(at: (1000, 200), radius: 100)]",
        "obstacles: [Circle(at: (500, 900), radius: 100), Circle(at: (881, 900), radius: 100)]",
        "obstacles: [Box(at: (500, 900), size: (100, 100)), Box(at: (600, 900), size: (100, 100)), Box(at: (700, 900), size: (100, 100))]",
        "floor: [Box(at: (1000, 1000), size: (5000, 5000), shade: 0.2)]",
    ] {
        assert_eq!(warnings(line), "", "{line}");
    }
    for body in SHIPPED_BODIES.names().map(|name| Body::shipped(name).unwrap()) {
        for name in arena::SHIPPED.names() {
            assert_eq!(briefly(&Arena::shipped(name, body.radius).unwrap().warnings(body.radius)), "", "{name}");
        }
    }
}

#[test]
fn a_warning_never_blocks_play() {
    let desk = Desk::new();
    desk.write("my.ron", "Arena(size: (2000, 2000),\nlights: [Lamp(at: (2100, 900))])");
    let checked = desk.command("check my.ron").output().unwrap();
    assert!(checked.status.success());
    assert_says(
        &String::from_utf8_lossy(&checked.stderr),
        &["warning: this lamp", "my.ron:2:", "Lamp(at: (2100, 900))"],
    );
    assert_says(&desk.ok("check my.ron"), &["1 warning"]);
    assert_eq!(desk.json("check my.ron")["files"][0]["warnings"][0]["line"], 2);
    desk.ok("breed game.ron --arena my.ron");
}

#[test]
fn a_value_is_judged_like_its_file_and_a_saved_game_keeps_what_it_ran_with() {
    let points = vec![(200.0, 200.0), (400.0, 400.0), (400.0, 200.0), (200.0, 400.0)];
    let knot =
        Arena { floor: vec![Mark::Polygon { points, colour: None, shade: None }], ..Arena::bare((900.0, 900.0)) };
    assert_says(&briefly(&knot.playable(90.0).unwrap_err()), &["line 5: this polygon crosses itself"]);
    assert_says(&briefly(&Arena::bare((170.0, 900.0)).playable(90.0).unwrap_err()), &["no room to start"]);
    assert!(Arena::bare((170.0, 900.0)).playable(30.0).is_ok());

    let saved = Play::new(Setup { arena: knot.into(), ..setup("lamp", Rule::Classic, 1) }).game.to_ron();
    assert!(Game::parse(&Source::new("game", saved)).is_ok());
}
