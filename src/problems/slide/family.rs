//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::answers::{SolvedTrays, TrayAnswer};
use super::{Problem, book, command, compare, kind, picture};
use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::output::report::Report;
use crate::problems::comparing::each_sheet;
use crate::problems::reading::drawn_sheets;
use crate::problems::registry::{BookPart, Comparisons, DrawFlags, Drawings, Family, Registration};

struct Slide;

inventory::submit!(Registration::of::<Slide>());

impl Family for Slide {
    const PLACE: u8 = 4;
    const NAME: &str = "slide";
    const ABOUT: &str = "Solve and generate sliding-block puzzles";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> = Some(|path, flags, inputs| {
        drawn_sheets(path, flags.lattice, inputs, Self::FILES, picture::drawn)
    });
    const BOOK: Option<BookPart<Problem>> =
        Some(BookPart { kind: &book::KIND, of_file: book::jobs, of_generated: book::generated });

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        let (answer, proved) = (accepted.answer(), accepted.proved());
        match accepted.problem() {
            Problem::Solve(level) => TrayAnswer::of(level, answer, false, context).describe(proved),
            Problem::Generate(_) => SolvedTrays::of(answer).describe(proved),
        }
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        let trays = compare::named_trays(accepted);
        each_sheet(path, inputs, Self::FILES, |sheet| compare::compare(sheet, &trays))
    }
}
