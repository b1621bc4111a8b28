//! Reading and writing RON with good errors, safe saves, and where the user's things live.

mod checks;
pub mod disk;
mod document;
mod error;
mod home;
mod kind;
mod locate;
mod mend;
mod save;
mod save_file;
mod shipped;
mod source;
mod store;
mod syntax;

pub use checks::{Checks, LONGEST_NAME, suggest};
pub use document::{Document, Version, is_default, nested_ron};
pub use error::{Cause, FileError, Problem};
pub use home::{Home, has_ending, newest_first, robots_in};
pub use kind::Kind;
pub use save::{file_stem, folder_of, hand_out, save, save_new, save_new_as, set_aside};
pub use save_file::{SaveFile, Saved, Sighting};
pub use shipped::Shipped;
pub(crate) use shipped::shipped;
pub use source::{MOST_BYTES, Source, is_an_input, read_bytes, text_of};
pub use store::Store;
