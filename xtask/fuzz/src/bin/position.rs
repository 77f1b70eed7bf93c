//! Boards in every form, with their legends, and goals.

#![no_main]

use fuzz::{read, reads_back, spellings};
use puzzle_board::{Kind, Notation, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let notation = Notation::new().kind(Kind::Queen);
    if let Some(readings) = read(text, |text| notation.read_all(text)) {
        let setup = &readings[text.len() % readings.len()].setup;
        let line = setup.to_string();
        reads_back(&line, &line, |text| {
            let again = Notation::new().read(text).map(|reading| reading.setup);
            again.map(|setup| setup.to_string())
        });
    }

    let pattern = |text: &str| Notation::new().pattern(text);
    let Some(goal) = read(text, pattern) else {
        return;
    };
    let (position, open) = &goal;
    let grid = position.pattern_grid(open);
    reads_back(&goal, &grid, pattern);
    assert_eq!(text.parse::<Position>().is_ok(), open.is_empty());

    // One spelling a run keeps the fuzzer quick.
    let spellings = spellings(&grid);
    reads_back(&goal, &spellings[text.len() % spellings.len()], pattern);
    if let Some(fen) = position.fen() {
        reads_back(position, &fen, str::parse);
    }
    let walls = position.board().walls().map(|wall| format!("#{wall}"));
    let list: Vec<_> = position.piece_list().into_iter().chain(walls).collect();
    if !list.is_empty() {
        let notation = Notation::new().size(position.size());
        reads_back(position, &list.join(" "), |text| notation.position(text));
    }
});
