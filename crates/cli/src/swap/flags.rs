//! The flags that pose an exchange and say where the player is.

use bishop_swap::{Classic, Colour, Kind, Rules, Size};
use puzzle_report::swap::Setup;

use crate::input::PairsFlag;

#[derive(clap::Args)]
pub(crate) struct RuleFlags {
    /// White moves first, and then the colours take turns
    #[arg(long, help_heading = "Rules")]
    alternate: bool,
    /// A piece may end its move attacked by the other colour
    #[arg(long, help_heading = "Rules")]
    allow_attacks: bool,
}

impl RuleFlags {
    pub(crate) fn rules(&self) -> Rules {
        (Rules::default().alternate(self.alternate)).allow_attacks(self.allow_attacks)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct SetupFlags {
    /// Fill the left file with white and the right with black [default: 4x5]; or the board of a
    /// --start that is a piece list
    #[arg(long, value_name = "SIZE")]
    board: Option<Size>,
    /// The piece that changes sides, and that W and B stand for in a grid [default: bishop]
    #[arg(long, value_name = "PIECE")]
    kind: Option<Kind>,
    /// A classic; --list names them
    #[arg(long, value_name = "NAME")]
    puzzle: Option<Classic>,
    /// Where the pieces start: a grid, FEN or a piece list, as text, a file or '-'
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    start: Option<String>,
    /// Where they must end, with '?' for any content [default: the colours exchanged]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    goal: Option<String>,
    #[command(flatten)]
    pub(super) pairs: PairsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    /// Go on from this position
    #[arg(long, value_name = "POSITION", help_heading = "Where the player is")]
    #[arg(allow_hyphen_values = true)]
    at: Option<String>,
    /// Go on after these moves, given as text, a file or '-'
    #[arg(long, value_name = "MOVES", help_heading = "Where the player is")]
    #[arg(allow_hyphen_values = true)]
    after: Option<String>,
    /// Who is to move, with --at and --alternate [default: white]
    #[arg(long, value_name = "COLOUR", help_heading = "Where the player is")]
    turn: Option<Colour>,
}

impl SetupFlags {
    pub(super) fn setup(self) -> Setup {
        Setup {
            board: self.board,
            kind: self.kind,
            puzzle: self.puzzle,
            start: self.start,
            goal: self.goal,
            rules: self.rules.rules(),
            at: self.at,
            after: self.after,
            pairs: self.pairs.pairs,
            turn: self.turn,
        }
    }
}
