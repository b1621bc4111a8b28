//! One way to read, check and write every kind of file.

use std::path::Path;

use ron::{Options, error::Error, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use super::{Cause, Checks, FileError, Kind, Source, locate::locate, syntax};

const FROM_NEWER: &str = "this file is from a newer Hatchbot";

pub trait Document: Serialize + DeserializeOwned {
    /// Values nested deeper than this are written on one line.
    const OPEN_DEPTH: usize = 2;

    /// Reports whatever parses but cannot be used.
    fn check(&self, checks: &mut Checks);

    fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&Source::read(path)?)
    }

    fn parse(source: &Source) -> Result<Self, FileError> {
        Self::parse_with(source, |document, checks| document.check(checks))
    }

    /// Parses, then lets `finish` complete and check the value in place of [`Self::check`].
    fn parse_with(source: &Source, finish: impl FnOnce(&mut Self, &mut Checks)) -> Result<Self, FileError> {
        let mut document = deserialize(source)?;
        let mut checks = Checks::default();
        finish(&mut document, &mut checks);
        if checks.passed() {
            return Ok(document);
        }
        let located = checks.problems.into_iter().map(|(place, message)| (locate(&source.text, &place), message));
        Err(FileError::at(source, Cause::Damaged, located))
    }

    fn to_ron(&self) -> String {
        let style = PrettyConfig::new().struct_names(true).depth_limit(Self::OPEN_DEPTH).new_line("\n");
        let text = options().to_string_pretty(self, style);
        text.expect("plain structs, lists and maps always serialise") + "\n"
    }
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn deserialize<T: DeserializeOwned>(source: &Source) -> Result<T, FileError> {
    if syntax::first_name(&source.text).is_none() {
        return Err(FileError::at(source, Cause::Damaged, [(0..0, "the file is empty".to_owned())]));
    }
    let parse = |text: &str| options().from_str(text);
    parse(&source.text).or_else(|_| parse(&syntax::with_usual_case(&source.text))).map_err(|error| {
        let cause = match &error.code {
            Error::Message(message) if message.starts_with(FROM_NEWER) => Cause::Newer,
            Error::ExpectedDifferentStructName { found, .. } if Kind::of(source).name().eq_ignore_ascii_case(found) => {
                Cause::OtherKind
            }
            _ => Cause::Damaged,
        };
        FileError::at(source, cause, [syntax::explain(&source.text, &error)])
    })
}

/// A file's format version, of which this program reads up to `LATEST`.
/// It is written first, so a newer file is refused before any field that is new in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version<const LATEST: u32>;

impl<const LATEST: u32> Serialize for Version<LATEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(LATEST)
    }
}

impl<'de, const LATEST: u32> Deserialize<'de> for Version<LATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version <= LATEST => Ok(Self),
            version => Err(serde::de::Error::custom(format!(
                "{FROM_NEWER} (format {version}; this one reads up to {LATEST}); update Hatchbot to open it"
            ))),
        }
    }
}

/// For `skip_serializing_if`: what a reader would assume is not written.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
