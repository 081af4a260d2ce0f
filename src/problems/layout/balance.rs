//! Whether a board is balanced, as programs and users see it.

use std::collections::BTreeSet;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Cell, Lattice};
use gridproof_check::verdict::Proved;
use itertools::Itertools;
use serde::Serialize;

use super::Problem;
use super::answers::{board_in, place_counts_of, set_in};
use super::faults::{Fault, faults};
use crate::engine::question::Described;
use crate::output::draw::{Figure, PlaceCounts};
use crate::output::report::Report;

/// The answer to a check.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// The number of symbols in the set.
    pub symbols: usize,
    /// The number of places that each domino must have.
    pub times: usize,
    /// Everything that is off. It is empty if the board is balanced.
    pub faults: Vec<Fault>,
    /// The board that was checked.
    pub board: Board,
    /// The cells that are in the most faults of having too much of something.
    #[serde(rename = "cells")]
    pub suspects: BTreeSet<Cell>,
    #[serde(skip)]
    place_counts: PlaceCounts,
}

impl Balance {
    pub(super) fn of(accepted: &Accepted<Problem>) -> Self {
        let set = set_in(accepted.problem());
        let board = board_in(accepted.problem()).expect("a check has a board").clone();
        let faults = faults(&board, set);
        let (suspects, place_counts) = (suspects(&faults, board.lattice()), place_counts_of(set));
        Balance { symbols: set.size(), times: set.times, faults, board, suspects, place_counts }
    }
}

fn suspects(faults: &[Fault], lattice: Lattice) -> BTreeSet<Cell> {
    // A blank cell or a stray symbol is surely wrong, so it counts for more than a cell's places can.
    let surely = lattice.sides() + 1;
    let blamed = faults.iter().flat_map(|fault| match fault {
        Fault::Blank { cells } | Fault::Stray { cells, .. } => cells.repeat(surely),
        Fault::Symbol { wanted, cells, .. } if cells.len() > *wanted => cells.clone(),
        Fault::Domino { wanted, places, .. } if places.len() > *wanted => places.concat(),
        Fault::Scattered { places, .. } => places.concat(),
        _ => Vec::new(),
    });
    let most_blamed = blamed.counts().into_iter().max_set_by_key(|(_, faults)| *faults);
    most_blamed.into_iter().map(|(cell, _)| cell).collect()
}

impl Described for Balance {
    fn describe(&self, proved: &Proved) -> Report {
        let (marks, place_counts) = (self.suspects.clone(), Some(self.place_counts.clone()));
        let figure = Figure { marks, place_counts, ..Figure::of(&self.board) };
        let mut report = Report::of_one(proved, self, figure);
        // The first fault is the verdict's reason.
        report.details = self.faults.iter().skip(1).map(Fault::in_words).collect();
        if !self.suspects.is_empty() {
            let marks = "The cells in brackets are in the most faults.";
            report.details.push(format!("{marks} `layout repair` finds the smallest fix."));
        }
        report
    }
}
