//! What is plugged into a hub.

use std::{fmt, time::Duration};

use super::{Failure, link::Link};

const REPORT_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plug {
    /// Port A is 0.
    pub port: u8,
    pub device: Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Motor,
    Force,
    Colour,
    Distance,
    Other,
}

impl Plug {
    /// As it is printed on the hub.
    pub fn letter(self) -> char {
        ('A'..='Z').nth(self.port.into()).unwrap_or('?')
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Motor => "a motor",
            Self::Force => "a force sensor",
            Self::Colour => "a colour sensor",
            Self::Distance => "a distance sensor",
            Self::Other => "another device",
        })
    }
}

/// Listens for a report that has all of `wanted`, and returns it. A hub takes a moment to notice a new device, so a
/// report that lacks one fails only if no better one follows. A hub that reports nothing passes.
pub(super) async fn check(
    link: &Link,
    wanted: &[Plug],
    mut report: impl FnMut(u8) -> Option<Vec<Plug>>,
) -> Result<Option<Vec<Plug>>, Failure> {
    let mut latest = None;
    let complete = link
        .listen(REPORT_WAIT, |byte| {
            let found = latest.insert(report(byte)?);
            wanted.iter().all(|plug| found.contains(plug)).then_some(())
        })
        .await?;
    match (complete, latest) {
        (None, Some(found)) => Err(Failure::WrongPlugs { wanted: wanted.to_vec(), found }),
        (_, latest) => Ok(latest),
    }
}
