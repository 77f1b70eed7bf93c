//! The bound that a quota of attacks puts on riders.
//!
//! Take m pieces on one line that all ride along it. Each but the last attacks something in each
//! direction, so the line has 2(m − 1) attacks, and m(m − 1) if nothing blocks. The quota limits the sum
//! over all lines. So the riders must spread over many lines, and there may be too few.

use puzzle_board::{Direction, Leap, Piece, Square};

use crate::model::puzzle::Puzzle;
use crate::tables::lines::whole_lines;

/// The lines of some directions.
#[derive(Default)]
pub(crate) struct RiderLines {
    pub(crate) lines: Vec<Vec<Square>>,
    /// So many of them hold a piece in every solution. It may be more than there are.
    pub(crate) least_occupied: usize,
}

impl RiderLines {
    /// Those of the directions that have more riders than lines, and those of the others, if the argument
    /// says anything of them.
    pub(crate) fn of(puzzle: &Puzzle) -> Vec<Self> {
        let Some(quota) = puzzle.quotas().attacks.filter(|_| !puzzle.has_two_sides()) else {
            return Vec::new();
        };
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
        let (mut crowded, mut roomy, mut least_attacks) = (Self::default(), Self::default(), 0);
        for axis in axes {
            let rides = |own: &&(Piece, usize)| own.0.directions().any(|way| way == axis);
            let riders: usize = pieces.iter().filter(rides).map(|own| own.1).sum();
            let mut lines = whole_lines(puzzle.given(), axis);
            let is_usable =
                |&at: &Square| puzzle.is_free(at) || puzzle.given().piece_at(at).is_some();
            lines.retain(|line| line.iter().any(is_usable));
            let evenly = (0..lines.len()).map(|nth| (riders + nth) / lines.len());
            let attacks = |m: usize| m.saturating_sub(1) * if puzzle.rules().xray { m } else { 2 };
            least_attacks += evenly.map(attacks).sum::<usize>();
            let own = if riders > lines.len() {
                &mut crowded
            } else {
                &mut roomy
            };
            own.least_occupied += riders;
            own.lines.extend(lines);
        }
        // Each rider that is not the first on its line makes a pair. The crowded lines need some of those.
        let spare_pairs =
            (allowed / 2).saturating_sub(crowded.least_occupied - crowded.lines.len());
        roomy.least_occupied = roomy.least_occupied.saturating_sub(spare_pairs);
        crowded.least_occupied = match least_attacks > allowed {
            true => crowded.lines.len() + 1,
            false => crowded.least_occupied.saturating_sub(allowed / 2),
        };
        // Unless some are crowded, the rows of the pieces say as much.
        Vec::from_iter(
            (!crowded.lines.is_empty())
                .then_some([crowded, roomy])
                .into_iter()
                .flatten()
                .filter(|it| it.least_occupied > 0),
        )
    }
}
