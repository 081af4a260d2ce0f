//! Ending a search early enough that its results can be checked within the time limit.

use std::time::{Duration, Instant};

use super::Context;
use crate::job::Question;
use crate::proof::{Checker, Members};

/// What a result costs besides its evidence, in the same unit: bytes.
const OVERHEAD: u64 = 1000;

/// Reckons the time for checking and describing results, by doing that to a few of them early.
/// It decides only when a search ends. The results are checked afterwards like any others.
#[derive(Default)]
pub struct Reserve {
    tried_time: Duration,
    tried_bytes: u64,
}

impl Reserve {
    /// A handful of results is checked too soon to matter.
    pub fn is_sample(number: usize) -> bool {
        number >= 4 && (number.is_power_of_two() || number.is_multiple_of(32))
    }

    /// Tries an answer that has a single result.
    pub fn rehearse<Q: Question>(&mut self, question: &Q, answer: &Q::Answer, context: &Context) {
        let (mut kept, watch) = (context.proofs(), context.watch.quiet());
        let (started, mut checker) = (Instant::now(), Checker::new(&mut *kept, &watch));
        let Ok(proved) = question.claim(answer).verify(&mut checker) else { return };
        let members = checker.accepted;
        self.tried_bytes += OVERHEAD + members.iter().flat_map(|x| kept.size(x)).sum::<u64>();
        drop(kept);
        question.report(answer, &proved, context);
        self.tried_time += started.elapsed();
    }

    /// The time that so many results will need.
    pub fn for_results(&self, results: usize, context: &Context) -> Duration {
        if self.tried_bytes == 0 {
            return Duration::ZERO;
        }
        let bytes = context.proofs().bytes() + OVERHEAD * results as u64;
        self.tried_time.mul_f64(bytes as f64 / self.tried_bytes as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::context;
    use crate::engine::{Solver, spool};
    use crate::shape::{Problem, Rules};

    #[test]
    fn the_reserve_follows_the_results_and_their_evidence() {
        let (context, mut reserve) = (context(Solver::Auto, 1), Reserve::default());
        assert_eq!(reserve.for_results(5, &context), Duration::ZERO);
        let question = Problem::Find(Rules::of(4, 4));
        reserve.rehearse(&question, &question.search(1, &context).answer, &context);
        assert_eq!(reserve.tried_bytes, OVERHEAD);

        reserve.tried_time = Duration::from_secs(1);
        let mut proof = spool();
        std::io::Write::write_all(&mut proof, &[0; 2 * OVERHEAD as usize]).unwrap();
        context.proofs().keep("lrat", proof).unwrap();
        assert_eq!(reserve.for_results(5, &context), Duration::from_secs(7));
    }
}
