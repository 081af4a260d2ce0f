//! The rules, and the squares of a template, that show why there is no shape.

use std::collections::BTreeSet;

use gridproof_check::grid::{Board, Cell};
use gridproof_check::verdict::Proved;
use serde::Serialize;

use super::rules::{FREE, free_template};
use super::{OwnRules, Problem, ShapeRules, search, survey};
use crate::base::watch::Watch;
use crate::base::words::listed;
use crate::engine::solvers::{Context, Solver};
use crate::output::draw::{Figure, Illustration};
use crate::output::report::Report;

/// Where the cause lies that there is no shape.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct NoShape {
    /// Squares of the template that no shape can all follow, whatever it does on the others. They
    /// are unchecked. There are none if the cause is the numbers, or the template's size.
    pub cells: BTreeSet<Cell>,
    /// The names of a few of the designer's rules that leave no shape, if there were any rules.
    /// They are unchecked. There are none if no shape exists even without them.
    pub rules: Option<Vec<String>>,
    /// The template, or the shape to repair.
    board: Option<Board>,
}

impl NoShape {
    /// For a problem that is proved to have no shape.
    pub(super) fn of(problem: &Problem, context: &Context) -> Self {
        let mut rules = survey::shape_rules(problem);
        let clashing = clashing_rules(&rules, context);
        let names = |own: &OwnRules| own.rules().rules.iter().map(|it| it.name.clone()).collect();
        rules.derived.clone_from(&clashing);
        let cells = clashing_squares(&rules, context);
        let board = match problem {
            Problem::Repair(repair) => Some(repair.shape.clone()),
            _ => rules.template,
        };
        NoShape { cells, rules: clashing.as_ref().map(names), board }
    }

    pub(super) fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Fields<'a> {
            count: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            cells: Option<&'a BTreeSet<Cell>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            clashing_rules: &'a Option<Vec<String>>,
        }
        let cells = self.board.is_some().then_some(&self.cells);
        let mut report =
            Report::proved(proved, Fields { count: 0, cells, clashing_rules: &self.rules })
                .unchecked_in(&["clashing_rules"]);
        report.details.extend(self.rules.as_ref().map(|names| match names.is_empty() {
            true => "There is none without the rules either (this is unchecked).".into(),
            false => format!(
                "There is none even under {} alone (this is unchecked).",
                listed(names.iter().map(|name| format!("\"{name}\"")))
            ),
        }));
        let Some(board) = &self.board else { return report };
        if self.cells.is_empty() {
            let line = "No square is marked, since the cause is the board as a whole.";
            report.details.push(line.into());
            return report;
        }
        let line = "No such shape follows the template on all the squares in brackets, whatever it \
                    does on the others (the marks are unchecked).";
        report.details.push(line.into());
        report.show(Illustration(Figure { marks: self.cells.clone(), ..Figure::of(board) }));
        report.unchecked_in(&["cells", "clashing_rules"])
    }
}

/// These proofs are not kept, and a cause should not depend on the engine or the seed.
fn leaves_no_shape(rules: &ShapeRules, watch: &Watch) -> bool {
    let context = Context::new(Solver::Auto, 0, 1, watch.clone());
    // One hard try must not use up all the time.
    search::list(rules, Some(1), &context.share(4)).answer.no_more.is_some()
}

/// Drops each of the designer's rules in turn, as long as there is still no shape.
fn clashing_rules(rules: &ShapeRules, context: &Context) -> Option<OwnRules> {
    let mut kept = rules.own_rules().ok()??;
    context.watch.report(|| "looking for the rules that clash".into());
    let watch = context.briefly().watch.quiet();
    for rule in (0..kept.rules().rules.len()).rev() {
        let mut others = kept.rules().clone();
        others.rules.remove(rule);
        let others = OwnRules::new(others).ok()?;
        if watch.ensure_running().is_ok() && leaves_no_shape(&rules.obeying(others.clone()), &watch)
        {
            kept = others;
        }
    }
    Some(kept)
}

/// Frees ever smaller groups of the template's fixed squares, as long as there is still no shape.
/// Whenever the time runs out, those that are left are a cause.
fn clashing_squares(rules: &ShapeRules, context: &Context) -> BTreeSet<Cell> {
    let Some(template) = &rules.template else { return BTreeSet::new() };
    context.watch.report(|| "looking for the squares that clash".into());
    let watch = context.briefly().watch.quiet();
    let anchor = template.cells().next().unwrap_or(Cell::new(0, 0));
    let free = free_template(rules.lattice, template.size(), anchor);
    let is_cause = |squares: &[Cell]| {
        let mut freer = free.clone();
        squares.iter().for_each(|&square| freer.set(square, template.get(square)));
        leaves_no_shape(&ShapeRules { template: Some(freer), ..rules.clone() }, &watch)
    };
    let mut kept: Vec<Cell> = free.cells().collect();
    kept.retain(|&square| template.get(square) != FREE);
    let mut group = kept.len();
    while group > 0 {
        let mut start = 0;
        while start < kept.len() && watch.ensure_running().is_ok() {
            let end = kept.len().min(start + group);
            let others = [&kept[..start], &kept[end..]].concat();
            if is_cause(&others) {
                kept = others;
            } else {
                start = end;
            }
        }
        group = if group == 1 { 0 } else { group.div_ceil(2) };
    }
    kept.into_iter().collect()
}
