//! Judging a trial: measures of a trail, and the scripted choosers that stand in for a child.

mod chooser;
mod course;
mod field;
pub mod measure;

pub use chooser::{Chooser, Task};
pub use course::{Course, Exam};
