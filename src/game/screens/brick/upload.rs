//! The dialog that is up while a program is sent, and then says how to start it or what went wrong.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::{Delivery, port::PortOpen, save_program::SaveProgramOpen};
use crate::{
    brick::{
        Brick, Job, TestDriveSeen,
        send::{Failure, Parcel, Sending, Sent, has_serial_ports},
    },
    game::{
        library::Library,
        playback::progress_bar,
        screens::add_dialog,
        sound::Sound,
        theme::{self, Button, Gui, Row, icon},
        words::{word, word_with},
    },
};

const WIDTH: f32 = 860.0;

/// What is to be sent.
#[derive(Clone, Copy)]
pub struct Upload {
    is_test_drive: bool,
    checks_plugs: bool,
    /// In a browser, whether its list has ports that are not a hub's.
    offers_every_port: bool,
}

#[derive(Resource)]
struct Uploading {
    upload: Upload,
    sending: Sending,
    has_cheered: bool,
}

enum Answer {
    Close,
    Again(Upload),
    NamePort,
    Saw(TestDriveSeen),
}

pub(super) fn plugin(app: &mut App) {
    add_dialog::<Uploading, _>(app, show_upload);
}

impl Upload {
    pub fn of_robot() -> Self {
        Self { is_test_drive: false, checks_plugs: true, offers_every_port: false }
    }

    pub fn of_test_drive() -> Self {
        Self { is_test_drive: true, checks_plugs: true, offers_every_port: false }
    }

    pub fn begin(self, commands: &mut Commands, delivery: &Delivery, library: &mut Library) {
        let Some(robot) = &delivery.fitted else { return };
        if !has_serial_ports() {
            return commands.insert_resource(SaveProgramOpen);
        }
        let job = if self.is_test_drive { Job::TestDrive(&robot.body) } else { Job::Robot(robot) };
        let settings = delivery.settings(library);
        match Parcel::pack(job, delivery.brick(), &settings.tuning, delivery.slot(library)) {
            Ok(mut parcel) => {
                parcel.plugs.retain(|_| self.checks_plugs);
                let port = self.offers_every_port.then(String::new).or(settings.port);
                let sending = Sending::start(parcel, port, library.folder.home.sending_log());
                commands.insert_resource(Uploading { upload: self, sending, has_cheered: false });
            }
            Err(misfit) => library.notices.add("cannot-write-program", misfit),
        }
    }
}

fn show_upload(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut uploading, mut delivery): (ResMut<Uploading>, ResMut<Delivery>),
    mut library: Library,
) {
    let (outcome, upload, slot) = (uploading.sending.outcome(), uploading.upload, delivery.slot(&library));
    let mut answer = None;
    // Each state is a dialog of its own, so that a tap meant for Cancel cannot land on what replaces it.
    let is_closed = theme::dialog(&gui, if outcome.is_some() { "sent" } else { "sending" }, WIDTH, |ui| {
        answer = match &outcome {
            None => show_progress(ui, &uploading.sending),
            Some(Ok(sent)) => show_sent(&gui, ui, sent, slot, upload),
            Some(Err(failure)) => show_failure(&gui, ui, failure, upload),
        };
        answer.is_some()
    });
    if matches!(outcome, Some(Ok(_))) && !std::mem::replace(&mut uploading.has_cheered, true) {
        gui.cue(Sound::Sent);
    }
    match outcome {
        Some(Err(Failure::WrongPlugs { found, .. })) => delivery.plugged = Some(found),
        Some(Ok(Sent { plugged: Some(found), .. })) => delivery.plugged = Some(found),
        _ => {}
    }
    if is_closed {
        // Dropping it cancels it.
        commands.remove_resource::<Uploading>();
    }
    match answer {
        Some(Answer::Again(upload)) => upload.begin(&mut commands, &delivery, &mut library),
        Some(Answer::NamePort) if cfg!(target_family = "wasm") => {
            Upload { offers_every_port: true, ..upload }.begin(&mut commands, &delivery, &mut library);
        }
        Some(Answer::NamePort) => commands.insert_resource(PortOpen::new(&delivery, &library, Some(upload))),
        Some(Answer::Saw(TestDriveSeen::Right)) | Some(Answer::Close) | None => {}
        Some(Answer::Saw(seen)) => {
            delivery.change_settings(&mut library, |settings| settings.tuning.correct(seen));
            library.notices.tell("motors-changed", "");
        }
    }
}

fn show_progress(ui: &mut Ui, sending: &Sending) -> Option<Answer> {
    ui.heading(word("sending"));
    let track = ui.allocate_space(vec2(WIDTH, 44.0)).1;
    ui.painter().rect_filled(track, track.height() / 2.0, theme::BACKGROUND);
    progress_bar(ui.painter(), track.shrink(4.0), sending.progress().share);
    ui.ctx().request_repaint();
    Button::new(icon::X, word("cancel")).add(ui, vec2(220.0, 76.0)).then_some(Answer::Close)
}

fn show_sent(gui: &Gui, ui: &mut Ui, sent: &Sent, slot: u8, upload: Upload) -> Option<Answer> {
    ui.heading(word("sent"));
    let name = sent.stored_as.clone().unwrap_or_default();
    let steps = match sent.brick {
        Brick::Ev3 | Brick::Ev3dev => [
            (icon::FOLDER, word("start-ev3-tab")),
            (icon::CARET_DOWN, word_with("start-find", "name", name)),
            (icon::SQUARE, word("start-middle")),
        ],
        Brick::Nxt => [
            (icon::FOLDER, word("start-nxt-menu")),
            (icon::CARET_RIGHT, word_with("start-find", "name", name)),
            (icon::SQUARE, word("start-orange")),
        ],
        Brick::Rcx => [
            (icon::HAND_GRABBING, word("start-put-down")),
            (icon::NUMBER_SQUARE_ONE, word_with("start-prgm", "slot", slot)),
            (icon::PLAY, word("start-run")),
        ],
        Brick::Spike | Brick::Inventor | Brick::Pybricks => [
            (icon::PLUGS, word("start-unplug")),
            (icon::NUMBER_SQUARE_ONE, word_with("start-arrows", "slot", slot)),
            (icon::RADIO_BUTTON, word("start-middle")),
        ],
    };
    for (card, (sign, text)) in Row(ui.allocate_space(vec2(WIDTH, 200.0)).1).split(steps.len()).zip(steps) {
        ui.painter().rect_filled(card, theme::ROUNDING, theme::BACKGROUND);
        let (top, bottom) = card.shrink(10.0).split_top_bottom_at_fraction(0.56);
        if sign == icon::NUMBER_SQUARE_ONE {
            // The slot's own number, between the buttons that find it.
            ui.painter().text(top.center(), Align2::CENTER_CENTER, slot, theme::text_font(76.0), theme::AMBER);
            theme::sign(ui, top.center() - vec2(84.0, 0.0), icon::CARET_LEFT, 52.0, theme::TEXT);
            theme::sign(ui, top.center() + vec2(84.0, 0.0), icon::CARET_RIGHT, 52.0, theme::TEXT);
        } else {
            theme::sign(ui, top.center(), sign, 80.0, theme::TEXT);
        }
        theme::paragraph(ui, bottom, &text, 22.0, theme::TEXT);
    }
    if upload.is_test_drive {
        return ask_about_test_drive(ui);
    }
    (Button::new(icon::CHECK, word("ok")).main().add(ui, vec2(220.0, 76.0)) || gui.enter_in_dialog())
        .then_some(Answer::Close)
}

fn ask_about_test_drive(ui: &mut Ui) -> Option<Answer> {
    use TestDriveSeen::*;
    ui.heading(word("what-did-it-do"));
    let sights = [
        (Right, icon::ARROW_BEND_UP_LEFT, "saw-forward-left"),
        (TurnedRight, icon::ARROW_BEND_UP_RIGHT, "saw-forward-right"),
        (WentBackward, icon::ARROW_FAT_DOWN, "saw-backward"),
        (SpunLeft, icon::ARROW_COUNTER_CLOCKWISE, "saw-spin-left"),
        (SpunRight, icon::ARROW_CLOCKWISE, "saw-spin-right"),
    ];
    let mut answer = None;
    for (rect, (seen, sign, label)) in Row(ui.allocate_space(vec2(WIDTH, 120.0)).1).split(sights.len()).zip(sights) {
        let button = Button::new(sign, word(label));
        if if seen == Right { button.main() } else { button }.put(ui, rect) {
            answer = Some(Answer::Saw(seen));
        }
    }
    answer
}

fn show_failure(gui: &Gui, ui: &mut Ui, failure: &Failure, upload: Upload) -> Option<Answer> {
    use Failure::*;
    let (sign, headline) = match failure {
        NoneFound => (icon::PLUGS, "failed-none-found"),
        SeveralFound { .. } => (icon::PLUGS, "failed-several"),
        PortNeeded { .. } => return Some(Answer::NamePort),
        NoSuchPort { .. } | CannotOpen { .. } | NoEcho => (icon::PLUGS, "failed-port"),
        NoPermission { .. } => (icon::LOCK, "failed-permission"),
        Busy { .. } => (icon::HOURGLASS, "failed-busy"),
        WrongFirmware(_) => (icon::WARNING, "failed-firmware"),
        WrongPlugs { .. } => (icon::PLUG, "failed-plugs"),
        Refused { .. } | Full { .. } => (icon::PROHIBIT, "failed-refused"),
        Silent { .. } => (icon::MOON, "failed-silent"),
        Unplugged => (icon::PLUGS, "failed-unplugged"),
        _ => (icon::WARNING, "failed"),
    };
    ui.label(egui::RichText::new(sign).font(theme::icon_font(72.0)).color(theme::AMBER));
    ui.heading(word(headline));
    ui.label(egui::RichText::new(failure.to_string()).color(theme::FAINT_TEXT));
    let mut row = Row(ui.allocate_space(vec2(WIDTH, 80.0)).1);
    let mut answer = Button::new(icon::X, word("cancel")).put(ui, row.left(240.0)).then_some(Answer::Close);
    if Button::new(icon::ARROW_CLOCKWISE, word("try-again")).main().put(ui, row.right(300.0)) || gui.enter_in_dialog() {
        answer = answer.or(Some(Answer::Again(upload)));
    }
    let (other_way, button) = match failure {
        WrongPlugs { .. } => (
            Answer::Again(Upload { checks_plugs: false, ..upload }),
            Button::new(icon::PAPER_PLANE_RIGHT, word("send-anyway")),
        ),
        _ => (Answer::NamePort, Button::new(icon::USB, word("port"))),
    };
    if button.put(ui, row.0) { Some(other_way) } else { answer }
}
