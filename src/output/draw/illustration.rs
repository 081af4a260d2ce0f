//! A picture that explains an answer, and is no result of it.

use gridproof_check::grid::Lattice;

use super::{Figure, Label, Picture, Scene};
use crate::base::error::{Result, bail};
use crate::io::boards::Legend;

/// It is drawn, but never saved as a board, where it could be taken for one that was found.
pub struct Illustration(pub Figure);

impl Picture for Illustration {
    fn lines(&self, alone: bool) -> Vec<String> {
        self.0.lines(alone)
    }

    fn scene(&self, legend: &Legend) -> Scene {
        self.0.scene(legend)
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
