//! The stars that a run has won, and the places that it has come to, at any moment of it.

use std::sync::Arc;

use bevy_egui::egui::{Pos2, Ui};

use super::{row, show_markers};
use crate::{
    breed::{Backstage, Game, Generation},
    game::stage::{Stage, View},
    sim::Run,
    task::{
        Challenge, Referee,
        goal::{Marker, Star},
    },
};

/// A star that has just been won is larger for so much of the run.
const POP_S: f32 = 1.2;

pub struct Judge {
    pub challenge: Arc<Challenge>,
    referee: Referee,
    markers: Vec<Marker>,
}

/// How one run fared.
pub struct Verdict {
    stars: Vec<Star>,
    /// When it came to each marker.
    reached_s: Vec<Option<f32>>,
    pub score: f32,
}

impl Judge {
    pub fn new(challenge: &Arc<Challenge>) -> Self {
        Self {
            challenge: challenge.clone(),
            referee: challenge.referee(),
            markers: challenge.goal.markers(&challenge.arena),
        }
    }

    pub fn star_limits(&self, game: &Game, generation: &Generation, backstage: &mut Backstage) -> Vec<u8> {
        game.star_limits(generation, &self.referee, backstage)
    }

    pub fn verdict(&self, run: &Run, most_stars: u8) -> Verdict {
        let reached_s = self.markers.iter().map(|marker| self.referee.reached_s(marker, run)).collect();
        let mut stars = self.referee.scorecard(run);
        // A run's length is a whole number of ticks, and may be a little over its round's.
        stars
            .iter_mut()
            .for_each(|star| star.earned_s = star.earned_s.map(|earned_s| earned_s.min(self.challenge.goal.seconds)));
        stars.iter_mut().skip(most_stars.into()).for_each(|star| star.earned_s = None);
        Verdict { stars, reached_s, score: self.referee.score(run) }
    }

    /// Those that the run has come to by then are ticked off.
    pub fn show_markers(&self, ui: &Ui, stage: &mut Stage, view: View, run: Option<(&Verdict, f32)>) {
        let is_reached =
            |place: usize| run.is_some_and(|(verdict, seconds)| has_come(verdict.reached_s[place], seconds));
        show_markers(
            ui,
            stage,
            view,
            (&self.challenge.arena, &self.markers),
            is_reached,
            run.map_or(0.0, |(_, seconds)| seconds),
        );
    }
}

impl Verdict {
    pub fn stars_at(&self, seconds: f32) -> u8 {
        self.stars.iter().filter(|star| has_come(star.earned_s, seconds)).count() as u8
    }

    /// When the last of those stars was won.
    pub fn latest_star_s(&self, seconds: f32) -> Option<f32> {
        self.stars.iter().filter_map(|star| star.earned_s).rfind(|earned_s| has_come(Some(*earned_s), seconds))
    }

    pub fn markers_at(&self, seconds: f32) -> usize {
        self.reached_s.iter().filter(|reached_s| has_come(**reached_s, seconds)).count()
    }

    /// `centre` is that of the row.
    pub fn show(&self, ui: &Ui, centre: Pos2, size: f32, seconds: f32, pops: bool) {
        let fresh =
            self.latest_star_s(seconds).filter(|_| pops).map_or(0.0, |earned_s| 1.0 - (seconds - earned_s) / POP_S);
        row(ui, centre, size, (self.stars_at(seconds), self.stars.len()), fresh.clamp(0.0, 1.0));
    }
}

fn has_come(moment_s: Option<f32>, seconds: f32) -> bool {
    moment_s.is_some_and(|moment_s| seconds > 0.0 && moment_s <= seconds)
}
