//! One upload, over any byte stream.

use std::{
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use super::{Failure, Listening, Parcel, Progress, Sent, Stage, console, ev3, hub, link::Link, nxt, rcx};
use crate::brick::Brick;

/// It never blocks. Call [`advance`](Self::advance) every few milliseconds, and after each call, the last too, write
/// out all that [`next_write`](Self::next_write) gives.
pub struct Upload {
    link: Rc<Link>,
    talk: Pin<Box<dyn Future<Output = Result<Sent, Failure>>>>,
    outcome: Option<Result<Sent, Failure>>,
}

impl Upload {
    pub fn new(parcel: Parcel) -> Self {
        Self::listening(parcel, None)
    }

    /// If it starts a program on a hub, it then listens to what that prints.
    pub fn listening(parcel: Parcel, listening: Option<Listening>) -> Self {
        let link = Rc::<Link>::default();
        Self { link: link.clone(), talk: Box::pin(talk(link, parcel, listening)), outcome: None }
    }

    /// What has been printed since the last call.
    pub fn take_printed(&mut self) -> Vec<u8> {
        self.link.printed.take()
    }

    /// Takes the time since any fixed moment, and the bytes that have arrived since the last call.
    pub fn advance(&mut self, now: Duration, arrived: &[u8]) -> Option<Result<Sent, Failure>> {
        if self.outcome.is_none() {
            self.link.now.set(now);
            self.link.inbox.borrow_mut().extend(arrived);
            if let Poll::Ready(outcome) = self.talk.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                self.outcome = Some(outcome);
            }
        }
        self.outcome.clone()
    }

    pub fn next_write(&mut self) -> Option<Vec<u8>> {
        self.link.outbox.borrow_mut().pop_front()
    }

    /// Makes the next `advance` the last. It leaves whole messages to write, which tidy up the brick.
    pub fn cancel(&mut self) {
        self.link.cancelled.set(true);
    }

    pub fn progress(&self) -> Progress {
        self.link.progress.get()
    }
}

async fn talk(link: Rc<Link>, parcel: Parcel, listening: Option<Listening>) -> Result<Sent, Failure> {
    let sent = match parcel.check()? {
        (Brick::Ev3, program) => ev3::upload(&link, &parcel, program).await,
        (Brick::Nxt, program) => nxt::upload(&link, &parcel, program).await,
        (Brick::Rcx, program) => rcx::upload(&link, &parcel, program).await,
        (expected, _) => hub::upload(&link, &parcel, expected).await,
    }?;
    link.enter(Stage::Done);
    if let Some(listening) = listening.filter(|_| parcel.start && sent.brick.is_lego_hub()) {
        console::listen(&link, sent.brick, &listening).await?;
    }
    Ok(sent)
}
