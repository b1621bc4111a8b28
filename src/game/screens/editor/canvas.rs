//! Taps and drags on the arena. All that a drag does, taps can do too.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Event, Painter, Rect, Shape, Ui, vec2};

use super::{Editor, Tool};
use crate::{
    arena::{Item, Stencil, Thing, direction},
    game::{
        stage::{Stage, View},
        theme,
        words::word,
    },
};

/// A thing within so many points of a tap is meant.
const REACH: f32 = 22.0;
/// A line with more points than this shows none, as they would hide it.
const MOST_HANDLES: usize = 80;

pub(super) fn show(ui: &Ui, stage: &mut Stage, view: View, space: Rect, editor: &mut Editor) {
    let floor = theme::draggable(ui, space, &word("arena-floor"), true);
    let (size, reach_mm) = (editor.arena().size(), REACH / view.points_per_mm);
    let place = |point| view.place(point).clamp(Vec2::ZERO, size);
    if floor.is_pointer_button_down_on() || !editor.stroke.is_empty() {
        let is_new = editor.stroke.is_empty();
        editor.stroke.extend(ui.input(|input| way_while_down(&input.events, is_new)).into_iter().map(place));
    }
    let is_drag = editor.stroke.iter().any(|at| at.distance(editor.stroke[0]) * view.points_per_mm > theme::TAP_WOBBLE);
    let dragged = is_drag.then(|| editor.dragged(reach_mm)).flatten();

    let painter = ui.painter().with_clip_rect(space);
    if editor.snaps {
        draw_grid(&painter, view, size, editor.arena().grid_mm());
    }
    for start in &editor.arena().starts {
        draw_start(&painter, view, start.at.into(), start.heading, editor.driver.radius_mm());
    }
    if let Some(thing) = dragged.as_ref().map(|(thing, _)| thing.clone()).or(editor.chosen_thing()) {
        draw_chosen(&painter, view, &thing, editor);
    }
    for at in &editor.path {
        painter.circle(view.point(*at), 9.0, theme::AMBER, (2.0, theme::BACKGROUND));
    }
    if is_drag && dragged.is_none() && editor.tool != Tool::Hand {
        stage.trail(view, editor.stroke.iter().copied(), [0x1E, 0x21, 0x2B]);
    }
    if let Some(at) = floor.hover_pos().map(|point| editor.snapped(place(point))) {
        let text = format!("{}, {} mm", at.x, at.y);
        ui.painter().text(space.right_bottom(), Align2::RIGHT_TOP, text, theme::text_font(16.0), theme::FAINT_TEXT);
    }

    if floor.is_pointer_button_down_on() {
        return;
    }
    let stroke = std::mem::take(&mut editor.stroke);
    if let Some((thing, item)) = dragged {
        editor.let_go();
        editor.put(thing, item, None);
    } else if is_drag && editor.tool == Tool::Eraser {
        let erase = |arena: &mut crate::arena::Arena| {
            stroke.iter().for_each(|at| arena.item_at(*at, 0.0).into_iter().for_each(|item| arena.remove(item)));
        };
        editor.change(None, erase);
    } else if !is_drag
        && theme::is_tapped(&floor)
        && let Some(point) = theme::pointed_at(&floor)
    {
        editor.tap(place(point), reach_mm);
    }
}

/// A slow frame brings moves along with the press or the release. A new stroke begins at its press.
fn way_while_down(events: &[Event], is_new: bool) -> Vec<egui::Pos2> {
    let events =
        events.iter().skip_while(|event| is_new && !matches!(event, Event::PointerButton { pressed: true, .. }));
    let place = |event: &Event| match event {
        Event::PointerMoved(at) | Event::PointerButton { pos: at, .. } => Some(*at),
        _ => None,
    };
    events.take_while(|event| !matches!(event, Event::PointerButton { pressed: false, .. })).filter_map(place).collect()
}

impl Editor {
    fn snapped(&self, at: Vec2) -> Vec2 {
        let step_mm = if self.snaps { self.arena().grid_mm() } else { 1.0 };
        ((at / step_mm).round() * step_mm).min(self.arena().size())
    }

    /// The chosen thing's point that is there, if it has several.
    fn handle_at(&self, at: Vec2, reach_mm: f32) -> Option<usize> {
        let thing = self.chosen_thing().filter(has_handles)?;
        let away = thing.places().iter().map(|place| at.distance((*place).into())).enumerate();
        away.filter(|(_, away_mm)| *away_mm <= 0.6 * reach_mm)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(point, _)| point)
    }

    fn tap(&mut self, at: Vec2, reach_mm: f32) {
        self.remark = None;
        let item = self.arena().item_at(at, reach_mm);
        match self.tool {
            Tool::Eraser => item.into_iter().for_each(|item| self.remove(item)),
            Tool::Hand if let Some(point) = self.handle_at(at, reach_mm) => self.chosen_point = Some(point),
            // A line or a spot is floor too, so a solid thing can be put down on it.
            Tool::Hand
                if let Some(mut thing) = self.chosen_thing()
                    && item.is_none_or(|item| matches!(item, Item::Mark(_)) && !matches!(thing, Thing::Mark(_))) =>
            {
                let from = self.chosen_point.map_or(thing.centre(), |point| thing.places()[point].into());
                let by = self.snapped_shift(&thing, self.chosen_point, at - from);
                thing.shift(self.chosen_point, by);
                if self.put(thing, self.chosen, None) {
                    self.let_go();
                }
            }
            Tool::Hand => (self.chosen, self.chosen_point) = (item.filter(|item| Some(*item) != self.chosen), None),
            Tool::Add(stencil) if stencil.is_path() => self.add_point(stencil, at, reach_mm),
            Tool::Add(stencil) => {
                let thing = stencil.thing(&[self.snapped(at)], false, self.arena());
                thing.into_iter().for_each(|thing| _ = self.put(thing, None, None));
            }
        }
    }

    /// A tap on the first point closes the path, and a tap on the last ends it.
    fn add_point(&mut self, stencil: Stencil, at: Vec2, reach_mm: f32) {
        let is_at = |point: Option<&Vec2>| point.is_some_and(|point| point.distance(at) <= reach_mm);
        if is_at(self.path.last()) {
            return self.path.clear();
        }
        if self.path.is_empty() {
            self.let_go();
        }
        let is_closed = self.path.len() > 2 && is_at(self.path.first());
        let mut path = self.path.clone();
        path.extend((!is_closed).then(|| self.snapped(at)));
        if let Some(mut thing) = stencil.thing(&path, is_closed, self.arena()) {
            self.chosen_thing().and_then(|so_far| so_far.colour()?).into_iter().for_each(|colour| thing.paint(colour));
            if !self.put(thing, self.chosen, None) {
                return;
            }
        }
        self.path = if is_closed { Vec::new() } else { path };
    }

    /// What the drag so far would make, and what that would replace.
    fn dragged(&self, reach_mm: f32) -> Option<(Thing, Option<Item>)> {
        let (from, to, arena) = (*self.stroke.first()?, *self.stroke.last()?, self.arena());
        match self.tool {
            Tool::Eraser => None,
            Tool::Add(stencil) if stencil.is_path() => {
                let (mut points, is_closed) = stencil.trace(&self.stroke, arena);
                points.iter_mut().filter(|_| stencil != Stencil::Line).for_each(|point| *point = self.snapped(*point));
                Some((stencil.thing(&points, is_closed, arena)?, None))
            }
            _ => {
                let point = self.handle_at(from, reach_mm);
                let held = if point.is_some() { self.chosen } else { arena.item_at(from, reach_mm) };
                match (self.tool, held) {
                    // What was just put down can be dragged without changing tools.
                    (Tool::Add(stencil), _) if held.is_none() || held != self.chosen => {
                        Some((stencil.thing(&[self.snapped(to)], false, arena)?, None))
                    }
                    _ => {
                        let mut thing = arena.thing(held?)?;
                        thing.shift(point, self.snapped_shift(&thing, point, to - from));
                        Some((thing, held))
                    }
                }
            }
        }
    }

    /// The nearest shift that puts the point, or the first point, on the grid.
    fn snapped_shift(&self, thing: &Thing, point: Option<usize>, by: Vec2) -> Vec2 {
        let anchor = Vec2::from(thing.places()[point.unwrap_or(0)]);
        self.snapped(anchor + by) - anchor
    }
}

fn has_handles(thing: &Thing) -> bool {
    (2..=MOST_HANDLES).contains(&thing.places().len())
}

fn draw_grid(painter: &Painter, view: View, size: Vec2, step_mm: f32) {
    let dots = (size / step_mm).ceil().as_uvec2();
    for (column, row) in itertools::iproduct!(1..dots.x, 1..dots.y) {
        let dot = Rect::from_center_size(view.point(Vec2::new(column as f32, row as f32) * step_mm), vec2(1.6, 1.6));
        painter.rect_filled(dot, 0.0, Color32::from_black_alpha(36));
    }
}

fn draw_start(painter: &Painter, view: View, at: Vec2, heading: f32, radius_mm: f32) {
    let ahead = direction(heading) * radius_mm;
    let green = theme::GREEN.lerp_to_gamma(Color32::BLACK, 0.35);
    painter.circle(view.point(at), radius_mm * view.points_per_mm, theme::GREEN.gamma_multiply(0.3), (2.5, green));
    let arrow = [(0.75, 0.0), (-0.4, 0.5), (-0.4, -0.5)].map(|corner| view.point(at + ahead.rotate(corner.into())));
    painter.add(Shape::convex_polygon(arrow.to_vec(), green, egui::Stroke::NONE));
}

fn draw_chosen(painter: &Painter, view: View, thing: &Thing, editor: &Editor) {
    let outline = thing.outline();
    let (points, radius) = (outline.points.iter().map(|at| view.point(*at)), outline.radius * view.points_per_mm);
    let points: Vec<egui::Pos2> = points.collect();
    for (width, colour) in [(7.0, theme::BACKGROUND), (4.0, theme::AMBER)] {
        painter.add(match points[..] {
            [centre] => Shape::circle_stroke(centre, radius + 8.0 - width / 2.0, (width, colour)),
            _ if outline.closed => Shape::closed_line(points.clone(), (width, colour)),
            _ => Shape::line(points.clone(), (width, colour)),
        });
    }
    if editor.tool == Tool::Hand && has_handles(thing) {
        for (point, at) in thing.places().iter().enumerate() {
            let (radius, fill) =
                if editor.chosen_point == Some(point) { (11.0, theme::SKY) } else { (7.0, theme::TEXT) };
            painter.circle(view.point((*at).into()), radius, fill, (2.0, theme::BACKGROUND));
        }
    }
}
