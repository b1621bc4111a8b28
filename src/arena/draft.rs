//! An arena that is being edited. It is playable after every change, so its file always opens.

use std::sync::Arc;

use super::Arena;
use crate::files::Problem;

const MOST_UNDOS: usize = 200;

pub struct Draft {
    arena: Arc<Arena>,
    robot_radius_mm: f32,
    before: Vec<Arc<Arena>>,
    undone: Vec<Arc<Arena>>,
}

impl Draft {
    pub fn new(arena: Arc<Arena>, robot_radius_mm: f32) -> Self {
        Self { arena, robot_radius_mm, before: Vec::new(), undone: Vec::new() }
    }

    pub fn arena(&self) -> &Arc<Arena> {
        &self.arena
    }

    /// A change that `continues` the last, such as the next letter of a name, is undone with it.
    pub fn change<T>(&mut self, continues: bool, change: impl FnOnce(&mut Arena) -> T) -> Result<T, Vec<Problem>> {
        let mut changed = Arena::clone(&self.arena);
        let result = change(&mut changed);
        if changed != *self.arena {
            changed.playable(self.robot_radius_mm)?;
            let before = std::mem::replace(&mut self.arena, Arc::new(changed));
            if !continues || self.before.is_empty() {
                self.before.drain(..(self.before.len() + 1).saturating_sub(MOST_UNDOS));
                self.before.push(before);
            }
            self.undone.clear();
        }
        Ok(result)
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.before.pop().map(|before| std::mem::replace(&mut self.arena, before)));
    }

    pub fn redo(&mut self) {
        self.before.extend(self.undone.pop().map(|after| std::mem::replace(&mut self.arena, after)));
    }
}
