//! Brains that gain hidden neurons and memory.

use std::sync::Arc;

use hatchbot::{
    arena::Arena,
    breed::{
        Backstage, Game, Rule, Setup,
        teach::{Lesson, LessonLog, Method},
    },
    evolve::{Growth, MOST_GROWN, Refit, Variation, mutated, trials, varied},
    files::{Document, Source},
    random::Random,
    robot::{Body, Brain, Neuron, Neuron::*, Robot},
    sim::{Conditions, Entrant, Simulation},
};
use itertools::Itertools;

use crate::common::*;

const STRIPE: &str = "(size: (3000, 1000), floor: [Box(at: (600, 500), size: (100, 1000))])";

fn robot(body: &Arc<Body>, brain: Brain) -> Robot {
    Robot { name: String::new(), bred_in: String::new(), look: None, body: body.clone(), brain }
}

fn shape(brain: &Brain) -> Vec<(Neuron, Neuron)> {
    let ends = brain.links().map(|link| (link.from, link.to));
    ends.filter(|ends| !matches!(ends, (Input(_), Output(_)))).collect()
}

/// For a body with two floor sensors at the end: it drives on, and backs away for good once it has seen black.
fn once_bitten(body: &Body) -> Brain {
    let mut brain = Brain::blank(body, vec![7]);
    brain.link(Input(body.sensors.len() - 1), Hidden(7), 4.0);
    brain.link(Hidden(7), Hidden(7), 4.0);
    brain.set_bias(Hidden(7), -2.0);
    for forward in [0, 3] {
        brain.set_bias(Output(forward), 1.0);
        brain.link(Hidden(7), Output(forward + 2), 2.0);
    }
    brain
}

#[test]
fn a_neuron_that_hears_itself_remembers_until_the_robot_is_put_down() {
    let (arena, body) = (arena(STRIPE), jeep());
    let brain = once_bitten(&body);
    assert_eq!(brain.links().filter(|link| link.from == link.to).count(), 1);
    let mut lesson =
        Lesson::new(arena.into(), body, LessonLog::new(brain, start(200.0, 500.0, 0.0), 1), Method::Classic);
    (0..100).for_each(|_| lesson.advance());
    let thought = lesson.thought().unwrap();
    assert!(thought.value(Input(7)) < 0.2 && lesson.now().at.x < 200.0);
    assert_eq!((thought.value(Hidden(7)), thought.commands), (1.0, [-1.0; 2]));
    lesson.put(start(1000.0, 500.0, 0.0));
    lesson.advance();
    assert_eq!(lesson.thought().unwrap().commands, [1.0; 2]);
}

#[test]
fn the_simulation_gives_the_commands_that_a_brains_thoughts_do_in_any_company() {
    let arena = Arena::shipped("roads", 90.0).unwrap();
    for body in [jeep(), khepera(), Body::shipped("rcx").unwrap()] {
        let brains: Vec<Brain> =
            grown_brains(&body, 20, 1).into_iter().interleave(random_brains(&body, 10, 2)).collect();
        let mut entrants = Entrant::each_with_each(&body, &brains, &trials(&arena, &body, 1, &mut Random::new(3)));
        let (mut simulation, conditions) = (Simulation::new(&arena), Conditions::lasting(10.0).with_signals());
        let runs = simulation.run(&entrants, conditions);
        for (brain, run) in brains.iter().zip(&runs) {
            let thought: Vec<_> = brain.thoughts(body.coding, run.readings()).map(|thought| thought.commands).collect();
            assert_eq!(thought, (0..run.ticks()).map(|tick| run.signals(tick).unwrap().0).collect_vec());
        }
        entrants.reverse();
        assert!(simulation.run(&entrants, conditions).iter().rev().eq(&runs));
    }
}

#[test]
fn a_new_neuron_changes_no_trail_and_nor_does_dropping_idle_ones() {
    let (arena, body, mut random) = (Arena::shipped("roads", 90.0).unwrap(), jeep(), Random::new(1));
    let (mut simulation, trials) = (Simulation::new(&arena), trials(&arena, &body, 1, &mut random));
    for parent in grown_brains(&body, 40, 4).iter().chain(&random_brains(&body, 10, 5)) {
        let Some(child) = Growth::AddNeuron.applied(parent, &[true; 8], &mut random) else {
            assert_eq!(parent.hidden.len(), MOST_GROWN);
            continue;
        };
        assert!(child.hidden.starts_with(&parent.hidden) && child.hidden.len() == parent.hidden.len() + 1);
        let pruned = child.without_idle_neurons();
        assert!(pruned.hidden.len() <= parent.hidden.len());
        let runs = simulation
            .run(&Entrant::each_with_each(&body, [parent, &child, &pruned], &trials), Conditions::lasting(10.0));
        assert!(runs.iter().all_equal());
    }
}

#[test]
fn only_with_the_switch_on_do_neurons_and_links_come_and_go() {
    let (body, useful, random) = (jeep(), [true, true, true, true, false, false, true, true], &mut Random::new(1));
    let off = Variation::default();
    for parent in grown_brains(&body, 100, 6) {
        let child = off.varied(&parent, &useful, &mut random.clone());
        assert_eq!(child, varied(&parent, &useful, random));
        assert_eq!(off.mutated(&parent, &mut random.clone()), mutated(&parent, random));
        let others = [Some(off.mutated(&parent, random)), off.revised(&parent, &child, &useful, random), Some(child)];
        assert!(others.iter().flatten().all(|child| shape(child) == shape(&parent) && child.hidden == parent.hidden));
    }
    let mut line = random_brains(&body, 1, 7);
    (0..3000).for_each(|last| line.push(growing().varied(&line[last], &useful, random)));
    for count in [|brain: &Brain| brain.hidden.len(), |brain: &Brain| shape(brain).len()] {
        assert_eq!(line.iter().map(count).tuple_windows().map(|(a, b)| a.cmp(&b)).unique().count(), 3);
    }
    assert!(
        line.iter()
            .any(|brain| brain.links().any(|link| matches!((link.from, link.to), (Hidden(a), Hidden(b)) if a != b)))
    );
    assert!(line.iter().flat_map(shape).all(|(from, _)| from != Input(4) && from != Input(5)));
    assert!(line.iter().all(|brain| brain.hidden.len() <= MOST_GROWN));
}

#[test]
fn both_rules_and_practice_grow_brains_that_are_saved_whole() {
    for rule in [Rule::Classic, Rule::Helped] {
        let mut play = Play::new(Setup { variation: growing(), ..setup("roads", rule, 1) });
        let largest = |game: &Game| game.shown().robots.iter().map(|robot| robot.brain.hidden.len()).position_max();
        (0..4).for_each(|_| play.breed(&[largest(&play.game).unwrap()]));
        let robot = play.game.robot(play.game.at_place(largest(&play.game).unwrap()));
        assert!(!robot.brain.hidden.is_empty(), "{rule:?}");
        assert_eq!(play.reloaded(), play.game);
    }
    let mut play = Play::new(setup("roads", Rule::Classic, 1));
    play.breed(&[0]);
    play.game.variation = growing();
    let mut practice = play.game.start_practice(None, &mut play.backstage).unwrap();
    (0..15).for_each(|_| practice.advance(&mut play.backstage));
    play.game.finish_practice(practice, &mut play.backstage);
    assert!(play.game.shown().robots.iter().any(|robot| !robot.brain.hidden.is_empty()));
}

#[test]
fn bad_blames_a_hidden_neuron_only_while_it_is_active_and_the_robot_goes_on_remembering() {
    let backstage = &mut Backstage::default();
    for method in [Method::Literal, Method::Classic, Method::Helped] {
        let mut blames_it = |ticks: usize, seed: u64| {
            let log = LessonLog::new(once_bitten(&jeep()), start(200.0, 500.0, 0.0), seed);
            let mut lesson = Lesson::new(arena(STRIPE).into(), jeep(), log, method);
            (0..ticks).for_each(|_| lesson.advance());
            lesson.press_bad(backstage);
            let is_blamed = lesson.blame().unwrap().hidden == [7];
            lesson.undo();
            lesson.advance();
            assert_eq!(lesson.thought().unwrap().value(Hidden(7)), f32::from(ticks > 3));
            lesson.press_good();
            lesson.press_bad(backstage);
            assert_eq!(shape(lesson.brain()), shape(&once_bitten(&jeep())));
            let end = lesson.now();
            lesson.rewind();
            lesson.catch_up();
            assert_eq!(lesson.now(), end);
            is_blamed
        };
        assert!(!(0..3).any(|seed| blames_it(3, seed)), "{method:?}");
        // A helped press may find it better to change what the bumpers do.
        assert!((0..5).filter(|seed| blames_it(100, *seed)).count() >= 3, "{method:?}");
    }
}

#[test]
fn a_robot_takes_its_memory_to_another_body() {
    let stripe = STRIPE.replace("floor:", "starts: [Start(at: (200, 500))], floor:");
    let (arena, original) = (Arc::new(arena(&stripe)), robot(&jeep(), once_bitten(&jeep())));
    for name in ["spike-line", "rcx"] {
        let moved = Refit::new(&original, &Body::shipped(name).unwrap(), &arena).unwrap().finish();
        let run = drive(&arena, &moved.robot.body, &moved.robot.brain, start(200.0, 500.0, 0.0), 30.0);
        let farthest = run.steps.iter().map(|step| step.at.x).fold(0.0, f32::max);
        assert!(farthest > 450.0 && run.end().at.x < 300.0, "{name}: {farthest}, then {}", run.end().at);
    }
}

#[test]
fn a_robots_file_keeps_its_neurons_and_links_and_names_what_is_wrong_with_them() {
    for body in [jeep(), khepera()] {
        for robot in grown_brains(&body, 20, 8).into_iter().map(|brain| robot(&body, brain)) {
            assert_eq!(Robot::parse(&Source::new("robot", robot.to_ron())).unwrap(), robot);
        }
    }
    let desk = Desk::new();
    let many = format!("hidden: [{}\n", (100..140).map(|id| format!("Hidden(id: {id}),")).join(""));
    for (from, to, says) in [
        ("memory: [(7,", "memory: [(8,", "no hidden neuron has the id 8"),
        ("hidden: [(7, 2.0)]", "hidden: [(7, 2.0), (7, 1)]", "`7` is linked to this neuron twice"),
        ("memory: [(7, 4.0)", "memory: [(7, NaN)", "must be from"),
        ("(\"floor_right\", 4.0)", "(\"flor_right\", 4.0)", "did you mean `floor_right`?"),
        ("Hidden(id: 7", "Hidden(id: 7), Hidden(id: 7", "two hidden neurons have the id 7"),
        ("hidden: [\n", &many, "from 0 to 32"),
    ] {
        desk.write("robot.ron", robot(&jeep(), once_bitten(&jeep())).to_ron());
        let line = desk.edit("robot.ron", from, to);
        assert_says(&desk.refused("run robot.ron --arena roads"), &[says, &format!("robot.ron:{line}:")]);
    }
}

#[test]
fn a_games_grown_brain_that_does_not_add_up_is_refused() {
    let founders = vec![robot(&jeep(), once_bitten(&jeep()))];
    let text = Play::new(Setup { founders, ..setup("roads", Rule::Classic, 1) }).game.to_ron();
    for (to, says) in [("hidden: [7, 8]", "8 rows of 11"), ("hidden: [7, 7]", "the id 7"), ("hiden: [7]", "hiden")] {
        let error = Game::parse(&Source::new("game", text.replacen("hidden: [7]", to, 1))).unwrap_err();
        assert_says(&error.to_string(), &[says]);
    }
}

#[test]
fn the_command_line_switches_growing_on_and_off() {
    let desk = Desk::new();
    let hidden = |line: &str| -> u64 {
        desk.json(line)["robots"]
            .as_array()
            .unwrap()
            .iter()
            .map(|robot| robot["hidden_neurons"].as_u64().unwrap())
            .sum()
    };
    assert_eq!(hidden("breed game.ron --seed 1 --rule classic --population 25 --grow-brain"), 0);
    assert!(hidden("breed game.ron --pick 1") > 0);
    desk.ok("breed game.ron --undo --grow-brain=no");
    assert_eq!(hidden("breed game.ron --pick 1"), 0);

    let evolve = "evolve --task avoid --generations 10 --population 20 --trials 1 --population-out all.ron";
    for (option, is_grown) in [("", false), ("--grow-brain", true)] {
        desk.ok(&format!("{evolve} {option}"));
        assert_eq!(desk.read("all.ron").contains("Grown("), is_grown);
        desk.ok("check all.ron");
    }
}
