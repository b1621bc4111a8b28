//! Each champion, large. A sensor's area is its share of the budget, and it blinks as it takes a sample.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, vec2};

use super::{colour_of, name_of};
use crate::{
    game::{
        stage::Stage,
        theme::{self, Row},
        words::word,
    },
    lab::{LIGHT_SENSORS, LiveRobot},
};

/// Proximity sensors are shades of red, and light sensors each have a colour of their own, as they do in the plot.
pub fn sensor_colour(sensor: usize) -> Color32 {
    const LIGHTS: [u32; 8] = [0xFFCB3D, 0x7CC8FF, 0x4ADE80, 0xC79BFF, 0xFF9F43, 0x5EEAD4, 0xFFFFFF, 0xBEF264];
    let [_, red, green, blue] =
        sensor.checked_sub(LIGHT_SENSORS.start).map_or(0xE8707A, |light| LIGHTS[light]).to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Returns whose card is chosen, which a tap changes.
pub fn show(ui: &Ui, stage: &mut Stage, space: Rect, robots: &[LiveRobot], mut chosen: usize) -> usize {
    let mut space = Row(space);
    theme::paragraph(ui, space.bottom(64.0), &word("senses-key"), 17.0, theme::FAINT_TEXT);
    for (place, (robot, rect)) in robots.iter().zip(space.stack(robots.len(), f32::MAX)).enumerate() {
        let name = name_of(robot.species);
        let card = theme::tappable(ui, rect, &name);
        stage.plate(rect, if place == chosen && robots.len() > 1 { theme::RAISED } else { theme::CARD });
        let mut inside = Row(rect.shrink(4.0));
        theme::caption(ui, inside.top(26.0), &name, 24.0, theme::TEXT);
        draw(ui, theme::fit(inside.0, vec2(1.0, 1.0)), robot);
        chosen = if theme::is_tapped(&card) { place } else { chosen };
    }
    chosen
}

/// Facing up, with the proximity sensors on its rim and the light sensors outside them.
fn draw(ui: &Ui, rect: Rect, robot: &LiveRobot) {
    let (painter, centre, half) = (ui.painter(), rect.center(), rect.width() / 2.0);
    painter.circle(centre, 0.46 * half, theme::colour(colour_of(robot.species)), (3.0, theme::BACKGROUND));
    let arrow = [vec2(0.0, -0.22), vec2(0.15, 0.13), vec2(-0.15, 0.13)].map(|corner| centre + corner * half);
    painter.add(egui::Shape::convex_polygon(arrow.to_vec(), theme::TEXT, egui::Stroke::NONE));
    let sensors = robot.champion.robot.body.sensors.iter().zip(robot.champion.shares).zip(robot.sampled);
    for (index, ((sensor, share), has_sampled)) in sensors.enumerate() {
        let (way, is_light) = (Vec2::from(sensor.at).normalize_or(Vec2::X), LIGHT_SENSORS.contains(&index));
        let at = centre + vec2(-way.y, -way.x) * half * if is_light { 0.78 } else { 0.46 };
        let (radius, colour) = ((0.4 * half * share.sqrt()).max(2.5), sensor_colour(index));
        let fill = if has_sampled { colour } else { colour.lerp_to_gamma(theme::CARD, 0.55) };
        painter.circle(at, radius, fill, (1.5, colour));
        if radius >= 10.0 {
            let ink = if has_sampled { theme::BACKGROUND } else { theme::TEXT };
            painter.text(at, Align2::CENTER_CENTER, index + 1, theme::text_font(radius.clamp(13.0, 20.0)), ink);
        }
    }
}
