//! Drives an upload over a browser's Web Serial, as a task of the page.

use std::{path::PathBuf, sync::Arc};

use js_sys::{Error, Uint8Array};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::{GRACE, Log, READ_WAIT, Shared, WRITE_WAIT, logged};
use crate::brick::{
    Brick,
    send::{Failure, Parcel, Sent, Upload, port},
};

#[wasm_bindgen(raw_module = "./serial.js")]
extern "C" {
    type Cable;

    #[wasm_bindgen(js_name = hasSerial)]
    pub fn has_serial_ports() -> bool;
    #[wasm_bindgen(catch, js_name = choosePort)]
    async fn choose_port(vendor: u16, products: Vec<u16>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = openCable)]
    async fn open_cable(port: JsValue, baud: u32, parity: String) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, structural)]
    async fn read(this: &Cable, ms: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, structural)]
    async fn write(this: &Cable, bytes: Vec<u8>, ms: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, structural)]
    async fn close(this: &Cable, ms: u32);
}

pub(super) fn start(shared: Arc<Shared>, parcel: Parcel, port: Option<String>, log: Option<PathBuf>) {
    wasm_bindgen_futures::spawn_local(async move {
        let outcome = async {
            let mut log = Log::create(log)?;
            let outcome = shared.send(parcel, port.is_some(), &mut log).await;
            logged(log, outcome)
        };
        let _ = shared.outcome.set(outcome.await);
    });
}

impl Shared {
    async fn send(&self, parcel: Parcel, offers_every_port: bool, log: &mut Log) -> Result<Sent, Failure> {
        let (brick, _) = parcel.check()?;
        let is_hub = brick.is_lego_hub();
        let products = if is_hub && !offers_every_port { port::HUB_PRODUCTS.to_vec() } else { Vec::new() };
        let chosen = choose_port(port::LEGO_VENDOR, products).await.map_err(|error| why_not_opened(error, is_hub))?;
        log.note(format_args!("{} on Web Serial", brick.name()))?;
        let (baud, parity) = port::baud_and_parity(brick);
        let cable = open_cable(chosen, baud, parity.to_string().to_lowercase()).await;
        let cable: Cable = cable.map_err(|error| why_not_opened(error, is_hub))?.unchecked_into();
        let outcome = self.talk(Upload::listening(parcel, self.listening.clone()), brick, &cable, log).await;
        cable.close(GRACE.as_millis() as u32).await;
        outcome
    }

    async fn talk(&self, mut upload: Upload, brick: Brick, cable: &Cable, log: &mut Log) -> Result<Sent, Failure> {
        let began = Instant::now();
        loop {
            let arrived = cable.read(READ_WAIT.as_millis() as u32).await.map_err(|_| Failure::Unplugged)?;
            let arrived = arrived.unchecked_into::<Uint8Array>().to_vec();
            log.read(&arrived)?;
            let outcome = self.advance(&mut upload, began.elapsed(), &arrived);
            let written = write_all(&mut upload, brick, cable, log).await;
            if let Some(outcome) = outcome {
                return outcome;
            }
            written?;
        }
    }
}

async fn write_all(upload: &mut Upload, brick: Brick, cable: &Cable, log: &mut Log) -> Result<(), Failure> {
    while let Some(bytes) = upload.next_write() {
        log.written(&bytes)?;
        let is_taken = cable.write(bytes, WRITE_WAIT.as_millis() as u32).await.map_err(|_| Failure::Unplugged)?;
        if is_taken.is_falsy() {
            return Err(Failure::Silent { brick, stage: upload.progress().stage });
        }
    }
    Ok(())
}

/// By the names that Web Serial gives its errors.
fn why_not_opened(error: JsValue, is_hub: bool) -> Failure {
    let (error, port) = (error.unchecked_into::<Error>(), "the brick's port".to_owned());
    match String::from(error.name()).as_str() {
        // The player closed the browser's list, most likely because the hub was not in it.
        "NotFoundError" if is_hub => Failure::NoneFound,
        // A browser does not say why the system refused, but on a cable this is nearly always why.
        "InvalidStateError" | "NetworkError" if is_hub => Failure::Busy { port },
        _ => Failure::CannotOpen { port: "The port".to_owned(), reason: error.message().into() },
    }
}
