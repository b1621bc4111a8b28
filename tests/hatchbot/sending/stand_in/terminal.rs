//! A pretend brick on a real pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::Duration;

use hatchbot::brick::Brick;
use hatchbot::brick::send::Plug;
use serialport::{SerialPort, TTYPort};
use tempfile::TempDir;

use super::{Manner, Model, Place};

/// It answers until it is dropped.
pub struct StandIn {
    socket: Arc<Mutex<Socket>>,
    folder: TempDir,
}

struct Socket {
    model: Model,
    cable: Option<Cable>,
}

struct Cable {
    brick_end: TTYPort,
    /// Held open, or the brick's end would hang up between uploads.
    computer_end: TTYPort,
}

impl StandIn {
    pub fn new(brick: Brick, manner: Manner) -> Self {
        let socket = Socket { model: Model::new(brick, manner, 1), cable: None };
        let stand_in = Self { socket: Arc::new(Mutex::new(socket)), folder: TempDir::new().unwrap() };
        stand_in.behave(manner);
        let (socket, path) = (Arc::downgrade(&stand_in.socket), stand_in.path());
        thread::spawn(move || serve(&socket, &path));
        stand_in
    }

    /// The port's name, which stays the same when it is plugged in again.
    pub fn path(&self) -> String {
        self.folder.path().join("port").to_str().unwrap().to_owned()
    }

    /// Changes its manner, and plugs it in again if it has vanished.
    pub fn behave(&self, manner: Manner) {
        let mut socket = self.socket();
        socket.model.behave(manner);
        socket.cable.get_or_insert_with(|| Cable::new(self.path().as_ref()));
    }

    /// Replaces what is plugged into a hub.
    pub fn plug(&self, plugs: &[Plug]) {
        self.with(|model| model.state.plugs = plugs.to_vec());
    }

    pub fn stored(&self) -> Vec<(Place, Vec<u8>)> {
        self.with(|model| model.state.stored.clone().into_iter().collect())
    }

    pub fn started(&self) -> Option<Place> {
        self.with(|model| model.state.started.clone())
    }

    /// Whether another program could open the port. A program that another test is starting shares it for an instant.
    pub fn is_free(&self) -> bool {
        (0..20).any(|_| {
            let opened = serialport::new(self.path(), 0).open();
            opened.inspect_err(|_| thread::sleep(Duration::from_millis(10))).is_ok()
        })
    }

    pub fn with<T>(&self, look: impl FnOnce(&mut Model) -> T) -> T {
        look(&mut self.socket().model)
    }

    fn socket(&self) -> MutexGuard<'_, Socket> {
        self.socket.lock().expect("the stand-in should have had no bad request")
    }
}

impl Cable {
    fn new(path: &Path) -> Self {
        let (brick_end, computer_end) = TTYPort::pair().unwrap();
        let name = computer_end.name().unwrap();
        // Unlike the first pair, these are not inherited by programs that tests run, which would keep the cable in.
        let [mut brick_end, computer_end] = [brick_end, computer_end].map(|end| end.try_clone_native().unwrap());
        brick_end.set_timeout(Duration::ZERO).unwrap();
        std::os::unix::fs::symlink(name, path).unwrap();
        Self { brick_end, computer_end }
    }
}

fn serve(socket: &Weak<Mutex<Socket>>, path: &str) {
    let mut buffer = [0; 4096];
    loop {
        thread::sleep(Duration::from_millis(2));
        let Some(socket) = socket.upgrade() else { return };
        let Socket { model, cable } = &mut *socket.lock().unwrap();
        let Some(Cable { brick_end, computer_end }) = cable else { continue };
        if let Ok(count) = brick_end.read(&mut buffer) {
            model.hear(&buffer[..count]);
        }
        if model.state.cut_off && model.state.manner == Manner::Vanishes {
            std::fs::remove_file(path).unwrap();
            *cable = None;
            continue;
        }
        // What nobody reads is lost, as on a real cable. Writing it would block.
        let said = model.speak();
        if computer_end.bytes_to_read().unwrap() < 2048 {
            brick_end.write_all(&said).ok();
        }
    }
}
