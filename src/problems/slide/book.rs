//! Trays in a book.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::Cell;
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
        Black cells are walls. A move takes one piece any distance, round corners too, unless the \
        puzzle says otherwise. The number of moves shown is the least possible.",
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
        moves: Some(with_arrows(&tray.0, moves).join(", ")),
    }
}

/// Each move as a piece and the way that it goes, such as `B↓2→1`.
fn with_arrows(level: &Level, moves: &[PieceMove]) -> Vec<String> {
    let (mut pieces, by_steps) = (level.pieces(), Level { metric: Metric::Step, ..level.clone() });
    let mut written = Vec::new();
    for &PieceMove { piece: name, from, to } in moves {
        let Some(at) = pieces.iter().position(|piece| piece.name == name) else { continue };
        let others = pieces.iter().filter(|piece| piece.name != name);
        let taken: BTreeSet<Cell> = others.flat_map(|piece| piece.at(piece.corner)).collect();
        let steps = |corner| by_steps.reach(&pieces[at], corner, |cell| !taken.contains(&cell));
        let legs = arrows(from, to, steps).into_iter().dedup_with_count();
        let way = legs.map(|(length, arrow)| format!("{arrow}{length}")).join("");
        written.push(format!("{name}{way}"));
        pieces[at].corner = to;
    }
    written
}

/// An arrow for each step of a shortest way. Steps can be taken back, so the search starts at the end.
fn arrows(from: Cell, to: Cell, steps: impl Fn(Cell) -> Vec<Cell>) -> Vec<char> {
    let (mut next, mut waiting) = (BTreeMap::new(), VecDeque::from([to]));
    while let Some(corner) = waiting.pop_front() {
        for near in steps(corner) {
            if near != to && !next.contains_key(&near) {
                next.insert(near, corner);
                waiting.push_back(near);
            }
        }
    }
    let way = std::iter::successors(Some(from), |corner| next.get(corner).copied());
    let arrow =
        |(here, there): (Cell, Cell)| match (there.row - here.row, there.column - here.column) {
            (-1, _) => '↑',
            (1, _) => '↓',
            (_, -1) => '←',
            _ => '→',
        };
    way.tuple_windows().map(arrow).collect()
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::Board;

    use super::*;

    #[test]
    fn a_move_is_written_round_the_walls_and_the_pieces_where_they_then_are() {
        let cell = |(row, column)| Cell::new(row, column);
        let (board, goal) = (Board::of("Ax./B../..."), cell((0, 2)));
        let level = Level { board, goal, rails: false, metric: Metric::Path };
        let moves = [('B', (1, 0), (2, 0)), ('A', (0, 0), (0, 2))]
            .map(|(piece, from, to)| PieceMove { piece, from: cell(from), to: cell(to) });
        assert_eq!(with_arrows(&level, &moves), ["B↓1", "A↓1→2↑1"]);
    }
}
