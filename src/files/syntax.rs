//! Says what a RON parser error means to someone who typed the file.

use std::ops::Range;

use itertools::Itertools;
use ron::error::{Error, Position, SpannedError};

use super::suggest;

const UNITS: [&str; 7] = ["mm", "cm", "m", "s", "deg", "degrees", "°"];

pub fn explain(text: &str, error: &SpannedError) -> (Range<usize>, String) {
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let start = start.min(end);
    let start = end - text[start..end].trim_start().len();
    let rest_of_line = text[start..].lines().next().unwrap_or_default();
    match pasted_letter(rest_of_line, &error.code) {
        Some((at, message)) => (start + at..start + at, message.to_owned()),
        // The parser stops at the next item, but the comma is missing from the one before.
        None if error.code == Error::ExpectedComma => {
            let before = end_of_code(&text[..end]);
            let is_unit = tokens(text, before).next().is_some_and(|(_, word)| UNITS.contains(&&*word.to_lowercase()));
            let unit = "write the number alone: lengths are millimetres, angles degrees and times seconds";
            (before..before, if is_unit { unit.to_owned() } else { reword(&error.code, rest_of_line) })
        }
        None => (start..end, reword(&error.code, rest_of_line)),
    }
}

fn reword(code: &Error, rest_of_line: &str) -> String {
    match code {
        Error::NoSuchStructField { expected, found, .. } => {
            format!("there is no field `{found}` here; {}", suggest(found, expected.iter().copied()))
        }
        Error::NoSuchEnumVariant { found, .. }
            if rest_of_line.strip_prefix(found).is_some_and(|after| after.starts_with(':')) =>
        {
            format!("a closing `]` is missing before `{found}`")
        }
        Error::ExpectedAttribute => "a comment starts with //, not #".to_owned(),
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("`{found}` is not allowed here; {}", suggest(found, expected.iter().copied()))
        }
        Error::MissingStructField { field, outer } => {
            format!("`{}` needs a field `{field}`", outer.as_deref().unwrap_or("this"))
        }
        Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
        Error::ExpectedDifferentStructName { expected, found } => {
            format!("expected `{expected}(` here, but found `{found}(`")
        }
        Error::ExpectedComma => "a comma or a closing bracket is missing after this".to_owned(),
        Error::Eof => "the file ends too early; a closing bracket may be missing".to_owned(),
        Error::TrailingCharacters => "this comes after the file's last closing bracket".to_owned(),
        Error::ExpectedStructLike if rest_of_line.starts_with('[') => {
            "a pair of numbers takes round brackets, as in (10, 20)".to_owned()
        }
        Error::InvalidEscape(_) => "in text, write a backslash twice (\\\\); in a path, write / instead".to_owned(),
        Error::ExpectedArray => "a list takes square brackets, as in [a, b]".to_owned(),
        Error::ExpectedFloat => "expected a number, as in 12 or 12.5".to_owned(),
        Error::ExpectedString => "expected text in straight double quotes, as in \"Two roads\"".to_owned(),
        Error::ExpectedIdentifier | Error::ExpectedStructLikeEnd | Error::SuggestRawIdentifier(_)
            if rest_of_line.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            "one number too many; write decimals with a point (12.5), not a comma".to_owned()
        }
        other => other.to_string(),
    }
}

/// Word processors and web pages swap in letters that look right but are not, and other formats have other comments.
const PASTED: [(&[char], &str, &str); 4] = [
    (&['“', '”', '„', '‘', '’'], "\"", "this is a curly quote; type a straight one (\") instead"),
    (&['\u{a0}', '\u{202f}'], " ", "this is a no-break space; type an ordinary space instead"),
    (&['−', '–'], "-", "this dash is not a minus sign; type - instead"),
    (&['#'], "//", "a comment starts with //, not #"),
];

fn pasted_letter(rest_of_line: &str, code: &Error) -> Option<(usize, &'static str)> {
    if matches!(code, Error::NoSuchStructField { .. } | Error::NoSuchEnumVariant { .. }) {
        return None;
    }
    let code_part = rest_of_line.split(['"', '/']).next()?;
    code_part.char_indices().find_map(|(at, letter)| match is_bare_colour(&code_part[at..]) {
        true => Some((at, "a colour goes in quotes, as in \"#FF8800\"")),
        false => PASTED.iter().find(|(letters, ..)| letters.contains(&letter)).map(|(.., message)| (at, *message)),
    })
}

/// The rest of a line as it was meant, if it starts with a pasted letter.
pub fn without_pasted_letters(rest_of_line: &str) -> Option<String> {
    let is_pasted = PASTED.iter().any(|(letters, ..)| rest_of_line.starts_with(*letters));
    let plain =
        || PASTED.iter().fold(rest_of_line.to_owned(), |text, (letters, meant, _)| text.replace(*letters, meant));
    (is_pasted && !is_bare_colour(rest_of_line)).then(plain)
}

fn is_bare_colour(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_hexdigit).count() == 6)
}

/// Where the last thing before any blanks and whole-line comments ends.
fn end_of_code(mut text: &str) -> usize {
    loop {
        text = text.trim_end();
        match text.rsplit_once('\n') {
            Some((before, last_line)) if last_line.trim_start().starts_with("//") => text = before,
            _ => return text.len(),
        }
    }
}

fn offset(text: &str, position: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(at, _)| line_start + at)
}

/// The text with fields in lower case and other names capitalised, as every format here has them.
/// No byte moves, so places in one text are places in the other.
pub fn with_usual_case(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    while tidy.len() < text.len() {
        let (token, after) = text[tidy.len()..].split_at(token_length(&text[tidy.len()..]));
        let at = tidy.len();
        tidy.push_str(token);
        if token.starts_with(|c: char| c.is_ascii_alphabetic()) && token != "NaN" {
            tidy[at..].make_ascii_lowercase();
            let is_field = after.trim_start().starts_with(':');
            if !is_field && !matches!(&tidy[at..], "true" | "false" | "inf") {
                tidy[at..=at].make_ascii_uppercase();
            }
        }
    }
    tidy
}

/// The text with `100` for `100.0`.
pub fn with_plain_numbers(text: &str) -> String {
    let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
    for ((at, point), (_, decimals)) in tokens(text, 0).tuple_windows() {
        if (point, decimals) == (".", "0") {
            plain.push_str(&text[copied..at]);
            copied = at + 2;
        }
    }
    plain + &text[copied..]
}

/// The first name in the text, outside comments: `Arena` in `Arena(...)`.
pub fn first_name(text: &str) -> Option<&str> {
    tokens(text, 0).next().map(|(_, token)| token)
}

/// Each string, word and single letter from a place on, with where it starts; not blanks or comments.
pub fn tokens(text: &str, mut at: usize) -> impl Iterator<Item = (usize, &str)> {
    let all = std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let (start, token) = (text.len() - rest.len(), &rest[..token_length(rest)]);
        at = start + token.len();
        (!token.is_empty()).then_some((start, token))
    });
    all.filter(|(_, token)| !["//", "/*", "#!"].iter().any(|opening| token.starts_with(opening)))
}

/// The length of the comment, string, word or single letter that starts the text.
fn token_length(text: &str) -> usize {
    let through = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    match text.chars().next() {
        None => 0,
        Some('/') if text.starts_with("//") => through("\n"),
        Some('/') if text.starts_with("/*") => through("*/"),
        Some('#') if text.starts_with("#!") => through("]"),
        Some('"') => {
            let mut escaped = false;
            let closes = |c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            };
            text[1..].find(closes).map_or(text.len(), |at| at + 2)
        }
        Some(first) if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        Some(other) => other.len_utf8(),
    }
}
