//! The dialog that says how many sheets an arena takes, and then writes them.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{Task, futures::check_ready},
};
use bevy_egui::egui::{self, vec2};

use crate::{
    arena::Arena,
    game::{
        chore,
        library::Library,
        screens::add_dialog,
        theme::{self, Button, Gui, Row, icon},
        words::{word, word_with},
    },
    picture::{Format, Paper, Printout, Unprintable},
};

const WIDTH: f32 = 700.0;

#[derive(Resource)]
pub struct PrintOpen {
    arena: Arc<Arena>,
    paper: Paper,
    sheets: usize,
    drawing: Option<Task<Result<Vec<u8>, Unprintable>>>,
}

impl PrintOpen {
    pub fn new(arena: &Arc<Arena>) -> Self {
        Self::on(arena, Paper::default())
    }

    fn on(arena: &Arc<Arena>, paper: Paper) -> Self {
        Self { arena: arena.clone(), paper, sheets: Printout::new(arena, paper).sheet_count(), drawing: None }
    }

    fn draw(&mut self, is_plan_alone: bool) {
        let (arena, paper) = (self.arena.clone(), self.paper);
        self.drawing = Some(chore::aside(async move {
            let printout = Printout::new(&arena, paper);
            if is_plan_alone {
                printout.plan().encode(Format::Pdf).ok_or(Unprintable::Drawing)
            } else {
                all_sheets(&printout).await
            }
        }));
    }
}

async fn all_sheets(printout: &Printout<'_>) -> Result<Vec<u8>, Unprintable> {
    #[cfg(target_family = "wasm")]
    return printout.pdf_with_breaks(|| crate::game::browser::pause(0)).await;
    #[cfg(not(target_family = "wasm"))]
    printout.pdf()
}

pub(super) fn plugin(app: &mut App) {
    add_dialog::<PrintOpen, _>(app, show_print);
}

fn show_print(mut commands: Commands, gui: Res<Gui>, mut open: ResMut<PrintOpen>, mut library: Library) {
    let is_closed = theme::dialog(&gui, "print", WIDTH, |ui| {
        let is_idle = open.drawing.is_none();
        ui.label(egui::RichText::new(icon::PRINTER).font(theme::icon_font(72.0)));
        ui.heading(if is_idle { word_with("print-count", "sheets", open.sheets) } else { word("printing") });
        ui.label(egui::RichText::new(word("print-hint")).color(theme::FAINT_TEXT));
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 68.0)).1).middle(450.0);
        for (paper, id) in [(Paper::A4, "paper-a4"), (Paper::Letter, "paper-letter")] {
            if Button::new(icon::FILE, word(id)).selected(paper == open.paper).enabled(is_idle).put(ui, row.left(220.0))
            {
                *open = PrintOpen::on(&open.arena, paper);
            }
        }
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 80.0)).1);
        let is_cancelled = Button::new(icon::X, word("cancel")).put(ui, row.left(200.0));
        let plan = Button::new(icon::MAP_TRIFOLD, word("print-plan")).enabled(is_idle).put(ui, row.left(230.0));
        let all = Button::new(icon::PRINTER, word("print-all"))
            .main()
            .enabled(is_idle && open.sheets <= Printout::MOST_SHEETS);
        if all.put(ui, row.0) || plan {
            open.draw(plan);
        }
        is_cancelled
    });
    let drawn = open.drawing.as_mut().and_then(|drawing| {
        gui.request_repaint();
        check_ready(drawing)
    });
    match &drawn {
        Some(Ok(pdf)) => library.hand_out(&open.arena.name, "pdf", pdf),
        Some(Err(error)) => library.notices.add("cannot-print", error),
        None => {}
    }
    if is_closed || drawn.is_some() {
        commands.remove_resource::<PrintOpen>();
    }
}
