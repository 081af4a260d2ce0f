//! Demands on a generated level that cannot all be met.

use std::collections::BTreeSet;

use gridproof_check::grid::{Board, Cell};
use gridproof_check::verdict::Proved;
use itertools::Itertools;
use serde::Serialize;

use super::Answer;
use super::encode::PlacementModel;
use super::picture::marked;
use super::placement::{FREE, PlacementRules};
use crate::base::watch::Stop;
use crate::engine::solvers::{self, Context, Start};
use crate::output::draw::MARKED;
use crate::output::report::Report;

/// Demands that no placement meets. The verdict's reason lists them all.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Clash {
    /// The level that was to be completed.
    #[serde(skip)]
    pub sketch: Board,
    /// The locked cells among the demands. With only these locked there is still no placement.
    pub cells: BTreeSet<Cell>,
}

impl Clash {
    /// The model's first demands are the locked cells, row by row.
    pub(super) fn of(rules: &PlacementRules, demands: &[usize]) -> Self {
        let sketch = rules.drawing.clone();
        let locked = sketch.size().cells().filter(|&cell| sketch.get(cell) != FREE).collect_vec();
        let cells = demands.iter().filter_map(|&number| locked.get(number).copied()).collect();
        Clash { sketch, cells }
    }

    pub(super) fn describe(&self, proved: &Proved) -> Report {
        let mut report = Report::proved(proved, self);
        if self.cells.is_empty() {
            let whole = "No cell is marked: these demands are on the level as a whole.";
            report.details.push(whole.into());
        } else {
            report.show(marked(&self.sketch, &self.cells, None));
            report.details.push(format!("{MARKED} is each locked cell among these demands."));
        }
        report
    }
}

/// A clash of as few demands as a brief search finds, unless the objects can be placed.
pub(super) fn search(
    placement: &PlacementModel,
    context: &Context,
) -> Result<Option<Answer>, Stop> {
    let refute = |demands: Vec<usize>, context: &Context| -> Result<_, Stop> {
        let outcome =
            solvers::solve_once(placement.with(demands.clone()), Start::Anywhere, context, |_| ())?;
        Ok(outcome.err().map(|proof| Answer::Clash { demands, proof }))
    };
    let Some(whole) = refute((0..placement.demands.len()).collect(), context)? else {
        return Ok(None);
    };
    let switches = placement.demands.iter().map(|demand| demand.switch).collect_vec();
    let fewer = solvers::narrow(&placement.model, &switches, context);
    Ok(refute(fewer, &context.briefly()).unwrap_or(None).or(Some(whole)))
}
