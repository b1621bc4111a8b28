//! Three nests, which fill as robots are picked, and from which the eggs come.

use bevy_egui::egui::{Pos2, Ui, vec2};

use crate::{
    breed::{Picks, RobotId},
    game::{
        Session,
        stage::{Appearance, Stage},
        theme::{self, Row, icon},
        words::word,
    },
};

/// Each parent's place on its own screen, and where its nest is.
pub struct Nests(Vec<(usize, Pos2)>);

impl Nests {
    pub fn of(&self, parent: usize) -> Option<Pos2> {
        self.0.iter().find(|(place, _)| *place == parent).map(|(_, nest)| *nest)
    }
}

pub fn show(ui: &Ui, stage: &mut Stage, session: &Session, mut side: Row) -> Nests {
    let (game, mut nests) = (session.game(), Vec::new());
    let (generation, picks) = match game.shown().after.filter(|_| session.is_hatching()) {
        Some(before) => (before, &game.shown().bred_from),
        None => (game.shown_index(), &game.picks),
    };
    theme::heading(ui, side.top(28.0), &word(if session.is_hatching() { "parents" } else { "pick-parents" }), 26.0);
    for (nest, rect) in side.stack(Picks::MOST, 170.0).enumerate() {
        let Some(&place) = picks.robots().get(nest) else {
            stage.plate(rect, theme::CARD.lerp_to_gamma(theme::BACKGROUND, 0.35));
            theme::sign(ui, rect.center(), icon::HEART, (0.6 * rect.height()).min(56.0).round(), theme::RAISED);
            continue;
        };
        let (robot, mut space) = (RobotId { generation, place }, Row(rect.shrink(6.0)));
        stage.plate(rect, theme::AMBER);
        stage.portrait(space.left(space.0.height().min(0.52 * rect.width())), Appearance::in_game(game, robot));
        let (top, bottom) = theme::fit(space.0, vec2(space.0.width(), 64.0)).split_top_bottom_at_fraction(0.52);
        theme::badge(ui, top.center(), 15.0, place, game.look(robot));
        theme::caption(ui, bottom, &game.name(robot), 21.0, theme::BACKGROUND);
        nests.push((place, rect.left_center() + vec2(0.25 * rect.width(), 0.0)));
    }
    Nests(nests)
}
