//! Each explanation is replayed. Its reasons are held to `check`, and its conclusions to the search.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use piece_cover::{
    Breach, Conclusion, Difficulty, ExplainError, Generator, Kind, Position, Puzzle, Reason, Rules,
    Size, Square, Step, Watch, check,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

type Way = (Kind, Square);
/// What the step at each path has ruled out.
type Facts = BTreeMap<Vec<usize>, BTreeSet<Way>>;
type Gains = BTreeMap<Way, BTreeSet<Square>>;

fn after(puzzle: &Puzzle, (kind, square): Way) -> Puzzle {
    puzzle.after(&[(square, kind)]).unwrap()
}

fn uncovered(puzzle: &Puzzle) -> BTreeSet<Square> {
    BTreeSet::from_iter(check(puzzle.given(), puzzle.rules()).uncovered)
}

/// What the piece of `way` itself controls, once it is set down.
fn reach(puzzle: &Puzzle, way @ (_, square): Way) -> BTreeSet<Square> {
    let mut position = after(puzzle, way).given().clone();
    if puzzle.rules().xray {
        puzzle
            .given()
            .pieces()
            .for_each(|(at, _)| _ = position.take(at));
    }
    let own = Some(square).filter(|_| !puzzle.rules().guarded);
    position.attacks(square).into_iter().chain(own).collect()
}

/// Each way to set down a piece in peace, and all that it controls.
fn gains(puzzle: &Puzzle) -> Gains {
    let (given, mut gains) = (puzzle.given(), BTreeMap::new());
    for kind in puzzle.army().kinds() {
        for square in given
            .board()
            .squares()
            .filter(|&at| given.piece_at(at).is_none())
        {
            let verdict = check(after(puzzle, (kind, square)).given(), puzzle.rules());
            if !(verdict.breaches.iter()).any(|it| matches!(it, Breach::Attack { .. })) {
                gains.insert((kind, square), reach(puzzle, (kind, square)));
            }
        }
    }
    gains
}

/// The pieces that each solution adds.
fn solutions(puzzle: &Puzzle) -> Vec<BTreeSet<Way>> {
    let mut all = Vec::new();
    let mut keep = |solution: &Position| {
        let added = solution
            .pieces()
            .filter(|&(at, _)| puzzle.given().piece_at(at).is_none());
        all.push(added.map(|(at, piece)| (piece.kind, at)).collect());
        ControlFlow::Continue(())
    };
    puzzle.solutions(&Watch::new(), &mut keep).unwrap();
    all
}

/// Checks each step from only the steps that it cites, and gives the puzzle that is left.
fn replay(mut puzzle: Puzzle, steps: &[Step], within: &[usize], mut facts: Facts) -> Puzzle {
    for (nth, step) in steps.iter().enumerate() {
        let path = [within, &[nth]].concat();
        let mut gains = gains(&puzzle);
        gains.retain(|way, _| !step.uses.iter().any(|used| facts[used].contains(way)));
        assert!(step.exceptions.iter().all(|way| !gains.contains_key(way)));
        let ruled_out: BTreeSet<Way> = match &step.conclusion {
            Conclusion::RuleOut(ways) => ways.iter().copied().collect(),
            Conclusion::Confine(kind, squares) => {
                let is_outside = |way: &Way| way.0 == *kind && !squares.contains(&way.1);
                gains.keys().copied().filter(is_outside).collect()
            }
            _ => BTreeSet::new(),
        };
        if let Reason::Trial(kind, square, inner) = &step.reason {
            replay(
                after(&puzzle, (*kind, *square)),
                inner,
                &path,
                facts.clone(),
            );
            assert_eq!(inner.last().unwrap().conclusion, Conclusion::Contradiction);
            assert_eq!(ruled_out, BTreeSet::from([(*kind, *square)]));
        } else {
            assert_follows(&puzzle, step, &gains);
        }
        for solution in solutions(&puzzle) {
            assert_ne!(step.conclusion, Conclusion::Contradiction);
            assert!(solution.is_disjoint(&ruled_out), "{step:?}");
            assert!(
                step.placed().is_none_or(|way| solution.contains(&way)),
                "{step:?}"
            );
        }
        facts.insert(path, ruled_out);
        puzzle = (step.placed()).map_or(puzzle.clone(), |way| after(&puzzle, way));
    }
    puzzle
}

/// Asserts that what a direct step says is true of the ways in `gains`.
fn assert_follows(puzzle: &Puzzle, step: &Step, gains: &Gains) {
    let (army, squares) = (puzzle.army(), BTreeSet::from_iter(step.squares()));
    assert!(
        squares.is_subset(&uncovered(puzzle)) || matches!(step.reason, Reason::Needs(_)),
        "{step:?}"
    );
    let ways = |test: &dyn Fn(Way, &BTreeSet<Square>) -> bool| {
        let passing = gains.iter().filter(|&(&way, gain)| test(way, gain));
        Vec::from_iter(passing.map(|(&way, _)| way))
    };
    let covering = |squares: &BTreeSet<Square>| ways(&|_, gain| gain.is_superset(squares));
    // The ways of which a solution must use one.
    let needed = match &step.reason {
        Reason::OnlyOneReaches(_) => covering(&squares),
        Reason::LastBishop(shade) => {
            let mut pieces = puzzle.given().pieces();
            assert!(puzzle.rules().opposite_bishops);
            assert!(!pieces.any(|(at, piece)| piece.kind == Kind::Bishop && at.shade() == *shade));
            ways(&|(kind, at), _| kind == Kind::Bishop && at.shade() == *shade)
        }
        Reason::NoRoomToSpare(kind) => {
            let room = ways(&|way, _| way.0 == *kind);
            return match step.placed() {
                Some(way) => assert!(room.len() == army.count(*kind) && room.contains(&way)),
                None => assert!(room.len() < army.count(*kind)),
            };
        }
        Reason::Shares(_, shares) => {
            let share = |way: &Way| (&gains[way] & &squares).len();
            let most = |kind| {
                ways(&|way, _| way.0 == kind)
                    .iter()
                    .map(share)
                    .max()
                    .unwrap_or(0)
            };
            assert!((shares.iter().map(|it| (it.kind, it.pieces))).eq(army.counts()));
            assert!(shares.iter().all(|it| it.most == most(it.kind)));
            let total: usize = shares.iter().map(|it| it.pieces * it.most).sum();
            return match &step.conclusion {
                Conclusion::RuleOut(out) => assert!(
                    out.iter()
                        .all(|way| total - most(way.0) + share(way) < squares.len())
                ),
                _ => assert!(total < squares.len()),
            };
        }
        Reason::Needs(square) => {
            let Conclusion::RuleOut(out) = &step.conclusion else {
                panic!("{step:?}")
            };
            for &way in out {
                assert!(uncovered(&after(puzzle, way)).contains(square));
                let later = self::gains(&after(puzzle, way));
                assert!(
                    !(later.iter())
                        .any(|(way, gain)| gains.contains_key(way) && gain.contains(square))
                );
            }
            return;
        }
        Reason::LastPiece { kind, spoilers, .. } => {
            assert!(army.len() == 1 && army.count(*kind) == 1);
            let solves = |&square| puzzle.is_solution(after(puzzle, (*kind, square)).given());
            assert!(!spoilers.iter().any(solves));
            ways(&|(_, at), gain| gain.is_superset(&squares) && !spoilers.contains(&at))
        }
        other => panic!("{other:?} is not checked"),
    };
    let claimed = match &step.conclusion {
        Conclusion::Place(kind, square) => vec![(*kind, *square)],
        Conclusion::Confine(kind, squares) => {
            assert_eq!(army.count(*kind), 1);
            squares.iter().map(|&square| (*kind, square)).collect()
        }
        _ => Vec::new(),
    };
    assert_eq!(
        BTreeSet::from_iter(needed),
        BTreeSet::from_iter(claimed),
        "{step:?}"
    );
}

fn depth(steps: &[Step]) -> usize {
    let trials = steps.iter().filter(|step| !step.inner().is_empty());
    trials
        .map(|trial| 1 + depth(trial.inner()))
        .max()
        .unwrap_or(0)
}

fn all(steps: &[Step], within: &[usize]) -> Vec<(Vec<usize>, Step)> {
    let each = |(nth, step): (usize, &Step)| {
        let path = [within, &[nth]].concat();
        [vec![(path.clone(), step.clone())], all(step.inner(), &path)].concat()
    };
    steps.iter().enumerate().flat_map(each).collect()
}

fn batch(difficulty: Difficulty, rules: Rules, size: usize) -> Vec<Puzzle> {
    let generator = Generator::new(difficulty)
        .board(Size::new(6, 6).unwrap())
        .rules(rules);
    let watch = Watch::new();
    generator
        .batch(size, 9, &watch)
        .map(|made| made.unwrap().puzzle)
        .collect()
}

fn each_rule() -> impl Iterator<Item = Rules> + Clone {
    let rules = [
        Rules::peaceful,
        Rules::guarded,
        Rules::xray,
        Rules::opposite_bishops,
    ];
    let plain = Rules::default();
    rules
        .map(|rule| rule(plain, true))
        .into_iter()
        .chain([plain])
}

#[test]
fn every_step_holds_and_is_needed() {
    let watch = Watch::new();
    for rules in each_rule() {
        for (&difficulty, size) in Difficulty::ALL.iter().zip([8, 4, 2, 1]) {
            for puzzle in batch(difficulty, rules, size) {
                let explanation = puzzle.explain(&watch).unwrap();
                assert_eq!(explanation.difficulty, difficulty);
                let (trials, length) = (explanation.trials(), explanation.length());
                let is_flat = depth(&explanation.steps) <= 1;
                assert!(match difficulty {
                    Difficulty::Easy => trials == 0 && length <= 8,
                    Difficulty::Medium => (1..=2).contains(&trials) && length <= 14 && is_flat,
                    Difficulty::Hard => (3..=6).contains(&trials) && length <= 35 && is_flat,
                    Difficulty::Fiendish => trials > 6 || length > 35 || !is_flat,
                });
                let end = replay(puzzle.clone(), &explanation.steps, &[], Facts::new());
                assert_eq!(*end.given(), explanation.solution);

                let steps = all(&explanation.steps, &[]);
                assert_eq!(steps.len(), explanation.length());
                for (path, step) in &steps {
                    let is_cited = steps.iter().any(|(_, later)| later.uses.contains(path));
                    let is_end = step.conclusion == Conclusion::Contradiction;
                    assert!(is_cited || is_end || step.placed().is_some(), "{puzzle:?}");
                }
                let hint = puzzle.next_step(&watch).unwrap().unwrap();
                let first = explanation.steps.iter().find_map(Step::placed);
                assert_eq!(hint.last().unwrap().placed(), first);
            }
        }
    }
}

/// With a piece more there are many solutions, and with one fewer mostly none.
#[test]
fn a_next_step_holds_in_every_solution() {
    let mut hints = 0;
    for puzzle in each_rule().flat_map(|rules| batch(Difficulty::Easy, rules, 4)) {
        let (army, kind) = (puzzle.army(), puzzle.army().kinds().next().unwrap());
        for army in [
            army.clone().with(1, Kind::Pawn),
            army.clone().without(1, kind).unwrap(),
        ] {
            let puzzle = Puzzle::cover(puzzle.given().clone(), army, puzzle.rules()).unwrap();
            if let Some(steps) = puzzle.next_step(&Watch::new()).unwrap() {
                replay(puzzle, &steps, &[], Facts::new());
                hints += 1;
            }
        }
    }
    assert!(hints > 15, "{hints}");
}

#[test]
fn what_cannot_be_explained_is_told_so() {
    let watch = Watch::new();
    let plain = |army: &str| Puzzle::new(army.parse().unwrap()).unwrap();
    let Err(ExplainError::Several(two)) = plain("4Q+B").explain(&watch) else {
        panic!("4Q+B has 388 solutions")
    };
    assert!(two[0] != two[1] && two.iter().all(|one| plain("4Q+B").is_solution(one)));
    assert_eq!(plain("4Q+B").next_step(&watch), Ok(None));
    assert_eq!(plain("4Q").explain(&watch), Err(ExplainError::NoSolution));
    let place = Puzzle::place(Size::default(), "8Q".parse().unwrap()).unwrap();
    assert_eq!(place.explain(&watch), Err(ExplainError::NotACover));

    // Five queens cover 11×11 in two ways, and one has a queen on b4.
    let given = piece_cover::Notation::new().size(Size::new(11, 11).unwrap());
    let given = given.position("Qb4").unwrap();
    let queens = Puzzle::cover(given, "4Q".parse().unwrap(), Rules::default()).unwrap();
    assert!(matches!(
        queens.explain(&watch),
        Err(ExplainError::TooHard(_))
    ));
    watch.stop();
    assert!(matches!(
        queens.explain(&watch),
        Err(ExplainError::Stopped(_))
    ));
}

/// Small puzzles by lot, most of which have several solutions or none, show every kind of argument.
#[test]
fn every_kind_of_argument_comes_up_and_holds() {
    let (mut random, mut seen) = (Pcg64::seed_from_u64(1), BTreeMap::new());
    let mut draw =
        |letters: &str| letters.as_bytes()[random.next_u32() as usize % letters.len()] as char;
    for rules in each_rule().cycle().take(500) {
        let ranks =
            [(); 4].map(|()| String::from_iter([(); 4].map(|()| draw("...........#####RB"))));
        let army = String::from_iter([(); 3].map(|()| draw("KRRBBNNP")));
        let given: Position = ranks.join("/").parse().unwrap();
        let Ok(puzzle) = Puzzle::cover(given, army.parse().unwrap(), rules) else {
            continue;
        };
        let steps = puzzle.next_step(&Watch::new()).unwrap().unwrap_or_default();
        for (_, step) in all(&steps, &[]) {
            let name = format!("{:?}", step.reason);
            *seen
                .entry(name.split(['(', ' ']).next().unwrap().to_owned())
                .or_insert(0) += 1;
        }
        replay(puzzle, &steps, &[], Facts::new());
    }
    assert_eq!(seen.len(), 7, "{seen:?}");
}
