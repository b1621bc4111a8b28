//! Driving the body by hand, to see what it senses.

use std::{collections::VecDeque, sync::Arc};

use bevy::math::Vec2;
use bevy_egui::egui::{Key, Ui, vec2};
use itertools::izip;

use super::panel::name_of;
use crate::{
    arena::{Arena, Space},
    game::{
        scenes::Arenas,
        screens::marks,
        stage::{Appearance, Stage},
        theme::{self, Gui, Row, icon},
        words::{phrase, word},
    },
    picture::robot_colour,
    random::Random,
    robot::{Body, Brain, Coding, PartId},
    sim::{Conditions, Entrant, Simulation, Step},
};

const TRAIL_TICKS: usize = 150;
/// What each arrow adds to the left and right commands.
const KEYS: [(Key, Vec2); 4] = [
    (Key::ArrowUp, Vec2::ONE),
    (Key::ArrowDown, Vec2::NEG_ONE),
    (Key::ArrowLeft, Vec2::new(-0.5, 0.5)),
    (Key::ArrowRight, Vec2::new(0.5, -0.5)),
];
/// It stops being simulated after standing still for this long, so that the game can rest.
const RESTS_AFTER_S: f32 = 1.5;

pub(super) struct Drive {
    /// With a neuron for each motor, whose bias is the command.
    body: Arc<Body>,
    /// By its place among all the arenas.
    arena: (usize, Arc<Arena>),
    simulation: Simulation,
    /// Before and after the last tick, and how far between them the picture is.
    poses: [Step; 2],
    tick_share: f32,
    readings: Vec<f32>,
    trail: VecDeque<Vec2>,
    aim: Option<Vec2>,
    still_s: f32,
}

impl Drive {
    /// `None` if no arena has room for it.
    pub fn new(body: &Body, arenas: &Arenas) -> Option<Self> {
        Self::from(arenas.best_for(body), Arc::new(Body { coding: Coding::Direct, ..body.clone() }), arenas)
    }

    pub fn move_on(&mut self, arenas: &Arenas) {
        if let Some(next) = Self::from(self.arena.0 + 1, self.body.clone(), arenas) {
            *self = next;
        }
    }

    /// In the first arena from that place on that has room.
    fn from(first: usize, body: Arc<Body>, arenas: &Arenas) -> Option<Self> {
        let all: Vec<_> = arenas.all().cloned().enumerate().collect();
        let mut in_turn = all.iter().cycle().skip(first).take(all.len());
        let arena = in_turn.find(|(_, arena)| Space::of(arena).has_starts_for(body.radius))?.clone();
        let start = Space::of(&arena.1).start(body.radius, &mut Random::new(0));
        let (mut simulation, brain) = (Simulation::new(&arena.1), Brain::holding(&body, [0.0; 2]));
        let entrant = Entrant { body: &body, brain: &brain, start, seed: 0 };
        simulation.begin(&[entrant], Conditions::lasting(f32::INFINITY).with_signals());
        let (poses, readings) = ([simulation.run_so_far(0).end(); 2], vec![0.0; body.sensors.len()]);
        let trail = VecDeque::new();
        Some(Self { body, arena, simulation, poses, tick_share: 1.0, readings, trail, aim: None, still_s: 0.0 })
    }

    pub fn show(&mut self, gui: &Gui, ui: &Ui, stage: &mut Stage, mut space: Row, side: Row) {
        theme::paragraph(ui, space.bottom(40.0), &word("drive-hint"), 24.0, theme::FAINT_TEXT);
        let view = stage.world(space.0, &self.arena.1, None);
        let floor = theme::draggable(ui, space.0, &word("arena-floor"), true);
        self.aim = theme::pointed_at(&floor).map(|point| view.place(point)).or(self.aim);
        self.advance(gui);

        let (pose, colour) = (self.poses[0].towards(self.poses[1], self.tick_share), robot_colour(1));
        stage.trail(view, self.trail.iter().copied().chain([pose.at]), colour);
        stage.fields(view, &self.arena.1, pose, Appearance::of(&self.body, colour).lit(&self.readings));
        stage.robot_in(view, pose.at, pose.ahead, Appearance::of(&self.body, colour).lit(&self.readings));
        if let Some(aim) = self.aim {
            theme::sign(ui, view.point(aim) + vec2(11.0, -14.0), icon::FLAG, 36.0, theme::HEART);
        }
        self.show_meters(ui, stage, side);
    }

    fn advance(&mut self, gui: &Gui) {
        let is_down = |key| !gui.has_dialog() && gui.input(|input| input.key_down(key) || input.key_pressed(key));
        let pressed: Vec2 = KEYS.iter().filter(|(key, _)| is_down(*key)).map(|(_, commands)| *commands).sum();
        self.aim.take_if(|aim| pressed != Vec2::ZERO || aim.distance(self.poses[1].at) < self.body.radius / 2.0);
        self.still_s = if pressed == Vec2::ZERO && self.aim.is_none() { self.still_s + gui.frame_s() } else { 0.0 };
        if self.still_s > RESTS_AFTER_S {
            return;
        }
        gui.request_repaint();
        self.tick_share += gui.frame_s() / self.body.tick;
        while self.tick_share > 1.0 {
            self.tick_share -= 1.0;
            let commands = self.aim.map_or(pressed, |aim| towards(self.poses[1], aim));
            self.simulation.set_brain(0, &self.body, &Brain::holding(&self.body, commands.into()));
            self.simulation.advance(1);
            let run = self.simulation.run_so_far(0);
            (self.poses, self.readings) = ([self.poses[1], run.end()], run.readings_at(0.0).to_vec());
            self.simulation.forget_run(0);
            self.trail.push_back(self.poses[0].at);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL_TICKS));
            // Driving at a wall presses the bumper once, and ends there.
            self.aim.take_if(|_| self.poses[1].blocked && commands.min_element() > 0.0);
        }
    }

    fn show_meters(&self, ui: &Ui, stage: &mut Stage, mut space: Row) {
        let count = self.readings.len();
        let portrait = space.top(if count <= 6 { 230.0 } else { 150.0 });
        stage.plate(portrait, theme::MAT);
        let appearance = Appearance::of(&self.body, robot_colour(1)).lit(&self.readings);
        stage.plan(portrait.shrink(0.13 * portrait.height()), appearance);
        for (index, sensor, reading, rect) in izip!(0.., &self.body.sensors, &self.readings, space.stack(count, 72.0)) {
            let (height, name) = (rect.height().max(4.0), name_of(&self.body, PartId::Sensor(index)));
            let mut row = Row(rect);
            theme::sign(ui, row.left(40.0).center(), marks::of_sense(sensor.kind).0, height.min(36.0), theme::SKY);
            let (words, bar) = row.0.split_top_bottom_at_fraction(if height >= 36.0 { 0.58 } else { 0.0 });
            if height >= 36.0 {
                theme::caption(ui, words, &name, 20.0, theme::TEXT);
            }
            let level = reading.clamp(0.0, 1.0);
            ui.painter().rect_filled(bar, 8.0, theme::BACKGROUND);
            ui.painter().rect_filled(bar.with_max_x(bar.left() + level * bar.width()), 8.0, theme::AMBER);
            // In tenths, so that noise does not keep a screen reader talking.
            let percent = 10.0 * (10.0 * level).round();
            theme::describe(ui, rect, &phrase("sensor-reads", [("sensor", name.into()), ("percent", percent.into())]));
        }
    }
}

/// Left and right commands that turn to face a point, and then drive to it nose first.
fn towards(pose: Step, aim: Vec2) -> Vec2 {
    let way = (aim - pose.at).normalize_or(pose.ahead);
    let (ahead, left) = (pose.ahead.dot(way), pose.ahead.perp_dot(way));
    let turn = 0.6 * if ahead > 0.0 { left } else { left.signum() };
    Vec2::splat(ahead.max(0.0).powi(4)) + Vec2::new(-turn, turn)
}
