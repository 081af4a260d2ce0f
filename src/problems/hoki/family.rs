//! What the rest of the program needs to know of this problem.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::compare::compare;
use super::formats::SavedGame;
use super::placements::Placements;
use super::replay::Replay;
use super::{Problem, command, kind, picture};
use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::question::Described;
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::output::report::Report;
use crate::problems::registry::{Comparisons, DrawFlags, Drawings, Family, Registration};

struct Hoki;

inventory::submit!(Registration::of::<Hoki>());

impl Family for Hoki {
    const PLACE: u8 = 6;
    const NAME: &str = "hoki";
    const ABOUT: &str = "Set up, play and solve Hoki";
    const FILES: &FileKind = &kind::FILES;
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> =
        Some(|path, _, inputs| inputs.parse(path, picture::drawn));

    type Command = command::Command;
    type Problem = Problem;

    fn jobs(command: &command::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        command.jobs(inputs)
    }

    fn report(accepted: &Accepted<Problem>, _: &Context) -> Report {
        match accepted.problem() {
            Problem::Setup { .. } | Problem::MaxOutlines { .. } => {
                Placements::of(accepted).describe(accepted.proved())
            }
            Problem::Play { .. } | Problem::Solve { .. } => {
                Replay::of(accepted, false).describe(accepted.proved())
            }
        }
    }

    fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
        let games = inputs.parse(path, SavedGame::read)?;
        Ok(games.iter().map(|game| compare(accepted, game)).collect())
    }
}
