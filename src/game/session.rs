//! The game being played: its robots as entities, and its file, which follows every change.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::{
    Opening, Screen, ScreenPass, ScreenSystems, library::Library, playback::Playback, scenes::Scenes,
    screens::Founders, theme::Gui,
};
use crate::{
    arena::Arena,
    breed::{Game, Generation, Setup},
    files::{Document, SaveFile, Saved},
    random::fresh_seed,
    robot::Robot,
    sim::{Run, Simulation},
};

#[derive(Resource)]
pub struct Session {
    game: Game,
    file: SaveFile,
    has_changed: bool,
    /// Why the last save failed, if it did.
    pub(super) unsaved: Option<String>,
    /// The generation that the [`Shown`] entities are of.
    on_show: Option<Generation>,
    pub(super) playback: Playback,
}

/// A robot on the screen.
#[derive(Component)]
pub struct Shown {
    /// From 0.
    pub place: usize,
    pub run: Arc<Run>,
}

#[derive(Component)]
pub struct Picked {
    pub shares: usize,
}

/// They take effect in order, so Enter breeds from keys pressed in the same frame.
#[derive(Message)]
pub enum Tap {
    Pick(Entity),
    TakeBack(Entity),
    Breed,
}

/// The simulation of the arena that was last played in.
#[derive(Resource, Default)]
pub struct Simulations(Option<(Arc<Arena>, Simulation)>);

impl Simulations {
    pub fn of(&mut self, arena: &Arc<Arena>) -> &mut Simulation {
        self.0.take_if(|(known, _)| known != arena);
        &mut self.0.get_or_insert_with(|| (arena.clone(), Simulation::new(arena))).1
    }
}

impl Session {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How much of a robot's trial has been shown.
    pub fn seconds_shown(&self, place: usize) -> f32 {
        self.playback.seconds_for(place)
    }

    /// Whatever is done to it is saved at the end of the frame.
    pub(super) fn change(&mut self) -> &mut Game {
        self.has_changed = true;
        &mut self.game
    }

    fn new(game: Game, file: SaveFile, has_changed: bool) -> Self {
        Self { game, file, has_changed, unsaved: None, on_show: None, playback: Playback::default() }
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (pick_robots, save_changes, show_generation, mark_picks).chain().run_if(resource_exists::<Session>);
    app.init_resource::<Simulations>()
        .add_message::<Tap>()
        .add_systems(ScreenPass, systems.in_set(ScreenSystems::Apply));
}

/// Starts games and opens saved ones.
#[derive(bevy::ecs::system::SystemParam)]
pub struct Launcher<'w, 's> {
    commands: Commands<'w, 's>,
    pub library: Library<'w>,
    scenes: Res<'w, Scenes>,
    pub next_screen: ResMut<'w, NextState<Screen>>,
}

impl Launcher<'_, '_> {
    pub fn start(&mut self, arena: Arc<Arena>, founders: Vec<Robot>) {
        let settings = &self.library.folder.settings;
        let body = founders.first().map_or(&self.scenes.body, |robot| &robot.body).clone();
        let (rule, population) = (settings.rule, settings.population.max(founders.len()));
        let file = SaveFile::new_in(self.library.folder.home.games(), &arena.name);
        match Game::new(Setup { rule, population, founders, ..Setup::new(arena, body, fresh_seed()) }) {
            Ok(game) => self.enter(Session::new(game, file, true)),
            Err(refusal) => self.library.notices.add("cannot-start", refusal),
        }
    }

    /// The file is read afresh, since it may have changed while its card was on the screen.
    /// With no file, it is back to the game in hand.
    pub fn carry_on(&mut self, path: Option<&Path>) {
        let Some(path) = path else { return self.next_screen.set(Screen::Breeding) };
        if let Some(game) = self.library.open(path, Game::read) {
            self.resume(game, path.to_owned());
        }
    }

    fn resume(&mut self, game: Game, path: PathBuf) {
        let file = SaveFile::existing(path, self.library.folder.home.games());
        self.enter(Session::new(game, file, false));
    }

    fn enter(&mut self, session: Session) {
        self.commands.insert_resource(session);
        self.next_screen.set(Screen::Breeding);
    }
}

pub(super) fn open(world: &mut World, opening: Opening) {
    let open = |In(opening), mut launcher: Launcher, mut founders: ResMut<Founders>| match opening {
        Opening::StartScreen => {}
        Opening::Arena(arena) => launcher.start(arena, Vec::new()),
        Opening::Robot(robot) => founders.0 = vec![robot],
        Opening::Game(game, path) => launcher.resume(*game, path),
    };
    world.run_system_once_with(open, opening).expect("the screens' resources were added before");
}

fn pick_robots(mut taps: MessageReader<Tap>, robots: Query<&Shown>, mut session: ResMut<Session>) {
    for tap in taps.read() {
        match *tap {
            Tap::Pick(robot) if let Ok(robot) = robots.get(robot) => session.change().picks.tap(robot.place),
            Tap::TakeBack(robot) if let Ok(robot) = robots.get(robot) => session.change().picks.take_back(robot.place),
            Tap::Breed if !session.game.picks.robots().is_empty() => drop(session.change().breed()),
            _ => {}
        }
    }
}

fn save_changes(session: ResMut<Session>, mut library: Library, gui: Res<Gui>) {
    let session = session.into_inner();
    if !std::mem::take(&mut session.has_changed) {
        return;
    }
    gui.request_repaint();
    let was_failing = session.unsaved.take().is_some();
    match session.file.save(session.game.to_ron()) {
        Ok(Saved::InPlace) => {}
        Ok(Saved::AsCopy(path)) => library.notices.add("save-copied", path.display()),
        Err(error) => {
            // It is said once. After that a warning sign stays up, and each change tries again.
            if !was_failing {
                library.notices.add("save-failed", &error);
            }
            session.unsaved = Some(error.to_string());
        }
    }
}

fn show_generation(
    mut commands: Commands,
    session: ResMut<Session>,
    mut simulations: ResMut<Simulations>,
    library: Library,
    robots: Query<Entity, With<Shown>>,
) {
    let Session { game, on_show, playback, .. } = session.into_inner();
    if on_show.as_ref().is_some_and(|on_show| on_show.runs_like(game.shown())) {
        return;
    }
    robots.iter().for_each(|robot| commands.entity(robot).despawn());
    for (place, run) in game.runs(simulations.of(game.arena())).into_iter().enumerate() {
        commands.spawn(Shown { place, run: Arc::new(run) });
    }
    playback.restart(game.shown().seconds, library.folder.settings.turns(game.shown().robots.len()));
    *on_show = Some(game.shown().clone());
}

fn mark_picks(mut commands: Commands, session: Res<Session>, robots: Query<(Entity, &Shown, Option<&Picked>)>) {
    for (robot, shown, picked) in robots {
        match session.game.picks.shares(shown.place) {
            shares if shares == picked.map_or(0, |picked| picked.shares) => {}
            0 => drop(commands.entity(robot).remove::<Picked>()),
            shares => drop(commands.entity(robot).insert(Picked { shares })),
        }
    }
}
