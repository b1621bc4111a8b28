//! Seeded fuzzing of the parsers. Each test here is the quick form; `scripts/fuzz` runs it for minutes.
//!
//! A case is a pure function of its seed. It fails by panicking or, in the long form, by being slow.

mod files;
mod imports;
mod mutate;
#[cfg(unix)]
mod replies;
mod seeds;
mod sharing;
mod structure;
mod uses;

use std::{
    collections::BTreeMap,
    env,
    fmt::Display,
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;
use hatchbot::random::Random;
use itertools::Itertools;

/// Of the processor's time, so that a busy computer finds no more than an idle one.
const SLOWEST_CASE: Duration = Duration::from_secs(3);

#[test]
fn table_import() {
    fuzz("table_import", 3000, imports::case);
}

#[test]
fn links_and_work() {
    fuzz("links_and_work", 400, sharing::case);
}

#[cfg(unix)]
#[test]
fn brick_replies() {
    fuzz("brick_replies", 600, replies::case);
}

#[test]
fn ron_files() {
    fuzz("ron_files", 120, files::case);
}

pub struct Case {
    pub random: Random,
    /// The start of the path of each file that it keeps.
    stem: String,
    kept: Option<PathBuf>,
    tried: usize,
    accepted: usize,
}

impl Case {
    /// The input is on disk before it is used, so it is there after a hang or a failed allocation too.
    pub fn keep(&mut self, name: &str, input: &[u8]) -> &Path {
        let path = self.kept.insert(format!("{}-{name}", self.stem).into());
        fs::write(&path, input).unwrap();
        path
    }

    /// `read` gets the path of the input. A refusal must say something.
    pub fn offer<T, E: Display>(
        &mut self,
        name: &str,
        input: &[u8],
        read: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Option<T> {
        self.tried += 1;
        let outcome = read(self.keep(name, input)).inspect_err(|error| assert!(!error.to_string().is_empty()));
        self.accepted += usize::from(outcome.is_ok());
        outcome.ok()
    }

    /// What went wrong, if anything.
    fn run(&mut self, target: fn(&mut Self), is_timed: bool) -> Option<String> {
        let began = ThreadTime::now();
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| target(self))) else {
            return (is_timed && began.elapsed() > SLOWEST_CASE).then(|| format!("slow: {:.1?}", began.elapsed()));
        };
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Some(text.unwrap_or("a panic").chars().take(200).collect())
    }
}

fn fuzz(name: &str, quick_cases: usize, target: fn(&mut Case)) {
    let setting = |name| env::var(name).ok().map(|number| number.parse::<u64>().unwrap());
    let deadline = setting("HATCHBOT_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let mut seed = setting("HATCHBOT_FUZZ_SEED").unwrap_or(1);
    let folder = format!("{}/fuzz", env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(&folder).unwrap();

    let (mut cases, mut tried, mut accepted, mut findings) = (0, 0, 0, BTreeMap::new());
    while cases == 0 || deadline.map_or(cases < quick_cases, |deadline| Instant::now() < deadline) {
        let stem = format!("{folder}/{name}-{seed}");
        let mut case = Case { random: Random::new(seed), stem, kept: None, tried: 0, accepted: 0 };
        if let Some(finding) = case.run(target, deadline.is_some()) {
            // Of those that differ only in their numbers, the first is kept.
            findings.entry(finding.replace(char::is_numeric, "")).or_insert_with(|| {
                format!("seed {seed}, input in {}: {finding}", case.kept.take().unwrap_or_default().display())
            });
        }
        case.kept.map(fs::remove_file);
        (cases, tried, accepted) = (cases + 1, tried + case.tried, accepted + case.accepted);
        seed = Random::keyed(seed, 1).bits();
    }
    println!("{name}: {cases} cases tried {tried} inputs, of which {accepted} were accepted");
    assert!(findings.is_empty(), "{}", findings.values().join("\n"));
    // Inputs that are all refused, or all accepted, would test little.
    assert!(cases < quick_cases || (tried / 20..tried - tried / 20).contains(&accepted));
}
