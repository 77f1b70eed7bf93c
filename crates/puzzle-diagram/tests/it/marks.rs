//! Fairy pieces, joined edges and marked squares.

use puzzle_board::{Kind, Position, Topology};
use puzzle_diagram::{Diagram, Format, Terminal};

use crate::{position, square};

fn marked(position: &Position) -> Diagram {
    Diagram::of(position)
        .keep_off([square("a3"), square("b3")])
        .targets([square("a1"), square("b3"), square("c2")])
}

fn with_fairies() -> Diagram {
    let amazon = Kind::named("amazon").unwrap();
    let fairies = [
        (square("c1"), amazon.white()),
        (square("d1"), amazon.black()),
    ];
    let torus = position().wrapped(Topology::Torus);
    marked(&torus.with_pieces(fairies).unwrap())
}

#[test]
fn text_shows_each_mark_with_a_legend() {
    let lines = [
        "A: amazon  torus (~)  keep off (-)  (targets)",
        "  ~~~~~~~~~~~~~~",
        "3 ~ - (-) .  n ~",
        "2 ~ .  # (.) . ~",
        "1 ~(Q) .  A  a ~",
        "  ~~~~~~~~~~~~~~",
        "    a  b  c  d",
    ];
    let text = with_fairies().text(Terminal::plain());
    assert_eq!(Vec::from_iter(text.lines()), lines);
}

#[test]
fn a_marked_board_reads_back_as_its_position() {
    let text = marked(&position()).text(Terminal::plain());
    assert_eq!(text.parse::<Position>().unwrap(), position());
}

#[test]
fn a_picture_shows_both_colours_and_names_each_mark() {
    let svg = String::from_utf8(Format::Svg.draw(&with_fairies().into()).unwrap()).unwrap();
    for words in ["amazon", "torus", "keep off", "targets"] {
        assert!(svg.contains(&format!("aria-label=\"{words}\"")), "{words}");
    }
    let uses = |id: &str| svg.matches(&format!("href=\"#{id}\"")).count();
    assert_eq!([uses("white-fairy"), uses("black-fairy")], [2, 1]);
}
