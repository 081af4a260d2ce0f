//! What to tell a designer about their rules: which apply to nothing, and which a board breaks.

use std::collections::BTreeSet;

use gridproof_check::grid::Cell;
use gridproof_check::rules::{
    Case, Evaluator, Host, Instance, Mistake, Partial, RuleError, expand, expand_for_cuts,
};

use super::Lemmas;
use crate::base::error::Result;
use crate::base::watch::{Limits, Stop};

/// Finding the cells of a case takes many evaluations. Further cases mark only what they are about.
const MOST_CASES_NARROWED: usize = 40;

/// Refuses rules that pass a limit or do not suit the board, before any search starts. Gives a
/// warning for each rule that applies to nothing. If the time is up, the search will say so.
pub fn survey(instance: &Instance, limits: &Limits) -> Result<Vec<String>> {
    in_words(warnings(instance, limits))
}

/// The warnings of [`survey`] alone, for a search that asks for the rest only if it gives up.
pub fn idle_rules(instance: &Instance, limits: &Limits) -> Result<Vec<String>> {
    in_words(idle(instance, limits))
}

fn in_words(warnings: Result<Vec<Mistake>, RuleError>) -> Result<Vec<String>> {
    let in_words = |Mistake { span, cause, .. }| {
        format!("{}, line {}: {cause}", span.file.name, span.line_and_column().0)
    };
    match warnings {
        Err(RuleError::Mistake(mistake)) => Err(mistake.into()),
        other => Ok(other.unwrap_or_default().into_iter().map(in_words).collect()),
    }
}

/// What [`survey`] gives, with the place of each warning.
pub fn warnings(instance: &Instance, limits: &Limits) -> Result<Vec<Mistake>, RuleError> {
    let warnings = idle(instance, limits)?;
    let expand = if instance.rules.host == Host::Puzzle { expand_for_cuts } else { expand };
    expand(instance, instance.all_rules(), &instance.given, limits)?;
    Ok(warnings)
}

/// A genre's rules get no warning, since a puzzle need not have each kind of clue.
fn idle(instance: &Instance, limits: &Limits) -> Result<Vec<Mistake>, RuleError> {
    let (mut evaluator, mut warnings) = (Evaluator::new(instance, limits), Vec::new());
    let blank = vec![None; instance.variables.len()];
    let genre = instance.rules.note("link").map(|note| &note.span.file.name);
    for (number, rule) in instance.rules.rules.iter().enumerate() {
        if genre != Some(&rule.span.file.name) && evaluator.cases(number, &blank)?.is_empty() {
            let cause = format!("the rule \"{}\" applies to no cell of this board", rule.name);
            warnings.push(rule.span.mistake(cause));
        }
    }
    evaluator.measure(&blank)?;
    Ok(warnings)
}

/// A rule that a board breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Broken {
    /// Its name.
    pub rule: String,
    /// The cells that break it.
    pub cells: BTreeSet<Cell>,
}

impl Broken {
    pub(crate) fn json(all: &[Broken]) -> serde_json::Value {
        all.iter().map(|it| serde_json::json!({ "rule": it.rule, "cells": it.cells })).collect()
    }
}

/// The rules that are broken however the rest of the board is filled.
pub fn broken(instance: &Instance, board: &Partial, limits: &Limits) -> Result<Vec<Broken>, Stop> {
    let mut evaluator = Evaluator::new(instance, limits);
    let mut lemmas = Lemmas::new(instance, &[], &[], limits);
    let mut all = Vec::new();
    for (number, rule) in instance.rules.rules.iter().enumerate() {
        let mut cases = evaluator.cases(number, board)?;
        cases.retain(|case| case.holds == Some(false));
        let mut cells = BTreeSet::new();
        for (at, case) in cases.iter().enumerate() {
            let mut own = about(case);
            // The values that break it say more than a whole row or region does.
            if at < MOST_CASES_NARROWED {
                let values = lemmas.narrowed(number, case, board)?.values;
                let places =
                    values.iter().flat_map(|&(it, _)| instance.variables[it].place.cells());
                own.retain(|_| {
                    case.about.last().is_some_and(|it| it.cells().len() == 1) || values.is_empty()
                });
                own.extend(places);
            }
            cells.extend(own.into_iter().filter(|&cell| instance.board.has(cell)));
        }
        if !cases.is_empty() {
            all.push(Broken { rule: rule.name.clone(), cells });
        }
    }
    Ok(all)
}

/// The cells of the innermost place that the case is about.
fn about(case: &Case) -> Vec<Cell> {
    case.about.iter().rev().map(|it| it.cells()).find(|cells| !cells.is_empty()).unwrap_or_default()
}
