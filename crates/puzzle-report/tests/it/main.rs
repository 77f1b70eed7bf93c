//! Requests and their answers, as data. What only the executable does is tested in `cli`.

mod ask;
mod cases;
mod known;
mod lessons;
mod stars;
