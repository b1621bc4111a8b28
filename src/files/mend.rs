//! A parser stops at the first mistake. Mending that one in a copy of the text lets it find the next.

use std::ops::Range;

use ron::error::{Error, SpannedError};

use super::{
    checks::nearest,
    locate::{nesting, parts},
    syntax::{explain, tokens, without_pasted_letters},
};

/// A document's field, an item of its list, and that item's field. Less than that is never dropped,
/// since a shape with a point missing would get complaints that it does not deserve.
const DROPPED_DEPTH: usize = 3;

pub struct Mending {
    pub text: String,
    /// Each is the bytes that were replaced, and how many took their place.
    edits: Vec<(Range<usize>, usize)>,
    /// In the first text.
    pub problems: Vec<(Range<usize>, String)>,
}

impl Mending {
    pub fn of(text: String) -> Self {
        Self { text, edits: Vec::new(), problems: Vec::new() }
    }

    /// Notes an error in the present text, unless the last mend caused it. Returns whether it was mended.
    pub fn mend(&mut self, error: &SpannedError) -> bool {
        let (span, message) = explain(&self.text, error);
        let is_lack = matches!(error.code, Error::MissingStructField { .. });
        let around = self.part_around(span.start, if is_lack { DROPPED_DEPTH - 1 } else { DROPPED_DEPTH });
        let is_echo = self.edits.last().is_some_and(|(replaced, length)| match is_lack {
            true => *length == 0 && around.as_ref().is_none_or(|around| around.contains(&replaced.start)),
            false => {
                let between = self.text.get(replaced.start + length..span.start).unwrap_or_default();
                *length > 0 && between.trim_matches(' ').is_empty()
            }
        });
        if !is_echo {
            self.problems.push((self.in_first_text(span.clone()), message));
        }
        // Where a bracket is missing, nobody can tell what belongs to what.
        let is_balanced = tokens(&self.text, 0).map(|(_, token)| nesting(token)).sum::<isize>() == 0;
        let correction = if is_echo { None } else { self.correction(span, &error.code) };
        let edit = correction.or(around.map(|part| (part, String::new())));
        let Some((replaced, with)) = edit.filter(|_| is_balanced) else { return false };
        self.text.replace_range(replaced.clone(), &with);
        self.edits.push((replaced, with.len()));
        true
    }

    pub fn in_first_text(&self, span: Range<usize>) -> Range<usize> {
        let before =
            |at: usize, (replaced, length): &(Range<usize>, usize)| match at.checked_sub(replaced.start + length) {
                Some(beyond) => replaced.end + beyond,
                None => at.min(replaced.start),
            };
        let [start, end] = [span.start, span.end].map(|at| self.edits.iter().rev().fold(at, before));
        start..end
    }

    fn correction(&self, span: Range<usize>, code: &Error) -> Option<(Range<usize>, String)> {
        let rest_of_line = self.text[span.start..].lines().next().unwrap_or_default();
        if let Some(plain) = without_pasted_letters(rest_of_line) {
            return Some((span.start..span.start + rest_of_line.len(), plain));
        }
        let (found, right) = match code {
            Error::ExpectedComma => ("", ","),
            Error::ExpectedDifferentStructName { expected, found } => (found.as_str(), *expected),
            Error::NoSuchStructField { expected, found, .. } | Error::NoSuchEnumVariant { expected, found, .. } => {
                (found.as_str(), nearest(found, expected)?)
            }
            _ => return None,
        };
        rest_of_line.starts_with(found).then(|| (span.start..span.start + found.len(), right.to_owned()))
    }

    /// The innermost field or item that holds a place, at most so deep.
    fn part_around(&self, at: usize, depth: usize) -> Option<Range<usize>> {
        let within = |from| parts(&self.text, from).find(|part| part.whole.contains(&at) || part.value.end == at);
        let nested = std::iter::successors(within(0), |outer| within(outer.value.start)).take(depth);
        // A bare number is half of a pair.
        let is_whole = |value: &str| !value.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let nested = nested.enumerate().filter(|(level, part)| *level != 1 || is_whole(&self.text[part.whole.clone()]));
        nested.last().map(|(_, part)| part.whole)
    }
}
