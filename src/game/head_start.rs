//! Breeds on another thread while the child is still looking, so that the Breed button seldom has to wait.
//! Breeding depends on the game alone, so the result is the one that the button would have given.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::tasks::Task;

use super::chore;
use crate::breed::{Backstage, Game};

#[derive(Default)]
pub struct HeadStart {
    backstage: Arc<Mutex<Backstage>>,
    bred: Option<Task<Game>>,
}

impl HeadStart {
    pub fn begin(&mut self, game: &Game) {
        self.bred = (chore::HAS_THREADS && !game.picks.robots().is_empty()).then(|| {
            let (mut game, backstage) = (game.clone(), self.backstage.clone());
            chore::aside(async move {
                // It refuses only a game without picks.
                let _ = game.breed(&mut backstage.lock().unwrap_or_else(PoisonError::into_inner));
                game
            })
        });
    }

    /// The game has changed, so what was begun is of no use.
    pub fn cancel(&mut self) {
        self.bred = None;
    }

    /// Begins now, if it has not yet. `None` where there is no other thread.
    pub fn take(&mut self, game: &Game) -> Option<Task<Game>> {
        if self.bred.is_none() {
            self.begin(game);
        }
        self.bred.take()
    }
}
