//! A puzzle from its arguments, and a puzzle as arguments again.

use piece_cover::{Army, Kind, Opponent, Position, Puzzle, Topology};
use piece_cover::{PuzzleError, Square};
use puzzle_board::{Legend, Region, Setup};

use super::board::{BoardArguments, BoardFlags};
use super::question::{Aim, Task};
use super::words::rule_names;
use crate::arguments::Arguments;
use crate::read::{self, Source};
use crate::refusal::Refusal;

/// The value of `--against` that gives Black the army of White.
const SAME: &str = "same";

/// A puzzle of `cover` or `place` as it is typed. Each text is the value of the flag of that name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleArguments {
    /// The command, with its rules.
    pub task: Task,
    /// The board.
    pub board: BoardArguments,
    /// The walls and pieces that stand already.
    pub given: Option<String>,
    /// The army.
    pub pieces: Option<String>,
    /// Black's army, or `same`.
    pub against: Option<String>,
}

/// A puzzle that has been read, and what is sought in it. Its army may not fit its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posed {
    pub(super) task: Task,
    pub(super) given: Setup,
    pub(super) army: Army,
    pub(super) opponent: Option<Opponent>,
    pub(super) aim: Aim,
}

impl PuzzleArguments {
    /// Reads the puzzle, and the piece that `aim` names.
    pub fn read(&self, source: &impl Source, aim: Aim<&str>) -> Result<Posed, Refusal> {
        let (posed, flags) = self.read_with_flags(source, aim)?;
        flags.check_kind(&posed.given.position).map(|()| posed)
    }

    /// The same with the flags of its board, which also say how to read an answer.
    pub(super) fn read_with_flags(
        &self,
        source: &impl Source,
        aim: Aim<&str>,
    ) -> Result<(Posed, BoardFlags), Refusal> {
        let legend = self.board.legend()?;
        let army = match &self.pieces {
            Some(text) => read::army(source, "--pieces", text, &legend)?,
            None => Army::new(),
        };
        let opponent = opponent(source, self.against.as_deref(), &legend)?;
        let mut posed = Posed {
            task: self.task,
            given: Setup::default(),
            aim: aim.read(&legend)?,
            army,
            opponent,
        };
        let flags = self.board.read(source, posed.kinds())?;
        posed.given = flags.given(source, self.given.as_deref())?;
        posed.given.quotas.times.take_if(|_| !self.task.is_cover());
        if posed.given.two_sides {
            posed.opponent.get_or_insert(Opponent::Army(Army::new()));
        }
        posed.given.two_sides = posed.opponent.is_some();
        Ok((posed, flags))
    }

    /// Reads the board, and the army if one is named, for `what` knows only orthodox puzzles.
    pub fn read_orthodox(
        &self,
        source: &impl Source,
        what: &str,
    ) -> Result<(Position, Option<Army>), Refusal> {
        let posed = self.read(source, Aim::Solutions)?;
        let given = &posed.given;
        let (letters, placed) = (given.position.legend(), posed.kinds());
        let fairy = (placed.into_iter().chain(letters.kinds())).find(|own| own.is_fairy());
        let barred = match self.board.keep_off {
            Some(_) => "--keep-off",
            None => "--stand-on",
        };
        let topology = given.position.topology();
        let wider = [
            (!self.board.define.is_empty()).then(|| "--define".into()),
            fairy.map(|fairy| fairy.plural()),
            (topology != Topology::Flat).then(|| format!("--{topology}")),
            given.stand_on.as_ref().map(|_| barred.into()),
            given.targets.as_ref().map(|_| "--targets".into()),
            given.two_sides.then(|| "two sides".into()),
            (given.quotas.named().next()).map(|(name, _)| format!("--{name}")),
        ];
        match wider.into_iter().flatten().next() {
            None => Ok((
                posed.given.position,
                self.pieces.as_ref().and(Some(posed.army)),
            )),
            Some(wider) => Err(only_orthodox(what, &wider)),
        }
    }
}

/// The refusal of a flag or a piece of the wider family by `what`.
pub fn only_orthodox(what: &str, wider: &str) -> Refusal {
    Refusal::new(format_args!(
        "{what} knows only the six chess pieces on a flat board, so it does not take {wider}"
    ))
}

/// Reads the value of `--against`.
pub(super) fn opponent(
    source: &impl Source,
    against: Option<&str>,
    legend: &Legend,
) -> Result<Option<Opponent>, Refusal> {
    let read = |text: &str| match text.trim().eq_ignore_ascii_case(SAME) {
        true => Ok(Opponent::Same),
        false => read::army(source, "--against", text, legend).map(Opponent::Army),
    };
    against.map(read).transpose()
}

/// The puzzle of `task` on `given`, its marked squares and its quotas, with no army yet.
pub(super) fn puzzle(given: &Setup, task: Task) -> Result<Puzzle, PuzzleError> {
    let (position, army) = (given.position.clone(), Army::new());
    let puzzle = match task {
        Task::Cover(rules) => Puzzle::cover(position, army, rules),
        Task::Place { xray } => Puzzle::place(position, army)?.with_xray(xray),
    }?;
    let mut quotas = given.quotas.clone();
    quotas.times.take_if(|_| !task.is_cover());
    let puzzle = puzzle.with_quotas(quotas)?;
    let puzzle = (given.targets.clone().into_iter()).try_fold(puzzle, Puzzle::targeting)?;
    (given.stand_on.clone().into_iter()).try_fold(puzzle, Puzzle::standing_on)
}

impl Posed {
    /// The kinds of the pieces that may be placed.
    pub(super) fn kinds(&self) -> Vec<Kind> {
        let counts = self
            .army
            .counts()
            .chain(self.black().into_iter().flat_map(Army::counts));
        let kinds = counts.map(|(kind, _)| kind);
        kinds.chain(self.aim.piece().copied()).collect()
    }

    /// Black's army, if it has one of its own.
    fn black(&self) -> Option<&Army> {
        self.opponent.as_ref()?.army()
    }

    /// Whether there is nothing to place.
    pub fn is_empty(&self) -> bool {
        self.kinds().is_empty()
    }

    /// The pieces that a solution has beyond the army and the given ones, on one side.
    pub(super) fn added(&self, found: &Position) -> usize {
        let sides = 1 + usize::from(self.opponent == Some(Opponent::Same));
        let fixed = self.given.position.pieces().len() + self.black().map_or(0, Army::len);
        (found.pieces().len() - fixed) / sides - self.army.len()
    }

    /// A position of this puzzle, with all that its legend tells.
    pub(super) fn setup(&self, position: &Position) -> Setup {
        let mut setup = self.given.clone();
        setup.position = position.clone();
        // A given piece may stand where the army may not, and `check` cannot tell them apart.
        if let Some(allowed) = &mut setup.stand_on {
            allowed.extend(self.given.position.pieces().map(|(square, _)| square));
        }
        setup
    }

    /// The puzzle as the solver takes it.
    pub fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let mut puzzle = puzzle(&self.given, self.task)?;
        // The armies come last, so that an error counts only the squares that they may use.
        if let Some(opponent) = self.opponent.clone() {
            puzzle = puzzle.against(opponent)?;
        }
        let puzzle = puzzle.with_army(self.army.clone())?;
        match self.aim {
            Aim::Any {
                piece,
                by_size: true,
            } => Ok(puzzle.with_any(piece)?.by_size()),
            Aim::Any { piece, .. } => puzzle.with_any(piece),
            _ => Ok(puzzle),
        }
    }

    /// Adds the flags that pose the puzzle and its aim.
    pub(super) fn arguments(&self, command: Arguments) -> Arguments {
        let Setup { position, .. } = &self.given;
        let (size, topology) = (position.size(), position.topology());
        let is_bare = position.pieces().len() == 0 && !position.board().has_walls();
        let region = |squares: &Option<Vec<Square>>| Some(Region::of(size, squares.clone()?));
        let against = (self.opponent.as_ref())
            .map(|_| self.black().map_or_else(|| SAME.into(), Army::to_string));
        let define = |command: Arguments, letter| command.option("--define", Some(letter));
        let command = (self.definitions().into_iter().fold(command, define))
            .option("--pieces", Some(&self.army).filter(|army| !army.is_empty()))
            .option("--against", against)
            .option("--board", Some(size))
            .flag(&format!("--{topology}"), topology != Topology::Flat)
            .option("--given", (!is_bare).then_some(position))
            .option("--stand-on", region(&self.given.stand_on))
            .option("--targets", region(&self.given.targets))
            .rules(&rule_names(self.task.rules()));
        let quota =
            |command: Arguments, (name, text)| command.option(&format!("--{name}"), Some(text));
        self.aim
            .pose(self.given.quotas.named().fold(command, quota))
    }

    /// What `--define` must say: the moves of each piece without a name, and the letter of each
    /// named one that is only given.
    fn definitions(&self) -> Vec<String> {
        let (placed, given) = (self.kinds(), self.given.position.legend());
        let named = given
            .kinds()
            .filter(|own| own.name().is_some() && !placed.contains(own));
        let named = Vec::from_iter(named.map(|own| format!("{}={own}", own.letter())));
        let all: Legend = given.with_all(placed).unwrap_or(given);
        [all.definitions(), named].concat()
    }
}

/// The command that poses a cover of a whole board.
pub(super) fn command(puzzle: &Puzzle) -> Arguments {
    let posed = Posed {
        task: Task::Cover(puzzle.rules()),
        given: puzzle.given().clone().into(),
        army: puzzle.army().clone(),
        opponent: None,
        aim: Aim::Solutions,
    };
    posed.arguments(Arguments::new("cover"))
}
