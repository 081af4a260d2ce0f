//! How far a draft is from obeying a designer's rules.

use gridproof_check::rules::circuit::Signal;
use gridproof_check::rules::expand;
use itertools::Itertools;

use super::draft::{BoardToFill, Draft};
use crate::base::watch::Limits;
use crate::engine::rules::score::{Scorer, Scoring};
use crate::problems::domino::Recipe;

/// The rules on one board, unless no filling of it can obey them.
pub fn scoring(recipe: &Recipe, to_fill: &BoardToFill, limits: &Limits) -> Option<Scoring> {
    let instance = recipe.rules_on(&to_fill.board, limits).ok()?;
    let given = instance.values_on(&to_fill.board);
    let expansion = expand(&instance, instance.all_rules(), &given, limits).ok()?;
    if expansion.demands.iter().any(|demand| demand.signal == Signal::FALSE) {
        return None;
    }
    Scoring::new(&instance, &expansion, limits).ok()
}

/// Follows one draft after another, looking only at the cells in which they differ.
pub struct Steering<'a> {
    scorer: Scorer<'a>,
    symbol: Vec<u8>,
}

impl<'a> Steering<'a> {
    pub fn new(scoring: &'a Scoring, draft: &Draft) -> Self {
        let scorer = Scorer::new(scoring, draft.symbol.iter().map(|&symbol| symbol.into()));
        Steering { scorer, symbol: draft.symbol.clone() }
    }

    /// Adds the cells of the broken cases to `blamed`.
    pub fn cost(&mut self, draft: &Draft, blamed: &mut Vec<usize>) -> f64 {
        let cells = 0..draft.symbol.len();
        let changed = cells.clone().filter(|&cell| draft.symbol[cell] != self.symbol[cell]);
        let changes = changed.map(|cell| (cell, draft.symbol[cell].into())).collect_vec();
        self.scorer.try_change(&changes);
        self.scorer.keep();
        self.symbol.clone_from(&draft.symbol);
        blamed.extend(cells.filter(|&cell| self.scorer.blame(cell) > 0));
        self.scorer.cost() as f64
    }
}
