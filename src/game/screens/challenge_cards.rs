//! A card for each challenge, the player's own among them, a page at a time.

use std::sync::Arc;

use bevy_egui::egui::{Rect, Ui, vec2};

use super::{
    arena_cards::show_page,
    cards::{self, Card},
};
use crate::{
    breed::{Hint, Progress},
    game::{guide, library::Library, scenes::Arenas, stage::Stage, stars, theme::Gui, words::word},
    robot::Body,
    task::Challenge,
};

pub struct ChallengeCards<'a> {
    pub arenas: &'a Arenas<'a>,
    /// The robots' own body, if they are there already. Otherwise each challenge gets one that suits it.
    pub body: Option<&'a Arc<Body>>,
    /// How many places to leave for the screen's own cards.
    pub spare: usize,
    pub shows_stars: bool,
}

impl ChallengeCards<'_> {
    /// Returns what was chosen, by a tap or its number, and the spare places.
    pub fn show(
        &self,
        gui: &Gui,
        ui: &Ui,
        stage: &mut Stage,
        space: Rect,
        library: &mut Library,
    ) -> (Option<Arc<Challenge>>, Vec<Rect>) {
        let own = self.arenas.own.files().filter(|file| file.is_goal).map(|file| (file.challenge.as_ref(), Some(file)));
        let mut all: Vec<_> = own.collect();
        if !library.folder.settings.only_own_arenas || all.iter().all(|(challenge, _)| challenge.is_none()) {
            all.extend(self.arenas.scenes.challenges.iter().map(|challenge| (Some(challenge), None)));
        }
        show_page(gui, ui, stage, (space, self.spare), all, &mut library.notices, |stage, place, challenge| {
            self.card(gui, ui, stage, place, challenge, &library.folder.progress).then(|| challenge.clone())
        })
    }

    /// Returns whether it was chosen.
    fn card(
        &self,
        gui: &Gui,
        ui: &Ui,
        stage: &mut Stage,
        (place, rect): (usize, Rect),
        challenge: &Challenge,
        progress: &Progress,
    ) -> bool {
        let card = Card {
            arena: &challenge.arena,
            caption: &stars::title(challenge),
            icon: Some(stars::sign_of(challenge)),
            fill: None,
        };
        let ((view, is_tapped), body) =
            (card.put(ui, stage, rect), self.body.cloned().unwrap_or_else(|| self.arenas.scenes.body_for(challenge)));
        stars::show_markers(
            ui,
            stage,
            view,
            (&challenge.arena, &challenge.goal.markers(&challenge.arena)),
            |_| false,
            0.0,
        );
        cards::park(stage, view, &challenge.arena, &body, place);
        if self.shows_stars {
            let won = (progress.stars_in(challenge), challenge.goal.stars.len());
            stars::row(ui, rect.center_top() + vec2(0.0, 7.0), 28.0, won, 0.0);
        }
        if self.body.is_some() && challenge.objection(&body).is_some() {
            cards::veil(ui, rect, &word("task-unsensed"));
            return false;
        }
        if place == 0 {
            guide::offer(gui, Hint::Play, rect, false);
        }
        is_tapped || gui.digit() == Some(place)
    }
}
