//! Finds the text of a value inside a RON document, by its brackets and commas alone.

use std::{collections::BTreeMap, ops::Range};

use super::syntax::tokens;

#[derive(Clone, Debug)]
pub enum Step {
    Field(String),
    Item(usize),
}

/// A field of a struct or a map, or an item of a list, which has no name.
pub struct Part<'a> {
    pub name: &'a str,
    pub value: Range<usize>,
    /// From its name to the end of its comma.
    pub whole: Range<usize>,
}

/// It reads each list once, however many places in it are looked for.
pub struct Locator<'a> {
    text: &'a str,
    /// By where their value starts.
    parts: BTreeMap<usize, Vec<Part<'a>>>,
}

impl<'a> Locator<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, parts: BTreeMap::new() }
    }

    /// The bytes of the value at `place`, or of the innermost value on the way that is written out.
    pub fn locate(&mut self, place: &[Step]) -> Range<usize> {
        let text = self.text;
        let mut found = tokens(text, 0).next().map_or(0, |(at, _)| at)..text.trim_end().len();
        for step in place {
            let parts = self.parts.entry(found.start).or_insert_with(|| parts(text, found.start).collect());
            let part = match step {
                Step::Field(field) => parts.iter().find(|part| part.name.eq_ignore_ascii_case(field)),
                Step::Item(index) => parts.get(*index),
            };
            let Some(part) = part else { break };
            found = part.value.clone();
        }
        found
    }
}

/// What is directly inside the value that starts at `from`.
pub fn parts(text: &str, from: usize) -> impl Iterator<Item = Part<'_>> {
    let mut tokens = tokens(text, from).peekable();
    tokens.next_if(|(_, token)| token.starts_with(char::is_alphabetic));
    let mut is_open = tokens.next().is_some_and(|(_, token)| nesting(token) > 0);
    std::iter::from_fn(move || {
        let (start, first) = tokens.peek().copied().filter(|(_, token)| is_open && nesting(token) >= 0)?;
        let (mut part, mut depth) = (Part { name: "", value: start..start, whole: start..start }, 0);
        while let Some((at, token)) = tokens.next() {
            depth += nesting(token);
            is_open = depth >= 0;
            if !is_open {
                break;
            }
            part.whole.end = at + token.len();
            match token {
                "," if depth == 0 => break,
                ":" if depth == 0 && part.name.is_empty() => {
                    let value = tokens.peek().map_or(part.whole.end, |(at, _)| *at);
                    (part.name, part.value) = (first.trim_matches('"'), value..value);
                }
                _ => part.value.end = part.whole.end,
            }
        }
        Some(part)
    })
}

/// How much deeper in brackets a token leads.
pub fn nesting(token: &str) -> isize {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}
