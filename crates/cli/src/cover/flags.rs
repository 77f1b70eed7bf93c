//! The flags that pose a covering puzzle, read into the library's values.

use piece_cover::{Army, Kind, Position, Quota, Quotas, Rules, Size};
use puzzle_board::Topology;
use puzzle_report::Refusal;
use puzzle_report::cover::{Aim, BoardArguments, Posed, PuzzleArguments, Task};
use puzzle_report::read::Literal;

use crate::input::PairsFlag;

use crate::input::TextOrFile;

/// An army in plain words, or else by its flags.
#[derive(clap::Args)]
pub(super) struct TypedArmy {
    /// The army, such as 4Q+B or eight queens
    #[arg(value_name = "ARMY", help_heading = "The army to place")]
    army: Vec<String>,
    #[command(flatten)]
    flags: ArmyFlags,
}

impl TypedArmy {
    /// The army as `--pieces` would name it, if there is one.
    pub(super) fn typed(&self) -> Option<String> {
        let words = (!self.army.is_empty()).then(|| self.army.join(" "));
        words.or_else(|| self.flags.typed())
    }

    /// Reads the pieces of a puzzle that has this army, but no position, so no file either.
    pub(super) fn outline(
        &self,
        (mut puzzle, aim): (PuzzleArguments, Aim<&str>),
    ) -> Result<Posed, Refusal> {
        puzzle.given = None;
        puzzle.board = BoardArguments {
            board: puzzle.board.board,
            define: puzzle.board.define,
            ..BoardArguments::default()
        };
        puzzle.read(&Literal, aim).map_err(|refusal| {
            match refusal.to_string().strip_prefix("--pieces: ") {
                Some(cause) if !self.army.is_empty() => Refusal::new(cause),
                _ => refusal,
            }
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The army to place")]
struct ArmyFlags {
    /// The whole army at once, such as 4Q+B, QQQQB or '10 amazons'
    #[arg(long, value_name = "ARMY")]
    pieces: Option<String>,
    /// So many queens
    #[arg(long, value_name = "N", value_parser = pieces, allow_negative_numbers = true)]
    queens: Option<usize>,
    /// So many rooks
    #[arg(long, value_name = "N", value_parser = pieces, allow_negative_numbers = true)]
    rooks: Option<usize>,
    /// So many bishops
    #[arg(long, value_name = "N", value_parser = pieces, allow_negative_numbers = true)]
    bishops: Option<usize>,
    /// So many knights
    #[arg(long, value_name = "N", value_parser = pieces, allow_negative_numbers = true)]
    knights: Option<usize>,
    /// So many kings
    #[arg(long, value_name = "N", value_parser = pieces, allow_negative_numbers = true)]
    kings: Option<usize>,
    /// So many white pawns
    #[arg(long, value_name = "N", value_parser = pieces, allow_negative_numbers = true)]
    pawns: Option<usize>,
}

/// Reads a number of pieces.
pub(super) fn pieces(text: &str) -> Result<usize, String> {
    let most = Size::LIMIT * Size::LIMIT;
    let number = text.trim().parse().ok().filter(|number| *number <= most);
    number.ok_or_else(|| format!("write a number of pieces from 0 to {most}, such as 4"))
}

impl ArmyFlags {
    fn counts(&self) -> [Option<usize>; 6] {
        [
            self.kings,
            self.queens,
            self.rooks,
            self.bishops,
            self.knights,
            self.pawns,
        ]
    }

    /// The army as `--pieces` would name it, if any flag was given.
    fn typed(&self) -> Option<String> {
        let mut army = None;
        for (kind, count) in Kind::ALL.into_iter().zip(self.counts()) {
            let Some(count) = count else { continue };
            army = Some(army.unwrap_or_else(Army::new).with(count, kind));
        }
        army.map(|army| army.to_string()).or(self.pieces.clone())
    }
}

/// The flags that say how a position is to be read.
#[derive(clap::Args)]
#[command(next_help_heading = "The board")]
struct ReadingFlags {
    /// N or ROWSxCOLUMNS, up to 1024x1024 [default: 8, or the size of a grid or FEN]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    board: Option<Size>,
    /// The piece in a grid of W and B [default: bishop], a matrix of 0 and 1, or a permutation
    #[arg(long, value_name = "PIECE")]
    kind: Option<String>,
    /// The one mark of a grid that selects a square, or is the piece of --kind
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    mark: Option<char>,
    #[command(flatten)]
    pairs: PairsFlag,
}

impl ReadingFlags {
    fn arguments(&self) -> BoardArguments {
        BoardArguments {
            board: self.board,
            kind: self.kind.clone(),
            mark: self.mark,
            pairs: self.pairs.pairs,
            ..BoardArguments::default()
        }
    }
}

/// The same, with the boards and pieces of the wider family.
#[derive(clap::Args)]
#[command(next_help_heading = "The board")]
pub(super) struct NotationFlags {
    #[command(flatten)]
    reading: ReadingFlags,
    /// The last file is next to the first
    #[arg(long)]
    cylinder: bool,
    /// The last file is next to the first, and so is the last rank
    #[arg(long)]
    torus: bool,
    /// Pieces may stand only here: a1,b2,c1:d4, light, dark, rim, diagonal, a grid, a file, or -
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    stand_on: Option<String>,
    /// Pieces may not stand here; attacks pass over, and the squares still need cover
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    keep_off: Option<String>,
    /// Only these squares need cover
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    targets: Option<String>,
    /// The letter X is this piece: a name or Betza's notation, such as X=QN; may be repeated
    #[arg(long, value_name = "X=MOVES")]
    define: Vec<String>,
    /// So many pieces stand on each rank: 2, 1..3, 2.. or ..1, ends included
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = QUOTAS)]
    per_rank: Option<Quota>,
    /// So many pieces stand on each file
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = QUOTAS)]
    per_file: Option<Quota>,
    /// Equal marks make a region, and . is in none: a grid such as AAB/ACB/CCB, a file, or -
    #[arg(long, value_name = "GRID", help_heading = QUOTAS)]
    regions: Option<String>,
    /// So many pieces stand in each region [default: 1]
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = QUOTAS)]
    per_region: Option<Quota>,
    /// Each piece attacks so many others; this takes the place of peace
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = QUOTAS)]
    attacks: Option<Quota>,
}

const QUOTAS: &str = "Quotas";

/// The one quota that only a cover has.
#[derive(clap::Args)]
pub(super) struct TimesFlag {
    /// So many pieces control each square [default: 1..]
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true, help_heading = QUOTAS)]
    pub(super) times: Option<Quota>,
}

impl NotationFlags {
    pub(super) fn arguments(&self) -> BoardArguments {
        let cylinder = self.cylinder.then_some(Topology::Cylinder);
        let mut quotas = Quotas::default();
        (quotas.per_rank, quotas.per_file) = (self.per_rank, self.per_file);
        (quotas.per_region, quotas.attacks) = (self.per_region, self.attacks);
        BoardArguments {
            quotas,
            regions: self.regions.clone(),
            define: self.define.clone(),
            topology: cylinder.or(self.torus.then_some(Topology::Torus)),
            stand_on: self.stand_on.clone(),
            keep_off: self.keep_off.clone(),
            targets: self.targets.clone(),
            ..self.reading.arguments()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The board")]
struct GivenFlag {
    /// Walls and pieces that stand already: a piece list, FEN or grid, a file, or -
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    given: Option<String>,
}

/// The board of a puzzle of the wider family.
#[derive(clap::Args)]
pub(super) struct BoardFlags {
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    given: GivenFlag,
}

impl BoardFlags {
    /// The puzzle of `task` for `pieces` on this board, as it was typed.
    pub(super) fn puzzle(&self, task: Task, pieces: Option<String>) -> PuzzleArguments {
        PuzzleArguments {
            task,
            board: self.notation.arguments(),
            given: self.given.given.clone(),
            pieces,
            against: None,
        }
    }
}

/// A flat board and an army of the six chess pieces.
#[derive(clap::Args)]
pub(crate) struct OrthodoxFlags {
    #[command(flatten)]
    army: ArmyFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    given: GivenFlag,
}

impl OrthodoxFlags {
    /// The board and the army, if one is named, for the command `what`.
    pub(crate) fn read(&self, what: &str) -> Result<(Position, Option<Army>), Refusal> {
        let puzzle = PuzzleArguments {
            board: self.reading.arguments(),
            given: self.given.given.clone(),
            pieces: self.army.typed(),
            ..PuzzleArguments::default()
        };
        puzzle.read_orthodox(&TextOrFile, what)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The rules")]
pub(crate) struct RuleFlags {
    /// No piece attacks another
    #[arg(long)]
    peaceful: bool,
    /// A piece does not control its own square
    #[arg(long)]
    guarded: bool,
    /// Pieces do not block
    #[arg(long)]
    xray: bool,
    /// Bishops stand on both shades
    #[arg(long)]
    opposite_bishops: bool,
}

impl RuleFlags {
    pub(crate) fn rules(&self) -> Rules {
        Rules::default()
            .peaceful(self.peaceful)
            .guarded(self.guarded)
            .xray(self.xray)
            .opposite_bishops(self.opposite_bishops)
    }
}
