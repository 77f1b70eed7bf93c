//! The arguments that say what the board is and how to read it.

use puzzle_board::{Kind, Legend, Position, Quotas, Region, Regions, Setup, Size, Topology};

use crate::read::{self, Advice, Source};
use crate::refusal::Refusal;

/// The board of `cover`, `place` or `check` as it is typed. Each field is the flag of that name, and
/// holds over what a position's own legend says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BoardArguments {
    /// The size. Without it, a grid's holds, or else 8×8.
    pub board: Option<Size>,
    /// The piece of a board that names none.
    pub kind: Option<String>,
    /// The mark of a grid that is that piece, or that selects a square.
    pub mark: Option<char>,
    /// The number that pairs of a row and a column count from.
    pub pairs: Option<usize>,
    /// Each `X=MOVES`.
    pub define: Vec<String>,
    /// `--cylinder` or `--torus`.
    pub topology: Option<Topology>,
    /// The squares where the army may stand.
    pub stand_on: Option<String>,
    /// The squares where it may not.
    pub keep_off: Option<String>,
    /// The squares that need cover.
    pub targets: Option<String>,
    /// The grid of regions.
    pub regions: Option<String>,
    /// The ranges of the quotas.
    pub quotas: Quotas,
}

/// The refusal of the value of `flag`.
fn of<E: std::fmt::Display>(flag: &str) -> impl Fn(E) -> Refusal {
    move |fault| Refusal::new(format!("{flag}: {fault}"))
}

impl BoardArguments {
    /// The letters that are defined.
    pub fn legend(&self) -> Result<Legend, Refusal> {
        let define = |legend: Legend, definition: &String| legend.define(definition);
        (self.define.iter().try_fold(Legend::new(), define)).map_err(of("--define"))
    }

    /// The one board of `--given`, or else the empty one. `named` are the pieces of the armies, whose
    /// letters it may use.
    pub fn given(
        &self,
        source: &impl Source,
        given: Option<&str>,
        named: impl IntoIterator<Item = Kind>,
    ) -> Result<Setup, Refusal> {
        let flags = self.read(source, named)?;
        let setup = flags.given(source, given)?;
        flags.check_kind(&setup.position).map(|()| setup)
    }

    pub(super) fn read(
        &self,
        source: &impl Source,
        named: impl IntoIterator<Item = Kind>,
    ) -> Result<BoardFlags, Refusal> {
        let legend = self.legend()?.with_all(named).map_err(of("--define"))?;
        let kind = self.kind.as_deref().map(|kind| legend.kind(kind));
        let mut advice = Advice {
            size: self.board,
            kind: kind.transpose().map_err(of("--kind"))?,
            mark: self.mark,
            pairs: self.pairs,
            pieces: None,
            legend: Some(legend),
        };
        let mut quotas = self.quotas.clone();
        if let Some(text) = &self.regions {
            let read = |text: &str| text.parse::<Regions>().map_err(Refusal::new);
            let regions = quotas.regions.insert(source.read("--regions", text, read)?);
            advice.size.get_or_insert(regions.size());
        }
        // Pairs fit any board until its size is known.
        let largest = Size::new(Size::LIMIT, Size::LIMIT)
            .ok()
            .filter(|_| self.pairs.is_some());
        let notation = Advice {
            size: self.board.or(largest),
            ..advice
        }
        .notation();
        let mut regions = [None, None, None];
        for (at, text) in [&self.stand_on, &self.keep_off, &self.targets]
            .into_iter()
            .enumerate()
        {
            let read = |text: &str| {
                Ok((
                    notation.region(text).map_err(Refusal::new)?,
                    text.to_owned(),
                ))
            };
            regions[at] = text
                .as_deref()
                .map(|it| source.read(MARKED[at], it, read))
                .transpose()?;
            if let Some((region, text)) = &regions[at]
                && let Some(size) = region.size()
            {
                advice.size.get_or_insert(size);
                let is_all = |squares: Vec<_>| squares.len() == size.squares().count();
                if region.squares(size).is_ok_and(is_all) && has_several_marks(text) {
                    let remark = "Every square is marked. If only one mark selects, name it with --mark. \
                        If equal marks make a region, give the grid to --regions.";
                    source.remark(MARKED[at], remark);
                }
            }
        }
        let has_grid = regions
            .iter()
            .flatten()
            .any(|(region, _)| region.size().is_some());
        let is_mark_used = has_grid || self.mark.is_none() || self.kind.is_some();
        Ok(BoardFlags {
            advice,
            topology: self.topology,
            regions,
            quotas,
            is_mark_used,
        })
    }
}

/// Whether a grid holds different symbols, beside what parts its cells.
fn has_several_marks(grid: &str) -> bool {
    let mut marks = (grid.chars()).filter(|&c| !c.is_whitespace() && !"[]\",;/".contains(c));
    (marks.next()).is_some_and(|first| marks.any(|other| other != first))
}

const MARKED: [&str; 3] = ["--stand-on", "--keep-off", "--targets"];

/// The arguments of a board, read.
pub(super) struct BoardFlags {
    /// How to read a position.
    pub(super) advice: Advice,
    topology: Option<Topology>,
    /// Those of [`MARKED`], each with its text.
    regions: [Option<(Region, String)>; 3],
    quotas: Quotas,
    is_mark_used: bool,
}

impl BoardFlags {
    /// The one board of `--given`, or else the empty one.
    pub(super) fn given(
        &self,
        source: &impl Source,
        given: Option<&str>,
    ) -> Result<Setup, Refusal> {
        let given = given.map(|text| read::board(source, "--given", text, &self.advice));
        let empty = || Position::from(self.advice.size.unwrap_or_default()).into();
        self.marked(given.transpose()?.map_or_else(empty, |it| it.setup))
    }

    /// Refuses `--kind` and `--mark` if they had no part in reading `position`.
    pub(super) fn check_kind(&self, position: &Position) -> Result<(), Refusal> {
        match self.advice.kind {
            Some(kind) if position.pieces().all(|(_, it)| it.kind != kind) => {
                Err(read::misplaced_kind(kind, position))
            }
            _ if !self.is_mark_used => Err(Refusal::new(
                "--mark goes with a grid of squares, or with the piece that it stands for, such as --kind queen",
            )),
            _ => Ok(()),
        }
    }

    /// `setup` with the joined edges, the marked squares and the quotas of the flags.
    pub(super) fn marked(&self, mut setup: Setup) -> Result<Setup, Refusal> {
        let size = setup.position.size();
        let squares = |at: usize| {
            let squares = |(region, text): &(Region, String)| match self
                .advice
                .pairs
                .and(region.size().is_none().then_some(size))
            {
                Some(size) => self
                    .advice
                    .notation()
                    .size(size)
                    .region(text)?
                    .squares(size),
                None => region.squares(size),
            };
            self.regions[at]
                .as_ref()
                .map(squares)
                .transpose()
                .map_err(of(MARKED[at]))
        };
        let (on, off) = (squares(0)?, squares(1)?);
        if on.is_some() || off.is_some() {
            let mut squares = on.unwrap_or_else(|| size.squares().collect());
            squares.retain(|square| off.iter().all(|off| off.binary_search(square).is_err()));
            setup.stand_on = Some(squares);
        }
        setup.targets = squares(2)?.or(setup.targets);
        let mut flags = self.quotas.clone();
        for (own, flag) in setup
            .quotas
            .ranges_mut()
            .into_iter()
            .zip(flags.ranges_mut())
        {
            *own = flag.or(*own);
        }
        setup.quotas.regions = flags.regions.or(setup.quotas.regions);
        if setup.quotas.per_region.is_some() && setup.quotas.regions.is_none() {
            return Err(Refusal::new(
                "--per-region goes only with --regions, such as --regions AABB/AABB/CCDD/CCDD",
            ));
        }
        let topology = self.topology.unwrap_or(setup.position.topology());
        setup.position = setup.position.wrapped(topology);
        Ok(setup)
    }
}
