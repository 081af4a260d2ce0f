//! A picture that explains an answer, and is no result of it.

use gridproof_check::grid::Lattice;

use super::{Figure, Footer, Label, Look, Picture, Scene};
use crate::base::error::{Result, bail};

/// It is drawn, but never saved as a board, where it could be taken for one that was found.
pub struct Illustration(pub Figure);

impl Picture for Illustration {
    fn lines(&self, alone: bool) -> Vec<String> {
        self.0.lines(alone)
    }

    fn scene(&self, look: &Look) -> Scene {
        self.0.scene(look)
    }

    fn footer(&self, look: &Look) -> Footer {
        self.0.footer(look)
    }

    fn symbols(&self) -> Vec<char> {
        self.0.symbols()
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn lattice(&self) -> Lattice {
        self.0.lattice()
    }

    fn has_document(&self) -> bool {
        false
    }

    fn document(&self, _: &str, _: &Label) -> Result<String> {
        bail!("there is no board to write")
    }
}
