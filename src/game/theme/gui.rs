//! The egui context of this frame. It owns all input, so no tap or key acts twice.

use std::collections::VecDeque;

use bevy::prelude::{Deref, Resource};
use bevy_egui::egui::{self, Event, Key, LayerId, Rect, Ui, UiBuilder};

use super::{Button, DESIGN_SIZE, GAP, Row, TOOL, button, icon};
use crate::{
    game::{sound::Sound, words::word},
    history::History,
};

/// After a long wait between frames, robots carry on rather than jump.
const LONGEST_FRAME_S: f32 = 0.25;

#[derive(Resource, Default, Deref)]
pub struct Gui {
    #[deref]
    context: egui::Context,
    is_styled: bool,
    had_dialog: bool,
    was_typing: bool,
    /// This frame's, and those that wait for theirs.
    shortcut: Option<Key>,
    shortcuts_waiting: VecDeque<Key>,
    /// Reduced motion: nothing moves but the robots.
    pub is_calm: bool,
}

#[derive(Clone, Default)]
struct Cues(Vec<Sound>);

pub(super) fn cue(context: &egui::Context, sound: Sound) {
    context.data_mut(|data| data.get_temp_mut_or_default::<Cues>(egui::Id::NULL).0.push(sound));
}

/// A screen's space: a bar of tools along the top, and the rest.
pub struct Page {
    pub ui: Ui,
    pub bar: Row,
    pub body: Rect,
}

impl Gui {
    /// Whether screens can be drawn in this frame.
    pub fn begin_frame(&mut self, context: &egui::Context) -> bool {
        self.context = context.clone();
        if !self.is_styled {
            // Fonts take effect in the next frame.
            super::apply(context);
            self.is_styled = true;
            context.request_repaint();
            return false;
        }
        button::count_down_settling(context);
        self.had_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        self.take_shortcut();
        let window = context.viewport_rect().size() * context.zoom_factor();
        let zoom = (window / DESIGN_SIZE).min_elem().clamp(0.25, 8.0);
        if (zoom / context.zoom_factor() - 1.0).abs() > 0.005 {
            context.set_zoom_factor(zoom);
        }
        (context.viewport_rect().size() / DESIGN_SIZE).min_elem() > 0.7
    }

    /// A frame acts on one key or tap at most, since one may take away what another needs, as Back does for Send.
    fn take_shortcut(&mut self) {
        let mut pressed = self.pressed();
        // Enter and Space belong to a control that was reached with Tab.
        let has_focus = self.memory(|memory| memory.focused().is_some()) || pressed.contains(&Key::Tab);
        let is_activated =
            pressed.extract_if(.., |key| has_focus && matches!(key, Key::Enter | Key::Space)).count() > 0;
        self.shortcuts_waiting.extend(pressed);
        if self.had_dialog || self.was_typing {
            self.shortcuts_waiting.clear();
        }
        let is_tapped = is_activated || self.input(|input| input.pointer.any_released());
        self.shortcut = self.shortcuts_waiting.pop_front_if(|_| !is_tapped);
        if self.shortcut.is_some() || !self.shortcuts_waiting.is_empty() {
            self.request_repaint();
        }
    }

    /// Escape takes the focus from a field before the next frame begins, so it is noted now.
    pub fn end_frame(&mut self) {
        self.was_typing = self.text_edit_focused();
    }

    /// Call it when what is under the finger has changed, so that the second half of a double tap does nothing.
    pub fn settle(&self) {
        button::settle(&self.context);
    }

    /// Returns whether it, or Escape, was pressed.
    pub fn back_button(&self, ui: &Ui, bar: &mut Row) -> bool {
        Button::new(icon::ARROW_LEFT, word("back")).put(ui, bar.left(TOOL.x)) || self.key(Key::Escape)
    }

    /// Undo and Redo, which Z and Y press too. Returns whether either was.
    pub fn history_buttons<T>(&self, ui: &Ui, bar: &mut Row, history: &mut History<T>) -> bool {
        let undo = Button::new(icon::ARROW_U_UP_LEFT, word("undo")).enabled(history.can_undo());
        let redo = Button::new(icon::ARROW_U_UP_RIGHT, word("redo")).enabled(history.can_redo());
        let [undoes, redoes] =
            [(undo, Key::Z), (redo, Key::Y)].map(|(button, key)| button.put(ui, bar.left(TOOL.x)) || self.key(key));
        if undoes {
            history.undo();
        } else if redoes {
            history.redo();
        }
        undoes || redoes
    }

    pub fn page(&self) -> Page {
        let whole = self.viewport_rect();
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(whole);
        let ui = Ui::new(self.context.clone(), egui::Id::new("page"), builder);
        let (bar, body) = whole.shrink(GAP + 2.0).split_top_bottom_at_y(whole.top() + GAP + 2.0 + TOOL.y);
        Page { ui, bar: Row(bar), body: body.with_min_y(body.top() + GAP + 4.0) }
    }

    pub fn context(&self) -> egui::Context {
        self.context.clone()
    }

    /// It is played at the end of the frame, unless the game is muted.
    pub fn cue(&self, sound: Sound) {
        cue(&self.context, sound);
    }

    pub fn take_cues(&self) -> Vec<Sound> {
        self.data_mut(|data| data.remove_temp::<Cues>(egui::Id::NULL)).unwrap_or_default().0
    }

    pub fn has_dialog(&self) -> bool {
        self.had_dialog
    }

    pub fn frame_s(&self) -> f32 {
        self.input(|input| input.stable_dt).min(LONGEST_FRAME_S)
    }

    /// A shortcut's key, unless a dialog or a field has the keyboard. A held key counts once.
    pub fn key(&self, key: Key) -> bool {
        self.shortcut == Some(key)
    }

    /// The place, from 0, whose number key is this frame's shortcut.
    pub fn digit(&self) -> Option<usize> {
        self.shortcut?.name().parse::<usize>().ok()?.checked_sub(1)
    }

    pub fn shortcut(&self) -> Option<Key> {
        self.shortcut
    }

    /// Enter, in a dialog that was open before it was pressed.
    pub fn enter_in_dialog(&self) -> bool {
        self.had_dialog && self.pressed().contains(&Key::Enter)
    }

    fn pressed(&self) -> Vec<Key> {
        let pressed = |event: &Event| match event {
            Event::Key { key, pressed: true, repeat: false, .. } => Some(*key),
            _ => None,
        };
        self.input(|input| input.events.iter().filter_map(pressed).collect())
    }
}
