//! Answering the question for a hint.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridproof_check::grid::Cell;
use gridproof_check::rules::{Instance, RuleError};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::deduction::Deduction;
use super::next::deduce;
use super::progress::{Progress, add_moves, progress};
use super::words;
use crate::base::error::Result;
use crate::base::watch::Stop;
use crate::engine::question::{Outcome, Question, Reported};
use crate::engine::rules::{broken, survey};
use crate::engine::solvers::Context;
use crate::output::report::Report;
use crate::problems::puzzle::about::about;
use crate::problems::puzzle::answers::{cells_of, some_of};
use crate::problems::puzzle::drawing::{check_marks, picture};
use crate::problems::puzzle::questions::Hint;
use crate::problems::puzzle::search::cases::values_on;
use crate::problems::puzzle::{Problem, Task};

/// What a player can work out next. No certificate covers it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Hinted {
    /// What sort of hint it is.
    pub kind: HintKind,
    /// The next one, or all in their order.
    pub deductions: Vec<Deduction>,
    /// The cells of the moves that are wrong, or that cannot all be right.
    pub mistakes: BTreeSet<Cell>,
    /// The first deduction in words, or why there is none.
    pub words: String,
    /// Whether more than one solution has the moves so far.
    pub is_ambiguous: bool,
    /// It has the moves as given values.
    instance: Arc<Instance>,
    /// The values that the puzzle itself gives.
    stated: Vec<Option<i64>>,
    lists_all: bool,
    warnings: Vec<String>,
}

/// What sort of hint there is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HintKind {
    /// Some further values follow.
    Deduction,
    /// No solution has all the moves so far.
    Mistake,
    /// Nothing is left to do.
    Solved,
    /// Nothing further is the same in all solutions.
    Ambiguous,
    /// The puzzle has no solution, whatever the moves.
    Unsolvable,
}

impl Question for Hint {
    type Answer = Hinted;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Hinted>> {
        let problem = Problem { rules: self.rules.0.clone(), task: Task::Check };
        let mut instance = match problem.instance(&context.limits()) {
            Ok(instance) => instance,
            Err(RuleError::Mistake(mistake)) => return Err(mistake.into()),
            Err(RuleError::Stopped(stop)) => return Ok(Outcome::nothing(stop)),
        };
        check_marks(&instance.rules)?;
        let (warnings, stated) = (survey(&instance, &context.limits())?, instance.given.clone());
        let moves = match &self.saved {
            Some(saved) => add_moves(&mut instance, saved)?,
            None => values_on(&stated).map(|(variable, _)| variable).collect(),
        };
        let mut hinted = Hinted {
            kind: HintKind::Deduction,
            deductions: Vec::new(),
            mistakes: BTreeSet::new(),
            words: String::new(),
            is_ambiguous: false,
            instance: Arc::new(instance),
            stated,
            lists_all: self.all,
            warnings,
        };
        // Asking again gives the same hint.
        let mut context = context.clone();
        context.seed = 0;
        Ok(hinted
            .find(&moves, &context)
            .map_or_else(Outcome::nothing, |()| Outcome::settled(hinted)))
    }
}

const NOTHING_FORCED: &str =
    "Nothing more follows: each place that is still open differs from one solution to another.";

impl Hinted {
    fn find(&mut self, moves: &[usize], context: &Context) -> Result<(), Stop> {
        let instance = &*self.instance.clone();
        let places = |variables: &[usize]| {
            some_of(
                variables.iter().map(|&it| words::place(instance, &instance.variables[it].place)),
            )
        };
        (self.kind, self.words) = match progress(instance, moves, context)? {
            Progress::Solved => (HintKind::Solved, "The puzzle is solved.".into()),
            Progress::Unsolvable => {
                let words = "The puzzle has no solution. `puzzle check` shows what clashes.";
                (HintKind::Unsolvable, words.into())
            }
            Progress::Wrong(wrong) => {
                self.mistake(&wrong, format!("take back {}", places(&wrong)), context)?
            }
            Progress::Clashing(all) => {
                self.mistake(&all, format!("{} cannot all be right", places(&all)), context)?
            }
            Progress::Open { solution, has_others } => {
                self.is_ambiguous = has_others;
                self.deductions = deduce(instance, &solution, self.lists_all, context)?;
                match self.deductions.first() {
                    Some(first) => (HintKind::Deduction, first.words.clone()),
                    None if has_others => (HintKind::Ambiguous, NOTHING_FORCED.into()),
                    None => (HintKind::Solved, "The puzzle is solved.".into()),
                }
            }
        };
        Ok(())
    }

    fn mistake(
        &mut self,
        variables: &[usize],
        advice: String,
        context: &Context,
    ) -> Result<(HintKind, String), Stop> {
        let (instance, mut words) = (&*self.instance, format!("There is a mistake: {advice}."));
        self.mistakes = cells_of(instance, variables.iter().copied());
        for broken in broken(instance, &instance.given, &context.limits())? {
            words += &format!(" The board breaks the rule \"{}\".", broken.rule);
        }
        Ok((HintKind::Mistake, words))
    }
}

impl Reported for Hinted {
    fn into_report(self) -> Report {
        let instance = &self.instance;
        let steps = self.deductions.iter().map(|it| it.json(instance)).collect_vec();
        let hint = steps.first().cloned().unwrap_or_else(|| {
            let (cells, words) = (&self.mistakes, &self.words);
            json!({ "deductions": [], "rules": [], "clues": [], "cells": cells, "grade": null, "words": words })
        });
        let mut fields = json!({ "kind": self.kind, "hint": hint, "ambiguous": self.is_ambiguous, "checked": false });
        let (mut marked, mut details) = (self.mistakes.clone(), vec![self.words.clone()]);
        match self.deductions.as_slice() {
            [] => {}
            [next] if !self.lists_all => {
                marked = next.clues.union(&next.cells).copied().collect();
                details.push(format!(
                    "This step is {}. The first picture marks what it needs, and the second what it decides.",
                    next.grade
                ));
            }
            all => {
                let line = |(step, number): (&Deduction, usize)| {
                    format!("{number}. [{}] {}", step.grade, step.words)
                };
                details = all.iter().zip(1..).map(line).collect();
            }
        }
        if self.lists_all {
            fields["steps"] = steps.into();
        }
        let mut report = Report::drawn(picture(instance, &instance.given, &marked), fields);
        if !self.deductions.is_empty() {
            let decided = self.deductions.iter().flat_map(|it| &it.step.decided);
            let mut board = instance.given.clone();
            decided.clone().for_each(|&(variable, value)| board[variable] = Some(value));
            let marked = cells_of(instance, decided.filter(|_| !self.lists_all).map(|it| it.0));
            report.show(picture(instance, &board, &marked));
        }
        details.extend(self.is_ambiguous.then(|| "There is more than one solution.".into()));
        details.push("A hint is unchecked: it has no certificate.".into());
        (report.details, report.origin.remarks) = (details, self.warnings);
        report.with(about(instance, &self.stated))
    }
}
