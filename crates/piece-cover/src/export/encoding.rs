//! The rules of a puzzle as a formula.

mod quotas;

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;
use std::ops::Range;

use puzzle_board::{Colour, Direction, Kind, Piece, Shade, Square};
use puzzle_watch::Watch;

use super::formula::{Formula, Literal, Meaning};
use super::title::{how_many, in_words};
use crate::model::puzzle::{Opponent, Puzzle};
use crate::model::troop::Troop;

/// States `puzzle`, in which any number in a range of one piece may be `adding` to the army. What is
/// stated after `watch` has stopped is of no use.
pub(super) fn encode(
    puzzle: &Puzzle,
    adding: Option<(Kind, Range<usize>)>,
    formula: Formula<'_>,
    watch: &Watch,
) {
    // The puzzle with one piece added has every piece, and so blocks wherever any number would.
    let with_one = (adding.as_ref()).and_then(|&(piece, _)| puzzle.with_more(1, piece).ok());
    let Some((with_one, (piece, counts))) = with_one.zip(adding.clone()) else {
        let mut encoding = Encoding::new(puzzle, formula, watch);
        encoding.set_down(puzzle.troops());
        if let Some((_, counts)) = adding {
            encoding.formula.rule("no square is left for another piece");
            (encoding.formula).clause([Literal::constant(counts.contains(&0))]);
        }
        return encoding.finish();
    };
    let is_mirrored = puzzle.opponent() == Some(&Opponent::Same);
    let is_fixed = |troop: &Troop| {
        troop.piece.kind != piece || troop.piece.colour == Colour::Black && !is_mirrored
    };
    let mut encoding = Encoding::new(&with_one, formula, watch);
    let troops = with_one.troops().iter().copied();
    encoding.set_down(&Vec::from_iter(troops.filter(is_fixed)));
    let fixed = puzzle.army().count(piece);
    let [start, end] = [counts.start, counts.end].map(|count| count.saturating_add(fixed));
    encoding.set_down_any(piece.white(), start..end);
    if is_mirrored {
        encoding.set_down_equally(piece);
    }
    encoding.finish();
}

/// The pieces of one colour, or of both.
type Side = Option<Colour>;

struct Encoding<'a, 'f> {
    puzzle: &'a Puzzle,
    formula: Formula<'f>,
    watch: &'a Watch,
    /// Each piece that may stand on a square, and the literal that says it does.
    standing: BTreeMap<Square, Vec<(Piece, Literal)>>,
    occupied: BTreeMap<Square, Literal>,
    /// Whether a rider attacks a square along a line that runs on to an edge or a wall.
    ridden_to: BTreeMap<(Side, Square, Direction), Literal>,
}

impl<'a, 'f> Encoding<'a, 'f> {
    fn new(puzzle: &'a Puzzle, mut formula: Formula<'f>, watch: &'a Watch) -> Self {
        let mut standing = BTreeMap::new();
        for square in puzzle.board().squares() {
            let variable = |piece: Piece| {
                let name = format!("{piece}{square}");
                (piece, formula.variable(Meaning::Piece(name)))
            };
            let army = puzzle.troops().iter().map(|troop| troop.piece);
            let pieces = match puzzle.given().piece_at(square) {
                Some(given) => vec![(given, Literal::TRUE)],
                None => (army.filter(|_| puzzle.is_free(square)).map(variable)).collect(),
            };
            standing.insert(square, pieces);
        }
        Self {
            puzzle,
            formula,
            watch,
            standing,
            occupied: BTreeMap::new(),
            ridden_to: BTreeMap::new(),
        }
    }

    /// States the rules, once the army is set down.
    fn finish(mut self) {
        let puzzle = self.puzzle;
        if puzzle.rules().opposite_bishops {
            self.want_opposite_bishops();
        }
        if puzzle.rules().peaceful && puzzle.has_two_sides() {
            self.keep_the_sides_apart();
        } else if puzzle.rules().peaceful {
            self.keep_the_peace();
        }
        self.keep_the_quotas();
        if puzzle.quotas().times.is_none() && (puzzle.must_cover() > 0 || puzzle.must_miss() > 0) {
            self.cover();
        }
    }

    /// The literals that put a `wanted` piece on `square`.
    fn on(&self, square: Square, wanted: impl Fn(&Piece) -> bool) -> Vec<Literal> {
        let pieces = self.standing[&square].iter().filter(|own| wanted(&own.0));
        pieces.map(|&(_, stands)| stands).collect()
    }

    /// The squares of the board, until the watch stops.
    fn squares(&self) -> impl Iterator<Item = Square> + use<'a> {
        let watch = self.watch;
        (self.puzzle.board().squares()).take_while(|_| !watch.is_stopped())
    }

    fn line(&self, from: Square, direction: Direction) -> Vec<Square> {
        let given = self.puzzle.given();
        Vec::from_iter(given.topology().line(given.board(), from, direction))
    }

    fn set_down(&mut self, troops: &[Troop]) {
        let puzzle = self.puzzle;
        (self.formula).rule("a square holds at most one piece, and is occupied if it holds one");
        for square in puzzle.board().squares() {
            let pieces = self.on(square, |_| true);
            self.formula.count(pieces.clone(), 0..=1);
            let occupied = self.formula.any(pieces, format!("{square} is occupied"));
            self.occupied.insert(square, occupied);
        }
        for &Troop { piece, count } in troops {
            let name = self.name(piece);
            (self.formula).rule(format!("the number of {name} added is {count}"));
            self.formula.count(self.places(piece), count..=count);
        }
    }

    fn set_down_any(&mut self, piece: Piece, counts: Range<usize>) {
        let words = format!("{} {} are added", in_words(&counts), self.name(piece));
        self.formula.rule(words);
        let places = self.places(piece);
        let end = counts.end.min(places.len() + 1);
        match counts.start < end {
            true => self.formula.count(places, counts.start..=end - 1),
            false => self.formula.clause([Literal::FALSE]),
        }
    }

    /// The squares with a white `piece`, and those without a black one, are as many as the free squares.
    fn set_down_equally(&mut self, piece: Kind) {
        let words = format!("as many black {} are added as white", piece.plural());
        self.formula.rule(words);
        let mut literals = Vec::new();
        for (white, black) in
            (self.places(piece.white()).into_iter()).zip(self.places(piece.black()))
        {
            literals.extend([white, !black]);
        }
        let free = literals.len() / 2;
        self.formula.count(literals, free..=free);
    }

    /// The literals that add `piece`, one for each free square.
    fn places(&self, piece: Piece) -> Vec<Literal> {
        let on = |square| self.on(square, |&own| own == piece);
        self.puzzle.free_squares().flat_map(on).collect()
    }

    /// `queens` or, with two sides, `white queens`.
    fn name(&self, piece: Piece) -> String {
        match self.puzzle.has_two_sides() {
            true => format!("{} {}", piece.colour, piece.kind.plural()),
            false => piece.kind.plural(),
        }
    }

    fn want_opposite_bishops(&mut self) {
        self.formula.rule("a bishop stands on each shade");
        let is_bishop = |piece: &Piece| piece.kind == Kind::Bishop;
        for shade in Shade::ALL {
            let squares = self.squares().filter(|s| s.shade() == shade);
            let bishops: Vec<_> = squares.flat_map(|s| self.on(s, is_bishop)).collect();
            self.formula.clause(bishops);
        }
    }

    /// Blocking makes no difference here: the piece that blocks is attacked itself.
    fn keep_the_peace(&mut self) {
        self.formula.rule("no piece stands on a line of another");
        for from in self.squares() {
            for (piece, stands) in self.standing[&from].clone() {
                let reach = piece.directions().flat_map(|way| self.line(from, way));
                for target in BTreeSet::from_iter(reach) {
                    // Two squares that only this piece can take have one clause between them.
                    let is_only =
                        |at| matches!(self.standing[&at][..], [(only, _)] if only == piece);
                    let is_mutual =
                        is_only(from) && is_only(target) && !piece.kind.moves().is_pawn();
                    if !is_mutual || from < target {
                        self.formula.clause([!stands, !self.occupied[&target]]);
                    }
                }
            }
        }
    }

    /// Any blocking is stated here, so that no proof rests on [`Puzzle::has_blocking`].
    fn keep_the_sides_apart(&mut self) {
        for colour in Colour::ALL {
            let xray = self.puzzle.rules().xray;
            let slides = if xray {
                Vec::new()
            } else {
                self.slides(Some(colour))
            };
            (self.formula).rule(format!("no {colour} piece attacks a {} one", !colour));
            for (square, mut reasons) in self
                .squares()
                .zip(slides.into_iter().chain(repeat(Vec::new())))
            {
                reasons.extend(self.attackers(square, Some(colour), xray));
                for enemy in self.on(square, |piece| piece.colour != colour) {
                    (reasons.iter()).for_each(|&attacks| self.formula.clause([!attacks, !enemy]));
                }
            }
        }
    }

    /// Where enough is to be covered, leaving blocking out only lets more positions through, so a
    /// proof that there is no solution does not rest on [`Puzzle::has_blocking`]. Where little is to
    /// be covered, blocking is always stated.
    fn cover(&mut self) {
        let puzzle = self.puzzle;
        let blocks = puzzle.has_blocking() || puzzle.must_miss() > 0 && !puzzle.rules().xray;
        if blocks && puzzle.misses() == 0 {
            // This follows from the rule with blocking, and speeds a solver greatly.
            self.control("every square would be controlled if no piece blocked", None);
        }
        let slides = blocks.then(|| self.slides(None));
        let some = format!("{} squares are controlled", how_many(puzzle));
        match puzzle.misses() {
            0 => self.control("every square is controlled", slides),
            _ => self.control(&some, slides),
        }
    }

    /// Asks that enough targets are controlled. Without `slides`, no piece blocks.
    fn control(&mut self, words: &str, slides: Option<Vec<Vec<Literal>>>) {
        let (puzzle, mut controlled) = (self.puzzle, Vec::new());
        self.formula.rule(words);
        for (nth, square) in (self.squares().enumerate()).filter(|own| puzzle.is_target(own.1)) {
            let mut why = self.attackers(square, None, slides.is_none());
            why.extend(slides.iter().flat_map(|slides| &slides[nth]));
            why.extend(self.on(square, |_| !puzzle.rules().guarded));
            match puzzle.misses() {
                0 => self.formula.clause(why),
                _ => controlled.push(self.formula.any(why, format!("{square} is controlled"))),
            }
        }
        if puzzle.misses() > 0 && !self.watch.is_stopped() {
            (self.formula).count(controlled, puzzle.must_cover()..=puzzle.may_cover());
        }
    }

    /// The pieces of `side` that leap to `square` and, if `with_rides`, those that have a line to it.
    fn attackers(&self, square: Square, side: Side, with_rides: bool) -> Vec<Literal> {
        let mut why = Vec::new();
        for piece in self.puzzle.distinct_pieces() {
            let counts = |way: &Direction| {
                (with_rides || way.range == 1) && side.is_none_or(|own| own == piece.colour)
            };
            let ways = piece.directions().filter(counts);
            let lines = ways.flat_map(|way| self.line(square, way.reversed()));
            why.extend(lines.flat_map(|from| self.on(from, |&own| own == piece)));
        }
        why
    }

    /// For each square, the ways in which a piece of `side` rides to it, where pieces block.
    fn slides(&mut self, side: Side) -> Vec<Vec<Literal>> {
        (self.formula).rule("a sliding attack runs on across empty squares, and no others");
        let mut rides = Vec::new();
        let orthodox = [Kind::Rook, Kind::Bishop].map(|kind| kind.white());
        for way in
            (orthodox.iter().chain(&self.puzzle.distinct_pieces())).flat_map(Piece::directions)
        {
            if way.range > 1 && !rides.contains(&way) {
                rides.push(way);
            }
        }
        let squares = self.squares();
        let mut ride = |square, way| {
            let line = self.line(square, way);
            // Only a line that neither ends at its range nor comes home is part of the next one.
            let runs_on =
                (line.first()).is_some_and(|&next| self.line(next, way).len() < line.len());
            self.rides_to((side, square, way), &line, runs_on)
        };
        Vec::from_iter(squares.map(|square| rides.iter().map(|&way| ride(square, way)).collect()))
    }

    /// Whether a piece of `side` on `line`, which runs from `square` in direction `way`, rides back
    /// along it to `square`.
    fn rides_to(
        &mut self,
        key: (Side, Square, Direction),
        line: &[Square],
        runs_on: bool,
    ) -> Literal {
        let ((side, square, way), Some((&next, beyond))) = (key, line.split_first()) else {
            return Literal::FALSE;
        };
        if let Some(&known) = self.ridden_to.get(&key).filter(|_| runs_on) {
            return known;
        }
        let arrives = self.rides_to((side, next, way), beyond, runs_on);
        let crosses = format!("a sliding attack crosses {next} towards {square}");
        let mut why = self.on(next, |piece| {
            side.is_none_or(|colour| colour == piece.colour)
                && piece.directions().any(|own| own == way)
        });
        why.push(self.formula.both(arrives, !self.occupied[&next], crosses));
        let attacks = format!("a sliding attack reaches {square} from the side of {next}");
        let attacks = self.formula.any(why, attacks);
        self.ridden_to.extend(runs_on.then_some((key, attacks)));
        attacks
    }
}
