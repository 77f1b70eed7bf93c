//! Every solution, or one of each class.

use std::ops::ControlFlow;

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::base::fingerprint::fingerprint;
use crate::engines::{Engine, Need};
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::plan::searches::{self, Grain};
use crate::run::list::list;
use crate::run::shard::Shard;
use crate::run::tally::{ResumeError, Tally};

/// The pieces of one class that a list holds at once: some 3 MB.
const MOST_HELD: usize = 1 << 19;

/// The first word of the division of a list that has [any number](Puzzle::with_any) of a piece. A
/// fingerprint of the divisions of its sizes follows.
const EACH_SIZE: &str = "each-size/1";

impl Puzzle {
    /// Shows `visit` every solution, class by class, until it breaks. The order is always the same,
    /// the smallest [size](Self::with_any) first, and memory does not grow with their number.
    pub fn solutions(
        &self,
        watch: &Watch,
        visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.solutions_in(Shard::WHOLE, watch, visit)
    }

    /// As [`solutions`](Self::solutions), with one solution of each class.
    pub fn classes(
        &self,
        watch: &Watch,
        visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.classes_in(Shard::WHOLE, watch, visit)
    }

    /// The [`solutions`](Self::solutions) that fall to `shard`.
    pub fn solutions_in(
        &self,
        shard: Shard,
        watch: &Watch,
        mut visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.list_in(shard, false, watch, &mut visit)
    }

    /// The [`classes`](Self::classes) that fall to `shard`.
    pub fn classes_in(
        &self,
        shard: Shard,
        watch: &Watch,
        mut visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.list_in(shard, true, watch, &mut visit)
    }

    /// Lists the solutions of `shard` or, if `distinct`, its classes, and gives the finished tally
    /// of what was listed. With those, [`Tally::merge`] tells whether lists add up to the whole.
    /// There is none if `watch` or `visit` has ended the list.
    ///
    /// `division` is that of another list's tally, or just its first word. A list with
    /// [any number](Self::with_any) of a piece takes none.
    pub fn list_shard(
        &self,
        shard: Shard,
        division: Option<&str>,
        distinct: bool,
        watch: &Watch,
        mut visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<Option<Tally>, ResumeError> {
        let wanted = Tally::divided(shard, division.unwrap_or_default());
        let tally_of = |engine: &dyn Engine| Tally::of(&engine.division(), engine.parts(), shard);
        let mut asked = None;
        if let Some(name) = division.map(|_| wanted.ledger.name().unwrap_or_default()) {
            let Ok(engine) = searches::named(self, name, watch).transpose() else {
                return Ok(None);
            };
            let engine =
                engine.filter(|own| self.any().is_none() && wanted.accepts(&tally_of(&**own)));
            asked = Some(engine.ok_or(ResumeError::OtherDivision(wanted.ledger.division))?);
        }
        let (mut tally, mut divisions) = (Tally::new(shard), Vec::new());
        for sized in self.sizes() {
            let chosen = || searches::for_size([self, &sized], Need::Each, Grain::Shards, watch);
            let Ok(engine) = asked.take().map_or_else(chosen, Ok) else {
                return Ok(None);
            };
            let listed = self.list_size((&sized, &*engine), shard, distinct, watch, &mut visit);
            let Ok(Some(count)) = listed else {
                return Ok(None);
            };
            let of_size = tally_of(&*engine).ledger;
            tally.count += &count.of_size(divisions.len(), self);
            tally.ledger.parts += of_size.parts;
            divisions.push(of_size.division);
        }
        (tally.puzzle, tally.ledger.begun) = (self.fingerprint(), tally.ledger.parts);
        let all = divisions.join(", ");
        let each_size = |_| format!("{EACH_SIZE} {}", fingerprint(all.bytes().map(usize::from)));
        tally.ledger.division = self.any().map(each_size).unwrap_or(all);
        Ok(Some(tally))
    }

    fn list_in(
        &self,
        shard: Shard,
        distinct: bool,
        watch: &Watch,
        visit: &mut dyn FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let grain = [Grain::Shards, Grain::Threads][usize::from(shard == Shard::WHOLE)];
        for sized in self.sizes() {
            let engine = searches::for_size([self, &sized], Need::Each, grain, watch)?;
            let listed = self.list_size((&sized, &*engine), shard, distinct, watch, visit)?;
            if listed.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Lists `sized`, one of the sizes, and gives its count unless `visit` has broken.
    fn list_size(
        &self,
        (sized, engine): (&Self, &dyn Engine),
        shard: Shard,
        distinct: bool,
        watch: &Watch,
        visit: &mut dyn FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<Option<Count>, Stopped> {
        let symmetries = self.shared_symmetries(sized);
        let (mut flow, mut solutions, mut classes) = (ControlFlow::Continue(()), 0_u128, 0_u128);
        list(engine, shard, watch, &mut |placed| {
            let class = symmetries.each_image(placed, MOST_HELD, watch);
            (solutions, classes) = (solutions + class.len() as u128, classes + 1);
            let images = class.take(if distinct { 1 } else { usize::MAX });
            let mut images = images.take_while(|_| !watch.is_stopped());
            flow = images.try_for_each(|image| visit(&sized.position(&image)));
            flow
        })?;
        ((flow.is_break() || !watch.is_stopped()).then_some(())).ok_or_else(Stopped::default)?;
        let finding = format_args!("listed {classes} classes");
        watch.note(engine.method(), 0, &finding);
        Ok(flow.is_continue().then(|| Count::new(solutions, classes)))
    }
}
