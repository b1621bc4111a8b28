//! Finds the text of a value inside a RON document.

use std::{fmt, ops::Range};

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};

#[derive(Clone, Debug)]
pub enum Step {
    Field(String),
    Item(usize),
}

/// The bytes of the value at `place`, or of the innermost value on the way that is written out.
pub fn locate(text: &str, place: &[Step]) -> Range<usize> {
    let mut found = RawValue::from_ron(text).map_or(text, |whole| whole.trim().get_ron());
    for step in place {
        let parts = parts(found);
        let part = match step {
            Step::Field(field) => parts.iter().find(|(name, _)| name.eq_ignore_ascii_case(field)),
            Step::Item(index) => parts.get(*index),
        };
        let Some((_, value)) = part else { break };
        found = value.trim().get_ron();
    }
    let start = found.as_ptr().addr() - text.as_ptr().addr();
    start..start + found.len()
}

/// The fields or items directly inside a value; items have no name.
pub fn parts(text: &str) -> Vec<(String, &RawValue)> {
    ron::from_str::<Parts>(text).map_or_else(|_| Vec::new(), |parts| parts.0)
}

struct Parts<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Parts(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a struct, a map or a list")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element()? {
            self.0.push((String::new(), item));
        }
        Ok(self)
    }
}
