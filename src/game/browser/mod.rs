//! The game in a web page. `web/src` has the page's side of each call.

mod busy;
mod labels;
mod opened;

use std::{cell::OnceCell, collections::VecDeque, path::PathBuf};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Opening, ScreenPass, ScreenSystems, launcher, notices::Notices, theme::Gui};
use crate::{
    arena::Arena,
    files::Source,
    random::Random,
    robot::Robot,
    share::Link,
    sim::{Conditions, Entrant, Simulation},
};

/// By then the fonts are in use, and the first screen is drawn.
const COVERED_FRAMES: u64 = 4;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn uncover();
    #[wasm_bindgen(js_name = takeNews)]
    fn take_news() -> Option<String>;
    pub async fn pause(ms: u32);
}

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files();
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(fragment: &str, words: Vec<String>);
}

/// What the page has to tell.
#[derive(Deserialize)]
enum News {
    /// Chosen or dropped together.
    Files(Vec<PathBuf>),
    Link(String),
    NotStored(String),
    NoStore(String),
    /// A control, by a screen reader.
    Pressed(String),
}

/// Files and links wait here while a dialog is open, since the screen under it must not change.
#[derive(Resource, Default)]
struct Waiting(VecDeque<News>);

thread_local! {
    static WAKER: OnceCell<Box<dyn Fn()>> = const { OnceCell::new() };
}

/// Returns at once, and leaves the frames to the browser.
pub fn play() {
    if let Err(error) = super::play(None) {
        wasm_bindgen::throw_str(&error.to_string());
    }
}

pub(super) fn plugin(app: &mut App) {
    let events = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    WAKER.with(|waker| drop(waker.set(Box::new(move || _ = events.send_event(WinitUserEvent::WakeUp)))));
    app.init_resource::<Waiting>()
        .add_plugins((labels::plugin, busy::plugin))
        .add_systems(PreUpdate, hear_news.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass))
        .add_systems(ScreenPass, open_waiting.in_set(ScreenSystems::Prepare))
        .add_systems(Last, show_game);
}

/// Asks for a frame, because there is news.
#[wasm_bindgen]
pub fn wake() {
    WAKER.with(|waker| waker.get().map(|wake| wake()));
}

/// The x, y and heading of each tick, as `hatchbot run --seed` gives them, for checking a browser against that.
#[wasm_bindgen]
pub fn trail(robot: String, arena: String, seed: u32) -> Result<Vec<f32>, JsError> {
    let Robot { body, brain, .. } = Robot::parse(&Source::new("robot", robot))?;
    let (arena, mut random) = (Arena::parse_for(&Source::new("arena", arena), body.radius)?, Random::new(seed.into()));
    let (seed, start) = (random.bits(), crate::arena::Space::of(&arena).start(body.radius, &mut random));
    let entrant = Entrant { body: &body, brain: &brain, start, seed };
    let runs = Simulation::new(&arena).run(&[entrant], Conditions::lasting(arena.trial_s()));
    Ok(runs.iter().flat_map(|run| &run.steps).flat_map(|step| [step.at.x, step.at.y, step.heading_deg()]).collect())
}

fn show_game(gui: Res<Gui>, mut is_shown: Local<bool>) {
    if gui.cumulative_frame_nr() >= COVERED_FRAMES && !std::mem::replace(&mut *is_shown, true) {
        uncover();
    }
}

fn hear_news(mut input: Single<&mut EguiInput>, mut waiting: ResMut<Waiting>, mut notices: ResMut<Notices>) {
    for news in std::iter::from_fn(take_news).filter_map(|news| serde_json::from_str(&news).ok()) {
        match news {
            News::NotStored(cause) => notices.add("store-full", cause),
            News::NoStore(cause) => notices.add("store-blocked", cause),
            News::Pressed(id) => input.events.extend(labels::press(&id)),
            News::Files(_) | News::Link(_) => waiting.0.push_back(news),
        }
    }
}

fn open_waiting(mut commands: Commands, gui: Res<Gui>, mut waiting: ResMut<Waiting>, mut notices: ResMut<Notices>) {
    let Some(news) = waiting.0.pop_front_if(|_| !gui.has_dialog()) else { return };
    match news {
        News::Files(paths) => commands.run_system_cached_with(opened::open, paths),
        News::Link(address) => match Link::parse(&address) {
            Ok(link) => commands.queue(|world: &mut World| launcher::open(world, Opening::Link(link))),
            Err(error) => notices.add("link-refused", error),
        },
        _ => {}
    }
    gui.request_repaint();
}
