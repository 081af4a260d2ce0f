//! Trays in a book.

use std::path::Path;

use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::answers::{PieceMove, SolvedTray, TrayAnswer};
use super::kind::FILES;
use super::picture;
use super::questions::Solve;
use super::rules::Metric;
use super::setting::Setting;
use super::tray::Tray;
use crate::base::error::Result;
use crate::base::words::counted;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Chapter, written_solution};
use crate::output::draw::Picture;
use crate::problems::reading::BoardFiles;

pub const CHAPTER: Chapter = Chapter {
    place: FILES.place,
    heading: "Sliding blocks",
    rules: "Slide the pieces, without turning or lifting them, until piece A lies in the outline. \
        Black cells are walls. The number of moves shown is the least possible.",
};

/// A tray is printed only if its solution is proved the shortest.
pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    BoardFiles::of(path).jobs(inputs, &FILES, |sheet| {
        let solve = Solve::new(Tray(Setting::default().level(sheet, None)?));
        Ok(Work::asking_then(solve, |_, outcome, _| {
            let puzzle = match outcome.answer.as_ref().map(|checked| checked.value()) {
                Some(TrayAnswer::Solved(solved)) => Some(book_puzzle(solved)),
                _ => None,
            };
            let mut report = outcome.into_report();
            let is_shortest = matches!(report.verdict(), Some(Verdict::Optimal(_)));
            report.book_puzzle = puzzle.filter(|_| is_shortest);
            Ok(report)
        }))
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
        chapter: CHAPTER.owned(),
        rank: vec![moves.len().into()],
        caption: format!("{}{metric}{rails}", counted(moves.len(), "move")),
        title: None,
        cell: picture.cell(),
        puzzle: picture.scene,
        solution: written_solution(&moves.iter().map(with_arrows).join(", ")),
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
