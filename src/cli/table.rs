//! `hatchbot table`: sensor and motor tables.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use serde_json::json;

use super::{Printer, table_import::Import, table_sample::Sample, table_show::Show};
use crate::{files, table};

#[derive(Subcommand)]
pub enum Table {
    /// Make a table from measurements
    Import(Box<Import>),
    /// Print or plot a table
    Show(Show),
    /// Write programs and sheets for measuring your own robot
    Sample(Box<Sample>),
    /// Write the shipped tables from their models, to read or to edit
    Generate(Generate),
}

#[derive(Args)]
pub struct Generate {
    /// The folder to write them in
    #[arg(short, long, value_name = "DIR", default_value = "tables")]
    out: PathBuf,
    /// Replace tables there that differ from the generated ones
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    printer: Printer,
}

impl Table {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Import(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Generate(command) => command.run(),
        }
    }
}

impl Generate {
    fn run(self) -> Result<()> {
        let Self { out, force, printer } = self;
        let as_file = |(name, table): (String, table::Table)| (out.join(format!("{name}.ron")), table.to_aligned_ron());
        let tables: Vec<_> = table::generate().into_iter().map(as_file).collect();
        for (path, text) in &tables {
            let is_edited = fs::read(path).is_ok_and(|there| there != text.as_bytes());
            ensure!(force || !is_edited, "{} differs from the generated table; --force replaces it", path.display());
        }
        fs::create_dir_all(&out).with_context(|| format!("{} cannot be made", out.display()))?;
        tables.iter().try_for_each(|(path, text)| files::save(path, text))?;
        eprintln!("To use an edited table, give its path in place of its name in a body or robot file.");
        let written: Vec<String> = tables.iter().map(|(path, _)| path.display().to_string()).collect();
        printer.print(&json!({ "files": written }), || written.join("\n"))
    }
}
