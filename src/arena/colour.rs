//! Colours as people type them.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::files::suggest;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The colours of bricks, which are softer than the web's of the same names.
    pub const NAMED: [(&str, Self); 12] = [
        ("red", Self([0xE0, 0x3C, 0x31])),
        ("orange", Self([0xF5, 0x8A, 0x24])),
        ("yellow", Self([0xFA, 0xCD, 0x2E])),
        ("lime", Self([0xA5, 0xCA, 0x3A])),
        ("green", Self([0x2F, 0x9E, 0x54])),
        ("blue", Self([0x2B, 0x74, 0xD4])),
        ("purple", Self([0x8A, 0x57, 0xC2])),
        ("pink", Self([0xF4, 0x9A, 0xC1])),
        ("brown", Self([0x80, 0x52, 0x32])),
        ("white", Self([0xFF; 3])),
        ("grey", Self([0x80; 3])),
        ("black", Self([0x00; 3])),
    ];

    /// What a floor sensor sees of it, from 0 (white) to 1 (black): the grey of a black-and-white copy.
    pub fn shade(self) -> f32 {
        f32::from(self.darkness()) / 255.0
    }

    /// [`Self::shade`] from 0 to 255, by the weights of ITU-R BT.601.
    pub(super) fn darkness(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        255 - ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
    }

    pub fn of_shade(shade: f32) -> Self {
        Self([(255.0 * (1.0 - shade)).round() as u8; 3])
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.to_lowercase().replace([' ', '_', '-'], "").replace("gray", "grey");
        let own = Self::NAMED.iter().find(|(name, _)| *name == plain).map(|(_, colour)| *colour);
        let of_the_web = |text: String| {
            let colour = svgtypes::Color::from_str(&text).ok().filter(|colour| colour.alpha == u8::MAX)?;
            Some(Self([colour.red, colour.green, colour.blue]))
        };
        let known = own.or_else(|| of_the_web(plain.clone()));
        known.or_else(|| of_the_web(format!("#{plain}")).filter(|_| plain.len() == 6)).ok_or_else(|| {
            let shown: String = text.chars().take(40).collect();
            match plain.starts_with('#') {
                true => format!("`{shown}` is not a colour; after # come six of 0 to 9 and A to F, as in \"#FF8800\""),
                false => format!("`{shown}` is not a colour; {}", suggest(&plain, Self::NAMED.map(|(name, _)| name))),
            }
        })
    }
}

/// Its name if it has one, or else `#RRGGBB`.
impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, colour)| colour == self) {
            Some((name, _)) => formatter.write_str(name),
            None => write!(formatter, "#{:02X}", self.0.iter().format("")),
        }
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Colour {
    /// As raw text, so that `"red"`, `Red` and `(224, 60, 49)` all read.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        let text = raw.trim().get_ron();
        if text.starts_with('(') {
            let wrong =
                |_| de::Error::custom("red, green and blue are whole numbers from 0 to 255, as in (255, 136, 0)");
            return raw.into_rust().map(Self).map_err(wrong);
        }
        text.trim_matches('"').parse().map_err(de::Error::custom)
    }
}
