//! Narrowing "no layout" down to a few given cells that clash.

use std::time::Duration;

use itertools::Itertools;

use crate::engine::{self, Context, Start};
use crate::layout::encode::encode;
use crate::layout::rules::{Rules, Setup};
use crate::layout::{Listing, NoMore};

/// The answer is proved already, so explaining it gets about this long, or as long as it took.
const BUDGET: Duration = Duration::from_secs(2);

/// Frees one given cell after another for as long as a quick proof still finds no layout.
pub fn narrow(rules: &Rules, listing: &mut Listing, took: Duration, context: &Context) {
    let Some(NoMore::Refuted(proof)) =
        listing.no_more.clone().filter(|_| listing.layouts.is_empty())
    else {
        return;
    };
    let board = &rules.board;
    // Cells among other given cells are likeliest to matter, so they are tried last.
    let company =
        |cell: &crate::grid::Cell| board.given().filter(|(x, _)| x.distance(*cell) == 1).count();
    let mut cells = board.given().map(|(cell, _)| cell).sorted_by_key(company).collect_vec();
    if cells.is_empty() {
        return;
    }
    context.watch.report(|| "looking for the given cells that clash".into());
    // Time must be left to check the proof.
    let budget =
        BUDGET.max(took).min(context.watch.time_left().map_or(Duration::MAX, |left| left / 3));
    let context = context.limited(budget);
    let mut proof = proof;
    let (mut needed, mut stride) = (0, cells.len());
    while needed < cells.len() && context.watch.go_on().is_ok() {
        stride = stride.min(cells.len() - needed);
        let fewer = [&cells[..needed], &cells[needed + stride..]].concat();
        let trial = context.limited(budget / if stride > 1 { 20 } else { 6 });
        let model = encode(&Setup::new(&rules.keeping(&fewer))).map(|(model, _)| model);
        match model.map(|model| engine::solve_once(model, Start::Anywhere, &trial, |_| ())) {
            Ok(Ok(Err(smaller))) => (cells, proof) = (fewer, smaller),
            _ if stride > 1 => stride = stride.div_ceil(3),
            _ => needed += 1,
        }
    }
    cells.sort();
    listing.no_more = Some(NoMore::Clash { cells, proof });
}
