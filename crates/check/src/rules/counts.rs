//! A group counts at least the members that are surely linked to it, and at most those that may be.

use rustc_hash::FxHashSet;

use crate::model::Lit;
use crate::proof::{Rejection, require};

/// The literals of a tally. What the clauses leave out is that its counts are right.
#[derive(Debug, Clone)]
pub struct Counts {
    /// For each member, whether it is counted.
    pub counts: Vec<Lit>,
    /// For each member, others that are in its group if the literal is true.
    pub links: Vec<Vec<(usize, Lit)>>,
    /// Rising numbers, from 1.
    pub marks: Vec<usize>,
    /// For each member and each mark, whether its group counts at least so many.
    pub reaches: Vec<Vec<Lit>>,
    /// For each member, others whose groups count as many exactly if the literal is true.
    pub level: Vec<Vec<(usize, Lit)>>,
    /// None of these literals has a later variable.
    pub(super) variables: usize,
}

/// What follows if some literals are true.
struct Supposed<'a> {
    all: &'a Counts,
    literals: FxHashSet<Lit>,
}

impl Counts {
    /// The clause that these literals are not all true, as the count of a member's group shows.
    pub(super) fn checked_clause(
        &self,
        member: usize,
        supposed: &[i32],
    ) -> Result<Vec<Lit>, Rejection> {
        require!(member < self.counts.len(), "a cut names a member that does not exist");
        let literals = supposed.iter().map(|&literal| Lit(literal));
        require!(
            literals.clone().all(|literal| (1..=self.variables).contains(&literal.variable())),
            "a cut names a literal that does not exist"
        );
        let supposed =
            Supposed { all: self, literals: literals.clone().chain([Lit::TRUE]).collect() };
        require!(supposed.is_wrong_at(member), "a cut does not make the count of its group wrong");
        Ok(literals.map(|literal| !literal).collect())
    }
}

impl Supposed<'_> {
    fn holds(&self, literal: Lit) -> bool {
        self.literals.contains(&literal)
    }

    fn is_wrong_at(&self, member: usize) -> bool {
        let marks = || self.all.marks.iter().zip(&self.all.reaches[member]);
        let (sure, least) = self.surely(member);
        if marks().any(|(&mark, &reaches)| mark <= least && self.holds(!reaches)) {
            return true;
        }
        let most = self.most(member);
        let is_level = |other: usize| {
            sure.contains(&other)
                || (least == most && self.surely(other).1 == least && self.most(other) == least)
        };
        // Only one other group is looked at, which bounds the work of a cut.
        let unlike = self.all.level[member].iter().find(|&&(_, is_level)| self.holds(!is_level));
        marks().any(|(&mark, &reaches)| mark > most && self.holds(reaches))
            || unlike.is_some_and(|&(other, _)| is_level(other))
    }

    /// The members that are in the group, and how many of them are counted.
    fn surely(&self, member: usize) -> (FxHashSet<usize>, usize) {
        let group = self.group(member, |_, is_linked| self.holds(is_linked));
        let least = group.iter().filter(|&&it| self.holds(self.all.counts[it])).count();
        (group, least)
    }

    /// A member is not in the group if just one of the two reaches some mark.
    fn most(&self, member: usize) -> usize {
        let Counts { counts, reaches, .. } = self.all;
        let is_settled = |it: &(usize, &Lit)| self.holds(*it.1) || self.holds(!*it.1);
        let own: Vec<(usize, &Lit)> =
            reaches[member].iter().enumerate().filter(is_settled).collect();
        let differs = |other: usize| {
            own.iter().any(|&(at, &own)| self.holds(reaches[other][at].is(!self.holds(own))))
        };
        let group =
            self.group(member, |other, is_linked| !self.holds(!is_linked) && !differs(other));
        group.iter().filter(|&&it| !self.holds(!counts[it])).count()
    }

    fn group(&self, member: usize, leads_to: impl Fn(usize, Lit) -> bool) -> FxHashSet<usize> {
        let (mut group, mut waiting) = (FxHashSet::from_iter([member]), vec![member]);
        while let Some(member) = waiting.pop() {
            for &(other, is_linked) in &self.all.links[member] {
                if leads_to(other, is_linked) && group.insert(other) {
                    waiting.push(other);
                }
            }
        }
        group
    }
}
