//! The clauses that the steps of an LRAT proof may use.

use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashMap;

use super::{Rejection, reject, require};
use crate::model::{Cnf, Lit};

/// The last user of a clause that is not deleted.
const ANY: i64 = i64::MAX;

/// A deleted clause stays until the steps before its deletion are checked. It notes its last user:
/// the id of the last of those steps.
pub struct Clauses<'a> {
    pub cnf: &'a Cnf,
    last_users: Vec<i64>,
    /// By [`Self::key`], each with its last user.
    derived: FxHashMap<i64, (Box<[Lit]>, i64)>,
    salt: i64,
    latest: i64,
    pub has_empty: bool,
    /// The memory of the derived clauses.
    pub live_bytes: u64,
}

impl<'a> Clauses<'a> {
    pub fn new(cnf: &'a Cnf) -> Self {
        Clauses {
            cnf,
            last_users: vec![ANY; cnf.len()],
            derived: FxHashMap::default(),
            salt: RandomState::new().hash_one(0) as i64 | 1,
            latest: cnf.len() as i64,
            has_empty: false,
            live_bytes: 0,
        }
    }

    /// An odd factor gives each id a key of its own. It is random, so that a proof cannot choose
    /// ids that all fall in one slot of the table.
    fn key(&self, id: i64) -> i64 {
        id.wrapping_mul(self.salt)
    }

    /// With its share of the table and of the allocator's records.
    fn bytes(clause: &[Lit]) -> u64 {
        size_of_val(clause) as u64 + 72
    }

    /// The index in the formula, if the clause is one of its own.
    fn original(&self, id: i64) -> Option<usize> {
        (1..=self.cnf.len() as i64).contains(&id).then(|| id as usize - 1)
    }

    /// The clause and its last user.
    fn find(&self, id: i64) -> Option<(&[Lit], i64)> {
        match self.original(id) {
            Some(index) => Some((self.cnf.clause(index), self.last_users[index])),
            None => self.derived.get(&self.key(id)).map(|(clause, user)| (&clause[..], *user)),
        }
    }

    pub fn added_by(&self, step: i64) -> Result<&[Lit], Rejection> {
        let Some((clause, _)) = self.find(step) else { reject!("it was never added") };
        Ok(clause)
    }

    /// A step may use only a clause that comes before it, and is not deleted by then.
    pub fn hint_for(&self, step: i64, id: i64) -> Result<&[Lit], Rejection> {
        match self.find(id) {
            Some((clause, last_user)) if id < step && step <= last_user => Ok(clause),
            _ => reject!("clause {id} is deleted or was never added"),
        }
    }

    pub fn add(&mut self, id: i64, literals: &[i64]) -> Result<(), Rejection> {
        require!(id > self.latest, "clause {id} does not come after clause {}", self.latest);
        let variables = 1..=self.cnf.variables() as u64;
        let mut clause = Vec::with_capacity(literals.len());
        for &literal in literals {
            let is_known = variables.contains(&literal.unsigned_abs());
            require!(is_known, "clause {id}: the literal {literal} is not in the formula");
            clause.push(Lit(literal as i32));
        }
        // A repeated literal is kept once.
        clause.sort_unstable_by_key(|literal| literal.0);
        clause.dedup();
        self.latest = id;
        self.has_empty |= clause.is_empty();
        self.live_bytes += Self::bytes(&clause);
        self.derived.insert(self.key(id), (clause.into(), ANY));
        Ok(())
    }

    pub fn delete(&mut self, id: i64) -> Result<(), Rejection> {
        let last_user = match (self.original(id), self.key(id)) {
            (Some(index), _) => Some(&mut self.last_users[index]),
            (None, key) => self.derived.get_mut(&key).map(|(_, last_user)| last_user),
        };
        match last_user {
            Some(last_user) if *last_user == ANY => *last_user = self.latest,
            _ => reject!("clause {id} is deleted or was never added"),
        }
        Ok(())
    }

    /// Frees the memory of deleted clauses.
    pub fn forget(&mut self, deleted: &[i64]) {
        for &id in deleted {
            if let Some((clause, _)) = self.derived.remove(&self.key(id)) {
                self.live_bytes -= Self::bytes(&clause);
            }
        }
    }
}
