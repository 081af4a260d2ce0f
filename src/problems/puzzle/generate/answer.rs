//! Generated puzzles, as programs and users see them.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridproof_check::certificate::Accepted;
use gridproof_check::verdict::Proved;
use serde_json::{Map, Value, json};

use crate::base::watch::Limits;
use crate::engine::question::Described;
use crate::output::report::Report;
use crate::problems::puzzle::about::about;
use crate::problems::puzzle::drawing::picture;
use crate::problems::puzzle::genre::full_title;
use crate::problems::puzzle::hints::Grade;
use crate::problems::puzzle::solved::Solved;
use crate::problems::puzzle::{Answer, Problem, UniqueGrid};
use crate::problems::rule_flags::Rules;

/// Puzzles with one solution each.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GeneratedPuzzles {
    /// No two are alike, even if turned or mirrored, or with their values renamed.
    pub puzzles: Vec<GeneratedPuzzle>,
    /// Whether the pictures show them.
    pub(super) with_solutions: bool,
}

/// One result of the generator.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// The files that state it, for any other question.
    pub rules: Rules,
    /// Its link, if links can hold it.
    pub link: Option<String>,
    /// Its one solution.
    pub solution: Solved,
    /// That of its hardest step. No certificate covers it, or keeps it.
    pub grade: Option<Grade>,
    fields: Map<String, Value>,
}

impl GeneratedPuzzles {
    /// `name` is the genre's, and `grades` are those that the search has measured.
    pub(in crate::problems::puzzle) fn of(
        accepted: &Accepted<Problem>,
        name: &str,
        grades: &[Grade],
    ) -> Self {
        let Answer::Generated(all) = accepted.answer() else {
            return GeneratedPuzzles { puzzles: Vec::new(), with_solutions: false };
        };
        let puzzle = |(number, made): (usize, &UniqueGrid)| {
            let problem = made.problem(&accepted.problem().rules);
            // The checker has just done this, so it ends.
            let instance = Arc::new(problem.instance(&Limits::none()).ok()?);
            let mut fields = about(&instance, &instance.given);
            fields.entry("genre").or_insert(name.into());
            let link = fields.get("link").and_then(Value::as_str).map(String::from);
            let solution = Solved { instance, solution: made.solution.clone() };
            let (rules, grade) = (Rules(problem.rules), grades.get(number).copied());
            Some(GeneratedPuzzle { rules, link, solution, grade, fields })
        };
        GeneratedPuzzles {
            puzzles: all.iter().enumerate().filter_map(puzzle).collect(),
            with_solutions: false,
        }
    }
}

impl Described for GeneratedPuzzles {
    fn describe(&self, proved: &Proved) -> Report {
        let results =
            self.puzzles.iter().map(|GeneratedPuzzle { solution, grade, fields, .. }| {
                let mut fields = fields.clone();
                fields.insert("board".into(), json!(solution.instance.board));
                fields.insert("solutions".into(), json!([solution.json()]));
                fields.extend(grade.map(|grade| ("grade".into(), json!(grade))));
                let instance = &solution.instance;
                let shown = if self.with_solutions { &solution.board() } else { &instance.given };
                (picture(instance, shown, &BTreeSet::new()), fields)
            });
        let mut report = Report::of_list(proved, results).unchecked_in(&["grade"]);
        report.origin.title =
            self.puzzles.first().and_then(|it| full_title(&it.solution.instance.rules));
        for (puzzle, number) in self.puzzles.iter().zip(1..) {
            let name = if self.puzzles.len() > 1 { format!("No. {number}") } else { "It".into() };
            report
                .details
                .extend(puzzle.grade.map(|it| format!("{name} is {it}, by an unchecked grade.")));
            report.details.extend(puzzle.link.clone());
        }
        report
    }
}
