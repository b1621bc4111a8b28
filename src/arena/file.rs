//! An arena as a file: reading it, saying what is wrong with it, and writing it.

use std::path::{Path, PathBuf};

use super::{Arena, OPENED_BY_NAME};
use crate::files::{Checks, Document, FileError, Problem, Source};

/// All that can be said of an arena's file.
pub struct Inspection {
    pub arena: Result<Arena, FileError>,
    /// What may be a slip. None of it stops play.
    pub warnings: Vec<Problem>,
    /// As [`Arena::outside_files`], and known even while one of them is missing or broken.
    pub outside_files: Vec<PathBuf>,
}

impl Document for Arena {
    const IS_TYPED: bool = true;
    /// The largest picture that a mat keeps takes 17 MB.
    const MOST_BYTES: usize = 24 << 20;

    fn check(&self, checks: &mut Checks) {
        self.check_fully(0.0, checks);
    }

    fn parse(source: &Source) -> Result<Self, FileError> {
        Self::parse_for(source, 0.0)
    }
}

impl Arena {
    /// A shipped arena or a file, checked to have room for a robot of that radius.
    pub fn open(name_or_path: &Path, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_for(&OPENED_BY_NAME.or_file(name_or_path)?, robot_radius_mm)
    }

    pub fn shipped(name: &str, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_for(&OPENED_BY_NAME.named(name)?, robot_radius_mm)
    }

    /// A mat's file is looked for beside the path that is the source's name.
    pub fn parse_for(source: &Source, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_with(source, |arena, checks| arena.finish(source, robot_radius_mm, checks))
    }

    /// As [`Self::parse_for`], for a text from another computer: no file that it names is read.
    pub fn parse_alone(source: &Source, robot_radius_mm: f32) -> Result<Self, FileError> {
        Self::parse_with(source, |arena, checks| arena.check_fully(robot_radius_mm, checks))
    }

    /// As [`Self::parse_for`], and also looks for slips.
    pub fn inspect(source: &Source, robot_radius_mm: f32) -> Inspection {
        let mut outside_files = Vec::new();
        let (arena, warnings) = Self::review_with(source, |arena, checks| {
            arena.finish(source, robot_radius_mm, checks);
            arena.warn_for(robot_radius_mm, checks);
            outside_files.extend(arena.outside_files().map(Path::to_owned));
        });
        Inspection { arena, warnings, outside_files }
    }

    /// Whether its file would load for a robot of that radius. Lines are those of [`Document::to_ron`].
    pub fn playable(&self, robot_radius_mm: f32) -> Result<(), Vec<Problem>> {
        let problems = self.findings(|checks| self.check_fully(robot_radius_mm, checks));
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }

    /// What may be a slip. Lines are those of [`Document::to_ron`].
    pub fn warnings(&self, robot_radius_mm: f32) -> Vec<Problem> {
        self.findings(|checks| self.warn_for(robot_radius_mm, checks))
    }

    fn findings(&self, check: impl FnOnce(&mut Checks)) -> Vec<Problem> {
        // A mat's picture is slow to write, and moves no line.
        let light = || Self { mat: self.mat.as_ref().map(|mat| mat.without_picture()), ..self.clone() };
        Checks::findings(check, || Source::new(&self.name, light().to_ron()))
    }

    pub(crate) fn finish(&mut self, source: &Source, robot_radius_mm: f32, checks: &mut Checks) {
        if let Some(Err(message)) = self.mat.as_mut().map(|mat| mat.embed(source)) {
            checks.within("mat", |checks| checks.fail_at("file", message));
        }
        self.check_fully(robot_radius_mm, checks);
    }

    fn check_fully(&self, robot_radius_mm: f32, checks: &mut Checks) {
        self.check_for(robot_radius_mm, checks);
        self.check_polygons(checks);
    }
}
