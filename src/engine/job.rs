//! A question of any type, with the file that it came from, ready to be run.

use std::sync::Arc;

use super::question::{Exported, Exporting, Outcome, Question};
use super::solvers::Context;
use super::solvers::threads::with_large_stack;
use crate::base::error::{Result, bail};
use crate::io::origin::Origin;
use crate::output::book::BookPuzzle;
use crate::output::report::Report;

type Run = dyn Fn(usize, &Context) -> Result<Report> + Send + Sync;
type Export = dyn Fn(&Exporting) -> Result<Exported> + Send + Sync;

pub struct Work {
    run: Box<Run>,
    export: Box<Export>,
    /// Every verdict that it gives has passed the checker.
    is_proving: bool,
}

impl Work {
    pub fn asking<Q: Question>(question: Q) -> Self {
        Work::asking_then(question, |_, outcome, _| Ok(outcome.into_report()))
    }

    /// For a caller that makes more of the typed answer than its report.
    pub fn asking_then<Q: Question>(
        question: Q,
        report: impl Fn(&Q, Outcome<Q::Answer>, &Context) -> Result<Report> + Send + Sync + 'static,
    ) -> Self {
        let question = Arc::new(question);
        let same = question.clone();
        Work {
            run: Box::new(move |count, context| {
                report(&question, question.answer(count, context)?, context)
            }),
            export: Box::new(move |wanted| same.export(wanted)),
            is_proving: Q::IS_PROVING,
        }
    }

    /// The report has the puzzle for a book, if `fit` finds the answer fit to print.
    pub fn for_book<Q: Question>(
        question: Q,
        fit: impl Fn(&Q::Answer, &Context) -> Option<BookPuzzle> + Send + Sync + 'static,
    ) -> Self {
        let work = Work::asking_then(question, move |_, outcome, context| {
            let puzzle = outcome.answer.as_ref().and_then(|answer| fit(answer, context));
            Ok(outcome.into_report().for_book(puzzle))
        });
        Work { is_proving: false, ..work }
    }

    /// Work that asks nothing, and only shows what a file holds.
    pub fn showing(show: impl Fn(&Context) -> Result<Report> + Send + Sync + 'static) -> Self {
        Work {
            run: Box::new(move |_, context| show(context)),
            export: Box::new(|_| bail!("this command has no model to export")),
            is_proving: false,
        }
    }
}

/// Work, with what its input file said besides the problem.
pub struct Job {
    work: Work,
    pub origin: Origin,
}

impl Job {
    pub fn new(work: Work) -> Self {
        Job { work, origin: Origin::default() }
    }

    pub fn from(work: Work, origin: Origin) -> Self {
        Job { work, origin }
    }

    pub fn run(&self, count: usize, context: &Context) -> Result<Report> {
        let report = with_large_stack(|| (self.work.run)(count, context))
            .map_err(|error| self.origin.blame(error))?;
        Ok(report.about(self.origin.clone(), count, context.seed))
    }

    pub fn is_proving(&self) -> bool {
        self.work.is_proving
    }

    pub fn export(&self, wanted: &Exporting) -> Result<Exported> {
        (self.work.export)(wanted).map_err(|error| self.origin.blame(error))
    }
}
