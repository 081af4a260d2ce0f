//! An accepted repair, as programs and users see it.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::Cell;
use gridproof_check::rules::{ABSENT, Edit, HIDDEN, Instance};
use gridproof_check::verdict::Proved;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::watch::Limits;
use crate::engine::question::Described;
use crate::output::report::Report;
use crate::problems::puzzle::about::about;
use crate::problems::puzzle::answers::some_of;
use crate::problems::puzzle::drawing::picture;
use crate::problems::puzzle::solved::{Solved, field_json};
use crate::problems::puzzle::{Answer, Problem, Solution};

/// A repaired puzzle. The verdict says whether no repair is smaller, or that there is none.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Repaired {
    /// What is added, changed or removed.
    pub changes: Vec<Change>,
    /// The number of places that get a clue, or else of values that change. It is `None` if there
    /// is no repair.
    pub value: Option<usize>,
    /// No repair has a smaller value.
    pub bound: usize,
    /// That of the repaired puzzle. It is the only one if the repair adds clues.
    pub solution: Option<Solved>,
    /// With the changes made.
    puzzle: Arc<Instance>,
    adds: bool,
}

/// What a repair does to one clue or given value.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// That of the clue or the unknown.
    pub name: String,
    /// Those that the place is made of or lies between.
    pub cells: Vec<Cell>,
    /// The field that the puzzle had there, such as `3` or `?`, if it had one.
    pub from: Option<String>,
    /// The field that it gets. It is `None` if the clue is removed.
    pub to: Option<String>,
    json: Value,
}

#[derive(Serialize)]
struct Fields<'a> {
    value: usize,
    bound: usize,
    cells: &'a BTreeSet<Cell>,
    changes: Vec<&'a Value>,
    solutions: Vec<Value>,
}

impl Change {
    pub(super) fn of(puzzle: &Instance, Edit { layer, place, value }: Edit) -> Self {
        let (declared, old) = (&puzzle.rules.layers[layer], puzzle.given_at(layer, place));
        let [from, to] = [old, value].map(|value| match value {
            ABSENT => None,
            HIDDEN => Some("?".into()),
            _ => Some(declared.field(value)),
        });
        let (name, cells) = (declared.name.clone(), puzzle.layers[layer].places[place].cells());
        let [old, new] = [old, value].map(|value| field_json(declared, Some(value)));
        let json = json!({ "name": name, "cells": cells, "from": old, "to": new });
        Change { name, cells, from, to, json }
    }

    /// What is done, and to what.
    fn in_words(&self) -> (&'static str, String) {
        let (name, at) = (&self.name, self.cells.iter().join("-"));
        match (&self.from, &self.to, &self.json["to"]) {
            (None, _, Value::Bool(true)) => ("Add", format!("{name} at {at}")),
            (None, _, Value::Bool(false)) => ("Add", format!("no {name} at {at}")),
            (None, Some(to), _) => ("Add", format!("{name} {to} at {at}")),
            (Some(from), Some(to), _) => ("Change", format!("{name} at {at} from {from} to {to}")),
            (_, None, _) => ("Remove", format!("{name} at {at}")),
        }
    }
}

impl Repaired {
    /// `instance` is that of the accepted claim.
    pub(crate) fn of(instance: Instance, accepted: &Accepted<Problem>) -> Self {
        let (edits, value, bound) = match accepted.answer() {
            Answer::Added(added) => (
                added.edits.clone(),
                Some(instance.places_of_edits(&added.edits).len()),
                added.bound(),
            ),
            Answer::Best { solution, bound } => {
                let board = solution.board(&instance);
                let edit = |variable: usize| Some(instance.edit(variable, board[variable]?));
                let edits = solution.changes(&instance).into_iter().filter_map(edit).collect_vec();
                let bound = bound.as_ref().map_or(0, |bound| bound.value.max(0) as usize);
                (edits.clone(), Some(edits.len()), bound)
            }
            _ => (Vec::new(), None, 0),
        };
        let changes = edits.iter().map(|&edit| Change::of(&instance, edit)).collect();
        // A genre may refuse the changed puzzle, and then only the changes can be shown.
        let edited = instance.edited(&edits, &Limits::none()).ok();
        let solution = edited.as_ref().and_then(|edited| match accepted.answer() {
            Answer::Added(added) => Some(added.solution.clone()),
            Answer::Best { solution, .. } => {
                Some(Solution::of(&edited.carried(&instance, &solution.board(&instance))))
            }
            _ => None,
        });
        let puzzle = Arc::new(edited.unwrap_or(instance));
        let solution = solution.map(|solution| Solved { instance: puzzle.clone(), solution });
        let adds = matches!(accepted.answer(), Answer::Added(_) | Answer::NoneToAdd(_));
        Repaired { changes, value, bound, solution, puzzle, adds }
    }

    fn in_words(&self) -> Vec<String> {
        let words = self.changes.iter().map(Change::in_words).sorted_by_key(|(verb, _)| *verb);
        let by_verb = words.chunk_by(|(verb, _)| *verb);
        by_verb
            .into_iter()
            .map(|(verb, all)| format!("{verb} {}.", some_of(all.map(|it| it.1))))
            .collect()
    }
}

impl Described for Repaired {
    fn describe(&self, proved: &Proved) -> Report {
        let puzzle = &self.puzzle;
        let cells = self.changes.iter().flat_map(|change| change.cells.iter().copied());
        let cells = &cells.filter(|&cell| puzzle.board.has(cell)).collect();
        let (drawn, about) = (picture(puzzle, &puzzle.given, cells), about(puzzle, &puzzle.given));
        let Some(value) = self.value else {
            let mut report = Report::of_one(proved, json!({ "solutions": [] }), drawn);
            let advice = "Change what is there, or let --add name other kinds of clues.";
            report.details.extend(self.adds.then(|| advice.into()));
            return report.with(json!({ "board": puzzle.board })).with(about);
        };
        let changes = self.changes.iter().map(|change| &change.json).collect();
        let solutions = self.solution.iter().map(Solved::json).collect();
        let fields = Fields { value, bound: self.bound, cells, changes, solutions };
        let mut report = Report::of_one(proved, fields, drawn);
        self.solution.iter().for_each(|it| report.show(picture(puzzle, &it.board(), cells)));
        report.details = self.in_words();
        if value > 0 {
            let again = "The changed puzzle may have several solutions. If so, repair it again.";
            report.details.extend((!self.adds).then(|| again.into()));
            report.details.extend(about.get("link").and_then(Value::as_str).map(String::from));
        }
        report.with(json!({ "board": puzzle.board })).with(about)
    }
}
