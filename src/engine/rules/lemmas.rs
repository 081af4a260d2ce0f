//! Finding lemmas: a solver's board breaks a rule that the clauses hold only in part, so look for
//! a few of its values that break the rule by themselves.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridproof_check::grid::Cell;
use gridproof_check::model::Lit;
use gridproof_check::rules::{Case, Evaluator, Expansion, Instance, Lemma, Partial, expand};
use itertools::Itertools;

use super::reasons::Reasons;
use crate::base::watch::{Limits, Stop};
use crate::engine::solvers::Assignment;

/// Explanations for each broken rule on one board. A rule with one case, such as connection, gets
/// several, so that each stray piece can have a lemma.
const GUESSES_PER_RULE: usize = 24;
/// Where the circuit explains nothing, each lemma costs hundreds of evaluations.
const NARROWED_PER_RULE: usize = 4;

pub struct Lemmas<'a> {
    evaluator: Evaluator<'a>,
    rules: &'a [usize],
    has: &'a [Vec<Lit>],
    /// A cell of each variable's place.
    cells: Vec<Cell>,
    is_open: Vec<bool>,
    /// Of each rule that has been broken, unless it is too large with nothing fixed.
    expansions: BTreeMap<usize, Option<Expansion>>,
    limits: Limits,
    /// It is seeded from each board, so that the same solution gives the same lemmas in any run.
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
        let is_open = |it: usize| has.get(it).is_none_or(|has| !has.contains(&Lit::TRUE));
        Lemmas {
            is_open: (0..instance.variables.len()).map(is_open).collect(),
            expansions: BTreeMap::new(),
            limits: limits.clone(),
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
            let values = board.iter().flatten();
            self.rng.seed(
                values.fold(0, |seed: u64, &it| seed.wrapping_mul(31).wrapping_add(it as u64)),
            );
            let mut lemmas = self.read_off_circuit(rule, board)?;
            if lemmas.is_empty() {
                let mut broken = self.evaluator.cases(rule, board)?;
                broken.retain(|case| case.holds == Some(false));
                self.rng.shuffle(&mut broken);
                for case in broken.iter().take(NARROWED_PER_RULE) {
                    lemmas.push(self.narrowed(rule, case, board)?);
                }
            }
            for lemma in lemmas {
                clauses.push(clause_of(&lemma, self.evaluator.instance(), self.has));
                self.found.insert(lemma);
            }
        }
        Ok(clauses)
    }

    /// The circuit's explanations of a broken rule, as far as the evaluator confirms them.
    fn read_off_circuit(&mut self, rule: usize, board: &Partial) -> Result<Vec<Lemma>, Stop> {
        let (instance, blank) = (self.evaluator.instance(), vec![None; board.len()]);
        let expansion = self.expansions.entry(rule);
        let expansion =
            expansion.or_insert_with(|| expand(instance, [rule], &blank, &self.limits).ok());
        let Some(Expansion { circuit, demands, .. }) = expansion else { return Ok(Vec::new()) };
        let reasons = Reasons::on(circuit, instance, board, &self.is_open);
        let mut broken =
            demands.iter().filter(|it| reasons.truth(it.signal) == Some(false)).collect_vec();
        self.rng.shuffle(&mut broken);
        let tries = broken.iter().cycle().take(GUESSES_PER_RULE).enumerate();
        let guesses = tries.map(|(at, it)| reasons.variables_for(it.signal, at / broken.len()));
        let mut lemmas = Vec::new();
        for variables in guesses.unique() {
            let mut few = blank.clone();
            variables.into_iter().for_each(|variable| few[variable] = board[variable]);
            let cases = self.evaluator.cases(rule, &few)?;
            let case = cases.into_iter().find(|case| case.holds == Some(false));
            lemmas.extend(case.map(|case| lemma_of(rule, case.path, &few)));
        }
        Ok(lemmas)
    }

    /// Values of a full board that break the case, of which none can be spared. Those that the
    /// model fixes cost nothing, so they are preferred, and then those near the case.
    pub fn narrowed(&mut self, rule: usize, case: &Case, board: &Partial) -> Result<Lemma, Stop> {
        let lattice = self.evaluator.instance().board.lattice();
        let middle = middle_of(case).or_else(|| self.rng.choice(&self.cells).copied());
        let distance =
            |variable: usize| middle.map(|middle| lattice.distance(middle, self.cells[variable]));
        let order = (0..board.len())
            .sorted_by_cached_key(|&it| (self.is_open[it], distance(it)))
            .collect_vec();
        let mut kept = board.to_vec();
        self.drop_needless(rule, &case.path, &order, &mut kept)?;
        Ok(lemma_of(rule, case.path.clone(), &kept))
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

fn lemma_of(rule: usize, path: Vec<usize>, board: &Partial) -> Lemma {
    let values =
        board.iter().enumerate().filter_map(|(variable, value)| Some((variable, (*value)?)));
    Lemma { rule, path, values: values.collect() }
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
