//! Armies, and the names of their kinds.

#![no_main]

use fuzz::{read, reads_back};
use piece_cover::{Army, Kind, Puzzle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(kind) = read(text, str::parse::<Kind>) {
        let three = format!("3 {text}");
        reads_back(&Army::new().with(3, kind), &three, str::parse);
    }
    let Some(army) = read(text, str::parse::<Army>) else {
        return;
    };
    reads_back(&army, &army.to_string(), str::parse);
    reads_back(&army, &text.to_ascii_uppercase(), str::parse);
    reads_back(&army, &text.to_ascii_lowercase(), str::parse);
    if army.len() < 1000 {
        reads_back(
            &army.clone().with(1, Kind::Rook),
            &format!("R+{text}"),
            str::parse,
        );
    }
    assert!(army.len() <= 64 || Puzzle::new(army).is_err());
});
