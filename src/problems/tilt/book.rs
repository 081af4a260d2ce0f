//! Tilt levels in a book.

use std::path::Path;

use gridproof_check::verdict::Verdict;

use super::answers::SolvedLevel;
use super::figures::in_words;
use super::kind::FILES;
use super::picture;
use super::questions::Solve;
use super::reading::level_of;
use crate::base::error::Result;
use crate::base::words::counted;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Chapter, written_solution};
use crate::output::draw::Picture;
use crate::problems::reading::BoardFiles;

pub const CHAPTER: Chapter = Chapter {
    place: FILES.place,
    heading: "Tilt levels",
    rules: "Tilt the board, and everything loose runs until it is stopped. Pits halt what enters \
        them, and a crate moves one cell when pushed. A piece leaves through its goal, with all of \
        its colour that touch it. Clear each colour in one go, in the moves shown.",
};

/// A level is printed only if it has a perfect solution.
pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    BoardFiles::of(path).jobs(inputs, &FILES, |sheet| {
        Ok(Work::asking_then(Solve::new(level_of(sheet)?), |_, outcome, _| {
            let puzzle = outcome.answer.as_ref().and_then(|checked| book_puzzle(checked.value()));
            let mut report = outcome.into_report();
            let is_shortest = matches!(report.verdict(), Some(Verdict::Optimal(_)));
            report.book_puzzle = puzzle.filter(|_| is_shortest);
            Ok(report)
        }))
    })
}

fn book_puzzle(level: &SolvedLevel) -> Option<BookPuzzle> {
    let (moves, figures) = (level.perfect_moves?, level.figures.as_ref()?);
    let picture = picture::start(&level.board, None);
    Some(BookPuzzle {
        chapter: CHAPTER.owned(),
        rank: vec![moves.into(), figures.states.into()],
        caption: counted(moves, "move"),
        title: None,
        cell: picture.cell(),
        puzzle: picture.scene,
        solution: written_solution(&in_words(figures.solutions.first()?)),
    })
}
