//! A puzzle's model for outside solvers.

use super::Problem;
use crate::base::error::{Result, bail};
use crate::engine::question::{Exported, Exporting};

pub fn model(_: &Problem, _: &Exporting) -> Result<Exported> {
    bail!("this command has no model to export")
}
