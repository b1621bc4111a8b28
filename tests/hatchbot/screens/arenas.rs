//! The player's own arenas: following their files, and the editor.

use std::fs;

use bevy_egui::egui::{self, Event, Key, Pos2};
use hatchbot::{
    arena::{Arena, Mark, Obstacle},
    files::{Document, Home},
    game::{Editor, Opening, Screen},
    random::Random,
};

use super::player::Player;
use crate::common::*;

fn with_post_at(x: usize) -> String {
    format!("// Mine.\nArena(name: \"Yard\", size: (2000, 2000), obstacles: [Circle(at: ({x}, 900), radius: 80)])")
}

fn desk_with(arena: &str) -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("home/arenas")).unwrap();
    desk.write("home/arenas/yard.ron", arena);
    desk
}

impl Player {
    fn edited(&self) -> &Arena {
        self.harness.state().world().resource::<Editor>().arena()
    }

    /// By its shares of the space that the arena is drawn in.
    pub fn on_floor(&self, across: f32, down: f32) -> Pos2 {
        self.place_of("The arena").lerp_inside(egui::vec2(across, down))
    }

    fn tap_floor(&mut self, across: f32, down: f32) {
        self.tap_at(self.on_floor(across, down));
    }

    fn drag(&mut self, way: &[Pos2]) {
        self.press(way[0], true);
        for point in way {
            self.harness.event(Event::PointerMoved(*point));
            self.harness.step();
        }
        self.press(way[way.len() - 1], false);
        self.wait(0.2);
    }
}

#[test]
fn every_way_of_saving_shows_within_a_second_and_the_family_stays() {
    let desk = desk_with(&with_post_at(500));
    let file = desk.path("home/arenas/yard.ron");
    for litter in [".yard.ron.swp", "yard.ron~", "#yard.ron#", "yard.ron.bak"] {
        desk.write(&format!("home/arenas/{litter}"), with_post_at(1).replace("Yard", "Litter"));
    }
    let mut player = Player::new(&desk.path("home"));
    assert!(!player.sees("Litter"));
    player.start_in("Yard");
    for label in ["Robot 2", "Breed", "Robot 7"] {
        player.tap(label);
    }
    let before = player.game().clone();
    for save in 0..9 {
        let text = with_post_at(510 + save);
        match save % 3 {
            0 => fs::write(&file, &text).unwrap(),
            1 => fs::write(desk.path("new"), &text).and_then(|()| fs::rename(desk.path("new"), &file)).unwrap(),
            _ => {
                fs::remove_file(&file).unwrap();
                player.wait(0.4 * save as f32);
                fs::write(&file, &text).unwrap();
            }
        }
        player.wait(0.5);
        assert_eq!(**player.game().arena(), arena(&text), "save {save}");
    }
    let (game, ancestors) = (player.game().clone(), &before.generations()[0]);
    assert_eq!((&game.shown().robots, game.generations().len()), (&before.shown().robots, 2));
    assert!(game.generations()[0] == *ancestors && game.arena_of(ancestors) == before.arena());
    assert_eq!(player.picked(), [(7, 1)]);
    assert_eq!(player.runs(), game.runs(&mut Default::default()));

    fs::write(&file, &with_post_at(700)[..60]).unwrap();
    player.wait(0.5);
    assert!(player.sees("line 2: ") && *player.game() == game);
    fs::write(&file, with_post_at(700)).unwrap();
    player.wait(0.5);
    assert!(!player.sees("line 2: ") && **player.game().arena() == arena(&with_post_at(700)));
}

#[test]
fn a_lesson_outlives_a_change_to_its_arenas_file() {
    let desk = Desk::new();
    desk.write("yard.ron", with_post_at(500));
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("yard.ron")).unwrap(), 20.0);
    for label in ["No visitors", "Teach robot 3", "Bad"] {
        player.tap(label);
    }
    let taught = player.game().shown().robots[2].clone();
    desk.write("yard.ron", with_post_at(900).replace("size:", "challenge: \"Find the post\", size:"));
    player.wait(0.5);
    assert!(player.screen() == Screen::Breeding && player.sees("Find the post"));
    assert!(
        player.game().shown().robots[2].brain == taught.brain && player.game().generations()[0].robots[2] == taught
    );
}

#[test]
fn a_dropped_arena_stays_on_the_start_screen_and_many_arenas_take_pages() {
    let desk = desk_with("Arena(size: (2, 2))");
    desk.write("gift.ron", with_post_at(500));
    let mut player = Player::in_game(&desk.path("home"));
    player.let_fall(desk.path("gift.ron"));
    player.wait(0.6);
    assert!(player.screen() == Screen::Start && player.sees("Yard"));
    assert!(player.sees("yard.ron") && player.sees("line 1: "), "the broken one says what is wrong");

    (0..7)
        .for_each(|number| desk.write(&format!("home/arenas/{number}.ron"), format!("Arena(size: (900, 90{number}))")));
    let mut player = Player::new(&desk.path("home"));
    assert!(player.sees("Yard") && !player.sees("yard.ron"));
    player.tap("Show more");
    assert!(player.sees("yard.ron") && !player.sees("Bumpers"));
}

#[test]
fn a_crowded_arena_is_got_ready_and_bred_in_behind_a_sign_and_follows_its_file_meanwhile() {
    let post =
        |place: usize| format!("Circle(at: ({}, {}), radius: 40)", 500 + place % 20 * 500, 500 + place / 20 * 500);
    let posts = (0..400).map(post).collect::<Vec<_>>().join(", ");
    let desk = desk_with(&format!("Arena(name: \"Yard\", size: (11000, 11000), obstacles: [{posts}])"));
    let mut player = Player::new(&desk.path("home"));
    player.tap("Yard");
    for (label, generations, side_mm) in [("No visitors", 1, 12_000.0), ("Breed", 2, 13_000.0)] {
        let at = player.place_of(label).center();
        [true, false].into_iter().for_each(|is_down| player.press(at, is_down));
        assert!(player.sees("One moment"), "{label}");
        desk.edit("home/arenas/yard.ron", &format!("size: ({}", side_mm - 1000.0), &format!("size: ({side_mm}"));
        player.wait(1.0);
        player.let_them_hatch();
        assert!(!player.sees("One moment"));
        assert_eq!((player.game().shown().number, player.game().arena().size.0), (generations, side_mm));
        player.tap("Robot 1");
    }
}

#[test]
fn a_stroke_keeps_the_moves_that_come_along_with_its_press_and_its_release() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    ["New arena", "Line"].into_iter().for_each(|label| player.tap(label));
    let way = [(0.2, 0.8), (0.4, 0.2), (0.6, 0.8), (0.8, 0.2)].map(|(across, down)| player.on_floor(across, down));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    player.harness.input_mut().events.extend([Event::PointerMoved(way[0]), button(way[0], true)]);
    player.harness.input_mut().events.extend(way[1..3].iter().map(|to| Event::PointerMoved(*to)));
    player.wait(0.1);
    player.harness.input_mut().events.extend([Event::PointerMoved(way[3]), button(way[3], false)]);
    player.wait(0.5);
    assert_eq!(player.edited().floor[0].places().len(), 4);
}

#[test]
fn taps_alone_make_move_turn_resize_and_delete() {
    let desk = Desk::new();
    let mut player = Player::new(&desk.path("home"));
    for label in ["New arena", "Block"] {
        player.tap(label);
    }
    player.tap_floor(0.3, 0.3);
    for label in ["Left", "Left", "Bigger", "Red", "Wall"] {
        player.tap(label);
    }
    for (across, down) in [(0.7, 0.2), (0.9, 0.2), (0.9, 0.5)] {
        player.tap_floor(across, down);
    }
    player.tap("Line");
    for (across, down) in [(0.2, 0.6), (0.5, 0.6), (0.5, 0.9), (0.2, 0.9), (0.2, 0.6)] {
        player.tap_floor(across, down);
    }
    for (tool, across) in [("Lamp", 0.6), ("Start", 0.8), ("Rub out", 0.6)] {
        player.tap(tool);
        player.tap_floor(across, 0.8);
    }
    player.tap("Move");
    player.tap_floor(0.3, 0.3);
    player.tap_floor(0.5, 0.3);
    let made = player.edited().clone();
    let [Obstacle::Box { at, size, angle, colour }, Obstacle::Wall { points, .. }] = &made.obstacles[..] else {
        panic!()
    };
    assert_eq!((at.0, at.1 % 50.0, *size, *angle, points.len()), (1200.0, 0.0, (360.0, 180.0), 30.0, 3));
    assert_eq!(colour.unwrap().to_string(), "red");
    assert!(
        matches!(made.floor[..], [Mark::Line { closed: true, .. }]) && made.lights.is_empty() && made.starts.len() == 1
    );

    player.tap("Post");
    player.tap_floor(0.8, 0.8);
    assert!(player.sees("That will not work") && *player.edited() == made, "it would cover the start");
    (0..2).for_each(|_| player.tap("Undo"));
    assert_eq!(player.edited().lights.len(), 1);
    (0..2).for_each(|_| player.tap("Redo"));
    assert_eq!(desk.read("home/arenas/My arena.ron"), made.to_ron());

    for label in ["Print", "Letter", "Just the plan"] {
        player.tap(label);
    }
    player.wait_to_see("It is saved here");
    assert!(fs::read(desk.path("home/exports/My arena.pdf")).unwrap().starts_with(b"%PDF"));
    player.wait(0.5);
    for label in ["OK", "Back", "Change My arena"] {
        player.tap(label);
    }
    assert_eq!(*player.edited(), made);
    for label in ["Throw away", "Keep it", "Wider", "Throw away", "Throw away", "OK"] {
        player.tap(label);
    }
    assert!(!player.sees("My arena") && desk.read("home/arenas/My arena.deleted").contains("2600"));
}

#[test]
fn a_designer_draws_freehand_and_types_numbers_in_a_copy_of_a_hand_written_file() {
    let desk = desk_with(&with_post_at(1000));
    let mut player = Player::new(&desk.path("home"));
    player.tap("Change Yard");
    player.tap_floor(0.5, 0.55);
    player.tap("Radius, mm");
    player.type_text("137");
    player.key(Key::Enter);
    player.tap("Line");
    let ring = (0..=40_u8).map(|step| egui::Vec2::angled(f32::from(step) * 0.157) * 200.0);
    player.drag(&ring.map(|way| player.on_floor(0.5, 0.5) + way).collect::<Vec<_>>());

    assert_eq!(desk.read("home/arenas/yard.ron"), with_post_at(1000));
    let copy = Arena::read(&desk.path("home/arenas/Yard by me.ron")).unwrap();
    assert!(matches!(copy.obstacles[..], [Obstacle::Circle { at: (1000.0, 900.0), radius: 137.0, .. }]));
    let [Mark::Line { points, closed: true, smooth: true, .. }] = &copy.floor[..] else { panic!("{copy:?}") };
    assert!((20..=41).contains(&points.len()) && points.iter().all(|(x, y)| x.fract() == 0.0 && y.fract() == 0.0));
}

#[test]
fn whatever_is_done_in_the_editor_its_file_holds_and_gives_back() {
    let keys = [Key::Z, Key::Y, Key::Delete];
    let leave = ["Back", "Play here", "Print", "Throw away"];
    for (seed, start) in ["New arena", "Change Two roads", "Change Lamp", "Change Rooms"].into_iter().enumerate() {
        let (desk, mut random) = (Desk::new(), Random::new(seed as u64));
        let mut player = Player::new(&desk.path("home"));
        player.tap(start);
        let first = player.edited().clone();
        for _ in 0..150 {
            let mut anywhere = || player.on_floor(random.between(0.0, 1.0), random.between(0.0, 1.0));
            let way = [anywhere(), anywhere(), anywhere(), anywhere()];
            let mut controls = player.controls();
            controls
                .retain(|control| leave.iter().all(|label| !player.sees(label) || player.place_of(label) != *control));
            let at = if random.chance(0.5) { way[0] } else { controls[random.below(controls.len())].center() };
            match random.below(10) {
                0 => player.harness.key_press(keys[random.below(keys.len())]),
                1 | 2 => player.drag(&way),
                _ => [true, false].into_iter().for_each(|pressed| player.press(at, pressed)),
            }
            player.wait(0.1);
            if let [file] = &Home::at(desk.path("home")).own_arenas()[..] {
                assert_eq!(Arena::open(file, 90.0).unwrap(), *player.edited());
            }
        }
        let made = player.edited().clone();
        assert!(made != first && Home::at(desk.path("home")).own_arenas().len() == 1);
        player.tap("Back");
        player.tap(&format!("Change {}", made.name));
        assert_eq!(*player.edited(), made);
    }
}

#[test]
fn a_paused_game_asks_for_hardly_a_frame_and_still_follows_its_arenas_file() {
    let desk = desk_with(&with_post_at(500));
    desk.write("home/progress.ron", "Progress(hint: Done)");
    let mut player = Player::with(&desk.path("home"), Opening::of(&desk.path("home/arenas/yard.ron")).unwrap(), 60.0);
    let frames_wanted = |player: &mut Player, seconds: usize| {
        let is_another_wanted = |_: &usize| {
            player.wait(1.0 / 60.0);
            player.harness.ctx.has_requested_repaint()
        };
        (0..60 * seconds).filter(is_another_wanted).count()
    };
    player.tap("No visitors");
    assert_eq!(frames_wanted(&mut player, 1), 60);
    player.tap("Pause");
    let at_rest = frames_wanted(&mut player, 10);
    assert!(at_rest < 50, "{at_rest} frames");
    desk.write("home/arenas/yard.ron", with_post_at(700));
    player.wait(0.5);
    assert_eq!(**player.game().arena(), arena(&with_post_at(700)));
}
