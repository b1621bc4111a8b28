//! `hatchbot ready`: whether a robot still does the same in bodies that are a little off.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{
    Output,
    passenger::{Moving, Passenger},
};
use crate::{
    evolve::Readiness,
    picture::{self, Tile},
};

#[derive(Args)]
pub struct Ready {
    /// A robot's file
    robot: PathBuf,
    #[command(flatten)]
    moving: Moving,
    #[command(flatten)]
    output: Output,
}

impl Ready {
    pub fn run(self) -> Result<()> {
        let mut passenger = Passenger::open(&self.robot, &self.moving)?;
        passenger.refit()?;
        let (robot, arena) = (passenger.robot(), &**passenger.arena()?);
        let readiness = Readiness::of(robot, arena);
        self.output.draw(|| {
            let likenesses = readiness.likenesses.iter().map(|likeness| format!("{:.0}% alike", 100.0 * likeness));
            let captioned = readiness.runs.iter().zip(["as bred".to_owned()].into_iter().chain(likenesses));
            let tiles = captioned.map(|(run, caption)| Tile { arena, body: &robot.body, run, caption });
            Ok(picture::sheet(&tiles.collect::<Vec<_>>(), 7))
        })?;
        let (alike, is_ready) = (readiness.alike(), readiness.is_ready());
        let result = json!({ "ready": is_ready, "alike": alike, "likenesses": readiness.likenesses, "moved": passenger.report() });
        self.output.print(&result, || {
            let verdict = match (is_ready, &robot.body.build) {
                (false, _) => "On a real floor it may do something else.",
                (true, Some(_)) => "It is ready for the floor.",
                (true, None) => "No brick can run this body, so try it in one that can be built, as with --body spike.",
            };
            format!(
                "In \"{}\" it does the same in {alike} of {} perturbed bodies. {verdict}",
                arena.name,
                Readiness::BODIES
            )
        })
    }
}
