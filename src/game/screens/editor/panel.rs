//! Beside the arena: big buttons for the chosen thing, and its numbers. With none chosen, the arena's own.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Id, Rect, Ui, vec2};

use super::Editor;
use crate::{
    arena::{Colour, Field, SIDE_MM, TRIAL_SECONDS, Thing},
    game::{
        theme::{self, Button, Row, icon},
        words::word,
    },
};

const TURN_DEG: f32 = 15.0;
const GROWTH: f32 = 1.2;
const BUTTON_HEIGHT: f32 = 72.0;
const ROW_HEIGHT: f32 = 34.0;

/// Returns whether the arena is to be thrown away.
pub(super) fn show(ui: &mut Ui, space: Row, editor: &mut Editor) -> bool {
    match editor.chosen_thing() {
        Some(thing) => {
            show_thing(ui, space, editor, thing);
            false
        }
        None => show_arena(ui, space, editor),
    }
}

fn show_thing(ui: &mut Ui, mut space: Row, editor: &mut Editor, mut thing: Thing) {
    let (can_turn, can_grow) = (thing.can_turn(), !matches!(thing, Thing::Start(_)));
    let mut pair = |left: Button, right: Button| {
        let mut row = Row(space.top(BUTTON_HEIGHT));
        [left.put(ui, row.left((row.0.width() - theme::GAP) / 2.0)), right.put(ui, row.0)]
    };
    let button = |sign, id| Button::new(sign, word(id));
    let [left, right] = pair(
        button(icon::ARROW_COUNTER_CLOCKWISE, "turn-left").enabled(can_turn),
        button(icon::ARROW_CLOCKWISE, "turn-right").enabled(can_turn),
    );
    let [smaller, bigger] =
        pair(button(icon::MINUS, "smaller").enabled(can_grow), button(icon::PLUS, "bigger").enabled(can_grow));
    let [copy, delete] = pair(button(icon::COPY, "copy"), button(icon::TRASH, "delete"));
    if left || right {
        thing.turn(if left { TURN_DEG } else { -TURN_DEG });
    }
    if smaller || bigger {
        thing.scale(if bigger { GROWTH } else { 1.0 / GROWTH });
    }
    let is_done = button(icon::CHECK, "done").main().put(ui, space.bottom(56.0));
    let painted = thing.colour().and_then(|now| choose_colour(ui, space.top(80.0), now));
    painted.into_iter().for_each(|colour| thing.paint(colour));

    let mut control = None;
    let was_at = editor
        .chosen_point
        .and_then(|point| thing.places().get(point))
        .map_or(thing.centre().round(), |at| (*at).into());
    let (mut at, mut row) = (was_at, Row(space.top(ROW_HEIGHT)));
    for (id, value) in [("x", &mut at.x), ("y", &mut at.y)] {
        control = number(ui, row.left(110.0), id, value, 0).or(control);
    }
    if at != was_at {
        thing.shift(editor.chosen_point, at - was_at);
    }
    for (field, value) in thing.numbers() {
        let decimals = usize::from(field == Field::Brightness);
        control = number(ui, space.top(ROW_HEIGHT), &format!("{field:?}").to_lowercase(), value, decimals).or(control);
    }

    if let Some(item) = editor.chosen.filter(|_| delete) {
        editor.remove(item);
    } else if copy {
        // Towards the middle, so that it lands on the floor.
        let way = (editor.arena().size() / 2.0 - thing.centre()).signum();
        thing.shift(None, way * 3.0 * editor.arena().grid_mm());
        editor.let_go();
        editor.put(thing, None, None);
    } else if left || right || smaller || bigger || painted.is_some() || control.is_some() {
        editor.path.clear();
        editor.put(thing, editor.chosen, control);
    }
    if is_done {
        editor.let_go();
    }
}

fn choose_colour(ui: &Ui, space: Rect, now: Option<Colour>) -> Option<Colour> {
    let mut chosen = None;
    for ((name, colour), rect) in
        Colour::NAMED.into_iter().zip(theme::grid(space, Colour::NAMED.len(), vec2(1.0, 1.0), vec2(0.0, 0.0), 0.0))
    {
        let rim = if now == Some(colour) { (4.0, theme::AMBER) } else { (1.5, theme::FAINT_TEXT) };
        ui.painter().circle(rect.center(), rect.width() / 2.0 - 4.0, theme::colour(colour.0), rim);
        if theme::is_tapped(&theme::tappable(ui, rect, &word(&format!("colour-{name}")))) {
            chosen = Some(colour);
        }
    }
    chosen
}

fn show_arena(ui: &mut Ui, mut space: Row, editor: &mut Editor) -> bool {
    let arena = editor.arena().clone();
    let (mut name, mut challenge, mut size) = (arena.name.clone(), arena.challenge.clone(), arena.size());
    let (mut control, mut seconds) = (None, arena.trial_s());
    for (id, text) in [("arena-name", &mut name), ("arena-challenge", &mut challenge)] {
        theme::caption(ui, space.top(22.0), &word(id), 20.0, theme::FAINT_TEXT);
        let field = egui::TextEdit::singleline(text).id_salt(id).char_limit(80).vertical_align(egui::Align::Center);
        let field = ui.place(space.top(44.0), field);
        field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, word(id)));
        control = field.changed().then_some(field.id).or(control);
    }
    let step_mm = 4.0 * arena.grid_mm();
    let steps = [
        [
            (icon::ARROWS_IN_LINE_HORIZONTAL, "narrower", Vec2::NEG_X),
            (icon::ARROWS_OUT_LINE_HORIZONTAL, "wider", Vec2::X),
        ],
        [(icon::ARROWS_IN_LINE_VERTICAL, "shorter", Vec2::NEG_Y), (icon::ARROWS_OUT_LINE_VERTICAL, "taller", Vec2::Y)],
    ];
    for pair in steps {
        for ((sign, id, way), rect) in pair.into_iter().zip(Row(space.top(BUTTON_HEIGHT)).split(2)) {
            size += f32::from(Button::new(sign, word(id)).put(ui, rect)) * way * step_mm;
        }
    }
    for (id, value) in [("width", &mut size.x), ("height", &mut size.y), ("seconds", &mut seconds)] {
        control = number(ui, space.top(ROW_HEIGHT), id, value, 0).or(control);
    }
    if control.is_some() || size != arena.size() {
        editor.change(control, |changed| {
            (changed.name, changed.challenge) = (name, challenge);
            changed.size = size.clamp(Vec2::splat(*SIDE_MM.start()), Vec2::splat(*SIDE_MM.end())).into();
            if seconds != arena.trial_s() {
                changed.seconds = Some(seconds.clamp(*TRIAL_SECONDS.start(), *TRIAL_SECONDS.end()));
            }
        });
    }
    // The last row is Done's, whatever is chosen, so that a second tap on it finds nothing else.
    let last_row = space.bottom(56.0);
    if !editor.path.is_empty() && Button::new(icon::CHECK, word("done")).main().put(ui, last_row) {
        editor.let_go();
    }
    let bin = Button::new(icon::TRASH, word("throw-away")).enabled(editor.work.path().is_some());
    bin.put(ui, space.bottom(56.0))
}

/// A number to type or drag. Returns its id if it was changed.
fn number(ui: &mut Ui, rect: Rect, id: &str, value: &mut f32, decimals: usize) -> Option<Id> {
    let (mut row, name) = (Row(rect), word(&format!("field-{id}")));
    let (mut typed, parts) = (*value, 10_f32.powi(decimals as i32));
    let field = egui::DragValue::new(&mut typed).speed(1.0 / parts).max_decimals(2).update_while_editing(false);
    // In a small window egui would add a decimal to whole numbers.
    let field = field.custom_formatter(|number, _| egui::emath::format_with_decimals_in_range(number, 0..=2));
    let field = ui.push_id(id, |ui| ui.place(row.right(80.0), field)).inner;
    field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, &name));
    theme::caption(ui, row.0, &name, 20.0, theme::FAINT_TEXT);
    // A hand-written fraction stays as it is until it is changed.
    (field.changed() && typed.is_finite() && typed != *value).then(|| {
        *value = (typed * parts).round() / parts;
        field.id
    })
}
