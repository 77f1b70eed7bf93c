//! Which way up a pasted position lies. Other copies of a puzzle turn or mirror its board, and each
//! way up is another game, so where it is in doubt the player is asked.

use bishop_swap::{Colour, Position, Puzzle};
use puzzle_board::Symmetry;
use serde_json::json;

use super::Swap;
use crate::refusal::Result;
use crate::scene::{Note, Tone};
use crate::view::named;

/// What sets a position upright, and the answer by which a player asks for that.
type Way = (Symmetry, &'static str);

const WAYS: [Way; 8] = [
    (Symmetry::Identity, "Load it as it is"),
    (Symmetry::TurnLeft, "Its top is the left side"),
    (Symmetry::TurnRight, "Its top is the right side"),
    (Symmetry::MirrorFiles, "Mirror left and right"),
    (Symmetry::MirrorRanks, "Mirror top and bottom"),
    (Symmetry::HalfTurn, "Turn it half round"),
    (
        Symmetry::MirrorFalling,
        "Mirrored, its top is the left side",
    ),
    (
        Symmetry::MirrorRising,
        "Mirrored, its top is the right side",
    ),
];

pub(super) const NEW_PUZZLE: &str = "It is a new puzzle";

impl Swap {
    /// Goes on from a position of this puzzle, or else starts a new exchange from it.
    pub(super) fn load_position(&mut self, position: Position, text: &str) -> Result<()> {
        if position == *self.now.start() {
            return Ok(());
        }
        let exchange = Puzzle::exchange(position.clone(), self.puzzle.rules());
        let ways = self.ways_up(&position);
        let likeliest = self.likeliest(&position, &ways);
        if likeliest == WAYS[..1] {
            if let [_, (_, other)] = ways[..] {
                let note = Tone::Plain.note("Does your copy lie another way up?");
                self.remark = Some(offering(note, text, [other]));
            }
            return self.begin_at(position);
        }
        if !ways.is_empty() {
            let fits = ways[0] == WAYS[0];
            let shown = |way: &&Way| !fits || **way == WAYS[0] || likeliest.contains(way);
            let answers = ways.iter().filter(shown).map(|way| way.1);
            let new = (!fits && exchange.is_ok()).then_some(NEW_PUZZLE);
            let question = Tone::Bad.note(
                "Nothing is loaded yet: that may be this puzzle, turned or mirrored. Which way up is it?",
            );
            self.remark = Some(offering(question, text, answers.chain(new)));
            return Ok(());
        }
        match exchange {
            Ok(puzzle) => self.start(puzzle, None),
            // On the same board a missing piece is a typing error, and `begin_at` names it.
            Err(_) if position.size() == self.puzzle.start().size() => self.begin_at(position)?,
            Err(fault) => return Err(fault.into()),
        }
        Ok(())
    }

    /// Loads a position in the way that the player has answered.
    pub(super) fn load_as(&mut self, position: Position, answer: &str) -> Result<()> {
        if answer == NEW_PUZZLE {
            self.start(Puzzle::exchange(position, self.puzzle.rules())?, None);
            return Ok(());
        }
        let (symmetry, _) = named("a way up", answer, &WAYS, |way| way.1)?;
        match position.mapped(symmetry) {
            upright if upright == *self.now.start() => Ok(()),
            upright => self.begin_at(upright),
        }
    }

    /// The ways in which `position` fits this puzzle. Of those that a symmetry of the puzzle makes
    /// the same game, only the first counts.
    fn ways_up(&self, position: &Position) -> Vec<Way> {
        let ends = [self.puzzle.start(), self.puzzle.goal().position()];
        let keeps = |symmetry: &Symmetry| ends.iter().all(|&end| end.mapped(*symmetry) == *end);
        let symmetries = Vec::from_iter(Symmetry::ALL.into_iter().filter(keeps));
        let (mut ways, mut seen) = (Vec::new(), Vec::new());
        for way in WAYS {
            let upright = position.mapped(way.0);
            if !seen.contains(&upright) && self.puzzle.at(upright.clone(), Colour::White).is_ok() {
                seen.extend(symmetries.iter().map(|&symmetry| upright.mapped(symmetry)));
                ways.push(way);
            }
        }
        ways
    }

    /// Those `ways` that leave the most pieces where they started, or where they are now.
    fn likeliest(&self, position: &Position, ways: &[Way]) -> Vec<Way> {
        let likeness = |way: &Way| {
            let upright = position.mapped(way.0);
            let shared = |known: &Position| {
                let stands = |&(at, piece): &_| known.piece_at(at) == Some(piece);
                upright.pieces().filter(stands).count()
            };
            shared(self.puzzle.start()).max(shared(self.now.start()))
        };
        let most = ways.iter().map(likeness).max();
        Vec::from_iter(
            ways.iter()
                .copied()
                .filter(|way| Some(likeness(way)) == most),
        )
    }
}

/// Adds a button for each answer, which pastes `text` again with it.
fn offering<'a>(note: Note, text: &str, answers: impl IntoIterator<Item = &'a str>) -> Note {
    answers.into_iter().fold(note, |note, answer| {
        note.acting(answer, json!({"do": "paste", "text": text, "as": answer}))
    })
}
