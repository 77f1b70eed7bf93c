//! The stars view's scene: regions, marks and broken rules.

use puzzle_diagram::Token;
use puzzle_report::stars::words;
use puzzle_report::words::noun;
use star_battle::{Square, Unit};

use super::{Mark, REPAINT, Stars, address};
use crate::refusal::Result;
use crate::scene::{self, Figure, Grid, Scene, Tone, Tool};
use crate::view::Fields;

impl Stars {
    pub(super) fn show(&self) -> Result<Scene> {
        let (puzzle, stars) = (&self.puzzle, self.marked(Mark::Star));
        let verdict = puzzle.check(&stars);
        let solved = verdict.is_solution();
        let faults = words::faults(puzzle, &verdict).into_iter();
        let faults = scene::first_few(faults.map(|it| Tone::Bad.note(it)).collect());
        let praise = solved.then(|| {
            let grade = self.grade.unwrap_or_default().name();
            Tone::Good
                .note(words::SOLVED)
                .generating("Next puzzle", grade)
        });
        let is_quiet = !solved && self.remark.is_none() && faults.is_empty();
        let advice = (is_quiet || self.look.repainting).then(|| Tone::Plain.note(self.next_tap()));
        let notes = [self.remark.clone(), advice, praise].into_iter().flatten();

        let left = (puzzle.size().ranks() * puzzle.stars()).saturating_sub(stars.len());
        let offers = [
            ("hint", !solved),
            ("solve", !solved),
            ("restart", !self.marks.is_empty()),
        ];
        let next = (self.look.next).map(|(side, stars)| format!("{side},{stars}"));
        let tool = |name: &str, label: &str| Tool {
            name: name.into(),
            label: label.into(),
            art: None,
            left: None,
            held: self.look.repainting == (name == REPAINT),
        };
        // A lesson is put away while taps do not mark.
        let posed = format!("{} {}", words::notation(puzzle), self.look.repainting);
        Ok(Scene {
            game: self.address(),
            progress: "marks",
            look: serde_json::to_value(&self.look)?,
            title: match self.grade {
                Some(grade) => format!("Star Battle: {grade}"),
                None => "Star Battle".into(),
            },
            task: words::rules(puzzle.stars()),
            board: self.grid(&verdict.culprits()),
            tray: vec![tool("mark", "Play"), tool(REPAINT, "Repaint a square")],
            status: match solved {
                true => Figure::new("Solved", "every star placed", Tone::Good),
                false => Figure::new(
                    left,
                    format!("{} to place", noun(left, "star")),
                    Tone::Plain,
                ),
            },
            notes: notes.chain(faults).collect(),
            offers: offers.iter().filter(|it| it.1).map(|it| it.0).collect(),
            settings: Fields::from_iter([
                ("stars", puzzle.stars().to_string()),
                ("next", next.unwrap_or_default()),
            ]),
            position: words::notation(puzzle),
            lesson: self.lesson.clone(),
            made: [vec![posed], self.mark_names()].concat(),
            ..Scene::default()
        })
    }

    /// What a tap on the board would do.
    fn next_tap(&self) -> String {
        match self.picked() {
            Some(square) => format!("Now tap any square of the region to which {square} belongs."),
            None if self.look.repainting => {
                "Tap a square that is in the wrong region, or choose Play to go on.".into()
            }
            None => {
                "Tap a square for a cross, and again for a star. Drag to cross out a run.".into()
            }
        }
    }

    fn grid(&self, culprits: &[Square]) -> Grid {
        let mut grid = self.regions();
        for (&square, mark) in &self.marks {
            match mark {
                Mark::Star => grid.cell(square).put(Token::Star),
                Mark::Cross => grid.cell(square).draw("cross".into()),
            };
        }
        for &square in culprits {
            grid.cell(square).mark("culprit", "breaks a rule");
        }
        for &square in &self.wrong {
            grid.cell(square).mark("clue", "hint: take it back");
        }
        if let Some(picked) = self.picked() {
            grid.cell(picked).mark("picked", "to be repainted");
        }
        grid
    }

    /// The bare board. Each region has its colour, its border, and its letter in every top left corner.
    fn regions(&self) -> Grid {
        let (size, regions, tints) = (self.puzzle.size(), self.puzzle.regions(), self.tints());
        let mut grid = Grid::new(size.ranks(), size.files());
        for square in size.squares() {
            let (rank, file, own) = (square.rank(), square.file(), regions.of(square));
            let beside = [
                size.square(rank + 1, file),
                size.square(rank, file.wrapping_sub(1)),
            ];
            let [above, left] = beside.map(|it| it.is_none_or(|it| regions.of(it) != own));
            grid.fence(square, above, left);
            let cell = grid.cell(square);
            match own {
                Some(region) => {
                    let colour = format!("#{}", address::digits(&tints[region]));
                    cell.tint(colour, words::units(&self.puzzle, &[Unit::Region(region)]));
                    cell.corner
                        .extend((above && left).then(|| regions.label(region)));
                }
                None => cell.tint("#fff".into(), "no region".into()),
            }
            if !self.look.repainting {
                cell.mark("markable", "");
            }
        }
        grid
    }
}
