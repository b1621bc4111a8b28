//! After the arena: which starter population, if any, sends visitors.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui, vec2};
use web_time::Instant;

use super::{
    Screen, add_screen,
    cards::{self, Card},
};
use crate::{
    arena::Arena,
    breed::Backstage,
    evolve::{Nursery, Population, trials},
    files::{self, Cause, Document, Home},
    game::{
        launcher::Launcher,
        library::Folder,
        playback::progress_bar,
        scenes::{Arenas, Scenes},
        stage::{Appearance, Stage},
        theme::{self, Gui, Page, icon},
        words::word,
    },
    picture::robot_colour,
    random::Random,
    robot::Body,
    sim::{Entrant, Run},
    task::{Goal, Referee, goal},
};

/// A starter is shown by the middling one of so many runs.
const SAMPLE_RUNS: usize = 9;
/// Of each frame, for evolving starters.
const SLICE: Duration = Duration::from_millis(50);

#[derive(Resource)]
pub struct ChosenArena(pub Arc<Arena>);

/// The shipped tasks, each with its starter population. Filled when first shown for a body.
#[derive(Resource, Default)]
pub struct Talents(pub Vec<Talent>, Option<Arc<Body>>);

pub struct Talent {
    name: &'static str,
    pub goal: Goal,
    starters: Population,
    arena: Arc<Arena>,
    typical_run: Run,
    /// Until it is done, the starters are the jeep's, and only for show.
    nursery: Option<Nursery>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Talents>()
        .add_systems(OnEnter(Screen::Starters), (|scenes: Res<Scenes>| scenes.body.clone()).pipe(load_talents));
    add_screen(app, Screen::Starters, (raise_starters, show_starters).chain());
}

pub fn load_talents(
    In(body): In<Arc<Body>>,
    mut talents: ResMut<Talents>,
    (arenas, folder): (Arenas, Res<Folder>),
    mut backstage: ResMut<Backstage>,
) {
    let talent = |name| {
        let goal = Goal::shipped(name).ok()?;
        let arena = arenas.shipped().find(|(arena, _)| goal.arena.as_deref() == Some(arena))?.1.clone();
        let own = Population::shipped_for(name, &body).or_else(|| kept_starters(&folder.home, name, &body));
        let nursery =
            (own.is_none() && goal.objection(&arena, &body).is_none()).then(|| Nursery::new(&goal, &arena, &body));
        // A task that the body has no starters for is shown by the jeep's.
        let starters = own.or_else(|| Population::shipped(name, Body::USUAL).ok())?;
        let typical_run = typical_run(&goal, &arena, &starters, &mut backstage);
        Some(Talent { name, typical_run, goal, starters, arena, nursery })
    };
    if talents.1.as_ref() != Some(&body) {
        *talents = Talents(goal::SHIPPED.names().filter_map(talent).collect(), Some(body.clone()));
    }
}

fn typical_run(goal: &Goal, arena: &Arc<Arena>, starters: &Population, backstage: &mut Backstage) -> Run {
    let (referee, trials) =
        (Referee::new(goal, arena), trials(arena, &starters.body, SAMPLE_RUNS, &mut Random::new(0)));
    let entrants = Entrant::each_with_each(&starters.body, starters.brains.first(), &trials);
    let mut runs = backstage.ground(arena, &starters.body).simulation.run(&entrants, referee.conditions());
    runs.sort_by(|a, b| referee.score(a).total_cmp(&referee.score(b)));
    runs.swap_remove(SAMPLE_RUNS / 2)
}

/// Named after all that the body is, but for its name.
fn starters_path(home: &Home, task: &str, body: &Body) -> PathBuf {
    let unnamed = Body { name: String::new(), ..body.clone() };
    home.starters().join(format!("{:08x}-{task}.ron", crc32fast::hash(unnamed.to_ron().as_bytes())))
}

/// Any that cannot be read are simply evolved again.
fn kept_starters(home: &Home, task: &str, body: &Arc<Body>) -> Option<Population> {
    let kept = Population::read(&starters_path(home, task, body)).ok()?;
    let renamed = Body { name: body.name.clone(), ..Body::clone(&kept.body) };
    (renamed == **body).then(|| Population { body: body.clone(), ..kept })
}

/// One talent after another, of those that are of use in the chosen arena.
fn raise_starters(
    gui: Res<Gui>,
    (mut talents, mut backstage): (ResMut<Talents>, ResMut<Backstage>),
    (arena, scenes, folder): (Res<ChosenArena>, Res<Scenes>, Res<Folder>),
) {
    let (began, body) = (Instant::now(), &scenes.body);
    let mut waiting = talents.0.iter_mut().filter(|talent| talent.goal.objection(&arena.0, body).is_none());
    let Some(talent) = waiting.find(|talent| talent.nursery.is_some()) else { return };
    gui.request_repaint();
    while let Some(nursery) = talent.nursery.as_mut().filter(|_| began.elapsed() < SLICE) {
        if let Some(starters) = nursery.advance(&mut backstage.ground(&talent.arena, body).simulation) {
            // If they cannot be kept, they are evolved again next time.
            let _ = files::disk::make_folder(&folder.home.starters());
            let path = starters_path(&folder.home, talent.name, body);
            if Population::read(&path).err().is_none_or(|error| error.cause != Cause::Newer) {
                let _ = files::save(&path, starters.to_ron());
            }
            talent.typical_run = typical_run(&talent.goal, &talent.arena, &starters, &mut backstage);
            (talent.starters, talent.nursery) = (starters, None);
        }
    }
}

fn show_growing(ui: &Ui, rect: Rect, progress: f32) {
    ui.painter().rect_filled(
        rect.with_max_y(rect.bottom() - 44.0).shrink(6.0),
        theme::ROUNDING / 2.0,
        theme::BACKGROUND,
    );
    let line = |down: f32, size| Rect::from_center_size(rect.center() + vec2(0.0, down), size);
    theme::sign(ui, rect.center() - vec2(0.0, 80.0), icon::EGG, 64.0, theme::AMBER);
    theme::heading(ui, line(-18.0, vec2(rect.width(), 40.0)), &word("starters-growing"), 26.0);
    progress_bar(ui.painter(), line(30.0, vec2(0.7 * rect.width(), 24.0)), progress);
}

impl Talent {
    /// Its card, which is dimmed unless that body can do the task `here`. Returns whether it was chosen, by a tap or its number.
    pub fn put(
        &self,
        gui: &Gui,
        ui: &Ui,
        stage: &mut Stage,
        (place, rect): (usize, Rect),
        here: &Arena,
        body: &Body,
    ) -> bool {
        let card = Card { arena: &self.arena, caption: &word(&format!("task-{}", self.name)), icon: None, fill: None };
        let (view, is_tapped) = card.put(ui, stage, rect);
        stage.run(
            view,
            Appearance::of(&self.starters.body, robot_colour(place)),
            &self.typical_run,
            self.typical_run.seconds(),
        );
        let is_suited = self.goal.objection(here, body).is_none();
        if !is_suited {
            let is_the_arenas_fault = self.goal.objection(here, &self.starters.body).is_some();
            cards::veil(
                ui,
                rect,
                &if is_the_arenas_fault {
                    word(&format!("task-{}-unsuited", self.name))
                } else {
                    word("task-unsensed")
                },
            );
        }
        is_suited && (is_tapped || gui.digit() == Some(place))
    }
}

fn show_starters(
    gui: Res<Gui>,
    arenas: Arenas,
    mut stage: ResMut<Stage>,
    mut launcher: Launcher,
    arena: Res<ChosenArena>,
    talents: Res<Talents>,
) {
    let (Page { ui, mut bar, body }, arena) = (gui.page(), &arena.0);
    theme::heading(&ui, bar.middle(900.0).0, &word("choose-starters"), 32.0);
    if gui.back_button(&ui, &mut bar) {
        launcher.next_screen.set(Screen::Start);
    }
    let places = cards::places(body, 1 + talents.0.len());
    let card = Card { arena, caption: &word("no-starters"), icon: Some(icon::PLAY), fill: Some(theme::GREEN) };
    let (view, is_tapped) = card.put(&ui, &mut stage, places[0]);
    (0..3).for_each(|place| cards::park(&mut stage, view, arena, &arenas.scenes.body, place));
    cards::mark_unsensed(&ui, places[0], arena, &arenas.scenes.body);
    if is_tapped || gui.key(Key::Enter) || gui.digit() == Some(0) {
        launcher.start(arena.clone(), Vec::new(), None);
    }
    for (place, (talent, rect)) in (1..).zip(talents.0.iter().zip(&places[1..])) {
        let is_chosen = talent.put(&gui, &ui, &mut stage, (place, *rect), arena, &arenas.scenes.body);
        match &talent.nursery {
            Some(nursery) if talent.goal.objection(arena, &arenas.scenes.body).is_none() => {
                show_growing(&ui, *rect, nursery.progress());
            }
            None if is_chosen => launcher.start(arena.clone(), Vec::new(), Some(talent.starters.clone())),
            _ => {}
        }
    }
}
