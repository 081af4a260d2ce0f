//! Collecting results of which no two are alike.

use std::hash::Hash;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::reserve::Reserve;
use super::{Context, in_order};
use crate::job::Question;
use crate::watch::Stop;

/// A certificate lists every result, so their number has a limit.
pub const MOST_RESULTS: usize = 100_000;

/// Results `T`, which are alike when they have the same form `F`.
pub struct Haul<F, T> {
    pub results: Vec<T>,
    forms: FxHashSet<F>,
    /// `None` asks for all that there are.
    wanted: Option<usize>,
    context: Context,
    reserve: Reserve,
    rehearsal: Option<Rehearsal<T>>,
}

type Rehearsal<T> = Box<dyn Fn(&T, &mut Reserve, &Context) + Send>;

impl<F: Hash + Eq + Send, T: Send> Haul<F, T> {
    pub fn new(wanted: Option<usize>, context: &Context) -> Self {
        let (results, forms, reserve, rehearsal) = Default::default();
        Haul { results, forms, wanted, context: context.clone(), reserve, rehearsal }
    }

    /// For results that are slow to check. `alone` makes an answer of a single one.
    pub fn leaving_time_for<Q: Question>(
        self,
        question: Q,
        alone: impl Fn(&T) -> Q::Answer + Send + 'static,
    ) -> Self {
        let rehearse = move |result: &T, reserve: &mut Reserve, context: &Context| {
            reserve.rehearse(&question, &alone(result), context)
        };
        Haul { rehearsal: Some(Box::new(rehearse)), ..self }
    }

    /// Like the watch, except that the time is up once the rest of it is needed for checking.
    pub fn go_on(&self, context: &Context) -> Result<(), Stop> {
        context.watch.go_on()?;
        let needed = self.reserve.for_results(self.results.len(), context);
        context
            .watch
            .time_left()
            .filter(|left| *left < needed)
            .map_or(Ok(()), |_| Err(Stop::TimeLimit))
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

    /// The end of a search that has filled the haul, which is a failure only for a count.
    pub fn ended_full(&mut self) -> Result<(), Stop> {
        if self.wanted.is_some() {
            return Ok(());
        }
        self.results.truncate(MOST_RESULTS);
        Err(Stop::GaveUp(format!(
            "there are more than {MOST_RESULTS}, which is the limit of a count"
        )))
    }

    /// Returns false if there is no room, or one like it is there already.
    pub fn add(&mut self, form: F, result: T) -> bool {
        let is_new = self.add_given(form, result);
        if is_new {
            self.context.note_result();
            if let (Some(rehearse), [.., latest]) = (&self.rehearsal, &self.results[..])
                && Reserve::is_sample(self.results.len())
            {
                rehearse(latest, &mut self.reserve, &self.context);
            }
            self.context.watch.report(|| match self.wanted {
                Some(wanted) => format!("{} of {wanted} found", self.results.len()),
                None => format!("{} found so far", self.results.len()),
            });
        }
        is_new
    }

    /// The same for a result that the user gave, and so cannot lose.
    pub fn add_given(&mut self, form: F, result: T) -> bool {
        let is_new = !self.is_full() && self.forms.insert(form);
        self.results.extend(is_new.then_some(result));
        is_new
    }

    /// Makes fresh attempts on all cores until the haul is full, or `patience` attempts in a row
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
            alone.watch.go_on().map(|()| lucky.to_vec())
        };
        match &context.delegate {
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
            match self.go_on(context) {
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
