//! The tests of `puzzle-board`.

mod family;
mod features;
mod geometry;
mod notation;
mod pasted;
mod regions;
mod slips;
