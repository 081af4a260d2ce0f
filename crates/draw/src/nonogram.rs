//! A nonogram with its clues.

use std::collections::BTreeSet;

use gridproof_check::grid::Cell;
use gridproof_check::problems::nonogram::rules::{Clue, Colour, Pixels, Puzzle};
use itertools::Itertools;

use crate::{ALERT, GREY, INK, PAPER, Rgb, Scene, Shape, ink_on};

pub const CELL: f64 = 20.0;
pub const BLACK: Rgb = [0; 3];

pub struct Nonogram<'a> {
    pub puzzle: &'a Puzzle,
    /// For each colour, the background first.
    pub shades: Vec<Rgb>,
    /// What is drawn in the grid.
    pub shown: Option<&'a Pixels>,
    pub marks: &'a BTreeSet<Cell>,
    /// Lines whose clues are at fault.
    pub lines: &'a [usize],
}

impl Nonogram<'_> {
    pub fn scene(&self) -> Scene {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let margin = |clues: &[Clue]| {
            CELL * clues.iter().map(|clue| clue.0.len()).max().unwrap_or(0).max(1) as f64
        };
        let (left, top) = (margin(&puzzle.rows), margin(&puzzle.columns));
        let (across, down) = (CELL * size.width as f64, CELL * size.height as f64);
        let corner =
            |cell: Cell| (left + CELL * f64::from(cell.column), top + CELL * f64::from(cell.row));
        let mut scene = Scene::blank((left + across, top + down));
        scene.fill(Shape::Rectangle((left, top), (across, down), 0.0), self.shade(0));
        for (row, colours) in
            self.shown.iter().flat_map(|picture| picture.colours.chunks(size.width)).enumerate()
        {
            let mut column = 0;
            for (length, &colour) in colours.iter().dedup_with_count() {
                if colour != 0 {
                    let run = Shape::Rectangle(
                        corner(Cell::new(row, column)),
                        (CELL * length as f64, CELL),
                        0.0,
                    );
                    scene.fill(run, self.shade(colour));
                }
                column += length;
            }
        }
        for &(cell, colour) in &puzzle.given {
            let (x, y) = corner(cell);
            scene.fill(Shape::Rectangle((x, y), (CELL, CELL), 0.0), self.shade(colour));
            scene.fill(
                Shape::Circle((x + CELL / 2.0, y + CELL / 2.0), 2.5),
                ink_on(self.shade(colour)),
            );
        }
        // Every fifth rule is heavier, as in print.
        let rule = |at: usize, last: usize| {
            if at.is_multiple_of(5) || at == last { (1.4, INK) } else { (0.6, GREY) }
        };
        for row in 0..=size.height {
            let ((weight, ink), y) = (rule(row, size.height), top + CELL * row as f64);
            scene.fill(Shape::Rectangle((left, y - weight / 2.0), (across, weight), 0.0), ink);
        }
        for column in 0..=size.width {
            let ((weight, ink), x) = (rule(column, size.width), left + CELL * column as f64);
            scene.fill(Shape::Rectangle((x - weight / 2.0, top), (weight, down), 0.0), ink);
        }
        for line in puzzle.lines() {
            self.draw_clue(&mut scene, line, |back| match line.checked_sub(size.height) {
                None => (left - CELL * back, top + CELL * line as f64),
                Some(column) => (left + CELL * column as f64, top - CELL * back),
            });
        }
        for &line in self.lines.iter().filter(|_| self.shown.is_none()) {
            let (start, extent) = match line.checked_sub(size.height) {
                None => (Cell::new(line, 0), (across, CELL)),
                Some(column) => (Cell::new(0, column), (CELL, down)),
            };
            scene.outline(Shape::Rectangle(corner(start), extent, 0.0), ALERT, 2.5);
        }
        for (x, y) in self.marks.iter().map(|&cell| corner(cell)) {
            scene.outline(Shape::Circle((x + CELL / 2.0, y + CELL / 2.0), 6.0), ALERT, 2.5);
        }
        scene
    }

    fn shade(&self, colour: Colour) -> Rgb {
        self.shades[usize::from(colour)]
    }

    /// Block `back` from the end of a line's clue lies that many cells before the grid.
    fn draw_clue(&self, scene: &mut Scene, line: usize, corner: impl Fn(f64) -> (f64, f64)) {
        let clue = self.puzzle.clue(line);
        let blocks =
            clue.0.iter().rev().map(|block| (block.length, block.colour)).pad_using(1, |_| (0, 0));
        for ((length, colour), back) in blocks.zip(1..) {
            let (x, y) = corner(f64::from(back));
            let tile = Shape::Rectangle((x + 1.0, y + 1.0), (CELL - 2.0, CELL - 2.0), 2.0);
            let is_painted = colour != 0 && self.shades != [PAPER, BLACK];
            if is_painted {
                scene.fill(tile.clone(), self.shade(colour));
            }
            if self.lines.contains(&line) {
                scene.outline(tile, ALERT, 1.5);
            }
            let (text, ink) =
                (length.to_string(), if is_painted { ink_on(self.shade(colour)) } else { INK });
            let height = if text.len() > 2 { 9.0 } else { 12.0 };
            scene.centre((x + CELL / 2.0, y + CELL / 2.0), height, &text, ink);
        }
    }
}
