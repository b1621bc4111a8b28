//! The page's store, which knows files by their paths and has no folders.
//! A write cannot fail here: the page tells the game later if the browser would not keep it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use itertools::Itertools;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Stamp, is_hidden};

mod store {
    use super::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./store.js")]
    extern "C" {
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn remove(path: &str);
        pub fn size(path: &str) -> Option<f64>;
        #[wasm_bindgen(js_name = savedMs)]
        pub fn saved_ms(path: &str) -> Option<f64>;
        pub fn paths(start: &str) -> Vec<String>;
    }
}

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    fn download(name: &str, bytes: &[u8]);
}

fn key(path: &Path) -> String {
    path.components().map(|part| part.as_os_str().to_string_lossy()).join("/")
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it is not there; open files that belong together at the same time")
}

pub fn home() -> Option<PathBuf> {
    Some("hatchbot".into())
}

pub fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let (_, size) = stamp(path).ok_or_else(missing)?;
    Ok(if size > most_bytes { None } else { store::read(&key(path)) })
}

pub fn replace_if(path: &Path, contents: &[u8], is_as_expected: impl FnOnce() -> bool) -> io::Result<bool> {
    Ok(is_as_expected().then(|| store::write(&key(path), contents)).is_some())
}

/// The store's saves are whole or nothing, and leave no drafts.
pub fn sweep(_folder: &Path) {}

pub fn create(_folder: &Path, unused: impl Fn() -> PathBuf, contents: &[u8]) -> io::Result<PathBuf> {
    let path = unused();
    store::write(&key(&path), contents);
    Ok(path)
}

/// It becomes a download, and only its name is known.
pub fn hand_out(_folder: &Path, unused: impl Fn() -> PathBuf, contents: &[u8]) -> io::Result<PathBuf> {
    let name = PathBuf::from(unused().file_name().unwrap_or_default());
    download(&key(&name), contents);
    Ok(name)
}

/// It is stored when it is dropped.
struct Log(PathBuf, Vec<u8>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        store::write(&key(&self.0), &self.1);
        Ok(())
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

pub fn start_writing(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(Box::new(Log(path.to_owned(), Vec::new())))
}

pub fn rename(path: &Path, to: &Path) -> io::Result<()> {
    store::write(&key(to), &store::read(&key(path)).ok_or_else(missing)?);
    remove(path)
}

pub fn remove(path: &Path) -> io::Result<()> {
    store::remove(&key(path));
    Ok(())
}

pub fn make_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let key = key(path);
    Some((web_time::UNIX_EPOCH + Duration::from_millis(store::saved_ms(&key)? as u64), store::size(&key)? as u64))
}

pub fn is_file(path: &Path) -> bool {
    stamp(path).is_some()
}

pub use {is_file as exists, is_file as is_taken};

pub fn is_folder(path: &Path) -> bool {
    !all_in(path).is_empty()
}

pub fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}

fn all_in(folder: &Path) -> Vec<PathBuf> {
    store::paths(&(key(folder) + "/")).into_iter().map(PathBuf::from).sorted().collect()
}

pub fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let deepest = folder.iter().count() + depth;
    all_in(folder).into_iter().filter(|path| path.iter().count() <= deepest && !is_hidden(path)).collect()
}

pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let inner = |path: PathBuf| path.ancestors().skip(1).find(|up| up.parent() == Some(folder)).map(Path::to_owned);
    all_in(folder).into_iter().filter_map(inner).dedup().collect()
}
