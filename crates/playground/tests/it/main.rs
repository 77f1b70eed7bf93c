//! The playground as its page meets it: over HTTP, from a server that each test starts for itself.

mod aimless;
mod client;
mod coins;
mod cover;
mod hints;
mod links;
mod server;
mod silence;
mod stars;
mod swap;
