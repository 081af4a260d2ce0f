//! Answering the question for a grade.

use gridproof_check::verdict::Verdict;
use serde_json::json;

use super::{Grade, grade_within};
use crate::base::error::Result;
use crate::engine::question::{Checked, Outcome, Question, Reported};
use crate::engine::solvers::Context;
use crate::output::report::Report;
use crate::problems::puzzle::questions::{Check, Grading, Solutions};

/// A puzzle's check, and how hard it is.
#[derive(Debug)]
#[non_exhaustive]
pub struct Graded {
    /// Whether it has exactly one solution, with the certificate.
    pub checked: Checked<Solutions>,
    /// Only a puzzle that is proved unique has one. It is unchecked.
    pub grade: Option<Grade>,
}

impl Question for Grading {
    type Answer = Graded;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Graded>> {
        let Outcome { answer, mut stop } = Check::new(self.rules.clone()).answer(1, context)?;
        let mut grade = None;
        if let Some(unique) = answer.as_ref().filter(|it| it.proved().verdict == Verdict::Unique) {
            match grade_within(&unique.value().instance, Grade::Expert, &context.limits()) {
                Ok(found) => grade = found,
                Err(cause) => stop = Some(cause),
            }
        }
        Ok(Outcome { answer: answer.map(|checked| Graded { checked, grade }), stop })
    }
}

impl Reported for Graded {
    fn into_report(self) -> Report {
        let mut report = self.checked.into_report();
        let Some(grade) = self.grade else { return report };
        let hardest = match grade {
            Grade::Easy => "each step needs only one case of one rule at a time",
            Grade::Medium => "its hardest step brings a few cases of the rules together",
            Grade::Hard => "its hardest step is a chain of several cases of the rules",
            Grade::Expert => "its hardest step is a long chain, or one trial inside another",
        };
        report.details.push(format!("The puzzle is {grade}: {hardest}. The grade is unchecked."));
        report.brief = Some(format!("The grade is {grade}, which is unchecked."));
        report.with(json!({ "grade": grade })).unchecked_in(&["grade"])
    }
}
