//! An answer, judged against the whole of its puzzle.

use std::collections::BTreeMap;

use puzzle_board::{Colour, Piece, Position, Square};

use crate::model::check::{Breach, Verdict};
use crate::model::puzzle::Puzzle;

impl Puzzle {
    /// Judges someone's `answer`, which may leave out any of the walls and given pieces. Gives the
    /// position that it makes with them, and a verdict that begins with any faults in the givens and
    /// the army. Colour matters only for pawns and for two sides.
    ///
    /// ```
    /// use piece_cover::{Army, Breach, Puzzle, Size};
    ///
    /// let eight = Puzzle::place(Size::CHESS, "8Q".parse::<Army>()?)?;
    /// let (_, verdict) = eight.judge(&"Qa1".parse()?);
    /// assert!(matches!(verdict.breaches[..], [Breach::Army { surplus: -7, .. }]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&self, answer: &Position) -> (Position, Verdict) {
        let as_placed = |piece: Piece| match self.has_two_sides() || piece.kind.moves().is_pawn() {
            true => piece,
            false => piece.kind.white(),
        };
        let (given, board) = (self.given(), self.board());
        let is_new = |&(square, _): &(Square, Piece)| {
            board.contains(square) && given.piece_at(square).is_none()
        };
        let (added, others): (Vec<_>, Vec<_>) = (answer
            .pieces()
            .map(|(square, piece)| (square, as_placed(piece))))
        .partition(is_new);
        let clashes = others
            .into_iter()
            .filter(|&(square, piece)| given.piece_at(square).map(as_placed) != Some(piece));
        let walls = answer.board().walls().filter(|&wall| !board.is_wall(wall));
        let mut breaches = Vec::from_iter(
            clashes
                .map(|(square, _)| square)
                .chain(walls)
                .map(Breach::Given),
        );

        let mut surplus = BTreeMap::<Piece, isize>::new();
        (added.iter()).for_each(|(_, piece)| *surplus.entry(*piece).or_default() += 1);
        (self.troops().iter())
            .for_each(|it| *surplus.entry(it.piece).or_default() -= it.count as isize);
        if let Some(any) = self.any() {
            let joined = surplus.get(&any.white()).map_or(0, |&count| count.max(0));
            for colour in &Colour::ALL[..self.growing_sides()] {
                *surplus.entry(Piece::new(*colour, any)).or_default() -= joined;
            }
        }
        let wrong = surplus.into_iter().filter(|&(_, surplus)| surplus != 0);
        breaches.extend(wrong.map(|(Piece { colour, kind }, surplus)| Breach::Army {
            colour,
            kind,
            surplus,
        }));

        let position = (given.clone().with_pieces(added)).expect("each is on a free square");
        let mut verdict = self.check(&position);
        verdict.breaches.splice(..0, breaches);
        (position, verdict)
    }

    /// Whether `position` is the given one with just the army added, and solves the puzzle.
    pub fn is_solution(&self, position: &Position) -> bool {
        let (whole, verdict) = self.judge(position);
        whole == *position
            && verdict.breaches.is_empty()
            && (self.must_cover()..=self.may_cover()).contains(&verdict.covered)
    }
}
