//! Loading a pasted position or moves, or a whole puzzle that the command has printed.

use bishop_swap::{Classic, Colour, Goal, Kind, Notation, Position, Puzzle, read_moves};
use puzzle_report::swap::words::{self, RULES};
use puzzle_text::TextError;

use super::{Swap, setup};
use crate::chessboard;
use crate::printed::Printed;
use crate::refusal::Result;
use crate::scene::Tone;
use crate::view::Fields;

/// What the page says of a text that is pasted beside the list of moves.
const MOVES: &str = "moves";

impl Swap {
    pub(super) fn paste(&mut self, text: &str, meant: Option<&str>) -> Result<()> {
        if let Some(printed) = Printed::read(text, "Swap")? {
            return self.load_printed(&printed);
        }
        if let Some(([position, goal, rest], turn)) = beside_its_goal(text) {
            return self.load_answer(position.parse()?, goal.parse()?, turn, &rest);
        }
        if meant == Some(MOVES) {
            return self.load_moves(text);
        }
        let board = Position::new(self.puzzle.start().board().clone());
        let position = chessboard::pasted(
            under_heading(text),
            Notation::new().kind(self.kind()),
            &board,
        );
        let position = match position {
            Ok(position) => position,
            Err(fault) if self.is_move_list(text, &fault) => return self.load_moves(text),
            Err(fault) => return Err(fault.into()),
        };
        match meant {
            Some(answer) => self.load_as(position, answer)?,
            None => self.load_position(position, text)?,
        }
        self.reading = chessboard::reading(text);
        Ok(())
    }

    /// Whether a text that is no position was meant as moves. If it cannot be read as either, it was
    /// meant for the reader that got farther in it.
    fn is_move_list(&self, text: &str, as_position: &TextError) -> bool {
        let reach = |fault: &TextError| fault.place().map(|place| (place.line, place.column));
        let is_read_from = |from: &Puzzle| match from.read_moves(text, None) {
            Ok(moves) => !moves.is_empty(),
            Err(fault) => as_position.place().is_some() && reach(&fault) > reach(as_position),
        };
        [&self.now, &self.begun, &self.puzzle]
            .into_iter()
            .any(is_read_from)
    }

    /// Poses the puzzle that the command was given, and plays the moves that it is about.
    fn load_printed(&mut self, printed: &Printed) -> Result<()> {
        let rules = setup::rules(&Fields::from_iter([("rules", printed.rules(&RULES))]))?;
        let puzzle = match (printed.flag("puzzle"), printed.get("start")) {
            (Some(name), _) => name.parse::<Classic>()?.puzzle(),
            (None, Some(start)) => match printed.get("goal") {
                Some(goal) => Puzzle::new(start.parse()?, goal.parse::<Goal>()?, rules)?,
                None => Puzzle::exchange(start.parse()?, rules)?,
            },
            (None, None) => {
                let kind = printed.flag("kind").map_or(Ok(Kind::Bishop), str::parse)?;
                Puzzle::across(printed.flag("board").unwrap_or("4x5").parse()?, kind, rules)?
            }
        };
        // Flags add to the rules of a classic.
        let rules = (rules.alternate(rules.alternate || puzzle.rules().alternate))
            .allow_attacks(rules.allow_attacks || puzzle.rules().allow_attacks);
        let puzzle = Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), rules)?;
        let at = printed
            .flag("at")
            .map_or_else(|| Ok(puzzle.start().clone()), str::parse)?;
        let turn = printed.flag("turn").map_or(Ok(Colour::White), str::parse)?;
        self.start(puzzle, None);
        self.begun = self.puzzle.at(at, turn)?;

        // A hint and a generated puzzle come with a solution that the player has not asked to see.
        let solution = printed
            .key("moves")
            .filter(|_| printed.command() == "swap" && !printed.has("hint"));
        let onward = printed.flag("check").map(str::to_owned).or(solution);
        let mut moves = Vec::new();
        for list in printed.flag("after").into_iter().chain(onward.as_deref()) {
            moves.extend(read_moves(list)?);
        }
        let replay = self.begun.check(&moves);
        self.remark = words::illegal(&moves, &replay).map(|fault| Tone::Bad.note(fault));
        moves.truncate(replay.played);
        self.replay(moves)
    }

    /// Loads an answer in words, which shows a position beside its goal and then any solution.
    fn load_answer(
        &mut self,
        position: Position,
        goal: Goal,
        turn: Option<Colour>,
        rest: &str,
    ) -> Result<()> {
        let solution = rest
            .split_once("solution has")
            .and_then(|(_, list)| list.split_once('\n'));
        let moves = solution.map_or(Ok(Vec::new()), |(_, list)| read_moves(list))?;
        // Of the rules, the text shows only whether the colours take turns. The others are those of
        // the first puzzle that fits it: this one, a classic, or a new one under the present rules
        // or with attacks allowed.
        let rules = self.puzzle.rules().alternate(turn.is_some());
        let new = |rules| Puzzle::new(position.clone(), goal.clone(), rules);
        let lenient = new(rules.allow_attacks(true))?;
        let known =
            std::iter::once(self.puzzle.clone()).chain(Classic::ALL.iter().map(Classic::puzzle));
        let known = known.filter(|puzzle| puzzle.rules().alternate == rules.alternate);
        let turn = turn.unwrap_or(Colour::White);
        let puzzle = known.chain(new(rules)).find(|puzzle| {
            let begun = puzzle.at(position.clone(), turn);
            *puzzle.goal() == goal && begun.is_ok_and(|begun| begun.check(&moves).illegal.is_none())
        });
        let puzzle = puzzle.unwrap_or(lenient);
        let grade = self.grade.filter(|_| puzzle == self.puzzle);
        self.start(puzzle, grade);
        self.begun = self.puzzle.at(position, turn)?;
        self.replay(moves)
    }
}

/// The two diagrams under the headings `Start` or `Now` and `Goal`, and the text after them. The
/// first heading also says whose turn it is, if the colours take turns.
fn beside_its_goal(text: &str) -> Option<([String; 3], Option<Colour>)> {
    let heading = |line: &str| match Vec::from_iter(line.split_whitespace())[..] {
        ["Start" | "Now", "Goal"] => Some(None),
        ["Start," | "Now,", turn, "to", "move", "Goal"] => turn.parse().ok().map(Some),
        _ => None,
    };
    let mut lines = text.lines();
    let (turn, column) = lines.find_map(|line| heading(line).zip(line.find("Goal")))?;
    let rows = lines.by_ref().take_while(|line| !line.trim().is_empty());
    let (left, right): (Vec<_>, Vec<_>) = rows
        .map(|row| row.split_at_checked(column))
        .collect::<Option<_>>()?;
    Some((
        [left, right, lines.collect()].map(|lines| lines.join("\n")),
        turn,
    ))
}

/// The one diagram that `--check` prints, or else the whole text. The sentences after that diagram
/// may name moves, which are not to be played.
fn under_heading(text: &str) -> &str {
    let is_check = ["After ", "Before move "]
        .iter()
        .any(|heading| text.trim_start().starts_with(heading));
    let diagram = text
        .trim_start()
        .split_once('\n')
        .and_then(|(_, rest)| rest.split("\n\n").next());
    diagram.filter(|_| is_check).unwrap_or(text)
}
