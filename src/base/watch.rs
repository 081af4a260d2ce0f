//! Time limits, cancelling and progress, shared by searches and checkers.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

pub(crate) use gridproof_check::limits::{Limits, Stop};

/// As much as a main thread has on Linux. Searches recurse once for each tile or cell.
pub(crate) const STACK_BYTES: usize = 8 << 20;

pub(crate) fn all_cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

type Listener = dyn Fn(&str) + Send + Sync;

/// Lets a caller follow and cancel work from another thread. Clones cancel together.
#[derive(Clone)]
#[non_exhaustive]
pub struct Watch {
    /// The flags of the enclosing work, and last this watch's own.
    cancelled: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    /// The looks at the watch that are left in each budget that the work is under.
    budgets: Vec<Arc<AtomicU64>>,
    listener: Option<Arc<Listener>>,
    /// For [`Watch::share_out`]. Unless set, it takes all.
    cores: Option<usize>,
}

/// A time limit as users write it: seconds, or `none`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Timeout(pub Option<Duration>);

impl FromStr for Timeout {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match limit {
            _ if text == "none" => Ok(Timeout(None)),
            Some(limit) if !limit.is_zero() => Ok(Timeout(Some(limit))),
            _ => Err("give a number of seconds above 0, or `none`"),
        }
    }
}

impl Watch {
    /// A watch that reports to nobody.
    pub fn new() -> Self {
        let (deadline, budgets, listener, cores) = Default::default();
        Watch { cancelled: vec![Arc::default()], deadline, budgets, listener, cores }
    }

    /// Has `listener` told, in a few words, what the work is doing whenever that changes.
    pub fn with_progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Watch { listener: Some(Arc::new(listener)), ..self }
    }

    /// Asks the work to end soon. It keeps the results found so far.
    pub fn cancel(&self) {
        if let Some(own) = self.cancelled.last() {
            own.store(true, Ordering::Relaxed);
        }
    }

    /// A watch for part of the work, which can be cancelled or run out of time alone.
    pub(crate) fn part(&self, limit: Option<Duration>) -> Watch {
        let mut part = self.clone();
        part.cancelled.push(Arc::default());
        let own = limit.and_then(|limit| Instant::now().checked_add(limit));
        part.deadline = self.deadline.into_iter().chain(own).min();
        part
    }

    /// The same limits, for work too small to be worth reporting.
    pub(crate) fn quiet(&self) -> Watch {
        Watch { listener: None, ..self.clone() }
    }

    /// A watch that also stops after so many looks at it.
    #[cfg(feature = "search")]
    pub(crate) fn for_looks(&self, looks: u64) -> Watch {
        let mut part = self.part(None);
        part.budgets.push(Arc::new(AtomicU64::new(looks)));
        part
    }

    pub(crate) fn ensure_running(&self) -> Result<(), Stop> {
        self.spend(1)
    }

    /// For work that looks at the watch seldom, and so counts as several `looks` in a budget.
    pub(crate) fn spend(&self, looks: u64) -> Result<(), Stop> {
        for budget in &self.budgets {
            let less = |left: u64| (left > 0).then(|| left.saturating_sub(looks));
            if budget.fetch_update(Ordering::Relaxed, Ordering::Relaxed, less).is_err() {
                return Err(Stop::GaveUp("this takes more work than it is worth".into()));
            }
        }
        if self.cancelled.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.time_left().is_some_and(|left| left.is_zero()) {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// What the checker and the encodings look at in the place of a watch.
    pub(crate) fn limits(&self) -> Limits {
        let watch = self.quiet();
        Limits::new(move || watch.ensure_running())
    }

    #[cfg(feature = "search")]
    pub(crate) fn on_cores(self, cores: usize) -> Watch {
        Watch { cores: Some(cores), ..self }
    }

    /// Does the numbered jobs on the cores. Many jobs are a count, whose progress is reported.
    pub(crate) fn share_out(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|&number| number < jobs) {
                if jobs >= 100 && number.is_multiple_of(jobs / 100) {
                    self.report(|| format!("counting: {}% done", 100 * number / jobs));
                }
                job(number);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..self.cores.unwrap_or_else(|| all_cores().get()).min(jobs) {
                // If the system refuses a thread, the others do its share.
                let _ =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            }
            work();
        });
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn report(&self, doing: impl FnOnce() -> String) {
        if let Some(listener) = &self.listener {
            listener(&doing());
        }
    }
}

impl Default for Watch {
    fn default() -> Self {
        Watch::new()
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watch").field("state", &self.spend(0)).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_stops_with_the_whole_but_not_the_other_way() {
        let whole = Watch::new();
        let (first, second) = (whole.part(None), whole.part(None));
        first.cancel();
        assert_eq!((whole.ensure_running(), second.ensure_running()), (Ok(()), Ok(())));
        assert_eq!(
            whole.part(Some(Duration::ZERO)).part(None).ensure_running(),
            Err(Stop::TimeLimit)
        );
        whole.cancel();
        assert_eq!(second.ensure_running(), Err(Stop::Cancelled));
    }
}
