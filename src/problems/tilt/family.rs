//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::{Problem, answers, book, command, kind, reading};
use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::output::report::Report;
use crate::problems::comparing::{each_sheet, first_match};
use crate::problems::reading::drawn_sheets;
use crate::problems::registry::{BookPart, Comparisons, DrawFlags, Drawings, Family, Registration};

struct Tilt;

inventory::submit!(Registration::of::<Tilt>());

impl Family for Tilt {
    const PLACE: u8 = 5;
    const NAME: &str = "tilt";
    const ABOUT: &str = "Solve, rate and generate tilt levels";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> = Some(|path, flags, inputs| {
        drawn_sheets(path, flags.lattice, inputs, Self::FILES, reading::drawn)
    });
    const BOOK: Option<BookPart<Problem>> =
        Some(BookPart { kind: &book::KIND, of_file: book::jobs, of_generated: book::generated });

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        answers::report_of(accepted, context)
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        let levels = reading::named_levels(accepted);
        each_sheet(path, inputs, Self::FILES, |sheet| {
            first_match(levels.iter().cloned(), |level| reading::difference(&sheet.board, level))
        })
    }
}
