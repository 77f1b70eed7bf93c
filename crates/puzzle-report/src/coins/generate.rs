//! `generate coins`: practice boards with keys.

use std::iter;

use coin_escape::{Board, Game, Puzzle, Rules, Section, Watch};
use puzzle_diagram::{Diagram, Sheet, Terminal};
use serde_json::{Value, json};

use super::drawing::{self, worked_out};
use super::drill::Role;
use super::setting::{Halt, Setting};
use super::words;
use crate::arguments::Arguments;
use crate::batch::{Address, Entry, Order, Recipe, Shortfall};
use crate::refusal::Refusal;
use crate::report::Json;

/// The recipe for practice boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    puzzle: Puzzle,
    role: Role,
}

/// A game, and the prisoner who is asked about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    game: Game,
    /// Whether that is the second prisoner.
    reads: bool,
}

impl Generator {
    /// Boards of the size and rules of `setting`, for the prisoner of `role`.
    pub fn new(setting: &Setting, role: Role) -> Result<Self, Halt> {
        let puzzle = setting.puzzle(Arguments::new("generate coins"))?;
        Ok(Self { puzzle, role })
    }

    fn deal(&self, order: &Order) -> Result<impl Iterator<Item = Game> + use<>, Refusal> {
        if order.is_drawn() && !drawing::is_small(self.puzzle) {
            return Err(Refusal::new(format!(
                "a sheet holds boards of up to {0}x{0} squares; give a smaller --board",
                drawing::WIDEST
            )));
        }
        self.puzzle
            .batch(order.size, order.seed)
            .map_err(Refusal::new)
    }
}

impl Recipe for Generator {
    type Item = Exercise;

    fn items<'a>(
        &'a self,
        order: &'a Order,
        watch: &'a Watch,
    ) -> impl Iterator<Item = Result<Exercise, Shortfall>> {
        let exercise = |(nth, game): (usize, Game)| Exercise {
            game,
            reads: self.role == Role::Second || self.role == Role::Both && nth % 2 == 1,
        };
        let mut games = self
            .deal(order)
            .map(|games| games.enumerate().map(exercise));
        iter::from_fn(move || match &mut games {
            Err(refusal) => Some(Err(Shortfall::Refused(refusal.clone()))),
            Ok(games) => games.next().map(|game| match watch.is_stopped() {
                true => Err(Shortfall::Stopped(STOPPED.into())),
                false => Ok(game),
            }),
        })
    }

    fn json(&self, Exercise { game, reads }: &Exercise) -> Value {
        let mut item = json!({
            "board": game.board().to_string(),
            "key": game.key(),
            "convention": self.puzzle.rules().convention().to_string(),
            "flip": flip(game),
        });
        match self.puzzle.rules() {
            Rules::MayPass => item["may_pass"] = true.into(),
            Rules::Dice(sides) => item["sides"] = sides.into(),
            _ => {}
        }
        if *reads {
            item["flipped"] = game.solve().board.to_string().into();
        }
        item
    }

    fn question(&self, number: usize, item: &Exercise, terminal: Terminal) -> String {
        let (game, key) = (&item.game, words::square(self.puzzle, item.game.key()));
        let caption = match item.reads {
            true => format!("{number}. Where is the key?"),
            false => format!("{number}. The key is under {key}"),
        };
        match (drawing::is_small(self.puzzle), item.reads) {
            (true, _) => item.board().caption(caption).text(terminal),
            (false, true) => format!("{caption}\n{}\n", game.solve().board),
            (false, false) => format!("{caption}\n{}\n", game.board()),
        }
    }

    fn answers_heading(&self) -> String {
        format!("Answers, for {}:\n", words::puzzle(self.puzzle))
    }

    fn answer(&self, number: usize, Exercise { game, reads }: &Exercise) -> String {
        match reads {
            true => format!(
                "{number}. The key is under {}.\n",
                words::square(self.puzzle, game.key())
            ),
            false => format!(
                "{number}. The first prisoner {}.\n",
                words::choice(self.puzzle, flip(game))
            ),
        }
    }

    fn reasons(&self, item: &Exercise) -> (String, Json) {
        let line = |section| {
            let [name, count] =
                [words::section, words::count].map(|say| say(self.puzzle, &section));
            format!("{name}; {count}, worth {}", section.worth)
        };
        let lines = Vec::from_iter(worked_out(&item.seen()).map(line));
        (
            lines.join("\n"),
            Json::from_iter([("reasons".into(), lines.into())]),
        )
    }

    fn address(&self, item: &Exercise) -> Result<Address, Refusal> {
        let rules = self.puzzle.rules();
        if matches!(rules, Rules::MayPass | Rules::Dice(_)) || !drawing::is_small(self.puzzle) {
            return Err(Refusal::new(format!(
                "the playground has plain coins, up to {0}x{0}; leave --site out",
                drawing::WIDEST
            )));
        }
        // What is sealed is how the key differs from the reading.
        let (role, key) = match item.reads {
            true => ("second", ("sealed", "0".into())),
            false => ("first", ("key", item.game.key().to_string())),
        };
        let (convention, board) = (rules.convention().to_string(), item.seen().to_string());
        Ok(Address(
            "coins",
            vec![
                ("role", role.into()),
                ("convention", convention),
                ("board", board),
                key,
            ],
        ))
    }

    fn heading(&self, _: &[Entry<Exercise>]) -> [String; 2] {
        let story = words::story(self.puzzle).replace('\n', " ");
        [
            "The impossible chessboard".into(),
            format!("{}\n{story}", words::puzzle(self.puzzle)),
        ]
    }

    fn boards(&self, number: usize, item: &Exercise) -> Vec<Diagram> {
        let words::Nouns { coin, flip, .. } = words::nouns(self.puzzle);
        let task = match item.reads {
            true => "Where is the key?".into(),
            false => format!(
                "The key is under {}: which {coin} do you {flip}?",
                item.game.key()
            ),
        };
        let board = drawing::numbered(item.board(), self.puzzle);
        vec![
            item.working(board, false)
                .caption(format!("{task}\nPuzzle {number}")),
        ]
    }

    fn worksheet(&self, sheet: Sheet, entries: &[Entry<Exercise>]) -> Sheet {
        let mut method = vec![words::plan(self.puzzle).replace('\n', " ")];
        method
            .extend((self.role != Role::Second).then(|| words::first_prisoners_task(self.puzzle)));
        method.extend((self.role != Role::First).then(|| SECOND_PRISONERS_TASK.into()));
        (sheet.panels(entries.iter().flat_map(|entry| entry.boards.clone())))
            .page("The method")
            .words(&method.join("\n"))
            .panels(drawing::map(entries[0].item.game.board()))
    }

    fn solution(&self, number: usize, item: &Exercise) -> Diagram {
        let Exercise { game, reads } = item;
        let (diagram, answer) = if *reads {
            let board = game.solve().board;
            (
                drawing::named(&board),
                format!("The board reads {}", words::reading(&board)),
            )
        } else {
            let (reading, choice) = (
                words::reading(game.board()),
                words::choice(self.puzzle, flip(game)),
            );
            let diagram = (flip(game).into_iter()).fold(drawing::game(game), Diagram::flip);
            (
                diagram,
                format!("The board reads {reading}\nThe first prisoner {choice}"),
            )
        };
        (item.working(drawing::numbered(diagram, self.puzzle), true))
            .caption(format!("Answer {number}\n{answer}"))
    }
}

impl Exercise {
    /// The coins that the prisoner reads.
    fn seen(&self) -> Board {
        match self.reads {
            true => self.game.solve().board,
            false => self.game.board().clone(),
        }
    }

    /// `diagram` with a column of boxes for each section. Only an answer has them filled in.
    fn working(&self, diagram: Diagram, is_answer: bool) -> Diagram {
        let (seen, digits) = (self.seen(), self.game.solve().digits);
        let sections = Vec::from_iter(worked_out(&seen));
        let row = |is_shown: bool, value: &dyn Fn(&Section) -> u64| {
            let words = |section| is_shown.then(|| value(section).to_string());
            Vec::from_iter(sections.iter().map(|it| words(it).unwrap_or_default()))
        };
        let digit = |section: &Section| {
            let digit = digits.iter().find(|digit| digit.section == section.index);
            digit.expect("each section has a digit")
        };
        let diagram = (diagram.boxes("section", row(true, &|it| it.index as u64)))
            .boxes("worth", row(true, &|it| it.worth as u64))
            .boxes(
                words::nouns(seen.puzzle()).heads,
                row(is_answer, &|it| it.count),
            )
            .boxes("digit", row(is_answer, &|it| it.digit as u64));
        match self.reads {
            true => diagram,
            false => (diagram.boxes("must be", row(is_answer, &|it| digit(it).wanted as u64)))
                .boxes("change", row(is_answer, &|it| digit(it).change as u64)),
        }
    }

    /// What the prisoner sees.
    fn board(&self) -> Diagram {
        match self.reads {
            true => drawing::board(&self.game.solve().board),
            false => drawing::game(&self.game),
        }
    }
}

const SECOND_PRISONERS_TASK: &str = "As the second prisoner, add up what the digits are worth: that is the number of the key's square.";
const STOPPED: &str = "the batch was stopped before it was finished";

/// The first prisoner's choice, without the working that [`Game::solve`] adds.
fn flip(game: &Game) -> Option<usize> {
    let flip = game.board().flip_for(game.key());
    flip.expect("the key of a game is on its board")
}
