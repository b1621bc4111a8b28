//! Drives an upload over a serial port, on a thread, so that nobody waits on the port.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock, WriteZero};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort};
use web_time::Instant;

use super::log::Log;
use super::{Failure, Listening, Parcel, Progress, Sent, Upload, port};
use crate::brick::Brick;

const READ_WAIT: Duration = Duration::from_millis(10);
const WRITE_WAIT: Duration = Duration::from_secs(2);
/// Opening a Bluetooth port calls the brick, which is slow.
const OPEN_WAIT: Duration = Duration::from_secs(20);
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
    pub fn start(parcel: Parcel, port: Option<String>, log: Option<PathBuf>) -> Self {
        Self::listening(parcel, port, log, None)
    }

    /// If it starts a program on a hub, it then listens to what that prints.
    pub fn listening(parcel: Parcel, port: Option<String>, log: Option<PathBuf>, listening: Option<Listening>) -> Self {
        let shared = Arc::new(Shared { listening, ..Shared::default() });
        let theirs = shared.clone();
        thread::spawn(move || theirs.outcome.set(theirs.send_and_log(parcel, port, log)));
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

    fn send_and_log(&self, parcel: Parcel, port: Option<String>, log: Option<PathBuf>) -> Result<Sent, Failure> {
        let mut log = Log::create(log)?;
        let outcome = self.send(parcel, port, &mut log);
        // What became of the brick matters more than the log's last line.
        log.note(format_args!("{outcome:?}")).ok();
        outcome
    }

    fn send(&self, parcel: Parcel, named: Option<String>, log: &mut Log) -> Result<Sent, Failure> {
        let (brick, _) = parcel.check()?;
        let name = named.map_or_else(|| port::choose(brick, port::hubs()), Ok)?;
        log.note(format_args!("{} on {name:?}", brick.name()))?;
        let mut port = match self.open(brick, &name) {
            // An upload that has just been dropped may still be letting go of it.
            Err(Failure::Busy { .. }) => {
                thread::sleep(GRACE);
                self.open(brick, &name)
            }
            opened => opened,
        }?;
        let outcome = self.talk(Upload::listening(parcel, self.listening.clone()), brick, &mut *port, log);
        release(port);
        outcome
    }

    /// The system's call cannot be interrupted, so it has a thread of its own, which closes a port that opens too late.
    fn open(&self, brick: Brick, name: &str) -> Result<Box<dyn SerialPort>, Failure> {
        let settings = port::settings(brick, name);
        let (opener, opened) = mpsc::channel();
        thread::spawn(move || drop(opener.send(settings.open())));
        let began = Instant::now();
        while began.elapsed() < OPEN_WAIT {
            match opened.recv_timeout(GRACE) {
                Ok(port) => return port.map_err(|error| port::why_not_opened(name, &error)),
                Err(_) if self.is_cancelled() => return Err(Failure::Cancelled),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        Err(Failure::CannotOpen { port: name.to_owned(), reason: "no answer".to_owned() })
    }

    fn talk(
        &self,
        mut upload: Upload,
        brick: Brick,
        port: &mut dyn SerialPort,
        log: &mut Log,
    ) -> Result<Sent, Failure> {
        // Old reports would tell of plugs that have moved since. The protocols cope if this fails.
        port.clear(ClearBuffer::Input).ok();
        let began = Instant::now();
        let mut buffer = [0; 4096];
        loop {
            port.set_timeout(READ_WAIT).map_err(|_| Failure::Unplugged)?;
            let arrived = match port.read(&mut buffer) {
                Ok(count @ 1..) => &buffer[..count],
                Err(error) if matches!(error.kind(), TimedOut | Interrupted | WouldBlock) => &[],
                _ => return Err(Failure::Unplugged),
            };
            log.read(arrived)?;
            if self.is_cancelled() {
                upload.cancel();
            }
            let outcome = upload.advance(began.elapsed(), arrived);
            let progress = upload.progress();
            *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress;
            self.printed.lock().unwrap_or_else(PoisonError::into_inner).extend(upload.take_printed());

            let written = std::iter::from_fn(|| upload.next_write()).try_for_each(|bytes| {
                log.written(&bytes)?;
                port.set_timeout(WRITE_WAIT).map_err(|_| Failure::Unplugged)?;
                port.write_all(&bytes).map_err(|error| match error.kind() {
                    TimedOut | WriteZero => Failure::Silent { brick, stage: progress.stage },
                    _ => Failure::Unplugged,
                })
            });
            if let Some(outcome) = outcome {
                return outcome;
            }
            written?;
        }
    }
}

/// Closing a port waits for its unsent bytes, for half a minute on Linux, so those that will not go are dropped.
fn release(port: Box<dyn SerialPort>) {
    let began = Instant::now();
    while port.bytes_to_write().is_ok_and(|count| count > 0) {
        if began.elapsed() > GRACE {
            port.clear(ClearBuffer::Output).ok();
            break;
        }
        thread::sleep(READ_WAIT);
    }
}
