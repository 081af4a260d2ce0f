//! Finding what follows from the counts of groups, on a board that may be partly filled.

mod counter;
mod flood;

use std::sync::Arc;

use counter::Counter;
use gridproof_check::model::Lit;
use gridproof_check::rules::{Connection, Counts, Cut};
use itertools::Itertools;

#[derive(Debug, Clone)]
pub struct Finding {
    pub literal: Lit,
    /// The true literals from which it follows.
    pub because: Vec<Lit>,
    pub connection: usize,
    member: usize,
}

impl Finding {
    pub fn cut(&self) -> Cut {
        let supposed = self.because.iter().copied().chain([!self.literal]);
        let supposed = supposed.filter(|&it| it != Lit::TRUE).map(|it| it.0).sorted().dedup();
        Cut::Count {
            connection: self.connection,
            member: self.member,
            supposed: supposed.collect(),
        }
    }
}

/// Follows the tallies among some connections while literals get values.
pub struct Counting {
    counters: Vec<(Counter, Arc<Counts>)>,
    /// By variable: the counters and members that have it.
    watchers: Vec<Vec<(u32, u32)>>,
}

impl Counting {
    pub fn new(connections: &[Connection]) -> Self {
        let (mut counters, mut watchers) = (Vec::new(), Vec::new());
        for (number, connection) in connections.iter().enumerate() {
            let Some(all) = &connection.counts else { continue };
            for (member, &is_counted) in all.counts.iter().enumerate() {
                let others = all.links[member].iter().chain(&all.level[member]).map(|it| it.1);
                for literal in others.chain(all.reaches[member].iter().copied()).chain([is_counted])
                {
                    watchers.resize(watchers.len().max(literal.variable() + 1), Vec::new());
                    watchers[literal.variable()].push((counters.len() as u32, member as u32));
                }
            }
            counters.push((Counter::new(number, all), all.clone()));
        }
        Counting { counters, watchers }
    }

    /// Those that its findings can have, in rising order.
    #[cfg(cadical)]
    pub fn variables(&self) -> impl Iterator<Item = usize> + '_ {
        self.watchers.iter().positions(|watchers| !watchers.is_empty())
    }

    /// The variable has been given a value.
    pub fn notice(&mut self, variable: usize) {
        for &(counter, member) in self.watchers.get(variable).into_iter().flatten() {
            self.counters[counter as usize].0.changed.push(member as usize);
        }
    }

    /// Some of what follows, or nothing if that has all been said.
    pub fn next(&mut self, value: impl Fn(Lit) -> Option<bool>) -> Vec<Finding> {
        let mut found = self.counters.iter_mut().map(|(counter, all)| counter.next(all, &value));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }
}
