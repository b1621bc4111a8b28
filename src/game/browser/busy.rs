//! The page's turning sign, which comes up by itself when a frame is long. `web/src/busy.js` says how.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui::Event};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./busy.js")]
extern "C" {
    fn arm() -> bool;
    fn postpone();
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, hold_input.after(EguiPreUpdateSet::ProcessInput).before(super::hear_news))
        .add_systems(Last, || postpone());
}

/// Any tap or key may make a long frame, so it waits a frame or two if the sign is not ready.
fn hold_input(mut input: Single<&mut EguiInput>, mut held: Local<Vec<Event>>) {
    held.append(&mut input.events);
    if !held.iter().any(|event| matches!(event, Event::PointerButton { .. } | Event::Key { .. })) || arm() {
        input.events.append(&mut held);
    }
}
