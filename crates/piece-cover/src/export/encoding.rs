//! The rules of a puzzle as a formula.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use puzzle_board::{Colour, Direction, Kind, Piece, Shade, Square};

use super::formula::{Formula, Literal, Meaning};
use super::title::{how_many, in_words, title};
use crate::model::puzzle::{Opponent, Puzzle, PuzzleError};
use crate::model::troop::Troop;

pub(super) fn encode(puzzle: &Puzzle) -> Formula {
    let mut encoding = Encoding::new(puzzle, title(puzzle, None));
    encoding.set_down(puzzle.troops());
    encoding.finish()
}

/// The puzzle in which any number in `counts` of `piece` joins the army.
pub(super) fn encode_adding(
    puzzle: &Puzzle,
    piece: Kind,
    counts: Range<usize>,
) -> Result<Formula, PuzzleError> {
    let title = title(puzzle, Some((piece, &counts)));
    // The puzzle with one piece added has every unit, and so blocks wherever any number would.
    let with_one = match puzzle.with_more(1, piece) {
        Err(PuzzleError::Crowded { .. }) => None,
        with_one => Some(with_one?),
    };
    let Some(with_one) = with_one else {
        let mut encoding = Encoding::new(puzzle, title);
        encoding.set_down(puzzle.troops());
        encoding.formula.rule("no square is left for another piece");
        (encoding.formula).clause([Literal::constant(counts.contains(&0))]);
        return Ok(encoding.finish());
    };
    let is_mirrored = puzzle.opponent() == Some(&Opponent::Same);
    let is_fixed = |troop: &Troop| {
        troop.unit.kind != piece || troop.unit.colour == Colour::Black && !is_mirrored
    };
    let mut encoding = Encoding::new(&with_one, title);
    encoding.set_down(&Vec::from_iter(
        with_one.troops().iter().copied().filter(is_fixed),
    ));
    let fixed = puzzle.army().count(piece);
    let [start, end] = [counts.start, counts.end].map(|count| count.saturating_add(fixed));
    encoding.set_down_any(piece.white(), start..end);
    if is_mirrored {
        encoding.set_down_equally(piece);
    }
    Ok(encoding.finish())
}

/// For each square, the literals of which any one makes something true of it.
type Reasons = BTreeMap<Square, Vec<Literal>>;

/// The pieces of one colour, or of both.
type Side = Option<Colour>;

struct Encoding<'a> {
    puzzle: &'a Puzzle,
    formula: Formula,
    /// Each unit that may stand on a square, and the literal that says it does.
    standing: BTreeMap<Square, Vec<(Piece, Literal)>>,
    occupied: BTreeMap<Square, Literal>,
    /// Whether a rider attacks a square from one direction, from among so many squares.
    ridden_to: BTreeMap<(Side, Square, Direction, usize), Literal>,
}

impl<'a> Encoding<'a> {
    fn new(puzzle: &'a Puzzle, title: Vec<String>) -> Self {
        let mut formula = Formula::new(title);
        let mut standing = BTreeMap::new();
        for square in puzzle.board().squares() {
            let variable = |unit: Piece| {
                let name = format!("{unit}{square}");
                (unit, formula.variable(Meaning::Piece(name)))
            };
            let army = puzzle.troops().iter().map(|troop| troop.unit);
            let units = match puzzle.given().piece_at(square) {
                Some(given) => vec![(given, Literal::TRUE)],
                None => (army.filter(|_| puzzle.is_free(square)).map(variable)).collect(),
            };
            standing.insert(square, units);
        }
        Self {
            puzzle,
            formula,
            standing,
            occupied: BTreeMap::new(),
            ridden_to: BTreeMap::new(),
        }
    }

    /// States the rules, once the army is set down.
    fn finish(mut self) -> Formula {
        let puzzle = self.puzzle;
        if puzzle.rules().opposite_bishops {
            self.want_opposite_bishops();
        }
        if puzzle.has_two_sides() {
            self.keep_the_sides_apart();
        } else if puzzle.rules().peaceful {
            self.keep_the_peace();
        }
        if puzzle.must_cover() > 0 || puzzle.must_miss() > 0 {
            self.cover();
        }
        self.formula
    }

    /// The literals that put a `wanted` unit on `square`.
    fn on(&self, square: Square, wanted: impl Fn(&Piece) -> bool) -> Vec<Literal> {
        let units = self.standing[&square]
            .iter()
            .filter(|(unit, _)| wanted(unit));
        units.map(|&(_, stands)| stands).collect()
    }

    /// Every unit that may stand anywhere, with each square on those of its lines across the empty
    /// board that are `counted`.
    fn lines_of_attack(&self, counted: fn(&Direction) -> bool) -> Vec<(Piece, Literal, Square)> {
        let mut attacks = Vec::new();
        for (&from, units) in &self.standing {
            for &(unit, stands) in units {
                let targets =
                    (unit.directions().filter(counted)).flat_map(|way| self.line(from, way));
                attacks.extend(targets.map(|target| (unit, stands, target)));
            }
        }
        attacks
    }

    fn line(&self, from: Square, direction: Direction) -> Vec<Square> {
        let given = self.puzzle.given();
        Vec::from_iter(given.topology().line(given.board(), from, direction))
    }

    fn set_down(&mut self, troops: &[Troop]) {
        let puzzle = self.puzzle;
        self.formula
            .rule("a square holds at most one piece, and is occupied if it holds one");
        for square in puzzle.board().squares() {
            let pieces = self.on(square, |_| true);
            self.formula.count(pieces.clone(), 0..=1);
            let occupied = self.formula.any(pieces, format!("{square} is occupied"));
            self.occupied.insert(square, occupied);
        }
        for &Troop { unit, count } in troops {
            let name = self.name(unit);
            self.formula
                .rule(format!("the number of {name} added is {count}"));
            self.formula.count(self.places(unit), count..=count);
        }
    }

    fn set_down_any(&mut self, unit: Piece, counts: Range<usize>) {
        let words = format!("{} {} are added", in_words(&counts), self.name(unit));
        self.formula.rule(words);
        let places = self.places(unit);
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

    /// The literals that add `unit`, one for each free square.
    fn places(&self, unit: Piece) -> Vec<Literal> {
        let on = |square| self.on(square, |&own| own == unit);
        self.puzzle.free_squares().flat_map(on).collect()
    }

    /// `queens` or, with two sides, `white queens`.
    fn name(&self, unit: Piece) -> String {
        match self.puzzle.has_two_sides() {
            true => format!("{} {}", unit.colour, unit.kind.plural()),
            false => unit.kind.plural(),
        }
    }

    fn want_opposite_bishops(&mut self) {
        self.formula.rule("a bishop stands on each shade");
        let is_bishop = |unit: &Piece| unit.kind == Kind::Bishop;
        for shade in Shade::ALL {
            let squares = self.puzzle.board().squares().filter(|s| s.shade() == shade);
            let bishops: Vec<_> = squares.flat_map(|s| self.on(s, is_bishop)).collect();
            self.formula.clause(bishops);
        }
    }

    /// Blocking makes no difference here: the piece that blocks is attacked itself.
    fn keep_the_peace(&mut self) {
        self.formula.rule("no piece stands on a line of another");
        let mut pairs = BTreeSet::new();
        for (_, stands, target) in self.lines_of_attack(|_| true) {
            let occupied = self.occupied[&target];
            if pairs.insert((stands.min(occupied), stands.max(occupied))) {
                self.formula.clause([!stands, !occupied]);
            }
        }
    }

    /// Blocking is always stated here, so that no proof rests on [`Puzzle::has_blocking`].
    fn keep_the_sides_apart(&mut self) {
        for colour in Colour::ALL {
            let attackers = self.attackers(Some(colour));
            self.formula
                .rule(format!("no {colour} piece attacks a {} one", !colour));
            for (square, reasons) in attackers {
                for enemy in self.on(square, |unit| unit.colour != colour) {
                    reasons
                        .iter()
                        .for_each(|&attacks| self.formula.clause([!attacks, !enemy]));
                }
            }
        }
    }

    /// Where enough is to be covered, leaving blocking out only lets more positions through, so a
    /// proof that there is no solution does not rest on [`Puzzle::has_blocking`]. Where little is to
    /// be covered, blocking is always stated.
    fn cover(&mut self) {
        let puzzle = self.puzzle;
        let mut reasons = self.controllers(self.unblocked_attackers(None, |_| true));
        if puzzle.has_blocking() || puzzle.must_miss() > 0 && !puzzle.rules().xray {
            if puzzle.misses() == 0 {
                // This follows from the rule with blocking, and speeds a solver greatly.
                self.control_all(
                    "every square would be controlled if no piece blocked",
                    reasons,
                );
            }
            let attackers = self.attackers(None);
            reasons = self.controllers(attackers);
        }
        if puzzle.misses() == 0 {
            return self.control_all("every square is controlled", reasons);
        }
        self.formula
            .rule(format!("{} squares are controlled", how_many(puzzle)));
        let controlled = |(square, why)| self.formula.any(why, format!("{square} is controlled"));
        let controlled = reasons.into_iter().map(controlled).collect();
        self.formula
            .count(controlled, puzzle.must_cover()..=puzzle.may_cover());
    }

    fn control_all(&mut self, words: &str, reasons: Reasons) {
        self.formula.rule(words);
        reasons
            .into_values()
            .for_each(|why| self.formula.clause(why));
    }

    /// For each target, its `attackers` and what stands on it.
    fn controllers(&self, mut attackers: Reasons) -> Reasons {
        attackers.retain(|&square, _| self.puzzle.is_target(square));
        for (&square, why) in &mut attackers {
            why.extend(self.on(square, |_| !self.puzzle.rules().guarded));
        }
        attackers
    }

    /// The pieces of `side` that have a `counted` line to each square.
    fn unblocked_attackers(&self, side: Side, counted: fn(&Direction) -> bool) -> Reasons {
        let squares = self.puzzle.board().squares();
        let mut reasons: Reasons = squares.map(|square| (square, Vec::new())).collect();
        for (unit, stands, target) in self.lines_of_attack(counted) {
            if side.is_none_or(|colour| colour == unit.colour) {
                reasons.entry(target).or_default().push(stands);
            }
        }
        reasons
    }

    /// The ways in which `side` attacks each square, where pieces block.
    fn attackers(&mut self, side: Side) -> Reasons {
        self.formula
            .rule("a sliding attack runs on across empty squares, and no others");
        let mut reasons = self.unblocked_attackers(side, |way| way.range == 1);
        let mut rides = Vec::new();
        let orthodox = [Kind::Rook, Kind::Bishop].map(|kind| kind.white());
        for way in (orthodox.iter().chain(&self.puzzle.units())).flat_map(Piece::directions) {
            if way.range > 1 && !rides.contains(&way) {
                rides.push(way);
            }
        }
        for (&square, why) in &mut reasons {
            for &way in &rides {
                why.push(self.rides_to(side, square, &self.line(square, way), way));
            }
        }
        reasons
    }

    /// Whether a piece of `side` on `line`, which runs from `square` in direction `way`, rides back
    /// along it to `square`.
    fn rides_to(&mut self, side: Side, square: Square, line: &[Square], way: Direction) -> Literal {
        let Some((&next, beyond)) = line.split_first() else {
            return Literal::FALSE;
        };
        // The length tells a line that ends at its range or at home from one that runs on.
        let key = (side, square, way, line.len());
        if let Some(&known) = self.ridden_to.get(&key) {
            return known;
        }
        let (arrives, empty) = (
            self.rides_to(side, next, beyond, way),
            !self.occupied[&next],
        );
        let crosses = format!("a sliding attack crosses {next} towards {square}");
        let mut why = self.on(next, |unit| {
            side.is_none_or(|colour| colour == unit.colour)
                && unit.directions().any(|own| own == way)
        });
        why.push(self.formula.both(arrives, empty, crosses));
        let attacks = format!("a sliding attack reaches {square} from the side of {next}");
        let attacks = self.formula.any(why, attacks);
        self.ridden_to.insert(key, attacks);
        attacks
    }
}
