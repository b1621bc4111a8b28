//! Moving the eye: by dragging, scrolling and pinching, and by a pad of buttons that does all the same.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, PointerButton, Rect, Ui, vec2};

use super::{
    Screen, ScreenPass, ScreenSystems,
    stage::{Eye, Shot, Stage},
    theme::{self, Button, GAP, Gui, Row, TOOL, icon},
    words::word,
};

const DEGREES_A_POINT: f32 = 0.35;
const ZOOM_A_STEP: f32 = 1.4;
const SHOTS: [(Shot, &str, &str); 3] = [
    (Shot::Whole, icon::FRAME_CORNERS, "shot-whole"),
    (Shot::Follow, icon::CROSSHAIR, "shot-follow"),
    (Shot::Ride, icon::STEERING_WHEEL, "shot-ride"),
];
const MOVE_WIDTH: f32 = 72.0;
const SHOT_WIDTH: f32 = 150.0;

#[derive(Resource)]
pub struct PadOpen;

pub(super) fn plugin(app: &mut App) {
    // Each screen begins with all in view, so that no child is left lost.
    let close = |mut commands: Commands, mut stage: ResMut<Stage>| {
        commands.remove_resource::<PadOpen>();
        stage.eye.choose(Shot::Whole);
    };
    app.add_systems(ScreenPass, close.run_if(state_changed::<Screen>).in_set(ScreenSystems::Prepare))
        .add_systems(ScreenPass, show_pad.run_if(resource_exists::<PadOpen>).in_set(ScreenSystems::Dialogs));
}

/// The one button that goes between the two views. It shows the one that it leads to.
pub fn view_button(gui: &Gui, ui: &Ui, rect: Rect, eye: &mut Eye) {
    let (sign, label) = if eye.is_3d { (icon::MAP_TRIFOLD, "view-2d") } else { (icon::CUBE, "view-3d") };
    if Button::new(sign, word(label)).put(ui, rect) || gui.key(Key::V) {
        eye.is_3d = !eye.is_3d;
        gui.request_repaint();
    }
}

/// That button, and one for the pad.
pub fn buttons(commands: &mut Commands, gui: &Gui, ui: &Ui, row: &mut Row, eye: &mut Eye) {
    view_button(gui, ui, row.left(TOOL.y), eye);
    if Button::new(icon::VIDEO_CAMERA, word("camera")).put(ui, row.left(TOOL.x)) {
        open_pad(commands, eye);
    }
}

pub fn open_pad(commands: &mut Commands, eye: &mut Eye) {
    eye.is_3d = true;
    commands.insert_resource(PadOpen);
}

/// Where a plain drag already carries something, `button` is the secondary one.
pub fn steer(gui: &Gui, space: Rect, button: PointerButton, eye: &mut Eye) {
    if !eye.is_3d || gui.has_dialog() {
        return;
    }
    let before = *eye;
    let is_here = |point: Option<egui::Pos2>| {
        point.is_some_and(|point| {
            space.contains(point) && gui.layer_id_at(point).is_none_or(|layer| layer == egui::LayerId::background())
        })
    };
    let pointer = gui.input(|input| input.pointer.clone());
    if pointer.button_down(button) && pointer.is_decidedly_dragging() && is_here(pointer.press_origin()) {
        eye.orbit(-DEGREES_A_POINT * pointer.delta().x, DEGREES_A_POINT * pointer.delta().y);
    }
    if is_here(pointer.latest_pos()) {
        eye.zoom_by(gui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()));
    }
    if let Some(key) = gui.shortcut() {
        match key {
            Key::C => eye.choose(
                SHOTS[SHOTS.iter().position(|(shot, ..)| *shot == eye.shot).map_or(0, |at| (at + 1) % SHOTS.len())].0,
            ),
            Key::Plus | Key::Equals => eye.zoom_by(ZOOM_A_STEP),
            Key::Minus => eye.zoom_by(1.0 / ZOOM_A_STEP),
            _ => {}
        }
    }
    if *eye != before {
        gui.request_repaint();
    }
}

/// It lies over the top bar, so that it hides no robot.
fn show_pad(mut commands: Commands, gui: Res<Gui>, mut stage: ResMut<Stage>) {
    let (eye, whole) = (&mut stage.eye, gui.viewport_rect());
    let bar = whole.with_max_y(whole.top() + TOOL.y + 2.0 * GAP + 2.0);
    let moves = [
        (icon::CARET_LEFT, "orbit-left", (-30.0, 0.0), 1.0),
        (icon::CARET_RIGHT, "orbit-right", (30.0, 0.0), 1.0),
        (icon::CARET_UP, "orbit-up", (0.0, 12.0), 1.0),
        (icon::CARET_DOWN, "orbit-down", (0.0, -12.0), 1.0),
        (icon::MAGNIFYING_GLASS_PLUS, "zoom-in", (0.0, 0.0), ZOOM_A_STEP),
        (icon::MAGNIFYING_GLASS_MINUS, "zoom-out", (0.0, 0.0), 1.0 / ZOOM_A_STEP),
    ];
    let pad =
        egui::Area::new(egui::Id::new("camera pad")).fixed_pos(bar.min).fade_in(false).show(&gui.context(), |ui| {
            ui.allocate_rect(bar, egui::Sense::CLICK);
            ui.painter().rect_filled(bar, 0.0, theme::CARD);
            let mut row = Row(bar.shrink2(vec2(GAP + 2.0, GAP + 1.0)));
            let is_done = Button::new(icon::CHECK, word("done")).main().put(ui, row.right(180.0));
            theme::sign(ui, row.left(80.0).center(), icon::VIDEO_CAMERA, 48.0, theme::FAINT_TEXT);
            for (shot, sign, label) in SHOTS {
                if Button::new(sign, word(label)).selected(shot == eye.shot).put(ui, row.left(SHOT_WIDTH)) {
                    eye.choose(shot);
                }
            }
            row.left(30.0);
            for (sign, label, (turn_deg, tilt_deg), zoom) in moves {
                if Button::new(sign, word(label)).sign_only().put(ui, row.left(MOVE_WIDTH)) {
                    eye.orbit(turn_deg, tilt_deg);
                    eye.zoom_by(zoom);
                }
            }
            is_done
        });
    if pad.inner || !eye.is_3d {
        commands.remove_resource::<PadOpen>();
        gui.settle();
    }
}
