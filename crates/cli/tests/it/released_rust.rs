//! The Rust examples of the last release, word for word: those of its README, of its manual and of each
//! crate's front page. A program that follows them keeps working.

use std::error::Error;
use std::fs;

use crate::links::pages;

type Outcome = Result<(), Box<dyn Error>>;

#[test]
fn each_rust_example_of_the_manual_is_here() {
    let here: Vec<_> = include_str!("released_rust.rs")
        .lines()
        .map(str::trim)
        .collect();
    let mut examples = 0;
    for page in pages() {
        for block in fs::read_to_string(&page)
            .unwrap()
            .split("```rust\n")
            .skip(1)
        {
            let lines: Vec<_> = block
                .lines()
                .take_while(|line| *line != "```")
                .map(str::trim)
                .collect();
            assert!(
                here.windows(lines.len()).any(|run| run == lines),
                "{page:?}: {lines:#?}"
            );
            examples += 1;
        }
    }
    assert!(examples > 0);
}

#[test]
#[rustfmt::skip]
fn readme() -> Outcome {
    let puzzle = piece_cover::Puzzle::new("4Q+B".parse()?)?;
    assert_eq!(puzzle.count(&piece_cover::Watch::new())?.solutions, 388);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn manual_of_coins() -> Outcome {
    let mut board = coin_escape::Board::parse("HHTH/THHH/TTHT/HHTH", coin_escape::Convention::Xor)?;
    if let Some(square) = board.flip_for(9)? {
        board.flip(square)?;
    }
    assert_eq!(board.read(), 9);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn bishop_swap_front_page() -> Outcome {
    use bishop_swap::{Memory, Puzzle, Rules, Watch};

    let start = "B...b/B...b/B...b/B...b".parse()?;
    let puzzle = Puzzle::exchange(start, Rules::default())?;
    let moves = puzzle.solve(Memory::megabytes(100), &Watch::new())?;
    assert_eq!(moves.len(), 36);
    assert!(puzzle.check(&moves).solves());
    Ok(())
}

#[test]
#[rustfmt::skip]
fn coin_escape_front_page() -> Outcome {
    use coin_escape::{Board, Convention};

    let coins = "11010010/01111010/01000000/11011101/00110110/01111011/01001100/01011001";
    let mut board = Board::parse(coins, Convention::Sections)?;
    assert_eq!(board.flip_for(19)?, Some(32)); // the first prisoner
    board.flip(32)?;
    assert_eq!(board.read(), 19); // the second
    Ok(())
}

#[test]
#[rustfmt::skip]
fn piece_cover_front_page() -> Outcome {
    use piece_cover::{Puzzle, Watch};

    let puzzle = Puzzle::new("4Q+B".parse()?)?;
    let count = puzzle.count(&Watch::new())?;
    // The release compared the two as a pair, which a count without a limit cannot do: see the changelog.
    assert!(count.solutions == 388 && count.classes == 49);
    Ok(())
}

#[test]
#[rustfmt::skip]
#[ignore = "it serves until it is stopped"]
fn playground_front_page() -> Outcome {
    use playground::{Limits, Server, Watch};

    let server = Server::bind(6464, Limits::default())?;
    println!("Open {}", server.url());
    server.run(&Watch::new())?; // until the watch is stopped
    Ok(())
}

#[test]
#[rustfmt::skip]
fn puzzle_board_front_page() -> Outcome {
    use puzzle_board::{Board, Kind, Position, Size};

    // . . . .
    // R . N .
    let size = Size::new(2, 4)?;
    let (a1, c1) = (size.square(0, 0).unwrap(), size.square(0, 2).unwrap());
    let mut position = Position::new(Board::new(size));
    position.put(a1, Kind::Rook.white())?;
    position.put(c1, Kind::Knight.white())?;
    let attacked: Vec<_> = position.attacks(a1).iter().map(|s| s.to_string()).collect();
    assert_eq!(attacked, ["b1", "c1", "a2"]);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn puzzle_diagram_front_page() {
    use puzzle_diagram::{Diagram, Terminal, Token};

    let coins = [Token::Heads, Token::Tails, Token::Tails, Token::Heads];
    let diagram = Diagram::new(2, 2).tokens(coins.into_iter().enumerate()).key(1);
    assert_eq!(
        diagram.text(Terminal::plain()),
        "<key>\n\
         2  H <T>\n\
         1  T  H\n   a  b\n"
    );
}

#[test]
#[rustfmt::skip]
fn puzzle_report_front_page() -> Outcome {
    use piece_cover::Watch;
    use puzzle_report::cover::{Aim, PuzzleArguments, Question, Request, Share};
    use puzzle_report::{Render, read::Literal};

    let typed = PuzzleArguments { pieces: Some("4Q+B".into()), ..Default::default() };
    let posed = typed.read(&Literal, Aim::Solutions)?;
    let request = Request::new(posed, Question::Count(Share::default()))?;
    let answer = request.answer(&Watch::new(), &mut ())?;
    assert_eq!(answer.json()["solutions"], "388");
    Ok(())
}

#[test]
#[rustfmt::skip]
fn puzzle_text_front_page() -> Outcome {
    use puzzle_text::Table;

    let coin = |cell: &str| ["0", "1"].iter().position(|side| *side == cell);
    let table = Table::read("My coins\r\n1;0\r\n0;0\r\n", "0 or 1", coin)?;
    assert_eq!((table.height(), table.width()), (2, 2));
    assert_eq!(table.cells().map(|cell| cell.value).collect::<Vec<_>>(), [1, 0, 0, 0]);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn puzzle_watch_front_page() {
    use puzzle_watch::Watch;

    let watch = Watch::new().reporting(|progress| eprintln!("{}: {}", progress.task, progress.done));
    let timer = watch.clone(); // for another thread
    timer.stop();
    assert!(watch.is_stopped());
}
