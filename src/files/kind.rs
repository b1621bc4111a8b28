//! Tells which of the product's files a text is.

use serde::Serialize;

use super::{Source, locate::parts, syntax::first_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Arena,
    Body,
    Game,
    Robot,
    Settings,
    Table,
}

/// Each kind's name before the first bracket, and a field that it alone has.
const SIGNS: [(Kind, &str, &str); 6] = [
    (Kind::Arena, "arena", "size"),
    (Kind::Body, "body", "sensors"),
    (Kind::Game, "game", "generations"),
    (Kind::Robot, "robot", "brain"),
    (Kind::Settings, "settings", "one_by_one"),
    (Kind::Table, "table", "values"),
];

impl Kind {
    /// A text that is none of them counts as an arena, the file most often typed by hand.
    pub fn of(source: &Source) -> Self {
        let first = first_name(&source.text).unwrap_or_default();
        let by_name = SIGNS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(first));
        let by_field = || {
            let fields = parts(&source.text);
            SIGNS.iter().find(|(.., sign)| fields.iter().any(|(field, _)| field.eq_ignore_ascii_case(sign)))
        };
        by_name.or_else(by_field).map_or(Self::Arena, |(kind, ..)| *kind)
    }

    pub fn name(self) -> &'static str {
        SIGNS.iter().find(|(kind, ..)| *kind == self).map_or("file", |(_, name, _)| name)
    }
}
