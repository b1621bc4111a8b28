//! An upload under way over a serial port. Nobody waits on the port: a thread drives it, or in a browser a task.

#[cfg_attr(target_family = "wasm", path = "web_serial.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threaded.rs")]
mod driver;

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use super::{Failure, Listening, Parcel, Progress, Sent, Upload, log::Log};
pub use driver::has_serial_ports;

const READ_WAIT: Duration = Duration::from_millis(10);
const WRITE_WAIT: Duration = Duration::from_secs(2);
/// How long a port has to come free, to finish opening after a cancel, or to send its last bytes.
const GRACE: Duration = Duration::from_millis(500);

/// An upload under way. Dropping it cancels it.
pub struct Sending(Arc<Shared>);

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
    listening: Option<Listening>,
    printed: Mutex<Vec<u8>>,
    outcome: OnceLock<Result<Sent, Failure>>,
}

impl Sending {
    /// Returns at once. Without a `port`, the one hub on USB is used. No other port is ever opened.
    /// A browser has no names for ports: given any, it lets the player choose among them all.
    pub fn start(parcel: Parcel, port: Option<String>, log: Option<PathBuf>) -> Self {
        Self::listening(parcel, port, log, None)
    }

    /// If it starts a program on a hub, it then listens to what that prints.
    pub fn listening(parcel: Parcel, port: Option<String>, log: Option<PathBuf>, listening: Option<Listening>) -> Self {
        let shared = Arc::new(Shared { listening, ..Shared::default() });
        driver::start(shared.clone(), parcel, port, log);
        Self(shared)
    }

    pub fn progress(&self) -> Progress {
        *self.0.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All that has been printed so far.
    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&self.0.printed.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// There is none until the port has been released.
    pub fn outcome(&self) -> Option<Result<Sent, Failure>> {
        self.0.outcome.get().cloned()
    }
}

impl Drop for Sending {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Gives the upload what has arrived, and shows how far it has come.
    fn advance(&self, upload: &mut Upload, now: Duration, arrived: &[u8]) -> Option<Result<Sent, Failure>> {
        if self.is_cancelled() {
            upload.cancel();
        }
        let outcome = upload.advance(now, arrived);
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = upload.progress();
        self.printed.lock().unwrap_or_else(PoisonError::into_inner).extend(upload.take_printed());
        outcome
    }
}

fn logged(mut log: Log, outcome: Result<Sent, Failure>) -> Result<Sent, Failure> {
    // What became of the brick matters more than the log's last line.
    log.note(format_args!("{outcome:?}")).ok();
    outcome
}
