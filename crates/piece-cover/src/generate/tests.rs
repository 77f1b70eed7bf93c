use proptest::prelude::*;
use puzzle_board::{Board, Piece, Size};

use super::argue::{Choice, Outcome};
use super::*;

fn on(side: usize, difficulty: Difficulty) -> Generator {
    Generator::new(difficulty).board(Size::new(side, side).unwrap())
}

fn made(generator: &Generator, size: usize, seed: u64) -> Result<Vec<Invention>, GenerateError> {
    generator.batch(size, seed, &Watch::new()).collect()
}

fn solutions(given: Position, army: &Army, rules: Rules) -> crate::Natural {
    let puzzle = Puzzle::cover(given, army.clone(), rules).unwrap();
    puzzle.count(&Watch::new()).unwrap().solutions
}

/// Every promise of an [`Invention`], checked by the exact search and a grading from blank notes.
fn assert_sound(invention: &Invention, difficulty: Difficulty) {
    let puzzle = &invention.puzzle;
    let (given, army, rules) = (puzzle.given(), puzzle.army(), puzzle.rules());
    assert!(puzzle.is_solution(&invention.solution), "{invention:?}");
    assert_eq!(solutions(given.clone(), army, rules), 1, "{invention:?}");
    for (square, piece) in given.pieces() {
        let mut fewer = given.clone();
        fewer.take(square);
        assert!(
            solutions(fewer, &army.clone().with(1, piece.kind), rules) > 1,
            "{square}: {invention:?}"
        );
    }
    assert_eq!(invention.difficulty, difficulty);
    let explanation = puzzle.explain(&Watch::new()).unwrap();
    assert_eq!(explanation.difficulty, difficulty, "{invention:?}");
}

#[test]
fn every_grade_is_met_under_every_rule() {
    let plain = Rules::default();
    let each = [
        Rules::peaceful,
        Rules::guarded,
        Rules::xray,
        Rules::opposite_bishops,
    ];
    for rules in each
        .map(|rule| rule(plain, true))
        .into_iter()
        .chain([plain])
    {
        for &difficulty in Difficulty::ALL {
            for invention in made(&on(6, difficulty).rules(rules), 3, 1).unwrap() {
                assert_eq!(invention.puzzle.rules(), rules);
                assert_sound(&invention, difficulty);
            }
        }
    }
}

#[test]
fn the_army_is_shared_between_the_clues_and_the_hand() {
    for (side, army) in [(8, "4Q+B"), (6, "Q+R+3P"), (9, "12K")] {
        let army: Army = army.parse().unwrap();
        for invention in made(&on(side, Difficulty::Easy).army(army.clone()), 2, 2).unwrap() {
            let pieces: Army = invention
                .solution
                .pieces()
                .map(|(_, piece)| piece.kind)
                .collect();
            assert_eq!(pieces, army);
            assert_sound(&invention, Difficulty::Easy);
        }
    }
}

#[test]
fn given_walls_and_pieces_are_kept() {
    let given: Position = "#....#/....../..N.../....../....../#....#".parse().unwrap();
    for invention in made(
        &Generator::new(Difficulty::Medium).board(given.clone()),
        3,
        3,
    )
    .unwrap()
    {
        let kept = invention.puzzle.given();
        assert!(given.board().walls().all(|wall| kept.board().is_wall(wall)));
        assert!(
            given
                .pieces()
                .all(|(square, piece)| kept.piece_at(square) == Some(piece))
        );
        assert_sound(&invention, Difficulty::Medium);
    }
}

#[test]
fn a_batch_differs_under_symmetry() {
    let batch = made(&on(4, Difficulty::Easy).army("3R".parse().unwrap()), 60, 4).unwrap();
    for (nth, invention) in batch.iter().enumerate() {
        for symmetry in Symmetry::ALL {
            let image = invention.puzzle.given().mapped(symmetry);
            assert!(
                batch[..nth]
                    .iter()
                    .all(|other| *other.puzzle.given() != image)
            );
        }
    }
}

#[test]
fn a_seed_fixes_the_batch_whatever_its_size_and_the_threads() {
    let generator = on(5, Difficulty::Medium);
    let twelve = made(&generator, 12, 5).unwrap();
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        assert_eq!(
            pool.install(|| made(&generator, 9, 5)).unwrap(),
            twelve[..9]
        );
    }
    assert_ne!(made(&generator, 12, 6).unwrap(), twelve);
}

#[test]
fn what_cannot_be_met_is_an_error() {
    let fault = |generator: Generator, size| made(&generator, size, 7).unwrap_err();
    let army = |text: &str| text.parse().unwrap();
    let hard = Difficulty::Hard;
    assert_eq!(
        fault(on(8, hard).army(army("Q")), 1),
        GenerateError::TooFewPieces(hard)
    );
    assert!(matches!(
        fault(on(2, hard), 1),
        GenerateError::NotFound { .. }
    ));
    assert!(matches!(
        fault(on(2, hard).army(army("5Q")), 1),
        GenerateError::Puzzle(_)
    ));
    let lone_queen = on(3, Difficulty::Easy).army(army("Q"));
    assert!(matches!(
        fault(lone_queen, 500),
        GenerateError::Repeats(1..500)
    ));
    let both = Rules::default().peaceful(true).guarded(true);
    let obstacle = GenerateError::Obstacle(Obstacle::PeacefulAndGuarded);
    assert_eq!(fault(on(8, hard).rules(both), 1), obstacle);
}

#[test]
fn a_stopped_batch_ends_with_its_error() {
    let watch = Watch::new();
    watch.stop();
    let items = Vec::from_iter(on(8, Difficulty::Hard).batch(5, 0, &watch));
    assert_eq!(items, [Err(Stopped::default().into())]);
}

fn small_puzzle() -> impl Strategy<Value = Puzzle> {
    let kind = || proptest::sample::select(&Kind::ALL[..]);
    let cell = prop_oneof![12 => Just('.'), 5 => Just('#'), 1 => proptest::sample::select(&['R', 'B', 'N', 'p'][..])];
    let cells = proptest::collection::vec(cell, 16);
    let army = proptest::collection::vec(kind(), 1..=4);
    let rules = [0.2; 4].map(proptest::bool::weighted);
    (cells, army, rules).prop_filter_map("no puzzle", |(cells, army, [p, g, x, o])| {
        let size = Size::new(4, 4).unwrap();
        let cells = || size.squares().zip(cells.iter().copied());
        let walls = cells()
            .filter(|&(_, cell)| cell == '#')
            .map(|(square, _)| square);
        let pieces = cells().filter_map(|(square, cell)| Some((square, Piece::from_letter(cell)?)));
        let given = Position::new(Board::new(size).with_walls(walls).ok()?).with_pieces(pieces);
        let rules = Rules::default()
            .peaceful(p)
            .guarded(g)
            .xray(x)
            .opposite_bishops(o);
        let puzzle = Puzzle::cover(given.ok()?, army.into_iter().collect(), rules).ok()?;
        puzzle.obstacle().is_none().then_some(puzzle)
    })
}

proptest! {
    #![proptest_config(crate::slow::seeded(1500))]

    #[test]
    fn reasoning_loses_no_solution_and_invents_none(puzzle in small_puzzle()) {
        let (given, army, rules) = (puzzle.given(), puzzle.army(), puzzle.rules());
        let count = solutions(given.clone(), army, rules);
        let cast = Cast::<1>::orthodox(given, rules);
        let notes = Notes::new(&cast, given, army);
        let solvable = clues::is_solvable(notes.clone(), &mut { usize::MAX }, &Watch::new());
        prop_assert_eq!(solvable, Some(count > 0));
        let direct = [Choice::First, Choice::Best].map(|it| notes.clone().deduce(it, &mut Vec::new()));
        let tried = argue::argue(&notes, argue::Trials::nested(2), &Watch::new()).unwrap().0;
        for outcome in direct.into_iter().chain([tried]) {
            match outcome {
                Outcome::Solved => prop_assert!(count == 1),
                Outcome::Contradiction => prop_assert!(count == 0),
                Outcome::Stuck => {}
            }
        }
    }
}
