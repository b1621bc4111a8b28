//! `hatchbot sheet`: a body's build sheet.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::{Printer, output};
use crate::{
    files::Kind,
    picture,
    robot::{Body, Robot, SHIPPED_BODIES},
};

#[derive(Args)]
pub struct Sheet {
    /// A robot's or a body's file, or spike, spike-line, inventor, inventor-light, ev3, nxt or rcx
    body: PathBuf,
    #[arg(short, long, value_name = "FILE.pdf|svg|png", value_parser = output::picture_path)]
    out: PathBuf,
    #[command(flatten)]
    printer: Printer,
}

impl Sheet {
    pub fn run(self) -> Result<()> {
        let source = SHIPPED_BODIES.or_file(&self.body)?;
        let body = match Kind::of(&source) {
            Kind::Robot => Robot::parse(&source)?.body,
            _ => Body::parse_and_embed(&source)?,
        };
        output::refuse_to_replace(&self.out, None)?;
        let no_build = || format!("the body \"{}\" has no `build`, so no LEGO set makes it; try `spike`", body.name);
        picture::build_sheet(&body).with_context(no_build)?.save(&self.out)?;
        self.printer.print(&json!({ "file": self.out.display().to_string() }), || self.out.display())
    }
}
