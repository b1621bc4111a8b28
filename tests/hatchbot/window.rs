//! The real program in a real window, on a display of its own.

use std::{thread::sleep, time::Duration};

use bevy_egui::egui::{Pos2, vec2};
use hatchbot::{
    arena::Arena,
    breed::Game,
    brick::{Brick, hub_plugs},
    files::{Document, Home},
    robot::{Body, Robot},
};

use crate::{
    common::*,
    real_window::{Display, Window, is_near},
    sending::stand_in::{Manner, Place, StandIn},
};

const PICKED_FRAME: [u8; 3] = [0xFF, 0xCB, 0x3D];
const MAIN_BUTTON: [u8; 3] = [0x4A, 0xDE, 0x80];
const FLOOR: [u8; 3] = [0xFB, 0xF8, 0xEF];

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn two_generations_are_played_by_mouse() {
    let mut window = Window::open();
    window.click("Bumpers");
    window.click("No visitors");
    window.wait_for_save("the first generation", |game| game.shown().number == 1);
    for (generation, picks) in [(2, [1, 5, 9]), (3, [3, 3, 8])] {
        let before = window.display.screenshot();
        wait_for("the robots to move", || window.display.screenshot() != before);
        window.click("Skip");
        picks.iter().for_each(|number| window.click(&format!("Robot {number}")));
        window.display.run("xdotool", "mousemove 0 0");
        wait_for("the picked tiles' frames", || {
            let screenshot = window.display.screenshot();
            (1..=9).all(|number| {
                let Pos2 { x, y } = window.twin.place_of(&format!("Robot {number}")).center_bottom();
                let pixel = screenshot.pixel(x as u32, y as u32 - 3).unwrap();
                is_near(&[pixel.red(), pixel.green(), pixel.blue()], PICKED_FRAME) == picks.contains(&number)
            })
        });
        window.click("Breed");
        window.wait_for_save("the next generation", |game| {
            game.shown().number == generation && game.shown().bred_from.robots() == picks.map(|number| number - 1)
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn the_toy_world_keeps_to_its_tiles_and_a_pick_is_plain_in_greyscale_in_both_views() {
    let mut window = Window::open();
    for label in ["Bumpers", "No visitors", "Skip", "Robot 5", "More", "Camera", "Ride along", "Done"] {
        window.click(label);
    }
    let mut floors = Vec::new();
    for view in ["2D", "3D"] {
        let screenshot = window.display.screenshot();
        let colour = |Pos2 { x, y }| {
            screenshot.pixel(x as u32, y as u32).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).unwrap()
        };
        let grey =
            |at| colour(at).iter().zip([0.3, 0.59, 0.11]).map(|(level, share)| f32::from(*level) * share).sum::<f32>();
        let [plain, picked] = [4, 5].map(|number| window.twin.place_of(&format!("Robot {number}")));
        assert!(grey(picked.center_bottom() - vec2(0.0, 3.0)) > 3.0 * grey(plain.center_bottom() - vec2(0.0, 3.0)));
        let gap =
            (0..40).map(|step| plain.right_top().lerp(picked.left_bottom(), 0.5) + vec2(0.0, 4.0 * step as f32 - 80.0));
        assert!(
            gap.into_iter().all(|at| is_near(&colour(at), [0x1B, 0x22, 0x3A])),
            "something spills between the tiles"
        );
        // The rim's bricks are the only strong blue.
        let is_rim = |pixel: &&[u8]| pixel[2] > 190 && pixel[2] - 110 > pixel[0] && pixel[1] < 140;
        floors.push((window.display.pixels_of(FLOOR), screenshot.data().chunks(4).filter(is_rim).count()));
        window.click(view);
    }
    assert!(floors.iter().all(|(floor, _)| *floor > 50_000) && floors[0].1 > floors[1].1 + 3000, "{floors:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn a_robot_is_taught_and_bred_from() {
    let mut window = Window::open();
    for label in ["Bumpers", "No visitors", "Teach robot 4", "Bad", "Put the robot here", "Good", "Bad", "Back"] {
        window.click(label);
    }
    window.wait_for_save("the lesson", |game| {
        let robot = &game.shown().robots[3];
        robot.is_taught() && robot.lesson.as_ref().is_some_and(|lesson| lesson.events.len() == 4)
    });
    window.click("Robot 4");
    window.click("Breed");
    window.wait_for_save("the taught robot's children", |game| {
        let (taught, family) = (&game.generations()[0].robots[3].brain, &game.shown().robots);
        game.shown().number == 2
            && family[0].is_taught()
            && family.iter().all(|robot| changed_weights(&robot.brain, taught) <= 10)
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn a_jeep_is_bred_moved_to_the_spike_body_and_sent_to_a_hub() {
    let (mut window, hub) = (Window::open(), StandIn::new(Brick::Spike, Manner::Willing));
    hub.plug(&hub_plugs(&Body::shipped("spike").unwrap()));
    for label in ["Bumpers", "Obstacle avoiders", "Robot 1", "Breed", "Look at robot 2", "To LEGO", "SPIKE Prime"] {
        window.click(label);
    }
    window.twin.wait_to_see("% alike");
    wait_for("the Next button", || window.display.pixels_of(MAIN_BUTTON) > 10_000);
    for label in ["Next", "Slot before", "Port"] {
        window.click(label);
    }
    window.display.run("xdotool", "search --name Hatchbot windowfocus sleep 0.5");
    window.display.run("xdotool", &format!("type --delay 60 {}", hub.path()));
    window.click("OK");
    // The twin has been given no port, and must not look for a hub.
    window.point_at(window.twin.place_of("Send").center());
    wait_for("the hub to be given the program", || !hub.stored().is_empty() && hub.is_free());

    let game = Game::read(&Home::at(window.desk.path("home")).saved_games()[0]).unwrap();
    assert_eq!((game.shown().number, &*game.body().name), (2, "jeep"));
    window.desk.write("jeep.ron", Robot { name: "Jeep".into(), ..game.robot(game.at_place(1)) }.to_ron());
    window.desk.ok("export jeep.ron --body spike --brick spike -o jeep.py");
    let (place, program) = hub.stored().remove(0);
    let after_name = |text: String| text.split_once("import").unwrap().1.to_owned();
    assert_eq!(place, Place::Slot(18));
    assert_eq!(after_name(String::from_utf8(program).unwrap()), after_name(window.desk.read("jeep.py")));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn an_arena_is_drawn_saved_bred_in_and_then_changed_in_its_file() {
    let mut window = Window::open();
    window.click("New arena");
    window.point_at(window.twin.on_floor(0.5, 0.5));
    window.click("Line");
    let way =
        [(0.2, 0.2), (0.5, 0.15), (0.8, 0.3), (0.8, 0.8)].map(|(across, down)| window.twin.on_floor(across, down));
    let moves = way.map(|Pos2 { x, y }| format!("mousemove {x:.0} {y:.0} sleep 0.3"));
    window
        .display
        .run("xdotool", &format!("{} mousedown 1 sleep 0.3 {} mouseup 1 sleep 1", moves[0], moves[1..].join(" ")));
    for label in ["Play here", "No visitors", "Robot 2", "Breed"] {
        window.click(label);
    }
    let drawn = Arena::read(&window.desk.path("home/arenas/My arena.ron")).unwrap();
    assert_eq!((drawn.obstacles.len(), drawn.floor[0].places().len()), (1, 4));
    window.wait_for_save("the second round", |game| game.shown().number == 2 && **game.arena() == drawn);

    // Nothing moves after this, so the window has only the file to wake for.
    window.click("Skip");
    window.desk.edit("home/arenas/My arena.ron", "radius: 100", "radius: 250");
    window.wait_for_save("the change", |game| game.shown().number == 2 && **game.arena() != drawn);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn a_double_click_does_not_reach_the_next_screen() {
    let mut window = Window::open();
    window.click("Bumpers");
    let Pos2 { x, y } = window.twin.place_of("No visitors").center();
    window.twin.tap("No visitors");
    window.display.run("xdotool", &format!("mousemove {x:.0} {y:.0} sleep 0.2 click --repeat 2 --delay 120 1 sleep 1"));
    window.click("Robot 9");
    window.wait_for_save("the one pick", |game| game.picks.robots() == [8]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn the_window_survives_being_shrunk_to_one_pixel() {
    let mut window = Window::open();
    window.click("Bumpers");
    window.click("No visitors");
    for size in ["1 1", "40 700", "1366 768"] {
        window.display.run("xdotool", &format!("search --name Hatchbot windowsize {size} sleep 1"));
    }
    wait_for("the arenas to come back", || window.display.pixels_of(FLOOR) > 100_000);
    window.let_it_draw();
    window.click("Robot 6");
    window.wait_for_save("the pick", |game| game.picks.robots() == [5]);
    assert!(window.program.0.try_wait().unwrap().is_none());
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_adapter_the_game_says_so() {
    let display = Display::new();
    // Linux has no Metal, so this leaves no adapter to find.
    let output = Desk::new().command("").env("DISPLAY", &display.name).env("WGPU_BACKEND", "metal").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_says(&message, &["could not find a graphics adapter", "driver"]);
    assert!(output.status.code() == Some(1) && !message.contains("panicked"), "{message}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a software renderer"]
fn after_ten_trips_home_the_controls_still_fill_the_window_and_a_pause_lets_it_rest() {
    let mut window = Window::open();
    // It is selected, and so of a colour that no button of a tile has.
    let Pos2 { x, y } = window.twin.place_of("Free play").left_center() + vec2(12.0, 0.0);
    let colour = |window: &Window| window.display.screenshot().pixel(x as u32, y as u32);
    let on_start_screen = colour(&window);
    window.click("Bumpers");
    window.click("No visitors");
    let home = window.twin.place_of("Home").center();
    let go_home = format!("mousemove {:.0} {:.0} sleep 0.1 click 1 sleep 0.2", home.x, home.y);
    for _ in 0..10 {
        // Neither does anything on the screen that it leads to, so each can be repeated until it is heard.
        for (input, leads_home) in [(&*go_home, true), ("search --name Hatchbot windowfocus key Return", false)] {
            wait_for("the other screen", || {
                window.display.run("xdotool", input);
                (colour(&window) == on_start_screen) == leads_home
            });
        }
    }
    window.let_it_draw();
    window.click("Robot 7");
    window.click("Breed");
    window.wait_for_save("the next generation", |game| game.shown().bred_from.robots() == [6]);

    let ticks_in_two_seconds = |window: &Window| {
        let before = window.cpu_ticks();
        sleep(Duration::from_secs(2));
        window.cpu_ticks() - before
    };
    let driving = ticks_in_two_seconds(&window);
    window.display.run("xdotool", "key space");
    // Sooner than the round could end by itself.
    assert!((0..3).any(|_| 10 * ticks_in_two_seconds(&window) < driving), "it goes on drawing");
}
