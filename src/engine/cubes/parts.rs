//! A search tree as jobs. Each counts one leaf in so many, and their sums are added up.

use std::collections::BTreeSet;

use gridproof_check::certificate::Claim;
use gridproof_check::proof::Checker;
use gridproof_check::proof::tree::{Part, Sums};

use super::explore::Explored;
use super::folder::{Folder, ResultFault, Unfinished, sound_result};
use crate::base::error::{Error, Result};
use crate::base::watch::{Stop, Watch};
use crate::engine::solvers::ProofStore;
use crate::engine::solvers::stop_for;
use crate::io::certificate::Certificate;
use crate::io::files::name_of;

/// What the jobs say together. The checker has not seen it.
pub struct Total {
    pub count: u64,
    pub certificate: Certificate,
}

/// Makes the first jobs, cuts each of those in `again` into `pieces`, and says which are not done.
pub(super) fn deal(
    folder: &mut Folder,
    (again, pieces): (BTreeSet<usize>, usize),
    watch: &Watch,
) -> Explored {
    let cut = |Part { first, every }, pieces: usize| {
        let part = |piece| Part { first: first + piece * every, every: every * pieces };
        (0..pieces).map(|piece| (Vec::new(), Some(part(piece)))).collect()
    };
    let before = folder.jobs();
    if folder.tickets_of("").next().is_none() {
        folder.insert("", None, cut(Part { first: 0, every: 1 }, folder.plan.jobs));
    }
    let mut unfinished = Unfinished::new();
    for ticket in Vec::from_iter(folder.tickets_of("").cloned()) {
        let Err(fault) = sound_result(&folder.result(ticket.number), &ticket, watch) else {
            continue;
        };
        // No tree has as many leaves as this leaves between two of a job's.
        match ticket.leaves.filter(|it| again.contains(&ticket.number) && it.every < 1 << 16) {
            Some(leaves) => {
                let new = folder.insert("", Some(&ticket), cut(leaves, pieces));
                unfinished.extend(new.map(|number| (number, ResultFault::Missing)));
            }
            None => _ = unfinished.insert(ticket.number, fault),
        }
    }
    match unfinished.is_empty() {
        true => Explored::Ready,
        false => Explored::Waiting { unfinished, new: folder.jobs() > before },
    }
}

pub(super) fn count(claim: &Claim, leaves: Part, watch: &Watch) -> Result<Sums, Stop> {
    let mut no_proofs = ProofStore::default();
    claim.clone().count_part(leaves, Checker::new(&mut no_proofs, watch.limits())).map_err(stop_for)
}

/// For a folder that is [`Explored::Ready`]. There is no total unless its jobs are those of a tree.
pub fn add_up(folder: &Folder, watch: &Watch) -> Result<Option<Total>> {
    let Some(mut claim) = folder.plan.tree.clone() else { return Ok(None) };
    let mut total: Option<Sums> = None;
    for ticket in folder.tickets_of("") {
        let path = folder.result(ticket.number);
        let sums = sound_result(&path, ticket, watch).ok().and_then(|outcome| outcome.sums);
        total = sums.and_then(|sums| sum_of(total, sums));
        if total.is_none() {
            let cause = "its counts do not go with the others; remove it, and do the job again";
            return Err(Error::new(cause).in_file(&name_of(&path)));
        }
    }
    let (Some(total), Some(tree)) = (total, claim.tree_mut()) else { return Ok(None) };
    let count = total.classes();
    tree.counts = total.counts;
    let certificate = Certificate::unchecked(claim, Box::new(ProofStore::default()));
    Ok(Some(Total { count, certificate }))
}

/// There is none if they are of different trees, or too large.
fn sum_of(so_far: Option<Sums>, mut sums: Sums) -> Option<Sums> {
    if let Some(Sums { counts, unchanged }) = so_far {
        if (counts.len(), unchanged.len()) != (sums.counts.len(), sums.unchanged.len()) {
            return None;
        }
        for (sum, more) in sums.counts.iter_mut().zip(counts) {
            *sum = sum.checked_add(more)?;
        }
        for (sum, more) in sums.unchanged.iter_mut().zip(unchanged) {
            *sum = sum.zip(more).map(|(sum, more)| sum.saturating_add(more));
        }
    }
    let mut all = sums.counts.iter().chain(sums.unchanged.iter().flatten());
    all.try_fold(0_u64, |sum, &more| sum.checked_add(more)).map(|_| sums)
}
