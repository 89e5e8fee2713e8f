//! The transposition table, shared by all threads without locks.

#![allow(unsafe_code)]

use super::value::{self, MATE, PROVEN};
use crate::board::{Move, Position};
use crate::prefetch::prefetch_or_load;
use std::alloc::{self, Layout};
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

const WAYS: usize = 3;
/// One megabyte.
const LEAST_CLUSTERS: usize = (1 << 20) / size_of::<Cluster>();
const ENTRIES_PER_NODE: u64 = 2;
const AGES: u8 = 32;
/// Added to a stored depth, so that 0 marks an empty slot.
const DEPTH_OFFSET: i32 = 2;
/// The depth of an entry that holds only an evaluation.
pub(super) const EVAL_ONLY: i32 = -1;

/// The table could not be allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for {0} MB")]
pub struct OutOfMemory(pub(crate) usize);

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    pub mv: Option<Move>,
    pub value: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    pub was_pv: bool,
}

impl TtEntry {
    /// What a miss looks like.
    pub const EMPTY: Self = Self {
        mv: None,
        value: value::NONE,
        eval: value::NONE,
        depth: EVAL_ONLY,
        bound: Bound::None,
        was_pv: false,
    };

    /// Whether the true value is known to be at least `self.value`.
    #[inline]
    pub fn is_lower_bound(&self) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact)
    }

    /// Whether the entry tells on which side of `target` the true value lies.
    #[inline]
    pub fn cuts_off(&self, target: i32) -> bool {
        if self.value >= target {
            self.is_lower_bound()
        } else {
            matches!(self.bound, Bound::Upper | Bound::Exact)
        }
    }

    /// Whether the entry can stand in for a search of `position` around `beta`. Near the fifty-move
    /// limit, its value may come from a path with more time left.
    #[inline]
    pub fn settles(&self, position: &Position, beta: i32) -> bool {
        self.cuts_off(beta) && position.halfmove_clock() < 90
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.was_pv) << 2 | age << 3;
        u64::from(self.mv.map_or(0, Move::bits))
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from((self.depth + DEPTH_OFFSET) as u8) << 48
            | u64::from(flags) << 56
    }

    #[inline]
    fn unpack(data: u64) -> Self {
        Self {
            mv: Move::from_bits(data as u16),
            value: ((data >> 16) as i16).into(),
            eval: ((data >> 32) as i16).into(),
            depth: i32::from((data >> 48) as u8) - DEPTH_OFFSET,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 56) as usize & 3],
            was_pv: data >> 58 & 1 != 0,
        }
    }
}

/// Each check is the key's low bits mixed with the data, so that an entry torn by two writers
/// reads as a miss.
#[derive(Default)]
#[repr(C, align(32))]
struct Cluster {
    data: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
    /// Never written while the table is shared, so a prefetch may read it.
    spare: u16,
}

const _: () = assert!(size_of::<Cluster>() == 32, "two clusters fill a cache line");

#[inline]
fn check(key: u64, data: u64) -> u16 {
    (key ^ data.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u16
}

pub(super) struct TranspositionTable {
    clusters: Box<[Cluster]>,
    /// Only so many of the clusters are in use. Short searches are faster in a table that fits the CPU's cache.
    used: usize,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let len = megabytes.max(1).checked_mul(LEAST_CLUSTERS).ok_or(OutOfMemory(megabytes))?;
        let layout = Layout::array::<Cluster>(len).map_err(|_| OutOfMemory(megabytes))?;
        // SAFETY: the layout is not empty.
        let memory = unsafe { alloc::alloc_zeroed(layout) }.cast::<Cluster>();
        if memory.is_null() {
            return Err(OutOfMemory(megabytes));
        }
        // SAFETY: the global allocator gave this memory for `len` clusters, and zeros are valid atomics.
        let clusters = unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(memory, len)) };
        Ok(Self { clusters, used: LEAST_CLUSTERS, age: 0 })
    }

    pub fn megabytes(&self) -> usize {
        self.clusters.len() / LEAST_CLUSTERS
    }

    pub fn clear(&mut self) {
        self.clusters[..self.used].fill_with(Cluster::default);
        (self.used, self.age) = (LEAST_CLUSTERS, 0);
    }

    /// Brings enough of the table into use for a search of `nodes`, or all of it. Growing loses the entries,
    /// so it goes by doublings, and only [`Self::clear`] goes back.
    pub fn make_room(&mut self, nodes: Option<u64>) {
        let wanted =
            nodes.and_then(|nodes| (nodes / WAYS as u64 * ENTRIES_PER_NODE).checked_next_power_of_two());
        self.used = wanted.unwrap_or(u64::MAX).clamp(self.used as u64, self.clusters.len() as u64) as usize;
    }

    /// Makes all entries one search older.
    pub fn advance_age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Slots per thousand that this search has written.
    pub fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.data).take(1000);
        sample
            .map(|data| data.load(Relaxed))
            .filter(|&data| data != 0 && self.searches_since(data) == 0)
            .count() as u32
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_or_load(&self.clusters[self.index(key)].spare);
    }

    /// The entry for a position met at `ply` with this fifty-move count, or [`TtEntry::EMPTY`].
    /// Its move may belong to another position.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize, halfmove_clock: u32) -> TtEntry {
        let cluster = &self.clusters[self.index(key)];
        for way in 0..WAYS {
            let data = cluster.data[way].load(Relaxed);
            if cluster.checks[way].load(Relaxed) == check(key, data) && data != 0 {
                let mut entry = TtEntry::unpack(data);
                if entry.bound != Bound::None && value::is_proven(entry.value) {
                    let distance = value::distance(entry.value);
                    // The fifty-move rule may come before a mate that was found with a lower count.
                    let in_time = distance + halfmove_clock as i32 <= 100;
                    let magnitude = if in_time { entry.value.abs() - ply as i32 } else { PROVEN - 1 };
                    entry.value = entry.value.signum() * magnitude;
                }
                return entry;
            }
        }
        TtEntry::EMPTY
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let cluster = &self.clusters[self.index(key)];
        let (mut victim, mut least_worth) = (0, i32::MAX);
        for way in 0..WAYS {
            let data = cluster.data[way].load(Relaxed);
            let old = TtEntry::unpack(data);
            if cluster.checks[way].load(Relaxed) == check(key, data) {
                let much_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
                if much_shallower && entry.bound != Bound::Exact && self.searches_since(data) == 0 {
                    return;
                }
                entry.mv = entry.mv.or(old.mv);
                victim = way;
                break;
            }
            let worth = if data == 0 { i32::MIN } else { old.depth - 4 * self.searches_since(data) };
            if worth < least_worth {
                (victim, least_worth) = (way, worth);
            }
        }
        if entry.bound != Bound::None && value::is_proven(entry.value) {
            entry.value = (entry.value + entry.value.signum() * ply as i32).clamp(-MATE, MATE);
        }
        let data = entry.pack(self.age);
        cluster.data[victim].store(data, Relaxed);
        cluster.checks[victim].store(check(key, data), Relaxed);
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.used as u64) >> 32) as usize
    }

    #[inline]
    fn searches_since(&self, data: u64) -> i32 {
        (self.age.wrapping_sub((data >> 59) as u8) % AGES).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0x1234_5678_9ABC_DEF0;
    const ENTRY: TtEntry =
        TtEntry { mv: None, value: -77, eval: 31, depth: 9, bound: Bound::Upper, was_pv: true };

    fn table_with(entry: TtEntry, ply: usize) -> TranspositionTable {
        let table = TranspositionTable::new(1).unwrap();
        table.store(KEY, ply, entry);
        table
    }

    #[test]
    fn an_entry_comes_back_under_its_key_only() {
        let table = table_with(ENTRY, 3);
        assert_eq!(table.probe(KEY, 5, 0), ENTRY);
        assert_eq!(table.probe(KEY ^ 1, 5, 0), TtEntry::EMPTY);
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = table_with(TtEntry { value: MATE - 10, ..ENTRY }, 4);
        assert_eq!(table.probe(KEY, 2, 0).value, MATE - 8);
        assert!(!value::is_proven(table.probe(KEY, 2, 96).value));
    }

    #[test]
    fn a_torn_entry_is_a_miss() {
        let table = table_with(ENTRY, 0);
        table.clusters[table.index(KEY)].data[0].store(TtEntry { value: 500, ..ENTRY }.pack(0), Relaxed);
        assert_eq!(table.probe(KEY, 0, 0), TtEntry::EMPTY);
    }

    #[test]
    fn the_part_in_use_grows_with_the_searches_and_is_cleared_whole() {
        let mut table = TranspositionTable::new(6).unwrap();
        for (nodes, megabytes) in
            [(Some(0), 1), (Some(150_000), 4), (Some(10), 4), (Some(u64::MAX), 6), (None, 6)]
        {
            table.make_room(nodes);
            assert_eq!(table.used, megabytes * LEAST_CLUSTERS);
            table.store(!KEY, 0, ENTRY);
        }
        table.clear();
        assert!(table.clusters.iter().flat_map(|cluster| &cluster.data).all(|data| data.load(Relaxed) == 0));
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(TranspositionTable::new(usize::MAX / 2).is_err());
    }
}
