//! Going through the members of a tally along its links.

use gridproof_check::model::Lit;
use gridproof_check::rules::Counts;
use itertools::Itertools;

/// The members that links lead to from a first one, nearest first.
#[derive(Default)]
pub struct Flood {
    /// Each with the position of the one before it, and the link between them.
    pub order: Vec<(usize, usize, Lit)>,
    positions: Vec<Option<usize>>,
    /// The positions of those that are counted.
    pub counted: Vec<usize>,
}

impl Flood {
    /// It stops soon after it has counted `enough`.
    pub fn fill(
        &mut self,
        (all, first): (&Counts, usize),
        enough: usize,
        is_counted: impl Fn(Lit) -> bool,
        leads_to: impl Fn(usize, Lit) -> bool,
    ) {
        self.order.drain(..).for_each(|(member, ..)| self.positions[member] = None);
        self.positions.resize(all.counts.len(), None);
        self.counted.clear();
        self.enter((first, 0, Lit::TRUE), is_counted(all.counts[first]));
        let mut done = 0;
        while done < self.order.len() && self.counted.len() < enough {
            for &(other, link) in &all.links[self.order[done].0] {
                if !self.has(other) && leads_to(other, link) {
                    self.enter((other, done, link), is_counted(all.counts[other]));
                }
            }
            done += 1;
        }
    }

    fn enter(&mut self, step: (usize, usize, Lit), is_counted: bool) {
        self.counted.extend(is_counted.then_some(self.order.len()));
        self.positions[step.0] = Some(self.order.len());
        self.order.push(step);
    }

    pub fn has(&self, member: usize) -> bool {
        self.positions[member].is_some()
    }

    pub fn members(&self) -> impl Iterator<Item = usize> + Clone {
        self.order.iter().map(|step| step.0)
    }

    /// The links that lead out, each with the member beyond it.
    pub fn exits<'a>(&'a self, all: &'a Counts) -> impl Iterator<Item = (usize, Lit)> + Clone + 'a {
        self.members().flat_map(|it| &all.links[it]).copied().filter(|link| !self.has(link.0))
    }

    /// The literals that bring in so many counted members, and the member `also`.
    pub fn tree(&self, all: &Counts, counted: usize, also: usize) -> Vec<Lit> {
        let counted = &self.counted[..counted];
        let mut literals = counted.iter().map(|&at| all.counts[self.order[at].0]).collect_vec();
        let mut is_done = vec![false; self.order.len()];
        for mut at in counted.iter().copied().chain(self.positions[also]) {
            while !std::mem::replace(&mut is_done[at], true) {
                literals.push(self.order[at].2);
                at = self.order[at].1;
            }
        }
        literals
    }

    /// The opposite of each literal that could raise the count.
    pub fn wall(&self, all: &Counts, is_counted: impl Fn(Lit) -> bool) -> Vec<Lit> {
        let uncounted = self.members().map(|it| all.counts[it]).filter(|&it| !is_counted(it));
        self.exits(all).map(|link| link.1).chain(uncounted).map(|it| !it).collect()
    }
}
