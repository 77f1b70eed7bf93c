//! Puzzles from text: grids of regions, with or without a header, and addresses.

use puzzle_board::Regions;
use puzzle_text::{TextError, Word, lines};

use crate::link;
use crate::puzzle::Puzzle;

/// The numbers of a line that holds nothing else but for `x` and words for stars, as in `10x10, 2 stars`.
fn header(line: &str) -> Option<Vec<usize>> {
    let parts = line.split(|c: char| c.is_whitespace() || ",;x×★⭐*".contains(c));
    let numbers = parts.filter(|it| !["", "star", "stars"].contains(&it.to_lowercase().as_str()));
    let numbers: Vec<_> = numbers.map(|it| it.parse().ok()).collect::<Option<_>>()?;
    matches!(numbers[..], [_, _] | [_, _, _]).then_some(numbers)
}

/// The number that a title sets before a word or a sign for stars, as in `2 stars`, `2-star` or `2★`.
fn stars_in(title: &str) -> Option<usize> {
    let title = title.to_lowercase().replace("star battle", "");
    let before = &title[..["star", "★", "⭐"].iter().find_map(|it| title.find(it))?];
    let mut words = before
        .trim_end_matches([' ', '-'])
        .rsplit(|c: char| !c.is_alphanumeric());
    let count = words.next()?;
    let spelt = [
        "one", "two", "three", "four", "five", "six", "seven", "eight",
    ];
    (count.parse().ok()).or_else(|| Some(1 + spelt.iter().position(|it| *it == count)?))
}

/// The text with one line left blank, so that the others keep their places.
fn without(lines: &[Word<'_>], is_left_out: impl Fn(usize) -> bool) -> String {
    let line = |(nth, line): (usize, &Word<'_>)| {
        if is_left_out(nth) { "" } else { line.text }.to_owned() + "\n"
    };
    lines.iter().enumerate().map(line).collect()
}

/// The grids of a text, and the stars that its header or title names.
fn grids(lines: &[Word<'_>]) -> Result<(Vec<Regions>, Option<usize>), TextError> {
    let titles = Vec::from_iter(
        lines
            .iter()
            .map(|it| stars_in(it.text).filter(|_| header(it.text).is_none())),
    );
    let mut named = (lines.iter().zip(&titles)).filter_map(|(line, stars)| Some((line, (*stars)?)));
    let stars = named.next().map(|it| it.1);
    if let Some((line, _)) = named.find(|it| Some(it.1) != stars) {
        return Err((line.place).fault(
            "these grids differ in their stars",
            "give them one at a time",
        ));
    }
    let read = |header: Option<usize>| {
        Regions::read_all(&without(lines, |nth| {
            titles[nth].is_some() || Some(nth) == header
        }))
    };
    let whole = read(None);
    let first = lines
        .iter()
        .position(|it| it.text.trim_start().starts_with(char::is_numeric));
    let Some((nth, numbers)) = first.and_then(|nth| Some((nth, header(lines[nth].text)?))) else {
        return Ok((whole?, stars));
    };
    let (side, said) = match numbers[..] {
        [ranks, files, stars] if ranks == files => (ranks, Some(stars)),
        [ranks, files] => (ranks, (ranks != files).then_some(files)),
        _ => return Ok((whole?, stars)),
    };
    let is_square = |all: &Vec<Regions>, side| {
        all.iter()
            .all(|it| [it.size().ranks(), it.size().files()] == [side; 2])
    };
    // The first row of a grid of two or three numbers looks like a header.
    match (read(Some(nth)), whole) {
        (Ok(below), _) if is_square(&below, side) => Ok((below, said.or(stars))),
        (_, Ok(whole)) if is_square(&whole, numbers.len()) => Ok((whole, stars)),
        (below, _) => {
            let cause = format!(
                "this header says {side}x{side} but the grid is {}",
                below?[0].size()
            );
            Err((lines[nth].place).fault(cause, "make them agree, or leave it out"))
        }
    }
}

impl Puzzle {
    /// Reads each puzzle of a text: grids as [`Regions::read_all`] takes them, or addresses of puzz.link.
    ///
    /// Each has so many `stars`, or else those that its address, its header (`10 10 2`) or its title
    /// (`2 stars`) names, or else one. Where lines begin with `Grid:`, only those are grids.
    pub fn read_all(text: &str, stars: Option<usize>) -> Result<Vec<Self>, TextError> {
        let mut lines = lines(text)?;
        if lines.iter().any(|line| line.text.starts_with("Grid:")) {
            for line in &mut lines {
                *line = line
                    .split_at(if line.text.starts_with("Grid:") {
                        5
                    } else {
                        line.text.len()
                    })
                    .1;
            }
        }
        let mut read = Vec::new();
        let is_listed = |line: &Word<'_>| {
            line.text
                .trim_end()
                .trim_end_matches('/')
                .contains(['/', '?'])
        };
        let filled = || lines.iter().filter(|line| !line.text.trim().is_empty());
        let has_link = |line: &Word<'_>| line.words().any(|it| link::read(it.text).is_some());
        if filled().all(is_listed) || filled().any(has_link) {
            let has_grid = |line: &Word<'_>| {
                line.text
                    .parse::<Regions>()
                    .is_ok_and(|it| it.size().files() > 3)
            };
            if let Some(row) = filled().find(|line| !is_listed(line) && has_grid(line)) {
                return Err((row.place).fault(
                    "a grid of rows stands beside an address",
                    "give them one at a time",
                ));
            }
            for line in filled().filter(|line| is_listed(line)) {
                let at_line = |fault: TextError| TextError::at(line.place, fault.message());
                let links = Vec::from_iter(line.words().filter_map(|it| link::read(it.text)));
                if links.is_empty() {
                    // Its stars may follow it, as in `AAB/…, 2 stars`.
                    let (grid, title) = line
                        .text
                        .rsplit_once(", ")
                        .filter(|it| stars_in(it.1).is_some())
                        .unwrap_or((line.text, ""));
                    read.push((grid.parse().map_err(at_line)?, stars_in(title)));
                }
                for link in links {
                    read.push(
                        link.map(|(regions, stars)| (regions, Some(stars)))
                            .map_err(at_line)?,
                    );
                }
            }
        }
        if read.is_empty() {
            let (grids, said) = grids(&lines)?;
            read.extend(grids.into_iter().map(|it| (it, said)));
        }
        let is_alone = read.len() == 1;
        let puzzle = |(nth, (regions, said)): (usize, (Regions, Option<usize>))| {
            Self::new(regions, stars.or(said).unwrap_or(1)).map_err(|fault| match is_alone {
                true => TextError::new(fault.to_string()),
                false => TextError::new(format!("puzzle {nth}: {fault}")),
            })
        };
        (1..).zip(read).map(puzzle).collect()
    }
}
