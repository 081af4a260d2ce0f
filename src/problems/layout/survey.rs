//! Looking over the designer's rules before a search starts.

use std::sync::Arc;

use gridproof_check::grid::{Board, Cell, Size};
use gridproof_check::rules::{Host, Instance, Rules};

use super::answers::{board_in, objective_in, set_in};
use super::{DesignRules, Problem};
use crate::base::error::Result;
use crate::base::watch::Limits;
use crate::engine::rules;

/// Refuses rules that have a mistake or pass a limit. Warns of those that apply to nothing.
pub fn survey(problem: &Problem, limits: &Limits) -> Result<Vec<String>> {
    let set = set_in(problem);
    let own = match objective_in(problem) {
        Some(objective) => objective.read(&set.rules, Host::Layout)?,
        None if set.rules.is_empty() => return Ok(Vec::new()),
        None => Rules::read(&set.rules, Host::Layout, None)?,
    };
    let survey_on = |board: &Board| -> Result<Vec<String>> {
        // The measure is expanded only as a part of a rule.
        let own = own.beating(0, true);
        let instance = Instance::on(Arc::new(own), board, &set.alphabet(), &Limits::none())?;
        rules::survey(&instance, limits)
    };
    match problem {
        Problem::Design(design)
        | Problem::Census(design)
        | Problem::DesignBest { among: design, .. } => {
            if let Some(drawn) = own.layers.get(1) {
                let mistake = drawn.span.mistake("a design has no board yet to draw this on");
                return Err(mistake
                    .advising("use these rules with `layout find` on a shape")
                    .into());
            }
            // What applies to nothing on one shape may apply on another.
            survey_on(&sample_shape(design)).map(|_| Vec::new())
        }
        _ => board_in(problem).map_or(Ok(Vec::new()), survey_on),
    }
}

/// A plain block of the right lattice and size.
fn sample_shape(design: &DesignRules) -> Board {
    let (lattice, cells) = (design.shape.lattice, design.shape.cells);
    let room = Size { height: 2 * cells, width: cells.isqrt() + 1 }.cells();
    let room = room.filter(|&cell| lattice.are_aligned(Cell::new(0, 0), cell));
    Board::of_cells(lattice, room.take(cells))
}
