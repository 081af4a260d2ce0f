//! Choosing the order in which a search tree lays the tiles.

use gridproof_check::proof::tree::Plan;
use itertools::Itertools;

use crate::base::watch::Stop;
use crate::engine::counting::{self, Survey};
use crate::engine::solvers::Context;
use crate::problems::domino::Puzzle;
use crate::problems::domino::counting::{CoverTree, METHOD};

/// Laying a tile takes less than a node of most trees.
const STEPS_PER_NODE: f64 = 0.2;

/// By rows or by columns, unless neither can end in time.
pub fn plan_for(puzzle: &Puzzle, context: &Context) -> Result<Option<Plan>, Stop> {
    let cells = puzzle.board.cells().collect_vec();
    let by_columns = (0..cells.len()).sorted_by_key(|&cell| cells[cell].column).collect();
    let mut surveys = Vec::new();
    for order in [(0..cells.len()).collect(), by_columns] {
        let plan = counting::plan(METHOD, order);
        if let Some(tree) = counting::if_suited(CoverTree::new(puzzle, &plan))? {
            surveys.push(Survey::of(&tree, plan, context)?);
        }
    }
    let best = surveys.into_iter().min_by(|one, other| one.nodes.total_cmp(&other.nodes));
    Ok(best
        .filter(|best| counting::is_in_reach(best.nodes * STEPS_PER_NODE, context))
        .map(|best| best.plan))
}
