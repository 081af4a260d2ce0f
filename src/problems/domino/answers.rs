//! Accepted answers about a given puzzle, as programs and users see them.

use std::collections::BTreeSet;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Cell, Tile};
use gridproof_check::verdict::{Proved, Verdict};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::cause::Cause;
use super::deduce::{Explanation, Tier, explain};
use super::picture::PuzzlePicture;
use super::puzzle::DominoPuzzle;
use super::{Answer, Cover, Problem, Puzzle, formats};
use crate::base::watch::{Stop, Watch};
use crate::base::words::number_in_words;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::output::report::Report;

/// What it takes a person to solve a puzzle. No certificate covers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// The hardest tier of deductions that it needs.
    Tier(Tier),
    /// No tier is enough.
    Beyond,
}

impl Grade {
    pub(super) fn of(tier: Option<Tier>) -> Self {
        tier.map_or(Grade::Beyond, Grade::Tier)
    }

    /// The word that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Grade::Tier(tier) => tier.name(),
            Grade::Beyond => "beyond",
        }
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The solutions of a puzzle. The verdict says whether they are all.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Covers {
    /// The puzzle that was asked about.
    pub puzzle: DominoPuzzle,
    /// Each has the pairs of cells on which its tiles lie. A count may give only some, or none.
    pub covers: Vec<Vec<[Cell; 2]>>,
    /// The product of the tiles' numbers of places, in digits, since it can have hundreds.
    pub difficulty: String,
    /// Only for the verdict `unique`, and unless the time ran out. It is unchecked.
    pub grade: Option<Grade>,
    /// Only for the verdict `none`.
    pub cause: Option<Cause>,
    /// The steps, if they are to be shown.
    steps: Option<Explanation>,
    /// Why a grade or steps that were due are missing.
    grading_stop: Option<Stop>,
}

/// The JSON that goes with every puzzle.
#[derive(Serialize)]
pub(super) struct PuzzleFields<'a> {
    #[serde(flatten)]
    puzzle: &'a Puzzle,
    difficulty: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

impl<'a> PuzzleFields<'a> {
    pub(super) fn of(puzzle: &'a Puzzle, difficulty: &'a str) -> Self {
        PuzzleFields { puzzle, difficulty, id: formats::id_of(puzzle) }
    }
}

/// A certificate may hold a puzzle with more symbols than the deductions can tell apart.
pub(super) fn graded(
    puzzle: &Puzzle,
    with_steps: bool,
    watch: &Watch,
) -> Result<Explanation, Stop> {
    DominoPuzzle::of(puzzle).within_limits().map_err(|error| Stop::GaveUp(error.to_string()))?;
    explain(puzzle, with_steps, watch)
}

impl Covers {
    /// `puzzle` is that of the accepted claim.
    pub(super) fn of(
        puzzle: &Puzzle,
        accepted: &Accepted<Problem>,
        with_steps: bool,
        context: &Context,
    ) -> Self {
        let (covers, no_more) = match accepted.answer() {
            Answer::Covers { covers, no_more } => (covers.clone(), no_more.as_ref()),
            _ => (
                accepted.shown().iter().filter_map(|it| Some(it.cover()?.to_vec())).collect(),
                None,
            ),
        };
        let no_cover = no_more.filter(|_| covers.is_empty());
        let is_unique = accepted.proved().verdict == Verdict::Unique;
        let grading = (is_unique || with_steps).then(|| graded(puzzle, with_steps, &context.watch));
        let (explanation, grading_stop) = match grading.transpose() {
            Ok(explanation) => (explanation, None),
            Err(stop) => (None, Some(stop)),
        };
        let grade = explanation.as_ref().map(|explanation| Grade::of(explanation.tier));
        Covers {
            puzzle: DominoPuzzle::of(puzzle),
            covers,
            difficulty: puzzle.difficulty().to_string(),
            grade: grade.filter(|_| is_unique),
            cause: no_cover.map(|proof| Cause::of(puzzle, proof, context)),
            steps: explanation.filter(|_| with_steps),
            grading_stop,
        }
    }

    /// The cells that do not lie under the same tile in every cover.
    fn differing_cells(&self) -> BTreeSet<Cell> {
        let uses = self.covers.iter().flatten().map(|&[a, b]| [a.min(b), a.max(b)]).counts();
        let unshared = uses.into_iter().filter(|(_, uses)| *uses < self.covers.len());
        unshared.flat_map(|(pair, _)| pair).collect()
    }

    fn details(&self, puzzle: &Puzzle) -> Vec<String> {
        let mut lines = Vec::from_iter(self.cause.iter().map(|cause| cause.meaning.clone()));
        if self.covers.len() > 1 {
            lines.push("The covers differ on the cells in brackets.".into());
        }
        if let Some(grade) = self.grade {
            let grade = match grade {
                Grade::Tier(tier) => {
                    format!("The hardest tier of deductions that it needs is {}", tier.name())
                }
                Grade::Beyond => "It is beyond the four tiers of deductions".into(),
            };
            let difficulty = number_in_words(&puzzle.difficulty());
            lines.push(format!("Its difficulty is {difficulty}. {grade} (a grade is unchecked)."));
        }
        if let Some(Explanation { steps, ending, .. }) = &self.steps {
            let numbered = steps.iter().zip(1..);
            lines.extend(numbered.map(|(step, number)| format!("{number}. {}", step.text)));
            lines.extend(ending.clone());
        }
        lines.extend(self.grading_stop.iter().map(|stop| format!("It is not graded: {stop}.")));
        lines
    }
}

impl Described for Covers {
    fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Listed<'a> {
            cover: &'a [[Cell; 2]],
        }
        #[derive(Serialize)]
        struct Fields<'a, Step> {
            covers: &'a [Cover],
            #[serde(skip_serializing_if = "Option::is_none")]
            count: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cells: Option<&'a BTreeSet<Cell>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tier: Option<Grade>,
            #[serde(skip_serializing_if = "Option::is_none")]
            steps: Option<&'a Vec<Step>>,
        }
        let puzzle = &self.puzzle.for_checker();
        let puzzle_fields = PuzzleFields::of(puzzle, &self.difficulty);
        if let Verdict::Counted(_) = proved.verdict {
            let results = self
                .covers
                .iter()
                .map(|cover| (PuzzlePicture::covered(puzzle, cover), Listed { cover }));
            return Report::of_some(proved, results).with(puzzle_fields);
        }
        let marks = match &self.cause {
            Some(cause) => cause.cells.clone(),
            None => self.differing_cells(),
        };
        let mut report = Report::proved(proved, puzzle_fields).with(Fields {
            covers: &self.covers,
            count: self.covers.is_empty().then_some(0),
            cells: (self.covers.len() != 1).then_some(&marks),
            tier: self.grade,
            steps: self.steps.as_ref().map(|explanation| &explanation.steps),
        });
        for cover in self.covers.iter().map(Vec::as_slice).pad_using(1, |_| &[]) {
            let mut picture = PuzzlePicture::covered(puzzle, cover);
            picture.figure.marks = marks.clone();
            report.show(picture);
        }
        report.details = self.details(puzzle);
        match &self.cause {
            Some(cause) if !cause.is_checked && !marks.is_empty() => {
                report.unchecked_in(&["cells", "steps"])
            }
            _ => report.unchecked_in(&["tier", "steps"]),
        }
    }
}

/// The most tiles that were laid at once. The verdict says whether more could be.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Packing {
    /// The puzzle that was asked about.
    pub puzzle: DominoPuzzle,
    /// The pairs of cells on which tiles lie.
    pub laid: Vec<[Cell; 2]>,
    /// The tiles that stay in the hand.
    pub left: Vec<Tile>,
    /// If the search was stopped, it may still be proved that no more than so many tiles fit.
    pub bound: Option<usize>,
}

impl Packing {
    /// `puzzle` is that of the accepted claim.
    pub(super) fn of(puzzle: &Puzzle, accepted: &Accepted<Problem>) -> Self {
        let (laid, bound) = match accepted.answer() {
            Answer::Packed { laid, bound, .. } => (laid.clone(), bound.as_ref().map(|it| it.0)),
            _ => Default::default(),
        };
        let mut left = puzzle.hand.clone();
        for &pair in &laid {
            if let Some(at) = left.iter().position(|&tile| tile == puzzle.board.tile(pair)) {
                left.remove(at);
            }
        }
        Packing { puzzle: DominoPuzzle::of(puzzle), laid, left, bound }
    }
}

impl Described for Packing {
    fn describe(&self, proved: &Proved) -> Report {
        #[derive(Serialize)]
        struct Fields<'a> {
            value: usize,
            board: &'a Board,
            laid: &'a Cover,
            left: &'a [Tile],
            #[serde(skip_serializing_if = "Option::is_none")]
            bound: &'a Option<usize>,
        }
        let Packing { puzzle, laid, left, bound } = self;
        let fields = Fields { value: laid.len(), board: &puzzle.board, laid, left, bound };
        let picture = PuzzlePicture::covered(&puzzle.for_checker(), laid);
        let mut report = Report::of_one(proved, fields, picture);
        if !left.is_empty() {
            report.details.push(format!("Left in the hand: {}.", left.iter().format(" ")));
        }
        report
    }
}
