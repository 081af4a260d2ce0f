//! Work on several cores whose outcome does not depend on how many there are.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::Context;
use crate::base::watch::STACK_BYTES;

/// Does the work on a thread with a stack that suits any search, and waits for it.
pub fn with_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    if cfg!(unix) && std::thread::current().name() == Some("main") {
        return work();
    }
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}

/// Does `work` on each job, in parallel, and hands the results to `take` in the jobs' order until
/// it breaks. Each job has its own seed. Returns the value of the break, if there was one.
///
/// Jobs still start after the watch has stopped, so `take` should break when it sees that.
pub fn in_order<J, R: Send, B: Send>(
    jobs: impl Iterator<Item = J> + Send,
    context: &Context,
    work: impl Fn(J, &Context) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    // A delegate must not be shown work that was only started in case it would be needed.
    let threads = if context.is_delegating() { 1 } else { context.threads };
    let workers = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let shared = context.cancellable();
    let queue = Mutex::new(Queue {
        jobs: jobs.enumerate(),
        waiting: BTreeMap::new(),
        next: 0,
        take,
        outcome: None,
    });
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let run = || {
        let mut job = lock().start();
        while let Some((index, input)) = job {
            let result = work(input, &shared.part(index));
            let mut queue = lock();
            queue.finish(index, result);
            if queue.outcome.is_some() {
                shared.watch.cancel();
            }
            job = queue.start();
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, run);
        }
        run();
    });
    lock().outcome.take()
}

struct Queue<I, R, T, B> {
    jobs: I,
    /// Results that are ready before their turn.
    waiting: BTreeMap<usize, R>,
    next: usize,
    take: T,
    outcome: Option<B>,
}

impl<I: Iterator, R, T: FnMut(R) -> ControlFlow<B>, B> Queue<I, R, T, B> {
    fn start(&mut self) -> Option<I::Item> {
        if self.outcome.is_some() { None } else { self.jobs.next() }
    }

    fn finish(&mut self, index: usize, result: R) {
        self.waiting.insert(index, result);
        while self.outcome.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.outcome = (self.take)(result).break_value();
        }
    }
}
