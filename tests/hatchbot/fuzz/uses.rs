//! Whatever loads can run: a brief use of each kind of thing, and then writing it and reading it back.

use std::sync::{Arc, LazyLock};

use hatchbot::{
    arena::{Arena, Draft, Space},
    breed::{Backstage, Game, Generation, Picks, Rule, Settings, Setup},
    brick::{self, Brick, Job, Tuning, send::Parcel, survey::Survey},
    evolve::{Population, Variation},
    files::{Checks, Document, Source},
    lab::{self, Lab, LiveTrial, Pairing, Plan, Task},
    picture::{self, Paper, Picture, Printout},
    random::Random,
    robot::{Body, Brain, Robot},
    sim::{Conditions, Run},
    table::Table,
    task::{Challenge, Goal, Referee},
};
use itertools::Itertools;

use super::{mutate::pick, seeds::BODIES};
use crate::{common::grown_brains, sharing::saved};

/// A file may rightly ask for hours of work. Whole rounds, lessons and generations are run only up to these sizes.
const MOST_TICKS: usize = 600;
const MOST_LAB_STEPS: u64 = 200_000;

static YARD: LazyLock<Arc<Arena>> = LazyLock::new(|| {
    Arena { starts: Vec::new(), seconds: Some(5.0), ..Arena::read(&saved("arena.ron")).unwrap() }.into()
});

#[track_caller]
pub fn assert_reads_back<T: Document + PartialEq>(value: &T) {
    let read = T::parse(&Source::new("written", value.to_ron())).unwrap_or_else(|error| panic!("{}", error.in_brief()));
    assert!(read == *value, "it reads back as something else");
}

#[track_caller]
fn assert_draws(picture: Picture) {
    assert!(picture.pixels(Some([24, 24])).is_some(), "it cannot be drawn");
}

pub fn arena(arena: Arena, body: &Arc<Body>, random: &mut Random) {
    assert_reads_back(&arena);
    assert_draws(if random.chance(0.5) { picture::arena(&arena) } else { picture::floor(&arena, 50.0) });
    Printout::new(&arena, Paper::A4).plan();
    let (items, arena) = (arena.items().collect_vec(), Arc::new(arena));
    if let Some(item) = items.get(random.below(items.len())) {
        let (mut draft, mut thing) = (Draft::new(arena.clone(), body.radius), arena.thing(*item).unwrap());
        thing.turn(30.0);
        thing.scale(1.5);
        draft.change(false, |arena| arena.put(thing, Some(*item))).ok();
        draft.history.undo();
        assert!(*draft.arena() == arena);
    }
    start(Setup::new(arena, body.clone(), 1), random);
}

pub fn body(body: Arc<Body>, random: &mut Random) {
    assert_reads_back(&*body);
    robot(robot_of(&body, random), random);
}

fn robot_of(body: &Arc<Body>, random: &mut Random) -> Robot {
    let brain = if random.chance(0.5) { Brain::random(body, random) } else { grown_brains(body, 1, 1).remove(0) };
    Robot { name: String::new(), bred_in: String::new(), look: None, body: body.clone(), brain }
}

pub fn robot(robot: Robot, random: &mut Random) {
    let body = robot.body.clone();
    assert_draws(picture::robot(&body, robot.look()));
    picture::build_sheet(&body);
    export(&robot, &Tuning { calibrate: random.chance(0.5), ..Tuning::default() });
    start(Setup { founders: vec![robot], ..Setup::new(room_for(&body), body, 1) }, random);
}

fn export(robot: &Robot, tuning: &Tuning) {
    let read = Robot::parse(&Source::new("written", robot.to_ron()));
    assert!(read.unwrap_or_else(|error| panic!("{}", error.in_brief())) == *robot, "a robot reads back as another");
    for brick in Brick::all_for(&robot.body) {
        let surveys = Survey::all(&robot.body, brick, tuning, None).unwrap_or_default();
        picture::sampling_sheets(&surveys);
        Parcel::pack(Job::TestDrive(&robot.body), brick, tuning, brick.usual_slot()).unwrap();
        for form in brick.forms() {
            let programs = surveys.iter().map(|survey| survey.write(*form));
            for program in programs.chain([brick::write(Job::Robot(robot), brick, *form, tuning)]) {
                assert!(!program.unwrap_or_else(|misfit| misfit.to_string().into()).is_empty());
            }
        }
    }
}

pub fn table(table: Table, random: &mut Random) {
    assert!(Table::parse(&Source::new("written", table.to_aligned_ron())).is_ok_and(|read| read == table));
    picture::table_plot(&table.describe(), &table.plots(None).unwrap()).unwrap();
    let (shipped, table) = (pick(&BODIES, random), Arc::new(table));
    let names = shipped.sensors.iter().map(|sensor| &sensor.table).chain([&shipped.motors]).unique();
    let bodies = names.map(|name| Body { tables: [(name.clone(), table.clone())].into(), ..Body::clone(&shipped) });
    let bodies = bodies.filter(|body| Checks::pass(|checks| body.check(checks))).collect_vec();
    if let Some(own) = bodies.get(random.below(bodies.len())) {
        body(own.clone().into(), random);
    }
}

pub fn population(population: Population, random: &mut Random) {
    assert_reads_back(&population);
    let (place, body) = (random.below(population.brains.len()), population.body.clone());
    let founder = Robot { brain: population.brains[place].clone(), ..robot_of(population.body_of(place), random) };
    start(
        Setup { founders: vec![founder], starters: Some(population), ..Setup::new(room_for(&body), body, 1) },
        random,
    );
}

pub fn settings(settings: Settings, random: &mut Random) {
    assert_reads_back(&settings);
    settings.bricks.values().for_each(|brick| export(&robot_of(&pick(&BODIES, random), random), &brick.tuning));
    start(Setup { population: settings.population, ..Setup::new(YARD.clone(), BODIES[0].clone(), 1) }, random);
}

pub fn goal(goal: &Goal, arena: Option<Arena>, body: &Arc<Body>, random: &mut Random) {
    assert_reads_back(goal);
    let (arena, backstage) = (arena.map_or_else(|| YARD.clone(), Arc::new), &mut Backstage::default());
    let setup = Setup { rule: Rule::Classic, ..Setup::new(arena.clone(), body.clone(), random.bits()) };
    let game = Game::new(setup, backstage).unwrap();
    assert_draws(picture::arena(&goal.painted_on(&arena)));
    judge(goal, &arena, &trials(&game, game.shown(), backstage)[0]);
}

fn judge(goal: &Goal, arena: &Arena, run: &Run) -> Referee {
    let referee = Referee::new(goal, arena);
    assert!(referee.score(run).is_finite() && referee.passes(run).is_some() != goal.pass.is_empty());
    assert_eq!(referee.scorecard(run).len(), goal.stars.len());
    let reached_s = goal.markers(arena).into_iter().filter_map(|marker| referee.reached_s(&marker, run));
    assert!(reached_s.fold(0.0, f32::max) <= run.seconds());
    referee
}

pub fn challenge(challenge: Challenge, players: &Arc<Body>, random: &mut Random) {
    let body = challenge.body_for(players);
    start(Setup::for_challenge(challenge.into(), body, 1).unwrap(), random);
}

pub fn lab(lab: Lab, random: &mut Random) {
    assert_reads_back(lab.experiment());
    let (lab, task) = (pick(&lab.at_each_noise_level(), random), pick(&Task::ALL, random));
    let (experiment, Some(speed)) = (lab.experiment(), lab.speeds(task).last()) else { return };
    let mut run = lab::Run::new(&lab, Plan::new(task, *speed, random.bits()));
    let meetings = if experiment.pairing == Pairing::All { experiment.population } else { 1 };
    let sizes = [experiment.population, meetings, experiment.trials, experiment.steps];
    if sizes.map(u64::from).iter().product::<u64>() <= MOST_LAB_STEPS {
        run.advance();
        run.champions(0).iter().for_each(|champion| export(&champion.robot, &Tuning::default()));
        LiveTrial::new(&run, 0, 1).unwrap().tick();
    }
}

fn room_for(body: &Body) -> Arc<Arena> {
    let hall = || Arena { size: (6000.0, 6000.0), ..Arena::clone(&YARD) }.into();
    if Space::of(&YARD).has_starts_for(body.radius) { YARD.clone() } else { hall() }
}

pub fn start(setup: Setup, random: &mut Random) {
    let [grow_brain, evolve_body, budget] = [(); 3].map(|()| random.chance(0.3));
    let (variation, seed) = (Variation { grow_brain, evolve_body, budget }, random.bits());
    let setup = Setup { rule: Rule::Classic, variation, seed, ..setup };
    game(Game::new(setup, &mut Backstage::default()).unwrap(), random);
}

pub fn game(mut game: Game, random: &mut Random) {
    let backstage = &mut Backstage::default();
    if random.chance(0.5) {
        game.redo().or_else(|_| game.undo()).ok();
        game.undo().ok();
    }
    let is_short = |seconds| game.body().ticks_in(seconds) <= MOST_TICKS;
    let is_helped = is_short(game.arena().trial_s()) && random.chance(0.1);
    let (runs, place) = (trials(&game, game.shown(), backstage), random.below(game.shown().robots.len()));
    if let Some(challenge) = game.challenge() {
        let referee = judge(&challenge.goal, &challenge.arena, &runs[place]);
        if is_short(challenge.goal.seconds) {
            game.stars(&runs, &referee, backstage);
        }
    }
    game.body_changes(game.shown(), place);
    game.rule = if is_helped { Rule::Helped } else { Rule::Classic };
    let taught = game.shown().robots.iter().position(|member| member.lesson.is_some());
    teach(&mut game, taught.unwrap_or(place), backstage);
    if game.picks == Picks::default() || random.chance(0.5) {
        game.branch_from(game.at_place(place));
    }
    game.breed(backstage).unwrap();
    trials(&game, game.shown(), backstage);
    export(&game.robot(game.at_place(0)), &Tuning::default());
    game.undo().unwrap();
    game.roll_dice(backstage);
    assert_reads_back(&game);
}

fn teach(game: &mut Game, place: usize, backstage: &mut Backstage) {
    let last_event = game.shown().robots[place].lesson.as_ref().and_then(|lesson| lesson.events.last());
    if last_event.is_none_or(|event| event.tick as usize <= MOST_TICKS) {
        let mut lesson = game.lesson(place);
        (0..5).for_each(|_| lesson.advance());
        lesson.press_bad(backstage);
        game.note_lesson(place, &lesson);
    }
}

/// The first moments of a round.
fn trials(game: &Game, generation: &Generation, backstage: &mut Backstage) -> Vec<Run> {
    let (arena, entrants) = (game.arena_of(generation), game.entrants(generation).collect_vec());
    let runs = backstage.ground(arena, game.body()).simulation.run(&entrants, Conditions::lasting(2.0).with_signals());
    for run in &runs {
        assert!(run.steps.iter().all(|step| arena.holds(step.at) && step.ahead.is_finite()), "a robot left its arena");
        assert!(run.readings().flatten().all(|reading| reading.is_finite()), "a reading is not a number");
    }
    runs
}
