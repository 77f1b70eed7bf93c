//! Whether to count without listing: the [frontier](crate::engines::frontier)'s estimate of its work
//! against a sample of the search's.
//!
//! Both are measured in steps and not by a clock, and neither depends on the threads or the memory, so
//! the shards of one count all choose alike.

use std::cell::{Cell, OnceCell};

use puzzle_board::Kind;
use puzzle_watch::Watch;

use crate::base::threads;
use crate::engines::frontier::{Frontier, Halt};
use crate::engines::settled::Settled;
use crate::engines::{Collector, Engine, Need};
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::run::choice::{Grain, choose};
use crate::run::parts::{self, scattered};

/// So few placements are searched at once.
const FEW_PLACEMENTS: u32 = 10_000_000;
/// The parts of the search that are sampled.
const SAMPLE: usize = 32;

// Times in milliseconds of one thread.
/// A sweep of this length is begun with no look at the search.
const SHORT_SWEEP: f64 = 20.0;
/// Any number of peaceful riders are few, so they are listed unless the sweep is as short as this.
const SHORT_SWEEP_OF_RIDERS: f64 = 200.0;
/// A sweep of this length is preferred to a search of which no sampled part has ended.
const LONG_SWEEP: f64 = 1e8;
/// No bound shortens a sweep of this estimate enough.
const ENDLESS_SWEEP: f64 = 1e12;
/// How long each sampled part may take, in each round.
const TURNS: [f64; 6] = [0.06, 0.25, 1.0, 4.0, 16.0, 64.0];

/// The ways to count one puzzle, each prepared when it is first needed.
pub(crate) struct Counters<'a> {
    puzzle: &'a Puzzle,
    search: OnceCell<Box<dyn Engine>>,
}

/// What a sample says of a search.
struct Sample {
    /// The milliseconds of each sampled part that has ended.
    ended: Vec<Option<f64>>,
    /// The milliseconds of the whole search. It is likely to take more unless every part has ended.
    total: f64,
}

impl<'a> Counters<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let search = OnceCell::new();
        Self { puzzle, search }
    }

    /// The count by the quickest way. `None` if that is size after size.
    pub(crate) fn count(&self, watch: &Watch) -> Result<Option<Count>, Stopped> {
        let has_one_size = self.puzzle.any().is_none();
        match self.frontier(watch)?.map(|frontier| frontier.count(watch)) {
            Some(Ok(count)) => return Ok(Some(count)),
            Some(Err(Halt::Memory(bytes))) if !self.can_search_instead(watch)? => {
                return Err(Stopped {
                    needs_megabytes: Some((bytes / 1e6).ceil() as u64),
                    ..Stopped::default()
                });
            }
            Some(Err(Halt::Stopped)) => return Err(nothing_counted()),
            _ => {}
        }
        let count = has_one_size.then(|| parts::count(self.search(), watch));
        Ok(count
            .transpose()?
            .map(|count| count.of_size(0, self.puzzle)))
    }

    /// The plan of a sweep, if that is the quickest way.
    pub(crate) fn frontier(&self, watch: &Watch) -> Result<Option<Frontier<'a>>, Stopped> {
        let puzzle = self.puzzle;
        let is_for_search = puzzle.any().is_none()
            && (puzzle.placements() <= FEW_PLACEMENTS.into()
                || has_queens_in_the_open(puzzle)
                || Settled::trivially(puzzle).is_some());
        let Some(frontier) = (!is_for_search).then(|| Frontier::new(puzzle)).flatten() else {
            return Ok(None);
        };
        let trial = |milliseconds| {
            frontier
                .trial(milliseconds, watch)
                .ok_or_else(nothing_counted)
        };
        let mut sweep = frontier.milliseconds();
        if sweep <= SHORT_SWEEP || frontier.is_beyond_search() {
            return Ok(Some(frontier));
        }
        if puzzle.any().is_some() {
            let is_quickest = !has_peaceful_riders(puzzle)
                || sweep < ENDLESS_SWEEP && trial(1.0)? <= SHORT_SWEEP_OF_RIDERS;
            return Ok(is_quickest.then_some(frontier));
        }
        if sweep > ENDLESS_SWEEP {
            return Ok(None);
        }

        let mut sample = Sample::new(self.search());
        for turn in TURNS {
            sample.extend(self.search(), turn, watch)?;
            if sweep > sample.total && sample.total > 2.0 * SHORT_SWEEP {
                sweep = trial((sample.total / 128.0).min(SHORT_SWEEP))?;
            }
            if sweep <= sample.total {
                return Ok(Some(frontier));
            }
            if sample.is_whole() || sweep > ENDLESS_SWEEP {
                return Ok(None);
            }
        }
        let seems_endless = sample.ended.iter().flatten().count() <= SAMPLE / 4;
        Ok((seems_endless && sweep < LONG_SWEEP).then_some(frontier))
    }

    fn search(&self) -> &dyn Engine {
        &**(self.search).get_or_init(|| choose(self.puzzle, Need::Count, Grain::Threads))
    }

    /// Whether the search, which needs no memory, is likely to end.
    fn can_search_instead(&self, watch: &Watch) -> Result<bool, Stopped> {
        if self.puzzle.any().is_some() {
            return Ok(has_peaceful_riders(self.puzzle));
        }
        let mut sample = Sample::new(self.search());
        sample.extend(self.search(), TURNS[TURNS.len() - 2], watch)?;
        Ok(sample.is_whole())
    }
}

impl Sample {
    fn new(engine: &dyn Engine) -> Self {
        Self {
            ended: vec![None; SAMPLE.min(engine.parts())],
            total: 0.0,
        }
    }

    fn is_whole(&self) -> bool {
        self.ended.iter().all(Option::is_some)
    }

    /// Gives each part that has not ended so many milliseconds.
    fn extend(&mut self, engine: &dyn Engine, turn: f64, watch: &Watch) -> Result<(), Stopped> {
        let poll = 1.0 / engine.polls_per_millisecond() as f64;
        let time = |nth| {
            // The first poll may come before any work.
            let spent = Cell::new(-poll);
            let is_stopped = || {
                spent.set(spent.get() + poll);
                spent.get() > turn || watch.is_stopped()
            };
            let part = scattered(nth, engine.parts());
            let flow = engine.search(part, &mut Collector::new(&is_stopped, None));
            flow.is_continue().then(|| spent.get().max(0.0))
        };
        self.ended = threads::map(self.ended.len(), |nth| {
            self.ended[nth].or_else(|| time(nth))
        });
        let sum: f64 = self.ended.iter().map(|ended| ended.unwrap_or(turn)).sum();
        self.total = sum * engine.parts() as f64 / self.ended.len().max(1) as f64;
        (!watch.is_stopped())
            .then_some(())
            .ok_or_else(nothing_counted)
    }
}

fn nothing_counted() -> Stopped {
    Stopped {
        counted: Some(Box::default()),
        ..Stopped::default()
    }
}

pub(crate) fn has_peaceful_riders(puzzle: &Puzzle) -> bool {
    let types = puzzle.troops().iter().map(|troop| troop.unit.kind);
    puzzle.rules().peaceful && types.chain(puzzle.any()).any(|t| t.moves().rides())
}

/// Their frontier is the whole board, which no key holds. Seeing that here saves the planning.
fn has_queens_in_the_open(puzzle: &Puzzle) -> bool {
    let queen = *Kind::Queen.moves();
    let moves = puzzle.troops().iter().map(|troop| troop.unit.kind.moves());
    let mut queens = moves.filter(|moves| queen.leaps().iter().all(|&leap| moves.include(leap)));
    let size = puzzle.size();
    queens.next().is_some() && puzzle.is_bare() && size.ranks().min(size.files()) > 8
}
