//! The solution that a repair is to keep.

use std::path::Path;
use std::sync::Arc;

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use gridproof_check::rules::{Evaluator, Instance, Thing};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::base::error::{Error, Result, bail};
use crate::base::watch::Limits;
use crate::engine::solvers::Context;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::problems::puzzle::answers::some_of;
use crate::problems::puzzle::command::GenreFlags;
use crate::problems::puzzle::grid::Grid;
use crate::problems::puzzle::hints::add_moves;
use crate::problems::puzzle::questions::Rules;
use crate::problems::puzzle::solved::{Solved, value_json};
use crate::problems::puzzle::{Solution, Task};

const YES: [&str; 4] = ["x", "X", "#", "*"];
const ROUND: [&str; 3] = ["o", "O", "○"];
const NO: [&str; 5] = ["o", "O", ".", "-", "_"];

type Values = Vec<Option<i64>>;

/// The answer that was saved with a puzzle.
pub fn from_saved(rules: &Rules, saved: &Grid) -> Result<Solved> {
    let mut puzzle = instance(rules)?;
    add_moves(&mut puzzle, saved)?;
    completed(puzzle.given.clone(), puzzle)
}

/// The file has a picture of the solution, a result as JSON, or a puzzle with its answer.
pub fn from_file(
    rules: &Rules,
    path: &Path,
    flags: &GenreFlags,
    inputs: &Inputs,
) -> Result<Solved> {
    let puzzle = instance(rules)?;
    let read = |text: &str| match serde_json::from_str::<Value>(text) {
        Ok(result) if result["solutions"][0].is_object() => {
            of_json(&puzzle, &result["solutions"][0]).map(Some)
        }
        _ => of_picture(&puzzle, text),
    };
    let values = match inputs.parse(path, read)? {
        Some(values) => Ok(values),
        None => of_puzzle(&puzzle, path, flags, inputs),
    };
    values.and_then(|it| completed(it, puzzle)).map_err(|error| error.in_file(&name_of(path)))
}

/// The solution as one of this puzzle, unless it is none.
pub fn checked(puzzle: &Instance, intended: &Solved, context: &Context) -> Result<Solution> {
    let (own, board) = (&*intended.instance, intended.board());
    let names = |it: &Instance| it.rules.layers.iter().map(|it| it.name.clone()).collect_vec();
    let is_alike = own.board == puzzle.board && names(own) == names(puzzle);
    let Some(board) = is_alike.then(|| puzzle.same_board(own, &board)).flatten() else {
        bail!("the intended solution does not fit the board and the unknowns of this puzzle");
    };
    for (variable, value) in board.iter().enumerate() {
        let place = puzzle.variables[variable].place.cells().iter().join("-");
        if puzzle.given[variable].is_some() && puzzle.given[variable] != *value {
            bail!("the intended solution does not keep the given value at {place}");
        }
    }
    let mut evaluator = Evaluator::new(puzzle, &context.limits());
    let Some(rule) = evaluator.first_unmet(&board)? else { return Ok(Solution::of(&board)) };
    let cases = evaluator.cases(rule, &board)?;
    let broken = cases.iter().find(|case| case.holds == Some(false));
    let cells = broken.and_then(|case| case.about.first()).map(Thing::cells).unwrap_or_default();
    let at = if cells.is_empty() { String::new() } else { format!(" at {}", some_of(cells)) };
    bail!("the intended solution breaks {}{at}", puzzle.rules.in_words(&[rule]))
}

fn instance(rules: &Rules) -> Result<Instance> {
    Ok(super::problem(rules, Task::Check).instance(&Limits::none())?)
}

/// Where a solution says nothing, it has the given value, or else no mark.
fn completed(mut values: Values, puzzle: Instance) -> Result<Solved> {
    for (variable, value) in values.iter_mut().enumerate() {
        let blank = puzzle.values_of(variable).contains(&0).then_some(0);
        *value = value.or(puzzle.given[variable]).or(blank);
        if value.is_none() {
            let place = puzzle.variables[variable].place.cells().iter().join("-");
            bail!("the intended solution has no value at {place}");
        }
    }
    Ok(Solved { instance: Arc::new(puzzle), solution: Solution::of(&values) })
}

fn is_drawn_as(layer: &Declaration, wanted: &str) -> bool {
    layer.mark.as_ref().is_some_and(|(mark, _)| mark == wanted)
}

/// It is `None` unless the puzzle has one unknown, and the text a field for each cell. The unknown
/// is on cells, or is the walls between fields that differ.
fn of_picture(puzzle: &Instance, text: &str) -> Result<Option<Values>> {
    let layers = puzzle.rules.layers.iter().zip(&puzzle.layers);
    let unknown = layers.filter(|(_, layer)| !layer.variables.is_empty()).exactly_one().ok();
    let is_walls = |it: &Declaration| is_drawn_as(it, "wall") && it.value_type == Type::Truth;
    let Some((declared, _)) = unknown.filter(|(it, _)| it.place_type == Type::Cell || is_walls(it))
    else {
        return Ok(None);
    };
    let (size, mut fields) =
        (puzzle.board.size(), text.split_whitespace().map(String::from).collect_vec());
    if fields.len() != size.area() {
        fields = fields.concat().chars().map(String::from).collect();
    }
    let rows = text.lines().filter(|line| !line.trim().is_empty()).count();
    if fields.len() != size.area() || ![1, size.height].contains(&rows) {
        return Ok(None);
    }
    let value = |variable: usize| {
        let place = &puzzle.variables[variable].place;
        let field_at = |cell: Cell| size.holds(cell).then(|| fields[size.index(cell)].as_str());
        if let [one, other] = place.cells()[..] {
            return Ok(Some(i64::from(field_at(one) != field_at(other))));
        }
        let (cell, is_truth) = (place.cells()[0], declared.value_type == Type::Truth);
        let field = field_at(cell).unwrap_or_default();
        // The picture of a solution may show the clues too.
        let mut layers = puzzle.rules.layers.iter().zip(&puzzle.layers);
        let clue = layers.find(|(_, layer)| layer.fixed.contains_key(place)).map(|it| it.0);
        let is_clued = clue.is_some();
        match puzzle.values_of(variable).iter().find(|&&it| declared.field(it) == field) {
            _ if clue.is_some_and(|clue| is_drawn_as(clue, "block")) => Ok(None),
            _ if is_truth && is_drawn_as(declared, "circle") && ROUND.contains(&field) => {
                Ok(Some(1))
            }
            Some(&value) => Ok(Some(value)),
            None if is_truth && YES.contains(&field) => Ok(Some(1)),
            None if NO.contains(&field) || (is_truth && is_clued) => Ok(None),
            None => bail!("the `{field}` at {cell} is no value of `{}`", declared.name),
        }
    };
    (0..puzzle.variables.len()).map(value).try_collect().map(Some)
}

/// As results have a solution: rows for an unknown on cells, and for any other a list of places.
fn of_json(puzzle: &Instance, solution: &Value) -> Result<Values> {
    let value = |variable: usize| {
        let (declared, cells) = {
            let it = &puzzle.variables[variable];
            (&puzzle.rules.layers[it.layer], it.place.cells())
        };
        let Some(all) = solution[&declared.name].as_array() else {
            bail!("this solution has no `{}`", declared.name);
        };
        let written = match (&declared.kind, &declared.place_type) {
            (Kind::Unknown, Type::Cell) => {
                all.get(cells[0].row as usize).map(|row| &row[cells[0].column as usize])
            }
            _ => {
                let cells = json!(cells);
                all.iter().find(|it| it["cells"] == cells).map(|it| &it["value"])
            }
        };
        let Some(written) = written.filter(|it| !it.is_null()) else { return Ok(None) };
        let mut values = puzzle.values_of(variable).iter().map(|&it| Some(it));
        values
            .find(|&it| value_json(puzzle, variable, it) == *written)
            .ok_or_else(|| Error::new(format!("{written} is no value of `{}`", declared.name)))
    };
    (0..puzzle.variables.len()).map(value).collect()
}

/// The given and the saved values of another file of the same puzzle.
fn of_puzzle(
    puzzle: &Instance,
    path: &Path,
    flags: &GenreFlags,
    inputs: &Inputs,
) -> Result<Values> {
    let size = puzzle.board.size();
    let other = flags
        .source()
        .puzzles(path, inputs)
        .ok()
        .and_then(|all| all.into_iter().exactly_one().ok());
    let Some(Ok(other)) = other else {
        bail!(
            "this is no solution of a {size} puzzle: give a pzprv3 file with its answer, what \
             `puzzle find --json` prints or, unless it has lines, a field for each cell"
        );
    };
    let mut own = instance(&other.rules)?;
    if own.board != puzzle.board || own.layers.len() != puzzle.layers.len() {
        bail!("this is of another size or genre than the puzzle, which is {size}");
    }
    if let Some(saved) = &other.saved {
        add_moves(&mut own, saved)?;
    }
    Ok(puzzle.carried(&own, &own.given))
}
