//! Keeping to a time limit even in code that never looks at the clock, such as an encoding.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::{Context, failure};
use crate::watch::{Stop, Watch};

const PAUSE: Duration = Duration::from_millis(50);
/// Work that has been told to stop gets so many pauses to do so.
const GRACE: usize = 10;
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Does the work on a thread of its own. If `limit` stops, and the work neither ends soon nor has
/// anything to show, it is left to end by itself when it next looks at its watch.
pub fn in_time<T: Send + 'static>(
    limit: &Watch,
    context: &Context,
    work: impl Fn(&Context) -> T + Send + Sync + 'static,
) -> Result<T, Stop> {
    let (work, (sender, receiver)) = (Arc::new(work), mpsc::channel());
    let (same, own) = (work.clone(), context.clone());
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    let Ok(thread) = builder.spawn(move || drop(sender.send(same(&own)))) else {
        return Ok(work(context));
    };
    let mut late = 0;
    loop {
        match (receiver.recv_timeout(PAUSE), limit.go_on()) {
            (Ok(outcome), _) => return Ok(outcome),
            (Err(RecvTimeoutError::Disconnected), _) => {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                return Err(failure("the search gave no answer"));
            }
            (_, Err(stop)) if late >= GRACE && !context.has_results.load(Ordering::Relaxed) => {
                return Err(stop);
            }
            (_, stopped) => late += usize::from(stopped.is_err()),
        }
    }
}
