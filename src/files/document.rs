//! One way to read, check and write every kind of file.

use std::path::Path;

use itertools::Itertools;
use ron::{Options, error::Error, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use super::{
    Cause, Checks, FileError, Kind, Problem, Source,
    checks::{Finding, MOST_PROBLEMS},
    locate::Locator,
    mend::Mending,
    syntax,
};

const FROM_NEWER: &str = "this file is from a newer Hatchbot";
/// Each further mistake costs another reading, so fewer are looked for in a huge file.
const MOST_BYTES_REREAD: usize = 8 << 20;

pub trait Document: Serialize + DeserializeOwned {
    /// Values nested deeper than this are written on one line.
    const OPEN_DEPTH: usize = 2;
    /// Whether people type this kind, and its lists' items stand alone. Reading then goes on past a mistake,
    /// and whole numbers are written as people type them.
    const IS_TYPED: bool = false;
    /// A limit below the one that holds for every file.
    const MOST_BYTES: usize = usize::MAX;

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
        Self::review_with(source, finish).0
    }

    /// As [`Self::parse_with`], with the warnings that `finish` gave.
    fn review_with(
        source: &Source,
        finish: impl FnOnce(&mut Self, &mut Checks),
    ) -> (Result<Self, FileError>, Vec<Problem>) {
        let (mut document, mut mending) = match deserialize(source) {
            Ok(read) => read,
            Err(error) => return (Err(error), Vec::new()),
        };
        let mut checks = Checks::default();
        finish(&mut document, &mut checks);
        let mut problems = mending.as_mut().map(|mending| std::mem::take(&mut mending.problems)).unwrap_or_default();
        let mut locator = Locator::of(mending.as_ref().map_or(&source.text, |mending| &mending.text));
        let mut located = |(place, message): Finding| match &mending {
            Some(mending) => (mending.in_first_text(locator.locate(&place)), message),
            None => (locator.locate(&place), message),
        };
        problems.extend(checks.problems.into_iter().map(&mut located));
        if Self::IS_TYPED {
            problems.sort_by_key(|(span, _)| span.start);
        }
        let warnings = checks.warnings.into_iter().map(located).sorted_by_key(|(span, _)| span.start);
        let warnings = warnings.map(|(span, message)| Problem::warning(source, span, message)).collect();
        let outcome =
            if problems.is_empty() { Ok(document) } else { Err(FileError::at(source, Cause::Damaged, problems)) };
        (outcome, warnings)
    }

    fn to_ron(&self) -> String {
        let text = ron_of(self, Self::OPEN_DEPTH) + "\n";
        if Self::IS_TYPED { syntax::with_plain_numbers(&text) } else { text }
    }
}

/// A value's lines as they stand so deep in a document with that [`Document::OPEN_DEPTH`].
pub fn nested_ron(value: &impl Serialize, depth: usize, open_depth: usize) -> String {
    let indent = "    ".repeat(depth);
    ron_of(value, open_depth - depth).split_inclusive('\n').flat_map(|line| [&indent, line]).collect()
}

fn ron_of(value: &impl Serialize, open_depth: usize) -> String {
    let style = PrettyConfig::new().struct_names(true).depth_limit(open_depth).new_line("\n");
    options().to_string_pretty(value, style).expect("plain structs, lists and maps always serialise")
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// With a mending, the value is only what could be made of a text with mistakes.
fn deserialize<T: Document>(source: &Source) -> Result<(T, Option<Mending>), FileError> {
    if source.text.len() > T::MOST_BYTES {
        return Err(FileError::too_large(&source.name, T::MOST_BYTES as u64));
    }
    if syntax::first_name(&source.text).is_none() {
        return Err(FileError::at(source, Cause::Damaged, [(0..0, "the file is empty".to_owned())]));
    }
    if let Ok(document) = options().from_str(&source.text) {
        return Ok((document, None));
    }
    let mut mending = Mending::of(syntax::with_usual_case(&source.text));
    let mut tries = if T::IS_TYPED { (MOST_BYTES_REREAD / source.text.len()).min(2 * MOST_PROBLEMS) } else { 0 };
    loop {
        let error = match options().from_str(&mending.text) {
            Ok(document) => return Ok((document, Some(mending))),
            Err(error) => error,
        };
        let cause = match &error.code {
            Error::Message(message) if message.starts_with(FROM_NEWER) => Cause::Newer,
            Error::ExpectedDifferentStructName { found, .. } if Kind::of(source).name().eq_ignore_ascii_case(found) => {
                Cause::OtherKind
            }
            _ => Cause::Damaged,
        };
        if !mending.mend(&error) || cause != Cause::Damaged || tries == 0 || mending.problems.len() == MOST_PROBLEMS {
            return Err(FileError::at(source, cause, mending.problems));
        }
        tries -= 1;
    }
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
