//! A local web page on which to play the sixtyfour puzzles.
//!
//! ```no_run
//! use playground::{Limits, Server, Watch};
//!
//! let server = Server::bind(6464, Limits::default())?;
//! println!("Open {}", server.url());
//! server.run(&Watch::new())?; // until the watch is stopped
//! # Ok::<(), playground::Error>(())
//! ```
//!
//! The solvers remember nothing, and the page knows no rule. With each click the page sends the
//! game that its address holds and what the player did. It gets back the new game and a scene:
//! everything to show, down to the words. That exchange is private to the page and may change.
//!
//! Built for WebAssembly, this crate has no server, and answers the same requests in a web worker.

mod api;
mod assets;
mod changes;
mod chessboard;
mod lesson;
mod printed;
mod refusal;
mod scene;
mod search;
mod view;

mod coins;
mod cover;
mod stars;
mod swap;

#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(any(target_family = "wasm", clippy))]
mod worker;

pub use puzzle_watch::Watch;
pub use search::Limits;
#[cfg(not(target_family = "wasm"))]
pub use server::{Error, Server};
