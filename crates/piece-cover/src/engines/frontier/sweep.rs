//! Runs a program on all threads, within a limit of memory.
//!
//! A few steps in a row touch only some bits of a key, and keys that differ in the other bits cannot
//! merge during them. So the keys are dealt into buckets by a hash of those other bits, and each bucket
//! goes through all of these steps by itself, in one thread's cache and with no lock.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;
use puzzle_watch::Watch;

use super::kernel::{Scales, Table, Value};
use super::key::Word;
use super::memory::{Memory, OutOfMemory};
use super::program::{Program, Step};
use super::successors::Key;
use crate::base::{Work, threads};
use crate::model::goal::Goal;

/// About how many keys are wanted in a bucket. The tests' small boards are to have many buckets too.
const BUCKET: usize = if cfg!(test) { 32 } else { 2560 };
const MOST_BUCKETS: usize = 1 << 14;
/// The most that the cases of the steps in one batch may multiply to.
const MOST_GROWTH: usize = 256;
/// The same for a batch after which the keys may have to be spread, or the sweep given up.
const CAUTIOUS_GROWTH: usize = 16;
/// The work of trying one case on one key.
pub(super) const CASE: Work = 4;
/// A trial ends at so many keys, which take a few megabytes. It can thus ignore the limit on memory.
const TRIAL_KEYS: usize = 1 << 16;

/// Why a sweep did not finish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt {
    Stopped,
    /// It would need about so many bytes.
    Memory(f64),
    /// It would take about so much work, which is more than it was allowed.
    TooLong(Work),
    /// No sweep can answer this.
    Declined,
}

/// The values of the solutions, by size. All have size 0 if the program does not count it.
pub(super) type Sizes = BTreeMap<usize, BigUint>;

/// What a sweep runs under. It cannot pause, so it has a trial, and then either ends or is given up.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    /// In bytes.
    pub(crate) memory: usize,
    /// It always gets so much work.
    pub(crate) trial: Work,
    /// After that it goes on only while it is expected to end within this.
    pub(crate) total: Work,
    pub(crate) watch: &'a Watch,
    /// Takes the work that is done.
    pub(crate) spent: &'a AtomicU64,
    pub(crate) task: &'a str,
}

impl<'a> Limits<'a> {
    /// Those of `watch` alone.
    pub(crate) fn of(watch: &'a Watch, spent: &'a AtomicU64) -> Self {
        Self {
            memory: watch.memory(),
            trial: Work::MAX,
            total: Work::MAX,
            watch,
            spent,
            task: "counting",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    program: &'a Program,
    value: Value,
    limits: Limits<'a>,
}

/// Some keys of one bucket, and their values.
#[derive(Default)]
struct Chunk<K> {
    keys: Vec<K>,
    values: Vec<u64>,
}

/// Steps that each bucket takes by itself.
struct Batch {
    steps: Range<usize>,
    /// The bits that choose a key's bucket.
    untouched: u128,
    buckets: usize,
}

/// All the keys between two batches.
struct Layer<K> {
    buckets: Vec<Vec<Chunk<K>>>,
    len: usize,
    /// More than the sum of the values' highest limbs, with all that can carry into them.
    top: u128,
    /// The successors that were looked at to make it.
    work: usize,
}

impl<K: Key> Layer<K> {
    fn new(buckets: usize) -> Self {
        Self {
            buckets: (0..buckets).map(|_| Vec::new()).collect(),
            len: 0,
            top: 0,
            work: 0,
        }
    }

    /// Deals the keys of `table` into the buckets of `batch`.
    fn deal(
        &mut self,
        table: &mut Table<K>,
        limbs: usize,
        batch: &Batch,
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        let tops = (table.values().chunks_exact(limbs)).map(|value| u128::from(value[limbs - 1]));
        self.top += tops.sum::<u128>() + table.keys().len() as u128;
        self.len += table.keys().len();
        if let [only] = &mut self.buckets[..] {
            let chunk = only.push_mut(Chunk::new(table.keys().len(), limbs, memory)?);
            chunk.keys.extend_from_slice(table.keys());
            chunk.values.extend_from_slice(table.values());
            return Ok(());
        }

        let untouched = K::of(batch.untouched);
        let bucket_of = |key: K| {
            // Mixed again, so that it is unrelated to the slot in a hash table.
            let hash = (key & untouched).mixed().swap_bytes().mixed() >> 32;
            ((hash * batch.buckets as u64) >> 32) as u32
        };
        let (table, places, ends) = table.sort(batch.buckets, bucket_of, memory)?;
        let (keys, values, mut start) = (table.keys(), table.values(), 0);
        // Every thread has a chunk open for every bucket.
        let room = (BUCKET / 4).div_ceil(rayon::current_num_threads().min(32));
        for (chunks, &end) in self.buckets.iter_mut().zip(ends) {
            while start < end as usize {
                let chunk = match chunks.last_mut() {
                    Some(chunk) if chunk.keys.len() < room => chunk,
                    _ => chunks.push_mut(Chunk::new(room, limbs, memory)?),
                };
                let places = &places[start..(end as usize).min(start + room - chunk.keys.len())];
                (chunk.keys).extend(places.iter().map(|&place| keys[place as usize]));
                match limbs {
                    1 => chunk.copy_values::<1>(values, places),
                    2 => chunk.copy_values::<2>(values, places),
                    _ => (places
                        .iter()
                        .map(|&place| &values[place as usize * limbs..][..limbs]))
                    .for_each(|value| chunk.values.extend_from_slice(value)),
                }
                start += places.len();
            }
        }
        Ok(())
    }
}

impl<K: Key> Chunk<K> {
    fn new(room: usize, limbs: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let mut chunk = Self::default();
        memory.reserve(&mut chunk.keys, room)?;
        memory.reserve(&mut chunk.values, room * limbs)?;
        Ok(chunk)
    }

    fn copy_values<const LIMBS: usize>(&mut self, values: &[u64], places: &[u32]) {
        let values = values.as_chunks::<LIMBS>().0;
        (self.values).extend(places.iter().flat_map(|&place| values[place as usize]));
    }
}

impl<'a> Sweep<'a> {
    pub(super) fn new(program: &'a Program, value: Value, limits: Limits<'a>) -> Self {
        Self {
            program,
            value,
            limits,
        }
    }

    pub(super) fn run(self) -> Result<Sizes, Halt> {
        match self.program.width <= u64::BITS {
            true => self.run_with::<u64>(),
            false => self.run_with::<u128>(),
        }
    }

    fn run_with<K: Key>(self) -> Result<Sizes, Halt> {
        let (steps, memory) = (&self.program.steps, Memory::new(self.limits.memory));
        let tables = Mutex::new(Vec::new());
        let mut outlook = Outlook::new(self.program);
        let (mut batch, mut limbs) = (self.batch(0, 1.0), 1);
        let mut layer = Layer::new(1);
        let start = self.start::<K>(1, &memory);
        let dealt = start.and_then(|mut table| layer.deal(&mut table, 1, &batch, &memory));
        dealt.map_err(|_| Halt::Memory(outlook.bytes(size_of::<K>(), 1)))?;

        while !batch.steps.is_empty() && layer.len > 0 {
            let (from, to) = (batch.steps.start, batch.steps.end);
            (self.limits.watch).report(self.limits.task, from as u64, Some(steps.len() as u64));
            // No value can pass the sum of them all, which each step multiplies by its cases at most.
            let most = growth(&steps[from..to]);
            limbs += usize::from(layer.top * most as u128 > u128::from(u64::MAX));
            let expected = steps[to - 1].keys / from.checked_sub(1).map_or(1.0, |s| steps[s].keys);
            let next = self.batch(to, layer.len as f64 * expected.clamp(1.0, most as f64));

            let taken = self.take(layer, &batch, &next, limbs, &tables, &memory);
            if self.limits.watch.is_stopped() {
                return Err(Halt::Stopped);
            }
            let limit = self.limits.memory as f64;
            let needs = |outlook: &Outlook| outlook.bytes(size_of::<K>(), limbs);
            layer = taken.map_err(|_| Halt::Memory(needs(&outlook).max(2.0 * limit)))?;
            outlook.note(to, layer.len, layer.work);
            (self.limits.spent).fetch_add(CASE * layer.work as Work, Relaxed);
            let ahead = layer.len as Work * growth(&steps[next.steps.clone()]) as Work;
            let is_tried = CASE * (outlook.cases + ahead) > self.limits.trial
                || self.limits.total == 0 && layer.len > TRIAL_KEYS;
            if is_tried && outlook.work() > self.limits.total {
                return Err(Halt::TooLong(outlook.work()));
            }
            if outlook.is_hopeless(needs(&outlook) / limit, memory.used() as f64 / limit) {
                return Err(Halt::Memory(needs(&outlook)));
            }
            batch = next;
        }
        let chunks = layer.buckets.iter().flatten();
        let entries = chunks.flat_map(|chunk| chunk.keys.iter().zip(chunk.values.chunks(limbs)));
        Ok(self.by_size(&mut entries.map(|(&key, value)| (key.into(), value))))
    }

    fn start<K: Key>(self, limbs: usize, memory: &Memory) -> Result<Table<K>, OutOfMemory> {
        let (mut table, value) = (Table::default(), u64::from(self.value == Value::Ways));
        table.clear(limbs);
        table.add(&[K::of(self.program.start)], &[value], memory)?;
        Ok(table)
    }

    /// The longest batch from step `from` on that leaves enough bits untouched to spread so many `keys`.
    fn batch(self, from: usize, keys: f64) -> Batch {
        let steps = &self.program.steps;
        let buckets = ((keys / BUCKET as f64) as usize).clamp(1, MOST_BUCKETS);
        let wanted = (2 * buckets - 1).ilog2() * 3 / 2;
        let mut untouched = from.checked_sub(1).map_or(0, |before| steps[before].live);
        let is_cautious = buckets == 1 || self.limits.total < Work::MAX;
        let most = [MOST_GROWTH, CAUTIOUS_GROWTH][usize::from(is_cautious)];
        let mut to = from;
        while let Some(step) = steps.get(to) {
            let left = (step.cases.iter()).fold(untouched & !step.drops, |left, c| {
                left & !(c.set | c.raise << 1)
            });
            if to > from && (left.count_ones() < wanted || growth(&steps[from..=to]) > most) {
                break;
            }
            (untouched, to) = (left, to + 1);
        }
        Batch {
            steps: from..to,
            untouched,
            buckets,
        }
    }

    /// Takes `layer` through `batch`, and deals the result for the `next`. Each bucket is freed as it
    /// is read, so there is about one layer in memory.
    fn take<K: Key>(
        self,
        layer: Layer<K>,
        batch: &Batch,
        next: &Batch,
        limbs: usize,
        tables: &Mutex<Vec<Table<K>>>,
        memory: &Memory,
    ) -> Result<Layer<K>, OutOfMemory> {
        let steps = &self.program.steps[batch.steps.clone()];
        let scales = Vec::from_iter(steps.iter().map(|step| Scales::new(self.program, step)));
        let buckets = Vec::from_iter(layer.buckets.into_iter().map(Mutex::new));
        let taken = AtomicUsize::new(0);
        let work = |table: &mut Table<K>| {
            let mut dealt = Layer::new(next.buckets);
            while let Some(bucket) = buckets.get(taken.fetch_add(1, Relaxed)) {
                table.clear(limbs);
                table.add(&[], &[], memory)?;
                for chunk in mem::take(&mut *bucket.lock().expect("one thread has a bucket")) {
                    table.add(&chunk.keys, &chunk.values, memory)?;
                    memory.free(chunk.keys);
                    memory.free(chunk.values);
                }
                for (step, scales) in steps.iter().zip(&scales) {
                    if self.limits.watch.is_stopped() {
                        return Ok(dealt);
                    }
                    dealt.work += table.keys().len() * step.cases.len();
                    table.advance(self.program, step, scales.as_ref(), self.value, memory)?;
                }
                dealt.deal(table, limbs, next, memory)?;
            }
            Ok(dealt)
        };
        let tables = || tables.lock().expect("no worker panics");
        let shares = threads::map(rayon::current_num_threads().min(buckets.len()), |_| {
            let mut table = tables().pop().unwrap_or_default();
            let dealt = work(&mut table).inspect_err(|_| taken.store(buckets.len(), Relaxed));
            tables().push(table);
            dealt
        });

        let mut whole = Layer::new(next.buckets);
        for share in shares {
            let share: Layer<K> = share?;
            (whole.buckets.iter_mut().zip(share.buckets)).for_each(|(all, own)| all.extend(own));
            whole.len += share.len;
            whole.top += share.top;
            whole.work += share.work;
        }
        Ok(whole)
    }

    /// Beam search: after each step only so many keys are kept, those nearest to the extreme. Every
    /// path that it finds is a solution, but it may miss the best, or all.
    pub(super) fn beam(self, width: usize) -> Result<Sizes, Halt> {
        let (program, memory) = (self.program, Memory::new(self.limits.memory));
        let digits =
            (program.steps.iter()).map(|step| step.cases.len().next_power_of_two().ilog2());
        let limbs = digits.sum::<u32>() as usize / 64 + 1;
        let too_small = |_| Halt::Memory(2.0 * self.limits.memory as f64);
        let mut table = self.start::<u128>(limbs, &memory).map_err(too_small)?;
        for step in &program.steps {
            let cases = table.keys().len() * step.cases.len();
            self.limits.spent.fetch_add(CASE * cases as Work, Relaxed);
            if self.limits.watch.is_stopped() {
                return Err(Halt::Stopped);
            }
            (table.advance(program, step, None, self.value, &memory)).map_err(too_small)?;
            if table.keys().len() > width {
                let scales = Scales::new(program, step);
                let rank = |key: u128| {
                    let size = program.size.as_ref().map_or(0, |size| size.read(key)) as i32;
                    let flags = (key & step.live).count_ones() as i32;
                    match (program.extreme, &scales) {
                        (Some(Goal::Most(_)), _) => (flags - 4 * size, -size, key),
                        (_, Some(scales)) => (scales.weigh(key), -flags, key),
                        (_, None) => (4 * size - flags, size, key),
                    }
                };
                let mut ranks = Vec::from_iter(table.keys().iter().map(|&key| rank(key)));
                let worst = *ranks.select_nth_unstable(width).1;
                table.retain(|key| rank(key) < worst);
            }
        }
        let keys = table.keys().iter().copied();
        Ok(self.by_size(&mut keys.zip(table.values().chunks(limbs))))
    }

    fn by_size(self, entries: &mut dyn Iterator<Item = (u128, &[u64])>) -> Sizes {
        let mut sizes = Sizes::new();
        for (key, limbs) in entries {
            let bytes = Vec::from_iter(limbs.iter().flat_map(|limb| limb.to_le_bytes()));
            let value = BigUint::from_bytes_le(&bytes);
            let size = self.program.size.as_ref().map_or(0, |size| size.read(key));
            let so_far = sizes.entry(size).or_default();
            *so_far = match self.value {
                Value::Ways => value + &*so_far,
                Value::Path => value.max(mem::take(so_far)),
            };
        }
        sizes
    }
}

fn growth(steps: &[Step]) -> usize {
    steps.iter().map(|step| step.cases.len().max(1)).product()
}

/// What the rest of a sweep will take. The program's estimates are corrected by the power that would
/// have made them right so far.
struct Outlook<'a> {
    steps: &'a [Step],
    done: usize,
    /// The cases that were tried on a key.
    cases: u64,
    most_keys: f64,
}

impl<'a> Outlook<'a> {
    fn new(program: &'a Program) -> Self {
        Self {
            steps: &program.steps,
            done: 0,
            cases: 0,
            most_keys: 0.0,
        }
    }

    fn note(&mut self, done: usize, keys: usize, work: usize) {
        self.done = done;
        self.cases += work as u64;
        self.most_keys = self.most_keys.max(keys as f64);
    }

    /// Each step to come, with the keys expected after it.
    fn rest(&self) -> impl Iterator<Item = (&Step, f64)> {
        let (done, rest) = self.steps.split_at(self.done);
        let estimated = done.iter().map(|step| step.keys).fold(0.0, f64::max);
        let power = match estimated > 256.0 {
            true => self.most_keys.max(2.0).ln() / estimated.ln(),
            false => 1.0,
        };
        rest.iter().map(move |step| (step, step.keys.powf(power)))
    }

    /// That of the whole sweep.
    fn work(&self) -> Work {
        let rest = (self.rest()).map(|(step, keys)| keys * step.cases.len() as f64);
        (CASE as f64 * (self.cases as f64 + rest.sum::<f64>())) as Work
    }

    fn bytes(&self, key: usize, limbs: usize) -> f64 {
        let keys = (self.rest()).fold(self.most_keys, |most, (_, keys)| most.max(keys));
        1.5 * keys * (key + 8 * limbs.max(2)) as f64
    }

    /// Whether to give up before the memory is full, when such shares of it are `needed` and `used`.
    /// The closer the call, the more evidence it takes. A bound drops more keys late than early.
    fn is_hopeless(&self, needed: f64, used: f64) -> bool {
        let is_bounded = self.steps.iter().any(|step| step.bound.is_some());
        let needed = needed / if is_bounded { 16.0 } else { 1.0 };
        self.most_keys > 1e5 && needed > 2.0 && needed * needed * used > 1.0
    }
}
