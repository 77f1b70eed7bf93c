//! The positions found so far, level by level, within a budget of memory.
//!
//! Keys lie end to end in the order in which they were found, so a key's place tells its level. A
//! hashbrown table of places finds them. Both are cut into shards by hash, so that threads seldom
//! wait for each other and growing never needs a second copy of more than one shard.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use hashbrown::HashTable;
use puzzle_watch::Watch;

use crate::{Limit, Memory};

const SHARDS: usize = 64;

/// The most positions that a thread takes at once.
const RUN_LENGTH: usize = 1024;

/// What one search may still use.
pub(super) struct Budget<'a> {
    pub(super) watch: &'a Watch,
    bytes: AtomicUsize,
}

impl<'a> Budget<'a> {
    pub(super) fn new(memory: Memory, watch: &'a Watch) -> Self {
        let bytes = AtomicUsize::new(memory.bytes);
        Self { watch, bytes }
    }

    /// Takes `bytes` from the budget, unless the search must end.
    pub(super) fn spend(&self, bytes: usize) -> Result<(), Limit> {
        if self.watch.is_stopped() {
            return Err(Limit::Watch);
        }
        let spend = |left: usize| left.checked_sub(bytes);
        match (self.bytes).fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend) {
            Ok(_) => Ok(()),
            Err(_) => Err(Limit::Memory),
        }
    }
}

/// One stored position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id {
    shard: u32,
    place: u32,
}

/// Stored positions that lie side by side.
pub(super) struct Run {
    shard: usize,
    places: Range<usize>,
}

impl Run {
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        let shard = self.shard as u32;
        (self.places.clone()).map(move |place| Id {
            shard,
            place: place as u32,
        })
    }
}

pub(super) struct Store {
    words: usize,
    shards: Vec<Shard>,
    /// The number of positions in each finished level.
    sizes: Vec<usize>,
}

#[derive(Default)]
struct Shard {
    keys: Vec<u64>,
    places: HashTable<u32>,
    /// Where each finished level ends.
    ends: Vec<u32>,
    /// How many keys [`Store::fresh`] has handed out.
    handed_out: usize,
}

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64)
            .wrapping_mul(0xd6e8_feb8_6659_fd93)
            .rotate_left(26)
    })
}

/// The shard is chosen by bits of the hash that hashbrown does not use.
#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

impl Shard {
    #[inline(always)]
    fn find(&self, key: &[u64], hash: u64) -> Option<u32> {
        let is_key = |&place: &u32| match key {
            [word] => self.keys[place as usize] == *word,
            _ => self.keys[place as usize * key.len()..][..key.len()] == *key,
        };
        self.places.find(hash, is_key).copied()
    }

    #[inline(always)]
    fn insert(&mut self, key: &[u64], budget: &Budget) -> Result<(), Limit> {
        let hash = hash(key);
        if self.find(key, hash).is_none() {
            if self.places.len() == self.places.capacity() {
                self.grow(key.len(), budget)?;
            }
            self.keys.extend_from_slice(key);
            self.add_place(hash);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_place(&mut self, hash: u64) {
        let place = self.places.len() as u32;
        (self.places).insert_unique(hash, place, |_| unreachable!("the table has room"));
    }

    /// Doubles the room. The table is built anew from the keys, which reads them in order.
    #[cold]
    fn grow(&mut self, words: usize, budget: &Budget) -> Result<(), Limit> {
        // A table is at most seven eighths full, and has five bytes for each bucket.
        let (held, room) = (self.places.len(), (2 * self.places.len()).max(14));
        u32::try_from(room).map_err(|_| Limit::Memory)?;
        budget.spend((room - held) * 8 * words + (room - held) / 7 * 8 * 5)?;
        self.places = HashTable::new();
        let table = (self.places).try_reserve(room, |_| unreachable!("the table is empty"));
        let keys = self.keys.try_reserve_exact((room - held) * words);
        if table.is_err() || keys.is_err() {
            self.keys.clear();
            return Err(Limit::System);
        }
        for place in 0..held {
            self.add_place(hash(&self.keys[place * words..][..words]));
        }
        Ok(())
    }
}

impl Store {
    pub(super) fn new(words: usize) -> Self {
        Self {
            words,
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
            sizes: Vec::new(),
        }
    }

    /// The number of positions in each finished level.
    pub(super) fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    pub(super) fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.places.len()).sum()
    }

    pub(super) fn key(&self, Id { shard, place }: Id) -> &[u64] {
        &self.shards[shard as usize].keys[place as usize * self.words..][..self.words]
    }

    #[inline]
    pub(super) fn find(&self, key: &[u64]) -> Option<Id> {
        let hash = hash(key);
        let shard = shard_of(hash);
        let place = self.shards[shard].find(key, hash)?;
        let shard = shard as u32;
        Some(Id { shard, place })
    }

    pub(super) fn level(&self, Id { shard, place }: Id) -> usize {
        (self.shards[shard as usize].ends).partition_point(|&end| end <= place)
    }

    /// The positions of a finished level.
    pub(super) fn runs(&self, level: usize) -> Vec<Run> {
        cut(self.shards.iter().map(|Shard { ends, .. }| {
            level.checked_sub(1).map_or(0, |below| ends[below] as usize)..ends[level] as usize
        }))
    }

    /// The positions of the unfinished level that no earlier call has returned.
    pub(super) fn fresh(&mut self) -> Vec<Run> {
        cut(self.shards.iter_mut().map(|shard| {
            std::mem::replace(&mut shard.handed_out, shard.places.len())..shard.places.len()
        }))
    }

    pub(super) fn finish_level(&mut self) {
        let mut size = 0;
        for shard in &mut self.shards {
            shard.handed_out = shard.places.len();
            size += shard.handed_out - shard.ends.last().map_or(0, |&end| end as usize);
            shard.ends.push(shard.handed_out as u32);
        }
        self.sizes.push(size);
    }

    /// Opens the store to several threads.
    pub(super) fn share(&mut self) -> Shared<'_> {
        Shared {
            words: self.words,
            shards: self.shards.iter_mut().map(Mutex::new).collect(),
        }
    }
}

fn cut(by_shard: impl Iterator<Item = Range<usize>>) -> Vec<Run> {
    let mut runs = Vec::new();
    for (shard, Range { start, end }) in by_shard.enumerate() {
        runs.extend((start..end).step_by(RUN_LENGTH).map(|first| Run {
            shard,
            places: first..end.min(first + RUN_LENGTH),
        }));
    }
    runs
}

/// A store that several threads add to. After an error it is fit only to be dropped.
pub(super) struct Shared<'a> {
    words: usize,
    shards: Vec<Mutex<&'a mut Shard>>,
}

impl<'a> Shared<'a> {
    fn lock(&self, shard: usize) -> MutexGuard<'_, &'a mut Shard> {
        self.shards[shard].lock().expect("no thread has panicked")
    }

    pub(super) fn keys(&self, Run { shard, places }: &Run) -> Result<Vec<u64>, Limit> {
        let shard = self.lock(*shard);
        let keys = (shard.keys).get(places.start * self.words..places.end * self.words);
        // A shard that the system refused memory has let go of its keys.
        keys.map(<[u64]>::to_vec).ok_or(Limit::System)
    }

    /// Adds those of `keys` that are new to the unfinished level, and empties `keys`.
    pub(super) fn insert(&self, keys: &mut Vec<u64>, budget: &Budget) -> Result<(), Limit> {
        budget.spend(0)?;
        match self.words {
            1 => self.insert_by_shard(keys, 1, budget)?,
            words => self.insert_by_shard(keys, words, budget)?,
        }
        keys.clear();
        Ok(())
    }

    #[inline(always)]
    fn insert_by_shard(&self, keys: &[u64], words: usize, budget: &Budget) -> Result<(), Limit> {
        let mut bounds = [0; SHARDS + 1];
        for key in keys.chunks_exact(words) {
            bounds[shard_of(hash(key))] += words;
        }
        for shard in 0..SHARDS {
            bounds[shard + 1] += bounds[shard];
        }
        let mut sorted = vec![0; keys.len()];
        for key in keys.chunks_exact(words) {
            let bound = &mut bounds[shard_of(hash(key))];
            *bound -= words;
            sorted[*bound..][..words].copy_from_slice(key);
        }
        for shard in (0..SHARDS).filter(|&shard| bounds[shard] < bounds[shard + 1]) {
            let mut locked = self.lock(shard);
            for key in sorted[bounds[shard]..bounds[shard + 1]].chunks_exact(words) {
                locked.insert(key, budget)?;
            }
        }
        Ok(())
    }
}
