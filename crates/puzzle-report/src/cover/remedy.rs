//! What to ask instead, when an army has no room on its board.

use std::sync::atomic::{AtomicUsize, Ordering};

use piece_cover::{Army, Opponent, Position, Topology};
use piece_cover::{Kind, PuzzleError, Size, Watch};

use super::pose::Posed;
use super::question::{Aim, Question, Task};

/// The search of one larger board ends after so many turns of its methods: one of the exact search and
/// one by chance. Advice is worth a few hundredths of a second.
const TURNS: usize = 2;

/// No larger board is tried after so many searches have ended so.
const UNDECIDED_BOARDS: usize = 3;

const PAWNS: &str = "\
Here a pawn is a piece like any other, so it may not be attacked either. A wall only blocks, as in:
  sixtyfour place 9 queens --given '#d5'";

impl Posed {
    /// Whether the army has more pieces than the board has free squares.
    pub fn is_crowded(&self) -> bool {
        matches!(self.puzzle(), Err(PuzzleError::Crowded { .. }))
    }

    /// Advice, with a command that works, for an army that is [crowded](Self::is_crowded).
    pub fn remedy_for_crowding(&self, watch: &Watch) -> String {
        if let Some(posed) = self.larger(watch) {
            return posed.advised("A larger board has room");
        }
        let mut optimum = self.clone();
        let commonest = (self.army.counts()).max_by_key(|&(_, count)| count);
        let piece = commonest.map_or(Kind::Queen, |(piece, _)| piece);
        optimum.army = Army::new();
        if optimum.is_crowded() {
            optimum.opponent = Some(Opponent::Same);
        }
        let (aim, sought) = match self.task {
            Task::Cover(_) => (Aim::Fewest(piece), "fewest that will do"),
            Task::Place { .. } => (Aim::Most(piece), "most that fit"),
        };
        optimum.aim = aim;
        optimum.advised(&format!("For the {sought}"))
    }

    /// Advice for an army that is proved unable to stand in peace: on what its poser may have meant by
    /// pawns and, if the board was not chosen, on a larger one. It may be empty.
    pub fn remedies_for_impossible(&self, is_board_chosen: bool, watch: &Watch) -> Vec<String> {
        let mut remedies = Vec::new();
        if self.task.is_cover() || self.aim != Aim::Solutions || !self.given.quotas.is_empty() {
            return remedies;
        }
        let mut leaps = (self.army.counts()).flat_map(|(piece, _)| piece.moves().leaps().to_vec());
        if self.army.count(Kind::Pawn) > 0 && leaps.any(|leap| leap.rides()) {
            remedies.push(PAWNS.into());
        }
        if !is_board_chosen && self.is_bare() {
            let size = self.given.position.size();
            let remedy = self.remedy_for_crowding(watch);
            remedies.push(format!(
                "The board is {size} unless --board gives another. {remedy}"
            ));
        }
        remedies
    }

    /// Whether the board is flat, and has nothing on it that belongs to its size.
    fn is_bare(&self) -> bool {
        let position = &self.given.position;
        let is_marked = self.given.stand_on.is_some() || self.given.targets.is_some();
        let is_empty = position.pieces().len() == 0 && !position.board().has_walls();
        position.topology() == Topology::Flat
            && is_empty
            && !is_marked
            && self.given.quotas.is_empty()
    }

    /// The army alone, on an empty square board.
    fn on(&self, side: usize) -> Self {
        let mut posed = self.clone();
        posed.given.position =
            Position::from(Size::new(side, side).expect("it is within the limit"));
        posed.aim = Aim::Solutions;
        posed
    }

    /// Tries larger square boards in turn, briefly: each compact one, and then a few on which no search
    /// is needed, among them one with a rank for each piece.
    fn larger(&self, watch: &Watch) -> Option<Self> {
        self.is_bare().then_some(())?;
        let mut wide = [
            64,
            128,
            self.army.len().clamp(Size::COMPACT + 1, Size::LIMIT),
        ];
        wide.sort_unstable();
        let size = self.given.position.size();
        let mut undecided = 0;
        let sides = (1..=Size::COMPACT).chain(wide.into_iter().filter(|_| !self.task.is_cover()));
        for side in sides.filter(|&side| side > size.ranks().min(size.files())) {
            let posed = self.on(side);
            let Ok(puzzle) = posed.puzzle() else {
                continue;
            };
            let (turns, outer, signal) = (AtomicUsize::new(1), watch.clone(), Watch::new());
            let brief = signal.clone().until(move || outer.is_stopped());
            let brief = brief.noting(move |_| {
                if turns.fetch_add(1, Ordering::Relaxed) >= TURNS {
                    signal.stop();
                }
            });
            match puzzle.solve(&brief) {
                Ok(Some(_)) => return Some(posed),
                Ok(None) => {}
                Err(_) => undecided += 1,
            }
            if undecided == UNDECIDED_BOARDS {
                break;
            }
        }
        None
    }

    fn advised(&self, lead: &str) -> String {
        format!("{lead}:\n  {}", self.command(&Question::One))
    }
}
