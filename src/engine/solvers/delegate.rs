//! The hook through which a search's solver work is done elsewhere, or was done earlier.

use std::time::Duration;

use gridproof_check::certificate::Claim;
use tempfile::SpooledTempFile;

use super::{Context, Session};
use crate::base::watch::Stop;

/// Local search. It makes only the attempts with the given numbers, if there are any, and returns
/// the numbers of those that brought something new.
pub type Gather<'a> = &'a mut dyn FnMut(Option<&[usize]>) -> Result<Vec<usize>, Stop>;

/// Stands between a search and the SAT solver. A search knows nothing of it.
pub trait Delegate: Send + Sync {
    /// Takes the place of [`Session::solve`].
    fn solve(
        &self,
        session: &mut Session,
        context: &Context,
    ) -> Result<Option<SpooledTempFile>, Stop>;

    fn gather(&self, context: &Context, gather: Gather) -> Result<(), Stop>;

    /// How long to try a count by a search tree. It is `None` if a solver has to count.
    fn trial_for_trees(&self) -> Option<Duration>;

    /// Is given a count that has outlasted its trial. The claim's tree has no counts yet.
    fn take_tree(&self, claim: Claim);
}
