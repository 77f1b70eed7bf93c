//! What can be seen of a puzzle without searching: where pieces can go, and which never meet.
//!
//! A *region* is all that a kind of piece can reach from one square of the empty board; for a
//! bishop without walls it is a shade. A piece moves, attacks and is blocked only within its
//! region. So pieces whose regions do not overlap, even through others, never affect each other.
//! Unless the colours alternate, each such *part* is a puzzle of its own, on the same board with
//! every other square walled up.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use puzzle_board::{Board, Colour, Kind, Piece, Position, Shade, Square};

use crate::goal::within;
use crate::puzzle::squares_of;
use crate::rule::attacker;
use crate::{Impossible, Party, Puzzle};

/// For each square that `kind` can reach on the empty board, its moves from the nearest source.
pub(crate) fn distances(
    board: &Board,
    kind: Kind,
    sources: impl IntoIterator<Item = Square>,
) -> BTreeMap<Square, usize> {
    let mut queue: VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
    let mut distances: BTreeMap<_, _> = queue.iter().copied().collect();
    let empty = Position::new(board.clone());
    while let Some((from, moves)) = queue.pop_front() {
        for to in empty.lines(kind.white(), from).flatten() {
            distances.entry(to).or_insert_with(|| {
                queue.push_back((to, moves + 1));
                moves + 1
            });
        }
    }
    distances
}

/// The regions in which a piece starts or must end.
pub(crate) struct Regions<'a> {
    puzzle: &'a Puzzle,
    regions: Vec<(Kind, BTreeSet<Square>)>,
}

impl<'a> Regions<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Self {
        let mut regions: Vec<(Kind, BTreeSet<Square>)> = Vec::new();
        for (square, piece) in puzzle.start.pieces().chain(puzzle.goal.position().pieces()) {
            let known = |(kind, squares): &(Kind, BTreeSet<_>)| {
                *kind == piece.kind && squares.contains(&square)
            };
            if !regions.iter().any(known) {
                let reach = distances(puzzle.start.board(), piece.kind, [square]);
                regions.push((piece.kind, reach.into_keys().collect()));
            }
        }
        Self { puzzle, regions }
    }

    /// Requires that each shade and each region has the pieces that the goal wants there.
    pub(crate) fn require_matching(&self) -> Result<(), Impossible> {
        for (colour, shade) in Colour::ALL
            .into_iter()
            .flat_map(|c| Shade::ALL.map(|s| (c, s)))
        {
            let piece = Piece::new(colour, Kind::Bishop);
            if let Some((start, goal)) = self.mismatch(piece, |square| square.shade() == shade) {
                return Err(Impossible::Shades {
                    piece,
                    shade,
                    start,
                    goal,
                });
            }
        }
        for (kind, squares) in &self.regions {
            for piece in [kind.white(), kind.black()] {
                if let Some((start, goal)) = self.mismatch(piece, |s| squares.contains(&s)) {
                    return Err(Impossible::OutOfReach {
                        piece,
                        square: *squares.first().expect("a region holds its source"),
                        start,
                        goal,
                    });
                }
            }
        }
        Ok(())
    }

    /// How many of `piece` start `inside`, and the nearest number that the goal allows, if another.
    fn mismatch(&self, piece: Piece, inside: impl Fn(Square) -> bool) -> Option<(usize, usize)> {
        let Puzzle { start, goal, .. } = self.puzzle;
        let count = |position| squares_of(position, piece).filter(|&s| inside(s)).count();
        let open = goal.open().iter().filter(|&&s| inside(s)).count();
        let (present, needed) = (count(start), count(goal.position()));
        let allowed = present.clamp(needed, needed + open);
        (allowed != present).then_some((present, allowed))
    }

    /// The parts, those with the fewest pieces first.
    pub(crate) fn into_parts(self) -> Vec<Part> {
        let puzzle = self.puzzle;
        let mut areas: Vec<BTreeSet<Square>> = Vec::new();
        for (_, mut squares) in self.regions {
            let coupled = puzzle.turn.is_some();
            let meets = |area: &mut BTreeSet<_>| coupled || !area.is_disjoint(&squares);
            let met: Vec<_> = areas.extract_if(.., meets).flatten().collect();
            squares.extend(met);
            areas.push(squares);
        }
        let mut parts: Vec<_> = areas.iter().map(|area| Part::new(puzzle, area)).collect();
        parts.sort_by_key(|part| part.puzzle.start.pieces().len());
        parts
    }
}

/// Pieces that never meet the others, and their puzzle.
pub(crate) struct Part {
    pub(crate) party: Party,
    pub(crate) puzzle: Puzzle,
}

impl Part {
    fn new(whole: &Puzzle, area: &BTreeSet<Square>) -> Self {
        let size = whole.start.size();
        let board = Board::new(size)
            .with_walls(size.squares().filter(|square| !area.contains(square)))
            .expect("the walls are on the board");
        let start = within(&whole.start, &board);
        let (first, _) = start.pieces().next().expect("a region holds a piece");
        let by_shade = |(at, _): (Square, _)| area.contains(&at) == (at.shade() == first.shade());
        let party = if start.pieces().len() == whole.start.pieces().len() {
            Party::All
        } else if whole.start.pieces().all(by_shade) {
            Party::Shade(first.shade())
        } else {
            Party::Around(first)
        };
        let goal = whole.goal.within(&board, start.pieces().len());
        let puzzle = Puzzle {
            goal,
            start,
            ..*whole
        };
        Self { party, puzzle }
    }

    /// Requires of a part that is not yet solved that it has a first move and a last one.
    pub(crate) fn require_moves(&self) -> Result<(), Impossible> {
        let Puzzle { start, goal, .. } = &self.puzzle;
        if (start.pieces()).all(|(from, _)| self.puzzle.moves_from(from).is_empty()) {
            return Err(Impossible::NoFirstMove(self.party));
        }
        let end = goal.position();
        let may_be_last = |(at, piece): (Square, Piece)| {
            (self.puzzle.allow_attacks || attacker(end, at, !piece.colour).is_none())
                && end.attacks(at).iter().any(|&s| end.piece_at(s).is_none())
        };
        if goal.open().is_empty() && !end.pieces().any(may_be_last) {
            return Err(Impossible::NoLastMove(self.party));
        }
        Ok(())
    }
}
