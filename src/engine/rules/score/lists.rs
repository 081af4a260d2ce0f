//! Many short lists, end to end, so that going through one reads little memory.

use itertools::Itertools;

pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// Each item comes with the number of its list.
    pub fn new(lists: usize, mut items: Vec<(u32, T)>) -> Self {
        items.sort_by_key(|(list, _)| *list);
        let start = |list| items.partition_point(|item| (item.0 as usize) < list) as u32;
        let starts = (0..=lists).map(start).collect_vec();
        Lists { starts, items: items.into_iter().map(|(_, item)| item).collect() }
    }

    pub fn size(&self) -> usize {
        self.items.len()
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    #[inline(always)]
    pub fn of(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
