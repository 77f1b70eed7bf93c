//! The table of `docs/speed.md`: the rows that users care about, each beside its quickest peer.

use anyhow::Result;

use super::Row;
use crate::generated::{self, Section};

/// What the page calls a piece of work, and how the benchmark's row for it begins.
#[rustfmt::skip]
const SHOWN: &[(&str, &str)] = &[
    ("Find a cover by four queens and a bishop", "`cover --pieces 4Q+B`"),
    ("Count those covers", "`cover --pieces 4Q+B --count`"),
    ("Tally all 38,122,560 placements", "`cover --pieces 4Q+B --stats`"),
    ("Prove that 15×15 needs 36 knights", "`cover --fewest knight --board 15`"),
    ("Prove that the 12×12 torus needs 21 knights", "`cover --fewest knight --torus --board 12`"),
    ("Count the covers of 12×12 by any kings", "`cover --any king --board 12 --count`"),
    ("Count the covers of 8×8 by any knights", "`cover --any knight --board 8 --count`"),
    ("Count the covers of 19×19 by ten queens", "`cover --queens 10 --board 19 --count`"),
    ("Judge 1,352,644 boards", "`check -` of"),
    ("Count 16-queens", "`place --queens 16 --board 16 --count"),
    ("Place 1,000 queens", "`place --queens 1000"),
    ("Decide blocked queens", "24 seeded puzzles of blocked queens"),
    ("Cover 20×20 with 62 knights by chance", "`cover --pieces 62N --board 20 --method evolve`"),
    ("Exchange the bishops of 4×7", "`swap --board 4x7`"),
    ("Exchange the 24 knights of 5×5", "`swap --puzzle knights`"),
    ("Read coins, from Rust", "`Board::read`, sections"),
    ("Solve 100 star puzzles, and prove them unique", "`stars`, 100"),
    ("Invent 100 medium puzzles", "`generate cover --difficulty medium"),
    ("Answer a move in the playground", "The slowest answer in a game of swap"),
    ("The same without a server, in Chromium", "The slowest move without a server in a game of swap"),
    ("Count those 388 covers, from Python", "`cover(\"4Q+B\").count()`"),
    ("Check boards of python-chess", "`check(board)`"),
    ("Iterate over solutions in Python", "`cover(\"6Q\").solutions()`"),
];

/// Rewrites the lines for which there are `rows`, and keeps the others.
pub(super) fn write(rows: &[Row]) -> Result<()> {
    let section = Section {
        page: "docs/speed.md",
        name: "times",
        command: "cargo xtask bench --peers --write",
    };
    let old = section.read()?;
    let lines = SHOWN
        .iter()
        .filter_map(|&(title, work)| measured(title, work, rows).or_else(|| kept(title, &old)));
    let heading = ["Work", "As", "Our time", "Beside it", "Its time"];
    section.update(&generated::table(heading, lines), false)
}

fn measured(title: &str, work: &str, rows: &[Row]) -> Option<[String; 5]> {
    let at = rows.iter().position(|row| row.work.starts_with(work))?;
    let below = rows[at + 1..].iter();
    let peers = below.map_while(|row| Some((row.work.strip_prefix("↳ ")?, row)));
    let peer = peers.min_by(|(_, a), (_, b)| a.seconds.total_cmp(&b.seconds));
    let (peer, its_time) = peer.map_or(("", ""), |(name, row)| (name, &row.time));
    Some([title, &rows[at].work, &rows[at].time, peer, its_time].map(String::from))
}

fn kept(title: &str, table: &str) -> Option<[String; 5]> {
    table.lines().find_map(|line| {
        let cells = line.trim_matches('|').split('|');
        let cells: Vec<_> = cells.map(|cell| cell.trim().to_owned()).collect();
        cells
            .try_into()
            .ok()
            .filter(|[first, ..]: &[_; 5]| first == title)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_its_own_quickest_peer_and_reads_back() {
        let times = [
            ("a", 1.0),
            ("↳ x", 9.0),
            ("↳ y", 5.0),
            ("b", 2.0),
            ("↳ z", 3.0),
        ];
        let rows = times.map(|(work, seconds)| Row::new(work, "").took(seconds));
        let line = measured("A", "a", &rows).unwrap();
        assert_eq!(line, ["A", "a", "1 s", "y", "5 s"]);
        assert_eq!(measured("C", "c", &rows), None);
        let table = generated::table([""; 5], [line.clone()]);
        assert_eq!(kept("A", &table), Some(line));
    }
}
