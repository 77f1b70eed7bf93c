//! The exported text is read as another solver would read it, and its models are listed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use num_bigint::BigUint;
use proptest::prelude::*;
use puzzle_board::{Kind, Position, Size};
use puzzle_watch::Watch;

use super::Export;
use crate::model::army::Army;
use crate::model::puzzle::{Opponent, Puzzle};
use crate::model::rules::Rules;
use crate::model::troop::Placed;
use crate::slow;

/// The pieces of a solution, such as `Qa1`.
type Pieces = BTreeSet<String>;

/// The text in which any number in `counts` of `piece` joins the army, if it may.
fn adding(puzzle: &Puzzle, format: Export, piece: Kind, counts: Range<usize>) -> Option<String> {
    let mut text = String::new();
    let is_whole = puzzle.export(format, Some((piece, counts)), &mut text, &slow::WATCH);
    is_whole.ok()?.then_some(text)
}

/// Every model, helpers and all, so that a helper left free shows as a repeat.
fn cnf_models(cnf: &str) -> Vec<Pieces> {
    let mut solver = BasicSolver::default();
    batsat::dimacs::parse(&mut cnf.as_bytes(), &mut solver, true, false).unwrap();
    let header = cnf.lines().find_map(|line| line.strip_prefix("p cnf "));
    let declared: u32 = header.unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(solver.num_vars() <= declared);
    let variables: Vec<_> = (0..declared).map(|at| solver.var_of_int(at)).collect();
    let pieces = cnf
        .lines()
        .filter_map(|line| line.strip_prefix("c piece ")?.split_once(' '));
    let pieces: Vec<(usize, _)> = pieces.map(|(n, name)| (n.parse().unwrap(), name)).collect();

    let mut models = Vec::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let is_true = |variable| solver.value_var(variable) == lbool::TRUE;
        let standing = pieces
            .iter()
            .filter(|(number, _)| is_true(variables[number - 1]));
        models.push(standing.map(|&(_, name)| name.to_owned()).collect());
        let mut another = variables
            .iter()
            .map(|&v| Lit::new(v, !is_true(v)))
            .collect();
        solver.add_clause_reuse(&mut another);
    }
    models.sort();
    models
}

/// A sum of factors times variables, and the range that it must lie in.
struct Row {
    terms: Vec<(i64, usize)>,
    range: (i64, i64),
}

impl Row {
    fn parse(text: &str, numbers: &BTreeMap<&str, usize>) -> Self {
        let words: Vec<_> = text.split_whitespace().collect();
        let [_name, sum @ .., relation, bound] = &words[..] else {
            panic!("{text} is no row");
        };
        let (mut terms, mut factor) = (Vec::new(), 0);
        for &word in sum {
            match (word, word.parse::<i64>()) {
                ("+", _) => factor = 1,
                ("-", _) => factor = -1,
                (_, Ok(times)) => factor *= times,
                (name, _) => terms.push((factor, numbers[name])),
            }
        }
        let bound = bound.parse().unwrap();
        let least = if *relation == "<=" { i64::MIN } else { bound };
        let most = if *relation == ">=" { i64::MAX } else { bound };
        Self {
            terms,
            range: (least, most),
        }
    }

    /// Whether the row can still hold when the first variables have these values.
    fn can_hold(&self, values: &[bool]) -> bool {
        let extreme = |open: fn(i64, i64) -> i64| -> i64 {
            let term = |&(factor, at): &(i64, usize)| {
                values
                    .get(at)
                    .map_or(open(factor, 0), |&value| factor * i64::from(value))
            };
            self.terms.iter().map(term).sum()
        };
        extreme(i64::min) <= self.range.1 && extreme(i64::max) >= self.range.0
    }
}

/// Every feasible point, helpers and all, by trying both values of each variable in turn.
fn lp_points(lp: &str) -> Vec<Pieces> {
    let lines: Vec<_> = lp.lines().filter(|line| !line.starts_with('\\')).collect();
    let text = lines.join("\n");
    let (_objective, rest) = text.split_once("Subject To").unwrap();
    let (rows, names) = rest
        .strip_suffix("End")
        .unwrap()
        .split_once("Binaries")
        .unwrap();
    let names: Vec<_> = names.split_whitespace().collect();
    assert!(names.iter().all(|name| !name.starts_with(['E', 'e'])));
    let numbers = names.iter().copied().zip(0..).collect();
    let rows: Vec<_> = rows
        .split(" row")
        .skip(1)
        .map(|row| Row::parse(row, &numbers))
        .collect();
    let mut naming = vec![Vec::new(); names.len()];
    for row in &rows {
        row.terms.iter().for_each(|&(_, at)| naming[at].push(row));
    }

    let (mut points, mut open) = (Vec::new(), vec![Vec::new()]);
    while let Some(values) = open.pop() {
        if let Some(rows) = naming.get(values.len()) {
            let longer = [false, true].map(|value| [&values[..], &[value]].concat());
            let can_hold = |values: &Vec<bool>| rows.iter().all(|row| row.can_hold(values));
            open.extend(longer.into_iter().filter(can_hold));
        } else {
            let ones = names
                .iter()
                .zip(values)
                .filter(|(name, one)| *one && !name[1..].starts_with(char::is_numeric));
            points.push(
                ones.map(|(name, _)| name.trim_start_matches('_').to_owned())
                    .collect(),
            );
        }
    }
    points.sort();
    points
}

fn slow_solutions(puzzle: &Puzzle) -> Vec<Pieces> {
    let named = |placed: Vec<_>| {
        let name =
            |(square, troop): Placed| format!("{}{square}", puzzle.troops()[troop.index()].piece);
        placed.into_iter().map(name).collect()
    };
    let mut solutions: Vec<Pieces> = slow::solutions(puzzle).into_iter().map(named).collect();
    solutions.sort();
    solutions
}

proptest! {
    #![proptest_config(slow::seeded(700))]

    #[test]
    fn the_models_are_the_solutions_one_to_one(puzzle in slow::any_puzzles()) {
        let solutions = slow_solutions(&puzzle);
        prop_assert_eq!(puzzle.count(&Watch::new()).unwrap().solutions, solutions.len() as u128);
        prop_assert_eq!(&cnf_models(&puzzle.to_cnf()), &solutions);
        prop_assert_eq!(&lp_points(&puzzle.to_lp()), &solutions);
    }

    #[test]
    fn a_range_has_the_models_of_each_of_its_numbers(
        puzzle in slow::any_puzzles(),
        piece in slow::kinds(),
        start in 0..3usize,
        end in prop::sample::select(vec![0, 1, 2, 3, usize::MAX]),
    ) {
        let free = puzzle.free_squares().count();
        let sized = (start..end.min(free + 1)).map(|count| puzzle.with_more(count, piece));
        let sized = Vec::from_iter(sized.flatten());
        let placements: BigUint = sized.iter().map(Puzzle::placements).sum();
        if let (true, Some(cnf)) = (placements < 600u32.into(), adding(&puzzle, Export::Cnf, piece, start..end)) {
            let mut solutions = Vec::from_iter(sized.iter().flat_map(slow_solutions));
            solutions.sort();
            prop_assert_eq!(&cnf_models(&cnf), &solutions);
            let lp = adding(&puzzle, Export::Lp, piece, start..end).unwrap();
            prop_assert_eq!(&lp_points(&lp), &solutions);
        }
    }
}

#[test]
fn a_range_finds_the_covers_that_one_piece_fewer_would_miss() {
    let (size, knight) = (Size::new(5, 5).unwrap(), Kind::Knight);
    let puzzle = Puzzle::cover(size, Army::new(), Rules::default().peaceful(true)).unwrap();
    let has_models =
        |counts| !cnf_models(&adding(&puzzle, Export::Cnf, knight, counts).unwrap()).is_empty();
    assert_eq!(
        [0..5, 7..8, 8..9, 0..8].map(has_models),
        [false, false, true, true]
    );
}

#[test]
fn no_name_in_lp_begins_like_an_exponent() {
    let army: Army = "empress".parse().unwrap();
    let puzzle = Puzzle::place(Size::new(2, 3).unwrap(), army).unwrap();
    let puzzle = puzzle.against(Opponent::Same).unwrap();
    assert!(puzzle.to_lp().contains("_Ea1 _ea1"));
    assert_eq!(lp_points(&puzzle.to_lp()), slow_solutions(&puzzle));
}

#[test]
fn a_sat_solver_gets_our_counts_where_pieces_block() {
    let plain = Rules::default();
    for (army, rules) in [
        ("Q+R+B+N", plain),
        ("Q+R+B+N", plain.xray(true)),
        ("2Q+R+P", plain.guarded(true)),
        ("Q+K+2B", plain.opposite_bishops(true)),
    ] {
        let size = Size::new(5, 5).unwrap();
        let puzzle = Puzzle::cover(size, slow::army(army), rules).unwrap();
        let ours = puzzle.count(&Watch::new()).unwrap().solutions;
        assert!(ours.bits() > 0, "{army} {rules:?} tests nothing");
        assert_eq!(
            ours,
            cnf_models(&puzzle.to_cnf()).len() as u128,
            "{army} {rules:?}"
        );
    }
}

/// Some solvers refuse a clause that holds a variable and its negation.
#[test]
fn no_clause_names_a_variable_twice() {
    let given: Position = "Qd4".parse().unwrap();
    let cnf = Puzzle::cover(given, slow::army("2R"), Rules::default())
        .unwrap()
        .to_cnf();
    for clause in cnf.lines().filter(|line| !line.starts_with(['c', 'p'])) {
        let variables = Vec::from_iter(clause.split(' ').map(|word| word.trim_start_matches('-')));
        assert_eq!(
            BTreeSet::from_iter(&variables).len(),
            variables.len(),
            "{clause}"
        );
    }
}
