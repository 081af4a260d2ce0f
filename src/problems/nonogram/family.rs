//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::{Problem, answers, book, command, compare, drawn, kind};
use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::output::report::Report;
use crate::problems::registry::{BookPart, Comparisons, DrawFlags, Drawings, Family, Registration};

struct Nonogram;

inventory::submit!(Registration::of::<Nonogram>());

impl Family for Nonogram {
    const PLACE: u8 = 3;
    const NAME: &str = "nonogram";
    const ABOUT: &str = "Check, repair, grade, make and convert nonograms";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> =
        Some(|path, flags, inputs| drawn::drawn(path, flags.solutions, inputs));
    const BOOK: Option<BookPart<Problem>> =
        Some(BookPart { kind: &book::KIND, of_file: book::jobs, of_generated: book::generated });

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        answers::certificate_report(accepted, context)
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        compare::compare(accepted, path, inputs)
    }
}
