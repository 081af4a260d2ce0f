//! Nonograms in a book.

use std::path::Path;

use gridproof_check::verdict::Verdict;

use super::command::Puzzles;
use super::grade::{Difficulty, Rating};
use super::kind::FILES;
use super::questions::{Check, Solutions};
use crate::base::error::Result;
use crate::base::watch::Watch;
use crate::engine::job::{Job, Work};
use crate::io::boards::Legend;
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Chapter};
use crate::output::draw::Picture;

pub const CHAPTER: Chapter = Chapter {
    place: FILES.place,
    heading: "Nonograms",
    rules: "The numbers give the lengths of the blocks in each row and column, in order. Two \
            blocks of the same colour have a gap between them. A cell with a dot is given. Each \
            puzzle has exactly one solution.",
};

pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    Puzzles::at(path).jobs(inputs, |nonogram| {
        Ok(Work::asking_then(Check::new(nonogram), |_, outcome, context| {
            let unique = outcome
                .answer
                .as_ref()
                .filter(|checked| checked.proved().verdict == Verdict::Unique);
            let puzzle = unique.and_then(|checked| book_puzzle(checked.value(), &context.watch));
            let mut report = outcome.into_report();
            report.book_puzzle = puzzle;
            Ok(report)
        }))
    })
}

fn book_puzzle(solutions: &Solutions, watch: &Watch) -> Option<BookPuzzle> {
    let (drawing, size) = (solutions.drawings().next()?, solutions.nonogram.size());
    let Difficulty { rating, guesses, rounds, ways, .. } =
        Difficulty::of_unique(&solutions.nonogram.0.puzzle, watch).unwrap_or_default();
    let needs = match rating {
        Rating::Line => "one line at a time",
        Rating::Lookahead => "look ahead",
        Rating::Search => "deep search",
        _ => "not graded",
    };
    let [puzzle, solution] = drawing.apart(&Legend::default());
    Some(BookPuzzle {
        chapter: CHAPTER.owned(),
        rank: vec![(rating as usize).into(), guesses.into(), rounds.into(), ways],
        caption: format!("{}×{}, {needs}", size.width, size.height),
        title: None,
        puzzle,
        solution,
        cell: drawing.cell(),
    })
}
