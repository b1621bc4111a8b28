//! All that a protocol sees of the world: bytes in, bytes out and the time.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    future::poll_fn,
    task::Poll,
    time::Duration,
};

use super::{Failure, Progress, Stage};
use crate::brick::Brick;

/// How long a brick has to answer.
pub const REPLY_WAIT: Duration = Duration::from_secs(5);
/// A brick may miss what is sent just after its port opens, and may still be answering an earlier upload.
pub const SETTLE: Duration = Duration::from_millis(250);
/// More than any reply that an EV3 or NXT is asked for.
const LONGEST_REPLY_BYTES: usize = 32;

#[derive(Default)]
pub struct Link {
    pub inbox: RefCell<VecDeque<u8>>,
    pub outbox: RefCell<VecDeque<Vec<u8>>>,
    pub now: Cell<Duration>,
    pub cancelled: Cell<bool>,
    pub progress: Cell<Progress>,
    /// What a hub's program has printed, and nobody has taken yet.
    pub printed: RefCell<Vec<u8>>,
}

impl Link {
    pub fn send(&self, bytes: impl Into<Vec<u8>>) {
        self.outbox.borrow_mut().push_back(bytes.into());
    }

    /// Gives `hear` each byte that arrives, until it makes something of them or `wait` is over.
    /// This is the only place where a protocol waits, so no amount of chatter can hold one up.
    pub async fn listen<T>(&self, wait: Duration, mut hear: impl FnMut(u8) -> Option<T>) -> Result<Option<T>, Failure> {
        let deadline = self.now.get().saturating_add(wait);
        poll_fn(|_| {
            if self.cancelled.get() {
                return Poll::Ready(Err(Failure::Cancelled));
            }
            let mut inbox = self.inbox.borrow_mut();
            let heard = std::iter::from_fn(|| inbox.pop_front()).find_map(&mut hear);
            if heard.is_some() || self.now.get() >= deadline { Poll::Ready(Ok(heard)) } else { Poll::Pending }
        })
        .await
    }

    /// Waits, and ignores what arrives.
    pub async fn pause(&self, wait: Duration) -> Result<(), Failure> {
        self.listen(wait, |_| None::<()>).await.map(drop)
    }

    /// Sends a message behind its length, as the EV3 and NXT take it.
    pub fn send_counted(&self, message: &[u8]) {
        self.send([&(message.len() as u16).to_le_bytes(), message].concat());
    }

    /// Waits for a message behind its length that `read` accepts. Nothing marks where one starts, so every place is
    /// tried: a stray byte would otherwise spoil all that follows.
    pub async fn counted_reply<T>(&self, brick: Brick, read: impl Fn(&[u8]) -> Option<T>) -> Result<T, Failure> {
        let mut recent = Vec::new();
        let hear = |byte| {
            remember(&mut recent, byte, LONGEST_REPLY_BYTES);
            (0..recent.len()).find_map(|start| {
                let (length, message) = recent[start..].split_first_chunk()?;
                (usize::from(u16::from_le_bytes(*length)) == message.len()).then(|| read(message))?
            })
        };
        self.listen(REPLY_WAIT, hear).await?.ok_or_else(|| self.silent(brick))
    }

    pub fn enter(&self, stage: Stage) {
        self.progress.update(|progress| Progress { stage, ..progress });
    }

    /// Notes that the brick has taken the block at `index`, of `count`.
    pub fn wrote(&self, index: usize, count: usize) {
        self.progress.update(|progress| Progress { share: (index + 1) as f32 / count as f32, ..progress });
    }

    pub fn silent(&self, brick: Brick) -> Failure {
        Failure::Silent { brick, stage: self.progress.get().stage }
    }

    pub fn refused(&self, brick: Brick) -> Failure {
        Failure::Refused { brick, stage: self.progress.get().stage }
    }
}

/// Adds a byte to `recent`, which keeps only the last `most`.
pub fn remember(recent: &mut Vec<u8>, byte: u8, most: usize) {
    if recent.len() >= most {
        recent.remove(0);
    }
    recent.push(byte);
}
