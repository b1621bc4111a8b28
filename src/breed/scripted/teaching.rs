//! A scripted teacher watches one robot, and presses Bad half a second after it goes wrong.

use bevy::math::Vec2;

use super::{
    SCRIPT_KEY,
    picking::{Picking, Player, rankings},
};
use crate::{
    arena::Space,
    breed::{
        Backstage, Refusal, Rule,
        teach::{Lesson, LessonLog, Method},
    },
    random::Random,
    robot::Brain,
    task::{Course, Exam, Task, measure::distance},
};

pub const MOST_PRESSES: u32 = 100;
const REACTION_S: f32 = 0.5;
/// After this long with nothing wrong, the robot is put down at a new start.
const CONTENT_S: f32 = 30.0;
/// So many of those in a row, and the teacher has nothing more to teach.
const MOST_CONTENT_STARTS: usize = 20;
/// Between two screens, the favourite is taught for at most so many presses.
const PRESSES_A_SCREEN: u32 = 5;
const MOST_GENERATIONS: u32 = 30;

struct Teacher<'a> {
    course: &'a Course,
    random: &'a mut Random,
    /// Where the robot has been since the last press or start.
    watched: Vec<Vec2>,
}

impl Teacher<'_> {
    /// Watches until something is wrong, and presses. `false` if nothing was, from so many starts.
    fn correct(&mut self, lesson: &mut Lesson, starts: usize, backstage: &mut Backstage) -> bool {
        let body = &self.course.body;
        for _ in 0..starts {
            self.watched.clear();
            for _ in 0..body.ticks_in(CONTENT_S) {
                lesson.advance();
                self.watched.push(lesson.now().at);
                if self.sees_a_fault() {
                    (0..body.ticks_in(REACTION_S)).for_each(|_| lesson.advance());
                    lesson.press_bad(backstage);
                    if self.course.task == Task::Line && !self.course.chooser.is_in_place(lesson.now().at) {
                        lesson.put(self.course.unseen_start(self.random));
                    }
                    return true;
                }
            }
            lesson.put(self.course.unseen_start(self.random));
        }
        false
    }

    fn sees_a_fault(&self) -> bool {
        let chooser = &self.course.chooser;
        let now = self.watched[self.watched.len() - 1];
        let last = |seconds| {
            self.watched.len().checked_sub(self.course.body.ticks_in(seconds)).map(|from| &self.watched[from..])
        };
        let stayed = |seconds, mm| last(seconds).is_some_and(|places| places.iter().all(|at| distance(*at, now) <= mm));
        let is_stuck = || stayed(3.0, 150.0) || stayed(10.0, 500.0);
        let was_out_for =
            |seconds| last(seconds).is_some_and(|places| places.iter().all(|at| !chooser.is_in_place(*at)));
        match self.course.task {
            Task::Line => !chooser.is_in_place(now) || is_stuck(),
            Task::Light => {
                let to_lamp = |at| self.course.arena.lights.first().map_or(0.0, |lamp| distance(at, lamp.at.into()));
                to_lamp(now) > 350.0 && last(3.0).is_some_and(|places| to_lamp(places[0]) - to_lamp(now) < 50.0)
            }
            Task::Wall => {
                is_stuck()
                    || was_out_for(15.0)
                    || (was_out_for(2.0) && self.watched.iter().any(|at| chooser.is_in_place(*at)))
            }
            _ => is_stuck(),
        }
    }
}

fn passes(course: &Course, brain: &Brain, exam: &Exam, backstage: &mut Backstage) -> bool {
    course.examine(&mut backstage.ground(&course.arena, &course.body).simulation, &[(brain, exam)])[0]
}

/// For each seed, how many presses a random robot needs before it passes the exam.
pub fn presses_to_teach(course: &Course, method: Method, seeds: &[u64], backstage: &mut Backstage) -> Vec<Option<u32>> {
    let mut lesson: Option<Lesson> = None;
    let mut teach = |seed: &u64| {
        let mut random = Random::keyed(*seed, SCRIPT_KEY);
        let (brain, exam) = (Brain::random(&course.body, &mut random), course.exam(&mut random));
        let log = LessonLog::new(brain, course.unseen_start(&mut random), random.bits());
        let lesson =
            lesson.get_or_insert_with(|| Lesson::new(course.arena.clone(), course.body.clone(), log.clone(), method));
        lesson.replace_log(log);
        let mut teacher = Teacher { course, random: &mut random, watched: Vec::new() };
        let mut failed = None;
        for presses in 0..=MOST_PRESSES {
            if failed.as_ref() != Some(lesson.brain()) && passes(course, lesson.brain(), &exam, backstage) {
                return Some(presses);
            }
            failed = Some(lesson.brain().clone());
            if !teacher.correct(lesson, MOST_CONTENT_STARTS, backstage) {
                break;
            }
        }
        None
    };
    seeds.iter().map(&mut teach).collect()
}

/// What was watched before a game succeeded.
#[derive(Clone, Copy)]
pub struct Watching {
    pub screens: u32,
    pub lesson_s: f32,
}

/// A game in which each screen's favourite may be taught before it is picked.
pub fn pick_and_teach(
    course: &Course,
    rule: Rule,
    teaches: bool,
    seed: u64,
    backstage: &mut Backstage,
) -> Result<Option<Watching>, Refusal> {
    let mut player = Player::new(course, rule, seed, backstage)?;
    let mut lesson_s = 0.0;
    for screens in 1..=MOST_GENERATIONS {
        let mut ranking = rankings(course, &[&player.game], backstage).remove(0);
        let favourite = ranking[0];
        if passes(course, &player.game.shown().robots[favourite].brain, &player.exam, backstage) {
            return Ok(Some(Watching { screens, lesson_s }));
        }
        if teaches {
            let mut lesson = player.game.lesson(favourite);
            let mut teacher = Teacher { course, random: &mut player.random, watched: Vec::new() };
            for _ in 0..PRESSES_A_SCREEN {
                if !teacher.correct(&mut lesson, 1, backstage) {
                    break;
                }
                if passes(course, lesson.brain(), &player.exam, backstage) {
                    return Ok(Some(Watching { screens, lesson_s: lesson_s + lesson.seconds() }));
                }
            }
            lesson_s += lesson.seconds();
            player.game.note_lesson(favourite, &lesson);
            // The taught robot is picked only if it is still among the best.
            ranking = rankings(course, &[&player.game], backstage).remove(0);
        }
        player.breed(ranking, Picking::Clean, backstage)?;
    }
    Ok(None)
}

/// A line follower meets an obstacle on its line, and is told Bad until it gets away, up to three
/// times. Returns whether it can still follow a line. `loop_course` is where that is examined.
pub fn remembers_the_line(
    roads: &Course,
    loop_course: &Course,
    follower: &Brain,
    (method, presses_good): (Method, bool),
    seed: u64,
    backstage: &mut Backstage,
) -> bool {
    let mut random = Random::keyed(seed, SCRIPT_KEY);
    let start = Space::of(&roads.arena).start(roads.body.radius, &mut random);
    let mut lesson = Lesson::new(
        roads.arena.clone(),
        roads.body.clone(),
        LessonLog::new(follower.clone(), start, random.bits()),
        method,
    );
    let (body, mut bad_presses) = (&roads.body, 0);
    for tick in 1..=body.ticks_in(CONTENT_S) {
        lesson.advance();
        if lesson.now().blocked && bad_presses < 3 {
            (0..body.ticks_in(REACTION_S)).for_each(|_| lesson.advance());
            lesson.press_bad(backstage);
            bad_presses += 1;
            (0..body.ticks_in(2.0)).for_each(|_| lesson.advance());
        } else if presses_good && bad_presses == 0 && tick.is_multiple_of(body.ticks_in(1.5)) {
            lesson.press_good();
        }
    }
    passes(loop_course, lesson.brain(), &loop_course.exam(&mut random), backstage)
}
