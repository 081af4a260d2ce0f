//! Where a player stands: can the moves so far lead to a solution?

use gridproof_check::model::Lit;
use gridproof_check::rules::Instance;
use gridproof_check::rules::tree::{Kind, Type};
use itertools::Itertools;

use crate::base::error::{Result, bail};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, Trial, failure};
use crate::problems::puzzle::grid::{Grid, NOTHING};
use crate::problems::puzzle::search::boards::{Boards, with_boards};
use crate::problems::puzzle::search::cases::values_on;
use crate::problems::puzzle::{Demands, Task};

/// For each try at leaving a move out of a clash.
const CONFLICTS_PER_TRY: i32 = 1000;

pub enum Progress {
    Open {
        solution: Vec<Option<i64>>,
        has_others: bool,
    },
    Solved,
    /// No solution has the value of any one of these variables.
    Wrong(Vec<usize>),
    /// No solution has them all.
    Clashing(Vec<usize>),
    /// The puzzle has no solution, whatever the moves.
    Unsolvable,
}

/// Gives the instance the saved values that it does not have yet, and returns their variables.
pub fn add_moves(instance: &mut Instance, saved: &Grid) -> Result<Vec<usize>> {
    let (rules, mut moves) = (instance.rules.clone(), Vec::new());
    for (declared, layer) in rules.layers.iter().zip(&instance.layers) {
        let variables = layer.variables.clone().filter(|_| matches!(declared.kind, Kind::Unknown));
        for (number, variable) in variables.enumerate() {
            let cell = instance.variables[variable].place.cells().first().copied();
            let cell = cell.filter(|_| declared.place_type == Type::Cell);
            let field = saved.field(&declared.name, cell.map_or(number, |it| saved.size.index(it)));
            let given = instance.given[variable].map(|value| declared.field(value));
            if field == NOTHING || given.as_deref() == Some(field) {
                continue;
            } else if let Some(given) = given {
                let place = instance.variables[variable].place.cells().iter().join("-");
                bail!("the saved answer has `{field}` at {place}, where `{given}` is given");
            }
            let value = layer.values.iter().find(|&&it| declared.field(it) == field);
            let Some(&value) = value else {
                bail!("the saved answer has `{field}`, which is no value of `{}`", declared.name);
            };
            instance.given[variable] = Some(value);
            moves.push(variable);
        }
    }
    Ok(moves)
}

/// The `moves` are those of the given variables that may be wrong.
pub fn progress(instance: &Instance, moves: &[usize], context: &Context) -> Result<Progress, Stop> {
    let mut demands = Demands::of(instance, &Task::Check);
    moves.iter().for_each(|&variable| demands.fixed[variable] = None);
    with_boards(&demands, context, |boards| {
        let has = boards.has;
        let literals = |board: &[Option<i64>]| {
            demands.literals_of(board, has).into_iter().map(|(_, literal)| literal).collect_vec()
        };
        let mut made = demands.literals_of(&instance.given, has);
        made.retain(|(variable, _)| demands.fixed[*variable].is_none());
        let supposed = made.iter().map(|&(_, literal)| literal).collect_vec();
        let Some(solution) = solve(boards, &supposed)? else {
            return mistakes(instance, made, boards);
        };
        if let Some(board) = completed(instance, moves)
            && solve(boards, &literals(&board))?.is_some()
        {
            return Ok(Progress::Solved);
        }
        boards.trials.add(&literals(&solution).into_iter().map(|it| !it).collect_vec());
        Ok(Progress::Open { has_others: solve(boards, &supposed)?.is_some(), solution })
    })
}

fn solve(boards: &mut Boards, supposed: &[Lit]) -> Result<Option<Vec<Option<i64>>>, Stop> {
    match boards.find(supposed, -1)? {
        Trial::Possible(solution) => Ok(Some(solution)),
        Trial::Clash(_) => Ok(None),
        Trial::Undecided => Err(failure("the solver gave no answer")),
    }
}

/// The full board that a player means who has drawn all the lines, and has not crossed out the rest.
fn completed(instance: &Instance, moves: &[usize]) -> Option<Vec<Option<i64>>> {
    let has_begun = moves.iter().any(|&variable| instance.given[variable] != Some(0));
    let value = |variable: usize| {
        let can_be_blank = has_begun && instance.values_of(variable).contains(&0);
        instance.given[variable].or(can_be_blank.then_some(0)).map(Some)
    };
    (0..instance.variables.len()).map(value).collect()
}

/// No solution has all the moves that are `made`.
fn mistakes(
    instance: &Instance,
    mut made: Vec<(usize, Lit)>,
    boards: &mut Boards,
) -> Result<Progress, Stop> {
    let Some(solution) = solve(boards, &[])? else { return Ok(Progress::Unsolvable) };
    let (mut is_possible, mut wrong) = (vec![false; solution.len()], Vec::new());
    let note = |solution: &[Option<i64>], is_possible: &mut [bool]| {
        values_on(solution).for_each(|(at, it)| is_possible[at] |= instance.given[at] == Some(it));
    };
    note(&solution, &mut is_possible);
    for &(variable, literal) in &made {
        if !is_possible[variable] {
            match solve(boards, &[literal])? {
                Some(other) => note(&other, &mut is_possible),
                None => wrong.push(variable),
            }
        }
    }
    if !wrong.is_empty() {
        return Ok(Progress::Wrong(wrong));
    }
    for tried in made.clone() {
        let others = made.iter().filter(|it| **it != tried).map(|it| it.1).collect_vec();
        if others.len() < made.len()
            && let Trial::Clash(culprits) = boards.find(&others, CONFLICTS_PER_TRY)?
        {
            made.retain(|(_, literal)| culprits.contains(literal));
        }
    }
    Ok(Progress::Clashing(made.into_iter().map(|(variable, _)| variable).collect()))
}
