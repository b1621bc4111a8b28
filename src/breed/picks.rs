//! The robots chosen as parents.

use serde::{Deserialize, Serialize};

/// Up to three places on the screen, counted from 0. A robot picked twice has two shares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Picks(Vec<usize>);

impl Picks {
    pub const MOST: usize = 3;

    /// `None` for too many.
    pub fn of(robots: &[usize]) -> Option<Self> {
        (robots.len() <= Self::MOST).then(|| Self(robots.to_vec()))
    }

    pub fn robots(&self) -> &[usize] {
        &self.0
    }

    pub fn shares(&self, robot: usize) -> usize {
        self.0.iter().filter(|pick| **pick == robot).count()
    }

    /// A tap always does something. Once all three picks are made, a tap on a picked robot lets it
    /// go, and a tap on another takes the place of the oldest pick.
    pub fn tap(&mut self, robot: usize) {
        if self.0.len() < Self::MOST {
            self.0.push(robot);
        } else if self.0.contains(&robot) {
            self.0.retain(|pick| *pick != robot);
        } else {
            self.0.remove(0);
            self.0.push(robot);
        }
    }

    /// Takes back one of a robot's shares.
    pub fn take_back(&mut self, robot: usize) {
        if let Some(last) = self.0.iter().rposition(|pick| *pick == robot) {
            self.0.remove(last);
        }
    }

    /// The parent of each of so many children: equal runs, in the order of picking.
    pub fn parents(&self, children: usize) -> impl Iterator<Item = usize> {
        (0..children).filter_map(move |child| self.0.get(child * self.0.len() / children).copied())
    }
}
