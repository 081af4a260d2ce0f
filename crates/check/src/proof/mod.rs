//! The checkers of evidence: LRAT proofs, branch trees, search trees, sets of states, and lists.

pub mod branch;
mod clauses;
mod lists;
pub mod lrat;
mod members;
pub mod moves;
pub mod states;
pub mod steps;
mod store;
pub mod tree;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};

pub use lists::Generator;
pub(crate) use lists::{Distinct, check_distinct};
pub use members::Members;
use serde::{Deserialize, Serialize};

use self::tree::{Part, Showing, Shown};
use crate::limits::Limits;
use crate::model::Model;
pub use crate::rejection::Rejection;
pub use crate::{reject, require};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    /// Clauses that follow from the SAT form, ending in the empty one.
    Lrat,
    /// Cases that cover the ILP form, each shown impossible by adding up rows.
    BranchTree,
}

/// Names a proof that a model has no solution. The checker builds the model itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    pub encoding: String,
    pub system: System,
    /// The file in the certificate that holds the proof.
    pub member: String,
}

/// Is shown each model with its accepted proof.
pub type Observer<'a> = &'a mut dyn FnMut(&Model, &Refutation, &mut dyn BufRead);

/// Calls a job with each number below the first argument, in order and on any threads.
pub type Workers<'a> = &'a dyn Fn(usize, &(dyn Fn(usize) + Sync));

fn in_turn(jobs: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..jobs).for_each(job);
}

/// Checks the proofs of one certificate.
pub struct Checker<'a> {
    members: &'a mut dyn Members,
    pub(crate) limits: Limits,
    observer: Option<Observer<'a>>,
    /// The members that the verdict rests on, once there is one.
    pub(crate) used_members: BTreeSet<String>,
    workers: Workers<'a>,
    /// The leaves to count, if not all. No verdict comes of that.
    pub(crate) part: Option<Part>,
    pub(crate) showing: Showing,
    /// Some of the things that a search tree counts.
    pub(crate) shown: Vec<Shown>,
}

impl<'a> Checker<'a> {
    pub fn new(members: &'a mut dyn Members, limits: Limits) -> Self {
        let (observer, used_members, part, shown) = Default::default();
        let (workers, showing) = (&in_turn, Showing::First(0));
        Checker { members, limits, observer, used_members, workers, part, showing, shown }
    }

    /// The checker has no threads, so it borrows them for long proofs and search trees.
    pub fn with_workers(self, workers: Workers<'a>) -> Self {
        Checker { workers, ..self }
    }

    pub fn showing(self, showing: Showing) -> Self {
        Checker { showing, ..self }
    }

    pub fn observed_by(self, observer: Observer<'a>) -> Self {
        Checker { observer: Some(observer), ..self }
    }

    /// Returns the member's size. Each serves once, so that a short claim cannot have a long
    /// proof read over and over.
    fn use_once(&mut self, member: &str) -> Result<u64, Rejection> {
        require!(self.used_members.insert(member.to_owned()), "{member} is named twice");
        self.members.size(member).map_err(|error| Rejection::from(error).within(member))
    }

    /// Opens a member that holds evidence of another kind, and gives its size.
    pub(crate) fn read(&mut self, member: &str) -> Result<(Box<dyn Read + '_>, u64), Rejection> {
        let size = self.use_once(member)?;
        Ok((self.members.open(member)?, size))
    }

    /// Accepts only if the proof shows that `model` has no solution.
    pub fn refute(&mut self, model: &Model, proof: &Refutation) -> Result<(), Rejection> {
        let Refutation { encoding, system, member } = proof;
        require!(
            encoding == model.encoding,
            "{member} is for the encoding {encoding}, and this problem needs {}",
            model.encoding
        );
        self.limits.ensure_running()?;
        self.use_once(member)?;
        let limits = self.limits.holding(model.bytes())?;
        let mut check = || {
            let mut source = BufReader::with_capacity(1 << 16, self.members.open(member)?);
            match system {
                System::Lrat => {
                    let cnf = model.to_cnf(&limits)?;
                    lrat::check_by(self.workers, &cnf, &mut source, &limits.holding(cnf.bytes())?)
                }
                System::BranchTree => {
                    let limits = limits.holding(model.linear_bytes()?)?;
                    branch::check(&model.to_linear(&limits)?, &mut source, &limits)
                }
            }
        };
        check().map_err(|rejection| rejection.within(member))?;
        if let Some(observer) = &mut self.observer {
            observer(model, proof, &mut BufReader::new(self.members.open(member)?));
        }
        Ok(())
    }
}
