//! Plays the game's real screens without a window, finding each control by its label.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::{Harness, kittest::Queryable};
use hatchbot::{
    breed::{Game, teach::Lesson},
    files::Home,
    game::{
        self, Machine, Opening, Picked, Screen, Session, Shown, Teaching,
        sound::{Sound, Sounds},
    },
    sim::Run,
};

use crate::common::wait_for;

pub struct Player {
    pub harness: Harness<'static, App>,
    frame_s: f32,
    /// Before the game's own zoom.
    pub window_size: egui::Vec2,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Player {
    /// On the start screen's free play, having chosen the jeep if asked.
    pub fn new(home: &Path) -> Self {
        let mut player = Self::with(home, Opening::StartScreen, 20.0);
        if player.screen() == Screen::Bodies {
            player.tap("Jeep");
        }
        player.tap("Free play");
        player
    }

    pub fn with(home: &Path, opening: Opening, frames_a_second: f32) -> Self {
        Self::on(Machine::default(), home, opening, frames_a_second)
    }

    pub fn on(machine: Machine, home: &Path, opening: Opening, frames_a_second: f32) -> Self {
        let mut app = App::new();
        app.add_plugins(StatesPlugin).insert_resource(machine);
        game::add_screens(&mut app, Home::at(home), opening).unwrap();
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.update();
            game::show_screens(app.world_mut(), ui.ctx());
        };
        let frame_s = 1.0 / frames_a_second;
        let harness = Harness::builder().with_size([1366.0, 768.0]).with_step_dt(frame_s).build_ui_state(frame, app);
        let mut player = Self { harness, frame_s, window_size: egui::vec2(1366.0, 768.0) };
        player.wait(0.6);
        player
    }

    /// On the breeding screen of a new game.
    pub fn in_game(home: &Path) -> Self {
        let mut player = Self::new(home);
        player.start_in("Bumpers");
        player
    }

    pub fn start_in(&mut self, arena: &str) {
        self.tap("Free play");
        self.tap(arena);
        self.tap("No visitors");
    }

    pub fn wait(&mut self, seconds: f32) {
        let mut frames_left = ((seconds / self.frame_s).round() as usize).max(1);
        while frames_left > 0 {
            frames_left -= 1;
            // A window tells egui its size in zoomed points.
            self.harness.set_size(self.window_size / self.harness.ctx.zoom_factor());
            self.harness.step();
            while !self.chores().are_done() {
                // No frame passes meanwhile, so that a test goes the same way however long the work takes.
                while !self.chores().are_ready() {
                    std::thread::sleep(std::time::Duration::from_millis(2));
                }
                self.harness.step();
                // What it leads to takes no tap for a moment.
                frames_left = frames_left.max((0.5 / self.frame_s) as usize);
            }
        }
    }

    fn chores(&self) -> &game::Chores {
        self.harness.state().world().resource()
    }

    /// For what happens by the real clock.
    #[track_caller]
    pub fn wait_to_see(&mut self, label: &str) {
        wait_for(label, || {
            self.wait(0.5);
            self.sees(label)
        });
    }

    pub fn sees(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    /// In egui's points. Of two controls with one label, it is the one on top.
    pub fn place_of(&self, label: &str) -> egui::Rect {
        let found = self.harness.query_all_by_label(label).last();
        found.unwrap_or_else(|| panic!("there is no `{label}` on the {:?} screen", self.screen())).rect()
    }

    pub fn controls(&self) -> Vec<egui::Rect> {
        self.harness.query_all_by_role(egui::accesskit::Role::Button).map(|control| control.rect()).collect()
    }

    pub fn tap(&mut self, label: &str) {
        self.tap_at(self.place_of(label).center());
        self.let_them_hatch();
    }

    pub fn let_them_hatch(&mut self) {
        let is_hatching =
            |player: &Self| player.harness.state().world().get_resource().is_some_and(Session::is_hatching);
        while self.screen() == Screen::Breeding
            && is_hatching(self)
            && self.harness.ctx.memory(|memory| memory.top_modal_layer().is_none())
        {
            self.wait(0.2);
        }
    }

    /// Every text that the last frame drew.
    pub fn texts(&self) -> Vec<egui::epaint::TextShape> {
        let text = |clipped: &egui::epaint::ClippedShape| {
            if let egui::Shape::Text(text) = &clipped.shape { Some(text.clone()) } else { None }
        };
        self.harness.output().shapes.iter().filter_map(text).collect()
    }

    /// Since the last call.
    pub fn heard(&mut self) -> Vec<Sound> {
        self.harness.state_mut().world_mut().resource_mut::<Sounds>().take_played()
    }

    pub fn eye(&self) -> game::Eye {
        self.harness.state().world().resource::<game::Stage>().eye
    }

    pub fn tap_at(&mut self, at: Pos2) {
        self.press(at, true);
        self.press(at, false);
        self.wait(0.5);
    }

    pub fn press(&mut self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.step();
    }

    pub fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.wait(0.5);
    }

    /// All in the next frame.
    pub fn press_together(&mut self, keys: &[Key]) {
        for (key, pressed) in itertools::iproduct!(keys.iter().copied(), [true, false]) {
            let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
            self.harness.input_mut().events.push(event);
        }
    }

    /// Drops a file on the window, in the next frame.
    pub fn let_fall(&mut self, file: PathBuf) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(file)));
    }

    /// As a keyboard does it: each letter is a key, and text as well.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            Key::from_name(&letter).into_iter().for_each(|key| self.harness.key_press(key));
            self.harness.event(Event::Text(letter));
            self.harness.step();
        }
    }

    pub fn screen(&self) -> Screen {
        *self.harness.state().world().resource::<State<Screen>>().get()
    }

    pub fn session(&self) -> &Session {
        self.harness.state().world().resource()
    }

    pub fn game(&self) -> &Game {
        self.session().game()
    }

    pub fn lesson(&self) -> &Lesson {
        &self.harness.state().world().resource::<Teaching>().lesson
    }

    /// The number of each robot entity that is marked as picked, with its shares.
    pub fn picked(&mut self) -> Vec<(usize, usize)> {
        let world = self.harness.state_mut().world_mut();
        let mut picked: Vec<_> = world
            .query::<(&Shown, &Picked)>()
            .iter(world)
            .map(|(shown, picked)| (shown.place + 1, picked.shares))
            .collect();
        picked.sort_unstable();
        picked
    }

    pub fn runs(&mut self) -> Vec<Run> {
        let world = self.harness.state_mut().world_mut();
        world
            .query::<&Shown>()
            .iter(world)
            .sort_by_key::<&Shown, _>(|shown| shown.place)
            .map(|shown| shown.run.clone())
            .collect()
    }
}
