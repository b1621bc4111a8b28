//! That the benchmarks measure what they say. No test here is timed.

use hatchbot::{
    breed::{
        Backstage, Rule,
        scripted::picking::{Picking, Script, play},
    },
    random::Random,
    sim::Simulation,
    task::{Course, Task},
};
use serde_json::Value;

use crate::common::*;

const TASKS: [Task; 6] = [Task::Avoid, Task::Line, Task::Light, Task::Wall, Task::Corner, Task::Circle];

#[test]
fn hand_written_controllers_pass_their_own_task_and_no_other_that_is_unlike_it() {
    let courses = TASKS.map(|task| Course::standard(task, &jeep()));
    let brains: Vec<_> = courses.iter().filter_map(|course| course.hand_written().unwrap()).collect();
    let passes = courses.map(|course| {
        let exam = course.exam(&mut Random::new(1));
        course.examine(
            &mut Simulation::new(&course.arena),
            &brains.iter().map(|brain| (brain, &exam)).collect::<Vec<_>>(),
        )
    });
    // A row for each task, a column for each controller. Following walls also gets about without jamming.
    assert_eq!(passes[0][..3], [true, false, false]);
    assert_eq!(passes[1], [false, true, false, false]);
    assert_eq!(passes[2], [false, false, true, false]);
    assert_eq!(passes[3], [false, false, false, true]);
    assert_eq!(passes[5], [false; 4]);
}

#[test]
fn the_breeding_benchmark_reports_each_task_in_standard_and_shipped_arenas() {
    let report = Desk::new().json("bench breeding --seeds 40 --task avoid,light --rule classic");
    let rows = report["rows"].as_array().unwrap();
    let plain: Vec<_> = rows.iter().filter(|row| row.get("variant").is_none()).collect();
    assert_eq!(
        plain.iter().map(|row| (row["task"].as_str().unwrap(), row["rule"].as_str().unwrap())).collect::<Vec<_>>(),
        [("avoid", "classic"), ("light", "classic")]
    );
    assert!(
        (4..=11).contains(&plain[0]["median"].as_u64().unwrap())
            && (2..=5).contains(&plain[1]["median"].as_u64().unwrap())
    );
    assert!(rows.iter().any(|row| row["variant"] == "shipped arena: lamp"));
    assert!(
        report["controls"]
            .as_array()
            .unwrap()
            .iter()
            .all(|control| control["random_networks_passing"].as_f64().unwrap() < 0.06)
    );
}

#[test]
fn the_speed_benchmark_does_the_peers_work() {
    let report = Desk::new().json("bench speed --steps 1");
    for workload in ["empty", "obstacles", "two"] {
        let rows: Vec<_> =
            report["rows"].as_array().unwrap().iter().filter(|row| row["workload"] == workload).collect();
        assert_eq!(rows.iter().map(|row| row["noise"].as_bool().unwrap()).collect::<Vec<_>>(), [false, true]);
        for row in rows {
            // The robots must roam and meet things, as the peers' do in about a tenth of their steps.
            assert!(
                (0.08..0.16).contains(&row["sensing_share"].as_f64().unwrap())
                    && row["blocked_share"].as_f64().unwrap() < 0.005
            );
            assert!(row["steps_per_cpu_second"].as_u64().unwrap() > 0);
        }
    }
}

#[test]
fn helped_breeding_is_quick_and_needs_the_picks() {
    let report = Desk::new().json("bench breeding --seeds 12 --first-seed 900 --task line --rule helped");
    let by_third = |variant: Value| {
        let rows = report["rows"].as_array().unwrap().iter();
        rows.filter(|row| row["variant"] == variant)
            .map(|row| row["solved_by_third_screen"].as_f64().unwrap())
            .sum::<f64>()
    };
    let picked = by_third(Value::Null) + by_third("shipped arena: loop".into());
    let random = by_third("random picks".into()) + by_third("shipped arena: loop, random picks".into());
    assert!(picked > 1.6 && picked > random + 0.3, "{picked} against {random}");
}

#[test]
fn a_chooser_breeds_a_robot_that_follows_a_road_and_gets_round_what_is_on_it() {
    let (course, backstage) = (Course::in_shipped(Task::Detour, "roads", &jeep()).unwrap(), &mut Backstage::default());
    let script = Script { rule: Rule::Helped, picking: Picking::Clean, most_generations: 12 };
    let winners: Vec<_> =
        play(&course, script, &[901, 902, 903, 904], backstage).unwrap().into_iter().flatten().collect();
    assert!(winners.len() >= 3 && winners.iter().any(|success| success.generation > 1));
    // Following the line alone does not pass.
    let follower = Course::standard(Task::Line, &jeep()).hand_written().unwrap().unwrap();
    assert_eq!(
        course.examine(&mut Simulation::new(&course.arena), &[(&follower, &course.exam(&mut Random::new(1)))]),
        [false]
    );
}

#[test]
fn helped_presses_teach_sooner_and_good_reduces_forgetting() {
    let report = Desk::new().json("bench teaching --seeds 16 --first-seed 900 --task avoid");
    let median = |rule: &str| {
        let row =
            report["rows"].as_array().unwrap().iter().find(|row| row["rule"] == rule && row.get("variant").is_none());
        row.unwrap()["median"].as_u64().unwrap_or(100)
    };
    assert!(
        median("helped") <= 5 && 2 * median("helped") <= median("classic") && median("classic") < median("literal")
    );
    let forgetting = report["forgetting"].as_array().unwrap();
    assert!(
        forgetting.len() == 2 && forgetting.iter().all(|row| row["with_good"].as_f64() < row["without_good"].as_f64())
    );
}
