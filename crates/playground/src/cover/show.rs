//! The cover view's scene: red circles, blocked lines and broken rules.

use std::collections::{BTreeMap, BTreeSet};

use piece_cover::{Army, Breach, Famous, Kind, Position, Puzzle, Square, Verdict, check};
use puzzle_diagram::Token;
use puzzle_report::cover::words::{self, piece_on, rule_names};
use puzzle_report::words::noun;

use super::advice::Hint;
use super::{Cover, WALL};
use crate::assets::art_name;
use crate::chessboard;
use crate::refusal::Result;
use crate::scene::{self, Figure, Grid, Note, Scene, Tone, Tool};
use crate::view::Fields;

impl Cover {
    pub(super) fn show(&self) -> Result<Scene> {
        let rest = self.rest()?;
        let (position, left) = (rest.given(), rest.army());
        let verdict = check(position, rest.rules());
        let solved = self.puzzle.is_solution(position);
        let mut board = self.grid(position, &verdict);

        let mut faults = breaches(&mut board, position, &verdict, left);
        faults.extend(blocked_lines(&mut board, position, &verdict, left));
        let famous = Famous::ALL
            .iter()
            .position(|famous| famous.puzzle() == self.puzzle);
        let praise = match solved {
            true => Some(self.praise(famous)),
            false => (verdict.is_solution()).then(|| pieces_left(&rest)),
        };
        let is_quiet = praise.is_none() && self.remark.is_none() && faults.is_empty();
        let advice = (is_quiet || self.picked().is_some())
            .then(|| Tone::Plain.note(self.next_tap(position, left)));

        let uncovered = verdict.uncovered.len();
        let famous = famous.map(|index| &Famous::ALL[index]);
        let mut offers = if solved {
            vec![]
        } else {
            vec!["hint", "solve"]
        };
        offers.extend((!self.placed.is_empty()).then_some("restart"));
        let puzzle = format!(
            "{} {} {:?}",
            self.puzzle.army(),
            self.puzzle.given(),
            self.puzzle.rules()
        );
        Ok(Scene {
            game: self.address(),
            progress: "placed",
            look: serde_json::to_value(&self.look)?,
            title: match (famous, self.grade.filter(|_| self.look.is_graded)) {
                (Some(famous), _) => famous.title.into(),
                (None, Some(grade)) => format!("Cover the board: {grade}"),
                (None, None) => "Cover the board".into(),
            },
            task: words::task(self.puzzle.army(), self.puzzle.rules()),
            board,
            tray: self.tray(left),
            status: match solved {
                true => Figure::new("Solved", "no square uncovered", Tone::Good),
                false => Figure::new(
                    uncovered,
                    format!("{} uncovered", noun(uncovered, "square")),
                    Tone::Plain,
                ),
            },
            notes: [self.reading.clone(), praise, self.remark.clone(), advice]
                .into_iter()
                .flatten()
                .chain(scene::first_few(faults))
                .collect(),
            offers,
            settings: self.settings(famous),
            presets: Famous::ALL
                .iter()
                .map(|famous| (famous.name, famous.title))
                .collect(),
            position: words::notation(position),
            lesson: match &self.hint {
                Some(Hint::Lesson(cards)) => cards.clone(),
                _ => Vec::new(),
            },
            made: [vec![puzzle], self.placed_names()].concat(),
            ..Scene::default()
        })
    }

    /// What a tap on the board would do.
    fn next_tap(&self, position: &Position, left: &Army) -> String {
        match (self.picked(), self.in_hand(left)) {
            _ if self.look.tool == WALL => {
                "Tap a square to build a wall, or a wall to take it down.".into()
            }
            (Some(square), _) => format!(
                "Tap a square to move the {}, or tap it again to take it back.",
                piece_on(position, square)
            ),
            (None, Some(kind)) => format!(
                "Tap a square to place a {kind}, or drag a piece there. Red circles mark what is left to cover."
            ),
            (None, None) => "Every piece is on the board. Drag one elsewhere, or tap it.".into(),
        }
    }

    /// The note on a win, which offers the next famous puzzle or else a new one of the same grade.
    fn praise(&self, famous: Option<usize>) -> Note {
        let note = Tone::Good.note("Every piece is placed, and every square is covered.");
        match famous.and_then(|index| Famous::ALL.get(index + 1)) {
            Some(next) => note.opening("Next puzzle", next.name),
            None => note.generating("Next puzzle", self.grade.unwrap_or_default().name()),
        }
    }

    fn grid(&self, position: &Position, verdict: &Verdict) -> Grid {
        let mut grid = chessboard::grid(position);
        for (square, _) in self.puzzle.given().pieces() {
            grid.cell(square).mark("given", "given");
        }
        for &(square, _) in &self.placed {
            grid.cell(square).mark("movable", "");
        }
        for &square in &verdict.uncovered {
            grid.cell(square).mark("uncovered", "uncovered");
        }
        if let Some(picked) = self.picked() {
            grid.cell(picked).mark("picked", "picked up");
        }
        match &self.hint {
            Some(Hint::Put(square, kind)) => {
                let ghost = Token::Piece(kind.white());
                grid.cell(*square)
                    .ghost(ghost)
                    .mark("hint", &format!("hint: {kind}"));
            }
            Some(Hint::TakeBack(squares)) => {
                for &square in squares {
                    grid.cell(square)
                        .mark("hint", "hint: take it back")
                        .mark("back", "");
                }
            }
            Some(Hint::Lesson(_)) | None => {}
        }
        grid
    }

    fn tray(&self, left: &Army) -> Vec<Tool> {
        let pieces = self.puzzle.army().kinds().map(|kind| Tool {
            name: kind.to_string(),
            label: kind.to_string(),
            art: Some(art_name(Token::Piece(kind.white()))),
            left: Some(left.count(kind)),
            held: self.in_hand(left) == Some(kind),
        });
        let wall = Tool {
            name: WALL.into(),
            label: "Walls".into(),
            art: Some(art_name(Token::Wall)),
            left: None,
            held: self.look.tool == WALL,
        };
        pieces.chain([wall]).collect()
    }

    fn settings(&self, famous: Option<&Famous>) -> Fields {
        let rules = rule_names(self.puzzle.rules())
            .into_iter()
            .map(|name| (name, "on".into()));
        let values = [
            ("preset", famous.map_or("", |famous| famous.name).into()),
            ("army", self.puzzle.army().to_string()),
            ("size", self.puzzle.given().size().to_string()),
        ];
        rules.chain(values).collect()
    }
}

/// The note for a board that is covered before the army is used up.
fn pieces_left(rest: &Puzzle) -> Note {
    let left = words::army(rest.army());
    // Every empty square is attacked, so no piece can stand there in peace.
    match rest.rules().peaceful {
        true => Tone::Bad.note(format!("A dead end: no square is left for {left}. Move a piece, or take one back.")),
        false => Tone::Plain.note(format!(
            "Every square is covered, but the puzzle asks for the whole army: {left} must still be placed."
        )),
    }
}

/// Marks each broken rule, and puts it in words.
fn breaches(grid: &mut Grid, position: &Position, verdict: &Verdict, left: &Army) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut told = BTreeSet::new();
    for &breach in &verdict.breaches {
        match breach {
            Breach::Attack { attacker, target } => {
                grid.cell(attacker).mark("culprit", "attacks a piece");
                if told.insert([attacker.min(target), attacker.max(target)]) {
                    grid.line("attack", attacker, target);
                    notes.push(Tone::Bad.note(words::attack(position, attacker, target)));
                }
            }
            Breach::NoBishopOn(shade) if left.count(Kind::Bishop) == 0 => {
                notes.push(Tone::Bad.note(words::no_bishop(shade)));
            }
            _ => {}
        }
    }
    notes
}

/// Draws each blocked line up to its blocker, and dotted beyond it, and puts it in words.
///
/// Blocking is a fault only once no piece is `left` that could cover what is hidden.
fn blocked_lines(
    grid: &mut Grid,
    position: &Position,
    verdict: &Verdict,
    left: &Army,
) -> Vec<Note> {
    let (mark, tone) = match left.is_empty() {
        true => ("culprit", Tone::Bad),
        false => ("blocker", Tone::Plain),
    };
    let mut lines: BTreeMap<_, Vec<Square>> = BTreeMap::new();
    for blocked in &verdict.blocked {
        lines
            .entry((blocked.slider, blocked.blocker))
            .or_default()
            .push(blocked.square);
    }
    let mut notes = Vec::new();
    for ((slider, blocker), hidden) in lines {
        let distance =
            |at: &&Square| at.rank().abs_diff(blocker.rank()) + at.file().abs_diff(blocker.file());
        grid.cell(blocker).mark(mark, "blocks a line");
        grid.line("blocked", slider, blocker);
        if let Some(&farthest) = hidden.iter().max_by_key(distance) {
            grid.line("shadowed", blocker, farthest);
        }
        notes.push(tone.note(words::hides(position, slider, blocker, &hidden)));
    }
    notes
}
