//! The best layout by a measure, as programs and users see it.

use gridproof_check::certificate::Accepted;
use gridproof_check::verdict::Proved;
use serde::Serialize;

use super::answers::Layout;
use super::cause::Cause;
use super::{Answer, Problem};
use crate::engine::question::Described;
use crate::output::report::Report;

/// The answer to a search for the best layout.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Optimized {
    /// The best that was found. The verdict says whether it is the best of all.
    Best(Best),
    /// There is no layout at all.
    Impossible(Cause),
}

/// A layout with its measure.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Best {
    /// The layout.
    #[serde(flatten)]
    pub layout: Layout,
    /// Its measure.
    pub value: i64,
    /// The best value that is not ruled out, if any is. It is the `value` if that is optimal.
    pub bound: Option<i64>,
}

impl Optimized {
    pub(super) fn of(accepted: &Accepted<Problem>) -> Self {
        match (accepted.answer(), Layout::all_in(accepted).pop()) {
            (Answer::Best { value, bound, .. }, Some(layout)) => {
                let bound = bound.as_ref().map(|bound| bound.value);
                Optimized::Best(Best { layout, value: *value, bound })
            }
            _ => Optimized::Impossible(Cause::of(accepted)),
        }
    }
}

impl Described for Optimized {
    fn describe(&self, proved: &Proved) -> Report {
        match self {
            Optimized::Best(best) => Report::of_one(proved, best, best.layout.figure()),
            Optimized::Impossible(cause) => cause.describe(proved),
        }
    }
}
