//! Challenges: their stars, their files, and games played for them.

use std::sync::Arc;

use hatchbot::{
    arena::Arena,
    breed::{
        Backstage, Game, Refusal, Rule, Setup,
        scripted::{
            challenge::play,
            picking::{Picking, Script},
        },
    },
    files::{Document, Source},
    robot::Body,
    sim::{Conditions, Entrant, Run, Simulation},
    task::{Challenge, Goal, goal::Role},
};
use proptest::prelude::*;

use crate::common::*;

const ERRAND: &str = r#"Goal(
    name: "Errand",
    seconds: 10,
    zones: [
        Circle(name: "a", at: (300, 400), radius: 100),
        Box(name: "b", at: (700, 400), size: (200, 200)),
        Box(name: "end", at: (900, 400), size: (200, 200)),
        Circle(name: "far", at: (500, 800), radius: 100),
    ],
    stars: [[Rule(of: Route(["a", "b"]), at_least: 1)]],
    own_arena: Arena(size: (1000, 1000), starts: [Start(at: (100, 400))]),
)"#;
const FIRST_STAR: &str = r#"[Rule(of: Route(["a", "b"]), at_least: 1)]"#;

fn challenge(text: &str) -> Arc<Challenge> {
    Challenge::parse_for(&Source::new("challenge", text), &jeep()).unwrap_or_else(|error| panic!("{error}")).into()
}

fn errand(stars: &str) -> Arc<Challenge> {
    challenge(&ERRAND.replace(FIRST_STAR, stars))
}

/// At 100 mm/s: into `a` after 1 s, `b` after 5 s and `end` after 7 s, and against the wall from 8.5 s to 10 s.
fn straight_run() -> Run {
    let body = ideal_body(50.0, 100.0, "blocked: Stop, sensors: []", "");
    drive(&Arena::bare((1000.0, 1000.0)), &body, &steady(&body, 1.0, 1.0), start(100.0, 400.0, 0.0), 10.0)
}

fn playing(challenge: &Arc<Challenge>) -> Play {
    Play::new(Setup { rule: Rule::Classic, ..Setup::for_challenge(challenge.clone(), jeep(), 1).unwrap() })
}

#[track_caller]
fn assert_about(found: Option<f32>, expected: Option<f32>, what: &str) {
    let is_near = found.zip(expected).map_or(found == expected, |(found, expected)| (found - expected).abs() < 0.15);
    assert!(is_near, "{what}: {found:?}, not {expected:?}");
}

#[test]
fn a_chooser_wins_three_stars_in_every_challenge_by_breeding() {
    let script = Script { rule: Rule::default(), picking: Picking::Clean, most_generations: 12 };
    let challenges = Challenge::all_shipped().unwrap();
    assert!(challenges.len() >= 10);
    for (place, challenge) in challenges.into_iter().map(Arc::new).enumerate() {
        let (name, body, backstage) = (&challenge.goal.name, challenge.body_for(&jeep()), &mut Backstage::default());
        // A memory has to be grown first, which takes far longer.
        let script = if challenge.goal.grow_brain { Script { most_generations: 60, ..script } } else { script };
        let mut attempts = (1..=5).map(|seed| play(&challenge, &body, script, seed, backstage).unwrap().rounds);
        let won = attempts.find(|rounds| rounds[2] > Some(1)).unwrap_or_else(|| panic!("{name} was not bred"));
        assert!(place > 0 || won[0] <= Some(3), "the first star of all took {won:?}");
        assert!(!challenge.goal.markers(&challenge.arena).is_empty() && !challenge.arena.challenge.is_empty());
        let warnings = challenge.arena.warnings(body.radius);
        assert!(warnings.is_empty(), "{name}: {warnings:?}");
    }
}

#[test]
fn a_rule_tells_its_value_and_when_it_was_met() {
    let cases = [
        (r#"Visits(["far", "b", "a"]), at_least: 2"#, 2.0, Some(5.0)),
        (r#"Visits(["far", "b", "a"]), at_least: 3"#, 2.0, None),
        (r#"Visits(["a", "b"]), at_least: 1, after: 4"#, 1.0, Some(5.0)),
        (r#"Route(["b", "a"]), at_least: 1"#, 1.0, Some(5.0)),
        (r#"Time(["a", "end"]), at_most: 8"#, 7.0, Some(7.0)),
        (r#"Time(["a", "end"]), at_most: 6"#, 7.0, None),
        (r#"Stay("end"), at_least: 2"#, 3.0, Some(10.0)),
        (r#"Stay("b"), at_least: 1"#, 0.0, None),
        (r#"Entries("far"), at_most: 0"#, 0.0, Some(10.0)),
        (r#"Entries("a"), at_most: 0"#, 1.0, None),
        (r#"Miss(["a", "far"]), at_most: 310"#, 300.0, Some(10.0)),
        ("Distance, at_least: 300", 850.0, Some(3.0)),
        ("Bumps, at_most: 0", 1.0, None),
    ];
    for (rule, value, met_s) in cases {
        let card = errand(&format!("[Rule(of: {rule})]")).referee().scorecard(&straight_run());
        let found = &card[0].rules[0];
        assert!((found.value - value).abs() <= 0.04 * value, "{rule}: {}", found.value);
        assert_about(found.met_s, met_s, rule);
    }
}

#[test]
fn a_star_needs_the_one_before_and_comes_no_sooner() {
    let [a, b, far] = ["a", "b", "far"].map(|zone| format!(r#"[Rule(of: Route(["{zone}"]), at_least: 1)]"#));
    for (stars, times) in [([&b, &a, &far], [Some(5.0), Some(5.0), None]), ([&a, &far, &b], [Some(1.0), None, None])] {
        let referee = errand(&stars.map(String::as_str).join(",")).referee();
        let earned = times.iter().flatten().count();
        assert_eq!((referee.stars(&straight_run()).into(), referee.score(&straight_run())), (earned, earned as f32));
        for (star, expected) in referee.scorecard(&straight_run()).iter().zip(times) {
            assert_about(star.earned_s, expected, "a star");
        }
    }
}

#[test]
fn markers_take_their_roles_from_the_rules_and_say_when_they_were_reached() {
    let cases: [(&str, &[(Role, Option<f32>)]); 4] = [
        (
            r#"[Rule(of: Route(["b"]), at_least: 1)], [Rule(of: Time(["b", "a"]), at_most: 9)]"#,
            &[(Role::Waypoint(2), None), (Role::Waypoint(1), Some(5.0))],
        ),
        (r#"[Rule(of: Visits(["far", "a"]), at_least: 1)]"#, &[(Role::Coin, Some(1.0)), (Role::Coin, None)]),
        (
            r#"[Rule(of: Stay("end"), at_least: 1), Rule(of: Entries("a"), at_most: 0)]"#,
            &[(Role::KeepOut, Some(1.0)), (Role::Target, Some(7.0))],
        ),
        (r#"[Rule(of: Away("far"), at_least: 100)]"#, &[(Role::KeepOut, None)]),
    ];
    for (stars, expected) in cases {
        let challenge = errand(stars);
        let markers = challenge.goal.markers(&challenge.arena);
        assert_eq!(markers.len(), expected.len());
        for (marker, (role, reached_s)) in markers.iter().zip(expected) {
            assert_eq!(marker.role, *role, "{stars}");
            assert_about(challenge.referee().reached_s(marker, &straight_run()), *reached_s, stars);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn the_scorecard_agrees_with_the_count_of_stars(seed: u64) {
        for challenge in Challenge::all_shipped().unwrap() {
            let (body, referee) = (challenge.body_for(&jeep()), challenge.referee());
            let brains = random_brains(&body, 30, seed);
            let entrants = Entrant::each_with_each(&body, &brains, &[(challenge.arena.starts[0], seed)]);
            for run in Simulation::new(&challenge.arena).run(&entrants, Conditions::lasting(challenge.goal.seconds)) {
                let times: Vec<f32> = referee.scorecard(&run).iter().filter_map(|star| star.earned_s).collect();
                prop_assert_eq!(times.len(), usize::from(referee.stars(&run)));
                prop_assert!(times.is_sorted() && times.iter().all(|time| *time <= run.seconds()));
            }
        }
    }
}

#[test]
fn a_challenge_judges_a_game_only_in_its_own_arena_and_is_saved_with_it() {
    let challenge = challenge(ERRAND);
    let mut play = playing(&challenge);
    play.breed(&[0]);
    assert_eq!((play.runs()[0].seconds(), play.game.challenge()), (10.0, Some(&challenge)));
    play.game.move_to(&Arena::shipped("lamp", 90.0).unwrap().into()).unwrap();
    let mut game = play.reloaded();
    assert!(game == play.game && game.challenge().is_none());
    game.undo().unwrap();
    assert_eq!(game.challenge(), Some(&challenge));
}

#[test]
fn a_file_that_is_saved_again_changes_the_challenge_and_no_ancestor() {
    let mut play = playing(&challenge(ERRAND));
    let first_runs = play.runs();
    play.breed(&[0]);
    play.game.picks.tap(2);
    let robots = play.game.shown().robots.clone();
    for (from, to) in [("at_least: 1", "at_least: 2"), ("(1000, 1000)", "(1200, 1000)"), ("10,", "12,")] {
        let changed = challenge(&ERRAND.replace(from, to));
        play.game.replace_challenge(changed.clone()).unwrap();
        assert_eq!((play.game.challenge(), play.game.shown().seconds), (Some(&changed), changed.goal.seconds));
        assert!(play.game.shown().robots == robots && play.game.picks.robots() == [2]);
    }
    assert_eq!((play.game.generations().len(), &play.reloaded()), (2, &play.game));
    play.game.undo().unwrap();
    assert_eq!(play.runs(), first_runs);
}

#[test]
fn a_body_that_lacks_a_sensor_is_told_which() {
    let (spike, shipped) = (Body::shipped("spike").unwrap(), Challenge::all_shipped().unwrap());
    let moth = shipped.into_iter().find(|challenge| challenge.shipped.as_deref() == Some("moth")).unwrap();
    assert_says(&moth.objection(&spike).unwrap(), &["needs a light sensor"]);
    assert_eq!(moth.objection(&jeep()), None);
    assert!(matches!(Setup::for_challenge(moth.into(), spike, 1), Err(Refusal::UnsuitableGoal(_))));

    let desk = Desk::new();
    assert_says(&desk.refused("breed game.ron --challenge moth --body spike"), &["needs a light sensor"]);
    assert_says(&desk.refused("breed game.ron --challenge lava --body khepera"), &["floor sensor", "`khepera`"]);
    desk.write("own.ron", ERRAND.replace("seconds", r#"body: "ev3", seconds"#));
    assert_says(&desk.refused("breed game.ron --challenge own.ron --body jeep"), &["for the body `ev3`"]);
    desk.ok("check own.ron");
    desk.ok("breed game.ron --challenge own.ron --rule classic");
    assert_eq!(Game::read(&desk.path("game.ron")).unwrap().body().name, "ev3");
}

#[test]
fn the_command_line_reports_stars_and_the_game_needs_no_other_file() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/yard.ron", "Arena(size: (1000, 1000), starts: [Start(at: (100, 400))])");
    desk.write("mine/errand.ron", format!(r#"{}arena: "yard.ron")"#, ERRAND.split("own_arena").next().unwrap()));
    let outside = Goal::outside_files(&Source::read(&desk.path("mine/errand.ron")).unwrap());
    assert_eq!(outside, [desk.path("mine/yard.ron")]);
    let first = desk.json("breed game.ron --challenge mine/errand.ron --seed 1");
    let mut counts = [0; 2];
    for robot in first["robots"].as_array().unwrap() {
        let from_a =
            |pose: &serde_json::Value| (pose[0].as_f64().unwrap() - 300.0).hypot(pose[1].as_f64().unwrap() - 400.0);
        let has_reached_a = robot["trail"].as_array().unwrap().iter().any(|pose| from_a(pose) <= 100.0);
        assert_eq!(robot["stars"], u8::from(has_reached_a));
        counts[usize::from(has_reached_a)] += 1;
    }
    assert!(counts.iter().all(|count| *count > 0), "{counts:?}");

    std::fs::remove_dir_all(desk.path("mine")).unwrap();
    assert!(desk.json("breed game.ron") == first && !desk.read("game.ron").contains("yard"));
    assert_says(&desk.ok("breed game.ron --picture stars.png"), &["1 star", "0 stars"]);
    assert!(desk.json("breed game.ron --move-to lamp")["robots"][0].get("stars").is_none());
    assert_eq!(desk.json("breed game.ron --challenge flag")["arena_size"], serde_json::json!([1800.0, 1200.0]));
}

#[test]
fn a_mistake_in_a_challenge_is_named_with_its_line() {
    let desk = Desk::new();
    let four_stars = [FIRST_STAR; 4].join(",");
    let cases = [
        (FIRST_STAR, four_stars.as_str(), "from 0 to 3 items"),
        (FIRST_STAR, "[]", "a star has from 1"),
        (r#"["a", "b"]"#, r#"["a", "fur"]"#, "did you mean `far`"),
        (r#"Route(["a", "b"])"#, r#"Visits(["a", "a"])"#, "each once"),
        (r#"Route(["a", "b"]), at_least: 1"#, r#"Visits(["a", "b"]), at_least: 3"#, "nothing can pass"),
        (r#"Route(["a", "b"]), at_least: 1"#, r#"Stay("a"), at_least: 11"#, "nothing can pass"),
        ("seconds", "icon: Flog, seconds", "`Flag`"),
        ("seconds", r#"body: "spik", seconds"#, "did you mean `spike`"),
        ("seconds", "needs: [Distance], seconds", "needs a distance sensor"),
        ("seconds", r#"arena: "lamp", seconds"#, "not both"),
        ("(100, 400)", "(10, 400)", "partly inside a wall"),
        ("size: (1000", "seconds: 20, size: (1000", "in the goal"),
        ("(500, 800)", "(500, 1800)", "outside the arena"),
    ];
    for (from, to, message) in cases {
        desk.write("errand.ron", ERRAND);
        let line = desk.edit("errand.ron", from, to);
        assert_says(&desk.refused("check errand.ron"), &[message, &format!("errand.ron:{line}:")]);
    }
    desk.write("errand.ron", ERRAND);
    let line = desk.edit("errand.ron", "starts", "obstacles: [Circle(at: (500, 1500), radius: 50)], starts");
    assert_eq!(desk.json("check errand.ron")["files"][0]["warnings"][0]["line"], line);
    desk.write("errand.ron", format!("{})", ERRAND.split("own_arena").next().unwrap()));
    assert_says(&desk.refused("check errand.ron"), &["needs an `arena`"]);
    desk.write("errand.ron", r#"Goal(arena: "lamp", score: [Term(weight: 1, of: Coverage)])"#);
    assert_says(&desk.refused("breed game.ron --challenge errand.ron"), &["no `stars`"]);
    assert_says(&desk.refused("breed game.ron --challenge mase"), &["did you mean `maze`"]);
}

#[test]
fn the_benchmark_counts_rounds_to_each_star() {
    let desk = Desk::new();
    desk.write(
        "errand.ron",
        ERRAND.replace(FIRST_STAR, "[Rule(of: Distance, at_least: 1)], [Rule(of: Distance, at_least: 9000)]"),
    );
    let report = desk.json("bench challenges errand.ron --seeds 2 --rounds 2 --threads 1 --picture best.png");
    let expected = serde_json::json!([
        {"median": 1, "p90": 1, "on_first_screen": 1.0, "earned": 1.0},
        {"median": null, "p90": null, "on_first_screen": 0.0, "earned": 0.0},
    ]);
    assert_eq!((&report["rows"][0]["stars"], &report["rows"][1]["variant"]), (&expected, &"random picks".into()));
}
