//! The sensor lab: choose a task and the speeds, and watch sensors and brains evolve.

mod curves;
mod ring;
mod senses;

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};
use web_time::Instant;

use super::{Screen, add_screen};
use crate::{
    files::FileError,
    game::{
        camera,
        notices::Notices,
        stage::Stage,
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        words::{word, word_with},
    },
    lab::{Experiment, Lab, Plan, Run, Species, Task},
    picture::{Rgb, robot_colour},
    random::fresh_seed,
};
use ring::Ring;

/// Slow enough to watch the curves grow.
const GENERATIONS_A_SECOND: f32 = 15.0;
/// A slow computer evolves more slowly, and still answers.
const SLICE: Duration = Duration::from_millis(15);
/// Every task and speed of the paper's experiment.
const MOST_SET_ASIDE: usize = 30;
const SPEEDS: [f32; 5] = [20.0, 40.0, 60.0, 80.0, 100.0];

#[derive(Resource)]
pub struct Laboratory {
    run: Run,
    /// Those of other tasks and speeds, oldest first, so that a tap on one loses nothing.
    set_aside: Vec<Run>,
    ring: Ring,
    is_evolving: bool,
    generations_due: f32,
    /// The generation that was slid back to, from 0. With none, it is the latest.
    looked_back_to: Option<usize>,
    /// Whose sensors are plotted, as a place among the task's species.
    plotted: usize,
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::Lab, show_lab);
}

impl Laboratory {
    /// The paper's experiment, unless another is given.
    pub fn open(lab: Option<Lab>) -> Result<Self, FileError> {
        let lab = lab.map_or_else(|| Lab::shipped("paper"), Ok)?;
        let task = Task::ALL.into_iter().find(|task| !lab.speeds(*task).is_empty()).unwrap_or(Task::Phototaxis);
        Ok(Self::showing(first_generation(&lab, task, middle(lab.speeds(task))), Vec::new()))
    }

    fn showing(run: Run, set_aside: Vec<Run>) -> Self {
        let ring = Ring::new(&run);
        Self { run, set_aside, ring, is_evolving: false, generations_due: 0.0, looked_back_to: None, plotted: 0 }
    }

    /// The run that was left with that task and those speeds, or else a new one.
    fn switch_to(&mut self, lab: &Lab, task: Task, speed: f32) {
        let is_it = |run: &Run| {
            let has_predators_speed = run.lab().experiment().predator_speed == lab.experiment().predator_speed;
            (run.plan().task, run.plan().speed) == (task, speed) && (has_predators_speed || task != Task::Pursuit)
        };
        let mut set_aside = std::mem::take(&mut self.set_aside);
        let known = set_aside.iter().position(is_it).map(|place| set_aside.remove(place));
        set_aside.drain(..set_aside.len().saturating_sub(MOST_SET_ASIDE));
        let run = known.unwrap_or_else(|| first_generation(lab, task, speed));
        let left = std::mem::replace(self, Self::showing(run, set_aside)).run;
        self.set_aside.extend(Some(left).filter(|left| left.generations() > 1));
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn trial(&self) -> &crate::lab::LiveTrial {
        &self.ring.trial
    }

    fn generation(&self) -> usize {
        self.looked_back_to.unwrap_or(self.run.generations() - 1)
    }

    fn evolve(&mut self, gui: &Gui) {
        let began = Instant::now();
        self.generations_due = (self.generations_due + gui.frame_s() * GENERATIONS_A_SECOND).min(4.0);
        while self.generations_due >= 1.0 && !self.run.is_finished() && began.elapsed() < SLICE {
            self.generations_due -= 1.0;
            self.run.advance();
        }
        self.is_evolving = !self.run.is_finished();
    }
}

/// Tested already, so that there is a champion to see.
fn first_generation(lab: &Lab, task: Task, speed: f32) -> Run {
    let mut run = Run::new(lab, Plan::new(task, speed, fresh_seed()));
    run.advance();
    run
}

fn middle(speeds: &[f32]) -> f32 {
    speeds.get(speeds.len() / 2).copied().unwrap_or(SPEEDS[2])
}

fn colour_of(species: Species) -> Rgb {
    robot_colour(match species {
        Species::Predator => 0,
        Species::Seeker => 1,
        Species::Prey => 2,
    })
}

fn name_of(species: Species) -> String {
    word(&format!("species-{species:?}").to_lowercase())
}

fn show_lab(
    mut commands: Commands,
    gui: Res<Gui>,
    (lab, mut stage, mut notices): (ResMut<Laboratory>, ResMut<Stage>, ResMut<Notices>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let lab = lab.into_inner();
    if lab.is_evolving {
        lab.evolve(&gui);
    }
    let Page { mut ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut below = Row(body.bottom(TOOL.y));
    camera::buttons(&mut commands, &gui, &ui, &mut below, &mut stage.eye);
    choose_generation(&mut ui, below, lab);
    let generation = lab.generation();
    lab.ring.show(&gui, &ui, &mut stage, Row(body.left(500.0)), &lab.run, generation);
    lab.plotted = senses::show(&ui, &mut stage, body.left(270.0), lab.ring.trial.robots(), lab.plotted);
    curves::show(&mut ui, &mut stage, body.0, &lab.run, lab.plotted, generation);

    if gui.back_button(&ui, &mut bar) {
        next_screen.set(Screen::Start);
    }
    let (sign, label) = match (lab.is_evolving, lab.run.is_finished()) {
        (true, _) => (icon::PAUSE, "pause"),
        (_, true) => (icon::ARROW_COUNTER_CLOCKWISE, "again"),
        _ => (icon::PLAY, "go"),
    };
    if Button::new(sign, word(label)).main().put(&ui, bar.right(170.0)) || gui.key(Key::Enter) {
        if lab.run.is_finished() {
            let run = first_generation(lab.run.lab(), lab.run.plan().task, lab.run.plan().speed);
            *lab = Laboratory::showing(run, std::mem::take(&mut lab.set_aside));
        }
        (lab.is_evolving, lab.looked_back_to) = (!lab.is_evolving, None);
    }
    if let Err(error) = choose_plan(&ui, bar, lab) {
        notices.add("cannot-start", error);
    }
}

fn choose_plan(ui: &Ui, mut bar: Row, lab: &mut Laboratory) -> Result<(), FileError> {
    let (setup, Plan { task, speed, .. }) = (lab.run.lab().clone(), lab.run.plan());
    for (other, sign, label) in
        [(Task::Phototaxis, icon::SUN, "phototaxis"), (Task::Pursuit, icon::PAW_PRINT, "pursuit")]
    {
        let button = Button::new(sign, word(label)).selected(other == task).enabled(!setup.speeds(other).is_empty());
        if button.put(ui, bar.left(if other == Task::Pursuit { 170.0 } else { 230.0 })) && other != task {
            lab.switch_to(&setup, other, middle(setup.speeds(other)));
        }
    }
    for species in task.species() {
        let space = Row(bar.left(300.0));
        if *species != Species::Predator {
            if let Some(speed) = choose_speed(ui, space, *species, speed, setup.speeds(task)) {
                lab.switch_to(&setup, task, speed);
            }
        } else if let Some(predator_speed) =
            choose_speed(ui, space, *species, setup.experiment().predator_speed, &SPEEDS)
        {
            lab.switch_to(&Lab::of(&Experiment { predator_speed, ..setup.experiment().clone() })?, task, speed);
        }
    }
    Ok(())
}

fn choose_speed(ui: &Ui, mut space: Row, species: Species, speed: f32, speeds: &[f32]) -> Option<f32> {
    let slower = speeds.iter().copied().filter(|other| *other < speed).reduce(f32::max);
    let faster = speeds.iter().copied().filter(|other| *other > speed).reduce(f32::min);
    let step = |sign, id, to: Option<f32>, rect| {
        let button = Button::new(sign, word_with(id, "who", name_of(species))).sign_only().enabled(to.is_some());
        button.put(ui, rect).then_some(to).flatten()
    };
    let chosen = step(icon::MINUS, "slower", slower, space.left(TOOL.y)).or(step(
        icon::PLUS,
        "faster",
        faster,
        space.right(TOOL.y),
    ));
    let (top, bottom) = space.0.split_top_bottom_at_fraction(0.4);
    theme::caption(ui, top, &word_with("speed-of", "who", name_of(species)), 20.0, theme::FAINT_TEXT);
    theme::heading(ui, bottom, &speed.to_string(), 36.0);
    chosen
}

fn choose_generation(ui: &mut Ui, mut space: Row, lab: &mut Laboratory) {
    let (latest, last) = (lab.run.generations() - 1, lab.run.lab().experiment().generations as usize - 1);
    theme::heading(ui, space.left(240.0), &word_with("generation", "number", lab.generation() + 1), 28.0);
    let mut generation = lab.generation();
    if Button::new(icon::SKIP_FORWARD, word("latest")).enabled(generation < latest).put(ui, space.right(180.0)) {
        generation = latest;
    }
    theme::slider(ui, space.0, &word("slide-generation"), &mut generation, last.max(1));
    if generation != lab.generation() {
        lab.looked_back_to = (generation < latest).then_some(generation);
        lab.ring.bring_on(&lab.run, lab.generation());
    }
}
