//! All that the game asks of a disk. In a browser, the page's own store answers.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod platform;

use std::path::Path;

pub use platform::{absolute, exists, is_file, is_folder, make_folder, stamp, start_writing, sweep};
pub(super) use platform::{create, files_in, folders_in, hand_out, home, is_taken, read, remove, rename, replace_if};

/// When a file was saved, and its size.
pub type Stamp = (web_time::SystemTime, u64);

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}
