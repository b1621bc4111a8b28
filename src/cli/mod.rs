//! The command line: one file a subcommand.

mod bench;
mod bench_bodies;
mod bench_breeding;
mod bench_challenges;
mod bench_memory;
mod bench_moving;
mod bench_speed;
mod bench_teaching;
mod breed;
mod breed_report;
mod check;
mod completions;
mod evolve;
mod export;
mod lab;
mod lab_findings;
mod output;
mod passenger;
mod print;
mod ready;
mod run;
mod send;
mod sheet;
mod table;
mod table_import;
mod table_sample;
mod table_show;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{Args, Parser, Subcommand};
use itertools::Itertools;

use crate::{
    files::FileError,
    robot::{Body, SHIPPED_BODIES},
};
use output::{Output, Printer};

/// Breed LEGO robots without programming. With no command, opens the game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// What to open in the game: an arena, challenge, body, robot, experiment, saved game, folder of robots, zip file of work or link
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a saved game, show it, breed its next generation, or keep one of its robots
    Breed(Box<breed::Breed>),
    /// Run one robot once
    Run(run::Run),
    /// Evolve a robot for a task, by a fixed fitness
    Evolve(evolve::Evolve),
    /// Evolve sensors and controllers together, and test a paper's claims
    Lab(lab::Lab),
    /// Write a robot's program for a LEGO brick
    Export(export::Export),
    /// Send a robot, or a folder of them, to a LEGO brick
    Send(send::Send),
    /// Try a robot in 20 bodies that are a little off, as real ones are
    Ready(ready::Ready),
    /// Write the page that shows how to build a body
    Sheet(sheet::Sheet),
    /// Write an arena at true scale, to build on the floor
    Print(print::Print),
    /// Check any of Hatchbot's files, such as arenas, bodies, tables, challenges and saved games
    Check(check::Check),
    /// Work with sensor and motor tables
    #[command(subcommand)]
    Table(table::Table),
    /// Print the script that lets a shell complete these commands
    Completions(completions::Completions),
    /// Measure the published figures
    #[command(subcommand)]
    Bench(bench::Bench),
}

/// A switch that would do nothing is a slip.
fn refuse_fixed_body(body: &Body, evolve_body: bool) -> anyhow::Result<()> {
    anyhow::ensure!(
        !evolve_body || body.can_be_rebuilt(),
        "--evolve-body needs a body of LEGO's size, with a radius of 72 to 200 mm and no `Proximity` sensor or `Ring` table"
    );
    Ok(())
}

#[derive(Args)]
struct Threads {
    /// The result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn start(&self) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build_global()?)
    }
}

fn body_help(default: &str) -> String {
    format!("A body's file, or one of {} [default: {default}]", SHIPPED_BODIES.names().join(", "))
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
        Some(Command::Evolve(command)) => command.run(),
        Some(Command::Lab(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Send(command)) => command.run(),
        Some(Command::Ready(command)) => command.run(),
        Some(Command::Sheet(command)) => command.run(),
        Some(Command::Print(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Table(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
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
    use clap::CommandFactory;
    if let Some(word) =
        file.as_ref().filter(|file| !file.exists() && file.extension().is_none()).and_then(|file| file.to_str())
        && crate::arena::SHIPPED.position(word).is_none()
        && !crate::share::Link::is_in(word)
    {
        let command = Arguments::command();
        let names = command
            .get_subcommands()
            .map(clap::Command::get_name)
            .chain(crate::arena::SHIPPED.names().map(|name| -> &str { name }));
        anyhow::bail!("`{word}` is not a command, a file or a shipped arena; {}", crate::files::suggest(word, names));
    }
    crate::game::play(file.as_deref())
}

#[cfg(not(feature = "game"))]
fn play(_: Option<PathBuf>) -> anyhow::Result<()> {
    anyhow::bail!("this Hatchbot was built without the game; `hatchbot --help` lists what it can do")
}
