//! The game being played: its robots as entities, and its file, which follows every change.

use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::prelude::*;

use super::{
    ScreenPass, ScreenSystems, chore,
    head_start::HeadStart,
    library::Library,
    playback::Playback,
    saved_game::SavedGame,
    sound::Sound,
    stars::{Judge, Verdict},
    theme::Gui,
    unsaved::Work,
};
use crate::{
    arena::Arena,
    breed::{Backstage, Game, Generation, Refusal, Scribe},
    sim::Run,
    task::Challenge,
};

#[derive(Resource)]
pub struct Session {
    game: Game,
    work: Work,
    scribe: Arc<Mutex<Scribe>>,
    has_changed: bool,
    /// Whether Breed has been pressed, and nothing has changed since.
    is_breeding: bool,
    /// The generation that the [`Shown`] entities are of.
    on_show: Option<Generation>,
    pub(super) playback: Playback,
    /// How long the screen's robots have been hatching, while they are.
    pub(super) hatching_s: Option<f32>,
    pub(super) judge: Option<Arc<Judge>>,
    head_start: HeadStart,
}

/// A robot on the screen.
#[derive(Component)]
pub struct Shown {
    /// From 0.
    pub place: usize,
    pub run: Run,
    /// In a challenge.
    pub(super) verdict: Option<Verdict>,
}

#[derive(Component)]
pub struct Picked {
    pub shares: usize,
}

#[derive(Message)]
pub enum Tap {
    Pick(Entity),
    TakeBack(Entity),
    Breed,
}

impl Session {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How much of a robot's trial has been shown.
    pub fn seconds_shown(&self, place: usize) -> f32 {
        self.playback.seconds_for(place)
    }

    pub fn is_hatching(&self) -> bool {
        self.hatching_s.is_some()
    }

    /// Whatever is done to it is saved at the end of the frame.
    pub(super) fn change(&mut self) -> &mut Game {
        (self.has_changed, self.is_breeding, self.hatching_s) = (true, false, None);
        self.head_start.cancel();
        &mut self.game
    }

    pub(super) fn rebuild_arena(&mut self, arena: &Arc<Arena>) -> Result<(), Refusal> {
        self.on_show = None;
        self.change().rebuild_arena(arena)
    }

    pub(super) fn replace_challenge(&mut self, challenge: &Arc<Challenge>) -> Result<(), Refusal> {
        self.on_show = None;
        self.change().replace_challenge(challenge.clone())
    }

    fn breed(&mut self, commands: &mut Commands, backstage: &mut Backstage) {
        let Some(bred) = self.head_start.take(&self.game) else {
            self.hatching_s = self.change().breed(backstage).ok().map(|()| 0.0);
            return;
        };
        self.is_breeding = true;
        chore::wait_for(commands, bred, |In(bred): In<Game>, mut session: ResMut<Self>| {
            // Another game may have been opened meanwhile.
            if session.is_breeding {
                *session.change() = bred;
                session.hatching_s = Some(0.0);
            }
        });
    }

    /// A game in which nothing was done is not worth its place on the shelf.
    pub(super) fn discard_if_untouched(&self) {
        if self.game.is_untouched() {
            self.work.give_up();
            self.work.file().discard_if_made_here();
        }
    }

    /// Whether the disk has refused the game as it is now.
    pub(super) fn is_unsaved(&self) -> bool {
        self.work.is_unsaved()
    }

    /// What reading that file would give, if it holds just this game.
    pub(super) fn as_read_from(&self, path: &Path) -> Option<SavedGame> {
        let file = self.work.file();
        (file.path() == Some(path) && !self.is_unsaved() && !file.is_changed_elsewhere())
            .then(|| SavedGame { game: self.game.clone(), file })
    }

    pub(super) fn new(SavedGame { game, file }: SavedGame) -> Self {
        let scribe = Arc::<Mutex<Scribe>>::default();
        if chore::HAS_THREADS {
            // The first save of a long game would otherwise write out every generation.
            let (scribe, mut game) = (scribe.clone(), game.clone());
            chore::aside(async move { text_of(&mut game, &scribe) }).detach();
        }
        Self {
            game,
            has_changed: file.path().is_none(),
            is_breeding: false,
            work: Work::in_file(file),
            scribe,
            on_show: None,
            playback: Playback::default(),
            hatching_s: None,
            judge: None,
            head_start: HeadStart::default(),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let show = || (show_generation, mark_picks).chain().run_if(resource_exists::<Session>);
    let change = (pick_robots, save_changes).chain().run_if(resource_exists::<Session>);
    app.init_resource::<Backstage>()
        .add_message::<Tap>()
        .add_systems(ScreenPass, show().in_set(ScreenSystems::CatchUp))
        .add_systems(ScreenPass, (change, show()).chain().in_set(ScreenSystems::Apply));
}

fn text_of(game: &mut Game, scribe: &Mutex<Scribe>) -> String {
    scribe.lock().unwrap_or_else(PoisonError::into_inner).text_of(game)
}

fn pick_robots(
    mut commands: Commands,
    mut taps: MessageReader<Tap>,
    robots: Query<&Shown>,
    mut session: ResMut<Session>,
    mut backstage: ResMut<Backstage>,
    gui: Res<Gui>,
) {
    for tap in taps.read() {
        let hearts = session.game.picks.robots().len();
        match *tap {
            Tap::Pick(robot) if let Ok(robot) = robots.get(robot) => session.change().picks.tap(robot.place),
            Tap::TakeBack(robot) if let Ok(robot) = robots.get(robot) => session.change().picks.take_back(robot.place),
            Tap::Breed if !session.game.picks.robots().is_empty() => session.breed(&mut commands, &mut backstage),
            _ => {}
        }
        match session.game.picks.robots().len() {
            _ if matches!(tap, Tap::Breed) => {}
            now if now < hearts => gui.cue(Sound::Unpick),
            now => gui.cue(Sound::Pick(now as u8)),
        }
    }
}

fn save_changes(session: ResMut<Session>, mut library: Library, gui: Res<Gui>) {
    let session = session.into_inner();
    if !std::mem::take(&mut session.has_changed) {
        return;
    }
    gui.request_repaint();
    session.head_start.begin(&session.game);
    session.work.save(text_of(&mut session.game, &session.scribe), &mut library);
}

fn show_generation(
    mut commands: Commands,
    session: ResMut<Session>,
    mut backstage: ResMut<Backstage>,
    library: Library,
    robots: Query<Entity, With<Shown>>,
) {
    let Session { game, on_show, playback, judge, .. } = session.into_inner();
    if on_show.as_ref().is_some_and(|on_show| on_show.runs_like(game.shown())) {
        return;
    }
    robots.iter().for_each(|robot| commands.entity(robot).despawn());
    if judge.as_ref().map(|judge| &judge.challenge) != game.challenge() {
        *judge = game.challenge().map(|challenge| Judge::new(challenge).into());
    }
    let judged = judge.as_ref().map(|judge| (judge, judge.star_limits(game, game.shown(), &mut backstage)));
    for (place, run) in game.runs(&mut backstage).into_iter().enumerate() {
        commands.spawn(Shown {
            place,
            verdict: judged.as_ref().map(|(judge, limits)| judge.verdict(&run, limits[place])),
            run,
        });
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
