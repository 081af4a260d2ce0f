//! A puzzle in rules as a sketch. Each layer has the mark that its `draw` line names, or one that suits it.

mod layers;
mod marks;
mod places;

pub use layers::sketch_of;
pub use marks::{MARKS, check_marks};
