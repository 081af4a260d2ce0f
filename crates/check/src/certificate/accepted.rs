//! Answers that the checker has accepted. The fields are private, so there is no other way to one.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{AnyProblem, Claim, Countable, Problem, ProblemKind};
use crate::limits::Limits;
use crate::problems::puzzle;
use crate::proof::tree::{Plan, Shown, Sums, Tree};
use crate::proof::{Checker, Distinct, Generator, Members, Rejection};
use crate::verdict::Proved;

/// A problem, its answer, and what the checker found that they prove.
#[derive(Debug, Clone)]
pub struct Accepted<P: Problem> {
    problem: P,
    answer: P::Answer,
    proved: Proved,
    members: BTreeSet<String>,
    shown: Arc<[Shown]>,
}

impl<P: Countable> Accepted<P> {
    /// Has the checker count. It would find the same again, so the answer needs no second check.
    pub fn by_counting(problem: &P, plan: Plan, mut checker: Checker) -> Result<Self, Rejection> {
        let (Sums { counts, .. }, proved) = problem.count(&plan, &mut checker)?;
        Ok(Accepted::of(problem, P::answer_of(Tree { plan, counts }), proved, checker))
    }
}

impl<P: Problem> Accepted<P> {
    pub fn new(problem: &P, answer: &P::Answer, mut checker: Checker) -> Result<Self, Rejection> {
        let proved = problem.verify(answer, &mut checker)?;
        Ok(Accepted::of(problem, answer.clone(), proved, checker))
    }

    fn of(problem: &P, answer: P::Answer, proved: Proved, checker: Checker) -> Self {
        let (members, shown) = (checker.used_members, checker.shown.into());
        Accepted { problem: problem.clone(), answer, proved, members, shown }
    }

    /// Some of the things that a search tree counts, if the checker was asked to show any.
    pub fn shown(&self) -> &[Shown] {
        &self.shown
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    pub fn answer(&self) -> &P::Answer {
        &self.answer
    }

    pub fn proved(&self) -> &Proved {
        &self.proved
    }

    /// The claim, and the names of the members that the verdict rests on.
    pub fn into_claim(self) -> (Claim, Vec<String>) {
        (self.problem.into_claim(self.answer), self.members.into_iter().collect())
    }
}

impl Accepted<AnyProblem> {
    /// The same value, if its problem is of this kind.
    pub fn of_kind<P: ProblemKind>(&self) -> Option<Accepted<P>> {
        let (problem, answer) = P::within(&self.problem, &self.answer)?;
        Some(Accepted {
            problem: problem.clone(),
            answer: answer.clone(),
            proved: self.proved.clone(),
            members: self.members.clone(),
            shown: self.shown.clone(),
        })
    }
}

impl Accepted<puzzle::Prepared> {
    /// The same value, with the problem as a certificate has it.
    pub fn plain(&self) -> Accepted<puzzle::Problem> {
        let Accepted { problem, answer, proved, members, shown } = self.clone();
        Accepted { problem: problem.problem().clone(), answer, proved, members, shown }
    }
}

/// Generated puzzles that are checked one at a time, so that a search which is stopped has nothing
/// left to check. It does the steps of [`Generator::check_all`], in the same order.
pub struct AcceptedList<G: Generator> {
    generator: G,
    items: Vec<G::Item>,
    distinct: Distinct<G::Form>,
    members: BTreeSet<String>,
}

impl<G: Generator> AcceptedList<G> {
    pub fn new(generator: G) -> Result<Self, Rejection> {
        generator.check_limits()?;
        let distinct = Distinct::new(G::NOUN);
        Ok(AcceptedList { generator, items: Vec::new(), distinct, members: BTreeSet::new() })
    }

    /// An item that is not accepted leaves the list as it was.
    pub fn push(
        &mut self,
        item: G::Item,
        members: &mut dyn Members,
        limits: Limits,
    ) -> Result<(), Rejection> {
        let mut checker = Checker::new(members, limits);
        let name = self.distinct.next_name();
        let form = self.generator.check_item(&item, &name, &mut checker)?;
        if let Some(member) = checker.used_members.intersection(&self.members).next() {
            return Err(Rejection::Wrong(format!("{member} is named twice")));
        }
        self.distinct.add(form)?;
        self.members.extend(checker.used_members);
        self.items.push(item);
        Ok(())
    }

    pub fn finish(self) -> Result<Accepted<G::Problem>, Rejection>
    where
        G::Problem: Problem<Answer = G::Answer>,
    {
        let proved = self.generator.conclude(&self.items, &self.distinct)?;
        let (problem, answer) = self.generator.into_parts(self.items);
        Ok(Accepted { problem, answer, proved, members: self.members, shown: Arc::default() })
    }
}
