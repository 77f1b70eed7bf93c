//! Choosing the exchange: from the address, the controls or the generator.

use bishop_swap::{
    Classic, Colour, Difficulty, Generator, Goal, Kind, Position, Puzzle, Rules, Size,
};
use puzzle_report::swap::words::{self, ALLOW_ATTACKS, RULES, rule_names, with_rule};
use serde_json::json;

use super::Swap;
use crate::chessboard;
use crate::refusal::Result;
use crate::scene::Tone;
use crate::search::Search;
use crate::view::{Fields, named, unknown};

pub(super) fn grade(name: &str) -> Result<Difficulty> {
    named("a difficulty", name, Difficulty::ALL, Difficulty::name)
}

/// The rules in an address.
pub(super) fn rules(game: &Fields) -> Result<Rules> {
    game.list("rules")
        .try_fold(Rules::default(), |rules, name| {
            with_rule(rules, name, true).ok_or_else(|| unknown("a rule", name, &RULES))
        })
}

/// The puzzle in an address, and the same from where its player began.
pub(super) fn read(game: &Fields) -> Result<(Puzzle, Puzzle)> {
    chessboard::require_whole(game, &["start", "goal", "at"])?;
    let rules = rules(game)?;
    let start: Position = game
        .parse("start")?
        .unwrap_or_else(|| Classic::ALL[0].puzzle().start().clone());
    let puzzle = match game.parse::<Goal>("goal")? {
        Some(goal) => Puzzle::new(start.clone(), goal, rules)?,
        None => Puzzle::exchange(start.clone(), rules)?,
    };
    let turn = game.parse("turn")?.unwrap_or(Colour::White);
    let begun = puzzle.at(game.parse("at")?.unwrap_or(start), turn)?;
    Ok((puzzle, begun))
}

impl Swap {
    /// Whether the goal is the start with the colours exchanged.
    pub(super) fn is_exchange(&self) -> bool {
        let exchange = Puzzle::exchange(self.puzzle.start().clone(), self.puzzle.rules());
        exchange.is_ok_and(|exchange| exchange == self.puzzle)
    }

    pub(super) fn address(&self) -> Fields {
        let (start, at, rules) = (self.puzzle.start(), self.begun.start(), self.puzzle.rules());
        let only_if = |needed: bool, text: String| if needed { text } else { String::new() };
        Fields::from_iter([
            ("start", start.grid()),
            (
                "goal",
                only_if(!self.is_exchange(), self.puzzle.goal().to_string()),
            ),
            ("rules", rule_names(rules).join(",")),
            ("grade", self.grade.map_or("", Difficulty::name).into()),
            ("at", only_if(at != start, at.grid())),
            (
                "turn",
                only_if(
                    self.begun.turn() == Some(Colour::Black),
                    Colour::Black.to_string(),
                ),
            ),
            ("moves", words::names(&self.moves).join(",")),
        ])
    }

    pub(super) fn set(&mut self, name: &str, value: &str, anyway: bool) -> Result<()> {
        let (rules, on) = (self.puzzle.rules(), !value.is_empty());
        let (rules, turn) = match name {
            "preset" => {
                self.start(value.parse::<Classic>()?.puzzle(), None);
                return Ok(());
            }
            "size" => return self.resize(value.parse()?),
            "turn" => (rules.alternate(on), on.then(|| value.parse()).transpose()?),
            ALLOW_ATTACKS => (rules.allow_attacks(on), self.now.turn()),
            _ => {
                return Err(unknown(
                    "a setting",
                    name,
                    &["preset", "size", "turn", ALLOW_ATTACKS],
                ));
            }
        };
        if let Some(fault) = self.change_rules(rules, turn, anyway)? {
            let note = Tone::Bad.note(format!("The rules have not changed, since {fault}."));
            let action = json!({"do": "set", "name": name, "value": value, "anyway": true});
            self.remark = Some(note.acting("Change them, and count moves from here", action));
        }
        Ok(())
    }

    fn resize(&mut self, size: Size) -> Result<()> {
        if size != self.puzzle.start().size() {
            self.start(
                Puzzle::across(size, self.kind(), self.puzzle.rules())?,
                None,
            );
        }
        Ok(())
    }

    /// The kind of the puzzle's first piece.
    pub(super) fn kind(&self) -> Kind {
        self.puzzle
            .start()
            .pieces()
            .next()
            .map_or(Kind::Bishop, |(_, piece)| piece.kind)
    }

    /// Changes the rules and who is to move now, and keeps the moves so far. If those break the new
    /// rules, it changes nothing and says why, or else goes on `anyway` from the present position.
    fn change_rules(
        &mut self,
        rules: Rules,
        turn: Option<Colour>,
        anyway: bool,
    ) -> Result<Option<String>> {
        let puzzle = Puzzle::new(
            self.puzzle.start().clone(),
            self.puzzle.goal().clone(),
            rules,
        )?;
        let turn = turn.unwrap_or(Colour::White);
        let first = if self.moves.len().is_multiple_of(2) {
            turn
        } else {
            !turn
        };
        let begun = puzzle.at(self.begun.start().clone(), first)?;
        let replay = begun.check(&self.moves);
        let (begun, moves) = match replay.illegal {
            None => (begun, self.moves.clone()),
            Some(_) if anyway => (puzzle.at(self.now.start().clone(), turn)?, Vec::new()),
            Some(illegal) => {
                let (number, made) = (replay.played + 1, self.moves[replay.played]);
                return Ok(Some(format!(
                    "your move {number}, {made}, would be illegal: {illegal}"
                )));
            }
        };
        self.grade = self.grade.filter(|_| puzzle == self.puzzle);
        (self.puzzle, self.begun) = (puzzle, begun);
        self.replay(moves).map(|()| None)
    }

    pub(super) fn generate(&mut self, difficulty: &str, search: &Search) -> Result<()> {
        let grade = grade(difficulty)?;
        let (size, rules) = (self.puzzle.start().size(), self.puzzle.rules());
        let generator = Generator::graded(size, self.kind(), rules, grade)?;
        for invention in generator.batch(1, self.seed, &search.watch) {
            self.start(
                invention.map_err(|error| search.refusal(error))?.puzzle,
                Some(grade),
            );
        }
        Ok(())
    }
}
