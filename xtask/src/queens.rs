//! `cargo xtask queens`: computes and confirms the tables of the fewest queens in `docs/queens.md`.

mod records;
mod recount;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use piece_cover::{Army, Kind, Position, Puzzle, Size, Square, Watch, check};

use self::records::{Records, Rule, Term};
use self::recount::Question;
use crate::processor;

/// A board with this many classes gets no file of them.
const TOO_MANY_CLASSES: usize = 10_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The sides of the boards to compute; with none, the tables are rewritten from the records
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    sides: Vec<u8>,
    /// How the queens must stand to each other
    #[arg(long, value_enum, default_value = "plain")]
    rule: Rule,
    /// Count recorded terms again with a second program, and mark those that agree
    #[arg(long)]
    confirm: bool,
    /// Give up after so many seconds on one board
    #[arg(long, value_name = "SECONDS", default_value_t = 3600)]
    timeout: u64,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (rule, timeout) = (options.rule, Duration::from_secs(options.timeout));
    let work = if options.confirm { confirm } else { compute };
    for side in options.sides.iter().map(|&side| usize::from(side)) {
        work(rule, side, timeout).with_context(|| format!("{rule} queens on {side}×{side}"))?;
    }
    Records::read()?.update_tables(false)
}

/// Finds a term with `piece-cover`, and records it.
fn compute(rule: Rule, side: usize, timeout: Duration) -> Result<()> {
    let (start, watch) = (Instant::now(), Watch::new());
    let timer = watch.clone();
    thread::spawn(move || {
        thread::sleep(timeout);
        timer.stop();
    });
    let (queens, classes) = search(rule, side, &watch)?;
    let term = verified(rule, queens, &classes)?;
    println!("{rule} {side}: {term:?} in {:.1?}", start.elapsed());

    // Read late, so that runs for other boards can go on beside this one.
    let mut records = Records::read()?;
    records.add(rule, side, term)?;
    if records.keeps_classes(rule, side) {
        records::write_classes(rule, side, &classes)?;
    }
    records.write()
}

/// Finds a recorded term again with the second counter, and records that it agrees.
fn confirm(rule: Rule, side: usize, timeout: Duration) -> Result<()> {
    let recorded = Records::read()?.term(rule, side);
    let queens = recorded.context("there is no term to confirm")?.queens;
    ensure!(
        (1..side).contains(&queens),
        "the second counter needs fewer queens than ranks"
    );
    let (sender, receiver) = mpsc::channel();
    let (seconds, term) = processor::time(|| {
        thread::spawn(move || sender.send(recounted(rule, side, queens)).ok());
        receiver.recv_timeout(timeout)?
    })?;
    let mut records = Records::read()?;
    records.confirm(rule, side, term, seconds)?;
    println!("{rule} {side}: {term:?} confirmed in {seconds:.1} processor seconds");
    records.write()
}

/// The second counter's term, if `queens` are the fewest. Another queen spoils no solution, so it is
/// enough to refute one less.
fn recounted(rule: Rule, side: usize, queens: usize) -> Result<Term> {
    let count = |queens: usize| {
        let question = Question {
            side: side as i32,
            queens: queens as i32,
            guarded: rule == Rule::Guarded,
        };
        question.count()
    };
    ensure!(count(queens - 1) == (0, 0), "fewer than {queens} will do");
    let (solutions, classes) = count(queens);
    Ok(Term {
        queens,
        solutions,
        classes,
    })
}

/// The fewest queens, and one solution of each class. No queens, if no number will do.
fn search(rule: Rule, side: usize, watch: &Watch) -> Result<(usize, Vec<Position>)> {
    let puzzle = Puzzle::cover(Size::new(side, side)?, Army::new(), rule.rules())?;
    let Some(fewest) = puzzle.fewest(Kind::Queen, watch)? else {
        return Ok((0, Vec::new()));
    };
    let mut classes = Vec::new();
    fewest.puzzle.classes(watch, |position| {
        classes.push(position.clone());
        ControlFlow::Continue(())
    })?;
    Ok((fewest.value, classes))
}

/// Counts the solutions in `classes`, having checked each, and that no class is there twice.
fn verified(rule: Rule, queens: usize, classes: &[Position]) -> Result<Term> {
    let mut solutions = BTreeSet::new();
    for position in classes {
        let list = position.piece_list().join(" ");
        let army = position.pieces().map(|(_, piece)| piece.kind);
        ensure!(
            army.eq(vec![Kind::Queen; queens]),
            "{list} is not {queens} queens"
        );
        ensure!(
            !solutions.contains(&squares(position)),
            "the class of {list} comes twice"
        );
        for symmetry in position.board().symmetries() {
            let image = position.mapped(symmetry);
            ensure!(
                check(&image, rule.rules()).is_solution(),
                "{} is no solution",
                image.piece_list().join(" ")
            );
            solutions.insert(squares(&image));
        }
    }
    Ok(Term {
        queens,
        solutions: solutions.len(),
        classes: classes.len(),
    })
}

fn squares(position: &Position) -> Vec<Square> {
    position.pieces().map(|(square, _)| square).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kept_classes_are_solutions_and_give_the_recorded_counts() {
        let records = Records::read().unwrap();
        let kept = records
            .terms()
            .filter(|&(rule, side, _)| records.keeps_classes(rule, side));
        let kept: Vec<_> = kept.collect();
        assert!(
            kept.iter()
                .any(|&(rule, side, _)| (rule, side) == (Rule::Plain, 20))
        );
        for (rule, side, term) in kept {
            let classes = records::read_classes(rule, side).unwrap();
            assert_eq!(classes.len(), term.classes, "{rule} {side}");
            if classes.len() < 200 {
                let found = verified(rule, term.queens, &classes).unwrap();
                assert_eq!(found, term, "{rule} {side}");
            } else {
                // Checking all eight images of so many would take seconds.
                let solves = |position| check(position, rule.rules()).is_solution();
                assert!(classes.iter().all(solves), "{rule} {side}");
            }
        }
    }

    /// The records are refused if they differ from the published terms.
    #[test]
    fn the_second_counter_gives_the_published_terms() {
        let records = Records::read().unwrap();
        let plain = (2..=13).map(|side| (Rule::Plain, side));
        for (rule, side) in
            plain.chain([3, 4, 5, 6, 7, 8, 9, 10, 12].map(|side| (Rule::Guarded, side)))
        {
            let term = records.term(rule, side).unwrap();
            let found = recounted(rule, side, term.queens).unwrap();
            assert_eq!(found, term, "{rule} {side}");
        }
    }

    #[test]
    fn a_term_that_differs_is_not_confirmed() {
        let refusal = recounted(Rule::Plain, 4, 3).unwrap_err();
        assert_eq!(refusal.to_string(), "fewer than 3 will do");
        let mut records = Records::read().unwrap();
        let mut term = records.term(Rule::Plain, 20).unwrap();
        term.classes += 1;
        assert!(records.confirm(Rule::Plain, 20, term, 1.0).is_err());
    }

    #[test]
    fn the_tables_show_the_records() {
        Records::read().unwrap().update_tables(true).unwrap();
    }

    #[test]
    fn a_wrong_or_repeated_solution_is_refused() {
        let refusal = |grids: &[&str]| {
            let classes: Vec<_> = grids.iter().map(|grid| grid.parse().unwrap()).collect();
            verified(Rule::Plain, 1, &classes).unwrap_err().to_string()
        };
        assert_eq!(refusal(&[".../.../Q.."]), "Qa1 is no solution");
        assert_eq!(refusal(&["../Q.", "../.Q"]), "the class of Qb1 comes twice");
        assert_eq!(refusal(&["../QQ"]), "Qa1 Qb1 is not 1 queens");
    }
}
