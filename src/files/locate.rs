//! Finds the text of a value inside a RON document, by its brackets and commas alone.

use std::ops::Range;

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

/// The bytes of the value at `place`, or of the innermost value on the way that is written out.
pub fn locate(text: &str, place: &[Step]) -> Range<usize> {
    let mut found = tokens(text, 0).next().map_or(0, |(at, _)| at)..text.trim_end().len();
    for step in place {
        let mut parts = parts(text, found.start);
        let part = match step {
            Step::Field(field) => parts.find(|part| part.name.eq_ignore_ascii_case(field)),
            Step::Item(index) => parts.nth(*index),
        };
        let Some(part) = part else { break };
        found = part.value;
    }
    found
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
