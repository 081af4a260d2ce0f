//! Finding lemmas: a solver's board breaks a rule that the clauses hold only in part, so look for
//! a few of its values that break the rule by themselves.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::grid::Cell;
use gridproof_check::model::Lit;
use gridproof_check::rules::{Case, Evaluator, Instance, Lemma, Partial};
use itertools::Itertools;

use crate::base::watch::{Limits, Stop};
use crate::engine::solvers::Assignment;

/// For each broken rule on one board. A rule with one case, such as connection, is tried from
/// several places, so that each stray piece can get a lemma.
const LEMMAS_PER_RULE: usize = 6;

pub struct Lemmas<'a> {
    evaluator: Evaluator<'a>,
    rules: &'a [usize],
    has: &'a [Vec<Lit>],
    /// A cell of each variable's place.
    cells: Vec<Cell>,
    /// The same for every run, so that the same solutions give the same lemmas.
    rng: Rng,
    pub found: BTreeSet<Lemma>,
}

impl<'a> Lemmas<'a> {
    pub fn new(
        instance: &'a Instance,
        rules: &'a [usize],
        has: &'a [Vec<Lit>],
        limits: &Limits,
    ) -> Self {
        let cell = |cells: Vec<Cell>| cells.first().copied().unwrap_or(Cell::new(0, 0));
        Lemmas {
            evaluator: Evaluator::new(instance, limits),
            rules,
            has,
            cells: instance.variables.iter().map(|variable| cell(variable.place.cells())).collect(),
            rng: Rng::with_seed(0),
            found: BTreeSet::new(),
        }
    }

    /// The value of each variable.
    pub fn board_of(&self, solution: &Assignment) -> Vec<Option<i64>> {
        let instance = self.evaluator.instance();
        let value = |(variable, has): (usize, &Vec<Lit>)| {
            Some(instance.values_of(variable)[has.iter().position(|&has| solution.holds(has))?])
        };
        self.has.iter().enumerate().map(value).collect()
    }

    /// Clauses that rule out a full board. There are none if it obeys the rules.
    pub fn against(&mut self, board: &Partial) -> Result<Vec<Vec<Lit>>, Stop> {
        let mut clauses = Vec::new();
        for &rule in self.rules {
            if self.evaluator.holds(rule, board)? == Some(true) {
                continue;
            }
            let mut broken = self.evaluator.cases(rule, board)?;
            broken.retain(|case| case.holds == Some(false));
            self.rng = Rng::with_seed(
                board
                    .iter()
                    .flatten()
                    .fold(0, |seed: u64, &value| seed.wrapping_mul(31).wrapping_add(value as u64)),
            );
            self.rng.shuffle(&mut broken);
            let tries = if broken.iter().any(|case| middle_of(case).is_none()) {
                usize::MAX
            } else {
                broken.len()
            };
            for case in broken.iter().cycle().take(tries.min(LEMMAS_PER_RULE)) {
                let lemma = self.narrowed(rule, case, board)?;
                clauses.push(clause_of(&lemma, self.evaluator.instance(), self.has));
                self.found.insert(lemma);
            }
        }
        Ok(clauses)
    }

    /// Values of a full board that break the case, of which none can be spared. Those that the
    /// model fixes cost nothing, so they are preferred, and then those near the case.
    pub fn narrowed(&mut self, rule: usize, case: &Case, board: &Partial) -> Result<Lemma, Stop> {
        let lattice = self.evaluator.instance().board.lattice();
        let middle = middle_of(case).or_else(|| self.rng.choice(&self.cells).copied());
        let is_open =
            |variable: usize| self.has.get(variable).is_none_or(|has| !has.contains(&Lit::TRUE));
        let distance =
            |variable: usize| middle.map(|middle| lattice.distance(middle, self.cells[variable]));
        let order =
            (0..board.len()).sorted_by_cached_key(|&it| (is_open(it), distance(it))).collect_vec();
        let mut kept = board.to_vec();
        self.drop_needless(rule, &case.path, &order, &mut kept)?;
        let values =
            kept.iter().enumerate().filter_map(|(variable, value)| Some((variable, (*value)?)));
        Ok(Lemma { rule, path: case.path.clone(), values: values.collect() })
    }

    /// Drops all these variables if it can, or else what it can of each half, the later one first.
    fn drop_needless(
        &mut self,
        rule: usize,
        path: &[usize],
        variables: &[usize],
        kept: &mut Partial,
    ) -> Result<(), Stop> {
        let values = variables.iter().map(|&variable| kept[variable].take()).collect_vec();
        if variables.is_empty() || self.evaluator.breaks(rule, path, kept)? {
            return Ok(());
        }
        variables.iter().zip(values).for_each(|(&variable, value)| kept[variable] = value);
        if variables.len() > 1 {
            let (earlier, later) = variables.split_at(variables.len() / 2);
            self.drop_needless(rule, path, later, kept)?;
            self.drop_needless(rule, path, earlier, kept)?;
        }
        Ok(())
    }
}

/// The clause that the checker will derive.
pub fn clause_of(lemma: &Lemma, instance: &Instance, has: &[Vec<Lit>]) -> Vec<Lit> {
    let other_than = |&(variable, value): &(usize, i64)| {
        Some(!has[variable][instance.values_of(variable).iter().position(|it| *it == value)?])
    };
    lemma.values.iter().filter_map(other_than).collect()
}

fn middle_of(case: &Case) -> Option<Cell> {
    case.about.iter().rev().find_map(|thing| thing.cells().first().copied())
}
