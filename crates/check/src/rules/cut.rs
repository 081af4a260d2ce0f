//! Places that have to hang together cannot lie on both sides of a wall of places that are out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::Lit;
use crate::proof::{Rejection, reject, require};

/// What the clauses leave out: if `holds` is true, the members that are in hang together.
#[derive(Debug, Clone)]
pub struct Connection {
    pub holds: Lit,
    pub is_in: Vec<Lit>,
    /// For each member, those that it touches.
    pub touching: Arc<[Vec<usize>]>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// The connection's number, from 0.
    pub connection: usize,
    /// Some of its members. Their wall is the other members that touch one.
    pub inside: Vec<usize>,
    /// A member that is inside, and one that is not.
    pub apart: (usize, usize),
}

impl Cut {
    /// If both members are in, a way between them leads through the wall.
    pub fn checked_clause(&self, connections: &[Connection]) -> Result<Vec<Lit>, Rejection> {
        let Some(Connection { holds, is_in, touching }) = connections.get(self.connection) else {
            reject!("a cut names a connection that does not exist");
        };
        let mut is_inside = vec![false; is_in.len()];
        for &member in &self.inside {
            require!(member < is_in.len(), "a cut names a member that does not exist");
            require!(!is_inside[member], "a cut names a member twice");
            is_inside[member] = true;
        }
        let (one, other) = self.apart;
        require!(
            is_inside.get(one) == Some(&true) && is_inside.get(other) == Some(&false),
            "a cut does not have one member inside and the other outside"
        );
        let mut clause = vec![!*holds, !is_in[one], !is_in[other]];
        for &member in &self.inside {
            let wall = touching[member].iter().filter(|&&beside| !is_inside[beside]);
            clause.extend(wall.map(|&beside| is_in[beside]));
        }
        Ok(clause)
    }
}
