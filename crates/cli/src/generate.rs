//! `sixtyfour generate`: new puzzles of each kind.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use piece_cover::{Difficulty, Kind, Size};
use puzzle_report::batch::{Order, Recipe, Site};
use puzzle_report::{Status, coins, cover, stars, swap};

use crate::coins::flags::{RoleName, SettingFlags};
use crate::cover::flags::{OrthodoxFlags, RuleFlags};
use crate::failure::Failure;
use crate::run::{Filed, Flag, Run};
use crate::{input, table};

const EXAMPLES: &str = "\
Examples:
  sixtyfour generate cover --difficulty easy
  sixtyfour generate swap --min-moves 20
  sixtyfour generate coins --batch 3
  sixtyfour generate stars --board 9";

const ANSWERS: &str = "Draw the answers into this file, and not into that of --output. \
In either name, {n} makes one file for each puzzle: --output day-{n}.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_required = true, arg_required_else_help = true)]
pub(crate) struct Generate {
    #[command(subcommand)]
    sort: Sort,
}

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "only one is ever made")]
enum Sort {
    /// Walls, given pieces and an army with exactly one solution
    Cover(Box<Cover>),
    /// Small boards with walls, on which changing sides takes long
    Swap(Swap),
    /// Practice boards of coins, with keys and answers
    Coins(Coins),
    /// Star Battle: connected regions with exactly one solution
    Stars(Stars),
}

#[derive(clap::Args)]
#[command(after_help = "\
The army flags name all the pieces of a solution. A puzzle gives as few of them as keep the solution
unique, and leaves the rest to place. Without those flags, each puzzle has pieces of its own.

Examples:
  sixtyfour generate cover
  sixtyfour generate cover --difficulty easy,medium,hard --batch 4 --output sheet.pdf
  sixtyfour generate cover --symmetric --board 6 --batch 6 --output sheet.pdf --answers key.pdf
  sixtyfour generate cover --difficulty hard --pieces 4Q+B --seed 1
  sixtyfour generate cover --peaceful --batch 20 --json")]
struct Cover {
    /// The effort of solving: no trial, one or two, up to six, or more. A list makes --batch of each
    #[arg(
        long,
        value_name = "GRADES",
        default_value = "medium",
        ignore_case = true
    )]
    #[arg(value_parser = difficulties(), value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// Make the walls on the left mirror those on the right
    #[arg(long)]
    symmetric: bool,
    #[command(flatten)]
    batch: Batch,
    /// Make the same puzzles as another run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    puzzle: OrthodoxFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let grades = || Difficulty::ALL.iter().copied();
    PossibleValuesParser::new(grades().map(Difficulty::name)).map(move |name| {
        let named = grades().find(|grade| name.eq_ignore_ascii_case(grade.name()));
        named.expect("clap passes only the names")
    })
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour generate swap --difficulty easy
  sixtyfour generate swap --min-moves 30 --board 4 --kind knight --allow-attacks --seed 1
  sixtyfour generate swap --per-side 3 --batch 6 --seed 1 --output sheet.pdf")]
struct Swap {
    /// By length: 8 to 15 moves, up to 27, up to 39, or more. A list makes --batch of each
    #[arg(long, value_name = "GRADES", ignore_case = true)]
    #[arg(value_parser = difficulties(), value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// The fewest moves that a shortest solution may have [default: 16, or half of --max-moves if less]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min_moves: Option<usize>,
    /// The most moves that it may have
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_moves: Option<usize>,
    /// The size of the board
    #[arg(long, value_name = "SIZE", default_value = swap::DEFAULT_BOARD)]
    board: Size,
    /// The piece that changes sides
    #[arg(long, value_name = "PIECE", default_value = "bishop")]
    kind: Kind,
    /// So many pieces of each colour [default: as the search finds them, mostly 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    per_side: Option<usize>,
    #[command(flatten)]
    batch: Batch,
    /// Make the same puzzles as another run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: crate::swap::flags::RuleFlags,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour generate coins --batch 3 --board 4
  sixtyfour generate coins --role second --board 4 --batch 6 --output sheet.pdf")]
struct Coins {
    /// Whose part to ask about
    #[arg(
        long,
        value_name = "PRISONER",
        default_value = "first",
        ignore_case = true
    )]
    role: RoleName,
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    flags: SettingFlags,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour generate stars
  sixtyfour generate stars --stars 2 --difficulty hard --seed 1
  sixtyfour generate stars --board 7 --difficulty easy,medium --batch 6 --output sheet.pdf")]
struct Stars {
    /// The effort of solving: one line or region at a time, counting, a few short trials, or more. A list makes --batch of each
    #[arg(
        long,
        value_name = "GRADES",
        default_value = "medium",
        ignore_case = true
    )]
    #[arg(value_parser = difficulties(), value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// The size of the board [default: 8, or 10 with two stars, and 4 more for each further star]
    #[arg(long, value_name = "SIZE")]
    board: Option<Size>,
    /// The stars in each rank, file and region
    #[arg(
        long,
        value_name = "K",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = crate::stars::so_many())]
    stars: usize,
    #[command(flatten)]
    batch: Batch,
    /// Make the same puzzles as another run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

/// The flags that every kind of puzzle has.
#[derive(clap::Args)]
struct Batch {
    /// How many puzzles to make; they differ even when turned or mirrored
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    #[arg(allow_negative_numbers = true)]
    batch: usize,
    #[arg(long, value_name = "FILE", help = table::with_braces(ANSWERS))]
    answers: Option<PathBuf>,
    /// The heading of the sheet
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Give each answer its steps
    #[arg(long)]
    reasons: bool,
    /// Give each puzzle a link and a QR code that open it in the playground at this address
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
}

impl Generate {
    pub(crate) fn files(&self) -> Filed<'_> {
        let batch = match &self.sort {
            Sort::Cover(flags) => &flags.batch,
            Sort::Swap(flags) => &flags.batch,
            Sort::Coins(flags) => &flags.batch,
            Sort::Stars(flags) => &flags.batch,
        };
        Filed::Batch(batch.answers.as_deref())
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        match self.sort {
            Sort::Cover(flags) => {
                let (given, army) = flags.puzzle.read("generate")?;
                let (grades, rules) = (&flags.difficulty, flags.rules.rules());
                let recipe = cover::Generator::new(grades, &given, army, rules, flags.symmetric)?;
                flags.batch.print(&recipe, input::seed(flags.seed), run)
            }
            Sort::Swap(flags) => {
                let rules = flags.rules.rules();
                let lengths = swap::Lengths {
                    grades: flags.difficulty,
                    least: flags.min_moves,
                    most: flags.max_moves,
                };
                let recipe =
                    swap::Generator::new(flags.board, flags.kind, rules, lengths, flags.per_side)?;
                flags.batch.print(&recipe, input::seed(flags.seed), run)
            }
            Sort::Stars(flags) => {
                let recipe = stars::Generator::new(&flags.difficulty, flags.board, flags.stars)?;
                flags.batch.print(&recipe, input::seed(flags.seed), run)
            }
            Sort::Coins(Coins { role, batch, flags }) => {
                match coins::Generator::new(&flags.setting(), role.into()) {
                    Ok(recipe) => batch.print(&recipe, flags.seed(), run),
                    Err(halt) => run.reply(&halt.into_answer()?),
                }
            }
        }
    }
}

impl Batch {
    /// Prints each puzzle as it is made, then the answers and the seed, and draws the sheet.
    fn print(&self, recipe: &impl Recipe, seed: u64, run: &Run) -> Result<Status, Failure> {
        let [sheet, answer_sheet] = run.filings(self.batch * recipe.runs())?;
        if self.title.is_some() && sheet.or(answer_sheet).is_none() {
            return Err(Failure::bad(
                "--title heads a sheet; add one, as in: --output sheet.pdf",
            ));
        }
        let order = Order {
            size: self.batch,
            seed,
            answers: !run.has(Flag::Json),
            sheet,
            answer_sheet,
            reasons: self.reasons,
            title: self.title.clone(),
            site: self.site.clone(),
        };
        let (mut stream, terminal, mut drawn) = (run.stream(), run.terminal(), Ok(()));
        let batch = run.search(|watch| {
            order.fill(recipe, watch, |entry| {
                drawn = run.draw_apart(order.apart(recipe, entry), entry.number);
                match run.has(Flag::Json) {
                    _ if drawn.is_err() => ControlFlow::Break(()),
                    true => stream.line(entry.json(recipe)),
                    false => stream.line(entry.question(recipe, terminal)),
                }
            })
        })?;
        stream.finish()?;
        let status = batch.status();
        match batch.answers {
            Some(answers) => run.print(&format!("{}\n\nSeed: {seed}\n", answers.trim_end()))?,
            None => run.note(format_args!("Seed: {seed}")),
        }
        drawn?;
        if let Some(sheet) = batch.sheet {
            run.draw(sheet.into())?;
        }
        if let Some(sheet) = batch.answer_sheet {
            run.draw_answers(sheet.into())?;
        }
        if let Some(cause) = batch.stopped {
            run.note(format_args!("error: {cause}"));
        }
        Ok(status)
    }
}
