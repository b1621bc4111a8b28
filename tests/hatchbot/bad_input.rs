//! Files as people type and save them.

use hatchbot::{
    arena::Arena,
    breed::{Backstage, Game, Rule, Setup},
    files::{Document, Source},
    random::Random,
    robot::Robot,
};

use crate::common::*;

const ARENA: &str = r#"// Every shape of the format.
Arena(
    name: "Zoë's roads",
    size: (2000, 2000),
    floor: [
        Line(points: [(300, 1000), (1000, 1150), (1700, 1000)], width: 50, closed: false, smooth: true),
        Circle(at: (1000, 300), radius: 120),
    ],
    lights: [Lamp(at: (1300, 1300))],
    obstacles: [
        Box(at: (1400, 600), size: (300, 120), angle: 30),
        Circle(at: (550, 550), radius: 130),
        Wall(points: [(200, 1500), (900, 1500), (900, 1900)], thickness: 20),
        Polygon(points: [(1500, 1500), (1800, 1500), (1650, 1800)]),
    ],
    starts: [Start(at: (250, 250), heading: 45)], // none: anywhere free
)
"#;

/// What is said of the arena after one edit. The game that it was meant for is not started.
fn complaint(from: &str, to: &str) -> String {
    let desk = Desk::new();
    desk.write("my.ron", ARENA);
    desk.edit("my.ron", from, to);
    let message = desk.refused("breed game.ron --arena my.ron");
    assert!(!desk.path("game.ron").exists());
    assert!(desk.refused("check my.ron").starts_with(message.trim()));
    message
}

#[test]
fn a_file_loads_alike_however_it_was_saved_or_spelt() {
    let utf16 = |mark: [u8; 2], bytes: fn(u16) -> [u8; 2]| {
        mark.into_iter().chain(ARENA.encode_utf16().flat_map(bytes)).collect()
    };
    let variants: [Vec<u8>; 10] = [
        format!("\u{feff}{}", ARENA.replace('\n', "\r\n")).into(),
        ARENA.replace('\n', "\r").into(),
        utf16([0xFF, 0xFE], u16::to_le_bytes),
        utf16([0xFE, 0xFF], u16::to_be_bytes),
        ARENA.replace("Arena(", "(").into(),
        ARENA.replace("),\n    ]", ")\n    ]").replace("], //", "] //").into(),
        ARENA.replace("Start(", "(").replace("Lamp(", "(").into(),
        ARENA.replace("radius: 130", "radius: 130.0").replace("(2000,", "(2e3,").into(),
        ARENA
            .replace("Circle", "circle")
            .replace("Arena", "ARENA")
            .replace("radius", "Radius")
            .replace("true", "True")
            .into(),
        ARENA.replace("    name", "    version: 1,\n\tname").into(),
    ];
    let desk = Desk::new();
    for (index, bytes) in variants.into_iter().enumerate() {
        desk.write("my.ron", bytes);
        assert_eq!(Arena::read(&desk.path("my.ron")).unwrap_or_else(|error| panic!("{index}: {error}")), arena(ARENA));
    }
}

#[test]
fn text_in_another_encoding_is_named_as_the_cause() {
    let desk = Desk::new();
    desk.write("my.ron", ARENA.chars().map(|letter| letter as u8).collect::<Vec<u8>>());
    let warning = &desk.json("check my.ron")["files"][0]["warnings"][0];
    assert_says(&warning.to_string(), &["\"line\":3", "save it again as UTF-8"]);
    desk.write("body.ron", b"Body(\nname: \"Zo\xEB\")");
    assert_says(&desk.refused("check body.ron"), &["body.ron:2:", "save it again as UTF-8"]);
    desk.write("my.ron", ARENA.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_says(&desk.refused("check my.ron"), &["UTF-16"]);
}

#[test]
fn pasted_letters_get_their_own_hints() {
    assert_says(&complaint("\"Zoë's roads\"", "“Roads”"), &["my.ron:3:", "curly quote"]);
    assert_says(&complaint("radius: 130", "radius:\u{a0}130"), &["my.ron:12:", "no-break space"]);
    assert_says(&complaint("    size: (2000", "\u{a0}\u{a0}size: (2000"), &["my.ron:4:", "no-break space"]);
}

#[test]
fn a_misspelt_name_gets_its_line_and_the_nearest_right_one() {
    let line = "Circle(at: (550, 550), raduis: 130),";
    assert_says(&complaint("radius: 130", "raduis: 130"), &["my.ron:12:", line, "did you mean `radius`?"]);
    assert_says(&complaint("Polygon", "Poligon"), &["my.ron:14:", "did you mean `Polygon`?"]);
    assert_says(&complaint("lights", "ligths"), &["my.ron:9:", "did you mean `lights`?"]);
    assert_says(&complaint(", radius: 130", ""), &["my.ron:12:", "needs a field `radius`"]);
}

/// It would take minutes to compare the names whole.
#[test]
fn a_huge_name_is_still_compared_with_a_misspelt_one() {
    let (name, misspelt) = ("wall".repeat(50_000), format!("Wal{}", "wall".repeat(50)));
    let terms = format!("Term(weight: 1, of: Inside({misspelt:?})),").repeat(64);
    let text = format!("Goal(zones: [Walls(name: {name:?}, within: 200)], score: [{terms}])");
    let problems = hatchbot::task::Goal::parse(&Source::new("goal", text)).unwrap_err().problems;
    assert!(problems.len() == 30 && problems[0].message.contains("did you mean `wallwall"));
}

#[test]
fn a_missing_comma_and_a_wrong_name_read_like_this() {
    let comma = "\
error: a comma or a closing bracket is missing after this
 --> my.ron:4:23
  |
3 |     name: \"Zoë's roads\",
4 |     size: (2000, 2000)
  |                       ^
";
    assert_eq!(complaint("2000),", "2000)"), comma);
    let name = "\
error: expected `Arena(` here, but found `Level(`
 --> my.ron:2:1
  |
1 | // Every shape of the format.
2 | Level(
  | ^^^^^
";
    assert_eq!(complaint("Arena(", "Level("), name);
    assert_says(&complaint("radius: 130),", "radius: 130) // round"), &["my.ron:12:", "comma"]);
}

#[test]
fn wrong_brackets_show_the_right_form() {
    assert_says(&complaint("(550, 550)", "[550, 550]"), &["my.ron:12:", "round brackets, as in (10, 20)"]);
    assert_says(&complaint("[Lamp(at: (1300, 1300))]", "(Lamp(at: (1300, 1300)))"), &["my.ron:9:", "square brackets"]);
    assert_says(&complaint("    ],\n    lights", "    lights"), &["my.ron:8:", "`]` is missing before `lights`"]);
    assert_says(&complaint("// Every", "# Every"), &["my.ron:1:", "starts with //"]);
    assert_says(&complaint("free\n)", "free"), &["closing bracket"]);
}

#[test]
fn an_optional_value_loads_bare_or_wrapped() {
    let with =
        |value| ideal_body(50.0, 100.0, &format!("blocked: Stop, sensors: [], acceleration: {value}"), "").acceleration;
    assert_eq!([with("300"), with("Some(300)"), with("None")], [Some(300.0), Some(300.0), None]);
}

#[test]
fn a_number_out_of_range_names_its_field_and_the_range() {
    for number in ["NaN", "inf", "-inf", "1e99", "0", "-130"] {
        assert_says(
            &complaint("radius: 130", &format!("radius: {number}")),
            &["my.ron:12:", "`radius` must be from 1 to 50000 mm"],
        );
    }
    assert_says(
        &complaint("(2000, 2000)", "(2000, -2000)"),
        &["my.ron:4:18", "`size` must be from 50 to 50000 mm, but is -2000"],
    );
    assert_says(&complaint("(900, 1900)", "(NaN, 1900)"), &["my.ron:13:", "`points` must be"]);
    assert_says(&complaint("radius: 130", "radius: 13,5"), &["my.ron:12:", "decimals with a point"]);
    assert_says(&complaint("(550, 550)", "(550,5, 550)"), &["my.ron:12:", "decimals with a point"]);
}

#[test]
fn a_start_where_the_robot_does_not_fit_is_a_load_error() {
    for place in ["(550, 550)", "(1400, 600)", "(500, 1500)", "(1650, 1600)"] {
        assert_says(&complaint("(250, 250)", place), &["my.ron:16:", "inside a wall or an obstacle"]);
    }
    assert_says(&complaint("(250, 250)", "(250, 40)"), &["my.ron:16:", "needs 90 mm around it and has 40"]);
    assert_says(&complaint("(250, 250)", "(2500, 250)"), &["my.ron:16:", "outside the arena"]);
    assert_says(&complaint(ARENA, "Arena(size: (150, 150))"), &["my.ron:1:", "no room to start"]);
}

#[test]
fn empty_deep_huge_and_newer_files_get_messages() {
    assert_says(&complaint(ARENA, ""), &["my.ron:1:", "the file is empty"]);
    assert_says(&complaint(ARENA, "// only a comment\n"), &["the file is empty"]);
    for bracket in ["(", "[", "{", "Arena(obstacles: ["] {
        assert_says(&complaint(ARENA, &bracket.repeat(10_000)), &["my.ron:1:"]);
    }
    assert_says(
        &complaint("[Lamp(at: (1300, 1300))", &format!("[{}", "Lamp(at: (9, 9)),".repeat(33))),
        &["from 0 to 32 items"],
    );
    assert_says(&complaint("    name", "    version: 2, weather: Rain,\n    name"), &["my.ron:3:", "newer Hatchbot"]);

    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.ron")).unwrap().set_len(200 << 20).unwrap();
    assert_says(&desk.refused("check huge.ron"), &["huge.ron", "limit of 128 MB"]);
}

#[test]
fn a_brain_that_does_not_fit_its_body_is_refused_at_its_line() {
    for (file, from, to, cause) in [
        ("robot.ron", "(\"light_left\",", "(\"light_lfet\",", "no sensor `light_lfet`; did you mean `light_left`?"),
        ("robot.ron", "\"left_stop\"", "\"left_halt\"", "no output `left_halt`"),
        ("robot.ron", "(\"light_left\",", "(\"light_right\",", "linked to this neuron twice"),
        ("robot.ron", "bias: ", "bias: NaN, links: []), Neuron(name: \"x\", bias: ", "`bias` must be"),
        ("robot.ron", "\"lego-floor\"", "\"lego-light\"", "is not a `Floor` table"),
        ("robot.ron", "\"jeep-motors\"", "\"jeep-motor\"", "did you mean `jeep-motors`?"),
        ("game.ron", "brain: [[", "brain: [[1, ", "does not fit its body, which needs 6 rows of 9 weights"),
        ("game.ron", "shown: 0", "shown: 7", "no generation at place 7"),
    ] {
        let desk = Desk::with_robot();
        let line = desk.edit(file, from, to);
        let before = desk.read(file);
        let command = if file == "game.ron" { "breed game.ron --pick 1" } else { "run robot.ron --arena lamp" };
        assert_says(&desk.refused(command), &[&format!("{file}:{line}:"), cause]);
        assert_eq!(desk.read(file), before);
    }
}

#[test]
fn a_bad_table_is_refused_with_its_own_line() {
    let desk = Desk::with_robot();
    desk.ok("table generate");
    desk.edit("robot.ron", "\"lego-light\"", "\"tables/lego-light.ron\"");
    let line = desk.edit("tables/lego-light.ron", "(   200, [ 0.000,", "(   200, [");
    assert_says(
        &desk.refused("check robot.ron"),
        &[&format!("lego-light.ron, line {line}"), "18 values, but there are 19 columns"],
    );
}

/// Whatever still loads after a random edit must also run.
#[test]
fn randomly_damaged_files_never_panic() {
    let desk = Desk::with_robot();
    let scraps = ["", ",", ")", "(", "]", "0", "-", "9", "1e9", "NaN", "\"", "é", "\n", "//", "None", "."];
    let (usual, backstage) = (setup("obstacles", Rule::Classic, 1), &mut Backstage::default());
    let (mut random, mut loaded) = (Random::new(1), 0);
    for text in [ARENA.to_owned(), desk.read("robot.ron"), desk.read("game.ron")] {
        let letters: Vec<char> = text.chars().collect();
        for _ in 0..400 {
            let at = random.below(letters.len().min(4000) - 3);
            let (before, after): (String, String) =
                (letters[..at].iter().collect(), letters[at + random.below(3)..].iter().collect());
            let source = Source::new("damaged", before + scraps[random.below(scraps.len())] + &after);
            let game = match (Arena::parse_for(&source, 90.0), Robot::parse(&source), Game::parse(&source)) {
                (Ok(arena), ..) => Game::new(Setup { arena: arena.into(), ..usual.clone() }, backstage).ok(),
                (_, Ok(robot), _) => {
                    Game::new(Setup { body: robot.body.clone(), founders: vec![robot], ..usual.clone() }, backstage)
                        .ok()
                }
                (.., game) => game.ok(),
            };
            if let Some(game) = game {
                assert!(game.runs(backstage).iter().all(|run| run.end().at.is_finite()));
                loaded += 1;
            }
        }
    }
    assert!((100..1100).contains(&loaded), "{loaded} of 1200 loaded");
}
