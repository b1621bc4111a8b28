//! Goals, evolution by a fixed fitness, and the starter populations.

use hatchbot::{
    arena::Arena,
    evolve::{Population, trials},
    files::{Document, Source},
    random::Random,
    sim::{Entrant, Simulation},
    task::{Course, Goal, Referee, Task},
};

use crate::common::*;

#[test]
fn each_starter_population_passes_its_task_from_unseen_starts() {
    for name in hatchbot::task::goal::SHIPPED.names() {
        let (goal, Population { body, brains, .. }) =
            (Goal::shipped(name).unwrap(), Population::shipped(name, "jeep").unwrap());
        let arena = Arena::shipped(goal.arena.as_ref().unwrap(), body.radius).unwrap();
        let (referee, unseen) = (Referee::new(&goal, &arena), trials(&arena, &body, 16, &mut Random::new(777)));
        let entrants = Entrant::each_with_each(&body, &brains, &unseen);
        let passes =
            Simulation::new(&arena).judge(&entrants, referee.conditions(), |_, run| referee.passes(run).unwrap());
        let passing = passes.chunks(16).filter(|runs| runs.iter().filter(|passed| **passed).count() >= 12).count();
        assert!(brains.len() == 100 && passing >= 90 && body == jeep(), "{name}: {passing} pass");
    }
}

#[test]
fn the_starters_also_pass_the_scripted_choosers_exams() {
    for (task, arena) in
        [(Task::Avoid, "obstacles"), (Task::Line, "loop"), (Task::Wall, "rooms"), (Task::Light, "lamp")]
    {
        let (course, starters) =
            (Course::in_shipped(task, arena, &jeep()).unwrap(), Population::shipped(&task.name(), "jeep").unwrap());
        let exam = course.exam(&mut Random::new(778));
        let candidates: Vec<_> = starters.brains.iter().map(|brain| (brain, &exam)).collect();
        let passing =
            course.examine(&mut Simulation::new(&course.arena), &candidates).iter().filter(|passed| **passed).count();
        assert!(passing >= 90, "{task:?}: {passing} pass");
    }
}

#[test]
fn each_measure_counts_what_its_name_says() {
    // From x = 100 to the far wall at 100 mm/s, which it meets after 8.5 s, and stays against until 10 s.
    let (arena, body) = (Arena::bare((1000.0, 1000.0)), ideal_body(50.0, 100.0, "blocked: Stop, sensors: []", ""));
    let straight = drive(&arena, &body, &steady(&body, 1.0, 1.0), start(100.0, 400.0, 0.0), 10.0);
    // Round the centre on a radius of 150 mm, at half a radian a second: 3.18 times in 40 s.
    let circling = drive(&arena, &body, &steady(&body, 0.5, 1.0), start(500.0, 350.0, 0.0), 40.0);
    let cases = [
        (&straight, "Coverage", 6.0 / 36.0),
        (&straight, "Distance", 850.0),
        (&straight, "Forward, after: 5", 350.0),
        (&straight, "Distance, cap: 500", 500.0),
        (&straight, "Bumps", 1.0),
        (&straight, "Blocked", 0.155),
        (&straight, r#"Inside("a")"#, 0.2),
        (&straight, r#"Cells("edge")"#, 2.0),
        (&straight, r#"Away("b"), after: 9"#, 150.0),
        (&straight, r#"Route(["a", "b"])"#, 2.0),
        (&straight, r#"Route(["b", "a"])"#, 1.0),
        (&straight, r#"Time(["a", "b"])"#, 5.05),
        (&straight, r#"Time(["b", "a"])"#, 10.0),
        (&circling, "Turns", 3.18),
        (&circling, r#"Laps("all")"#, 3.18),
        (&circling, r#"Route(["all"])"#, 1.0),
        (&circling, r#"Route(["b", "a"])"#, 7.0),
    ];
    let zones = r#"Circle(name: "a", at: (300, 400), radius: 100), Box(name: "b", at: (700, 400), size: (200, 200)),
        Walls(name: "edge", within: 120), Walls(name: "all", within: 600)"#;
    for (run, term, expected) in cases {
        let goal =
            Goal::parse(&Source::new("goal", format!("Goal(zones: [{zones}], score: [Term(weight: -2, of: {term})])")))
                .unwrap();
        let found = Referee::new(&goal, &arena).score(run) / -2.0;
        assert!((found / expected - 1.0).abs() < 0.06, "{term} is {found}, not {expected}");
    }
}

const ERRAND: &str = r#"Goal(
    name: "Errand",
    arena: "field.ron",
    zones: [Circle(name: "shop", at: (1200, 1200), radius: 150), Circle(name: "home", at: (300, 300), radius: 150)],
    score: [
        Term(weight: 1, of: Route(["shop", "home"]), cap: 2),
        Term(weight: -0.0005, of: Away("shop")),
    ],
    pass: [Rule(of: Route(["shop", "home"]), at_least: 2)],
)"#;

fn desk_with_errand() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("lab")).unwrap();
    desk.write("lab/errand.ron", ERRAND);
    desk.write("lab/field.ron", "(size: (1500, 1500), starts: [Start(at: (300, 300), heading: 45)])");
    desk
}

#[test]
fn a_users_own_goal_is_evolved_alike_on_any_number_of_threads() {
    let desk = desk_with_errand();
    let evolve = |threads| {
        format!(
            "evolve --task lab/errand.ron --generations 40 --threads {threads} -o {threads}.ron --population-out all{threads}.ron"
        )
    };
    let report = desk.json(&format!("{} --picture chart.png", evolve(1)));
    assert!(report["best_passes"].as_f64().unwrap() >= 0.75, "{report}");
    assert!(
        report["generations"][39]["mean"].as_f64().unwrap() > report["generations"][0]["mean"].as_f64().unwrap() + 1.0
    );
    assert_eq!(desk.json(&evolve(3)), report);
    assert_eq!(desk.read("all1.ron"), desk.read("all3.ron"));
    desk.ok("check lab/errand.ron 1.ron all1.ron");
    assert_eq!(desk.json("breed game.ron --arena lab/field.ron --starters all1.ron")["robots"][0]["origin"], "visitor");
}

#[test]
fn any_body_can_be_evolved_in_any_arena_that_suits_the_task() {
    let desk = Desk::new();
    desk.write("small.ron", "(size: (700, 700), obstacles: [Circle(at: (350, 350), radius: 40)])");
    let report =
        desk.json("evolve --task avoid --body khepera --arena small.ron --generations 15 --population 40 -o robot.ron");
    assert!(report["best_passes"].as_f64().unwrap() >= 0.75, "{report}");
    assert_says(&desk.refused("evolve --task light --arena rooms -o robot.ron"), &["needs a lamp"]);
    assert_says(&desk.refused("evolve --task line --body khepera -o robot.ron"), &["needs a floor sensor"]);
    assert_says(&desk.refused("evolve --task avoid -o a.ron --population-out ./a.ron"), &["two different results"]);
    assert_says(&desk.refused("evolve --task avoid -o small.ron"), &["holds a saved arena"]);
    assert_says(&desk.refused("evolve --task avoid -o missing/robot.ron"), &["cannot be saved"]);
}

#[test]
fn a_bad_goal_is_refused_at_its_line() {
    for (from, to, cause) in [
        ("Away(\"shop\")", "Away(\"shpo\")", "no zone `shpo`; did you mean `shop`?"),
        ("(1200, 1200)", "(12000, 1200)", "`shop` is outside the arena"),
        ("field.ron", "feild.ron", "feild.ron cannot be read"),
        ("of: Away", "of: Awya", "did you mean `Away`?"),
        ("weight: 1,", "weight: NaN,", "`weight` must be"),
        ("radius: 150)]", "radius: -1)]", "`radius` must be"),
        (", at_least: 2", "", "needs `at_least` or `at_most`"),
        ("Rule(of: Route([\"shop\", \"home\"])", "Rule(of: Coverage", "write 0.75 for 75%"),
        ("Route([\"shop\", \"home\"]), cap", "Route([]), cap", "from 1 to 64 zones"),
    ] {
        let desk = desk_with_errand();
        let line = desk.edit("lab/errand.ron", from, to);
        assert_says(&desk.refused("check lab/errand.ron"), &[&format!("errand.ron:{line}:"), cause]);
    }
}
