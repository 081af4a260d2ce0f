//! Domino puzzles in a book.

use std::path::Path;

use gridproof_check::verdict::Verdict;
use num_bigint::BigUint;

use super::answers::{Covers, Grade};
use super::command::PuzzleReader;
use super::deduce::Tier;
use super::kind::FILES;
use super::picture::PuzzlePicture;
use super::questions::Check;
use crate::base::error::Result;
use crate::base::words::counted;
use crate::engine::job::{Job, Work};
use crate::io::boards::Legend;
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Chapter};
use crate::output::draw::Picture;
use crate::output::draw::cells::CELL;
use crate::problems::reading::BoardFiles;

pub const CHAPTER: Chapter = Chapter {
    place: FILES.place,
    heading: "Domino puzzles",
    rules: "Lay each tile of the hand on two neighbouring cells with the same symbols, so that \
            every cell is covered. Each puzzle has exactly one solution.",
};

pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    let reader = PuzzleReader::new(&[]);
    BoardFiles::of(path).jobs(inputs, &FILES, |sheet| {
        let (check, legend) = (Check::new(reader.read(sheet)?), sheet.legend.clone());
        Ok(Work::asking_then(check, move |_, outcome, _| {
            let answer = outcome.answer.as_ref();
            let unique = answer.filter(|answer| answer.proved().verdict == Verdict::Unique);
            let book_puzzle = unique.map(|answer| book_puzzle(answer.value(), &legend));
            let mut report = outcome.into_report();
            report.book_puzzle = book_puzzle;
            Ok(report)
        }))
    })
}

fn book_puzzle(answer: &Covers, legend: &Legend) -> BookPuzzle {
    let puzzle = answer.puzzle.for_checker();
    let picture = PuzzlePicture::covered(&puzzle, &answer.covers[0]);
    let [unsolved, solved] = picture.apart(legend);
    let place = match answer.grade {
        Some(Grade::Tier(tier)) => tier as usize,
        _ => Tier::Extreme as usize + 1,
    };
    let grade = answer.grade.map_or("not graded", Grade::name);
    BookPuzzle {
        chapter: CHAPTER.owned(),
        rank: vec![BigUint::from(place), puzzle.difficulty()],
        caption: format!("{}, {grade}", counted(puzzle.hand.len(), "tile")),
        title: None,
        puzzle: unsolved,
        solution: solved,
        // Glyphs go by this on every lattice, and a book must keep them legible.
        cell: CELL,
    }
}
