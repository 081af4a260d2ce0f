//! Boards in the terminal. They stay readable when the colour is stripped.

use anstyle::Ansi256Color;
use gridproof_check::grid::{BLANK, Board, Cell, GAP, Lattice, Tile};
use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::Palette;
use super::walls::{lines_of, walled};
use super::{Figure, Picture, PlaceCounts};
use crate::output::style::{alarming, faint, styled, width_of};

const GUTTER: usize = 4;

/// The pictures side by side in rows that fit the width, each row followed by a blank line.
pub fn gallery(pictures: &[Box<dyn Picture>], width: usize) -> Vec<String> {
    let alone = pictures.len() == 1;
    let mut lines = Vec::new();
    let mut row: Vec<Vec<String>> = Vec::new();
    for (picture, number) in pictures.iter().zip(1..) {
        let caption = (!alone)
            .then(|| faint(&picture.caption().map_or(format!("No. {number}"), String::from)));
        let block = caption.into_iter().chain(picture.lines(alone)).collect_vec();
        let taken: usize = row.iter().map(|block| block_width(block) + GUTTER).sum();
        if taken + block_width(&block) > width {
            lines.extend(side_by_side(&std::mem::take(&mut row)));
        }
        row.push(block);
    }
    lines.extend(side_by_side(&row));
    lines
}

fn block_width(block: &[String]) -> usize {
    block.iter().map(|line| width_of(line)).max().unwrap_or(0)
}

/// Ends with a blank line, unless there are no blocks.
fn side_by_side(blocks: &[Vec<String>]) -> Vec<String> {
    let mut lines =
        vec![String::new(); blocks.iter().map(|block| block.len() + 1).max().unwrap_or(0)];
    let mut left = 0;
    for block in blocks {
        for (line, part) in lines.iter_mut().zip(block) {
            *line += &(" ".repeat(left - width_of(line)) + part);
        }
        left += block_width(block) + GUTTER;
    }
    lines
}

pub fn figure(figure: &Figure, alone: bool) -> Vec<String> {
    let palette = figure.palette();
    let square = |cell: Cell| match figure.board.get(cell) {
        GAP if figure.ghosts.contains(&cell) => alarming(" x "),
        GAP if figure.marks.contains(&cell) => alarming("[.]"),
        GAP => "   ".into(),
        symbol => painted(symbol, figure.marks.contains(&cell), &palette),
    };
    let size = figure.board.size();
    let row = |row| (0..size.width).map(|column| square(Cell::new(row, column))).join("");
    let spot = |cell: Cell| (cell.row, 2 * cell.column);
    let mut board = match (figure.board.lattice(), figure.tiles.is_empty()) {
        (Lattice::Square, true) => (0..size.height).map(row).collect(),
        (Lattice::Hex, true) => lines_of(figure.shown().map(|at| (spot(at), square(at))).collect()),
        _ => walled(figure, square),
    };
    let tile = |tile: &Tile| tile.symbols().map(|symbol| painted(symbol, false, &palette)).concat();
    board.extend((!figure.hand.is_empty()).then(|| faint("Hand")));
    let rows = figure.hand.chunks(figure.hand_width(size.width * 3 / 8));
    board.extend(rows.map(|tiles| tiles.iter().map(tile).join("  ")));
    let Some(place_counts) =
        figure.place_counts.as_ref().filter(|_| alone && figure.board.is_full())
    else {
        return board;
    };
    let blocks = [board, table(&figure.board, place_counts, &palette)];
    if blocks.iter().map(|block| block_width(block) + GUTTER).sum::<usize>() > 80 {
        return blocks.join(&String::new());
    }
    side_by_side(&blocks).into_iter().dropping_back(1).collect()
}

/// Three columns wide.
fn painted(symbol: char, is_marked: bool, palette: &Palette) -> String {
    let code = if symbol == BLANK { 250 } else { palette.code(symbol) };
    let ink = if symbol == BLANK && !is_marked { 245 } else { 16 };
    let style = Ansi256Color(ink).on(Ansi256Color(code));
    let [open, close] = if is_marked { ["[", "]"] } else { [" ", " "] };
    let text = match symbol.width() {
        Some(1) => format!("{open}{symbol}{close}"),
        Some(2) => format!("{open}{symbol}"),
        _ => format!("{open} {symbol}{close}"),
    };
    styled(if is_marked { style.bold() } else { style }, &text)
}

/// A triangle with the number of places of each domino. A wrong number is in brackets.
fn table(
    board: &Board,
    PlaceCounts { symbols, wanted }: &PlaceCounts,
    palette: &Palette,
) -> Vec<String> {
    let places = board.places();
    let number = |a, b| match places.get(&Tile::new(a, b)).map_or(0, Vec::len) {
        number if number == *wanted => format!("{number:^3}"),
        number @ ..10 => alarming(&format!("[{number}]")),
        number => alarming(&format!("{number}!")),
    };
    let rows = symbols.iter().enumerate().map(|(at, &symbol)| {
        painted(symbol, false, palette)
            + &symbols[..=at].iter().map(|&other| number(symbol, other)).join("")
    });
    let foot =
        format!("   {}", symbols.iter().map(|&symbol| painted(symbol, false, palette)).join(""));
    [faint("Places of each domino")].into_iter().chain(rows).chain([foot]).collect()
}
