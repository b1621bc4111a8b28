//! `hatchbot send`: a robot, or a folder of them, to a brick.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::{
    Output, Reported, output,
    passenger::{Move, Moving, Passenger, Tweaks, refusal},
};
use crate::{
    brick::{
        Brick, Job,
        send::{self, Failure, Parcel, Sending, Sent},
    },
    files,
    robot::Robot,
};

#[derive(Args)]
pub struct Send {
    /// A robot's file, or a folder of them, which go to slots in a row
    #[arg(required_unless_present = "test_drive")]
    robot: Option<PathBuf>,
    /// spike, inventor, ev3, nxt or rcx [default: the one that the body is built for]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    brick: Option<Brick>,
    /// As in COM5 or /dev/rfcomm0 [default: the one LEGO hub on USB]
    #[arg(long)]
    port: Option<String>,
    /// The slot to overwrite: 0 to 19 on a hub, 1 to 5 on the RCX [default: the last]
    #[arg(long, value_name = "N")]
    slot: Option<u8>,
    /// Start the program too. It waits 3 s before it drives
    #[arg(long)]
    start: bool,
    /// Send nothing if a hub reports a motor or sensor missing from its port
    #[arg(long)]
    check_plugs: bool,
    /// Record every byte that is sent and received
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    moving: Moving,
    /// In place of a robot: go forward, then turn left, to check the motors of --body
    #[arg(long, requires = "body", conflicts_with_all = ["robot", "picture"])]
    test_drive: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    tweaks: Tweaks,
}

#[derive(Serialize)]
struct Delivered {
    name: String,
    brick: Brick,
    slot: Option<u8>,
    stored_as: Option<String>,
    moved: Option<Move>,
}

impl Send {
    pub fn run(self) -> Result<()> {
        if let Some(brick @ (Brick::Pybricks | Brick::Ev3dev)) = self.brick {
            bail!("`{0}` takes its programs as files: use `hatchbot export --brick {0}`", brick.name());
        }
        output::check_outputs([(self.log.as_ref(), None), (self.output.picture.as_ref(), None)])?;
        let mut unreadable = Vec::new();
        let parcels = match &self.robot {
            Some(path) => self.pack_all(self.passengers(path, &mut unreadable)?)?,
            None => {
                let body = self.moving.test_body()?;
                let brick = self.brick.unwrap_or(Brick::usual_for(&body));
                vec![(self.pack(Job::TestDrive(&body), brick, self.first_slot(brick, 1)?)?, None)]
            }
        };
        let mut delivered = Vec::new();
        for (parcel, moved) in parcels {
            let (name, slot) = (parcel.name.clone(), parcel.slot);
            let Sent { brick, stored_as, .. } = self.deliver(parcel).inspect_err(|_| {
                delivered.iter().for_each(|done: &Delivered| eprintln!("{}", done.describe()));
            })?;
            delivered.push(Delivered { name, brick, slot: brick.slots().map(|_| slot), stored_as, moved });
        }
        let lines = || delivered.iter().map(Delivered::describe).join("\n");
        self.output.print(&serde_json::json!({ "sent": delivered, "unreadable": unreadable }), lines)?;
        ensure!(unreadable.is_empty(), "the rest were sent, but not {}", unreadable.join(", "));
        Ok(())
    }

    /// One pupil's damaged file must not hold up the class, so it is told of, and added to `unreadable`.
    fn passengers(&self, path: &Path, unreadable: &mut Vec<String>) -> Result<Vec<(Passenger, PathBuf)>> {
        let paths = if path.is_dir() { files::robots_in(path) } else { vec![path.to_owned()] };
        ensure!(!paths.is_empty(), "{} holds no robot's file", path.display());
        let is_alone = paths.len() == 1;
        ensure!(
            is_alone || !(self.start || self.log.is_some() || self.output.picture.is_some()),
            "--start, --log and --picture go with one robot, not a folder"
        );
        let mut passengers = Vec::new();
        for path in paths {
            match Robot::read(&path) {
                Ok(robot) => passengers.push((Passenger::new(robot, &path, &self.moving)?, path)),
                Err(error) => {
                    eprintln!("{error}\n");
                    unreadable.push(error.file);
                }
            }
        }
        ensure!(!passengers.is_empty(), Reported);
        Ok(passengers)
    }

    /// Every robot is made ready before any is sent, so that one which does not fit costs no slot.
    fn pack_all(&self, passengers: Vec<(Passenger, PathBuf)>) -> Result<Vec<(Parcel, Option<Move>)>> {
        let built = passengers.iter().find(|(passenger, _)| passenger.body.build.is_some());
        let brick = self.brick.unwrap_or(Brick::usual_for(&built.unwrap_or(&passengers[0]).0.body));
        for (passenger, path) in &passengers {
            passenger.check_fit(brick).with_context(|| path.display().to_string())?;
        }
        let first_slot = self.first_slot(brick, passengers.len())?;
        let (mut parcels, mut names) = (Vec::new(), BTreeSet::new());
        for (index, (mut passenger, _)) in passengers.into_iter().enumerate() {
            passenger.refit()?;
            self.output.draw(|| passenger.picture())?;
            let mut parcel = self.pack(Job::Robot(passenger.robot()), brick, first_slot.saturating_add(index as u8))?;
            // The EV3 and NXT store by name, and two pupils may have chosen the same.
            while !names.insert(parcel.name.trim().to_ascii_lowercase()) {
                parcel.name += &format!(" {}", index + 1);
            }
            parcels.push((parcel, passenger.report()));
        }
        Ok(parcels)
    }

    fn first_slot(&self, brick: Brick, count: usize) -> Result<u8> {
        let Some(slots) = brick.slots() else {
            ensure!(self.slot.is_none(), "`{}` stores programs by name, and has no slots", brick.name());
            return Ok(0);
        };
        ensure!(count <= slots.len(), "the brick has {} slots, and the folder holds {count} robots", slots.len());
        let latest = brick.usual_slot() + 1 - count as u8;
        let slot = self.slot.unwrap_or(latest);
        ensure!(
            (*slots.start()..=latest).contains(&slot),
            "for {count} robot(s), --slot must be from {} to {latest}",
            slots.start()
        );
        Ok(slot)
    }

    fn pack(&self, job: Job, brick: Brick, slot: u8) -> Result<Parcel> {
        let parcel =
            Parcel::pack(job, brick, &self.tweaks.tuning(), slot).map_err(|misfit| refusal(misfit, brick, None))?;
        Ok(Parcel { start: self.start, plugs: if self.check_plugs { parcel.plugs } else { Vec::new() }, ..parcel })
    }

    fn deliver(&self, parcel: Parcel) -> Result<Sent> {
        let progress = output::progress(100)?.with_message(parcel.name.clone());
        let sending = Sending::start(parcel, self.port.clone(), self.log.clone());
        loop {
            let Some(outcome) = sending.outcome() else {
                progress.set_position((100.0 * sending.progress().share) as u64);
                std::thread::sleep(Duration::from_millis(10));
                continue;
            };
            progress.finish_and_clear();
            return outcome.map_err(|failure| match failure {
                Failure::NoneFound | Failure::SeveralFound { .. } | Failure::PortNeeded { .. } => {
                    let ports = send::ports();
                    let ports = if ports.is_empty() { "none".to_owned() } else { ports.join(", ") };
                    anyhow!("{failure}\n--port names a port. This computer has: {ports}.")
                }
                other => other.into(),
            });
        }
    }
}

impl Delivered {
    fn describe(&self) -> String {
        let (name, slot, stored_as) = (&self.name, self.slot.unwrap_or(0), self.stored_as.clone().unwrap_or_default());
        let whereabouts = match self.brick {
            Brick::Ev3 | Brick::Ev3dev => {
                format!("on the EV3. Open the folder {stored_as} in its second tab, and choose it")
            }
            Brick::Nxt => format!("on the NXT. Run {stored_as} from My Files, Software files"),
            Brick::Rcx => format!("in slot {slot}. Press Prgm until it shows {slot}, and then Run"),
            _ => format!(
                "in slot {slot}. Unplug the hub, press left or right until it shows {slot}, and then the middle button"
            ),
        };
        format!("\"{name}\" is {whereabouts}.")
    }
}
