//! The clues that could go, as programs and users see them.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::Cell;
use gridproof_check::rules::Instance;
use gridproof_check::verdict::Proved;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::base::watch::Limits;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::output::report::Report;
use crate::problems::puzzle::about::about;
use crate::problems::puzzle::answers::{Solutions, some_of};
use crate::problems::puzzle::drawing::picture;
use crate::problems::puzzle::solved::Solved;
use crate::problems::puzzle::{Answer, Clue, Problem};

/// The clues that a puzzle could do without. Each is given as the cells of its place. The lists
/// are empty unless the verdict is `unique`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Spared {
    /// What a check of the puzzle says.
    pub solutions: Solutions,
    /// Each of these can go while the others stay.
    pub spare: Vec<Vec<Cell>>,
    /// Each of these cannot.
    pub needed: Vec<Vec<Cell>>,
    /// Each of these is needed, but can become a `?`.
    pub hideable: Vec<Vec<Cell>>,
    /// These can all go at once. A larger set may exist.
    pub together: Vec<Vec<Cell>>,
    /// The puzzle, and the same without those.
    puzzles: Option<[Arc<Instance>; 2]>,
}

impl Spared {
    /// `puzzle` is that of the accepted claim.
    pub(crate) fn of(puzzle: Instance, accepted: &Accepted<Problem>, context: &Context) -> Self {
        let solutions = Solutions::of(puzzle.clone(), accepted, Vec::new(), context);
        let Answer::Spare(found) = accepted.answer() else {
            let (spare, needed, hideable, together) = Default::default();
            return Spared { solutions, spare, needed, hideable, together, puzzles: None };
        };
        let clues = Clue::all(&puzzle);
        let places = |all: &[usize]| all.iter().map(|&it| clues[it].place.cells()).collect();
        let gone = found.together().iter().flat_map(|&it| clues[it].taken_away(&puzzle, false));
        // The checker has just built it.
        let lighter = puzzle.edited(&gone.collect_vec(), &Limits::none()).ok();
        Spared {
            solutions,
            spare: places(&found.each(false, true)),
            needed: places(&found.each(false, false)),
            hideable: places(&found.each(true, true)),
            together: places(found.together()),
            puzzles: lighter.map(|lighter| [puzzle, lighter].map(Arc::new)),
        }
    }
}

impl Described for Spared {
    fn describe(&self, proved: &Proved) -> Report {
        let Some([puzzle, lighter]) = &self.puzzles else {
            let mut report = self.solutions.describe(proved);
            report.details.push("Only a puzzle with one solution has clues to spare.".into());
            return report;
        };
        let cells = |places: &[Vec<Cell>]| -> BTreeSet<Cell> {
            places.iter().flatten().copied().filter(|&cell| puzzle.board.has(cell)).collect()
        };
        let words = |places: &[Vec<Cell>]| some_of(places.iter().map(|it| it.iter().join("-")));
        let (marked, without) = (cells(&self.spare), about(lighter, &lighter.given));
        let fields = json!({
            "board": puzzle.board,
            "solutions": self.solutions.solutions.iter().map(Solved::json).collect_vec(),
            "cells": marked,
            "spare": self.spare,
            "needed": self.needed,
            "hideable": self.hideable,
            "together": self.together,
            "without": without,
        });
        let mut report = Report::of_one(proved, fields, picture(puzzle, &puzzle.given, &marked));
        if !self.spare.is_empty() {
            report.details.push(format!("Each of these can go: {}.", words(&self.spare)));
        }
        if !self.hideable.is_empty() {
            report
                .details
                .push(format!("Each of these can become a ?: {}.", words(&self.hideable)));
        }
        if !self.together.is_empty() {
            report.show(picture(lighter, &lighter.given, &BTreeSet::new()));
            report.details.push(format!("The second picture lacks {}.", words(&self.together)));
            report.details.extend(without.get("link").and_then(Value::as_str).map(String::from));
        }
        report.with(about(puzzle, &puzzle.given))
    }
}
