//! Solving a shape model, with a cut for each solution that falls apart or has a forbidden hole,
//! and a lemma for each that breaks a designer's rule.

use std::collections::BTreeSet;

use gridproof_check::grid::{BLANK, Board, Cell};
use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::RuleError;

use crate::base::watch::Stop;
use crate::engine::rules::Lemmas;
use crate::engine::solvers;
use crate::engine::solvers::{Assignment, Context, Reply, Start};
use crate::problems::shape::variables::{Cut, SquareVariables};
use crate::problems::shape::{CutProof, ShapeRules};

/// Like [`solvers::solve`], but `reply` sees only sound shapes, in their place on the rectangle.
pub fn solve(
    mut model: Model,
    variables: &SquareVariables,
    rules: &ShapeRules,
    start: Start,
    context: &Context,
    mut reply: impl FnMut(Board) -> Result<Reply, Stop>,
) -> Result<Option<CutProof>, Stop> {
    let (no_holes, limits) = (rules.no_holes, context.limits());
    let own = rules.own_rules().map_err(RuleError::from)?;
    let on_frame =
        own.as_ref().map(|own| own.encode(variables, &mut model, &limits)).transpose()?;
    let numbers = on_frame.as_ref().map_or(Vec::new(), |it| it.instance.all_rules());
    let mut lemmas =
        on_frame.as_ref().map(|it| Lemmas::new(&it.instance, &numbers, &it.has, &limits));
    let (mut cuts, mut set_aside, mut stop) = (Vec::new(), Vec::new(), None);
    // There are no clauses against a shape that obeys the rules.
    let mut against = |shape: &Board, solution: &Assignment| -> Result<Vec<Vec<Lit>>, Stop> {
        let (Some(own), Some(lemmas)) = (&own, &mut lemmas) else { return Ok(Vec::new()) };
        if own.fault(shape, &limits)?.is_none() {
            return Ok(Vec::new());
        }
        let mut clauses = lemmas.against(&lemmas.board_of(solution))?;
        if clauses.is_empty() {
            clauses.push(shape.cells().map(|cell| !variables.get(cell)).collect());
            set_aside.push(shape.clone());
        }
        Ok(clauses)
    };
    let proof = solvers::solve(model, start, context, |solution| {
        let mut shape = Board::empty(variables.lattice, variables.size);
        let cells = variables.size.cells().filter(|&cell| solution.holds(variables.get(cell)));
        cells.for_each(|cell| shape.set(cell, BLANK));
        let new = cuts_for(&shape, variables, no_holes);
        if new.is_empty() {
            let answer = against(&shape, solution).and_then(|clauses| match clauses.is_empty() {
                true => reply(shape),
                false => Ok(Reply::Exclude(clauses)),
            });
            return answer.unwrap_or_else(|cause| {
                stop = Some(cause);
                Reply::Enough
            });
        }
        let clauses =
            new.iter().flat_map(|cut| variables.clauses(cut, no_holes)).flatten().collect();
        cuts.extend(new);
        Reply::Exclude(clauses)
    })?;
    let lemmas = lemmas.into_iter().flat_map(|lemmas| lemmas.found).collect();
    stop.map_or(Ok(proof.map(|proof| CutProof { cuts, lemmas, set_aside, proof })), Err)
}

fn cuts_for(shape: &Board, variables: &SquareVariables, no_holes: bool) -> Vec<Cut> {
    let pieces = Some(shape.pieces()).filter(|pieces| pieces.len() > 1).unwrap_or_default();
    let holes = if no_holes { shape.holes() } else { Vec::new() };
    // Regions that are each other's images have the same variables, and need only one cut.
    let mut met = BTreeSet::new();
    let mut is_new =
        |region: &BTreeSet<Cell>| met.insert(region.iter().map(|&cell| variables.get(cell)).min());
    let mut cuts = Vec::new();
    for (region, is_piece) in
        pieces.iter().map(|piece| (piece, true)).chain(holes.iter().map(|hole| (hole, false)))
    {
        let Some(&inside) = region.first().filter(|_| is_new(region)) else { continue };
        let around = region.iter().flat_map(|&cell| variables.lattice.neighbours(cell));
        let wall =
            around.filter(|cell| variables.is_in_field(*cell) && !region.contains(cell)).collect();
        cuts.push(if is_piece {
            island(inside, wall, variables)
        } else {
            Cut::Hole { inside, wall }
        });
    }
    cuts
}

/// Drops the parts of the wall that close off nothing but pockets, which makes a stronger cut.
fn island(inside: Cell, wall: BTreeSet<Cell>, variables: &SquareVariables) -> Cut {
    let mut outline = Board::empty(variables.lattice, variables.size);
    variables.field().filter(|cell| !wall.contains(cell)).for_each(|cell| outline.set(cell, BLANK));
    let regions = outline.pieces();
    let outside =
        regions.iter().filter(|region| !region.contains(&inside)).max_by_key(|region| region.len());
    if let Some(outside) = outside {
        let faces_out =
            |cell: &Cell| variables.lattice.neighbours(*cell).any(|other| outside.contains(&other));
        let shorter =
            Cut::Island { inside, wall: wall.iter().copied().filter(faces_out).collect() };
        if variables.region(&shorter, false).is_ok() {
            return shorter;
        }
    }
    Cut::Island { inside, wall }
}
