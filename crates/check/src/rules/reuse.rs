//! The values of names, and lists that need not be worked out again while their names keep theirs.

use super::tree::{Reusable, Slot};

pub(super) struct Slots<Value> {
    values: Vec<Value>,
    /// Goes up by one with each change.
    time: u64,
    changed_at: Vec<u64>,
    board_changed_at: u64,
}

/// Something that was worked out from a list, with the time of that.
pub(super) struct Kept<T>(Vec<Option<(u64, T)>>);

impl<Value: Clone> Slots<Value> {
    pub fn new(slots: usize, blank: Value) -> Self {
        Slots {
            values: vec![blank; slots],
            time: 0,
            changed_at: vec![0; slots],
            board_changed_at: 0,
        }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Value {
        self.values[slot].clone()
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        self.time += 1;
        self.values[slot] = value;
        self.changed_at[slot] = self.time;
    }

    pub fn change_board(&mut self) {
        self.time += 1;
        self.board_changed_at = self.time;
    }
}

impl<T: Clone> Kept<T> {
    pub fn new(slots: usize) -> Self {
        Kept(vec![None; slots])
    }

    pub fn get<Value>(&self, list: &Reusable, slots: &Slots<Value>) -> Option<T> {
        let (time, kept) = self.0[list.slot].as_ref()?;
        let are_names_the_same = list.names.iter().all(|&name| slots.changed_at[name] <= *time);
        (are_names_the_same && slots.board_changed_at <= *time).then(|| kept.clone())
    }

    pub fn keep<Value>(&mut self, list: &Reusable, slots: &Slots<Value>, it: &T) {
        self.0[list.slot] = Some((slots.time, it.clone()));
    }
}
