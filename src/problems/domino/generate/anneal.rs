//! The directed search: change a tile that breaks a rule, and keep the change unless it hurts.

use fastrand::Rng;

use super::draft::{BoardToFill, Draft};
use super::score::Scorer;
use crate::base::watch::Watch;

/// Steps in one attempt, for each cell.
const STEPS: usize = 300;
/// With more cells, one step may take long enough to matter to a time limit.
const QUICK_CELLS: usize = 100;
const HEAT: f64 = 0.2;

pub fn anneal(
    mut draft: Draft,
    scorer: &mut Scorer,
    rng: &mut Rng,
    watch: &Watch,
) -> Option<Draft> {
    let cells = draft.symbol.len();
    let mut cost = scorer.cost(&draft, f64::MAX)?;
    let mut blamed = scorer.blamed.clone();
    let mut trial = Draft::default();
    for step in 0..STEPS * cells {
        if cost == 0.0 {
            return Some(draft);
        } else if step % 16 == 0 || cells > QUICK_CELLS {
            watch.ensure_running().ok()?;
        }
        trial.symbol.clone_from(&draft.symbol);
        trial.partner.clone_from(&draft.partner);
        let suspect = rng.choice(&blamed).copied().filter(|_| rng.u8(..5) > 0);
        change(scorer.to_fill, &mut trial, suspect.unwrap_or_else(|| rng.usize(..cells)), rng);
        // Drawing the bound first lets the scorer stop as soon as it is passed.
        let bound = cost - HEAT * (1.0 - rng.f64()).ln();
        if let Some(new) = scorer.cost(&trial, bound) {
            cost = new;
            std::mem::swap(&mut draft, &mut trial);
            std::mem::swap(&mut blamed, &mut scorer.blamed);
        }
    }
    None
}

fn change(to_fill: &BoardToFill, draft: &mut Draft, cell: usize, rng: &mut Rng) {
    let cells = draft.symbol.len();
    let tile @ [a, b] = draft.tile(cell);
    let has_spare_tiles = 2 * to_fill.set.len() > cells;
    match rng.u8(..12) {
        0 => to_fill.put(draft, cell, [b, a]),
        1 => recut(to_fill, draft, cell, rng),
        // With given cells, tiles cannot simply trade places, and some may be there twice.
        2..6 if has_spare_tiles || to_fill.given.iter().any(Option::is_some) => {
            let symbol = rng.u8(..to_fill.alphabet.len() as u8);
            to_fill.put(draft, cell, if rng.bool() { [symbol, b] } else { [a, symbol] });
        }
        _ => {
            let other = rng.usize(..cells);
            let theirs = draft.tile(other);
            to_fill.put(draft, other, tile);
            to_fill.put(draft, cell, theirs);
        }
    }
}

/// Cuts two tiles that lie side by side the other way. Tiles on triangles never lie so, and keep
/// the tiling that their attempt starts with.
fn recut(to_fill: &BoardToFill, draft: &mut Draft, cell: usize, rng: &mut Rng) {
    let (neighbours, partner) = (&to_fill.graph.neighbours, draft.partner[cell]);
    let Some(&beside) = rng.choice(&neighbours[cell]) else { return };
    let across = draft.partner[beside];
    if beside != partner && neighbours[partner].contains(&across) {
        let tiles = [draft.tile(cell), draft.tile(beside)];
        for (one, other) in [(cell, beside), (partner, across)] {
            (draft.partner[one], draft.partner[other]) = (other, one);
        }
        to_fill.put(draft, cell, tiles[0]);
        to_fill.put(draft, partner, tiles[1]);
    }
}
