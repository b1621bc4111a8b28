//! The one kind of button: a sign, with a word or two.

use bevy::log::info;
use bevy_egui::egui::{self, Color32, Id, LayerId, Rect, Response, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{BACKGROUND, CARD, GREEN, RAISED, ROUNDING, SKY, TEXT, caption, gui, sign};
use crate::{
    breed::Hint,
    game::{guide, sound::Sound},
};

pub struct Button {
    icon: &'static str,
    label: String,
    /// For a screen reader, where the label alone would not say what it does.
    name: Option<String>,
    /// `None` for the plain look.
    fill: Option<Color32>,
    is_enabled: bool,
    is_selected: Option<bool>,
    shows_label: bool,
    hint: Option<Hint>,
}

impl Button {
    pub fn new(icon: &'static str, label: String) -> Self {
        Self { icon, label, name: None, fill: None, is_enabled: true, is_selected: None, shows_label: true, hint: None }
    }

    /// The thing to press next.
    pub fn main(self) -> Self {
        self.coloured(GREEN)
    }

    pub fn coloured(self, fill: Color32) -> Self {
        Self { fill: Some(fill), ..self }
    }

    pub fn selected(self, is_selected: bool) -> Self {
        Self { fill: is_selected.then_some(SKY).or(self.fill), is_selected: Some(is_selected), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The label is left to screen readers.
    pub fn sign_only(self) -> Self {
        Self { shows_label: false, ..self }
    }

    /// The hand of a first run points at it, when that hint's turn comes.
    pub fn hinted(self, hint: Hint) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// In the flow of a dialog. Returns whether it was tapped.
    pub fn add(self, ui: &mut Ui, size: Vec2) -> bool {
        let (_, rect) = ui.allocate_space(size);
        self.put(ui, rect)
    }

    /// Returns whether it was tapped.
    pub fn put(self, ui: &Ui, rect: Rect) -> bool {
        let name = self.name.as_ref().unwrap_or(&self.label);
        let response = interact(ui, rect, name, self.is_enabled.then(Sense::click));
        if let Some(is_selected) = self.is_selected {
            response.widget_info(|| {
                egui::WidgetInfo::selected(egui::WidgetType::Button, self.is_enabled, is_selected, name)
            });
        }
        let (fill, ink) = match self.fill {
            _ if !self.is_enabled => (CARD.lerp_to_gamma(BACKGROUND, 0.35), TEXT.lerp_to_gamma(CARD, 0.62)),
            Some(fill) => (fill, BACKGROUND),
            None => (RAISED, TEXT),
        };
        let fill = if self.is_enabled { lit_if_hovered(fill, &response) } else { fill };
        // A darker lip under the face, which goes in when it is pressed.
        let is_down = !self.is_enabled || response.is_pointer_button_down_on();
        let face = rect.with_max_y(rect.bottom() - 4.0).translate(vec2(0.0, if is_down { 4.0 } else { 0.0 }));
        if !is_down {
            ui.painter().rect_filled(rect, ROUNDING, fill.lerp_to_gamma(Color32::BLACK, 0.35));
        }
        ui.painter().rect_filled(face, ROUNDING, fill);
        self.draw_face(ui, face, ink);
        show_focus(ui, &response);
        if let Some(hint) = self.hint.filter(|_| self.is_enabled) {
            guide::offer(ui.ctx(), hint, rect, is_tapped(&response));
        }
        self.is_enabled && is_tapped(&response)
    }

    fn draw_face(&self, ui: &Ui, face: Rect, ink: Color32) {
        let height = face.height();
        if !self.shows_label {
            sign(ui, face.center(), self.icon, 0.6 * face.size().min_elem(), ink);
        } else if self.icon.is_empty() {
            caption(ui, face, &self.label, 0.55 * height, ink);
        } else if face.width() > 2.6 * height {
            let (size, icon_size) = ((0.36 * height).clamp(22.0, 34.0), 0.55 * height);
            let words = ui.painter().layout_no_wrap(self.label.clone(), super::text_font(size), ink).size().x;
            let words = words.min(face.width() - icon_size - 26.0);
            let left = face.center().x - (icon_size + 10.0 + words) / 2.0;
            sign(ui, pos2(left + icon_size / 2.0, face.center().y), self.icon, icon_size, ink);
            caption(
                ui,
                face.with_min_x(left + icon_size + 9.0).with_max_x(left + icon_size + words + 11.0),
                &self.label,
                size,
                ink,
            );
        } else {
            let size = (0.23 * height).clamp(20.0, (face.width() / 6.0).clamp(26.0, 44.0));
            let (top, bottom) = face.split_top_bottom_at_y(face.bottom() - 1.5 * size);
            sign(ui, top.center() + vec2(0.0, 0.07 * height), self.icon, 0.48 * height, ink);
            caption(ui, bottom.shrink2(vec2(0.03 * face.width(), 0.0)), &self.label, size, ink);
        }
    }
}

/// Makes a whole area, such as a tile, a button.
pub fn tappable(ui: &Ui, rect: Rect, label: &str) -> Response {
    let response = interact(ui, rect, label, Some(Sense::click()));
    show_focus(ui, &response);
    response
}

pub fn lit_if_hovered(fill: Color32, response: &Response) -> Color32 {
    if response.hovered() { fill.lerp_to_gamma(TEXT, 0.14) } else { fill }
}

pub fn is_tapped(response: &Response) -> bool {
    // egui's own shield is missing in a dialog's first frame.
    let is_under_dialog = || {
        response.layer_id == LayerId::background() && response.ctx.memory(|memory| memory.top_modal_layer().is_some())
    };
    response.clicked() && !is_under_dialog() && response.ctx.data(|data| data.get_temp::<Settling>(Id::NULL)).is_none()
}

/// The time for which taps are still ignored.
#[derive(Clone, Copy)]
struct Settling(f32);

pub(super) fn settle(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Settling(0.3)));
    context.request_repaint();
}

/// A slow frame counts for little, because a tap made during it arrives only after it.
pub(super) fn count_down_settling(context: &egui::Context) {
    let Some(Settling(seconds)) = context.data(|data| data.get_temp(Id::NULL)) else { return };
    let seconds = seconds - context.input(|input| input.stable_dt).min(0.1);
    context.data_mut(|data| {
        if seconds > 0.0 {
            _ = data.insert_temp(Id::NULL, Settling(seconds))
        } else {
            data.remove::<Settling>(Id::NULL)
        }
    });
    context.request_repaint();
}

/// By place rather than label, so that a button whose word changes under the finger stays itself.
pub(super) fn id_at(ui: &Ui, rect: Rect) -> Id {
    ui.id().with([rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| edge.round() as i32))
}

/// With no sense, it is disabled.
pub(super) fn interact(ui: &Ui, rect: Rect, label: &str, sense: Option<Sense>) -> Response {
    let (response, is_enabled) = (ui.interact(rect, id_at(ui, rect), sense.unwrap_or(Sense::hover())), sense.is_some());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, is_enabled, label));
    if is_tapped(&response) {
        info!("tapped `{label}`");
        gui::cue(ui.ctx(), Sound::Tap);
    }
    if response.clicked() {
        ui.ctx().request_repaint();
    }
    if is_enabled { response.on_hover_cursor(egui::CursorIcon::PointingHand) } else { response }
}

pub(super) fn show_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect.expand(2.0), ROUNDING, (7.0, BACKGROUND), StrokeKind::Outside);
        ui.painter().rect_stroke(response.rect.expand(3.5), ROUNDING, (4.0, TEXT), StrokeKind::Outside);
    }
}
