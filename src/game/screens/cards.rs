//! Cards that show an arena with a caption.

use std::sync::Arc;

use bevy_egui::egui::{Color32, Id, Key, Rect, Ui, Vec2, vec2};

use crate::{
    arena::{Arena, Space, direction},
    breed::{Backstage, Game},
    files::SaveFile,
    game::{
        SavedGame,
        stage::{Appearance, Stage, View},
        theme::{self, Button, Gui, Row, icon},
        words::word,
    },
    random::Random,
    robot::{Body, Look, SensorKind},
    sim::Run,
    task::{measure::spread_mm, unsensed},
};

const PADDING: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 52.0;
/// The shipped arenas' shape.
const USUAL_SHAPE: Vec2 = vec2(1.48, 1.0);

pub fn places(space: Rect, count: usize) -> Vec<Rect> {
    let (space, gap) = (space.with_min_y(space.top() + 6.0), 16.0);
    theme::stretch(
        theme::grid(space, count, USUAL_SHAPE, vec2(2.0 * PADDING, PADDING + CAPTION_HEIGHT), gap),
        space,
        gap,
    )
}

/// One page of a list as cards, with a card that turns the page if there are more than `most`. Also returns so many spare places.
pub fn page<T>(gui: &Gui, ui: &Ui, space: Rect, all: Vec<T>, spare: usize, most: usize) -> (Vec<(T, Rect)>, Vec<Rect>) {
    // Other counts would be laid out in long rows of small cards, and a few would be huge.
    let full = |count| [4, 6, 9, 12].into_iter().find(|full| *full >= count).unwrap_or(most);
    page_laid_out(gui, ui, |count| places(space, full(count)), all, spare, most)
}

/// As [`page`]. `lay_out` gives places for at least so many cards.
pub fn page_laid_out<T>(
    gui: &Gui,
    ui: &Ui,
    lay_out: impl FnOnce(usize) -> Vec<Rect>,
    all: Vec<T>,
    spare: usize,
    most: usize,
) -> (Vec<(T, Rect)>, Vec<Rect>) {
    let has_pages = all.len() + spare > most;
    let a_page = most - spare - usize::from(has_pages);
    // Kept with the count, so that a new card brings back the first page, where it is.
    let page_id = Id::new(("card page", all.len(), most));
    let page = gui.data(|data| data.get_temp::<usize>(page_id)).unwrap_or(0) % all.len().div_ceil(a_page).max(1);
    let count = (all.len() + spare).min(most);
    let mut places = lay_out(count);
    places.truncate(count);
    let spare = places.split_off(places.len() - spare);
    if let Some(rect) = places.last().filter(|_| has_pages)
        && (Button::new(icon::DOTS_THREE, word("next-page")).put(ui, *rect) || gui.key(Key::PageDown))
    {
        gui.data_mut(|data| data.insert_temp(page_id, page + 1));
    }
    (all.into_iter().skip(page * a_page).take(a_page).zip(places).collect(), spare)
}

pub struct Card<'a> {
    pub arena: &'a Arc<Arena>,
    pub caption: &'a str,
    pub icon: Option<&'static str>,
    /// `None` for the plain look.
    pub fill: Option<Color32>,
}

impl Card<'_> {
    /// Returns where its arena is, and whether it was tapped.
    pub fn put(self, ui: &Ui, stage: &mut Stage, rect: Rect) -> (View, bool) {
        let response = theme::tappable(ui, rect, self.caption);
        let (fill, ink) = self.fill.map_or((theme::CARD, theme::TEXT), |fill| (fill, theme::BACKGROUND));
        stage.plate(rect, theme::lit_if_hovered(fill, &response));
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        let view = stage.world(picture.shrink(PADDING).with_max_y(picture.bottom()), self.arena, None);
        // A sign on the left takes its own room. Without one, room is left on the right for a button.
        let margin =
            if self.icon.is_some() { vec2(CAPTION_HEIGHT, PADDING) } else { vec2(PADDING, CAPTION_HEIGHT + 4.0) };
        theme::caption(
            ui,
            caption.with_min_x(caption.left() + margin.x).with_max_x(caption.right() - margin.y),
            self.caption,
            26.0,
            ink,
        );
        if let Some(icon) = self.icon {
            theme::sign(ui, caption.left_center() + vec2(30.0, 0.0), icon, 32.0, ink);
        }
        (view, theme::is_tapped(&response))
    }
}

pub fn corner_button(card: Rect) -> Rect {
    Rect::from_min_size(card.right_bottom() - vec2(52.0, 49.0), vec2(48.0, 46.0))
}

/// Dims a card, and says why it is of no use here.
pub fn veil(ui: &Ui, rect: Rect, why: &str) {
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::BACKGROUND.gamma_multiply(0.72));
    theme::sign(ui, rect.center() - vec2(0.0, 60.0), icon::PROHIBIT, 64.0, theme::TEXT);
    theme::paragraph(
        ui,
        Rect::from_center_size(rect.center() + vec2(0.0, 8.0), vec2(rect.width() - 16.0, 64.0)),
        why,
        26.0,
        theme::TEXT,
    );
}

/// The arena can still be played in, but its robots will be blind to part of it.
pub fn mark_unsensed(ui: &Ui, card: Rect, arena: &Arena, body: &Body) {
    let mut space = Row(card.shrink(2.0 * PADDING));
    for kind in unsensed(arena, body) {
        let mut ribbon = Row(Row(space.top(44.0)).middle(space.0.width().min(270.0)).0);
        ui.painter().rect_filled(ribbon.0, theme::ROUNDING, theme::AMBER);
        theme::sign(ui, ribbon.left(40.0).right_center() - vec2(16.0, 0.0), icon::EYE_SLASH, 30.0, theme::BACKGROUND);
        let text = word(if kind == SensorKind::Light { "cannot-see-lamp" } else { "cannot-see-line" });
        theme::caption(ui, ribbon.0, &text, 22.0, theme::BACKGROUND);
        theme::describe(ui, ribbon.0, &text);
    }
}

pub fn park(stage: &mut Stage, view: View, arena: &Arena, body: &Arc<Body>, place: usize) {
    let start = Space::of(arena).start(body.radius, &mut Random::new(place as u64));
    let parked = Appearance::of(body, Look::founder(place));
    stage.robot_in(view, start.at.into(), direction(start.heading), parked);
}

/// A game, with the run of one of its robots to know it by.
pub struct GameCard {
    /// `None` for the game in hand.
    pub file: Option<SaveFile>,
    pub game: Game,
    place: usize,
    run: Run,
}

impl GameCard {
    pub fn of_saved(SavedGame { game, file }: SavedGame, backstage: &mut Backstage) -> Self {
        Self { file: Some(file), ..Self::in_hand(game, backstage) }
    }

    pub fn in_hand(game: Game, backstage: &mut Backstage) -> Self {
        let mut runs = game.runs(backstage);
        let widest = (0..runs.len()).max_by(|a, b| spread_mm(&runs[*a].steps).total_cmp(&spread_mm(&runs[*b].steps)));
        let place = game.favourites().first().copied().or(widest).unwrap_or(0);
        Self { file: None, run: runs.swap_remove(place), place, game }
    }

    /// Returns whether it was tapped.
    pub fn put(
        &self,
        ui: &Ui,
        stage: &mut Stage,
        rect: Rect,
        caption: &str,
        icon: &'static str,
        fill: Option<Color32>,
    ) -> bool {
        let (view, is_tapped) = Card { arena: self.game.arena(), caption, icon: Some(icon), fill }.put(ui, stage, rect);
        stage.run(view, Appearance::in_game(&self.game, self.game.at_place(self.place)), &self.run, self.run.seconds());
        is_tapped
    }
}
