//! The command line: one file a subcommand.

mod bench_breeding;
mod bench_speed;
mod breed;
mod check;
mod output;
mod run;
mod table;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::files::FileError;
use output::Output;

/// Breed LEGO robots without programming. With no command, opens the game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// An arena, a robot or a saved game to open in the game
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a saved game, show it, breed its next generation, or keep one of its robots
    Breed(breed::Breed),
    /// Run one robot once
    Run(run::Run),
    /// Check arenas, bodies, tables, robots and saved games
    Check(check::Check),
    /// Work with sensor and motor tables
    #[command(subcommand)]
    Table(table::Table),
    /// Measure the published figures
    #[command(subcommand)]
    Bench(Bench),
}

#[derive(Subcommand)]
enum Bench {
    /// Robot-steps a CPU-second, on one thread
    Speed(bench_speed::Speed),
    /// Generations that scripted choosers need for each task
    Breeding(bench_breeding::Breeding),
}

/// An error that has been shown already.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
struct Reported;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => play(arguments.file),
        Some(Command::Breed(command)) => command.run(),
        Some(Command::Run(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Table(command)) => command.run(),
        Some(Command::Bench(Bench::Speed(command))) => command.run(),
        Some(Command::Bench(Bench::Breeding(command))) => command.run(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // Whoever was reading, `head` for one, has had enough.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<FileError>() {
        Some(error) => eprintln!("{error}"),
        None if error.is::<Reported>() => {}
        None => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}

#[cfg(feature = "game")]
fn play(file: Option<PathBuf>) -> anyhow::Result<()> {
    crate::game::play(file.as_deref())
}

#[cfg(not(feature = "game"))]
fn play(_: Option<PathBuf>) -> anyhow::Result<()> {
    anyhow::bail!("this Hatchbot was built without the game; `hatchbot --help` lists what it can do")
}
