//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::answers::{Covers, Packing};
use super::generated::NewPuzzles;
use super::{Problem, book, command, compare, drawn, kind};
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

struct Domino;

inventory::submit!(Registration::of::<Domino>());

impl Family for Domino {
    const PLACE: u8 = 2;
    const NAME: &str = "domino";
    const ABOUT: &str = "Check, generate and grade domino puzzles, and test a board for fairness";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> = Some(|path, flags, inputs| {
        drawn_sheets(path, flags.lattice, inputs, Self::FILES, drawn::drawn)
    });
    const BOOK: Option<BookPart<Problem>> =
        Some(BookPart { kind: &book::KIND, of_file: book::jobs, of_generated: book::generated });

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        let proved = accepted.proved();
        match accepted.problem() {
            Problem::Check(puzzle) | Problem::Count(puzzle) => {
                Covers::of(puzzle, accepted, false, context).describe(proved)
            }
            Problem::Pack(puzzle) => Packing::of(puzzle, accepted).describe(proved),
            Problem::Generate(_) => NewPuzzles::of(accepted, &context.watch).describe(proved),
        }
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        each_sheet(path, inputs, Self::FILES, |sheet| compare::compare(accepted, sheet))
    }
}
