//! Where the champions run. The lamp can be moved, and the prey steered.

use std::{collections::VecDeque, sync::Arc};

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, Key, Painter, PointerButton, Ui};

use super::colour_of;
use crate::{
    arena::{Arena, Outline},
    game::{
        camera,
        stage::{Appearance, Lead, Stage, Token, View},
        theme::{self, Button, Gui, Row, icon},
        words::{word, word_with},
    },
    lab::{LiveTrial, Run, Species},
    random::fresh_seed,
    sim::Step,
};

/// How long a win stays on the screen.
const CHEER_S: f32 = 0.8;
/// While newer champions wait, one gets no longer than this.
const SHORT_TURN_S: f32 = 3.0;
const TRAIL_TICKS: usize = 120;
/// A person cannot steer at a Khepera's full speed.
const STEERED_PACE: f32 = 0.5;
const LAMPLIGHT: Color32 = Color32::from_rgb(0xF0, 0xA0, 0x10);
const KEYS: [(Key, Vec2); 4] =
    [(Key::ArrowLeft, Vec2::NEG_X), (Key::ArrowRight, Vec2::X), (Key::ArrowUp, Vec2::Y), (Key::ArrowDown, Vec2::NEG_Y)];

pub struct Ring {
    pub trial: LiveTrial,
    /// Without its lamp, which moves and is drawn apart.
    floor: Arc<Arena>,
    generation: usize,
    trails: Vec<VecDeque<Vec2>>,
    /// How far through the latest tick the picture is.
    tick_share: f32,
    cheer_left_s: Option<f32>,
    is_steered: bool,
    /// Where the steered prey is heading.
    aim: Option<Vec2>,
}

impl Ring {
    /// The run must have had a generation.
    pub fn new(run: &Run) -> Self {
        let generation = run.generations() - 1;
        let trial =
            LiveTrial::new(run, generation, fresh_seed()).expect("a run is shown only after its first generation");
        let mut floor = Arena::clone(run.lab().arena(run.plan().task));
        floor.lights.clear();
        let trails = vec![VecDeque::new(); trial.robots().len()];
        Self {
            trial,
            floor: floor.into(),
            generation,
            trails,
            tick_share: 1.0,
            cheer_left_s: None,
            is_steered: false,
            aim: None,
        }
    }

    /// A new trial, with that generation's champions.
    pub fn bring_on(&mut self, run: &Run, generation: usize) {
        self.trial.show(run, generation);
        self.trails.iter_mut().for_each(VecDeque::clear);
        (self.generation, self.cheer_left_s, self.aim) = (generation, None, None);
    }

    pub fn show(&mut self, gui: &Gui, ui: &Ui, stage: &mut Stage, mut space: Row, run: &Run, generation: usize) {
        let mut below = Row(space.bottom(64.0));
        camera::steer(gui, space.0, PointerButton::Secondary, &mut stage.eye);
        let followed = self.trial.robots().last().map(|robot| robot.before.towards(robot.pose, self.tick_share));
        let view = stage.world(space.0, &self.floor, followed.and_then(|pose| Lead::of(pose, run.lab().body())));
        let floor = theme::draggable(ui, space.0, &word("arena-floor"), true);
        let pointed_at = theme::pointed_at(&floor)
            .filter(|_| !gui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released()));
        let pointed_at = pointed_at.map(|point| view.place(point).clamp(Vec2::ZERO, self.floor.size()));
        match (pointed_at, self.trial.lamp()) {
            (Some(at), Some(_)) => {
                self.trial.move_lamp(at);
                self.cheer_left_s = None;
            }
            (Some(at), None) => self.aim = Some(at),
            (None, _) => {}
        }
        self.advance(gui, run, generation, pointed_at.is_some());

        let painter = ui.painter().with_clip_rect(space.0);
        if let Some(lamp) = self.trial.lamp() {
            let radius_mm = 0.6 * run.lab().experiment().goal_radius;
            stage.patch(view, &Outline::circle(lamp.into(), radius_mm), LAMPLIGHT, 0.6);
            stage.token(view, Token::Lamp, lamp, 0.8 * run.lab().body().radius, 0.0);
            shine(&painter, view, lamp, radius_mm);
        }
        for (robot, trail) in self.trial.robots().iter().zip(&self.trails) {
            let (pose, colour) = (robot.before.towards(robot.pose, self.tick_share), colour_of(robot.species));
            stage.trail(view, trail.iter().copied().chain([pose.at]), colour);
            stage.robot_in(view, pose.at, pose.ahead, Appearance::of(&robot.champion.robot.body, colour));
            if self.trial.lamp().is_none() {
                shine(&painter, view, pose.at, run.lab().body().radius);
            }
            if self.cheer_left_s.is_some() && robot.species != Species::Prey {
                theme::sign(ui, view.point(pose.at) - egui::vec2(0.0, 38.0), icon::STAR, 40.0, theme::HEART);
            }
        }
        if let Some(aim) = self.aim.filter(|_| self.is_steered) {
            theme::sign(ui, view.point(aim), icon::FLAG, 28.0, theme::colour(colour_of(Species::Prey)));
        }

        if self.trial.lamp().is_none()
            && Button::new(icon::GAME_CONTROLLER, word("be-the-prey"))
                .selected(self.is_steered)
                .put(ui, below.left(250.0))
        {
            self.is_steered = !self.is_steered;
            self.bring_on(run, generation);
        }
        let hint = match self.trial.lamp() {
            Some(_) => word("drag-the-lamp"),
            None if self.is_steered && self.aim.is_none() => word("steer-hint"),
            None => word_with("free-for", "seconds", self.seconds().floor()),
        };
        theme::paragraph(ui, below.0, &hint, 22.0, theme::FAINT_TEXT);
    }

    fn seconds(&self) -> f32 {
        self.trial.ticks() as f32 * self.trial.tick_s()
    }

    fn advance(&mut self, gui: &Gui, run: &Run, generation: usize, is_held: bool) {
        gui.request_repaint();
        let prey = self.trial.robots().last().map(|robot| robot.pose).filter(|_| self.is_steered);
        let pressed: Vec2 =
            KEYS.iter().filter(|(key, _)| gui.input(|input| input.key_down(*key))).map(|(_, way)| *way).sum();
        if let Some(prey) = prey.filter(|_| pressed != Vec2::ZERO) {
            self.aim = Some(prey.at + pressed * 3.0 * run.lab().body().radius);
        }
        if let Some(left_s) = &mut self.cheer_left_s {
            *left_s -= gui.frame_s();
            if *left_s <= 0.0 {
                self.bring_on(run, generation);
            }
            return;
        }
        // The chase waits for the player's first move.
        if self.is_steered && self.aim.is_none() {
            return;
        }
        self.tick_share += gui.frame_s() * if self.is_steered { STEERED_PACE } else { 1.0 } / self.trial.tick_s();
        while self.tick_share > 1.0 {
            self.tick_share -= 1.0;
            let prey = self.trial.robots().last().map(|robot| robot.pose);
            let steering = prey.zip(self.aim).filter(|_| self.is_steered);
            self.trial.steer_prey(steering.map(|(prey, aim)| towards(prey, aim, run.lab().body().radius)));
            let is_won = self.trial.tick();
            for (trail, robot) in self.trails.iter_mut().zip(self.trial.robots()) {
                trail.push_back(robot.before.at);
                trail.drain(..trail.len().saturating_sub(TRAIL_TICKS));
            }
            // A lamp that is being dragged is there to be chased.
            if is_won && !(is_held && self.trial.lamp().is_some()) {
                (self.cheer_left_s, self.tick_share) = (Some(CHEER_S), 1.0);
            }
        }
        let is_over = self.trial.ticks() >= run.lab().experiment().steps as usize
            || (generation != self.generation && self.seconds() > SHORT_TURN_S);
        if is_over && !is_held && !self.is_steered {
            self.bring_on(run, generation);
        }
    }
}

/// Motor commands that head for a point, forwards or backwards, and stop there.
fn towards(pose: Step, aim: Vec2, radius_mm: f32) -> [f32; 2] {
    let (way, distance_mm) = (aim - pose.at).normalize_and_length();
    let (ahead, left) = (pose.ahead.dot(way), pose.ahead.perp_dot(way));
    let pace = ((distance_mm / radius_mm - 1.0) / 2.0).clamp(0.0, 1.0);
    let turn = 0.25 * left * ahead.signum();
    [pace * (ahead * ahead.abs() - turn), pace * (ahead * ahead.abs() + turn)]
}

/// Rays round a circle, which show that there is a lamp in it. In a toy world lamps glow by themselves.
fn shine(painter: &Painter, view: View, at: Vec2, radius_mm: f32) {
    let (centre, radius) = (view.point(at), radius_mm * view.points_per_mm);
    for ray in (0..12_u8).filter(|_| !view.is_3d()) {
        let way = egui::Vec2::angled(f32::from(ray) * std::f32::consts::TAU / 12.0);
        painter.line_segment([centre + way * (radius + 5.0), centre + way * (radius + 14.0)], (3.0, LAMPLIGHT));
    }
}
