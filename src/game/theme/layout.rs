//! Cutting a screen into rectangles.

use bevy_egui::egui::{Rect, Vec2, emath::RectTransform, vec2};

use super::GAP;

/// What is left of a space, as pieces are taken from its sides.
pub struct Row(pub Rect);

impl Row {
    pub fn left(&mut self, width: f32) -> Rect {
        let piece = self.0.with_max_x(self.0.left() + width);
        self.0.min.x += width + GAP;
        piece
    }

    pub fn right(&mut self, width: f32) -> Rect {
        let piece = self.0.with_min_x(self.0.right() - width);
        self.0.max.x -= width + GAP;
        piece
    }

    pub fn top(&mut self, height: f32) -> Rect {
        let piece = self.0.with_max_y(self.0.top() + height);
        self.0.min.y += height + GAP;
        piece
    }

    pub fn bottom(&mut self, height: f32) -> Rect {
        let piece = self.0.with_min_y(self.0.bottom() - height);
        self.0.max.y -= height + GAP;
        piece
    }

    /// Into equal pieces, side by side.
    pub fn split(mut self, count: usize) -> impl Iterator<Item = Rect> {
        let width = (self.0.width() + GAP) / count as f32 - GAP;
        (0..count).map(move |_| self.left(width))
    }

    /// Into equal pieces, one below another, of at most that height.
    pub fn stack(mut self, count: usize, most_height: f32) -> impl Iterator<Item = Rect> {
        let height = ((self.0.height() + GAP) / count as f32 - GAP).min(most_height).max(0.0);
        (0..count).map(move |_| self.top(height))
    }

    /// The middle of what is left.
    pub fn middle(&self, width: f32) -> Self {
        Self(Rect::from_center_size(self.0.center(), vec2(width, self.0.height())))
    }
}

/// The largest rectangle of that shape, in the middle of a space.
pub fn fit(space: Rect, shape: Vec2) -> Rect {
    Rect::from_center_size(space.center(), shape * (space.size() / shape).min_elem().max(0.0))
}

/// Equal cards, each a picture of that shape plus a `border`, as large as the space allows.
/// A short last row is centred.
pub fn grid(space: Rect, count: usize, shape: Vec2, border: Vec2, gap: f32) -> Vec<Rect> {
    let counts = |columns: usize| vec2(columns as f32, count.div_ceil(columns) as f32);
    let scale = |columns| {
        (((space.size() + Vec2::splat(gap)) / counts(columns) - border - Vec2::splat(gap)) / shape).min_elem()
    };
    // Full rows look better, so they win unless the pictures would be much smaller.
    let merit = |columns: usize| scale(columns) * if count.is_multiple_of(columns) { 1.12 } else { 1.0 };
    let columns = (1..=count).max_by(|a, b| merit(*a).total_cmp(&merit(*b))).unwrap_or(1);
    let size = shape * scale(columns).max(0.0) + border;
    let card = |index: usize| {
        let (row, in_row) = (index / columns, columns.min(count - index / columns * columns));
        let place = vec2((index % columns) as f32, row as f32)
            - (vec2(in_row as f32, counts(columns).y) - Vec2::splat(1.0)) / 2.0;
        Rect::from_center_size(space.center() + place * (size + Vec2::splat(gap)), size)
    };
    (0..count).map(card).collect()
}

/// The cards of a grid, grown until they fill the space.
pub fn stretch(cards: Vec<Rect>, space: Rect, gap: f32) -> Vec<Rect> {
    let all = cards.iter().fold(Rect::NOTHING, |all, card| all.union(*card));
    let stretch = RectTransform::from_to(all.expand(gap / 2.0), space.expand(gap / 2.0));
    cards.into_iter().map(|card| stretch.transform_rect(card.expand(gap / 2.0)).shrink(gap / 2.0)).collect()
}
