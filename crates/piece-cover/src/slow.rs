//! The slow enumerator that every search is tested against, and random puzzles to test them on.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_board::{
    Board, Colour, Kind, Leap, Moves, Piece, Position, Quota, Quotas, Regions, Size, Square,
    Topology,
};
use puzzle_watch::Watch;

use crate::engines::{Engine, Options};
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::check::Breach;
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::{Opponent, Puzzle};
use crate::model::rules::Rules;
use crate::model::troop::Placed;
use crate::plan::searches;
use crate::run::parts;
use crate::tables::cpu::Simd;

/// Every way to set the army down, each sorted.
pub(crate) fn placements(puzzle: &Puzzle) -> Vec<Vec<Placed>> {
    let mut all = vec![Vec::<Placed>::new()];
    for (id, troop) in puzzle.numbered_troops() {
        for _ in 0..troop.count {
            let with_one_more = |placed: &Vec<Placed>| {
                let fits = |&square: &Square| {
                    placed.iter().all(|&(at, other)| {
                        if other == id {
                            at < square
                        } else {
                            at != square
                        }
                    })
                };
                let squares = puzzle.free_squares().filter(fits);
                squares
                    .map(|square| [&placed[..], &[(square, id)]].concat())
                    .collect::<Vec<_>>()
            };
            all = all.iter().flat_map(with_one_more).collect();
        }
    }
    all.iter_mut().for_each(|placed| placed.sort());
    all
}

/// Every solution, by trying every placement.
pub(crate) fn solutions(puzzle: &Puzzle) -> BTreeSet<Vec<Placed>> {
    let solves = |placed: &Vec<Placed>| puzzle.is_solution(&puzzle.position(placed));
    placements(puzzle).into_iter().filter(solves).collect()
}

/// The count of `solutions`, all those of `puzzle`.
pub(crate) fn count(puzzle: &Puzzle, solutions: &BTreeSet<Vec<Placed>>) -> Count {
    let symmetries = puzzle.symmetries();
    let least = |placed: &Vec<Placed>| symmetries.class_of(placed).swap_remove(0);
    let classes: BTreeSet<_> = solutions.iter().map(least).collect();
    Count::new(solutions.len(), classes.len())
}

/// The count of `puzzle` over all of its sizes.
pub(crate) fn count_of_all_sizes(puzzle: &Puzzle) -> Count {
    let mut total = Count::default();
    for (size, sized) in puzzle.sizes().enumerate() {
        let (solutions, symmetries) = (solutions(&sized), puzzle.shared_symmetries(&sized));
        let least = |placed: &Vec<Placed>| symmetries.class_of(placed).swap_remove(0);
        let classes: BTreeSet<_> = solutions.iter().map(least).collect();
        total += &Count::new(solutions.len(), classes.len()).of_size(size, puzzle);
    }
    total
}

/// The best value of `objective` whose puzzle `is_solvable`.
pub(crate) fn optimum(
    objective: &Objective,
    is_solvable: impl Fn(&Puzzle) -> bool,
) -> Option<usize> {
    let mut values = objective.least..=objective.greatest;
    match objective.goal.maximises() {
        true => values.rfind(|&value| is_solvable(&objective.pose(value))),
        false => values.find(|&value| is_solvable(&objective.pose(value))),
    }
}

/// A watch that never stops.
pub(crate) static WATCH: LazyLock<Watch> = LazyLock::new(Watch::new);

pub(crate) fn options(name: Option<&str>, parts: usize, simd: Option<Simd>) -> Options<'_> {
    Options {
        name,
        parts,
        simd,
        watch: &WATCH,
    }
}

/// The general search, in one part.
pub(crate) fn general(puzzle: &Puzzle) -> Box<dyn Engine> {
    let options = options(None, 1, Simd::detect());
    searches::general(puzzle, &puzzle.symmetries(), options).unwrap()
}

/// Whether `puzzle` can be searched in the division of that `name`.
pub(crate) fn is_taken(puzzle: &Puzzle, name: &str) -> bool {
    searches::named(puzzle, name, &WATCH).is_some()
}

/// The count that `engine` gives.
pub(crate) fn counted_by(engine: &dyn Engine) -> Count {
    parts::count(engine, 0..engine.parts(), &WATCH).unwrap().0
}

/// Every solution that `engine` lists, having checked that no class comes twice or has a wrong size.
pub(crate) fn listed_by(engine: &dyn Engine, puzzle: &Puzzle) -> BTreeSet<Vec<Placed>> {
    let symmetries = puzzle.symmetries();
    let add = |found: &mut Vec<_>, placed: &[Placed], size| {
        let class = symmetries.class_of(placed);
        assert_eq!(class.len(), size, "the size of the class of {placed:?}");
        found.extend(class);
        ControlFlow::Continue(())
    };
    let found = parts::fold(engine, "", &WATCH, Vec::new, add);
    let found = found.unwrap().concat();
    let distinct: BTreeSet<_> = found.iter().cloned().collect();
    assert_eq!(distinct.len(), found.len(), "a class came twice");
    distinct
}

/// So many cases from a fixed seed.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any rules, the plain ones most often.
pub(crate) fn rules() -> impl Strategy<Value = Rules> {
    let rarely = || prop::bool::weighted(0.2);
    (rarely(), rarely(), rarely(), prop::bool::weighted(0.1)).prop_map(|(p, g, x, o)| {
        Rules::default()
            .peaceful(p)
            .guarded(g)
            .xray(x)
            .opposite_bishops(o)
    })
}

/// Small boards with walls and given pieces, often symmetric ones. A few sit in the middle of a
/// large board of walls, so that every width of [`SquareSet`](puzzle_board::SquareSet) is used.
pub(crate) fn boards() -> impl Strategy<Value = Position> {
    let sides = prop_oneof![(2..=4usize).prop_map(|n| (n, n)), (1..=4usize, 1..=5usize)];
    let margin = prop_oneof![9 => Just(0), 1 => Just(3), 1 => Just(5), 1 => Just(7)];
    let content = (
        0..20usize,
        prop::sample::select(&b"####QRBNKPpn"[..]),
        0..8usize,
    );
    (sides, margin, prop::collection::vec(content, 0..3)).prop_map(
        |((ranks, files), margin, contents)| {
            let size = Size::new(ranks + 2 * margin, files + 2 * margin).unwrap();
            let inner = |nth: usize| {
                size.square(margin + nth / files % ranks, margin + nth % files)
                    .unwrap()
            };
            let inside: BTreeSet<_> = (0..ranks * files).map(inner).collect();
            let symmetries = Board::new(size).symmetries();
            let twice = contents.iter().flat_map(|&(nth, sign, symmetry)| {
                let image = symmetries[symmetry % symmetries.len()].square(size, inner(nth));
                [inner(nth), image].map(|square| (square, Piece::from_letter(char::from(sign))))
            });
            let walls = twice
                .clone()
                .filter(|(_, piece)| piece.is_none())
                .map(|(square, _)| square);
            let outside = size.squares().filter(|square| !inside.contains(square));
            let mut position =
                Position::new(Board::new(size).with_walls(walls.chain(outside)).unwrap());
            for (square, piece) in twice.filter_map(|(square, piece)| Some((square, piece?))) {
                // A wall or an earlier piece may be in the way.
                let _ = position.put(square, piece);
            }
            position
        },
    )
}

/// Orthodox puzzles that the slow enumerator finishes at once.
fn orthodox_puzzles() -> impl Strategy<Value = Puzzle> {
    let group = (1..=4usize, prop::sample::select(&Kind::ALL[..]));
    let army = prop::collection::vec(group, 0..=3).prop_map(|groups| {
        groups
            .into_iter()
            .fold(Army::new(), |army, (count, kind)| army.with(count, kind))
    });
    let misses = prop_oneof![4 => Just(0), 2 => 1..4usize, 1 => Just(usize::MAX)];
    (boards(), army, rules(), misses).prop_filter_map(
        "too many placements",
        |(given, army, rules, misses)| {
            let puzzle = Puzzle::cover(given, army.clone(), rules).ok()?;
            let puzzle = match misses {
                usize::MAX => Puzzle::place(puzzle.given().clone(), army).ok()?,
                _ => puzzle.with_misses(misses),
            };
            (puzzle.placements() <= 6000u32.into()).then_some(puzzle)
        },
    )
}

/// An army, as it is written.
pub(crate) fn army(text: &str) -> Army {
    text.parse().unwrap()
}

/// Any type of piece: an orthodox one, a named one, or one with short and awkward leaps.
pub(crate) fn kinds() -> impl Strategy<Value = Kind> {
    let named = Vec::from_iter(Kind::all_named().map(|(_, named)| named));
    let range = prop::sample::select(vec![1, 1, 2, 3, Leap::UNLIMITED]);
    let leap = (0..3usize, 1..3usize, range).prop_map(|(m, n, range)| Leap::new(m, n, range));
    let defined = (
        prop::collection::vec(leap, 1..3),
        prop::sample::select(vec!['X', 'Y']),
    );
    prop_oneof![
        3 => prop::sample::select(&Kind::ALL[..]).prop_map(Kind::from),
        2 => prop::sample::select(named),
        2 => defined.prop_map(|(leaps, letter)| {
            Kind::defined(letter, Moves::new(leaps.into_iter().flatten()).unwrap()).unwrap()
        }),
    ]
}

pub(crate) fn forces() -> impl Strategy<Value = Army> {
    let groups = prop::collection::vec((1..=3usize, kinds()), 0..=2);
    groups.prop_map(|groups| (groups.into_iter()).fold(Army::new(), |all, (n, t)| all.with(n, t)))
}

/// Boards of every topology, bare more often than not, some with a given piece of any type.
pub(crate) fn wider_boards() -> impl Strategy<Value = Position> {
    let bare = (1..=4usize, 2..=5usize).prop_map(|(r, f)| Position::from(Size::new(r, f).unwrap()));
    let square = (3..=4usize).prop_map(|n| Position::from(Size::new(n, n).unwrap()));
    let topology = prop::sample::select(vec![Topology::Flat, Topology::Cylinder, Topology::Torus]);
    let piece = (0..20usize, prop::sample::select(&Colour::ALL[..]), kinds());
    let pieces = prop::option::weighted(0.2, piece);
    (prop_oneof![bare, square, boards()], topology, pieces).prop_map(|(given, topology, piece)| {
        let given = given.wrapped(topology);
        let piece = piece.and_then(|(nth, colour, kind)| {
            Some((given.board().squares().nth(nth)?, Piece::new(colour, kind)))
        });
        given.clone().with_pieces(piece).unwrap_or(given)
    })
}

/// Which squares of a board are marked: most often all, else by a pattern or at random.
fn marks() -> impl Strategy<Value = u64> {
    prop_oneof![6 => Just(u64::MAX), 1 => Just(0x5555_5555), 1 => Just(0xa5a5), 2 => any::<u64>()]
}

/// Puzzles with any pieces, topology, marked squares and sides, which the slow enumerator finishes
/// at once.
pub(crate) fn wider_puzzles() -> impl Strategy<Value = Puzzle> {
    let goal = (0..7usize, 1..6usize, forces());
    (wider_boards(), forces(), rules(), goal, marks(), marks()).prop_filter_map(
        "no puzzle, or too many placements",
        |(given, army, rules, (goal, few, black), stand_on, targets)| {
            let marked = |bits: u64| {
                let squares = given.board().squares().enumerate();
                squares.filter_map(move |(nth, square)| (bits >> nth & 1 == 1).then_some(square))
            };
            let puzzle = match goal {
                0..=3 => Puzzle::cover(given.clone(), army, rules).ok()?,
                _ => Puzzle::place(given.clone(), army).ok()?,
            };
            let puzzle = puzzle.standing_on(marked(stand_on)).ok()?;
            let puzzle = puzzle.targeting(marked(targets)).ok()?;
            let puzzle = match goal {
                2 => puzzle.with_misses(few),
                3 => puzzle.with_covered(0..=puzzle.area().saturating_sub(few)),
                5 => puzzle.against(Opponent::Same).ok()?,
                6 => puzzle.against(Opponent::Army(black)).ok()?,
                _ => puzzle,
            };
            (puzzle.placements() <= 6000u32.into()).then_some(puzzle)
        },
    )
}

/// Puzzles of every sort that the slow enumerator finishes at once.
pub(crate) fn puzzles() -> impl Strategy<Value = Puzzle> {
    prop_oneof![2 => orthodox_puzzles(), 3 => wider_puzzles()]
}

/// The same with quotas. Most of these are fitted to one placement, so that many puzzles have solutions.
pub(crate) fn quota_puzzles() -> impl Strategy<Value = Puzzle> {
    let ranges = [
        "0", "1", "2", "3", "..1", "..2", "0..", "1..", "2..", "1..2", "2..3",
    ];
    let range =
        prop::sample::select(ranges.to_vec()).prop_map(|text| text.parse::<Quota>().unwrap());
    let ranges = prop::array::uniform5(prop::option::weighted(
        0.35,
        (range, prop::bool::weighted(0.7)),
    ));
    let grid = (0..4usize, any::<[u8; 32]>());
    (
        puzzles(),
        ranges,
        grid,
        any::<prop::sample::Index>(),
        prop::bool::weighted(0.2),
    )
        .prop_filter_map(
            "no quota",
            |(puzzle, ranges, (pattern, marks), planted, xray)| {
                let region = |at: Square| match pattern {
                    0 => Some(at.rank() / 2 * 32 + at.file() / 2),
                    1 => Some((at.rank() + at.file()) % 2),
                    _ => usize::from(marks[(5 * at.rank() + at.file()) % 32] % 4).checked_sub(1),
                };
                let with = |ranges: [Option<Quota>; 5]| {
                    let mut quotas = Quotas::default();
                    (quotas.ranges_mut().into_iter().zip(ranges))
                        .for_each(|(own, range)| *own = range);
                    quotas.regions = quotas
                        .per_region
                        .map(|_| Regions::new(puzzle.size(), region));
                    puzzle
                        .clone()
                        .with_xray(xray || puzzle.rules().xray)?
                        .with_quotas(quotas)
                };
                let planted = puzzle.position(planted.get::<Vec<_>>(&placements(&puzzle)));
                let fitted = |nth: usize| {
                    let (range, is_fitted) = ranges[nth]?;
                    let mut alone = [None; 5];
                    alone[nth] = Some(Quota::exactly(99));
                    let breaches = with(alone).ok()?.check(&planted).breaches;
                    let counts = breaches.iter().filter_map(|breach| match breach {
                        Breach::Quota { count, .. } if is_fitted => Some(*count as u16),
                        _ => None,
                    });
                    let ends = counts.clone().min().zip(counts.max());
                    ends.map_or(Some(range), |(least, most)| Quota::between(least, most))
                };
                with(std::array::from_fn(fitted))
                    .ok()
                    .filter(Puzzle::has_quotas)
            },
        )
}

/// Puzzles on strips of about 32, 64 or 128 squares. The army has a few squares at the two ends, which
/// lie in different words of any set, and some more are targets.
pub(crate) fn long_puzzles() -> impl Strategy<Value = Puzzle> {
    let shape = (1..=3usize, 5..=7u32, 0..4usize, any::<bool>());
    let marked = || prop::collection::vec((0..3usize, 0..8usize), 1..8);
    let topology = prop::sample::select(vec![Topology::Flat, Topology::Flat, Topology::Torus]);
    let parts = (forces(), rules(), 0..4usize, marked(), marked());
    (shape, topology, parts).prop_filter_map("no puzzle", |(shape, topology, parts)| {
        let ((width, bits, more, is_tall), (army, rules, goal, stand_on, targets)) = (shape, parts);
        let length = (1 << bits) + more;
        let turned = |short, long| {
            if is_tall {
                (long, short)
            } else {
                (short, long)
            }
        };
        let (ranks, files) = turned(width, length);
        let size = Size::new(ranks, files).ok()?;
        let square = |(short, long): (usize, usize)| {
            let (rank, file) = turned(short % width, (length - 5 + long) % length);
            size.square(rank, file)
        };
        let given = Position::from(size).wrapped(topology);
        let targets = targets.into_iter().flat_map(square);
        let puzzle = match goal {
            0 | 1 => Puzzle::cover(given, army, rules).ok()?.targeting(targets),
            2 => Puzzle::place(given, army),
            _ => Puzzle::place(given, army).ok()?.against(Opponent::Same),
        };
        let puzzle = puzzle
            .ok()?
            .standing_on(stand_on.into_iter().flat_map(square));
        puzzle.ok().filter(|it| it.placements() <= 300u32.into())
    })
}

/// Puzzles with quotas and without, and a few on long boards.
pub(crate) fn any_puzzles() -> impl Strategy<Value = Puzzle> {
    prop_oneof![4 => puzzles(), 4 => quota_puzzles(), 1 => long_puzzles()]
}

/// Optima of every sort, and single solutions, that the slow enumerator finds at once.
pub(crate) fn objectives() -> impl Strategy<Value = Objective> {
    (any_puzzles(), kinds(), 0..7usize).prop_filter_map("too large", |(puzzle, of, nth)| {
        let goals = [Goal::Fewest(of), Goal::Most(of), Goal::Best, Goal::Worst];
        let Some(&goal) = goals.get(nth.checked_sub(2).unwrap_or(nth)) else {
            return Some(Objective::deciding(&puzzle));
        };
        let is_small = goal.kind().is_none() || puzzle.free_squares().count() <= 8;
        Objective::checked(&puzzle, goal).ok().filter(|_| is_small)
    })
}
