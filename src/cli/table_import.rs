//! `hatchbot table import`: a table from measurements.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::{Output, output, table_show};
use crate::{
    files::{self, Kind, Source},
    robot::Body,
    table::import::{self, Imported, Options},
};

#[derive(Args)]
pub struct Import {
    /// An Evorobot sample file (.sam, .sample), or CSV with one of these sets of columns:
    /// distance_mm, angle_deg, reading; shade, reading; left, right, forward_mm_per_s, turn_deg_per_s
    file: PathBuf,
    /// Where to write the table
    #[arg(short, long, value_name = "TABLE")]
    out: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    options: Options,
    /// For motors: the body that was measured, in place of --wheel and --track
    #[arg(long, conflicts_with_all = ["wheel", "track"], help_heading = "What the file leaves open")]
    body: Option<PathBuf>,
}

impl Import {
    pub fn run(mut self) -> Result<()> {
        if let Some(body) = self.body.map(Body::open).transpose()? {
            (self.options.wheel, self.options.track) = (Some(body.wheel.into()), Some(body.track.into()));
        }
        output::check_outputs([(Some(&self.out), Some(Kind::Table)), (self.output.picture.as_ref(), None)])?;
        replace_only_a_table(&self.out)?;
        let Imported { table, notes } = import::read(&self.file, &self.options)?;
        self.output.draw(|| table_show::draw(&self.out, &table_show::plots(&table, None)?))?;
        files::save(&self.out, table.to_aligned_ron())?;
        let result = json!({ "file": self.out.display().to_string(), "notes": notes, "table": table });
        let said = [table_show::summary(&self.out, &table), table.source.clone()];
        self.output.print(&result, || [&said[..], &notes].concat().join("\n"))
    }
}

/// Measurements cannot be made again from a slip in a name, so no file but a table is written over.
fn replace_only_a_table(path: &Path) -> Result<()> {
    let has_contents = path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
    let is_table = || Source::peek(path).is_ok_and(|source| Kind::recognise(&source) == Some(Kind::Table));
    ensure!(
        !has_contents || is_table(),
        "{} is there already, and is not a table; write to another file",
        path.display()
    );
    Ok(())
}
