//! Domino puzzles in a book.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::verdict::Verdict;
use num_bigint::BigUint;

use super::answers::{Covers, Grade};
use super::command::PuzzleReader;
use super::deduce::Tier;
use super::kind::FILES;
use super::picture::PuzzlePicture;
use super::questions::{Check, DominoPuzzle};
use super::{Answer, Problem};
use crate::base::error::Result;
use crate::base::words::counted;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Kind};
use crate::output::draw::cells::CELL;
use crate::problems::reading::BoardFiles;

pub const KIND: Kind = Kind {
    place: FILES.place,
    smallest_cell: 6,
    name: "Domino puzzles",
    rules: "Lay each tile of the hand on two neighbouring cells with the same symbols, so that \
            every cell is covered. Each puzzle has exactly one solution.",
};

pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    let reader = PuzzleReader::new(&[]);
    BoardFiles::of(path).jobs(inputs, &FILES, |sheet| reader.read(sheet).map(work))
}

pub fn generated(accepted: &Accepted<Problem>) -> Result<Vec<Work>> {
    let Answer::Puzzles(puzzles) = accepted.answer() else { return Ok(Vec::new()) };
    Ok(puzzles.iter().map(|generated| work(DominoPuzzle::of(&generated.puzzle))).collect())
}

fn work(puzzle: DominoPuzzle) -> Work {
    Work::for_book(Check::new(puzzle), |answer, _| {
        (answer.proved().verdict == Verdict::Unique).then(|| book_puzzle(answer.value()))
    })
}

fn book_puzzle(answer: &Covers) -> BookPuzzle {
    let puzzle = answer.puzzle.for_checker();
    let place = match answer.grade {
        Some(Grade::Tier(tier)) => tier as u8,
        _ => Tier::Extreme as u8 + 1,
    };
    let grade = answer.grade.map_or("not graded", Grade::name);
    BookPuzzle {
        kind: KIND.owned(),
        rank: vec![BigUint::from(place), puzzle.difficulty()],
        stars: answer.grade.map_or(0, |_| place + 1),
        caption: format!("{}, {grade}", counted(puzzle.hand.len(), "tile")),
        picture: Box::new(PuzzlePicture::covered(&puzzle, &answer.covers[0])),
        // Glyphs go by this on every lattice, and a book must keep them legible.
        cell: CELL,
        moves: None,
    }
}
