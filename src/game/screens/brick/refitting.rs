//! The robot learns its new body, and then both trails are shown side by side, with the senses that are gone.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Rect, Ui, vec2};
use web_time::Instant;

use super::Delivery;
use crate::{
    evolve::{Refit, Refitted},
    game::{
        notices::Notices,
        playback::{Playback, progress_bar},
        screens::{Screen, add_screen, marks},
        stage::{Appearance, Stage},
        theme::{self, Button, Gui, Page, Row, icon},
        words::{word, word_with},
    },
    picture::robot_colour,
    robot::{Body, Fate, SensorKind},
};

/// The search takes this much of each frame.
const SLICE: Duration = Duration::from_millis(30);

#[derive(Resource, Default)]
struct Refitting {
    search: Option<Refit>,
    result: Option<Refitted>,
    playback: Playback,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Refitting), begin);
    add_screen(app, Screen::Refitting, show_refitting);
}

fn begin(mut commands: Commands, delivery: Res<Delivery>, mut notices: ResMut<Notices>) {
    let search = Refit::new(&delivery.original, &delivery.body, &delivery.arena);
    let search = search.inspect_err(|refusal| notices.add("cannot-start", refusal)).ok();
    commands.insert_resource(Refitting { search, ..default() });
}

fn show_refitting(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut delivery, refitting, mut stage): (ResMut<Delivery>, ResMut<Refitting>, ResMut<Stage>),
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let Refitting { search, result, playback } = refitting.into_inner();
    let began = Instant::now();
    while search.is_some() && began.elapsed() < SLICE {
        if let Some(finished) = search.take_if(|search| !search.advance()) {
            playback.restart(result.insert(finished.finish()).runs[0].seconds(), 1);
        }
        gui.request_repaint();
    }

    let Page { mut ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut below = Row(body.bottom(170.0));
    let halves = [body.left((body.0.width() - theme::GAP) / 2.0), body.0];
    let bodies = [(&delivery.original.body, "before-move"), (&delivery.body, "after-move")];
    for (side, ((robot_body, title), rect)) in bodies.into_iter().zip(halves).enumerate() {
        stage.plate(rect, theme::CARD);
        let mut space = Row(rect.shrink(10.0));
        theme::heading(&ui, space.top(36.0), &word(title), 28.0);
        let appearance = Appearance::of(robot_body, delivery.original.look());
        match result {
            Some(result) => {
                let view = stage.world(space.0, &delivery.arena, None);
                stage.run(view, appearance, &result.runs[side], playback.seconds_for(0));
            }
            None => stage.portrait(space.0.shrink(60.0), appearance),
        }
    }

    if gui.back_button(&ui, &mut bar) {
        next_screen.set(delivery.end(&mut commands));
    }
    if Button::new(icon::ROBOT, word("other-body")).put(&ui, bar.right(140.0)) {
        next_screen.set(Screen::Bodies);
    }
    let go_on = Button::new(icon::CARET_RIGHT, word("next")).main().enabled(result.is_some());
    let is_accepted = go_on.put(&ui, below.right(theme::SIDE_WIDTH)) || gui.key(Key::Enter);
    if let Some(search) = search {
        theme::heading(&ui, bar.left(420.0), &word("refitting"), 30.0);
        progress_bar(ui.painter(), bar.0.shrink2(vec2(10.0, 20.0)), search.share_done());
    }
    if let Some(Refitted { robot, fates, likeness, .. }) = result {
        playback.advance(&gui);
        theme::heading(&ui, bar.left(380.0), &word_with("likeness", "percent", (100.0 * *likeness).round()), 30.0);
        playback.controls(&gui, &mut ui, bar);
        show_senses(&ui, &mut stage, below, &delivery, fates);
        if is_accepted {
            delivery.fitted = Some(robot.clone());
            next_screen.set(Screen::Plugs);
        }
    }
}

/// The old body with its missing sensors lit, and for each kind of sensor what became of it.
fn show_senses(ui: &Ui, stage: &mut Stage, mut space: Row, delivery: &Delivery, fates: &[Fate]) {
    let (old, new) = (&delivery.original.body, &delivery.body);
    let mat = space.left(space.0.height());
    stage.plate(mat, theme::MAT);
    let missing: Vec<f32> = fates.iter().map(|fate| f32::from(*fate == Fate::Missing)).collect();
    stage.plan(mat.shrink(30.0), Appearance::of(old, robot_colour(0)).lit(&missing));

    use SensorKind::*;
    let kinds: Vec<SensorKind> = [Bumper, Floor, Light, Proximity, Distance]
        .into_iter()
        .filter(|kind| old.has(*kind) || new.has(*kind))
        .collect();
    for (rect, kind) in space.split(kinds.len()).zip(kinds) {
        let fates = old.sensors.iter().zip(fates).filter(|(sensor, _)| sensor.kind == kind).map(|(_, fate)| *fate);
        sense_card(ui, stage, rect, kind, [old, new], fates.collect());
    }
}

fn sense_card(ui: &Ui, stage: &mut Stage, rect: Rect, kind: SensorKind, bodies: [&Body; 2], fates: Vec<Fate>) {
    let missing = fates.iter().filter(|fate| **fate == Fate::Missing).count();
    let (verdict, colour) = match missing {
        _ if fates.is_empty() => (word("sense-new"), theme::SKY),
        0 if fates.iter().all(|fate| matches!(fate, Fate::Kept(_))) => (word("sense-kept"), theme::GREEN),
        0 => (word("sense-changed"), theme::AMBER),
        count if count == fates.len() => (word("sense-missing"), theme::RED),
        _ => (word("sense-partly-missing"), theme::RED),
    };
    stage.plate(rect, theme::CARD);
    let (mut space, (sign, label)) = (Row(rect.shrink(10.0)), marks::of_sense(kind));
    let mut counts = Row(space.top(60.0)).middle(190.0);
    theme::sign(ui, counts.left(60.0).center(), sign, 54.0, colour);
    let [before, after] = bodies.map(|body| body.sensors.iter().filter(|sensor| sensor.kind == kind).count());
    theme::caption(ui, counts.left(36.0), &before.to_string(), 34.0, theme::TEXT);
    theme::sign(ui, counts.left(24.0).center(), icon::CARET_RIGHT, 24.0, theme::FAINT_TEXT);
    theme::caption(ui, counts.0, &after.to_string(), 34.0, colour);
    let name = word(label);
    theme::caption(ui, space.top(32.0), &name, 26.0, theme::TEXT);
    theme::caption(ui, space.0, &verdict, 24.0, colour);
    theme::describe(ui, rect, &format!("{name}: {verdict}"));
}
