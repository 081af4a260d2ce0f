//! Trays in a book.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::answers::{PieceMove, SolvedTray, TrayAnswer};
use super::kind::FILES;
use super::picture;
use super::questions::Solve;
use super::rules::{Level, Metric};
use super::setting::Setting;
use super::tray::Tray;
use super::{Answer, Problem};
use crate::base::error::Result;
use crate::base::words::counted;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Kind};
use crate::output::draw::Picture;
use crate::problems::reading::BoardFiles;

/// The moves that earn each star after the first.
const STAR_MOVES: [usize; 4] = [10, 20, 35, 60];

pub const KIND: Kind = Kind {
    place: FILES.place,
    smallest_cell: 8,
    name: "Sliding blocks",
    rules: "Slide the pieces, without turning or lifting them, until piece A lies in the outline. \
        Black cells are walls. The number of moves shown is the least possible.",
};

/// A tray is printed only if its solution is proved the shortest.
pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    BoardFiles::of(path)
        .jobs(inputs, &FILES, |sheet| Setting::default().level(sheet, None).map(work))
}

pub fn generated(accepted: &Accepted<Problem>) -> Result<Vec<Work>> {
    let Answer::Levels(levels) = accepted.answer() else { return Ok(Vec::new()) };
    Ok(levels.iter().map(|(level, _)| work(level.clone())).collect())
}

fn work(level: Level) -> Work {
    Work::for_book(Solve::new(Tray(level)), |checked, _| {
        match (checked.value(), checked.proved().verdict) {
            (TrayAnswer::Solved(solved), Verdict::Optimal(_)) => Some(book_puzzle(solved)),
            _ => None,
        }
    })
}

fn book_puzzle(SolvedTray { tray, moves, .. }: &SolvedTray) -> BookPuzzle {
    let metric = match tray.metric() {
        Metric::Step => " of one cell",
        Metric::Slide => " in straight lines",
        _ => "",
    };
    let rails = if tray.has_rails() { ", lengthwise only" } else { "" };
    let picture = picture::start(&tray.0, None);
    BookPuzzle {
        kind: KIND.owned(),
        rank: vec![moves.len().into()],
        caption: format!("{}{metric}{rails}", counted(moves.len(), "move")),
        stars: 1 + STAR_MOVES.partition_point(|&least| least <= moves.len()) as u8,
        cell: picture.cell(),
        picture: Box::new(picture),
        moves: Some(moves.iter().map(with_arrows).join(", ")),
    }
}

/// A move as a piece and how far it goes, such as `B↓2→1`.
fn with_arrows(PieceMove { piece, from, to }: &PieceMove) -> String {
    let leg = |distance: i32, back: char, forth: char| match distance {
        0 => String::new(),
        ..0 => format!("{back}{}", -distance),
        _ => format!("{forth}{distance}"),
    };
    format!("{piece}{}{}", leg(to.row - from.row, '↑', '↓'), leg(to.column - from.column, '←', '→'))
}
