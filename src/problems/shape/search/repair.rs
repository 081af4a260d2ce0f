//! Finding the fewest cells to move.

use gridproof_check::grid::{Board, Cell, Size};
use itertools::Itertools;

use super::anneal::AnnealTarget;
use super::draft::ShapeDraft;
use super::{cuts, list};
use crate::base::watch::Stop;
use crate::engine::collector::Collector;
use crate::engine::solvers::{Attempt, Context, Reply, Start, failure};
use crate::problems::shape::arguments::argument;
use crate::problems::shape::tray::columns_per_cell;
use crate::problems::shape::{Answer, Listing, MovedCells, NoFewer, NoMore, Repair};

const PATIENCE: usize = 12;

pub fn search(repair: &Repair, context: &Context) -> Attempt<Answer> {
    let no_more = argument(&repair.rules()).map(NoMore::Argument);
    if no_more.is_some() {
        return Attempt {
            answer: Answer::Shapes(Listing { shapes: Vec::new(), no_more }),
            stop: None,
        };
    }
    let mut answer = Answer::Shapes(Listing::default());
    // Counting cannot tell whether any shape obeys a designer's rules.
    if !repair.rules.is_empty() {
        let any = list(&repair.rules(), Some(1), context);
        let Some(shape) = any.answer.shapes.first() else { return any.map(Answer::Shapes) };
        answer = Answer::Moved { moves: moves_onto(repair, shape), no_fewer: None };
    }
    Attempt::of(answer, |answer| fewest(repair, answer, context))
}

/// The moves that make this shape, laid where it has the most cells in common with the old one.
fn moves_onto(repair: &Repair, shape: &Board) -> MovedCells {
    let old = repair.shape.cells().collect_vec();
    let shifts =
        shape.cells().flat_map(|new| old.iter().map(move |old| new.step(-old.row, -old.column)));
    let shifts = shifts.filter(|shift| shape.lattice().allows_shift(shift.row, shift.column));
    let best = shifts.counts().into_iter().max_by_key(|&(shift, common)| (common, shift));
    moves_to(repair, shape, best.map_or(Cell::new(0, 0), |(shift, _)| shift))
}

/// Annealing finds a repair. Then the solver climbs towards it, since small numbers are quick.
fn fewest(repair: &Repair, answer: &mut Answer, context: &Context) -> Result<(), Stop> {
    let cells = repair.shape.cells().count();
    let least = if context.is_auto() { repair.least_moves().0 } else { 0 };
    let mut best = match answer {
        Answer::Moved { moves, .. } => Some(moves.clone()),
        _ => None,
    };
    let too_many = best.as_ref().map_or(cells, |best| best.removed.len());
    for most in (least..too_many).filter(|_| context.is_auto()) {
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
        let proof =
            cuts::solve(model, &variables, &repair.rules(), Start::Anywhere, context, |shape| {
                best = Some(moves_to(repair, &shape, repair.with_margin(most).1));
                Ok(Reply::Enough)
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
    let (lattice, (size, corner)) = (repair.shape.lattice(), room(&repair.shape, margin));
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

/// The rectangle that reaches so many steps beyond the shape's cells, whatever empty margins its
/// board has, and where the board's corner then lies.
fn room(shape: &Board, steps: usize) -> (Size, Cell) {
    let (first, Size { height, width }) = Size::around(shape.cells());
    let columns = steps * columns_per_cell(shape.lattice());
    let corner = Cell::new(steps, columns).step(-first.row, -first.column);
    let indent = i32::from(!shape.lattice().allows_shift(corner.row, corner.column));
    (
        Size { height: height + 2 * steps, width: width + 2 * columns + indent as usize },
        corner.step(0, indent),
    )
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
