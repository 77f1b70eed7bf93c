//! `cargo xtask proofs`: solvers that share no code with ours answer our exports as we do.
//!
//! CaDiCaL takes the CNF and CBC the LP. A position that either finds must be one that we list, and
//! where we list none, `rate` must accept CaDiCaL's proof.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use piece_cover::{Army, Puzzle};
use piece_cover::{Export, Kind, Rules, Size, Watch};
use serde_json::Value;

use crate::workspace::{self, command};

/// Pairs of puzzles, the first with solutions and the second without. Where a pair is about a rule
/// or about blocking, that alone makes its second puzzle impossible.
const PUZZLES: &[[&str; 2]] = &[
    ["cover --queens 3 --board 6", "cover --queens 2 --board 6"],
    [
        "cover --pieces Q+2B --board 5 --xray",
        "cover --pieces Q+2B --board 5",
    ],
    [
        "cover --pieces 3Q --board 5 --guarded",
        "cover --pieces 2Q+P --board 5 --guarded",
    ],
    [
        "cover --pieces Q+2R --board 5 --peaceful",
        "cover --pieces Q+3B --board 5 --peaceful",
    ],
    [
        "cover --pieces Q+2B+N --board 5 --opposite-bishops",
        "cover --pieces Q+2B --board 5 --xray --opposite-bishops",
    ],
    [
        "cover --pieces 2Q+N --given ...../.#.../...#./...../..p..",
        "cover --pieces 2Q --given ...../.#.../...#./...../..p..",
    ],
    ["place --queens 8", "place --queens 3 --board 3"],
    [
        "place --pieces 2empress --against same --board 4",
        "place --pieces 3empress --against same --board 3",
    ],
    [
        "place --pieces 2Q+R --board 3x4 --attacks 2",
        "place --queens 6 --board 4 --attacks 1",
    ],
    [
        "place --rooks 3 --board 1x3 --attacks 2 --xray",
        "place --rooks 3 --board 1x3 --attacks 2",
    ],
    [
        "cover --pieces 3Q+R+N --given ..../.#../..../.... --times 2..",
        "cover --pieces 2Q+R --given ..../.#../..../.... --times 2..",
    ],
    [
        "cover --pieces 5wazir --board 5 --torus --times 1",
        "cover --pieces 5wazir --board 5 --cylinder --times 1",
    ],
    [
        "place --pieces 2K+2N --per-rank 1 --per-region ..2 --regions AABB/AABB/CCDD/CCD.",
        "place --kings 4 --per-rank 1 --per-file 1 --regions ABCC/DDDC/DDDC/DDDC",
    ],
];

/// Optima, whose exports must be refuted. No 7 peaceful knights cover 5×5, though 5 and 8 do.
const OPTIMA: &[&str] = &[
    "cover --fewest knight --board 5 --peaceful",
    "cover --fewest bishop --pieces Q+B --board 5",
    "cover --fewest king --board 3 --peaceful --guarded",
    "place --most empress --board 5",
    "place --most queen --attacks 1 --board 4",
    "cover --fewest king --times 2.. --board 4",
    "place --most queen --against same --board 4",
];

/// Pieces on their squares, such as `Qa1`.
type Pieces = BTreeSet<String>;

pub(crate) fn run() -> Result<()> {
    let sixtyfour = workspace::build_sixtyfour("test")?;
    let folder = tempfile::tempdir()?;
    for &[possible, impossible] in PUZZLES {
        for (puzzle, is_possible) in [(possible, true), (impossible, false)] {
            let exports = Exports::write(&sixtyfour, puzzle, folder.path())?;
            (exports.compare(is_possible)).with_context(|| format!("sixtyfour {puzzle}"))?;
            let verdict = if is_possible { "solved" } else { "refuted" };
            println!("CaDiCaL and CBC {verdict}: {puzzle}");
        }
    }
    solve_a_range(&sixtyfour, folder.path())?;
    for optimum in OPTIMA {
        let mut exports = Exports::write(&sixtyfour, optimum, folder.path())?;
        // What we list are the optimal positions, which the export leaves out.
        exports.solutions.clear();
        (exports.compare(false)).with_context(|| format!("sixtyfour {optimum}"))?;
        println!("CaDiCaL and CBC find nothing better: {optimum}");
    }
    // The last proof must not pass for a puzzle that has solutions, or the checker checks nothing.
    let exports = Exports::write(&sixtyfour, PUZZLES[0][0], folder.path())?;
    ensure!(!exports.is_proved()?, "rate accepts a false proof");
    Ok(())
}

/// A range that takes in the optimum must be solved, or its refutation would show nothing.
fn solve_a_range(sixtyfour: &Path, folder: &Path) -> Result<()> {
    let exports = Exports::write(sixtyfour, OPTIMA[0], folder)?;
    let rules = Rules::default().peaceful(true);
    let puzzle = Puzzle::cover(Size::new(5, 5)?, Army::new(), rules)?;
    for (format, file) in [(Export::Cnf, "puzzle.cnf"), (Export::Lp, "puzzle.lp")] {
        let (adding, mut text) = (Some((Kind::Knight, 0..6)), String::new());
        puzzle.export(format, adding, &mut text, &Watch::new())?;
        fs::write(folder.join(file), text)?;
    }
    exports.compare(true).context("fewer than 6 knights")?;
    println!("CaDiCaL and CBC solved: fewer than 6 peaceful knights on 5x5");
    Ok(())
}

/// A folder that holds `puzzle.cnf` and `puzzle.lp`, and our own answer to that puzzle.
struct Exports<'a> {
    folder: &'a Path,
    /// The variables of the CNF that stand for pieces: a number, and the piece on its square.
    variables: Vec<(String, String)>,
    /// Without the given pieces.
    solutions: Vec<Pieces>,
}

impl<'a> Exports<'a> {
    fn write(sixtyfour: &Path, puzzle: &str, folder: &'a Path) -> Result<Self> {
        let ask = |question| command(sixtyfour, &format!("{puzzle} {question}"));
        let cnf = printed(&mut ask("--export cnf"), &[0])?;
        let lp = printed(&mut ask("--export lp"), &[0])?;
        fs::write(folder.join("puzzle.cnf"), &cnf)?;
        fs::write(folder.join("puzzle.lp"), lp)?;
        let variables = cnf.lines().filter_map(|line| {
            let (number, piece) = line.strip_prefix("c piece ")?.split_once(' ')?;
            Some((number.to_owned(), piece.to_owned()))
        });
        let mut exports = Self {
            folder,
            variables: variables.collect(),
            solutions: Vec::new(),
        };
        for item in printed(&mut ask("--all --json"), &[0, 1])?.lines() {
            let item: Value = serde_json::from_str(item)?;
            let pieces = item["pieces"].as_array().context("no pieces were listed")?;
            let solution = exports.pieces(|_, piece| pieces.contains(&piece.into()));
            exports.solutions.push(solution);
        }
        Ok(exports)
    }

    /// The pieces whose variable, by its number or its name, is true.
    fn pieces(&self, is_true: impl Fn(&str, &str) -> bool) -> Pieces {
        let standing = self.variables.iter().filter(|(n, name)| is_true(n, name));
        standing.map(|(_, name)| name.clone()).collect()
    }

    fn compare(&self, is_possible: bool) -> Result<()> {
        let listed = self.solutions.len();
        ensure!((listed > 0) == is_possible, "we list {listed} solutions");
        for (solver, found) in [("CaDiCaL", self.cadical()?), ("CBC", self.cbc()?)] {
            match found {
                Some(pieces) if self.solutions.contains(&pieces) => {}
                Some(pieces) => bail!("{solver} finds {pieces:?}, which we do not list"),
                None => ensure!(!is_possible, "{solver} finds none of our solutions"),
            }
        }
        ensure!(is_possible || self.is_proved()?, "rate rejects the proof");
        Ok(())
    }

    fn ask(&self, program: &str, arguments: &str, codes: &[i32]) -> Result<String> {
        printed(command(program, arguments).current_dir(self.folder), codes)
    }

    /// CaDiCaL's solution. If there is none, it leaves its proof in `proof.drat`.
    fn cadical(&self) -> Result<Option<Pieces>> {
        let answer = self.ask("cadical", "-q puzzle.cnf proof.drat", &[10, 20])?;
        let values = answer.lines().filter_map(|line| line.strip_prefix("v "));
        let literals: Vec<_> = values.flat_map(str::split_whitespace).collect();
        let model = || self.pieces(|number, _| literals.contains(&number));
        Ok(answer.starts_with("s SATISFIABLE").then(model))
    }

    fn is_proved(&self) -> Result<bool> {
        let answer = self.ask("rate", "puzzle.cnf proof.drat", &[0, 1])?;
        Ok(answer.lines().any(|line| line == "s VERIFIED"))
    }

    /// CBC's solution. Its exit code says nothing, so a missing file is the sign of a failure.
    fn cbc(&self) -> Result<Option<Pieces>> {
        let log = self.ask("cbc", "puzzle.lp solve solution answer.txt", &[0])?;
        let file = self.folder.join("answer.txt");
        let answer = fs::read_to_string(&file).with_context(|| format!("CBC says:\n{log}"))?;
        fs::remove_file(file)?;
        // After the verdict, each line has a variable's number, name, value and cost.
        let is_one = |_: &str, name: &str| {
            answer.lines().any(|line| {
                let cells = line.split_whitespace().skip(1).take(2);
                cells
                    .map(|cell| cell.trim_start_matches('_'))
                    .eq([name, "1"])
            })
        };
        match answer.split(" - ").next() {
            Some("Optimal") => Ok(Some(self.pieces(is_one))),
            Some("Infeasible" | "Integer infeasible") => Ok(None),
            _ => bail!("CBC reaches no verdict:\n{log}"),
        }
    }
}

/// What a program prints that gives its verdict as one of these exit `codes`.
fn printed(command: &mut Command, codes: &[i32]) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = (command.output())
        .with_context(|| format!("cannot start {program}, which `.ci/run proofs` installs"))?;
    let (status, errors) = (output.status, String::from_utf8_lossy(&output.stderr));
    let is_verdict = status.code().is_some_and(|code| codes.contains(&code));
    ensure!(is_verdict, "{program} failed: {status}\n{errors}");
    Ok(String::from_utf8(output.stdout)?)
}
