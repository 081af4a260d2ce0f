//! Trying every puzzle, where there are few enough cells.

use std::ops::ControlFlow;

use gridproof_check::grid::Lattice;

use super::draft::{BoardToFill, Draft};
use super::score::Scorer;
use super::{GenerationPlan, PuzzleCollector};
use crate::base::watch::Stop;
use crate::engine::solvers::{Attempt, Context};
use crate::problems::domino::recipe::{BoardSource, Recipe};
use crate::problems::domino::search::{Coverer, Deal};
use crate::problems::shape;

/// 12 cells can be filled in 4 million ways, up to renaming.
pub fn is_small(recipe: &Recipe) -> bool {
    let (cells, symbols) = (recipe.cells(), recipe.symbols.chars().count() as f64);
    match &recipe.source {
        // The more sides a cell has, the more shapes and tilings there are.
        BoardSource::Shaped(rules) => match rules.lattice {
            Lattice::Hex => cells <= 8,
            Lattice::Triangle => cells <= 12,
            _ => cells <= 10,
        },
        BoardSource::Given(board) => {
            let given = board.given().count();
            (given == 0 && cells <= 12)
                || (cells <= 24 && symbols.powi((cells - given) as i32) < 1e6)
        }
    }
}

/// Adds puzzles until the collector is full or there are no more.
pub fn every_puzzle(
    plan: &GenerationPlan,
    collector: &mut PuzzleCollector,
    context: &Context,
) -> Result<(), Stop> {
    let shapes = match &plan.recipe.source {
        BoardSource::Given(board) => vec![board.clone()],
        BoardSource::Shaped(rules) => {
            let Attempt { answer, stop } = shape::search::list(rules, None, context);
            stop.map_or(Ok(answer.shapes), Err)?
        }
    };
    for shape in shapes {
        let to_fill = BoardToFill::new(&shape, &plan.recipe);
        let mut scorer = Scorer::new(&to_fill, plan, &context.watch);
        for mut draft in tilings(&to_fill) {
            let mut is_used = vec![false; to_fill.alphabet.len()];
            to_fill.given.iter().flatten().for_each(|&symbol| is_used[usize::from(symbol)] = true);
            let ended = fill(&to_fill, &mut draft, 0, &mut is_used, &mut |draft| {
                if scorer.accepts(draft)
                    && let form = to_fill.puzzle(draft).0.board.canonical()
                    && !collector.has(&form)
                    && let Some(graded) = plan.prove(&to_fill, draft, context)
                {
                    collector.add(form, graded);
                }
                let is_over = collector.is_full() || collector.ensure_running(context).is_err();
                if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if ended.is_break() {
                return if collector.is_full() {
                    Ok(())
                } else {
                    collector.ensure_running(context)
                };
            }
        }
    }
    Ok(())
}

fn tilings(to_fill: &BoardToFill) -> Vec<Draft> {
    let (tile_of, copies) =
        (vec![Some(0); to_fill.graph.pairs.len()], vec![to_fill.given.len() as u16 / 2]);
    let mut drafts = Vec::new();
    Coverer::new(&to_fill.graph).search(
        &Deal { symbol: Vec::new(), tile_of, copies },
        usize::MAX,
        |pairs| {
            drafts.extend(to_fill.tiled(pairs));
            ControlFlow::Continue(())
        },
    );
    drafts
}

/// Shows every filling of the cells from `cell` on. Of the unused symbols only the first is tried.
fn fill(
    to_fill: &BoardToFill,
    draft: &mut Draft,
    cell: usize,
    is_used: &mut [bool],
    show: &mut impl FnMut(&Draft) -> ControlFlow<()>,
) -> ControlFlow<()> {
    match to_fill.given.get(cell) {
        None => return show(draft),
        Some(Some(_)) => return fill(to_fill, draft, cell + 1, is_used, show),
        Some(None) => {}
    }
    let fresh = is_used.iter().position(|is_used| !is_used);
    for symbol in 0..is_used.len() {
        if is_used[symbol] || Some(symbol) == fresh {
            draft.symbol[cell] = symbol as u8;
            is_used[symbol] = true;
            fill(to_fill, draft, cell + 1, is_used, show)?;
            is_used[symbol] = Some(symbol) != fresh;
        }
    }
    ControlFlow::Continue(())
}
