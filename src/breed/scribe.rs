//! Writes a game again and again. Few generations change between two saves, so the others' text is kept.

use super::{Game, Generation};
use crate::files::{Document, nested_ron};

const NO_GENERATIONS: &str = "\n    generations: [],\n";
/// Within the game, and within its list.
const DEPTH: usize = 2;

#[derive(Default)]
pub struct Scribe(Vec<(Generation, String)>);

impl Scribe {
    /// Just what [`Document::to_ron`] gives. The game is left as it was.
    pub fn text_of(&mut self, game: &mut Game) -> String {
        let generations = std::mem::take(&mut game.generations);
        let frame = game.to_ron();
        game.generations = generations;
        // A line break within a name is written as an escape, so nothing else can look like this.
        let (before, after) = frame.split_once(NO_GENERATIONS).expect("every game has this field");

        self.0.truncate(game.generations.len());
        for (place, generation) in game.generations.iter().enumerate() {
            let written = || (generation.clone(), nested_ron(generation, DEPTH, Game::OPEN_DEPTH) + ",\n");
            match self.0.get_mut(place) {
                Some((known, _)) if known == generation => {}
                Some(known) => *known = written(),
                None => self.0.push(written()),
            }
        }
        let texts = self.0.iter().map(|(_, text)| text.as_str());
        [before, "\n    generations: [\n"]
            .into_iter()
            .chain(texts)
            .chain(["    ],\n", after])
            .collect::<Vec<_>>()
            .concat()
    }
}
