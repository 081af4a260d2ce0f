//! A model that grows while it is solved.

use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::{Connection, Cut};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::{Assignment, Context, Reply, Start, failure, sat};
use crate::base::watch::Stop;

pub struct Session<'a> {
    pub model: Model,
    pub(super) start: Start<'a>,
    /// The excluding clauses in the order in which the solver got them.
    pub(super) added: Vec<Vec<Lit>>,
    reply: &'a mut dyn FnMut(&Assignment) -> Reply,
    /// A solver may keep these by itself. The cuts that its proof needs then join the model.
    pub(super) connections: &'a [Connection],
    pub(super) cuts: Vec<Cut>,
    /// If set, each solution is noted here.
    pub finds: Option<Vec<Find>>,
    /// If set, this counts by variable the clauses that the solver learns.
    pub mentions: Option<Vec<u32>>,
}

/// A solution for keeping: the distance from each true variable to the next.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Packed(Vec<u32>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Find {
    pub solution: Packed,
    /// The new clauses that the search answered with. There are none if it had enough.
    pub clauses: Vec<Vec<i32>>,
}

impl Packed {
    fn of(solution: &Assignment) -> Self {
        let places = [0].into_iter().chain(solution.0.iter().positions(|value| *value));
        Packed(places.tuple_windows().map(|(last, next)| (next - last) as u32).collect())
    }

    fn unpacked(&self, variables: usize) -> Assignment {
        let (mut values, mut place) = (vec![false; variables + 1], 0_usize);
        for &distance in &self.0 {
            place = place.saturating_add(distance as usize);
            values.get_mut(place).into_iter().for_each(|value| *value = true);
        }
        Assignment(values)
    }
}

impl<'a> Session<'a> {
    pub fn new(
        model: Model,
        start: Start<'a>,
        reply: &'a mut dyn FnMut(&Assignment) -> Reply,
    ) -> Self {
        let added = model.exclusions().cloned().collect();
        let (connections, cuts) = Default::default();
        Session { model, start, added, reply, connections, cuts, finds: None, mentions: None }
    }

    /// Runs a fresh SAT solver until the search has had enough, or there is a proof of no more.
    pub fn solve(&mut self, context: &Context) -> Result<Option<SpooledTempFile>, Stop> {
        if !self.added.iter().eq(self.model.exclusions()) {
            self.added = self.model.exclusions().cloned().collect();
        }
        sat::solve(self, context)
    }

    /// Returns the clauses that the solver must add, or `None` if it can stop.
    pub(super) fn offer(&mut self, solution: &Assignment) -> Result<Option<&[Vec<Lit>]>, Stop> {
        let new = self.show(solution);
        if new.is_some_and(|new| {
            new.iter().all(|clause| clause.iter().any(|&literal| solution.holds(literal)))
        }) {
            return Err(failure("a solution could not be ruled out"));
        }
        Ok(new)
    }

    /// Like [`Self::offer`], for a solution from another run, which may be ruled out already.
    pub fn replay(&mut self, solution: &Packed) -> Option<&[Vec<Lit>]> {
        self.show(&solution.unpacked(self.model.variables()))
    }

    fn show(&mut self, solution: &Assignment) -> Option<&[Vec<Lit>]> {
        let before = self.added.len();
        let wants_more = match (self.reply)(solution) {
            Reply::Enough => false,
            Reply::Exclude(clauses) => {
                self.added
                    .extend(clauses.into_iter().filter_map(|clause| self.model.exclude(clause)));
                true
            }
        };
        let new = &self.added[before..];
        if let Some(finds) = &mut self.finds {
            let clauses =
                new.iter().map(|clause| clause.iter().map(|literal| literal.0).collect()).collect();
            finds.push(Find { solution: Packed::of(solution), clauses });
        }
        wants_more.then_some(new)
    }

    /// Adds the clause of a cut that the solver was given, as if it had come last.
    pub(super) fn add_cut(&mut self, cut: Cut) -> Result<(), Stop> {
        let clause = cut.checked_clause(self.connections).map_err(failure)?;
        let clause = Model::simplified(clause).ok_or_else(|| failure("a cut says nothing"))?;
        self.cuts.extend(self.model.exclude(clause.clone()).map(|_| cut));
        self.added.push(clause);
        Ok(())
    }

    /// For each of the solver's `total` clauses or rows, its number in the checker's model.
    pub(super) fn numbering(&self, total: usize) -> Vec<usize> {
        let fixed = total - self.added.len();
        let sorted: Vec<&Vec<Lit>> = self.model.exclusions().collect();
        let rank = |clause| fixed + 1 + sorted.partition_point(|other| *other < clause);
        (1..=fixed).chain(self.added.iter().map(rank)).collect()
    }
}
