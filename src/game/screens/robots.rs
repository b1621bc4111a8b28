//! The shelf of kept robots, from which a new game can start.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Key, vec2};

use super::{
    Founders, Screen, add_screen,
    cards::Card,
    shelf::{self, Shelf},
};
use crate::{
    arena::{Arena, Space},
    breed::{Backstage, POPULATION, ROUND_S},
    game::{
        library::{Folder, Library},
        scenes::Arenas,
        stage::Stage,
        theme::{self, Button, Gui, Page, icon},
        words::word,
    },
    picture::robot_colour,
    random::Random,
    robot::Robot,
    sim::{Conditions, Entrant, Run},
};

#[derive(Resource, Default)]
struct Robots {
    shelf: Shelf<Kept>,
    chosen: Vec<(PathBuf, Robot)>,
}

struct Kept {
    path: PathBuf,
    robot: Robot,
    arena: std::sync::Arc<Arena>,
    run: Run,
}

pub(super) fn plugin(app: &mut App) {
    let list = |mut robots: ResMut<Robots>, folder: Res<Folder>| {
        *robots = Robots { shelf: Shelf::new(folder.home.kept_robots()), chosen: Vec::new() }
    };
    app.init_resource::<Robots>().add_systems(OnEnter(Screen::MyRobots), list);
    add_screen(app, Screen::MyRobots, show_robots);
}

fn show_robots(
    gui: Res<Gui>,
    arenas: Arenas,
    (mut stage, mut backstage): (ResMut<Stage>, ResMut<Backstage>),
    mut library: Library,
    robots: ResMut<Robots>,
    mut founders: ResMut<Founders>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Robots { shelf, chosen } = robots.into_inner();
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(300.0).0, &word("my-robots"), 34.0);
    if gui.back_button(&ui, &mut bar) {
        next_screen.set(Screen::Start);
    }
    let play = Button::new(icon::PLAY, word("play-with-them")).main().enabled(!chosen.is_empty());
    if !shelf.is_empty() && (play.put(&ui, bar.left(200.0)) || (!chosen.is_empty() && gui.key(Key::Enter))) {
        founders.0 = chosen.iter().map(|(_, robot)| robot.clone()).collect();
        next_screen.set(Screen::Start);
    }
    shelf.page_buttons(&gui, &ui, &mut bar);

    let open = |path: &PathBuf| {
        let robot = library.open(path, Robot::read)?;
        // It is shown where it was bred, if that is a shipped arena.
        let arena = arenas.all().find(|(_, arena)| arena.name == robot.bred_in).or(arenas.all().next())?.1.clone();
        let start = Space::of(&arena).start(robot.body.radius, &mut Random::new(0));
        let entrant = Entrant { body: &robot.body, brain: &robot.brain, start, seed: 0 };
        let run =
            backstage.ground(&arena, &robot.body).simulation.run(&[entrant], Conditions::lasting(ROUND_S)).pop()?;
        Some(Kept { path: path.clone(), robot, arena, run })
    };
    for (place, (Kept { path, robot, arena, run }, rect)) in shelf.page(body, open).enumerate() {
        let choice = chosen.iter().position(|(chosen, _)| chosen == path);
        let caption = if robot.name.is_empty() { &word("robot-unnamed") } else { &robot.name };
        let (view, is_tapped) = Card { arena, caption, icon: Some(icon::STAR), fill: choice.map(|_| theme::AMBER) }
            .put(&ui, &mut stage, rect);
        stage.run(view, &robot.body, robot_colour(place), run, run.seconds());
        theme::hearts(&ui, rect.center_top() + vec2(0.0, 8.0), 36.0, usize::from(choice.is_some()));
        match choice {
            Some(choice) if is_tapped => drop(chosen.remove(choice)),
            None if is_tapped && chosen.len() < *POPULATION.end() => {
                // A family has one body.
                chosen.retain(|(_, other)| other.body == robot.body);
                chosen.push((path.clone(), robot.clone()));
            }
            _ => {}
        }
    }
    if shelf.is_empty() {
        shelf::nothing_here(&ui, body, icon::STAR, &word("no-robots"));
    }
}
