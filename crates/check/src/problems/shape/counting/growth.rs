//! Redelmeier's way to go through the connected sets of orbits that have the first one.
//!
//! Each orbit beside a chosen one joins a queue, once. A branch chooses one from the queue, and
//! leaves out for good all that came before it. So no set comes twice.

use super::region::Region;
use crate::proof::Rejection;
use crate::proof::tree::Leaf;

#[derive(Clone)]
pub struct Seed {
    queue: Vec<u16>,
    /// Those before this place in the queue are chosen or left out.
    next: usize,
    pub chosen: Vec<u16>,
}

pub struct Growth<'a> {
    region: &'a Region,
    queue: Vec<u16>,
    /// For each orbit.
    is_queued: Vec<bool>,
    chosen: Vec<u16>,
}

impl Seed {
    pub fn first() -> Self {
        Seed { queue: vec![0], next: 0, chosen: Vec::new() }
    }

    /// With one more orbit, in each way.
    pub fn branches(&self, region: &Region) -> Vec<Seed> {
        let (mut growth, mut branches) = (Growth::of(self, region), Vec::new());
        for at in self.next..self.queue.len() {
            growth.queue_neighbours(self.queue[at]);
            let chosen = [&self.chosen[..], &[self.queue[at]]].concat();
            branches.push(Seed { queue: growth.queue.clone(), next: at + 1, chosen });
            growth.shorten_queue(self.queue.len());
        }
        branches
    }

    /// Shows each set that has so many more cells.
    pub fn grow<S>(
        &self,
        region: &Region,
        more: usize,
        leaf: &mut Leaf<S>,
        mut show: impl FnMut(&[u16], &mut Leaf<S>) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        Growth::of(self, region).grow(self.next, more, leaf, &mut show)
    }

    /// Only counts them, where each orbit is one cell.
    pub fn count<S>(
        &self,
        region: &Region,
        more: usize,
        leaf: &mut Leaf<S>,
    ) -> Result<(), Rejection> {
        Growth::of(self, region).count(self.next, more, leaf)
    }
}

impl<'a> Growth<'a> {
    fn of(seed: &Seed, region: &'a Region) -> Self {
        let mut is_queued = vec![false; region.orbits.len()];
        seed.queue.iter().for_each(|&orbit| is_queued[usize::from(orbit)] = true);
        Growth { region, queue: seed.queue.clone(), is_queued, chosen: seed.chosen.clone() }
    }

    #[inline]
    fn queue_neighbours(&mut self, orbit: u16) {
        for &other in &self.region.beside[usize::from(orbit)] {
            if !std::mem::replace(&mut self.is_queued[usize::from(other)], true) {
                self.queue.push(other);
            }
        }
    }

    #[inline]
    fn shorten_queue(&mut self, length: usize) {
        for &orbit in &self.queue[length..] {
            self.is_queued[usize::from(orbit)] = false;
        }
        self.queue.truncate(length);
    }

    fn grow<S>(
        &mut self,
        next: usize,
        more: usize,
        leaf: &mut Leaf<S>,
        show: &mut impl FnMut(&[u16], &mut Leaf<S>) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        leaf.step()?;
        if more == 0 {
            return show(&self.chosen, leaf);
        }
        let length = self.queue.len();
        for at in next..length {
            let orbit = self.queue[at];
            let Some(more) = more.checked_sub(self.region.orbits[usize::from(orbit)].len()) else {
                continue;
            };
            self.chosen.push(orbit);
            self.queue_neighbours(orbit);
            self.grow(at + 1, more, leaf, show)?;
            self.shorten_queue(length);
            self.chosen.pop();
        }
        Ok(())
    }

    fn count<S>(&mut self, next: usize, more: usize, leaf: &mut Leaf<S>) -> Result<(), Rejection> {
        let length = self.queue.len();
        match more {
            0 => leaf.count += 1,
            1 => leaf.count += (length - next) as u64,
            // The last cell is later in the queue than the last but one, or joins the queue with it.
            2 => {
                for (&cell, later) in self.queue[next..].iter().rev().zip(0..) {
                    let beside = self.region.beside[usize::from(cell)].iter();
                    let new = beside.filter(|&&other| !self.is_queued[usize::from(other)]);
                    leaf.count += later + new.count() as u64;
                }
            }
            _ => {
                leaf.step()?;
                for at in next..length {
                    self.queue_neighbours(self.queue[at]);
                    self.count(at + 1, more - 1, leaf)?;
                    self.shorten_queue(length);
                }
            }
        }
        Ok(())
    }
}
