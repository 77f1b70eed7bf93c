//! Positions as diagrams and pictures.

use piece_cover::Position;
use piece_cover::{Size, Square};
use puzzle_board::Setup;
use puzzle_diagram::{Animation, Diagram, Picture, Sheet, Terminal};

use super::pose::Posed;
use super::request::Request;

impl Posed {
    /// The board before the army is placed.
    pub fn diagram(&self) -> Diagram {
        diagram(&self.given)
    }

    /// That board as text and, unless it is too large, as a picture.
    pub fn shown(&self, terminal: Terminal) -> (String, Option<Picture>) {
        let size = self.given.position.size();
        (
            board_text(size, terminal, || self.diagram()),
            is_legible(size).then(|| self.diagram().into()),
        )
    }
}

/// A board with its pieces, its joined edges, its marked squares and its regions.
pub(super) fn diagram(setup: &Setup) -> Diagram {
    let position = &setup.position;
    let mut diagram = Diagram::of(position);
    let squares = || position.board().squares();
    if let Some(allowed) = &setup.stand_on {
        let is_barred = |at: &Square| !allowed.contains(at) && position.piece_at(*at).is_none();
        diagram = diagram.keep_off(squares().filter(is_barred));
    }
    if let Some(targets) = &setup.targets {
        diagram = diagram.targets(squares().filter(|square| targets.contains(square)));
    }
    setup.quotas.regions.iter().fold(diagram, Diagram::regions)
}

/// The squares that a position leaves uncovered, where that matters.
fn uncovered(request: &Request, position: &Position) -> Option<Vec<Square>> {
    (request.is_about_control()).then(|| request.puzzle.check(position).uncovered)
}

fn judged(request: &Request, position: &Position, uncovered: Option<Vec<Square>>) -> Diagram {
    (uncovered.into_iter()).fold(diagram(&request.posed.setup(position)), Diagram::uncovered)
}

/// A position as text. Unlike a picture, it says nothing of uncovered squares if there are none.
pub(super) fn text(request: &Request, position: &Position, terminal: Terminal) -> String {
    board_text(position.size(), terminal, || {
        let uncovered = uncovered(request, position).filter(|squares| !squares.is_empty());
        judged(request, position, uncovered)
    })
}

/// The text of a board, or a word on why it has none. A compact one is always shown.
pub(super) fn board_text(
    size: Size,
    terminal: Terminal,
    board: impl FnOnce() -> Diagram,
) -> String {
    match (
        size.is_compact() || terminal.holds(size.files()),
        is_legible(size),
    ) {
        (true, _) => board().text(terminal),
        (_, true) => {
            format!("The {size} board is too wide to print here. --output board.png draws it.")
        }
        _ => format!("The {size} board is too large to print here, or to draw with --output."),
    }
}

/// Whether a picture can hold the board.
pub(super) fn is_legible(size: Size) -> bool {
    Diagram::check(size.ranks(), size.files()).is_ok()
}

/// A position's picture. In a GIF the army is set down piece by piece.
pub(super) fn picture(request: &Request, position: &Position, caption: &str) -> Picture {
    let draw = |at: &Position| judged(request, at, uncovered(request, at)).caption(caption);
    let animation = setting_down(request.puzzle.given(), position, draw);
    Picture::from(draw(position)).animated(animation)
}

/// Numbered positions on one sheet, or one after another in a GIF.
pub(super) fn gallery(request: &Request, title: &str, positions: &[Position]) -> Picture {
    let draw = |(at, nth): (_, usize)| {
        judged(request, at, uncovered(request, at)).caption(nth.to_string())
    };
    let diagrams: Vec<Diagram> = positions.iter().zip(1..).map(draw).collect();
    Picture::from(Sheet::new(title).panels(diagrams.clone())).animated(Animation::new(diagrams))
}

/// The pieces of `end` joining those of `start` one by one. A wide board has too many, and no frames.
pub(super) fn setting_down(
    start: &Position,
    end: &Position,
    draw: impl Fn(&Position) -> Diagram,
) -> Animation {
    if !end.size().is_compact() {
        return Animation::new([]);
    }
    let mut pieces: Vec<_> = end.pieces().collect();
    pieces.sort_by_key(|(_, piece)| piece.kind);
    let mut position = start.clone();
    let mut frames = vec![draw(&position)];
    for piece in pieces {
        // A piece that was there from the start cannot be put again.
        if let Ok(next) = position.clone().with_pieces([piece]) {
            position = next;
            frames.push(draw(&position));
        }
    }
    Animation::new(frames)
}
