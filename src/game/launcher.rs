//! Starts games, and opens saved ones.

use std::sync::Arc;

use bevy::{
    ecs::system::{RunSystemOnce, SystemParam},
    prelude::*,
};

use super::{
    Opening, SavedGame, Screen, Session, chore,
    library::Library,
    own_arenas::OwnArenas,
    scenes::Scenes,
    screens::{ChosenArena, Delivery, Founders, GameCard, Laboratory, Robots},
};
use crate::{
    arena::Arena,
    breed::{Backstage, Game, Hint, Refusal, Setup},
    evolve::{Population, Variation},
    files::{self, SaveFile},
    lab::Lab,
    random::fresh_seed,
    robot::Robot,
    task::Challenge,
};

/// An arena of more shapes can take several frames to get ready.
const QUICKLY_READY_SHAPES: usize = 300;

#[derive(SystemParam)]
pub struct Launcher<'w, 's> {
    commands: Commands<'w, 's>,
    pub library: Library<'w>,
    pub backstage: ResMut<'w, Backstage>,
    scenes: Res<'w, Scenes>,
    session: Option<Res<'w, Session>>,
    laboratory: Option<Res<'w, Laboratory>>,
    pub next_screen: ResMut<'w, NextState<Screen>>,
}

impl Launcher<'_, '_> {
    pub fn start(&mut self, arena: Arc<Arena>, founders: Vec<Robot>, starters: Option<Population>) {
        let body = founders.first().map_or(&self.scenes.body, |robot| &robot.body).clone();
        self.begin(Ok(Setup { starters, ..Setup::new(arena, body, self.seed()) }), founders);
    }

    /// Without founders, a family that has played it already carries on.
    pub fn take_up(&mut self, challenge: &Arc<Challenge>, founders: Vec<Robot>) {
        let Some(founder) = founders.first() else { return self.rejoin_or_begin(challenge.clone()) };
        self.begin(Setup::for_challenge(challenge.clone(), founder.body.clone(), self.seed()), founders);
    }

    fn rejoin_or_begin(&mut self, challenge: Arc<Challenge>) {
        let (body, class_seed) = (self.scenes.body_for(&challenge), self.library.folder.settings.class_seed);
        let setup = Setup::for_challenge(challenge.clone(), body.clone(), self.seed());
        // A game's file is named after its first arena, so the others need not be read.
        let (stem, mut paths) = (files::file_stem(&challenge.arena.name), self.library.folder.home.saved_games());
        paths.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem)));
        let is_it = move |game: &Game| {
            let is_of_class = class_seed.is_none_or(|seed| seed == game.seed());
            game.challenge() == Some(&challenge) && *game.body() == body && is_of_class && !game.is_untouched()
        };
        if self.session.as_ref().is_some_and(|session| session.is_unsaved() && is_it(session.game())) {
            return self.next_screen.set(Screen::Breeding);
        }
        let is_long = SavedGame::are_long(&paths);
        let find = move || {
            let mut games = paths.iter().filter_map(|path| SavedGame::read(path).ok());
            (games.find(|saved| is_it(&saved.game)), setup)
        };
        let play = |In((found, setup)), mut launcher: Launcher| match found {
            Some(saved) => launcher.resume(saved),
            None => launcher.begin(setup, Vec::new()),
        };
        chore::begin_if_long(is_long, &mut self.commands, find, play);
    }

    fn seed(&self) -> u64 {
        self.library.folder.settings.class_seed.unwrap_or_else(fresh_seed)
    }

    fn begin(&mut self, setup: Result<Setup, Refusal>, founders: Vec<Robot>) {
        let settings = &self.library.folder.settings;
        let (rule, population) = (settings.rule, settings.population.max(founders.len()));
        // A challenge may need brains to grow.
        let variation = |setup: &Setup| Variation {
            grow_brain: setup.variation.grow_brain || settings.variation.grow_brain,
            ..settings.variation
        };
        let setup = setup.map(|setup| Setup { rule, population, variation: variation(&setup), founders, ..setup });
        let shapes = setup.as_ref().map_or(0, |setup| setup.arena.obstacles.len() + setup.arena.floor.len());
        let mut backstage = std::mem::take(&mut *self.backstage);
        let make = move || (setup.and_then(|setup| Game::new(setup, &mut backstage)), backstage);
        let play = |In((game, backstage)), mut launcher: Launcher, mut founders: ResMut<Founders>| {
            *launcher.backstage = backstage;
            match game {
                Ok(game) => {
                    founders.0.clear();
                    launcher.play_new(game);
                }
                Err(refusal) => launcher.library.notices.add("cannot-start", refusal),
            }
        };
        chore::begin_if_long(shapes > QUICKLY_READY_SHAPES, &mut self.commands, make, play);
    }

    fn play_new(&mut self, game: Game) {
        let file = SaveFile::new_in(self.library.folder.home.games(), &game.arena().name);
        self.session.iter().for_each(|last| last.discard_if_untouched());
        self.enter(Session::new(SavedGame { game, file }));
    }

    /// The file is read again if it has changed while its card was on the screen.
    pub fn carry_on(&mut self, card: &GameCard) {
        let Some(file) = &card.file else { return self.next_screen.set(Screen::Breeding) };
        let saved = match file.path().filter(|_| file.is_changed_elsewhere()) {
            Some(path) => self.library.open(path, SavedGame::read),
            None => Some(SavedGame { game: card.game.clone(), file: file.clone() }),
        };
        saved.into_iter().for_each(|saved| self.resume(saved));
    }

    /// With no experiment, it is as it was left, or else has the paper's.
    pub fn open_lab(&mut self, lab: Option<Lab>) {
        if lab.is_some() || self.laboratory.is_none() {
            match Laboratory::open(lab) {
                Ok(laboratory) => self.commands.insert_resource(laboratory),
                Err(error) => return self.library.notices.add("cannot-start", error),
            }
        }
        self.next_screen.set(Screen::Lab);
    }

    fn resume(&mut self, SavedGame { game, file }: SavedGame) {
        let file = file.with_copies_in(self.library.folder.home.games());
        self.enter(Session::new(SavedGame { game, file }));
    }

    fn enter(&mut self, session: Session) {
        self.commands.insert_resource(session);
        if self.library.folder.progress.hint == Hint::Play {
            self.library.show_hint(Hint::Pick);
        }
        self.next_screen.set(Screen::Breeding);
    }
}

pub(super) fn open(world: &mut World, opening: Opening) {
    let open = |In(opening), mut launcher: Launcher, mut founders: ResMut<Founders>, mut own: ResMut<OwnArenas>| {
        launcher.commands.remove_resource::<Delivery>();
        match opening {
            Opening::StartScreen if launcher.library.folder.settings.body.is_none() => {
                launcher.next_screen.set(Screen::Bodies)
            }
            Opening::StartScreen => {}
            Opening::Arena(arena, file) => {
                file.into_iter().for_each(|file| own.follow(file));
                launcher.commands.insert_resource(ChosenArena(arena));
                launcher.next_screen.set(Screen::Starters);
            }
            Opening::Challenge(challenge, file) => {
                own.follow(file);
                launcher.take_up(&challenge, Vec::new());
            }
            Opening::Robot(robot) => {
                founders.0 = vec![robot];
                launcher.next_screen.set(Screen::Start);
            }
            Opening::Body(body) => {
                founders.0.clear();
                launcher.commands.run_system_cached_with(super::own_bodies::adopt, body);
            }
            Opening::Folder(folder) => {
                launcher.commands.insert_resource(Robots::in_folder(folder));
                launcher.next_screen.set(Screen::MyRobots);
            }
            Opening::Link(link) => launcher.commands.run_system_cached_with(super::welcome::follow_link, link),
            Opening::Backpack(backpack) => launcher.commands.run_system_cached_with(super::welcome::restore, backpack),
            Opening::Experiment(lab) => launcher.open_lab(Some(lab)),
            Opening::Game(saved) => launcher.resume(*saved),
        }
    };
    world.run_system_once_with(open, opening).expect("the screens' resources were added before");
}
