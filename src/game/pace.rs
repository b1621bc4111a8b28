//! Finds out whether this machine keeps up with the toy world, and how smooth it can afford to make it.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

use super::{preferences::Machine, stage::Stage, theme::Gui};

/// Slower than this, 2D is more fun.
const LONGEST_FRAME_S: f32 = 1.0 / 8.0;
/// Long enough that making models, or another program starting, does not count.
const TRIAL_S: f32 = 4.0;
/// A tap or a move of the mouse keeps frames coming for less than this.
const A_GLANCE_S: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, (time_frames, smooth_edges));
}

/// Only a frame that follows straight on another says how long frames take.
fn time_frames(
    (stage, gui, time): (Res<Stage>, Res<Gui>, Res<Time<Real>>),
    mut machine: ResMut<Machine>,
    (mut frames_s, mut was_moving_in_3d): (Local<Vec<f32>>, Local<Option<bool>>),
) {
    let is_moving_in_3d = gui.has_requested_repaint().then(|| stage.has_toy_world());
    if std::mem::replace(&mut *was_moving_in_3d, is_moving_in_3d) != is_moving_in_3d || is_moving_in_3d.is_none() {
        return frames_s.clear();
    }
    frames_s.push(time.delta_secs().min(1.0));
    let total_s: f32 = frames_s.iter().sum();
    if total_s > TRIAL_S {
        info!("{:.1} frames a second", frames_s.len() as f32 / total_s);
        frames_s.sort_by(f32::total_cmp);
        machine.keeps_up_in_3d &= !stage.has_toy_world() || frames_s[frames_s.len() / 2] < LONGEST_FRAME_S;
        frames_s.clear();
    }
}

/// Multisampling costs a graphics card little. It costs a software renderer half of its frames, so there only
/// a still picture gets it.
fn smooth_edges(
    (adapter, stage, gui): (Res<RenderAdapterInfo>, Res<Stage>, Res<Gui>),
    mut msaa: Single<&mut Msaa>,
    mut moving_s: Local<f32>,
) {
    *moving_s = if gui.has_requested_repaint() { *moving_s + gui.frame_s() } else { 0.0 };
    // Bevy does not pass on the type's name.
    let is_software = format!("{:?}", adapter.device_type) == "Cpu";
    // Once it is off, it stays off until all is still, so that it does not flicker.
    let is_still = *moving_s == 0.0 || (**msaa != Msaa::Off && *moving_s < A_GLANCE_S);
    msaa.set_if_neq(if stage.eye.is_3d && (is_still || !is_software) { Msaa::Sample4 } else { Msaa::Off });
}
