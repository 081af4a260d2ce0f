//! A problem with what the checker works out from it, so that a search need not do that work too.
//!
//! The fields are private, and nothing but the problem goes into them. A search can read them and
//! take copies, so the verdict is the one that the problem alone would get.

use std::sync::{Arc, Mutex};

use super::{Demands, Encoded, Problem};
use crate::limits::Limits;
use crate::rules::RuleError;

#[derive(Debug, Clone)]
pub struct Prepared(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    problem: Problem,
    demands: Demands,
    /// The model of the demands, from the time of a search until that of its check.
    encoded: Mutex<Option<Encoded>>,
}

impl Prepared {
    pub fn new(problem: &Problem, limits: &Limits) -> Result<Self, RuleError> {
        let demands = Demands::of(&problem.instance(limits)?, &problem.task);
        Ok(Prepared(Arc::new(Parts { problem: problem.clone(), demands, encoded: None.into() })))
    }

    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// Those on any solution.
    pub fn demands(&self) -> &Demands {
        &self.0.demands
    }

    /// The model of the demands. A copy is kept for the check.
    pub fn encode(&self, limits: &Limits) -> Result<Encoded, RuleError> {
        let encoded = self.take_encoded(limits)?;
        if let Ok(mut kept) = self.0.encoded.lock() {
            *kept = Some(encoded.clone());
        }
        Ok(encoded)
    }

    pub(super) fn take_encoded(&self, limits: &Limits) -> Result<Encoded, RuleError> {
        let kept = self.0.encoded.lock().ok().and_then(|mut kept| kept.take());
        kept.map_or_else(|| self.demands().encode(limits), Ok)
    }
}

impl PartialEq for Prepared {
    fn eq(&self, other: &Self) -> bool {
        self.problem() == other.problem()
    }
}
