//! What a board has to meet, its model, and the evidence that no further board does.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Additions, Clash, METHOD, NoMore, Solution, Task, Tiler};
use crate::grid::Cell;
use crate::limits::Limits;
use crate::model::{Lit, Model};
use crate::proof::{Checker, Rejection, reject, require};
use crate::rules::tree::Kind;
use crate::rules::{
    Clauses, Connection, Evaluator, Instance, Lemma, Partial, RuleError, Thing, expand_for_cuts,
};

const ENCODING: &str = "puzzle/1";

#[derive(Debug, Clone)]
pub struct Demands {
    pub instance: Instance,
    /// The numbers of the rules in force.
    pub rules: Vec<usize>,
    /// As in a clash. It is empty if the rules are in force everywhere.
    cases: Vec<(usize, Vec<Cell>)>,
    /// The values that cannot change.
    pub fixed: Vec<Option<i64>>,
    /// Fewer than so many of the instance's given values are changed.
    pub changes_below: Option<usize>,
    /// What is asked of the clues that are added, if the instance has open ones.
    pub additions: Option<Additions>,
}

/// Every board that meets some demands is a solution of the model, and keeps the connections.
#[derive(Debug, Clone)]
pub struct Encoded {
    pub model: Model,
    /// For each variable, the literals of its values.
    pub has: Vec<Vec<Lit>>,
    pub connections: Vec<Connection>,
    /// The rules that a solution which keeps the connections may still break.
    pub loose_rules: Vec<usize>,
}

/// The cells of the outermost place that a case is about.
pub fn place_of_case(about: &[Thing]) -> Vec<Cell> {
    about.iter().map(Thing::cells).find(|cells| !cells.is_empty()).unwrap_or_default()
}

impl Demands {
    /// Those on any solution. A repair need not keep what is given.
    pub fn of(instance: &Instance, task: &Task) -> Self {
        let fixed = match task {
            Task::Repair => vec![None; instance.variables.len()],
            _ => instance.given.clone(),
        };
        let rules = instance.all_rules();
        Demands {
            instance: instance.clone(),
            rules,
            cases: Vec::new(),
            fixed,
            changes_below: None,
            additions: None,
        }
    }

    /// Those on a solution that is better than `value`.
    pub fn beating(instance: &Instance, task: &Task, value: i64) -> Self {
        let mut demands = Demands::of(instance, task);
        if let Task::Optimize(objective) = task {
            demands.instance.rules = Arc::new(instance.rules.beating(value, objective.is_least()));
            demands.rules = demands.instance.all_rules();
        } else {
            demands.changes_below = Some(usize::try_from(value).unwrap_or(0));
        }
        demands
    }

    /// Some of these demands. Whatever meets them all meets those.
    pub fn only(&self, Clash { rules, given, cases }: &Clash) -> Result<Self, Rejection> {
        let is_rising = |numbers: &[usize]| numbers.is_sorted_by(|one, next| one < next);
        require!(
            is_rising(rules) && is_rising(given) && cases.is_sorted_by(|one, next| one < next),
            "the clash is not in rising order"
        );
        require!(
            cases.iter().all(|(rule, _)| rules.contains(rule)),
            "the clash names a case of a rule that is not in force"
        );
        require!(
            rules.iter().all(|rule| self.rules.contains(rule)),
            "the clash names a rule that does not exist"
        );
        let mut fixed = vec![None; self.fixed.len()];
        for &variable in given {
            let Some(&Some(value)) = self.fixed.get(variable) else {
                reject!("the clash names a value that is not given");
            };
            fixed[variable] = Some(value);
        }
        Ok(Demands { rules: rules.clone(), cases: cases.clone(), fixed, ..self.clone() })
    }

    /// All the rules and fixed values.
    pub fn as_clash(&self) -> Clash {
        let given = (0..self.fixed.len()).filter(|&variable| self.fixed[variable].is_some());
        Clash { rules: self.rules.clone(), given: given.collect(), cases: self.cases.clone() }
    }

    fn is_whole(&self, rule: usize) -> bool {
        self.cases.binary_search_by_key(&rule, |case| case.0).is_err()
    }

    fn has_case(&self, rule: usize, about: &[Thing]) -> bool {
        self.is_whole(rule) || self.cases.binary_search(&(rule, place_of_case(about))).is_ok()
    }

    /// Whether a lemma, which is sound for its rule, follows from the cases that are in force.
    pub fn covers(&self, lemma: &Lemma, evaluator: &mut Evaluator) -> Result<bool, RuleError> {
        if self.is_whole(lemma.rule) {
            return Ok(self.rules.contains(&lemma.rule));
        }
        let cases = evaluator.cases(lemma.rule, &lemma.board(&self.instance))?;
        Ok(cases.iter().any(|it| it.holds == Some(false) && self.has_case(lemma.rule, &it.about)))
    }

    /// The first rule in force that does not hold on a full board.
    pub fn broken_rule(
        &self,
        board: &Partial,
        evaluator: &mut Evaluator,
    ) -> Result<Option<usize>, RuleError> {
        for &rule in &self.rules {
            if evaluator.holds(rule, board)? != Some(true) {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    pub fn encode(&self, limits: &Limits) -> Result<Encoded, RuleError> {
        let (mut model, has) = self.without_rules();
        let expansion =
            expand_for_cuts(&self.instance, self.rules.iter().copied(), &self.fixed, limits)?;
        let mut clauses = Clauses::new(&expansion.circuit, &has, &mut model, limits);
        let in_force = expansion.demands.iter().filter(|it| self.has_case(it.rule, &it.about));
        clauses.require_all(in_force.map(|demand| demand.signal))?;
        let connections = clauses.connections()?;
        if let Some(additions) = &self.additions {
            self.add_additions(additions, &has, &mut model, limits)?;
        }
        Ok(Encoded { model, has, connections, loose_rules: expansion.loose_rules() })
    }

    pub fn without_rules(&self) -> (Model, Vec<Vec<Lit>>) {
        let mut model = Model::new(ENCODING);
        // Each variable has exactly one of its values.
        let has = self.instance.add_variables(&self.fixed, &mut model);
        // Only so many of the given values are lost.
        match self.changes_below {
            None => {}
            Some(0) => model.clause([]),
            Some(below) => {
                let kept = self.literals_of(&self.instance.given, &has);
                model.between(0..=below - 1, kept.into_iter().map(|(_, is_kept)| !is_kept));
            }
        }
        (model, has)
    }

    /// Each variable that has a value on the board, with the literal that says so.
    pub fn literals_of(&self, board: &Partial, has: &[Vec<Lit>]) -> Vec<(usize, Lit)> {
        let literal = |variable: usize| {
            let value = board[variable]?;
            let position = self.instance.values_of(variable).iter().position(|it| *it == value)?;
            Some((variable, has[variable][position]))
        };
        (0..board.len()).filter_map(literal).collect()
    }

    /// The clause that rules out a solution, or a turned one, while all the rules are in force.
    pub fn other_than(&self, solution: &Solution, has: &[Vec<Lit>]) -> Vec<Lit> {
        let board = solution.board(&self.instance);
        let mut clause = Vec::new();
        for (variable, literal) in self.literals_of(&board, has) {
            // Every solution lays such a piece equally often. So one that lays it somewhere else
            // lacks one of these places, and the empty places need not be named.
            let layer = &self.instance.rules.layers[self.instance.variables[variable].layer];
            let is_counted = matches!(layer.kind, Kind::Piece { times: Some(_), .. });
            if !is_counted || board[variable] == Some(1) {
                clause.push(!literal);
            }
        }
        clause
    }

    /// Accepts only if no board but the `known` ones meets the demands.
    pub(super) fn check_no_other(
        &self,
        known: &BTreeSet<Solution>,
        evidence: &NoMore,
        checker: &mut Checker,
    ) -> Result<(), Rejection> {
        let limits = &checker.limits.clone();
        self.check_no_other_in(|| self.encode(limits), known, evidence, checker)
    }

    /// The same, where `encoded` gives the model of these demands.
    pub(super) fn check_no_other_in(
        &self,
        encoded: impl FnOnce() -> Result<Encoded, RuleError>,
        known: &BTreeSet<Solution>,
        evidence: &NoMore,
        checker: &mut Checker,
    ) -> Result<(), Rejection> {
        let limits = &checker.limits.clone();
        match evidence {
            NoMore::Refuted { cuts, lemmas, proof } => {
                let Encoded { mut model, has, connections, .. } = encoded()?;
                for cut in cuts {
                    model.exclude_all([cut.checked_clause(&connections)?], limits)?;
                }
                self.instance.add_lemmas(&self.rules, lemmas, &has, &mut model, limits)?;
                let mut evaluator = Evaluator::new(&self.instance, limits);
                for lemma in lemmas {
                    require!(
                        self.covers(lemma, &mut evaluator)?,
                        "a lemma is about a case that is not in force"
                    );
                }
                model.exclude_all(known.iter().map(|it| self.other_than(it, &has)), limits)?;
                checker.refute(&model, proof)
            }
            NoMore::Tilings { method, order } => {
                require!(
                    method == METHOD,
                    "the tilings are to be tried by {method:?}, and only {METHOD} is known"
                );
                require!(self.cases.is_empty(), "tilings cannot show that single cases clash");
                let mut evaluator = Evaluator::new(&self.instance, limits);
                Tiler::new(self, order, limits)?.each(limits, &mut |tiling| {
                    require!(
                        known.contains(&tiling)
                            || self
                                .broken_rule(&tiling.board(&self.instance), &mut evaluator)?
                                .is_some(),
                        "the pieces can be laid in a way that obeys the rules and is not listed"
                    );
                    Ok(())
                })
            }
        }
    }
}
