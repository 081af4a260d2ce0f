//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::answers::{Layouts, Repaired};
use super::balance::Balance;
use super::compare::{CertifiedBoards, compare_rules};
use super::optimized::Optimized;
use super::{Problem, command, drawn};
use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::{BOARD, FileKind};
use crate::io::{files, rules};
use crate::output::report::Report;
use crate::problems::comparing::each_sheet;
use crate::problems::reading::drawn_sheets;
use crate::problems::registry::{Comparisons, DrawFlags, Drawings, Family, Registration};

struct Layout;

inventory::submit!(Registration::of::<Layout>());

impl Family for Layout {
    const PLACE: u8 = 1;
    const NAME: &str = "layout";
    const ABOUT: &str = "Fill shapes with symbols so that every domino has equally many places";
    const FILES: &FileKind = &BOARD;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> =
        Some(|path, flags, inputs| drawn_sheets(path, flags.lattice, inputs, &BOARD, drawn::drawn));

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, _: &Context) -> Report {
        match accepted.problem() {
            Problem::Check(_) => Balance::of(accepted).describe(accepted.proved()),
            Problem::Repair(_) => Repaired::of(accepted).describe(accepted.proved()),
            Problem::FindBest { .. } | Problem::DesignBest { .. } => {
                Optimized::of(accepted).describe(accepted.proved())
            }
            _ => Layouts::of(accepted).describe(accepted.proved()),
        }
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        if files::suffix_of(path) == rules::SUFFIX {
            return Ok(vec![compare_rules(accepted, path, inputs)?]);
        }
        let certified = CertifiedBoards::of(accepted);
        each_sheet(path, inputs, &BOARD, |sheet| certified.compare(sheet))
    }
}
