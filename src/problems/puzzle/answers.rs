//! Accepted answers about a puzzle, as programs and users see them.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Cell};
use gridproof_check::rules::{Evaluator, Instance};
use gridproof_check::verdict::Proved;
use gridproof_check::words::listed;
use itertools::Itertools;
use serde_json::{Value, json};

use super::about::about;
use super::drawing::picture;
use super::search::forced::Forced;
use super::solved::{Solved, partial_json};
use super::verify::{plain_bound, value_of};
use super::{Answer, Problem, Solution, Task, Turns};
use crate::base::watch::Limits;
use crate::engine::question::Described;
use crate::engine::rules::{Broken, broken};
use crate::engine::solvers::Context;
use crate::output::report::Report;

/// The terminal names only so many cells or changes. The picture marks them all.
const MOST_NAMED: usize = 12;

/// The solutions of a puzzle. The verdict says whether they are all, or the best.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solutions {
    /// The puzzle's cells.
    pub board: Board,
    /// A count up to symmetry has one of each class.
    pub solutions: Vec<Solved>,
    /// The measure of the solution.
    pub value: Option<i64>,
    /// The best value that is not ruled out, if one is known.
    pub bound: Option<i64>,
    /// Where a repair changes something, or clues, regions or given values clash. For a check with several solutions
    /// it is where any of them differ, which is unchecked.
    pub cells: BTreeSet<Cell>,
    /// For the verdict `none`, the names of rules that cannot all hold.
    pub clashing_rules: Vec<String>,
    /// For the verdict `none`, the rules that the given values break by themselves. It is unchecked.
    pub broken: Vec<Broken>,
    forced: Option<Forced>,
    pub(super) instance: Arc<Instance>,
    task: Task,
    /// For a count up to symmetry: how many solutions there are in all, and how many symmetries.
    symmetry: Option<(usize, usize)>,
    warnings: Vec<String>,
}

impl Solutions {
    /// `instance` is that of the accepted claim. What repeats a part of the check needs no limit.
    pub(super) fn of(
        instance: Instance,
        accepted: &Accepted<Problem>,
        warnings: Vec<String>,
        context: &Context,
    ) -> Self {
        let (instance, task) = (Arc::new(instance), accepted.problem().task.clone());
        let mut listed = accepted.answer().solutions().to_vec();
        let is_of_classes = task == Task::CountUpToSymmetry && !listed.is_empty();
        let symmetry =
            is_of_classes.then(|| keep_one_of_each_class(&instance, &mut listed)).flatten();
        let solved = |solution| Solved { instance: instance.clone(), solution };
        let mut answer = Solutions {
            board: instance.board.clone(),
            solutions: listed.into_iter().map(solved).collect(),
            value: None,
            bound: None,
            cells: BTreeSet::new(),
            clashing_rules: Vec::new(),
            broken: Vec::new(),
            forced: None,
            instance: instance.clone(),
            task: task.clone(),
            symmetry,
            warnings,
        };
        match accepted.answer() {
            Answer::Solutions { solutions, .. } if task == Task::Check && solutions.len() > 1 => {
                let forced = Forced::of(&instance, solutions, context);
                answer.cells = cells_of(&instance, forced.differing.iter().copied());
                answer.forced = Some(forced);
            }
            Answer::Solutions { .. } | Answer::Spare(_) => {}
            Answer::Added(_) | Answer::NoneToAdd(_) | Answer::Generated(_) => {}
            Answer::Clash { clash, .. } => {
                let name = |&rule: &usize| instance.rules.rules[rule].name.clone();
                answer.clashing_rules = clash.rules.iter().map(name).collect();
                answer.cells = cells_of(&instance, clash.given.iter().copied());
                // A whole region would hide the given values in it.
                let places = clash.cases.iter().map(|(_, cells)| cells);
                let places = places.filter(|cells| cells.len() == 1 || clash.given.is_empty());
                answer.cells.extend(places.flatten().filter(|&&cell| instance.board.has(cell)));
                let limits = context.briefly().limits();
                answer.broken = broken(&instance, &instance.given, &limits).unwrap_or_default();
            }
            Answer::Best { solution, bound } => {
                let mut evaluator = Evaluator::new(&instance, &Limits::none());
                answer.value = value_of(solution, &mut evaluator).ok().flatten();
                answer.bound = match bound {
                    Some(bound) => Some(bound.value),
                    None => plain_bound(&task, &mut evaluator).ok().flatten(),
                };
            }
        }
        answer
    }

    fn json(&self, solutions: &[Solved]) -> Value {
        let all = solutions.iter().map(Solved::json);
        json!({ "board": self.board, "solutions": all.collect_vec() })
    }

    fn describe_none(&self, proved: &Proved) -> Report {
        let mut fields = self.json(&[]);
        fields["count"] = json!(0);
        fields["cells"] = json!(self.cells);
        fields["clashing_rules"] = json!(self.clashing_rules);
        fields["broken"] = Broken::json(&self.broken);
        let marks =
            self.broken.iter().flat_map(|it| &it.cells).chain(&self.cells).copied().collect();
        let drawn = picture(&self.instance, &self.instance.given, &marks);
        let mut report = Report::of_one(proved, fields, drawn);
        report.details.extend(self.broken.iter().map(|Broken { rule, cells }| {
            let at =
                if cells.is_empty() { String::new() } else { format!(" at {}", some_of(cells)) };
            format!("What is given breaks the rule \"{rule}\"{at}.")
        }));
        report.unchecked_in(&["broken"])
    }

    fn describe_multiple(&self, forced: &Forced, proved: &Proved) -> Report {
        let (instance, mut fields) = (&self.instance, self.json(&self.solutions));
        fields["forced"] = partial_json(instance, &forced.values);
        fields["forced_complete"] = json!(forced.is_complete());
        fields["cells"] = json!(self.cells);
        let mut report =
            Report::of_one(proved, fields, picture(instance, &forced.values, &self.cells));
        let apart = cells_of(instance, differing(self.solutions.iter().map(|it| &it.solution)));
        for solved in &self.solutions {
            report.show(picture(instance, &solved.board(), &apart));
        }
        let rest = match forced.is_complete() {
            true => "and nowhere else",
            false => "and perhaps elsewhere: the search for what is forced reached its limit",
        };
        report.details = vec![
            format!("Solutions differ at {}, {rest}.", some_of(&self.cells)),
            "The first picture shows what is forced. It and these places are unchecked.".into(),
        ];
        report.unchecked_in(&["forced", "forced_complete", "cells"])
    }

    fn describe_together(&self, proved: &Proved) -> Report {
        let mut fields = self.json(&self.solutions);
        if let Some((total, symmetries)) = self.symmetry {
            (fields["total"], fields["symmetries"]) = (json!(total), json!(symmetries));
        }
        if let Some(value) = self.value {
            (fields["value"], fields["bound"]) = (json!(value), json!(self.bound));
        }
        let mut report = Report::proved(proved, fields);
        for solved in &self.solutions {
            report.show(picture(&self.instance, &solved.board(), &self.cells));
        }
        report
    }
}

impl Described for Solutions {
    fn describe(&self, proved: &Proved) -> Report {
        let alone = |solved: &Solved| {
            let drawn = picture(&self.instance, &solved.board(), &self.cells);
            (drawn, self.json(std::slice::from_ref(solved)))
        };
        let mut report = match (&self.task, &self.forced) {
            _ if self.solutions.is_empty() => self.describe_none(proved),
            (_, Some(forced)) => self.describe_multiple(forced, proved),
            (Task::Find, _) => Report::of_list(proved, self.solutions.iter().map(alone)),
            _ => self.describe_together(proved),
        };
        report.origin.remarks.clone_from(&self.warnings);
        report.with(about(&self.instance, &self.instance.given))
    }
}

/// Returns how many solutions and how many symmetries there are.
fn keep_one_of_each_class(instance: &Instance, all: &mut Vec<Solution>) -> Option<(usize, usize)> {
    let (set, limits) = (all.iter().cloned().collect::<BTreeSet<_>>(), Limits::none());
    let turns = Turns::of(instance, &limits).and_then(|it| it.keeping(&set, &limits)).ok()?;
    all.retain(|solution| turns.form(solution) == *solution);
    Some((set.len(), turns.number()))
}

/// The variables that do not have the same value in all the solutions.
fn differing<'a>(solutions: impl ExactSizeIterator<Item = &'a Solution>) -> Vec<usize> {
    let (all, uses) = (solutions.len(), solutions.flat_map(|solution| &solution.0).counts());
    uses.into_iter().filter(|(_, uses)| *uses < all).map(|((variable, _), _)| *variable).collect()
}

pub(super) fn cells_of(
    instance: &Instance,
    variables: impl IntoIterator<Item = usize>,
) -> BTreeSet<Cell> {
    let cells = variables.into_iter().flat_map(|it| instance.variables[it].place.cells());
    cells.filter(|&cell| instance.board.has(cell)).collect()
}

/// A list in words, which is cut if it is long.
pub(super) fn some_of(all: impl IntoIterator<Item = impl ToString>) -> String {
    let mut words = all.into_iter().map(|it| it.to_string()).collect_vec();
    if words.len() > MOST_NAMED {
        let others = words.split_off(MOST_NAMED - 1).len();
        words.push(format!("{others} more"));
    }
    listed(words)
}
