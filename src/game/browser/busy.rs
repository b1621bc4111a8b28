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
        .add_systems(Last, postpone);
}

/// Any key, or the end of any tap, may make a long frame, so it waits a frame or two if the sign is not ready.
/// A press does not wait, since a stroke would lose its beginning.
fn hold_input(mut input: Single<&mut EguiInput>, mut held: Local<Vec<Event>>) {
    input.events.splice(..0, held.drain(..));
    let is_ready =
        input.events.iter().any(|event| matches!(event, Event::PointerButton { .. } | Event::Key { .. })) && arm();
    let acts = |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. } | Event::Key { .. });
    if let Some(first) = input.events.iter().position(acts).filter(|_| !is_ready) {
        *held = input.events.split_off(first);
    }
}
