//! How the controls look and behave: big, plain, and forgiving of a wobbly tap.

mod button;
mod gui;
mod layout;
mod pointing;

use bevy_egui::egui::{self, Align2, Color32, FontFamily, FontId, Pos2, Rect, TextStyle, Ui, Vec2, vec2};
pub use egui_phosphor::fill as icon;

use crate::picture::{self, Paint, Rgb};
pub use button::{Button, is_tapped, lit_if_hovered, tappable};
pub use gui::{Gui, Page};
pub use layout::{Row, fit, grid, stretch};
pub use pointing::{draggable, pointed_at, slider};

/// Screens are laid out for this many points, and scaled to the window.
pub const DESIGN_SIZE: Vec2 = vec2(1366.0, 768.0);
pub const GAP: f32 = 10.0;
pub const ROUNDING: f32 = 14.0;
/// A button in the top bar.
pub const TOOL: Vec2 = vec2(100.0, 68.0);
pub const SIDE_WIDTH: f32 = 226.0;
pub const WIDE_SIDE_WIDTH: f32 = 290.0;
/// A press that strays less than so many points is a tap.
pub const TAP_WOBBLE: f32 = 16.0;

pub const BACKGROUND: Color32 = Color32::from_rgb(0x1B, 0x22, 0x3A);
pub const CARD: Color32 = Color32::from_rgb(0x2D, 0x38, 0x5C);
pub const RAISED: Color32 = Color32::from_rgb(0x42, 0x51, 0x82);
pub const MAT: Color32 = Color32::from_rgb(0xFB, 0xF8, 0xEF);
/// Behind a robot's portrait, where its white parts must show.
pub const STUDIO: Color32 = Color32::from_rgb(0xBF, 0xD9, 0xF2);
pub const TEXT: Color32 = Color32::WHITE;
pub const FAINT_TEXT: Color32 = Color32::from_rgb(0xB4, 0xBE, 0xDC);
pub const AMBER: Color32 = Color32::from_rgb(0xFF, 0xCB, 0x3D);
pub const GREEN: Color32 = Color32::from_rgb(0x4A, 0xDE, 0x80);
pub const RED: Color32 = Color32::from_rgb(0xFF, 0x7A, 0x6E);
pub const SKY: Color32 = Color32::from_rgb(0x7C, 0xC8, 0xFF);
pub const HEART: Color32 = Color32::from_rgb(0xE1, 0x1D, 0x48);

/// Of its size, to which a text shrinks to fit.
const SMALLEST_SHARE: f32 = 0.7;
const FILLED_ICONS: &str = "icons";
const OUTLINED_ICONS: &str = "outlined icons";

pub fn text_font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(FILLED_ICONS.into()))
}

/// For signs such as arrows and ticks, whose filled form is a block.
pub fn outlined_icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(OUTLINED_ICONS.into()))
}

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// One line, centred. If it is too long it is made smaller, and only then cut short.
pub fn caption(ui: &Ui, rect: Rect, text: &str, size: f32, colour: Color32) {
    aligned_caption(ui, rect, Align2::CENTER_CENTER, text, size, colour);
}

pub fn caption_from_left(ui: &Ui, rect: Rect, text: &str, size: f32, colour: Color32) {
    aligned_caption(ui, rect, Align2::LEFT_CENTER, text, size, colour);
}

fn aligned_caption(ui: &Ui, rect: Rect, align: Align2, text: &str, size: f32, colour: Color32) {
    let width = ui.painter().layout_no_wrap(text.to_owned(), text_font(size), colour).size().x;
    let size = if width <= rect.width() {
        size
    } else {
        (0.97 * size * rect.width() / width).floor().max(SMALLEST_SHARE * size)
    };
    let mut line = egui::text::LayoutJob::simple_singleline(text.to_owned(), text_font(size), colour);
    line.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let line = ui.painter().layout_job(line);
    ui.painter().galley(align.align_size_within_rect(line.size(), rect).min, line, colour);
}

/// A caption that a screen reader finds too.
pub fn heading(ui: &Ui, rect: Rect, text: &str, size: f32) {
    caption(ui, rect, text, size, TEXT);
    describe(ui, rect, text);
}

/// A few centred lines, which a screen reader finds too. Too many are made smaller, and only then cut short.
pub fn paragraph(ui: &Ui, rect: Rect, text: &str, size: f32, colour: Color32) {
    let lay_out = |share: f32, max_rows: usize| {
        let mut lines =
            egui::text::LayoutJob::simple(text.to_owned(), text_font((size * share).floor()), colour, rect.width());
        (lines.halign, lines.wrap.max_rows) = (egui::Align::Center, max_rows);
        ui.painter().layout_job(lines)
    };
    // The font's lines have room to spare above and below.
    let room = rect.height() + 0.7 * size;
    let fitting =
        [1.0, 0.9, 0.8].into_iter().map(|share| lay_out(share, usize::MAX)).find(|lines| lines.size().y <= room);
    let lines =
        fitting.unwrap_or_else(|| lay_out(SMALLEST_SHARE, ((room / (1.62 * SMALLEST_SHARE * size)) as usize).max(1)));
    ui.painter().galley(rect.center() - vec2(0.0, lines.size().y / 2.0), lines, colour);
    describe(ui, rect, text);
}

/// Tells a screen reader what is drawn there.
pub fn describe(ui: &Ui, rect: Rect, text: &str) {
    let area = ui.interact(rect, button::id_at(ui, rect).with(text), egui::Sense::hover());
    area.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, text));
}

pub fn sign(ui: &Ui, centre: Pos2, icon: &str, size: f32, colour: Color32) {
    const OUTLINED: &[&str] = &[
        icon::ARROW_CLOCKWISE,
        icon::ARROW_BEND_UP_LEFT,
        icon::ARROW_BEND_UP_RIGHT,
        icon::ARROWS_IN_LINE_HORIZONTAL,
        icon::ARROWS_IN_LINE_VERTICAL,
        icon::ARROWS_OUT_LINE_HORIZONTAL,
        icon::ARROWS_OUT_LINE_VERTICAL,
        icon::SCRIBBLE_LOOP,
        icon::CARET_DOUBLE_LEFT,
        icon::CARET_DOUBLE_RIGHT,
        icon::CARET_DOWN,
        icon::CARET_LINE_DOWN,
        icon::CARET_LINE_UP,
        icon::CARET_UP,
        icon::DOTS_THREE,
        icon::PROHIBIT,
        icon::DICE_FIVE,
        icon::ARROW_LEFT,
        icon::ARROW_U_UP_LEFT,
        icon::ARROW_U_UP_RIGHT,
        icon::ARROW_COUNTER_CLOCKWISE,
        icon::CARET_LEFT,
        icon::CARET_RIGHT,
        icon::CHECK,
        icon::LIST_NUMBERS,
        icon::MAGNIFYING_GLASS_PLUS,
        icon::MAGNIFYING_GLASS_MINUS,
        icon::ARROW_UP,
        icon::ARROW_DOWN,
        icon::ARROW_RIGHT,
        icon::CROSSHAIR,
        icon::FRAME_CORNERS,
        icon::TRANSLATE,
        icon::PATH,
        icon::MINUS,
        icon::PLUS,
        icon::X,
    ];
    let font = if OUTLINED.contains(&icon) { outlined_icon_font(size) } else { icon_font(size) };
    ui.painter().text(centre, Align2::CENTER_CENTER, icon, font, colour);
}

/// A robot's number on its colour.
pub fn badge(ui: &Ui, centre: Pos2, radius: f32, place: usize, paint: impl Into<Paint>) {
    ui.painter().circle(centre, radius, colour(paint.into().colour()), (radius / 9.0, TEXT));
    ui.painter().text(centre, Align2::CENTER_CENTER, place + 1, text_font(1.3 * radius), TEXT);
}

/// A row of hearts, one for each share.
pub fn hearts(ui: &Ui, centre: Pos2, size: f32, count: usize) {
    for index in 0..count {
        let at = centre + vec2((index as f32 - (count - 1) as f32 / 2.0) * size * 0.95, 0.0);
        sign(ui, at, icon::HEART, size * 1.25, TEXT);
        sign(ui, at, icon::HEART, size, HEART);
    }
}

/// Shows a child who cannot read that a tap here gives a heart.
pub fn empty_heart(ui: &Ui, centre: Pos2, size: f32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon::HEART, outlined_icon_font(size), FAINT_TEXT);
}

/// A box over the screen, which takes all input. Returns whether it should close.
pub fn dialog(gui: &Gui, id: &str, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let frame = egui::Frame::new().fill(CARD).corner_radius(24).inner_margin(28).stroke((2.0, RAISED));
    let modal = egui::Modal::new(egui::Id::new(id)).frame(frame).backdrop_color(Color32::from_black_alpha(170));
    let shown = modal.show(gui, |ui| {
        ui.set_width(width);
        ui.vertical_centered(contents).inner
    });
    let is_closing = shown.inner || (shown.is_top_modal && gui.input(|input| input.key_pressed(egui::Key::Escape)));
    if is_closing || !gui.has_dialog() {
        gui.settle();
    }
    is_closing
}

fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("text".into(), egui::FontData::from_static(picture::FONT).into());
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "text".into());
    // Alone in their families, because the text font has letters of its own at the icons' code points.
    for (name, variant) in
        [(FILLED_ICONS, egui_phosphor::Variant::Fill), (OUTLINED_ICONS, egui_phosphor::Variant::Bold)]
    {
        fonts.font_data.insert(name.into(), egui::FontData::from_static(variant.font_bytes()).into());
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into(), "text".into()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let sizes =
            [(TextStyle::Heading, 30.0), (TextStyle::Body, 22.0), (TextStyle::Button, 22.0), (TextStyle::Small, 16.0)];
        style.text_styles.extend(sizes.map(|(style, size)| (style, text_font(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(15.0));
        style.spacing.item_spacing = vec2(GAP, 16.0);
        style.interaction.selectable_labels = false;
        style.visuals.override_text_color = Some(TEXT);
        style.visuals.extreme_bg_color = BACKGROUND;
        style.visuals.text_cursor.blink = false;
    });
    context.options_mut(|options| {
        // Children press long, and slide while they press.
        options.input_options.max_click_dist = 40.0;
        options.input_options.max_click_duration = 10.0;
        options.zoom_with_keyboard = false;
    });
}
