//! One model for a whole shape problem, for solvers that cannot ask us for cuts.

use gridproof_check::grid::{BLANK, Board, Cell, Graph, Lattice, Size};
use gridproof_check::model::{Lit, Model};
use itertools::{Either, Itertools};

use super::encode::count_cells_and_pairs;
use super::frame::{frames, frames_without_turning};
use super::variables::SquareVariables;
use super::{Problem, ShapeRules};
use crate::base::error::{Result, bail};
use crate::base::watch::Stop;
use crate::engine::question::{Exported, Exporting, unbuilt};

const MOST_VARIABLES: usize = 5_000_000;
const BREAKING: &str = "Each shape is a solution in some position, but not in every turn: it lies \
    on its long side where its symmetry allows, and a single mirror runs in one direction only.";

pub fn export(problem: &Problem, wanted: &Exporting) -> Result<Exported> {
    let (model, variables, margin) = match (problem, wanted.bound) {
        (Problem::Find(rules) | Problem::Count(rules), _) => {
            whole_model(rules, wanted).map_err(unbuilt)?
        }
        (Problem::MaxPairs(rules), Some(pairs)) => {
            whole_model(&rules.with_at_least(pairs), wanted).map_err(unbuilt)?
        }
        (Problem::Repair(repair), Some(moves)) => {
            let cells = repair.shape.cells().count();
            let moves = moves.min(cells - 1);
            let (mut model, variables) = repair.encode(moves, &wanted.limits).map_err(unbuilt)?;
            require_connected(&mut model, &variables, cells).map_err(unbuilt)?;
            (model, variables, moves as i32)
        }
        (_, None) => {
            bail!("a solver needs a number to reach: give the pairs or moves with --bound")
        }
    };
    let meanings = variables.size.cells().map(|cell| {
        (variables.get(cell), format!("there is a cell at {}", cell.step(-margin, -margin)))
    });
    Ok(Exported::new(model, meanings))
}

/// All frames lie on one rectangle, and a variable for each switches its demands on.
pub(super) fn whole_model(
    rules: &ShapeRules,
    wanted: &Exporting,
) -> Result<(Model, SquareVariables, i32), Stop> {
    let frames = |rules| match wanted.breaks_symmetry {
        true => Either::Left(frames(rules)),
        false => Either::Right(frames_without_turning(rules)),
    };
    let mut size = Size { height: 1, width: 1 };
    let mut squares = 0;
    for frame in frames(rules) {
        size.height = size.height.max(frame.corner.row as usize + frame.size.height);
        size.width = size.width.max(frame.corner.column as usize + frame.size.width);
        squares += size.area();
        if squares > MOST_VARIABLES {
            return Err(Stop::TooLarge);
        }
    }
    let mut model = Model::new("shape-whole/1");
    if wanted.breaks_symmetry && rules.template.is_none() {
        model.symmetry_breaking = Some(BREAKING.into());
    }
    let mut variables = SquareVariables::new(size, rules.cells, false)?;
    for cell in size.cells() {
        variables.set(cell, model.variable());
        if let Some(has_cell) = rules.demand_at(cell) {
            model.clause([variables.get(cell).is(has_cell)]);
        }
    }
    let mut choices = Vec::new();
    for frame in frames(rules) {
        wanted.limits.ensure_running()?;
        let chosen = model.variable();
        choices.push(chosen);
        let Cell { row, column } = frame.corner;
        for cell in size.cells() {
            let within = cell.step(-row, -column);
            if !frame.size.holds(within) {
                model.clause([!chosen, !variables.get(cell)]);
                continue;
            }
            for image in frame.orbit(rules, within) {
                model.clause([
                    !chosen,
                    !variables.get(cell),
                    variables.get(image.step(row, column)),
                ]);
            }
        }
    }
    model.clause(choices);
    count_cells_and_pairs(rules, &variables, &mut model);
    require_connected(&mut model, &variables, rules.cells)?;
    if rules.no_holes {
        let gap = |cell| !variables.get(cell);
        let outside = size
            .cells()
            .map(|cell| if size.is_on_rim(Lattice::Square, cell) { gap(cell) } else { Lit::FALSE });
        let steps = size.area().saturating_sub(rules.cells);
        require_reached(&mut model, size, gap, outside.collect(), steps)?;
    }
    Ok((model, variables, 0))
}

fn require_connected(
    model: &mut Model,
    variables: &SquareVariables,
    cells: usize,
) -> Result<(), Stop> {
    let roots = variables.literals.iter().map(|_| model.variable()).collect_vec();
    roots.iter().zip(&variables.literals).for_each(|(&root, &cell)| model.clause([!root, cell]));
    model.exactly(1, roots.clone());
    require_reached(model, variables.size, |cell| variables.get(cell), roots, cells - 1)
}

/// Every `member` square is within `steps` steps, through members, of one of the `starts`.
fn require_reached(
    model: &mut Model,
    size: Size,
    member: impl Fn(Cell) -> Lit,
    starts: Vec<Lit>,
    steps: usize,
) -> Result<(), Stop> {
    if size.area() * steps > MOST_VARIABLES {
        return Err(Stop::TooLarge);
    }
    let is_member = size.cells().map(member).collect_vec();
    let neighbours = Graph::of(&Board::filled(size, BLANK)).neighbours;
    let reached = model.reached_within(steps, starts, &is_member, &neighbours);
    for (is_member, is_reached) in is_member.into_iter().zip(reached) {
        model.clause([!is_member, is_reached]);
    }
    Ok(())
}
