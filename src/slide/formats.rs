//! Trays in files: as boards with comments, or as Rush Hour lines.

use clap::ValueEnum;
use itertools::Itertools;

use super::rules::{Level, Metric, Piece, TARGET, WALL};
use crate::error::{Error, Result, bail};
use crate::files::limits::Allowance;
use crate::grid::{BLANK, Board, Cell, GAP, Sheet, read_sheets};

const RUSH_SIDE: usize = 6;

/// A Rush Hour line may have other words beside it, as in Michael Fogleman's database.
pub fn read_trays(text: &str) -> Result<Vec<Sheet>> {
    let is_filler =
        |line: &str| line.is_empty() || line.starts_with("//") || line.starts_with("```");
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !is_filler(line));
    let is_rush = |word: &&str| {
        word.len() == RUSH_SIDE * RUSH_SIDE
            && word.contains(TARGET)
            && word.bytes().all(|x| x.is_ascii_alphabetic() || x == b'.')
    };
    let words: Option<Vec<(&str, usize)>> = lines
        .map(|(line, number)| Some((line.split([' ', '\t', ',', ';', '"']).find(is_rush)?, number)))
        .collect();
    let Some(words) = words.filter(|words| !words.is_empty()) else { return read_sheets(text) };
    let mut allowance = Allowance::default();
    let sheet = |(word, number): (&str, usize)| {
        let rows = word
            .replace('o', ".")
            .chars()
            .collect_vec()
            .chunks(RUSH_SIDE)
            .map(<[char]>::to_vec)
            .collect_vec();
        let board = Board::from_rows(&rows).map_err(Error::new)?;
        allowance.take(board.size()).map_err(|error| error.at_line(number))?;
        Ok(Sheet { comments: vec!["rails".into()], ..Sheet::of(board) })
    };
    words.into_iter().map(sheet).collect()
}

/// What the command line says of a level. It overrides the file's comments.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Setting {
    /// Where the top left corner of A must arrive [default: the top right, or the end of its rail]
    #[arg(long, value_name = "ROW,COL")]
    goal: Option<Cell>,
    /// Let pieces move only lengthwise
    #[arg(long)]
    rails: bool,
    /// What counts as one move [default: path]
    #[arg(long, value_enum, ignore_case = true)]
    metric: Option<Metric>,
}

impl Setting {
    pub fn level(&self, sheet: &Sheet) -> Result<Level> {
        let mut board = sheet.board.clone();
        // `#` is a wall in most people's drawings.
        sheet
            .board
            .cells()
            .filter(|&x| sheet.board.get(x) == BLANK)
            .for_each(|cell| board.set(cell, WALL));
        let metric = sheet.comment("metric").map(|x| {
            Metric::from_str(x, true).map_err(|_| {
                Error::new(format!("the metric `{x}` is none of step, slide and path"))
            })
        });
        let goal = sheet.comment("goal").map(|text| {
            text.parse().map_err(|cause| Error::new(format!("in the goal comment, {cause}")))
        });
        let rails = self.rails
            || sheet.comments.iter().any(|comment| comment.eq_ignore_ascii_case("rails"));
        let metric = self.metric.map_or(metric.transpose(), |x| Ok(Some(x)))?.unwrap_or_default();
        let mut level = Level { board, goal: Cell::new(0, 0), rails, metric };
        level.within_limits().map_err(Error::new)?;
        let (pieces, size) = (level.pieces(), level.board.size());
        for piece in &pieces {
            if let Some(stray) = stray_cell(piece) {
                let cell = stray.step(piece.corner.row, piece.corner.column);
                bail!(
                    "the cell {cell} does not touch the rest of piece {}; give each piece its own letter, and write {GAP} for an empty cell",
                    piece.name
                );
            }
        }
        let (target, right) = (&pieces[0], (size.width - pieces[0].size.width) as i32);
        let usual = match (level.may_go(target, (1, 0)), level.may_go(target, (0, 1))) {
            (false, _) => Cell { column: right, ..target.corner },
            (_, false) => Cell { row: 0, ..target.corner },
            _ => Cell { row: 0, column: right },
        };
        level.goal = self.goal.map_or(goal.transpose(), |x| Ok(Some(x)))?.unwrap_or(usual);
        level.within_limits().map_err(Error::new).map(|()| level)
    }
}

/// A cell that does not hang together with the first. Touching at a corner is enough, as in
/// Move it!'s diagonal pieces.
fn stray_cell(piece: &Piece) -> Option<Cell> {
    let mut apart = piece.cells[1..].to_vec();
    let mut waiting = vec![piece.cells[0]];
    while let Some(Cell { row, column }) = waiting.pop() {
        let touches = |x: &mut Cell| x.row.abs_diff(row) <= 1 && x.column.abs_diff(column) <= 1;
        waiting.extend(apart.extract_if(.., touches));
    }
    apart.first().copied()
}

/// The comments that make a file say all that the level is.
pub fn comments(level: &Level) -> Vec<String> {
    let goal = format!("goal: {} {}", level.goal.row + 1, level.goal.column + 1);
    let metric = format!("metric: {:?}", level.metric).to_lowercase();
    [goal, metric].into_iter().chain(level.rails.then(|| "rails".into())).collect()
}
