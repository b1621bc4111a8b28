//! Moving about the family tree. Each generation comes after one other, and any may have several after it.

use super::{Game, Generation, Picks, Refusal, RobotId};

impl Game {
    pub fn can_undo(&self) -> bool {
        self.shown().after.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Goes back a screen, where the picks are as they were left.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let before = self.shown().after.ok_or(Refusal::NothingToUndo)?;
        self.picks = self.shown().bred_from.clone();
        self.undone.push(std::mem::replace(&mut self.shown, before));
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.shown = self.undone.pop().ok_or(Refusal::NothingToRedo)?;
        self.picks = self.undone.last().map(|next| self.generations[*next].bred_from.clone()).unwrap_or_default();
        Ok(())
    }

    /// Shows any robot's screen with that robot picked, so that breeding starts a new branch there.
    pub fn branch_from(&mut self, robot: RobotId) {
        let line = self.line_through(robot.generation);
        self.undone = line.into_iter().rev().take_while(|generation| *generation != robot.generation).collect();
        self.shown = robot.generation;
        self.picks = Picks::default();
        self.picks.tap(robot.place);
    }

    /// A generation and those before it, latest first.
    pub fn ancestry(&self, generation: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(generation), |generation| self.generations[*generation].after)
    }

    /// A line of the family from its start, through a generation, to its end. Where it forks
    /// after that generation, it leads to the screen if it can, and else takes the newest branch.
    pub fn line_through(&self, generation: usize) -> Vec<usize> {
        let mut next = vec![None; self.generations.len()];
        let towards_screen = self.ancestry(self.undone.first().copied().unwrap_or(self.shown));
        for later in (0..self.generations.len()).chain(towards_screen) {
            if let Some(earlier) = self.generations[later].after {
                next[earlier] = Some(later);
            }
        }
        let mut line: Vec<usize> = self.ancestry(generation).collect();
        line.reverse();
        line.extend(std::iter::successors(next[generation], |generation| next[*generation]));
        line
    }

    /// The generations that come after the same one as this does, itself among them, oldest first.
    pub fn branches_at(&self, generation: usize) -> Vec<usize> {
        let after = self.generations[generation].after;
        (0..self.generations.len()).filter(|other| self.generations[*other].after == after).collect()
    }

    /// The shown generation, to change. If others came after it, it is a copy on a new branch,
    /// so that no ancestor ever changes under its descendants.
    pub(super) fn shown_to_change(&mut self) -> &mut Generation {
        if self.generations[self.shown..].iter().any(|later| later.after == Some(self.shown)) {
            self.generations.push(self.shown().clone());
            self.shown = self.generations.len() - 1;
            self.undone.clear();
        }
        &mut self.generations[self.shown]
    }
}
