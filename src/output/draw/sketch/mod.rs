//! A pencil puzzle's sketch in the terminal.

mod canvas;
mod terminal;

pub use gridproof_draw::sketch::*;
pub use terminal::lines;
