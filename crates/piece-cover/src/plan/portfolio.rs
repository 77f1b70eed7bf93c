//! The one scheduler. Methods take turns in a fixed order, and tell each other what they have learnt
//! only between turns. Turns are measured in [`Work`], so the course is the same on every machine.

use std::fmt::Display;
use std::ops::Range;

use puzzle_watch::Watch;

use crate::base::{MILLION, Work};
use crate::model::feature::Feature;
use crate::model::puzzle::Puzzle;

/// The length of a turn in the first round: about what it takes to set a method up.
pub(super) const FIRST_TURN: Work = 2 * MILLION;
/// Each round's turns are so many times as long as the last's. A method that must begin again in each
/// then loses only a third of its last turn in all the earlier ones.
const GROWTH: Work = 4;
/// Its turns last for days. It repeats, so that no length overflows.
const LAST_ROUND: u32 = 14;

/// What the methods know between them. It is displayed in a few words, for the watch's log.
pub(super) trait Knowledge: Display {
    fn is_settled(&self) -> bool;
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) round: u32,
    pub(super) length: Work,
}

/// The usual rounds from `first` on.
pub(super) fn rounds(first: u32) -> impl Iterator<Item = Turn> {
    let rounds = (first.min(LAST_ROUND)..).map(|round| round.min(LAST_ROUND));
    rounds.map(|round| Turn {
        round,
        length: FIRST_TURN * GROWTH.pow(round),
    })
}

/// The name of the method that has had a turn, and its work. `None` if it declines: it has nothing to
/// add, now or later.
pub(super) type Worked = Option<(&'static str, Work)>;

/// One way to add to the knowledge `K`: the features that it supports, the rounds in which it has a
/// turn, and how it takes one.
pub(super) struct Method<K>(
    pub(super) &'static [Feature],
    pub(super) Range<u32>,
    pub(super) fn(&mut K, Turn, &Watch) -> Worked,
);

/// Gives those of `methods` that support `puzzle` a turn in each of `rounds`, until the question is
/// settled, no method is left or `watch` stops.
pub(super) fn run<K: Knowledge>(
    (puzzle, known): (&Puzzle, &mut K),
    mut methods: Vec<Method<K>>,
    mut rounds: impl Iterator<Item = Turn>,
    watch: &Watch,
) {
    let is_over = |known: &K| known.is_settled() || watch.is_stopped();
    while !is_over(known)
        && !methods.is_empty()
        && let Some(turn) = rounds.next()
    {
        methods.retain(|Method(supports, rounds, take_turn)| {
            if is_over(known) || turn.round < rounds.start {
                return true;
            }
            let is_offered = turn.round < rounds.end && puzzle.uses_only(supports);
            let worked = is_offered.then(|| take_turn(known, turn, watch)).flatten();
            worked.inspect(|&(name, work)| watch.note(name, work, known));
            worked.is_some()
        });
    }
}
