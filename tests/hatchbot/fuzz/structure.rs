//! Changes to RON, JSON and the like that mostly leave it well formed, so that the code behind the parser is reached.

use std::ops::Range;

use hatchbot::random::Random;
use itertools::Itertools;

use super::mutate::{self, pick};

/// Changes pile up, and a case must stay quick.
const LONGEST_BYTES: usize = 200_000;
const ODD_TEXTS: [&str; 8] = ["", " ", "left", "é🤖\\n\\\"", "<b>&\\u{0}\\u{ffff}", "# @main@ */", "NUL", "a.b"];

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Number,
    /// A variant, or a truth value.
    Word,
    Text,
    /// What is inside any kind of brackets.
    List,
}

struct Spot<'a> {
    class: Class,
    /// The last name before it, which tells what it stands for.
    label: &'a str,
    span: Range<usize>,
    items: Vec<&'a str>,
}

/// With one change. `donor` is another text of the same kind, from which a part may be taken.
pub fn mutated(text: &str, donor: &str, random: &mut Random) -> String {
    use Class::*;
    let (class, own) = (pick(&[Number, Number, Number, Number, Word, Text, List, List, List], random), spots(text));
    // By label, or nearly every change to a game would fall on a weight.
    let labels = own.iter().filter(|spot| spot.class == class).map(|spot| spot.label).unique().collect_vec();
    if labels.is_empty() || text.len() > LONGEST_BYTES || random.chance(0.12) {
        return mutate::letters(text, random);
    }
    let label = pick(&labels, random);
    let is_alike = |spot: &&Spot| spot.class == class && spot.label == label;
    let (alike, donors) = (own.iter().filter(is_alike).collect_vec(), spots(donor));
    let (spot, gifts) = (pick(&alike, random), donors.iter().filter(is_alike).collect_vec());
    let gift = gifts.get(random.below(gifts.len()));
    let new = match (class, gift) {
        (_, Some(gift)) if random.chance(if class == Word { 0.8 } else { 0.2 }) => donor[gift.span.clone()].to_owned(),
        (Number, _) if random.chance(0.15) => return replaced(text, &alike, mutate::number(random)),
        (Number, _) => mutate::number(random)(&text[spot.span.clone()]),
        (Word, _) => pick(&["None", "true", "false"], random).to_string(),
        (Text, _) if random.chance(0.5) => text[pick(&alike, random).span.clone()].to_owned(),
        (Text, _) => format!("\"{}\"", pick(&ODD_TEXTS, random).repeat(pick(&[1, 1, 1, 50, 2000], random))),
        (List, Some(gift)) if !gift.items.is_empty() && random.chance(0.4) => {
            let new = pick(&gift.items, random);
            let is_same_field = |item: &&str| field(new).is_some() && field(item) == field(new);
            spot.items.iter().copied().filter(|item| !is_same_field(item)).chain([new]).join(",")
        }
        (List, _) => {
            let mut items = spot.items.clone();
            mutate::list(&mut items, random);
            items.join(",")
        }
    };
    replaced(text, &[spot], |_| new.clone())
}

fn field(item: &str) -> Option<&str> {
    Some(item.split_once(':')?.0.trim()).filter(|name| !name.contains('('))
}

/// The spots are in order, and none holds another.
fn replaced(text: &str, spots: &[&Spot], change: impl Fn(&str) -> String) -> String {
    let (mut new, mut copied) = (String::new(), 0);
    for Spot { span, .. } in spots {
        new += &text[copied..span.start];
        new += &change(&text[span.clone()]);
        copied = span.end;
    }
    new + &text[copied..]
}

fn spots(text: &str) -> Vec<Spot<'_>> {
    // An open list's span ends where its next item starts.
    let (mut spots, mut open, mut label, mut at) = (Vec::new(), Vec::<Spot>::new(), "", 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |goes_on: fn(char) -> bool| rest[1..].find(|next| !goes_on(next)).map_or(rest.len(), |more| more + 1);
        let (class, length) = match first {
            '0'..='9' | '-' => (Some(Class::Number), run(|next| next.is_ascii_digit() || ".e-".contains(next))),
            'a'..='z' | 'A'..='Z' => (Some(Class::Word), run(|next| next.is_ascii_alphanumeric() || next == '_')),
            '"' => (Some(Class::Text), rest.len().min(run(|next| next != '"') + 1)),
            '/' if rest.starts_with("//") => (None, run(|next| next != '\n')),
            _ => (None, first.len_utf8()),
        };
        let (end, is_field) = (at + length, class.is_some() && rest[length..].starts_with(':'));
        spots.extend(class.filter(|_| !is_field).map(|class| Spot { class, label, span: at..end, items: Vec::new() }));
        if is_field || class == Some(Class::Word) {
            label = &rest[..length];
        } else if "([{".contains(first) {
            open.push(Spot { class: Class::List, label, span: end..end, items: Vec::new() });
        } else if let Some(list) = open.last_mut().filter(|_| ",)]}".contains(first)) {
            list.items.extend(Some(&text[list.span.end..at]).filter(|item| !item.trim().is_empty()));
            list.span.end = if first == ',' { end } else { at };
            spots.extend(open.pop_if(|_| first != ','));
        }
        at = end;
    }
    spots
}
