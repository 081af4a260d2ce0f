//! Tilt levels in a book.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::Board;
use gridproof_check::verdict::Verdict;

use super::answers::SolvedLevel;
use super::figures::in_words;
use super::kind::FILES;
use super::picture;
use super::questions::Solve;
use super::reading::level_of;
use super::{Answer, Problem};
use crate::base::error::Result;
use crate::base::words::counted;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Kind};
use crate::output::draw::Picture;
use crate::problems::reading::BoardFiles;

/// The moves that earn each star after the first.
const STAR_MOVES: [usize; 4] = [5, 8, 12, 18];

pub const KIND: Kind = Kind {
    place: FILES.place,
    smallest_cell: 7,
    name: "Tilt levels",
    rules: "Tilt the board, and the pieces (discs and diamonds) and any ice (rounded squares) run \
        until they are stopped. A pit (a dark hole) halts what enters it, and a crate (a crossed \
        square) moves one cell when a piece pushes it. A piece leaves through its outline in the \
        border, with all of its kind that touch it. Clear each kind in one go, in the moves shown.",
};

/// A level is printed only if it has a perfect solution.
pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    BoardFiles::of(path).jobs(inputs, &FILES, |sheet| level_of(sheet).map(work))
}

pub fn generated(accepted: &Accepted<Problem>) -> Result<Vec<Work>> {
    let Answer::Levels(levels) = accepted.answer() else { return Ok(Vec::new()) };
    Ok(levels.iter().map(|(level, _)| work(level.clone())).collect())
}

fn work(level: Board) -> Work {
    Work::for_book(Solve::new(level), |checked, _| {
        book_puzzle(checked.value())
            .filter(|_| matches!(checked.proved().verdict, Verdict::Optimal(_)))
    })
}

fn book_puzzle(level: &SolvedLevel) -> Option<BookPuzzle> {
    let (moves, figures) = (level.perfect_moves?, level.figures.as_ref()?);
    let picture = picture::start(&level.board, None);
    Some(BookPuzzle {
        kind: KIND.owned(),
        rank: vec![moves.into(), figures.states.into()],
        caption: counted(moves, "move"),
        stars: 1 + STAR_MOVES.partition_point(|&least| least <= moves) as u8,
        cell: picture.cell(),
        picture: Box::new(picture),
        moves: Some(in_words(figures.solutions.first()?)),
    })
}
