//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::answers::Solutions;
use super::generate::GeneratedPuzzles;
use super::repair::{Repaired, Spared};
use super::{Problem, Task, book, command, compare, drawing, kind};
use crate::base::error::Result;
use crate::base::watch::{Limits, Stop};
use crate::engine::job::Job;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::output::report::Report;
use crate::problems::registry::{
    BookPart, Comparisons, DrawFlags, Drawings, Family, Registration, SolvingJob,
};

struct Puzzle;

inventory::submit!(Registration::of::<Puzzle>());

impl Family for Puzzle {
    const PLACE: u8 = 7;
    const NAME: &str = "puzzle";
    const ABOUT: &str =
        "Check, repair, grade and generate pencil puzzles, or any that a rule file states";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> = Some(drawing::drawn);
    const SOLVE: Option<SolvingJob> = Some(drawing::solved);
    const BOOK: Option<BookPart<Problem>> =
        Some(BookPart { kind: &book::KIND, of_file: book::jobs, of_generated: book::generated });

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        if accepted.problem().task == Task::Generate {
            let name = accepted.problem().rules.0.first().map_or("", |file| &file.name);
            return GeneratedPuzzles::of(accepted, name, &[]).describe(accepted.proved());
        }
        // The checker has just done this, so it ends.
        let (problem, proved) = (accepted.problem(), accepted.proved());
        match problem.instance(&Limits::none()) {
            Ok(instance) if matches!(problem.task, Task::Repair | Task::Add(_)) => {
                Repaired::of(instance, accepted).describe(proved)
            }
            Ok(instance) if problem.task == Task::Spare => {
                Spared::of(instance, accepted, context).describe(proved)
            }
            Ok(instance) => Solutions::of(instance, accepted, Vec::new(), context).describe(proved),
            Err(error) => Report::default().stopped(&Stop::from(error)),
        }
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        compare::compare(accepted, path, inputs)
    }
}
