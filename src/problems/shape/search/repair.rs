//! Finding the fewest cells to move.

use gridproof_check::grid::{Board, Cell};
use itertools::Itertools;

use super::anneal::AnnealTarget;
use super::cuts;
use super::draft::ShapeDraft;
use crate::base::watch::Stop;
use crate::engine::collector::Collector;
use crate::engine::solvers::{Attempt, Context, Reply, Start, failure};
use crate::problems::shape::arguments::argument;
use crate::problems::shape::{Answer, Listing, MovedCells, NoFewer, NoMore, Repair};

const PATIENCE: usize = 12;

pub fn search(repair: &Repair, context: &Context) -> Attempt<Answer> {
    let no_more = argument(&repair.rules()).map(NoMore::Argument);
    let is_impossible = no_more.is_some();
    let none = Answer::Shapes(Listing { shapes: Vec::new(), no_more });
    Attempt::of(none, |answer| if is_impossible { Ok(()) } else { fewest(repair, answer, context) })
}

/// Annealing finds a repair. Then the solver climbs towards it, since small numbers are quick.
fn fewest(repair: &Repair, answer: &mut Answer, context: &Context) -> Result<(), Stop> {
    let cells = repair.shape.cells().count();
    let least = if context.is_auto() { repair.least_moves().0 } else { 0 };
    let mut best = None;
    for most in (least..cells).filter(|_| context.is_auto()) {
        context.watch.report(|| format!("trying {most} moves"));
        let mut collector = Collector::new(Some(1), context);
        let attempt = |_, context: &Context| Some(((), anneal(repair, most, context)?));
        collector.gather(PATIENCE, &context.round(most), attempt)?;
        if let Some(moves) = collector.results.pop() {
            *answer = Answer::Moved { moves: moves.clone(), no_fewer: None };
            best = Some(moves);
            break;
        }
    }
    let mut no_fewer = NoFewer::Counting { least };
    let mut open = least..best.as_ref().map_or(cells, |best| best.removed.len());
    while let Some(most) = context.next_bound(&open, best.is_some()) {
        context.watch.report(|| format!("ruling out {most} moves"));
        let (model, variables) = repair.encode(most, &context.limits())?;
        let proof = cuts::solve(model, &variables, false, Start::Anywhere, context, |shape| {
            best = Some(moves_to(repair, &shape, repair.with_margin(most).1));
            Reply::Enough
        })?;
        match proof {
            Some(proof) => (no_fewer, open.start) = (NoFewer::Refuted(proof), most + 1),
            None => open.end = best.as_ref().map_or(0, |best| best.removed.len()).min(most),
        }
    }
    let moves = best.ok_or_else(|| failure("no number of moves repairs the shape"))?;
    *answer = Answer::Moved { moves, no_fewer: Some(no_fewer) };
    Ok(())
}

fn anneal(repair: &Repair, most: usize, context: &Context) -> Option<MovedCells> {
    let mut rng = context.rng();
    // Most repairs stay close, and a narrow margin wastes fewer steps.
    let margin = rng.usize(1..=1 + most.isqrt() * 2);
    let (lattice, (size, corner)) = (repair.shape.lattice(), repair.with_margin(margin));
    let shift = |cell: Cell| cell.step(corner.row, corner.column);
    let start = repair.shape.pieces().into_iter().max_by_key(|piece| piece.len())?;
    let anchor = shift(*start.first()?);
    let mut draft = ShapeDraft::new(lattice, start.into_iter().map(shift), size, false);
    let places = size.cells().filter(|&cell| lattice.are_aligned(anchor, cell));
    let free = places.map(|cell| vec![draft.square(cell)]).collect_vec();
    let mut was_cell = vec![false; draft.squares()];
    repair.shape.cells().for_each(|cell| was_cell[draft.square(shift(cell))] = true);
    let target = AnnealTarget { rules: &repair.rules(), was_cell: &was_cell, moves: most };
    target.anneal(&mut draft, &free, &mut rng, &context.watch)?;
    Some(moves_to(repair, &draft.board(), corner))
}

/// The old rectangle lies at this corner of `shape`.
fn moves_to(repair: &Repair, shape: &Board, corner: Cell) -> MovedCells {
    let now = shape.cells().map(|cell| cell.step(-corner.row, -corner.column));
    MovedCells {
        removed: repair
            .shape
            .cells()
            .filter(|cell| !shape.has(cell.step(corner.row, corner.column)))
            .collect(),
        added: now.filter(|&cell| !repair.shape.has(cell)).collect(),
    }
}
