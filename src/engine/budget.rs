//! Budgets that count work, so that a seed gives the same result on a busy machine.
//!
//! Every search looks at its watch after so many steps of its own, and a budget counts those looks.

use crate::base::watch::Watch;

/// About as often as the SAT solver looks at its watch. Other searches weigh their looks to match.
const LOOKS_PER_SECOND: f64 = 80_000.0;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    looks: u64,
}

impl Budget {
    /// For explaining an answer that is proved already.
    pub const BRIEF: Budget = Budget::seconds(1.0);

    /// The work that one idle core does in about this time.
    pub const fn seconds(seconds: f64) -> Self {
        Budget { looks: (seconds * LOOKS_PER_SECOND) as u64 }
    }

    /// A watch that also stops when the budget is spent.
    pub fn on(self, watch: &Watch) -> Watch {
        watch.for_looks(self.looks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_ends_at_the_same_look_however_slow_the_work_is_and_leaves_the_rest_running() {
        let whole = Watch::new();
        for pause in [0, 2].map(std::time::Duration::from_millis) {
            let watch = Budget { looks: 10 }.on(&whole);
            let looks = (0..).take_while(|_| {
                std::thread::sleep(pause);
                watch.part(None).spend(2).is_ok()
            });
            assert_eq!((looks.count(), whole.ensure_running()), (5, Ok(())));
        }
    }
}
