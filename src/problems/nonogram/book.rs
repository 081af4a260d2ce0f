//! Nonograms in a book.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::verdict::Verdict;

use super::command::Puzzles;
use super::formats::{Appearance, Entry};
use super::grade::{Difficulty, Rating};
use super::kind::FILES;
use super::questions::{Check, Nonogram, Solutions};
use super::{Answer, Problem};
use crate::base::error::Result;
use crate::base::watch::Watch;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Kind};
use crate::output::draw::Picture;

pub const KIND: Kind = Kind {
    place: FILES.place,
    smallest_cell: 4,
    name: "Nonograms",
    rules: "The numbers give the lengths of the blocks in each row and column, in order. Two \
            blocks of the same colour have a gap between them. A cell with a dot is given. Each \
            puzzle has exactly one solution.",
};

pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    Puzzles::at(path).jobs(inputs, |nonogram| Ok(work(nonogram)))
}

pub fn generated(accepted: &Accepted<Problem>) -> Result<Vec<Work>> {
    let Answer::Generated(pictures) = accepted.answer() else { return Ok(Vec::new()) };
    let entries =
        pictures.iter().map(|it| Entry::of_picture(it.0.clone(), Appearance::black_on_white()));
    entries.map(|entry| Ok(work(Nonogram::of(entry?)))).collect()
}

fn work(nonogram: Nonogram) -> Work {
    Work::for_book(Check::new(nonogram), |checked, context| {
        let is_unique = checked.proved().verdict == Verdict::Unique;
        is_unique.then(|| book_puzzle(checked.value(), &context.watch))?
    })
}

fn book_puzzle(solutions: &Solutions, watch: &Watch) -> Option<BookPuzzle> {
    let (drawing, size) = (solutions.drawings().next()?, solutions.nonogram.size());
    let Difficulty { rating, guesses, rounds, ways, .. } =
        Difficulty::of_unique(&solutions.nonogram.0.puzzle, watch).unwrap_or_default();
    let (needs, stars) = match rating {
        Rating::Line => {
            ("one line at a time", 1 + u8::from(size.area() > 100) + u8::from(size.area() > 400))
        }
        Rating::Lookahead => ("look ahead", 4),
        Rating::Search => ("deep search", 5),
        _ => ("not graded", 0),
    };
    Some(BookPuzzle {
        kind: KIND.owned(),
        rank: vec![(rating as usize).into(), guesses.into(), rounds.into(), ways],
        stars,
        caption: format!("{}×{}, {needs}", size.width, size.height),
        cell: drawing.cell(),
        picture: Box::new(drawing),
        moves: None,
    })
}
