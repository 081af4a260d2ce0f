//! The answer of the generator, as programs and users see it.

use std::collections::BTreeSet;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Cell, Lattice};
use gridproof_check::verdict::{Proved, Verdict};
use serde::Serialize;

use super::answers::{Grade, PuzzleFields, graded};
use super::cause::Cause;
use super::generate::{Generation, GenerationPlan};
use super::picture::PuzzlePicture;
use super::puzzle::DominoPuzzle;
use super::questions::Generate;
use super::{Answer, BoardSource, Cover, GeneratedPuzzle, Problem};
use crate::base::error::Result;
use crate::base::watch::Watch;
use crate::base::words::number_in_words;
use crate::engine::question::{Checked, Described, Outcome, Question, Reported};
use crate::engine::solvers::Context;
use crate::output::draw::{Figure, Illustration};
use crate::output::report::Report;

/// What a generator came to.
#[derive(Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a question has only one answer")]
pub enum Generated {
    /// One puzzle or more.
    Puzzles(Checked<NewPuzzles>),
    /// No puzzle meets the wishes. This has no certificate.
    None(NoPuzzle),
}

/// Puzzles of which no two are alike.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NewPuzzles {
    /// In the order in which they were found.
    pub puzzles: Vec<GradedPuzzle>,
    /// The search showed that there are no others. It is unchecked.
    pub are_all: bool,
    with_solutions: bool,
}

/// A puzzle with exactly one solution.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GradedPuzzle {
    /// The board and the hand.
    pub puzzle: DominoPuzzle,
    /// The pairs of cells on which the tiles lie.
    pub cover: Vec<[Cell; 2]>,
    /// The product of the tiles' numbers of places, in digits, since it can have hundreds.
    pub difficulty: String,
    /// It is unchecked, and missing if the time ran out.
    pub grade: Option<Grade>,
}

/// Why there is no puzzle. All of it is unchecked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NoPuzzle {
    /// What does not exist, in a sentence.
    pub statement: String,
    /// Why not.
    pub reason: String,
    /// Where the cause lies, if the shape was fixed.
    pub cause: Option<Cause>,
    shape: Option<Board>,
    lattice: Lattice,
}

impl Question for Generate {
    type Answer = Generated;
    const IS_PROVING: bool = false;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Generated>> {
        let plan = self.plan()?;
        plan.survey(&context.limits())?;
        let Generation { puzzles, no_more } = plan.run(count, context);
        let (reason, stop) = (no_more.clone().unwrap_or(None), no_more.err());
        let answer = match puzzles {
            Some((accepted, tiers)) => {
                let mut grades = tiers.into_iter().map(Grade::of);
                Some(Generated::Puzzles(Checked::new(accepted, context, |accepted| NewPuzzles {
                    puzzles: puzzles_in(accepted, |_| grades.next()),
                    are_all: reason.is_some(),
                    with_solutions: self.with_solutions,
                })))
            }
            None => reason.map(|reason| Generated::None(NoPuzzle::of(&plan, reason))),
        };
        Ok(Outcome { answer, stop })
    }
}

fn puzzles_in(
    accepted: &Accepted<Problem>,
    mut grade_of: impl FnMut(&GeneratedPuzzle) -> Option<Grade>,
) -> Vec<GradedPuzzle> {
    let Answer::Puzzles(puzzles) = accepted.answer() else { return Vec::new() };
    let with_grade = |generated: &GeneratedPuzzle| GradedPuzzle {
        puzzle: DominoPuzzle::of(&generated.puzzle),
        cover: generated.cover.clone(),
        difficulty: generated.puzzle.difficulty().to_string(),
        grade: grade_of(generated),
    };
    puzzles.iter().map(with_grade).collect()
}

impl NewPuzzles {
    /// A certificate has no grades, so they are worked out again.
    pub(super) fn of(accepted: &Accepted<Problem>, watch: &Watch) -> Self {
        let puzzles = puzzles_in(accepted, |generated| {
            watch.ensure_running().ok()?;
            Some(Grade::of(graded(&generated.puzzle, false, watch).ok()?.tier))
        });
        NewPuzzles { puzzles, are_all: false, with_solutions: false }
    }
}

impl Described for NewPuzzles {
    fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            puzzle: PuzzleFields<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tier: Option<Grade>,
            cover: &'a Cover,
        }
        let puzzles: Vec<_> = self.puzzles.iter().map(|new| new.puzzle.for_checker()).collect();
        let results = self.puzzles.iter().zip(&puzzles).map(|(new, puzzle)| {
            let GradedPuzzle { cover, difficulty, grade, .. } = new;
            let shown_cover = if self.with_solutions { cover.as_slice() } else { &[] };
            let mut picture = PuzzlePicture::covered(puzzle, shown_cover);
            picture.caption = Some(format!(
                "{}; difficulty {}",
                grade.map_or("not graded", Grade::name),
                number_in_words(&puzzle.difficulty())
            ));
            (picture, Fields { puzzle: PuzzleFields::of(puzzle, difficulty), tier: *grade, cover })
        });
        let mut report = Report::of_list(proved, results).unchecked_in(&["tier"]);
        report.details.push("Tiers are grades, which the certificate does not cover.".into());
        if self.are_all { report.exhausted() } else { report }
    }
}

impl NoPuzzle {
    fn of(plan: &GenerationPlan, reason: String) -> Self {
        let tier = plan.tier.map(|tier| format!(", at the {} tier", tier.name()));
        let (recipe, tier) = (plan.recipe.in_words(), tier.unwrap_or_default());
        let shape = match &plan.recipe.source {
            BoardSource::Given(shape) => Some(shape.clone()),
            BoardSource::Shaped(_) => None,
        };
        let as_a_whole = || {
            let meaning = "No cell is marked, since the reason is about the board as a whole";
            Cause::unchecked(BTreeSet::new(), meaning)
        };
        let cause = shape.as_ref().map(|shape| Cause::of_shape(shape).unwrap_or_else(as_a_whole));
        NoPuzzle {
            statement: format!("There is no puzzle {recipe}{tier}."),
            reason,
            cause,
            shape,
            lattice: plan.recipe.lattice(),
        }
    }
}

impl Reported for Generated {
    fn into_report(self) -> Report {
        #[derive(Serialize)]
        struct Fields<'a> {
            count: usize,
            #[serde(skip_serializing_if = "Lattice::is_square")]
            lattice: Lattice,
            #[serde(skip_serializing_if = "Option::is_none")]
            cells: Option<&'a BTreeSet<Cell>>,
        }
        let NoPuzzle { statement, reason, cause, shape, lattice } = match self {
            Generated::Puzzles(puzzles) => return puzzles.into_report(),
            Generated::None(no_puzzle) => no_puzzle,
        };
        let fields = Fields { count: 0, lattice, cells: cause.as_ref().map(|cause| &cause.cells) };
        let mut report = Report::unchecked(Verdict::None, statement, reason, fields);
        if let Some((Cause { cells, meaning, .. }, shape)) = cause.zip(shape) {
            report.details.insert(0, meaning);
            if !cells.is_empty() {
                report.show(Illustration(Figure { marks: cells, ..Figure::of(&shape) }));
            }
        }
        report
    }
}
