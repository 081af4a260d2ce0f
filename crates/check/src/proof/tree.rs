//! Search trees: a count that the checker makes itself, leaf by leaf.
//!
//! A certificate only says where to cut the tree, and what each leaf holds. The branches are those
//! of the checker's own enumerator, so none can be dropped or pruned by a false claim.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Checker, Rejection, reject, require};
use crate::grid::{Board, Cell};
use crate::limits::{Limits, Stop};
use crate::verdict::Proved;
use crate::words::counted;

/// A result lists at most so many boards.
pub const MOST_SHOWN: usize = 100_000;
const MOST_LEAVES: usize = 50_000;
/// No enumerator has a deeper tree.
const DEEPEST: usize = 128;
/// Nor a larger node.
const BYTES_PER_LEAF: u64 = 1024;
const STEPS_BETWEEN_POLLS: u32 = 1 << 12;

/// How a tree is gone through. Any plan gives the same count.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub method: String,
    /// The cells, by number, in the order in which they are decided.
    pub order: Vec<usize>,
    /// The leaves are so many branchings below the roots.
    pub depth: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub plan: Plan,
    /// For each leaf in turn.
    pub counts: Vec<u64>,
}

/// Goes through the solutions of one problem. Each is below exactly one root, and below exactly one
/// branch of any node that it is below.
pub trait Enumerator: Sync {
    type Node: Sync;
    type Solution: Send + Sync;

    fn roots(&self) -> Vec<Self::Node>;

    /// It is `None` for a node that is not split.
    fn branches(&self, node: &Self::Node) -> Option<Vec<Self::Node>>;

    /// Adds all the solutions below the node.
    fn count(&self, node: &Self::Node, leaf: &mut Leaf<Self::Solution>) -> Result<(), Rejection>;
}

/// What has been found below one leaf.
pub struct Leaf<S> {
    pub(crate) count: u64,
    pub(crate) limits: Limits,
    kept: Vec<S>,
    room: usize,
    steps: u32,
}

/// Which of the things that are counted are to be shown as well.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    /// None if there are more.
    AllUpTo(usize),
    First(usize),
}

/// One of the things that a tree counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shown {
    Board(Board),
    Cover(Vec<[Cell; 2]>),
}

/// One leaf in `every`, from the `first` on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub first: usize,
    pub every: usize,
}

/// What the leaves of a tree come to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    /// For each leaf in turn.
    pub counts: Vec<u64>,
    /// For each turn that makes solutions alike, but for the one that changes nothing: how many
    /// solutions it leaves as they are, beyond those in `counts`. It is `None` if it breaks a rule.
    pub unchanged: Vec<Option<u64>>,
}

/// The sums, and what they prove.
pub type Counted = (Sums, Proved);

impl Part {
    fn has(self, leaf: usize) -> bool {
        leaf.checked_rem(self.every) == Some(self.first)
    }
}

impl Sums {
    /// The number of classes, by Burnside's lemma.
    pub fn classes(&self) -> u64 {
        let unchanged = self.unchanged.iter().flatten();
        self.counts.iter().chain(unchanged.clone()).sum::<u64>() / (1 + unchanged.count() as u64)
    }
}

impl Plan {
    /// The order has to have each of these cells once.
    pub(crate) fn check(&self, method: &str, cells: &[usize]) -> Result<(), Rejection> {
        require!(self.method == method, "this problem is counted by the method {method}");
        require!(
            self.order.iter().sorted().eq(cells),
            "the order does not have each open cell once"
        );
        require!(self.depth <= DEEPEST, "a tree is at most {DEEPEST} deep");
        Ok(())
    }
}

impl Tree {
    /// Accepts only if it has the counts that the checker found by its plan.
    pub(crate) fn agrees_with(&self, (sums, proved): Counted) -> Result<Proved, Rejection> {
        let counts = sums.counts;
        let (stated, own) = (self.counts.len(), counts.len());
        require!(stated == own, "leaves: the tree has {own}, and the list has {stated}");
        for ((stated, own), number) in self.counts.iter().zip(&counts).zip(1..) {
            require!(stated == own, "leaf {number} has {own} solutions, and not {stated}");
        }
        Ok(proved)
    }
}

impl Showing {
    pub(crate) fn most(self) -> usize {
        let (Showing::AllUpTo(most) | Showing::First(most)) = self;
        most
    }

    /// How many to show of so many.
    pub(crate) fn of(self, count: u64) -> usize {
        match self {
            Showing::AllUpTo(most) if count > most as u64 => 0,
            _ => count.min(self.most() as u64) as usize,
        }
    }
}

impl Shown {
    pub fn board(&self) -> Option<&Board> {
        if let Shown::Board(board) = self { Some(board) } else { None }
    }

    pub fn cover(&self) -> Option<&[[Cell; 2]]> {
        if let Shown::Cover(cover) = self { Some(cover) } else { None }
    }
}

impl<S> Leaf<S> {
    pub(crate) fn add(&mut self, solution: impl FnOnce() -> S) {
        self.count += 1;
        if self.kept.len() < self.room {
            self.kept.push(solution());
        }
    }

    /// For each bit of quick work.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Stop> {
        self.steps = (self.steps + 1) % STEPS_BETWEEN_POLLS;
        if self.steps == 0 { self.limits.ensure_running() } else { Ok(()) }
    }
}

/// The count of each leaf, and the first solutions, as many as there is `room` for.
pub(crate) fn count_leaves<E: Enumerator>(
    enumerator: &E,
    depth: usize,
    room: usize,
    checker: &Checker,
) -> Result<(Vec<u64>, Vec<E::Solution>), Rejection> {
    go_through(enumerator, depth, room, |_| true, checker)
}

/// The same solutions, without going through the leaves that come after them.
pub(crate) fn first_solutions<E: Enumerator>(
    enumerator: &E,
    depth: usize,
    room: usize,
    checker: &Checker,
) -> Result<Vec<E::Solution>, Rejection> {
    Ok(go_through(enumerator, depth, room, |room_left| room_left > 0, checker)?.1)
}

fn go_through<E: Enumerator>(
    enumerator: &E,
    depth: usize,
    room: usize,
    is_wanted: fn(usize) -> bool,
    checker: &Checker,
) -> Result<(Vec<u64>, Vec<E::Solution>), Rejection> {
    let (limits, part) = (&checker.limits, checker.part);
    let nodes = leaves(enumerator, depth, limits)?;
    let outcomes: Vec<OnceLock<_>> = nodes.iter().map(|_| OnceLock::new()).collect();
    let (held, last_done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let has_failed = AtomicBool::new(false);
    let count = |number: usize| {
        limits.ensure_running()?;
        // What a later leaf holds must take no room, or the first would differ from run to run.
        let left = room.saturating_sub(held.load(Ordering::SeqCst));
        let room = if last_done.load(Ordering::SeqCst) > number { room } else { left };
        let mut leaf = Leaf { count: 0, limits: limits.clone(), kept: Vec::new(), room, steps: 0 };
        if is_wanted(room) && part.is_none_or(|part| part.has(number)) {
            enumerator.count(&nodes[number], &mut leaf)?;
        }
        last_done.fetch_max(number, Ordering::SeqCst);
        held.fetch_add(leaf.kept.len(), Ordering::SeqCst);
        Ok((leaf.count, leaf.kept))
    };
    // The workers are not trusted: they can only say which leaf is to be counted next.
    (checker.workers)(nodes.len(), &|number| {
        if !has_failed.load(Ordering::Relaxed)
            && outcomes[number].get_or_init(|| count(number)).is_err()
        {
            has_failed.store(true, Ordering::Relaxed);
        }
    });

    let (mut counts, mut kept, mut failure) = (Vec::new(), Vec::new(), None);
    for outcome in outcomes.into_iter().filter_map(OnceLock::into_inner) {
        match outcome {
            Ok((count, solutions)) => {
                counts.push(count);
                kept.extend(solutions);
            }
            Err(rejection) => failure = failure.or(Some(rejection)),
        }
    }
    kept.truncate(room);
    match failure {
        Some(Rejection::Stopped(stop @ Stop::TimeLimit)) => {
            let percent = 100 * counts.len() / nodes.len();
            Err(Stop::GaveUp(format!("{stop}, with {percent}% of the search tree done")).into())
        }
        Some(rejection) => Err(rejection),
        None if counts.len() < nodes.len() => reject!("a leaf was not counted"),
        None => Ok((counts, kept)),
    }
}

fn leaves<E: Enumerator>(
    enumerator: &E,
    depth: usize,
    limits: &Limits,
) -> Result<Vec<E::Node>, Rejection> {
    let mut nodes = enumerator.roots();
    for _ in 0..depth {
        limits.ensure_running()?;
        let mut below = Vec::new();
        for node in nodes {
            match enumerator.branches(&node) {
                Some(branches) => below.extend(branches),
                None => below.push(node),
            }
            require!(below.len() <= MOST_LEAVES, "a tree has at most {MOST_LEAVES} leaves");
            limits.ensure_memory(below.len() as u64 * BYTES_PER_LEAF)?;
        }
        nodes = below;
    }
    Ok(nodes)
}

/// That there are so many things, such as "shape" `which` is "of 8 cells".
pub(crate) fn conclusion(sums: Sums, noun: &str, which: &str) -> Result<Counted, Rejection> {
    let Ok(number) = usize::try_from(sums.classes()) else {
        reject!("the count is too large for this machine");
    };
    let reason = format!(
        "The checker went through every case itself, in {}, so verifying takes as long as counting.",
        counted(sums.counts.len().max(1), "part")
    );
    let mut proved = Proved::of_list(number, (noun, which), true, Some(String::new()))?;
    proved.reason = reason;
    Ok((sums, proved))
}
