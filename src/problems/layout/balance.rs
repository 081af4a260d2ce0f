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
use super::rules::{LayoutRules, NumberedRules};
use crate::base::watch::Limits;
use crate::base::words::listed;
use crate::engine::question::Described;
use crate::engine::rules::{Broken, broken};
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
    /// Everything that is off with the symbols and the dominoes.
    pub faults: Vec<Fault>,
    /// Those of your own rules that the board breaks, however its blank cells are filled.
    #[serde(skip)]
    pub broken: Vec<Broken>,
    #[serde(skip)]
    has_rules: bool,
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
        let (symbols, times, has_rules) = (set.size(), set.times, set.has_rules());
        let rules = LayoutRules { board, set: set.clone() };
        let (broken, board) = (broken_rules(&rules).unwrap_or_default(), rules.board);
        Balance { symbols, times, faults, broken, has_rules, board, suspects, place_counts }
    }
}

fn broken_rules(rules: &LayoutRules) -> Option<Vec<Broken>> {
    let numbered = NumberedRules::with_rules(rules, &Limits::none()).ok()?;
    broken(numbered.instance.as_ref()?, &numbered.given_values(), &Limits::none()).ok()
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
        let breaking = self.broken.iter().flat_map(|broken| &broken.cells);
        let marks = self.suspects.iter().chain(breaking).copied().collect();
        let place_counts = Some(self.place_counts.clone());
        let figure = Figure { marks, place_counts, ..Figure::of(&self.board) };
        let mut report = Report::of_one(proved, self, figure);
        // The first fault is the verdict's reason.
        report.details = self.faults.iter().skip(1).map(Fault::in_words).collect();
        for Broken { rule, cells } in &self.broken {
            let at =
                if cells.is_empty() { String::new() } else { format!(" at {}", listed(cells)) };
            report.details.push(format!("The rule \"{rule}\" is broken{at}."));
        }
        let is_rule_marked = self.broken.iter().any(|broken| !broken.cells.is_empty());
        let marked = match (!self.suspects.is_empty(), is_rule_marked) {
            (true, false) => Some("are in the most faults"),
            (true, true) => Some("are in the most faults, or break a rule"),
            (false, true) => Some("break a rule"),
            (false, false) => None,
        };
        report.details.extend(marked.map(|marked| {
            format!("The cells in brackets {marked}. `layout repair` finds the smallest fix.")
        }));
        match self.has_rules {
            true => report.with(serde_json::json!({ "broken": Broken::json(&self.broken) })),
            false => report,
        }
    }
}
