//! Reading and writing fairy pieces, regions and legends.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_board::{
    Board, Colour, Kind, Leap, Legend, Moves, Notation, Piece, Position, Region, Setup, Size,
    Square, TextError, Topology,
};

#[track_caller]
fn refuses<T: std::fmt::Debug>(result: Result<T, TextError>, cause: &str) {
    let fault = result.expect_err(cause).to_string();
    assert!(fault.contains(cause), "{cause}: {fault}");
}

#[test]
fn betza_gives_the_leaps_that_it_names() {
    const RIDES: usize = Leap::UNLIMITED;
    for (text, leaps) in [
        ("W", &[(0, 1, 1)][..]),
        ("FD", &[(1, 1, 1), (0, 2, 1)]),
        ("NAH", &[(1, 2, 1), (2, 2, 1), (0, 3, 1)]),
        ("CZG", &[(1, 3, 1), (2, 3, 1), (3, 3, 1)]),
        ("K2", &[(0, 1, 2), (1, 1, 2)]),
        ("R4B", &[(0, 1, 4), (1, 1, RIDES)]),
        ("NN", &[(1, 2, RIDES)]),
        ("N0", &[(1, 2, RIDES)]),
        ("NN2", &[(1, 2, 2)]),
        ("N+N", &[(1, 2, 1)]),
        ("(5, 2)(2,5)W", &[(2, 5, RIDES), (0, 1, 1)]),
        (" Giraffe + D3 ", &[(1, 4, 1), (0, 2, 3)]),
    ] {
        let leaps = leaps
            .iter()
            .map(|&(m, n, far)| Leap::new(m, n, far).unwrap());
        assert_eq!(text.parse().ok(), Moves::new(leaps), "{text}");
    }
}

#[test]
fn named_pieces_move_as_problemists_define_them() {
    for pair in "king=K queen=Q rook=R bishop=B knight=N pawn=pawn amazon=QN empress=RN \
                 chancellor=RN princess=BN archbishop=BN dragon=RF nightrider=NN wazir=W fers=F \
                 camel=C zebra=Z giraffe=(1,4) antelope=(3,4) superqueen=QN \
                 dragon-king=RF dragon-horse=BW"
        .split(' ')
    {
        let (name, betza) = pair.split_once('=').unwrap();
        let kind: Kind = name.parse().unwrap();
        assert_eq!(kind.moves().to_string(), betza);
        assert_eq!(betza.parse(), Ok(*kind.moves()));
        assert_eq!(kind.plural().to_uppercase().parse(), Ok(kind));
    }
}

#[test]
fn the_camel_and_the_zebra_have_older_letters() {
    for (old, new) in [("L", "C"), ("J", "Z"), ("NLL", "NCC"), ("J2", "Z2")] {
        assert_eq!(old.parse::<Moves>().unwrap().to_string(), new);
    }
}

#[test]
fn a_name_of_two_words_is_read_however_they_are_joined() {
    for (text, name) in [
        ("Dragon King", "dragon"),
        ("dragon horses", "dragon-horse"),
        ("dragon_horse", "dragon-horse"),
        ("super-queens", "amazon"),
    ] {
        assert_eq!(text.parse::<Kind>().unwrap().name(), Some(name));
    }
}

#[test]
fn a_definition_means_what_it_did_before_its_piece_had_a_name() {
    let name = |text| {
        Legend::new()
            .define(text)
            .unwrap()
            .kinds()
            .next()
            .unwrap()
            .name()
    };
    assert_eq!(name("A=QN"), Some("amazon"));
    assert_eq!(name("M=BW"), None);
    assert_eq!(name("M = dragon horse"), Some("dragon-horse"));
    assert_eq!(name("X=dragon horse"), None);
}

#[test]
fn bad_moves_and_names_are_refused_with_their_cause() {
    for (text, cause) in [
        ("", "the moves are missing"),
        ("Q+", "the moves are missing"),
        ("fmW", "'f' in 'fmW' is a modifier (forward)"),
        ("RpB", "'p' in 'RpB' is a modifier (cannon)"),
        ("QX", "'X' in 'QX' is none of the atoms"),
        ("4R", "'4' in '4R'"),
        ("NNN", "three times in a row"),
        ("W(1,2)N(2,1)3", "three times in a row"),
        ("amazn", "did you mean 'amazon'"),
        ("(0,0)", "is no leap"),
        ("(1,32)", "is no leap"),
        ("(1,2", "is no leap"),
        ("pawn+N", "cannot be joined"),
        ("WFDNAHCZG(0,4)(0,5)(0,6)(0,7)", "at most 12 leaps"),
    ] {
        refuses(text.parse::<Moves>(), cause);
    }
    refuses("zebrs".parse::<Kind>(), "did you mean 'zebra'");
    refuses("A".parse::<Kind>(), "did you mean 'amazon'");
}

#[test]
fn a_letter_has_one_meaning() {
    let amazon: Kind = "amazon".parse().unwrap();
    let legend = Legend::new().define("x = QN").unwrap();
    assert_eq!(legend.definitions(), ["X=QN"]);
    assert_eq!(legend.kind("x").unwrap().moves(), amazon.moves());
    refuses(legend.define("X=QN"), "defined twice");
    refuses(legend.define("Q=NN"), "already taken by the queen");
    refuses(legend.define("O=NN"), "already taken by the mark");
    refuses(legend.define("XY=NN"), "is no definition");
    refuses(legend.define("QN"), "is no definition");
    refuses(legend.define("A=BN").unwrap().with(amazon), "already taken");
    assert_eq!(legend.define("A=QN"), legend.with(amazon));
    refuses(
        Notation::new().legend(legend).read("X. Legend: X = K"),
        "already taken",
    );
}

#[test]
fn a_fairy_letter_is_a_piece_only_where_it_is_named() {
    refuses("A./..".parse::<Position>(), "'A' in row 1");
    let titled = "A FADED CHASE\n\nQ.\n..";
    assert_eq!(titled.parse::<Position>().unwrap().grid(), "Q./..");
    let named = "A.\n.x\nLegend: A = amazon; X = (1,4)W";
    assert_eq!(
        named.parse::<Position>().unwrap().piece_list(),
        ["Aa2", "xb1"]
    );
    let wazirs = Notation::new().legend(Legend::new().define("W=W").unwrap());
    assert_eq!(wazirs.position("WB").unwrap().piece_list(), ["Bb1", "Wa1"]);
}

#[test]
fn each_board_has_its_own_legend() {
    let topologies = |text: &str| {
        let setups = Notation::new().read_all(text).unwrap();
        Vec::from_iter(setups.iter().map(|it| it.setup.position.topology()))
    };
    use Topology::{Cylinder, Flat, Torus};
    let lines = "Q1/2 Legend: torus\nQ1/2\nQ1/2\nLegend: cylinder";
    assert_eq!(topologies(lines), [Torus, Flat, Cylinder]);
    assert_eq!(topologies("Legend: torus\nQ1/2\n1Q/2"), [Torus; 2]);
    let sizes = "Legend: torus\nQ1/2\nQ2/3\nQ1/2 Legend: cylinder\nQ1/2";
    assert_eq!(topologies(sizes), [Torus, Torus, Cylinder, Torus]);
    let endless = "Legend: torus\n".repeat(10_000) + "Q1/2";
    refuses(Notation::new().read(&endless), "longer than 16 KiB");
    let own = Notation::new().read("Q#\nLegend: # = wall").unwrap();
    assert_eq!(own.remarks, ["In the legend, '# = wall' was passed over."]);
    refuses(Notation::new().read("Q. Legend: targets c1"), "c1 is off");
}

#[test]
fn a_region_is_a_list_a_name_or_a_grid() {
    let size = Size::new(3, 4).unwrap();
    let read = |text: &str| {
        let squares = text.parse::<Region>()?.squares(size)?;
        Ok(Vec::from_iter(squares.iter().map(Square::to_string)).join(" "))
    };
    for (text, squares) in [
        ("b2, A1 a1", "a1 b2"),
        ("c1:b2;d3", "b1 c1 b2 c2 d3"),
        ("[\"a1\", \"d3\"]", "a1 d3"),
        ("Light", "b1 d1 a2 c2 b3 d3"),
        ("dark", "a1 c1 b2 d2 a3 c3"),
        ("rim", "a1 b1 c1 d1 a2 d2 a3 b3 c3 d3"),
        ("diagonal,d1", "a1 d1 b2 c3"),
        ("x.-_/0000/.#*1", "b1 c1 d1 a3"),
        ("++++\n....\n-+--", "b1 a3 b3 c3 d3"),
        ("t.../.2../....", "b2 a3"),
        ("~...\n./..\n..<>", "c1 d1 b2 a3"),
        (
            "Holes\r\n3 x . . .\r\n2 . . . .\r\n1 . . . x\r\n  a b c d",
            "d1 a3",
        ),
        ("1,0,0,0\n0,0,0,0\n0,0,0,1", "d1 a3"),
        ("x\t\t\t\n\t\t\t\n\t\t\tx", "d1 a3"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(squares), "{text}");
    }
    for (text, cause) in [
        (" ", "no square is named"),
        ("a1,e1", "e1 is off the 3x4 board"),
        ("a1:d4", "d4 is off the 3x4 board"),
        ("a9999", "'a9999' is off every board"),
        ("a1-b2", "'a1-b2' names no square"),
        ("a1,b", "'b' names no square"),
        ("drak", "did you mean 'dark'"),
        ("mask.txt", "names no square"),
        ("x./.x", "the grid is 2x2 but the board is 3x4"),
        ("x.\n.x\n\n.x\nx.", "2 boards"),
        ("12 15 20", "'12' names no square"),
        ("0,1,2\n0,1,0\n0,0,0", "--board 2x3"),
    ] {
        refuses(read(text), cause);
    }
}

fn moves() -> impl Strategy<Value = Moves> {
    let range = prop_oneof![Just(1), Just(Leap::UNLIMITED), 2..40_usize];
    let leaps = prop::collection::vec((0..4_usize, 1..5_usize, range), 1..5);
    leaps.prop_map(|leaps| {
        let leaps = leaps
            .into_iter()
            .map(|(m, n, range)| Leap::new(m, n, range));
        Moves::new(leaps.flatten()).unwrap()
    })
}

fn setups() -> impl Strategy<Value = Setup> {
    let side = || prop_oneof![6 => 1..5_usize, 1 => 1..=32_usize];
    let at = || (0..32_usize, 0..32_usize);
    let marks = prop::collection::vec((at(), 0..26_usize, 0..2_usize), 0..7);
    let region = || prop::option::weighted(0.3, prop::collection::vec(at(), 0..6));
    let topology = prop::sample::select(&[Topology::Flat, Topology::Cylinder, Topology::Torus][..]);
    let notes = (topology, region(), region(), prop::bool::weighted(0.2));
    (side(), side(), moves(), marks, notes).prop_map(|(ranks, files, moves, marks, notes)| {
        let square =
            |(rank, file): (usize, usize)| Square::new(rank % ranks, file % files).unwrap();
        let defined = "WXYUI"
            .chars()
            .filter_map(|letter| Kind::defined(letter, moves));
        let kinds: Vec<_> = Kind::all_named()
            .map(|named| named.1)
            .chain(defined)
            .collect();
        let walls = marks.iter().filter(|mark| mark.1 >= kinds.len());
        let board = Board::new(Size::new(ranks, files).unwrap());
        let board = board.with_walls(walls.map(|mark| square(mark.0))).unwrap();
        let mut position = Position::from(board.clone()).wrapped(notes.0);
        for (at, nth, colour) in marks {
            let piece = kinds
                .get(nth)
                .map(|own| (square(at), Piece::new(Colour::ALL[colour], *own)));
            position = position.clone().with_pieces(piece).unwrap_or(position);
        }
        let in_order = |squares: Vec<Square>| {
            Vec::from_iter(board.size().squares().filter(|at| squares.contains(at)))
        };
        let squares = |own: Vec<_>| own.into_iter().map(square);
        let mut setup = Setup::from(position.clone());
        setup.targets = notes.1.map(|own| in_order(squares(own).collect()));
        setup.stand_on = notes.2.map(|own| in_order(squares(own).collect()));
        setup.two_sides = notes.3;
        setup
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn moves_read_back(moves in moves()) {
        prop_assert_eq!(moves.to_string().parse(), Ok(moves));
    }

    #[test]
    fn a_setup_reads_back_in_every_form(setup in setups()) {
        let position = &setup.position;
        let walls = position.board().walls().map(|wall| format!("#{wall}"));
        let list = Vec::from_iter(position.piece_list().into_iter().chain(walls)).join(" ");
        let grid = position.grid();
        let forms = [Some(grid.replace('/', "\n")), Some(grid), position.fen()];
        let legend = setup.legend().map_or_else(String::new, |own| format!("\nLegend: {own}"));
        let read = |notation: Notation, form: &str| notation.read(&format!("{form}{legend}")).map(|it| it.setup);
        for form in forms.iter().flatten() {
            prop_assert_eq!(&read(Notation::new(), form), &Ok(setup.clone()), "{}", form);
        }
        if !list.is_empty() {
            prop_assert_eq!(read(Notation::new().size(position.size()), &list), Ok(setup));
        }
    }

    #[test]
    fn lines_of_setups_read_back(setup in setups(), count in 1..4_usize) {
        prop_assume!(setup.position.pieces().len() > 0);
        let text = format!("{setup}\n").repeat(count);
        let read = Notation::new().read_all(&text).map(|all| Vec::from_iter(all.into_iter().map(|it| it.setup)));
        prop_assert_eq!(read, Ok(vec![setup; count]), "{}", text);
    }
}
