//! The models of filling a board and of repairing one.
//!
//! They hold on every lattice, of which they know only the pairs and the number of a cell's sides.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::likeness::Likeness;
use super::rules::NumberedRules;
use crate::grid::Graph;
use crate::limits::{Limits, Stop};
use crate::model::{Lit, Model};
use crate::proof::{Rejection, require};
use crate::rules::{Lemma, RuleError};
use crate::words::listed;

const ENCODING: &str = "layout/1";
const REPAIR_ENCODING: &str = "layout-repair/1";
/// The same two, with the designer's own rules.
const RULES_ENCODING: &str = "layout-rules/1";
const RULES_REPAIR_ENCODING: &str = "layout-rules-repair/1";
const MOST_VARIABLES: usize = 1_000_000;

pub struct Variables {
    /// By cell and symbol: the cell has the symbol.
    pub has: Vec<Vec<Lit>>,
    /// By pair, if a cover is wanted: a domino lies there.
    pub laid: Vec<Lit>,
}

/// Every balanced board that keeps the `given` symbols, whatever the designer's rules say of it.
pub fn encode_balance(
    numbered: &NumberedRules,
    given: &[Option<usize>],
    limits: &Limits,
) -> Result<(Model, Variables), Stop> {
    let mut model = Model::new(if numbered.instance.is_some() { RULES_ENCODING } else { ENCODING });
    let variables = balanced(numbered, given, &mut model, limits)?;
    Ok((model, variables))
}

/// The layouts of the board in which the spare symbols first appear in order.
pub fn encode(numbered: &NumberedRules, limits: &Limits) -> Result<(Model, Variables), RuleError> {
    encode_under(numbered, &numbered.all_rules(), limits)
}

/// The same, with only some of the designer's rules in force.
pub fn encode_under(
    numbered: &NumberedRules,
    rules: &[usize],
    limits: &Limits,
) -> Result<(Model, Variables), RuleError> {
    let (mut model, variables) = encode_balance(numbered, &numbered.given, limits)?;
    order_spare_symbols(numbered, &variables, &mut model, limits)?;
    if let Some(instance) = &numbered.instance {
        instance.add_rules(rules, &numbered.given_values(), &variables.has, &mut model, limits)?;
    }
    Ok((model, variables))
}

pub fn order_spare_symbols(
    numbered: &NumberedRules,
    variables: &Variables,
    model: &mut Model,
    limits: &Limits,
) -> Result<(), Stop> {
    // Spare symbols first appear in order. Renaming them turns any layout into one that obeys
    // this, and keeps it a layout, since no rule tells one spare symbol from another. No cell
    // moves, so the lattice does not matter.
    let spare = numbered.spare_symbols();
    let blank = numbered.given.iter().filter(|given| given.is_none()).count();
    model.ensure_room(spare.len().saturating_sub(1) * blank * blank / 2, limits)?;
    if spare.len() > 1 {
        model.symmetry_breaking = Some(format!(
            "The symbols {} must first appear in that order, reading the board row by row. \
             Any other layout becomes a solution when they are renamed.",
            listed(spare.iter().map(|&symbol| numbered.alphabet[symbol]))
        ));
    }
    for [earlier, later] in spare.into_iter().array_windows() {
        for (cell, has) in variables.has.iter().enumerate() {
            model.ensure_room(cell, limits)?;
            model.clause(variables.has[..cell].iter().map(|has| has[earlier]).chain([!has[later]]));
        }
    }
    Ok(())
}

/// Layouts that differ from the given symbols in at most `most` cells.
pub fn encode_repair(
    numbered: &NumberedRules,
    most: usize,
    limits: &Limits,
) -> Result<(Model, Variables), RuleError> {
    let (mut model, variables) = encode_changes(numbered, most, limits)?;
    if let Some(instance) = &numbered.instance {
        let blank = vec![None; numbered.given.len()];
        instance.add_rules(&instance.all_rules(), &blank, &variables.has, &mut model, limits)?;
    }
    Ok((model, variables))
}

/// The same, whatever the designer's rules say of them.
pub fn encode_changes(
    numbered: &NumberedRules,
    most: usize,
    limits: &Limits,
) -> Result<(Model, Variables), Stop> {
    let has_rules = numbered.instance.is_some();
    let mut model = Model::new(if has_rules { RULES_REPAIR_ENCODING } else { REPAIR_ENCODING });
    let variables = balanced(numbered, &vec![None; numbered.given.len()], &mut model, limits)?;
    let mut changed = Vec::new();
    for (given, has) in numbered.given.iter().zip(&variables.has) {
        let Some(symbol) = *given else { continue };
        changed.push(match has.get(symbol) {
            Some(&is_kept) => !is_kept,
            // A symbol that is not in the set has to change.
            None => Lit::TRUE,
        });
    }
    model.between(0..=most, changed);
    Ok((model, variables))
}

impl Variables {
    /// Checks each lemma, which must be about one of these rules, and adds its clause.
    pub fn add_lemmas(
        &self,
        numbered: &NumberedRules,
        rules: &[usize],
        lemmas: &[Lemma],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<(), Rejection> {
        let Some(instance) = &numbered.instance else {
            require!(lemmas.is_empty(), "there is a lemma, and no rule");
            return Ok(());
        };
        instance.add_lemmas(rules, lemmas, &self.has, model, limits)
    }

    /// The clauses that rule out a good layout and all that are like it.
    pub fn excluding(&self, layout: &[u8], likeness: &Likeness) -> Vec<Vec<Lit>> {
        likeness.images(layout).iter().map(|image| self.other_than(image)).collect()
    }

    /// The clause that says that some cell has another symbol than in this layout.
    pub fn other_than(&self, layout: &[u8]) -> Vec<Lit> {
        self.has.iter().zip(layout).map(|(has, &symbol)| !has[usize::from(symbol)]).collect()
    }
}

fn balanced(
    numbered: &NumberedRules,
    given: &[Option<usize>],
    model: &mut Model,
    limits: &Limits,
) -> Result<Variables, Stop> {
    let (graph, set, symbols) = (&numbered.graph, &numbered.rules.set, numbered.alphabet.len());
    if graph.pairs.len() * symbols * symbols > MOST_VARIABLES {
        return Err(Stop::TooLarge);
    }
    // Each cell has one symbol.
    let mut has = Vec::new();
    for given in given {
        let mut literals = Vec::new();
        for symbol in 0..symbols {
            literals.push(match *given {
                Some(given) => Lit::known(given == symbol),
                None => model.variable(),
            });
        }
        model.exactly(1, literals.clone());
        has.push(literals);
    }
    // Each symbol fills its share of the cells.
    let Some(share) = numbered.share() else {
        model.clause([]);
        return Ok(Variables { has, laid: Vec::new() });
    };
    let sides = graph.lattice.sides();
    for symbol in 0..symbols {
        model.exactly(share, has.iter().map(|has| has[symbol]));
        // Its cells have the right number of neighbours. That follows from the rest, but a solver
        // would not see it. The sides without a neighbour are counted, as they are fewer.
        let mut bare_sides = Vec::new();
        for (has, neighbours) in has.iter().zip(&graph.neighbours) {
            bare_sides.push((has[symbol], sides - neighbours.len()));
        }
        match (sides * share).checked_sub(numbered.degree_sum()) {
            Some(wanted) => model.weighted(wanted..=wanted, bare_sides),
            None => model.clause([]),
        }
    }
    // Each domino has its number of places.
    let mut shows = Vec::new();
    for &[a, b] in &graph.pairs {
        model.ensure_room(0, limits)?;
        shows.push(dominoes_shown(&has[a], &has[b], model));
    }
    for tile in 0..set.tiles() {
        model.exactly(set.times, shows.iter().map(|shows| shows[tile]));
    }
    if set.tetromino {
        require_tetrominoes(graph, &has, symbols, model, limits)?;
    }
    let laid =
        if set.cover.is_some() { require_cover(graph, &shows, set.tiles(), model) } else { vec![] };
    Ok(Variables { has, laid })
}

/// For each domino, a literal that says that it matches the two cells.
fn dominoes_shown(first: &[Lit], second: &[Lit], model: &mut Model) -> Vec<Lit> {
    let is_known = |literal: Lit| literal.variable() == Lit::TRUE.variable();
    // One variable for each way to fill the two cells. A cell's symbol is split over those ways.
    let symbols = first.len();
    let mut ways = vec![Vec::new(); symbols];
    for (symbol, &a) in first.iter().enumerate() {
        for &b in second {
            let way = if is_known(a) || is_known(b) { model.and(a, b) } else { model.variable() };
            ways[symbol].push(way);
        }
    }
    for symbol in 0..symbols {
        model.split(first[symbol], ways[symbol].iter().copied());
        model.split(second[symbol], ways.iter().map(|ways| ways[symbol]));
    }
    // A domino may lie either way round.
    let mut shown = Vec::new();
    for (low, from_low) in ways.iter().enumerate() {
        for (high, from_high) in ways.iter().enumerate().skip(low) {
            shown.push(either(from_low[high], from_high[low], model));
        }
    }
    shown
}

/// A literal for "one or the other", where two different ones are never both true.
fn either(one: Lit, other: Lit, model: &mut Model) -> Lit {
    if one == other || other == Lit::FALSE {
        return one;
    }
    if one == Lit::FALSE {
        return other;
    }
    let either = model.variable();
    model.split(either, [one, other]);
    either
}

/// Each symbol fills some tetromino. That makes three places of its double, which are all it has.
/// Four cells with more pairs, as in a block of squares or a clump of hexagons, would make too many
/// places, so the count of places already rules them out.
fn require_tetrominoes(
    graph: &Graph,
    has: &[Vec<Lit>],
    symbols: usize,
    model: &mut Model,
    limits: &Limits,
) -> Result<(), Stop> {
    let tetrominoes = tetrominoes(graph);
    for symbol in 0..symbols {
        model.ensure_room(0, limits)?;
        let filled = has.iter().map(|has| has[symbol]).collect_vec();
        let mut choices = Vec::new();
        for cells in &tetrominoes {
            let chosen = model.variable();
            for &cell in cells {
                model.clause([!chosen, filled[cell]]);
            }
            choices.push(chosen);
        }
        model.clause(choices);
    }
    Ok(())
}

/// Every four cells that hang together.
pub fn tetrominoes(graph: &Graph) -> BTreeSet<Vec<usize>> {
    let mut groups: BTreeSet<Vec<usize>> = (0..graph.cells.len()).map(|cell| vec![cell]).collect();
    // Each is a smaller group with one more neighbour.
    for _ in 1..4 {
        let mut larger = BTreeSet::new();
        for cells in &groups {
            for more in cells.iter().flat_map(|&cell| &graph.neighbours[cell]) {
                if !cells.contains(more) {
                    larger.insert(cells.iter().chain([more]).copied().sorted().collect());
                }
            }
        }
        groups = larger;
    }
    groups
}

/// Laid dominoes do not overlap, and each domino of the set is laid once.
fn require_cover(graph: &Graph, shows: &[Vec<Lit>], tiles: usize, model: &mut Model) -> Vec<Lit> {
    let laid = graph.pairs.iter().map(|_| model.variable()).collect_vec();
    // If the set needs every cell, none can stay bare.
    let least = usize::from(graph.cells.len() <= 2 * tiles);
    for pairs in &graph.pairs_at {
        model.between(least..=1, pairs.iter().map(|&pair| laid[pair]));
    }
    for tile in 0..tiles {
        let mut here = Vec::new();
        for (&is_laid, shows) in laid.iter().zip(shows) {
            here.push(model.and(is_laid, shows[tile]));
        }
        model.exactly(1, here);
    }
    laid
}
