//! The workshop, and the player's own bodies.

use std::{fs, sync::Arc};

use bevy_egui::egui::{Event, Key, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use hatchbot::{
    breed::Origin,
    files::Home,
    game::{Opening, Screen, Workshop},
    random::Random,
    robot::{Body, PartId, SensorKind},
};

use super::player::Player;
use crate::common::*;

const MOTH: &str = r#"// Mine.
Body(radius: 80, wheel: 56, track: 110, tick: 0.1, blocked: Stop, coding: Direct, motors: "jeep-motors",
    sensors: [Sensor(name: "eye", kind: Light, at: (50, 3), table: "lego-light")])"#;

impl Player {
    fn in_workshop(desk: &Desk, base: &str) -> Self {
        let mut player = Self::with(&desk.path("home"), Opening::StartScreen, 20.0);
        player.tap("Workshop");
        player.tap(base);
        player
    }

    fn built(&self) -> Arc<Body> {
        self.harness.state().world().resource::<Workshop>().body().clone()
    }

    /// So many millimetres ahead of the axle, and to the left.
    fn on_robot(&self, ahead: f32, left: f32) -> Pos2 {
        let [a, b] = ["Left motor", "Right motor"].map(|motor| self.place_of(motor).center());
        a.lerp(b, 0.5) - vec2(left, ahead) * a.distance(b) / self.built().track
    }

    fn drag_from(&mut self, label: &str, to: Pos2) {
        let from = self.place_of(label).center();
        self.press(from, true);
        for part in 1..=5_u8 {
            self.harness.event(Event::PointerMoved(from.lerp(to, f32::from(part) / 5.0)));
            self.harness.step();
        }
        self.press(to, false);
        self.wait(0.5);
    }

    fn tab_to_and_enter(&mut self, label: &str) {
        for _ in 0..60 {
            self.harness.key_press(Key::Tab);
            self.wait(0.1);
            if self.harness.query_all_by_label(label).any(|control| control.accesskit_node().is_focused()) {
                return self.key(Key::Enter);
            }
        }
        panic!("Tab never reaches `{label}`");
    }
}

fn saved(desk: &Desk) -> Vec<Arc<Body>> {
    Home::at(desk.path("home")).own_bodies().iter().map(|path| Body::open(path).unwrap()).collect()
}

#[test]
fn drags_taps_and_keys_build_the_same_robot() {
    let desks = [(); 3].map(|()| Desk::new());
    let [mut dragging, mut tapping, mut typing] =
        desks.each_ref().map(|desk| Player::in_workshop(desk, "Robot Inventor"));
    let target = dragging.on_robot(48.0, 24.0);

    dragging.drag_from("Floor", dragging.on_robot(0.0, 0.0));
    dragging.tap("Done");
    dragging.drag_from("Floor 1", dragging.on_robot(0.0, 130.0));
    dragging.drag_from("Eyes", dragging.on_robot(40.0, 0.0));
    dragging.tap("Done");
    dragging.drag_from("Eyes 1", dragging.on_robot(-32.0, 0.0));
    dragging.drag_from("Light", target);
    dragging.tap("Left");

    for label in ["Floor", "Delete", "Eyes", "Done", "Eyes 1"] {
        tapping.tap(label);
    }
    tapping.tap_at(tapping.on_robot(-32.0, 0.0));
    tapping.tap("Light");
    tapping.tap_at(target);
    tapping.tap("Left");

    typing.tab_to_and_enter("Floor");
    typing.key(Key::Delete);
    for label in ["Eyes", "Done", "Eyes 1"] {
        typing.tab_to_and_enter(label);
    }
    (0..11).for_each(|_| typing.key(Key::ArrowDown));
    typing.tab_to_and_enter("Light");
    for key in [Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowLeft, Key::Q] {
        typing.key(key);
    }

    for (player, desk) in [dragging, tapping, typing].iter().zip(&desks) {
        let body = player.built();
        let mounts: Vec<_> = body.sensors.iter().map(|sensor| (sensor.kind, sensor.at, sensor.facing)).collect();
        assert_eq!(mounts, [(SensorKind::Distance, (-32.0, 0.0), 0.0), (SensorKind::Light, (48.0, 24.0), 22.5)]);
        assert_eq!(saved(desk), [body]);
    }
}

#[test]
fn the_box_limits_it_and_ports_wheels_and_the_name_can_be_set_and_undone() {
    let desk = Desk::new();
    let mut player = Player::in_workshop(&desk, "SPIKE Prime");
    assert!(saved(&desk).is_empty());
    for label in ["Floor", "Done"] {
        player.tap(label);
    }
    let base = player.built();
    for label in ["Floor", "Bigger"] {
        player.tap(label);
        assert!(player.sees("not in the box") && player.built() == base);
    }
    for label in ["More parts", "Bigger", "Wider", "Floor", "Port D", "Done", "Name"] {
        player.tap(label);
    }
    player.type_text(" zy");
    let body = player.built();
    assert_eq!((&*body.name, body.wheel, body.track), ("My design zy", 68.8, 120.0));
    assert_eq!([PartId::Sensor(1), PartId::RightMotor].map(|part| body.port_of(part)), [Some("D"), Some("B")]);
    (0..6).for_each(|_| player.tap("Undo"));
    assert_eq!((player.built(), saved(&desk)), (base.clone(), vec![base]));
    player.tap("Throw away");
    player.tap("Throw away");
    player.tap("OK");
    assert!(saved(&desk).is_empty() && !player.sees("My design"));
}

#[test]
fn driving_by_hand_shows_what_it_senses() {
    let desk = Desk::new();
    let mut player = Player::in_workshop(&desk, "NXT");
    player.tap("Bumps");
    player.tap("Drive");
    assert!(player.sees("Bumps 1: 0%"));
    player.harness.key_down(Key::ArrowUp);
    player.wait(15.0);
    assert!(player.sees("Bumps 1: 100%"), "it has met a wall");
    player.harness.key_up(Key::ArrowUp);
    player.tap("The arena");
    player.wait(8.0);
    assert!(player.sees("Bumps 1: 0%"), "a tap leads it away");
}

#[test]
fn an_own_body_gets_starters_once_and_is_bred_and_sent() {
    let desk = Desk::new();
    let mut player = Player::in_workshop(&desk, "RCX");
    player.tap("Bumps");
    let body = player.built();
    player.tap("Use it");
    assert!(player.screen() == Screen::Start && player.sees("My design"));
    player.tap("Free play");
    player.press(player.place_of("Bumpers").center(), true);
    player.press(player.place_of("Bumpers").center(), false);
    player.wait(0.1);
    assert!(player.sees("Growing up"));
    wait_for("the starters", || {
        player.wait(0.5);
        !player.sees("Growing up")
    });
    assert_eq!(fs::read_dir(desk.path("home/starters")).unwrap().count(), 3, "this arena has no line");

    let mut player = Player::new(&desk.path("home"));
    player.tap("Bumpers");
    assert!(!player.sees("Growing up"));
    player.tap("Explorers");
    assert!(*player.game().body() == body);
    assert!(player.game().shown().robots.iter().any(|robot| robot.origin == Origin::Visitor));
    for label in ["Robot 1", "Breed", "Look at robot 2", "To LEGO"] {
        player.tap(label);
    }
    assert_eq!(player.screen(), Screen::Plugs);
}

#[test]
fn a_hand_written_body_is_listed_or_dropped_and_never_written_over() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("home/bodies")).unwrap();
    desk.write("home/bodies/moth.ron", MOTH);
    desk.write("home/bodies/slip.ron", MOTH.replace("radius", "raduis"));
    desk.write("home/bodies/whale.ron", MOTH.replace("80", "900"));
    desk.write("gift.ron", MOTH.replace("radius", "name: \"spike\", radius"));
    let mut player = Player::with(&desk.path("home"), Opening::StartScreen, 20.0);
    for _ in 0..2 {
        assert!(player.sees("raduis") || player.sees("too large"));
        player.tap("OK");
    }
    for label in ["Change moth", "Wider", "Back"] {
        player.tap(label);
    }
    assert!(player.sees("moth by me") && desk.read("home/bodies/moth.ron") == MOTH);

    for _ in 0..2 {
        player.let_fall(desk.path("gift.ron"));
        player.wait(0.6);
    }
    assert_eq!(fs::read_dir(desk.path("home/bodies")).unwrap().count(), 5);
    for label in ["Back", "Free play", "New arena", "Back", "Lamp", "No visitors"] {
        player.tap(label);
    }
    assert_eq!(*player.game().body(), Body::open(desk.path("gift.ron")).unwrap());
}

#[test]
fn random_taps_drags_and_keys_leave_a_body_that_can_be_built() {
    let (desk, mut random) = (Desk::new(), Random::new(3));
    let mut player = Player::in_workshop(&desk, "Jeep");
    let keys = [Key::ArrowUp, Key::ArrowLeft, Key::Q, Key::Z, Key::Y, Key::Delete];
    for _ in 0..400 {
        // All but the top bar and the bin.
        let mut controls = player.controls();
        controls.retain(|rect| rect.top() > 85.0 && (rect.top() < 600.0 || rect.left() < 1000.0));
        let from = controls[random.below(controls.len())].center();
        let to = if random.chance(0.5) {
            from
        } else {
            player.on_robot(random.between(-99.0, 99.0), random.between(-99.0, 99.0))
        };
        player.press(from, true);
        if random.chance(0.3) {
            player.harness.key_press(keys[random.below(keys.len())]);
        }
        player.harness.event(Event::PointerMoved(to));
        player.wait(0.05);
        player.press(to, false);
        assert_eq!(player.built().snag(), None);
    }
    player.wait(0.2);
    assert_eq!(saved(&desk), [player.built()]);
}
