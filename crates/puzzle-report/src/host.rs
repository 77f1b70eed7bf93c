//! What the command and Python need of the machine that they run on: files, a thread that saves,
//! and its limits on memory. It comes with the feature `host`, which WebAssembly does without.

mod checkpoint;
mod file;
mod memory;
pub mod screenshot;

pub use checkpoint::answer_saved;
pub use file::{Destination, FileError, followed};
pub use memory::allowance;
