//! A set of states, each with a number, in little more memory than the states take.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

pub struct Store {
    width: usize,
    /// The states end to end, in the order in which they came.
    bytes: Vec<u8>,
    pub labels: Vec<u16>,
    places: HashTable<u32>,
}

/// A state of 8 to 16 bytes as two words, which may overlap. Most are that long, and words are
/// hashed and compared much faster than bytes.
#[inline]
fn as_words(state: &[u8]) -> Option<(u64, u64)> {
    let (first, last) = (state.first_chunk()?, state.last_chunk()?);
    (state.len() <= 16).then(|| (u64::from_le_bytes(*first), u64::from_le_bytes(*last)))
}

#[inline]
fn hash(state: &[u8]) -> u64 {
    match as_words(state) {
        Some(words) => FxBuildHasher.hash_one(words),
        None => FxBuildHasher.hash_one(state),
    }
}

/// Needs two states of one width.
#[inline]
fn are_same(one: &[u8], other: &[u8]) -> bool {
    match as_words(one) {
        Some(words) => as_words(other) == Some(words),
        None => one == other,
    }
}

impl Store {
    /// The table takes 5 bytes a slot. It is between 7/16 and 7/8 full, and is copied as it grows.
    pub const OVERHEAD: usize = 2 + 17;

    pub fn new(width: usize) -> Self {
        Store { width, bytes: Vec::new(), labels: Vec::new(), places: HashTable::new() }
    }

    pub fn with_room(width: usize, states: usize) -> Self {
        let (bytes, labels) = (Vec::with_capacity(width * states), Vec::with_capacity(states));
        Store { width, bytes, labels, places: HashTable::with_capacity(states) }
    }

    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub fn state(&self, place: usize) -> &[u8] {
        &self.bytes[place * self.width..][..self.width]
    }

    #[inline]
    pub fn find(&self, state: &[u8]) -> Option<usize> {
        let is_same = |place: &u32| are_same(self.state(*place as usize), state);
        let found = self.places.find(hash(state), is_same);
        found.map(|&place| place as usize)
    }

    #[inline]
    pub fn label(&self, state: &[u8]) -> Option<usize> {
        self.find(state).map(|place| self.labels[place].into())
    }

    /// Returns the state's place, and whether it is new. An old one keeps its label.
    #[inline]
    pub fn add(&mut self, state: &[u8], label: u16) -> (usize, bool) {
        let at = |place: &u32| &self.bytes[*place as usize * self.width..][..self.width];
        match self.places.entry(
            hash(state),
            |place| are_same(at(place), state),
            |place| hash(at(place)),
        ) {
            Entry::Occupied(old) => return (*old.get() as usize, false),
            Entry::Vacant(free) => _ = free.insert(self.labels.len() as u32),
        }
        self.bytes.extend_from_slice(state);
        self.labels.push(label);
        (self.len() - 1, true)
    }
}
