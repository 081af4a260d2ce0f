//! Checking that a model has no solution. Nothing here uses a solver.

pub mod archive;
pub mod branch;
#[cfg(all(test, feature = "search"))]
mod comparison;
pub mod lrat;
mod members;
pub mod steps;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};

use serde::{Deserialize, Serialize};

pub use members::Members;

use crate::model::{Model, TooLarge};
use crate::watch::{Stop, Watch};

/// Why evidence was not accepted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The evidence does not show what it claims.
    #[error("{0}")]
    Wrong(String),
    /// The check did not finish, so nothing is known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Rejection {
    /// Says which part of the evidence is meant.
    pub fn within(self, part: impl std::fmt::Display) -> Self {
        match self {
            Rejection::Wrong(cause) => Rejection::Wrong(format!("{part}: {cause}")),
            stopped => stopped,
        }
    }
}

impl From<TooLarge> for Rejection {
    fn from(_: TooLarge) -> Self {
        Rejection::Wrong("the model is over the limit of variables or literals".into())
    }
}

impl From<std::io::Error> for Rejection {
    fn from(error: std::io::Error) -> Self {
        Rejection::Wrong(format!("it cannot be read: {error}"))
    }
}

/// Rejects the evidence with a formatted reason.
macro_rules! reject {
    ($($reason:tt)*) => {
        return Err($crate::proof::Rejection::Wrong(format!($($reason)*)))
    };
}

/// Rejects the evidence unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)*) => {
        if !$condition {
            $crate::proof::reject!($($reason)*);
        }
    };
}
pub(crate) use {reject, require};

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

/// Checks the proofs of one certificate.
pub struct Checker<'a> {
    members: &'a mut dyn Members,
    pub watch: &'a Watch,
    observer: Option<Observer<'a>>,
    /// The members that the verdict rests on, once there is one.
    pub accepted: BTreeSet<String>,
}

impl<'a> Checker<'a> {
    pub fn new(members: &'a mut dyn Members, watch: &'a Watch) -> Self {
        Checker { members, watch, observer: None, accepted: BTreeSet::new() }
    }

    pub fn observed_by(self, observer: Observer<'a>) -> Self {
        Checker { observer: Some(observer), ..self }
    }

    /// Returns the member's size. Each serves once, so that a short claim cannot have a long
    /// proof read over and over.
    fn take_up(&mut self, member: &str) -> Result<u64, Rejection> {
        require!(self.accepted.insert(member.to_owned()), "{member} is named twice");
        self.members.size(member).map_err(|error| Rejection::from(error).within(member))
    }

    /// Opens a member that holds evidence of another kind, and gives its size.
    pub fn read(&mut self, member: &str) -> Result<(Box<dyn Read + '_>, u64), Rejection> {
        let size = self.take_up(member)?;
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
        self.watch.go_on()?;
        self.watch.report(|| "checking the proof".into());
        self.take_up(member)?;
        let mut check = || {
            let mut source = BufReader::with_capacity(1 << 16, self.members.open(member)?);
            match system {
                System::Lrat => lrat::check(&model.to_cnf()?, &mut source, self.watch),
                System::BranchTree => {
                    model.ensure_linear_room()?;
                    branch::check(&model.to_linear(), &mut source, self.watch)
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
