//! `hatchbot table show`: a table's curves, in the terminal or as a picture.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use comfy_table::presets;
use itertools::Itertools;

use super::Output;
use crate::{
    picture::{self, Picture},
    table::{Plot, Table, spread_out},
};

const MOST_ROWS: usize = 13;

#[derive(Args)]
pub struct Show {
    /// A table's file, or a shipped name such as lego-light
    table: PathBuf,
    /// Only this one of a ring's sensors, from 0
    #[arg(long, value_name = "N")]
    channel: Option<usize>,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let table = Table::open(&self.table)?;
        let plots = plots(&table, self.channel)?;
        self.output.draw(|| draw(&self.table, &plots))?;
        let heading = [summary(&self.table, &table), table.source.replace(char::is_control, " ")].join("\n");
        self.output.print(&table, || [heading].into_iter().chain(plots.iter().map(figures)).join("\n\n"))
    }
}

pub fn plots(table: &Table, channel: Option<usize>) -> Result<Vec<Plot>> {
    table.plots(channel).with_context(|| format!("there is no such channel in {}", table.describe()))
}

pub fn draw(path: &Path, plots: &[Plot]) -> Result<Picture> {
    picture::table_plot(&path.file_name().unwrap_or_default().to_string_lossy(), plots)
}

pub fn summary(path: &Path, table: &Table) -> String {
    format!("{}: {}. Its noise is {}.", path.display(), table.describe(), table.noise)
}

/// A column for each curve.
fn figures(plot: &Plot) -> String {
    let places: Vec<usize> = (0..plot.xs.len()).collect();
    let row = |place: &usize| {
        let values = plot.curves.iter().map(|(_, values)| format!("{:.2}", values[*place]));
        [plot.xs[*place].to_string()].into_iter().chain(values).collect_vec()
    };
    let mut figures = comfy_table::Table::new();
    figures.load_style(presets::ASCII_MARKDOWN);
    figures.set_header([plot.x_name].into_iter().chain(plot.curves.iter().map(|(name, _)| name.as_str())));
    format!("{}\n{}", plot.title, figures.add_rows(spread_out(&places, MOST_ROWS).map(row)))
}
