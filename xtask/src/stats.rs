//! `cargo xtask stats`: the statistics of four queens and a bishop, and of every five-piece army.

use anyhow::Result;
use piece_cover::{Puzzle, Stats, Watch};
use puzzle_diagram::grouped;

use crate::generated::{Section, table};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Change nothing, and fail if docs/statistics.md is out of date
    #[arg(long)]
    pub(crate) check: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let puzzle = Puzzle::new("4Q+B".parse()?)?;
    let stats = puzzle.stats(&Watch::new())?;
    for (name, text) in [
        ("solutions", solutions(&stats)),
        ("histogram", histogram(&stats)),
        ("armies", five_pieces(&puzzle)?),
    ] {
        if !options.check {
            println!("{text}");
        }
        let (page, command) = ("docs/statistics.md", "cargo xtask stats");
        Section {
            page,
            name,
            command,
        }
        .update(&text, options.check)?;
    }
    Ok(())
}

fn solutions(stats: &Stats) -> String {
    let (solutions, classes) = (&stats.count.solutions, &stats.count.classes);
    let rows = stats.class_sizes.iter().rev().map(|(&size, &classes)| {
        [
            size.to_string(),
            grouped(classes),
            grouped(size as u128 * classes),
        ]
    });
    format!(
        "Four queens and a bishop have {} placements. {solutions} cover the board, in {classes} classes.\n\n{}",
        grouped(stats.placements),
        table(["Size of the class", "Classes", "Solutions"], rows),
    )
}

fn histogram(stats: &Stats) -> String {
    let rows = stats.histogram.iter().rev().map(|(squares, &placements)| {
        let share = 100.0 * placements as f64 / stats.placements as f64;
        [
            squares.to_string(),
            grouped(placements),
            format!("{share:.5}%"),
        ]
    });
    table(["Squares controlled", "Placements", "Share"], rows)
}

fn five_pieces(puzzle: &Puzzle) -> Result<String> {
    let armies = puzzle.armies(puzzle.army().len(), &Watch::new())?.armies;
    let rows = armies.iter().map(|(army, count)| {
        [
            army.to_string(),
            grouped(&count.solutions),
            grouped(&count.classes),
        ]
    });
    Ok(format!(
        "{} armies of five pieces cover the board. Every other has no solution.\n\n{}",
        armies.len(),
        table(["Army", "Solutions", "Classes"], rows),
    ))
}
