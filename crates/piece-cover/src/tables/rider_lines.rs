//! The bound that a quota of attacks puts on riders.
//!
//! Take m pieces on one line that all ride along it. Each but the last attacks something in each
//! direction, so the line has 2(m − 1) attacks, and m(m − 1) if nothing blocks. The quota limits the sum
//! over all lines. So the riders must spread over many lines, and there may be too few.

use puzzle_board::{Direction, Leap, Piece, Square};

use crate::model::puzzle::Puzzle;
use crate::tables::lines::whole_lines;

/// The lines of each direction that has more riders than lines.
pub(crate) struct RiderLines {
    pub(crate) lines: Vec<Vec<Square>>,
    /// So many of them hold a piece in every solution. It may be more than there are.
    pub(crate) least_occupied: usize,
}

impl RiderLines {
    /// `None` if the argument says nothing of `puzzle`.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let quota = puzzle
            .quotas()
            .attacks
            .filter(|_| !puzzle.has_two_sides())?;
        let given = puzzle.given().pieces().map(|(_, piece)| (piece, 1));
        let pieces = Vec::from_iter(
            puzzle
                .troops()
                .iter()
                .map(|it| (it.piece, it.count))
                .chain(given),
        );
        let allowed = quota
            .most()
            .saturating_mul(pieces.iter().map(|own| own.1).sum());

        // No pair of squares may be on lines of two directions, or one attack would count twice.
        let mut axes = Vec::<Direction>::new();
        for way in puzzle.distinct_pieces().iter().flat_map(Piece::directions) {
            let is_parallel = |other: &Direction| other.up * way.right == other.right * way.up;
            let is_plain = puzzle.is_flat() || way.up * way.right == 0;
            if way.range == Leap::UNLIMITED && is_plain && !axes.iter().any(is_parallel) {
                axes.push(way);
            }
        }
        let (mut lines, mut crowd, mut least_attacks) = (Vec::new(), 0, 0);
        for axis in axes {
            let rides = |own: &&(Piece, usize)| own.0.directions().any(|way| way == axis);
            let riders: usize = pieces.iter().filter(rides).map(|own| own.1).sum();
            let mut own = whole_lines(puzzle.given(), axis);
            let is_usable =
                |&at: &Square| puzzle.is_free(at) || puzzle.given().piece_at(at).is_some();
            own.retain(|line| line.iter().any(is_usable));
            if riders > own.len() {
                let evenly = (0..own.len()).map(|nth| (riders + nth) / own.len());
                let attacks = |m: usize| (m - 1) * if puzzle.rules().xray { m } else { 2 };
                least_attacks += evenly.map(attacks).sum::<usize>();
                crowd += riders;
                lines.extend(own);
            }
        }
        let least_occupied = match least_attacks > allowed {
            true => lines.len() + 1,
            false => crowd.checked_sub(allowed / 2)?,
        };
        Some(Self {
            lines,
            least_occupied,
        })
    }
}
