//! The ways in which the symbols can share the blank cells, whatever the dominoes.
//!
//! Each symbol fills equally many cells, and their neighbours add up to M (K + 1). What is left of
//! those two numbers, for every symbol, is a state. A cell that gets a symbol leads to the next.

use rustc_hash::FxHashMap;

use crate::limits::Limits;
use crate::proof::{Rejection, require};

const MOST_STATES: usize = 400_000;
const BYTES_PER_STATE: u64 = 400;

/// The cells that a symbol has yet to get, and what their degrees have to add up to.
pub type Due = (u8, u16);

/// A state from which all the remaining cells can be shared out.
pub struct Share<const N: usize> {
    /// For each symbol, the state after the next cell gets it. 0 stands for none.
    pub next: [u32; N],
    /// For each symbol, a bit for each cell that gets it in some way to go on.
    pub may_get: [u64; N],
    pub cells_due: [u8; N],
}

pub struct Shares<'a, const N: usize> {
    /// The first is no state.
    pub states: Vec<Share<N>>,
    numbers: FxHashMap<[Due; N], u32>,
    /// Of the blank cells, in order.
    degrees: &'a [usize],
    /// By cell, number and sum: whether so many of the cells from there on have that sum of degrees.
    are_there: Vec<Vec<Vec<bool>>>,
    /// Symbols that could stand for each other. Each comes in only after the one before it.
    spare: &'a [usize],
    at_first: [Due; N],
    limits: &'a Limits,
}

impl<'a, const N: usize> Shares<'a, N> {
    /// All the states, and the number of the first. The cells that are due are as many as there are.
    pub fn of(
        at_first: [Due; N],
        degrees: &'a [usize],
        spare: &'a [usize],
        limits: &'a Limits,
    ) -> Result<(Vec<Share<N>>, u32), Rejection> {
        let most_cells = at_first.iter().map(|due| usize::from(due.0)).max().unwrap_or(0);
        let most_sum = at_first.iter().map(|due| usize::from(due.1)).max().unwrap_or(0);
        let mut table = vec![vec![false; most_sum + 1]; most_cells + 1];
        table[0][0] = true;
        let mut are_there = vec![table.clone()];
        for &degree in degrees.iter().rev() {
            for cells in (1..=most_cells).rev() {
                for sum in degree..=most_sum {
                    table[cells][sum] |= table[cells - 1][sum - degree];
                }
            }
            are_there.push(table.clone());
        }
        are_there.reverse();
        let states = vec![Share { next: [0; N], may_get: [0; N], cells_due: [0; N] }];
        let numbers = FxHashMap::default();
        let mut shares = Shares { states, numbers, degrees, are_there, spare, at_first, limits };
        let first = shares.number_of(at_first, 0)?;
        Ok((shares.states, first))
    }

    /// Of the state in which this is due before `cell` gets its symbol, or 0 if it leads nowhere.
    fn number_of(&mut self, due: [Due; N], cell: usize) -> Result<u32, Rejection> {
        let are_there = &self.are_there[cell];
        if !due.iter().all(|&(cells, sum)| are_there[usize::from(cells)][usize::from(sum)]) {
            return Ok(0);
        } else if let Some(&number) = self.numbers.get(&due) {
            return Ok(number);
        }
        require!(
            self.numbers.len() < MOST_STATES,
            "the symbols can share the cells in too many ways"
        );
        self.limits.ensure_running()?;
        self.limits.ensure_memory(self.numbers.len() as u64 * BYTES_PER_STATE)?;

        let mut share = Share { next: [0; N], may_get: [0; N], cells_due: due.map(|due| due.0) };
        for symbol in 0..N {
            let Some(after) = self.after(due, symbol, cell) else { continue };
            share.next[symbol] = self.number_of(after, cell + 1)?;
            if share.next[symbol] != 0 {
                share.may_get[symbol] |= 1 << cell;
                let later = self.states[share.next[symbol] as usize].may_get;
                share.may_get.iter_mut().zip(later).for_each(|(own, later)| *own |= later);
            }
        }
        // After the last cell, the table allows only that nothing is due.
        let leads_on = cell == self.degrees.len() || share.next != [0; N];
        let number = if leads_on { self.states.len() as u32 } else { 0 };
        self.states.extend(leads_on.then_some(share));
        self.numbers.insert(due, number);
        Ok(number)
    }

    fn after(&self, mut due: [Due; N], symbol: usize, cell: usize) -> Option<[Due; N]> {
        let is_unused = |symbol: usize| due[symbol] == self.at_first[symbol];
        if self.spare.windows(2).any(|two| two[1] == symbol && is_unused(two[0])) {
            return None;
        }
        let degree = *self.degrees.get(cell)? as u16;
        due[symbol] = (due[symbol].0.checked_sub(1)?, due[symbol].1.checked_sub(degree)?);
        Some(due)
    }
}
