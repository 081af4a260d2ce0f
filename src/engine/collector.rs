//! Collecting results of which no two are alike.

use std::hash::Hash;
use std::ops::ControlFlow;

use gridproof_check::certificate::{Accepted, AcceptedList, Problem};
use gridproof_check::proof::Generator;
use rustc_hash::FxHashSet;

use super::solvers::threads::in_order;
use super::solvers::{Context, stop_for};
use crate::base::watch::Stop;

/// A certificate lists every result, so their number has a limit.
pub const MOST_RESULTS: usize = gridproof_check::proof::tree::MOST_SHOWN;

/// Results `T`, which are alike when they have the same form `F`, and which have passed `G`.
pub struct Collector<F, T, G = ()> {
    pub results: Vec<T>,
    forms: FxHashSet<F>,
    /// `None` asks for all that there are.
    wanted: Option<usize>,
    context: Context,
    gate: G,
    /// Why a result did not pass the gate. That ends the search.
    refusal: Option<Stop>,
}

/// What each new result has to pass.
pub trait Gate<T>: Send {
    fn admit(&mut self, result: &T, context: &Context) -> Result<(), Stop>;
}

/// Boards are quick to check, so that is done at the end, to all at once.
impl<T> Gate<T> for () {
    fn admit(&mut self, _: &T, _: &Context) -> Result<(), Stop> {
        Ok(())
    }
}

impl<G: Generator<Item: Clone>, Figures> Gate<(G::Item, Figures)> for AcceptedList<G>
where
    Self: Send,
{
    fn admit(&mut self, (item, _): &(G::Item, Figures), context: &Context) -> Result<(), Stop> {
        self.push(item.clone(), &mut *context.proofs(), context.limits()).map_err(stop_for)
    }
}

/// Puzzles, each with its unchecked figures, such as a grade. A puzzle may be slow to check, so that
/// is done as it comes, and a search that is stopped has nothing left to do.
pub type Generated<G, Figures> =
    Collector<<G as Generator>::Form, (<G as Generator>::Item, Figures), AcceptedList<G>>;

impl<G: Generator<Problem: Problem<Answer = G::Answer>>, Figures> Generated<G, Figures> {
    pub fn checked_by(generator: G, wanted: usize, context: &Context) -> Result<Self, Stop> {
        let gate = AcceptedList::new(generator).map_err(stop_for)?;
        Ok(Collector::with_gate(gate, Some(wanted), context))
    }

    /// The puzzles, if there are any, and the figures of each in turn.
    pub fn finish(self) -> Option<(Accepted<G::Problem>, Vec<Figures>)> {
        let figures = self.results.into_iter().map(|(_, figures)| figures).collect();
        Some((self.gate.finish().ok()?, figures))
    }
}

impl<F, T> Collector<F, T> {
    pub fn new(wanted: Option<usize>, context: &Context) -> Self {
        Collector::with_gate((), wanted, context)
    }
}

impl<F, T, G> Collector<F, T, G> {
    fn with_gate(gate: G, wanted: Option<usize>, context: &Context) -> Self {
        let (results, forms, refusal) = Default::default();
        Collector { results, forms, wanted, context: context.clone(), gate, refusal }
    }
}

impl<F: Hash + Eq + Send, T: Send, G: Gate<T>> Collector<F, T, G> {
    /// Like the watch, except that a result that did not pass the gate stops the search too.
    pub fn ensure_running(&self, context: &Context) -> Result<(), Stop> {
        self.refusal.clone().map_or_else(|| context.watch.ensure_running(), Err)
    }

    /// How many more are needed. One beyond the limit shows that a count is too large.
    pub fn missing(&self) -> usize {
        self.wanted.unwrap_or(MOST_RESULTS + 1) - self.results.len()
    }

    pub fn has(&self, form: &F) -> bool {
        self.forms.contains(form)
    }

    pub fn is_full(&self) -> bool {
        self.missing() == 0
    }

    /// The end of a search that has filled the collector, which is a failure only for a count.
    pub fn ended_full(&mut self) -> Result<(), Stop> {
        if self.wanted.is_some() {
            return Ok(());
        }
        self.results.truncate(MOST_RESULTS);
        Err(Stop::GaveUp(format!(
            "there are more than {MOST_RESULTS}, which is the most that a solver lists"
        )))
    }

    /// Returns false if there is no room, or one like it is there already.
    pub fn add(&mut self, form: F, result: T) -> bool {
        if self.is_full() || self.has(&form) {
            return false;
        } else if let Err(stop) = self.gate.admit(&result, &self.context) {
            self.refusal = Some(stop);
            return false;
        }
        self.forms.insert(form);
        self.results.push(result);
        self.context.watch.report(|| match self.wanted {
            Some(wanted) => format!("{} of {wanted} found", self.results.len()),
            None => format!("{} found so far", self.results.len()),
        });
        true
    }

    /// Makes fresh attempts on all cores until the collector is full, or `patience` attempts in a row
    /// have brought nothing new. Each result earns a little more patience.
    pub fn gather(
        &mut self,
        patience: usize,
        context: &Context,
        attempt: impl Fn(usize, &Context) -> Option<(F, T)> + Sync,
    ) -> Result<(), Stop> {
        if self.is_full() {
            return Ok(());
        }
        let alone = context.alone();
        let mut gather = |known: Option<&[usize]>| {
            let Some(lucky) = known else { return self.try_afresh(patience, &alone, &attempt) };
            let found = lucky.iter().filter_map(|&index| attempt(index, &alone.part(index)));
            found.for_each(|(form, result)| _ = self.add(form, result));
            alone.watch.ensure_running().map(|()| lucky.to_vec())
        };
        match context.delegate() {
            Some(delegate) => delegate.gather(context, &mut gather),
            None => gather(None).map(drop),
        }
    }

    /// Returns the numbers of the attempts that brought something new.
    fn try_afresh(
        &mut self,
        patience: usize,
        context: &Context,
        attempt: impl Fn(usize, &Context) -> Option<(F, T)> + Sync,
    ) -> Result<Vec<usize>, Stop> {
        let (mut misses, mut lucky) = (0, Vec::new());
        let numbered = |index, context: &Context| (index, attempt(index, context));
        let outcome = in_order(0.., context, numbered, |(index, found)| {
            let is_new = found.is_some_and(|(form, result)| self.add(form, result));
            lucky.extend(is_new.then_some(index));
            misses = if is_new { 0 } else { misses + 1 };
            match self.ensure_running(context) {
                _ if self.is_full() => ControlFlow::Break(Ok(())),
                Ok(()) if misses < patience.saturating_add(self.results.len() / 2) => {
                    ControlFlow::Continue(())
                }
                ending => ControlFlow::Break(ending),
            }
        });
        outcome.unwrap_or(Ok(())).map(|()| lucky)
    }
}
