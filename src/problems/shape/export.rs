//! One model for a whole shape problem, for solvers that cannot ask us for cuts.

use gridproof_check::grid::{BLANK, Board, Cell, Graph, Size, Symmetry};
use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::LARGEST_NUMBER;
use itertools::{Either, Itertools};

use super::encode::require_numbers_and_fit;
use super::frame::{Frame, frames, frames_without_turning};
use super::own_rules::OnFrame;
use super::rules::free_template;
use super::variables::SquareVariables;
use super::{Problem, ShapeRules, survey};
use crate::base::error::{Result, bail};
use crate::base::watch::Stop;
use crate::engine::question::{Exported, Exporting, unbuilt};
use crate::engine::rules::add_whole_rules;

const MOST_VARIABLES: usize = 5_000_000;
const BREAKING: &str = "Each shape is a solution in some position, but not in every turn: it lies \
    on its long side where its symmetry allows, and a single mirror runs in one direction only.";
const BREAKING_OF_HULLS: &str = "Each shape is a solution in some position, but not in every turn: \
    it may have to lie on its long side, and its mirrors run in some directions only.";

pub fn export(problem: &Problem, wanted: &Exporting) -> Result<Exported> {
    let mut own = survey::own_rules(problem)?;
    let (mut model, variables, corner) = match (problem, wanted.bound) {
        (Problem::Optimize { shape, objective }, Some(value)) => {
            // No measure is past the limit on numbers, so any larger value may stand as that.
            let value = value.min(LARGEST_NUMBER as usize + 1) as i64;
            let is_least = objective.is_least();
            own =
                own.map(|own| own.beating(if is_least { value + 1 } else { value - 1 }, is_least));
            whole_model(&ShapeRules { derived: own.clone(), ..shape.clone() }, wanted)
                .map_err(unbuilt)?
        }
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
            (model, variables, repair.with_margin(moves).1)
        }
        (_, None) => {
            bail!("a solver needs a number to reach: give the pairs, moves or value with --bound")
        }
    };
    if let Some(own) = own {
        let OnFrame { instance, has } = own.on_variables(&variables, &wanted.limits)?;
        let (all, blank) = (instance.all_rules(), vec![None; has.len()]);
        model.encoding = "shape-whole-rules/1";
        add_whole_rules(&instance, &all, &blank, &has, &mut model, &wanted.limits)?;
    }
    let meanings = variables.field().map(|cell| {
        (
            variables.get(cell),
            format!("there is a cell at {}", cell.step(-corner.row, -corner.column)),
        )
    });
    Ok(Exported::new(model, meanings))
}

/// All frames lie on one rectangle, and a variable for each switches its demands on. A designer's
/// rules are not yet in it.
pub(super) fn whole_model(
    rules: &ShapeRules,
    wanted: &Exporting,
) -> Result<(Model, SquareVariables, Cell), Stop> {
    let frames = |rules| match wanted.breaks_symmetry {
        true => Either::Left(frames(rules)),
        false => Either::Right(frames_without_turning(rules)),
    };
    let lattice = rules.lattice;
    // Hulls are many, and have nothing to add where there is no symmetry.
    let needs_frames = lattice.is_square() || rules.symmetry != Symmetry::None;
    let mut size = Size { height: 1, width: 1 };
    let mut squares = 0;
    for frame in frames(rules) {
        wanted.limits.ensure_running()?;
        size.height =
            size.height.max(frame.size.height.saturating_add_signed(frame.corner.row as isize));
        size.width =
            size.width.max(frame.size.width.saturating_add_signed(frame.corner.column as isize));
        squares += if needs_frames { size.area() } else { 1 };
        if squares > MOST_VARIABLES {
            return Err(Stop::TooLarge);
        }
    }
    let mut model = Model::new("shape-whole/1");
    if wanted.breaks_symmetry && rules.may_turn() {
        let breaking = if lattice.is_square() { BREAKING } else { BREAKING_OF_HULLS };
        model.symmetry_breaking = Some(breaking.into());
    }
    let mut variables = SquareVariables::new(lattice, size, rules.cells, false)?;
    let anchor = rules.template.as_ref().and_then(|template| template.cells().next());
    for cell in free_template(lattice, size, anchor.unwrap_or(Cell::new(0, 0))).cells() {
        variables.set(cell, model.variable());
        if let Some(has_cell) = rules.demand_at(cell) {
            model.clause([variables.get(cell).is(has_cell)]);
        }
    }
    if needs_frames || squares == 0 {
        let mut choices = Vec::new();
        for frame in frames(rules) {
            wanted.limits.ensure_running()?;
            choices.push(frame_choice(rules, &frame, &variables, &mut model));
        }
        model.clause(choices);
    }
    require_numbers_and_fit(rules, &variables, &mut model);
    require_connected(&mut model, &variables, rules.cells)?;
    if rules.no_holes {
        let gap = |cell| !variables.get(cell);
        let outside = variables
            .field()
            .map(|cell| if variables.is_on_rim(cell) { gap(cell) } else { Lit::FALSE });
        let steps = variables.field().count().saturating_sub(rules.cells);
        require_reached(&mut model, &variables, gap, outside.collect(), steps)?;
    }
    Ok((model, variables, Cell::new(0, 0)))
}

/// A variable that keeps the shape within the frame, and symmetric about its centre.
fn frame_choice(
    rules: &ShapeRules,
    frame: &Frame,
    variables: &SquareVariables,
    model: &mut Model,
) -> Lit {
    let (chosen, turns, Cell { row, column }) =
        (model.variable(), frame.turns(rules), frame.corner);
    for cell in variables.field() {
        let within = cell.step(-row, -column);
        if !frame.holds(within) {
            model.clause([!chosen, !variables.get(cell)]);
            continue;
        }
        for image in frame.orbit(&turns, within) {
            model.clause([!chosen, !variables.get(cell), variables.get(image.step(row, column))]);
        }
    }
    chosen
}

fn require_connected(
    model: &mut Model,
    variables: &SquareVariables,
    cells: usize,
) -> Result<(), Stop> {
    let roots = variables.field().map(|_| model.variable()).collect_vec();
    for (&root, cell) in roots.iter().zip(variables.field()) {
        model.clause([!root, variables.get(cell)]);
    }
    model.exactly(1, roots.clone());
    require_reached(model, variables, |cell| variables.get(cell), roots, cells - 1)
}

/// Every `member` square is within `steps` steps, through members, of one of the `starts`.
fn require_reached(
    model: &mut Model,
    variables: &SquareVariables,
    member: impl Fn(Cell) -> Lit,
    starts: Vec<Lit>,
    steps: usize,
) -> Result<(), Stop> {
    let mut field = Board::empty(variables.lattice, variables.size);
    variables.field().for_each(|cell| field.set(cell, BLANK));
    let is_member = field.cells().map(member).collect_vec();
    if is_member.len() * steps > MOST_VARIABLES {
        return Err(Stop::TooLarge);
    }
    let neighbours = Graph::of(&field).neighbours;
    let reached = model.reached_within(steps, starts, &is_member, &neighbours);
    for (is_member, is_reached) in is_member.into_iter().zip(reached) {
        model.clause([!is_member, is_reached]);
    }
    Ok(())
}
