//! Files that are built into the program, so that it runs from any folder.

use std::path::Path;

use super::{Cause, Checks, FileError, Source, disk, suggest};

pub struct Shipped {
    /// What one of them is called in a message.
    pub what: &'static str,
    /// Each file's name, without its ending, and its text.
    pub files: &'static [(&'static str, &'static str)],
}

/// Builds in the named RON files of one folder of the package.
macro_rules! shipped {
    ($what:literal in $folder:literal: $($name:literal),+ $(,)?) => {
        $crate::files::Shipped {
            what: $what,
            files: &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name, ".ron")))),+],
        }
    };
}
pub(crate) use shipped;

impl Shipped {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.files.iter().map(|(name, _)| *name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|shipped| shipped.eq_ignore_ascii_case(name))
    }

    pub fn named(&self, name: &str) -> Result<Source, FileError> {
        let unknown = || {
            let message = format!("is neither a file nor a shipped {}; {}", self.what, suggest(name, self.names()));
            FileError::whole(format!("`{name}`"), Cause::Inaccessible, message)
        };
        let (name, text) = self.files[self.position(name).ok_or_else(unknown)?];
        Ok(Source::new(name, text))
    }

    /// That a field names one of them.
    pub fn check(&self, field: &str, name: &str, checks: &mut Checks) {
        if self.position(name).is_none() {
            checks.fail_at(field, format!("`{name}` is not a shipped {}; {}", self.what, suggest(name, self.names())));
        }
    }

    /// The user's file at that path if there is one, or else the shipped one of that name.
    pub fn or_file(&self, name_or_path: &Path) -> Result<Source, FileError> {
        if Self::is_path(name_or_path) {
            Source::read(name_or_path)
        } else {
            self.named(&name_or_path.to_string_lossy())
        }
    }

    pub fn is_path(name_or_path: &Path) -> bool {
        disk::is_file(name_or_path) || name_or_path.to_string_lossy().contains(['/', '\\', '.'])
    }
}
