//! After the arena: which starter population, if any, sends visitors.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui};

use super::{
    Screen, add_screen,
    cards::{self, Card},
};
use crate::{
    arena::Arena,
    breed::Backstage,
    evolve::{Population, trials},
    game::{
        launcher::Launcher,
        scenes::{Arenas, Scenes},
        stage::Stage,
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
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Talents>()
        .add_systems(OnEnter(Screen::Starters), (|scenes: Res<Scenes>| scenes.body.clone()).pipe(load_talents));
    add_screen(app, Screen::Starters, show_starters);
}

pub fn load_talents(
    In(body): In<Arc<Body>>,
    mut talents: ResMut<Talents>,
    arenas: Arenas,
    mut backstage: ResMut<Backstage>,
) {
    let talent = |name| {
        // A task that the body has no starters for is shown by the jeep's.
        let starters =
            Population::shipped(name, &body.name).or_else(|_| Population::shipped(name, Body::USUAL)).ok()?;
        let goal = Goal::shipped(name).ok()?;
        let arena = arenas.shipped().find(|(arena, _)| goal.arena.as_deref() == Some(arena))?.1.clone();
        let (referee, trials) =
            (Referee::new(&goal, &arena), trials(&arena, &starters.body, SAMPLE_RUNS, &mut Random::new(0)));
        let entrants = Entrant::each_with_each(&starters.body, starters.brains.first(), &trials);
        let mut runs = backstage.ground(&arena, &starters.body).simulation.run(&entrants, referee.conditions());
        runs.sort_by(|a, b| referee.score(a).total_cmp(&referee.score(b)));
        Some(Talent { name, typical_run: runs.swap_remove(SAMPLE_RUNS / 2), goal, starters, arena })
    };
    if talents.1.as_ref() != Some(&body) {
        *talents = Talents(goal::SHIPPED.names().filter_map(talent).collect(), Some(body.clone()));
    }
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
        stage.run(view, &self.starters.body, robot_colour(place), &self.typical_run, self.typical_run.seconds());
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
        is_suited && (is_tapped || gui.digits().contains(&place))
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
    if is_tapped || gui.key(Key::Enter) || gui.digits().contains(&0) {
        launcher.start(arena.clone(), Vec::new(), None);
    }
    for (place, (talent, rect)) in (1..).zip(talents.0.iter().zip(&places[1..])) {
        if talent.put(&gui, &ui, &mut stage, (place, *rect), arena, &arenas.scenes.body) {
            launcher.start(arena.clone(), Vec::new(), Some(talent.starters.clone()));
        }
    }
}
