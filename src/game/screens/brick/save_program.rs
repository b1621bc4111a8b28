//! The dialog that saves the program as a file, for any software that the body's brick can run.

use bevy::prelude::*;
use bevy_egui::egui::vec2;

use super::Delivery;
use crate::{
    brick::{self, Brick, Job},
    game::{
        library::Library,
        screens::add_dialog,
        theme::{self, Button, Gui, icon},
        words::word,
    },
};

const WIDTH: f32 = 640.0;

#[derive(Resource)]
pub struct SaveProgramOpen;

pub(super) fn plugin(app: &mut App) {
    add_dialog::<SaveProgramOpen, _>(app, show_save_program);
}

fn show_save_program(mut commands: Commands, gui: Res<Gui>, delivery: Res<Delivery>, mut library: Library) {
    let mut chosen = None;
    let is_closed = theme::dialog(&gui, "save program", WIDTH, |ui| {
        ui.heading(word("choose-software"));
        for brick in Brick::all_for(&delivery.body) {
            for form in brick.forms() {
                let label = word(&format!("program-{}-{}", brick.name(), brick.extension(*form)));
                if Button::new(icon::FLOPPY_DISK, label).add(ui, vec2(WIDTH, 72.0)) {
                    chosen = Some((brick, *form));
                }
            }
        }
        Button::new(icon::X, word("cancel")).add(ui, vec2(220.0, 72.0)) || chosen.is_some()
    });
    if let (Some((brick, form)), Some(robot)) = (chosen, &delivery.fitted) {
        match brick::write(Job::Robot(robot), brick, form, &delivery.settings(&library).tuning) {
            Ok(program) => {
                library.hand_out(&format!("{} {}", delivery.name(), brick.name()), brick.extension(form), &program)
            }
            Err(misfit) => library.notices.add("cannot-write-program", misfit),
        }
    }
    if is_closed {
        commands.remove_resource::<SaveProgramOpen>();
    }
}
