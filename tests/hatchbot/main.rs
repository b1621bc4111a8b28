//! Every test is in this one program, because each program has to link Bevy.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod arenas;
mod bad_input;
mod benchmarks;
mod bodies;
mod body_evolution;
mod breeding;
#[cfg(unix)]
mod browser;
mod building;
mod challenges;
mod command_line;
mod common;
mod contacts;
mod docs;
mod evolving;
mod exporting;
mod fuzz;
mod growing;
mod helped;
mod lab;
mod programs;
#[cfg(all(feature = "game", target_os = "linux"))]
mod real_window;
mod remembering;
mod replay;
mod saved_files;
mod saving;
#[cfg(feature = "game")]
mod screens;
#[cfg(unix)]
mod sending;
mod sensing;
mod sharing;
mod side_by_side;
#[cfg(target_os = "linux")]
mod small_disk;
#[cfg(feature = "game")]
mod sound;
mod tables;
mod teaching;
#[cfg(all(feature = "game", target_os = "linux"))]
mod window;
