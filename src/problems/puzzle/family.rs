//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::answers::Solutions;
use super::{Problem, command, compare, drawing, kind};
use crate::base::error::Result;
use crate::base::watch::{Limits, Stop};
use crate::engine::job::Job;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::output::report::Report;
use crate::problems::registry::{
    Comparisons, DrawFlags, Drawings, Family, Registration, SolvingJob,
};

struct Puzzle;

inventory::submit!(Registration::of::<Puzzle>());

impl Family for Puzzle {
    const PLACE: u8 = 7;
    const NAME: &str = "puzzle";
    const ABOUT: &str = "Solve, count, check and repair a puzzle that a rule file states";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> = Some(drawing::drawn);
    const SOLVE: Option<SolvingJob> = Some(drawing::solved);

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, context: &Context) -> Report {
        // The checker has just done this, so it ends.
        match accepted.problem().instance(&Limits::none()) {
            Ok(instance) => {
                Solutions::of(instance, accepted, Vec::new(), context).describe(accepted.proved())
            }
            Err(error) => Report::default().stopped(&Stop::from(error)),
        }
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        compare::compare(accepted, path, inputs)
    }
}
