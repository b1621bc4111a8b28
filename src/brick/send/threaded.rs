//! Drives an upload over one of the computer's serial ports, on a thread.

use std::{
    io::ErrorKind::{Interrupted, TimedOut, WouldBlock, WriteZero},
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use serialport::{ClearBuffer, SerialPort};

use super::{GRACE, Log, READ_WAIT, Shared, WRITE_WAIT, logged};
use crate::brick::{
    Brick,
    send::{Failure, Parcel, Sent, Upload, port},
};

/// Opening a Bluetooth port calls the brick, which is slow.
const OPEN_WAIT: Duration = Duration::from_secs(20);

pub fn has_serial_ports() -> bool {
    true
}

pub(super) fn start(shared: Arc<Shared>, parcel: Parcel, port: Option<String>, log: Option<PathBuf>) {
    thread::spawn(move || {
        shared.outcome.set(Log::create(log).and_then(|mut log| {
            let outcome = shared.send(parcel, port, &mut log);
            logged(log, outcome)
        }))
    });
}

impl Shared {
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
            let outcome = self.advance(&mut upload, began.elapsed(), arrived);
            let stage = upload.progress().stage;
            let written = std::iter::from_fn(|| upload.next_write()).try_for_each(|bytes| {
                log.written(&bytes)?;
                port.set_timeout(WRITE_WAIT).map_err(|_| Failure::Unplugged)?;
                port.write_all(&bytes).map_err(|error| match error.kind() {
                    TimedOut | WriteZero => Failure::Silent { brick, stage },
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
