//! Playing by keyboard alone, by touch alone, by a screen reader's names, in silence, and at random.

use bevy_egui::egui::{
    self, Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, accesskit::Role, vec2,
};
use egui_kittest::kittest::{NodeT, Queryable};
use hatchbot::{
    arena::Arena,
    breed::Game,
    files::{Document, Home},
    game::{Opening, Screen, Session, sound::Sound},
    random::Random,
    robot::Robot,
};

use super::{
    player::Player,
    tour::{Tour, WAYS},
};
use crate::common::*;

impl Player {
    fn focused(&self) -> Option<String> {
        self.harness
            .query_all_by(|node| node.is_focused() && node.role() != Role::Window)
            .next()?
            .accesskit_node()
            .label()
    }

    fn tab(&mut self) {
        self.harness.key_press(Key::Tab);
        self.harness.step();
    }

    #[track_caller]
    fn tab_to(&mut self, label: &str) {
        let is_reached = (0..80).any(|_| {
            self.tab();
            self.focused().as_deref() == Some(label)
        });
        assert!(is_reached, "Tab does not reach `{label}`");
    }

    /// As a touch screen does it: nothing hovers, before or after.
    fn touch(&mut self, label: &str) {
        let pos = self.place_of(label).center();
        for (phase, pressed) in [(TouchPhase::Start, true), (TouchPhase::End, false)] {
            let touch = Event::Touch { device_id: TouchDeviceId(1), id: TouchId(1), phase, pos, force: None };
            let button =
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
            let events =
                if pressed { [touch, Event::PointerMoved(pos), button] } else { [touch, button, Event::PointerGone] };
            self.harness.input_mut().events.extend(events);
            self.harness.step();
        }
        self.wait(0.5);
        self.let_them_hatch();
    }
}

const A_GENERATION: [&str; 15] = [
    "Jeep",
    "Reach the flag",
    "Robot 2",
    "Robot 6",
    "Robot 8",
    "Take back robot 6",
    "Teach robot 8",
    "Put the robot here",
    "Bad",
    "Back",
    "Breed",
    "Look at robot 3",
    "See it think",
    "Keep",
    "Keep",
];

fn play_a_generation(press: impl Fn(&mut Player, &str)) {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("home")).unwrap();
    desk.write("home/settings.ron", "Settings(class_seed: 1)");
    let mut player = Player::with(&desk.path("home"), Opening::StartScreen, 20.0);
    A_GENERATION.iter().for_each(|label| press(&mut player, label));
    let (game, home) = (player.game(), Home::at(desk.path("home")));
    assert_eq!((game.shown().number, game.shown().bred_from.robots()), (2, &[1, 7][..]));
    assert_eq!(game.generations()[0].robots[7].lesson.as_ref().unwrap().events.len(), 2);
    assert_eq!(Robot::read(&home.kept_robots()[0]).unwrap().brain, game.shown().robots[2].brain);
}

#[test]
fn a_generation_is_played_by_keyboard_alone() {
    play_a_generation(|player, label| {
        player.tab_to(label);
        player.key(Key::Enter);
        player.let_them_hatch();
    });
}

#[test]
fn a_generation_is_played_by_touch_alone() {
    play_a_generation(Player::touch);
}

#[test]
fn the_keyboard_points_at_places_on_the_floor() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    player.tap("New arena");
    player.tab_to("The arena");
    for key in [Key::Enter].into_iter().chain([Key::ArrowRight; 8]).chain([Key::ArrowUp; 4]).chain([Key::Enter]) {
        player.key(key);
    }
    let arena = Arena::read(&desk.path("home/arenas/My arena.ron")).unwrap();
    let [first, second] = [0, 1].map(|place| arena.obstacles[place].outline().points[0]);
    assert!(first.distance(arena.size() / 2.0) < 80.0 && (second - first).min_element() > 200.0, "{first} {second}");
}

#[test]
fn every_control_on_every_screen_has_a_name_and_is_reached_by_tab() {
    let tour = Tour::new();
    for (way, _) in WAYS {
        let (mut player, _desk) = tour.go(way, "en");
        let is_control = |role| matches!(role, Role::Button | Role::Slider | Role::TextInput | Role::SpinButton);
        let controls = player.harness.query_all_by(|node| is_control(node.role()) && !node.is_disabled());
        let names: Vec<String> = controls.map(|node| node.accesskit_node().label().unwrap_or_default()).collect();
        assert!(!names.is_empty() && !names.contains(&String::new()), "{way}: {names:?}");
        let has_dialog = player.harness.ctx.memory(|memory| memory.top_modal_layer().is_some());
        let reached: Vec<String> = (0..names.len() + 8)
            .filter_map(|_| {
                player.tab();
                player.focused()
            })
            .collect();
        // The name of Pause changes as the run ends, and a dialog keeps the keyboard to itself.
        let missed: Vec<_> =
            names.iter().filter(|name| !reached.contains(name) && player.sees(name) && *name != "Skip").collect();
        assert!(
            if has_dialog {
                !reached.is_empty() && missed.iter().any(|name| ["Home", "Back", "Challenges"].contains(&name.as_str()))
            } else {
                missed.is_empty()
            },
            "{way}: {missed:?}"
        );
    }
}

#[test]
fn the_breeding_screen_has_at_most_eight_controls_besides_its_tiles() {
    let (mut player, _desk) =
        Tour::new().go("challenges challenge-flag robot:1 robot:2 breed robot:3 robot:4 robot:5", "en");
    for _ in 0..2 {
        let tiles: Vec<egui::Rect> = (1..=9).map(|number| player.place_of(&format!("Robot {number}"))).collect();
        let others =
            player.controls().into_iter().filter(|control| !tiles.iter().any(|tile| tile.contains(control.center())));
        assert_eq!(others.count(), 8);
        player.key(Key::V);
    }
}

#[test]
fn one_button_mutes_every_sound_for_good() {
    let desk = Desk::new();
    let mut player = Player::in_game(&desk.path("home"));
    player.heard();
    for label in ["Robot 1", "Robot 2", "Take back robot 1", "Breed", "More"] {
        player.tap(label);
    }
    assert_eq!(player.heard(), [Sound::Pick(1), Sound::Pick(2), Sound::Unpick, Sound::Tap, Sound::Hatch, Sound::Tap]);
    player.tap("Sound");
    let mut player = Player::in_game(&desk.path("home"));
    for label in ["Robot 1", "Breed", "Teach robot 1", "Bad"] {
        player.tap(label);
    }
    assert_eq!(player.heard(), []);
}

#[test]
fn with_reduced_motion_no_egg_flies() {
    let tour = Tour::new();
    let moves = |way| {
        let (mut player, _desk) = tour.go(way, "en");
        player.tap_at(player.place_of("Breed").center());
        let before = player.harness.output().shapes.clone();
        player.wait(0.2);
        assert!(player.session().is_hatching());
        player.harness.output().shapes != before
    };
    assert!(moves("carry-on robot:1") && !moves("settings about-computer calm ok carry-on robot:1"));
}

#[test]
fn five_thousand_random_taps_and_keys_across_all_screens_neither_crash_the_game_nor_lose_it() {
    use Key::*;
    let keys = [
        Num1, Num2, Num5, Num9, Enter, Space, Escape, Backspace, Delete, Tab, Z, Y, S, G, T, B, C, V, M, Plus, PageUp,
        End, ArrowUp, ArrowLeft,
    ];
    let (tour, mut random) = (Tour::new(), Random::new(1));
    // Chance alone seldom reaches the deeper screens.
    for (way, _) in WAYS {
        let (mut player, desk) = tour.go(way, "en");
        let first = Game::read(&desk.path("home/games/game.ron")).unwrap();
        desk.write("yard.ron", "Arena(size: (1500, 1500))");
        desk.write("body.ron", first.body().to_ron());
        desk.write("robot.ron", first.robot(first.at_place(0)).to_ron());
        for _ in 0..5000_usize.div_ceil(WAYS.len()) {
            let controls = player.controls();
            let anywhere = Pos2::new(random.between(0.0, 1366.0), random.between(0.0, 768.0));
            // In the same frame as the tap or key: a whole hand on the keyboard, or a file.
            let mut mashed = vec![Escape, Enter, keys[random.below(keys.len())]];
            mashed.retain(|_| random.chance(0.08));
            let file =
                ["home/games/game.ron", "yard.ron", "robot.ron", "body.ron", "home/robots"].get(random.below(300));
            let disturb = |player: &mut Player| {
                player.press_together(&mashed);
                file.into_iter().for_each(|file| player.let_fall(desk.path(file)));
            };
            match random.below(10) {
                // It lists this computer's real ports, and none of them is to be chosen.
                _ if player.sees(&hatchbot::game::words::word("choose-port")) => player.harness.key_press(Escape),
                0..6 if !controls.is_empty() => {
                    let at = controls[random.below(controls.len())].center();
                    player.press(at, true);
                    disturb(&mut player);
                    player.press(at, false);
                }
                6 => {
                    player.press(anywhere, true);
                    player.press(anywhere + vec2(90.0, -60.0) * random.below(2) as f32, false);
                }
                _ => {
                    disturb(&mut player);
                    player.harness.key_press(keys[random.below(keys.len())]);
                }
            }
            player.wait(random.between(0.1, 0.45));
        }
        let home = hatchbot::files::Home::at(desk.path("home"));
        let homes = || home.players().into_iter().map(|player| home.of_player(player));
        let saved: Vec<Game> =
            homes().flat_map(|home| home.saved_games()).map(|path| Game::read(&path).unwrap()).collect();
        let in_hand = player.harness.state().world().get_resource().map(Session::game);
        assert!(in_hand.is_none_or(|game| saved.contains(game)), "{way}");
        let still = Game::read(&desk.path("home/games/game.ron")).unwrap();
        let brains =
            |game: &Game| game.generations()[0].robots.iter().map(|robot| robot.brain.clone()).collect::<Vec<_>>();
        assert!(brains(&still) == brains(&first) && still.generations().len() >= 2, "{way}");
        assert!(homes().flat_map(|home| home.kept_robots()).all(|path| Robot::read(&path).is_ok()));
    }
}

#[test]
fn the_tour_passes_every_screen() {
    let source = include_str!("../../../src/game/screens/mod.rs");
    let screens = source.split("pub enum Screen {").nth(1).unwrap().split('}').next().unwrap().matches(',').count();
    let toured: std::collections::BTreeSet<String> =
        WAYS.iter().map(|(_, screen): &(_, Screen)| format!("{screen:?}")).collect();
    assert_eq!(toured.len(), screens);
}
