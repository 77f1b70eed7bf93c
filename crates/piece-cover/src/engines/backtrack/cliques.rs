//! Cliques: sets of squares that can hold only one peaceful piece.
//!
//! If some cliques hold every square on which a piece may stand, no more pieces fit than there are
//! cliques. For rooks, bishops, pawns and pieces with one leap on a flat board, a largest matching
//! gives the fewest cliques, and by Kőnig's theorem that many pieces do fit.

use std::collections::BTreeMap;

use puzzle_board::{Attacks, Colour, Direction, Kind, Leap, Moves, Position, Square, SquareSet};

use super::matching::Matching;
use crate::tables::candidate::Troops;
use crate::tables::puzzle::PuzzleTables;

/// Cliques that between them hold every square on which a piece of these troops may stand.
pub(super) struct Cliques<const W: usize> {
    pub(super) troops: Troops,
    pub(super) sets: Vec<SquareSet<W>>,
}

/// A way of attacking from which cliques are made.
#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    /// A king's steps, held by blocks of two by two.
    Block,
    /// A ride without a limit along two lines, as the rook's or the bishop's.
    Lines(Leap),
    /// One leap, held by pairs of squares.
    Pair(Leap),
    /// A pawn's capture, held in the same way.
    Capture,
}

impl Pattern {
    fn is_in(self, moves: &Moves) -> bool {
        match self {
            Self::Block => (Kind::King.moves().leaps().iter()).all(|&l| moves.include(l)),
            Self::Lines(leap) | Self::Pair(leap) => moves.include(leap),
            Self::Capture => moves.is_pawn(),
        }
    }
}

/// The cliques for each way of attacking that two pieces or more of a one-sided army share.
pub(super) fn for_army<const W: usize>(tables: &PuzzleTables<W>) -> Vec<Cliques<W>> {
    let start = &tables.start;
    let moves = |troop: usize| tables.troops[troop].piece.kind.moves();
    let leap_of = |kind: Kind| kind.moves().leaps()[0];
    let [rook, bishop] = [Kind::Rook, Kind::Bishop].map(|kind| Pattern::Lines(leap_of(kind)));
    let mut patterns = vec![Pattern::Block, rook, bishop];
    for moves in start.troops.map(|troop| moves(troop.index())) {
        let has_larger = patterns[..3].iter().any(|pattern| pattern.is_in(moves));
        let leaps = moves.leaps().iter().filter(|_| !has_larger);
        for (short, long) in leaps.map(|leap| leap.distances()) {
            let pattern = match moves.is_pawn() {
                true => Pattern::Capture,
                false => Pattern::Pair(Leap::new(short, long, 1).expect("it is a leap")),
            };
            if !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
    }

    let mut all = Vec::new();
    for pattern in patterns {
        let (mut troops, mut squares, mut pieces) = (Troops::default(), SquareSet::EMPTY, 0);
        for troop in (start.troops).filter(|troop| pattern.is_in(moves(troop.index()))) {
            troops.insert(troop);
            squares |= start.allowed[troop.index()];
            pieces += start.left[troop.index()];
        }
        // Pieces that all move as rooks are held best by ranks and files.
        let are_rooks = troops
            .into_iter()
            .all(|troop| rook.is_in(moves(troop.index())));
        if pieces >= 2 && (pattern == rook || !are_rooks) {
            let (numbers, board) = (&tables.attacks.board, &tables.board);
            let covers = covers(numbers, board, pattern, squares).into_iter();
            all.extend(covers.map(|sets| Cliques { troops, sets }));
        }
    }
    all
}

/// Some ways to hold `squares` in cliques of pieces that attack in this `pattern`.
fn covers<const W: usize>(
    attacks: &Attacks<W>,
    board: &Position,
    pattern: Pattern,
    squares: SquareSet<W>,
) -> Vec<Vec<SquareSet<W>>> {
    let directions = |leap| {
        let moves = Moves::new([leap]).expect("one leap is a move");
        Vec::from_iter(moves.directions(Colour::White))
    };
    let line = |from: usize, direction: Direction| {
        attacks.set((board.topology()).line(board.board(), attacks.square(from), direction))
    };
    let pairs = |leap: Leap| {
        let (directions, (short, long)) = (directions(leap), leap.distances());
        // On a flat board every leap leads from an even side to an odd one.
        let piece = (short | long).trailing_zeros();
        let files = ((short ^ long) >> piece) & 1;
        let is_even =
            |at: Square| ((at.rank() >> piece) + files * (at.file() >> piece)).is_multiple_of(2);
        let even = attacks.set(board.board().squares().filter(|&square| is_even(square)));
        let leaps =
            |from| (directions.iter()).fold(SquareSet::EMPTY, |all, &way| all | line(from, way));
        vec![pairs(squares & even, squares - even, leaps)]
    };
    let mut covers = match pattern {
        Pattern::Block => [(0, 0), (1, 1), (0, 1), (1, 0)]
            .map(|shift| blocks(attacks, squares, shift))
            .into(),
        Pattern::Lines(leap) => {
            let mut axes = directions(leap)[..2].to_vec();
            axes.sort_unstable();
            let [one, other] = [axes[0], axes[1]].map(|axis| {
                lines(squares, |from| {
                    line(from, axis) | line(from, axis.reversed())
                })
            });
            with_fewest(one, other)
        }
        Pattern::Pair(leap) => pairs(leap),
        // Of two pawns on neighbouring ranks and files, one attacks the other.
        Pattern::Capture => pairs(Kind::Pawn.moves().leaps()[0]),
    };
    let fewest = covers.iter().map(Vec::len).min();
    covers.retain(|cover| Some(cover.len()) == fewest);
    covers.dedup();
    covers
}

/// `squares` in blocks of two by two.
fn blocks<const W: usize>(
    attacks: &Attacks<W>,
    squares: SquareSet<W>,
    (up, right): (usize, usize),
) -> Vec<SquareSet<W>> {
    let mut blocks = BTreeMap::<_, SquareSet<W>>::new();
    for index in squares {
        let square = attacks.square(index);
        let block = ((square.rank() + up) / 2, (square.file() + right) / 2);
        blocks.entry(block).or_default().insert(index);
    }
    blocks.into_values().collect()
}

/// `squares` in the stretches of line that are `seen` from them.
fn lines<const W: usize>(
    mut squares: SquareSet<W>,
    seen: impl Fn(usize) -> SquareSet<W>,
) -> Vec<SquareSet<W>> {
    let mut lines = Vec::new();
    while let Some(first) = squares.first() {
        let line = seen(first).with(first) & squares;
        squares -= line;
        lines.push(line);
    }
    lines
}

/// Two families of lines that cross, and if it is smaller the fewest lines that hold all squares.
fn with_fewest<const W: usize>(
    one: Vec<SquareSet<W>>,
    other: Vec<SquareSet<W>>,
) -> Vec<Vec<SquareSet<W>>> {
    let crossed = |line: &SquareSet<W>| {
        (0..other.len())
            .filter(|&at| line.meets(other[at]))
            .collect()
    };
    let (of_one, of_other) =
        Matching::new(one.iter().map(crossed).collect(), other.len()).smallest_cover();
    let of_one = of_one.into_iter().map(|at| one[at]);
    let fewest: Vec<_> = of_one
        .chain(of_other.into_iter().map(|at| other[at]))
        .collect();
    if fewest.len() < one.len().min(other.len()) {
        vec![fewest]
    } else {
        vec![one, other]
    }
}

/// As many pairs as can be of an `even` square and an `odd` one that it `leaps` to, and the rest alone.
fn pairs<const W: usize>(
    even: SquareSet<W>,
    odd: SquareSet<W>,
    leaps: impl Fn(usize) -> SquareSet<W>,
) -> Vec<SquareSet<W>> {
    let neighbours = |square: usize| match even.contains(square) {
        true => (leaps(square) & odd).into_iter().collect(),
        false => Vec::new(),
    };
    let matching = Matching::new((0..64 * W).map(neighbours).collect(), 64 * W);
    let mut cliques: Vec<_> = matching
        .pairs()
        .map(|(even, odd)| SquareSet::single(even).with(odd))
        .collect();
    let alone = cliques.iter().fold(even | odd, |alone, &pair| alone - pair);
    cliques.extend(alone.into_iter().map(SquareSet::single));
    cliques
}
