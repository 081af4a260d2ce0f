//! One unbiased estimate of the number of layouts, by sequential Monte Carlo.
//!
//! Many drafts are filled side by side, a cell at a time. Where they have too many ways to go on,
//! some are drawn, and each of those stands for more. A draft's chance follows its promise: how
//! many layouts it would lead to if the open cells were joined at random. A poor promise only
//! makes the estimate less steady.

use fastrand::Rng;
use gridproof_check::rules::Evaluator;
use itertools::Itertools;

use crate::base::watch::{Limits, Stop};
use crate::problems::layout::faults::faults;
use crate::problems::layout::judge::Judge;
use crate::problems::layout::likeness::Likeness;
use crate::problems::layout::rules::NumberedRules;
use crate::problems::layout::search::greedy_order;

/// Of the numbers in all the tables, at 8 bytes each.
const MOST_ENTRIES: usize = 10_000_000;
const BYTES_FOR_DRAFTS: usize = 32 << 20;
const OPEN: u8 = u8::MAX;

pub struct Sampler<'a> {
    rules: &'a NumberedRules<'a>,
    order: Vec<usize>,
    /// By blank, number and sum: the ways to choose so many from there on with that sum of degrees.
    ways: Vec<Vec<Vec<f64>>>,
    /// There is none if the numbers alone leave no layout.
    start: Option<Draft>,
}

/// The natural logarithm of an estimate.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub log: f64,
    /// No draft was left out, so it is the count.
    pub is_exact: bool,
}

#[derive(Clone)]
struct Draft {
    symbols: Vec<u8>,
    /// By the two symbols of a domino, either way round.
    places_left: Vec<u16>,
    due: Vec<Due>,
    /// The logarithm of the number of drafts that it stands for.
    log_weight: f64,
    /// Its weight times its promise, in a unit that the drafts of one level share.
    worth: f64,
}

/// What a symbol has yet to get.
#[derive(Clone, Copy)]
struct Due {
    cells: usize,
    degrees: usize,
    /// The halves of dominoes, in pairs that are not yet filled at both ends.
    halves: usize,
}

impl<'a> Sampler<'a> {
    /// There is none if the tables would be too large.
    pub fn new(rules: &'a NumberedRules) -> Option<Self> {
        let order = greedy_order(rules, |degree, filled| [degree, filled]);
        let (mut ways, start) = (Vec::new(), Draft::of_given(rules));
        if let Some(Draft { due, .. }) = &start {
            let cells = due.iter().map(|due| due.cells).max()?;
            let sum = due.iter().map(|due| due.degrees).max()?;
            if (order.len() + 1) * (cells + 1) * (sum + 1) > MOST_ENTRIES {
                return None;
            }
            let mut table = vec![vec![0.0; sum + 1]; cells + 1];
            table[0][0] = 1.0;
            ways.push(table.clone());
            for degree in order.iter().rev().map(|&cell| rules.graph.neighbours[cell].len()) {
                for (cells, sum) in (1..=cells).rev().cartesian_product(degree..=sum) {
                    table[cells][sum] += table[cells - 1][sum - degree];
                }
                ways.push(table.clone());
            }
            ways.reverse();
        }
        let can_go_on = |it: &Draft| it.due.iter().all(|due| ways[0][due.cells][due.degrees] > 0.0);
        Some(Sampler { rules, order, start: start.filter(can_go_on), ways })
    }

    pub fn blanks(&self) -> usize {
        self.order.len()
    }

    pub fn most_drafts(&self) -> usize {
        let symbols = self.rules.alphabet.len();
        BYTES_FOR_DRAFTS / (self.rules.given.len() + 2 * symbols * symbols + 40 * symbols + 150)
    }

    /// With about so many drafts at a time.
    pub fn sample(&self, most: usize, rng: &mut Rng, limits: &Limits) -> Result<Sample, Stop> {
        let mut drafts = Vec::from_iter(self.start.clone());
        let mut evaluator = self.rules.instance.as_ref().map(|it| Evaluator::new(it, limits));
        let mut is_exact = true;
        for (position, &cell) in self.order.iter().enumerate() {
            limits.ensure_running()?;
            let mut ways = Vec::new();
            for (number, draft) in drafts.iter_mut().enumerate() {
                self.add_ways(draft, position, |symbol, worth| ways.push((number, symbol, worth)));
            }
            let total: f64 = ways.iter().map(|way| way.2).sum();
            let are_few = ways.len() <= most;
            is_exact &= are_few;
            // Systematic sampling: one random number serves for all, and gives each its chance.
            let (mut chances, mut next) = (rng.f64(), Vec::new());
            for (number, symbol, worth) in ways {
                let share = (worth / total).max(f64::MIN_POSITIVE);
                let chance = if are_few { 1.0 } else { (most as f64 * share).min(1.0) };
                chances += chance;
                if chances < 1.0 {
                    continue;
                }
                chances -= 1.0;
                let mut draft = drafts[number].clone();
                draft.put(self.rules, cell, symbol);
                (draft.log_weight, draft.worth) = (draft.log_weight - chance.ln(), share / chance);
                if evaluator.as_mut().map_or(Ok(true), |it| self.may_obey(&draft, it))? {
                    next.push(draft);
                }
            }
            drafts = next;
        }
        Ok(Sample { log: self.log_of_classes(drafts, limits)?, is_exact })
    }

    /// Each symbol that the next cell can get, with the worth of the draft after it.
    fn add_ways(&self, draft: &mut Draft, position: usize, mut add: impl FnMut(usize, f64)) {
        let neighbours = &self.rules.graph.neighbours[self.order[position]];
        let (now, later) = (&self.ways[position], &self.ways[position + 1]);
        // The chance that a symbol's open cells leave this one out, if they are chosen at random.
        let passes = |due: &Due| later[due.cells][due.degrees] / now[due.cells][due.degrees];
        let needing = draft.due.iter().filter(|due| passes(due) == 0.0).count();
        let all_pass: f64 = draft.due.iter().map(passes).filter(|&it| it > 0.0).product();
        for symbol in 0..draft.due.len() {
            let due = draft.due[symbol];
            let is_needed = passes(&due) == 0.0;
            if due.cells == 0 || due.degrees < neighbours.len() || needing > usize::from(is_needed)
            {
                continue;
            }
            let takes = later[due.cells - 1][due.degrees - neighbours.len()];
            let others_pass = if is_needed { all_pass } else { all_pass / passes(&due) };
            let fits = draft.chance_of_pairs(symbol, neighbours);
            if takes > 0.0 && fits > 0.0 {
                add(symbol, draft.worth * fits * others_pass * takes / now[due.cells][due.degrees]);
            }
        }
    }

    fn may_obey(&self, draft: &Draft, evaluator: &mut Evaluator) -> Result<bool, Stop> {
        let symbols = draft.symbols.iter().map(|&it| (it != OPEN).then_some(it.into()));
        let values = self.rules.values_of(symbols);
        for rule in self.rules.all_rules() {
            if evaluator.holds(rule, &values)? == Some(false) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A layout counts as one over the size of its class. The turns that make a class are those
    /// that break no rule on the layouts at hand.
    fn log_of_classes(&self, drafts: Vec<Draft>, limits: &Limits) -> Result<f64, Stop> {
        let (rules, mut judge) = (self.rules, Judge::new(self.rules, limits));
        let (set, mut layouts, mut log_weights) = (&rules.rules.set, Vec::new(), Vec::new());
        for Draft { symbols, log_weight, .. } in drafts {
            let is_scattered = set.tetromino && !faults(&rules.board_of(&symbols), set).is_empty();
            if !is_scattered && judge.allows(&symbols)? {
                layouts.push(symbols);
                log_weights.push(log_weight);
            }
        }
        let likeness = Likeness::new(rules, true).confirmed(&layouts, &mut judge)?;
        let largest = log_weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let share = |(layout, log_weight): (&Vec<u8>, &f64)| {
            (log_weight - largest).exp() / likeness.images(layout).len() as f64
        };
        let sum: f64 = layouts.iter().zip(&log_weights).map(share).sum();
        let log_renamings: f64 = (1..=rules.spare_symbols().len()).map(|it| (it as f64).ln()).sum();
        Ok(largest + sum.ln() - log_renamings)
    }
}

impl Draft {
    fn of_given(rules: &NumberedRules) -> Option<Self> {
        let (symbols, sum) = (rules.alphabet.len(), rules.degree_sum());
        if rules.graph.pairs.len() != rules.rules.set.pairs() {
            return None;
        }
        let mut draft = Draft {
            symbols: vec![OPEN; rules.given.len()],
            places_left: vec![rules.rules.set.times as u16; symbols * symbols],
            due: vec![Due { cells: rules.share()?, degrees: sum, halves: sum }; symbols],
            log_weight: 0.0,
            worth: 1.0,
        };
        for (cell, symbol) in rules.given.iter().enumerate() {
            let Some(symbol) = *symbol else { continue };
            let (due, neighbours) = (*draft.due.get(symbol)?, &rules.graph.neighbours[cell]);
            let fits = draft.chance_of_pairs(symbol, neighbours) > 0.0;
            if !fits || due.cells == 0 || due.degrees < neighbours.len() {
                return None;
            }
            draft.put(rules, cell, symbol);
        }
        Some(draft)
    }

    /// Up to a factor, the chance that random pairs of the halves that are left give the dominoes
    /// which the symbol would make with these neighbours. It is 0 only if one has no place left.
    fn chance_of_pairs(&mut self, symbol: usize, neighbours: &[usize]) -> f64 {
        let Some((&neighbour, others)) = neighbours.split_first() else { return 1.0 };
        let other = usize::from(self.symbols[neighbour]);
        if other == usize::from(OPEN) {
            return self.chance_of_pairs(symbol, others);
        }
        let left = f64::from(self.places_left[symbol * self.due.len() + other]);
        if left == 0.0 {
            return 0.0;
        }
        let (halves, is_double) = (self.due[symbol].halves, symbol == other);
        let ways = halves * (self.due[other].halves - usize::from(is_double));
        self.change_places(symbol, other, -1);
        let chance = self.chance_of_pairs(symbol, others);
        self.change_places(symbol, other, 1);
        chance * left * if is_double { 2.0 } else { 1.0 } / ways as f64
    }

    fn change_places(&mut self, one: usize, other: usize, by: i16) {
        let symbols = self.due.len();
        let left = self.places_left[one * symbols + other].wrapping_add_signed(by);
        self.places_left[one * symbols + other] = left;
        self.places_left[other * symbols + one] = left;
        for symbol in [one, other] {
            self.due[symbol].halves = self.due[symbol].halves.wrapping_add_signed(by.into());
        }
    }

    /// The symbol has to fit.
    fn put(&mut self, rules: &NumberedRules, cell: usize, symbol: usize) {
        let neighbours = &rules.graph.neighbours[cell];
        for &neighbour in neighbours {
            if self.symbols[neighbour] != OPEN {
                self.change_places(symbol, self.symbols[neighbour].into(), -1);
            }
        }
        self.symbols[cell] = symbol as u8;
        self.due[symbol].cells -= 1;
        self.due[symbol].degrees -= neighbours.len();
    }
}
