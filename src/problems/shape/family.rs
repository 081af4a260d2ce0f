//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::BLANK;

use super::answers::{Shapes, named_shapes};
use super::rules::FREE;
use super::{Problem, command};
use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::io::boards::Sheet;
use crate::io::inputs::Inputs;
use crate::io::kind::{BOARD, FileKind};
use crate::output::report::Report;
use crate::problems::comparing::{board_difference, each_sheet, first_match};
use crate::problems::registry::{Comparisons, Family, Registration};

struct Shape;

inventory::submit!(Registration::of::<Shape>());

impl Family for Shape {
    const PLACE: u8 = 0;
    const NAME: &str = "shape";
    const ABOUT: &str = "Find, count, repair and measure shapes";
    const FILES: &FileKind = &BOARD;

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        Shapes::of(accepted, context).describe(accepted.proved())
    }

    /// A shape has no symbols, so those in the file make no difference.
    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        let shapes = named_shapes(accepted);
        each_sheet(path, inputs, &BOARD, |sheet| {
            FileKind::ensure_board(sheet).map_err(|error| error.to_string())?;
            let bare =
                Sheet::of(sheet.board.renamed(|mark| if mark == FREE { FREE } else { BLANK }));
            let shapes = shapes.iter().map(|(name, shape)| (name.clone(), shape));
            first_match(shapes, |shape| board_difference(&bare, shape))
        })
    }
}
