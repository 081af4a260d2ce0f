//! Places that have to hang together cannot lie on both sides of a wall of places that are out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Counts;
use crate::model::Lit;
use crate::proof::{Rejection, reject, require};

/// What the clauses leave out: if `holds` is true, the members that are in hang together.
#[derive(Debug, Clone)]
pub struct Connection {
    pub holds: Lit,
    pub is_in: Vec<Lit>,
    /// For each member, those that it touches.
    pub touching: Arc<[Vec<usize>]>,
    /// That of a tally has these instead of members.
    pub counts: Option<Arc<Counts>>,
}

/// `connection` is a number, from 0.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Cut {
    Wall {
        connection: usize,
        /// Some of its members. Their wall is the other members that touch one.
        inside: Vec<usize>,
        /// A member that is inside, and one that is not.
        apart: (usize, usize),
    },
    Count {
        connection: usize,
        member: usize,
        /// Literals that together make the count of the member's group wrong.
        supposed: Vec<i32>,
    },
}

impl Cut {
    pub fn checked_clause(&self, connections: &[Connection]) -> Result<Vec<Lit>, Rejection> {
        let (Cut::Wall { connection, .. } | Cut::Count { connection, .. }) = self;
        let Some(connection) = connections.get(*connection) else {
            reject!("a cut names a connection that does not exist");
        };
        match (self, &connection.counts) {
            (Cut::Wall { inside, apart, .. }, _) => connection.wall_clause(inside, *apart),
            (Cut::Count { member, supposed, .. }, Some(counts)) => {
                counts.checked_clause(*member, supposed)
            }
            (Cut::Count { .. }, None) => reject!("a cut counts in a connection that has no tally"),
        }
    }
}

impl Connection {
    pub(super) fn of_counts(counts: Counts) -> Self {
        let counts = Some(Arc::new(counts));
        Connection { holds: Lit::FALSE, is_in: Vec::new(), touching: Arc::new([]), counts }
    }

    /// If both members are in, a way between them leads through the wall.
    fn wall_clause(
        &self,
        inside: &[usize],
        (one, other): (usize, usize),
    ) -> Result<Vec<Lit>, Rejection> {
        let Connection { holds, is_in, touching, .. } = self;
        let mut is_inside = vec![false; is_in.len()];
        for &member in inside {
            require!(member < is_in.len(), "a cut names a member that does not exist");
            require!(!is_inside[member], "a cut names a member twice");
            is_inside[member] = true;
        }
        require!(
            is_inside.get(one) == Some(&true) && is_inside.get(other) == Some(&false),
            "a cut does not have one member inside and the other outside"
        );
        let mut clause = vec![!*holds, !is_in[one], !is_in[other]];
        for &member in inside {
            let wall = touching[member].iter().filter(|&&beside| !is_inside[beside]);
            clause.extend(wall.map(|&beside| is_in[beside]));
        }
        Ok(clause)
    }
}
