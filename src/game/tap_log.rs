//! What becomes of each tap, and what it costs, in the log. Tests and benchmarks of the real window go by these lines.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::{Chores, Screen, ScreenPass, ScreenSystems, Session, theme::Gui};

const LOGGED_FRAME: Duration = Duration::from_millis(10);

#[derive(Resource)]
struct FrameBegan(Instant);

pub(super) fn plugin(app: &mut App) {
    let begin = |mut began: ResMut<FrameBegan>| began.0 = Instant::now();
    app.insert_resource(FrameBegan(Instant::now()))
        .add_systems(First, begin)
        .add_systems(ScreenPass, log_tap.in_set(ScreenSystems::Last))
        .add_systems(Last, log_long_frame);
}

/// A control that takes a tap logs that itself, before this.
fn log_tap(
    (gui, chores, screen): (Res<Gui>, Res<Chores>, Res<State<Screen>>),
    session: Option<Res<Session>>,
    mut is_unfinished: Local<bool>,
) {
    *is_unfinished |= gui.input(|input| input.pointer.any_released());
    let is_hatching = *screen == Screen::Breeding && session.is_some_and(|session| session.is_hatching());
    if *is_unfinished && chores.are_done() && !is_hatching {
        *is_unfinished = false;
        info!("done with the tap");
    }
}

/// Drawing is left out, since that is on another thread.
fn log_long_frame(began: Res<FrameBegan>) {
    if began.0.elapsed() > LOGGED_FRAME {
        info!("a frame took {} ms", began.0.elapsed().as_millis());
    }
}
