//! A puzzle as a picture: its board, its hand, and a few words.

use gridproof_check::grid::{Cell, Lattice, Tile};
use itertools::Itertools;

use super::{Puzzle, formats};
use crate::base::error::{Error, Result};
use crate::io::boards::Sheet;
use crate::output::draw::{Figure, Footer, Label, Look, Picture, Scene};
use crate::output::style;

pub struct PuzzlePicture {
    pub figure: Figure,
    pub puzzle: Puzzle,
    pub caption: Option<String>,
}

impl PuzzlePicture {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut figure = Figure::of(&puzzle.board);
        if puzzle.hand != Tile::full_set(&puzzle.board.symbols()) {
            figure.hand = puzzle.hand.clone();
        }
        PuzzlePicture { figure, puzzle: puzzle.clone(), caption: None }
    }

    pub fn covered(puzzle: &Puzzle, laid: &[[Cell; 2]]) -> Self {
        let mut picture = PuzzlePicture::of(puzzle);
        picture.figure.tiles = laid.to_vec();
        picture
    }
}

impl Picture for PuzzlePicture {
    fn bytes(&self) -> usize {
        // The puzzle has the figure's board and hand again.
        2 * self.figure.bytes()
    }

    fn lines(&self, alone: bool) -> Vec<String> {
        self.figure
            .lines(alone)
            .into_iter()
            .chain(self.caption.as_deref().map(style::faint))
            .collect()
    }

    fn scene(&self, look: &Look) -> Scene {
        self.figure.scene(look)
    }

    fn footer(&self, look: &Look) -> Footer {
        Footer { lines: Vec::from_iter(self.caption.clone()), ..self.figure.footer(look) }
    }

    fn symbols(&self) -> Vec<char> {
        self.figure.symbols()
    }

    fn apart(&self, look: &Look) -> [Scene; 2] {
        let solution = Figure { hand: Vec::new(), ..self.figure.clone() };
        let puzzle = Figure { hand: self.puzzle.hand.clone(), ..Figure::of(&self.puzzle.board) };
        [puzzle.scene(look), solution.scene(look)]
    }

    fn lattice(&self) -> Lattice {
        self.figure.lattice()
    }

    fn cut_outs(&self, look: &Look) -> Vec<Scene> {
        self.figure.cut_outs_of(&self.puzzle.hand, look)
    }

    fn document(&self, suffix: &str, label: &Label) -> Result<String> {
        if suffix == "id" {
            let cause =
                "only a full set on a rectangle of squares one wider than high has a Dominosa ID";
            return formats::id_of(&self.puzzle)
                .map(|id| id + "\n")
                .ok_or_else(|| Error::new(cause));
        }
        let hand = Some(&self.figure.hand).filter(|hand| !hand.is_empty());
        let hand = hand.map(|hand| {
            format!("{}: {}", formats::HAND, formats::write_hand(hand, &label.origin.legend))
        });
        let comments = self.caption.clone().into_iter().chain(hand).collect_vec();
        label.write(Sheet { comments, ..Sheet::of(self.puzzle.board.clone()) }, suffix)
    }
}
