//! The feature `serde`.

use piece_cover::{Army, Goal, Legend, Opponent, OptimumError, OptimumProgress, Position, Puzzle};
use piece_cover::{Kind, ResumeError, Rules, Size, Watch};
use serde_json::{from_value, json, to_value};

#[test]
fn a_puzzle_is_stored_whole_and_checked() {
    let given: Position = "#../.../..z Legend: Z = zebra; torus".parse().unwrap();
    let army = Army::read("Q+X", &Legend::new().define("X=NN").unwrap()).unwrap();
    let squares = || given.size().squares();
    let puzzle = (Puzzle::place(given.clone(), army))
        .and_then(|puzzle| puzzle.standing_on(squares().skip(1)))
        .and_then(|puzzle| puzzle.targeting(squares().take(4)))
        .and_then(|puzzle| puzzle.against(Opponent::Same))
        .unwrap();
    let mut stored = to_value(&puzzle).unwrap();
    assert_eq!(stored["army"], json!([["queen", 1], ["X=NN", 1]]));
    assert_eq!(from_value::<Puzzle>(stored.clone()).unwrap(), puzzle);
    let empty = to_value(Army::new()).unwrap();
    for (army, length) in [(json!([["queen", 2]]), 2), (json!("2Q"), 2), (empty, 0)] {
        assert_eq!(from_value::<Army>(army).unwrap().len(), length);
    }
    stored["must_cover"] = json!(5);
    assert!(from_value::<Puzzle>(stored).is_err());
}

#[test]
fn answers_are_stored_with_counts_as_strings() {
    let army = from_value(json!("Q")).unwrap();
    let puzzle = Puzzle::cover(Size::new(4, 4).unwrap(), army, Rules::default()).unwrap();
    let best = puzzle.best(&Watch::new()).unwrap().unwrap();
    let count = best.puzzle.count(&Watch::new()).unwrap();
    let stored = to_value((&best, &count)).unwrap();
    assert_eq!(
        stored[1],
        json!({"solutions": "4", "classes": "1", "by_size": {}})
    );
    assert_eq!(from_value::<(_, _)>(stored).unwrap(), (best, count));
}

#[test]
fn any_number_of_a_piece_is_stored_with_its_sizes() {
    let empty = Puzzle::place(Size::new(2, 2).unwrap(), Army::new()).unwrap();
    let puzzle = empty.with_any(Kind::Rook).unwrap().by_size();
    let count = puzzle.count(&Watch::new()).unwrap();
    let stored = to_value((&puzzle, &count)).unwrap();
    assert_eq!(stored[1]["by_size"], json!({"0": "1", "1": "4", "2": "2"}));
    assert_eq!(from_value::<(_, _)>(stored).unwrap(), (puzzle, count));
}

#[test]
fn progress_that_cannot_be_true_is_refused_and_left() {
    let puzzle = Puzzle::new("2Q+2N".parse().unwrap()).unwrap();
    let mut progress = OptimumProgress::new(&puzzle, Goal::Best).unwrap();
    let watch = Watch::new();
    let mut saved = None;
    let keep = |now: &OptimumProgress| {
        if now.best().is_some() && now.parts().is_some() {
            saved.get_or_insert_with(|| json!(now));
            watch.stop();
        }
    };
    (puzzle.resume_optimum(&mut progress, &watch, keep)).unwrap_err();
    let saved = saved.unwrap();
    let other_division = ResumeError::OtherDivision("later/9".into());
    for (key, value, fault) in [
        ("/fingerprint", json!("0"), ResumeError::OtherPuzzle),
        ("/bound", json!(65), ResumeError::Damaged),
        ("/bound", json!(null), ResumeError::Damaged),
        ("/best/value", json!(1), ResumeError::FalsePosition),
        ("/best/position", json!("N./.."), ResumeError::FalsePosition),
        ("/refutation/value", json!(0), ResumeError::Damaged),
        ("/refutation/searched/parts", json!(0), ResumeError::Damaged),
        (
            "/refutation/searched/unfinished",
            json!([1, 0]),
            ResumeError::Damaged,
        ),
        (
            "/refutation/searched/division",
            json!("later/9"),
            other_division,
        ),
    ] {
        let mut changed = saved.clone();
        *changed.pointer_mut(key).unwrap() = value;
        let mut progress: OptimumProgress = from_value(changed.clone()).unwrap();
        let resumed = puzzle.resume_optimum(&mut progress, &watch, |_| {});
        assert_eq!(resumed, Err(OptimumError::Resume(fault)), "{key}");
        assert_eq!(progress, from_value(changed).unwrap());
    }
}
