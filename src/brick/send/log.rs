//! A record of the bytes, for the owner of a real brick to send in.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use web_time::Instant;

use super::Failure;
use crate::files::disk;

pub struct Log {
    file: Option<(Box<dyn Write>, PathBuf)>,
    began: Instant,
}

impl Log {
    /// Without a path, it records nothing.
    pub fn create(path: Option<PathBuf>) -> Result<Self, Failure> {
        let create =
            |path: PathBuf| Ok((disk::start_writing(&path).map_err(|error| not_writable(&path, &error))?, path));
        let mut log = Self { file: path.map(create).transpose()?, began: Instant::now() };
        log.note(format_args!("hatchbot {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS))?;
        Ok(log)
    }

    pub fn note(&mut self, text: impl Display) -> Result<(), Failure> {
        self.line('#', text)
    }

    pub fn written(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.bytes('>', bytes)
    }

    pub fn read(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.bytes('<', bytes)
    }

    fn bytes(&mut self, mark: char, bytes: &[u8]) -> Result<(), Failure> {
        if bytes.is_empty() { Ok(()) } else { self.line(mark, format_args!("{:02X}", bytes.iter().format(" "))) }
    }

    /// Each line is written at once, so that the log is whole even if the program is killed.
    fn line(&mut self, mark: char, text: impl Display) -> Result<(), Failure> {
        let Some((file, path)) = &mut self.file else { return Ok(()) };
        let line = format!("{:.3} {mark} {text}\n", self.began.elapsed().as_secs_f64());
        file.write_all(line.as_bytes()).map_err(|error| not_writable(path, &error))
    }
}

fn not_writable(path: &Path, error: &io::Error) -> Failure {
    Failure::LogNotWritable { path: path.to_owned(), reason: error.to_string() }
}
