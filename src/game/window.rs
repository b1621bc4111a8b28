//! Opens the window, or says in plain words why it cannot.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::{Result, anyhow};
use bevy::{
    a11y::ActionRequest,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::RequestRedraw,
    winit::WinitPlugin,
};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use super::{
    theme,
    words::{word, word_with},
};

/// Shaders load over the first frames, so those must not wait for input.
const WARM_UP_FRAMES: u64 = 30;

/// Bevy panics when there is no display or no graphics adapter, and offers no way to ask first.
pub fn open() -> Result<App> {
    let has_display = Arc::new(AtomicBool::new(false));
    // A page has asked already, and cannot catch a panic.
    if cfg!(target_family = "wasm") {
        return Ok(app_with_window(has_display));
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(AssertUnwindSafe(|| app_with_window(has_display.clone())));
    panic::set_hook(usual_hook);
    app.map_err(|panic| {
        let advice = word(if has_display.load(Ordering::Relaxed) { "no-graphics" } else { "no-display" });
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        anyhow!("{advice}\n\n{}", word_with("system-said", "cause", gist(cause.unwrap_or_default())))
    })
}

/// A library's own sentence, without the debug output round it.
fn gist(cause: &str) -> &str {
    let quoted = cause.split('"').skip(1).step_by(2).filter(|text| text.contains(' ')).last();
    quoted.unwrap_or(cause)
}

fn app_with_window(has_display: Arc<AtomicBool>) -> App {
    let size = theme::DESIGN_SIZE;
    let mut window = Window { title: word("title"), resolution: (size.x as u32, size.y as u32).into(), ..default() };
    // On a screen of just this size, a title bar would push the Breed button off the bottom.
    window.set_maximized(true);
    (window.canvas, window.fit_canvas_to_parent) = (Some("#game".to_owned()), true);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".into(), ..default() })
        .disable::<RenderPlugin>()
        .add_after::<RenderPlugin>(add_renderer)
        .add_after::<WinitPlugin>(move |_: &mut App| has_display.store(true, Ordering::Relaxed));
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default(), super::rest::plugin))
        .add_systems(
            PreUpdate,
            (drop_idle_events, obey_screen_reader)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, show_screens);
    app
}

/// Only once there is a display to draw on.
fn add_renderer(app: &mut App) {
    #[cfg(target_os = "linux")]
    let render_creation = super::open_gl::in_place_of_vulkan(app).unwrap_or_default();
    #[cfg(not(target_os = "linux"))]
    let render_creation = default();
    app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event with another frame.
fn drop_idle_events(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// bevy_egui tells a screen reader what is there, but does not pass on what it presses.
fn obey_screen_reader(mut requests: MessageReader<ActionRequest>, mut input: Single<&mut EguiInput>) {
    input.events.extend(requests.read().map(|request| egui::Event::AccessKitActionRequest(request.0.clone())));
}

fn show_screens(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) -> bevy::prelude::Result {
    let context = contexts.single_mut(world)?.get_mut().clone();
    super::show_screens(world, &context);
    // bevy_egui passes on egui's wish for another frame only if something was drawn.
    if context.cumulative_frame_nr() < WARM_UP_FRAMES || context.has_requested_repaint() {
        world.write_message(RequestRedraw);
    }
    Ok(())
}
