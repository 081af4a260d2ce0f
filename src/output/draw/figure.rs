//! A board of symbols as a picture.

use gridproof_check::grid::{Cell, Lattice, Tile};

use super::{Figure, Footer, Label, Look, Picture, Scene, terminal};
use crate::base::error::Result;
use crate::io::boards::Sheet;

impl Picture for Figure {
    fn bytes(&self) -> usize {
        let cells = self.marks.len() + self.ghosts.len() + 2 * self.tiles.len();
        let symbols = self.board.size().area() + 2 * self.hand.len();
        size_of::<Self>() + cells * size_of::<Cell>() + symbols * size_of::<char>()
    }

    fn lines(&self, alone: bool) -> Vec<String> {
        terminal::figure(self, alone)
    }

    fn scene(&self, look: &Look) -> Scene {
        self.scene_in(look)
    }

    fn footer(&self, look: &Look) -> Footer {
        self.legend(look)
    }

    fn symbols(&self) -> Vec<char> {
        self.board.symbols()
    }

    fn lattice(&self) -> Lattice {
        self.board.lattice()
    }

    fn cut_outs(&self, look: &Look) -> Vec<Scene> {
        match &self.place_counts {
            Some(place_counts) if self.board.is_full() => {
                self.cut_outs_of(&Tile::full_set(&place_counts.symbols), look)
            }
            _ => Vec::new(),
        }
    }

    fn document(&self, suffix: &str, label: &Label) -> Result<String> {
        label.write(Sheet::of(self.board.clone()), suffix)
    }
}
