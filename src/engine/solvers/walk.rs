//! A depth-first walk over the members of a connection that are not out. It finds cut vertices as
//! Hopcroft and Tarjan do.

use std::ops::Range;

const UNSEEN: u32 = u32::MAX - 1;
const OUT: u32 = u32::MAX;

#[derive(Default)]
pub struct Walk {
    /// The members as they were reached.
    pub order: Vec<usize>,
    /// Each undecided member that alone joins the start to one that is in, with the part of
    /// `order` that lies beyond it.
    pub bottlenecks: Vec<(usize, Range<usize>)>,
    is_in: Vec<bool>,
    /// For each member, its place in `order`.
    numbers: Vec<u32>,
    path: Vec<Step>,
}

struct Step {
    member: usize,
    /// How many of those that it touches have been tried.
    tried: usize,
    /// The lowest number that it or a member beyond it touches.
    lowest: u32,
    /// Whether it or a member beyond it is in.
    has_any_in: bool,
}

impl Walk {
    /// Takes for each member whether it is in, if that is decided.
    pub fn start(&mut self, values: impl Iterator<Item = Option<bool>>) {
        self.order.clear();
        self.bottlenecks.clear();
        self.is_in.clear();
        self.numbers.clear();
        for value in values {
            self.is_in.push(value == Some(true));
            self.numbers.push(if value == Some(false) { OUT } else { UNSEEN });
        }
    }

    /// Goes round a piece, unless that is done. Returns its part of `order`.
    pub fn round(&mut self, first: usize, touching: &[Vec<usize>]) -> Range<usize> {
        let start = self.order.len();
        if self.numbers[first] != UNSEEN {
            return start..start;
        }
        let mut step = self.enter(first);
        loop {
            while let Some(&next) = touching[step.member].get(step.tried) {
                step.tried += 1;
                if self.numbers[next] == UNSEEN {
                    let onward = self.enter(next);
                    self.path.push(std::mem::replace(&mut step, onward));
                } else {
                    step.lowest = step.lowest.min(self.numbers[next]);
                }
            }
            let Some(mut back) = self.path.pop() else { return start..self.order.len() };
            if step.has_any_in
                && step.lowest >= self.numbers[back.member]
                && !self.is_in[back.member]
            {
                let beyond = self.numbers[step.member] as usize..self.order.len();
                self.bottlenecks.push((back.member, beyond));
            }
            back.lowest = back.lowest.min(step.lowest);
            back.has_any_in |= step.has_any_in;
            step = back;
        }
    }

    /// Whether the member is not out, and no round has come to it.
    pub fn has_missed(&self, member: usize) -> bool {
        self.numbers[member] == UNSEEN
    }

    fn enter(&mut self, member: usize) -> Step {
        let lowest = self.order.len() as u32;
        self.numbers[member] = lowest;
        self.order.push(member);
        Step { member, tried: 0, lowest, has_any_in: self.is_in[member] }
    }
}
