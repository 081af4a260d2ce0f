//! What can be said of a designer's rules before a shape is known.

use gridproof_check::grid::{Board, Cell, Size};
use gridproof_check::rules::{Evaluator, Host, Instance};

use super::rules::free_template;
use super::tray::columns_per_cell;
use super::{OwnRules, Problem, ShapeRules};
use crate::base::error::Result;
use crate::base::watch::Limits;
use crate::engine::rules::survey;

/// In rows, and in cells of a row. A larger frame takes too long for what it tells.
const LONGEST_SIDE: usize = 64;

pub fn shape_rules(problem: &Problem) -> ShapeRules {
    match problem {
        Problem::Find(rules) | Problem::Count(rules) | Problem::MaxPairs(rules) => rules.clone(),
        Problem::Optimize { shape, .. } => shape.clone(),
        Problem::Repair(repair) => repair.rules(),
    }
}

/// With the problem's measure, if it has one.
pub fn own_rules(problem: &Problem) -> Result<Option<OwnRules>> {
    Ok(match problem {
        Problem::Optimize { shape, objective } => {
            Some(OwnRules::new(objective.read(&shape.rules, Host::Shape)?)?)
        }
        _ => shape_rules(problem).own_rules()?,
    })
}

/// Refuses rules that do not suit the lattice, or are past a limit on the smallest frames.
pub fn ensure_usable(problem: &Problem, limits: &Limits) -> Result<()> {
    warnings_on_small_frame(problem, limits).map(drop)
}

fn warnings_on_small_frame(problem: &Problem, limits: &Limits) -> Result<Vec<String>> {
    let Some(own) = own_rules(problem)? else { return Ok(Vec::new()) };
    let rules = shape_rules(problem);
    let frame = smallest_frame(&rules);
    survey(&own.on_frame(&frame, rules.lattice.is_square(), &Limits::none())?, limits)
}

/// About the rules that apply to no cell of any shape. A small frame is quick to clear most.
pub fn warnings(problem: &Problem, limits: &Limits) -> Result<Vec<String>> {
    if warnings_on_small_frame(problem, limits)?.is_empty() {
        return Ok(Vec::new());
    }
    let instance = own_rules(problem)?.and_then(|own| on_every_shape(&own, &shape_rules(problem)));
    Ok(instance.and_then(|instance| survey(&instance, limits).ok()).unwrap_or_default())
}

/// A value of the measure that no shape does better than, if one is plain to see.
pub fn bound(problem: &Problem) -> Option<i64> {
    let Problem::Optimize { shape, objective } = problem else { return None };
    let instance = on_every_shape(&own_rules(problem).ok()??, shape)?;
    let blank = vec![None; instance.variables.len()];
    let (least, most) = Evaluator::new(&instance, &Limits::none()).measure(&blank).ok()??;
    Some(if objective.is_least() { least } else { most })
}

/// The rules on a frame in which every shape can lie.
fn on_every_shape(own: &OwnRules, rules: &ShapeRules) -> Option<Instance> {
    let longest = match rules.fits.filter(|_| rules.lattice.is_square()) {
        Some(fits) => rules.cells.min(fits.height.max(fits.width)),
        // Hexagons and triangles may need a column to spare.
        None => rules.cells + usize::from(!rules.lattice.is_square()),
    };
    own.on_frame(
        &block(rules, Some(longest).filter(|side| *side <= LONGEST_SIDE)?),
        false,
        &Limits::none(),
    )
    .ok()
}

/// About as small a block as has room for the cells.
pub fn smallest_frame(rules: &ShapeRules) -> Board {
    block(rules, (rules.cells - 1).isqrt() + 1)
}

fn block(rules: &ShapeRules, side: usize) -> Board {
    let size = Size { height: side, width: side * columns_per_cell(rules.lattice) };
    free_template(rules.lattice, size, Cell::new(0, 0))
}
