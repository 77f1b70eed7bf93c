//! Every solution, or one of each class.

use std::ops::ControlFlow;

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::base::fingerprint::fingerprint;
use crate::engines::{Engine, Need};
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::run::choice::{Grain, choose_for_size, named};
use crate::run::division::Division;
use crate::run::list::list;
use crate::run::shard::Shard;
use crate::run::tally::{ResumeError, Tally};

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
        self.list_in(shard, usize::MAX, watch, &mut visit)
    }

    /// The [`classes`](Self::classes) that fall to `shard`.
    pub fn classes_in(
        &self,
        shard: Shard,
        watch: &Watch,
        mut visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.list_in(shard, 1, watch, &mut visit)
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
        let mut asked = (division.map(|name| self.lister(name.trim(), shard))).transpose()?;
        let per_class = if distinct { 1 } else { usize::MAX };
        let mut tally = Tally::new(shard);
        let mut divisions = Vec::new();
        for sized in self.sizes() {
            let chosen = || choose_for_size(self, &sized, Need::Each, Grain::Shards);
            let engine = asked.take().unwrap_or_else(chosen);
            let listed = self.list_size(&sized, &*engine, shard, per_class, watch, &mut visit);
            let Ok(Some(count)) = listed else {
                return Ok(None);
            };
            let of_size = Tally::of(&Division::of(engine), shard);
            tally.count += &count.of_size(divisions.len(), self);
            tally.parts += of_size.parts;
            divisions.push(of_size.division);
        }
        tally.puzzle = self.fingerprint();
        tally.begun = tally.parts;
        tally.division = divisions.join(", ");
        if self.any().is_some() {
            let print = fingerprint(tally.division.bytes().map(usize::from));
            tally.division = format!("{EACH_SIZE} {print}");
        }
        Ok(Some(tally))
    }

    /// The engine that lists in the division called `name`.
    fn lister(&self, name: &str, shard: Shard) -> Result<Box<dyn Engine>, ResumeError> {
        let is_it = |engine: &dyn Engine| {
            !name.contains(char::is_whitespace)
                || Tally::of(&Division::of(engine), shard).division == name
        };
        let engine = self.any().is_none().then(|| named(self, name)).flatten();
        (engine.filter(|engine| is_it(&**engine)))
            .ok_or_else(|| ResumeError::OtherDivision(name.to_owned()))
    }

    fn list_in(
        &self,
        shard: Shard,
        per_class: usize,
        watch: &Watch,
        visit: &mut dyn FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let grain = if shard == Shard::WHOLE {
            Grain::Threads
        } else {
            Grain::Shards
        };
        for sized in self.sizes() {
            let engine = choose_for_size(self, &sized, Need::Each, grain);
            let listed = self.list_size(&sized, &*engine, shard, per_class, watch, visit)?;
            if listed.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Lists `sized`, one of the sizes, and gives its count unless `visit` has broken.
    fn list_size(
        &self,
        sized: &Self,
        engine: &dyn Engine,
        shard: Shard,
        per_class: usize,
        watch: &Watch,
        visit: &mut dyn FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<Option<Count>, Stopped> {
        let symmetries = self.shared_symmetries(sized);
        let (mut flow, mut solutions, mut classes) = (ControlFlow::Continue(()), 0_u128, 0_u128);
        list(engine, shard, watch, &mut |placed| {
            let class = symmetries.class_of(placed);
            (solutions, classes) = (solutions + class.len() as u128, classes + 1);
            let mut images = class.iter().take(per_class);
            flow = images.try_for_each(|image| visit(&sized.position(image)));
            flow
        })?;
        Ok(flow.is_continue().then(|| Count::new(solutions, classes)))
    }
}
