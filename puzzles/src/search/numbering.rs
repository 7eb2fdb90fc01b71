//! A hash set that numbers its members in order of arrival.
//!
//! A search waits mostly for memory. Unlike a general set, this one lets it fetch many slots at
//! once, and costs about seven bytes a member.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// Bytes of slots for each member that there is room for.
pub const BYTES_PER_MEMBER: usize = 7;

pub struct Numbering<T> {
    members: Vec<T>,
    /// Zero, or a member's number plus one, with bits of its hash above that.
    slots: Vec<u32>,
    number_mask: u32,
    room: usize,
}

pub fn hash(member: &impl Hash) -> u64 {
    FixedState::default().hash_one(member)
}

impl<T: Hash + Eq> Numbering<T> {
    pub fn new() -> Self {
        Numbering { members: Vec::new(), slots: vec![0], number_mask: 0, room: 0 }
    }

    pub fn members(&self) -> &[T] {
        &self.members
    }

    /// How many members it has room for.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Frees all but the first `count` members.
    pub fn truncate(&mut self, count: usize) {
        for member in std::mem::replace(self, Numbering::new()).members.into_iter().take(count) {
            let hash = hash(&member);
            self.insert(member, hash);
        }
    }

    /// Makes room for so many members in all.
    pub fn reserve(&mut self, room: usize) {
        if room <= self.room {
            return;
        }
        let numbers = u32::try_from(room).expect("a number fits 32 bits");
        (self.room, self.number_mask) = (room, u32::MAX >> numbers.leading_zeros());
        self.members.reserve_exact(room - self.members.len());
        self.slots = Vec::new();
        self.slots.resize(room * BYTES_PER_MEMBER / size_of::<u32>() + 1, 0);
        let mut hashes = [0; 32];
        for first in (0..self.members.len()).step_by(hashes.len()) {
            let members = self.members[first..].iter().zip(&mut hashes);
            let count = members.map(|(member, place)| *place = hash(member)).count();
            self.fetch(hashes.into_iter());
            for (number, &hash) in (first..).zip(&hashes[..count]) {
                let (Ok(slot) | Err(slot)) = self.probe(hash, |_| false);
                self.slots[slot] = self.entry(hash, number);
            }
        }
    }

    /// Brings the slots for these hashes into the cache, all at once.
    #[inline]
    pub fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        std::hint::black_box(hashes.fold(0, |all, hash| all | self.slots[self.home(hash)]));
    }

    /// Adds a member with this [`hash`], and says whether it is new.
    #[inline]
    pub fn insert(&mut self, member: T, hash: u64) -> bool {
        if self.members.len() == self.room {
            self.reserve(self.room + self.room / 2 + 64);
        }
        let Err(slot) = self.probe(hash, |number| self.members[number] == member) else {
            return false;
        };
        self.slots[slot] = self.entry(hash, self.members.len());
        self.members.push(member);
        true
    }

    /// A member's number, if that is less than `end`.
    #[inline]
    pub fn find(&self, member: &T, end: usize) -> Option<usize> {
        self.probe(hash(member), |number| number < end && self.members[number] == *member).ok()
    }

    /// The number that `is_it` accepts, or else the first free slot.
    #[inline]
    fn probe(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut slot = self.home(hash);
        while self.slots[slot] != 0 {
            let number = (self.slots[slot] & self.number_mask) as usize - 1;
            if self.slots[slot] == self.entry(hash, number) && is_it(number) {
                return Ok(number);
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        Err(slot)
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> u64::BITS) as usize
    }

    #[inline]
    fn entry(&self, hash: u64, number: usize) -> u32 {
        hash as u32 & !self.number_mask | (number as u32 + 1)
    }
}
