//! Work that is too long for one frame. It is done aside, behind a turning sign, and no tap is taken meanwhile.
//! A browser has no other thread, so there it is done at once, and the page shows a sign of its own.

use bevy::{
    ecs::system::RunSystemOnce,
    prelude::*,
    tasks::{AsyncComputeTaskPool, ConditionalSend, Task, TaskPool, futures::check_ready},
};
use bevy_egui::egui::{self, Color32};

use super::{
    ScreenPass, ScreenSystems,
    theme::{self, Gui},
    words::word,
};

pub const HAS_THREADS: bool = !cfg!(target_family = "wasm");
/// A sign for less would only flicker.
const UNSIGNED_S: f32 = 0.06;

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

    /// Whether none would have to wait past the next frame.
    pub fn are_ready(&self) -> bool {
        self.running.iter().all(Task::is_finished)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chores>()
        .add_systems(ScreenPass, finish.after(ScreenSystems::Preferences).before(ScreenSystems::Prepare))
        .add_systems(ScreenPass, show_sign.in_set(ScreenSystems::Last));
}

/// The system `then` gets what `work` returns.
pub fn begin<T: Send + Sync + 'static, Marker>(
    commands: &mut Commands,
    work: impl FnOnce() -> T + Send + Sync + 'static,
    then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
) {
    begin_if_long(true, commands, work, then);
}

/// As [`begin`], but work that is known to be short is done at once.
pub fn begin_if_long<T: Send + Sync + 'static, Marker>(
    is_long: bool,
    commands: &mut Commands,
    work: impl FnOnce() -> T + Send + Sync + 'static,
    then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
) {
    match is_long && HAS_THREADS {
        true => wait_for(commands, async { work() }, then),
        false => commands.queue(ending(work(), then)),
    }
}

/// As [`begin`], for work that may be under way already.
pub fn wait_for<T: Send + Sync + 'static, Marker>(
    commands: &mut Commands,
    work: impl Future<Output = T> + Send + 'static,
    then: impl IntoSystem<In<T>, (), Marker> + Send + Sync + 'static,
) {
    let task = aside(async { ending(work.await, then) });
    commands.queue(|world: &mut World| world.resource_mut::<Chores>().running.push(task));
}

/// For work that no tap has to wait for. Dropping the task cancels it. A browser does it between two frames.
pub fn aside<T: Send + 'static>(work: impl Future<Output = T> + ConditionalSend + 'static) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(work)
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
        if chores.waited_s > 0.0 {
            info!("waited {:.0} ms for work aside", 1000.0 * chores.waited_s);
        }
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
