//! Work that is too long for one frame. It is done aside, behind a turning sign, and taps wait for it.

use bevy::{
    ecs::system::RunSystemOnce,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};
use bevy_egui::egui::{self, Color32};

use super::{
    ScreenPass, ScreenSystems,
    theme::{self, Gui},
    words::word,
};

/// A sign for less would only flicker. A browser does the work between frames, so there it must be up beforehand.
const UNSIGNED_S: f32 = if cfg!(target_family = "wasm") { 0.0 } else { 0.06 };

type Ending = Box<dyn FnOnce(&mut World) + Send + Sync>;

#[derive(Resource, Default)]
pub struct Chores {
    running: Vec<Task<Ending>>,
    waited_s: f32,
}

impl Chores {
    pub fn are_done(&self) -> bool {
        self.running.is_empty()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chores>()
        .add_systems(ScreenPass, finish.in_set(ScreenSystems::Prepare))
        .add_systems(ScreenPass, show_sign.in_set(ScreenSystems::Last));
}

/// The system `then` gets what `work` returns.
pub fn begin<T: Send + Sync + 'static, Marker>(
    commands: &mut Commands,
    work: impl FnOnce() -> T + Send + Sync + 'static,
    then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
) {
    let task = AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(async move {
        #[cfg(target_family = "wasm")]
        super::browser::pause(50).await;
        ending(work(), then)
    });
    commands.queue(|world: &mut World| world.resource_mut::<Chores>().running.push(task));
}

/// As [`begin`], but work that is known to be short is done at once.
pub fn begin_if_long<T: Send + Sync + 'static, Marker>(
    is_long: bool,
    commands: &mut Commands,
    work: impl FnOnce() -> T + Send + Sync + 'static,
    then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
) {
    if is_long { begin(commands, work, then) } else { commands.queue(ending(work(), then)) }
}

fn ending<T: Send + Sync + 'static, Marker>(
    result: T,
    then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
) -> Ending {
    Box::new(|world| world.run_system_once_with(then, result).expect("the screens' resources are always there"))
}

fn finish(mut commands: Commands, mut chores: ResMut<Chores>, gui: Res<Gui>) {
    chores.running.retain_mut(|task| {
        gui.request_repaint();
        check_ready(task).map(|ending| commands.queue(ending)).is_none()
    });
}

fn show_sign(mut chores: ResMut<Chores>, gui: Res<Gui>) {
    if chores.are_done() {
        chores.waited_s = 0.0;
        return;
    }
    let is_signed = chores.waited_s >= UNSIGNED_S;
    chores.waited_s += gui.frame_s();
    let card = egui::Frame::new().fill(theme::CARD).corner_radius(24).inner_margin(28).stroke((3.0, theme::SKY));
    let modal = egui::Modal::new("chore".into()).backdrop_color(Color32::TRANSPARENT);
    modal.frame(if is_signed { card } else { egui::Frame::NONE }).show(&gui, |ui| {
        ui.set_width(240.0);
        ui.set_opacity(f32::from(is_signed));
        ui.vertical_centered(|ui| {
            ui.add(egui::Spinner::new().size(72.0).color(theme::SKY));
            ui.heading(word("one-moment"));
        });
    });
    gui.request_repaint();
}
